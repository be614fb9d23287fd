// Makes blocks, the edges between them, and the phis where edges meet.
#include "jit/optimizing/builder/builder.h"

#include <string.h>

static Block *block_create(Builder *b, Block *dominator, uint32_t predecessor_count)
{
    Graph *graph = b->graph;
    Block *block = GRAPH_NEW(graph, Block);
    block->number = graph->blocks.count;
    block->dominator = dominator;
    block->depth = dominator ? dominator->depth + 1 : 0;
    block->loop = b->loop;
    block->end = &block->first;
    block->predecessors = GRAPH_ARRAY(graph, Block *, predecessor_count);
    graph_push(graph, &graph->blocks, block);
    return block;
}

static void enter_block(Builder *b, Block *block)
{
    if (block->depth >= b->dominator_capacity) {
        b->dominator_capacity = 2 * block->depth + 16;
        Block **grown = GRAPH_ARRAY(b->graph, Block *, b->dominator_capacity);
        for (uint32_t depth = 0; depth < b->dominator_count; depth++)
            grown[depth] = b->dominators[depth];
        b->dominators = grown;
    }
    for (Block *each = block; each && !dominates_here(b, each); each = each->dominator) {
        graph_spend(b->graph, 1);
        b->dominators[each->depth] = each;
    }
    b->dominator_count = block->depth + 1;
    b->block = block;
}

void begin_first_block(Builder *b)
{
    enter_block(b, block_create(b, NULL, 0));
}

static Block *terminate(Builder *b, const Node *pattern, uint32_t successor_count)
{
    Block *block = b->block;
    Node *node = block->terminator = node_create(b->graph, pattern);
    node->block = block;
    node->site = b->step.site;
    block->successors = GRAPH_ARRAY(b->graph, Block *, successor_count);
    block->successor_count = successor_count;
    b->block = NULL;
    return block;
}

void end_block(Builder *b, const Node *terminator)
{
    if (b->block)
        terminate(b, terminator, 0);
}

// A block that only `from` leads to.
static Block *add_successor(Builder *b, Block *from, uint32_t position)
{
    Block *block = from->successors[position] = block_create(b, from, 1);
    block->predecessors[block->predecessor_count++] = from;
    block->is_cold = from->is_cold;
    return block;
}

static Edge *add_edge(Builder *b, Join *join, Node *value)
{
    Edge *edge = GRAPH_NEW(b->graph, Edge);
    *edge = (Edge) { .next = join->edges,
        .from = terminate(b, &(Node) { .kind = NODE_jump }, 1),
        .registers = b->registers,
        .versions = b->versions,
        .value = value };
    b->owns_registers = b->owns_versions = false;
    join->edges = edge;
    join->count++;
    return edge;
}

void jump_to(Builder *b, Join *join, Node *value)
{
    if (b->block)
        add_edge(b, join, value);
}

void branch_to(Builder *b, Predicate predicate, Join *join, Node *value)
{
    if (!b->block)
        return;
    Node *inputs[2], pattern = { .kind = NODE_branch, .inputs = inputs };
    Answer answer = apply_predicate(b, predicate, &pattern);
    if (answer == ANSWER_YES)
        jump_to(b, join, value);
    if (answer != ANSWER_UNKNOWN)
        return;
    Block *from = terminate(b, &pattern, 2);
    b->block = add_successor(b, from, 0);
    add_edge(b, join, value)->branch = from->terminator;
    enter_block(b, add_successor(b, from, 1));
    learn_answer(b, from->terminator, false);
}

void switch_to(Builder *b, Node *index, Join **joins, uint32_t count)
{
    if (!b->block)
        return;
    if (node_is_constant(index)) {
        jump_to(b, joins[index->bits], NULL);
        return;
    }
    Block *from = terminate(b, &(Node) { .kind = NODE_switch, INPUTS(index) }, count);
    for (uint32_t position = 0; position < count; position++) {
        const Edge *latest = joins[position]->edges;
        if (latest && latest->from->dominator == from) {
            from->successors[position] = latest->from;
            continue;
        }
        b->block = add_successor(b, from, position);
        jump_to(b, joins[position], NULL);
    }
}

static Block *common_dominator(Graph *graph, Block *left, Block *right)
{
    while (left != right) {
        graph_spend(graph, 1);
        if (left->depth > right->depth)
            left = left->dominator;
        else
            right = right->dominator;
    }
    return left;
}

static void add_predecessor(Block *block, Block *from)
{
    from->successors[0] = block;
    from->position_in_successor = block->predecessor_count;
    block->predecessors[block->predecessor_count++] = from;
}

enum { EDGE_VALUE = -1 };

static Node *edge_input(Builder *b, const Edge *edge, int32_t index)
{
    Node *input = index == EDGE_VALUE ? edge->value : edge->registers[index];
    return input ? input : b->undefined;
}

// An int32 that has been unboxed on the way need not make the phi a boxed one.
static Node *phi_input(Builder *b, const Edge *edge, int32_t index)
{
    Node *input = edge_input(b, edge, index);
    const Block *block = edge->from;
    if (!input->unboxed)
        return input;
    for (; block->depth > input->unboxed->block->depth; block = block->dominator)
        graph_spend(b->graph, 1);
    return block == input->unboxed->block ? input->unboxed : input;
}

static Node *merge(Builder *b, const Join *join, int32_t index)
{
    Node *first = edge_input(b, join->edges, index);
    const Edge *edge = join->edges;
    while (edge && nodes_are_same(edge_input(b, edge, index), first))
        edge = edge->next;
    if (!edge)
        return first;
    Node *phi
        = phi_create(b->graph, b->block, index == EDGE_VALUE ? 0 : b->activation->base + index);
    phi->inputs = GRAPH_ARRAY(b->graph, Node *, join->count);
    phi->types = 0;
    phi->form = first->form;
    for (edge = join->edges; edge; edge = edge->next) {
        Node *input = phi->inputs[phi->input_count++] = phi_input(b, edge, index);
        phi->types |= input->types;
        phi->may_be_whole |= input->may_be_whole;
        if (input->form != phi->form)
            phi->form = FORM_TAGGED;
    }
    return phi;
}

static void merge_registers(Builder *b, const Join *join, const RegisterSet *live)
{
    const Edge *edge = join->edges;
    while (edge && edge->registers == b->registers)
        edge = edge->next;
    if (!edge)
        return;
    int32_t count = b->activation->liveness->register_count;
    Node **merged = GRAPH_ARRAY(b->graph, Node *, count);
    for (int32_t index = 0; index < count; index++) {
        if (live ? set_has(live, index) : b->registers[index] || edge->registers[index]) {
            graph_spend(b->graph, join->count / 4);
            merged[index] = merge(b, join, index);
        }
    }
    b->registers = merged;
    b->owns_registers = true;
}

static void merge_versions(Builder *b, const Join *join)
{
    Regions differing = 0;
    for (const Edge *edge = join->edges; edge; edge = edge->next) {
        for (unsigned region = 0; edge->versions != b->versions && region < REGION_COUNT; region++)
            differing |= (Regions)(edge->versions->of[region] != b->versions->of[region]) << region;
    }
    forget_regions(b, differing);
}

// Takes up the latest edge's registers. Returns false if there is no edge.
static bool begin_join(Builder *b, const Join *join)
{
    const Edge *latest = join->edges;
    if (!latest)
        return false;
    Block *dominator = latest->from;
    for (const Edge *edge = latest->next; edge; edge = edge->next)
        dominator = common_dominator(b->graph, dominator, edge->from);
    Block *block = block_create(b, dominator, join->count);
    block->is_cold = true;
    for (const Edge *edge = latest; edge; edge = edge->next) {
        add_predecessor(block, edge->from);
        block->is_cold &= edge->from->is_cold;
    }
    enter_block(b, block);
    b->registers = latest->registers;
    b->versions = latest->versions;
    b->owns_registers = b->owns_versions = false;
    note_effect(b);
    merge_versions(b, join);
    if (join->count == 1 && latest->branch)
        learn_answer(b, latest->branch, true);
    return true;
}

Node *bind_join(Builder *b, Join *join, Node *value)
{
    if (!join->count)
        return value ? value : b->undefined;
    jump_to(b, join, value);
    begin_join(b, join);
    merge_registers(b, join, NULL);
    value = merge(b, join, EDGE_VALUE);
    *join = (Join) { 0 };
    return value;
}

void bind_cold(Builder *b, Join *join)
{
    bind_join(b, join, NULL);
    if (b->block)
        b->block->is_cold = true;
}

void make_cold(Builder *b)
{
    Join join = { 0 };
    if (b->block && !b->block->first && b->block->predecessor_count == 1) {
        b->block->is_cold = true;
        return;
    }
    jump_to(b, &join, NULL);
    bind_cold(b, &join);
}

void bind_live(Builder *b, Join *join, const RegisterSet *live)
{
    if (!join->count)
        return;
    jump_to(b, join, NULL);
    begin_join(b, join);
    merge_registers(b, join, live);
    *join = (Join) { 0 };
}

Node *bind_returns(Builder *b, Join *join, Node **registers)
{
    Node *value = begin_join(b, join) ? merge(b, join, EDGE_VALUE) : b->undefined;
    b->registers = registers;
    b->owns_registers = false;
    return value;
}

Loop *begin_loop(Builder *b, const RegisterSet *live, const RegisterSet *assigned)
{
    Loop *loop = GRAPH_NEW(b->graph, Loop);
    loop->outer = b->loop;
    note_effect(b);
    loop->entry = add_node_with_deopt(b, &(Node) { .kind = NODE_loop_entry });
    Block *entry = terminate(b, &(Node) { .kind = NODE_jump }, 1);
    b->loop = loop;
    enter_block(b, loop->header = add_successor(b, entry, 0));
    forget_regions(b, ALL_REGIONS);
    note_effect(b);
    for (int32_t index = 0; index < b->activation->liveness->register_count; index++) {
        if (!set_has(live, index) || !set_has(assigned, index))
            continue;
        Node *phi = phi_create(b->graph, b->block, b->activation->base + index);
        phi->inputs = GRAPH_NEW(b->graph, Node *);
        phi->inputs[phi->input_count++] = cheapest_form(b, operand(b, index));
        set_register(b, index, phi);
    }
    return loop;
}

void end_loop(Builder *b, Loop *loop, Join *back_edges)
{
    Graph *graph = b->graph;
    Block *header = loop->header, *entry = header->predecessors[0];
    header->predecessors = GRAPH_ARRAY(graph, Block *, 1 + back_edges->count);
    header->predecessors[0] = entry;
    for (const Edge *edge = back_edges->edges; edge; edge = edge->next)
        add_predecessor(header, edge->from);
    FOR_EACH_IN(phi, header->phis)
    {
        Node *first = phi->inputs[0];
        phi->inputs = GRAPH_ARRAY(graph, Node *, header->predecessor_count);
        phi->inputs[0] = first;
        int32_t index = phi->variable - b->activation->base;
        for (const Edge *edge = back_edges->edges; edge; edge = edge->next)
            phi->inputs[phi->input_count++]
                = edge_input(b, edge, index) == phi ? phi : phi_input(b, edge, index);
    }
    *back_edges = (Join) { 0 };
    loop->last = graph->blocks.items[graph->blocks.count - 1];
    b->loop = loop->outer;

    // What follows the loop gets a block outside it.
    Join after = { 0 };
    jump_to(b, &after, NULL);
    bind_join(b, &after, NULL);
}
