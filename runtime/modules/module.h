// A module's record, and the phases that it goes through: parsing, linking and evaluation.
#pragma once

#include "runtime/builtins/promise/promise.h"
#include "runtime/execution/saved_frame.h"

typedef enum ModuleType { MODULE_JAVASCRIPT, MODULE_JSON } ModuleType;

typedef enum ModuleStatus {
    MODULE_UNLINKED,
    MODULE_LINKED, // And so is all that it imports.
    MODULE_EVALUATING,
    MODULE_EVALUATING_ASYNC,
    MODULE_EVALUATED,
} ModuleStatus;

typedef HEAP_VECTOR(Module *) ModuleList;

struct Modules {
    const struct ModuleHost *host;
    uint64_t clock; // Only rises. It orders asynchronous modules, and dates searches.
};

static inline uint64_t modules_advance_clock(Vm *vm)
{
    return ++SUBSYSTEM_STATE(modules, NULL)->clock;
}

// An internal cell.
struct Module {
    Structure *structure;
    String *name;
    PropertyKey key; // In the realm's registry: the name and the type.
    ModuleType type;
    ModuleStatus status;
    Promise *source;
    bool is_predefined; // Its name is a specifier that needs no resolving.

    // Set by parsing. A JSON or native module has no code.
    const ModuleInfo *info;
    Code *code;
    Scope *scope;
    Module **requested; // For each of info->requests, once it is resolved.
    Object *export_indices; // By name, into info->exports.
    HEAP_VECTOR(uint32_t) star_requests;
    Object *exporters; // See module_exporters.

    // Times on Modules.clock, by which a search knows where it has been.
    uint64_t *export_visits;
    uint64_t star_visit;
    PropertyKey star_visit_name;

    Value namespace_object; // This and the next are made on first use.
    Object *meta;
    const Coroutine *body; // Once a module with top-level await has started.

    // ECMA-262 #sec-cyclic-module-records
    Value error;
    Promise *completion;
    Module *cycle_root;
    Module *below; // On the stack of the depth-first search.
    uint64_t ancestor_index;
    uint32_t pending_dependency_count;
    uint64_t async_order; // Zero unless asynchronous evaluation has begun and not ended.
    ModuleList async_parents;
};

// Where an export's value lives: in a module's scope, or its namespace_object. An internal cell.
typedef struct Binding {
    Structure *structure;
    Value *location;
    Module *module; // Keeps the location alive.
    String *name; // In a namespace.
} Binding;

static inline ExportPlace binding_place(const Binding *binding)
{
    Module *module = binding->module;
    void *block = binding->location == &module->namespace_object ? (void *)module : module->scope;
    return (ExportPlace) { block, (int32_t)((char *)binding->location - (char *)block) };
}

// Fills in the record, with its scope and hoisted functions; or throws and leaves `info` NULL.
bool module_parse(Vm *vm, Module *module, String *source);

// The same for a module that exports the object's own enumerable properties.
bool module_take_exports(Vm *vm, Module *module, Object *object);
// The last step of both.
bool module_adopt_info(Vm *vm, Module *module, const ModuleInfo *info);

// For each name that the module or any that it reaches by `export *` declares: that Module, or
// true if there are several. Made on first use, once the graph is loaded.
Object *module_exporters(Vm *vm, Module *root);

// ECMA-262 #sec-resolveexport. Returns NULL if there is no such export, or if it is ambiguous.
Binding *module_resolve_export(Vm *vm, Module *module, PropertyKey name, bool *is_ambiguous);

// The list is closed under imports, apart from linked modules. If it throws, none becomes linked.
bool modules_link(Vm *vm, const ModuleList *modules);

// ECMA-262 #sec-getmodulenamespace
Value module_namespace(Vm *vm, Module *module);

// ECMA-262 #sec-moduleevaluation. Returns NULL only on termination.
Promise *module_evaluate(Vm *vm, Module *module);
