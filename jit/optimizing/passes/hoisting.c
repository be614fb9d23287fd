// Moves what a loop cannot change to its entry.
#include "jit/optimizing/graph.h"

static bool runs_every_turn(const Loop *loop, const Block *block)
{
    for (uint32_t index = 1; index < loop->header->predecessor_count; index++) {
        if (!block_dominates(block, loop->header->predecessors[index]))
            return false;
    }
    return true;
}

static bool is_invariant(const Loop *loop, const Node *node)
{
    for (uint32_t index = 0; index < node->input_count; index++) {
        if (loop_spans(loop, node->inputs[index]->block))
            return false;
    }
    return !(loop->writes & ONLY_REGION(node->region))
        && !(node->guard && loop_spans(loop, node->guard->block));
}

// A check that the loop might never have reached can fail for no good reason. Once any has failed,
// only those that every turn makes are moved, and after that none.
static bool is_worth_moving(Graph *graph, const Loop *loop, const Node *node)
{
    if (node->state && loop->exits >= MAX_EXITS)
        return false;
    bool is_cheap_guess
        = node->kind != NODE_math && node->kind != NODE_query && !(node->state && loop->exits);
    graph_spend(graph, is_cheap_guess ? 1 : loop->header->predecessor_count);
    return is_cheap_guess || runs_every_turn(loop, node->block);
}

// Gives whether the node stays.
static bool hoist(void *graph, Node *node)
{
    Block *block = node->block;
    if (!(node_flags[node->kind] & NODE_IS_PURE) || node->is_pinned)
        return true;
    for (const Loop *loop = block->loop;
         loop && is_invariant(loop, node) && is_worth_moving(graph, loop, node);
         loop = loop->outer) {
        node->block = loop->entry->block;
        if (!node->state)
            continue;
        node->state = loop->entry->state;
        node->origin = loop->entry->origin;
        node->pc = loop->entry->pc;
    }
    if (node->block == block)
        return true;
    block_append(node->block, node);
    return false;
}

void graph_hoist_invariants(Graph *graph)
{
    for (uint32_t number = graph->blocks.count; number--;) {
        const Block *block = graph->blocks.items[number];
        Loop *loop = block->loop;
        if (!loop)
            continue;
        // What leaves the loop for good changes nothing for the next turn.
        if (block->successor_count)
            loop->writes |= block->writes;
        if (block == loop->header && loop->outer)
            loop->outer->writes |= loop->writes;
    }
    FOR_EACH_BLOCK(block, graph)
    {
        if (block->loop && !block->is_cold && block->successor_count)
            block_filter(block, hoist, graph);
    }
}
