// Encodes ARM64 instructions, each as one word. It builds on any host.
//
// A width is WIDTH_32 or WIDTH_64, but for loads and stores. Branch distances are in bytes, from
// the instruction's start.
#pragma once

#include "assembler/arm64/register_numbers.h"
#include "assembler/code_buffer.h"
#include "assembler/operand.h"

typedef uint32_t Arm64Word;

void arm64_emit(CodeBuffer *buffer, Arm64Word word);

// clang-format off
// Each is next to its opposite.
typedef enum {
    ARM64_EQ, ARM64_NE, ARM64_HS, ARM64_LO, ARM64_MI, ARM64_PL, ARM64_VS, ARM64_VC,
    ARM64_HI, ARM64_LS, ARM64_GE, ARM64_LT, ARM64_GT, ARM64_LE,
} Arm64Condition;
// clang-format on

typedef enum { ARM64_ADD, ARM64_ADDS, ARM64_SUB, ARM64_SUBS } Arm64Addition;
typedef enum { ARM64_AND, ARM64_ORR, ARM64_EOR, ARM64_ANDS } Arm64Logic;
typedef enum { ARM64_LSL, ARM64_LSR, ARM64_ASR } Arm64Shift;
typedef enum { ARM64_UXTX = 3, ARM64_SXTW = 6 } Arm64Extension;
typedef enum { ARM64_MOVN, ARM64_MOVZ = 2, ARM64_MOVK } Arm64Move;

// Twelve bits, shifted left by twelve or not at all.
static inline bool arm64_fits_addition(uint64_t constant)
{
    return constant < 0x1000 || (constant & ~(uint64_t)0xFFF000) == 0;
}

// In these two, `left` may be the stack pointer, and so may `to` unless flags are set.
Arm64Word arm64_add_immediate(Arm64Addition operation, Width width, Reg to, Reg left, uint32_t by);
Arm64Word arm64_add_extended(
    Arm64Addition operation, Reg to, Reg left, Reg right, Arm64Extension extension, unsigned shift);
Arm64Word arm64_add_shifted(Arm64Addition operation, Width width, Reg to, Reg left, Reg right,
    Arm64Shift shift, unsigned count);

// Returns ARM64_NO_PATTERN unless the constant repeats one rotated run of ones.
enum { ARM64_NO_PATTERN = -1 };
int arm64_bit_pattern(Width width, uint64_t constant);
Arm64Word arm64_logic_immediate(Arm64Logic operation, Width width, Reg to, Reg left, int pattern);
Arm64Word arm64_logic_shifted(Arm64Logic operation, Width width, Reg to, Reg left, Reg right,
    Arm64Shift shift, unsigned count);

Arm64Word arm64_move_wide(Arm64Move operation, Width width, Reg to, uint16_t bits, unsigned shift);
// Emits the one to four instructions that load a constant.
void arm64_emit_constant(CodeBuffer *buffer, Width width, Reg to, uint64_t constant);

Arm64Word arm64_shift_immediate(Arm64Shift shift, Width width, Reg to, Reg from, unsigned count);
// To 64 bits from 32, or to 32 from fewer.
Arm64Word arm64_extend(bool is_signed, Width from_width, Reg to, Reg from);
// Gives `chosen` if the condition holds, or else one more than `other`.
Arm64Word arm64_select(Arm64Condition condition, Reg to, Reg chosen, Reg other);
Arm64Word arm64_select_or_increment(Arm64Condition condition, Reg to, Reg chosen, Reg other);

// Instructions that take only registers. Those on integers are 32 bits wide until arm64_at_width.
// clang-format off
#define ARM64_FOR_EACH_UNARY(X) \
    /* name, bits, mnemonic, the kinds of register */ \
    X(CLZ, 0x5AC01000, "clz", "ww") \
    X(FMOV, 0x1E604000, "fmov", "dd") \
    X(FABS, 0x1E60C000, "fabs", "dd") \
    X(FNEG, 0x1E614000, "fneg", "dd") \
    X(FSQRT, 0x1E61C000, "fsqrt", "dd") \
    X(FRINTP, 0x1E64C000, "frintp", "dd") \
    X(FRINTM, 0x1E654000, "frintm", "dd") \
    X(FRINTZ, 0x1E65C000, "frintz", "dd") \
    X(FCVT_TO_FLOAT, 0x1E624000, "fcvt", "sd") \
    X(FCVT_TO_DOUBLE, 0x1E22C000, "fcvt", "ds") \
    X(SCVTF, 0x1E620000, "scvtf", "dw") \
    X(UCVTF, 0x1E630000, "ucvtf", "dw") \
    X(FCVTZS, 0x1E780000, "fcvtzs", "wd") \
    X(FJCVTZS, 0x1E7E0000, "fjcvtzs", "wd") \
    X(FMOV_TO_BITS, 0x9E660000, "fmov", "xd") \
    X(FMOV_FROM_BITS, 0x9E670000, "fmov", "dx")
#define ARM64_FOR_EACH_BINARY(X) \
    X(UDIV, 0x1AC00800, "udiv", "www") \
    X(SDIV, 0x1AC00C00, "sdiv", "www") \
    X(LSLV, 0x1AC02000, "lsl", "www") \
    X(LSRV, 0x1AC02400, "lsr", "www") \
    X(ASRV, 0x1AC02800, "asr", "www") \
    X(ORN, 0x2A200000, "orn", "www") \
    X(MUL, 0x1B007C00, "mul", "www") \
    X(SMULL, 0x9B207C00, "smull", "xww") \
    X(SMULH, 0x9B407C00, "smulh", "xxx") \
    X(FMUL, 0x1E600800, "fmul", "ddd") \
    X(FDIV, 0x1E601800, "fdiv", "ddd") \
    X(FADD, 0x1E602800, "fadd", "ddd") \
    X(FSUB, 0x1E603800, "fsub", "ddd")
// clang-format on

#define AS_ENUM(name, bits, ...) ARM64_##name = bits##u,
typedef enum { ARM64_FOR_EACH_UNARY(AS_ENUM) } Arm64Unary;
typedef enum { ARM64_FOR_EACH_BINARY(AS_ENUM) } Arm64Binary;
#undef AS_ENUM

static inline Arm64Word arm64_at_width(Arm64Word word, Width width)
{
    return word | (Arm64Word)(width == WIDTH_64) << 31;
}

Arm64Word arm64_unary(Arm64Unary operation, unsigned to, unsigned from);
Arm64Word arm64_binary(Arm64Binary operation, unsigned to, unsigned left, unsigned right);
// to = minuend - left * right, at 32 bits.
Arm64Word arm64_multiply_subtract(Reg to, Reg left, Reg right, Reg minuend);
Arm64Word arm64_compare_doubles(FloatReg left, FloatReg right);

typedef enum {
    ARM64_STORE = 0,
    ARM64_LOAD = 1 << 22,
    ARM64_LOAD_SIGNED_TO_64 = 2 << 22,
    ARM64_LOAD_SIGNED_TO_32 = 3 << 22,
    ARM64_STORE_FLOAT = 1 << 26,
    ARM64_LOAD_FLOAT = ARM64_STORE_FLOAT | ARM64_LOAD,
} Arm64Access;

bool arm64_fits_offset(Width width, int64_t offset);
Arm64Word arm64_access(Arm64Access access, Width width, unsigned reg, Reg base, int32_t offset);
// A scaled index is multiplied by the size of the access.
Arm64Word arm64_access_indexed(
    Arm64Access access, Width width, unsigned reg, Reg base, Reg index, bool is_scaled);

// Each reaches this many bytes back, and four fewer forward.
enum { ARM64_JUMP_REACH = 1 << 27, ARM64_BRANCH_REACH = 1 << 20, ARM64_BIT_BRANCH_REACH = 1 << 15 };

Arm64Word arm64_jump(bool is_call, int32_t distance);
Arm64Word arm64_branch(Arm64Condition condition, int32_t distance);
Arm64Word arm64_branch_on_zero(bool if_not_zero, Width width, Reg reg, int32_t distance);
Arm64Word arm64_branch_on_bit(bool if_set, Reg reg, unsigned bit, int32_t distance);
// Reaches as far as arm64_branch.
Arm64Word arm64_relative_address(Reg to, int32_t distance);
// Counts in pages of ARM64_PAGE_SIZE, from the one that holds the instruction.
enum { ARM64_PAGE_SIZE = 4096 };
Arm64Word arm64_relative_page(Reg to, int32_t pages);

typedef enum { ARM64_BR, ARM64_BLR, ARM64_RET } Arm64Transfer;
Arm64Word arm64_transfer(Arm64Transfer transfer, Reg target);

#define ARM64_NOP 0xD503201Fu
#define ARM64_BRK 0xD4200000u
