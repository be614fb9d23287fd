# Makes libskipjack.so and libskipjack.a from the engine's objects. Both show only the API.

set(public_symbols JS* kJS* SJ*)

# The collector keeps pointers to our hooks, and so do threads that have yet to exit.
set(never_unload -Wl,-z,nodelete)

function(publish_library target name)
    add_library(Skipjack::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME skipjack EXPORT_NAME ${name})
    target_include_directories(${target} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/api/include>)
endfunction()

set(version_script ${PROJECT_BINARY_DIR}/generated/exports.map)
file(CONFIGURE OUTPUT ${version_script} CONTENT "{ global: ${public_symbols}; local: *; };\n")

add_library(skipjack_shared SHARED)
publish_library(skipjack_shared skipjack)
target_link_libraries(skipjack_shared PRIVATE skipjack_engine)
target_link_options(skipjack_shared PRIVATE
    -Wl,--version-script=${version_script} -Wl,-Bsymbolic-functions ${never_unload})
set_target_properties(skipjack_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${version_script})

# An archive of the objects as they are would clash with a host's own `vm_create` or `to_string`.
# So would the compiler's intermediate code, which a host's linker prefers and objcopy cannot edit.
set(merged_object ${PROJECT_BINARY_DIR}/generated/skipjack.o)
list(TRANSFORM public_symbols PREPEND --keep-global-symbol= OUTPUT_VARIABLE keep_public_symbols)
add_custom_command(OUTPUT ${merged_object}
    COMMAND ${CMAKE_LINKER} -r -o ${merged_object} $<TARGET_OBJECTS:skipjack_engine>
    COMMAND ${CMAKE_OBJCOPY} --wildcard ${keep_public_symbols}
        --remove-section=.gnu.lto_* --remove-section=.gnu.debuglto_* ${merged_object}
    DEPENDS skipjack_engine $<TARGET_OBJECTS:skipjack_engine>
    COMMENT "Merging the engine's objects"
    COMMAND_EXPAND_LISTS VERBATIM)

add_library(skipjack_static STATIC ${merged_object})
publish_library(skipjack_static static)
set_target_properties(skipjack_static PROPERTIES LINKER_LANGUAGE C)
target_link_options(skipjack_static INTERFACE ${never_unload})
foreach(library IN LISTS external_libraries)
    target_link_libraries(skipjack_static INTERFACE
        $<BUILD_INTERFACE:external::${library}> $<INSTALL_INTERFACE:${library}>)
endforeach()
target_link_libraries(skipjack_static INTERFACE ${system_libraries})
