// What the parts of the regular expression compiler share.
#pragma once

#include "frontend/regexp/ast.h"
#include "runtime/regexp/builder.h"

typedef struct Compiler {
    RegExpBuilder builder;
    const RegExpPattern *pattern;
    Arena *arena;
    uintptr_t stack_limit;
} Compiler;

// What surrounds a node.
typedef struct Context {
    bool is_backward;
    bool is_optional; // A match need not pass through here.
    bool is_repeated;
} Context;

// Sibling nodes in the order in which they are matched, from `first` up to `end`.
typedef struct Terms {
    const RegExpNode *first, *end;
} Terms;

#define EMIT(...) regexp_emit(&compiler->builder, __VA_ARGS__)

// Where the targets of a `branch` are.
enum { BRANCH_FIRST = 1, BRANCH_SECOND = 3 };

static inline uint32_t here(const Compiler *compiler)
{
    return compiler->builder.code.count;
}

static inline void patch_to_here(Compiler *compiler, uint32_t operand)
{
    regexp_builder_patch(&compiler->builder, operand, here(compiler));
}

static inline const RegExpNode *term_after(const RegExpNode *node, Context context)
{
    return context.is_backward ? node->previous : node->next;
}

// A sequence's children, or any other node alone.
static inline Terms terms_of(const RegExpNode *node, Context context)
{
    if (node->kind != REGEXP_NODE_SEQUENCE)
        return (Terms) { node, term_after(node, context) };
    return (Terms) { context.is_backward ? node->last_child : node->first_child, NULL };
}

// Every recursion starts with this. Returns false once there is an error.
bool regexp_compiler_can_go_on(Compiler *compiler);

void regexp_compile_terms(Compiler *compiler, Terms terms, Context context);
void regexp_compile_alternation(Compiler *compiler, const RegExpNode *alternation, Context context);
