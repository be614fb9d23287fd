// Works out what each variable and node of a loop's graph is to the loop, and whether its
// iterations can run side by side.
#include "jit/stencils/loops/graph.h"

#include "runtime/execution/needed_registers.h"
#include "runtime/execution/profile.h"

#define FOR_EACH_NODE(id) for (NodeId id = NODE_TRUE; id < graph->node_count; id++)
#define FOR_EACH_VARIABLE(each) \
    for (Variable *each = graph->variables; each < graph->variables + graph->variable_count; each++)

static void mark(Graph *graph, NodeId id, unsigned flags)
{
    if (id)
        graph->nodes[id].flags |= flags;
}

static unsigned operand_flags(const Graph *graph, const Node *node)
{
    const Node *nodes = graph->nodes;
    return nodes[node->left].flags | nodes[node->right].flags | nodes[node->condition].flags
        | nodes[node->stored].flags;
}

static void mark_operands(Graph *graph, const Node *node, unsigned flags)
{
    mark(graph, node->left, flags);
    mark(graph, node->right, flags);
    mark(graph, node->condition, flags);
    mark(graph, node->stored, flags);
}

static void spread_to_users(Graph *graph, unsigned flag)
{
    FOR_EACH_NODE (id)
        mark(graph, id, operand_flags(graph, &graph->nodes[id]) & flag);
}

// A counter gains the same amount in every iteration.
static bool is_counter(const Graph *graph, const Variable *variable)
{
    for (unsigned index = 0; index < variable->update_count; index++) {
        const Update *update = &graph->updates[variable->first_update + index];
        if (update->condition != NODE_TRUE || node_has(graph, update->term, NODE_VARIES))
            return false;
    }
    return variable->fold == FOLD_SUM
        || (variable->fold == FOLD_WRAPPED_SUM && variable->wraps_signed);
}

static void classify_variables(Graph *graph)
{
    FOR_EACH_VARIABLE (variable)
        mark(graph, variable->input, variable->is_written ? NODE_VARIES : 0);
    spread_to_users(graph, NODE_VARIES);
    FOR_EACH_VARIABLE (variable) {
        if (variable->is_written && !graph_match_reduction(graph, variable))
            variable->role = ROLE_TEMPORARY;
        else if (variable->is_written)
            variable->role = is_counter(graph, variable) ? ROLE_COUNTER : ROLE_REDUCTION;
        mark(graph, variable->input, variable->role == ROLE_REDUCTION ? NODE_IS_ACCUMULATING : 0);
    }
    spread_to_users(graph, NODE_VARIES | NODE_IS_ACCUMULATING);
}

// Whatever might throw or run a script counts as used, so that it is checked even if its result is
// thrown away.
static void find_uses(Graph *graph)
{
    FOR_EACH_VARIABLE (variable) {
        if (variable->place != IN_REGISTER || variable->role >= ROLE_COUNTER)
            mark(graph, variable->input, NODE_IS_USED);
    }
    for (NodeId id = graph->node_count - 1; id; id--) {
        const Node *node = &graph->nodes[id];
        if (node->op != NODE_CONSTANT && node->op != NODE_INPUT && node->op != NODE_SELECT)
            mark(graph, id, NODE_IS_USED);
        if (node->flags & NODE_IS_USED)
            mark_operands(graph, node, NODE_IS_USED);
    }
}

// Whether the function might read the register after the loop, before it writes it.
static bool register_outlives_loop(Vm *vm, const Graph *graph, int32_t index)
{
    const RegisterSet *live = code_needed_registers(vm, graph->code, graph->loop);
    return !live || set_has(live, index);
}

// No iteration may see what an earlier one left in a temporary, not even the last.
static Obstacle check_temporaries(Vm *vm, Graph *graph)
{
    bool is_stale[MAX_NODES] = { false };
    FOR_EACH_NODE (id) {
        const Node *node = &graph->nodes[id];
        is_stale[id] = node->op == NODE_INPUT && input_variable(graph, id)->role == ROLE_TEMPORARY;
        if ((is_stale[node->left] || is_stale[node->right] || is_stale[node->condition]
                || is_stale[node->stored])) {
            if (node->flags & NODE_IS_USED)
                return OBSTACLE_CARRIED;
            is_stale[id] = true;
        }
    }
    FOR_EACH_VARIABLE (variable) {
        if (variable->role == ROLE_TEMPORARY && is_stale[variable->output]
            && (variable->place != IN_REGISTER
                || register_outlives_loop(vm, graph, variable->index)))
            return OBSTACLE_LAST_VALUE;
    }
    return OBSTACLE_NONE;
}

// For some of these, whether the stride is a whole number is found out only on entry.
static bool keeps_stride(const Graph *graph, NodeId id)
{
    const Node *node = &graph->nodes[id];
    bool left_varies = node_has(graph, node->left, NODE_VARIES);
    bool right_varies = node_has(graph, node->right, NODE_VARIES);
    if ((left_varies && !node_has(graph, node->left, NODE_IS_LINEAR))
        || (right_varies && !node_has(graph, node->right, NODE_IS_LINEAR)))
        return false;
    switch (node->op) {
    case NODE_INPUT:
        return input_variable(graph, id)->role == ROLE_COUNTER;
    case OP_add:
    case OP_sub:
    case OP_negate:
    case OP_to_number:
        return true;
    case OP_mul:
        return !left_varies || !right_varies;
    case OP_div:
    case OP_shift_left:
    case OP_shift_right:
    case OP_shift_right_unsigned:
        return !right_varies;
    case OP_bit_or:
        return graph->nodes[node->right].constant == value_from_int32(0);
    default:
        return false;
    }
}

static bool require_stride(Graph *graph, NodeId id)
{
    bool varies = node_has(graph, id, NODE_VARIES);
    mark(graph, id, varies ? NODE_NEEDS_STRIDE : NODE_GUIDES);
    return !varies || node_has(graph, id, NODE_IS_LINEAR);
}

static bool is_countable(Graph *graph, NodeId condition)
{
    const Node *node = &graph->nodes[condition];
    if (!(node->flags & NODE_VARIES))
        return require_stride(graph, condition);
    if (node->op == NODE_NOT)
        node = &graph->nodes[node->left];
    return (node_op_has(node, COMPARES) || node->op == OP_to_boolean)
        && require_stride(graph, node->left) && require_stride(graph, node->right);
}

// The lanes compute with this value.
static Obstacle require_number(Graph *graph, NodeId id)
{
    const Node *node = &graph->nodes[id];
    if (node->op == NODE_CONSTANT && !value_is_number(node->constant)
        && !value_is_boolean(node->constant))
        return OBSTACLE_NOT_NUMERIC;
    if (!(node->flags & NODE_VARIES))
        mark(graph, id, NODE_IS_SCALAR);
    return OBSTACLE_NONE;
}

static Obstacle check_access(Graph *graph, NodeId id)
{
    Node *node = &graph->nodes[id];
    if (node_has(graph, node->left, NODE_VARIES))
        return OBSTACLE_VARYING_OBJECT;
    if (operand_flags(graph, node) & NODE_IS_ACCUMULATING)
        return OBSTACLE_CARRIED;
    if (node_has(graph, node->right, NODE_MAY_BE_BOOLEAN))
        return OBSTACLE_NOT_NUMERIC;
    if (!access_is_lookup(graph, node))
        mark(graph, node->right, NODE_NEEDS_STRIDE);
    else if (node->op == OP_put_by_value)
        return OBSTACLE_STORE_INDEX;
    if (graph->access_count == MAX_ACCESSES)
        return OBSTACLE_TOO_LARGE;
    node->access = (uint8_t)graph->access_count;
    graph->accesses[graph->access_count++] = id;
    CHECK(require_number(graph, node->stored));
    return require_number(graph, node->condition);
}

static Obstacle check_varying(Graph *graph, NodeId id)
{
    const Node *node = &graph->nodes[id];
    switch (node->op) {
    case OP_get_by_value:
    case OP_put_by_value:
        return check_access(graph, id);
    case NODE_INPUT:
        return operand_flags(graph, node) & NODE_VARIES ? OBSTACLE_VARYING_OBJECT : OBSTACLE_NONE;
    case NODE_CALLEE:
        return OBSTACLE_CALL;
    case OP_get_import:
    case OP_test_type:
        return OBSTACLE_NOT_NUMERIC;
    case OP_strict_equal:
        // In the lanes, true is 1.
        if ((operand_flags(graph, node) & NODE_MAY_BE_BOOLEAN)
            && !(node_has(graph, node->left, NODE_IS_BOOLEAN)
                && node_has(graph, node->right, NODE_IS_BOOLEAN)))
            return OBSTACLE_NOT_NUMERIC;
        FALLTHROUGH;
    default:
        CHECK(require_number(graph, node->left));
        CHECK(require_number(graph, node->right));
        return require_number(graph, node->condition);
    }
}

static Obstacle check_updates(Graph *graph, const Variable *variable)
{
    for (unsigned index = 0; index < variable->update_count; index++) {
        const Update *update = &graph->updates[variable->first_update + index];
        if (node_has(graph, update->term, NODE_IS_ACCUMULATING)
            || node_has(graph, update->condition, NODE_IS_ACCUMULATING))
            return OBSTACLE_CARRIED;
        if (variable->fold >= FOLD_LESS && node_has(graph, update->term, NODE_MAY_BE_BOOLEAN))
            return OBSTACLE_NOT_NUMERIC;
        mark(graph, update->term, variable->role == ROLE_COUNTER ? NODE_GUIDES : 0);
        CHECK(require_number(graph, update->term));
        CHECK(require_number(graph, update->condition));
    }
    return OBSTACLE_NONE;
}

// Slots of scopes and private fields are compared on entry, when their addresses are known.
static bool may_be_aliased(const Graph *graph, const Variable *written)
{
    for (unsigned index = 0; written->writes && index < graph->variable_count; index++) {
        const Variable *other = &graph->variables[index];
        if (other != written && key_equals(other->key, written->key))
            return true;
    }
    FOR_EACH_NODE (id) {
        if (written->place == IN_SCOPE && graph->nodes[id].op == OP_get_import)
            return true;
    }
    return false;
}

// Addresses come from strides, so most indices are never worked out in the lanes.
static void find_lane_values(Graph *graph)
{
    FOR_EACH_VARIABLE (variable) {
        const Update *updates = &graph->updates[variable->first_update];
        for (unsigned each = 0; variable->role == ROLE_REDUCTION && each < variable->update_count;
             each++) {
            mark(graph, updates[each].term, NODE_IS_IN_LANES);
            mark(graph, updates[each].condition, NODE_IS_IN_LANES);
        }
    }
    for (NodeId id = graph->node_count - 1; id; id--) {
        const Node *node = &graph->nodes[id];
        if (node->op == OP_put_by_value) {
            mark(graph, id, NODE_IS_IN_LANES);
            mark(graph, node->stored, NODE_IS_IN_LANES);
            mark(graph, node->condition, NODE_IS_IN_LANES);
        } else if (!(node->flags & NODE_IS_IN_LANES) || !(node->flags & NODE_VARIES)) {
            continue;
        } else if (node->op == OP_get_by_value) {
            mark(graph, node->right, access_is_lookup(graph, node) ? NODE_IS_IN_LANES : 0);
        } else if (node->op != NODE_INPUT) {
            mark_operands(graph, node, NODE_IS_IN_LANES);
        }
    }
}

static bool is_lane_input(const Node *node)
{
    if (node->op == NODE_INPUT)
        return node->flags & (NODE_IS_IN_LANES | NODE_IS_ACCUMULATING);
    return (node->flags & (NODE_IS_IN_LANES | NODE_VARIES)) == NODE_IS_IN_LANES;
}

static void list_nodes(Graph *graph)
{
    for (NodeId id = graph->node_count - 1; id; id--) {
        const Node *node = &graph->nodes[id];
        if (node->op == NODE_INPUT && (node->flags & NODE_IS_LINEAR)) {
            mark(graph, id, NODE_NEEDS_STRIDE | NODE_GUIDES);
        } else if (node->flags & NODE_NEEDS_STRIDE) {
            require_stride(graph, node->left);
            require_stride(graph, node->right);
        }
    }
    FOR_EACH_NODE (id) {
        const Node *node = &graph->nodes[id];
        if (!(node->flags & NODE_IS_USED) || node->op == NODE_CONSTANT)
            continue;
        if (!(node->flags & NODE_VARIES) || node->op == NODE_INPUT)
            graph->invariants.items[graph->invariants.count++] = id;
        if (node->flags & NODE_NEEDS_STRIDE)
            graph->linears.items[graph->linears.count++] = id;
        if (node->flags & NODE_IS_SCALAR)
            graph->scalars.items[graph->scalars.count++] = id;
        if (is_lane_input(node))
            graph->lane_inputs.items[graph->lane_inputs.count++] = id;
    }
}

Obstacle graph_assign_roles(Vm *vm, Graph *graph)
{
    classify_variables(graph);
    CHECK(graph->obstacle);
    for (unsigned index = 0; index < graph->exit_count; index++)
        mark(graph, graph->exits[index].condition, NODE_IS_USED);
    for (unsigned index = 0; index < graph->update_count; index++) {
        mark(graph, graph->updates[index].term, NODE_IS_USED);
        mark(graph, graph->updates[index].condition, NODE_IS_USED);
    }
    find_uses(graph);
    CHECK(check_temporaries(vm, graph));
    FOR_EACH_NODE (id) {
        if (node_has(graph, id, NODE_VARIES) && keeps_stride(graph, id))
            mark(graph, id, NODE_IS_LINEAR);
    }
    for (unsigned index = 0; index < graph->exit_count; index++) {
        if (!is_countable(graph, graph->exits[index].condition))
            return OBSTACLE_EXIT;
    }
    FOR_EACH_NODE (id) {
        if (node_has(graph, id, NODE_IS_USED)
            && (node_has(graph, id, NODE_VARIES) || graph->nodes[id].op == OP_put_by_value))
            CHECK(check_varying(graph, id));
    }
    FOR_EACH_VARIABLE (variable) {
        if (variable->role >= ROLE_COUNTER)
            CHECK(check_updates(graph, variable));
        if (variable->is_written && may_be_aliased(graph, variable))
            return OBSTACLE_ALIASED;
        graph->counts_terms |= variable->role == ROLE_REDUCTION
            && (variable->fold <= FOLD_WRAPPED_SUM || variable->fold == FOLD_XOR);
        graph->writes_heap |= variable->is_written && variable->place != IN_REGISTER;
    }
    find_lane_values(graph);
    list_nodes(graph);
    return graph->access_count ? OBSTACLE_NONE : OBSTACLE_NO_TYPED_ARRAY;
}
