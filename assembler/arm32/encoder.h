// Encodes ARMv7 instructions, on any host. A32 and Thumb-2 have the same functions, under the
// prefixes a32_ and thumb2_, and each emits its shortest form.
#pragma once

#include "assembler/arm32/register_numbers.h"
#include "assembler/code_buffer.h"
#include "assembler/operand.h"

// clang-format off

// Each but the last is next to its opposite.
typedef enum {
    ARM_EQ, ARM_NE, ARM_HS, ARM_LO, ARM_MI, ARM_PL, ARM_VS, ARM_VC,
    ARM_HI, ARM_LS, ARM_GE, ARM_LT, ARM_GT, ARM_LE, ARM_ALWAYS,
} ArmCondition;

// Numbered as in A32. Comparisons ignore their destination, and moves their left operand.
typedef enum {
    ARM_AND, ARM_EOR, ARM_SUB, ARM_RSB, ARM_ADD,
    ARM_TST = 8, ARM_TEQ, ARM_CMP, ARM_CMN, ARM_ORR, ARM_MOV, ARM_BIC, ARM_MVN,
} ArmOperation;

typedef enum { ARM_LSL, ARM_LSR, ARM_ASR } ArmShift;

// Most 16-bit instructions set the flags, so not caring gives shorter code.
typedef enum { ARM_ANY_FLAGS, ARM_SET_FLAGS, ARM_KEEP_FLAGS } ArmFlags;

// An ArmAccess is one of these plus a Width. A signed load is narrower than a word.
enum { ARM_WIDTH_MASK = 3, ARM_STORE = 0, ARM_LOAD = 4, ARM_SIGNED = 8, ARM_LOAD_SIGNED = ARM_LOAD | ARM_SIGNED };
typedef unsigned ArmAccess;

// A reach is how far a call or the longest branch goes, either way.
enum { A32_REACH = 1 << 25, THUMB2_REACH = 1 << 24, ARM_CALL_SIZE = 4, ARM_WIDE_MOVE_SIZE = 4 };

static inline bool arm_is_comparison(ArmOperation operation)
{
    return operation >= ARM_TST && operation <= ARM_CMN;
}

static inline bool arm_is_move(ArmOperation operation)
{
    return operation == ARM_MOV || operation == ARM_MVN;
}

#define ARM_DECLARE_ENCODER(set) \
    bool set##_accepts_immediate(uint32_t constant); \
    void set##_data_immediate(CodeBuffer *buffer, ArmOperation operation, ArmFlags flags, Reg to, Reg left, uint32_t constant); \
    /* The right operand is shifted first, by less than 32. */ \
    void set##_data_register(CodeBuffer *buffer, ArmOperation operation, ArmFlags flags, Reg to, Reg left, Reg right, ArmShift shift, unsigned amount); \
    void set##_shift_by_register(CodeBuffer *buffer, ArmShift shift, Reg to, Reg from, Reg count); \
    /* Setting the bottom half clears the top one. */ \
    void set##_move_half(CodeBuffer *buffer, bool is_top, Reg to, uint16_t half); \
    void set##_move_if(CodeBuffer *buffer, ArmCondition condition, Reg to, uint8_t constant); \
    void set##_extend(CodeBuffer *buffer, ArmAccess load, Reg to, Reg from); \
    void set##_count_leading_zeros(CodeBuffer *buffer, Reg to, Reg from); \
    void set##_multiply(CodeBuffer *buffer, Reg to, Reg left, Reg right); \
    void set##_multiply_subtract(CodeBuffer *buffer, Reg to, Reg left, Reg right, Reg minuend); \
    void set##_multiply_long(CodeBuffer *buffer, Reg low, Reg high, Reg left, Reg right); \
    void set##_divide(CodeBuffer *buffer, bool is_signed, Reg to, Reg left, Reg right); \
    /* At WIDTH_64 an access moves an even register and the next, and takes no index. */ \
    bool set##_accepts_offset(ArmAccess access, int32_t offset); \
    void set##_access(CodeBuffer *buffer, ArmAccess access, Reg reg, Reg base, int32_t offset); \
    bool set##_accepts_scale(ArmAccess access, Scale scale); \
    void set##_access_indexed(CodeBuffer *buffer, ArmAccess access, Reg reg, Reg base, Reg index, Scale scale); \
    /* A set has a bit for each of two or more registers. */ \
    void set##_push(CodeBuffer *buffer, uint16_t registers); \
    void set##_pop(CodeBuffer *buffer, uint16_t registers); \
    /* A distance is from the branch's own start. Any size from the least up to that of the longest will do. */ \
    unsigned set##_branch_size(ArmCondition condition, int32_t distance); \
    void set##_branch(CodeBuffer *buffer, ArmCondition condition, int32_t distance, unsigned size); \
    /* The target's lowest bit says that it is Thumb code. */ \
    void set##_call(CodeBuffer *buffer, uint32_t address, uint32_t target); \
    void set##_branch_to_register(CodeBuffer *buffer, bool is_call, Reg target); \
    void set##_breakpoint(CodeBuffer *buffer); \
    void set##_nop(CodeBuffer *buffer); \
    /* Takes an instruction from vfp.h. */ \
    void set##_vfp(CodeBuffer *buffer, uint32_t instruction);

// clang-format on

ARM_DECLARE_ENCODER(a32)
ARM_DECLARE_ENCODER(thumb2)
