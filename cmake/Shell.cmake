# Links the shell.

add_library(skipjack_shell OBJECT ${SKIPJACK_SHELL_SOURCES})
target_link_libraries(skipjack_shell PRIVATE skipjack_engine)

add_executable(skipjack $<TARGET_OBJECTS:skipjack_shell> $<TARGET_OBJECTS:skipjack_engine>)
if(SKIPJACK_STATIC_SHELL)
    foreach(library IN LISTS external_libraries)
        string(TOUPPER ${library}_ARCHIVE archive)
        find_library(${archive} lib${library}.a REQUIRED)
        target_link_libraries(skipjack PRIVATE ${${archive}})
    endforeach()
    target_link_libraries(skipjack PRIVATE ${system_libraries} -static)
    set_target_properties(skipjack PROPERTIES POSITION_INDEPENDENT_CODE OFF)
else()
    target_link_libraries(skipjack PRIVATE ${external_targets} ${system_libraries})

    # Packed relocations are a thirtieth of the size. A linker may write them for a C library that
    # cannot read them, so the check runs a program.
    if(NOT CMAKE_CROSSCOMPILING)
        include(CheckCSourceRuns)
        set(packing -Wl,-z,pack-relative-relocs)
        set(CMAKE_REQUIRED_FLAGS -fPIE)
        set(CMAKE_REQUIRED_LINK_OPTIONS -pie -Wl,--fatal-warnings ${packing})
        check_c_source_runs("int n, *volatile p = &n; int main(void) { return p != &n; }"
            HAVE_PACKED_RELOCATIONS)
        unset(CMAKE_REQUIRED_FLAGS)
        unset(CMAKE_REQUIRED_LINK_OPTIONS)
        if(HAVE_PACKED_RELOCATIONS)
            target_link_options(skipjack PRIVATE ${packing})
        endif()
    endif()
endif()

# A static program cannot load the libraries that the foreign function tests call.
if(CMAKE_CROSSCOMPILING)
    add_executable(skipjack_dynamic $<TARGET_OBJECTS:skipjack_shell>)
    target_link_libraries(skipjack_dynamic PRIVATE skipjack_engine)
endif()
