// Emits the blocks in order, and the jumps between them.
#include "jit/backend/emitter/emitter.h"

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
    go_to_block(e, thread_jump(e, e->block));
}

// Returns where to go for one way out of a branch, which may be past a block that would only jump.
static Block *enter_successor(Emitter *e, Block *block)
{
    if (block->terminator->kind == NODE_jump && !block->first && !block->registers) {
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

static void emit_block(Emitter *e, Block *block)
{
    MacroAssembler *masm = e->masm;
    const Language *language = e->graph->language;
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
            language->mark_source(e, node->site, NULL);
        marked = node->site;
        e->node = node;
        e->pinned = e->fused_registers;
        e->fused_registers = 0;
        language->emitters[node->kind](e, masm, node);
    }
}

void emitter_plan(Emitter *e, Graph *graph)
{
    *e = (Emitter) {
        .graph = graph, .masm = &graph->masm, .preserved = registers_preserved_by_c()
    };
    find_intervals(e);
    find_live_values(e);
}

void emit_blocks(Emitter *e)
{
    Graph *graph = e->graph;
    graph->blocks.items[0]->registers = GRAPH_NEW(graph, Registers);
    for (int is_cold = 0; is_cold <= 1; is_cold++) {
        FOR_EACH_BLOCK(block, graph)
        {
            if (!block->is_emitted && block->is_cold == is_cold)
                emit_block(e, block);
        }
    }
}
