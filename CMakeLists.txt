# Builds the engine, the shell and the unit tests from the lists in Source.cmake.
cmake_minimum_required(VERSION 3.18)
project(Skipjack VERSION 0.1.0 LANGUAGES C ASM
    DESCRIPTION "A small, fast, embeddable JavaScript engine")

string(COMPARE EQUAL "${PROJECT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" is_top_level)
option(SKIPJACK_BUILD_SHELL "Build the skipjack command" ${is_top_level})
option(SKIPJACK_INSTALL "Add install rules" ${is_top_level})
option(SKIPJACK_INSTALL_RUNTIME "Inside a project, install the shared library with its programs" ON)
option(SKIPJACK_BUILD_TESTS "Build the unit tests (needs GoogleTest and C++)" OFF)
option(SKIPJACK_STATIC_SHELL "Link the shell statically" OFF)
option(SKIPJACK_STENCILS "Vectorise typed-array loops and conversions" ON)
option(SKIPJACK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SKIPJACK_FUZZ "Build the libFuzzer target (needs Clang)" OFF)
option(SKIPJACK_WERROR "Treat compiler warnings as errors" OFF)

include(CheckCCompilerFlag)
include(CheckLinkerFlag)
include(CheckPIESupported)
include(Source.cmake)
include(cmake/Target.cmake)

# Compiler flags

if(is_top_level AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
elseif(NOT is_top_level)
    # A host's lack of a build type should not slow the engine, nor its warnings stop the build.
    add_compile_options("$<$<CONFIG:>:-O2;-DNDEBUG>" -w)
endif()
string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
check_pie_supported()

# Sets `result` to those of the remaining arguments that the C compiler accepts.
function(supported_c_flags result)
    set(flags)
    foreach(flag IN LISTS ARGN)
        string(MAKE_C_IDENTIFIER "HAVE${flag}" supported)
        check_c_compiler_flag(${flag} ${supported})
        if(${supported})
            list(APPEND flags ${flag})
        endif()
    endforeach()
    set(${result} ${flags} PARENT_SCOPE)
endfunction()

# Generated code keeps no canaries and no shadow stack, and stubs replace their return address.
supported_c_flags(no_hardening_flags -fno-stack-protector -fcf-protection=none)

include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/api/include)
add_compile_definitions($<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,skipjack_engine>>:_GNU_SOURCE>)
add_compile_options(
    -Wall -Wextra -Wno-unused-parameter $<$<BOOL:${SKIPJACK_WERROR}>:-Werror>
    -fno-strict-aliasing
    -ffp-contract=off # A fused multiply-add would round differently from JavaScript.
    -fno-math-errno
    -ffunction-sections -fdata-sections
    ${no_hardening_flags})

# That pass joins the loads of neighbouring fields, which then wait for the stores that have just set them.
add_compile_options($<$<COMPILE_LANGUAGE:C>:-fno-tree-slp-vectorize>)

# Under link-time optimisation the static library still needs machine code in each object, so that
# its inner names can be hidden. GCC can write both kinds of code at once.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    add_compile_options($<$<COMPILE_LANGUAGE:C>:-ffat-lto-objects>)
else()
    add_compile_options($<$<COMPILE_LANGUAGE:C>:-fno-lto>)
endif()

if(SKIPJACK_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()
if(SKIPJACK_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

check_linker_flag(C -Wl,--gc-sections HAVE_GC_SECTIONS)
if(HAVE_GC_SECTIONS)
    add_link_options(-Wl,--gc-sections)
endif()

# These passes merge the handlers' indirect jumps into one, which the CPU then cannot predict.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND SKIPJACK_INTERPRETER_SOURCES)
    set_source_files_properties(${SKIPJACK_INTERPRETER_SOURCES} PROPERTIES
        COMPILE_OPTIONS "-fno-gcse;-fno-crossjumping;-fno-tree-vectorize")
endif()

# Dependencies

# CMake would keep a cached path even after its package has gone.
function(forget_missing_path variable suffix)
    if(NOT EXISTS "${${variable}}${suffix}")
        unset(${variable} CACHE)
    endif()
endfunction()

# Defines the target `external::<name>` for an installed library, preferring its header's prefix.
function(import_library name header)
    string(TOUPPER ${name} prefix)
    forget_missing_path(${prefix}_INCLUDE_DIR /${header})
    forget_missing_path(${prefix}_LIBRARY "")
    find_path(${prefix}_INCLUDE_DIR ${header} REQUIRED)
    find_library(${prefix}_LIBRARY ${name} HINTS ${${prefix}_INCLUDE_DIR}/../lib REQUIRED)
    add_library(external::${name} UNKNOWN IMPORTED)
    set_target_properties(external::${name} PROPERTIES
        IMPORTED_LOCATION ${${prefix}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${${prefix}_INCLUDE_DIR})
endfunction()

import_library(gc gc/gc.h)
import_library(gmp gmp.h)
import_library(ffi ffi.h)
set(external_libraries gc gmp ffi)
set(system_libraries m pthread ${CMAKE_DL_LIBS})

include(cmake/Capstone.cmake)

# The engine

set(embedded_scripts)
foreach(script IN LISTS SKIPJACK_BUILTIN_SCRIPTS)
    get_filename_component(name ${script} NAME_WE)
    string(MAKE_C_IDENTIFIER builtin_script_${name} symbol)
    set(output ${PROJECT_BINARY_DIR}/generated/${symbol}.c)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DINPUT=${script} -DOUTPUT=${output} -DSYMBOL=${symbol}
            -P tools/EmbedScript.cmake
        DEPENDS ${script} tools/EmbedScript.cmake
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMENT "Embedding ${script}"
        VERBATIM)
    list(APPEND embedded_scripts ${output})
endforeach()

include(cmake/Stencils.cmake)

set(engine_sources
    ${SKIPJACK_SUPPORT_SOURCES}
    ${SKIPJACK_ASSEMBLER_SOURCES}
    ${SKIPJACK_FRONTEND_SOURCES}
    ${SKIPJACK_RUNTIME_SOURCES}
    ${SKIPJACK_INTERPRETER_SOURCES}
    ${SKIPJACK_THUNKS_SOURCES}
    ${SKIPJACK_JIT_SOURCES}
    ${SKIPJACK_API_SOURCES}
    ${stencil_sources}
    ${embedded_scripts})

# Linux maps a program's code 64 KB at a time. With all that every start runs linked together, the
# rest takes no memory until a script needs it.
set(start_up_patterns
    "api/[a-z_]+[.]c" api/compatible/ api/core/ api/skipjack/ api/ffi/public
    "frontend/[a-z_]+[.]c" "frontend/(generator|lexer|parser|scopes)/" interpreter/interpreter
    "runtime/[a-z_]+[.]c" "runtime/(caches|execution|heap|limits|objects|strings)/"
    "runtime/web/(globals|timers)" "runtime/builtins/.*/(global_object|waiters|weak_refs)"
    "support/(arena|text|utf8|vector)"
    "support/os/(clock|memory|pages|process|random|stack|threads)" assembler/instruction_cache thunks/)
list(JOIN start_up_patterns "|" start_up_pattern)
set(start_up_sources ${engine_sources})
list(FILTER start_up_sources INCLUDE REGEX "^(${start_up_pattern})")
list(REMOVE_ITEM engine_sources ${start_up_sources})

add_library(skipjack_engine OBJECT ${start_up_sources} ${engine_sources})
list(TRANSFORM external_libraries PREPEND external:: OUTPUT_VARIABLE external_targets)
target_link_libraries(skipjack_engine PUBLIC ${external_targets} ${system_libraries})

# Outside support/os/ the C library declares only ISO C, so any other call fails to compile.
set_target_properties(skipjack_engine PROPERTIES C_EXTENSIONS OFF)
target_compile_options(skipjack_engine PRIVATE -Werror=implicit-function-declaration)
set(os_sources ${SKIPJACK_SUPPORT_SOURCES})
list(FILTER os_sources INCLUDE REGEX ^support/os/)
set_property(SOURCE ${os_sources} APPEND PROPERTY COMPILE_DEFINITIONS _GNU_SOURCE)

# Every API call takes a lock. This makes each wrapper one jump, in place of the linker's own stub.
supported_c_flags(no_plt_flag -fno-plt)
set_property(SOURCE support/os/threads.c APPEND PROPERTY COMPILE_OPTIONS ${no_plt_flag})

set_property(SOURCE api/skipjack/options.c APPEND PROPERTY COMPILE_DEFINITIONS
    SKIPJACK_VERSION="${PROJECT_VERSION}")

include(cmake/Libraries.cmake)

if(SKIPJACK_BUILD_SHELL)
    include(cmake/Shell.cmake)
endif()

if(SKIPJACK_INSTALL)
    include(cmake/Install.cmake)
endif()
if(SKIPJACK_INSTALL AND is_top_level)
    include(cmake/Package.cmake)
endif()
if(SKIPJACK_INSTALL_RUNTIME AND NOT is_top_level)
    include(cmake/InstallInHost.cmake)
endif()

# Unit tests

if(SKIPJACK_BUILD_TESTS)
    enable_language(CXX)
    find_package(GTest REQUIRED)
    add_executable(skipjack_unit_tests tests/unit/shim.cpp ${SKIPJACK_UNIT_TEST_SOURCES})
    target_link_libraries(skipjack_unit_tests PRIVATE skipjack_engine GTest::GTest)
    target_compile_options(skipjack_unit_tests PRIVATE -fno-lto) # It would bypass --wrap.
    target_link_options(skipjack_unit_tests PRIVATE # For group_handover_test.c.
        -Wl,--wrap=instruction_cache_synchronize -fno-lto)
    if(NOT SKIPJACK_BACK_END MATCHES "none|x86_64") # For instruction_cache_test.c.
        target_link_options(skipjack_unit_tests PRIVATE
            -Wl,--wrap=mprotect,--wrap=__clear_cache,--wrap=__riscv_flush_icache)
    endif()
    if(CAPSTONE_INCLUDE_DIR AND NOT CMAKE_CROSSCOMPILING)
        import_library(capstone capstone/capstone.h)
        target_link_libraries(skipjack_unit_tests PRIVATE external::capstone)
    endif()
endif()

# Tests of the public API: each is a program that sees only the shared library

if(SKIPJACK_BUILD_TESTS)
    foreach(source IN LISTS SKIPJACK_API_TEST_SOURCES)
        get_filename_component(name ${source} NAME_WE)
        add_executable(api_${name} ${source})
        target_link_libraries(api_${name} PRIVATE skipjack_shared ${system_libraries})
    endforeach()
    if(CMAKE_CROSSCOMPILING_EMULATOR MATCHES qemu-i386)
        set_property(TARGET api_bystanders api_sampling api_threads_at_odds api_threads_test
            api_time_limit APPEND PROPERTY COMPILE_DEFINITIONS
            SKIP_REASON="qemu-i386 mixes up threads after a signal")
    endif()
endif()

# The examples, which the tests run

if(SKIPJACK_BUILD_TESTS)
    foreach(source IN LISTS SKIPJACK_EXAMPLE_SOURCES)
        get_filename_component(name ${source} NAME_WE)
        add_executable(example_${name} ${source})
        target_link_libraries(example_${name} PRIVATE skipjack_shared ${system_libraries})
    endforeach()
endif()

include(cmake/Checks.cmake)
include(cmake/Launchers.cmake) # Last, since it covers every program above.
