# Looks for Capstone's header, and tells the sources that use it what was found. The result is part
# of their command lines, so they are compiled again when Capstone appears, goes or changes version.

forget_missing_path(CAPSTONE_INCLUDE_DIR /capstone/capstone.h)
find_path(CAPSTONE_INCLUDE_DIR capstone/capstone.h)
# A cross compiler may see headers outside the sysroot.
find_path(CAPSTONE_INCLUDE_DIR capstone/capstone.h PATHS ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES}
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)

# Each build repeats these globs, and configures again if a result has changed.
foreach(folder IN LISTS CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES CAPSTONE_INCLUDE_DIR)
    file(GLOB watched CONFIGURE_DEPENDS ${folder}/capstone/capstone.h)
endforeach()

if(NOT CAPSTONE_INCLUDE_DIR)
    message(STATUS "Capstone: not found, so listings will show bytes and encoders go untested")
    list(FILTER SKIPJACK_UNIT_TEST_SOURCES EXCLUDE REGEX encoder)
    return()
endif()

set(capstone_header ${CAPSTONE_INCLUDE_DIR}/capstone/capstone.h)
file(STRINGS ${capstone_header} capstone_version REGEX "^#define CS_API_MAJOR ")
string(REGEX MATCH "[0-9]+" capstone_version "${capstone_version}")
message(STATUS "Capstone: version ${capstone_version}")

# The layout of cs_insn changes between major versions, so only the header's version will do.
set(capstone_soname libcapstone.so.${capstone_version})
set(capstone_definitions SKIPJACK_CAPSTONE_SONAME="${capstone_soname}")

file(STRINGS ${capstone_header} riscv_extensions REGEX CS_MODE_RISCV_FD)
if(riscv_extensions)
    list(APPEND capstone_definitions SKIPJACK_CAPSTONE_NAMES_RISCV_EXTENSIONS=1)
endif()

get_filename_component(capstone_prefix ${CAPSTONE_INCLUDE_DIR} DIRECTORY)
set(capstone_sources assembler/disassembler.c ${SKIPJACK_UNIT_TEST_SOURCES})
list(FILTER capstone_sources INCLUDE REGEX "disassembler|encoder_test")

# Neither the compiler nor the loader would find a copy under a prefix of its own.
if(NOT CAPSTONE_INCLUDE_DIR IN_LIST CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES)
    set_property(SOURCE ${capstone_sources} APPEND PROPERTY COMPILE_OPTIONS
        -isystem${CAPSTONE_INCLUDE_DIR})
    unset(capstone_path CACHE)
    find_library(capstone_path ${capstone_soname} PATHS ${capstone_prefix} PATH_SUFFIXES lib
        NO_DEFAULT_PATH)
    if(capstone_path AND NOT CMAKE_CROSSCOMPILING)
        list(APPEND capstone_definitions SKIPJACK_CAPSTONE_PATH="${capstone_path}")
    endif()
endif()

set_property(SOURCE ${capstone_sources} APPEND PROPERTY COMPILE_DEFINITIONS ${capstone_definitions})
