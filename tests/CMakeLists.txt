# Every *_test.c goes into one Criterion program. Data files lie beside the test that uses them.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.c support/*.c)
add_executable(blitbench-tests ${sources})
target_include_directories(blitbench-tests PRIVATE .)
target_compile_definitions(blitbench-tests PRIVATE _GNU_SOURCE
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
if(BLITBENCH_SANITIZE)
  target_compile_definitions(blitbench-tests PRIVATE SANITISED)
endif()
target_link_libraries(blitbench-tests PRIVATE cli PkgConfig::CRITERION)
add_dependencies(blitbench-tests blitbench blit manual)
add_test(NAME criterion COMMAND blitbench-tests)

if(BLITBENCH_FUZZERS)
  add_subdirectory(fuzz)
endif()
