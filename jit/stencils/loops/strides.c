// Finds the start and step of each counter and index, and from those a loop's trip count.
#include "jit/stencils/loops/visit.h"

#include <math.h>

static bool fits(int64_t number)
{
    return number == (int32_t)number;
}

static ALWAYS_INLINE bool find_operand(const Visit *visit, NodeId id, Linear *linear)
{
    *linear = node_has(visit->graph, id, NODE_VARIES) ? visit->linears[id] : (Linear) { 0 };
    return !id || node_has(visit->graph, id, NODE_VARIES)
        || value_to_exact_int32(visit->values[id], &linear->start);
}

static bool set_linear(Linear *linear, int64_t start, int64_t step)
{
    *linear = (Linear) { (int32_t)start, (int32_t)step };
    return fits(start) && fits(step);
}

static bool find_counter(const Visit *visit, NodeId input, Linear *linear)
{
    const Graph *graph = visit->graph;
    const Variable *variable = input_variable(graph, input);
    int64_t step = 0;
    int32_t start, term;
    for (unsigned index = 0; index < variable->update_count; index++) {
        const Update *update = &graph->updates[variable->first_update + index];
        if (!value_to_exact_int32(visit->values[update->term], &term))
            return false;
        step += update->subtracts ? -(int64_t)term : term;
    }
    return value_to_exact_int32(visit->values[input], &start) && set_linear(linear, start, step);
}

// These are exact so long as every value is an int32, which visit_check_counters sees to.
static bool find_linear(const Visit *visit, NodeId id, Linear *linear)
{
    const Node *node = &visit->graph->nodes[id];
    Linear left, right;
    if (node->op == NODE_INPUT)
        return find_counter(visit, id, linear);
    if (!find_operand(visit, node->left, &left) || !find_operand(visit, node->right, &right))
        return false;
    int64_t start = left.start, step = left.step, scale = (int64_t)1 << (right.start & 31);
    switch (node->op) {
    case OP_add:
        return set_linear(linear, start + right.start, step + right.step);
    case OP_sub:
        return set_linear(linear, start - right.start, step - right.step);
    case OP_negate:
        return set_linear(linear, -start, -step);
    case OP_mul:
        return set_linear(linear, start * right.start, step * right.start + start * right.step);
    case OP_div:
        return right.start && start % right.start == 0 && step % right.start == 0
            && set_linear(linear, start / right.start, step / right.start);
    case OP_shift_left:
        return set_linear(linear, start * scale, step * scale);
    case OP_shift_right:
    case OP_shift_right_unsigned:
        return step % scale == 0 && set_linear(linear, start >> (right.start & 31), step / scale);
    default: // `+x` and `x | 0`
        return set_linear(linear, start, step);
    }
}

// One side of a loop's test. A bound need not be an integer.
typedef struct Side {
    double start, step;
} Side;

static ALWAYS_INLINE Side side_of(const Visit *visit, NodeId id)
{
    if (node_has(visit->graph, id, NODE_VARIES))
        return (Side) { visit->linears[id].start, visit->linears[id].step };
    return (Side) { id ? visit_number(visit, id) : 0, 0 };
}

static bool passes(unsigned op, Side left, Side right, double iteration)
{
    double a = left.start + left.step * iteration, b = right.start + right.step * iteration;
    return op == OP_less ? a < b : op == OP_less_eq ? a <= b : (a == b) != (op == OP_to_boolean);
}

// The first iteration in which the condition fails.
static int32_t find_failure(const Visit *visit, NodeId condition)
{
    const Node *node = &visit->graph->nodes[condition];
    if (!(node->flags & NODE_VARIES))
        return visit->values[condition] == VALUE_TRUE ? INT32_MAX : 0;
    bool wanted = node->op != NODE_NOT;
    if (!wanted)
        node = &visit->graph->nodes[node->left];
    Side left = side_of(visit, node->left), right = side_of(visit, node->right);
    if (passes(node->op, left, right, 0) != wanted)
        return 0;
    // The usual test needs no division.
    if (node->op == OP_less && wanted && left.step == 1 && !right.step && left.start >= 0
        && right.start < INT32_MAX) {
        int32_t bound = (int32_t)right.start;
        return bound + (bound < right.start) - (int32_t)left.start;
    }
    // The outcome can change only next to where the two sides meet.
    double meeting = (right.start - left.start) / (left.step - right.step);
    if (!(meeting > -1 && meeting < INT32_MAX - 3))
        return INT32_MAX;
    for (int32_t iteration = MAX((int32_t)meeting - 1, 1); iteration <= (int32_t)meeting + 2;
         iteration++) {
        if (passes(node->op, left, right, iteration) != wanted)
            return iteration;
    }
    return INT32_MAX;
}

Obstacle visit_count_iterations(Visit *visit)
{
    const Graph *graph = visit->graph;
    for (unsigned index = 0; index < graph->linears.count; index++) {
        NodeId id = graph->linears.items[index];
        if (!find_linear(visit, id, &visit->linears[id]))
            return OBSTACLE_COUNTER;
    }
    // A whole iteration is left to ordinary code, which gives the temporaries their last values.
    visit->iterations = INT32_MAX - MAX_ITERATIONS_BETWEEN_POLLS;
    for (unsigned index = 0; index < graph->exit_count; index++) {
        const Exit *exit = &graph->exits[index];
        int32_t iterations = find_failure(visit, exit->condition) - !exit->ends_iteration;
        visit->iterations = MIN(visit->iterations, iterations);
    }
    return OBSTACLE_NONE;
}

static int64_t value_in_iteration(Linear linear, int32_t iteration)
{
    return linear.start + (int64_t)linear.step * iteration;
}

// The iteration after the last counts too, since ordinary code must get to its end.
Obstacle visit_check_counters(const Visit *visit)
{
    const Graph *graph = visit->graph;
    for (unsigned index = 0; index < graph->linears.count; index++) {
        NodeId id = graph->linears.items[index];
        Linear linear = visit->linears[id];
        int64_t last = value_in_iteration(linear, visit->iterations);
        if (!fits(last)
            || (graph->nodes[id].op == OP_shift_right_unsigned && (linear.start < 0 || last < 0)))
            return OBSTACLE_COUNTER;
    }
    return OBSTACLE_NONE;
}
