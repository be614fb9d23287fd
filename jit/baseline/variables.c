// Emitters for `this`, scopes, globals and kept arguments.
#include "jit/baseline/compiler.h"

EMITTER(to_this)
{
    ValueRegs value = baseline_value(jit, FRAME_THIS, VALUE_T1);
    baseline_slow_case(jit, SLOW_HARMLESS, masm_branch_if_not_cell(masm, value));
    baseline_slow_case(jit, SLOW_HARMLESS,
        baseline_branch_on_cell_type(masm, IF_BELOW, value.payload, CELL_FIRST_OBJECT));
    registers_set_fact(&jit->registers, (Fact) { .owner = FRAME_THIS, .known = KNOWN_OBJECT });
}

EMITTER(check_defined)
{
    if (!baseline_known(jit, pc->a))
        baseline_guard(jit, masm_branch_if_empty(masm, baseline_value(jit, pc->a, VALUE_T0)));
}

// A scope is not a cell, but it is stored as one.
static void set_scope(Baseline *jit, int32_t destination, ValueRegs scope)
{
    masm_box_cell(&jit->masm, scope, scope.payload);
    baseline_set(jit, destination, scope, KNOWN_NOTHING);
}

EMITTER(get_scope)
{
    ValueRegs scope = baseline_new_value(jit);
    masm_load_pointer(masm, REG_T0, FRAME_FIELD(callee));
    masm_load_pointer(masm, scope.payload, FIELD(REG_T0, Function, scope));
    set_scope(jit, pc->a, scope);
}

static Address scoped_address(Baseline *jit, const Instruction *pc)
{
    Reg scope = baseline_value(jit, pc->b, VALUE_T1).payload;
    for (int32_t depth = 0; depth < pc->c; depth++) {
        masm_load_pointer(&jit->masm, REG_T1, FIELD(scope, Scope, parent));
        scope = REG_T1;
    }
    return address_at(scope, (int32_t)offsetof(Scope, slots) + pc->d * (int32_t)sizeof(Value));
}

static void load_variable(Baseline *jit, Address address)
{
    ValueRegs result = baseline_new_value(jit);
    masm_load_value(&jit->masm, result, address);
    baseline_set(jit, jit->pc->a, result, KNOWN_NOTHING);
}

static void store_variable(Baseline *jit, Address address)
{
    baseline_store_in_heap(jit, MASM_OPERAND(address), baseline_peek(jit, jit->pc->a, VALUE_T0));
    if (baseline_needs_barrier(jit, jit->pc->a))
        write_barrier_emit_for_field(&jit->masm, address);
}

EMITTER(get_scoped)
{
    load_variable(jit, scoped_address(jit, pc));
}

EMITTER(put_scoped)
{
    store_variable(jit, scoped_address(jit, pc));
}

// The location is read each time, since a watchpoint may clear it.
static Address global_address(Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    Value *const *location = &code_cache(jit->code, pc->b)->first.entry.location;
    jit->may_deopt &= *location != NULL;
    masm_load_pointer(masm, REG_T1, masm_fixed_address(masm, location, REG_T1));
    baseline_guard(jit, masm_branch_test_pointer(masm, IF_ZERO, REG_T1, immediate(-1)));
    return address_at(REG_T1, 0);
}

EMITTER(get_global)
{
    load_variable(jit, global_address(jit, masm, pc));
}

EMITTER(put_global)
{
    store_variable(jit, global_address(jit, masm, pc));
}

// The slow path may give the lazy register its object.
static void require_lazy_arguments(Baseline *jit, int32_t lazy)
{
    registers_forget(&jit->registers, lazy, lazy);
    baseline_slow_case(
        jit, SLOW_EXPECTED, masm_branch_if_not_empty(&jit->masm, frame_address(lazy)));
}

EMITTER(get_argument)
{
    jit->may_deopt = false;
    Reg index = baseline_index(jit, pc->c, VALUE_T1, false);
    ValueRegs result = baseline_new_value(jit);
    require_lazy_arguments(jit, pc->b);
    masm_load32(masm, REG_T0, FRAME_FIELD(count));
    baseline_guard(jit, masm_branch32(masm, IF_ABOVE_OR_EQUAL, index, REG_T0));
    masm_sub_pointer(masm, REG_T0, index, REG_T0);
    masm_load_value(masm, result, address_indexed(REG_FRAME, REG_T0, TIMES_8, 0));
    baseline_set(jit, pc->a, result, KNOWN_NOTHING);
}

EMITTER(count_arguments)
{
    ValueRegs result = baseline_new_value(jit);
    require_lazy_arguments(jit, pc->b);
    masm_load32(masm, result.payload, FRAME_FIELD(count));
    baseline_set_int32(jit, pc->a, result);
}
