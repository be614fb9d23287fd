// Turns a module's text into its record.
#include "runtime/builtins/json/json.h"
#include "runtime/modules/module.h"
#include "runtime/operations/conversions.h"

static const ModuleExport json_export
    = { .kind = EXPORT_LOCAL, .name = { .data = "default", .length = sizeof("default") - 1 } };
static const ModuleInfo json_info = { .exports = &json_export, .export_count = 1, .slot_count = 1 };

static const ModuleInfo *parse_json(Vm *vm, Module *module, String *source)
{
    Value value = json_parse_text(vm, string_text(source), NULL);
    if (!value) {
        // The parser knows a position, but not the file.
        Value error = TRY(vm_catch(vm));
        THROW(SYNTAX, "%S: %S", module->name,
            TRY(to_string(vm, TRY(value_get(vm, error, KEY(message))))));
    }
    HEAP_SET(module->scope, TRY(scope_create(vm, NULL, 1, 0)));
    HEAP_SET(module->scope->slots[0], value);
    return &json_info;
}

static const ModuleInfo *parse_javascript(Vm *vm, Module *module, String *source)
{
    SourceOptions options = { .kind = SOURCE_MODULE, .is_strict = true };
    Code *code = TRY(script_load(vm, source, module->name, NULL, &options));
    const ModuleInfo *info = source_unit_module(code->script->unit);
    Scope *scope = TRY(scope_create(vm, NULL, info->slot_count, info->undefined_slot_count));
    for (uint32_t index = 0; index < info->hoisted_count; index++) {
        Code *function = code_inner_function(vm, code, info->hoisted[index].function);
        HEAP_SET(scope->slots[info->hoisted[index].slot],
            value_from_cell(closure_create(vm, function, scope)));
    }
    HEAP_SET(code->script->module, module);
    HEAP_SET(module->code, code);
    HEAP_SET(module->scope, scope);
    return info;
}

static bool index_exports(Vm *vm, Module *module, const ModuleInfo *info)
{
    HEAP_SET(module->export_indices, object_create(vm, NULL));
    module->star_requests.count = 0;
    HEAP_SET(module->export_visits,
        TRY(heap_try_allocate(vm, (info->export_count + 1ull) * sizeof(uint64_t))));
    for (uint32_t index = 0; index < info->export_count; index++) {
        const ModuleExport *entry = &info->exports[index];
        if (entry->kind == EXPORT_STAR) {
            TRY(heap_vector_push(vm, &module->star_requests, entry->request));
            continue;
        }
        PropertyKey name = TRY(key_from_text(vm, entry->name));
        TRY(create_data_property(
            vm, module->export_indices, name, value_from_int32((int32_t)index)));
    }
    return true;
}

bool module_adopt_info(Vm *vm, Module *module, const ModuleInfo *info)
{
    TRY(index_exports(vm, module, info));
    HEAP_SET(module->requested,
        TRY(heap_try_allocate(vm, (info->request_count + 1ull) * sizeof(Module *))));
    HEAP_SET(module->info, info);
    return true;
}

bool module_parse(Vm *vm, Module *module, String *source)
{
    TRY(string_flatten(vm, source));
    const ModuleInfo *info
        = TRY(module->type == MODULE_JSON ? parse_json(vm, module, source)
                                          : parse_javascript(vm, module, source));
    return module_adopt_info(vm, module, info);
}
