# Each peer is a module that only the timing child loads, so blitbench runs without its library.
function(add_peer name package)
  pkg_check_modules(PEER_${name} QUIET IMPORTED_TARGET ${package})
  if(NOT PEER_${name}_FOUND)
    message(STATUS "No ${package}: benchmarks will leave that peer out")
    return()
  endif()
  add_library(blitbench-peer-${name} MODULE ${name}.c)
  set_target_properties(blitbench-peer-${name} PROPERTIES PREFIX "")
  target_include_directories(blitbench-peer-${name} PRIVATE
                             $<TARGET_PROPERTY:ops,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(blitbench-peer-${name} PRIVATE PkgConfig::PEER_${name})
  add_dependencies(blitbench blitbench-peer-${name})
endfunction()

add_peer(sdl2 sdl2)
add_peer(allegro allegro)
add_peer(pixman pixman-1)
