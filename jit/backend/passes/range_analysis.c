// Finds the range of each int32, and removes the checks for overflow, negative zero and bounds that
// then cannot fail.
//
// It guesses what a loop's phis will be, and walks the graph again if a back edge proves one wrong.
#include "jit/backend/passes/range.h"

enum { MAX_GUESSING_ROUNDS = 3, MAX_BOUNDS_SEARCHED = 12, MAX_BLOCKS_BETWEEN = 6 };

// What holds of a node in a block and those that it dominates, from some point in that block on.
typedef struct Bound {
    struct Bound *older;
    const Block *block;
    Range range;
    const Node *limit; // It is less than this. May be NULL.
} Bound;

typedef struct Knowledge {
    Bound *newest;
    Bound own; // From its definition.
    bool may_be_negative, may_be_large, may_reach_limit; // For a loop's phi: guesses that failed.
} Knowledge;

typedef struct Analysis {
    Graph *graph;
    Knowledge *nodes; // By number.
    Bound *newest_of_constants; // Each says that the constant in its range is below its limit.
    bool is_guessing, has_guessed_wrong;
    GRAPH_VECTOR(Node *) needless_checks, safe_from_overflow, safe_from_negative_zero;
} Analysis;

// A newer bound is at least as tight as an older one that holds at the same place.
static const Bound *bound_at(const Analysis *a, const Node *node, const Block *block)
{
    const Bound *bound = a->nodes[node->number].newest; // NULL unless it is an int32.
    for (int count = 0; bound && !block_dominates(bound->block, block); bound = bound->older) {
        if (++count == MAX_BOUNDS_SEARCHED)
            return &a->nodes[node->number].own;
    }
    return bound;
}

static Range range_at(const Analysis *a, const Node *node, const Block *block)
{
    if (node_is_constant(node) && node->form == FORM_INT32)
        return (Range) { (int32_t)node->bits, (int32_t)node->bits };
    const Bound *bound = bound_at(a, node, block);
    return bound ? bound->range : node->form == FORM_BOOLEAN ? (Range) { 0, 1 } : ANY_INT32;
}

static const Node *limit_at(const Analysis *a, const Node *node, const Block *block)
{
    const Bound *bound = bound_at(a, node, block);
    if (!node_is_constant(node))
        return bound ? bound->limit : NULL;
    bound = a->newest_of_constants;
    for (int count = 0; bound && count < MAX_BOUNDS_SEARCHED; bound = bound->older, count++) {
        if (node_is_int32(node, (int32_t)bound->range.low) && block_dominates(bound->block, block))
            return bound->limit;
    }
    return NULL;
}

// Whether the blocks from one load's to the other's are a straight line that leaves it as it is.
static bool is_unchanged_between(const Node *earlier, const Node *later)
{
    const Block *block = later->block;
    for (int count = 0; count < MAX_BLOCKS_BETWEEN && !(block->writes & ONLY_REGION(later->region));
         count++) {
        if (block == earlier->block || block->predecessor_count != 1)
            return block == earlier->block;
        block = block->predecessors[0];
    }
    return false;
}

// A length is often loaded twice: for the test before a loop, and hoisted from the loop.
static bool are_equal(const Node *earlier, const Node *later)
{
    if (!earlier || !later || earlier == later)
        return earlier && later;
    return earlier->kind == NODE_load && later->kind == NODE_load && earlier->input_count == 1
        && later->input_count == 1 && earlier->bits == later->bits
        && earlier->variant == later->variant && earlier->condition == later->condition
        && earlier->region == later->region && nodes_are_same(earlier->inputs[0], later->inputs[0])
        && is_unchanged_between(earlier, later);
}

static void define(Analysis *a, const Node *node, Range range, const Node *limit)
{
    Knowledge *known = &a->nodes[node->number];
    known->own = (Bound) { .range = range_is_within(range, ANY_INT32) ? range : ANY_INT32,
        .limit = limit };
    known->newest = &known->own;
}

// Comparisons

static bool compares_int32s(const Node *node)
{
    return node->variant == PREDICATE_INT32 && node->condition < IF_ZERO
        && node->inputs[0]->form == FORM_INT32 && node->inputs[1]->form == FORM_INT32;
}

static void learn_of_side(
    Analysis *a, Condition condition, const Node *left, const Node *right, const Block *block)
{
    Bound **newest
        = node_is_constant(left) ? &a->newest_of_constants : &a->nodes[left->number].newest;
    if (node_is_constant(left) ? condition != IF_LESS : !*newest)
        return;
    Bound *bound = GRAPH_NEW(a->graph, Bound);
    *bound = (Bound) { *newest, block,
        range_satisfying(condition, range_at(a, left, block), range_at(a, right, block)),
        condition == IF_LESS ? right : limit_at(a, left, block) };
    *newest = bound;
}

static void learn(Analysis *a, const Node *test, bool holds, const Block *block)
{
    Condition condition = holds ? test->condition : condition_invert(test->condition);
    learn_of_side(a, condition, test->inputs[0], test->inputs[1], block);
    learn_of_side(a, condition_mirrored(condition), test->inputs[1], test->inputs[0], block);
}

static bool always_passes(const Analysis *a, const Node *check)
{
    const Node *left = check->inputs[0], *right = check->inputs[1];
    Range range = range_at(a, left, check->block);
    if ((check->condition == IF_LESS || (check->condition == IF_BELOW && range.low >= 0))
        && are_equal(limit_at(a, left, check->block), right))
        return true;
    return ranges_always_satisfy(check->condition, range, range_at(a, right, check->block));
}

// Definitions

static Range range_of_exact(Analysis *a, Node *node, Range left, Range right)
{
    Range range = range_of_arithmetic(node->variant, left, right);
    if (range_is_within(range, ANY_INT32))
        graph_push(a->graph, &a->safe_from_overflow, node);
    if (node->variant != MASM_MUL || !product_may_be_negative_zero(left, right))
        graph_push(a->graph, &a->safe_from_negative_zero, node);
    return range_intersection(ANY_INT32, range);
}

static Range range_of_select(const Analysis *a, const Node *node, Range left, Range right)
{
    Range arms[2];
    for (int index = 0; index < 2; index++) {
        Condition condition = index ? condition_invert(node->condition) : node->condition;
        const Node *arm = node->inputs[2 + index];
        arms[index] = condition >= IF_ZERO ? range_at(a, arm, node->block)
            : arm == node->inputs[0]       ? range_satisfying(condition, left, right)
            : arm == node->inputs[1] ? range_satisfying(condition_mirrored(condition), right, left)
                                     : range_at(a, arm, node->block);
    }
    return range_union(arms[0], arms[1]);
}

static Range range_of_result(Analysis *a, Node *node)
{
    Range left = node->input_count ? range_at(a, node->inputs[0], node->block) : ANY_INT32;
    Range right = node->input_count > 1 ? range_at(a, node->inputs[1], node->block) : ANY_INT32;
    switch (node->kind) {
    case NODE_integer:
        return range_of_arithmetic(node->variant, left, right);
    case NODE_exact:
        return range_of_exact(a, node, left, right);
    case NODE_shift:
        return range_of_shift(node->variant, left, right);
    case NODE_remainder:
        return right.low > 0 ? (Range) { 0, right.high - 1 } : ANY_INT32;
    case NODE_select:
        return range_of_select(a, node, left, right);
    case NODE_load:
        return range_of_memory(node->variant);
    case NODE_truncate:
        return left;
    default:
        return ANY_INT32;
    }
}

// Phis

static bool is_back_edge(const Block *block, uint32_t index)
{
    return block->predecessors[index]->number >= block->number;
}

// What a mask or a narrow load allows, whatever comes before it.
static int64_t evident_maximum(const Node *node)
{
    if (node->kind == NODE_load)
        return range_of_memory(node->variant).high;
    bool is_masked = node->kind == NODE_integer && node->variant == MASM_AND
        && node_is_constant(node->inputs[1]) && node->inputs[1]->bits >= 0;
    return is_masked ? node->inputs[1]->bits : INT32_MAX;
}

static void define_phi(Analysis *a, const Node *phi, const Block *block)
{
    const Knowledge *known = &a->nodes[phi->number];
    Range range = range_at(a, phi->inputs[0], block->predecessors[0]);
    const Node *limit = limit_at(a, phi->inputs[0], block->predecessors[0]);
    for (uint32_t index = 1; index < phi->input_count; index++) {
        const Node *input = phi->inputs[index];
        const Block *from = block->predecessors[index];
        if (!is_back_edge(block, index)) {
            range = range_union(range, range_at(a, input, from));
            limit = limit == limit_at(a, input, from) ? limit : NULL;
            continue;
        }
        ASSERT(from->terminator->kind == NODE_jump); // That is where the guess is verified.
        if (!a->is_guessing || known->may_reach_limit)
            limit = NULL;
        int64_t high = limit ? INT32_MAX - 1 : INT32_MAX;
        range = range_union(range,
            (Range) { a->is_guessing && !known->may_be_negative ? 0 : INT32_MIN,
                a->is_guessing && !known->may_be_large ? MIN(evident_maximum(input), high)
                                                       : INT32_MAX });
    }
    define(a, phi, range, limit);
}

static void verify_guesses(Analysis *a, const Block *from, const Block *header)
{
    FOR_EACH_IN(phi, header->phis)
    {
        if (phi->form != FORM_INT32)
            continue;
        Knowledge *known = &a->nodes[phi->number];
        const Node *input = phi->inputs[from->position_in_successor];
        Range range = range_at(a, input, from);
        bool is_lower
            = range.low<known->own.range.low, is_higher = range.high> known->own.range.high;
        bool is_unlimited
            = known->own.limit && !are_equal(known->own.limit, limit_at(a, input, from));
        known->may_be_negative |= is_lower;
        known->may_be_large |= is_higher;
        known->may_reach_limit |= is_unlimited;
        a->has_guessed_wrong |= is_lower || is_higher || is_unlimited;
    }
}

// The walk

static void visit_block(Analysis *a, const Block *block)
{
    FOR_EACH_IN(phi, block->phis)
    {
        graph_spend(a->graph, phi->input_count);
        if (phi->form == FORM_INT32)
            define_phi(a, phi, block);
    }
    const Block *before = block->predecessor_count == 1 ? block->predecessors[0] : NULL;
    if (before && before->terminator->kind == NODE_branch && compares_int32s(before->terminator))
        learn(a, before->terminator, block == before->successors[0], block);
    FOR_EACH_IN(node, block->first)
    {
        graph_spend(a->graph, 1);
        if (node->kind == NODE_check && compares_int32s(node) && !node->is_pinned) {
            if (always_passes(a, node))
                graph_push(a->graph, &a->needless_checks, node);
            learn(a, node, true, block);
        } else if (node->form == FORM_INT32) {
            define(a, node, range_of_result(a, node), NULL);
        }
    }
    if (block->terminator->kind == NODE_jump && block->successors[0]->number <= block->number)
        verify_guesses(a, block, block->successors[0]);
}

static bool has_integer_checks(const Graph *graph)
{
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_IN(node, block->first)
        {
            if ((node->kind == NODE_exact && node->form == FORM_INT32)
                || (node->kind == NODE_check && compares_int32s(node)))
                return true;
        }
    }
    return false;
}

static void remove_checks(const Analysis *a)
{
    for (uint32_t index = 0; index < a->needless_checks.count; index++)
        a->needless_checks.items[index]->state = NULL;
    for (uint32_t index = 0; index < a->safe_from_negative_zero.count; index++)
        a->safe_from_negative_zero.items[index]->condition = EXACT_IS_NOT_NEGATIVE_ZERO;
    for (uint32_t index = 0; index < a->safe_from_overflow.count; index++) {
        Node *node = a->safe_from_overflow.items[index];
        if (node->condition == EXACT_IS_NOT_NEGATIVE_ZERO) {
            node->kind = NODE_integer;
            node->state = NULL;
        }
    }
}

bool graph_analyze_ranges(Graph *graph)
{
    if (!has_integer_checks(graph))
        return false;
    Analysis a = { .graph = graph, .nodes = GRAPH_ARRAY(graph, Knowledge, graph->node_count + 1) };
    for (int round = 0; !round || a.has_guessed_wrong; round++) {
        a.is_guessing = round < MAX_GUESSING_ROUNDS;
        a.has_guessed_wrong = false;
        a.newest_of_constants = NULL;
        a.needless_checks.count = a.safe_from_overflow.count = a.safe_from_negative_zero.count = 0;
        FOR_EACH_BLOCK(block, graph)
        visit_block(&a, block);
    }
    remove_checks(&a);
    return a.needless_checks.count || a.safe_from_overflow.count;
}
