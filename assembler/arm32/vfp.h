// Encodes VFPv3-D16 instructions, whose bits are the same in A32 and Thumb-2.
#pragma once

#include "assembler/operand.h"

// Every register goes by the number of a single; a double, by that of its low half.
typedef unsigned VfpReg;

typedef enum {
    VFP_ADD = 0x0E300B00,
    VFP_SUB = 0x0E300B40,
    VFP_MUL = 0x0E200B00,
    VFP_DIV = 0x0E800B00,
} VfpBinary;

typedef enum {
    VFP_MOVE = 0x0EB00B40,
    VFP_MOVE_SINGLE = 0x0EB00A40,
    VFP_ABS = 0x0EB00BC0,
    VFP_NEGATE = 0x0EB10B40,
    VFP_SQRT = 0x0EB10BC0,
    VFP_COMPARE = 0x0EB40B40,
    VFP_FROM_FLOAT = 0x0EB70AC0,
    VFP_TO_FLOAT = 0x0EB70BC0,
    VFP_FROM_INT32 = 0x0EB80BC0,
    VFP_FROM_UINT32 = 0x0EB80B40,
    VFP_TO_INT32 = 0x0EBD0BC0, // Truncates and saturates; NaN gives zero.
} VfpUnary;

typedef enum {
    VFP_STORE_SINGLE = 0x0D000A00,
    VFP_STORE_DOUBLE = 0x0D000B00,
    VFP_LOAD_SINGLE = 0x0D100A00,
    VFP_LOAD_DOUBLE = 0x0D100B00,
} VfpAccess;

typedef enum { VFP_FROM_CORE, VFP_TO_CORE = 1 << 20 } VfpDirection;
typedef enum { VFP_PUSH = 0x0D2D0B00, VFP_POP = 0x0CBD0B00 } VfpStack;

// Copies the result of VFP_COMPARE to the condition flags.
enum { VFP_READ_FLAGS = 0x0EF1FA10 };

static inline uint32_t vfp_field_d(VfpReg reg)
{
    return (reg >> 1) << 12 | (reg & 1) << 22;
}

static inline uint32_t vfp_field_n(VfpReg reg)
{
    return (reg >> 1) << 16 | (reg & 1) << 7;
}

static inline uint32_t vfp_field_m(VfpReg reg)
{
    return reg >> 1 | (reg & 1) << 5;
}

static inline uint32_t vfp_binary(VfpBinary operation, VfpReg to, VfpReg left, VfpReg right)
{
    return operation | vfp_field_d(to) | vfp_field_n(left) | vfp_field_m(right);
}

static inline uint32_t vfp_unary(VfpUnary operation, VfpReg to, VfpReg from)
{
    return operation | vfp_field_d(to) | vfp_field_m(from);
}

static inline uint32_t vfp_transfer_single(VfpDirection direction, VfpReg single, Reg core)
{
    return 0x0E000A10 | direction | vfp_field_n(single) | core << 12;
}

static inline uint32_t vfp_transfer_double(VfpDirection direction, VfpReg reg, Reg low, Reg high)
{
    return 0x0C400B10 | direction | high << 16 | low << 12 | vfp_field_m(reg);
}

static inline bool vfp_accepts_offset(int32_t offset)
{
    return offset % 4 == 0 && offset > -1024 && offset < 1024;
}

// The address must be a multiple of four.
static inline uint32_t vfp_access(VfpAccess access, VfpReg reg, Address address)
{
    ASSERT(vfp_accepts_offset(address.offset));
    uint32_t offset = address.offset < 0 ? -address.offset / 4 : 1 << 23 | address.offset / 4;
    return access | vfp_field_d(reg) | address.base << 16 | offset;
}

static inline uint32_t vfp_stack(VfpStack operation, VfpReg first, unsigned double_count)
{
    return operation | vfp_field_d(first) | 2 * double_count;
}
