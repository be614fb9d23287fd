// The parser's entry points, and what all its parts share.
#include "frontend/parser/parser.h"

#include "support/utf8.h"

#include <stdio.h>

void parser_fail_unexpected(Parser *parser, const char *expected)
{
    enum { LONGEST_TOKEN = 40 };
    const Token *token = token_of(parser);
    char spelling[LONGEST_TOKEN + 3] = "'";
    Text text = text_slice(parser->lexer.text, token->start, token->end);
    strcpy(spelling + 1 + text_to_utf8(spelling + 1, LONGEST_TOKEN, text), "'");
    const char *found = token->kind == TOKEN_END ? "end of input" : spelling;
    if (expected)
        parser_fail(parser, token->start, "Expected %s but found %s", expected, found);
    parser_fail(
        parser, token->start, "Unexpected %s%s", token->kind == TOKEN_END ? "" : "token ", found);
}

void parser_expect_semicolon(Parser *parser)
{
    if (parser_accept(parser, TOKEN_SEMICOLON) || parser_is_at(parser, TOKEN_RIGHT_BRACE)
        || parser_is_at(parser, TOKEN_END) || token_of(parser)->follows_newline)
        return;
    if (parser->function->seen.await_name_end
        && parser->function->seen.await_name_end == parser->lexer.previous_end)
        parser_fail(parser, parser->lexer.previous_end - word_text(TOKEN_AWAIT).length,
            "'await' is only valid in async functions and at the top level of modules");
    parser_fail_unexpected(parser, "';'");
}

void parser_expect_word(Parser *parser, TokenKind word)
{
    if (!parser_is_at_word(parser, word)) {
        char expected[16];
        snprintf(expected, sizeof(expected), "'%s'", (const char *)word_text(word).latin1);
        parser_fail_unexpected(parser, expected);
    }
    parser_advance(parser);
}

void parser_check_identifier(Parser *parser, const Name *name, uint32_t position)
{
    TokenKind word = name->word;
    if (LIKELY(!word))
        return;
    if (word >= FIRST_RESERVED_WORD)
        parser_fail_about(parser, position, "'%s' is a reserved word", name->text);
    if (word >= FIRST_STRICT_RESERVED_WORD && parser_is_strict(parser))
        parser_fail_about(parser, position, "'%s' is a reserved word in strict mode", name->text);
    if (word == TOKEN_YIELD && parser->context & CONTEXT_YIELD)
        parser_fail(parser, position, "'yield' cannot be an identifier in a generator");
    if (word == TOKEN_AWAIT) {
        if (parser->context & (CONTEXT_AWAIT | CONTEXT_STATIC_BLOCK) || parser->lexer.is_module)
            parser_fail(parser, position,
                "'await' is reserved in modules, async functions and static blocks");
        parser->function->seen.await_name_end = position + name->text.length;
    }
}

void parser_check_assignable_name(Parser *parser, const Name *name, uint32_t position)
{
    if ((name->word == TOKEN_EVAL || name->word == TOKEN_ARGUMENTS) && parser_is_strict(parser))
        parser_fail_about(
            parser, position, "'%s' cannot be declared or assigned in strict mode", name->text);
}

Node *parser_new_use(Parser *parser, NodeKind kind, Name *name, uint32_t position)
{
    Node *node = parser_new_node(parser, kind, position);
    scopes_use(&parser->scopes, &node->use, name, position);
    return node;
}

Node *parser_new_hidden_use(Parser *parser, TokenKind word, uint32_t position)
{
    return parser_new_use(parser, NODE_HIDDEN, parser_word(parser, word), position);
}

Node *parser_new_string(Parser *parser, Text text, uint32_t start)
{
    Node *node = parser_new_node(parser, NODE_STRING, start);
    node->text = text;
    return node;
}

Scope *parser_open_scope(Parser *parser, ScopeKind kind)
{
    return scopes_open(&parser->scopes, kind, parser_position(parser));
}

void parser_close_scope(Parser *parser)
{
    scopes_close(&parser->scopes, parser->lexer.previous_end, parser->context);
}

void parser_initialize(Parser *parser, Workspace *workspace)
{
    parser->workspace = parser->lexer.workspace = workspace;
    parser->lexer.names.workspace = parser->scopes.workspace = workspace;
    parser->lexer.text = workspace->unit->text;
    parser->lexer.is_module = workspace->unit->kind == SOURCE_MODULE;
    parser->scopes.names = &parser->lexer.names;
    workspace_add_scratch_chunk(workspace);
}

// A script's variables, and a sloppy eval's vars, are not in its own scope.
static void mark_outside_variables(Parser *parser, Scope *scope)
{
    scopes_hoist_block_functions(&parser->scopes);
    bool is_script = scope->kind == SCOPE_SCRIPT;
    if (!is_script && parser_is_strict(parser))
        return;
    for (Variable *variable = scope->variables; variable; variable = variable->next)
        variable->is_outside = is_script || variable->kind < VARIABLE_LET;
    if (is_script)
        parser->workspace->unit->globals = scopes_save_globals(&parser->scopes, scope);
    else
        scopes_check_eval_variables(&parser->scopes);
}

static Node *parse_top_level_body(Parser *parser, const SourceOptions *options)
{
    if (options->kind == SOURCE_MODULE)
        return parse_module_items(parser);
    if (options->kind != SOURCE_DYNAMIC_FUNCTION)
        return parse_directives_and_statements(parser, TOKEN_END);
    Node *statement = parser_new_node(parser, NODE_EXPRESSION_STATEMENT, 0);
    parser->parameters_end = options->parameters_end;
    statement->operand = parse_dynamic_function(parser);
    if (!parser_is_at(parser, TOKEN_END))
        parser_fail_unexpected(parser, "the end of the function's body");
    return statement;
}

FunctionTree *parse_top_level(Parser *parser, const SourceOptions *options)
{
    SourceUnit *unit = parser->workspace->unit;
    bool is_module = options->kind == SOURCE_MODULE;
    parser->scopes.is_loading = true;
    const SavedScope *site = options->paused
        ? scopes_save_paused(&parser->scopes, options->paused, options->eval_site)
        : options->eval_site;
    scopes_restore_outer(&parser->scopes, site, NULL);
    FunctionRecord *record = parser_next_record(parser, SYNTAX_TOP_LEVEL, FUNCTION_TOP_LEVEL, 0);
    unit->top_level = record;
    record->info.source_end = unit->text.length;

    FunctionMark mark = parser_mark_function(parser, 0);
    FunctionState *state = SCRATCH_NEW(parser->workspace, FunctionState);
    parser_begin_function(parser, state, record,
        is_module                            ? SCOPE_MODULE
            : options->kind == SOURCE_SCRIPT ? SCOPE_SCRIPT
                                             : SCOPE_EVAL);
    parser->context = site ? site->context & CONTEXT_INHERITED : 0;
    if (options->is_strict || is_module || options->kind == SOURCE_BUILTIN)
        parser->context |= CONTEXT_STRICT;
    if (is_module || options->may_await)
        parser->context |= CONTEXT_AWAIT;

    parser_advance(parser);
    state->tree.body = parse_top_level_body(parser, options);
    record->info.is_async = state->seen.suspension_end != 0;
    mark_outside_variables(parser, state->tree.scope);
    parser_end_function(parser, state, &mark);
    scopes_resolve_remaining(&parser->scopes);
    if (is_module)
        unit->module = parser_describe_module(parser, state->tree.scope);
    return &state->tree;
}

static FunctionTree *parse_again(Parser *parser, FunctionRecord *record)
{
    FunctionState *state = SCRATCH_NEW(parser->workspace, FunctionState);
    parser->context = record->outer_context;
    parser->next_child = record->first_child;
    parser->scopes.next_saved = record->first_scope;
    lexer_seek(&parser->lexer, record->parse_start);
    parse_function_text(parser, state, record);
    return &state->tree;
}

FunctionTree *parse_recorded_function(Parser *parser, FunctionRecord *record)
{
    scopes_restore_outer(&parser->scopes, record->outer_scope, record);
    FunctionTree *tree;
    if (record->syntax == SYNTAX_INITIALIZER || record->syntax == SYNTAX_DEFAULT_CONSTRUCTOR) {
        FunctionTree *last = tree = SCRATCH_NEW(parser->workspace, FunctionTree);
        tree->record = record;
        for (FunctionRecord *piece = record->next_piece; piece; piece = piece->next_piece)
            last = last->next_piece = parse_again(parser, piece);
    } else {
        tree = parse_again(parser, record);
    }
    scopes_resolve_remaining(&parser->scopes);
    return tree;
}
