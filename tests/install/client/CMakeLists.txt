# Builds client.c as LANGUAGE (C or CXX), against the installed libblit or that of REPOSITORY.
cmake_minimum_required(VERSION 3.21)
project(client LANGUAGES ${LANGUAGE})

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(blit GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(blit)
else()
  find_package(blit 0.1 REQUIRED)
endif()

set_source_files_properties(client.c PROPERTIES LANGUAGE ${LANGUAGE})
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
add_executable(shared client.c)
target_link_libraries(shared PRIVATE blit::blit)
add_executable(static client.c)
target_link_libraries(static PRIVATE blit::blit_static)
