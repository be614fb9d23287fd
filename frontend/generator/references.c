// Evaluates members and assignment targets, and reads and writes through them.
#include "frontend/generator/generator.h"

#include "support/number_text.h"

bool generator_static_key(Generator *generator, const Node *key, Operand *name)
{
    uint32_t index;
    if (key->kind != NODE_STRING || text_to_array_index(key->text, &index))
        return false;
    *name = key->name ? constant_of_name(generator->out, key->name)
                      : constant_of_text(generator->out, key->text);
    return true;
}

void generate_named_read(Generator *generator, Register destination, Operand base, const char *name)
{
    Emitter *out = generator->out;
    EMIT(out, OP_get_by_id, destination, base, emitter_add_site(out, constant_of_ascii(out, name)));
}

void generate_optional_check(Generator *generator, const Node *link, Operand base)
{
    if (link->flags & NODE_IS_OPTIONAL)
        emit_jump_if_type(generator->out, base, TEST_NULLISH, true, generator->chain_skip);
}

static Reference super_reference(
    Generator *generator, const Node *node, Register hint, uint32_t until)
{
    Reference reference = { REFERENCE_SUPER, .node = node };
    reference.receiver = generate_value(generator, node->object->left, hint);
    reference.key = generate_operand(generator, node->key, ANY_REGISTER, until);
    reference.base = emitter_allocate(generator->out, 1);
    Operand home = generate_value(generator, node->object->right, reference.base);
    EMIT(generator->out, OP_get_prototype, reference.base, home);
    return reference;
}

static Reference member_reference(
    Generator *generator, const Node *node, Register hint, uint32_t until)
{
    if (node->object->kind == NODE_SUPER)
        return super_reference(generator, node, hint, until);
    Reference reference = { REFERENCE_NAMED, .node = node };
    reference.receiver = reference.base = generate_operand(generator, node->object, hint, until);
    generate_optional_check(generator, node, reference.base);
    if (node->key->kind == NODE_PRIVATE_NAME) {
        reference.kind = REFERENCE_PRIVATE;
    } else if (!generator_static_key(generator, node->key, &reference.key)) {
        reference.kind = REFERENCE_KEYED;
        reference.key = generate_operand(generator, node->key, ANY_REGISTER, until);
    }
    return reference;
}

Reference generate_reference(Generator *generator, const Node *node, Register hint, uint32_t until)
{
    if (node->kind == NODE_MEMBER)
        return member_reference(generator, node, hint, until);
    Reference reference = { REFERENCE_BINDING, .node = node };
    if (node->kind != NODE_IDENTIFIER) {
        reference.kind = REFERENCE_INVALID;
        generate_effect(generator, node);
        emit_throw_error(
            generator->out, RUNTIME_throw_reference_error, "A call cannot be assigned to");
    } else if (generator_is_dynamic(generator, &node->use)) {
        reference.base = emitter_allocate(generator->out, 1);
        generate_dynamic_lookup(generator, node, reference.base, ANY_REGISTER);
    }
    return reference;
}

static void quote_base(Generator *generator, const Reference *reference)
{
    generator_quote(generator, reference->node->point, reference->node->object);
}

void generate_key_conversion(Generator *generator, Reference *reference)
{
    if ((reference->kind != REFERENCE_KEYED && reference->kind != REFERENCE_SUPER)
        || reference->key < 0)
        return;
    Register key = emitter_allocate(generator->out, 1);
    quote_base(generator, reference);
    EMIT(generator->out, OP_to_key, key, reference->key, reference->base);
    reference->key = key;
}

// Returns the private name, or for a method the brand that stands for it.
static Register read_private_name(Generator *generator, const Variable *variable)
{
    Register name = emitter_allocate(generator->out, 1);
    generate_slot_read(generator, variable, PRIVATE_BRAND_SLOT, name);
    return name;
}

static void emit_private_access(
    Generator *generator, Opcode opcode, Operand value, Operand base, Register name)
{
    EMIT(generator->out, opcode, value, base, name,
        emitter_add_site(generator->out, SITE_HAS_NO_NAME));
}

static void read_private(Generator *generator, const Reference *reference, Register destination)
{
    const Variable *variable = reference->node->key->use.variable;
    Register name = read_private_name(generator, variable);
    if (variable->kind == VARIABLE_PRIVATE_FIELD)
        return emit_private_access(generator, OP_get_private, destination, reference->base, name);
    emit_private_access(generator, OP_get_private, name, reference->base, name);
    if (variable->kind == VARIABLE_PRIVATE_METHOD)
        return generate_slot_read(generator, variable, PRIVATE_FUNCTION_SLOT, destination);
    if (variable->kind == VARIABLE_PRIVATE_SETTER)
        emit_throw_error_about(
            generator->out, RUNTIME_throw_type_error, "'%s' has no getter", variable->name->text);
    generate_slot_read(generator, variable, PRIVATE_FUNCTION_SLOT, name);
    generate_invocation(generator, destination, name, reference->base, ANY_REGISTER);
}

static void write_private(Generator *generator, const Reference *reference, Operand value)
{
    const Variable *variable = reference->node->key->use.variable;
    Register name = read_private_name(generator, variable);
    if (variable->kind == VARIABLE_PRIVATE_FIELD)
        return emit_private_access(generator, OP_put_private, value, reference->base, name);
    emit_private_access(generator, OP_get_private, name, reference->base, name);
    if (variable->kind < VARIABLE_PRIVATE_SETTER)
        return emit_throw_error_about(generator->out, RUNTIME_throw_type_error,
            variable->kind == VARIABLE_PRIVATE_METHOD ? "The private method '%s' is read-only"
                                                      : "'%s' has no setter",
            variable->name->text);
    generate_slot_read(generator, variable, PRIVATE_SETTER_SLOT, name);
    generate_invocation(generator, ANY_REGISTER, name, reference->base, value);
}

void generate_private_test(Generator *generator, const Node *node, Register destination)
{
    Register object = emitter_allocate(generator->out, 1);
    generate_into(generator, node->right, object);
    Register name = read_private_name(generator, node->left->use.variable);
    generator_quote(generator, node->point, node->right);
    EMIT_RUNTIME(generator->out, has_private, destination, object, name);
}

static void read_member(Generator *generator, const Reference *reference, Register destination)
{
    Emitter *out = generator->out;
    Operand name;
    quote_base(generator, reference);
    if (reference->kind == REFERENCE_NAMED)
        EMIT(out, node_spells(reference->node->key, TOKEN_LENGTH) ? OP_get_length : OP_get_by_id,
            destination, reference->base, emitter_add_site(out, reference->key));
    else if (reference->kind == REFERENCE_KEYED)
        EMIT(out, OP_get_by_value, destination, reference->base, reference->key,
            emitter_add_site(out, SITE_HAS_NO_NAME));
    else if (reference->kind == REFERENCE_PRIVATE)
        read_private(generator, reference, destination);
    else if (generator_static_key(generator, reference->node->key, &name))
        EMIT(out, OP_get_super, destination, reference->base, emitter_add_site(out, name),
            reference->receiver);
    else
        EMIT_RUNTIME(out, get_super_by_value, destination, reference->base, reference->key,
            reference->receiver);
}

Operand generate_reference_read(Generator *generator, const Reference *reference, Register hint)
{
    if (reference->kind == REFERENCE_BINDING)
        return generate_binding_read(generator, reference->node, reference->base, hint, false);
    if (reference->kind == REFERENCE_INVALID)
        return generator_undefined(generator);
    Register value = emitter_choose(generator->out, hint), top = generator->out->top;
    read_member(generator, reference, value);
    generator->out->top = top;
    return value;
}

static void write_member(Generator *generator, const Reference *reference, Operand value)
{
    Emitter *out = generator->out;
    quote_base(generator, reference);
    if (reference->kind == REFERENCE_NAMED)
        EMIT(out, generator_strict_code(generator, OP_put_by_id), value, reference->base,
            emitter_add_site(out, reference->key));
    else if (reference->kind == REFERENCE_KEYED)
        EMIT(out, generator_strict_code(generator, OP_put_by_value), value, reference->base,
            reference->key, emitter_add_site(out, SITE_HAS_NO_NAME));
    else if (reference->kind == REFERENCE_PRIVATE)
        write_private(generator, reference, value);
    else
        EMIT_RUNTIME(out, put_super, ANY_REGISTER, reference->base, reference->key, value,
            reference->receiver, constant_of_boolean(out, generator->is_strict));
}

void generate_reference_write(Generator *generator, const Reference *reference, Operand value)
{
    Register top = generator->out->top;
    if (reference->kind == REFERENCE_BINDING)
        generate_binding_write(generator, reference->node, reference->base, value);
    else if (reference->kind != REFERENCE_INVALID)
        write_member(generator, reference, value);
    generator->out->top = top;
}

Register generator_lazy_arguments(const Generator *generator, const Node *node)
{
    const FunctionTree *tree = generator->tree;
    return tree->arguments_mode == ARGUMENTS_LAZY && node->kind == NODE_IDENTIFIER
            && node->use.variable == tree->arguments
        ? tree->arguments->index
        : ANY_REGISTER;
}

void generate_member(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    Register arguments = generator_lazy_arguments(generator, node->object);
    if (!arguments) {
        Reference reference
            = member_reference(generator, node, emitter_as_scratch(out, destination), node->end);
        read_member(generator, &reference, destination);
    } else if (node->key->kind == NODE_STRING) {
        EMIT(out, OP_count_arguments, destination, arguments);
    } else {
        Operand key = generate_value(generator, node->key, ANY_REGISTER);
        generator_quote(generator, node->point, node->object);
        EMIT(out, OP_get_argument, destination, arguments, key);
    }
}
