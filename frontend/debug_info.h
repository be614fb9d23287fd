// What a debugger needs to know about a function's bytecode. Nothing keeps this while a script just
// runs: compiling the function again gives the same bytecode, and notes it on the way.
#pragma once

#include "frontend/compile.h"

// Facts about the instruction at one word offset.
enum {
    MARK_STATEMENT = 1, // It has a DebugLocation.
    MARK_THROW = 2, // A `throw` statement's own, not one that passes an exception on.
    MARK_CATCH = 4, // It starts a `catch` clause.
    MARK_GUARDED = 8, // In a `try` block that has such a clause.
    MARK_CLEANUP = 16, // It may be reached past the declarations before it.
    MARK_BREAKPOINT = 32, // For the debugger to set.
};

// Where a step or a breakpoint can stop.
typedef struct DebugLocation {
    uint32_t word_offset, position;
} DebugLocation;

typedef enum VariableRole {
    ROLE_PLAIN,
    ROLE_CONSTANT,
    ROLE_IMPORT, // Its slot holds a binding, for get_import.
    ROLE_ARGUMENTS, // Empty while the object is lazy.
    // A script cannot name the rest.
    ROLE_WITH_OBJECT,
    ROLE_HIDDEN,
} VariableRole;

typedef struct DebugVariable {
    Text name;
    uint32_t index; // A register, or in a saved scope a slot.
    uint32_t start, end; // Outside these word offsets, a register holds whatever it held before.
    uint8_t role;
} DebugVariable;

typedef struct DebugScope {
    uint32_t start, end; // Word offsets.
    uint32_t first_variable, variable_count; // Those in registers.
    const EvalSite *saved; // The rest, if there are any.
    int32_t scope_register; // Where those live.
    bool is_module;
} DebugScope;

struct DebugInfo {
    uint8_t *marks; // By word offset.
    DebugLocation *locations; // By word offset, rising.
    DebugScope *scopes; // Each comes after those around it.
    DebugVariable *variables;
    uint32_t word_count, location_count, scope_count, variable_count;
};

// Any function that source_unit_visit_functions lists or that runs, compiled yet or not. The result
// lies in the context's arena.
bool source_unit_describe(CompileContext *, SourceUnit *, FunctionInfo *, DebugInfo *);

// Lists the functions, the top level last, whose own code may lie at or after `start` and before
// `*end`, which the visitor may lower. An inner function comes before the one around it.
typedef void (*FunctionVisitor)(FunctionInfo *function, void *data);
void source_unit_visit_functions(
    SourceUnit *, uint32_t start, const uint32_t *end, FunctionVisitor, void *data);

// Saved scopes. The first returns the one that a function is closed over, and the second the names
// that a script declares globally. Any of the three may return NULL.
const EvalSite *function_outer_scope(const FunctionInfo *);
const EvalSite *source_unit_globals(const SourceUnit *);
const EvalSite *saved_scope_parent(const EvalSite *);
bool saved_scope_is_module(const EvalSite *);
uint32_t saved_scope_variable_count(const EvalSite *);
DebugVariable saved_scope_variable(const EvalSite *, uint32_t index); // In no useful order.

typedef enum ThisPlace { THIS_IN_FRAME, THIS_IN_SCOPE, THIS_NOT_KEPT } ThisPlace;

// `innermost` is the saved scope around the place in the function, or NULL. For THIS_IN_SCOPE it
// says how many parents above that scope, and which slot.
ThisPlace function_find_this(
    const FunctionInfo *, const EvalSite *innermost, int32_t *hops, uint32_t *slot);

// For SourceOptions: eval code that runs as if inside a paused function. It is closed over a new
// scope, below that of `eval_site`, with these slots.
enum { PAUSED_THIS_SLOT, PAUSED_NEW_TARGET_SLOT, PAUSED_FIRST_COPY_SLOT };

struct PausedFunction {
    const FunctionInfo *function;
    const DebugVariable *copies; // Of the variables in its registers. Their names differ.
    uint32_t copy_count;
};
