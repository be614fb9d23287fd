// Removes phis that merge one value, and folds what that and other passes have laid open.
#include "jit/backend/graph.h"

static void resolve_inputs(Node *node)
{
    for (uint32_t index = 0; index < node->input_count; index++)
        node->inputs[index] = node_resolve(node->inputs[index]);
}

static Node *only_input(Node *phi)
{
    Node *only = NULL;
    resolve_inputs(phi);
    for (uint32_t index = 0; index < phi->input_count; index++) {
        Node *input = phi->inputs[index];
        if (input != phi && only && !nodes_are_same(input, only))
            return NULL;
        only = input == phi ? only : input;
    }
    return only;
}

static bool remove_trivial_phis(Graph *graph)
{
    bool has_removed = false;
    FOR_EACH_BLOCK(block, graph)
    {
        graph_spend(graph, 1);
        for (Node **link = &block->phis, *phi; (phi = *link);) {
            graph_spend(graph, phi->input_count);
            phi->replacement = only_input(phi);
            has_removed |= !!phi->replacement;
            if (phi->replacement)
                *link = phi->next;
            else
                link = &phi->next;
        }
    }
    return has_removed;
}

// The graph's latest mark is on the states that are done.
static bool refold(void *context, Node *node)
{
    Graph *graph = context;
    resolve_inputs(node);
    // A guard that has gone was implied by its own.
    while (node->guard && node->guard->replacement)
        node->guard = node->guard->guard;
    Node *folded = node_fold(graph, node);
    if (folded != node) {
        node->replacement = folded;
        return false;
    }
    for (State *state = node->state; state && state->mark != graph->last_mark;
         state = state->outer) {
        state->mark = graph->last_mark;
        FOR_EACH_ENTRY(entry, state)
        entry->value = node_resolve(entry->value);
    }
    return true;
}

void graph_simplify(Graph *graph)
{
    while (remove_trivial_phis(graph))
        continue;
    graph_new_mark(graph);
    FOR_EACH_BLOCK(block, graph)
    {
        block_filter(block, refold, graph);
        refold(graph, block->terminator);
    }
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_IN(phi, block->phis)
        resolve_inputs(phi);
    }
}
