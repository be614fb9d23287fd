// Parses functions, methods and arrows.
#include "frontend/parser/parser.h"

static bool is_use_strict(const Parser *parser, const Node *string)
{
    return text_equals(text_slice(parser->lexer.text, string->start + 1, string->end - 1),
        TEXT_LITERAL("use strict"));
}

Node *parse_directives_and_statements(Parser *parser, TokenKind closer)
{
    NodeList statements = { 0 };
    uint32_t octal_position = NO_POSITION;
    while (parser_is_at(parser, TOKEN_STRING)) {
        bool is_octal = token_of(parser)->is_legacy_octal;
        Node *statement = parse_list_item(parser);
        node_list_append(&statements, statement);
        if (statement->operand->kind != NODE_STRING)
            break;
        if (is_octal)
            octal_position = statement->start;
        if (!is_use_strict(parser, statement->operand))
            continue;
        if (!parser->function->tree.record->info.has_simple_parameters)
            parser_fail(parser, statement->start,
                "A function with defaults, patterns or a rest parameter cannot say \"use strict\"");
        if (octal_position != NO_POSITION)
            parser_fail(parser, octal_position, "Octal escapes are not valid in strict mode");
        parser->context |= CONTEXT_STRICT;
    }
    node_list_append(&statements, parse_statement_list(parser, closer));
    return statements.first;
}

static Node *parse_parameters(Parser *parser)
{
    NodeList parameters = { 0 };
    parser_expect(parser, TOKEN_LEFT_PAREN, "'('");
    uint32_t required_end = parser->parameters_end;
    parser->parameters_end = 0;
    while (!parser_is_at(parser, TOKEN_RIGHT_PAREN)) {
        node_list_append(&parameters,
            parser_is_at(parser, TOKEN_ELLIPSIS)
                ? parse_binding_rest(parser, DECLARE_PARAMETER)
                : parse_binding_element(parser, DECLARE_PARAMETER));
        if (!parser_is_at(parser, TOKEN_RIGHT_PAREN))
            parser_expect(parser, TOKEN_COMMA, "',' or ')'");
    }
    if (required_end && parser_position(parser) != required_end)
        parser_fail(parser, parser_position(parser), "The parameters are not valid by themselves");
    parser_advance(parser);
    return parameters.first;
}

static void describe_parameters(Parser *parser, FunctionTree *tree)
{
    FunctionInfo *info = &tree->record->info;
    bool is_required = true, has_rest = false;
    info->length = info->parameter_count = 0;
    for (const Node *parameter = tree->parameters; parameter; parameter = parameter->next) {
        has_rest = parameter->kind == NODE_SPREAD;
        is_required &= !has_rest && parameter->kind != NODE_ASSIGN;
        info->length += is_required;
        info->parameter_count += !has_rest;
        info->has_simple_parameters &= parameter->kind == NODE_IDENTIFIER;
    }
    uint32_t position = tree->record->parse_start;
    if (tree->record->syntax == SYNTAX_GETTER && tree->parameters)
        parser_fail(parser, position, "A getter cannot have parameters");
    if (tree->record->syntax == SYNTAX_SETTER && (info->parameter_count != 1 || has_rest))
        parser_fail(parser, position, "A setter must have exactly one parameter");
}

// The body can make the function strict, so these checks wait for it.
static void check_names(Parser *parser, const FunctionState *state)
{
    const FunctionRecord *record = state->tree.record;
    const Node *duplicate = state->duplicate_parameter;
    if (duplicate
        && (parser_is_strict(parser) || !record->info.has_simple_parameters
            || record->syntax >= SYNTAX_ARROW))
        parser_fail_about(
            parser, duplicate->start, "Duplicate parameter '%s'", duplicate->use.name->text);
    if (!parser_is_strict(parser) || record->outer_context & CONTEXT_STRICT)
        return;
    for (const Node *parameter = state->tree.parameters; parameter; parameter = parameter->next) {
        parser_check_identifier(parser, parameter->use.name, parameter->start);
        parser_check_assignable_name(parser, parameter->use.name, parameter->start);
    }
}

static Node *parse_concise_body(Parser *parser, bool allows_in)
{
    Node *node = parser_new_node(parser, NODE_RETURN, parser_position(parser));
    node->operand = parse_assignment(parser, allows_in);
    return parser_finish(parser, node);
}

static void parse_body(Parser *parser, FunctionState *state)
{
    FunctionTree *tree = &state->tree;
    if (state->seen.suspension_end)
        parser_fail(parser, state->seen.suspension_end - word_text(TOKEN_YIELD).length,
            "Parameters cannot contain 'yield' or 'await' expressions");
    describe_parameters(parser, tree);
    if (state->has_parameter_expressions) {
        tree->scope->kind = SCOPE_PARAMETERS;
        for (Variable *variable = tree->scope->variables; variable; variable = variable->next) {
            variable->has_dead_zone = true;
            variable->initialized_position = parser_position(parser);
        }
        tree->body_scope = parser_open_scope(parser, SCOPE_FUNCTION_BODY);
    }
    if (tree->record->syntax == SYNTAX_ARROW && !parser_is_at(parser, TOKEN_LEFT_BRACE)) {
        tree->body = parse_concise_body(parser, tree->record->allows_in);
    } else {
        parser_expect(parser, TOKEN_LEFT_BRACE, "'{'");
        tree->body = parse_directives_and_statements(parser, TOKEN_RIGHT_BRACE);
        parser_advance(parser);
    }
    check_names(parser, state);
}

// Only after loading, when it is known to be an arrow.
static Node *parse_arrow_head(Parser *parser, const FunctionRecord *record)
{
    if (record->info.is_async)
        parser_advance(parser);
    Node *parameters = parser_is_at(parser, TOKEN_LEFT_PAREN)
        ? parse_parameters(parser)
        : parse_binding_identifier(parser, DECLARE_PARAMETER);
    parser_advance(parser);
    return parameters;
}

void parse_function_text(Parser *parser, FunctionState *state, FunctionRecord *record)
{
    FunctionMark mark = parser_mark_function(parser, record->parse_start);
    parser_begin_function(parser, state, record, SCOPE_FUNCTION);
    if (record->syntax >= SYNTAX_FIELD) {
        parse_class_piece(parser, state);
    } else {
        state->tree.parameters = record->syntax == SYNTAX_ARROW ? parse_arrow_head(parser, record)
                                                                : parse_parameters(parser);
        parse_body(parser, state);
    }
    parser_end_function(parser, state, &mark);
}

void parser_pass_function(Parser *parser, FunctionRecord *record)
{
    if (parser_is_loading(parser)) {
        FunctionState state;
        record->parse_start = parser_position(parser);
        parse_function_text(parser, &state, record);
    } else {
        lexer_seek(&parser->lexer, record->parse_end);
    }
}

Node *parser_new_function_node(Parser *parser, FunctionRecord *record, uint32_t start)
{
    Node *node = parser_new_node(parser, NODE_FUNCTION, start);
    node->function = record;
    if (record->syntax != SYNTAX_NAMED_EXPRESSION)
        node->flags = NODE_IS_ANONYMOUS;
    parser->identity_end = parser->lexer.previous_end;
    return parser_finish(parser, node);
}

Node *parse_arrow(
    Parser *parser, const FunctionMark *mark, Node *parameters, bool is_async, bool allows_in)
{
    uint32_t start = mark->scopes.position;
    if (token_of(parser)->follows_newline)
        parser_fail(parser, parser_position(parser), "A line break cannot come before '=>'");
    Sightings *outer_seen = &parser->function->seen;
    if (is_async && outer_seen->await_name_end > start)
        parser_fail(parser, outer_seen->await_name_end - word_text(TOKEN_AWAIT).length,
            "'await' cannot be an identifier in an async function's parameters");
    parser->literal_error = NULL;
    FunctionRecord *record = parser_next_record(parser, SYNTAX_ARROW, FUNCTION_ARROW, start);
    record->info.is_async = is_async;
    record->allows_in = allows_in;

    FunctionState state;
    parser_begin_function(parser, &state, record, SCOPE_FUNCTION);
    // What the parameters contain was taken to belong to the enclosing function.
    state.tree.scope->first_link = mark->scopes.link_count;
    if (outer_seen->suspension_end > start)
        state.seen.suspension_end = outer_seen->suspension_end;
    if (outer_seen->eval_end > start)
        state.seen.eval_end = outer_seen->eval_end;
    if (outer_seen->sloppy_eval_end > start)
        state.seen.sloppy_eval_end = outer_seen->sloppy_eval_end;
    outer_seen->sloppy_eval_end = mark->seen.sloppy_eval_end;

    state.tree.parameters = parameters;
    for (Node *parameter = parameters; parameter; parameter = parameter->next)
        parser_make_parameter(parser, parameter);
    parser_advance(parser);
    parse_body(parser, &state);
    parser_end_function(parser, &state, mark);
    return parser_new_function_node(parser, record, start);
}

Node *parser_skip_arrow(Parser *parser)
{
    FunctionRecord *record = parser_next_record(parser, SYNTAX_ARROW, FUNCTION_ARROW, 0);
    parser_pass_function(parser, record);
    return parser_new_function_node(parser, record, record->parse_start);
}

Node *parse_method(Parser *parser, MethodPrefix prefix, FunctionKind kind, uint32_t start)
{
    FunctionSyntax syntax = prefix.kind == PROPERTY_GETTER ? SYNTAX_GETTER
        : prefix.kind == PROPERTY_SETTER                   ? SYNTAX_SETTER
                                                           : SYNTAX_METHOD;
    Scope *scope = parser_open_scope(parser, SCOPE_METHOD);
    FunctionRecord *record = parser_next_record(parser, syntax, kind, start);
    record->info.is_async = prefix.is_async;
    record->info.is_generator = prefix.is_generator;
    parser_pass_function(parser, record);
    scopes_declare_if_used(&parser->scopes, parser_word(parser, TOKEN_HOME), VARIABLE_HIDDEN,
        parser->scopes.eval_end > scope->start);
    parser_close_scope(parser);
    Node *node = parser_new_function_node(parser, record, start);
    node->scope = scope;
    return node;
}

bool parser_is_at_async_function(Parser *parser)
{
    if (!parser_is_at_word(parser, TOKEN_ASYNC))
        return false;
    Token next = lexer_peek(&parser->lexer);
    return next.kind == TOKEN_FUNCTION && !next.follows_newline;
}

static MethodPrefix parse_function_keywords(Parser *parser)
{
    MethodPrefix prefix = { .is_async = parser_accept(parser, TOKEN_IDENTIFIER) };
    parser_expect(parser, TOKEN_FUNCTION, "'function'");
    prefix.is_generator = parser_accept(parser, TOKEN_STAR);
    return prefix;
}

// `name` is the token of its name, if it has one.
static FunctionRecord *parse_function_after_name(
    Parser *parser, FunctionSyntax syntax, MethodPrefix prefix, const Token *name, uint32_t start)
{
    FunctionRecord *record = parser_next_record(parser, syntax, FUNCTION_NORMAL, start);
    record->info.is_async = prefix.is_async;
    record->info.is_generator = prefix.is_generator;
    if (name && parser_is_loading(parser))
        record->info.name = workspace_keep_text(parser->workspace, name->name->text);
    parser_pass_function(parser, record);
    if (!name)
        return record;

    // An expression's name is in its own context, and any name is as strict as the body.
    SyntaxContext context = parser->context;
    Sightings seen = parser->function->seen;
    if (syntax != SYNTAX_DECLARATION)
        parser->context
            = (prefix.is_async ? CONTEXT_AWAIT : 0) | (prefix.is_generator ? CONTEXT_YIELD : 0);
    if (record->info.is_strict)
        parser->context |= CONTEXT_STRICT;
    parser_check_identifier(parser, name->name, name->start);
    parser_check_assignable_name(parser, name->name, name->start);
    parser->context = context;
    parser->function->seen = seen;
    return record;
}

static Node *parse_function_value(Parser *parser, FunctionSyntax syntax_if_named)
{
    uint32_t start = parser_position(parser);
    MethodPrefix prefix = parse_function_keywords(parser);
    Token name = *token_of(parser);
    bool is_named = parser_accept(parser, TOKEN_IDENTIFIER);
    FunctionRecord *record = parse_function_after_name(parser,
        is_named ? syntax_if_named : SYNTAX_EXPRESSION, prefix, is_named ? &name : NULL, start);
    return parser_new_function_node(parser, record, start);
}

Node *parse_function_expression(Parser *parser)
{
    return parse_function_value(parser, SYNTAX_NAMED_EXPRESSION);
}

Node *parse_dynamic_function(Parser *parser)
{
    return parse_function_value(parser, SYNTAX_EXPRESSION);
}

static void declare_function(Parser *parser, Node *node, MethodPrefix prefix)
{
    Scopes *scopes = &parser->scopes;
    Scope *scope = scopes->current;
    Name *name = node->target->use.name;
    uint32_t position = node->target->start;
    node->target->use.flags = 0;
    if (scope == scope->var_scope && scope->kind != SCOPE_MODULE) {
        scopes_declare_var(scopes, name, VARIABLE_FUNCTION, position);
    } else if (parser_is_strict(parser) || prefix.is_async || prefix.is_generator) {
        scopes_declare(scopes, name, VARIABLE_LEXICAL_FUNCTION, position);
    } else {
        scopes_declare(scopes, name, VARIABLE_BLOCK_FUNCTION, position);
        list_append(parser->workspace, &scopes->block_functions,
            (BlockFunction) { name, scope, &node->hoisted_var });
    }
    *(scope->hoisted ? &scope->last_hoisted->next_hoisted : &scope->hoisted) = node;
    scope->last_hoisted = node;
}

Node *parse_function_declaration(Parser *parser, bool is_default_export)
{
    Node *node = parser_new_node(parser, NODE_FUNCTION_DECLARATION, parser_position(parser));
    MethodPrefix prefix = parse_function_keywords(parser);
    Token name = *token_of(parser);
    bool is_named = parser_accept(parser, TOKEN_IDENTIFIER);
    if (!is_named && !is_default_export)
        parser_fail_unexpected(parser, "the function's name");
    node->target = parser_new_use(parser, NODE_IDENTIFIER,
        is_named ? name.name : parser_word(parser, TOKEN_DEFAULT_EXPORT),
        is_named ? name.start : node->start);
    declare_function(parser, node, prefix);
    node->function = parse_function_after_name(
        parser, SYNTAX_DECLARATION, prefix, is_named ? &name : NULL, node->start);
    if (!is_named)
        node->function->info.name = word_text(TOKEN_DEFAULT);
    return parser_finish(parser, node);
}
