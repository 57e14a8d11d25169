# NAME.c is a complete kernel file that defines blit_NAME, and doubles as the starter that
# `blitbench new` writes. Here it is renamed to reference_NAME and checked against the header.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(reference STATIC ${sources})
target_link_libraries(reference PRIVATE blit_headers)
target_compile_options(reference PRIVATE -include blit/blit.h)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS blit_${name}=reference_${name})
endforeach()
