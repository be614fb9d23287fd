// Enters and leaves functions: their records, their syntactic context and their implicit bindings.
#include "frontend/parser/parser.h"

FunctionMark parser_mark_function(const Parser *parser, uint32_t position)
{
    return (FunctionMark) {
        .scopes = scopes_mark(&parser->scopes, position),
        .scratch = parser->workspace->scratch,
        .child_count = parser->children.count,
        .seen = parser->function ? parser->function->seen : (Sightings) { 0 },
    };
}

FunctionRecord *parser_next_record(
    Parser *parser, FunctionSyntax syntax, FunctionKind kind, uint32_t start)
{
    FunctionRecord *record = parser->next_child;
    if (!parser_is_loading(parser)) {
        ASSERT(record->syntax == syntax);
        parser->next_child = record->next_sibling;
        return record;
    }
    record = workspace_allocate_in_unit(parser->workspace, sizeof(FunctionRecord));
    record->info.name = TEXT_LITERAL("");
    record->info.kind = kind;
    record->info.source_start = record->parse_start = start;
    record->info.has_simple_parameters = true;
    record->syntax = syntax;
    record->outer_context = parser->context;
    return record;
}

FunctionRecord *parser_synthesize_function(Parser *parser, FunctionSyntax syntax, FunctionKind kind)
{
    uint32_t position = parser_position(parser);
    FunctionRecord *record = parser_next_record(parser, syntax, kind, position);
    if (parser_is_loading(parser)) {
        record->info.is_strict = true;
        record->info.source_end = position;
        scopes_end_function(&parser->scopes, record, scopes_mark(&parser->scopes, position));
        list_append(parser->workspace, &parser->children, record);
    }
    return record;
}

static SyntaxContext context_inside(const FunctionRecord *record)
{
    SyntaxContext context = (record->outer_context & CONTEXT_STRICT)
        | (record->info.is_async ? CONTEXT_AWAIT : 0)
        | (record->info.is_generator ? CONTEXT_YIELD : 0);
    if (record->syntax == SYNTAX_ARROW)
        return context | CONTEXT_RETURN | (record->outer_context & CONTEXT_INHERITED);
    context |= CONTEXT_NEW_TARGET;
    if (record->syntax >= SYNTAX_METHOD)
        context |= CONTEXT_SUPER_PROPERTY;
    if (record->info.kind == FUNCTION_DERIVED_CONSTRUCTOR)
        context |= CONTEXT_SUPER_CALL;
    if (record->syntax == SYNTAX_STATIC_BLOCK)
        context |= CONTEXT_STATIC_BLOCK;
    return context | (record->syntax >= SYNTAX_FIELD ? CONTEXT_NO_ARGUMENTS : CONTEXT_RETURN);
}

void parser_begin_function(
    Parser *parser, FunctionState *state, FunctionRecord *record, ScopeKind kind)
{
    parser_check_depth(parser);
    *state = (FunctionState) { .outer = parser->function, .outer_context = parser->context };
    state->tree.record = record;
    state->tree.scope = state->tree.body_scope
        = scopes_open(&parser->scopes, kind, record->parse_start);
    parser->function = state;
    parser->context = context_inside(record);
}

static Variable *declare_implicit(Parser *parser, TokenKind word, VariableKind kind)
{
    return scopes_declare_if_used(
        &parser->scopes, parser_word(parser, word), kind, parser->function->seen.eval_end);
}

static void declare_eval_variables(Parser *parser)
{
    if (parser->function->seen.sloppy_eval_end > parser->scopes.current->start)
        parser->scopes.current->object
            = declare_implicit(parser, TOKEN_EVAL_VARIABLES, VARIABLE_HIDDEN);
}

static bool is_touched_elsewhere(const Parser *parser, const Name *name)
{
    return parser->function->seen.eval_end || scopes_is_used_by_closure(&parser->scopes, name);
}

static UseFlags flags_of_pending_uses(const Scopes *scopes, const Name *name)
{
    UseFlags flags = name->variable->use_flags;
    for (const Use *use = name->uses; use && use->position >= scopes->current->start;
         use = use->previous)
        flags |= use->flags;
    return flags;
}

static bool may_assign_parameters(const Parser *parser, const FunctionTree *tree)
{
    for (const Node *parameter = tree->parameters; parameter; parameter = parameter->next) {
        const Name *name = parameter->use.name;
        if (is_touched_elsewhere(parser, name)
            || flags_of_pending_uses(&parser->scopes, name) & USE_ASSIGNS)
            return true;
    }
    return false;
}

static ArgumentsMode choose_arguments_mode(const Parser *parser, const FunctionState *state)
{
    const FunctionTree *tree = &state->tree;
    const FunctionInfo *info = &tree->record->info;
    const Name *name = tree->arguments->name;
    bool is_mapped = !info->is_strict && info->has_simple_parameters && tree->parameters;
    UseFlags flags = flags_of_pending_uses(&parser->scopes, name);
    bool needs_object = flags & (USE_PLAIN | USE_ASSIGNS) || is_touched_elsewhere(parser, name)
        || info->is_async || info->is_generator || state->has_with;
    if (is_mapped)
        needs_object = needs_object || flags & USE_APPLIED || may_assign_parameters(parser, tree);
    return !needs_object ? ARGUMENTS_LAZY : is_mapped ? ARGUMENTS_MAPPED : ARGUMENTS_UNMAPPED;
}

// `is_copied`: the body's own scope has a var of this name, which starts as the object.
static void declare_arguments(Parser *parser, FunctionState *state, bool is_copied)
{
    FunctionTree *tree = &state->tree;
    Name *name = parser_word(parser, TOKEN_ARGUMENTS);
    Variable *declared = scopes_declared_here(&parser->scopes, name);
    if (is_copied)
        parser_new_use(parser, NODE_IDENTIFIER, name, parser->lexer.previous_end);
    if (declared && declared->kind == VARIABLE_VAR) {
        declared->kind = VARIABLE_ARGUMENTS;
        tree->arguments = declared;
    } else {
        tree->arguments = declare_implicit(parser, TOKEN_ARGUMENTS, VARIABLE_ARGUMENTS);
    }
    if (!tree->arguments)
        return;
    tree->arguments_mode = choose_arguments_mode(parser, state);
    if (tree->arguments_mode != ARGUMENTS_MAPPED)
        return;
    for (const Node *parameter = tree->parameters; parameter; parameter = parameter->next)
        parameter->use.name->variable->is_captured = true;
}

static void declare_function_bindings(Parser *parser, FunctionState *state, bool copies_arguments)
{
    FunctionRecord *record = state->tree.record;
    bool is_derived = record->info.kind == FUNCTION_DERIVED_CONSTRUCTOR;
    state->tree.this_variable
        = scopes_declare_if_used(&parser->scopes, parser_word(parser, TOKEN_THIS), VARIABLE_HIDDEN,
            is_derived || state->seen.eval_end || scopes_keep_everything(&parser->scopes));
    if (record->syntax == SYNTAX_TOP_LEVEL)
        return;
    declare_implicit(parser, TOKEN_NEW_TARGET, VARIABLE_HIDDEN);
    if (is_derived) {
        state->tree.this_variable->has_dead_zone = true;
        declare_implicit(parser, TOKEN_ACTIVE_FUNCTION, VARIABLE_HIDDEN);
    }
    if (record->syntax < SYNTAX_FIELD)
        declare_arguments(parser, state, copies_arguments);
    else if (declare_implicit(parser, TOKEN_HOME, VARIABLE_HIDDEN) && !record->is_static)
        parser_new_hidden_use(parser, TOKEN_CLASS_PROTOTYPE, parser->lexer.previous_end);
    if (record->syntax == SYNTAX_NAMED_EXPRESSION)
        scopes_declare_if_used(&parser->scopes,
            name_intern(&parser->lexer.names, record->info.name), VARIABLE_OWN_NAME,
            parser->scopes.eval_end > record->parse_start);
}

static void close_function_scopes(Parser *parser, FunctionState *state)
{
    Scopes *scopes = &parser->scopes;
    FunctionTree *tree = &state->tree;
    bool is_top_level = tree->record->syntax == SYNTAX_TOP_LEVEL;
    bool copies_arguments = false;
    scopes_hoist_block_functions(scopes);
    if (tree->body_scope != tree->scope) {
        const Variable *declared
            = scopes_declared_here(scopes, parser_word(parser, TOKEN_ARGUMENTS));
        copies_arguments = declared && declared->kind == VARIABLE_VAR;
        declare_eval_variables(parser);
        parser_close_scope(parser);
    }
    if (!is_top_level)
        declare_eval_variables(parser);
    if (tree->record->syntax != SYNTAX_ARROW && !(is_top_level && scopes->outer))
        declare_function_bindings(parser, state, copies_arguments);
    parser_close_scope(parser);
}

static void adopt_children(Parser *parser, FunctionRecord *record, uint32_t first)
{
    while (parser->children.count > first) {
        FunctionRecord *child = parser->children.items[--parser->children.count];
        child->parent = record;
        child->next_sibling = record->first_child;
        record->first_child = child;
    }
    list_append(parser->workspace, &parser->children, record);
}

void parser_end_function(Parser *parser, FunctionState *state, const FunctionMark *mark)
{
    FunctionRecord *record = state->tree.record;
    record->info.is_strict = parser_is_strict(parser);
    close_function_scopes(parser, state);
    parser->function = state->outer;
    parser->context = state->outer_context;
    if (!parser_is_loading(parser))
        return;
    scopes_end_function(&parser->scopes, record, mark->scopes);
    adopt_children(parser, record, mark->child_count);
    if (record->syntax == SYNTAX_TOP_LEVEL)
        return;
    record->parse_end = record->info.source_end = parser->lexer.previous_end;
    if (record->syntax == SYNTAX_ARROW && state->seen.eval_end)
        parser->function->seen.eval_end = state->seen.eval_end;
    workspace_rewind(parser->workspace, mark->scratch);
}
