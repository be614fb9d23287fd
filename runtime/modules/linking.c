// Finds the variable behind each import.
#include "runtime/builtin_hooks.h"
#include "runtime/modules/module.h"

// A module with fewer `export *` lines is searched without an index, which would repeat its names.
enum { MIN_STARS_TO_INDEX = 8 };

static bool exporters_add(Vm *vm, Object *exporters, Module *module)
{
    KeyList names = { 0 };
    TRY(object_own_keys(vm, module->export_indices, &names));
    for (uint32_t index = 0; index < names.count; index++) {
        bool is_repeated = object_has_own_property(vm, exporters, names.items[index]);
        TRY(create_data_property(
            vm, exporters, names.items[index], is_repeated ? VALUE_TRUE : value_from_cell(module)));
    }
    return true;
}

Object *module_exporters(Vm *vm, Module *root)
{
    if (root->exporters)
        return root->exporters;
    Object *exporters = object_create(vm, NULL);
    ModuleList pending = { 0 };
    uint64_t time = root->star_visit = modules_advance_clock(vm);
    TRY(heap_vector_push(vm, &pending, root));
    while (pending.count) {
        Module *module = pending.items[--pending.count];
        TRY(exporters_add(vm, exporters, module));
        for (uint32_t index = 0; index < module->star_requests.count; index++) {
            Module *origin = module->requested[module->star_requests.items[index]];
            if (origin->star_visit != time)
                TRY(heap_vector_push(vm, &pending, origin));
            origin->star_visit = time;
        }
    }
    return HEAP_SET(root->exporters, exporters);
}

typedef struct ExportQuery {
    Module *module;
    PropertyKey name;
} ExportQuery;

// The standard's recursion never leaves a place that it has visited, so its answer depends only on
// the set of bindings that can be reached. A work list finds the same set.
typedef struct ExportSearch {
    HEAP_VECTOR(ExportQuery) queries;
    uint64_t time;
    Binding *found;
    bool is_ambiguous;
} ExportSearch;

static void search_found(Vm *vm, ExportSearch *search, Module *module, Value *location)
{
    if (search->found) {
        search->is_ambiguous |= search->found->location != location;
        return;
    }
    search->found = HEAP_NEW(Binding);
    *search->found = (Binding) { PRIMITIVE_STRUCTURE(CELL_INTERNAL), location, module, NULL };
}

static bool search_add(Vm *vm, ExportSearch *search, Module *module, PropertyKey name)
{
    ExportQuery query = { module, name };
    return heap_vector_push(vm, &search->queries, query);
}

static bool search_stars(Vm *vm, ExportSearch *search, Module *module, PropertyKey name)
{
    if (key_equals(name, KEY(default))
        || (module->star_visit == search->time && key_equals(module->star_visit_name, name)))
        return true;
    if (module->exporters || module->star_requests.count >= MIN_STARS_TO_INDEX) {
        Value exporter = TRY(object_get(vm, TRY(module_exporters(vm, module)), name));
        // Among several, one may hide another, which only the search can tell.
        if (exporter != VALUE_TRUE)
            return exporter == VALUE_UNDEFINED
                || search_add(vm, search, value_as_cell(exporter), name);
    }
    module->star_visit = search->time;
    HEAP_SET(module->star_visit_name, name);
    for (uint32_t index = 0; index < module->star_requests.count; index++)
        TRY(search_add(vm, search, module->requested[module->star_requests.items[index]], name));
    return true;
}

static bool search_module(Vm *vm, ExportSearch *search, Module *module, PropertyKey name)
{
    Value found = TRY(object_get(vm, module->export_indices, name));
    if (found == VALUE_UNDEFINED)
        return search_stars(vm, search, module, name);
    int32_t index = value_as_int32(found);
    if (module->export_visits[index] == search->time)
        return true;
    module->export_visits[index] = search->time;

    const ModuleExport *entry = &module->info->exports[index];
    if (entry->kind == EXPORT_LOCAL) {
        search_found(vm, search, module, &module->scope->slots[entry->slot]);
        return true;
    }
    Module *origin = module->requested[entry->request];
    if (entry->kind == EXPORT_INDIRECT)
        return search_add(vm, search, origin, TRY(key_from_text(vm, entry->imported_name)));
    search_found(vm, search, origin, &origin->namespace_object);
    return true;
}

Binding *module_resolve_export(Vm *vm, Module *module, PropertyKey name, bool *is_ambiguous)
{
    ExportSearch search = { .time = modules_advance_clock(vm) };
    TRY(vm_poll(vm));
    TRY(search_module(vm, &search, module, name));
    while (search.queries.count) {
        ExportQuery query = search.queries.items[--search.queries.count];
        TRY(search_module(vm, &search, query.module, query.name));
    }
    *is_ambiguous = search.is_ambiguous;
    return search.is_ambiguous ? NULL : search.found;
}

static Binding *require_export(Vm *vm, const Module *importer, uint32_t request, Text name_text)
{
    Module *origin = importer->requested[request];
    PropertyKey name = TRY(key_from_text(vm, name_text));
    bool is_ambiguous;
    Binding *binding = TRY(module_resolve_export(vm, origin, name, &is_ambiguous));
    if (!binding) {
        THROW(SYNTAX, "%S imports '%K' from %S, which has %s export of that name", importer->name,
            name, origin->name, is_ambiguous ? "more than one" : "no");
    }
    return binding;
}

// ECMA-262 #sec-source-text-module-record-initialize-environment
static bool module_link(Vm *vm, Module *module)
{
    const ModuleInfo *info = module->info;
    for (uint32_t index = 0; index < info->export_count; index++) {
        const ModuleExport *entry = &info->exports[index];
        if (entry->kind == EXPORT_INDIRECT)
            TRY(require_export(vm, module, entry->request, entry->imported_name));
    }
    for (uint32_t index = 0; index < info->import_count; index++) {
        const ModuleImport *entry = &info->imports[index];
        Value *slot = &module->scope->slots[entry->slot];
        if (entry->is_namespace) {
            HEAP_SET(*slot, TRY(module_namespace(vm, module->requested[entry->request])));
            continue;
        }
        Binding *binding = TRY(require_export(vm, module, entry->request, entry->name));
        if (binding->location == &binding->module->namespace_object)
            TRY(module_namespace(vm, binding->module));
        HEAP_SET(*slot, value_from_cell(binding));
    }
    return true;
}

bool modules_link(Vm *vm, const ModuleList *modules)
{
    // Deeper modules come later in the list, and their faults are the ones to report.
    for (uint32_t index = modules->count; index--;) {
        if (modules->items[index]->status == MODULE_UNLINKED)
            TRY(module_link(vm, modules->items[index]));
    }
    for (uint32_t index = 0; index < modules->count; index++) {
        if (modules->items[index]->status == MODULE_UNLINKED)
            modules->items[index]->status = MODULE_LINKED;
    }
    return true;
}

Value module_binding_read(Value binding)
{
    return *((const Binding *)value_as_cell(binding))->location;
}
