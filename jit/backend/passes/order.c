// Numbers the dominator tree, and settles which blocks are cold.
#include "jit/backend/graph.h"

static bool only_leads_to_cold(const Block *block)
{
    for (uint32_t index = 0; index < block->successor_count; index++) {
        const Block *successor = block->successors[index];
        if (!successor->is_cold || successor->number <= block->number)
            return false;
    }
    return !(block->terminator->flags & NODE_LEAVES);
}

static bool only_follows_cold(const Block *block)
{
    for (uint32_t index = 0; index < block->predecessor_count; index++) {
        const Block *predecessor = block->predecessors[index];
        if (!predecessor->is_cold && predecessor->number < block->number)
            return false;
    }
    return block->predecessor_count;
}

void graph_find_order(Graph *graph)
{
    for (uint32_t number = graph->blocks.count; number--;) {
        Block *block = graph->blocks.items[number];
        block->tree_size++;
        if (!block->dominator)
            continue;
        // For now, a position counts from its dominator's.
        block->tree_position = 1 + block->dominator->tree_size;
        block->dominator->tree_size += block->tree_size;
        block->is_cold |= only_leads_to_cold(block);
    }
    FOR_EACH_BLOCK(block, graph)
    {
        block->tree_position += block->dominator ? block->dominator->tree_position : 0;
        block->is_cold |= only_follows_cold(block);
    }
}
