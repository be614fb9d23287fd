# Fits the flags and the lists of sources to the CPU that the compiler generates code for.

include(CheckCSourceCompiles)

# Sets `result` to whether a preprocessor condition holds after assembler/target.h.
function(target_satisfies result condition)
    file(READ ${PROJECT_SOURCE_DIR}/assembler/target.h header)
    string(MD5 key "${condition} ${header} ${CMAKE_C_FLAGS}") # The answer is cached by name.
    set(CMAKE_REQUIRED_QUIET ON)
    check_c_source_compiles("#include \"${PROJECT_SOURCE_DIR}/assembler/target.h\"
        #if !(${condition})
        #error
        #endif
        int main(void) { return 0; }" TARGET_SATISFIES_${key})
    set(${result} ${TARGET_SATISFIES_${key}} PARENT_SCOPE)
endfunction()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS assembler/target.h)

# The x87 keeps more precision than a double has, which would change results.
target_satisfies(is_i386 "defined(__i386__)")
if(is_i386)
    add_compile_options(-msse2 -mfpmath=sse)
endif()

# Dates go past 2038, and inode numbers past 32 bits.
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    add_compile_definitions(_FILE_OFFSET_BITS=64 _TIME_BITS=64)
endif()

# A back end is a folder of assembler/, a macro of target.h, and the files named after it.
set(back_ends ${SKIPJACK_ASSEMBLER_SOURCES})
list(FILTER back_ends INCLUDE REGEX "^assembler/.*/")
list(TRANSFORM back_ends REPLACE "^assembler/([^/]*)/.*" "\\1")
list(REMOVE_DUPLICATES back_ends)

set(SKIPJACK_BACK_END none)
set(foreign_encoders)
foreach(back_end IN LISTS back_ends)
    string(TOUPPER SKIPJACK_TARGET_${back_end} macro)
    target_satisfies(is_target ${macro})
    if(is_target)
        set(SKIPJACK_BACK_END ${back_end})
        continue()
    endif()
    set(encoders ${SKIPJACK_ASSEMBLER_SOURCES})
    list(FILTER encoders INCLUDE REGEX "/${back_end}/.*encoder")
    list(APPEND foreign_encoders ${encoders})
    foreach(part ASSEMBLER THUNKS UNIT_TEST)
        list(FILTER SKIPJACK_${part}_SOURCES EXCLUDE REGEX "/${back_end}(/|\\.S$)")
    endforeach()
endforeach()
message(STATUS "JIT back end: ${SKIPJACK_BACK_END}")

if(SKIPJACK_BACK_END STREQUAL none)
    set(SKIPJACK_THUNKS_SOURCES)
    set(SKIPJACK_JIT_SOURCES)
elseif(CMAKE_SIZEOF_VOID_P EQUAL 4)
    list(FILTER SKIPJACK_JIT_SOURCES EXCLUDE REGEX "^jit/(backend|optimizing)/")
endif()

# Encoders are portable, so every one is checked on the build machine, where Capstone is.
if(CMAKE_CROSSCOMPILING)
    list(FILTER SKIPJACK_UNIT_TEST_SOURCES EXCLUDE REGEX encoder)
else()
    list(APPEND SKIPJACK_UNIT_TEST_SOURCES ${foreign_encoders})
endif()
