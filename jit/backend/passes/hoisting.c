// Moves what a loop cannot change to its entry.
#include "jit/backend/graph.h"

static bool runs_every_iteration(const Loop *loop, const Block *block)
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
// only those that every iteration makes are moved, and after that none.
static bool is_worth_moving(Graph *graph, const Loop *loop, const Node *node)
{
    if (node->state && loop->deopts >= MAX_DEOPTS)
        return false;
    // One that a coroutine suspends in on every path never repeats.
    if (loop->header->predecessor_count == 1 && !loop->outer)
        return false;
    bool is_cheap_speculation
        = node->kind != NODE_math && node->kind != NODE_query && !(node->state && loop->deopts);
    graph_spend(graph, is_cheap_speculation ? 1 : loop->header->predecessor_count);
    return is_cheap_speculation || runs_every_iteration(loop, node->block);
}

static void move_to_entry(Node *node, const Loop *loop)
{
    node->block = loop->entry->block;
    if (!node->state)
        return;
    node->state = loop->entry->state;
    node->site = loop->entry->site;
}

// The empty value passes for a cell. The program rules it out first, but that test is not always
// among a node's guards: it may have been made of a phi or a load that the value has since
// replaced.
static bool needs_empty_check(const Node *node, const Loop *loop)
{
    const Node *subject = node->inputs[0];
    if (!(subject->types & TYPE_EMPTY)
        || (subject->checked_in && block_dominates(subject->checked_in, loop->entry->block)))
        return false;
    bool is_question = node->kind == NODE_check || node->kind == NODE_test;
    if (is_question && node->variant == PREDICATE_TYPE)
        return node->bits != TYPE_EMPTY;
    if (is_question)
        return node->variant == PREDICATE_STRUCTURE || node->variant == PREDICATE_FLAGS;
    // A load from a value of unknown type has a type check as its guard, or is from a scope.
    return node->kind == NODE_load ? subject->types != TYPE_ANY : node->flags & NODE_READS_CELL;
}

static void add_empty_check(Graph *graph, Node *subject, const Loop *loop)
{
    Node *check = node_create(graph,
        &(Node) { .kind = NODE_check,
            .variant = PREDICATE_TYPE,
            .condition = IF_NOT_EQUAL,
            .bits = TYPE_EMPTY,
            .operand_types = subject->types,
            .inputs = &subject,
            .input_count = 1,
            .state = loop->entry->state });
    move_to_entry(check, loop);
    block_append(check->block, check);
    subject->checked_in = check->block;
}

static bool can_leave(Graph *graph, const Loop *loop, const Node *node)
{
    return is_invariant(loop, node) && is_worth_moving(graph, loop, node)
        && (loop->deopts < MAX_DEOPTS || !needs_empty_check(node, loop));
}

// Returns whether the node stays.
static bool hoist(void *graph, Node *node)
{
    if (!(node->flags & NODE_IS_PURE) || node->is_pinned)
        return true;
    const Loop *outermost = NULL;
    for (const Loop *loop = node->block->loop; loop && can_leave(graph, loop, node);
         loop = loop->outer)
        move_to_entry(node, outermost = loop);
    if (!outermost)
        return true;
    if (needs_empty_check(node, outermost))
        add_empty_check(graph, node->inputs[0], outermost);
    if (node_rules_out_empty(node))
        node->inputs[0]->checked_in = node->block;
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
        // What leaves the loop for good changes nothing for the next iteration.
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
