# For find_package(Skipjack): defines Skipjack::skipjack, the shared library, and Skipjack::static.
if(TARGET Skipjack::skipjack)
    return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/skipjack-targets.cmake")

# Outside the system's own folders, an installed program must record where the library is. The last
# slash tells this run path from CMake's own, which installing removes.
function(skipjack_add_run_path)
    get_target_property(library Skipjack::skipjack LOCATION)
    get_filename_component(folder "${library}" DIRECTORY)
    if(NOT folder MATCHES "^(/usr)?/lib" AND NOT CMAKE_CROSSCOMPILING
            AND NOT CMAKE_SKIP_RPATH AND NOT CMAKE_SKIP_INSTALL_RPATH)
        set_property(TARGET Skipjack::skipjack APPEND PROPERTY INTERFACE_LINK_OPTIONS
            "LINKER:-rpath,${folder}/")
    endif()
endfunction()
skipjack_add_run_path()
