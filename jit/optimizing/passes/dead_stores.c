// Removes stores of a structure that the next one overwrites unseen, as in a constructor.
#include "jit/optimizing/graph.h"

static bool stores_structure(const Node *node)
{
    if (node->kind != NODE_store || node->bits || node->input_count != 2)
        return false;
    const Node *value = node->inputs[1];
    return node->variant == MEMORY_WORD && node_is_constant(value) && value->types == TYPE_INTERNAL;
}

// A load at a later offset reads some other word: nothing points to before the start of a cell.
static bool may_see_structures(const Node *node)
{
    if (node->state)
        return true;
    switch (node->kind) {
    case NODE_load:
        return node->bits <= 0;
    case NODE_store:
    case NODE_interior:
    case NODE_integer:
    case NODE_shift:
    case NODE_real:
    case NODE_real_unary:
    case NODE_to_double:
        return false;
    default:
        return true;
    }
}

static bool is_kept(void *unused, Node *node)
{
    return node->kind != NODE_store || !node->is_removed;
}

void graph_remove_dead_stores(Graph *graph)
{
    FOR_EACH_BLOCK(block, graph)
    {
        Node *unseen = NULL;
        FOR_EACH_IN(node, block->first)
        {
            if (stores_structure(node)) {
                if (unseen && unseen->inputs[0] == node->inputs[0])
                    unseen->is_removed = true;
                unseen = node;
            } else if (may_see_structures(node)) {
                unseen = NULL;
            }
        }
        block_filter(block, is_kept, NULL);
    }
}
