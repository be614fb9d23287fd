// Makes the nodes of a loop's graph, sharing and simplifying them.
#include "jit/stencils/loops/graph.h"

static unsigned boolean_flags(const Graph *graph, const Node *node)
{
    const unsigned both = NODE_IS_BOOLEAN | NODE_MAY_BE_BOOLEAN;
    unsigned left = graph->nodes[node->left].flags, right = graph->nodes[node->right].flags;
    if (node->op == NODE_SELECT)
        return (left & right & NODE_IS_BOOLEAN) | ((left | right) & NODE_MAY_BE_BOOLEAN);
    bool is_boolean = node_op_has(node, COMPARES) || node->op >= NODE_NOT
        || node->op == OP_to_boolean || node->op == OP_test_type
        || (node->op == NODE_CONSTANT && value_is_boolean(node->constant));
    return is_boolean ? both : 0;
}

NodeId graph_add(Graph *graph, Node node)
{
    bool is_access = node.op == OP_get_by_value || node.op == OP_put_by_value;
    for (NodeId id = graph->node_count - 1; id; id--) {
        const Node *other = &graph->nodes[id];
        if (is_access && other->op == OP_put_by_value)
            break;
        if (other->op == node.op && other->detail == node.detail && other->left == node.left
            && other->right == node.right && other->condition == node.condition
            && other->constant == node.constant)
            return id;
    }
    if (graph->node_count == MAX_NODES) {
        graph_refuse(graph, OBSTACLE_TOO_LARGE);
        return NO_NODE;
    }
    node.flags = (uint16_t)boolean_flags(graph, &node);
    graph->nodes[graph->node_count] = node;
    return graph->node_count++;
}

NodeId graph_not(Graph *graph, NodeId condition)
{
    const Node *node = &graph->nodes[condition];
    return node->op == NODE_NOT ? node->left
                                : graph_add(graph, (Node) { NODE_NOT, .left = condition });
}

NodeId graph_and(Graph *graph, NodeId left, NodeId right)
{
    if (left == NODE_TRUE || right == NODE_TRUE)
        return left == NODE_TRUE ? right : left;
    return graph_add(graph, (Node) { NODE_AND, .left = left, .right = right });
}

NodeId graph_select(Graph *graph, NodeId condition, NodeId if_true, NodeId if_false)
{
    if (if_true == if_false || condition == NODE_TRUE)
        return if_true;
    if (graph->nodes[condition].op == NODE_NOT)
        return graph_select(graph, graph->nodes[condition].left, if_false, if_true);
    return graph_add(
        graph, (Node) { NODE_SELECT, .left = if_true, .right = if_false, .condition = condition });
}
