// Removes the nodes that nothing needs.
#include "jit/backend/graph.h"

typedef struct Marker {
    Graph *graph;
    uint32_t mark;
    GRAPH_VECTOR(Node *) pending;
} Marker;

static void mark_node(Marker *marker, Node *node)
{
    if (node->mark == marker->mark)
        return;
    node->mark = marker->mark;
    if (node->input_count || node->state)
        graph_push(marker->graph, &marker->pending, node);
}

static void mark_from(Marker *marker, Node *root)
{
    mark_node(marker, root);
    while (marker->pending.count) {
        const Node *node = marker->pending.items[--marker->pending.count];
        for (uint32_t index = 0; index < node->input_count; index++)
            mark_node(marker, node->inputs[index]);
        for (State *state = node->state; state && state->mark != marker->mark;
             state = state->outer) {
            state->mark = marker->mark;
            FOR_EACH_ENTRY(entry, state)
            mark_node(marker, entry->value);
        }
    }
}

static bool is_marked(void *marker, Node *node)
{
    return node->mark == ((const Marker *)marker)->mark;
}

void graph_remove_dead_nodes(Graph *graph, bool keeps_loop_entries)
{
    Marker marker = { .graph = graph, .mark = graph_new_mark(graph) };
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_NODE_OF(node, block)
        {
            uint8_t flags = node->flags;
            if ((flags & NODE_HAS_EFFECT) || ((flags & NODE_CHECKS) && node->state)
                || (node->kind == NODE_loop_entry && keeps_loop_entries))
                mark_from(&marker, node);
        }
    }
    FOR_EACH_BLOCK(block, graph)
    {
        block_filter(block, is_marked, &marker);
        for (Node **link = &block->phis; *link;) {
            if (is_marked(&marker, *link))
                link = &(*link)->next;
            else
                *link = (*link)->next;
        }
    }
}
