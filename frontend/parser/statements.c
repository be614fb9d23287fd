// Parses statements other than loops and declarations.
#include "frontend/parser/parser.h"

// Makes a node for the statement that starts with the current keyword, and passes the keyword.
static Node *begin_statement(Parser *parser, NodeKind kind)
{
    Node *node = parser_new_node(parser, kind, parser_position(parser));
    parser_advance(parser);
    return node;
}

static Node *end_statement(Parser *parser, Node *node)
{
    parser_expect_semicolon(parser);
    return parser_finish(parser, node);
}

Node *parse_statement_list(Parser *parser, TokenKind closer)
{
    NodeList statements = { 0 };
    while (!parser_is_at(parser, closer)) {
        if (parser_is_at(parser, TOKEN_END))
            parser_fail_unexpected(parser, "'}'");
        node_list_append(&statements, parse_list_item(parser));
    }
    return statements.first;
}

static Node *parse_block(Parser *parser, ScopeKind kind)
{
    Node *node = parser_new_node(parser, NODE_BLOCK, parser_position(parser));
    node->scope = parser_open_scope(parser, kind);
    parser_expect(parser, TOKEN_LEFT_BRACE, "'{'");
    node->items = parse_statement_list(parser, TOKEN_RIGHT_BRACE);
    parser_advance(parser);
    parser_close_scope(parser);
    return parser_finish(parser, node);
}

Node *parse_parenthesized_condition(Parser *parser)
{
    parser_expect(parser, TOKEN_LEFT_PAREN, "'('");
    Node *node = parse_expression(parser, true);
    parser_expect(parser, TOKEN_RIGHT_PAREN, "')'");
    return node;
}

// Annex B allows these as the branch of an `if` and after a label.
static bool is_at_sloppy_plain_function(Parser *parser)
{
    return parser_is_at(parser, TOKEN_FUNCTION) && !parser_is_strict(parser)
        && lexer_peek(&parser->lexer).kind != TOKEN_STAR;
}

static Node *parse_branch(Parser *parser)
{
    if (!is_at_sloppy_plain_function(parser))
        return parse_statement(parser);
    Node *block = parser_new_node(parser, NODE_BLOCK, parser_position(parser));
    block->scope = parser_open_scope(parser, SCOPE_BLOCK);
    block->items = parse_function_declaration(parser, false);
    parser_close_scope(parser);
    return parser_finish(parser, block);
}

static Node *parse_if(Parser *parser)
{
    Node *first = NULL;
    for (Node **link = &first;; link = &(*link)->alternate) {
        if (!parser_is_at(parser, TOKEN_IF)) {
            *link = parse_branch(parser);
            break;
        }
        Node *node = *link = begin_statement(parser, NODE_IF);
        node->test = parse_parenthesized_condition(parser);
        node->body = parse_branch(parser);
        if (!parser_accept(parser, TOKEN_ELSE))
            break;
    }
    return parser_finish(parser, first);
}

static Node *parse_case(Parser *parser, bool *has_default)
{
    Node *node = parser_new_node(parser, NODE_CASE, parser_position(parser));
    if (parser_accept(parser, TOKEN_DEFAULT)) {
        if (*has_default)
            parser_fail(parser, node->start, "A switch can have only one default");
        *has_default = true;
    } else {
        parser_expect(parser, TOKEN_CASE, "'case', 'default' or '}'");
        node->test = parse_expression(parser, true);
    }
    parser_expect(parser, TOKEN_COLON, "':'");
    NodeList statements = { 0 };
    while (!parser_is_at(parser, TOKEN_CASE) && !parser_is_at(parser, TOKEN_DEFAULT)
        && !parser_is_at(parser, TOKEN_RIGHT_BRACE))
        node_list_append(&statements, parse_list_item(parser));
    node->body = statements.first;
    return parser_finish(parser, node);
}

static Node *parse_switch(Parser *parser)
{
    Node *node = begin_statement(parser, NODE_SWITCH);
    node->value = parse_parenthesized_condition(parser);
    node->scope = parser_open_scope(parser, SCOPE_SWITCH);
    parser_expect(parser, TOKEN_LEFT_BRACE, "'{'");
    NodeList cases = { 0 };
    bool has_default = false;
    parser->function->breakable_depth++;
    while (!parser_accept(parser, TOKEN_RIGHT_BRACE))
        node_list_append(&cases, parse_case(parser, &has_default));
    parser->function->breakable_depth--;
    node->items = cases.first;
    parser_close_scope(parser);
    return parser_finish(parser, node);
}

static Node *parse_catch(Parser *parser)
{
    Node *node = begin_statement(parser, NODE_CATCH);
    node->scope = parser_open_scope(parser, SCOPE_CATCH);
    if (parser_accept(parser, TOKEN_LEFT_PAREN)) {
        node->target = parse_binding_target(parser, DECLARE_LET);
        if (node->target->kind == NODE_IDENTIFIER)
            node->scope->variables->kind = VARIABLE_CATCH_PARAMETER;
        parser_note_initialized_here(parser, node->target);
        parser_expect(parser, TOKEN_RIGHT_PAREN, "')'");
    }
    node->body = parse_block(parser, SCOPE_CATCH_BODY);
    parser_close_scope(parser);
    return parser_finish(parser, node);
}

static Node *parse_try(Parser *parser)
{
    Node *node = begin_statement(parser, NODE_TRY);
    node->body = parse_block(parser, SCOPE_BLOCK);
    if (parser_is_at(parser, TOKEN_CATCH))
        node->catcher = parse_catch(parser);
    if (parser_accept(parser, TOKEN_FINALLY))
        node->finalizer = parse_block(parser, SCOPE_BLOCK);
    else if (!node->catcher)
        parser_fail_unexpected(parser, "'catch' or 'finally'");
    return parser_finish(parser, node);
}

static Node *parse_with(Parser *parser)
{
    Node *node = begin_statement(parser, NODE_WITH);
    if (parser_is_strict(parser))
        parser_fail(parser, node->start, "'with' is not valid in strict mode");
    parser->function->has_with = true;
    node->object = parse_parenthesized_condition(parser);
    Scope *scope = node->scope = parser_open_scope(parser, SCOPE_WITH);
    scope->object = scopes_declare(
        &parser->scopes, parser_word(parser, TOKEN_WITH_OBJECT), VARIABLE_HIDDEN, scope->start);
    scope->object->is_captured = true;
    node->body = parse_statement(parser);
    parser_close_scope(parser);
    return parser_finish(parser, node);
}

static StatementLabel *find_label(const Parser *parser, const Name *name)
{
    return name->label && name->label->function == parser->function ? name->label : NULL;
}

static Node *parse_jump(Parser *parser, NodeKind kind)
{
    Node *node = begin_statement(parser, kind);
    const Token *token = token_of(parser);
    if (token->kind == TOKEN_IDENTIFIER && !token->follows_newline) {
        const StatementLabel *label = find_label(parser, token->name);
        if (!label)
            parser_fail_about(parser, token->start, "Undefined label '%s'", token->name->text);
        if (kind == NODE_CONTINUE && !label->labels_loop)
            parser_fail_about(
                parser, token->start, "'%s' does not label a loop", label->name->text);
        node->target = label->statement;
        parser_advance(parser);
    } else if (kind == NODE_CONTINUE && !parser->function->loop_depth) {
        parser_fail(parser, node->start, "'continue' is only valid in a loop");
    } else if (!parser->function->breakable_depth) {
        parser_fail(parser, node->start, "'break' is only valid in a loop or a switch");
    }
    return end_statement(parser, node);
}

static Node *parse_labeled(Parser *parser)
{
    FunctionState *function = parser->function;
    StatementLabel label
        = { .outer = function->labels, .function = function, .name = token_of(parser)->name };
    Node *node = label.statement = begin_statement(parser, NODE_LABELED);
    bool is_list_item = parser->list_item_start == node->start;
    parser_check_identifier(parser, label.name, node->start);
    if (find_label(parser, label.name))
        parser_fail_about(
            parser, node->start, "The label '%s' is already in use", label.name->text);
    parser_advance(parser);
    label.body_start = parser_position(parser);
    StatementLabel *shadowed = label.name->label;
    function->labels = label.name->label = &label;

    if (parser_is_at(parser, TOKEN_FOR) || parser_is_at(parser, TOKEN_WHILE)
        || parser_is_at(parser, TOKEN_DO)) {
        uint32_t start = label.body_start;
        for (StatementLabel *each = &label; each && each->body_start == start; each = each->outer) {
            each->labels_loop = true;
            start = each->statement->start;
        }
    }
    if (is_list_item)
        parser->list_item_start = label.body_start;
    node->body = is_list_item && is_at_sloppy_plain_function(parser)
        ? parse_function_declaration(parser, false)
        : parse_statement(parser);
    function->labels = label.outer;
    label.name->label = shadowed;
    return parser_finish(parser, node);
}

static Node *parse_return(Parser *parser)
{
    Node *node = begin_statement(parser, NODE_RETURN);
    if (!(parser->context & CONTEXT_RETURN))
        parser_fail(parser, node->start, "'return' is only valid in a function");
    const Token *token = token_of(parser);
    if (token->kind != TOKEN_SEMICOLON && token->kind != TOKEN_RIGHT_BRACE
        && token->kind != TOKEN_END && !token->follows_newline)
        node->operand = parse_expression(parser, true);
    return end_statement(parser, node);
}

static Node *parse_throw(Parser *parser)
{
    Node *node = begin_statement(parser, NODE_THROW);
    if (token_of(parser)->follows_newline)
        parser_fail(parser, parser->lexer.previous_end, "A line break cannot follow 'throw'");
    node->operand = parse_expression(parser, true);
    return end_statement(parser, node);
}

static Node *parse_variable_statement(Parser *parser, DeclarationKind kind, uint32_t start)
{
    bool is_list_item = parser->list_item_start == start;
    ScopeKind scope = parser->scopes.current->kind;
    if (kind >= DECLARE_USING
        && (scope == SCOPE_SCRIPT || scope == SCOPE_EVAL || scope == SCOPE_SWITCH))
        parser_fail(parser, start, "A 'using' declaration needs a block of its own here");
    Node *node = parse_declarators(parser, kind, start, false);
    parser_check_initializers(parser, node);
    parser_note_initialized(parser, node, is_list_item);
    return end_statement(parser, node);
}

static _Noreturn void fail_misplaced_declaration(Parser *parser)
{
    parser_fail(parser, parser_position(parser), "This declaration needs a block around it");
}

static bool is_at_label(Parser *parser)
{
    // Most statements start with a name, so peek only when a colon could be next.
    int32_t next = lexer_unit_at(&parser->lexer, token_of(parser)->end);
    if (next == '(' || next == '.' || next == '[' || next == '=')
        return false;
    return lexer_peek(&parser->lexer).kind == TOKEN_COLON;
}

Node *parse_statement(Parser *parser)
{
    parser_check_depth(parser);
    uint32_t start = parser_position(parser);
    switch (token_of(parser)->kind) {
    case TOKEN_LEFT_BRACE:
        return parse_block(parser, SCOPE_BLOCK);
    case TOKEN_SEMICOLON:
        return begin_statement(parser, NODE_EMPTY);
    case TOKEN_VAR:
        parser_advance(parser);
        return parse_variable_statement(parser, DECLARE_VAR, start);
    case TOKEN_IF:
        return parse_if(parser);
    case TOKEN_FOR:
        return parse_for(parser);
    case TOKEN_WHILE:
        return parse_while(parser);
    case TOKEN_DO:
        return parse_do_while(parser);
    case TOKEN_SWITCH:
        return parse_switch(parser);
    case TOKEN_TRY:
        return parse_try(parser);
    case TOKEN_WITH:
        return parse_with(parser);
    case TOKEN_BREAK:
        return parse_jump(parser, NODE_BREAK);
    case TOKEN_CONTINUE:
        return parse_jump(parser, NODE_CONTINUE);
    case TOKEN_RETURN:
        return parse_return(parser);
    case TOKEN_THROW:
        return parse_throw(parser);
    case TOKEN_DEBUGGER:
        return end_statement(parser, begin_statement(parser, NODE_DEBUGGER));
    case TOKEN_FUNCTION:
    case TOKEN_CLASS:
    case TOKEN_CONST:
        fail_misplaced_declaration(parser);
    case TOKEN_EXPORT:
        parser_fail(parser, start, "An export is only valid at the top level of a module");
    case TOKEN_IDENTIFIER:
        if (is_at_label(parser))
            return parse_labeled(parser);
        if (parser_is_at_async_function(parser)
            || (parser_is_at_word(parser, TOKEN_LET)
                && lexer_peek(&parser->lexer).kind == TOKEN_LEFT_BRACKET))
            fail_misplaced_declaration(parser);
        break;
    default:
        break;
    }
    Node *node = parser_new_node(parser, NODE_EXPRESSION_STATEMENT, start);
    node->operand = parse_expression(parser, true);
    return end_statement(parser, node);
}

Node *parse_list_item(Parser *parser)
{
    uint32_t start = parser->list_item_start = parser_position(parser);
    DeclarationKind kind;
    if (parse_declaration_keywords(parser, false, &kind))
        return parse_variable_statement(parser, kind, start);
    if (parser_is_at(parser, TOKEN_FUNCTION) || parser_is_at_async_function(parser))
        return parse_function_declaration(parser, false);
    if (parser_is_at(parser, TOKEN_CLASS))
        return parse_class_declaration(parser, false);
    return parse_statement(parser);
}
