// Splits and merges the paths through an iteration.
#include "jit/stencils/loops/paths.h"

void paths_branch(Paths *paths, const Instruction *jump, NodeId taken)
{
    Graph *graph = paths->graph;
    NodeId before = paths->current.condition;
    if (paths->branch_count == MAX_BRANCHES) {
        graph_refuse(graph, OBSTACLE_TOO_LARGE);
        return;
    }
    Branch *branch = &paths->branches[paths->branch_count++];
    *branch = (Branch) { jump, instruction_at(jump, jump->a), before, paths->current };
    branch->path.condition = graph_and(graph, before, taken);
    paths->current.condition
        = taken == NODE_TRUE ? NO_NODE : graph_and(graph, before, graph_not(graph, taken));
}

// A path's condition is that of the path that it split from, and the branch's own.
typedef struct Split {
    NodeId before, own;
} Split;

static Split split_of(const Graph *graph, NodeId condition)
{
    const Node *node = &graph->nodes[condition];
    return node->op == NODE_AND ? (Split) { node->left, node->right }
                                : (Split) { NODE_TRUE, condition };
}

static void merge(Graph *graph, Path *into, const Path *other)
{
    Split first = split_of(graph, into->condition), second = split_of(graph, other->condition);
    bool are_siblings = first.before == second.before && graph_not(graph, first.own) == second.own;
    NodeId takes_other = are_siblings ? second.own : other->condition;
    for (unsigned index = 0; index < graph->variable_count; index++) {
        if (into->values[index] != other->values[index])
            into->values[index] = graph_select(graph, takes_other, path_value(graph, other, index),
                path_value(graph, into, index));
    }
    into->condition = are_siblings
        ? first.before
        : graph_add(graph, (Node) { NODE_OR, .left = into->condition, .right = other->condition });
}

// If the code from some branch up to `pc` is entered only at its start and left only at its end,
// the same iterations pass both. Returns their condition, or NO_NODE.
static NodeId condition_of_region(const Paths *paths, const Instruction *pc)
{
    const Branch *first = NULL;
    for (const Branch *each = paths->branches + paths->branch_count; each-- > paths->branches;) {
        if (each->target == pc || (first && each->target > first->source && each->target < pc))
            first = each;
    }
    for (const Branch *each = first; each < paths->branches + paths->branch_count; each++) {
        if (each->target > pc)
            return NO_NODE;
    }
    return first->source_condition;
}

void paths_join(Paths *paths, const Instruction *pc)
{
    bool has_merged = false;
    for (const Branch *each = paths->branches + paths->branch_count; each-- > paths->branches;) {
        if (each->target != pc)
            continue;
        if (paths->current.condition) {
            merge(paths->graph, &paths->current, &each->path);
            has_merged = true;
        } else {
            paths->current = each->path;
        }
    }
    NodeId simpler = has_merged ? condition_of_region(paths, pc) : NO_NODE;
    if (simpler)
        paths->current.condition = simpler;
}
