# Run by cpack. Its own scan would require every library that any file links, SDL included;
# this one only recommends what `optional_files` alone need.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

file(WRITE ${scratch}/debian/control "")
execute_process(
  COMMAND dpkg-shlibdeps -O -dDepends ${required_files} -dRecommends ${optional_files}
  WORKING_DIRECTORY ${scratch} OUTPUT_VARIABLE fields ERROR_VARIABLE messages RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "dpkg-shlibdeps, from dpkg-dev, failed: ${failed}\n${messages}")
endif()

# blitbench runs the compiler and the Z80 assembler on users' kernels.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc | c-compiler, libc6-dev | libc-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pasmo")
foreach(field Depends Recommends)
  string(TOUPPER ${field} upper)
  if(fields MATCHES "shlibs:${field}=([^\n]+)")
    string(APPEND CPACK_DEBIAN_PACKAGE_${upper} ", ${CMAKE_MATCH_1}")
  endif()
endforeach()
