// Fetches all the modules that an import needs, then links and evaluates them.
#include "runtime/modules/loader.h"

#include "runtime/builtins/builtin.h"
#include "runtime/errors/stack_trace.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/modules/module.h"

// One import, from the host or from import(). Each step is a job, so a host may take its time.
typedef struct Load {
    Promise *promise;
    Module *root;
    ModuleList modules; // Those of the graph that were not linked when it met them.
    Object *visited; // By key.
    uint32_t pending_count;
    bool gives_namespace;
    bool has_failed;
} Load;

void module_finish_fetch(Vm *vm, Module *module, String *source)
{
    promise_settle(vm, module->source, value_from_cell(source));
}

void module_finish_with_exports(Vm *vm, Module *module, Object *exports)
{
    // With its record filled in, nothing reads the text.
    module_finish_fetch(vm, module, module_take_exports(vm, module, exports) ? module->name : NULL);
}

static const ModuleHost *host_of(const Vm *vm)
{
    return vm->modules ? vm->modules->host : NULL;
}

static PropertyKey registry_key(Vm *vm, String *name, ModuleType type)
{
    TRY_OR(NO_KEY, string_flatten(vm, name));
    String *prefix = string_from_code_unit(vm, 'A' + type);
    return key_from_string(vm, TRY_OR(NO_KEY, string_concat(vm, prefix, name)));
}

// The realm's module of that name and type, or NULL.
static Module *registry_get(Vm *vm, String *name, ModuleType type)
{
    Object *registry = vm_realm(vm)->module_registry;
    Value known = registry ? TRY(object_get(vm, registry, TRY(registry_key(vm, name, type))))
                           : VALUE_UNDEFINED;
    return known == VALUE_UNDEFINED ? NULL : value_as_cell(known);
}

static Module *module_create(Vm *vm, String *name, ModuleType type)
{
    PropertyKey key = TRY(registry_key(vm, name, type));
    Module *module = HEAP_NEW(Module);
    *module = (Module) { PRIMITIVE_STRUCTURE(CELL_INTERNAL), .name = name, .key = key, .type = type,
        .source = promise_create(vm) };
    module->source->is_handled = true;
    return module;
}

static bool registry_add(Vm *vm, Module *module)
{
    Realm *realm = vm_realm(vm);
    if (!realm->module_registry)
        HEAP_SET(realm->module_registry, object_create(vm, NULL));
    return create_data_property(vm, realm->module_registry, module->key, value_from_cell(module));
}

// A module that is new to the realm gets the given source, or else is fetched.
static Module *registry_find(Vm *vm, String *name, ModuleType type, String *source)
{
    Module *module = TRY(registry_get(vm, name, type));
    if (module)
        return module;
    module = TRY(module_create(vm, name, type));
    TRY(registry_add(vm, module));
    if (source)
        module_finish_fetch(vm, module, source);
    else
        host_of(vm)->fetch(vm, module, name);
    return TRY(module);
}

bool module_define(Vm *vm, String *name, Object *exports)
{
    Module *module = TRY(module_create(vm, name, MODULE_JAVASCRIPT));
    TRY(module_take_exports(vm, module, exports));
    if (TRY(registry_get(vm, name, MODULE_JAVASCRIPT)))
        THROW(TYPE, "There is a module named \"%S\" already", name);
    module->is_predefined = true;
    module_finish_fetch(vm, module, name);
    return registry_add(vm, module);
}

bool module_forget(Vm *vm, String *name)
{
    bool was_known = false;
    for (ModuleType type = MODULE_JAVASCRIPT; type <= MODULE_JSON; type++) {
        Module *module = TRY(registry_get(vm, name, type));
        if (!module)
            continue;
        TRY(object_delete(vm, vm_realm(vm)->module_registry, module->key));
        // A load that is under way may meet both it and its successor.
        HEAP_SET(module->key, TRY(key_from_index(vm, modules_advance_clock(vm))));
        was_known = true;
    }
    return was_known;
}

Origin module_find_await(Vm *vm, size_t index)
{
    const Origin none = { 0 };
    Object *registry = vm_realm(vm)->module_registry;
    KeyList keys = { 0 };
    if (registry)
        TRY_OR(none, object_own_keys(vm, registry, &keys));
    for (uint32_t place = 0; place < keys.count; place++) {
        const Module *module
            = value_as_cell(TRY_OR(none, object_get(vm, registry, keys.items[place])));
        if (module->body && module->body->state == SUSPEND_AWAIT && !index--) {
            SourcePosition position = code_position(module->code, module->body->site);
            return (Origin) { .script = module->code->script, .offset = position.point };
        }
    }
    return none;
}

String *module_throw_unloadable(Vm *vm, String *specifier)
{
    THROW(TYPE, "Cannot import \"%S\": the host does not load modules", specifier);
}

static Module *find_imported(Vm *vm, String *specifier, String *referrer, ModuleType type)
{
    Module *known = TRY(registry_get(vm, specifier, type));
    if (known && known->is_predefined)
        return known;
    String *name = TRY(host_of(vm) ? host_of(vm)->resolve(vm, specifier, referrer)
                                   : module_throw_unloadable(vm, specifier));
    return registry_find(vm, name, type, NULL);
}

static bool apply_attribute(Vm *vm, Text key, Text value, ErrorType if_unknown, ModuleType *type)
{
    if (!text_equals(key, TEXT_LITERAL("type")))
        return throw_error(
            vm, if_unknown, "Unknown import attribute \"%S\"", TRY(string_from_text(vm, key)));
    if (!text_equals(value, TEXT_LITERAL("json")))
        THROW(TYPE, "Unknown module type \"%S\"", TRY(string_from_text(vm, value)));
    *type = MODULE_JSON;
    return true;
}

static Module *find_requested(Vm *vm, const Module *importer, const ModuleRequest *request)
{
    ModuleType type = MODULE_JAVASCRIPT;
    for (uint32_t index = 0; index < request->attribute_count; index++) {
        const ImportAttribute *attribute = &request->attributes[index];
        TRY(apply_attribute(vm, attribute->key, attribute->value, ERROR_SYNTAX, &type));
    }
    return find_imported(vm, TRY(string_from_text(vm, request->specifier)), importer->name, type);
}

static bool on_fetched(Vm *vm, Job *job);

static bool load_visit(Vm *vm, Load *load, Module *module)
{
    if (object_has_own_property(vm, load->visited, module->key))
        return true;
    TRY(create_data_property(vm, load->visited, module->key, VALUE_TRUE));
    load->pending_count++;
    promise_react(vm, module->source,
        job_create(vm, on_fetched, value_from_cell(load), value_from_cell(module), 0));
    return true;
}

// ECMA-262 #sec-InnerModuleLoading
static bool load_imports(Vm *vm, Load *load, Module *module, String *source)
{
    if (module->status != MODULE_UNLINKED)
        return true;
    if (!module->info)
        TRY(module_parse(vm, module, source));
    TRY(heap_vector_push(vm, &load->modules, module));
    for (uint32_t index = 0; index < module->info->request_count; index++) {
        if (!module->requested[index])
            HEAP_SET(module->requested[index],
                TRY(find_requested(vm, module, &module->info->requests[index])));
        TRY(load_visit(vm, load, module->requested[index]));
    }
    return true;
}

static bool on_evaluated(Vm *vm, Job *job)
{
    Load *load = value_as_cell(job->values[0]);
    Value result = job_outcome(vm, job);
    if (result && load->gives_namespace)
        result = module_namespace(vm, load->root);
    return promise_settle(vm, load->promise, result);
}

static bool load_advance(Vm *vm, Load *load, const Job *job)
{
    String *source = value_as_string(TRY(job_outcome(vm, job)));
    TRY(load_imports(vm, load, value_as_cell(job->values[1]), source));
    if (--load->pending_count)
        return true;
    TRY(modules_link(vm, &load->modules));
    Promise *completion = TRY(module_evaluate(vm, load->root));
    promise_react(vm, completion, job_create(vm, on_evaluated, value_from_cell(load), 0, 0));
    return true;
}

static bool on_fetched(Vm *vm, Job *job)
{
    Load *load = value_as_cell(job->values[0]);
    if (load->has_failed || load_advance(vm, load, job))
        return true;
    load->has_failed = true;
    return promise_settle(vm, load->promise, VALUE_THROWN);
}

// With no root, the pending exception says why.
static Promise *load_start(Vm *vm, Module *root, bool gives_namespace)
{
    Load *load = HEAP_NEW(Load);
    *load = (Load) { .promise = promise_create(vm),
        .root = root,
        .visited = object_create(vm, NULL),
        .gives_namespace = gives_namespace };
    if (!root || !load_visit(vm, load, root))
        TRY(promise_settle(vm, load->promise, VALUE_THROWN));
    return load->promise;
}

Promise *module_run(Vm *vm, String *name, String *source)
{
    return load_start(vm, registry_find(vm, name, MODULE_JAVASCRIPT, source), false);
}

Promise *module_import(Vm *vm, String *specifier)
{
    return load_start(vm, find_imported(vm, specifier, NULL, MODULE_JAVASCRIPT), true);
}

// Appends each enumerable string key and its value.
static bool read_attributes(Vm *vm, Value options, ValueList *entries)
{
    if (options == VALUE_UNDEFINED)
        return true;
    if (!value_is_object(options))
        THROW(TYPE, "The options of import() must be an object, not %V", options);
    Value attributes = TRY(value_get(vm, options, key_from_ascii(vm, "with")));
    if (attributes == VALUE_UNDEFINED)
        return true;
    if (!value_is_object(attributes))
        THROW(TYPE, "Import attributes must be an object, not %V", attributes);
    KeyList keys = { 0 };
    TRY(object_own_keys(vm, value_as_object(attributes), &keys));
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyKey key = keys.items[index];
        PropertyDescriptor found;
        if (key_is_symbol(key)
            || !TRY(object_get_own_property(vm, value_as_object(attributes), key, &found))
            || !(found.attributes & PROPERTY_ENUMERABLE))
            continue;
        Value value = TRY(value_get(vm, attributes, key));
        TRY(heap_vector_push(vm, entries, key_to_value(vm, key)));
        TRY(heap_vector_push(vm, entries, value));
    }
    return true;
}

// Eval code imports relative to the script that made it.
static String *running_script_name(Vm *vm)
{
    const Script *script = vm_running_script(vm);
    while (script && !script->url)
        script = script->parent;
    return script ? script->url : NULL;
}

// ECMA-262 #sec-evaluate-import-call
static Module *find_dynamically(Vm *vm, Value specifier_value, Value options)
{
    String *specifier = TRY(to_flat_string(vm, specifier_value));
    ValueList entries = { 0 };
    TRY(read_attributes(vm, options, &entries));
    ModuleType type = MODULE_JAVASCRIPT;
    for (uint32_t index = 0; index < entries.count; index += 2) {
        String *key = value_as_string(entries.items[index]);
        if (!value_is_string(entries.items[index + 1]))
            THROW(TYPE, "Import attribute \"%S\" must be a string", key);
        String *value = TRY(to_flat_string(vm, entries.items[index + 1]));
        TRY(apply_attribute(vm, string_text(key), string_text(value), ERROR_TYPE, &type));
    }
    return find_imported(vm, specifier, running_script_name(vm), type);
}

Value runtime_import(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_cell(load_start(vm, find_dynamically(vm, values[0], values[1]), true));
}

Value runtime_get_import_meta(Vm *vm, const Value *values, uint32_t count)
{
    Module *module = frame_code(vm->top_frame)->script->module;
    if (!module->meta) {
        Object *meta = object_create(vm, NULL);
        if (host_of(vm) && host_of(vm)->initialize_meta)
            TRY(host_of(vm)->initialize_meta(vm, meta, module->name));
        HEAP_SET(module->meta, meta);
    }
    return value_from_cell(module->meta);
}
