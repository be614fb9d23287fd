// Emits the rare paths: exits, polls, landings for invalidation points, and calls of the routines.
#include "jit/optimizing/emitter/emitter.h"

#include "assembler/shadows.h"
#include "runtime/execution/site_profile.h"

Detour *add_detour(Emitter *e, DetourKind kind, Jump jump)
{
    graph_push(e->graph, &e->detours,
        (Detour) {
            .kind = kind, .node = e->node, .jumps = { jump }, .rejoin = masm_label(e->masm) });
    return &e->detours.items[e->detours.count - 1];
}

static StackMap describe_exit(Emitter *e)
{
    const Node *node = e->node;
    StackMap map = describe_state(e, node->is_pinned ? MAP_FORCED_EXIT : MAP_EXIT);
    map.blamed_code = node->origin->code;
    map.blamed_site = code_offset_of(map.blamed_code, node->pc);
    map.exit_count = map.blamed_code->optimizations->exit_counts[map.blamed_site];
    return map;
}

static bool is_same_exit(const StackMap *left, const StackMap *right)
{
    return left->first_entry == right->first_entry && left->frame == right->frame
        && left->kind == right->kind && left->blamed_code == right->blamed_code
        && left->blamed_site == right->blamed_site;
}

void exit_by(Emitter *e, Jump jump)
{
    if (!e->node->state || !jump.first) {
        masm_link_here(e->masm, jump);
        return;
    }
    StackMap map = describe_exit(e);
    Detour *shared = e->shared_exit ? &e->detours.items[e->shared_exit - 1] : NULL;
    if (shared && is_same_exit(&shared->map, &map)) {
        jump_list_add(&shared->jumps, jump);
        return;
    }
    add_detour(e, DETOUR_LEAVE, jump)->map = map;
    e->shared_exit = e->detours.count;
}

void exit_and_undo(Emitter *e, Jump jump, Reg reg, MasmOperand operand)
{
    StackMap map = describe_exit(e);
    Detour *detour = add_detour(e, DETOUR_LEAVE, jump);
    detour->map = map;
    detour->undoes = true;
    detour->reg = reg;
    detour->operand = operand;
}

EMIT(exit)
{
    masm_call_address(masm, ROUTINE(leave));
    add_map(e, describe_exit(e));
}

EMIT(poll)
{
    StackMap map = describe_safepoint(e, MAP_POLL);
    Jump is_asked = masm_branch_pointer(masm, IF_ABOVE, REG_FRAME, AT(REG_VM, Vm, register_limit));
    add_detour(e, DETOUR_LEAVE, is_asked)->map = map;
}

void add_invalidation_point(Emitter *e, StackMap map)
{
    add_detour(e, DETOUR_LEAVE, (Jump) { 0 })->map = map;
    e->shadow = masm_label(e->masm);
    e->is_in_shadow = true;
}

void end_shadow(Emitter *e)
{
    if (e->is_in_shadow)
        masm_end_shadow(e->masm, e->shadow, shadow_size_for_jump());
    e->is_in_shadow = false;
}

// Gives whether the code may go on afterwards.
static bool emit_leave(Emitter *e, MacroAssembler *masm, const Detour *detour)
{
    Label start = masm_label(masm);
    if (detour->undoes)
        masm_arithmetic(masm, detour->node->variant == MASM_ADD ? MASM_SUB : MASM_ADD, WIDTH_32,
            detour->reg, detour->reg, detour->operand);
    if (detour->map.kind == MAP_POLL)
        masm_move32(masm, REG_T0, immediate(detour->node->variant));
    masm_call_address(masm, ROUTINE(leave));
    PendingMap *pending = add_map(e, detour->map);
    pending->point = detour->rejoin;
    pending->landing = start;
    return detour->map.kind == MAP_POLL;
}

static void emit_detour(Emitter *e, MacroAssembler *masm, const Detour *detour)
{
    switch (detour->kind) {
    case DETOUR_LEAVE:
        if (!emit_leave(e, masm, detour))
            return;
        break;
    case DETOUR_PREPARE:
        masm_move(masm, REG_ARGUMENT1, immediate_pointer(e->graph->result));
        masm_call_address(masm, ROUTINE(prepare));
        break;
    case DETOUR_ALLOCATE:
        masm_move32(masm, REG_T0, immediate(detour->node->bits));
        masm_call_address(masm, ROUTINE(allocate));
        masm_move(masm, detour->reg, REG_T0);
        break;
    case DETOUR_TRUNCATE:
        masm_move_double(masm, FLOAT_T0, detour->number);
        masm_call_address(masm, ROUTINE(truncate_double));
        masm_move32(masm, detour->reg, REG_T0);
        break;
    case DETOUR_CONVERT:
        masm_convert_int32_to_double(masm, detour->number, detour->reg);
        break;
    }
    masm_jump_to(masm, detour->rejoin);
}

void emit_detours(Emitter *e)
{
    end_shadow(e);
    for (uint32_t index = 0; index < e->detours.count; index++) {
        Detour *detour = &e->detours.items[index];
        mark_source(e, detour->node, detour->kind == DETOUR_LEAVE ? "exit" : "slow case");
        masm_link_list_here(e->masm, &detour->jumps);
        emit_detour(e, e->masm, detour);
    }
    // The last return address must lie inside the code.
    masm_breakpoint(e->masm);
}
