// Executes the macro-assembler's integer operations and compares them with C.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "tests/unit/assembler/trial.h"

static uint64_t narrowed(uint64_t bits, Width width)
{
    return low_bits(bits, 1u << width);
}

static int64_t as_signed(uint64_t bits, Width width)
{
    return low_bits_signed(bits, 1u << width);
}

static Width arithmetic_width(Trial *trial)
{
    return trial_choose(trial, 2) ? WIDTH_32 : WIDTH_POINTER;
}

static uint64_t calculate(MasmArithmetic operation, Width width, uint64_t a, uint64_t b)
{
    const uint64_t results[] = { [MASM_ADD] = a + b,
        [MASM_SUB] = a - b,
        [MASM_AND] = a & b,
        [MASM_OR] = a | b,
        [MASM_XOR] = a ^ b,
        [MASM_MUL] = a * b };
    return clean(results[operation], width);
}

static bool overflows(MasmArithmetic operation, Width width, uint64_t left, uint64_t right)
{
    int64_t a = as_signed(left, width), b = as_signed(right, width), exact;
    bool wrapped = operation == MASM_ADD ? __builtin_add_overflow(a, b, &exact)
        : operation == MASM_SUB          ? __builtin_sub_overflow(a, b, &exact)
                                         : __builtin_mul_overflow(a, b, &exact);
    return wrapped || exact != as_signed(exact, width);
}

static bool result_meets(
    Condition condition, MasmArithmetic operation, Width width, uint64_t a, uint64_t b)
{
    int64_t result = as_signed(calculate(operation, width, a, b), width);
    bool overflow = condition >= IF_OVERFLOW && overflows(operation, width, a, b);
    const bool answers[] = { [IF_ZERO] = result == 0,
        [IF_NOT_ZERO] = result != 0,
        [IF_NEGATIVE] = result < 0,
        [IF_NOT_NEGATIVE] = result >= 0,
        [IF_OVERFLOW] = overflow,
        [IF_NO_OVERFLOW] = !overflow };
    return answers[condition];
}

static bool comparison_holds(Condition condition, Width width, uint64_t left, uint64_t right)
{
    int64_t a = as_signed(left, width), b = as_signed(right, width);
    uint64_t x = narrowed(left, width), y = narrowed(right, width);
    const bool answers[] = { [IF_EQUAL] = a == b,
        [IF_NOT_EQUAL] = a != b,
        [IF_LESS] = (a < b),
        [IF_GREATER_OR_EQUAL] = a >= b,
        [IF_GREATER] = (a > b),
        [IF_LESS_OR_EQUAL] = a <= b,
        [IF_BELOW] = (x < y),
        [IF_ABOVE_OR_EQUAL] = x >= y,
        [IF_ABOVE] = (x > y),
        [IF_BELOW_OR_EQUAL] = x <= y };
    return answers[condition];
}

static void expect_store(Trial *trial, MasmOperand memory, Width width, uint64_t bits)
{
    uint64_t *cell = trial_location(trial, memory);
    *cell ^= narrowed(*cell ^ bits, width);
}

TEST(masm_integers, loads_and_moves)
{
    FOR_EACH_TRIAL (trial, 300) {
        Width width = trial_choose(trial, WIDTH_POINTER + 1);
        Reg to = trial_reg(trial);
        MasmOperand from = width >= WIDTH_32 ? trial_operand(trial) : trial_place(trial);
        masm_load(&trial->masm, width, to, from);
        FOR_EACH_RUN (trial, NO_JUMP)
            trial->expected.regs[to] = clean(trial_read(trial, from), width);
    }
}

TEST(masm_integers, extensions)
{
    FOR_EACH_TRIAL (trial, 200) {
        Width width = trial_choose(trial, WIDTH_32 + 1);
        Reg to = trial_reg(trial);
        MasmOperand from = trial_place(trial);
        bool is_unsigned = width == WIDTH_32 && trial_choose(trial, 2);
        if (is_unsigned)
            masm_zero_extend32(&trial->masm, to, from);
        else
            masm_load_signed(&trial->masm, width, to, from);
        FOR_EACH_RUN (trial, NO_JUMP) {
            int64_t extended = as_signed(trial_read(trial, from), width);
            trial->expected.regs[to] = is_unsigned
                ? (uint32_t)extended
                : clean(extended, width == WIDTH_32 ? WIDTH_POINTER : WIDTH_32);
        }
    }
}

TEST(masm_integers, effective_address)
{
    FOR_EACH_TRIAL (trial, 100) {
        Reg to = trial_reg(trial);
        masm_lea(&trial->masm, to, trial_memory(trial));
        FOR_EACH_RUN (trial, NO_JUMP)
            trial->expected.regs[to] = (uintptr_t)&trial->actual.cells[1];
    }
}

TEST(masm_integers, stores)
{
    FOR_EACH_TRIAL (trial, 300) {
        Width width = trial_choose(trial, WIDTH_POINTER + 1);
        MasmOperand memory = trial_memory(trial), from = trial_operand(trial);
        masm_store(&trial->masm, width, memory, from);
        FOR_EACH_RUN (trial, NO_JUMP)
            expect_store(trial, memory, width, trial_read(trial, from));
    }
}

TEST(masm_integers, arithmetic)
{
    FOR_EACH_TRIAL (trial, 1500) {
        MasmArithmetic operation = trial_choose(trial, MASM_MUL + 1);
        Width width = arithmetic_width(trial);
        Reg to = trial_reg(trial), left = trial_reg(trial);
        MasmOperand right = trial_operand(trial);
        masm_arithmetic(&trial->masm, operation, width, to, left, right);
        FOR_EACH_RUN (trial, NO_JUMP) {
            uint64_t *regs = trial->expected.regs;
            regs[to] = calculate(operation, width, regs[left], trial_read(trial, right));
        }
    }
}

TEST(masm_integers, branching_arithmetic)
{
    static const MasmArithmetic operations[] = { MASM_ADD, MASM_SUB, MASM_MUL };
    FOR_EACH_TRIAL (trial, 1000) {
        MasmArithmetic operation = operations[trial_choose(trial, 3)];
        Condition condition = IF_NO_OVERFLOW - trial_choose(trial, operation == MASM_MUL ? 2 : 6);
        Width width = arithmetic_width(trial);
        Reg to = trial_reg(trial), left = trial_reg(trial);
        MasmOperand right = trial_operand(trial);
        Jump jump
            = masm_branch_arithmetic(&trial->masm, condition, operation, width, to, left, right);
        FOR_EACH_RUN (trial, jump) {
            uint64_t a = trial->expected.regs[left], b = trial_read(trial, right);
            trial->expected.regs[to] = calculate(operation, width, a, b);
            trial->expected.jumped = result_meets(condition, operation, width, a, b);
        }
    }
}

TEST(masm_integers, changing_memory)
{
    FOR_EACH_TRIAL (trial, 600) {
        bool branches = trial_choose(trial, 2);
        MasmArithmetic operation = branches ? MASM_ADD : trial_choose(trial, MASM_MUL);
        Condition condition = IF_ZERO + trial_choose(trial, 6);
        Width width = trial_choose(trial, WIDTH_POINTER + 1);
        MasmOperand memory = trial_memory(trial), right = trial_operand(trial);
        Jump jump = NO_JUMP;
        if (branches)
            jump = masm_branch_add_to_memory(&trial->masm, condition, width, memory, right);
        else
            masm_modify(&trial->masm, operation, width, memory, right);
        FOR_EACH_RUN (trial, jump) {
            uint64_t a = trial_read(trial, memory), b = trial_read(trial, right);
            expect_store(trial, memory, width, calculate(operation, width, a, b));
            trial->expected.jumped = branches && result_meets(condition, operation, width, a, b);
        }
    }
}

TEST(masm_integers, negation)
{
    FOR_EACH_TRIAL (trial, 150) {
        Width width = arithmetic_width(trial);
        Condition condition = IF_ZERO + trial_choose(trial, 6);
        Reg to = trial_reg(trial), from = trial_reg(trial);
        Jump jump = NO_JUMP;
        if (width == WIDTH_32)
            jump = masm_branch_negate32(&trial->masm, condition, to, from);
        else
            masm_negate_pointer(&trial->masm, to, from);
        FOR_EACH_RUN (trial, jump) {
            uint64_t bits = trial->expected.regs[from];
            trial->expected.regs[to] = clean(-bits, width);
            trial->expected.jumped
                = width == WIDTH_32 && result_meets(condition, MASM_SUB, width, 0, bits);
        }
    }
}

TEST(masm_integers, shifts)
{
    FOR_EACH_TRIAL (trial, 1000) {
        MasmShift operation = trial_choose(trial, 3);
        Width width = arithmetic_width(trial);
        Reg to = trial_reg(trial), from = trial_reg(trial);
        MasmOperand count = trial_choose(trial, 3)
            ? MASM_OPERAND(trial_reg(trial))
            : MASM_OPERAND(immediate(random_edge(&trial->seed)));
        masm_shift(&trial->masm, operation, width, to, from, count);
        FOR_EACH_RUN (trial, NO_JUMP) {
            uint64_t bits = trial->expected.regs[from];
            unsigned by = trial_read(trial, count) % (8u << width);
            const uint64_t results[] = { [MASM_SHIFT_LEFT] = bits << by,
                [MASM_SHIFT_RIGHT_SIGNED] = as_signed(bits, width) >> by,
                [MASM_SHIFT_RIGHT_UNSIGNED] = narrowed(bits, width) >> by };
            trial->expected.regs[to] = clean(results[operation], width);
        }
    }
}

TEST(masm_integers, division)
{
    FOR_EACH_TRIAL (trial, 600) {
        MacroAssembler *masm = &trial->masm;
        MasmDivision operation = trial_choose(trial, 4);
        Reg to = trial_reg(trial), left = trial_reg(trial);
        MasmOperand right = trial_place(trial);
        JumpList undefined = { 0 };
        jump_list_add(&undefined, masm_branch32(masm, IF_EQUAL, right, immediate(0)));
        Jump is_safe = masm_branch32(masm, IF_NOT_EQUAL, left, immediate(INT32_MIN));
        jump_list_add(&undefined, masm_branch32(masm, IF_EQUAL, right, immediate(-1)));
        masm_link_here(masm, is_safe);
        // Without the instruction, only the guards are left to run.
        if (masm_supports_division(masm))
            masm_division32(masm, operation, to, left, right);
        FOR_EACH_RUN (trial, undefined.jumps) {
            int32_t a = (int32_t)trial->expected.regs[left], b = (int32_t)trial_read(trial, right);
            if ((trial->expected.jumped = !b || (a == INT32_MIN && b == -1))
                || !masm_supports_division(masm))
                continue;
            const uint32_t results[] = { [MASM_DIV] = a / b,
                [MASM_REMAINDER] = a % b,
                [MASM_DIV_UNSIGNED] = (uint32_t)a / (uint32_t)b,
                [MASM_REMAINDER_UNSIGNED] = (uint32_t)a % (uint32_t)b };
            trial->expected.regs[to] = clean(results[operation], WIDTH_32);
        }
    }
}

TEST(masm_integers, leading_zeros)
{
    FOR_EACH_TRIAL (trial, 60) {
        Reg to = trial_reg(trial), from = trial_reg(trial);
        masm_count_leading_zeros32(&trial->masm, to, from);
        FOR_EACH_RUN (trial, NO_JUMP) {
            uint32_t bits = (uint32_t)trial->expected.regs[from];
            trial->expected.regs[to] = bits ? __builtin_clz(bits) : 32;
        }
    }
}

TEST(masm_integers, comparisons_and_tests)
{
    FOR_EACH_TRIAL (trial, 3000) {
        Condition condition = trial_choose(trial, IF_OVERFLOW);
        bool is_test = condition >= IF_ZERO, branches = trial_choose(trial, 2);
        Width width = trial_choose(trial, WIDTH_POINTER + 1);
        Reg to = trial_reg(trial);
        MasmOperand left = trial_place(trial), right = trial_operand(trial);
        Jump jump = NO_JUMP;
        if (branches)
            jump = (is_test ? masm_branch_test : masm_branch)(
                &trial->masm, condition, width, left, right);
        else
            (is_test ? masm_test : masm_compare)(&trial->masm, condition, width, to, left, right);
        FOR_EACH_RUN (trial, jump) {
            if (trial->runs == 1)
                trial_set(trial, left, trial_read(trial, right));
            uint64_t a = trial_read(trial, left), b = trial_read(trial, right);
            bool holds = is_test ? result_meets(condition, MASM_AND, width, a, b)
                                 : comparison_holds(condition, width, a, b);
            if (branches)
                trial->expected.jumped = holds;
            else
                trial->expected.regs[to] = holds;
        }
    }
}

#if SKIPJACK_JIT_IS_64_BIT
TEST(masm_integers, selection)
{
    FOR_EACH_TRIAL (trial, 500) {
        Condition condition = trial_choose(trial, IF_ZERO);
        Reg left = trial_reg(trial), to = trial_reg(trial), other = trial_reg(trial);
        MasmOperand right = trial_choose(trial, 2)
            ? MASM_OPERAND(trial_reg(trial))
            : MASM_OPERAND(immediate(trial_choose(trial, 100000)));
        masm_move32(&trial->masm, to, to);
        masm_move32(&trial->masm, other, other);
        masm_select32(&trial->masm, condition, left, right, to, other);
        FOR_EACH_RUN (trial, NO_JUMP) {
            uint64_t *regs = trial->expected.regs;
            bool holds
                = comparison_holds(condition, WIDTH_32, regs[left], trial_read(trial, right));
            regs[other] = clean(regs[other], WIDTH_32);
            regs[to] = clean(regs[holds ? to : other], WIDTH_32);
        }
    }
}
#endif

#endif
