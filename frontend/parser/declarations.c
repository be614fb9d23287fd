// Parses var, let, const and using declarations.
#include "frontend/parser/parser.h"

static bool is_at_let_declaration(Parser *parser)
{
    TokenKind next = lexer_peek(&parser->lexer).kind;
    return next == TOKEN_IDENTIFIER || next == TOKEN_LEFT_BRACKET || next == TOKEN_LEFT_BRACE;
}

// Reads ahead, for the caller to undo.
static bool passes_using(Parser *parser, bool may_precede_of)
{
    const Token *token = token_of(parser);
    if (token->word != TOKEN_USING)
        return false;
    parser_advance(parser);
    if (token->kind != TOKEN_IDENTIFIER || token->follows_newline)
        return false;
    if (token->word != TOKEN_OF || !may_precede_of)
        return true;
    Token next = lexer_peek(&parser->lexer);
    return next.kind == TOKEN_ASSIGN && !next.word;
}

static bool parse_using_keywords(Parser *parser, bool is_in_for, DeclarationKind *kind)
{
    Token first = *token_of(parser);
    uint32_t previous_end = parser->lexer.previous_end;
    bool is_await = first.word == TOKEN_AWAIT;
    if (is_await)
        parser_advance(parser);
    if (!(is_await && token_of(parser)->follows_newline)
        && passes_using(parser, is_in_for && !is_await)) {
        if (is_await)
            parser->function->seen.suspension_end = first.end;
        *kind = is_await ? DECLARE_AWAIT_USING : DECLARE_USING;
        return true;
    }
    parser->lexer.token = first;
    parser->lexer.previous_end = previous_end;
    return false;
}

bool parse_declaration_keywords(Parser *parser, bool is_in_for, DeclarationKind *kind)
{
    switch (token_of(parser)->word) {
    case TOKEN_VAR:
        *kind = DECLARE_VAR;
        break;
    case TOKEN_CONST:
        *kind = DECLARE_CONST;
        break;
    case TOKEN_LET:
        if (!is_at_let_declaration(parser))
            return false;
        *kind = DECLARE_LET;
        break;
    case TOKEN_AWAIT:
        return parser->context & CONTEXT_AWAIT && parse_using_keywords(parser, is_in_for, kind);
    case TOKEN_USING:
        return parse_using_keywords(parser, is_in_for, kind);
    default:
        return false;
    }
    parser_advance(parser);
    return true;
}

Node *parse_declarators(Parser *parser, DeclarationKind kind, uint32_t start, bool is_in_for)
{
    Node *node = parser_new_node(parser, NODE_DECLARATION, start);
    NodeList declarators = { 0 };
    do {
        Node *declarator = parser_new_node(parser, NODE_ASSIGN, parser_position(parser));
        declarator->target = kind >= DECLARE_USING ? parse_binding_identifier(parser, kind)
                                                   : parse_binding_target(parser, kind);
        if (parser_is_at_equals(parser)) {
            parser_advance(parser);
            declarator->value = parse_assignment(parser, !is_in_for);
            parser_infer_name_from_target(parser, declarator->value, declarator->target);
        }
        node_list_append(&declarators, parser_finish(parser, declarator));
    } while (parser_accept(parser, TOKEN_COMMA));
    node->op = kind;
    node->items = declarators.first;
    return parser_finish(parser, node);
}

void parser_check_initializers(Parser *parser, const Node *declaration)
{
    for (const Node *declarator = declaration->items; declarator; declarator = declarator->next) {
        if (declarator->value)
            continue;
        if (node_is_pattern(declarator->target))
            parser_fail(parser, declarator->end, "A destructuring declaration needs a value");
        if (declaration->op >= DECLARE_CONST)
            parser_fail_about(parser, declarator->end, "The constant '%s' needs a value",
                declarator->target->use.name->text);
    }
}

void parser_visit_bound_names(
    Parser *parser, const Node *node, NameVisitor visit, uint32_t position)
{
    parser_check_depth(parser);
    if (node->kind == NODE_IDENTIFIER) {
        visit(parser, node, position);
    } else if (node->kind == NODE_ASSIGN || node->kind == NODE_SPREAD) {
        parser_visit_bound_names(parser, node->target, visit, position);
    } else if (node->kind == NODE_PROPERTY) {
        parser_visit_bound_names(parser, node->value, visit, position);
    } else if (!node_is_hole(node)) {
        for (const Node *item = node->items; item; item = item->next)
            parser_visit_bound_names(parser, item, visit, position);
    }
}

static void note_initialized(Parser *parser, const Node *identifier, uint32_t position)
{
    Variable *variable = identifier->use.name->variable;
    if (variable->initialized_position != NO_POSITION)
        return;
    variable->initialized_position = position;
    variable->initialized_scope = parser->scopes.current;
}

void parser_note_initialized(Parser *parser, const Node *declaration, bool is_unconditional)
{
    bool is_var = declaration->op == DECLARE_VAR;
    if (is_var && (!is_unconditional || parser->scopes.current->kind == SCOPE_SWITCH))
        return;
    for (const Node *declarator = declaration->items; declarator; declarator = declarator->next) {
        const Node *value = declarator->value;
        if (is_var && !value)
            continue;
        // Nothing can call a function between its making and its binding.
        bool is_function
            = value && value->kind == NODE_FUNCTION && declarator->target->kind == NODE_IDENTIFIER;
        parser_visit_bound_names(parser, declarator->target, note_initialized,
            is_function ? value->start : declarator->end);
    }
}

void parser_note_initialized_here(Parser *parser, const Node *target)
{
    parser_visit_bound_names(parser, target, note_initialized, parser_position(parser));
}

Node *parser_new_lexical_declaration(Parser *parser, Node *target, Node *value)
{
    Node *node = parser_new_node(parser, NODE_DECLARATION, value->start);
    node->op = DECLARE_LET;
    node->items = parser_new_node(parser, NODE_ASSIGN, target->start);
    node->items->target = target;
    node->items->value = value;
    parser_finish(parser, node->items);
    parser_note_initialized(parser, node, true);
    return parser_finish(parser, node);
}
