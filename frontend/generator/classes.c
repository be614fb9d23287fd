// Generates class definitions, and the functions that initialise their fields.
#include "frontend/generator/generator.h"

static Register new_private_name(Generator *generator, Operand description)
{
    Register name = emitter_allocate(generator->out, 1);
    EMIT_RUNTIME(generator->out, new_private_name, name, description);
    return name;
}

static void define_private(Generator *generator, Operand value, Operand object, Operand name)
{
    Emitter *out = generator->out;
    EMIT(out, OP_define_private, value, object, name, emitter_add_site(out, SITE_HAS_NO_NAME));
}

// The instance methods share one brand and the static ones another. Returns it, if it exists.
static Register create_private_names(Generator *generator, const ClassDefinition *definition)
{
    Emitter *out = generator->out;
    Register brands[2] = { ANY_REGISTER, ANY_REGISTER };
    for (const Variable *variable = definition->body_scope->variables; variable;
         variable = variable->next) {
        if (variable->kind == VARIABLE_PRIVATE_FIELD) {
            Register name = new_private_name(generator, constant_of_name(out, variable->name));
            generate_slot_write(generator, variable, 0, name);
            out->top = name;
        } else if (variable->kind > VARIABLE_PRIVATE_FIELD) {
            Register *brand = &brands[variable->is_static];
            if (!*brand)
                *brand = new_private_name(generator, constant_of_ascii(out, "methods"));
            generate_slot_write(generator, variable, PRIVATE_BRAND_SLOT, *brand);
        }
    }
    if (definition->brand)
        generate_slot_write(generator, definition->brand, 0, brands[false]);
    return brands[true];
}

// The prototype goes in the register after the constructor, which holds the heritage until then.
static void create_constructor(Generator *generator, const Node *node, Register constructor)
{
    const Node *method = node->definition->constructor;
    Register top = generator->out->top;
    if (method->scope)
        generate_scope_entry(generator, method->scope);
    generate_closure(generator, method->function, constructor);
    if (node->definition->heritage)
        generator_quote(generator, node->start, node->definition->heritage);
    EMIT_RUNTIME(generator->out, new_class, constructor + 1, constructor, constructor + 1);
    if (method->scope) {
        if (method->scope->variables)
            generate_variable_initialization(generator, method->scope->variables, constructor + 1);
        generate_scope_exit(generator);
    }
    generator->out->top = top;
}

static void define_private_method(Generator *generator, const Node *element, Register home)
{
    Emitter *out = generator->out;
    const Variable *variable = element->key->use.variable;
    Register function = emitter_allocate(out, 1);
    generate_method(generator, element->value, home, function);
    generate_slot_write(generator, variable,
        element->op == PROPERTY_SETTER ? PRIVATE_SETTER_SLOT : PRIVATE_FUNCTION_SLOT, function);
}

static void define_elements(Generator *generator, const Node *element, Register constructor)
{
    for (Register top = generator->out->top; element; element = element->next) {
        Register home = element->flags & NODE_IS_STATIC ? constructor : constructor + 1;
        if (element->op == PROPERTY_FIELD)
            generate_variable_write(generator, element->value->use.variable,
                generate_property_key(generator, element, ANY_REGISTER, home));
        else if (element->key->kind == NODE_PRIVATE_NAME)
            define_private_method(generator, element, home);
        else
            generate_method_definition(generator, element, home, 0);
        generator->out->top = top;
    }
}

void generate_class(Generator *generator, const Node *node, Operand name, Register destination)
{
    Emitter *out = generator->out;
    const ClassDefinition *definition = node->definition;
    bool was_strict = generator->is_strict;
    Register constructor = emitter_allocate(out, 2), function = emitter_allocate(out, 1);
    generator->is_strict = true;
    generate_scope_entry(generator, definition->scope);
    if (definition->heritage)
        generate_into(generator, definition->heritage, constructor + 1);
    else
        emit_move(out, constructor + 1, constant_of_kind(out, CONSTANT_EMPTY));
    generator_locate(generator, node);
    generate_scope_entry(generator, definition->body_scope);
    Register static_brand = create_private_names(generator, definition);
    create_constructor(generator, node, constructor);
    if (name)
        EMIT_RUNTIME(out, set_function_name, ANY_REGISTER, constructor, name);
    define_elements(generator, definition->elements, constructor);

    if (definition->prototype)
        generate_variable_write(generator, definition->prototype, constructor + 1);
    if (definition->instance_initializer) {
        generate_closure(generator, definition->instance_initializer, function);
        generate_variable_write(generator, definition->initializer, function);
    }
    if (definition->binding)
        generate_variable_initialization(generator, definition->binding, constructor);
    generator_locate(generator, node);
    if (static_brand)
        define_private(generator, generator_undefined(generator), constructor, static_brand);
    if (definition->static_initializer) {
        generate_closure(generator, definition->static_initializer, function);
        generate_invocation(generator, function, function, constructor, ANY_REGISTER);
    }
    generate_scope_exit(generator);
    generate_scope_exit(generator);
    generator->is_strict = was_strict;
    emit_move(out, destination, constructor);
    out->top = constructor;
}

void generate_field_initialization(Generator *generator, Scope *scope, Operand object)
{
    Register function = emitter_allocate(generator->out, 1);
    generate_slot_read(
        generator, generator_find_outer(generator, scope, TOKEN_INITIALIZER), 0, function);
    generate_invocation(generator, function, function, object, ANY_REGISTER);
    generator->out->top = function;
}

static void define_field(Generator *generator, const Node *key, const Node *value)
{
    Operand name;
    generator_locate(generator, key);
    if (key->kind == NODE_PRIVATE_NAME) {
        Operand initial = value ? generate_value(generator, value, ANY_REGISTER)
                                : generator_undefined(generator);
        define_private(
            generator, initial, FRAME_THIS, generate_value(generator, key, ANY_REGISTER));
    } else if (generator_static_key(generator, key, &name)) {
        generate_data_property(generator, FRAME_THIS, name, true, value);
    } else {
        generate_data_property(
            generator, FRAME_THIS, generate_value(generator, key, ANY_REGISTER), false, value);
    }
}

void generate_initializer(Generator *generator)
{
    Emitter *out = generator->out;
    Register top = out->top;
    if (generator->tree->record->has_brand) {
        const Variable *brand = generator_find_outer(generator, generator->scope, TOKEN_BRAND);
        define_private(generator, generator_undefined(generator), FRAME_THIS,
            generate_variable_read(generator, brand, ANY_REGISTER));
    }
    for (const FunctionTree *piece = generator->tree->next_piece; piece;
         piece = piece->next_piece) {
        out->top = top;
        generate_function_scope_entry(generator, piece);
        if (piece->key) {
            NOTE(out, location, (piece->body ?: piece->key)->start);
            define_field(generator, piece->key, piece->body);
        } else {
            generate_hoisted_declarations(generator, piece->scope);
            generate_statement_list(generator, piece->body);
        }
        generate_scope_exit(generator);
    }
}
