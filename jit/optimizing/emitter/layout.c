// Emits the blocks in order, and the jumps between them.
#include "jit/optimizing/emitter/emitter.h"

typedef void (*NodeEmitter)(Emitter *e, MacroAssembler *masm, Node *node);

#define AS_ENTRY(name) [NODE_##name] = emit_##name##_node,
static const NodeEmitter emitters[NODE_KIND_COUNT] = { FOR_EACH_NODE_EMITTER(AS_ENTRY) };

static bool comes_next(const Emitter *e, const Block *block)
{
    const Block *current = e->block;
    if (block->is_cold != current->is_cold || block->number <= current->number)
        return false;
    for (uint32_t number = current->number + 1; number < block->number; number++) {
        const Block *between = e->graph->blocks.items[number];
        if (!between->is_emitted && between->is_cold == current->is_cold)
            return false;
    }
    return true;
}

static void link_to_block(Emitter *e, Jump jump, Block *block)
{
    if (block->is_emitted)
        masm_link_to(e->masm, jump, block->label);
    else
        jump_list_add(&block->incoming, jump);
}

static void go_to_block(Emitter *e, Block *block)
{
    if (!comes_next(e, block))
        link_to_block(e, masm_jump(e->masm), block);
}

EMIT(jump)
{
    plan_jump(e, e->block);
    emit_planned_moves(e);
    go_to_block(e, e->block->successors[0]);
}

// Returns where to go for one way out of a branch, which may be past a block that would only jump.
static Block *enter_successor(Emitter *e, Block *block)
{
    if (block->terminator->kind == NODE_jump && !block->first) {
        Block *target = block->successors[0];
        bool may_choose = !block_is_header(target) && (target->is_cold || !block->is_cold);
        if (target->registers || may_choose) {
            plan_jump(e, block);
            block->is_emitted = !e->moves.count;
        }
        if (block->is_emitted)
            return target;
    }
    if (!block->registers)
        *(block->registers = GRAPH_NEW(e->graph, Registers)) = e->registers;
    return block;
}

EMIT(branch)
{
    Question question = prepare_question(e, node);
    Block *if_true = enter_successor(e, e->block->successors[0]);
    Block *if_false = enter_successor(e, e->block->successors[1]);
    bool jumps_on = !comes_next(e, if_true) && (comes_next(e, if_false) || !if_false->is_cold);
    link_to_block(e, branch_on_answer(e, question, jumps_on), jumps_on ? if_true : if_false);
    go_to_block(e, jumps_on ? if_false : if_true);
}

EMIT(switch)
{
    const Block *block = e->block;
    masm_move32(masm, REG_T0, use_any(e, node->inputs[0]));
    JumpTable table = masm_jump_table(masm, REG_T0, block->successor_count);
    for (uint32_t index = 0; index < block->successor_count; index++)
        link_to_block(
            e, jump_table_entry(table, index), enter_successor(e, block->successors[index]));
}

EMIT(unreachable)
{
    masm_breakpoint(masm);
}

void mark_source(Emitter *e, const Site *site, const char *note)
{
    CodeSpan span = { .note = note };
    if (site)
        span = (CodeSpan) {
            .site = site->offset, .code = site->origin->code, .origin = site->origin, .note = note
        };
    if (e->graph->map.is_wanted)
        code_map_add_span(&e->graph->map, span);
}

static void emit_block(Emitter *e, Block *block)
{
    MacroAssembler *masm = e->masm;
    const Site *marked = NULL;
    e->block = block;
    block->label
        = block_is_header(block) && !block->is_cold ? masm_aligned_label(masm) : masm_label(masm);
    block->is_emitted = true;
    masm_link_list_to(masm, &block->incoming, block->label);
    registers_adopt(e, block->registers);
    FOR_EACH_NODE_OF(node, block)
    {
        if (node->site != marked)
            mark_source(e, node->site, NULL);
        marked = node->site;
        e->node = node;
        e->pinned = 0;
        emitters[node->kind](e, masm, node);
    }
}

// Returns where the code takes over a frame that is already running.
static Label emit_prologue(Emitter *e, MacroAssembler *masm)
{
    const Graph *graph = e->graph;
    mark_source(e, graph->entry_site, NULL);
    if (!graph->entry_site->offset)
        masm_pop_return_address(masm, AT(REG_FRAME, Frame, return_address));
    Label start = masm_label(masm);
    add_out_of_line(e, OUT_OF_LINE_PREPARE,
        prologue_check_stack(masm, e->slot_count, graph->parameters.keeps_arguments));
    prologue_place_parameters(masm, graph->parameters);
    return start;
}

void graph_emit(Graph *graph)
{
    Emitter e = { .graph = graph, .masm = &graph->masm };
    find_intervals(&e);
    find_live_values(&e);
    graph->start = emit_prologue(&e, e.masm);
    graph->blocks.items[0]->registers = GRAPH_NEW(graph, Registers);
    for (int is_cold = 0; is_cold <= 1; is_cold++) {
        FOR_EACH_BLOCK(block, graph)
        {
            if (!block->is_emitted && block->is_cold == is_cold)
                emit_block(&e, block);
        }
    }
    emit_out_of_line_paths(&e);
    finish_maps(&e);
}
