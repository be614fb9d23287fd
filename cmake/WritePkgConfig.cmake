# Writes skipjack.pc for the prefix that is being installed to. Install.cmake sets the variables.

get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)

# Outside the system's own folders, a program must record where the library is.
set(run_path "")
if(NOT prefix STREQUAL "/usr")
    set(run_path [[ -Wl,-rpath,${libdir}]])
endif()

foreach(folder libdir includedir)
    if(NOT IS_ABSOLUTE "${${folder}}")
        set(${folder} "\${prefix}/${${folder}}")
    endif()
endforeach()
string(REPLACE " " "\\ " prefix "${prefix}")

configure_file("${CMAKE_CURRENT_LIST_DIR}/skipjack.pc.in" "${output}" @ONLY)
