// Generates a function's entry and exit around its body.
#include "frontend/generator/generator.h"

// The header register that starts with the variable's value, if there is one.
static Register header_register_of(const FunctionTree *tree, const Variable *variable)
{
    if (variable->kind == VARIABLE_OWN_NAME)
        return FRAME_CALLEE;
    if (variable->kind != VARIABLE_HIDDEN)
        return ANY_REGISTER;
    switch (variable->name->word) {
    case TOKEN_THIS:
        return FRAME_THIS;
    case TOKEN_NEW_TARGET:
        return FRAME_NEW_TARGET;
    case TOKEN_ACTIVE_FUNCTION:
        return FRAME_CALLEE;
    case TOKEN_HOME:
        return tree->record->is_static ? FRAME_THIS : ANY_REGISTER;
    default:
        return ANY_REGISTER;
    }
}

static void create_eval_variables(Generator *generator, const Scope *scope)
{
    if (!scope->object)
        return;
    Register object = emitter_allocate(generator->out, 1);
    emit_runtime_call(generator->out, RUNTIME_new_variable_object, object, NULL, 0);
    generate_variable_write(generator, scope->object, object);
    generator->out->top = object;
}

void generate_function_scope_entry(Generator *generator, const FunctionTree *tree)
{
    Emitter *out = generator->out;
    for (Variable *variable = tree->scope->variables; variable; variable = variable->next) {
        if (!variable->is_captured && !variable->index)
            variable->index = header_register_of(tree, variable);
    }
    generate_scope_entry(generator, tree->scope);
    Register top = out->top;
    for (Variable *variable = tree->scope->variables; variable; variable = variable->next) {
        Operand value = header_register_of(tree, variable);
        if (!value && variable->name->word == TOKEN_HOME)
            value = generate_variable_read(generator,
                generator_find_outer(generator, tree->scope->parent, TOKEN_CLASS_PROTOTYPE),
                ANY_REGISTER);
        if (value && !variable->has_dead_zone)
            generate_variable_initialization(generator, variable, value);
    }
    out->top = top;
    create_eval_variables(generator, tree->scope);
}

static Variable *variable_of_parameter(const Node *parameter)
{
    const Node *target = parameter->kind == NODE_ASSIGN ? parameter->target : parameter;
    return target->kind == NODE_IDENTIFIER ? target->use.variable : NULL;
}

// Of two parameters with one name, the later wins.
static void place_parameters(const FunctionTree *tree)
{
    Register place = FRAME_FIRST_ARGUMENT;
    for (const Node *parameter = tree->parameters; parameter;
         parameter = parameter->next, place++) {
        Variable *variable = variable_of_parameter(parameter);
        if (variable && !variable->is_captured)
            variable->index = place;
        if (variable)
            variable->declared_position = parameter->start;
    }
}

static Operand list_mapped_slots(Generator *generator)
{
    uint32_t count = 0;
    Constant *slots = workspace_allocate(
        generator->out->workspace, generator->info->parameter_count * sizeof(Constant));
    for (const Node *node = generator->tree->parameters; node; node = node->next) {
        const Variable *variable = node->use.variable;
        slots[count++] = (Constant) { CONSTANT_NUMBER,
            .number = variable->declared_position == node->start ? variable->index : -1 };
    }
    return constant_of_list(generator->out, slots, count);
}

static void create_arguments(Generator *generator)
{
    Emitter *out = generator->out;
    const FunctionTree *tree = generator->tree;
    Variable *variable = tree->arguments;
    Register top = out->top;
    Register object = variable->is_captured ? emitter_allocate(out, 1) : variable->index;
    Operand undefined = generator_undefined(generator);
    if (tree->arguments_mode == ARGUMENTS_LAZY)
        emit_move(out, object, constant_of_kind(out, CONSTANT_EMPTY));
    else if (tree->arguments_mode == ARGUMENTS_UNMAPPED)
        EMIT(out, OP_new_arguments, object, undefined, undefined);
    else
        EMIT(out, OP_new_arguments, object, tree->scope->scope_register,
            list_mapped_slots(generator));
    generate_variable_initialization(generator, variable, object);
    tree->record->info.keeps_arguments = true;
    out->top = top;
}

static void bind_parameters(Generator *generator)
{
    Emitter *out = generator->out;
    Register place = FRAME_FIRST_ARGUMENT, top = out->top;
    for (const Node *node = generator->tree->parameters; node; node = node->next, place++) {
        const Variable *variable = variable_of_parameter(node);
        if (variable && variable->declared_position != node->start)
            continue;
        bool is_rest = node->kind == NODE_SPREAD;
        Binding binding = generate_binding_start(
            generator, is_rest ? node->operand : node, BIND_INITIALIZE, node->end);
        Register value = place;
        generator_locate(generator, node);
        if (is_rest) {
            value = emitter_choose(out, binding.home);
            EMIT(out, OP_new_rest, value, place - FRAME_FIRST_ARGUMENT);
            generator->tree->record->info.keeps_arguments = true;
        }
        generate_binding_finish(generator, &binding, value, NULL);
        out->top = top;
    }
}

// A var in the body's own scope starts with the value of the parameter that it hides.
static void enter_body_scope(Generator *generator)
{
    const FunctionTree *tree = generator->tree;
    generate_scope_entry(generator, tree->body_scope);
    create_eval_variables(generator, tree->body_scope);
    Register top = generator->out->top;
    for (Variable *variable = tree->body_scope->variables; variable; variable = variable->next) {
        const Variable *hidden = variable->shadowed;
        if (!hidden && variable->name->word == TOKEN_ARGUMENTS)
            hidden = tree->arguments;
        if (variable->kind == VARIABLE_VAR && hidden)
            generate_variable_write(
                generator, variable, generate_variable_read(generator, hidden, ANY_REGISTER));
        generator->out->top = top;
    }
}

static void return_from_derived_constructor(Generator *generator, Operand value)
{
    Emitter *out = generator->out;
    Label is_primitive = { 0 }, is_bad = { 0 };
    bool has_value = value != generator_undefined(generator);
    if (has_value) {
        emit_jump_if_type(out, value, TEST_OBJECT, false, &is_primitive);
        EMIT(out, OP_return, value);
        emit_label(out, &is_primitive);
        emit_jump_if_type(out, value, TEST_UNDEFINED, false, &is_bad);
    }
    const Variable *variable = generator->tree->this_variable;
    Register this_value = variable->index;
    if (variable->is_captured) {
        this_value = emitter_choose(out, ANY_REGISTER);
        generate_slot_read(generator, variable, 0, this_value);
    }
    bool may_be_empty = !generator_is_initialized(variable);
    if (may_be_empty)
        emit_jump_if_type(out, this_value, TEST_EMPTY, true, &is_bad);
    EMIT(out, OP_return, this_value);
    if (has_value || may_be_empty) {
        emit_label(out, &is_bad);
        EMIT_RUNTIME(out, throw_bad_construct_result, ANY_REGISTER, value);
        EMIT(out, OP_return, value); // Not reached, but no path may run off the end.
    }
}

static bool returns_promise(const FunctionInfo *info)
{
    return info->is_async && !info->is_generator;
}

void generate_function_exit(Generator *generator, Operand value)
{
    Emitter *out = generator->out;
    Register top = out->top;
    if (generator->info->kind == FUNCTION_DERIVED_CONSTRUCTOR) {
        return_from_derived_constructor(generator, value);
    } else if (returns_promise(generator->info)) {
        Register promise = emitter_allocate(out, 1);
        EMIT_RUNTIME(out, async_resolve, promise, generator->coroutine, value);
        EMIT(out, OP_return, promise);
    } else {
        EMIT(out, OP_return, value);
    }
    out->top = top;
}

static void begin_constructor(Generator *generator)
{
    Emitter *out = generator->out;
    const FunctionInfo *info = generator->info;
    Label is_constructing = { 0 };
    emit_jump_if_type(out, FRAME_NEW_TARGET, TEST_UNDEFINED, false, &is_constructing);
    emit_throw_error_about(out, RUNTIME_throw_type_error,
        info->name.length ? "Class constructor %s cannot be called without 'new'"
                          : "A class constructor%s cannot be called without 'new'",
        info->name);
    emit_label(out, &is_constructing);
    if (info->kind == FUNCTION_BASE_CONSTRUCTOR && generator->tree->record->has_initializer)
        generate_field_initialization(generator, generator->scope, FRAME_THIS);
}

static void generate_default_constructor(Generator *generator)
{
    Emitter *out = generator->out;
    FunctionRecord *record = generator->tree->record;
    if (record->info.kind == FUNCTION_DERIVED_CONSTRUCTOR) {
        Register frame = emitter_allocate(out, FRAME_FIRST_ARGUMENT);
        EMIT(out, OP_get_prototype, frame + FRAME_CALLEE, FRAME_CALLEE);
        emit_move(out, frame + FRAME_NEW_TARGET, FRAME_NEW_TARGET);
        EMIT(out, WITH_FLAGS(OP_construct_spread, FLAG_HAS_NEW_TARGET), FRAME_THIS,
            frame + FRAME_CALLEE, frame, constant_of_kind(out, CONSTANT_EMPTY));
        record->info.keeps_arguments = true;
        if (record->has_initializer)
            generate_field_initialization(generator, generator->scope, FRAME_THIS);
    }
    EMIT(out, OP_return, FRAME_THIS);
}

static void generate_body(Generator *generator)
{
    Emitter *out = generator->out;
    const FunctionTree *tree = generator->tree;
    const FunctionInfo *info = generator->info;
    if (tree->this_variable && !info->is_strict && info->kind != FUNCTION_TOP_LEVEL)
        EMIT(out, OP_to_this);
    place_parameters(tree);
    generate_function_scope_entry(generator, tree);
    if (tree->arguments)
        create_arguments(generator);
    bind_parameters(generator);
    if (tree->body_scope != tree->scope)
        enter_body_scope(generator);
    generate_hoisted_declarations(generator, tree->body_scope);
    if (info->is_generator) {
        emit_new_coroutine(out, generator->coroutine);
        Register received = emitter_allocate(out, 2);
        EMIT(out, OP_suspend, received, generator->coroutine, generator_undefined(generator),
            SUSPEND_START);
        out->top = received;
    }
    if (info->kind == FUNCTION_TOP_LEVEL && tree->scope->kind != SCOPE_MODULE) {
        generator->completion = emitter_allocate(out, 1);
        emitter_make_live(out, generator->completion);
        generate_completion_reset(generator);
    }
    generate_statement_list(generator, tree->body);
    uint32_t last = info->source_end - (info->source_end != 0);
    out->position = (SourcePosition) { last, last, last };
    if (info->kind != FUNCTION_TOP_LEVEL)
        NOTE(out, location, last);
    if (out->is_reachable)
        generate_return(generator, generator->completion ?: generator_undefined(generator));
    NOTE(out, close_all_scopes);
}

static void generate_async_body(Generator *generator)
{
    Emitter *out = generator->out;
    Label rejected = { 0 };
    emit_new_coroutine(out, generator->coroutine);
    emitter_set_handler(out, &rejected);
    generate_body(generator);
    emitter_set_handler(out, NULL);
    out->top = generator->coroutine + 1;
    Register reason = emitter_allocate(out, 1);
    emit_catch(out, &rejected, reason);
    EMIT_RUNTIME(out, async_reject, reason, generator->coroutine, reason);
    EMIT(out, OP_return, reason);
}

static bool needs_outer_scope(const Scopes *scopes, const FunctionTree *tree)
{
    const FunctionRecord *record = tree->record;
    for (const FunctionRecord *piece = record; piece; piece = piece->next_piece) {
        if (piece->first_child || piece->first_scope)
            return true;
    }
    return scopes->uses_outer_scope || record->has_initializer || record->has_brand
        || (record->syntax == SYNTAX_TOP_LEVEL && scopes->outer);
}

void generate_function(Scopes *scopes, const FunctionTree *tree, Bytecode *bytecode)
{
    const FunctionInfo *info = &tree->record->info;
    Emitter emitter = { 0 }, *out = &emitter;
    Generator generator = { out, scopes, tree, info, scopes->outer, .is_strict = info->is_strict };
    if (!tree->record->is_generated)
        tree->record->is_debuggable = scopes->workspace->context->is_for_debugger;
    tree->record->is_generated = true;
    generator.is_debuggable = tree->record->is_debuggable;
    emitter_start(out, scopes->workspace, scopes->names, info->source_start);
    emitter_allocate(out, FRAME_FIRST_ARGUMENT + info->parameter_count);
    if (needs_outer_scope(scopes, tree)) {
        generator.outer_scope = emitter_allocate(out, 1);
        EMIT(out, OP_get_scope, generator.outer_scope);
    }
    if (info->is_async || info->is_generator)
        generator.coroutine = emitter_allocate(out, 1);
    if (info->kind == FUNCTION_BASE_CONSTRUCTOR || info->kind == FUNCTION_DERIVED_CONSTRUCTOR)
        begin_constructor(&generator);

    if (tree->record->syntax == SYNTAX_DEFAULT_CONSTRUCTOR) {
        generate_default_constructor(&generator);
    } else if (tree->record->syntax == SYNTAX_INITIALIZER) {
        generate_initializer(&generator);
        generate_return(&generator, generator_undefined(&generator));
    } else if (returns_promise(info)) {
        generate_async_body(&generator);
    } else {
        generate_body(&generator);
    }
    emitter_finish(out, bytecode);
}
