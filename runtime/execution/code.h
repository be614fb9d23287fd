// What all closures of one function share: its bytecode, constants, caches and machine code.
#pragma once

#include "frontend/compile.h"
#include "runtime/heap/heap.h"
#include "runtime/strings/key.h"

typedef struct Module Module;
typedef struct CompiledCode CompiledCode;
typedef struct Optimizations Optimizations;
typedef struct OptimizedCode OptimizedCode;
typedef struct PropertyCache PropertyCache;

// One loaded source text.
typedef struct Script {
    SourceUnit *unit;
    String *source; // Not a rope.
    const void *source_owner; // Keeps alive the characters that the unit borrows.
    struct CachedItem *cached; // Its entry in the compile cache, or NULL.
    String *url; // NULL for eval code and the like.
    struct Script *parent; // The script that called eval or Function, if any.
    Module *module;
    Realm *realm;
    uint32_t *line_starts; // Made when a position is first asked for.
    uint32_t line_count;
    uint32_t lines_before;
    uint16_t eval_depth; // How many direct evals lead to it.
    uint8_t kind; // A SourceKind.
} Script;

typedef enum ConstructKind {
    CONSTRUCT_NEVER,
    CONSTRUCT_BASE, // The caller makes `this`.
    CONSTRUCT_DERIVED,
    CONSTRUCT_NATIVE,
} ConstructKind;

// The parts of linked bytecode that running it seldom needs.
typedef struct CodeTables {
    void *data_block; // Keeps Code.data alive.
    const int32_t *jump_tables;
    const Handler *handlers;
    const uint8_t *positions;
    FunctionInfo *const *function_infos;
    const EvalSite *const *eval_sites;
    struct NeededRegisters *needed_registers; // Filled as frames are found to stop.
    uint32_t word_count, constant_count, site_count, handler_count, positions_size;
    Code *functions[]; // Each made when first needed.
} CodeTables;

// The last registers of every frame: room for compiled code to call a getter or a setter.
enum { ACCESSOR_FRAME_SIZE = FRAME_FIRST_ARGUMENT + 1 };

struct Code {
    const void *entry; // What compiled callers call: machine code, or a thunk.
    Realm *realm; // NULL for callables that run in their caller's realm.
    Instruction *instructions; // NULL for a native function, and until the first call.
    // Constants lie below this address, so that a negative operand indexes it; caches start at it.
    Value *data;
    uint32_t register_count;
    uint32_t spill_count; // The most that any optimized code adds to the frame.
    uint32_t parameter_count;
    int32_t countdown; // Calls and loop iterations until the next tier is asked.
    uint8_t construct_kind;
    bool keeps_arguments;
    uint8_t compilation_count;
    bool is_never_inlined; // A test has asked for that.
    bool is_hidden; // From stack traces: it is only a part of its caller's instruction.
    bool makes_hot_closures; // They were optimized while it was still interpreted.
    bool has_many_closures; // As far as the runtime has seen.
    FunctionInfo *info; // NULL for a native function.
    Script *script;
    CodeTables *tables;
    struct LoopPlan *loop_plans; // Of its vector loops.
    Structure *closure_structure;
    // Of its closures whose properties are yet to be made: the first computed one, or that of
    // `info` once a bound function has needed it.
    PropertyKey name;
    CompiledCode *compiled; // What new calls run, or NULL.
    CompiledCode *compilations; // The latest first. Frames may still be running any of them.
    Optimizations *optimizations; // NULL until code that profiles for that tier is made.
};

static ALWAYS_INLINE uint32_t code_offset_of(const Code *code, const Instruction *pc)
{
    return (uint32_t)((const int32_t *)pc - (const int32_t *)code->instructions);
}

#define FOR_EACH_INSTRUCTION(pc, code) \
    for (const Instruction *pc = (code)->instructions; \
         code_offset_of(code, pc) < (code)->tables->word_count; pc = instruction_after(pc))

// Where an exception at this word offset goes, or NULL.
const Handler *code_find_handler(const Code *code, uint32_t site);

// Checks the text and returns the code of its top level, or throws a SyntaxError that says where.
Code *script_load(
    Vm *vm, String *source, String *url, Script *parent, const SourceOptions *options);

// Loads and runs a classic script, or an indirect eval, in the running realm.
Value script_evaluate(Vm *vm, String *source, String *url, Script *parent, SourceKind kind);

// Adds every script that is still alive. Can throw.
typedef HEAP_VECTOR(Script *) ScriptList;
bool scripts_list(Vm *vm, ScriptList *scripts);

CompileContext script_compile_context(const Vm *vm, const Script *script, Arena *arena);

// Generates and links the bytecode of a function that has none yet. Can throw.
bool code_compile(Vm *vm, Code *code);

// The code of Bytecode.functions[index]. Never fails.
Code *code_inner_function(Vm *vm, Code *code, uint32_t index);

// A list constant is an Array that scripts must never reach. Its strings are atoms, except those
// that spell an array index.
