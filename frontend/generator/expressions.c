// Folds constants, and sends each kind of expression to its generator.
#include "frontend/generator/generator.h"

#include <math.h>

static bool fold_to_number(Constant *constant, double number)
{
    *constant = (Constant) { CONSTANT_NUMBER, .number = number };
    return true;
}

static bool fold_to_kind(Constant *constant, ConstantKind kind)
{
    *constant = (Constant) { .kind = kind };
    return true;
}

// No script can change or hide these three properties of the global object.
static bool fold_global(Generator *generator, const Use *use, Constant *constant)
{
    TokenKind word = use->name->word;
    if ((word != TOKEN_UNDEFINED && word != TOKEN_NAN && word != TOKEN_INFINITY) || use->variable
        || generator_is_dynamic(generator, use))
        return false;
    return word == TOKEN_UNDEFINED ? fold_to_kind(constant, CONSTANT_UNDEFINED)
                                   : fold_to_number(constant, word == TOKEN_NAN ? NAN : INFINITY);
}

// Looks only one level down, so that a chain of operators is not walked again at each of them.
static bool fold_unary(Generator *generator, const Node *node, Constant *constant)
{
    if (node->operand->kind == NODE_UNARY || !generator_fold(generator, node->operand, constant))
        return false;
    if (node->op == TOKEN_VOID)
        return fold_to_kind(constant, CONSTANT_UNDEFINED);
    if (constant->kind != CONSTANT_NUMBER || isnan(constant->number))
        return false;
    if (node->op == TOKEN_BANG)
        return fold_to_kind(constant, constant->number ? CONSTANT_FALSE : CONSTANT_TRUE);
    return node->op == TOKEN_MINUS ? fold_to_number(constant, -constant->number)
                                   : node->op == TOKEN_PLUS;
}

bool generator_fold(Generator *generator, const Node *node, Constant *constant)
{
    switch (node->kind) {
    case NODE_NUMBER:
        return fold_to_number(constant, node->number);
    case NODE_STRING:
    case NODE_BIGINT:
        *constant = (Constant) { node->kind == NODE_STRING ? CONSTANT_STRING : CONSTANT_BIGINT,
            .text = node->text };
        return true;
    case NODE_KEYWORD_VALUE:
        return fold_to_kind(constant, node->op);
    case NODE_IDENTIFIER:
        return fold_global(generator, &node->use, constant);
    case NODE_UNARY:
        return fold_unary(generator, node, constant);
    default:
        return false;
    }
}

static Operand operand_of_constant(Emitter *out, Constant constant)
{
    switch (constant.kind) {
    case CONSTANT_NUMBER:
        return constant_of_number(out, constant.number);
    case CONSTANT_STRING:
        return constant_of_text(out, constant.text);
    case CONSTANT_BIGINT:
        return constant_add(out, constant);
    default:
        return constant_of_kind(out, constant.kind);
    }
}

Operand generator_list_of(Generator *generator, const Node *constants)
{
    Constant *items
        = workspace_allocate(generator->out->workspace, node_count(constants) * sizeof(Constant));
    uint32_t count = 0;
    for (; constants; constants = constants->next)
        generator_fold(generator, constants, &items[count++]);
    return constant_of_list(generator->out, items, count);
}

void generate_chain(Generator *generator, const Node *node, GenerateInto generate,
    Register destination, Operand skipped)
{
    Emitter *out = generator->out;
    Label skip = { 0 }, done = { 0 }, *outer_skip = generator->chain_skip;
    generator->chain_skip = &skip;
    generate(generator, node->operand, destination);
    generator->chain_skip = outer_skip;
    emit_jump(out, &done);
    emit_label(out, &skip);
    emit_move(out, destination, skipped);
    emit_label(out, &done);
}

static void generate_conditional(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    Label done = { 0 };
    for (; node->kind == NODE_CONDITIONAL; node = node->alternate) {
        Label otherwise = { 0 };
        generate_branch(generator, node->test, false, &otherwise);
        generate_into(generator, node->body, destination);
        emit_jump(out, &done);
        emit_label(out, &otherwise);
    }
    generate_into(generator, node, destination);
    emit_label(out, &done);
}

const Node *generate_all_but_last(Generator *generator, const Node *sequence)
{
    const Node *item = sequence->items;
    for (; item->next; item = item->next)
        generate_effect(generator, item);
    return item;
}

static NEVER_INLINE void generate_leaf(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    generator_locate(generator, node);
    if (node->kind == NODE_FUNCTION)
        generate_closure(generator, node->function, destination);
    else if (node->kind == NODE_REGEXP)
        EMIT(out, OP_new_regexp, destination, constant_of_text(out, node->left->text),
            constant_of_text(out, node->right->text), emitter_add_site(out, SITE_HAS_NO_NAME));
    else
        EMIT_RUNTIME(out, get_template, destination, generator_list_of(generator, node->left),
            generator_list_of(generator, node->right));
}

static void generate_compound(Generator *generator, const Node *node, Register destination)
{
    switch (node->kind) {
    case NODE_FUNCTION:
    case NODE_REGEXP:
    case NODE_TEMPLATE_OBJECT:
        return generate_leaf(generator, node, destination);
    case NODE_TEMPLATE:
        return generate_template(generator, node, destination);
    case NODE_TABLE:
        return EMIT(generator->out, OP_new_array_from, destination,
            constant_add(generator->out, (Constant) { CONSTANT_TABLE, .table = node->table }));
    case NODE_ARRAY:
        return generate_array(generator, node->items, destination, 0);
    case NODE_OBJECT:
        return generate_object(generator, node, destination);
    case NODE_CLASS:
        return generate_class(generator, node, ANY_REGISTER, destination);
    case NODE_UNARY:
        return generate_unary(generator, node, destination);
    case NODE_BINARY:
        return generate_binary(generator, node, destination);
    case NODE_LOGICAL:
        return generate_logical(generator, node, destination);
    case NODE_CONDITIONAL:
        return generate_conditional(generator, node, destination);
    case NODE_SEQUENCE:
        return generate_into(generator, generate_all_but_last(generator, node), destination);
    case NODE_MEMBER:
        return generate_member(generator, node, destination);
    case NODE_CALL:
        return generate_call(generator, node, destination);
    case NODE_NEW:
        return generate_new(generator, node, destination);
    case NODE_SUPER_CALL:
        return generate_super_call(generator, node, destination);
    case NODE_OPTIONAL_CHAIN:
        return generate_chain(
            generator, node, generate_into, destination, generator_undefined(generator));
    case NODE_RUNTIME_CALL:
        return generate_runtime_call(generator, node, destination);
    case NODE_SPECIAL_FORM:
        return generate_special_form(generator, node, destination);
    case NODE_YIELD:
        return generate_yield(generator, node, destination);
    case NODE_YIELD_STAR:
        return generate_yield_star(generator, node, destination);
    case NODE_AWAIT: {
        Operand value = generate_value(generator, node->operand, ANY_REGISTER);
        generator_locate(generator, node);
        return generate_await(generator, value, destination);
    }
    default:
        UNREACHABLE();
    }
}

Operand generate_value(Generator *generator, const Node *node, Register hint)
{
    Emitter *out = generator->out;
    generator_check_depth(generator, node);
    Constant constant;
    if (generator_fold(generator, node, &constant))
        return operand_of_constant(out, constant);
    switch (node->kind) {
    case NODE_IDENTIFIER:
    case NODE_HIDDEN:
    case NODE_PRIVATE_NAME:
        return generate_identifier(generator, node, hint, false);
    case NODE_ASSIGN:
        return generate_assignment(generator, node, hint);
    case NODE_UPDATE:
        return generate_update(generator, node, hint, !(node->flags & NODE_IS_PREFIX));
    default: {
        Register destination = emitter_choose(out, hint), top = out->top;
        generate_compound(generator, node, destination);
        out->top = top;
        return destination;
    }
    }
}

Operand generate_operand(Generator *generator, const Node *node, Register hint, uint32_t until)
{
    Emitter *out = generator->out;
    Operand value = generate_value(generator, node, hint);
    if (!emitter_is_live(out, value) || node->kind == NODE_HIDDEN || node->end >= until)
        return value;
    const Node *named = node->kind == NODE_UPDATE ? node->target : node;
    if (named->kind == NODE_IDENTIFIER
        && !scopes_may_assign(generator->scopes, named->use.variable, node->end, until))
        return value;
    Register copy = emitter_choose(out, hint);
    emit_move(out, copy, value);
    return copy;
}

void generate_into(Generator *generator, const Node *node, Register destination)
{
    Register top = generator->out->top;
    emit_move(generator->out, destination, generate_value(generator, node, destination));
    generator->out->top = top;
}

static void generate_logical_effect(Generator *generator, const Node *node)
{
    Label done = { 0 };
    const Node *item = node->items;
    for (; item->next; item = item->next)
        generate_branch(generator, item, node->op == TOKEN_OR, &done);
    generate_effect(generator, item);
    emit_label(generator->out, &done);
}

static void generate_conditional_effect(Generator *generator, const Node *node)
{
    Label otherwise = { 0 }, done = { 0 };
    generate_branch(generator, node->test, false, &otherwise);
    generate_effect(generator, node->body);
    emit_jump(generator->out, &done);
    emit_label(generator->out, &otherwise);
    generate_effect(generator, node->alternate);
    emit_label(generator->out, &done);
}

void generate_effect(Generator *generator, const Node *node)
{
    Register top = generator->out->top;
    generator_check_depth(generator, node);
    if (node->kind == NODE_UPDATE)
        generate_update(generator, node, ANY_REGISTER, false);
    else if (node->kind == NODE_SEQUENCE)
        generate_effect(generator, generate_all_but_last(generator, node));
    else if (node->kind == NODE_LOGICAL && node->op != TOKEN_COALESCE)
        generate_logical_effect(generator, node);
    else if (node->kind == NODE_CONDITIONAL)
        generate_conditional_effect(generator, node);
    else if (node->kind != NODE_STRING)
        generate_value(generator, node, ANY_REGISTER);
    generator->out->top = top;
}
