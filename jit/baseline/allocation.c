// Emitters that allocate literals, closures and scopes in line, as their layouts say.
#include "jit/baseline/compiler.h"
#include "jit/cell_layout.h"
#include "jit/inline_allocation.h"
#include "runtime/objects/array.h"

// Each of these two may clobber T0.
static MasmOperand initial_value(Baseline *jit, const InitialField *field, Reg scope)
{
    switch (field->source) {
    case FROM_REGISTER:
        return baseline_peek(jit, (int32_t)field->bits, VALUE_T0);
    case FROM_SCOPE_FIELD:
        return MASM_VALUE_OPERAND(address_at(scope, field->offset));
    default:
        ASSERT(field->source == FROM_CONSTANT);
        return MASM_VALUE_OPERAND(CONSTANT(field->bits));
    }
}

static MasmOperand initial_pointer(Baseline *jit, const InitialField *field, Reg cell, Reg scope)
{
    switch (field->source) {
    case FROM_SCOPE:
        return MASM_OPERAND(scope);
    case FROM_SCOPE_FIELD:
        return MASM_OPERAND(address_at(scope, field->offset));
    case FROM_INTERIOR:
        masm_lea(&jit->masm, REG_T0, address_at(cell, (int32_t)field->bits));
        return MASM_OPERAND(REG_T0);
    default:
        ASSERT(field->source == FROM_CONSTANT);
        return MASM_OPERAND(baseline_embed(jit, (const void *)(intptr_t)field->bits));
    }
}

// The cell is young, so this needs no write barrier.
static void initialize_field(Baseline *jit, const InitialField *field, Reg cell, Reg scope)
{
    MacroAssembler *masm = &jit->masm;
    Address address = address_at(cell, field->offset);
    if (field->role == FIELD_ARRAY_SIZES) {
        masm_store32(
            masm, FIELD(cell, Array, elements.capacity), immediate(field_array_capacity(field)));
        if (field_array_length(field))
            masm_store32(masm, address, immediate(field_array_length(field)));
    } else if (field_holds_value(field)) {
        MasmOperand value = initial_value(jit, field, scope);
        masm_store_value(masm, address, value);
    } else {
        MasmOperand pointer = initial_pointer(jit, field, cell, scope);
        masm_store_pointer(masm, address, pointer);
    }
}

// Serves every instruction that has a layout.
EMITTER(new_object)
{
    CellLayout layout;
    LayoutStatus status = cell_layout_of_instruction(&layout, jit->code, pc);
    if (status != LAYOUT_READY) {
        baseline_call_slow_path(jit, status == LAYOUT_UNSEEN ? SLOW_UNFORESEEN : SLOW_HARMLESS);
        return;
    }
    Reg scope = REG_NONE;
    if (layout.uses_scope)
        scope = baseline_value(jit, layout.scope, VALUE_T1).payload;
    ValueRegs cell = baseline_new_value(jit);
    baseline_slow_case(jit, SLOW_HARMLESS, inline_allocate(masm, cell.payload, layout.size));
    for (uint32_t index = 0; index < layout.field_count; index++)
        initialize_field(jit, &layout.fields[index], cell.payload, scope);

    masm_box_cell(masm, cell, cell.payload);
    baseline_set(jit, pc->a, cell, KNOWN_NOTHING);
    if (layout.structure)
        registers_set_fact(&jit->registers,
            (Fact) { pc->a, KNOWN_TYPE(layout.structure->type), layout.structure });
}

EMITTER(new_function)
{
    // Only the slow path records that a function has a second closure.
    const Code *code = jit->code->tables->functions[pc->c];
    if (code && code->has_many_closures)
        baseline_emit_new_object(jit, masm, pc);
    else
        baseline_call_slow_path(jit, SLOW_UNFORESEEN);
}
