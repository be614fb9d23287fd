// Emits the ways out to the interpreter: deoptimizations, polls and invalidation landings.
#include "jit/optimizing/emitter/script_emitter.h"

#include "assembler/shadows.h"

static uint32_t add_exit(Emitter *e, StackMap map)
{
    __auto_type exits = &script_emitter(e)->exits;
    graph_push(e->graph, exits, map);
    return exits->count - 1;
}

static bool is_same_deopt(const StackMap *left, const StackMap *right)
{
    return left->first_entry == right->first_entry && left->frame == right->frame
        && left->kind == right->kind && left->blamed_code == right->blamed_code
        && left->blamed_site == right->blamed_site;
}

uint32_t describe_deopt(Emitter *e)
{
    const Node *node = e->node;
    StackMap map = describe_state(e, node->is_pinned ? MAP_FORCED_DEOPT : MAP_DEOPT);
    map.blamed_code = node->site->origin->code;
    map.blamed_site = node->site->offset;
    map.deopt_count = node->site->deopts;
    __auto_type exits = &script_emitter(e)->exits;
    return exits->count && is_same_deopt(&exits->items[exits->count - 1], &map) ? exits->count - 1
                                                                                : add_exit(e, map);
}

static PendingMap *call_leave(Emitter *e, uint32_t exit)
{
    masm_call_address(e->masm, ROUTINE(leave));
    return add_map(e, script_emitter(e)->exits.items[exit]);
}

void emit_leave(Emitter *e, uint32_t exit)
{
    call_leave(e, exit);
}

static void add_leaving_path(Emitter *e, PathEmitter emit, Jump jump, StackMap map)
{
    OutOfLinePath *path = add_out_of_line(e, emit, jump);
    path->is_exit = true;
    path->exit = add_exit(e, map);
}

// The routine comes back if it has only had to keep house.
static void emit_poll_path(Emitter *e, MacroAssembler *masm, const OutOfLinePath *path)
{
    masm_move32(masm, REG_T0, immediate(path->node->variant));
    call_leave(e, path->exit);
    masm_jump_to(masm, path->rejoin);
}

EMIT(poll)
{
    StackMap map = describe_safepoint(e, MAP_POLL);
    Jump is_asked = masm_branch_pointer(masm, IF_ABOVE, REG_FRAME, AT(REG_VM, Vm, register_limit));
    add_leaving_path(e, emit_poll_path, is_asked, map);
}

static void emit_landing(Emitter *e, MacroAssembler *masm, const OutOfLinePath *path)
{
    Label landing = masm_label(masm);
    PendingMap *pending = call_leave(e, path->exit);
    pending->point = path->rejoin;
    pending->landing = landing;
}

void add_invalidation_point(Emitter *e, StackMap map)
{
    ScriptEmitter *s = script_emitter(e);
    add_leaving_path(e, emit_landing, (Jump) { 0 }, map);
    s->shadow = masm_label(e->masm);
    s->is_in_shadow = true;
}

void end_shadow(Emitter *e)
{
    ScriptEmitter *s = script_emitter(e);
    if (s->is_in_shadow)
        masm_end_shadow(e->masm, s->shadow, shadow_size_for_jump());
    s->is_in_shadow = false;
}
