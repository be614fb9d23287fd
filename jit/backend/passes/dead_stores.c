// Removes stores that a later one overwrites unseen, such as a constructor's structures and the
// `undefined` that a scope's variables start with.
#include "jit/backend/graph.h"

enum { MAX_UNSEEN = 16 };

// Stores of whole words at fixed offsets, which nothing has been able to read yet.
typedef struct Unseen {
    Node *stores[MAX_UNSEEN];
    unsigned count;
} Unseen;

static bool is_plain_access(const Node *node)
{
    return node->variant == MEMORY_WORD && node->input_count == (node->kind == NODE_store ? 2 : 1);
}

static bool stores_structure(const Node *store)
{
    const Node *value = store->inputs[1];
    return !store->bits && node_is_constant(value) && value->types == TYPE_INTERNAL;
}

// Nothing points to before the start of a cell, so a later offset is not its structure's.
static bool may_read(const Node *load, const Node *store)
{
    const Node *base = load->inputs[0], *other = store->inputs[0];
    if (base == other && is_plain_access(load))
        return load->bits == store->bits;
    if (other->kind == NODE_allocate && (base->kind == NODE_frame || base->kind == NODE_home))
        return false;
    return !stores_structure(store) || load->bits <= 0;
}

static void note_load(Unseen *unseen, const Node *load)
{
    for (unsigned index = unseen->count; index--;) {
        if (may_read(load, unseen->stores[index]))
            unseen->stores[index] = unseen->stores[--unseen->count];
    }
}

static void note_store(Unseen *unseen, Node *store)
{
    unsigned index = 0;
    while (index < unseen->count
        && (unseen->stores[index]->inputs[0] != store->inputs[0]
            || unseen->stores[index]->bits != store->bits))
        index++;
    if (index < unseen->count)
        unseen->stores[index]->is_removed = true;
    else if (index == MAX_UNSEEN)
        index--;
    else
        unseen->count++;
    unseen->stores[index] = store;
}

static bool may_read_anything(const Node *node)
{
    if (node->state)
        return true;
    switch (node->kind) {
    case NODE_load:
    case NODE_store:
    case NODE_interior:
    case NODE_integer:
    case NODE_shift:
    case NODE_real:
    case NODE_real_unary:
    case NODE_widen:
    case NODE_narrow:
    case NODE_extend:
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
        Unseen unseen;
        unseen.count = 0;
        FOR_EACH_IN(node, block->first)
        {
            if (may_read_anything(node))
                unseen.count = 0;
            else if (node->kind == NODE_load)
                note_load(&unseen, node);
            else if (node->kind == NODE_store && is_plain_access(node))
                note_store(&unseen, node);
        }
        block_filter(block, is_kept, NULL);
    }
}
