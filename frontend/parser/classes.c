// Parses classes. Fields and static blocks become the pieces of two initialiser functions.
#include "frontend/parser/parser.h"

#include "support/number_text.h"

typedef struct PieceList {
    FunctionRecord *first, *last;
    bool has_brand;
} PieceList;

typedef struct ClassState {
    ClassDefinition *definition;
    NodeList elements;
    PieceList instance_pieces, static_pieces;
    bool has_computed_key;
} ClassState;

// A field's computed key waits in a variable that is named after where the field's piece starts.
static Name *name_computed_key(Parser *parser, uint32_t position)
{
    char *digits = workspace_allocate(parser->workspace, NUMBER_TEXT_CAPACITY);
    return name_intern(
        &parser->lexer.names, text_from_latin1(digits, integer_to_text(position, digits)));
}

static Variable *declare_captured(Parser *parser, Name *name, VariableKind kind, uint32_t position)
{
    Variable *variable = scopes_declare(&parser->scopes, name, kind, position);
    variable->is_captured = true;
    return variable;
}

static Variable *declare_hidden(Parser *parser, TokenKind word)
{
    return declare_captured(
        parser, parser_word(parser, word), VARIABLE_HIDDEN, parser_position(parser));
}

static void parse_element_key(Parser *parser, Node *element)
{
    if (parser_is_at(parser, TOKEN_PRIVATE_NAME))
        element->key = parse_private_name(parser);
    else
        parse_property_key(parser, element);
}

static Text text_of_key(const Node *key)
{
    return key->kind == NODE_PRIVATE_NAME ? key->use.name->text : key->text;
}

void parse_class_piece(Parser *parser, FunctionState *state)
{
    FunctionTree *tree = &state->tree;
    uint32_t start = tree->record->parse_start;
    if (tree->record->syntax == SYNTAX_STATIC_BLOCK) {
        parser_advance(parser);
        tree->body = parse_statement_list(parser, TOKEN_RIGHT_BRACE);
        parser_advance(parser);
        return;
    }
    if (tree->record->syntax == SYNTAX_COMPUTED_FIELD) {
        tree->key = parser_new_use(parser, NODE_HIDDEN, name_computed_key(parser, start), start);
        parser_advance(parser);
    } else {
        Node field = { 0 };
        parse_element_key(parser, &field);
        tree->key = field.key;
    }
    if (!parser_is_at_equals(parser))
        return;
    parser_advance(parser);
    tree->body = parse_assignment(parser, true);
    if (tree->key->kind != NODE_HIDDEN)
        parser_infer_name(parser, tree->body, text_of_key(tree->key));
}

static void parse_piece(Parser *parser, ClassState *class, FunctionSyntax syntax, bool is_static)
{
    PieceList *pieces = is_static ? &class->static_pieces : &class->instance_pieces;
    FunctionRecord *piece
        = parser_next_record(parser, syntax, FUNCTION_METHOD, parser_position(parser));
    piece->is_static = is_static;
    parser_pass_function(parser, piece);
    *(pieces->first ? &pieces->last->next_piece : &pieces->first) = piece;
    pieces->last = piece;
}

static void declare_private_name(Parser *parser, const Node *element)
{
    static const uint8_t kinds[] = {
        [PROPERTY_FIELD] = VARIABLE_PRIVATE_FIELD,
        [PROPERTY_METHOD] = VARIABLE_PRIVATE_METHOD,
        [PROPERTY_GETTER] = VARIABLE_PRIVATE_GETTER,
        [PROPERTY_SETTER] = VARIABLE_PRIVATE_SETTER,
    };
    Name *name = element->key->use.name;
    bool is_static = element->flags & NODE_IS_STATIC;
    VariableKind kind = kinds[element->op];
    if (text_equals(name->text, TEXT_LITERAL("#constructor")))
        parser_fail(parser, element->key->start, "A private member cannot be called #constructor");
    Variable *existing = scopes_declared_here(&parser->scopes, name);
    if (existing && existing->is_static == is_static
        && MIN(existing->kind, kind) == VARIABLE_PRIVATE_GETTER
        && MAX(existing->kind, kind) == VARIABLE_PRIVATE_SETTER)
        existing->kind = VARIABLE_PRIVATE_ACCESSOR;
    else
        declare_captured(parser, name, kind, element->key->start)->is_static = is_static;
}

// `last_token` is where the key's last token starts, which is where the piece does.
static void parse_field(Parser *parser, ClassState *class, Node *element, uint32_t last_token)
{
    bool is_computed = element->flags & NODE_IS_COMPUTED;
    if (is_computed) {
        Name *name = name_computed_key(parser, last_token);
        declare_captured(parser, name, VARIABLE_HIDDEN, last_token);
        element->value = parser_new_use(parser, NODE_HIDDEN, name, last_token);
        node_list_append(&class->elements, element);
    }
    lexer_seek(&parser->lexer, last_token);
    parse_piece(parser, class, is_computed ? SYNTAX_COMPUTED_FIELD : SYNTAX_FIELD,
        element->flags & NODE_IS_STATIC);
    parser_expect_semicolon(parser);
}

static FunctionKind constructor_kind(const ClassDefinition *definition)
{
    return definition->heritage ? FUNCTION_DERIVED_CONSTRUCTOR : FUNCTION_BASE_CONSTRUCTOR;
}

static void parse_constructor(
    Parser *parser, ClassDefinition *definition, const Node *element, MethodPrefix prefix)
{
    if (prefix.kind != PROPERTY_METHOD || prefix.is_async || prefix.is_generator)
        parser_fail(parser, element->key->start, "A constructor must be a plain method");
    if (definition->constructor)
        parser_fail(parser, element->key->start, "A class can have only one constructor");
    definition->constructor
        = parse_method(parser, prefix, constructor_kind(definition), element->start);
}

static bool parse_static_keyword(Parser *parser)
{
    if (!parser_is_at_word(parser, TOKEN_STATIC))
        return false;
    Token next = lexer_peek(&parser->lexer);
    if (!token_starts_key(&next) && next.kind != TOKEN_STAR && next.kind != TOKEN_LEFT_BRACE)
        return false;
    parser_advance(parser);
    return true;
}

static void parse_element(Parser *parser, ClassState *class)
{
    bool is_static = parse_static_keyword(parser);
    if (is_static && parser_is_at(parser, TOKEN_LEFT_BRACE))
        return parse_piece(parser, class, SYNTAX_STATIC_BLOCK, true);
    Node *element = parser_new_node(parser, NODE_PROPERTY, parser_position(parser));
    element->flags = is_static ? NODE_IS_STATIC : 0;
    MethodPrefix prefix = parse_method_prefix(parser);
    bool is_bracketed = parser_is_at(parser, TOKEN_LEFT_BRACKET);
    parse_element_key(parser, element);
    if (prefix.kind == PROPERTY_VALUE)
        prefix.kind = parser_is_at(parser, TOKEN_LEFT_PAREN) ? PROPERTY_METHOD : PROPERTY_FIELD;
    element->op = prefix.kind;

    Node *key = element->key;
    bool is_computed = element->flags & NODE_IS_COMPUTED;
    class->has_computed_key |= is_computed;
    if (key->kind == NODE_PRIVATE_NAME)
        declare_private_name(parser, element);
    if (!is_computed && is_static && node_spells(key, TOKEN_PROTOTYPE))
        parser_fail(parser, key->start, "A static member cannot be called 'prototype'");
    if (!is_computed && node_spells(key, TOKEN_CONSTRUCTOR)
        && (!is_static || prefix.kind == PROPERTY_FIELD))
        return parse_constructor(parser, class->definition, element, prefix);
    if (prefix.kind == PROPERTY_FIELD)
        return parse_field(
            parser, class, element, is_bracketed ? parser->lexer.previous_end - 1 : key->start);

    element->value = parse_method(parser, prefix, FUNCTION_METHOD, element->start);
    if (!is_computed)
        parser_infer_name(parser, element->value, text_of_key(key));
    if (key->kind == NODE_PRIVATE_NAME)
        (is_static ? &class->static_pieces : &class->instance_pieces)->has_brand = true;
    node_list_append(&class->elements, element);
}

static FunctionRecord *synthesize_initializer(Parser *parser, const PieceList *pieces)
{
    FunctionRecord *record
        = parser_synthesize_function(parser, SYNTAX_INITIALIZER, FUNCTION_METHOD);
    record->next_piece = pieces->first;
    return record;
}

// At the closing brace.
static void synthesize_functions(Parser *parser, ClassState *class)
{
    ClassDefinition *definition = class->definition;
    if (!definition->constructor)
        definition->constructor = parser_new_function_node(parser,
            parser_synthesize_function(
                parser, SYNTAX_DEFAULT_CONSTRUCTOR, constructor_kind(definition)),
            parser_position(parser));
    if (class->instance_pieces.first || class->instance_pieces.has_brand) {
        definition->instance_initializer = synthesize_initializer(parser, &class->instance_pieces);
        definition->instance_initializer->has_brand = class->instance_pieces.has_brand;
        definition->constructor->function->has_initializer = true;
        definition->initializer = declare_hidden(parser, TOKEN_INITIALIZER);
    }
    if (class->instance_pieces.has_brand)
        definition->brand = declare_hidden(parser, TOKEN_BRAND);
    if (class->static_pieces.first)
        definition->static_initializer = synthesize_initializer(parser, &class->static_pieces);
    definition->prototype = scopes_declare_if_used(
        &parser->scopes, parser_word(parser, TOKEN_CLASS_PROTOTYPE), VARIABLE_HIDDEN, false);
}

static void parse_class_body(Parser *parser, ClassDefinition *definition)
{
    ClassState class = { .definition = definition };
    definition->body_scope = parser_open_scope(parser, SCOPE_CLASS_BODY);
    parser_expect(parser, TOKEN_LEFT_BRACE, "'{'");
    while (!parser_is_at(parser, TOKEN_RIGHT_BRACE)) {
        if (!parser_accept(parser, TOKEN_SEMICOLON))
            parse_element(parser, &class);
    }
    synthesize_functions(parser, &class);
    parser_advance(parser);
    definition->elements = class.elements.first;
    // Only a computed key can run the body's code before the class has been given its name.
    if (definition->binding)
        definition->binding->initialized_position
            = class.has_computed_key ? parser->lexer.previous_end : definition->body_scope->start;
    parser_close_scope(parser);
}

static Node *parse_class_tail(Parser *parser, Name *name, uint32_t start)
{
    Node *node = parser_new_node(parser, NODE_CLASS, start);
    ClassDefinition *definition = node->definition
        = SCRATCH_NEW(parser->workspace, ClassDefinition);
    definition->scope = parser_open_scope(parser, SCOPE_CLASS);
    if (name)
        definition->binding = scopes_declare(&parser->scopes, name, VARIABLE_CONST, start);
    if (parser_accept(parser, TOKEN_EXTENDS)) {
        const char *pending_error = parser->literal_error;
        parser->literal_error = NULL;
        definition->heritage = parse_left_hand_side(parser);
        parser_report_literal_error(parser);
        parser->literal_error = pending_error;
    }
    parse_class_body(parser, definition);
    parser_close_scope(parser);

    node->function = definition->constructor->function;
    node->function->info.source_start = start;
    node->function->info.source_end = parser->identity_end = parser->lexer.previous_end;
    node->flags = NODE_IS_ANONYMOUS;
    if (name)
        parser_infer_name(parser, node, name->text);
    return parser_finish(parser, node);
}

Node *parse_class_expression(Parser *parser)
{
    parser_check_depth(parser);
    uint32_t start = parser_position(parser);
    SyntaxContext context = parser->context;
    parser->context |= CONTEXT_STRICT;
    parser_advance(parser);
    Name *name = NULL;
    if (parser_is_at(parser, TOKEN_IDENTIFIER)) {
        name = token_of(parser)->name;
        parser_check_identifier(parser, name, parser_position(parser));
        parser_check_assignable_name(parser, name, parser_position(parser));
        parser_advance(parser);
    }
    Node *node = parse_class_tail(parser, name, start);
    parser->context = context;
    return node;
}

Node *parse_class_declaration(Parser *parser, bool is_default_export)
{
    uint32_t start = parser_position(parser);
    SyntaxContext context = parser->context;
    parser->context |= CONTEXT_STRICT;
    parser_advance(parser);
    bool is_named = !is_default_export || parser_is_at(parser, TOKEN_IDENTIFIER);
    Node *target = is_named ? parse_identifier(parser) : parser_new_default_export(parser, start);
    parser_declare(parser, target, DECLARE_LET);
    Node *class = parse_class_tail(parser, is_named ? target->use.name : NULL, start);
    parser_infer_name(parser, class, word_text(TOKEN_DEFAULT));
    parser->context = context;
    return parser_new_lexical_declaration(parser, target, class);
}
