// What loading keeps about a source text, so that each function can be compiled alone later.
#pragma once

#include "frontend/compile.h"

// A direct eval needs exactly what the innermost saved scope around it records.
typedef struct EvalSite SavedScope;

// What the surrounding syntax allows.
typedef enum SyntaxContext {
    CONTEXT_STRICT = 1 << 0,
    CONTEXT_YIELD = 1 << 1, // These two words are operators.
    CONTEXT_AWAIT = 1 << 2,
    CONTEXT_STATIC_BLOCK = 1 << 3,
    CONTEXT_RETURN = 1 << 4,
    CONTEXT_NEW_TARGET = 1 << 5,
    CONTEXT_SUPER_PROPERTY = 1 << 6,
    CONTEXT_SUPER_CALL = 1 << 7,
    CONTEXT_NO_ARGUMENTS = 1 << 8,
    // What arrows and direct evals take from the code around them.
    CONTEXT_INHERITED = CONTEXT_STRICT | CONTEXT_NEW_TARGET | CONTEXT_SUPER_PROPERTY
        | CONTEXT_SUPER_CALL | CONTEXT_NO_ARGUMENTS,
} SyntaxContext;

typedef enum FunctionSyntax {
    SYNTAX_TOP_LEVEL,
    SYNTAX_DECLARATION,
    SYNTAX_EXPRESSION,
    SYNTAX_NAMED_EXPRESSION,
    SYNTAX_ARROW,
    SYNTAX_METHOD,
    SYNTAX_GETTER,
    SYNTAX_SETTER,
    SYNTAX_DEFAULT_CONSTRUCTOR,
    // A class has up to two initialisers, instance and static. Each is compiled from pieces.
    SYNTAX_INITIALIZER,
    // The pieces are scoped like functions, but never called alone.
    SYNTAX_FIELD,
    SYNTAX_COMPUTED_FIELD,
    SYNTAX_STATIC_BLOCK,
} FunctionSyntax;

typedef struct FunctionRecord FunctionRecord;
struct FunctionRecord {
    FunctionInfo info; // First, so that the two convert.
    FunctionRecord *parent;
    FunctionRecord *first_child, *next_sibling; // In the order in which a parse meets them.
    FunctionRecord *next_piece; // Of an initialiser, its first.
    const SavedScope *outer_scope;
    const SavedScope *first_scope; // Its own, in the order in which they close.
    uint32_t parse_start, parse_end; // From the parameters to the end of the body.
    uint16_t outer_context;
    uint8_t syntax;
    bool allows_in : 1; // In an arrow's concise body.
    bool is_static : 1; // For pieces.
    bool has_brand : 1; // An initialiser that marks its object as having the private methods.
    bool has_initializer : 1; // A constructor whose class has an instance initialiser.
    bool is_generated : 1;
    bool is_debuggable : 1; // CompileContext.is_for_debugger, when it was first generated.
};

struct SourceUnit {
    Arena arena;
    Text text;
    SourceKind kind;
    bool has_tagged_template;
    FunctionRecord *top_level;
    const SavedScope *globals; // The names that a script declares; no scope at run time.
    const ModuleInfo *module;
};
