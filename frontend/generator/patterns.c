// Binds values to targets and destructuring patterns.
#include "frontend/generator/generator.h"

Binding generate_binding_start(
    Generator *generator, const Node *element, BindingMode mode, uint32_t until)
{
    Binding binding = { .target = element, .mode = mode };
    if (element->kind == NODE_ASSIGN) {
        binding.target = element->target;
        binding.fallback = element->value;
    }
    if (node_is_pattern(binding.target))
        return binding;
    if (mode == BIND_INITIALIZE) {
        const Variable *variable = binding.target->use.variable;
        if (variable && !variable->is_captured)
            binding.home = binding.fallback ? emitter_as_scratch(generator->out, variable->index)
                                            : variable->index;
    } else {
        binding.reference = generate_reference(generator, binding.target, ANY_REGISTER, until);
        if (!binding.fallback)
            binding.home = generator_plain_register(generator, binding.target);
    }
    return binding;
}

static void initialize(Generator *generator, const Node *identifier, Operand value)
{
    Emitter *out = generator->out;
    if (identifier->use.variable)
        generate_variable_initialization(generator, identifier->use.variable, value);
    else
        EMIT_RUNTIME(out, initialize_global, ANY_REGISTER,
            constant_of_name(out, identifier->use.name), value);
}

// With a default, the value is in a register that may be overwritten.
void generate_binding_finish(
    Generator *generator, const Binding *binding, Operand value, const Node *source)
{
    if (binding->fallback) {
        Label has_value = { 0 };
        emit_jump_if_type(generator->out, value, TEST_UNDEFINED, false, &has_value);
        generate_into(generator, binding->fallback, value);
        emit_label(generator->out, &has_value);
    }
    if (node_is_pattern(binding->target))
        generate_pattern(generator, binding->target, binding->mode, value, source);
    else if (binding->mode == BIND_INITIALIZE)
        initialize(generator, binding->target, value);
    else
        generate_reference_write(generator, &binding->reference, value);
}

static void locate_source(Generator *generator, const Node *node, const Node *source)
{
    if (source)
        generator_quote(generator, node->start, source);
    else
        generator_locate(generator, node);
}

// The steps through one record share a site.
typedef struct Iteration {
    Register record;
    int32_t site;
} Iteration;

static void emit_step(Emitter *out, Iteration iteration, unsigned flags, Register item, Label *done)
{
    emit_long_jump_instruction(
        out, WITH_FLAGS(OP_iterator_next, flags), done, iteration.record, item, iteration.site);
}

static void collect_rest(Generator *generator, Iteration iteration, Register array)
{
    Emitter *out = generator->out;
    Register item = emitter_allocate(out, 1);
    Label loop = { 0 }, done = { 0 };
    EMIT(out, OP_new_array, array, item, 0);
    emit_loop_label(out, &loop);
    emit_step(out, iteration, 0, item, &done);
    EMIT(out, OP_array_append, array, item);
    emit_jump(out, &loop);
    emit_label(out, &done);
}

static void bind_array_item(
    Generator *generator, const Node *item, BindingMode mode, Iteration iteration)
{
    Emitter *out = generator->out;
    Label exhausted = { 0 }, ready = { 0 };
    if (node_is_hole(item)) {
        generator_locate(generator, item);
        emit_step(out, iteration, FLAG_QUIET, emitter_allocate(out, 1), &ready);
        return emit_label(out, &ready);
    }
    bool is_rest = item->kind == NODE_SPREAD;
    Binding binding
        = generate_binding_start(generator, is_rest ? item->operand : item, mode, item->end);
    Register value = emitter_choose(out, is_rest ? ANY_REGISTER : binding.home);
    generator_locate(generator, item);
    if (is_rest) {
        collect_rest(generator, iteration, value);
    } else {
        emit_step(out, iteration, 0, value, &exhausted);
        emit_jump(out, &ready);
        emit_label(out, &exhausted);
        emit_move(out, value, generator_undefined(generator));
        emit_label(out, &ready);
    }
    generate_binding_finish(generator, &binding, value, NULL);
}

// Stepping needs no guard: an iterator that throws is finished.
static bool may_fail_between_steps(
    const Generator *generator, const Node *pattern, BindingMode mode)
{
    for (const Node *item = pattern->items; item; item = item->next) {
        if (!node_is_hole(item)
            && !(mode == BIND_INITIALIZE ? item->kind == NODE_IDENTIFIER
                                         : generator_plain_register(generator, item) != 0))
            return true;
    }
    return false;
}

static void bind_array(
    Generator *generator, const Node *pattern, BindingMode mode, Operand value, const Node *source)
{
    Emitter *out = generator->out;
    Register iterator = emitter_allocate(out, 2), top = out->top;
    Iteration iteration = { iterator, emitter_add_site(out, SITE_HAS_NO_NAME) };
    bool is_guarded = may_fail_between_steps(generator, pattern, mode);
    Control guard;
    locate_source(generator, pattern, source);
    EMIT(out, OP_iterator_open, iterator, value);
    if (is_guarded)
        generate_iterator_guard(generator, &guard, iterator);
    for (const Node *item = pattern->items; item; item = item->next) {
        bind_array_item(generator, item, mode, iteration);
        out->top = top;
    }
    if (is_guarded) {
        Label done = { 0 };
        emit_jump(out, &done);
        generate_iterator_guard_end(generator, &guard);
        emit_label(out, &done);
    }
    generator_locate(generator, pattern);
    EMIT(out, OP_iterator_close, iterator);
}

// `kept_key` is where the key goes if a rest property will need it.
static void bind_property(Generator *generator, const Node *property, BindingMode mode,
    Operand object, Register kept_key, const Node *source)
{
    Emitter *out = generator->out;
    Operand key;
    bool is_named = generator_static_key(generator, property->key, &key);
    if (!is_named)
        key = generate_property_key(generator, property, kept_key, object);
    if (kept_key)
        emit_move(out, kept_key, key);
    Binding binding = generate_binding_start(generator, property->value, mode, property->end);
    Register value = emitter_choose(out, binding.home);
    locate_source(generator, property, source);
    if (is_named)
        EMIT(out, node_spells(property->key, TOKEN_LENGTH) ? OP_get_length : OP_get_by_id, value,
            object, emitter_add_site(out, key));
    else
        EMIT(out, OP_get_by_value, value, object, key, emitter_add_site(out, SITE_HAS_NO_NAME));
    generate_binding_finish(generator, &binding, value, NULL);
}

// Reading a property throws for a nullish value too, so the check can go if that comes first.
static bool starts_with_read(const Generator *generator, const Node *pattern)
{
    const Node *first = pattern->items;
    if (!first || first->kind != NODE_PROPERTY || first->flags & NODE_IS_COMPUTED)
        return false;
    const Node *target = first->value->kind == NODE_ASSIGN ? first->value->target : first->value;
    return target->kind != NODE_MEMBER && !generator->scopes->has_dynamic_scope;
}

static void bind_object(
    Generator *generator, const Node *pattern, BindingMode mode, Operand object, const Node *source)
{
    Emitter *out = generator->out;
    if (!starts_with_read(generator, pattern)) {
        locate_source(generator, pattern, source);
        EMIT_RUNTIME(out, require_coercible, ANY_REGISTER, object);
    }
    // A rest property passes its target, the source and the keys before it to the runtime.
    uint32_t argument_count = pattern->flags & NODE_HAS_SPREAD ? node_count(pattern->items) + 1 : 0;
    Register rest = emitter_allocate(out, argument_count), next_key = rest + 2, top = out->top;
    for (const Node *item = pattern->items; item; item = item->next, out->top = top) {
        if (item->kind == NODE_PROPERTY) {
            bind_property(
                generator, item, mode, object, argument_count ? next_key++ : ANY_REGISTER, source);
            continue;
        }
        Binding binding = generate_binding_start(generator, item->operand, mode, item->end);
        generator_locate(generator, item);
        EMIT(out, OP_new_object, rest, rest, emitter_add_site(out, constant_of_list(out, NULL, 0)));
        emit_move(out, rest + 1, object);
        EMIT(out, OP_call_runtime, rest + 1, RUNTIME_copy_data_properties, rest,
            (int32_t)argument_count);
        generate_binding_finish(generator, &binding, rest, NULL);
    }
}

void generate_pattern(
    Generator *generator, const Node *pattern, BindingMode mode, Operand value, const Node *source)
{
    Register top = generator->out->top;
    generator_check_depth(generator, pattern);
    if (pattern->kind == NODE_ARRAY)
        bind_array(generator, pattern, mode, value, source);
    else
        bind_object(generator, pattern, mode, value, source);
    generator->out->top = top;
}
