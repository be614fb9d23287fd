// Parses members, calls, optional chains, and the forms that start with new, super and import.
#include "frontend/parser/parser.h"

#include "frontend/runtime_calls.h"

Node *parse_private_name(Parser *parser)
{
    Node *node = parser_new_use(
        parser, NODE_PRIVATE_NAME, token_of(parser)->name, parser_position(parser));
    parser_advance(parser);
    return parser_finish(parser, node);
}

void parse_arguments(Parser *parser, Node *call, bool may_be_parameters)
{
    NodeList arguments = { 0 };
    call->point = parser_position(parser);
    parser_expect(parser, TOKEN_LEFT_PAREN, "'('");
    while (!parser_accept(parser, TOKEN_RIGHT_PAREN)) {
        Node *spread = NULL;
        if (parser_is_at(parser, TOKEN_ELLIPSIS)) {
            spread = parser_new_node(parser, NODE_SPREAD, parser_position(parser));
            call->flags |= NODE_HAS_SPREAD;
            parser_advance(parser);
        }
        Node *argument = may_be_parameters ? parse_assignment_or_pattern(parser, true)
                                           : parse_assignment(parser, true);
        if (spread) {
            spread->operand = argument;
            argument = parser_finish(parser, spread);
        }
        node_list_append(&arguments, argument);
        if (parser_is_at(parser, TOKEN_RIGHT_PAREN))
            continue;
        parser_expect(parser, TOKEN_COMMA, "',' or ')'");
        if (parser_is_at(parser, TOKEN_RIGHT_PAREN))
            argument->flags |= NODE_HAS_TRAILING_COMMA;
    }
    call->arguments = arguments.first;
    parser_finish(parser, call);
}

static void note_direct_eval(Parser *parser, Node *call)
{
    Sightings *seen = &parser->function->seen;
    call->flags |= NODE_IS_DIRECT_EVAL;
    seen->eval_end = parser->scopes.eval_end = parser->identity_end = call->end;
    if (!parser_is_strict(parser))
        seen->sloppy_eval_end = call->end;
}

// f.apply(x, arguments) can pass the frame's arguments on without making an object.
static void note_applied_arguments(const Node *call)
{
    const Node *callee = call->callee;
    Node *second = call->arguments ? call->arguments->next : NULL;
    if (second && !second->next && node_is_word(second, TOKEN_ARGUMENTS)
        && !(call->flags & (NODE_HAS_SPREAD | NODE_IS_OPTIONAL)) && callee->kind == NODE_MEMBER
        && node_spells(callee->key, TOKEN_APPLY))
        second->use.flags = USE_APPLIED;
}

static Node *parse_call(Parser *parser, Node *callee, NodeFlags flags)
{
    Node *call = parser_new_node(parser, NODE_CALL, callee->start);
    call->callee = callee;
    call->flags = flags;
    parse_arguments(parser, call, false);
    parser_note_reference(callee);
    note_applied_arguments(call);
    if (node_is_word(callee, TOKEN_EVAL) && !(flags & NODE_IS_OPTIONAL))
        note_direct_eval(parser, call);
    return parser_finish(parser, call);
}

static Node *parse_tagged_call(Parser *parser, Node *tag)
{
    Node *call = parser_new_node(parser, NODE_CALL, tag->start);
    call->point = parser_position(parser);
    call->callee = tag;
    call->arguments = parse_tagged_template(parser);
    parser_note_reference(tag);
    parser->identity_end = parser->lexer.previous_end;
    return parser_finish(parser, call);
}

// At the "[" or after the dot.
static Node *parse_member(Parser *parser, Node *object, NodeFlags flags)
{
    Node *node = parser_new_node(parser, NODE_MEMBER, object->start);
    node->point = parser_position(parser);
    node->object = object;
    node->flags = flags;
    if (flags & NODE_IS_COMPUTED) {
        parser_advance(parser);
        node->key = parse_expression(parser, true);
        parser_expect(parser, TOKEN_RIGHT_BRACKET, "']'");
    } else if (parser_is_at(parser, TOKEN_PRIVATE_NAME) && object->kind != NODE_SUPER) {
        node->key = parse_private_name(parser);
    } else {
        node->key = parse_name_as_string(parser);
    }
    if (node_is_word(object, TOKEN_ARGUMENTS) && !(flags & NODE_IS_OPTIONAL)
        && (node->key->kind == NODE_STRING ? node_spells(node->key, TOKEN_LENGTH)
                                           : flags & NODE_IS_COMPUTED))
        object->use.flags = USE_READS_ELEMENT;
    return parser_finish(parser, node);
}

// Loading drops an inner function's tree, so it need not intern the names of properties there.
static ALWAYS_INLINE Node *parse_dot(Parser *parser, Node *object)
{
    uint32_t start = token_of(parser)->end;
    Text spelling;
    if (!parser_drops_tree(parser) || node_is_word(object, TOKEN_ARGUMENTS)
        || !lexer_skip_property_name(&parser->lexer, &spelling)) {
        parser_advance(parser);
        return parse_member(parser, object, 0);
    }
    Node *node = parser_new_node(parser, NODE_MEMBER, object->start);
    node->point = start;
    node->object = object;
    node->key = parser_new_string(parser, spelling, start);
    node->key->end = token_of(parser)->end;
    parser_advance(parser);
    return parser_finish(parser, node);
}

static Node *parse_optional_link(Parser *parser, Node *base)
{
    parser_advance(parser);
    if (parser_is_at(parser, TOKEN_LEFT_PAREN))
        return parse_call(parser, base, NODE_IS_OPTIONAL);
    bool is_computed = parser_is_at(parser, TOKEN_LEFT_BRACKET);
    return parse_member(parser, base, NODE_IS_OPTIONAL | (is_computed ? NODE_IS_COMPUTED : 0));
}

static Node *parse_subscripts(Parser *parser, Node *node, bool allows_calls)
{
    bool is_optional = false;
    while (!node_is_bare_arrow(node)) {
        TokenKind kind = token_of(parser)->kind;
        if (kind == TOKEN_DOT) {
            node = parse_dot(parser, node);
        } else if (kind == TOKEN_LEFT_PAREN && allows_calls) {
            node = parse_call(parser, node, 0);
        } else if (kind == TOKEN_LEFT_BRACKET) {
            node = parse_member(parser, node, NODE_IS_COMPUTED);
        } else if (kind == TOKEN_BACKQUOTE) {
            if (is_optional)
                parser_fail(parser, parser_position(parser),
                    "A tagged template cannot be part of an optional chain");
            node = parse_tagged_call(parser, node);
        } else if (kind == TOKEN_QUESTION_DOT) {
            if (!allows_calls)
                parser_fail(
                    parser, parser_position(parser), "An optional chain cannot follow 'new'");
            is_optional = true;
            node = parse_optional_link(parser, node);
        } else {
            break;
        }
    }
    if (!is_optional)
        return node;
    Node *chain = parser_new_node(parser, NODE_OPTIONAL_CHAIN, node->start);
    chain->operand = node;
    return parser_finish(parser, chain);
}

static Node *parse_super(Parser *parser, bool allows_calls)
{
    uint32_t start = parser_position(parser);
    Node *node = parser_new_node(parser, NODE_SUPER, start);
    node->left = parser_new_hidden_use(parser, TOKEN_THIS, start);
    parser_advance(parser);
    if (parser_is_at(parser, TOKEN_LEFT_PAREN) && allows_calls) {
        if (!(parser->context & CONTEXT_SUPER_CALL))
            parser_fail(parser, start, "super() is only valid in a derived class's constructor");
        node->kind = NODE_SUPER_CALL;
        node->items->next = parser_new_hidden_use(parser, TOKEN_NEW_TARGET, start);
        node->items->next->next = parser_new_hidden_use(parser, TOKEN_ACTIVE_FUNCTION, start);
        parse_arguments(parser, node, false);
        return node;
    }
    if (!parser_is_at(parser, TOKEN_DOT) && !parser_is_at(parser, TOKEN_LEFT_BRACKET))
        parser_fail_unexpected(parser, "a property or arguments after 'super'");
    if (!(parser->context & CONTEXT_SUPER_PROPERTY))
        parser_fail(parser, start, "'super' is only valid in methods");
    node->right = parser_new_hidden_use(parser, TOKEN_HOME, start);
    return parser_finish(parser, node);
}

static Node *parse_import(Parser *parser, bool allows_calls)
{
    Node *node = parser_new_node(parser, NODE_RUNTIME_CALL, parser_position(parser));
    parser_advance(parser);
    if (parser_accept(parser, TOKEN_DOT)) {
        parser_expect_word(parser, TOKEN_META);
        if (!parser->lexer.is_module)
            parser_fail(parser, node->start, "import.meta is only valid in modules");
        node->op = RUNTIME_get_import_meta;
        return parser_finish(parser, node);
    }
    if (!parser_is_at(parser, TOKEN_LEFT_PAREN))
        parser_fail(parser, node->start, "An import is only valid at the top level of a module");
    if (!allows_calls)
        parser_fail(parser, node->start, "import() cannot be used with 'new'");
    node->op = RUNTIME_import;
    parse_arguments(parser, node, false);
    uint32_t count = node_count(node->arguments);
    if (count < 1 || count > 2 || node->flags & NODE_HAS_SPREAD)
        parser_fail(parser, node->point, "import() takes a specifier and, optionally, options");
    if (count == 1)
        node->arguments->next = parser_new_node(parser, NODE_KEYWORD_VALUE, node->end);
    return node;
}

static Node *parse_member_or_call(Parser *parser, bool allows_calls);

static Node *parse_new(Parser *parser)
{
    parser_check_depth(parser);
    uint32_t start = parser_position(parser);
    parser_advance(parser);
    if (parser_accept(parser, TOKEN_DOT)) {
        parser_expect_word(parser, TOKEN_TARGET);
        if (!(parser->context & CONTEXT_NEW_TARGET))
            parser_fail(parser, start, "new.target is only valid in functions");
        return parser_finish(parser, parser_new_hidden_use(parser, TOKEN_NEW_TARGET, start));
    }
    Node *node = parser_new_node(parser, NODE_NEW, start);
    node->callee = parse_member_or_call(parser, false);
    if (parser_is_at(parser, TOKEN_LEFT_PAREN))
        parse_arguments(parser, node, false);
    return parser_finish(parser, node);
}

#define AS_SPELLING(name) "$" #name "\0"

// Both lists are names with their terminators, in the order of the enumeration.
static int find_spelling(const char *spellings, Text text)
{
    for (int index = 0; *spellings; spellings += strlen(spellings) + 1, index++) {
        if (text_equals(text, text_from_ascii(spellings)))
            return index;
    }
    return -1;
}

static Node *parse_special_form(Parser *parser)
{
    Node *node = parser_new_node(parser, NODE_SPECIAL_FORM, parser_position(parser));
    Text name = token_of(parser)->name->text;
    int index = find_spelling("$call\0$construct\0$define\0$is_object\0", name);
    if (index < 0) {
        node->kind = NODE_RUNTIME_CALL;
        index = find_spelling(FOR_EACH_RUNTIME_CALL(AS_SPELLING), name);
    }
    if (index < 0)
        parser_fail_about(parser, node->start, "There is no special form called %s", name);
    node->op = (uint8_t)index;
    parser_advance(parser);
    parse_arguments(parser, node, false);
    static const uint8_t fewest_arguments[] = { [SPECIAL_FORM_CALL] = 2,
        [SPECIAL_FORM_CONSTRUCT] = 3,
        [SPECIAL_FORM_DEFINE] = 3,
        [SPECIAL_FORM_IS_OBJECT] = 1 };
    if (node->flags & NODE_HAS_SPREAD
        || (node->kind == NODE_SPECIAL_FORM
            && node_count(node->arguments) < fewest_arguments[index]))
        parser_fail_about(parser, node->point, "These arguments do not suit %s", name);
    return node;
}

static Node *parse_member_or_call(Parser *parser, bool allows_calls)
{
    const Token *token = token_of(parser);
    Node *node;
    if (token->kind == TOKEN_NEW)
        node = parse_new(parser);
    else if (token->kind == TOKEN_SUPER)
        node = parse_super(parser, allows_calls);
    else if (token->kind == TOKEN_IMPORT)
        node = parse_import(parser, allows_calls);
    else if (UNLIKELY(parser->workspace->unit->kind == SOURCE_BUILTIN)
        && token->kind == TOKEN_IDENTIFIER && text_at(token->name->text, 0) == '$')
        node = parse_special_form(parser);
    else
        node = parse_primary(parser);
    return parse_subscripts(parser, node, allows_calls);
}

Node *parse_left_hand_side(Parser *parser)
{
    return parse_member_or_call(parser, true);
}
