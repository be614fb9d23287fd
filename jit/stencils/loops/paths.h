// The ways through one iteration of a loop, and how branches that meet turn into selections.
#pragma once

#include "jit/stencils/loops/graph.h"

enum { MAX_BRANCHES = 64 };

// What the variables hold on a path, and the condition under which an iteration takes it.
typedef struct Path {
    NodeId condition; // NO_NODE if none does.
    NodeId values[MAX_VARIABLES]; // NO_NODE for one that the path has not set.
} Path;

typedef struct Branch {
    const Instruction *source, *target;
    NodeId source_condition; // Before it split.
    Path path;
} Branch;

typedef struct Paths {
    Graph *graph;
    CallExpander *expander;
    const Code *code; // Of the instruction being evaluated.
    const NodeId *registers; // If not NULL, they stand in for the loop's own.
    Path current;
    unsigned branch_count;
    Branch branches[MAX_BRANCHES];
} Paths;

static inline NodeId path_value(const Graph *graph, const Path *path, unsigned variable)
{
    return path->values[variable] ? path->values[variable] : graph->variables[variable].input;
}

// builder.c: an instruction's result, or whether it jumps.
NodeId paths_evaluate(Paths *paths, const Instruction *pc);

// Splits off the iterations for which `taken` holds, until the jump's target, which is further on.
void paths_branch(Paths *paths, const Instruction *jump, NodeId taken);

// Merges the branches that arrive at this instruction into the current path.
void paths_join(Paths *paths, const Instruction *pc);
