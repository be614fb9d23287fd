// The portable instruction set that all generated code is written in.
//
// Use: masm_init, emit, masm_finish, read the addresses of labels, masm_release.
//
// Destinations come first, and may be the same register as any source. An operation changes only
// its destination and the back end's scratch registers, which users never name. No condition flags
// pass from one operation to the next. Emitting never reports failure: masm_finish does.
//
// Most operations are macros over a few functions, and take several types of operand:
//   memory    an Address or a BaseIndex
//   operand   a Reg, an Immediate or memory
//   place     a Reg or memory
//   floating  a FloatReg or memory
//   value     ValueRegs, memory or, where noted, an Immediate with the bits of a constant value
// A MasmOperand stands for any of them, for choosing at run time. Build operands with immediate,
// address_at and address_indexed, since the commas of a compound literal would split a macro's
// arguments. A conditional expression promotes a Reg to int, so cast it back.
//
// A 32-bit operation reads only the low 32 bits of a register, so the payload of an int32 value
// needs no unboxing first. Its result is *clean*: fit for masm_box_int32 and, when not negative,
// for use at pointer width, as an index for one. Loads of 32 bits or fewer are clean too. An int
// from C is not, until it has been through masm_move32.
#pragma once

#include "assembler/code_allocator.h"
#include "assembler/code_buffer.h"
#include "assembler/jumps.h"
#include "assembler/operand.h"
#include "assembler/target.h"
#include "assembler/value_encoding.h"
#include "support/vector.h"

// Each back end defines ValueRegs, whose `payload` is the Reg that holds a cell or an int32, and:
//   REG_VM, REG_FRAME                    preserved by C functions
//   REG_STACK                            the C stack pointer
//   REG_T0..2, VALUE_T0..2               temporaries; the payload of VALUE_Tn is REG_Tn
//   FLOAT_T0..1                          floating temporaries
//   allocatable_value_regs(i)            i < ALLOCATABLE_VALUE_COUNT, apart from all the above
//   allocatable_float_reg(i)             i < ALLOCATABLE_FLOAT_COUNT, likewise
//   reg_is_preserved_by_c(reg), float_reg_is_preserved_by_c(reg)
//   REG_ARGUMENT0..3, FLOAT_ARGUMENT0..1 C arguments; may be temporaries or allocatable
//   REG_RESULT, VALUE_RESULT, FLOAT_RESULT  C results; the same as the first temporaries
#if SKIPJACK_TARGET_RISCV64
#include "assembler/riscv64/registers.h"
#elif SKIPJACK_TARGET_X86_64
#include "assembler/x86_64/registers.h"
#elif SKIPJACK_TARGET_ARM64
#include "assembler/arm64/registers.h"
#elif SKIPJACK_TARGET_ARM32
#include "assembler/arm32/registers.h"
#else
#error "This CPU has no back end: test SKIPJACK_HAS_JIT first."
#endif

// Must not move between masm_init and masm_release.
struct MacroAssembler {
    CodeBuffer buffer;
    VECTOR(Fixup) fixups;
    CodeAllocator *allocator;
    uint32_t cpu_features;
    uint8_t *linked_start;
    // If set, REG_VM holds this address wherever the code runs. A constant near it can be shorter.
    const void *vm;
};

// Whether one displacement from REG_VM reaches an address. On x86-64 that takes half the room of a
// 64-bit constant in the cache of decoded instructions.
static inline bool masm_is_near_vm(const MacroAssembler *masm, int64_t bits)
{
    int64_t distance = (int64_t)((uint64_t)bits - (uintptr_t)masm->vm);
    return SKIPJACK_TARGET_X86_64 && masm->vm && distance > INT32_MIN / 2
        && distance < INT32_MAX / 2;
}

// An offset of up to 2^30 may be added.
static inline Address masm_address_near_vm(const MacroAssembler *masm, int64_t bits)
{
    return address_at(REG_VM, (int32_t)((uint64_t)bits - (uintptr_t)masm->vm));
}

void masm_init(MacroAssembler *masm, CodeAllocator *allocator);
void masm_release(MacroAssembler *masm);

// Shortens jumps and copies the code, which must not be empty, to executable memory that the caller
// then owns. Every Jump must have been linked. Returns false if memory ran out at any point since
// masm_init, or if the system refuses executable memory. Call it once.
MUST_USE bool masm_finish(MacroAssembler *masm, MachineCode *code);
// Its two halves. The first settles the labels' offsets, and does not touch the allocator.
MUST_USE bool masm_lay_out(MacroAssembler *masm);
MUST_USE bool masm_write(MacroAssembler *masm, MachineCode *code);

// The address by which to call the code, which on Thumb-2 is not that of its first byte.
static inline void *machine_code_entry(MachineCode code)
{
    return (void *)((uintptr_t)code.start + SKIPJACK_CODE_ADDRESS_TAG);
}

static inline bool masm_has_failed(const MacroAssembler *masm)
{
    return masm->buffer.failed;
}

// Makes masm_finish fail, for a user whose own allocation did.
static inline void masm_fail(MacroAssembler *masm)
{
    code_buffer_fail(&masm->buffer);
}

// Each condition is next to its opposite.
typedef enum {
    // For comparisons. "Below" and "above" are unsigned.
    IF_EQUAL,
    IF_NOT_EQUAL,
    IF_LESS,
    IF_GREATER_OR_EQUAL,
    IF_GREATER,
    IF_LESS_OR_EQUAL,
    IF_BELOW,
    IF_ABOVE_OR_EQUAL,
    IF_ABOVE,
    IF_BELOW_OR_EQUAL,
    // For tests and arithmetic.
    IF_ZERO,
    IF_NOT_ZERO,
    IF_NEGATIVE,
    IF_NOT_NEGATIVE,
    // For arithmetic, taken as signed.
    IF_OVERFLOW,
    IF_NO_OVERFLOW,
} Condition;

// "Unordered" means that an operand is NaN. Conditions that do not name it are false then, so
// JavaScript's != is IF_DOUBLE_NOT_EQUAL_OR_UNORDERED.
typedef enum {
    IF_DOUBLE_EQUAL,
    IF_DOUBLE_NOT_EQUAL_OR_UNORDERED,
    IF_DOUBLE_NOT_EQUAL,
    IF_DOUBLE_EQUAL_OR_UNORDERED,
    IF_DOUBLE_LESS,
    IF_DOUBLE_GREATER_OR_EQUAL_OR_UNORDERED,
    IF_DOUBLE_LESS_OR_EQUAL,
    IF_DOUBLE_GREATER_OR_UNORDERED,
    IF_DOUBLE_GREATER,
    IF_DOUBLE_LESS_OR_EQUAL_OR_UNORDERED,
    IF_DOUBLE_GREATER_OR_EQUAL,
    IF_DOUBLE_LESS_OR_UNORDERED,
    IF_DOUBLE_ORDERED,
    IF_DOUBLE_UNORDERED,
} DoubleCondition;

static inline Condition condition_invert(Condition condition)
{
    return condition ^ 1;
}

// The same comparison, with its sides exchanged.
static inline Condition condition_mirrored(Condition condition)
{
    static const uint8_t mirrored[] = {
        [IF_EQUAL] = IF_EQUAL,
        [IF_NOT_EQUAL] = IF_NOT_EQUAL,
        [IF_LESS] = IF_GREATER,
        [IF_GREATER] = IF_LESS,
        [IF_LESS_OR_EQUAL] = IF_GREATER_OR_EQUAL,
        [IF_GREATER_OR_EQUAL] = IF_LESS_OR_EQUAL,
        [IF_BELOW] = IF_ABOVE,
        [IF_ABOVE] = IF_BELOW,
        [IF_BELOW_OR_EQUAL] = IF_ABOVE_OR_EQUAL,
        [IF_ABOVE_OR_EQUAL] = IF_BELOW_OR_EQUAL,
    };
    return mirrored[condition];
}

static inline DoubleCondition double_condition_invert(DoubleCondition condition)
{
    return condition ^ 1;
}

// clang-format off

// Moves, loads and stores

// Narrow sources, in memory or in the low bits of a register, are extended to 32 bits.
void masm_load(MacroAssembler *masm, Width width, Reg to, MasmOperand from);
void masm_load_signed(MacroAssembler *masm, Width width, Reg to, MasmOperand place);
void masm_store(MacroAssembler *masm, Width width, MasmOperand memory, MasmOperand from);
void masm_effective_address(MacroAssembler *masm, Reg to, MasmOperand memory);

#define masm_move(masm, to, operand) masm_load(masm, WIDTH_POINTER, to, MASM_OPERAND(operand))
#define masm_move32(masm, to, operand) masm_load(masm, WIDTH_32, to, MASM_OPERAND(operand))
#define masm_lea(masm, to, memory) masm_effective_address(masm, to, MASM_MEMORY_OPERAND(memory))

#define masm_load8(masm, to, place) masm_load(masm, WIDTH_8, to, MASM_OPERAND(place))
#define masm_load16(masm, to, place) masm_load(masm, WIDTH_16, to, MASM_OPERAND(place))
#define masm_load8_signed(masm, to, place) masm_load_signed(masm, WIDTH_8, to, MASM_OPERAND(place))
#define masm_load16_signed(masm, to, place) masm_load_signed(masm, WIDTH_16, to, MASM_OPERAND(place))
#define masm_load32(masm, to, memory) masm_load(masm, WIDTH_32, to, MASM_MEMORY_OPERAND(memory))
#define masm_load_pointer(masm, to, memory) masm_load(masm, WIDTH_POINTER, to, MASM_MEMORY_OPERAND(memory))

// From 32 bits to pointer width.
void masm_zero_extend(MacroAssembler *masm, Reg to, MasmOperand place);
#define masm_zero_extend32(masm, to, place) masm_zero_extend(masm, to, MASM_OPERAND(place))
#define masm_sign_extend32(masm, to, place) masm_load_signed(masm, WIDTH_32, to, MASM_OPERAND(place))

#define MASM_STORE(masm, width, memory, operand) \
    masm_store(masm, width, MASM_MEMORY_OPERAND(memory), MASM_OPERAND(operand))
// (masm, memory, operand)
#define masm_store8(masm, ...) MASM_STORE(masm, WIDTH_8, __VA_ARGS__)
#define masm_store16(masm, ...) MASM_STORE(masm, WIDTH_16, __VA_ARGS__)
#define masm_store32(masm, ...) MASM_STORE(masm, WIDTH_32, __VA_ARGS__)
#define masm_store_pointer(masm, ...) MASM_STORE(masm, WIDTH_POINTER, __VA_ARGS__)

// Integer arithmetic, at 32 bits or pointer width

typedef enum { MASM_ADD, MASM_SUB, MASM_AND, MASM_OR, MASM_XOR, MASM_MUL } MasmArithmetic;
typedef enum { MASM_SHIFT_LEFT, MASM_SHIFT_RIGHT_SIGNED, MASM_SHIFT_RIGHT_UNSIGNED } MasmShift;
typedef enum { MASM_DIV, MASM_REMAINDER, MASM_DIV_UNSIGNED, MASM_REMAINDER_UNSIGNED } MasmDivision;

void masm_arithmetic(MacroAssembler *masm, MasmArithmetic operation, Width width, Reg to, Reg left, MasmOperand right);
#define MASM_ARITHMETIC(masm, operation, width, to, left, operand) \
    masm_arithmetic(masm, operation, width, to, left, MASM_OPERAND(operand))
// (masm, Reg to, Reg left, operand): the result wraps around.
#define masm_add32(masm, ...) MASM_ARITHMETIC(masm, MASM_ADD, WIDTH_32, __VA_ARGS__)
#define masm_sub32(masm, ...) MASM_ARITHMETIC(masm, MASM_SUB, WIDTH_32, __VA_ARGS__)
#define masm_mul32(masm, ...) MASM_ARITHMETIC(masm, MASM_MUL, WIDTH_32, __VA_ARGS__)
#define masm_and32(masm, ...) MASM_ARITHMETIC(masm, MASM_AND, WIDTH_32, __VA_ARGS__)
#define masm_or32(masm, ...) MASM_ARITHMETIC(masm, MASM_OR, WIDTH_32, __VA_ARGS__)
#define masm_xor32(masm, ...) MASM_ARITHMETIC(masm, MASM_XOR, WIDTH_32, __VA_ARGS__)
#define masm_add_pointer(masm, ...) MASM_ARITHMETIC(masm, MASM_ADD, WIDTH_POINTER, __VA_ARGS__)
#define masm_sub_pointer(masm, ...) MASM_ARITHMETIC(masm, MASM_SUB, WIDTH_POINTER, __VA_ARGS__)
#define masm_mul_pointer(masm, ...) MASM_ARITHMETIC(masm, MASM_MUL, WIDTH_POINTER, __VA_ARGS__)
#define masm_and_pointer(masm, ...) MASM_ARITHMETIC(masm, MASM_AND, WIDTH_POINTER, __VA_ARGS__)
#define masm_or_pointer(masm, ...) MASM_ARITHMETIC(masm, MASM_OR, WIDTH_POINTER, __VA_ARGS__)
#define masm_xor_pointer(masm, ...) MASM_ARITHMETIC(masm, MASM_XOR, WIDTH_POINTER, __VA_ARGS__)

void masm_shift(MacroAssembler *masm, MasmShift operation, Width width, Reg to, Reg from, MasmOperand count);
#define MASM_SHIFT(masm, operation, width, to, from, count) \
    masm_shift(masm, operation, width, to, from, MASM_OPERAND(count))
// (masm, Reg to, Reg from, Reg or Immediate count): the count is taken modulo the width.
#define masm_shift_left32(masm, ...) MASM_SHIFT(masm, MASM_SHIFT_LEFT, WIDTH_32, __VA_ARGS__)
#define masm_shift_right_signed32(masm, ...) MASM_SHIFT(masm, MASM_SHIFT_RIGHT_SIGNED, WIDTH_32, __VA_ARGS__)
#define masm_shift_right_unsigned32(masm, ...) MASM_SHIFT(masm, MASM_SHIFT_RIGHT_UNSIGNED, WIDTH_32, __VA_ARGS__)
#define masm_shift_left_pointer(masm, ...) MASM_SHIFT(masm, MASM_SHIFT_LEFT, WIDTH_POINTER, __VA_ARGS__)
#define masm_shift_right_signed_pointer(masm, ...) MASM_SHIFT(masm, MASM_SHIFT_RIGHT_SIGNED, WIDTH_POINTER, __VA_ARGS__)
#define masm_shift_right_unsigned_pointer(masm, ...) MASM_SHIFT(masm, MASM_SHIFT_RIGHT_UNSIGNED, WIDTH_POINTER, __VA_ARGS__)

// Some 32-bit CPUs have no divide instruction.
bool masm_supports_division(const MacroAssembler *masm);
void masm_division32(MacroAssembler *masm, MasmDivision operation, Reg to, Reg left, MasmOperand right);
#define MASM_DIVISION(masm, operation, to, left, operand) \
    masm_division32(masm, operation, to, left, MASM_OPERAND(operand))
// (masm, Reg to, Reg left, operand), as in C: first rule out zero, and signed INT32_MIN by -1.
#define masm_div32(masm, ...) MASM_DIVISION(masm, MASM_DIV, __VA_ARGS__)
#define masm_remainder32(masm, ...) MASM_DIVISION(masm, MASM_REMAINDER, __VA_ARGS__)
#define masm_div_unsigned32(masm, ...) MASM_DIVISION(masm, MASM_DIV_UNSIGNED, __VA_ARGS__)
#define masm_remainder_unsigned32(masm, ...) MASM_DIVISION(masm, MASM_REMAINDER_UNSIGNED, __VA_ARGS__)

void masm_negate(MacroAssembler *masm, Width width, Reg to, Reg from);
#define masm_negate32(masm, to, from) masm_negate(masm, WIDTH_32, to, from)
#define masm_negate_pointer(masm, to, from) masm_negate(masm, WIDTH_POINTER, to, from)
#define masm_not32(masm, to, from) masm_xor32(masm, to, from, immediate(-1))
// Zero gives 32.
void masm_count_leading_zeros32(MacroAssembler *masm, Reg to, Reg from);

// Changes memory in place, not atomically, at any width and by any operation but MASM_MUL.
void masm_modify(MacroAssembler *masm, MasmArithmetic operation, Width width, MasmOperand memory, MasmOperand right);
#define MASM_MODIFY(masm, operation, width, memory, operand) \
    masm_modify(masm, operation, width, MASM_MEMORY_OPERAND(memory), MASM_OPERAND(operand))
// (masm, memory, operand)
#define masm_add32_to_memory(masm, ...) MASM_MODIFY(masm, MASM_ADD, WIDTH_32, __VA_ARGS__)
#define masm_or8_to_memory(masm, ...) MASM_MODIFY(masm, MASM_OR, WIDTH_8, __VA_ARGS__)
#define masm_or16_to_memory(masm, ...) MASM_MODIFY(masm, MASM_OR, WIDTH_16, __VA_ARGS__)
#define masm_or32_to_memory(masm, ...) MASM_MODIFY(masm, MASM_OR, WIDTH_32, __VA_ARGS__)

// Arithmetic that branches on its result

// The destination gets the wrapped result on both paths. MASM_MUL takes only overflow conditions.
MUST_USE Jump masm_branch_arithmetic(MacroAssembler *masm, Condition condition, MasmArithmetic operation, Width width, Reg to, Reg left, MasmOperand right);
#define MASM_BRANCH_ARITHMETIC(masm, operation, width, condition, to, left, operand) \
    masm_branch_arithmetic(masm, condition, operation, width, to, left, MASM_OPERAND(operand))
// (masm, Condition, Reg to, Reg left, operand)
#define masm_branch_add32(masm, ...) MASM_BRANCH_ARITHMETIC(masm, MASM_ADD, WIDTH_32, __VA_ARGS__)
#define masm_branch_sub32(masm, ...) MASM_BRANCH_ARITHMETIC(masm, MASM_SUB, WIDTH_32, __VA_ARGS__)
#define masm_branch_mul32(masm, ...) MASM_BRANCH_ARITHMETIC(masm, MASM_MUL, WIDTH_32, __VA_ARGS__)
#define masm_branch_add_pointer(masm, ...) MASM_BRANCH_ARITHMETIC(masm, MASM_ADD, WIDTH_POINTER, __VA_ARGS__)
#define masm_branch_sub_pointer(masm, ...) MASM_BRANCH_ARITHMETIC(masm, MASM_SUB, WIDTH_POINTER, __VA_ARGS__)
MUST_USE Jump masm_branch_negate32(MacroAssembler *masm, Condition condition, Reg to, Reg from);

MUST_USE Jump masm_branch_add_to_memory(MacroAssembler *masm, Condition condition, Width width, MasmOperand memory, MasmOperand right);
#define masm_branch_add32_to_memory(masm, condition, memory, operand) \
    masm_branch_add_to_memory(masm, condition, WIDTH_32, MASM_MEMORY_OPERAND(memory), MASM_OPERAND(operand))

// Comparisons and bit tests, which read only as many bits as their width

MUST_USE Jump masm_branch(MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand right);
#define MASM_BRANCH(masm, width, condition, place, operand) \
    masm_branch(masm, condition, width, MASM_OPERAND(place), MASM_OPERAND(operand))
// (masm, Condition, place, operand)
#define masm_branch8(masm, ...) MASM_BRANCH(masm, WIDTH_8, __VA_ARGS__)
#define masm_branch16(masm, ...) MASM_BRANCH(masm, WIDTH_16, __VA_ARGS__)
#define masm_branch32(masm, ...) MASM_BRANCH(masm, WIDTH_32, __VA_ARGS__)
#define masm_branch_pointer(masm, ...) MASM_BRANCH(masm, WIDTH_POINTER, __VA_ARGS__)

MUST_USE Jump masm_branch_test(MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand mask);
#define MASM_BRANCH_TEST(masm, width, condition, place, mask) \
    masm_branch_test(masm, condition, width, MASM_OPERAND(place), MASM_OPERAND(mask))
// (masm, Condition, place, operand): branches on their bitwise and. Use immediate(-1) for no mask.
#define masm_branch_test8(masm, ...) MASM_BRANCH_TEST(masm, WIDTH_8, __VA_ARGS__)
#define masm_branch_test16(masm, ...) MASM_BRANCH_TEST(masm, WIDTH_16, __VA_ARGS__)
#define masm_branch_test32(masm, ...) MASM_BRANCH_TEST(masm, WIDTH_32, __VA_ARGS__)
#define masm_branch_test_pointer(masm, ...) MASM_BRANCH_TEST(masm, WIDTH_POINTER, __VA_ARGS__)

void masm_compare(MacroAssembler *masm, Condition condition, Width width, Reg to, MasmOperand left, MasmOperand right);
#define MASM_COMPARE(masm, width, condition, to, place, operand) \
    masm_compare(masm, condition, width, to, MASM_OPERAND(place), MASM_OPERAND(operand))
// (masm, Condition, Reg to, place, operand): gives 1 if the condition holds, or else 0.
#define masm_compare8(masm, ...) MASM_COMPARE(masm, WIDTH_8, __VA_ARGS__)
#define masm_compare16(masm, ...) MASM_COMPARE(masm, WIDTH_16, __VA_ARGS__)
#define masm_compare32(masm, ...) MASM_COMPARE(masm, WIDTH_32, __VA_ARGS__)
#define masm_compare_pointer(masm, ...) MASM_COMPARE(masm, WIDTH_POINTER, __VA_ARGS__)

void masm_test(MacroAssembler *masm, Condition condition, Width width, Reg to, MasmOperand left, MasmOperand mask);
#define MASM_TEST(masm, width, condition, to, place, mask) \
    masm_test(masm, condition, width, to, MASM_OPERAND(place), MASM_OPERAND(mask))
// (masm, Condition, Reg to, place, operand): likewise, for their bitwise and.
#define masm_test8(masm, ...) MASM_TEST(masm, WIDTH_8, __VA_ARGS__)
#define masm_test32(masm, ...) MASM_TEST(masm, WIDTH_32, __VA_ARGS__)

// Only on 64-bit CPUs: `to` stays if the comparison holds, and else becomes `other`. Both are
// clean. It takes no branch where the CPU has a conditional move.
void masm_select32(MacroAssembler *masm, Condition condition, Reg left, MasmOperand right, Reg to, Reg other);

// Doubles. In memory they are aligned, unless named by a BaseIndex.

void masm_double_load(MacroAssembler *masm, FloatReg to, MasmOperand from);
void masm_double_store(MacroAssembler *masm, MasmOperand memory, FloatReg from);
void masm_move_double_constant(MacroAssembler *masm, FloatReg to, double constant);
#define masm_move_double(masm, to, floating) masm_double_load(masm, to, MASM_FLOAT_OPERAND(floating))
#define masm_load_double(masm, to, memory) masm_double_load(masm, to, MASM_MEMORY_OPERAND(memory))
#define masm_store_double(masm, memory, from) masm_double_store(masm, MASM_MEMORY_OPERAND(memory), from)

// Only on 64-bit CPUs.
void masm_move_bits_to_double(MacroAssembler *masm, FloatReg to, Reg from);
void masm_move_double_to_bits(MacroAssembler *masm, Reg to, FloatReg from);

// These move single-precision floats without converting them.
void masm_float_load(MacroAssembler *masm, FloatReg to, MasmOperand memory);
void masm_float_store(MacroAssembler *masm, MasmOperand memory, FloatReg from);
#define masm_load_float(masm, to, memory) masm_float_load(masm, to, MASM_MEMORY_OPERAND(memory))
#define masm_store_float(masm, memory, from) masm_float_store(masm, MASM_MEMORY_OPERAND(memory), from)

typedef enum { MASM_DOUBLE_ADD, MASM_DOUBLE_SUB, MASM_DOUBLE_MUL, MASM_DOUBLE_DIV } MasmDoubleArithmetic;
void masm_double_arithmetic(MacroAssembler *masm, MasmDoubleArithmetic operation, FloatReg to, FloatReg left, MasmOperand right);
#define MASM_DOUBLE_ARITHMETIC(masm, operation, to, left, floating) \
    masm_double_arithmetic(masm, operation, to, left, MASM_FLOAT_OPERAND(floating))
// (masm, FloatReg to, FloatReg left, floating)
#define masm_add_double(masm, ...) MASM_DOUBLE_ARITHMETIC(masm, MASM_DOUBLE_ADD, __VA_ARGS__)
#define masm_sub_double(masm, ...) MASM_DOUBLE_ARITHMETIC(masm, MASM_DOUBLE_SUB, __VA_ARGS__)
#define masm_mul_double(masm, ...) MASM_DOUBLE_ARITHMETIC(masm, MASM_DOUBLE_MUL, __VA_ARGS__)
#define masm_div_double(masm, ...) MASM_DOUBLE_ARITHMETIC(masm, MASM_DOUBLE_DIV, __VA_ARGS__)

void masm_sqrt_double(MacroAssembler *masm, FloatReg to, FloatReg from);
void masm_abs_double(MacroAssembler *masm, FloatReg to, FloatReg from);
void masm_negate_double(MacroAssembler *masm, FloatReg to, FloatReg from);

// The three after it may be used only when this returns true.
bool masm_supports_rounding(const MacroAssembler *masm);
void masm_floor_double(MacroAssembler *masm, FloatReg to, FloatReg from);
void masm_ceil_double(MacroAssembler *masm, FloatReg to, FloatReg from);
void masm_trunc_double(MacroAssembler *masm, FloatReg to, FloatReg from);

MUST_USE Jump masm_branch_double(MacroAssembler *masm, DoubleCondition condition, FloatReg left, FloatReg right);
void masm_compare_double(MacroAssembler *masm, DoubleCondition condition, Reg to, FloatReg left, FloatReg right);

void masm_convert_int32_to_double(MacroAssembler *masm, FloatReg to, Reg from);
void masm_convert_uint32_to_double(MacroAssembler *masm, FloatReg to, Reg from);
void masm_convert_float_to_double(MacroAssembler *masm, FloatReg to, FloatReg from);
void masm_convert_double_to_float(MacroAssembler *masm, FloatReg to, FloatReg from);

// JavaScript's ToInt32. Jumps, leaving `to` undefined, when the CPU cannot do it: never for a
// magnitude below 2^53, and on 64-bit CPUs never for one below 2^63.
MUST_USE Jump masm_branch_truncate_double_to_int32(MacroAssembler *masm, Reg to, FloatReg from);

// Jumps, leaving `to` undefined, unless the double is exactly an int32.
typedef enum { NEGATIVE_ZERO_FAILS, NEGATIVE_ZERO_IS_ZERO } NegativeZeroRule;
MUST_USE Jump masm_branch_convert_double_to_int32(MacroAssembler *masm, Reg to, FloatReg from, NegativeZeroRule rule);

// Makes any NaN safe to box. Needed for bits that a script or C chose, not after arithmetic.
void masm_canonicalize_nan(MacroAssembler *masm, FloatReg reg);

// Single-precision floats, only on 64-bit CPUs

// What a floating register holds for a float. RISC-V wants the upper half to be all ones.
static inline int64_t masm_float_bits(float number)
{
    union { float number; uint32_t bits; } both = { number };
    return (int64_t)(UINT64_MAX << 32 | both.bits);
}

void masm_float_arithmetic(MacroAssembler *masm, MasmDoubleArithmetic operation, FloatReg to, FloatReg left, FloatReg right);
void masm_sqrt_float(MacroAssembler *masm, FloatReg to, FloatReg from);
MUST_USE Jump masm_branch_if_float_is_nan(MacroAssembler *masm, FloatReg reg);

// JavaScript values

void masm_value_load(MacroAssembler *masm, ValueRegs to, MasmOperand from);
void masm_value_store(MacroAssembler *masm, MasmOperand memory, MasmOperand from);
// The source of a move or a store may be a constant.
#define masm_move_value(masm, to, value) masm_value_load(masm, to, MASM_VALUE_OPERAND(value))
#define masm_load_value(masm, to, memory) masm_value_load(masm, to, MASM_MEMORY_OPERAND(memory))
#define masm_store_value(masm, memory, value) masm_value_store(masm, MASM_MEMORY_OPERAND(memory), MASM_VALUE_OPERAND(value))

// These compare bits, by IF_EQUAL or IF_NOT_EQUAL. The right side may be a constant.
MUST_USE Jump masm_value_branch(MacroAssembler *masm, Condition condition, MasmOperand left, MasmOperand right);
void masm_value_compare(MacroAssembler *masm, Condition condition, Reg to, MasmOperand left, MasmOperand right);
#define masm_branch_value(masm, condition, left, right) \
    masm_value_branch(masm, condition, MASM_VALUE_OPERAND(left), MASM_VALUE_OPERAND(right))
#define masm_compare_value(masm, condition, to, left, right) \
    masm_value_compare(masm, condition, to, MASM_VALUE_OPERAND(left), MASM_VALUE_OPERAND(right))

// The empty value passes for a cell, so rule it out first where it can occur.
typedef enum { MASM_IS_INT32, MASM_IS_NUMBER, MASM_IS_DOUBLE, MASM_IS_CELL, MASM_IS_BOOLEAN, MASM_IS_NULLISH, MASM_IS_EMPTY } MasmValueTest;
// Jumps, or gives 1, when the test's answer is `expected`.
MUST_USE Jump masm_branch_on_type(MacroAssembler *masm, MasmValueTest test, bool expected, MasmOperand value);
void masm_test_type(MacroAssembler *masm, MasmValueTest test, bool expected, Reg to, MasmOperand value);
#define MASM_BRANCH_ON_TYPE(masm, test, expected, value) masm_branch_on_type(masm, test, expected, MASM_VALUE_OPERAND(value))
#define masm_branch_if_int32(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_INT32, true, value)
#define masm_branch_if_not_int32(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_INT32, false, value)
#define masm_branch_if_number(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_NUMBER, true, value)
#define masm_branch_if_not_number(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_NUMBER, false, value)
#define masm_branch_if_double(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_DOUBLE, true, value)
#define masm_branch_if_not_double(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_DOUBLE, false, value)
#define masm_branch_if_cell(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_CELL, true, value)
#define masm_branch_if_not_cell(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_CELL, false, value)
#define masm_branch_if_boolean(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_BOOLEAN, true, value)
#define masm_branch_if_not_boolean(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_BOOLEAN, false, value)
#define masm_branch_if_nullish(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_NULLISH, true, value)
#define masm_branch_if_not_nullish(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_NULLISH, false, value)
#define masm_branch_if_empty(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_EMPTY, true, value)
#define masm_branch_if_not_empty(masm, value) MASM_BRANCH_ON_TYPE(masm, MASM_IS_EMPTY, false, value)

// clang-format on

MUST_USE Jump masm_branch_if_not_both_int32(MacroAssembler *masm, ValueRegs left, ValueRegs right);

// An int32 must be clean, a boolean a clean 0 or 1, and a NaN canonical.
void masm_box_int32(MacroAssembler *masm, ValueRegs to, Reg from);
void masm_box_boolean(MacroAssembler *masm, ValueRegs to, Reg from);
void masm_box_cell(MacroAssembler *masm, ValueRegs to, Reg from);
void masm_box_double(MacroAssembler *masm, ValueRegs to, FloatReg from);

// The value must be of that type.
void masm_unbox_int32(MacroAssembler *masm, Reg to, ValueRegs from);
void masm_unbox_boolean(MacroAssembler *masm, Reg to, ValueRegs from);
void masm_unbox_cell(MacroAssembler *masm, Reg to, ValueRegs from);
void masm_unbox_double(MacroAssembler *masm, FloatReg to, ValueRegs from);
// Only on 64-bit CPUs: likewise, or jumps if the value is anything but a double. Clobbers
// `scratch`.
MUST_USE Jump masm_try_unbox_double(MacroAssembler *masm, FloatReg to, ValueRegs from, Reg scratch);

// Labels and jumps

static inline Label masm_label(const MacroAssembler *masm)
{
    return (Label) { code_buffer_size(&masm->buffer), masm->fixups.count };
}

// A label for the head of a hot loop, after padding that is safe to run through.
Label masm_aligned_label(MacroAssembler *masm);

// Both need masm_finish to have succeeded.
uint32_t masm_label_offset(const MacroAssembler *masm, Label label);
static inline void *masm_label_address(const MacroAssembler *masm, Label label)
{
    return masm->linked_start + masm_label_offset(masm, label) + SKIPJACK_CODE_ADDRESS_TAG;
}

MUST_USE Jump masm_jump(MacroAssembler *masm);

// Loads the address of the label that the result is linked to.
MUST_USE Jump masm_move_label_address(MacroAssembler *masm, Reg to);

// Goes to the target of jump_table_entry(table, index); link every entry to a label. The index is
// clean and below the count, and its register is clobbered.
MUST_USE JumpTable masm_jump_table(MacroAssembler *masm, Reg index, uint32_t count);

void masm_link_to(MacroAssembler *masm, Jump jump, Label label);

// Sends jumps, branches or calls to code outside the buffer, at any distance.
void masm_link_to_address(MacroAssembler *masm, Jump jump, const void *address);

static inline void masm_link_here(MacroAssembler *masm, Jump jump)
{
    masm_link_to(masm, jump, masm_label(masm));
}

// Both leave the list empty.
static inline void masm_link_list_to(MacroAssembler *masm, JumpList *list, Label label)
{
    masm_link_to(masm, list->jumps, label);
    *list = (JumpList) { 0 };
}

static inline void masm_link_list_here(MacroAssembler *masm, JumpList *list)
{
    masm_link_list_to(masm, list, masm_label(masm));
}

static inline void masm_jump_to(MacroAssembler *masm, Label label)
{
    masm_link_to(masm, masm_jump(masm), label);
}

static inline void masm_jump_to_address(MacroAssembler *masm, const void *address)
{
    masm_link_to_address(masm, masm_jump(masm), address);
}

void masm_indirect_jump(MacroAssembler *masm, MasmOperand place);
#define masm_jump_through(masm, place) masm_indirect_jump(masm, MASM_OPERAND(place))

void masm_breakpoint(MacroAssembler *masm);

// Calls
//
// A label taken just after a call is its return address. A generated callee either starts with
// masm_pop_return_address and leaves by masm_return_through, and between them has its caller's
// REG_STACK; or it calls nothing, ignores REG_STACK, and leaves by masm_return or by a jump.

MUST_USE Jump masm_call(MacroAssembler *masm);

static inline void masm_call_address(MacroAssembler *masm, const void *function)
{
    masm_link_to_address(masm, masm_call(masm), function);
}

void masm_indirect_call(MacroAssembler *masm, MasmOperand place);
#define masm_call_through(masm, place) masm_indirect_call(masm, MASM_OPERAND(place))

void masm_pop_return_address(MacroAssembler *masm, Address to);
// Undoes masm_pop_return_address, as a tail call must before it jumps to a callee's start.
void masm_push_return_address(MacroAssembler *masm, Address from);
void masm_return(MacroAssembler *masm);

static inline void masm_return_through(MacroAssembler *masm, Address return_address)
{
    masm_push_return_address(masm, return_address);
    masm_return(masm);
}

// Puts a C function's integer, pointer and value arguments in place, all as if at once. Each is a
// Reg, an Immediate, the Address of a pointer-sized word, or ValueRegs. There are at most
// MASM_MAX_ARGUMENTS. Clobbers the argument registers. For a 32-bit parameter, signed or not, pass
// a clean Reg or an Immediate within the range of int32_t.
// MASM_MAX_ARGUMENTS. Clobbers the argument registers and, past four words of them, as much as
// SKIPJACK_STACK_ARGUMENT_BYTES of the stack.
enum { MASM_MAX_ARGUMENTS = 6 };
void masm_set_arguments(MacroAssembler *masm, const MasmOperand *arguments, unsigned count);

// The prologue and epilogue of code that C calls directly. They preserve what C expects, set up the
// registers that value operations rely on, and reserve `local_bytes` from REG_STACK upward.
// Arguments survive the first, and results the second.
void masm_enter_from_c(MacroAssembler *masm, uint32_t local_bytes);
void masm_return_to_c(MacroAssembler *masm, uint32_t local_bytes);

// For a place that is known while compiling. It may load the scratch register.
static inline Address masm_fixed_address(MacroAssembler *masm, const void *place, Reg scratch)
{
    if (masm_is_near_vm(masm, (intptr_t)place))
        return masm_address_near_vm(masm, (intptr_t)place);
    masm_move(masm, scratch, immediate_pointer(place));
    return address_at(scratch, 0);
}
