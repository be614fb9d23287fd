// Checks the graph's invariants, in builds with assertions.
#include "jit/backend/graph.h"

typedef struct Validation {
    uint32_t present; // The mark of a node that is in some block.
    uint32_t passed; // Replaces that mark, in the order of the blocks.
} Validation;

static bool is_available(const Validation *v, Node *value, const Block *block)
{
    value = node_resolve(value);
    return (value->flags & NODE_FLOATS)
        || (value->mark == v->passed && block_dominates(value->block, block));
}

// A guard that has been removed, or that only names a block, has no place within its block.
static bool is_below_guard(const Validation *v, const Node *node)
{
    const Node *guard = node->guard;
    return !guard || (block_dominates(guard->block, node->block) && guard->mark != v->present);
}

static bool lacks_range_check(const Node *node)
{
    return node->kind == NODE_load && node->input_count == 2 && !node->guard
        && !node_is_constant(node_resolve(node->inputs[1]));
}

static bool needs_state(const Node *node)
{
    return (node->flags & NODE_CALLS) || node->kind == NODE_check || node->kind == NODE_exact
        || node->kind == NODE_deopt || node->kind == NODE_poll;
}

static Form form_of_inputs(const Node *node)
{
    switch (node->kind) {
    case NODE_integer:
    case NODE_exact:
    case NODE_shift:
    case NODE_real:
    case NODE_real_unary:
        return node->form;
    case NODE_remainder:
    case NODE_select:
        return FORM_INT32;
    case NODE_math:
    case NODE_narrow:
        return FORM_DOUBLE;
    case NODE_widen:
        return FORM_FLOAT;
    default:
        return FORM_NONE;
    }
}

static bool suits(Form wanted, Form form)
{
    return !wanted || form == wanted || (form_is_word(form) && form_is_word(wanted));
}

static const char *node_fault(const Validation *v, const Node *node, const Block *block)
{
    if (node->block != block)
        return "a node names the wrong block";
    for (uint32_t index = 0; index < node->input_count; index++) {
        if (!is_available(v, node->inputs[index], block))
            return "an input does not dominate its use";
        if (!suits(form_of_inputs(node), node_resolve(node->inputs[index])->form))
            return "an input has the wrong form";
    }
    if (!is_below_guard(v, node))
        return "a node is above its guard";
    if (lacks_range_check(node))
        return "an indexed load has no guard";
    if (needs_state(node) && !node->state)
        return "a node that can deoptimize has no state";
    for (State *state = node->state; state; state = state->outer) {
        FOR_EACH_ENTRY(entry, state)
        {
            if (!node_resolve(entry->value)->is_removed && !is_available(v, entry->value, block))
                return "a state holds a value that does not dominate it";
            if (node_resolve(entry->value)->form == FORM_FLOAT)
                return "a state holds a float";
        }
    }
    return NULL;
}

static const char *edge_fault(const Validation *v, const Block *block)
{
    for (uint32_t index = 0; index < block->predecessor_count; index++) {
        const Block *predecessor = block->predecessors[index];
        if (!block_dominates(block->dominator, predecessor))
            return "a block's dominator does not dominate a predecessor";
        if (predecessor->number >= block->number && !block_is_header(block))
            return "a back edge does not lead to a loop's header";
        FOR_EACH_IN(phi, block->phis)
        {
            if (phi->input_count != block->predecessor_count)
                return "a phi has the wrong number of inputs";
            if (!is_available(v, phi->inputs[index], predecessor))
                return "a phi's input does not dominate its edge";
        }
    }
    return NULL;
}

const char *graph_find_fault(Graph *graph)
{
    Validation v = { .present = graph_new_mark(graph) };
    v.passed = graph_new_mark(graph);
    FOR_EACH_BLOCK(block, graph)
    {
        if (!block->terminator)
            return "a block has no terminator";
        FOR_EACH_NODE_OF(node, block)
        node->mark = v.present;
    }
    const char *fault = NULL;
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_IN(phi, block->phis)
        phi->mark = v.passed;
        FOR_EACH_NODE_OF(node, block)
        {
            if ((fault = node_fault(&v, node, block)))
                return fault;
            node->mark = v.passed;
        }
    }
    FOR_EACH_BLOCK(block, graph)
    {
        if ((fault = edge_fault(&v, block)))
            return fault;
    }
    return NULL;
}
