// Emits the out-of-line paths: deoptimizations, polls, invalidation landings and calls of routines.
#include "jit/optimizing/emitter/emitter.h"

#include "assembler/shadows.h"

OutOfLinePath *add_out_of_line(Emitter *e, OutOfLineKind kind, Jump jump)
{
    graph_push(e->graph, &e->out_of_line_paths,
        (OutOfLinePath) {
            .kind = kind, .node = e->node, .jumps = { jump }, .rejoin = masm_label(e->masm) });
    return &e->out_of_line_paths.items[e->out_of_line_paths.count - 1];
}

static StackMap describe_deopt(Emitter *e)
{
    const Node *node = e->node;
    StackMap map = describe_state(e, node->is_pinned ? MAP_FORCED_DEOPT : MAP_DEOPT);
    map.blamed_code = node->site->origin->code;
    map.blamed_site = node->site->offset;
    map.deopt_count = node->site->deopts;
    return map;
}

static bool is_same_deopt(const StackMap *left, const StackMap *right)
{
    return left->first_entry == right->first_entry && left->frame == right->frame
        && left->kind == right->kind && left->blamed_code == right->blamed_code
        && left->blamed_site == right->blamed_site;
}

void deopt_by(Emitter *e, Jump jump)
{
    if (!e->node->state || !jump.first) {
        masm_link_here(e->masm, jump);
        return;
    }
    StackMap map = describe_deopt(e);
    OutOfLinePath *shared
        = e->shared_deopt ? &e->out_of_line_paths.items[e->shared_deopt - 1] : NULL;
    if (shared && is_same_deopt(&shared->map, &map)) {
        jump_list_add(&shared->jumps, jump);
        return;
    }
    add_out_of_line(e, OUT_OF_LINE_LEAVE, jump)->map = map;
    e->shared_deopt = e->out_of_line_paths.count;
}

static OutOfLinePath *deopt_with_operands(Emitter *e, Jump jump, Reg reg, MasmOperand operand)
{
    StackMap map = describe_deopt(e);
    OutOfLinePath *path = add_out_of_line(e, OUT_OF_LINE_LEAVE, jump);
    path->map = map;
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
    masm_call_address(masm, ROUTINE(leave));
    add_map(e, describe_deopt(e));
}

EMIT(poll)
{
    StackMap map = describe_safepoint(e, MAP_POLL);
    Jump is_asked = masm_branch_pointer(masm, IF_ABOVE, REG_FRAME, AT(REG_VM, Vm, register_limit));
    add_out_of_line(e, OUT_OF_LINE_LEAVE, is_asked)->map = map;
}

void add_invalidation_point(Emitter *e, StackMap map)
{
    add_out_of_line(e, OUT_OF_LINE_LEAVE, (Jump) { 0 })->map = map;
    e->shadow = masm_label(e->masm);
    e->is_in_shadow = true;
}

void end_shadow(Emitter *e)
{
    if (e->is_in_shadow)
        masm_end_shadow(e->masm, e->shadow, shadow_size_for_jump());
    e->is_in_shadow = false;
}

// Returns whether the code may go on afterwards.
static bool emit_leave(Emitter *e, MacroAssembler *masm, const OutOfLinePath *path)
{
    Label start = masm_label(masm);
    if (path->needs_negative) {
        masm_or32(masm, REG_T0, path->reg, path->operand);
        masm_link_to(
            masm, masm_branch32(masm, IF_GREATER_OR_EQUAL, REG_T0, immediate(0)), path->rejoin);
    }
    if (path->undoes)
        masm_arithmetic(masm, path->node->variant == MASM_ADD ? MASM_SUB : MASM_ADD, WIDTH_32,
            path->reg, path->reg, path->operand);
    if (path->map.kind == MAP_POLL)
        masm_move32(masm, REG_T0, immediate(path->node->variant));
    masm_call_address(masm, ROUTINE(leave));
    PendingMap *pending = add_map(e, path->map);
    pending->point = path->rejoin;
    pending->landing = start;
    return path->map.kind == MAP_POLL;
}

static void emit_out_of_line_path(Emitter *e, MacroAssembler *masm, const OutOfLinePath *path)
{
    switch (path->kind) {
    case OUT_OF_LINE_LEAVE:
        if (!emit_leave(e, masm, path))
            return;
        break;
    case OUT_OF_LINE_PREPARE:
        masm_move(masm, REG_ARGUMENT1, immediate_pointer(e->graph->result));
        masm_call_address(masm, ROUTINE(prepare));
        break;
    case OUT_OF_LINE_ALLOCATE:
        masm_move32(masm, REG_T0, immediate(path->node->bits));
        masm_call_address(masm, ROUTINE(allocate));
        masm_move(masm, path->reg, REG_T0);
        break;
    case OUT_OF_LINE_TRUNCATE:
        masm_move_double(masm, FLOAT_T0, path->number);
        masm_call_address(masm, ROUTINE(truncate_double));
        masm_move32(masm, path->reg, REG_T0);
        break;
    case OUT_OF_LINE_CONVERT:
        masm_convert_int32_to_double(masm, path->number, path->reg);
        break;
    }
    masm_jump_to(masm, path->rejoin);
}

void emit_out_of_line_paths(Emitter *e)
{
    end_shadow(e);
    for (uint32_t index = 0; index < e->out_of_line_paths.count; index++) {
        OutOfLinePath *path = &e->out_of_line_paths.items[index];
        mark_source(e, path->node ? path->node->site : NULL,
            path->kind == OUT_OF_LINE_LEAVE ? "exit" : "slow case");
        masm_link_list_here(e->masm, &path->jumps);
        emit_out_of_line_path(e, e->masm, path);
    }
    // The last return address must lie inside the code.
    masm_breakpoint(e->masm);
}
