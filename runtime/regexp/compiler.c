// Translates the tree of a pattern into instructions.
#include "runtime/regexp/compiler.h"

#include "runtime/regexp/compiler_state.h"
#include "runtime/regexp/optimizer.h"
#include "support/unicode.h"

static void compile_node(Compiler *compiler, const RegExpNode *node, Context context);

bool regexp_compiler_can_go_on(Compiler *compiler)
{
    if (stack_is_exhausted(compiler->stack_limit))
        compiler->builder.error = regexp_error_too_deep;
    return !compiler->builder.error;
}

static uint32_t allocate_register(Compiler *compiler)
{
    return compiler->builder.header->register_count++;
}

static bool is_one_character(const RegExpNode *node)
{
    return node->kind == REGEXP_NODE_CHARACTER || node->kind == REGEXP_NODE_SET;
}

static uint32_t add_set_of(Compiler *compiler, const RegExpNode *node)
{
    if (node->kind == REGEXP_NODE_SET)
        return regexp_builder_add_set(&compiler->builder, node->set);
    CharacterRange range = { node->character, node->character + 1 };
    return regexp_builder_add_set(&compiler->builder, (CharacterSet) { &range, 1 });
}

// A lone surrogate is not a literal in Unicode mode, where it must not match half of a pair.
static bool is_literal(const Compiler *compiler, const RegExpNode *node)
{
    return node->kind == REGEXP_NODE_CHARACTER
        && !((compiler->pattern->flags & REGEXP_EITHER_UNICODE) && is_surrogate(node->character));
}

// Compiles the nodes from `first` up to `end` as one string.
static void compile_literal(Compiler *compiler, const RegExpNode *first, const RegExpNode *end)
{
    uint32_t length = 0;
    for (const RegExpNode *node = first; node != end; node = node->next)
        length += node->character > 0xFFFF ? 2 : 1;
    if (length == 1) {
        EMIT(unit, first->character);
        return;
    }
    uint32_t offset;
    uint16_t *units
        = regexp_builder_add_data(&compiler->builder, length * sizeof(uint16_t), &offset);
    for (const RegExpNode *node = first; units && node != end; node = node->next)
        units += utf16_encode(units, node->character);
    EMIT(literal, offset, length);
}

static void compile_character(Compiler *compiler, const RegExpNode *node, Context context)
{
    if (context.is_backward)
        EMIT(set_backward, add_set_of(compiler, node));
    else if (is_literal(compiler, node))
        compile_literal(compiler, node, node->next);
    else
        EMIT(set, add_set_of(compiler, node));
}

void regexp_compile_terms(Compiler *compiler, Terms terms, Context context)
{
    for (const RegExpNode *node = terms.first; node != terms.end;) {
        const RegExpNode *first = node;
        while (!context.is_backward && node != terms.end && is_literal(compiler, node))
            node = node->next;
        if (node != first) {
            compile_literal(compiler, first, node);
        } else {
            compile_node(compiler, node, context);
            node = term_after(node, context);
        }
    }
}

// A stale value does no harm if every match overwrites it, or if it is the start of a group whose
// end is unset. Only backreferences and loops could see one before then.
static void compile_save(Compiler *compiler, uint32_t index, Context context)
{
    bool is_start = index % 2 == 0;
    if (compiler->pattern->has_backreferences || context.is_repeated
        || (context.is_optional && !is_start))
        EMIT(save_undoably, index);
    else
        EMIT(save, index);
}

static void compile_group(Compiler *compiler, const RegExpNode *node, Context context)
{
    compile_save(compiler, 2 * node->group + context.is_backward, context);
    compile_node(compiler, node->first_child, context);
    compile_save(compiler, 2 * node->group + !context.is_backward, context);
}

static void compile_lookaround(Compiler *compiler, const RegExpNode *node, Context context)
{
    context.is_backward = node->is_behind;
    context.is_optional |= node->is_negated;
    uint32_t look = EMIT(look, REGEXP_FAIL_TARGET);
    compile_node(compiler, node->first_child, context);
    if (node->is_negated) {
        EMIT(look_reject);
        patch_to_here(compiler, look + 1);
    } else {
        EMIT(look_accept);
    }
}

static void compile_run(Compiler *compiler, const RegExpNode *node)
{
    uint32_t set = add_set_of(compiler, node->first_child);
    uint32_t min = node->repeat.min, max = node->repeat.max;
    if (!node->is_lazy || min == max) {
        EMIT(greedy, set, 0, min, max);
        return;
    }
    if (min)
        EMIT(greedy, set, 0, min, min);
    EMIT(lazy, set, 0, max - min);
}

// One iteration. With a `counter`, the first `min` iterations may be empty.
static void compile_iteration(
    Compiler *compiler, const RegExpNode *node, uint32_t counter, Context context)
{
    const RegExpNode *body = node->first_child;
    bool checks_progress = !body->min_length && node->repeat.min != node->repeat.max;
    uint32_t start = checks_progress ? allocate_register(compiler) : 0;
    if (checks_progress)
        EMIT(save_undoably, start);
    if (node->repeat.max > 1 && body->has_groups
        && (body->has_optional_groups || compiler->pattern->has_backreferences))
        EMIT(clear, 2 * node->repeat.first_group, 2 * node->repeat.group_count);
    context.is_optional = true;
    context.is_repeated |= node->repeat.max > 1;
    compile_node(compiler, body, context);
    if (checks_progress)
        EMIT(check_progress, start, counter, node->repeat.min);
}

static void compile_optional(Compiler *compiler, const RegExpNode *node, Context context)
{
    uint32_t branch = EMIT(branch);
    patch_to_here(compiler, branch + (node->is_lazy ? BRANCH_SECOND : BRANCH_FIRST));
    compile_iteration(compiler, node, REGEXP_NONE, context);
    patch_to_here(compiler, branch + (node->is_lazy ? BRANCH_FIRST : BRANCH_SECOND));
}

// The test is at the bottom, so that an iteration needs no jump.
static void compile_loop(Compiler *compiler, const RegExpNode *node, Context context)
{
    uint32_t min = node->repeat.min, max = node->repeat.max;
    bool is_counted
        = max != REGEXP_UNBOUNDED || min > 1 || (min == 1 && !node->first_child->min_length);
    uint32_t counter = is_counted ? allocate_register(compiler) : REGEXP_NONE;
    if (is_counted)
        EMIT(count_start, counter);
    uint32_t entry = min ? 0 : EMIT(jump);
    uint32_t body = here(compiler);
    compile_iteration(compiler, node, counter, context);
    if (is_counted)
        EMIT(count_up, counter);
    if (!min)
        patch_to_here(compiler, entry + 1);
    uint32_t exit = here(compiler) + REGEXP_LENGTH_branch;
    if (is_counted) {
        exit += REGEXP_LENGTH_count_test;
        EMIT(count_test, counter, min, max, body, exit);
    }
    EMIT(branch, node->is_lazy ? exit : body, 0, node->is_lazy ? body : exit);
}

static void compile_repeat(Compiler *compiler, const RegExpNode *node, Context context)
{
    const RegExpNode *body = node->first_child;
    uint32_t min = node->repeat.min, max = node->repeat.max;
    if (!body->may_consume || max == 0 || (min == 1 && max == 1)) {
        // Optional iterations that consume nothing fail, and required ones are all alike.
        if (min)
            compile_node(compiler, body, context);
    } else if (is_one_character(body) && !context.is_backward) {
        compile_run(compiler, node);
    } else if (max == 1) {
        compile_optional(compiler, node, context);
    } else {
        compile_loop(compiler, node, context);
    }
}

static void compile_node(Compiler *compiler, const RegExpNode *node, Context context)
{
    if (!regexp_compiler_can_go_on(compiler))
        return;
    switch (node->kind) {
    case REGEXP_NODE_CHARACTER:
    case REGEXP_NODE_SET:
        compile_character(compiler, node, context);
        break;
    case REGEXP_NODE_SEQUENCE:
        regexp_compile_terms(compiler, terms_of(node, context), context);
        break;
    case REGEXP_NODE_ALTERNATION:
        regexp_compile_alternation(compiler, node, context);
        break;
    case REGEXP_NODE_GROUP:
        compile_group(compiler, node, context);
        break;
    case REGEXP_NODE_REPEAT:
        compile_repeat(compiler, node, context);
        break;
    case REGEXP_NODE_LOOKAROUND:
        compile_lookaround(compiler, node, context);
        break;
    case REGEXP_NODE_BACKREFERENCE:
        EMIT(backreference, 2 * node->group, node->ignores_case, context.is_backward);
        break;
    case REGEXP_NODE_INPUT_START:
        EMIT(input_start);
        break;
    case REGEXP_NODE_INPUT_END:
        EMIT(input_end);
        break;
    case REGEXP_NODE_LINE_START:
        EMIT(line_start);
        break;
    case REGEXP_NODE_LINE_END:
        EMIT(line_end);
        break;
    case REGEXP_NODE_WORD_BOUNDARY:
        EMIT(word_boundary, node->is_negated,
            node->ignores_case && (compiler->pattern->flags & REGEXP_EITHER_UNICODE));
        break;
    }
}

static void add_names(RegExpBuilder *builder, const RegExpGroupName *names)
{
    RegExpProgram *header = builder->header;
    for (const RegExpGroupName *name = names; name; name = name->next)
        header->name_count++;
    if (!names)
        return;
    regexp_builder_add_data(builder, header->name_count * sizeof(RegExpNameEntry), &header->names);
    for (uint32_t index = 0; names; names = names->next, index++) {
        RegExpNameEntry entry = { .group = names->group, .length = names->name.length };
        void *units
            = regexp_builder_add_data(builder, entry.length * sizeof(uint16_t), &entry.units);
        if (!units)
            return;
        memcpy(units, names->name.utf16, entry.length * sizeof(uint16_t));
        ((RegExpNameEntry *)(builder->data.items + header->names))[index] = entry;
    }
}

static const char *compile_pattern(
    Arena *arena, const RegExpPattern *pattern, uintptr_t stack_limit, RegExpProgram **program)
{
    RegExpProgram header = {
        .group_count = pattern->group_count,
        .register_count = 2 * pattern->group_count,
        .min_length = pattern->root->min_length,
        .flags = pattern->flags,
    };
    Compiler compiler = { { .header = &header }, pattern, arena, stack_limit };
    add_names(&compiler.builder, pattern->names);
    regexp_emit(&compiler.builder, fail);
    compile_node(&compiler, pattern->root, (Context) { 0 });
    regexp_emit(&compiler.builder, match);
    if (!compiler.builder.error)
        regexp_optimize(&compiler.builder, pattern->has_backreferences);
    *program = regexp_builder_finish(&compiler.builder);
    return compiler.builder.error;
}

const char *regexp_compile(Text source, RegExpFlags flags, uintptr_t stack_limit,
    const Supervisor *supervisor, RegExpProgram **program)
{
    Arena arena = { .supervisor = supervisor };
    RegExpPattern pattern;
    const char *error = regexp_parse(&arena, source, flags, stack_limit, &pattern);
    if (!error)
        error = compile_pattern(&arena, &pattern, stack_limit, program);
    arena_release(&arena);
    return error;
}
