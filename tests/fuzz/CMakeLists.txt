# NAME_fuzzer.c becomes fuzz-NAME. The engine is left uninstrumented, which keeps the verifier
# quick; the files that read a replay string are compiled again instead.
foreach(part formats report cli)
  target_compile_options(${part} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

foreach(name replay results scene table)
  add_executable(fuzz-${name} ${name}_fuzzer.c)
  target_compile_definitions(fuzz-${name} PRIVATE _GNU_SOURCE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz-${name} PRIVATE cli)
endforeach()
target_sources(fuzz-replay PRIVATE ../../harness/engine/replay.c ../../harness/engine/geometry.c)
