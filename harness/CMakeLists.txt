# Dependencies point one way: cli -> ops -> engine, and cli -> report -> formats.
# A part's headers are included as "PART/NAME.h", and only by targets that link that part.
include(embed.cmake)
add_compile_definitions(_GNU_SOURCE)

function(add_part name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})
  set(view ${CMAKE_CURRENT_BINARY_DIR}/views/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${view}/${name} SYMBOLIC)
  # Ninja resolves "../kinds.h" without following links, and would rebuild for ever without this.
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/kinds.h ${view}/kinds.h SYMBOLIC)
  target_include_directories(${name} PUBLIC ${view})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# The engine and the operations need only libc and xxHash's header, so they cross-build anywhere.
find_package(Threads REQUIRED)
find_file(XXHASH_HEADER xxhash.h REQUIRED NO_CMAKE_FIND_ROOT_PATH)
configure_file(${XXHASH_HEADER} xxhash/xxhash.h COPYONLY)
add_part(engine Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(engine SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/xxhash)
add_part(ops engine reference blit_catalogue)
file(GLOB starters CONFIGURE_DEPENDS ../reference/*.c)
embed_files(ops ${starters} ../results/golden.txt)
add_executable(blitbench-verify verifier/main.c)
target_link_libraries(blitbench-verify PRIVATE ops)

if(BLITBENCH_VERIFIER_ONLY)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET GLOBAL glib-2.0>=2.72)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET GLOBAL spng)
pkg_check_modules(CGIF REQUIRED IMPORTED_TARGET GLOBAL cgif)

add_part(formats PkgConfig::GLIB PkgConfig::JANSSON PkgConfig::SPNG PkgConfig::CGIF blit_static m)

add_part(report formats)
embed_files(report report/page.css)

find_package(benchmark 1.7 REQUIRED)
add_part(gbench engine benchmark::benchmark)

add_part(cli report formats ops gbench)
embed_files(cli runtime/report_accesses.c runtime/reproducer.h runtime/compiler_loop.c
  runtime/reproducer_watch.h engine/platform/registers.h engine/platform/registers_x86_64.c
  engine/platform/registers_aarch64.c engine/platform/checked_call.c)
target_compile_definitions(cli PUBLIC BLITBENCH_VERSION="${PROJECT_VERSION}")
include(provenance.cmake)

add_executable(blitbench cli/main.c)
target_link_libraries(blitbench PRIVATE cli)
add_dependencies(blitbench blitbench-verify)
add_subdirectory(peers)
add_subdirectory(z80)
