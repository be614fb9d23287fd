// Removes the write barriers that can tell the collector nothing.
//
// A base is *covered* if it has been allocated, or has had a barrier, since the last node that
// could collect. Stores near its start then need none. An allocation can collect too, but its
// routine then dirties the card of everything that the frame holds.
#include "jit/backend/graph.h"

#include "jit/write_barrier.h"

#include <string.h>

// A block's `outgoing` has this many bases, the latest first. Any may be NULL.
enum { MAX_COVERED = 8 };

static bool is_covered(Node *const *covered, const Node *base)
{
    for (unsigned index = 0; index < MAX_COVERED; index++) {
        if (covered[index] && nodes_are_same(covered[index], base))
            return true;
    }
    return false;
}

static void cover(Node **covered, Node *base)
{
    memmove(covered + 1, covered, (MAX_COVERED - 1) * sizeof(Node *));
    covered[0] = base;
}

// A loop polls, so nothing is carried into one.
static void start_from_predecessors(Graph *graph, const Block *block, Node **covered)
{
    if (!block->predecessor_count || block_is_header(block))
        return;
    graph_spend(graph, block->predecessor_count);
    for (unsigned index = 0; index < MAX_COVERED; index++) {
        Node *base = block->predecessors[0]->outgoing[index];
        for (uint32_t other = 1; base && other < block->predecessor_count; other++)
            base = is_covered(block->predecessors[other]->outgoing, base) ? base : NULL;
        covered[index] = base;
    }
}

static bool may_point_to_heap(const Node *value)
{
    if (node_is_constant(value))
        return write_barrier_is_needed_for(constant_as_value(value));
    // An `element` is the static string of one character.
    return value->form == FORM_TAGGED && (value->types & TYPE_CELL) && value->kind != NODE_element;
}

static void visit_store(Node **covered, Node *store)
{
    Node *base = store->inputs[0];
    const Node *value = store->inputs[1];
    bool is_near_start = base->kind == NODE_allocate
        || (store->barrier == BARRIER_FIELD && write_barrier_reaches(store->bits));
    if (!may_point_to_heap(value) || (is_near_start && is_covered(covered, base)))
        store->barrier = BARRIER_NONE;
    else if (store->barrier == BARRIER_FIELD && is_near_start)
        cover(covered, base);
    else if (store->barrier == BARRIER_ELEMENT_IF_CELL && types_within(value->types, TYPE_CELL))
        store->barrier = BARRIER_ELEMENT;
}

// The frame need not hold a constant.
static void visit_allocation(Node **covered, Node *allocation)
{
    for (unsigned index = 0; index < MAX_COVERED; index++) {
        if (covered[index] && node_is_constant(covered[index]))
            covered[index] = NULL;
    }
    cover(covered, allocation);
}

void graph_remove_barriers(Graph *graph)
{
    FOR_EACH_BLOCK(block, graph)
    {
        Node **covered = block->outgoing = GRAPH_ARRAY(graph, Node *, MAX_COVERED);
        start_from_predecessors(graph, block, covered);
        FOR_EACH_IN(node, block->first)
        {
            if (node->barrier)
                visit_store(covered, node);
            else if (node->kind == NODE_allocate)
                visit_allocation(covered, node);
            else if (node->flags & NODE_COLLECTS)
                memset(covered, 0, MAX_COVERED * sizeof(Node *));
        }
    }
}
