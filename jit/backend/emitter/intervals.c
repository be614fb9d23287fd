// Finds how long each value lives, where it is wanted, and which spill slot it has.
//
// An interval is one range of positions, with no holes. A value that enters a loop lives to its
// end.
#include "jit/backend/emitter/emitter.h"

typedef struct Slot {
    uint32_t end; // Of its latest owner's interval.
    int32_t variable; // Phis of one variable keep to its slots, so that few need moving.
} Slot;

typedef struct Intervals {
    Graph *graph;
    Emitter *emitter;
    Block *block;
    uint32_t position, mark;
    const State *state; // The latest, which is noted once no more nodes share it.
    uint32_t state_position;
    GRAPH_VECTOR(Slot) slots;
    uint32_t next_safepoint;
} Intervals;

static void begin_interval(const Intervals *in, Node *value, uint32_t position)
{
    value->mark = in->mark;
    value->uses = value->last_use = NULL;
    value->phi = NULL;
    value->position = value->end = position;
    value->spill_slot = value->hint = 0;
    value->survivor = 0;
    value->needs_clean = false;
}

static void add_survivor(Intervals *in, Node *value)
{
    __auto_type survivors = &in->emitter->survivors;
    if (survivors->count == UINT16_MAX)
        graph_fail(in->graph, "it is too complex");
    graph_push(in->graph, survivors, value);
    value->survivor = (uint16_t)survivors->count;
}

static void extend(Intervals *in, Node *value, uint32_t position)
{
    if (value->mark != in->mark) {
        begin_interval(in, value, 0);
        if (value->kind == NODE_home && value->bits < in->graph->own_slots)
            add_survivor(in, value);
    }
    for (Loop *loop = in->block->loop; loop && value->end < loop->header->position;
         loop = loop->outer) {
        NodeList *link = GRAPH_NEW(in->graph, NodeList);
        *link = (NodeList) { value, loop->invariants };
        loop->invariants = link;
    }
    value->end = MAX(value->end, position);
}

static void add_use(Intervals *in, Node *value, bool needs_register)
{
    Use *use = GRAPH_NEW(in->graph, Use);
    use->position = in->position;
    use->needs_register = needs_register;
    *(value->uses ? &value->last_use->next : &value->uses) = use;
    value->last_use = use;
}

static void note_state(Intervals *in)
{
    for (const State *state = in->state; state; state = state->outer) {
        graph_spend(in->graph, state->count / 2);
        for (const StateEntry *entry = state->entries; entry < state->entries + state->count;
             entry++) {
            Node *value = entry->value;
            if (!value->is_removed && !node_is_constant(value))
                extend(in, value, in->state_position);
            else if (value->mark != in->mark)
                begin_interval(in, value, 0);
        }
    }
    in->state = NULL;
}

// Other constants go into the instructions that use them.
static bool wants_register(const Emitter *e, const Node *user, uint32_t index)
{
    const Node *input = user->inputs[index];
    if (!node_is_constant(input))
        return input->kind != NODE_frame && input->kind != NODE_vm;
    if (user->kind == NODE_load || user->kind == NODE_store)
        return !index && !is_near_vm(e, input);
    return form_is_real(input->form) && user->kind != NODE_phi;
}

static bool is_question(const Node *node)
{
    return node->kind == NODE_check || node->kind == NODE_branch || node->kind == NODE_test;
}

static bool reads_low_half(const Node *user, uint32_t index)
{
    if (user->kind == NODE_store)
        return index == 1 && user->variant < MEMORY_FLOAT32;
    return user->kind == NODE_integer || user->kind == NODE_exact || user->kind == NODE_shift
        || user->kind == NODE_to_double || (is_question(user) && user->variant == PREDICATE_INT32);
}

// Whether the instruction can take this operand straight from memory, on a CPU that has such forms.
static bool takes_slot(const Node *user, uint32_t index)
{
    if (is_question(user))
        return user->variant == PREDICATE_INT32 || (user->variant == PREDICATE_WORD && index);
    return (user->kind == NODE_integer || user->kind == NODE_exact)
        && (index || user->variant != MASM_SUB);
}

static void note_input(Intervals *in, const Node *user, uint32_t index)
{
    Node *input = user->inputs[index];
    extend(in, input, in->position);
    input->needs_clean |= !reads_low_half(user, index);
    if (!in->block->is_cold && wants_register(in->emitter, user, index))
        add_use(in, input, !takes_slot(user, index));
}

static void note_call(const Intervals *in)
{
    for (Loop *loop = in->block->loop; loop && !loop->first_call; loop = loop->outer)
        loop->first_call = in->position;
}

static void note_node(Intervals *in, Node *node)
{
    begin_interval(in, node, in->position += 2);
    for (uint32_t index = 0; index < node->input_count; index++)
        note_input(in, node, index);
    if ((node->flags & NODE_CALLS) && !in->block->is_cold)
        note_call(in);
    bool calls_c = node->kind == NODE_math || node->kind == NODE_query || node->kind == NODE_helper;
    if ((calls_c || (node->flags & NODE_CALLS)) && !in->block->is_cold)
        graph_push(in->graph, &in->emitter->calls, node);
    if (node_is_safepoint(node))
        graph_push(in->graph, &in->emitter->safepoints, (Safepoint) { .node = node });
    if (!node->state)
        return;
    if (node->state != in->state)
        note_state(in);
    in->state = node->state;
    in->state_position = in->position + 1;
}

// The operand whose register the result can take, or NULL.
static Node *operand_in_place(const Node *node)
{
    bool is_arithmetic = node->kind == NODE_integer || node->kind == NODE_exact
        || node->kind == NODE_shift || node->kind == NODE_real;
    Node *left = is_arithmetic ? node->inputs[0] : NULL;
    return left && left->block == node->block && !left->phi && left->kind != NODE_phi
            && left->end <= node->position + 1
        ? left
        : NULL;
}

static void note_phi_inputs(Intervals *in, const Block *from)
{
    FOR_EACH_IN(phi, from->successors[0]->phis)
    {
        Node *input = phi->inputs[from->position_in_successor];
        note_input(in, phi, from->position_in_successor);
        // A back edge is taken more often than the way out of its loop.
        if (!input->phi || !block_is_header(input->phi->block)
            || !loop_spans(input->phi->block->loop, input->block))
            input->phi = phi;
        // The whole calculation is best made in the phi's register.
        for (Node *each = operand_in_place(input); each; each = operand_in_place(each))
            each->phi = phi;
    }
}

// The next iteration wants again what this one did.
static void note_loop_end(Intervals *in, const Loop *loop)
{
    for (const NodeList *each = loop->invariants; each; each = each->next) {
        Node *value = each->node;
        value->end = MAX(value->end, in->position + 1);
        if (value->uses && value->last_use->position > loop->header->position)
            add_use(in, value, false);
    }
}

static void note_block(Intervals *in, Block *block)
{
    in->block = block;
    block->position = in->position += 2;
    if (block_is_header(block) && block->loop->outer)
        block->loop->outer->has_inner_loop = true;
    FOR_EACH_IN(phi, block->phis)
    begin_interval(in, phi, block->position);
    FOR_EACH_NODE_OF(node, block)
    note_node(in, node);
    note_state(in);
    if (block->terminator->kind == NODE_jump)
        note_phi_inputs(in, block);
    for (const Loop *loop = block->loop; loop && loop->last == block; loop = loop->outer)
        note_loop_end(in, loop);
}

static void note_pressure(int32_t *changes, const Node *value)
{
    if (!value->form || form_is_real(value->form) || !value->uses)
        return;
    changes[value->position / 2]++;
    changes[value->last_use->position / 2]--;
}

// Only innermost loops are measured.
static void find_pressures(Graph *graph, uint32_t last_position)
{
    int32_t *changes = NULL;
    FOR_EACH_BLOCK(block, graph)
    {
        Loop *loop = block->loop;
        if (!loop || loop->has_inner_loop)
            continue;
        changes = changes ?: GRAPH_ARRAY(graph, int32_t, last_position / 2 + 1);
        FOR_EACH_IN(phi, block->phis)
        note_pressure(changes, phi);
        FOR_EACH_IN(node, block->first)
        note_pressure(changes, node);
        if (block != loop->last)
            continue;
        int32_t count = 0;
        for (uint32_t index = loop->header->position / 2; index <= block->terminator->position / 2;
             index++) {
            count += changes[index];
            loop->general_pressure = MAX(loop->general_pressure, count);
        }
    }
}

static void assign_slot(Intervals *in, Node *value, int32_t variable)
{
    uint32_t index = 0;
    const Slot *slots = in->slots.items;
    while (index < in->slots.count
        && (slots[index].end >= value->position || slots[index].variable != variable))
        index++;
    graph_spend(in->graph, index / 8);
    if (index == in->slots.count)
        graph_push(in->graph, &in->slots, (Slot) { .variable = variable });
    in->slots.items[index].end = value->end;
    value->spill_slot = in->graph->own_slots + (int32_t)index;

    const Safepoint *safepoints = in->emitter->safepoints.items;
    uint32_t count = in->emitter->safepoints.count, *next = &in->next_safepoint;
    while (*next < count && safepoints[*next].node->position <= value->position)
        ++*next;
    if (*next < count && safepoints[*next].node->position < value->end)
        add_survivor(in, value);
}

void find_intervals(Emitter *e)
{
    enum { MAX_VARIABLE_SLOTS = 128 };
    Graph *graph = e->graph;
    Intervals in = { .graph = graph, .emitter = e, .mark = graph_new_mark(graph) };
    FOR_EACH_BLOCK(block, graph)
    note_block(&in, block);
    find_pressures(graph, in.position);
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_IN(phi, block->phis)
        {
            bool is_own = phi->variable < MIN(graph->own_slots, MAX_VARIABLE_SLOTS);
            assign_slot(&in, phi, is_own ? phi->variable : 0);
        }
        FOR_EACH_IN(node, block->first)
        {
            if (node->form)
                assign_slot(&in, node, 0);
        }
    }
    e->spill_count = (int32_t)in.slots.count;
    e->slot_count = graph->slot_count + e->spill_count + 1;
    if (e->slot_count > UINT16_MAX - REGISTER_COUNT)
        graph_fail(graph, "its frame would be too large");
}

uint32_t next_use(Node *value, uint32_t position)
{
    while (value->uses && value->uses->position < position)
        value->uses = value->uses->next;
    return value->uses ? value->uses->position : UINT32_MAX;
}

bool meets_c_call(const Emitter *e, uint32_t after, uint32_t before)
{
    uint32_t low = 0;
    for (uint32_t high = e->calls.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (e->calls.items[middle]->position <= after)
            low = middle + 1;
        else
            high = middle;
    }
    const Node *call = low < e->calls.count ? e->calls.items[low] : NULL;
    return call && call->position + 1 < before && !(call->flags & NODE_CALLS);
}
