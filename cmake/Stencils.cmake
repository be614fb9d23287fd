# Compiles jit/stencils/stencils.c for each family of the target, and extracts the stencils. Sets
# `stencil_sources` to what the engine needs for them.

set(stencil_sources)
target_satisfies(can_have_stencils SKIPJACK_CAN_HAVE_STENCILS)
if(NOT SKIPJACK_STENCILS OR NOT can_have_stencils)
    add_compile_definitions(SKIPJACK_HAS_STENCILS=0)
    list(FILTER SKIPJACK_JIT_SOURCES EXCLUDE REGEX "^jit/stencils/")
    return()
endif()
add_compile_definitions(SKIPJACK_HAS_STENCILS=1)
set(stencil_sources ${SKIPJACK_STENCIL_SOURCES})

# Of the build's own flags, stencils take only those that say what the target is. Instrumentation,
# hardening and link-time optimisation would all make code that cannot be copied.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
separate_arguments(command UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1}")
separate_arguments(flags UNIX_COMMAND "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}")
get_directory_property(options COMPILE_OPTIONS)
set(stencil_compiler ${CMAKE_C_COMPILER})
if(command MATCHES "^[^-]") # The real compiler, after a wrapper such as ccache.
    list(POP_FRONT command program)
    list(APPEND stencil_compiler ${program})
endif()
set(previous "")
foreach(flag IN LISTS command flags options)
    set(takes_argument "^(-target|--sysroot|-isysroot|-isystem|-B)$")
    if(previous MATCHES "${takes_argument}" OR flag MATCHES "${takes_argument}"
            OR flag MATCHES "^(--target=|--sysroot=|--gcc-toolchain=|-isystem|-B)"
            OR flag MATCHES "^-m(32|64|arm|thumb|sse2|(arch|cpu|tune|abi|fpu|fpmath|float-abi)=.*)$")
        list(APPEND stencil_compiler ${flag})
    endif()
    set(previous ${flag})
endforeach()
if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
    list(APPEND stencil_compiler ${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET})
endif()
if(CMAKE_SYSROOT)
    list(APPEND stencil_compiler --sysroot=${CMAKE_SYSROOT})
endif()

list(APPEND stencil_compiler -std=gnu11 -w -O2 -DNDEBUG -U_FORTIFY_SOURCE -I${PROJECT_SOURCE_DIR}
    -fno-pic -fno-pie -ffunction-sections -fomit-frame-pointer -fno-jump-tables
    -fno-asynchronous-unwind-tables -fno-unwind-tables -fno-strict-aliasing
    -fno-math-errno -fno-trapping-math -ffp-contract=off ${no_hardening_flags})
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    list(APPEND stencil_compiler -fno-ipa-icf -fno-reorder-blocks-and-partition
        -fno-tree-loop-distribute-patterns -fno-stack-clash-protection -fno-section-anchors
        -falign-jumps=1 -falign-labels=1 -falign-loops=1)
endif()
if(SKIPJACK_BACK_END STREQUAL riscv64)
    list(APPEND stencil_compiler -mcmodel=medany -mno-relax)
elseif(SKIPJACK_BACK_END STREQUAL arm64)
    list(APPEND stencil_compiler -mbranch-protection=none)
endif()

file(GLOB stencil_headers runtime/kernels/*.h jit/stencils/loop_steps.h)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)

# The remaining arguments are the family's own flags.
function(add_stencil_family name)
    set(stem ${PROJECT_BINARY_DIR}/generated/${name}_stencils)
    add_custom_command(OUTPUT ${stem}.c BYPRODUCTS ${stem}.o
        COMMAND ${stencil_compiler} ${ARGN} -c jit/stencils/stencils.c -o ${stem}.o
        COMMAND ${CMAKE_COMMAND} -DINPUT=${stem}.o -DOUTPUT=${stem}.c -DSYMBOL=${name}_stencils
            -P tools/ExtractStencils.cmake
        DEPENDS jit/stencils/stencils.c ${stencil_headers} tools/ExtractStencils.cmake
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMENT "Extracting the ${name} stencils"
        VERBATIM)
    set(stencil_sources ${stencil_sources} ${stem}.c PARENT_SCOPE)
endfunction()

add_stencil_family(base)
if(SKIPJACK_BACK_END STREQUAL x86_64)
    add_stencil_family(avx2 -DVECTOR_BYTES=32 -mavx2)
    add_stencil_family(avx512 -DVECTOR_BYTES=64 -mavx512f -mavx512bw -mavx512dq -mavx512vl)
endif()
