// Generates array, object, template and function literals.
#include "frontend/generator/generator.h"

#include "support/number_text.h"

enum { LONGEST_REGISTER_RUN = 64 };

static bool is_all_constant(Generator *generator, const Node *items)
{
    Constant constant;
    while (items && generator_fold(generator, items, &constant))
        items = items->next;
    return !items;
}

void generate_array(
    Generator *generator, const Node *item, Register destination, unsigned spread_flags)
{
    Emitter *out = generator->out;
    if (item && is_all_constant(generator, item))
        return EMIT(out, OP_new_array_from, destination, generator_list_of(generator, item));
    Register top = out->top;
    Register array = emitter_choose(out, emitter_as_scratch(out, destination)), first = out->top;
    int32_t count = 0;
    for (; item && item->kind != NODE_SPREAD && count < LONGEST_REGISTER_RUN; item = item->next) {
        generate_into(generator, item, emitter_allocate(out, 1));
        count++;
    }
    if (!item)
        array = destination;
    EMIT(out, OP_new_array, array, count ? first : array, count);
    for (; item; item = item->next) {
        out->top = first;
        bool is_spread = item->kind == NODE_SPREAD;
        const Node *source = is_spread ? item->operand : item;
        Operand value = generate_value(generator, source, ANY_REGISTER);
        generator_quote(generator, source->start, source);
        EMIT(out, is_spread ? WITH_FLAGS(OP_array_spread, spread_flags) : OP_array_append, array,
            value);
    }
    emit_move(out, destination, array);
    out->top = top;
}

void generate_template(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    Register first = out->top;
    int32_t count = 0;
    for (const Node *item = node->items; item; item = item->next, count++) {
        Register part = emitter_allocate(out, 1);
        Operand value = generate_value(generator, item, part);
        if (!node->items->next)
            part = destination;
        generator_locate(generator, item);
        EMIT(out, item->kind == NODE_STRING ? OP_move : OP_to_string, part, value);
        out->top = first + count + 1;
    }
    if (count > 1)
        EMIT(out, OP_concat, destination, first, count);
}

void generate_closure(Generator *generator, FunctionRecord *record, Register destination)
{
    Emitter *out = generator->out;
    EMIT(out, OP_new_function, destination, generator_scope_register(generator, generator->scope),
        emitter_add_function(out, &record->info));
}

static bool needs_home(const Node *value)
{
    return value->kind == NODE_FUNCTION && value->scope && value->scope->variables;
}

void generate_method(Generator *generator, const Node *node, Operand home, Register destination)
{
    Register top = generator->out->top;
    generate_scope_entry(generator, node->scope);
    if (needs_home(node))
        generate_variable_initialization(generator, node->scope->variables, home);
    generate_closure(generator, node->function, destination);
    generate_scope_exit(generator);
    generator->out->top = top;
}

Operand generate_property_key(
    Generator *generator, const Node *property, Register hint, Operand base)
{
    if (property->key->kind == NODE_STRING)
        return generate_value(generator, property->key, hint);
    Register key = emitter_choose(generator->out, hint), top = generator->out->top;
    Operand value = generate_value(generator, property->key, key);
    generator_locate(generator, property);
    EMIT(generator->out, OP_to_key, key, value, base);
    generator->out->top = top;
    return key;
}

// Where the runtime keeps the name that it has made for a function, with the key that gave it.
static Operand name_memo(Emitter *out)
{
    static const Constant empty[]
        = { { .kind = CONSTANT_UNDEFINED }, { .kind = CONSTANT_UNDEFINED } };
    return constant_of_list(out, empty, COUNT_OF(empty));
}

void generate_method_definition(
    Generator *generator, const Node *property, Register object, MethodFlags flags)
{
    Emitter *out = generator->out;
    // Most classes are evaluated only once.
    bool has_memo = flags & METHOD_ENUMERABLE;
    Register first = emitter_allocate(out, 4 + has_memo);
    if (property->op != PROPERTY_METHOD)
        flags |= property->op == PROPERTY_GETTER ? METHOD_GETTER : METHOD_SETTER;
    emit_move(out, first + 1, generate_property_key(generator, property, first + 1, object));
    generate_method(generator, property->value, object, first + 2);
    emit_move(out, first, object);
    emit_move(out, first + 3, constant_of_number(out, flags));
    if (has_memo)
        emit_move(out, first + 4, name_memo(out));
    generator_locate(generator, property);
    EMIT(out, OP_call_runtime, first, RUNTIME_define_method, first, 4 + has_memo);
    out->top = first;
}

void generate_data_property(
    Generator *generator, Operand object, Operand key, bool is_named, const Node *node)
{
    Emitter *out = generator->out;
    Operand value;
    if (!node) {
        value = generator_undefined(generator);
    } else if (node->flags & NODE_IS_ANONYMOUS && node->kind == NODE_CLASS) {
        generate_class(generator, node, key, value = emitter_allocate(out, 1));
    } else if (needs_home(node)) {
        generate_method(generator, node, object, value = emitter_allocate(out, 1));
    } else {
        value = generate_value(generator, node, ANY_REGISTER);
        if (node->flags & NODE_IS_ANONYMOUS)
            EMIT_RUNTIME(out, set_function_name, ANY_REGISTER, value, key, name_memo(out));
    }
    if (is_named)
        EMIT(out, OP_define_by_id, value, object, emitter_add_site(out, key));
    else
        EMIT(out, OP_define_by_value, value, object, key);
}

// The runtime learns from the literal's site, and from how many items follow, what room to leave.
static void add_spread(
    Generator *generator, const Node *item, Register object, int32_t site, uint32_t items_after)
{
    Emitter *out = generator->out;
    Operand source = generate_value(generator, item->operand, ANY_REGISTER);
    Constant *details = workspace_allocate(out->workspace, 2 * sizeof(Constant));
    details[0] = (Constant) { CONSTANT_NUMBER, .number = site };
    details[1] = (Constant) { CONSTANT_NUMBER, .number = items_after };
    Operand list = constant_of_list(out, details, 2);
    generator_locate(generator, item);
    EMIT_RUNTIME(out, copy_data_properties, ANY_REGISTER, object, source, list);
}

static void add_property(Generator *generator, const Node *item, Register object)
{
    Emitter *out = generator->out;
    if (item->op == PROPERTY_PROTOTYPE) {
        Operand prototype = generate_value(generator, item->value, ANY_REGISTER);
        generator_locate(generator, item);
        EMIT_RUNTIME(out, set_literal_prototype, ANY_REGISTER, object, prototype);
    } else if (item->op == PROPERTY_GETTER || item->op == PROPERTY_SETTER) {
        generate_method_definition(generator, item, object, METHOD_ENUMERABLE);
    } else {
        Operand key;
        bool is_named = generator_static_key(generator, item->key, &key);
        if (!is_named)
            key = generate_property_key(generator, item, ANY_REGISTER, object);
        generate_data_property(generator, object, key, is_named, item->value);
    }
}

static Name *initial_name(Generator *generator, const Node *item)
{
    uint32_t index;
    if (item->kind != NODE_PROPERTY || (item->op != PROPERTY_VALUE && item->op != PROPERTY_METHOD)
        || item->flags & NODE_IS_COMPUTED || needs_home(item->value)
        || text_to_array_index(item->key->text, &index))
        return NULL;
    Name *name = item->key->name ?: name_intern(generator->out->names, item->key->text);
    return name->is_marked ? NULL : name;
}

// The leading properties that the object can be made with.
static NEVER_INLINE Constant list_initial_names(Generator *generator, const Node *item)
{
    Name *names[MAX_LITERAL_KEYS];
    uint32_t count = 0;
    for (; item && count < MAX_LITERAL_KEYS && (names[count] = initial_name(generator, item));
         item = item->next)
        names[count++]->is_marked = true;
    Constant *items = workspace_allocate(generator->out->workspace, count * sizeof(Constant));
    for (uint32_t i = 0; i < count; i++) {
        names[i]->is_marked = false;
        items[i] = (Constant) { CONSTANT_STRING, .text = names[i]->text };
    }
    return (Constant) { CONSTANT_LIST, .list = { items, count } };
}

void generate_object(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    const Node *item = node->items;
    Constant names = list_initial_names(generator, item);
    uint32_t count = node_count(item);
    Register object = count == names.list.count
        ? destination
        : emitter_choose(out, emitter_as_scratch(out, destination));
    Register first = out->top;
    for (uint32_t i = 0; i < names.list.count; i++, item = item->next)
        generate_into(generator, item->value, emitter_allocate(out, 1));
    generator_locate(generator, node);
    int32_t site = emitter_add_site(out, constant_add(out, names));
    EMIT(out, OP_new_object, object, names.list.count ? first : object, site, (int32_t)count);
    for (count -= names.list.count; item; item = item->next) {
        out->top = first;
        count--;
        if (item->kind == NODE_SPREAD)
            add_spread(generator, item, object, site, count);
        else
            add_property(generator, item, object);
    }
    emit_move(out, destination, object);
}
