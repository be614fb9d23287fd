// The back end's program: blocks of nodes in static single assignment form.
//
// A *front end* builds the graph, and supplies a Language for all that is particular to it. Blocks
// are in an order where each follows its dominator and a loop's blocks are together.
//
// A *slot* is a word of the frame: first the function's own, and then those of what it inlines or
// calls. The emitter puts the spill area between the two.
#pragma once

#include "assembler/macro_assembler.h"
#include "jit/backend/types.h"
#include "support/arena.h"

#include <setjmp.h>
#include <stdio.h>

typedef struct Node Node;
typedef struct Block Block;
typedef struct Language Language;

// The front end defines these. The back end only hands them back.
typedef struct Site Site; // A place in the source.
typedef struct FrameState FrameState; // A frame, as a deoptimization must leave it.
typedef struct Fact Fact;

enum {
    NODE_FLOATS = 1, // It is in no block, and is made wherever it is used.
    NODE_IS_PURE = 2, // An equal node that dominates it will do instead.
    NODE_HAS_EFFECT = 4, // It stays even if nothing uses it.
    NODE_CHECKS = 8, // Likewise if it can deoptimize, since later nodes rely on its passing.
    NODE_CALLS = 16, // It may run any code. Its state is for when that returns or throws.
    NODE_COLLECTS = 32, // It may collect, and leave any card clean.
    NODE_READS_CELL = 64, // Its first input must not be the empty value.
    NODE_LEAVES = 128, // It ends the function in the ordinary way.
};

// Inputs are a to d. A node with a state deoptimizes where it cannot do what its row says.
// clang-format off
#define FOR_EACH_NODE(X) \
    X(constant,     NODE_FLOATS)     /* bits, in the node's form */ \
    X(frame,        NODE_FLOATS)     /* the address of slot zero; only to make addresses */ \
    X(vm,           NODE_FLOATS) \
    X(home,         NODE_FLOATS)     /* what slot `bits` holds, and always will */ \
    X(phi,          0) \
    X(load,         NODE_IS_PURE)    /* MemoryType variant at a + bits, or indexed by b */ \
    X(store,        NODE_HAS_EFFECT) /* b, at a + bits, or indexed by c */ \
    X(allocate,     0)               /* `bits` bytes, zeroed */ \
    X(interior,     NODE_IS_PURE)    /* the address a + bits */ \
    X(element,      NODE_IS_PURE)    /* the address a + b * bits */ \
    X(low_word,     NODE_IS_PURE)    /* the low 32 bits of the word a */ \
    X(extend,       NODE_IS_PURE)    /* the int32 or boolean a, as an int64 of the same sign */ \
    X(integer,      NODE_IS_PURE)    /* MasmArithmetic variant, which wraps at the width of its form */ \
    X(exact,        NODE_IS_PURE)    /* likewise, if the signed result fits, and an int32 is not -0 */ \
    X(shift,        NODE_IS_PURE)    /* MasmShift variant */ \
    X(remainder,    NODE_IS_PURE)    /* of unsigned a and b, not zero; variant says if a is below 2^31 */ \
    X(select,       NODE_IS_PURE)    /* the int32 c if `condition` holds of a and b, or else d */ \
    X(real,         NODE_IS_PURE)    /* MasmDoubleArithmetic variant, on doubles or on floats */ \
    X(real_unary,   NODE_IS_PURE)    /* RealUnary variant; a float takes only REAL_SQRT */ \
    X(widen,        NODE_IS_PURE)    /* the float a, as a double */ \
    X(narrow,       NODE_IS_PURE)    /* the float that is nearest to the double a */ \
    X(to_int32,     NODE_IS_PURE | NODE_CHECKS) /* exactly; variant says if -0 may become 0 */ \
    X(to_double,    NODE_IS_PURE | NODE_CHECKS) /* variant says if an int32 is unsigned */ \
    X(truncate,     NODE_IS_PURE | NODE_CHECKS) /* ToInt32 of a number or a boolean */ \
    X(test,         NODE_IS_PURE)    /* whether the PredicateKind variant holds */ \
    X(check,        NODE_IS_PURE | NODE_CHECKS) /* likewise, or deoptimize */ \
    X(math,         NODE_IS_PURE)    /* the C function `bits`, of one or two doubles */ \
    X(query,        NODE_IS_PURE | NODE_READS_CELL) /* the C function `bits`, of what never changes in its inputs */ \
    X(helper,       NODE_HAS_EFFECT | NODE_COLLECTS) /* the C function `bits`, which neither throws nor calls back */ \
    X(poll,         NODE_HAS_EFFECT | NODE_COLLECTS) /* variant says if any interrupt deoptimizes */ \
    X(loop_entry,   0)               /* lends its state to what leaves the loop that follows */ \
    /* Each block ends with one of these. */ \
    X(jump,         NODE_HAS_EFFECT) \
    X(branch,       NODE_HAS_EFFECT) /* to the first successor if the predicate holds */ \
    X(switch,       NODE_HAS_EFFECT) /* to successor a */ \
    X(return,       NODE_HAS_EFFECT | NODE_LEAVES) \
    X(deopt,        NODE_HAS_EFFECT) \
    X(unreachable,  NODE_HAS_EFFECT)
// clang-format on

#define AS_ENUM(name, flags) NODE_##name,
enum { FOR_EACH_NODE (AS_ENUM) FIRST_LANGUAGE_NODE };
#undef AS_ENUM
typedef uint8_t NodeKind;

typedef enum RealUnary {
    REAL_NEGATE,
    REAL_ABS,
    REAL_SQRT,
    REAL_FLOOR,
    REAL_CEIL,
    REAL_TRUNC,
} RealUnary;

// The `condition` of an exact product that needs no check for it.
enum { EXACT_IS_NOT_NEGATIVE_ZERO = 1 };

// The `condition` of a load or a store of a number.
enum { BYTES_IN_ORDER, BYTES_REVERSED };

// The write barrier that follows a store.
typedef enum Barrier {
    BARRIER_NONE,
    BARRIER_FIELD, // The base is the start of a block.
    BARRIER_ELEMENT, // The base may be anywhere in one.
    BARRIER_ELEMENT_IF_CELL,
} Barrier;

// Every condition's opposite differs from it in the lowest bit.
typedef enum PredicateKind {
    PREDICATE_INT32, // A Condition on a and b; from IF_ZERO on, on their bitwise and.
    PREDICATE_INT64, // Likewise.
    PREDICATE_WORD, // IF_EQUAL or its opposite, as for the next two.
    PREDICATE_TYPE, // a is one of the Types `bits`.
    PREDICATE_STRUCTURE, // The cell a has the structure `bits`.
    PREDICATE_FLAGS, // IF_NOT_ZERO: the cell a's structure has one of the flags `bits`.
    PREDICATE_DOUBLE, // A DoubleCondition.
} PredicateKind;

typedef struct StateEntry {
    Node *value;
    Node *object; // If this is set, `slot` counts words in that allocation, which was removed.
    int32_t slot;
} StateEntry;

// What a deoptimization must write. The entries of `outer` come first.
typedef struct State {
    struct State *outer;
    FrameState *frame;
    uint32_t mark;
    uint32_t count;
    StateEntry entries[];
} State;

struct Node {
    uint8_t kind, form, variant, condition;
    uint8_t region; // What it reads.
    uint8_t flags; // Its kind's.
    uint8_t barrier : 2; // For a store.
    uint8_t catching : 2; // For a call: the front end's.
    bool is_removed : 1; // An allocation that only deoptimization makes, or an address in one.
    bool may_be_whole : 1; // Box the double as an int32 where it is one, as the other tiers would.
    bool is_pinned : 1; // It depends on where it is in some way that `guard` does not say.
    uint32_t mark; // See graph_new_mark.
    Types types;
    Types operand_types; // What was known of its first input.
    uint32_t version; // Of its region.
    uint32_t input_count;
    uint32_t number; // Its name in a dump.
    int64_t bits;
    Node **inputs;
    Node *guard; // The check or branch that makes it safe.
    Node *replacement;
    Node *next;
    Block *block;
    Block *checked_in; // While hoisting: the latest loop entry that checks that it is not empty.
    State *state;
    const Site *site; // Where it came from, which a deoptimization blames.
    int32_t variable; // For a phi: the slot that it merges, or zero. A removed allocation's number.
    Form entry_form; // For a phi or what it starts from: the form that is likely to suit it.

    union {
        struct { // While building.
            Node *next_in_bucket;
            Fact *facts;
            Node *unboxed;
        };
        struct { // While removing allocations.
            uint64_t loaded_words, changed_words, interior_words;
            uint32_t first_word;
            bool escapes;
        };
        struct { // While emitting.
            struct Use *uses, *last_use;
            Node *phi; // One that it flows into.
            uint32_t position, end;
            int32_t spill_slot;
            uint8_t hint; // The register that it was last in.
            bool needs_clean; // Some use reads more than its low 32 bits.
            uint16_t survivor; // Its place in Emitter.survivors, counted from one; or zero.
        };
    };
};

typedef struct NodeList {
    Node *node;
    struct NodeList *next;
} NodeList;

typedef struct Loop {
    struct Loop *outer;
    Block *header, *last;
    Node *entry; // Its loop_entry, which is in the header's first predecessor.
    uint32_t deopts; // How many compilations have deoptimized at its entry.
    bool has_vector_form, has_inner_loop;
    bool is_crowded; // It has no general register to spare.
    Regions writes;
    uint32_t first_call; // The position of the first that is not cold.
    int32_t general_pressure; // The most general registers that its own values fill at once.
    NodeList *invariants; // What it uses from outside.
} Loop;

struct Block {
    uint32_t number, depth;
    Block *dominator;
    Loop *loop; // The innermost whose blocks it lies among.
    Block **predecessors, **successors;
    uint32_t predecessor_count, successor_count;
    uint32_t position_in_successor; // Among the predecessors of a block that it jumps to.
    Node *phis, *first, *terminator; // The terminator is not in the list from `first`.
    Node **end; // Of that list.
    Regions writes;
    bool is_cold;
    uint32_t tree_position, tree_size; // In the dominator tree, in preorder.

    uint32_t position;
    struct Registers *registers; // On entry, once some jump has chosen them.
    Node **outgoing; // What a pass knows at its end.
    JumpList incoming;
    Label label;
    bool is_emitted;
};

// A growable array in the graph's arena. Zeroed, it is empty.
#define GRAPH_VECTOR(Type) \
    struct { \
        Type *items; \
        uint32_t count, capacity; \
    }

// Once this many compilations have deoptimized at an instruction, the next stops speculating there.
enum { MAX_DEOPTS = 2 };

// Once it is built, its stages may run on any thread. They read nothing on the collected heap.
typedef struct Graph {
    const Language *language;
    Arena arena;
    jmp_buf failure;
    const char *failure_reason;
    int64_t work_left;
    MacroAssembler masm;
    GRAPH_VECTOR(Block *) blocks;
    int32_t own_slots, slot_count;
    uint32_t node_count, last_mark, allocation_count, removed_count;
    bool compares_whole_structures; // Otherwise the low 32 bits tell each one that it tests for.
    bool loads_floats; // Then a NaN may have any bits.
} Graph;

// These three leave the compilation when they fail. The memory is zeroed.
_Noreturn void graph_fail(Graph *graph, const char *reason);
void *graph_allocate(Graph *graph, size_t size);
// Work that is not bounded by the size of the bytecode is counted, and that keeps it linear.
static inline void graph_spend(Graph *graph, size_t work)
{
    if ((graph->work_left -= (int64_t)work) < 0)
        graph_fail(graph, "it is too complex");
}

#define GRAPH_NEW(graph, Type) ((Type *)graph_allocate(graph, sizeof(Type)))
#define GRAPH_ARRAY(graph, Type, count) ((Type *)graph_allocate(graph, (count) * sizeof(Type)))

void *graph_grow(Graph *graph, const void *items, uint32_t *capacity, size_t item_size);
#define graph_push(graph, vector, ...) \
    do { \
        if ((vector)->count == (vector)->capacity) \
            (vector)->items = graph_grow( \
                graph, (vector)->items, &(vector)->capacity, sizeof(*(vector)->items)); \
        (vector)->items[(vector)->count++] = (__VA_ARGS__); \
    } while (0)

// A number that no node or state has as its mark.
static inline uint32_t graph_new_mark(Graph *graph)
{
    return ++graph->last_mark;
}

// A copy of the pattern and of its inputs, in no block yet.
Node *node_create(Graph *graph, const Node *pattern);
void block_append(Block *block, Node *node);

Node *constant_int32(Graph *graph, int32_t number);
Node *constant_double(Graph *graph, double number);
Node *constant_int64(Graph *graph, int64_t number);
Node *constant_float(Graph *graph, float number);
Node *constant_boolean(Graph *graph, bool truth);
Node *constant_word(Graph *graph, uint64_t bits, Types types);

Value constant_as_value(const Node *constant);

static inline bool node_is_constant(const Node *node)
{
    return node->kind == NODE_constant;
}

static inline bool node_is_int32(const Node *node, int32_t number)
{
    return node_is_constant(node) && node->form == FORM_INT32 && node->bits == number;
}

static inline bool node_rules_out_empty(const Node *node)
{
    return node->kind == NODE_check && node->variant == PREDICATE_TYPE && node->bits == TYPE_EMPTY
        && node->condition == IF_NOT_EQUAL;
}

static inline bool nodes_are_same(const Node *left, const Node *right)
{
    return left == right
        || (node_is_constant(left) && node_is_constant(right) && left->bits == right->bits
            && left->form == right->form);
}

static inline Node *node_resolve(Node *node)
{
    while (node->replacement)
        node = node->replacement;
    return node;
}

static inline bool block_is_header(const Block *block)
{
    return block->loop && block->loop->header == block;
}

// Once graph_find_order has run. What floats is in no block, and that dominates all.
static inline bool block_dominates(const Block *block, const Block *other)
{
    return !block || other->tree_position - block->tree_position < block->tree_size;
}

static inline bool loop_spans(const Loop *loop, const Block *block)
{
    return block && block->number >= loop->header->number && block->number <= loop->last->number;
}

#define FOR_EACH_BLOCK(block, graph) \
    for (Block **each_ = (graph)->blocks.items, *block; \
         each_ < (graph)->blocks.items + (graph)->blocks.count && (block = *each_); each_++)
#define FOR_EACH_IN(node, list) for (Node *node = (list); node; node = node->next)
// All but the phis.
#define FOR_EACH_NODE_OF(node, block) \
    for (Node *node = (block)->first ? (block)->first : (block)->terminator; node; \
         node = node->next                 ? node->next \
             : node == (block)->terminator ? NULL \
                                           : (block)->terminator)

#define FOR_EACH_ENTRY(entry, state) \
    for (StateEntry *entry = (state)->entries; entry < (state)->entries + (state)->count; entry++)

// Takes from the block's list each node for which `keeps` returns false.
void block_filter(Block *block, bool (*keeps)(void *context, Node *node), void *context);
// A tagged one, with no inputs yet.
Node *phi_create(Graph *graph, Block *block, int32_t variable);

// folding.c

// Returns what can stand for the node, which may be the node itself, changed or not. A check that
// must pass gives its constant answer.
Node *node_fold(Graph *graph, Node *node);

typedef enum Answer { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN } Answer;
Answer predicate_answer(const Node *node);

// Runs every pass, on a graph that has had graph_find_order. It is then ready to emit.
void graph_optimize(Graph *graph);

// The passes, in order.

// Numbers the dominator tree, and settles which blocks are cold.
void graph_find_order(Graph *graph);
// Removes phis that merge one value, points all inputs at their replacements, and folds again.
void graph_simplify(Graph *graph);
void graph_remove_dead_nodes(Graph *graph, bool keeps_loop_entries);
// Returns whether it merged any, and then the graph must be simplified.
bool graph_merge_allocations(Graph *graph);
// Returns whether it removed any.
bool graph_remove_allocations(Graph *graph);
void graph_unbox_phis(Graph *graph);
void graph_hoist_invariants(Graph *graph);
void graph_remove_implied_checks(Graph *graph);
void graph_convert_branches(Graph *graph);
// No node may move afterwards. Returns whether it has left any checks as dead nodes.
bool graph_analyze_ranges(Graph *graph);
void graph_remove_dead_stores(Graph *graph);
void graph_remove_barriers(Graph *graph);

// For use between the stages. The first describes a broken invariant, or returns NULL.
const char *graph_find_fault(Graph *graph);
COLD void graph_write(Graph *graph, FILE *file);
