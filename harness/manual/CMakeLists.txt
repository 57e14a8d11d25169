# The man page and the bash completion are written from the table of commands.
add_executable(write-manual main.c completion.c man_page.c)
target_link_libraries(write-manual PRIVATE cli)

set(outputs ${PROJECT_BINARY_DIR}/blitbench.1 ${PROJECT_BINARY_DIR}/blitbench.bash)
add_custom_command(OUTPUT ${outputs} COMMAND write-manual ${outputs} DEPENDS write-manual VERBATIM)
add_custom_target(manual ALL DEPENDS ${outputs})
