// Parses loops.
#include "frontend/parser/parser.h"

static Node *parse_loop_body(Parser *parser)
{
    FunctionState *function = parser->function;
    function->loop_depth++;
    function->breakable_depth++;
    Node *body = parse_statement(parser);
    function->loop_depth--;
    function->breakable_depth--;
    return body;
}

Node *parse_while(Parser *parser)
{
    Node *node = parser_new_node(parser, NODE_FOR, parser_position(parser));
    parser_advance(parser);
    node->test = parse_parenthesized_condition(parser);
    node->body = parse_loop_body(parser);
    return parser_finish(parser, node);
}

Node *parse_do_while(Parser *parser)
{
    Node *node = parser_new_node(parser, NODE_DO_WHILE, parser_position(parser));
    parser_advance(parser);
    node->body = parse_loop_body(parser);
    parser_expect_word(parser, TOKEN_WHILE);
    node->test = parse_parenthesized_condition(parser);
    parser_accept(parser, TOKEN_SEMICOLON);
    return parser_finish(parser, node);
}

static bool is_at_in_or_of(const Parser *parser)
{
    return parser_is_at(parser, TOKEN_IN) || parser_is_at_word(parser, TOKEN_OF);
}

static void check_iteration_declaration(Parser *parser, const Node *declaration)
{
    const Node *declarator = declaration->items;
    bool is_in = parser_is_at(parser, TOKEN_IN);
    if (declarator->next)
        parser_fail(parser, declarator->next->start, "This loop can declare only one binding");
    if (is_in && declaration->op >= DECLARE_USING)
        parser_fail(parser, declaration->start, "A for-in loop cannot have a 'using' declaration");
    // ECMA-262 #sec-initializers-in-forin-statement-heads
    if (declarator->value
        && !(is_in && declaration->op == DECLARE_VAR && !parser_is_strict(parser)
            && declarator->target->kind == NODE_IDENTIFIER))
        parser_fail(parser, declarator->value->start, "This loop's variable cannot have a value");
}

static Node *parse_head_expression(Parser *parser, bool is_await)
{
    Token first = *token_of(parser);
    const char *pending_error = parser->literal_error;
    parser->literal_error = NULL;
    Node *node = parse_assignment_or_pattern(parser, false);
    if (is_at_in_or_of(parser)) {
        if (parser_is_at_word(parser, TOKEN_OF)
            && (first.word == TOKEN_LET
                || (first.word == TOKEN_ASYNC && node->end == first.end && !is_await)))
            parser_fail_about(
                parser, first.start, "A for-of loop cannot start with '%s'", first.name->text);
        parser_make_target(parser, node);
    } else {
        parser_report_literal_error(parser);
        node = parse_rest_of_sequence(parser, node, false);
        if (is_at_in_or_of(parser))
            parser_make_target(parser, node);
    }
    parser->literal_error = pending_error;
    return node;
}

static void parse_iteration_head(Parser *parser, Node *node, bool is_await)
{
    bool is_in = parser_is_at(parser, TOKEN_IN);
    node->kind = is_in ? NODE_FOR_IN : is_await ? NODE_FOR_AWAIT : NODE_FOR_OF;
    if (node->initial->kind == NODE_DECLARATION)
        check_iteration_declaration(parser, node->initial);
    parser_advance(parser);
    node->value = is_in ? parse_expression(parser, true) : parse_assignment(parser, true);
    if (node->scope)
        parser_note_initialized_here(parser, node->initial);
}

static void parse_counting_head(Parser *parser, Node *node, bool is_list_item)
{
    if (node->initial && node->initial->kind == NODE_DECLARATION) {
        parser_check_initializers(parser, node->initial);
        parser_note_initialized(parser, node->initial, is_list_item);
    }
    parser_expect(parser, TOKEN_SEMICOLON, "';'");
    if (!parser_is_at(parser, TOKEN_SEMICOLON))
        node->test = parse_expression(parser, true);
    parser_expect(parser, TOKEN_SEMICOLON, "';'");
    if (!parser_is_at(parser, TOKEN_RIGHT_PAREN))
        node->update = parse_expression(parser, true);
}

Node *parse_for(Parser *parser)
{
    Node *node = parser_new_node(parser, NODE_FOR, parser_position(parser));
    bool is_list_item = parser->list_item_start == node->start;
    parser_advance(parser);
    bool is_await = parser_is_at_word(parser, TOKEN_AWAIT) && parser->context & CONTEXT_AWAIT;
    if (is_await) {
        parser_note_await(parser);
        parser_advance(parser);
    }
    parser_expect(parser, TOKEN_LEFT_PAREN, "'('");

    uint32_t start = parser_position(parser);
    DeclarationKind kind;
    if (parse_declaration_keywords(parser, true, &kind)) {
        if (kind != DECLARE_VAR)
            node->scope = parser_open_scope(parser, SCOPE_BLOCK);
        parser->function->loop_depth++; // Each iteration of a for-in or for-of sets its variable.
        node->initial = parse_declarators(parser, kind, start, true);
        parser->function->loop_depth--;
    } else if (!parser_is_at(parser, TOKEN_SEMICOLON)) {
        node->initial = parse_head_expression(parser, is_await);
    }
    if (is_await && !parser_is_at_word(parser, TOKEN_OF))
        parser_fail_unexpected(parser, "'of'");
    if (is_at_in_or_of(parser))
        parse_iteration_head(parser, node, is_await);
    else
        parse_counting_head(parser, node, is_list_item);
    parser_expect(parser, TOKEN_RIGHT_PAREN, "')'");
    node->body = parse_loop_body(parser);
    if (node->scope)
        parser_close_scope(parser);
    return parser_finish(parser, node);
}
