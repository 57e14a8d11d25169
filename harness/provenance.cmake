# Tells cli/provenance.c how libblit was built, and from which commit.
if(CMAKE_SCRIPT_MODE_FILE)
  # Run at every build, since a commit changes no file that the build knows of.
  if(EXISTS ${source}/.git)
    execute_process(COMMAND git -C ${source} describe --always --dirty --abbrev=12 --exclude=*
                    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  endif()
  file(CONFIGURE OUTPUT ${header} CONTENT "#define BUILD_COMMIT \"${commit}\"\n")
  return()
endif()

set(folder ${CMAKE_CURRENT_BINARY_DIR}/provenance)
add_custom_target(build_commit BYPRODUCTS ${folder}/build_commit.h
  COMMAND ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR} -Dheader=${folder}/build_commit.h
          -P ${CMAKE_CURRENT_LIST_FILE}
  COMMENT "Noting the commit" VERBATIM)
add_dependencies(cli build_commit)

string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
string(JOIN " " flags ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}} ${BLIT_KERNEL_FLAGS})
if(BLITBENCH_SANITIZE)
  string(APPEND flags " -fsanitize=${BLITBENCH_SANITIZE}")
endif()
string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" flags "${flags}")
file(CONFIGURE OUTPUT ${folder}/build_flags.h CONTENT [[
#define BUILD_COMPILER "@CMAKE_C_COMPILER_ID@ @CMAKE_C_COMPILER_VERSION@"
#define BUILD_FLAGS "@flags@"
]] @ONLY)
target_include_directories(cli PRIVATE ${folder})
