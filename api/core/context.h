// A context: a realm, as a host holds it.
#pragma once

#include "api/core/group.h"
#include "runtime/realm.h"

typedef struct HostLoader HostLoader;

// On the collected heap. It lives while it is retained, or while anything of its realm does.
struct OpaqueJSContext {
    Group *group;
    Realm *realm;
    size_t reference_count;
    Context *previous, *next; // Among the group's retained contexts.
    String *name;
    bool refuses_inspection;
    Value rejection_callback; // Empty if there is none.
    HostLoader *module_loader;
    JSObjectRef test_host;
};

static inline Context *context_from_handle(JSContextRef handle)
{
    return (Context *)handle;
}

// The context of the running realm.
static inline Context *vm_context(const Vm *vm)
{
    return vm_realm(vm)->host_data;
}

// With one reference. NULL without memory, or on an unknown stack.
Context *context_create(Group *group);
// A retained context holds its group.
void context_retain(Context *context);
void context_release(Context *context);
