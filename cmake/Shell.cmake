# Links the shell.

add_library(skipjack_shell OBJECT ${SKIPJACK_SHELL_SOURCES})
target_link_libraries(skipjack_shell PRIVATE skipjack_engine)

# Sets `result` to the name by which the system's loader finds the library, if it would find that one.
function(find_loadable_name result library)
    string(TOUPPER ${library} prefix)
    get_filename_component(folder ${${prefix}_LIBRARY} DIRECTORY)
    get_filename_component(file ${${prefix}_LIBRARY} REALPATH)
    string(REGEX MATCH "lib${library}[.]so[.][0-9]+" name ${file})
    if(name AND folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
        set(CMAKE_REQUIRED_LIBRARIES ${CMAKE_DL_LIBS})
        string(MAKE_C_IDENTIFIER CAN_LOAD_${name} can_load)
        check_c_source_runs(
            "#include <dlfcn.h>\nint main(void) { return !dlopen(\"${name}\", RTLD_NOW); }" ${can_load})
        if(${can_load})
            set(${result} ${name} PARENT_SCOPE)
        endif()
    endif()
endfunction()

# Most scripts need neither GMP nor libffi, and loading them takes a tenth of a start. So the shell
# has its own copy of the source that imports each, compiled to load it at first use.
macro(load_at_first_use library source)
    find_loadable_name(${library}_file ${library})
    if(${library}_file)
        add_library(skipjack_loads_${library} OBJECT ${source})
        target_link_libraries(skipjack_loads_${library} PRIVATE external::${library})
        target_compile_definitions(skipjack_loads_${library} PRIVATE IMPORTED_FILE="${${library}_file}")
        set(shell_engine_objects "$<FILTER:${shell_engine_objects},EXCLUDE,${source}>")
        list(APPEND shell_objects $<TARGET_OBJECTS:skipjack_loads_${library}>)
        list(REMOVE_ITEM shell_libraries external::${library})
    endif()
endmacro()

include(CheckCSourceRuns)
set(shell_objects $<TARGET_OBJECTS:skipjack_shell>)
set(shell_engine_objects $<TARGET_OBJECTS:skipjack_engine>)
set(shell_libraries ${external_targets})
if(NOT SKIPJACK_STATIC_SHELL AND NOT CMAKE_CROSSCOMPILING)
    load_at_first_use(gmp runtime/bigint/limbs.c)
    load_at_first_use(ffi api/ffi/libffi.c)
endif()

add_executable(skipjack ${shell_objects} "${shell_engine_objects}")
if(SKIPJACK_STATIC_SHELL)
    foreach(library IN LISTS external_libraries)
        string(TOUPPER ${library}_ARCHIVE archive)
        find_library(${archive} lib${library}.a REQUIRED)
        target_link_libraries(skipjack PRIVATE ${${archive}})
    endforeach()
    target_link_libraries(skipjack PRIVATE ${system_libraries} -static)
    set_target_properties(skipjack PROPERTIES POSITION_INDEPENDENT_CODE OFF)
else()
    target_link_libraries(skipjack PRIVATE ${shell_libraries} ${system_libraries})

    # Packed relocations are a thirtieth of the size. A linker may write them for a C library that
    # cannot read them, so the check runs a program.
    if(NOT CMAKE_CROSSCOMPILING)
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
