# The programs that look for faults: a shell whose allocations fail, and a libFuzzer target.

if(SKIPJACK_BUILD_TESTS AND SKIPJACK_BUILD_SHELL AND NOT CMAKE_CROSSCOMPILING)
    add_executable(skipjack_faults $<TARGET_OBJECTS:skipjack_shell> ${SKIPJACK_FAULT_SOURCES})
    target_link_libraries(skipjack_faults PRIVATE skipjack_engine)
    file(STRINGS ${SKIPJACK_FAULT_SOURCES} wrapped REGEX "^WRAP")
    list(TRANSFORM wrapped REPLACE "^[^,]+,[^,]+, ([A-Za-z_]+),.*" "-Wl,--wrap=\\1")
    target_link_options(skipjack_faults PRIVATE ${wrapped})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${SKIPJACK_FAULT_SOURCES})
endif()

# Every test build compiles it, so that it is linted and cannot fall behind the API.
if(SKIPJACK_BUILD_TESTS OR SKIPJACK_FUZZ)
    add_library(skipjack_fuzz_target OBJECT ${SKIPJACK_FUZZ_SOURCES})
endif()
if(SKIPJACK_FUZZ)
    add_executable(skipjack_fuzzer $<TARGET_OBJECTS:skipjack_fuzz_target>)
    target_link_libraries(skipjack_fuzzer PRIVATE skipjack_engine -fsanitize=fuzzer)
endif()
