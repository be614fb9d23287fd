// Recognises a variable that each iteration only folds terms into: a sum, an extreme, or a counter.
#include "jit/stencils/loops/graph.h"

#include "runtime/execution/profile.h"

// How one of the variable's values comes from an earlier one.
typedef struct Origin {
    NodeId earlier; // NO_NODE if the value does not come from the variable in a known way.
    Fold fold; // FOLD_NONE if it adds no term.
    NodeId term;
    bool subtracts, keeps_nan;
    uint32_t wrap_mask; // Not zero if it cuts the value down to these bits.
    bool wraps_signed;
} Origin;

typedef struct Matcher {
    Graph *graph;
    Variable *variable;
    bool depends[MAX_NODES]; // On the variable's input.
    NodeId earlier[MAX_NODES];
} Matcher;

// Operands come before their nodes, so the later of two can step back until they meet.
static NodeId last_common_value(const Matcher *matcher, NodeId first, NodeId second)
{
    while (first && second && first != second) {
        NodeId *later = first > second ? &first : &second;
        *later = matcher->earlier[*later];
    }
    return first == second ? first : NO_NODE;
}

// term < value ? term : value, and the like. With the arms exchanged, it is the opposite
// comparison, unless there are NaNs.
static Origin match_comparison(const Matcher *matcher, const Node *select)
{
    const Node *test = &matcher->graph->nodes[select->condition];
    bool is_exchanged = matcher->depends[select->left];
    NodeId term = is_exchanged ? select->right : select->left;
    NodeId earlier = is_exchanged ? select->left : select->right;
    bool is_less = test->left == term && test->right == earlier;
    if ((test->op != OP_less && test->op != OP_less_eq) || matcher->depends[term]
        || !(is_less || (test->left == earlier && test->right == term)))
        return (Origin) { 0 };
    Fold fold = is_less != is_exchanged ? FOLD_LESS : FOLD_GREATER;
    return (Origin) { earlier, fold + ((test->op == OP_less_eq) != is_exchanged), .term = term,
        .keeps_nan = is_exchanged };
}

static Origin match_wrap(const Graph *graph, const Node *node, NodeId earlier, NodeId other)
{
    Value value = graph->nodes[other].constant;
    if (!value_is_int32(value))
        return (Origin) { 0 };
    uint32_t bits = (uint32_t)value_as_int32(value);
    if (node->op == OP_bit_and && (int32_t)bits > 0 && !(bits & (bits + 1)))
        return (Origin) { earlier, .wrap_mask = bits };
    bool keeps_all = node->op == OP_bit_and ? bits == UINT32_MAX
        : node->op == OP_bit_or             ? !bits
                                : !bits && node_op_has(node, SHIFTS) && earlier == node->left;
    return (Origin) { keeps_all ? earlier : NO_NODE, .wrap_mask = UINT32_MAX,
        .wraps_signed = node->op != OP_shift_right_unsigned };
}

static Origin origin_of(const Matcher *matcher, NodeId id)
{
    const Node *node = &matcher->graph->nodes[id];
    if (node->op == NODE_SELECT)
        return matcher->depends[node->condition]
            ? match_comparison(matcher, node)
            : (Origin) { .earlier = last_common_value(matcher, node->left, node->right) };
    if (matcher->depends[node->left] == matcher->depends[node->right])
        return (Origin) { 0 };
    bool is_left = matcher->depends[node->left];
    NodeId earlier = is_left ? node->left : node->right, term = is_left ? node->right : node->left;
    if (node_op_has(node, IS_BITWISE)) {
        Origin wrap = match_wrap(matcher->graph, node, earlier, term);
        if (wrap.earlier || node_op_has(node, SHIFTS))
            return wrap;
        Fold fold = node->op == OP_bit_and ? FOLD_AND : node->op == OP_bit_or ? FOLD_OR : FOLD_XOR;
        return (Origin) { earlier, fold, .term = term };
    }
    switch (node->op) {
    case OP_to_number:
        return (Origin) { .earlier = earlier };
    case OP_add:
        return (Origin) { earlier, FOLD_SUM, .term = term };
    case OP_sub:
        return (Origin) { is_left ? earlier : NO_NODE, FOLD_SUM, .term = term, .subtracts = true };
    case NODE_MATH:
        if (node->detail == BUILTIN_math_min || node->detail == BUILTIN_math_max)
            return (Origin) { earlier, node->detail == BUILTIN_math_min ? FOLD_MIN : FOLD_MAX,
                .term = term };
        FALLTHROUGH;
    default:
        return (Origin) { 0 };
    }
}

static bool add_update(Matcher *matcher, Origin origin, NodeId condition, bool is_wrapped)
{
    Graph *graph = matcher->graph;
    Variable *variable = matcher->variable;
    Fold fold = origin.fold == FOLD_SUM && is_wrapped ? FOLD_WRAPPED_SUM : origin.fold;
    if ((variable->fold && variable->fold != fold) || graph->update_count == MAX_UPDATES)
        return false;
    variable->fold = fold;
    variable->keeps_nan |= origin.keeps_nan;
    graph->updates[graph->update_count++] = (Update) { origin.term, condition, origin.subtracts };
    return true;
}

// Notes the updates that lead from `start` to `id`, in iterations where the condition holds.
static bool collect(Matcher *matcher, NodeId id, NodeId start, NodeId condition, bool is_wrapped)
{
    Graph *graph = matcher->graph;
    Variable *variable = matcher->variable;
    while (id != start) {
        Origin origin = origin_of(matcher, id);
        const Node *node = &graph->nodes[id];
        if (!origin.earlier || (origin.fold && !add_update(matcher, origin, condition, is_wrapped)))
            return false;
        if (origin.wrap_mask) {
            if (variable->wrap_mask
                && (variable->wrap_mask != origin.wrap_mask
                    || variable->wraps_signed != origin.wraps_signed))
                return false;
            variable->wrap_mask = origin.wrap_mask;
            variable->wraps_signed = origin.wraps_signed;
            is_wrapped = true;
        } else if (node->op == NODE_SELECT && !origin.fold) {
            NodeId when_true = graph_and(graph, condition, node->condition);
            NodeId when_false = graph_and(graph, condition, graph_not(graph, node->condition));
            if (!collect(matcher, node->left, origin.earlier, when_true, is_wrapped)
                || !collect(matcher, node->right, origin.earlier, when_false, is_wrapped))
                return false;
        }
        id = origin.earlier;
    }
    return true;
}

bool graph_match_reduction(Graph *graph, Variable *variable)
{
    Matcher matcher = { .graph = graph, .variable = variable };
    for (NodeId id = variable->input; id < graph->node_count; id++) {
        const Node *node = &graph->nodes[id];
        matcher.depends[id] = id == variable->input || matcher.depends[node->left]
            || matcher.depends[node->right] || matcher.depends[node->condition];
        matcher.earlier[id] = matcher.depends[id] ? origin_of(&matcher, id).earlier : NO_NODE;
    }
    variable->first_update = (uint8_t)graph->update_count;
    if (!matcher.depends[variable->output]
        || !collect(&matcher, variable->output, variable->input, NODE_TRUE, false)
        || !variable->fold || (variable->fold == FOLD_WRAPPED_SUM) != (variable->wrap_mask != 0)) {
        graph->update_count = variable->first_update;
        return false;
    }
    variable->update_count = (uint8_t)(graph->update_count - variable->first_update);
    return true;
}
