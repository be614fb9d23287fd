// Executes the macro-assembler's floating-point operations and compares them with C.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "tests/unit/assembler/trial.h"

#include <math.h>
#include <string.h>

static MasmOperand floating_operand(Trial *trial)
{
    return trial_choose(trial, 3) ? MASM_FLOAT_OPERAND(trial_float_reg(trial))
                                  : trial_memory(trial);
}

static double read_double(Trial *trial, MasmOperand operand)
{
    return operand.kind == MASM_MEMORY ? double_of(trial_read(trial, operand))
                                       : trial->expected.floats[operand.base];
}

TEST(masm_doubles, moves_and_stores)
{
    FOR_EACH_TRIAL (trial, 150) {
        FloatReg to = trial_float_reg(trial), other = trial_float_reg(trial);
        MasmOperand from = floating_operand(trial), memory = trial_memory(trial);
        double constant = double_of(random_edge(&trial->seed));
        masm_move_double(&trial->masm, to, from);
        masm_store_double(&trial->masm, memory, to);
        masm_move_double_constant(&trial->masm, other, constant);
        FOR_EACH_RUN (trial, NO_JUMP) {
            trial->expected.floats[to] = read_double(trial, from);
            *trial_location(trial, memory) = bits_of(trial->expected.floats[to]);
            trial->expected.floats[other] = constant;
        }
    }
}

TEST(masm_doubles, single_precision_round_trip)
{
    FOR_EACH_TRIAL (trial, 100) {
        FloatReg to = trial_float_reg(trial), from = trial_float_reg(trial),
                 single = trial_float_reg(trial);
        MasmOperand memory = trial_memory(trial);
        masm_convert_double_to_float(&trial->masm, single, from);
        masm_store_float(&trial->masm, memory, single);
        masm_move_double_constant(&trial->masm, single, 7);
        masm_load_float(&trial->masm, single, memory);
        masm_convert_float_to_double(&trial->masm, to, single);
        masm_move_double(&trial->masm, single, to);
        FOR_EACH_RUN (trial, NO_JUMP) {
            float rounded = (float)trial->expected.floats[from];
            memcpy(trial_location(trial, memory), &rounded, sizeof(rounded));
            trial->expected.floats[to] = trial->expected.floats[single] = rounded;
        }
    }
}

TEST(masm_doubles, elements_need_no_alignment)
{
    CodeAllocator allocator = { 0 };
    MacroAssembler masm;
    masm_init(&masm, &allocator);
    masm_enter_from_c(&masm, 0);
    masm_move(&masm, REG_T1, REG_ARGUMENT0);
    masm_move32(&masm, REG_T2, immediate(1));
    masm_load_double(&masm, FLOAT_T0, address_indexed(REG_T1, REG_T2, TIMES_8, 0));
    masm_load_float(&masm, FLOAT_T1, address_indexed(REG_T1, REG_T2, TIMES_4, 0));
    masm_store_double(&masm, address_indexed(REG_T1, REG_T2, TIMES_4, 0), FLOAT_T0);
    masm_store_float(&masm, address_indexed(REG_T1, REG_T2, TIMES_4, 8), FLOAT_T1);
    masm_return_to_c(&masm, 0);
    MachineCode code;
    REQUIRE(masm_finish(&masm, &code));
    for (int misalignment = 0; misalignment < 8; misalignment++) {
        _Alignas(double) char storage[32];
        char *bytes = strcpy(storage + misalignment, "....abcdABCDEFGH");
        ((void (*)(char *))machine_code_entry(code))(bytes);
        CHECK_STRING(bytes, "....ABCDEFGHabcd");
    }
    masm_release(&masm);
    code_allocator_release(&allocator);
}

TEST(masm_doubles, arithmetic)
{
    FOR_EACH_TRIAL (trial, 600) {
        MasmDoubleArithmetic operation = trial_choose(trial, 4);
        FloatReg to = trial_float_reg(trial), left = trial_float_reg(trial);
        MasmOperand right = floating_operand(trial);
        masm_double_arithmetic(&trial->masm, operation, to, left, right);
        FOR_EACH_RUN (trial, NO_JUMP) {
            double a = trial->expected.floats[left], b = read_double(trial, right);
            const double results[] = { [MASM_DOUBLE_ADD] = a + b,
                [MASM_DOUBLE_SUB] = a - b,
                [MASM_DOUBLE_MUL] = a * b,
                [MASM_DOUBLE_DIV] = a / b };
            trial->expected.floats[to] = results[operation];
        }
    }
}

static double negate(double number)
{
    return -number;
}

TEST(masm_doubles, unary_operations)
{
    static const struct {
        void (*emit)(MacroAssembler *, FloatReg, FloatReg);
        double (*model)(double);
    } operations[] = {
        { masm_sqrt_double, sqrt },
        { masm_abs_double, fabs },
        { masm_negate_double, negate },
        { masm_floor_double, floor },
        { masm_ceil_double, ceil },
        { masm_trunc_double, trunc },
    };
    FOR_EACH_TRIAL (trial, 400) {
        unsigned i = trial_choose(trial, masm_supports_rounding(&trial->masm) ? 6 : 3);
        FloatReg to = trial_float_reg(trial), from = trial_float_reg(trial);
        operations[i].emit(&trial->masm, to, from);
        FOR_EACH_RUN (trial, NO_JUMP)
            trial->expected.floats[to] = operations[i].model(trial->expected.floats[from]);
    }
}

static bool comparison_holds(DoubleCondition condition, double a, double b)
{
    bool unordered = isunordered(a, b);
    const bool answers[] = {
        [IF_DOUBLE_EQUAL] = a == b,
        [IF_DOUBLE_NOT_EQUAL_OR_UNORDERED] = a != b,
        [IF_DOUBLE_NOT_EQUAL] = a != b && !unordered,
        [IF_DOUBLE_EQUAL_OR_UNORDERED] = a == b || unordered,
        [IF_DOUBLE_LESS] = (a < b),
        [IF_DOUBLE_GREATER_OR_EQUAL_OR_UNORDERED] = a >= b || unordered,
        [IF_DOUBLE_LESS_OR_EQUAL] = a <= b,
        [IF_DOUBLE_GREATER_OR_UNORDERED] = a > b || unordered,
        [IF_DOUBLE_GREATER] = (a > b),
        [IF_DOUBLE_LESS_OR_EQUAL_OR_UNORDERED] = a <= b || unordered,
        [IF_DOUBLE_GREATER_OR_EQUAL] = a >= b,
        [IF_DOUBLE_LESS_OR_UNORDERED] = a < b || unordered,
        [IF_DOUBLE_ORDERED] = !unordered,
        [IF_DOUBLE_UNORDERED] = unordered,
    };
    return answers[condition];
}

TEST(masm_doubles, comparisons)
{
    FOR_EACH_TRIAL (trial, 400) {
        DoubleCondition condition = trial_choose(trial, IF_DOUBLE_UNORDERED + 1);
        FloatReg left = trial_float_reg(trial), right = trial_float_reg(trial);
        Reg to = trial_reg(trial);
        masm_compare_double(&trial->masm, condition, to, left, right);
        FOR_EACH_RUN (trial, masm_branch_double(&trial->masm, condition, left, right)) {
            Machine *machine = &trial->expected;
            machine->regs[to] = machine->jumped
                = comparison_holds(condition, machine->floats[left], machine->floats[right]);
        }
    }
}

TEST(masm_doubles, from_integers)
{
    FOR_EACH_TRIAL (trial, 100) {
        bool is_signed = trial_choose(trial, 2);
        FloatReg to = trial_float_reg(trial);
        Reg from = trial_reg(trial);
        (is_signed ? masm_convert_int32_to_double : masm_convert_uint32_to_double)(
            &trial->masm, to, from);
        FOR_EACH_RUN (trial, NO_JUMP) {
            uint32_t bits = (uint32_t)trial->expected.regs[from];
            trial->expected.floats[to] = is_signed ? (double)(int32_t)bits : (double)bits;
        }
    }
}

static void expect_int32(Trial *trial, Reg to, bool succeeds, double number)
{
    trial->expected.jumped = !succeeds;
    if (succeeds)
        trial->expected.regs[to] = clean((int64_t)number, WIDTH_32);
    else
        trial->undefined = to;
}

TEST(masm_doubles, truncation_wraps_around)
{
    FOR_EACH_TRIAL (trial, 60) {
        Reg to = trial_reg(trial);
        FloatReg from = trial_float_reg(trial);
        FOR_EACH_RUN (trial, masm_branch_truncate_double_to_int32(&trial->masm, to, from)) {
            double number = trial->expected.floats[from];
            expect_int32(trial, to, true, isfinite(number) ? fmod(number, 0x1p32) : 0);
            if (!(fabs(number) < (sizeof(void *) == 8 ? 0x1p63 : 0x1p53)))
                trial->undefined_if_jumped = to;
        }
    }
}

TEST(masm_doubles, exact_conversion)
{
    FOR_EACH_TRIAL (trial, 100) {
        NegativeZeroRule rule = trial_choose(trial, 2);
        Reg to = trial_reg(trial);
        FloatReg from = trial_float_reg(trial);
        FOR_EACH_RUN (trial, masm_branch_convert_double_to_int32(&trial->masm, to, from, rule)) {
            double number = trial->expected.floats[from];
            bool is_exact = number >= INT32_MIN && number <= INT32_MAX && number == trunc(number);
            bool is_refused_zero = rule == NEGATIVE_ZERO_FAILS && number == 0 && signbit(number);
            expect_int32(trial, to, is_exact && !is_refused_zero, number);
        }
    }
}

TEST(masm_doubles, canonical_nan)
{
    FOR_EACH_TRIAL (trial, 40) {
        FloatReg reg = trial_float_reg(trial);
        MasmOperand memory = trial_memory(trial);
        masm_load_double(&trial->masm, reg, memory);
        masm_canonicalize_nan(&trial->masm, reg);
        masm_store_double(&trial->masm, memory, reg);
        FOR_EACH_RUN (trial, NO_JUMP) {
            if (isnan(trial->expected.floats[reg] = read_double(trial, memory)))
                *trial_location(trial, memory) = bits_of(NAN);
        }
    }
}

#endif
