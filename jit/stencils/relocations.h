// The relocations that stencils may have. A compiler that makes any other fails the build.
#pragma once

#include "assembler/target.h"
#include "jit/stencils/stencil.h"
#include "support/os/object_format.h"

enum { HOLE_JUMPS = HOLE_NEXT | HOLE_LOOP };

// Each type, and the holes that it may refer to. A jump to the next stencil is JUMP_SIZE bytes, and
// its relocation starts JUMP_PATCH_OFFSET bytes in.
// clang-format off
#if SKIPJACK_TARGET_X86_64
enum { JUMP_SIZE = 5, JUMP_PATCH_OFFSET = 1 };
#define FOR_EACH_RELOCATION(X, ...) \
    X(R_X86_64_PC32, HOLE_JUMPS | HOLE_DATA, __VA_ARGS__) \
    X(R_X86_64_PLT32, HOLE_JUMPS, __VA_ARGS__) \
    X(R_X86_64_32, HOLE_OPERAND, __VA_ARGS__) \
    X(R_X86_64_32S, HOLE_OPERAND, __VA_ARGS__)
#elif defined(__i386__)
enum { JUMP_SIZE = 5, JUMP_PATCH_OFFSET = 1 };
#define FOR_EACH_RELOCATION(X, ...) \
    X(R_386_PC32, HOLE_JUMPS, __VA_ARGS__) \
    X(R_386_PLT32, HOLE_JUMPS, __VA_ARGS__) \
    X(R_386_32, HOLE_OPERAND | HOLE_DATA, __VA_ARGS__)
#elif SKIPJACK_TARGET_ARM64
enum { JUMP_SIZE = 4, JUMP_PATCH_OFFSET = 0 };
#define FOR_EACH_RELOCATION(X, ...) \
    X(R_AARCH64_JUMP26, HOLE_JUMPS, __VA_ARGS__) \
    X(R_AARCH64_MOVW_UABS_G0_NC, HOLE_OPERAND, __VA_ARGS__) \
    X(R_AARCH64_ADR_PREL_PG_HI21, HOLE_DATA, __VA_ARGS__) \
    X(R_AARCH64_ADD_ABS_LO12_NC, HOLE_DATA, __VA_ARGS__) \
    X(R_AARCH64_LDST32_ABS_LO12_NC, HOLE_DATA, __VA_ARGS__) \
    X(R_AARCH64_LDST64_ABS_LO12_NC, HOLE_DATA, __VA_ARGS__) \
    X(R_AARCH64_LDST128_ABS_LO12_NC, HOLE_DATA, __VA_ARGS__)
#elif defined(__arm__)
enum { JUMP_SIZE = 4, JUMP_PATCH_OFFSET = 0 };
#define FOR_EACH_RELOCATION(X, ...) \
    X(R_ARM_JUMP24, HOLE_JUMPS, __VA_ARGS__) \
    X(R_ARM_THM_JUMP24, HOLE_JUMPS, __VA_ARGS__) \
    X(R_ARM_THM_JUMP19, HOLE_JUMPS, __VA_ARGS__) \
    X(R_ARM_MOVW_ABS_NC, HOLE_OPERAND, __VA_ARGS__) \
    X(R_ARM_THM_MOVW_ABS_NC, HOLE_OPERAND, __VA_ARGS__) \
    X(R_ARM_ABS32, HOLE_OPERAND | HOLE_DATA, __VA_ARGS__)
#elif SKIPJACK_TARGET_RISCV64
enum { JUMP_SIZE = 8, JUMP_PATCH_OFFSET = 0 };
#define FOR_EACH_RELOCATION(X, ...) \
    X(R_RISCV_CALL, HOLE_JUMPS, __VA_ARGS__) \
    X(R_RISCV_CALL_PLT, HOLE_JUMPS, __VA_ARGS__) \
    X(R_RISCV_LO12_I, HOLE_OPERAND, __VA_ARGS__) \
    X(R_RISCV_PCREL_HI20, HOLE_DATA, __VA_ARGS__) \
    X(R_RISCV_PCREL_LO12_I, HOLE_SELF, __VA_ARGS__) \
    X(R_RISCV_BRANCH, HOLE_SELF, __VA_ARGS__) \
    X(R_RISCV_JAL, HOLE_SELF, __VA_ARGS__) \
    X(R_RISCV_RVC_BRANCH, HOLE_SELF, __VA_ARGS__) \
    X(R_RISCV_RVC_JUMP, HOLE_SELF, __VA_ARGS__)
#endif

#define AS_ALLOWANCE(known, holes, type, hole) || ((type) == (known) && ((hole) & (holes)))
#define REQUIRE_KNOWN_RELOCATION(stencil, type, hole) \
    _Static_assert(0 FOR_EACH_RELOCATION(AS_ALLOWANCE, type, hole), \
        "the stencil " #stencil " has the unknown relocation " #type " to " #hole \
        "; -DSKIPJACK_STENCILS=OFF builds without stencils")
// clang-format on

// Whether the JUMP_SIZE bytes at a jump's relocation are a jump that is always taken.
bool jump_is_unconditional(const uint8_t *jump, const Patch *patch);

// `value` includes the patch's addend.
void relocation_apply(uint8_t *place, unsigned type, uintptr_t value);
