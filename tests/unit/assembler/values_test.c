// Executes the macro-assembler's operations on JavaScript values.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "tests/unit/assembler/trial.h"

#define IS(test) (1u << MASM_IS_##test)

static const struct {
    uint64_t bits;
    unsigned passes;
} samples[] = {
    { VALUE_BITS_EMPTY, IS(EMPTY) | IS(CELL) },
    { VALUE_BITS_NULL, IS(NULLISH) },
    { VALUE_BITS_UNDEFINED, IS(NULLISH) },
    { VALUE_BITS_FALSE, IS(BOOLEAN) },
    { VALUE_BITS_TRUE, IS(BOOLEAN) },
    { sizeof(void *) == 8 ? 0x7FFF00000000 : 0xFFFFFFF8, IS(CELL) },
    { 0x10008, IS(CELL) },
    { VALUE_NUMBER_TAG, IS(INT32) | IS(NUMBER) },
    { VALUE_NUMBER_TAG | VALUE_BITS_TRUE, IS(INT32) | IS(NUMBER) },
    { VALUE_NUMBER_TAG | VALUE_BITS_NULL, IS(INT32) | IS(NUMBER) },
    { VALUE_NUMBER_TAG | 0x7FFFFFFF, IS(INT32) | IS(NUMBER) },
    { VALUE_NUMBER_TAG | 0x80000000, IS(INT32) | IS(NUMBER) },
    { VALUE_NUMBER_TAG | 0xFFFFFFFF, IS(INT32) | IS(NUMBER) },
    { VALUE_DOUBLE_OFFSET, IS(DOUBLE) | IS(NUMBER) },
    { VALUE_DOUBLE_OFFSET + VALUE_BITS_FALSE, IS(DOUBLE) | IS(NUMBER) },
    { VALUE_DOUBLE_OFFSET + 0xFFF8000000000000, IS(DOUBLE) | IS(NUMBER) },
};

static uint64_t sample_bits(Trial *trial)
{
    return samples[trial_choose(trial, COUNT_OF(samples))].bits;
}

static MasmOperand value_operand(Trial *trial)
{
    return trial_choose(trial, 2) ? trial_place(trial)
                                  : MASM_OPERAND(immediate((int64_t)sample_bits(trial)));
}

TEST(masm_values, moves_and_stores)
{
    FOR_EACH_TRIAL (trial, 200) {
        ValueRegs to = { trial_reg(trial) };
        MasmOperand memory = trial_memory(trial), stored = value_operand(trial),
                    moved = value_operand(trial);
        masm_store_value(&trial->masm, memory, stored);
        masm_move_value(&trial->masm, to, moved);
        FOR_EACH_RUN (trial, NO_JUMP) {
            *trial_location(trial, memory) = trial_read(trial, stored);
            trial_expect_value(trial, to, trial_read(trial, moved));
        }
    }
}

TEST(masm_values, equality)
{
    FOR_EACH_TRIAL (trial, 300) {
        Condition condition = trial_choose(trial, 2) ? IF_EQUAL : IF_NOT_EQUAL;
        Reg to = trial_reg(trial);
        MasmOperand left = trial_place(trial), right = value_operand(trial);
        Jump jump = masm_branch_value(&trial->masm, condition, left, right);
        masm_compare_value(&trial->masm, condition_invert(condition), to, left, right);
        FOR_EACH_RUN (trial, jump) {
            trial_set(trial, left, trial->runs % 2 ? sample_bits(trial) : trial_read(trial, right));
            bool is_equal = trial_read(trial, left) == trial_read(trial, right);
            if (!(trial->expected.jumped = is_equal == (condition == IF_EQUAL)))
                trial->expected.regs[to] = 1;
        }
    }
}

TEST(masm_values, type_tests)
{
    FOR_EACH_TRIAL (trial, 300) {
        MasmValueTest test = trial_choose(trial, MASM_IS_EMPTY + 1);
        bool expected = trial_choose(trial, 2), branches = trial_choose(trial, 2);
        Reg to = trial_reg(trial);
        MasmOperand value = trial_place(trial);
        Jump jump = NO_JUMP;
        if (branches)
            jump = masm_branch_on_type(&trial->masm, test, expected, value);
        else
            masm_test_type(&trial->masm, test, expected, to, value);
        FOR_EACH_RUN (trial, jump) {
            unsigned i = trial->runs % COUNT_OF(samples);
            CHECK(trial_set(trial, value, samples[i].bits));
            bool holds = (samples[i].passes >> test & 1) == expected;
            if (branches)
                trial->expected.jumped = holds;
            else
                trial->expected.regs[to] = holds;
        }
    }
}

TEST(masm_values, both_int32)
{
    FOR_EACH_TRIAL (trial, 40) {
        ValueRegs left = { trial_reg(trial) }, right = { trial_reg(trial) };
        FOR_EACH_RUN (trial, masm_branch_if_not_both_int32(&trial->masm, left, right)) {
            trial_set(trial, masm_value_operand(left), sample_bits(trial));
            trial_set(trial, masm_value_operand(right), sample_bits(trial));
            uint64_t *regs = trial->expected.regs;
            trial->expected.jumped
                = MIN(regs[left.payload], regs[right.payload]) < VALUE_NUMBER_TAG;
        }
    }
}

TEST(masm_values, boxing_integers_booleans_and_cells)
{
    static const struct {
        void (*box)(MacroAssembler *, ValueRegs, Reg);
        void (*unbox)(MacroAssembler *, Reg, ValueRegs);
        uint64_t payload_mask;
        uint64_t tag;
    } types[] = {
        { masm_box_int32, masm_unbox_int32, UINT32_MAX, VALUE_NUMBER_TAG },
        { masm_box_boolean, masm_unbox_boolean, 1, VALUE_BITS_FALSE },
        { masm_box_cell, masm_unbox_cell, UINTPTR_MAX & 0x7FFFFFFFFFF8, 0 },
    };
    FOR_EACH_TRIAL (trial, 150) {
        unsigned i = trial_choose(trial, COUNT_OF(types));
        Reg from = trial_reg(trial), to = trial_reg(trial);
        ValueRegs boxed = { trial_reg(trial) };
        types[i].box(&trial->masm, boxed, from);
        types[i].unbox(&trial->masm, to, boxed);
        FOR_EACH_RUN (trial, NO_JUMP) {
            uint64_t payload = random_edge(&trial->seed) & types[i].payload_mask;
            uint64_t unboxed = types[i].box == masm_box_int32 ? clean(payload, WIDTH_32) : payload;
            trial_set(trial, MASM_OPERAND(from), unboxed);
            trial_expect_value(trial, boxed, types[i].tag | payload);
            trial->expected.regs[to] = unboxed;
        }
    }
}

TEST(masm_values, boxing_doubles)
{
    FOR_EACH_TRIAL (trial, 60) {
        FloatReg from = trial_float_reg(trial), to = trial_float_reg(trial);
        ValueRegs boxed = { trial_reg(trial) };
        masm_box_double(&trial->masm, boxed, from);
        masm_unbox_double(&trial->masm, to, boxed);
        FOR_EACH_RUN (trial, NO_JUMP) {
            double number = trial->expected.floats[to] = trial->expected.floats[from];
            trial_expect_value(trial, boxed, bits_of(number) + VALUE_DOUBLE_OFFSET);
        }
    }
}

#endif
