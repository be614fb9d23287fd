// Brings operands into machine registers, checking their types, and writes results through.
#include "jit/baseline/compiler.h"

static Known known_of_constant(Value value)
{
    if (value_is_number(value))
        return value_is_int32(value) ? KNOWN_INT32 : KNOWN_DOUBLE;
    if (value_is_boolean(value))
        return KNOWN_BOOLEAN;
    return value && value_is_cell(value) ? KNOWN_TYPE(cell_type(value_as_cell(value)))
                                         : KNOWN_NOTHING;
}

Fact baseline_fact(const Baseline *jit, int32_t operand)
{
    if (operand < 0)
        return (Fact) { .known = known_of_constant(baseline_constant(jit, operand)) };
    return registers_fact(&jit->registers, operand);
}

// A slow case may have been taken before the check, and will rejoin.
static bool can_learn(const Baseline *jit, int32_t operand)
{
    return operand >= 0 && !jit->slow.kind;
}

void baseline_learn(Baseline *jit, int32_t operand, Known known, const Structure *structure)
{
    if (can_learn(jit, operand))
        registers_set_fact(&jit->registers, (Fact) { operand, known, structure });
}

// A free register, or else the one unused for longest; never one that this instruction has used.
static unsigned claim(int32_t *owners, uint32_t *times, unsigned count, uint32_t now)
{
    unsigned oldest = 0;
    for (unsigned index = 0; index < count; index++) {
        if (!owners[index] && times[index] != now) {
            oldest = index;
            break;
        }
        if (times[index] < times[oldest])
            oldest = index;
    }
    ASSERT(times[oldest] != now); // 32-bit ARM has only five values.
    owners[oldest] = 0;
    times[oldest] = now;
    return oldest;
}

ValueRegs baseline_new_value(Baseline *jit)
{
    return allocatable_value_regs(claim(
        jit->registers.mirrors.values, jit->value_times, ALLOCATABLE_VALUE_COUNT, jit->clock));
}

FloatReg baseline_new_float(Baseline *jit)
{
    return allocatable_float_reg(claim(
        jit->registers.mirrors.floats, jit->float_times, ALLOCATABLE_FLOAT_COUNT, jit->clock));
}

static void mirror_value(Baseline *jit, int32_t owner, ValueRegs value, bool is_unboxed)
{
    unsigned index = 0;
    while (!value_regs_equal(allocatable_value_regs(index), value))
        index++;
    jit->registers.mirrors.values[index] = owner;
    jit->registers.mirrors.is_unboxed[index] = is_unboxed;
}

static void mirror_float(Baseline *jit, int32_t owner, FloatReg number)
{
    unsigned index = 0;
    while (allocatable_float_reg(index) != number)
        index++;
    jit->registers.mirrors.floats[index] = owner;
}

static int touch_mirror(Baseline *jit, int32_t operand)
{
    int index = operand < 0 ? -1 : registers_find_value(&jit->registers, operand);
    if (index >= 0)
        jit->value_times[index] = jit->clock;
    return index;
}

static bool find_unboxed(Baseline *jit, int32_t operand, Reg *found)
{
    int index = touch_mirror(jit, operand);
    if (index < 0 || !jit->registers.mirrors.is_unboxed[index])
        return false;
    *found = allocatable_value_regs((unsigned)index).payload;
    return true;
}

MasmOperand baseline_peek(Baseline *jit, int32_t operand, ValueRegs scratch)
{
    if (operand < 0)
        return MASM_VALUE_OPERAND(CONSTANT(baseline_constant(jit, operand)));
    Reg unboxed;
    if (find_unboxed(jit, operand, &unboxed)) {
        masm_box_int32(&jit->masm, scratch, unboxed);
        return MASM_VALUE_OPERAND(scratch);
    }
    int index = touch_mirror(jit, operand);
    return index < 0 ? MASM_VALUE_OPERAND(frame_address(operand))
                     : MASM_VALUE_OPERAND(allocatable_value_regs((unsigned)index));
}

ValueRegs baseline_value(Baseline *jit, int32_t operand, ValueRegs scratch)
{
    int index = touch_mirror(jit, operand);
    if (index >= 0 && !jit->registers.mirrors.is_unboxed[index])
        return allocatable_value_regs((unsigned)index);
    if (index >= 0 || operand < 0) {
        masm_move_value(&jit->masm, scratch, baseline_peek(jit, operand, scratch));
        return scratch;
    }
    ValueRegs value = baseline_new_value(jit);
    masm_load_value(&jit->masm, value, frame_address(operand));
    mirror_value(jit, operand, value, false);
    return value;
}

Reg baseline_int32(Baseline *jit, int32_t operand, ValueRegs scratch)
{
    Reg unboxed;
    if (find_unboxed(jit, operand, &unboxed))
        return unboxed;
    if (value_is_int32(baseline_constant(jit, operand))) {
        masm_move32(&jit->masm, scratch.payload,
            immediate(value_as_int32(baseline_constant(jit, operand))));
        return scratch.payload;
    }
    ValueRegs value = baseline_value(jit, operand, scratch);
    if (baseline_known(jit, operand) != KNOWN_INT32) {
        baseline_guard(jit, masm_branch_if_not_int32(&jit->masm, value));
        baseline_learn(jit, operand, KNOWN_INT32, NULL);
    }
    return value.payload;
}

MasmOperand baseline_int32_or_immediate(Baseline *jit, int32_t operand, ValueRegs scratch)
{
    Value constant = baseline_constant(jit, operand);
    return value_is_int32(constant) ? MASM_OPERAND(immediate(value_as_int32(constant)))
                                    : MASM_OPERAND(baseline_int32(jit, operand, scratch));
}

Reg baseline_index(Baseline *jit, int32_t operand, ValueRegs scratch, bool may_be_double)
{
    MacroAssembler *masm = &jit->masm;
    Reg index = scratch.payload;
    if (find_unboxed(jit, operand, &index))
        return index;
    if (!may_be_double || baseline_known(jit, operand) == KNOWN_INT32) {
        Reg payload = baseline_int32(jit, operand, scratch);
        if (operand >= 0)
            masm_move32(masm, index, payload);
        return index;
    }
    ValueRegs value = baseline_value(jit, operand, scratch);
    baseline_guard(jit, baseline_unbox_number(masm, FLOAT_T0, value, baseline_known(jit, operand)));
    baseline_guard(
        jit, masm_branch_convert_double_to_int32(masm, index, FLOAT_T0, NEGATIVE_ZERO_IS_ZERO));
    return index;
}

Jump baseline_unbox_number(MacroAssembler *masm, FloatReg to, ValueRegs from, Known known)
{
    Jump not_number = { 0 };
    if (known == KNOWN_INT32) {
        masm_convert_int32_to_double(masm, to, from.payload);
    } else if (known == KNOWN_DOUBLE) {
        masm_unbox_double(masm, to, from);
    } else {
        if (known != KNOWN_NUMBER)
            not_number = masm_branch_if_not_number(masm, from);
        masm_unbox_double(masm, to, from);
        Jump is_double = masm_branch_if_not_int32(masm, from);
        masm_convert_int32_to_double(masm, to, from.payload);
        masm_link_here(masm, is_double);
    }
    return not_number;
}

FloatReg baseline_double(Baseline *jit, int32_t operand, FloatReg scratch)
{
    MacroAssembler *masm = &jit->masm;
    if (value_is_number(baseline_constant(jit, operand))) {
        masm_move_double_constant(masm, scratch, value_as_number(baseline_constant(jit, operand)));
        return scratch;
    }
    int index = operand < 0 ? -1 : registers_find_float(&jit->registers, operand);
    if (index >= 0) {
        jit->float_times[index] = jit->clock;
        return allocatable_float_reg((unsigned)index);
    }
    FloatReg number = baseline_new_float(jit);
    Known known = baseline_known(jit, operand);
    Reg unboxed;
    if (find_unboxed(jit, operand, &unboxed)) {
        masm_convert_int32_to_double(masm, number, unboxed);
    } else {
        Jump not_number
            = baseline_unbox_number(masm, number, baseline_value(jit, operand, VALUE_T2), known);
        if (!known_is_number(known)) {
            baseline_guard(jit, not_number);
            baseline_learn(jit, operand, KNOWN_NUMBER, NULL);
        }
    }
    if (can_learn(jit, operand))
        mirror_float(jit, operand, number);
    return number;
}

Reg baseline_truncate(Baseline *jit, int32_t operand, ValueRegs scratch, bool may_be_other)
{
    MacroAssembler *masm = &jit->masm;
    Known known = baseline_known(jit, operand);
    Reg result = scratch.payload;
    if (value_is_number(baseline_constant(jit, operand))) {
        masm_move32(masm, result,
            immediate(double_to_int32(value_as_number(baseline_constant(jit, operand)))));
        return result;
    }
    if (known == KNOWN_INT32 || !may_be_other)
        return baseline_int32(jit, operand, scratch);
    if (known == KNOWN_DOUBLE) {
        baseline_guard(jit,
            masm_branch_truncate_double_to_int32(
                masm, result, baseline_double(jit, operand, FLOAT_T0)));
        return result;
    }
    ValueRegs value = baseline_value(jit, operand, scratch);
    if (known == KNOWN_BOOLEAN) {
        masm_unbox_boolean(masm, result, value);
        return result;
    }
    JumpList done = { 0 };
    Jump not_int32 = masm_branch_if_not_int32(masm, value);
    masm_unbox_int32(masm, result, value);
    jump_list_add(&done, masm_jump(masm));
    masm_link_here(masm, not_int32);
    if (known != KNOWN_NUMBER) {
        Jump is_number = masm_branch_if_number(masm, value);
        baseline_guard(jit, masm_branch_if_not_boolean(masm, value));
        masm_unbox_boolean(masm, result, value);
        jump_list_add(&done, masm_jump(masm));
        masm_link_here(masm, is_number);
    }
    masm_unbox_double(masm, FLOAT_T0, value);
    baseline_guard(jit, masm_branch_truncate_double_to_int32(masm, result, FLOAT_T0));
    masm_link_list_here(masm, &done);
    return result;
}

Reg baseline_cell(Baseline *jit, int32_t operand, ValueRegs scratch)
{
    ValueRegs value = baseline_value(jit, operand, scratch);
    if (baseline_known(jit, operand) < KNOWN_CELL) {
        baseline_guard(jit, masm_branch_if_not_cell(&jit->masm, value));
        baseline_learn(jit, operand, KNOWN_CELL, NULL);
    }
    return value.payload;
}

Jump baseline_branch_on_cell_type(
    MacroAssembler *masm, Condition condition, Reg cell, CellType type)
{
    masm_load_pointer(masm, REG_T0, FIELD(cell, Cell, structure));
    return masm_branch8(masm, condition, FIELD(REG_T0, Structure, type), immediate(type));
}

Reg baseline_cell_of_type(Baseline *jit, int32_t operand, CellType type, ValueRegs scratch)
{
    Reg cell = baseline_cell(jit, operand, scratch);
    if (baseline_known(jit, operand) != KNOWN_TYPE(type)) {
        baseline_guard(jit, baseline_branch_on_cell_type(&jit->masm, IF_NOT_EQUAL, cell, type));
        baseline_learn(jit, operand, KNOWN_TYPE(type), baseline_fact(jit, operand).structure);
    }
    return cell;
}

// `known` must hold after the instruction's slow path too, if it has a slow case.
void baseline_set(Baseline *jit, int32_t destination, ValueRegs value, Known known)
{
    masm_store_value(&jit->masm, frame_address(destination), value);
    registers_forget(&jit->registers, destination, destination);
    mirror_value(jit, destination, value, false);
    registers_set_fact(&jit->registers, (Fact) { .owner = destination, .known = known });
}

void baseline_set_int32(Baseline *jit, int32_t destination, ValueRegs clean_payload)
{
    MacroAssembler *masm = &jit->masm;
    if (jit->slow.kind) {
        masm_box_int32(masm, clean_payload, clean_payload.payload);
        baseline_set(jit, destination, clean_payload, KNOWN_NOTHING);
        return;
    }
    masm_box_int32(masm, VALUE_T0, clean_payload.payload);
    masm_store_value(masm, frame_address(destination), VALUE_T0);
    registers_forget(&jit->registers, destination, destination);
    mirror_value(jit, destination, clean_payload, true);
    baseline_learn(jit, destination, KNOWN_INT32, NULL);
}

void baseline_set_double(Baseline *jit, int32_t destination, FloatReg number)
{
    masm_box_double(&jit->masm, VALUE_T0, number);
    masm_store_value(&jit->masm, frame_address(destination), VALUE_T0);
    registers_forget(&jit->registers, destination, destination);
    if (can_learn(jit, destination))
        mirror_float(jit, destination, number);
    baseline_learn(jit, destination, KNOWN_DOUBLE, NULL);
}

void baseline_copy(Baseline *jit, int32_t destination, int32_t operand)
{
    if (destination == operand)
        return;
    if (operand >= 0 && touch_mirror(jit, operand) < 0)
        baseline_value(jit, operand, VALUE_T0);
    Fact fact = baseline_fact(jit, operand);
    masm_store_value(&jit->masm, frame_address(destination), baseline_peek(jit, operand, VALUE_T0));
    registers_forget(&jit->registers, destination, destination);
    baseline_learn(jit, destination, fact.known, fact.structure);
}

bool baseline_needs_barrier(const Baseline *jit, int32_t operand)
{
    if (operand < 0)
        return write_barrier_is_needed_for(baseline_constant(jit, operand));
    Known known = baseline_known(jit, operand);
    return known == KNOWN_NOTHING || known >= KNOWN_CELL;
}

void baseline_store_in_heap(Baseline *jit, MasmOperand address, MasmOperand value)
{
    verifier_emit_store(jit, address, STORE_VALUE);
    masm_store_value(&jit->masm, address, value);
}
