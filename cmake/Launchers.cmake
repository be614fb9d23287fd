# Gives each cross-compiled program a script in launchers/ that runs it under the emulator, so that
# the runners need not know of emulation.

if(CMAKE_CROSSCOMPILING)
    get_directory_property(targets BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(type STREQUAL EXECUTABLE)
            set(command ${CMAKE_CROSSCOMPILING_EMULATOR} ${PROJECT_BINARY_DIR}/${target})
            list(TRANSFORM command REPLACE "'" "'\\\\''")
            list(JOIN command "' '" command)
            configure_file(cmake/launcher.in launchers/${target} @ONLY)
        endif()
    endforeach()
endif()
