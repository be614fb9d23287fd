// Generates what declarations do on entry to their scope, the global one included.
#include "frontend/generator/generator.h"

static bool is_eval(const Generator *generator)
{
    return generator->out->workspace->unit->kind != SOURCE_SCRIPT;
}

static Operand list_names(Generator *generator, const Scope *scope, VariableKind kind)
{
    LIST(Constant) names = { 0 };
    for (const Variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->is_outside && variable->kind == kind)
            list_append(generator->out->workspace, &names,
                (Constant) { CONSTANT_STRING, .text = variable->name->text });
    }
    return constant_of_list(generator->out, names.items, names.count);
}

static void declare_globals(Generator *generator, const Scope *scope)
{
    static const uint8_t kinds[] = { VARIABLE_VAR, VARIABLE_FUNCTION, VARIABLE_LET, VARIABLE_CONST,
        VARIABLE_HOISTED_BLOCK_FUNCTION };
    Operand arguments[COUNT_OF(kinds) + 1];
    for (unsigned i = 0; i < COUNT_OF(kinds); i++)
        arguments[i] = list_names(generator, scope, kinds[i]);
    arguments[COUNT_OF(kinds)] = constant_of_boolean(generator->out, is_eval(generator));
    emit_runtime_call(
        generator->out, RUNTIME_declare_globals, ANY_REGISTER, arguments, COUNT_OF(arguments));
}

// The variable that a sloppy eval's declaration reuses, if its caller has one.
static Variable *find_callers_variable(Generator *generator, Scope *var_scope, Name *name)
{
    Variable *variable = scopes_find_in_outer(generator->scopes, var_scope, name);
    return variable && variable->kind != VARIABLE_OWN_NAME ? variable : NULL;
}

static void declare_outside_variables(Generator *generator, const Scope *scope)
{
    Emitter *out = generator->out;
    Scope *var_scope = scopes_eval_var_scope(generator->scopes);
    for (const Variable *variable = scope->variables; variable; variable = variable->next) {
        if (!variable->is_outside)
            continue;
        if (!var_scope)
            return declare_globals(generator, scope);
        if (find_callers_variable(generator, var_scope, variable->name))
            continue;
        Register object = generate_variable_read(generator, var_scope->object, ANY_REGISTER);
        EMIT_RUNTIME(
            out, declare_variable, ANY_REGISTER, object, constant_of_name(out, variable->name));
        out->top = object;
    }
}

static void store_outside(Generator *generator, Name *name, Operand function, bool is_from_block)
{
    Emitter *out = generator->out;
    Scope *var_scope = scopes_eval_var_scope(generator->scopes);
    const Variable *variable = var_scope ? find_callers_variable(generator, var_scope, name) : NULL;
    Operand key = constant_of_name(out, name);
    if (variable) {
        generate_variable_write(generator, variable, function);
    } else if (var_scope) {
        Operand object = generate_variable_read(generator, var_scope->object, ANY_REGISTER);
        EMIT(out, OP_put_by_value, function, object, key, emitter_add_site(out, SITE_HAS_NO_NAME));
    } else if (is_from_block) {
        EMIT_RUNTIME(out, put_global_block_function, ANY_REGISTER, key, function);
    } else {
        EMIT_RUNTIME(out, define_global_function, ANY_REGISTER, key, function,
            constant_of_boolean(out, is_eval(generator)));
    }
}

static void hoist_function(Generator *generator, const Scope *scope, const Node *declaration)
{
    Emitter *out = generator->out;
    const Use *use = &declaration->target->use;
    bool is_own = use->variable && use->variable->scope == scope;
    if (scope->kind == SCOPE_MODULE && use->variable->is_captured)
        return;
    Register top = out->top;
    Register function
        = is_own && !use->variable->is_captured ? use->variable->index : emitter_allocate(out, 1);
    generator_locate(generator, declaration);
    generate_closure(generator, declaration->function, function);
    if (is_own)
        generate_variable_initialization(generator, use->variable, function);
    else
        store_outside(generator, use->name, function, false);
    out->top = top;
}

// Linking has made these closures already, and finds them by their place in the list.
static void list_linked_functions(Generator *generator, const Scope *scope)
{
    for (const Node *node = scope->hoisted; node; node = node->next_hoisted) {
        if (node->target->use.variable->is_captured)
            emitter_add_function(generator->out, &node->function->info);
    }
}

void generate_hoisted_declarations(Generator *generator, Scope *scope)
{
    if (scope->kind == SCOPE_MODULE)
        list_linked_functions(generator, scope);
    else if (scope->kind == SCOPE_SCRIPT || scope->kind == SCOPE_EVAL)
        declare_outside_variables(generator, scope);
    for (const Node *node = scope->hoisted; node; node = node->next_hoisted)
        hoist_function(generator, scope, node);
}

void generate_block_function_copy(Generator *generator, const Node *declaration)
{
    const Variable *hoisted = declaration->hoisted_var;
    if (!hoisted)
        return;
    Operand function
        = generate_variable_read(generator, declaration->target->use.variable, ANY_REGISTER);
    if (hoisted->is_outside)
        store_outside(generator, hoisted->name, function, true);
    else
        generate_variable_write(generator, hoisted, function);
}
