// The syntax tree of one function. Its inner functions are leaves.
#pragma once

#include "frontend/scopes/scopes.h"

// The comments name the fields that each kind uses. Lists are linked through `next`.
typedef enum NodeKind {
    NODE_NUMBER, // number
    NODE_STRING, // text, and name if it was written as one
    NODE_BIGINT, // text
    NODE_KEYWORD_VALUE, // op is a ConstantKind; a hole is CONSTANT_EMPTY
    NODE_REGEXP, // left is the pattern, right the flags
    NODE_TEMPLATE, // items
    NODE_TEMPLATE_OBJECT, // left lists the cooked strings, right the raw ones
    NODE_IDENTIFIER, // use
    NODE_HIDDEN, // use: `this`, `new.target` and the like
    NODE_PRIVATE_NAME, // use
    NODE_SUPER, // left is `this`, right the home object
    NODE_TABLE, // table: an array literal of numbers and nulls
    NODE_ARRAY, // items. This and the next three are also patterns.
    NODE_OBJECT, // items
    NODE_SPREAD, // operand
    NODE_ASSIGN, // target, value; op is the operator of a compound one. Also a declarator.
    NODE_PROPERTY, // key, value; op is a PropertyKind. Also a class element.
    NODE_FUNCTION, // function, scope for a method
    NODE_CLASS, // definition, function (the constructor)
    NODE_UNARY, // op, operand
    NODE_UPDATE, // op, target
    NODE_BINARY, // op, left, right
    NODE_LOGICAL, // op, items
    NODE_CONDITIONAL, // test, body, alternate
    NODE_SEQUENCE, // items
    NODE_MEMBER, // object, key
    NODE_CALL, // callee, arguments
    NODE_NEW, // callee, arguments
    NODE_SUPER_CALL, // items are `this`, `new.target` and the active function; arguments
    NODE_OPTIONAL_CHAIN, // operand
    NODE_RUNTIME_CALL, // op is a RuntimeCall, arguments
    NODE_SPECIAL_FORM, // op is a SpecialForm, arguments
    NODE_YIELD, // operand, if any
    NODE_YIELD_STAR, // operand
    NODE_AWAIT, // operand

    NODE_EMPTY,
    NODE_DEBUGGER,
    NODE_EXPRESSION_STATEMENT, // operand
    NODE_DECLARATION, // op is a DeclarationKind, items are declarators
    NODE_FUNCTION_DECLARATION, // target, next_hoisted, hoisted_var, function
    NODE_BLOCK, // items, scope
    NODE_IF, // test, body, alternate
    NODE_DO_WHILE, // test, body
    NODE_FOR, // initial, test, update, body, scope; any may be absent. Also `while`.
    NODE_FOR_IN, // initial is a declaration or a target, value, body, scope
    NODE_FOR_OF, // likewise
    NODE_FOR_AWAIT, // likewise
    NODE_SWITCH, // items are cases, value, scope
    NODE_CASE, // test (absent for the default), body is a list
    NODE_LABELED, // body
    NODE_BREAK, // target is the labeled statement, if any
    NODE_CONTINUE, // likewise
    NODE_RETURN, // operand, if any
    NODE_THROW, // operand
    NODE_TRY, // body, catcher, finalizer
    NODE_CATCH, // target if any, body, scope
    NODE_WITH, // object, body, scope
} NodeKind;

typedef enum NodeFlags {
    NODE_IS_PARENTHESIZED = 1 << 0,
    NODE_IS_COMPUTED = 1 << 1, // A member or property.
    NODE_IS_OPTIONAL = 1 << 2, // Directly after `?.`.
    NODE_IS_PREFIX = 1 << 3,
    NODE_IS_ANONYMOUS = 1 << 4, // A function or class that takes its name from where it is put.
    NODE_IS_STATIC = 1 << 5,
    NODE_IS_DIRECT_EVAL = 1 << 6,
    NODE_HAS_SPREAD = 1 << 7,
    NODE_HAS_TRAILING_COMMA = 1 << 8,
    NODE_HAS_IDENTITY = 1 << 9, // Contains a closure, an eval or a template object.
} NodeFlags;

typedef enum PropertyKind {
    PROPERTY_VALUE,
    PROPERTY_PROTOTYPE, // __proto__: value
    PROPERTY_METHOD,
    PROPERTY_GETTER,
    PROPERTY_SETTER,
    PROPERTY_FIELD, // Only what the class definition does for it: value is where its key is kept.
} PropertyKind;

typedef enum DeclarationKind {
    DECLARE_VAR,
    DECLARE_LET,
    DECLARE_CONST,
    DECLARE_USING,
    DECLARE_AWAIT_USING,
    DECLARE_PARAMETER,
} DeclarationKind;

typedef enum SpecialForm {
    SPECIAL_FORM_CALL,
    SPECIAL_FORM_CONSTRUCT,
    SPECIAL_FORM_DEFINE,
    SPECIAL_FORM_IS_OBJECT
} SpecialForm;

typedef struct Node Node;

typedef struct ClassDefinition {
    Scope *scope, *body_scope;
    Node *heritage, *constructor, *elements;
    Variable *binding, *brand, *prototype, *initializer;
    FunctionRecord *instance_initializer, *static_initializer;
} ClassDefinition;

struct Node {
    uint8_t kind;
    uint8_t op;
    uint16_t flags;
    uint32_t start, end;
    uint32_t point; // What a stack trace shows.
    Node *next;
    union {
        double number;
        struct {
            Text text;
            Name *name;
        };
        Use use;
        NumberTable table;
        struct {
            union {
                Node *left, *items, *operand, *target, *test, *object, *callee, *catcher;
                ClassDefinition *definition;
            };
            union {
                Node *right, *key, *arguments, *body, *next_hoisted;
            };
            union {
                Node *value, *alternate, *update, *finalizer;
                Variable *hoisted_var;
            };
            union {
                Node *initial;
                FunctionRecord *function;
            };
            Scope *scope;
        };
    };
};

typedef enum ArgumentsMode { ARGUMENTS_UNMAPPED, ARGUMENTS_MAPPED, ARGUMENTS_LAZY } ArgumentsMode;

typedef struct FunctionTree {
    FunctionRecord *record;
    Scope *scope, *body_scope; // The same unless the parameters contain expressions.
    Node *parameters;
    Node *body; // Statements. For a field, its value, if it has one.
    Node *key; // For a field.
    Variable *this_variable, *arguments;
    ArgumentsMode arguments_mode;
    struct FunctionTree *next_piece; // Of an initialiser, its first.
} FunctionTree;

static inline bool node_is_pattern(const Node *node)
{
    return node->kind == NODE_ARRAY || node->kind == NODE_OBJECT;
}

// No operator may follow one.
static inline bool node_is_bare_arrow(const Node *node)
{
    return node->kind == NODE_FUNCTION && !(node->flags & NODE_IS_PARENTHESIZED)
        && node->function->syntax == SYNTAX_ARROW;
}

static inline bool node_is_hole(const Node *node)
{
    return node->kind == NODE_KEYWORD_VALUE && node->op == CONSTANT_EMPTY;
}

static inline bool node_is_word(const Node *node, TokenKind word)
{
    return node->kind == NODE_IDENTIFIER && node->use.name->word == word;
}

// A string that was written as a name, or as that name in quotes.
static inline bool node_spells(const Node *node, TokenKind word)
{
    return node->kind == NODE_STRING
        && (node->name ? node->name->word == word : text_equals(node->text, word_text(word)));
}

static inline uint32_t node_count(const Node *list)
{
    uint32_t count = 0;
    for (; list; list = list->next)
        count++;
    return count;
}
