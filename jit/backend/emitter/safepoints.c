// Finds exactly which values are live at each call and poll, so that the rest can be cleared.
//
// Intervals are not enough: they cover the paths on which a value is dead too.
#include "jit/backend/emitter/emitter.h"

#include "support/bit_set.h"

#include <string.h>

typedef struct Flow {
    Emitter *emitter;
    uint32_t words;
    uint64_t **live_in; // By block number, without the block's own phis.
    uint64_t *live;
    uint32_t safepoints_left; // Those that the sweep has yet to reach.
    GRAPH_VECTOR(Node *) nodes; // Of one block.
} Flow;

static void note_use(const Flow *flow, const Node *value)
{
    if (!value->is_removed && value->survivor)
        set_add(flow->live, value->survivor - 1);
}

static void note_definition(const Flow *flow, const Node *value)
{
    if (value->survivor)
        set_remove(flow->live, value->survivor - 1);
}

static void note_state(const Flow *flow, State *state)
{
    for (; state; state = state->outer) {
        graph_spend(flow->emitter->graph, state->count / 8);
        FOR_EACH_ENTRY(entry, state)
        note_use(flow, entry->value);
    }
}

static void start_from_successors(const Flow *flow, const Block *block)
{
    memset(flow->live, 0, flow->words * sizeof(uint64_t));
    for (uint32_t index = 0; index < block->successor_count; index++)
        set_merge(flow->live, flow->live_in[block->successors[index]->number], flow->words);
    if (block->terminator->kind != NODE_jump)
        return;
    FOR_EACH_IN(phi, block->successors[0]->phis)
    note_use(flow, phi->inputs[block->position_in_successor]);
}

// Returns whether more is now live on entry to the block.
static bool sweep_block(Flow *flow, const Block *block)
{
    Emitter *e = flow->emitter;
    size_t size = flow->words * sizeof(uint64_t);
    flow->nodes.count = 0;
    FOR_EACH_NODE_OF(node, block)
    graph_push(e->graph, &flow->nodes, node);
    graph_spend(e->graph, (flow->nodes.count + flow->words) / 4);
    start_from_successors(flow, block);
    for (uint32_t index = flow->nodes.count; index--;) {
        const Node *node = flow->nodes.items[index];
        note_definition(flow, node);
        note_state(flow, node->state);
        if (node_is_safepoint(node))
            memcpy(e->safepoints.items[--flow->safepoints_left].live, flow->live, size);
        for (uint32_t input = 0; input < node->input_count; input++)
            note_use(flow, node->inputs[input]);
    }
    FOR_EACH_IN(phi, block->phis)
    note_definition(flow, phi);
    bool has_grown = memcmp(flow->live_in[block->number], flow->live, size) != 0;
    memcpy(flow->live_in[block->number], flow->live, size);
    return has_grown;
}

void find_live_values(Emitter *e)
{
    Graph *graph = e->graph;
    if (!e->safepoints.count)
        return;
    Flow flow = { .emitter = e, .words = e->survivors.count / 64 + 1 };
    flow.live = GRAPH_ARRAY(graph, uint64_t, flow.words);
    flow.live_in = GRAPH_ARRAY(graph, uint64_t *, graph->blocks.count);
    FOR_EACH_BLOCK(block, graph)
    flow.live_in[block->number] = GRAPH_ARRAY(graph, uint64_t, flow.words);
    for (uint32_t index = 0; index < e->safepoints.count; index++)
        e->safepoints.items[index].live = GRAPH_ARRAY(graph, uint64_t, flow.words);
    // Only a loop's header has predecessors that the sweep has already passed.
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        flow.safepoints_left = e->safepoints.count;
        for (uint32_t number = graph->blocks.count; number--;) {
            const Block *block = graph->blocks.items[number];
            has_grown |= sweep_block(&flow, block) && block_is_header(block);
        }
    }
}

static const uint64_t *live_at_current_node(const Emitter *e)
{
    const Safepoint *first = e->safepoints.items;
    for (uint32_t count = e->safepoints.count; count > 1; count -= count / 2) {
        if (first[count / 2].node->position <= e->node->position)
            first += count / 2;
    }
    ASSERT(first->node == e->node);
    return first->live;
}

void visit_live_locations(Emitter *e, void (*visit)(Emitter *e, Location location))
{
    const uint64_t *live = live_at_current_node(e);
    for (unsigned index = 0; index < REGISTER_COUNT; index++) {
        const Node *value = e->registers.values[index];
        if (value && (value->survivor ? set_has(live, value->survivor - 1) : !value->block))
            visit(e, index);
    }
    for (uint32_t word = 0; word <= e->survivors.count / 64; word++) {
        for (uint64_t rest = live[word]; rest; rest &= rest - 1) {
            const Node *value = e->survivors.items[word * 64 + (uint32_t)__builtin_ctzll(rest)];
            // The slot of a dirty register holds some older value.
            if (!(e->registers.dirty & ONLY_REGISTER(register_of(&e->registers, value))))
                visit(e, home_location(e, value));
        }
    }
}
