# Inside another project: lets that project's programs find the shared library once installed.

include(GNUInstallDirs)

if(NOT SKIPJACK_INSTALL) # Which installs the library itself.
    install(TARGETS skipjack_shared LIBRARY NAMELINK_SKIP)
endif()

# On installing a program, CMake removes its own run path but leaves one that a link option added.
# The option is read from a file, since CMake's generators disagree on how to escape a dollar sign.
if(NOT CMAKE_SKIP_RPATH AND NOT CMAKE_SKIP_INSTALL_RPATH)
    file(RELATIVE_PATH from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set(run_path_option ${PROJECT_BINARY_DIR}/generated/run_path_option)
    file(CONFIGURE OUTPUT ${run_path_option} CONTENT "'-Wl,-rpath,$ORIGIN/${from_programs}'\n")
    target_link_options(skipjack_shared INTERFACE $<BUILD_INTERFACE:@${run_path_option}>)
endif()
