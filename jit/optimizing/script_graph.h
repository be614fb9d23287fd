// A graph that is built from bytecode: its own kinds of node, its frames and its regions.
#pragma once

#include "jit/backend/language.h"
#include "jit/code_map.h"
#include "jit/optimizing/running/optimized_code.h"
#include "jit/prologue.h"
#include "runtime/execution/liveness.h"

// Each has an emitter in emitter/. They are read as those of FOR_EACH_NODE are.
// clang-format off
#define FOR_EACH_SCRIPT_NODE(X) \
    X(inherits,     NODE_IS_PURE | NODE_READS_CELL) /* the Inheritance of the object b by the cell a */ \
    X(bigint_header, NODE_IS_PURE)   /* HeaderKind variant */ \
    X(hash,         NODE_IS_PURE)    /* key_hash of the tagged a */ \
    X(find_entry,   0)               /* in the Collection a, the first entry of `bits` bytes with the hash b, or NULL */ \
    X(find_value,   0)               /* the index of c among the b values at a, or a SearchFailure; c is of the Types `bits` */ \
    X(slow_path,    NODE_HAS_EFFECT | NODE_COLLECTS | NODE_CALLS) /* the slow path of `pc`, on operands in the frame */ \
    X(call,         NODE_HAS_EFFECT | NODE_COLLECTS | NODE_CALLS) /* the Code a, with b arguments in a frame at slot `bits` */ \
    X(call_slowly,  NODE_HAS_EFFECT | NODE_COLLECTS | NODE_CALLS) /* the call `pc`, with a frame at slot `bits` */ \
    X(tail_call,    NODE_HAS_EFFECT | NODE_LEAVES) /* the inputs are the callee, `this` and the arguments */
// clang-format on

#define AS_ENUM(name, flags) NODE_##name,
enum { LAST_COMMON_NODE = FIRST_LANGUAGE_NODE - 1, FOR_EACH_SCRIPT_NODE(AS_ENUM) NODE_KIND_COUNT };
#undef AS_ENUM

// A BigInt's count of limbs, with its sign in bit 32.
typedef enum HeaderKind {
    HEADER_OF_SIGNED_WORD, // a.
    HEADER_OF_PAIR, // The unsigned number whose low word is a and whose high word is b.
    HEADER_OF_SIGNED_PAIR, // Just a, the header for the signed number with the words b and c.
} HeaderKind;

// The `condition` of a slow path after which the frame runs no more of its code.
enum { SLOW_PATH_LEAVES_FRAME = 1 };

typedef enum Inheritance { INHERITS_NOT, INHERITS, INHERITS_UNKNOWN } Inheritance;

// A search is inconclusive once it meets a value that could be equal and yet have other bits.
typedef enum SearchFailure { SEARCH_ABSENT = -1, SEARCH_INCONCLUSIVE = -2 } SearchFailure;

enum { STRUCTURE_REGIONS = 8, SCOPE_REGIONS = 16, NAME_REGIONS = 32 };
enum {
    REGION_OTHER = REGION_CONSTANT + 1, // Only what may run a script changes it.
    REGION_STRINGS,
    REGION_OVERFLOW, // Object.overflow.
    REGION_ARRAY_LENGTH,
    REGION_ARRAY_STORAGE,
    REGION_ELEMENTS,
    REGION_TYPED_ELEMENTS,
    REGION_FIRST_STRUCTURE, // Having a given structure.
    REGION_FIRST_SCOPE_SLOT = REGION_FIRST_STRUCTURE + STRUCTURE_REGIONS,
    REGION_FIRST_NAME = REGION_FIRST_SCOPE_SLOT + SCOPE_REGIONS,
    REGION_COUNT = REGION_FIRST_NAME + NAME_REGIONS,
};
_Static_assert(REGION_COUNT <= 64, "a set of regions is one word");

// A frame as it stands at one instruction: the function's own, or an inlined one.
struct FrameState {
    FrameState *caller; // NULL if it returns to the function's caller.
    const Code *code;
    Value function; // Any closure of that code.
    int32_t base; // The slot of its first register.
    uint32_t argument_count;
    uint32_t site;
    uint32_t number; // In the stack maps, counted from one.
};

// An instruction, as the builder saw it.
struct Site {
    const Origin *origin;
    uint32_t offset; // In words.
    uint8_t deopts; // How many compilations had deoptimized there.
};

static inline Instruction *site_instruction(const Site *site)
{
    return instruction_at(site->origin->code->instructions, (int32_t)site->offset);
}

typedef struct ScriptGraph {
    Graph graph;
    Vm *vm; // NULL while another thread has the graph.
    Code *code;
    Instruction *entry; // `enter`, a `loop`, or what follows a `suspend`.
    const Site *entry_site;
    Parameters parameters; // What the prologue places: none, unless a call enters the code.
    // If a call can resume a coroutine in the code: what the prologue restores, and where it puts
    // the value sent. Otherwise NULL.
    const RegisterSet *restored_registers;
    int32_t receiving_register;
    NamedAddress routines[ROUTINE_COUNT];
    OptimizedCode *result;
    CodeMap map;
    StackMaps *maps; // Once it is emitted.
    Label start; // Likewise: where the code takes over a frame that is already running.
} ScriptGraph;

extern const Language script_language;

static inline ScriptGraph *script_of(const Graph *graph)
{
    return CONTAINER_OF(graph, ScriptGraph, graph);
}

// These keep a cell alive as long as the code.
Node *constant_value(Graph *graph, Value value);
Node *constant_pointer(Graph *graph, const void *pointer);
void graph_embed(Graph *graph, const void *pointer);

void script_graph_build(ScriptGraph *script, const Frame *frame);
// Leaves the code laid out in the assembler, with its maps.
void script_graph_emit(ScriptGraph *script);
