// Emits calls of C functions. Values stay in the registers that those preserve.
#include "jit/backend/emitter/emitter.h"

RegisterMask registers_preserved_by_c(void)
{
    RegisterMask mask = 0;
    for (unsigned index = 0; index < REGISTER_COUNT; index++) {
        bool is_kept = index < GENERAL_COUNT ? reg_is_preserved_by_c(general_reg(index))
                                             : float_reg_is_preserved_by_c(float_reg(index));
        mask |= (RegisterMask)is_kept << index;
    }
    return mask;
}

static void call_c(Emitter *e, const MasmOperand *arguments, unsigned count)
{
    const Node *node = e->node;
    spill_registers(e, ALL_REGISTERS & ~e->preserved);
    e->graph->language->begin_c_call(e);
    masm_set_arguments(e->masm, arguments, count);
    masm_call_address(e->masm, (const void *)node->bits);
    forget_registers(e, ALL_REGISTERS & ~e->preserved);
}

EMIT(math)
{
    for (uint32_t index = 0; index < node->input_count; index++)
        masm_double_load(
            masm, index ? FLOAT_ARGUMENT1 : FLOAT_ARGUMENT0, use_any(e, node->inputs[index]));
    call_c(e, NULL, 0);
    masm_move_double(masm, define_float(e), FLOAT_RESULT);
}

void define_result(Emitter *e)
{
    Form form = e->node->form;
    if (form && e->node->end > e->node->position)
        masm_load(e->masm,
            form == FORM_BOOLEAN     ? WIDTH_8
                : form == FORM_INT32 ? WIDTH_32
                                     : WIDTH_64,
            define_general(e), MASM_OPERAND(REG_RESULT));
}

EMIT(helper)
{
    MasmOperand arguments[MASM_MAX_ARGUMENTS];
    for (uint32_t index = 0; index < node->input_count; index++) {
        Node *input = node->inputs[index];
        if (input->kind == NODE_frame || input->kind == NODE_vm) {
            arguments[index] = MASM_OPERAND(use_general(e, input));
            continue;
        }
        bool needs_box = !form_is_word(input->form) && !node_is_constant(input);
        arguments[index] = use_boxed(e, input, needs_box ? use_temporary(e) : REG_NONE);
    }
    call_c(e, arguments, node->input_count);
    define_result(e);
}

EMIT(query)
{
    emit_helper_node(e, masm, node);
}
