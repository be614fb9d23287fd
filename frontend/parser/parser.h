// A recursive-descent parser that reports every early error.
//
// Loading parses the whole text, records each function and drops its tree. Compiling a function
// later parses it again, and steps over the inner functions that were recorded.
#pragma once

#include "frontend/lexer/lexer.h"
#include "frontend/parser/tree.h"

typedef struct StatementLabel {
    struct StatementLabel *outer;
    const struct FunctionState *function;
    Name *name;
    Node *statement;
    uint32_t body_start;
    bool labels_loop;
} StatementLabel;

// Where some things were last seen in a function, to ask later whether a range has one.
typedef struct Sightings {
    uint32_t suspension_end; // A yield or await expression.
    uint32_t await_name_end; // `await` as an identifier.
    uint32_t sloppy_eval_end;
    uint32_t eval_end; // In the function or its arrows.
} Sightings;

typedef struct FunctionState {
    struct FunctionState *outer;
    FunctionTree tree;
    SyntaxContext outer_context;
    StatementLabel *labels;
    uint32_t loop_depth, breakable_depth;
    Sightings seen;
    bool has_parameter_expressions;
    bool has_with;
    const Node *duplicate_parameter;
} FunctionState;

// The state at the start of a function, which for an arrow is taken before it is known to be one.
typedef struct FunctionMark {
    ScopeMark scopes;
    ScratchMark scratch;
    uint32_t child_count;
    Sightings seen;
} FunctionMark;

typedef struct Parser {
    Lexer lexer;
    Scopes scopes;
    Workspace *workspace;
    SyntaxContext context;
    FunctionState *function;
    LIST(FunctionRecord *) children; // While loading: those of the open functions.
    FunctionRecord *next_child; // Otherwise: the next one to step over.
    struct ModuleBuilder *module;
    uint32_t assignment_start; // An arrow may start only here.
    bool assignment_allows_in;
    uint32_t list_item_start; // Of the latest statement directly in a statement list.
    uint32_t identity_end; // Of the latest node that earns NODE_HAS_IDENTITY.
    uint32_t parameters_end; // Where a dynamic function's ")" must be, until that is checked.
    // An error that stands unless the literal that holds it turns out to be a pattern.
    uint32_t literal_error_position;
    const char *literal_error;
} Parser;

typedef struct NodeList {
    Node *first, *last;
} NodeList;

// Entry points (parser.c)

void parser_initialize(Parser *, Workspace *);
FunctionTree *parse_top_level(Parser *, const SourceOptions *);
FunctionTree *parse_recorded_function(Parser *, FunctionRecord *);

// Tokens and nodes (parser.c)

#define parser_fail(parser, ...) workspace_fail((parser)->workspace, __VA_ARGS__)
#define parser_fail_about(parser, ...) workspace_fail_about((parser)->workspace, __VA_ARGS__)

// `expected` may be NULL.
_Noreturn COLD void parser_fail_unexpected(Parser *, const char *expected);
void parser_expect_semicolon(Parser *);
void parser_expect_word(Parser *, TokenKind word);
void parser_check_identifier(Parser *, const Name *, uint32_t position);
void parser_check_assignable_name(Parser *, const Name *, uint32_t position);
Node *parser_new_use(Parser *, NodeKind, Name *, uint32_t position);
Node *parser_new_hidden_use(Parser *, TokenKind word, uint32_t position);
Node *parser_new_string(Parser *, Text, uint32_t start);
Scope *parser_open_scope(Parser *, ScopeKind);
void parser_close_scope(Parser *);

static ALWAYS_INLINE const Token *token_of(const Parser *parser)
{
    return &parser->lexer.token;
}

static ALWAYS_INLINE uint32_t parser_position(const Parser *parser)
{
    return parser->lexer.token.start;
}

static ALWAYS_INLINE bool parser_is_at(const Parser *parser, TokenKind kind)
{
    return parser->lexer.token.kind == kind;
}

static ALWAYS_INLINE bool parser_is_at_word(const Parser *parser, TokenKind word)
{
    return parser->lexer.token.word == word;
}

static ALWAYS_INLINE bool parser_is_at_equals(const Parser *parser)
{
    return parser_is_at(parser, TOKEN_ASSIGN) && !token_of(parser)->word;
}

static ALWAYS_INLINE void parser_advance(Parser *parser)
{
    lexer_advance(&parser->lexer);
}

static ALWAYS_INLINE bool parser_accept(Parser *parser, TokenKind kind)
{
    if (!parser_is_at(parser, kind))
        return false;
    parser_advance(parser);
    return true;
}

static ALWAYS_INLINE void parser_expect(Parser *parser, TokenKind kind, const char *expected)
{
    if (UNLIKELY(!parser_accept(parser, kind)))
        parser_fail_unexpected(parser, expected);
}

static inline Node *parser_new_node(Parser *parser, NodeKind kind, uint32_t start)
{
    Node *node = SCRATCH_NEW(parser->workspace, Node);
    node->kind = kind;
    node->start = node->point = node->end = start;
    return node;
}

static ALWAYS_INLINE Node *parser_finish(Parser *parser, Node *node)
{
    node->end = parser->lexer.previous_end;
    if (parser->identity_end > node->start)
        node->flags |= NODE_HAS_IDENTITY;
    return node;
}

static ALWAYS_INLINE void parser_check_depth(Parser *parser)
{
    workspace_check_depth(parser->workspace, parser_position(parser));
}

static inline bool parser_is_strict(const Parser *parser)
{
    return parser->context & CONTEXT_STRICT;
}

static inline bool parser_is_loading(const Parser *parser)
{
    return parser->scopes.is_loading;
}

// Loading keeps only the tree of the top level.
static inline bool parser_drops_tree(const Parser *parser)
{
    return parser_is_loading(parser) && parser->function->outer;
}

static inline Name *parser_word(Parser *parser, TokenKind word)
{
    return name_of_word(&parser->lexer.names, word);
}

static inline bool token_is_name(const Token *token)
{
    return token->kind == TOKEN_IDENTIFIER || token->kind >= FIRST_RESERVED_WORD;
}

static inline void node_list_append(NodeList *list, Node *node)
{
    *(list->first ? &list->last->next : &list->first) = node;
    list->last = node;
}

// Operators (operators.c)

Node *parse_expression(Parser *, bool allows_in);
Node *parse_assignment(Parser *, bool allows_in);
// Leaves literal_error pending if the result is a bare array or object literal.
Node *parse_assignment_or_pattern(Parser *, bool allows_in);
Node *parse_rest_of_sequence(Parser *, Node *first, bool allows_in);
void parser_report_literal_error(Parser *);
void parser_note_await(Parser *);

// Tables of numbers (tables.c)

// From just after the "[" to past the "]". Returns false, having read nothing, unless the array is
// a long one of numbers and nulls.
bool try_parse_table(Parser *, Node *array);

// Members and calls (subscripts.c)

Node *parse_left_hand_side(Parser *);
Node *parse_private_name(Parser *);
// From the "(" to past the ")". Items that may become parameters can leave literal_error pending.
void parse_arguments(Parser *, Node *call, bool may_be_parameters);

// Primary expressions (primaries.c)

Node *parse_primary(Parser *);
Node *parse_identifier(Parser *);
Node *parse_name_as_string(Parser *);
Node *parse_string(Parser *);
Node *parse_number(Parser *);
// Returns the arguments of the call.
Node *parse_tagged_template(Parser *);

// Array and object literals (literals.c)

typedef struct MethodPrefix {
    PropertyKind kind;
    bool is_async, is_generator;
} MethodPrefix;

Node *parse_array_literal(Parser *);
Node *parse_object_literal(Parser *);
Node *parser_new_hole(Parser *);
bool token_starts_key(const Token *);
// Reads `get`, `set`, `async` and `*` where they are not themselves the key.
MethodPrefix parse_method_prefix(Parser *);
void parse_property_key(Parser *, Node *property);

// Patterns (patterns.c)

Node *parse_binding_identifier(Parser *, DeclarationKind);
Node *parse_binding_target(Parser *, DeclarationKind);
Node *parse_binding_element(Parser *, DeclarationKind);
Node *parse_binding_rest(Parser *, DeclarationKind);
void parser_declare(Parser *, Node *identifier, DeclarationKind);
// These check and mark an expression that has turned out to be something else.
void parser_make_simple_target(Parser *, Node *, bool allows_call);
void parser_make_target(Parser *, Node *);
void parser_make_parameter(Parser *, Node *);
// For a member that is used for more than its value.
void parser_note_reference(Node *);
void parser_infer_name(Parser *, Node *value, Text name);
void parser_infer_name_from_target(Parser *, Node *value, const Node *target);

// What every kind of function shares (function_state.c)

FunctionMark parser_mark_function(const Parser *, uint32_t position);
// While loading makes a record; otherwise takes the next one.
FunctionRecord *parser_next_record(Parser *, FunctionSyntax, FunctionKind, uint32_t start);
// For a function with no text of its own.
FunctionRecord *parser_synthesize_function(Parser *, FunctionSyntax, FunctionKind);
void parser_begin_function(Parser *, FunctionState *, FunctionRecord *, ScopeKind);
void parser_end_function(Parser *, FunctionState *, const FunctionMark *);

// Functions (functions.c)

void parse_function_text(Parser *, FunctionState *, FunctionRecord *);
// While loading checks the function; otherwise steps over it.
void parser_pass_function(Parser *, FunctionRecord *);
Node *parser_new_function_node(Parser *, FunctionRecord *, uint32_t start);
Node *parse_directives_and_statements(Parser *, TokenKind closer);
bool parser_is_at_async_function(Parser *);
Node *parse_function_expression(Parser *);
Node *parse_dynamic_function(Parser *);
Node *parse_function_declaration(Parser *, bool is_default_export);
Node *parse_method(Parser *, MethodPrefix, FunctionKind, uint32_t start);
// While loading, at the `=>`.
Node *parse_arrow(Parser *, const FunctionMark *, Node *parameters, bool is_async, bool allows_in);
Node *parser_skip_arrow(Parser *);

// Classes (classes.c)

Node *parse_class_expression(Parser *);
Node *parse_class_declaration(Parser *, bool is_default_export);
void parse_class_piece(Parser *, FunctionState *);

// Statements (statements.c, declarations.c and loops.c)

Node *parse_statement(Parser *);
Node *parse_list_item(Parser *);
Node *parse_statement_list(Parser *, TokenKind closer);
Node *parse_parenthesized_condition(Parser *);
// Reads the keywords that start a declaration of variables, if there are any.
bool parse_declaration_keywords(Parser *, bool is_in_for, DeclarationKind *);
Node *parse_declarators(Parser *, DeclarationKind, uint32_t start, bool is_in_for);
void parser_check_initializers(Parser *, const Node *declaration);
// Records that code from here to the end of the scope runs after these declarators.
void parser_note_initialized(Parser *, const Node *declaration, bool is_unconditional);
void parser_note_initialized_here(Parser *, const Node *target);
typedef void (*NameVisitor)(Parser *, const Node *identifier, uint32_t position);
// For a declaration, a declarator or a binding pattern. The position is passed on.
void parser_visit_bound_names(Parser *, const Node *, NameVisitor, uint32_t position);
Node *parser_new_lexical_declaration(Parser *, Node *target, Node *value);
Node *parse_for(Parser *);
Node *parse_while(Parser *);
Node *parse_do_while(Parser *);

// Modules (modules.c)

Node *parse_module_items(Parser *);
Node *parser_new_default_export(Parser *, uint32_t position);
// After the module's scope has closed.
const ModuleInfo *parser_describe_module(Parser *, const Scope *);
