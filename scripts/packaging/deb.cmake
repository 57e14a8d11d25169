# `cpack` in the build folder writes a .deb. Include this after program.cmake.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The blitbench contributors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "blitbench checks sprite kernels against reference models and times them.
The package also holds libblit, a library of such kernels, and its headers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)

set(required_files "")
set(optional_files "")
foreach(target IN LISTS programs)
  if(target MATCHES "peer|z80")
    list(APPEND optional_files $<TARGET_FILE:${target}>)
  else()
    list(APPEND required_files $<TARGET_FILE:${target}>)
  endif()
endforeach()
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/deb-depends.cmake)
file(GENERATE OUTPUT ${CPACK_PROJECT_CONFIG_FILE} CONTENT "
  set(required_files [[${required_files}]])
  set(optional_files [[${optional_files}]])
  set(scratch [[${PROJECT_BINARY_DIR}/shlibdeps]])
  include([[${CMAKE_CURRENT_LIST_DIR}/deb-depends.cmake]])")

include(CPack)
