// What a host sees of modules: the hooks that find their text, and a way to run one.
#pragma once

#include "runtime/errors/origin.h"
#include "runtime/modules/module.h"

typedef struct ModuleHost {
    // Returns the name that identifies a module within a realm, or throws. The referrer is the name
    // of the importing module or script, or NULL if that has none.
    String *(*resolve)(Vm *vm, String *specifier, String *referrer);
    // Must lead, now or later, to one call of module_finish_fetch.
    void (*fetch)(Vm *vm, Module *module, String *name);
    // Fills in import.meta. Can throw. May be NULL.
    bool (*initialize_meta)(Vm *vm, Object *meta, String *name);
} ModuleHost;

// Without a host, every import fails. It must outlive the VM.
static inline void modules_set_host(Vm *vm, const ModuleHost *host)
{
    HEAP_SET(SUBSYSTEM_STATE(modules, NULL)->host, host);
}

// Hands over the module's text, or with NULL takes the pending exception as the reason that there
// is none. Leaves only a termination pending.
void module_finish_fetch(Vm *vm, Module *module, String *source);

// Loads, links and evaluates a module and all that it imports, as jobs run. The source is used
// unless the realm already has a module of that name. Returns NULL only on termination.
Promise *module_run(Vm *vm, String *name, String *source);

// The same for import(specifier) with no referrer. The promise gives the namespace.
Promise *module_import(Vm *vm, String *specifier);

// In place of module_finish_fetch: the module exports the object's own enumerable properties.
void module_finish_with_exports(Vm *vm, Module *module, Object *exports);

// Makes such a module ahead of any import; its name needs no resolving. Throws if that is taken.
bool module_define(Vm *vm, String *name, Object *exports);

// The next import of the name fetches it again. Returns whether the realm had such a module.
bool module_forget(Vm *vm, String *name);

// Where the realm's modules are paused at a top-level await, by index in the order in which they
// were loaded. Past the last, there is no script. Can throw.
Origin module_find_await(Vm *vm, size_t index);

// For a realm that has no way to load it. Returns NULL.
COLD String *module_throw_unloadable(Vm *vm, String *specifier);
