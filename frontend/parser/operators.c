// Parses expressions from the comma down to unary operators.
#include "frontend/parser/parser.h"

enum { PRECEDENCE_COALESCE = 1, PRECEDENCE_OR, PRECEDENCE_AND, PRECEDENCE_RELATIONAL = 8 };

#define AS_PRECEDENCE(name, precedence, ...) [TOKEN_##name] = precedence,
// clang-format off
static const uint8_t precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_COALESCE] = PRECEDENCE_COALESCE,
    [TOKEN_OR] = PRECEDENCE_OR,
    [TOKEN_AND] = PRECEDENCE_AND,
    [TOKEN_IN] = PRECEDENCE_RELATIONAL,
    [TOKEN_INSTANCEOF] = PRECEDENCE_RELATIONAL,
    FOR_EACH_ARITHMETIC_OPERATOR(AS_PRECEDENCE)
    FOR_EACH_COMPARISON(AS_PRECEDENCE)
};
// clang-format on

static Node *parse_unary(Parser *parser);

static bool is_bare(const Node *node, NodeKind kind)
{
    return node->kind == kind && !(node->flags & NODE_IS_PARENTHESIZED);
}

void parser_note_await(Parser *parser)
{
    parser->function->seen.suspension_end = token_of(parser)->end;
}

static void check_delete(Parser *parser, Node *operand)
{
    if (operand->kind == NODE_IDENTIFIER && parser_is_strict(parser))
        parser_fail(parser, operand->start, "A variable cannot be deleted in strict mode");
    if (operand->kind == NODE_OPTIONAL_CHAIN)
        operand = operand->operand;
    if (operand->kind == NODE_MEMBER && operand->key->kind == NODE_PRIVATE_NAME)
        parser_fail(parser, operand->key->start, "A private member cannot be deleted");
    parser_note_reference(operand);
}

static Node *parse_prefix_operator(Parser *parser, NodeKind kind)
{
    parser_check_depth(parser);
    Node *node = parser_new_node(parser, kind, parser_position(parser));
    node->op = token_of(parser)->kind;
    node->flags = NODE_IS_PREFIX;
    parser_advance(parser);
    node->operand = parse_unary(parser);
    if (kind == NODE_UPDATE)
        parser_make_simple_target(parser, node->target, true);
    else if (parser_is_at(parser, TOKEN_STAR_STAR))
        parser_fail(parser, node->start, "A unary expression before '**' needs parentheses");
    else if (node->op == TOKEN_DELETE)
        check_delete(parser, node->operand);
    return parser_finish(parser, node);
}

static Node *parse_unary(Parser *parser)
{
    const Token *token = token_of(parser);
    switch (token->kind) {
    case TOKEN_BANG:
    case TOKEN_TILDE:
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_TYPEOF:
    case TOKEN_VOID:
    case TOKEN_DELETE:
        return parse_prefix_operator(parser, NODE_UNARY);
    case TOKEN_PLUS_PLUS:
    case TOKEN_MINUS_MINUS:
        return parse_prefix_operator(parser, NODE_UPDATE);
    default:
        break;
    }
    if (token->word == TOKEN_AWAIT && parser->context & CONTEXT_AWAIT) {
        parser_note_await(parser);
        return parse_prefix_operator(parser, NODE_AWAIT);
    }
    Node *operand = parse_left_hand_side(parser);
    if ((token->kind != TOKEN_PLUS_PLUS && token->kind != TOKEN_MINUS_MINUS)
        || token->follows_newline)
        return operand;
    parser_make_simple_target(parser, operand, true);
    Node *node = parser_new_node(parser, NODE_UPDATE, operand->start);
    node->op = token->kind;
    node->target = operand;
    parser_advance(parser);
    return parser_finish(parser, node);
}

static Node *parse_binary(Parser *parser, unsigned lowest, bool allows_in);

static void check_coalesce_mixing(Parser *parser, const Node *logical, const Node *operand)
{
    if (is_bare(operand, NODE_LOGICAL) && logical->op == TOKEN_COALESCE)
        parser_fail(parser, operand->point, "Mixing '?\?' with '||' or '&&' needs parentheses");
}

static void parse_logical_operands(Parser *parser, Node *node, Node *first, bool allows_in)
{
    NodeList operands = { first, first };
    check_coalesce_mixing(parser, node, first);
    while (parser_accept(parser, node->op)) {
        node_list_append(&operands, parse_binary(parser, precedences[node->op] + 1, allows_in));
        check_coalesce_mixing(parser, node, operands.last);
    }
    node->items = first;
}

static Node *parse_private_name_before_in(Parser *parser, unsigned lowest, bool allows_in)
{
    if (!allows_in || lowest > PRECEDENCE_RELATIONAL || lexer_peek(&parser->lexer).kind != TOKEN_IN)
        parser_fail_unexpected(parser, NULL);
    return parse_private_name(parser);
}

static Node *parse_binary(Parser *parser, unsigned lowest, bool allows_in)
{
    parser_check_depth(parser);
    uint32_t start = parser_position(parser);
    Node *left = parser_is_at(parser, TOKEN_PRIVATE_NAME)
        ? parse_private_name_before_in(parser, lowest, allows_in)
        : parse_unary(parser);
    for (;;) {
        TokenKind op = token_of(parser)->kind;
        unsigned precedence = precedences[op];
        if (precedence < lowest || (op == TOKEN_IN && !allows_in) || node_is_bare_arrow(left))
            return left;
        Node *node
            = parser_new_node(parser, token_is_logical(op) ? NODE_LOGICAL : NODE_BINARY, start);
        node->op = op;
        node->point = parser_position(parser);
        if (node->kind == NODE_LOGICAL) {
            parse_logical_operands(parser, node, left, allows_in);
        } else {
            parser_advance(parser);
            node->left = left;
            node->right = parse_binary(parser, precedence + (op != TOKEN_STAR_STAR), allows_in);
        }
        left = parser_finish(parser, node);
    }
}

static Node *parse_conditional(Parser *parser, Node *test, uint32_t start, bool allows_in)
{
    Node *node = parser_new_node(parser, NODE_CONDITIONAL, start);
    node->test = test;
    parser_advance(parser);
    node->body = parse_assignment(parser, true);
    parser_expect(parser, TOKEN_COLON, "':'");
    node->alternate = parse_assignment(parser, allows_in);
    return parser_finish(parser, node);
}

static bool ends_yield(const Token *token)
{
    switch (token->kind) {
    case TOKEN_RIGHT_PAREN:
    case TOKEN_RIGHT_BRACKET:
    case TOKEN_RIGHT_BRACE:
    case TOKEN_COMMA:
    case TOKEN_SEMICOLON:
    case TOKEN_COLON:
    case TOKEN_IN:
    case TOKEN_END:
        return true;
    default:
        return token->follows_newline;
    }
}

static Node *parse_yield(Parser *parser, bool allows_in)
{
    parser_check_depth(parser);
    Node *node = parser_new_node(parser, NODE_YIELD, parser_position(parser));
    parser->function->seen.suspension_end = token_of(parser)->end;
    parser_advance(parser);
    if (!ends_yield(token_of(parser))) {
        if (parser_accept(parser, TOKEN_STAR))
            node->kind = NODE_YIELD_STAR;
        node->operand = parse_assignment(parser, allows_in);
    }
    return parser_finish(parser, node);
}

static Node *parse_assignment_to(Parser *parser, Node *target, uint32_t start, bool allows_in)
{
    Node *node = parser_new_node(parser, NODE_ASSIGN, start);
    node->op = token_of(parser)->word;
    node->point = parser_position(parser);
    node->target = target;
    if (node->op) {
        parser_make_simple_target(parser, target, !token_is_logical(node->op));
    } else {
        parser_make_target(parser, target);
        if (node_is_pattern(target))
            parser->literal_error = NULL;
    }
    parser_advance(parser);
    node->value = parse_assignment(parser, allows_in);
    if (!node->op || token_is_logical(node->op))
        parser_infer_name_from_target(parser, node->value, target);
    return parser_finish(parser, node);
}

void parser_report_literal_error(Parser *parser)
{
    if (UNLIKELY(parser->literal_error))
        parser_fail(parser, parser->literal_error_position, "%s", parser->literal_error);
}

// Starts with no literal error pending.
static Node *parse_assignment_leaving_error(Parser *parser, bool allows_in)
{
    uint32_t start = parser_position(parser);
    if (parser_is_at_word(parser, TOKEN_YIELD) && parser->context & CONTEXT_YIELD)
        return parse_yield(parser, allows_in);
    const FunctionRecord *child = parser->next_child;
    if (child && child->parse_start == start && child->syntax == SYNTAX_ARROW)
        return parser_skip_arrow(parser);
    parser->assignment_start = start;
    parser->assignment_allows_in = allows_in;
    Node *node = parse_binary(parser, PRECEDENCE_COALESCE, allows_in);
    if (parser_is_at(parser, TOKEN_ASSIGN))
        return parse_assignment_to(parser, node, start, allows_in);
    if (parser_is_at(parser, TOKEN_QUESTION) && !node_is_bare_arrow(node))
        return parse_conditional(parser, node, start, allows_in);
    return node;
}

// Most arguments and items are one token, which need not descend through every level of the
// grammar.
static ALWAYS_INLINE Node *parse_if_lone_token(Parser *parser)
{
    const Token *token = token_of(parser);
    int32_t next = lexer_unit_at(&parser->lexer, token->end);
    if (next != ',' && next != ')' && next != ';' && next != ']' && next != '}')
        return NULL;
    parser_check_depth(parser);
    if (token->kind == TOKEN_IDENTIFIER && !token->name->word)
        return parse_identifier(parser);
    if (token->kind == TOKEN_STRING)
        return parse_string(parser);
    return token->kind == TOKEN_NUMBER ? parse_number(parser) : NULL;
}

static ALWAYS_INLINE Node *parse_assignment_as(Parser *parser, bool allows_in, bool may_be_pattern)
{
    Node *lone = parse_if_lone_token(parser);
    if (lone)
        return lone;
    const char *earlier_error = parser->literal_error;
    uint32_t earlier_position = parser->literal_error_position;
    parser->literal_error = NULL;
    Node *node = parse_assignment_leaving_error(parser, allows_in);
    if (!may_be_pattern || !node_is_pattern(node))
        parser_report_literal_error(parser);
    if (earlier_error) {
        parser->literal_error = earlier_error;
        parser->literal_error_position = earlier_position;
    }
    return node;
}

Node *parse_assignment_or_pattern(Parser *parser, bool allows_in)
{
    return parse_assignment_as(parser, allows_in, true);
}

Node *parse_assignment(Parser *parser, bool allows_in)
{
    return parse_assignment_as(parser, allows_in, false);
}

Node *parse_rest_of_sequence(Parser *parser, Node *first, bool allows_in)
{
    if (!parser_is_at(parser, TOKEN_COMMA))
        return first;
    Node *node = parser_new_node(parser, NODE_SEQUENCE, first->start);
    NodeList items = { first, first };
    while (parser_accept(parser, TOKEN_COMMA))
        node_list_append(&items, parse_assignment(parser, allows_in));
    node->items = first;
    return parser_finish(parser, node);
}

Node *parse_expression(Parser *parser, bool allows_in)
{
    return parse_rest_of_sequence(parser, parse_assignment(parser, allows_in), allows_in);
}
