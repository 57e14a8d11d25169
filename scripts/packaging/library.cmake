# Installs libblit for find_package(blit) and pkg-config. The installed tree can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/blit)
install(TARGETS blit blit_static EXPORT blit)
install(DIRECTORY kernels/include/blit TYPE INCLUDE)
install(EXPORT blit NAMESPACE blit:: FILE blit-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(blit-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/blit-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/blit.pc.in blit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/blit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
