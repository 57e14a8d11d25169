# Installs blitbench in a private folder, where it finds its companions, with a link in bin/.

# Every program and module under `directory`.
function(collect_programs directory)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(EXECUTABLE|MODULE_LIBRARY|SHARED_LIBRARY)$")
      list(APPEND programs ${target})
    endif()
  endforeach()
  get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    collect_programs(${child})
  endforeach()
  set(programs ${programs} PARENT_SCOPE)
endfunction()

set(programs "")
collect_programs(harness)
set(private_dir ${CMAKE_INSTALL_LIBEXECDIR}/blitbench)
install(TARGETS ${programs} DESTINATION ${private_dir})
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

file(RELATIVE_PATH program_from_bin ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_LIBEXECDIR}/blitbench/blitbench)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/link)
file(CREATE_LINK ${program_from_bin} ${PROJECT_BINARY_DIR}/link/blitbench SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/link/blitbench TYPE BIN)

install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

# The generator has to run on the building machine.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_subdirectory(harness/manual)
  install(FILES ${PROJECT_BINARY_DIR}/blitbench.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/blitbench.bash RENAME blitbench
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
