// Parses primary expressions, among them the heads that turn out to be an arrow's parameters.
#include "frontend/parser/parser.h"

Node *parse_identifier(Parser *parser)
{
    const Token *token = token_of(parser);
    if (token->kind != TOKEN_IDENTIFIER)
        parser_fail_unexpected(parser, "an identifier");
    if (token->name->word)
        parser_check_identifier(parser, token->name, token->start);
    if (UNLIKELY(parser->context & CONTEXT_NO_ARGUMENTS) && token->name->word == TOKEN_ARGUMENTS)
        parser_fail(parser, token->start, "'arguments' is not valid in fields or static blocks");
    Node *node = parser_new_use(parser, NODE_IDENTIFIER, token->name, token->start);
    node->end = token->end;
    parser_advance(parser);
    return node;
}

static Node *finish_token(Parser *parser, Node *node)
{
    node->end = token_of(parser)->end;
    parser_advance(parser);
    return node;
}

Node *parse_name_as_string(Parser *parser)
{
    const Token *token = token_of(parser);
    if (!token_is_name(token))
        parser_fail_unexpected(parser, "a property name");
    Node *node = parser_new_string(parser, token->name->text, token->start);
    node->name = token->name;
    return finish_token(parser, node);
}

Node *parse_string(Parser *parser)
{
    const Token *token = token_of(parser);
    if (token->kind != TOKEN_STRING)
        parser_fail_unexpected(parser, "a string");
    if (token->is_legacy_octal && parser_is_strict(parser))
        parser_fail(
            parser, token->start, "Octal escapes, \\8 and \\9 are not valid in strict mode");
    return finish_token(
        parser, parser_new_string(parser, lexer_string_value(&parser->lexer), token->start));
}

Node *parse_number(Parser *parser)
{
    const Token *token = token_of(parser);
    if (token->is_legacy_octal && parser_is_strict(parser))
        parser_fail(parser, token->start, "A number cannot have a leading zero in strict mode");
    Node *node = parser_new_node(parser, NODE_NUMBER, token->start);
    if (token->kind == TOKEN_BIGINT) {
        node->kind = NODE_BIGINT;
        node->text = lexer_bigint_digits(&parser->lexer);
    } else {
        node->number = token->number;
    }
    return finish_token(parser, node);
}

static Node *parse_keyword_value(Parser *parser, ConstantKind kind)
{
    Node *node = parser_new_node(parser, NODE_KEYWORD_VALUE, parser_position(parser));
    node->op = kind;
    return finish_token(parser, node);
}

static Node *parse_regexp(Parser *parser)
{
    Node *node = parser_new_node(parser, NODE_REGEXP, parser_position(parser));
    Text pattern, flags;
    lexer_scan_regexp(&parser->lexer, &pattern, &flags);
    node->left = parser_new_string(parser, pattern, node->start);
    node->right = parser_new_string(parser, flags, node->start);
    return finish_token(parser, node);
}

static Node *parse_substitution(Parser *parser)
{
    parser_advance(parser);
    Node *node = parse_expression(parser, true);
    if (!parser_is_at(parser, TOKEN_RIGHT_BRACE))
        parser_fail_unexpected(parser, "'}'");
    return node;
}

static Node *parse_template(Parser *parser)
{
    Node *node = parser_new_node(parser, NODE_TEMPLATE, parser_position(parser));
    NodeList items = { 0 };
    for (;;) {
        TemplatePart part = lexer_scan_template_part(&parser->lexer, false);
        if (part.cooked.length || (part.is_last && !items.first))
            node_list_append(&items, parser_new_string(parser, part.cooked, node->start));
        if (part.is_last)
            break;
        node_list_append(&items, parse_substitution(parser));
    }
    node->items = items.first;
    parser_advance(parser);
    return parser_finish(parser, node);
}

Node *parse_tagged_template(Parser *parser)
{
    Node *object = parser_new_node(parser, NODE_TEMPLATE_OBJECT, parser_position(parser));
    NodeList arguments = { object, object }, cooked = { 0 }, raw = { 0 };
    parser->workspace->unit->has_tagged_template = true;
    for (;;) {
        TemplatePart part = lexer_scan_template_part(&parser->lexer, true);
        node_list_append(&raw, parser_new_string(parser, part.raw, object->start));
        node_list_append(&cooked,
            part.is_cooked ? parser_new_string(parser, part.cooked, object->start)
                           : parser_new_node(parser, NODE_KEYWORD_VALUE, object->start));
        if (part.is_last)
            break;
        node_list_append(&arguments, parse_substitution(parser));
    }
    object->left = cooked.first;
    object->right = raw.first;
    parser_advance(parser);
    return object;
}

static bool is_at_arrow(const Parser *parser)
{
    return parser_is_at(parser, TOKEN_ARROW);
}

static Node *parenthesize(Parser *parser, Node *list)
{
    Node *last = list->arguments;
    while (last && last->next && last->kind != NODE_SPREAD)
        last = last->next;
    if (!last || last->kind == NODE_SPREAD || last->flags & NODE_HAS_TRAILING_COMMA)
        parser_fail_unexpected(parser, "'=>'");
    parser_report_literal_error(parser);
    Node *node = list->arguments;
    if (node->next) {
        *list = (Node) { .kind = NODE_SEQUENCE, .point = node->start, .items = node };
        node = list;
    }
    node->flags |= NODE_IS_PARENTHESIZED;
    return node;
}

static NEVER_INLINE Node *parse_parenthesized(Parser *parser, bool may_be_arrow)
{
    uint32_t start = parser_position(parser);
    bool allows_in = parser->assignment_allows_in;
    FunctionMark mark = parser_mark_function(parser, start);
    Node *list = parser_new_node(parser, NODE_SEQUENCE, start);
    parse_arguments(parser, list, may_be_arrow);
    if (may_be_arrow && is_at_arrow(parser))
        return parse_arrow(parser, &mark, list->arguments, false, allows_in);
    Node *node = parenthesize(parser, list);
    // The parentheses belong to the range, so that what a message quotes is balanced.
    node->start = start;
    return parser_finish(parser, node);
}

// `async` at the start of an assignment expression, but not before `function`.
static NEVER_INLINE Node *parse_async_head(Parser *parser)
{
    bool allows_in = parser->assignment_allows_in;
    FunctionMark mark = parser_mark_function(parser, parser_position(parser));
    Node *async = parse_identifier(parser);
    if (is_at_arrow(parser))
        return parse_arrow(parser, &mark, async, false, allows_in);
    if (token_of(parser)->follows_newline)
        return async;
    if (parser_is_at(parser, TOKEN_IDENTIFIER) && lexer_peek(&parser->lexer).kind == TOKEN_ARROW)
        return parse_arrow(parser, &mark, parse_identifier(parser), true, allows_in);
    if (!parser_is_at(parser, TOKEN_LEFT_PAREN))
        return async;
    Node *call = parser_new_node(parser, NODE_CALL, async->start);
    call->callee = async;
    parse_arguments(parser, call, true);
    if (is_at_arrow(parser))
        return parse_arrow(parser, &mark, call->arguments, true, allows_in);
    parser_report_literal_error(parser);
    return call;
}

// The parameter has been read, and nothing else has happened since the arrow started.
static NEVER_INLINE Node *parse_single_parameter_arrow(Parser *parser, Node *parameter)
{
    FunctionMark mark = parser_mark_function(parser, parameter->start);
    mark.scopes.use_count--;
    return parse_arrow(parser, &mark, parameter, false, parser->assignment_allows_in);
}

Node *parse_primary(Parser *parser)
{
    const Token *token = token_of(parser);
    bool may_be_arrow = token->start == parser->assignment_start;
    switch (token->kind) {
    case TOKEN_IDENTIFIER: {
        if (UNLIKELY(token->word == TOKEN_ASYNC)) {
            if (parser_is_at_async_function(parser))
                return parse_function_expression(parser);
            if (may_be_arrow)
                return parse_async_head(parser);
        }
        Node *node = parse_identifier(parser);
        return is_at_arrow(parser) && may_be_arrow ? parse_single_parameter_arrow(parser, node)
                                                   : node;
    }
    case TOKEN_THIS:
        return finish_token(parser, parser_new_use(parser, NODE_HIDDEN, token->name, token->start));
    case TOKEN_NUMBER:
    case TOKEN_BIGINT:
        return parse_number(parser);
    case TOKEN_STRING:
        return parse_string(parser);
    case TOKEN_NULL:
        return parse_keyword_value(parser, CONSTANT_NULL);
    case TOKEN_TRUE:
        return parse_keyword_value(parser, CONSTANT_TRUE);
    case TOKEN_FALSE:
        return parse_keyword_value(parser, CONSTANT_FALSE);
    case TOKEN_LEFT_PAREN:
        return parse_parenthesized(parser, may_be_arrow);
    case TOKEN_LEFT_BRACKET:
        return parse_array_literal(parser);
    case TOKEN_LEFT_BRACE:
        return parse_object_literal(parser);
    case TOKEN_FUNCTION:
        return parse_function_expression(parser);
    case TOKEN_CLASS:
        return parse_class_expression(parser);
    case TOKEN_BACKQUOTE:
        return parse_template(parser);
    default:
        if (token->kind == TOKEN_SLASH || token->word == TOKEN_SLASH)
            return parse_regexp(parser);
        parser_fail_unexpected(parser, NULL);
    }
}
