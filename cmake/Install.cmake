# Installs the libraries, the shell and the headers, with the files that let other builds find them.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(generated ${PROJECT_BINARY_DIR}/generated)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/skipjack)

install(TARGETS skipjack_shared skipjack_static EXPORT skipjack
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(SKIPJACK_BUILD_SHELL)
    install(TARGETS skipjack)
    install(FILES docs/skipjack.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(DIRECTORY api/include/ TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/skipjack RENAME copyright)

install(EXPORT skipjack NAMESPACE Skipjack:: DESTINATION ${package_folder}
    FILE skipjack-targets.cmake)
write_basic_package_version_file(${generated}/skipjack-config-version.cmake
    COMPATIBILITY SameMajorVersion)
install(FILES cmake/skipjack-config.cmake ${generated}/skipjack-config-version.cmake
    DESTINATION ${package_folder})

# `cmake --install --prefix` and CPack choose the prefix late, so skipjack.pc is written then.
set(static_flags ${external_libraries} ${system_libraries})
list(TRANSFORM static_flags PREPEND -l)
list(JOIN static_flags " " static_flags)
install(CODE "
    set(output [[${generated}/skipjack.pc]])
    set(description [[${PROJECT_DESCRIPTION}]])
    set(version [[${PROJECT_VERSION}]])
    set(libdir [[${CMAKE_INSTALL_LIBDIR}]])
    set(includedir [[${CMAKE_INSTALL_INCLUDEDIR}]])
    set(static_flags [[${static_flags} ${never_unload}]])
    include([[${PROJECT_SOURCE_DIR}/cmake/WritePkgConfig.cmake]])")
install(FILES ${generated}/skipjack.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
