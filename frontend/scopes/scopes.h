// Binds names to variables while the parser runs, and decides which variables closures capture.
//
// Each name keeps a stack of its unresolved uses, and a closing scope takes from the top those that
// lie inside it, so the work is linear. Loading saves every scope that has a captured variable.
// A later parse of one function skips its inner functions, and learns from those saved scopes what
// they capture.
#pragma once

#include "frontend/lexer/names.h"
#include "frontend/unit.h"

typedef enum ScopeKind {
    // These hold `var` declarations.
    SCOPE_SCRIPT,
    SCOPE_MODULE,
    SCOPE_EVAL,
    SCOPE_FUNCTION,
    SCOPE_FUNCTION_BODY, // Only when the parameters contain expressions.
    // These do not.
    SCOPE_PARAMETERS, // What SCOPE_FUNCTION becomes in that case.
    SCOPE_BLOCK,
    SCOPE_SWITCH,
    SCOPE_CATCH,
    SCOPE_CATCH_BODY,
    SCOPE_WITH,
    SCOPE_CLASS,
    SCOPE_CLASS_BODY,
    SCOPE_METHOD, // Around a method, for its home object.
} ScopeKind;

typedef enum VariableKind {
    VARIABLE_VAR,
    VARIABLE_FUNCTION,
    VARIABLE_HOISTED_BLOCK_FUNCTION, // The var that Annex B adds.
    VARIABLE_PARAMETER,
    VARIABLE_ARGUMENTS,
    VARIABLE_HIDDEN,
    VARIABLE_OWN_NAME, // Of a function expression.
    VARIABLE_CATCH_PARAMETER, // A plain name; a pattern declares lets.
    // The rest clash with a var.
    VARIABLE_LET,
    VARIABLE_BLOCK_FUNCTION, // Sloppy code may declare it twice.
    VARIABLE_LEXICAL_FUNCTION,
    // The rest are immutable.
    VARIABLE_CONST,
    VARIABLE_IMPORT,
    VARIABLE_NAMESPACE_IMPORT,
    VARIABLE_PRIVATE_FIELD,
    // These take PRIVATE_METHOD_SLOTS slots.
    VARIABLE_PRIVATE_METHOD,
    VARIABLE_PRIVATE_GETTER,
    VARIABLE_PRIVATE_SETTER,
    VARIABLE_PRIVATE_ACCESSOR,
} VariableKind;

enum { PRIVATE_BRAND_SLOT, PRIVATE_FUNCTION_SLOT, PRIVATE_SETTER_SLOT, PRIVATE_METHOD_SLOTS };

#define NO_POSITION UINT32_MAX

typedef struct SavedVariable {
    Text name;
    uint32_t slot;
    uint32_t initialized_position;
    uint8_t kind;
    bool has_dead_zone;
    bool is_set_once;
} SavedVariable;

struct EvalSite {
    const SavedScope *parent;
    const SavedScope *next; // In the same function.
    const FunctionRecord *function;
    uint32_t start;
    uint32_t slot_count, undefined_slot_count;
    uint32_t variable_count;
    uint16_t context;
    uint8_t kind;
    bool is_dynamic;
    SavedVariable variables[]; // Sorted by name.
};

typedef struct Scope Scope;

typedef struct Variable {
    Name *name;
    Scope *scope;
    struct Variable *next; // In the scope.
    struct Variable *shadowed;
    // Code from this position to the end of initialized_scope runs only after the initialiser.
    const Scope *initialized_scope;
    uint32_t initialized_position;
    uint32_t declared_position; // The latest.
    uint32_t first_use, last_use;
    int32_t index; // A slot if captured; otherwise a register, or zero until it has one.
    uint32_t initialized_epoch; // For the generator: its scope's epoch when it was initialised.
    uint8_t kind;
    uint8_t use_flags; // The union over its own function's uses.
    bool is_captured;
    bool is_outside; // A global, or a var that a sloppy eval adds to its caller.
    bool has_dead_zone;
    bool is_reassigned; // Something other than one declaration may set it. Known only at loading.
    bool is_set_once; // For a captured one: see FLAG_SET_ONCE.
    bool is_static; // For private names.
} Variable;

typedef enum UseFlags {
    USE_PLAIN = 1,
    USE_ASSIGNS = 2,
    // These two replace USE_PLAIN, and need no arguments object.
    USE_READS_ELEMENT = 4,
    USE_APPLIED = 8,
} UseFlags;

typedef struct Use {
    Name *name;
    Variable *variable; // Once resolved; NULL for a global.
    struct Use *previous;
    uint32_t position;
    uint8_t flags;
} Use;

struct Scope {
    Scope *parent;
    Variable *variables, *last_variable;
    const SavedScope *saved; // Present exactly when the scope exists at run time.
    Variable *object; // Searched by name at run time: a `with` object, or an eval's variables.
    struct Node *hoisted, *last_hoisted; // Function declarations.
    Scope *var_scope;
    uint32_t start, end;
    uint32_t first_link, first_block_function;
    uint8_t kind;
    // For a scope around the function being compiled:
    bool is_outer;
    uint32_t hops; // From the function's own scope.
    uint32_t closure_position; // Where the closure that leads here is made; zero if unknown.
    // For the generator:
    int32_t scope_register;
    uint32_t epoch; // Changes whenever what is known to be initialised is lost.
};

// A function in a block of sloppy code, which is also a var unless that would clash.
typedef struct BlockFunction {
    Name *name;
    const Scope *scope;
    Variable **hoisted; // Receives the var.
} BlockFunction;

// Where a function's share of each list begins. An arrow's is taken before it is known to be one.
typedef struct ScopeMark {
    uint32_t position;
    uint32_t use_count, link_count, saved_count;
} ScopeMark;

typedef struct Scopes {
    Workspace *workspace;
    NameTable *names;
    Scope *current;
    Scope *outer; // The innermost around the code being compiled.
    bool is_loading;
    bool has_dynamic_scope; // Among those of the code being compiled or around it.
    bool uses_outer_scope;
    uint32_t eval_end; // Of the latest direct eval.
    LIST(Use *) uses; // In open functions, in source order.
    LIST(const SavedScope **) links; // To fill in with the next saved scope that closes over them.
    LIST(SavedScope *) saved; // In open functions.
    LIST(BlockFunction) block_functions;
    const SavedScope *next_saved; // When not loading.
    struct InnerUse *free_inner_uses;
} Scopes;

// Opening and declaring

ScopeMark scopes_mark(const Scopes *, uint32_t position);
Scope *scopes_open(Scopes *, ScopeKind, uint32_t start);
// Each of these fails on a clash.
Variable *scopes_declare(Scopes *, Name *, VariableKind, uint32_t position);
Variable *scopes_declare_var(Scopes *, Name *, VariableKind, uint32_t position);
// For bindings that code does not spell out. Returns NULL if unused, or if declared in this scope.
Variable *scopes_declare_if_used(Scopes *, Name *, VariableKind, bool is_visible_to_eval);
// These run as the current scope is about to close.
void scopes_hoist_block_functions(Scopes *);
void scopes_check_eval_variables(Scopes *);

static inline Variable *scopes_declared_here(const Scopes *scopes, const Name *name)
{
    return name->variable && name->variable->scope == scopes->current ? name->variable : NULL;
}

// Resolving

static inline void scopes_use(Scopes *scopes, Use *use, Name *name, uint32_t position)
{
    *use = (Use) { name, NULL, name->uses, position, USE_PLAIN };
    name->uses = use;
    list_append(scopes->workspace, &scopes->uses, use);
}

// Whether the current scope has an unresolved use of the name, and whether a closure has.
bool scopes_is_used(const Scopes *, const Name *);
bool scopes_is_used_by_closure(const Scopes *, const Name *);
// Whether the current scope keeps all its variables, for a debugger that stops in a closure.
static inline bool scopes_keep_everything(const Scopes *scopes)
{
    return scopes->workspace->context->is_for_debugger && scopes->is_loading
        && scopes->links.count > scopes->current->first_link;
}
void scopes_close(Scopes *, uint32_t end, SyntaxContext);
// While loading, after a function's scopes have closed: its unresolved uses become captures.
void scopes_end_function(Scopes *, FunctionRecord *, ScopeMark);
// After the code being compiled has been parsed.
void scopes_resolve_remaining(Scopes *);
// Whether code in the range might assign the variable.
bool scopes_may_assign(const Scopes *, const Variable *, uint32_t start, uint32_t end);

// Saved scopes

SavedScope *scopes_save(Scopes *, Scope *, SyntaxContext);
const SavedScope *scopes_save_globals(Scopes *, Scope *);
// What loading saved for the current scope, when not loading.
const SavedScope *scopes_saved_for_current(const Scopes *);
// The scope that PausedFunction describes.
const SavedScope *scopes_save_paused(Scopes *, const PausedFunction *, const SavedScope *parent);
void saved_scope_sort(SavedScope *);
const SavedVariable *saved_scope_find(const SavedScope *, Text name);
// Rebuilds the scopes around a function, which is NULL for an eval.
void scopes_restore_outer(Scopes *, const SavedScope *innermost, const FunctionRecord *);
Variable *scopes_find_in_outer(Scopes *, Scope *, Name *);
// Searches that outer scope and those around it.
Variable *scopes_find_from_outer(Scopes *, Scope *, Name *);
// Where a sloppy eval's vars go, or NULL for the global object.
Scope *scopes_eval_var_scope(const Scopes *);
