// One iteration of a loop as a graph of values, with no branches, and the part that each value
// plays. It follows from bytecode alone, and holds whenever the calls reach the same functions.
#pragma once

#include "jit/stencils/loops/obstacles.h"
#include "jit/stencils/vector_loop.h"
#include "runtime/caches/cache.h"

#include <stdlib.h>

enum { MAX_NODES = 512, MAX_VARIABLES = 128, MAX_ACCESSES = 64, MAX_EXITS = 4, MAX_UPDATES = 32 };

// An index into Graph.nodes. A node's operands come before it.
typedef uint16_t NodeId;
enum { NO_NODE, NODE_TRUE };

// A node's operation is one of these, or else an Opcode, with operands in the same order.
enum {
    NODE_CONSTANT = OPCODE_COUNT,
    NODE_INPUT, // The variable `detail` as the iteration starts. Left and right locate it.
    NODE_SELECT, // condition ? left : right
    NODE_MATH, // The KnownBuiltin `detail`.
    NODE_CALLEE, // Checks that left is the KnownBuiltin `detail`, or has the Code `constant`.
    NODE_NOT, // These three take booleans.
    NODE_AND,
    NODE_OR,
};

enum {
    NODE_IS_USED = 1, // Otherwise it only passes through variables.
    NODE_VARIES = 2, // From one iteration to the next.
    NODE_IS_LINEAR = 4, // It is made of counters and invariants in a way that keeps a fixed stride.
    NODE_NEEDS_STRIDE = 8, // An index or the loop's test relies on that.
    NODE_IS_BOOLEAN = 16,
    NODE_MAY_BE_BOOLEAN = 32,
    NODE_IS_SCALAR = 64, // An invariant that meets varying numbers, and so must be a number.
    NODE_IS_ACCUMULATING = 128, // It depends on a reduction's variable.
    NODE_IS_IN_LANES = 256, // A store or a reduction needs it, and not just for its stride.
    NODE_GUIDES = 512, // An index or the loop's test starts from its value on entry.
};

// OP_get_by_value is left[right], and OP_put_by_value stores `stored` there where `condition`
// holds. Those two stay in the program's order.
typedef struct Node {
    uint8_t op;
    uint8_t detail;
    uint8_t access; // Its place in Graph.accesses.
    uint16_t flags;
    NodeId left, right, condition, stored;
    Value constant; // One that the code keeps alive, or a primitive that is not a cell.
} Node;

typedef enum Place { IN_REGISTER, IN_SCOPE, IN_GLOBAL, IN_PROPERTY, IN_PRIVATE } Place;

typedef enum Role {
    ROLE_INVARIANT,
    ROLE_TEMPORARY, // The last iteration, which ordinary code runs, leaves it as it should be.
    ROLE_COUNTER,
    ROLE_REDUCTION,
} Role;

typedef enum Fold {
    FOLD_NONE,
    FOLD_SUM,
    FOLD_WRAPPED_SUM,
    FOLD_AND,
    FOLD_OR,
    FOLD_XOR,
    FOLD_MIN, // As Math has them.
    FOLD_MAX,
    FOLD_LESS, // The term replaces the variable if it is less, and so on.
    FOLD_LESS_OR_EQUAL,
    FOLD_GREATER,
    FOLD_GREATER_OR_EQUAL,
} Fold;

// Where the condition holds, the term is folded into a variable.
typedef struct Update {
    NodeId term, condition;
    bool subtracts;
} Update;

typedef struct Variable {
    uint8_t place, role, fold;
    uint8_t first_update, update_count;
    bool is_written;
    bool keeps_nan; // An extreme whose comparison lets a NaN replace the variable.
    bool wraps_signed; // A wrapped sum is an int32, or else the bits of `wrap_mask`.
    uint32_t wrap_mask;
    NodeId base, name; // The scope or object, and a private name.
    NodeId input, output; // Its values before and after the iteration.
    int32_t index, depth; // The register, or the slot and how many scopes up.
    PropertyCache *reads, *writes; // Of a global or a named property. Either may be NULL.
    PropertyKey key;
} Variable;

// The loop goes on while the condition holds.
typedef struct Exit {
    NodeId condition;
    bool ends_iteration;
} Exit;

typedef struct NodeList {
    uint16_t count;
    NodeId items[MAX_NODES];
} NodeList;

typedef struct Graph {
    Code *code;
    const Instruction *loop, *back_edge;
    uintptr_t helpers; // A hash of the Code of those that it calls, or zero.
    Obstacle obstacle; // The first that was met.
    bool has_calls, writes_heap;
    bool counts_terms; // A reduction would show it if an iteration ran twice.
    uint16_t node_count, variable_count, access_count, exit_count, update_count;
    NodeList invariants; // Those that are used.
    NodeList linears; // Those that need a stride, and every counter.
    NodeList scalars;
    NodeList lane_inputs; // The scalars, counters and reductions that the machine code reads.
    NodeId accesses[MAX_ACCESSES]; // Those whose index varies.
    Exit exits[MAX_EXITS];
    Update updates[MAX_UPDATES];
    Variable variables[MAX_VARIABLES];
    Node nodes[]; // Room for MAX_NODES, until the graph is complete.
} Graph;

static inline bool node_has(const Graph *graph, NodeId id, unsigned flags)
{
    return graph->nodes[id].flags & flags;
}

// Whether the node's operation is an opcode with any of these traits.
static inline bool node_op_has(const Node *node, unsigned traits)
{
    return node->op < OPCODE_COUNT && opcode_has(node->op, traits);
}

static inline Variable *input_variable(const Graph *graph, NodeId input)
{
    return (Variable *)&graph->variables[graph->nodes[input].detail];
}

// Its index has no fixed stride, as in `table[pixels[i]]`.
static inline bool access_is_lookup(const Graph *graph, const Node *access)
{
    return !node_has(graph, access->right, NODE_IS_LINEAR);
}

// Returns a node, or NO_NODE once the graph is too large. Equal nodes are shared, though never
// across a store if they are accesses.
NodeId graph_add(Graph *graph, Node node);
NodeId graph_not(Graph *graph, NodeId condition);
NodeId graph_and(Graph *graph, NodeId left, NodeId right);
NodeId graph_select(Graph *graph, NodeId condition, NodeId if_true, NodeId if_false);

static inline void graph_refuse(Graph *graph, Obstacle obstacle)
{
    graph->obstacle = graph->obstacle ? graph->obstacle : obstacle;
}

// screening.c: finds the back edge, unless a glance rules the loop out. It allocates nothing.
Obstacle loop_screen(const Code *code, const Instruction *loop, const Instruction **back_edge);
bool loop_may_contain(Opcode opcode);
// builder.c: fills a zeroed graph that has its code, loop and back edge.
Obstacle graph_from_bytecode(Graph *graph, CallExpander *expander_or_null);
// roles.c: then works out the rest.
Obstacle graph_assign_roles(Vm *vm, Graph *graph);
// reductions.c: whether the variable's output only folds terms into its input. If so, notes how.
bool graph_match_reduction(Graph *graph, Variable *variable);
