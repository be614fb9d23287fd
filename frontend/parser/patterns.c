// Parses binding patterns, and turns expressions into assignment targets and parameters.
#include "frontend/parser/parser.h"

void parser_infer_name(Parser *parser, Node *value, Text name)
{
    if (!(value->flags & NODE_IS_ANONYMOUS))
        return;
    value->flags &= ~NODE_IS_ANONYMOUS;
    if (parser_is_loading(parser))
        value->function->info.name = workspace_keep_text(parser->workspace, name);
}

void parser_infer_name_from_target(Parser *parser, Node *value, const Node *target)
{
    if (target->kind == NODE_IDENTIFIER && !(target->flags & NODE_IS_PARENTHESIZED))
        parser_infer_name(parser, value, target->use.name->text);
}

void parser_declare(Parser *parser, Node *identifier, DeclarationKind kind)
{
    Scopes *scopes = &parser->scopes;
    Name *name = identifier->use.name;
    uint32_t position = identifier->start;
    parser_check_assignable_name(parser, name, position);
    identifier->use.flags = kind == DECLARE_VAR ? USE_ASSIGNS : 0;
    if (kind == DECLARE_VAR) {
        Variable *variable = scopes_declare_var(scopes, name, VARIABLE_VAR, position);
        variable->is_reassigned |= parser->function->loop_depth > 0;
    } else if (kind != DECLARE_PARAMETER) {
        if (name->word == TOKEN_LET && scopes->current->kind != SCOPE_CATCH)
            parser_fail(parser, position, "'let' cannot be the name of a lexical binding");
        scopes_declare(scopes, name, kind == DECLARE_LET ? VARIABLE_LET : VARIABLE_CONST, position);
    } else if (!scopes_declared_here(scopes, name)) {
        scopes_declare(scopes, name, VARIABLE_PARAMETER, position);
    } else if (!parser->function->duplicate_parameter) {
        parser->function->duplicate_parameter = identifier;
    }
}

Node *parse_binding_identifier(Parser *parser, DeclarationKind kind)
{
    Node *node = parse_identifier(parser);
    parser_declare(parser, node, kind);
    return node;
}

static void note_expression(Parser *parser, DeclarationKind kind)
{
    parser->function->has_parameter_expressions |= kind == DECLARE_PARAMETER;
}

Node *parse_binding_rest(Parser *parser, DeclarationKind kind)
{
    Node *node = parser_new_node(parser, NODE_SPREAD, parser_position(parser));
    parser_advance(parser);
    node->operand = parse_binding_target(parser, kind);
    if (parser_is_at(parser, TOKEN_COMMA))
        parser_fail(parser, node->start, "A rest element must come last");
    return parser_finish(parser, node);
}

static Node *parse_binding_property(Parser *parser, DeclarationKind kind)
{
    Node *node = parser_new_node(parser, NODE_PROPERTY, parser_position(parser));
    parse_property_key(parser, node);
    if (node->flags & NODE_IS_COMPUTED)
        note_expression(parser, kind);
    if (node->flags & NODE_IS_COMPUTED || !node->key->name || parser_is_at(parser, TOKEN_COLON))
        parser_expect(parser, TOKEN_COLON, "':'");
    else
        lexer_seek(&parser->lexer, node->start);
    node->value = parse_binding_element(parser, kind);
    return parser_finish(parser, node);
}

static Node *parse_binding_pattern(Parser *parser, DeclarationKind kind, bool is_array)
{
    parser_check_depth(parser);
    TokenKind closer = is_array ? TOKEN_RIGHT_BRACKET : TOKEN_RIGHT_BRACE;
    Node *node
        = parser_new_node(parser, is_array ? NODE_ARRAY : NODE_OBJECT, parser_position(parser));
    NodeList items = { 0 };
    parser_advance(parser);
    while (!parser_accept(parser, closer)) {
        Node *item;
        if (parser_is_at(parser, TOKEN_ELLIPSIS)) {
            node->flags |= NODE_HAS_SPREAD;
            item = parse_binding_rest(parser, kind);
            if (!is_array && item->operand->kind != NODE_IDENTIFIER)
                parser_fail(parser, item->operand->start, "An object's rest cannot be a pattern");
        } else if (!is_array) {
            item = parse_binding_property(parser, kind);
        } else {
            item = parser_is_at(parser, TOKEN_COMMA) ? parser_new_hole(parser)
                                                     : parse_binding_element(parser, kind);
        }
        node_list_append(&items, item);
        if (!parser_is_at(parser, closer))
            parser_expect(parser, TOKEN_COMMA, is_array ? "',' or ']'" : "',' or '}'");
    }
    node->items = items.first;
    return parser_finish(parser, node);
}

Node *parse_binding_target(Parser *parser, DeclarationKind kind)
{
    if (parser_is_at(parser, TOKEN_LEFT_BRACKET) || parser_is_at(parser, TOKEN_LEFT_BRACE))
        return parse_binding_pattern(parser, kind, parser_is_at(parser, TOKEN_LEFT_BRACKET));
    return parse_binding_identifier(parser, kind);
}

Node *parse_binding_element(Parser *parser, DeclarationKind kind)
{
    Node *target = parse_binding_target(parser, kind);
    if (!parser_is_at_equals(parser))
        return target;
    note_expression(parser, kind);
    Node *node = parser_new_node(parser, NODE_ASSIGN, target->start);
    parser_advance(parser);
    node->target = target;
    node->value = parse_assignment(parser, true);
    parser_infer_name_from_target(parser, node->value, target);
    return parser_finish(parser, node);
}

void parser_note_reference(Node *node)
{
    if (node->kind == NODE_OPTIONAL_CHAIN)
        node = node->operand;
    if (node->kind == NODE_MEMBER && node->object->kind == NODE_IDENTIFIER)
        node->object->use.flags = USE_PLAIN;
}

// Annex B puts off the error for assigning to a call, in sloppy code, until it is run.
static bool is_assignable_call(const Parser *parser, const Node *node)
{
    return node->kind == NODE_CALL && !parser_is_strict(parser)
        && !(node->arguments && node->arguments->kind == NODE_TEMPLATE_OBJECT);
}

void parser_make_simple_target(Parser *parser, Node *node, bool allows_call)
{
    if (node->kind == NODE_IDENTIFIER) {
        parser_check_assignable_name(parser, node->use.name, node->start);
        node->use.flags |= USE_ASSIGNS;
    } else if (node->kind == NODE_MEMBER) {
        parser_note_reference(node);
    } else if (!allows_call || !is_assignable_call(parser, node)) {
        parser_fail(parser, node->start, "Invalid assignment target");
    }
}

static void convert_element(Parser *parser, Node *node, bool is_parameter);

static void convert_rest(Parser *parser, Node *rest, bool allows_pattern, bool is_parameter)
{
    if (rest->next || rest->flags & NODE_HAS_TRAILING_COMMA)
        parser_fail(parser, rest->start, "A rest element must come last");
    if (rest->operand->kind == NODE_ASSIGN)
        parser_fail(parser, rest->operand->point, "A rest element cannot have a default");
    if (!allows_pattern && node_is_pattern(rest->operand))
        parser_fail(parser, rest->operand->start, "An object's rest cannot be a pattern");
    convert_element(parser, rest->operand, is_parameter);
}

static void convert_pattern(Parser *parser, Node *pattern, bool is_parameter)
{
    parser_check_depth(parser);
    for (Node *item = pattern->items; item; item = item->next) {
        if (item->kind == NODE_SPREAD) {
            convert_rest(parser, item, pattern->kind == NODE_ARRAY, is_parameter);
        } else if (item->kind == NODE_PROPERTY) {
            if (item->flags & NODE_IS_COMPUTED && is_parameter)
                note_expression(parser, DECLARE_PARAMETER);
            convert_element(parser, item->value, is_parameter);
        } else if (!node_is_hole(item)) {
            convert_element(parser, item, is_parameter);
        }
    }
}

static void convert_element(Parser *parser, Node *node, bool is_parameter)
{
    if (node->kind == NODE_ASSIGN && !node->op && !(node->flags & NODE_IS_PARENTHESIZED)) {
        node = node->target;
        if (is_parameter)
            note_expression(parser, DECLARE_PARAMETER);
        else if (node_is_pattern(node))
            return; // Converted when its `=` was read.
    }
    bool is_bare = !(node->flags & NODE_IS_PARENTHESIZED);
    if (is_bare && node_is_pattern(node))
        convert_pattern(parser, node, is_parameter);
    else if (!is_parameter)
        parser_make_simple_target(parser, node, false);
    else if (is_bare && node->kind == NODE_IDENTIFIER)
        parser_declare(parser, node, DECLARE_PARAMETER);
    else
        parser_fail(parser, node->start, "Invalid parameter");
}

void parser_make_target(Parser *parser, Node *node)
{
    if (node_is_pattern(node) && !(node->flags & NODE_IS_PARENTHESIZED))
        convert_pattern(parser, node, false);
    else
        parser_make_simple_target(parser, node, true);
}

void parser_make_parameter(Parser *parser, Node *node)
{
    if (node->kind == NODE_SPREAD)
        convert_rest(parser, node, true, true);
    else
        convert_element(parser, node, true);
}
