// Collects the rare paths inside nodes, and emits them after all the blocks.
#include "jit/backend/emitter/emitter.h"

OutOfLinePath *add_out_of_line(Emitter *e, PathEmitter emit, Jump jump)
{
    graph_push(e->graph, &e->out_of_line_paths,
        (OutOfLinePath) {
            .emit = emit, .node = e->node, .jumps = { jump }, .rejoin = masm_label(e->masm) });
    return &e->out_of_line_paths.items[e->out_of_line_paths.count - 1];
}

static void emit_exit_path(Emitter *e, MacroAssembler *masm, const OutOfLinePath *path)
{
    if (path->needs_negative) {
        masm_or32(masm, REG_T0, path->reg, path->operand);
        masm_link_to(
            masm, masm_branch32(masm, IF_GREATER_OR_EQUAL, REG_T0, immediate(0)), path->rejoin);
    }
    if (path->undoes)
        masm_arithmetic(masm, path->node->variant == MASM_ADD ? MASM_SUB : MASM_ADD, WIDTH_32,
            path->reg, path->reg, path->operand);
    e->graph->language->emit_exit(e, path->exit);
}

static OutOfLinePath *add_exit_path(Emitter *e, Jump jump, uint32_t exit)
{
    OutOfLinePath *path = add_out_of_line(e, emit_exit_path, jump);
    path->is_exit = true;
    path->exit = exit;
    return path;
}

void deopt_by(Emitter *e, Jump jump)
{
    if (!e->node->state || !jump.first) {
        masm_link_here(e->masm, jump);
        return;
    }
    uint32_t exit = e->graph->language->describe_exit(e);
    OutOfLinePath *shared = e->shared_exit ? &e->out_of_line_paths.items[e->shared_exit - 1] : NULL;
    if (shared && shared->exit == exit) {
        jump_list_add(&shared->jumps, jump);
        return;
    }
    add_exit_path(e, jump, exit);
    e->shared_exit = e->out_of_line_paths.count;
}

static OutOfLinePath *deopt_with_operands(Emitter *e, Jump jump, Reg reg, MasmOperand operand)
{
    OutOfLinePath *path = add_exit_path(e, jump, e->graph->language->describe_exit(e));
    path->reg = reg;
    path->operand = operand;
    return path;
}

void deopt_and_undo(Emitter *e, Jump jump, Reg reg, MasmOperand operand)
{
    deopt_with_operands(e, jump, reg, operand)->undoes = true;
}

void deopt_if_either_is_negative(Emitter *e, Jump jump, Reg reg, MasmOperand operand)
{
    deopt_with_operands(e, jump, reg, operand)->needs_negative = true;
}

EMIT(deopt)
{
    const Language *language = e->graph->language;
    language->emit_exit(e, language->describe_exit(e));
}

void emit_out_of_line_paths(Emitter *e)
{
    for (uint32_t index = 0; index < e->out_of_line_paths.count; index++) {
        OutOfLinePath *path = &e->out_of_line_paths.items[index];
        e->graph->language->mark_source(
            e, path->node ? path->node->site : NULL, path->is_exit ? "exit" : "slow case");
        masm_link_list_here(e->masm, &path->jumps);
        path->emit(e, e->masm, path);
    }
    // The last return address must lie inside the code.
    masm_breakpoint(e->masm);
}
