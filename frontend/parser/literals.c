// Parses array and object literals, which may yet turn out to be patterns.
#include "frontend/parser/parser.h"

#include "support/number_text.h"

static Node *parse_spread(Parser *parser, Node *literal)
{
    Node *node = parser_new_node(parser, NODE_SPREAD, parser_position(parser));
    literal->flags |= NODE_HAS_SPREAD;
    parser_advance(parser);
    node->operand = parse_assignment_or_pattern(parser, true);
    if (parser_is_at(parser, TOKEN_COMMA))
        node->flags |= NODE_HAS_TRAILING_COMMA;
    return parser_finish(parser, node);
}

Node *parse_array_literal(Parser *parser)
{
    Node *node = parser_new_node(parser, NODE_ARRAY, parser_position(parser));
    NodeList items = { 0 };
    parser_advance(parser);
    if (try_parse_table(parser, node))
        return parser_finish(parser, node);
    while (!parser_accept(parser, TOKEN_RIGHT_BRACKET)) {
        if (parser_is_at(parser, TOKEN_COMMA))
            node_list_append(&items, parser_new_hole(parser));
        else if (parser_is_at(parser, TOKEN_ELLIPSIS))
            node_list_append(&items, parse_spread(parser, node));
        else
            node_list_append(&items, parse_assignment_or_pattern(parser, true));
        if (!parser_is_at(parser, TOKEN_RIGHT_BRACKET))
            parser_expect(parser, TOKEN_COMMA, "',' or ']'");
    }
    node->items = items.first;
    return parser_finish(parser, node);
}

Node *parser_new_hole(Parser *parser)
{
    Node *hole = parser_new_node(parser, NODE_KEYWORD_VALUE, parser_position(parser));
    hole->op = CONSTANT_EMPTY;
    return hole;
}

bool token_starts_key(const Token *token)
{
    return token_is_name(token) || token->kind == TOKEN_STRING || token->kind == TOKEN_NUMBER
        || token->kind == TOKEN_BIGINT || token->kind == TOKEN_LEFT_BRACKET
        || token->kind == TOKEN_PRIVATE_NAME;
}

MethodPrefix parse_method_prefix(Parser *parser)
{
    MethodPrefix prefix = { .kind = PROPERTY_VALUE };
    TokenKind word = token_of(parser)->word;
    if (word == TOKEN_GET || word == TOKEN_SET || word == TOKEN_ASYNC) {
        Token next = lexer_peek(&parser->lexer);
        if (word != TOKEN_ASYNC && token_starts_key(&next)) {
            parser_advance(parser);
            return (MethodPrefix) { .kind = word == TOKEN_GET ? PROPERTY_GETTER : PROPERTY_SETTER };
        }
        prefix.is_async = word == TOKEN_ASYNC && !next.follows_newline
            && (token_starts_key(&next) || next.kind == TOKEN_STAR);
        if (prefix.is_async)
            parser_advance(parser);
    }
    prefix.is_generator = parser_accept(parser, TOKEN_STAR);
    if (prefix.is_async || prefix.is_generator)
        prefix.kind = PROPERTY_METHOD;
    return prefix;
}

static Node *parse_number_as_string(Parser *parser)
{
    Node *node = parse_number(parser);
    char *buffer = workspace_allocate(parser->workspace, NUMBER_TEXT_CAPACITY);
    node->text = text_from_latin1(buffer, number_to_text(node->number, buffer));
    node->kind = NODE_STRING;
    return node;
}

void parse_property_key(Parser *parser, Node *property)
{
    switch (token_of(parser)->kind) {
    case TOKEN_LEFT_BRACKET:
        parser_advance(parser);
        property->flags |= NODE_IS_COMPUTED;
        property->key = parse_assignment(parser, true);
        parser_expect(parser, TOKEN_RIGHT_BRACKET, "']'");
        break;
    case TOKEN_STRING:
        property->key = parse_string(parser);
        break;
    case TOKEN_NUMBER:
        property->key = parse_number_as_string(parser);
        break;
    case TOKEN_BIGINT: // Only the runtime can spell one in decimal.
        property->flags |= NODE_IS_COMPUTED;
        property->key = parse_number(parser);
        break;
    default:
        property->key = parse_name_as_string(parser);
    }
}

static void defer_error(Parser *parser, uint32_t position, const char *message)
{
    if (parser->literal_error)
        return;
    parser->literal_error = message;
    parser->literal_error_position = position;
}

// Reads the key again, this time as an identifier.
static Node *parse_shorthand(Parser *parser, const Node *key)
{
    lexer_seek(&parser->lexer, key->start);
    Node *identifier = parse_identifier(parser);
    if (!parser_is_at_equals(parser))
        return identifier;
    defer_error(parser, parser_position(parser), "Expected ':', since this is not a pattern");
    Node *node = parser_new_node(parser, NODE_ASSIGN, identifier->start);
    parser_make_target(parser, identifier);
    parser_advance(parser);
    node->target = identifier;
    node->value = parse_assignment(parser, true);
    parser_infer_name_from_target(parser, node->value, identifier);
    return parser_finish(parser, node);
}

static Node *parse_property(Parser *parser)
{
    Node *node = parser_new_node(parser, NODE_PROPERTY, parser_position(parser));
    MethodPrefix prefix = parse_method_prefix(parser);
    parse_property_key(parser, node);
    bool is_computed = node->flags & NODE_IS_COMPUTED;
    if (prefix.kind == PROPERTY_VALUE && parser_is_at(parser, TOKEN_LEFT_PAREN))
        prefix.kind = PROPERTY_METHOD;
    node->op = prefix.kind;
    if (prefix.kind != PROPERTY_VALUE) {
        node->value = parse_method(parser, prefix, FUNCTION_METHOD, node->start);
    } else if (parser_accept(parser, TOKEN_COLON)) {
        node->value = parse_assignment_or_pattern(parser, true);
        if (!is_computed && node_spells(node->key, TOKEN_PROTO))
            node->op = PROPERTY_PROTOTYPE;
    } else if (!is_computed && node->key->name) {
        node->value = parse_shorthand(parser, node->key);
    } else {
        parser_fail_unexpected(parser, "':'");
    }
    if (!is_computed && node->op != PROPERTY_PROTOTYPE)
        parser_infer_name(parser, node->value, node->key->text);
    return parser_finish(parser, node);
}

Node *parse_object_literal(Parser *parser)
{
    Node *node = parser_new_node(parser, NODE_OBJECT, parser_position(parser));
    NodeList items = { 0 };
    bool has_prototype = false;
    parser_advance(parser);
    while (!parser_accept(parser, TOKEN_RIGHT_BRACE)) {
        Node *item = parser_is_at(parser, TOKEN_ELLIPSIS) ? parse_spread(parser, node)
                                                          : parse_property(parser);
        if (item->kind == NODE_PROPERTY && item->op == PROPERTY_PROTOTYPE) {
            if (has_prototype)
                defer_error(parser, item->start, "An object literal can set __proto__ only once");
            has_prototype = true;
        }
        node_list_append(&items, item);
        if (!parser_is_at(parser, TOKEN_RIGHT_BRACE))
            parser_expect(parser, TOKEN_COMMA, "',' or '}'");
    }
    node->items = items.first;
    return parser_finish(parser, node);
}
