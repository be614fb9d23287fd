// Objects of a host's classes, and functions that call the host.
#pragma once

#include "api/compatible/classes/binding.h"
#include "api/core/call.h"

typedef struct HostObject {
    NativeFunction function; // Only its Object is used, unless the class can be called.
    void *private_data;
    JSClassRef host_class; // NULL in a class's prototype.
    ClassBinding *binding;
} HostObject;

// For what has private data but no callbacks: a prototype, or an object that has died.
extern const ObjectClass inert_host_class;

// The name of every host object's ObjectClass. Its address is their brand.
extern const char host_class_name[];

static inline HostObject *host_object_from_value(Value value)
{
    return value_is_object(value)
            && value_as_object(value)->structure->object_class->name == host_class_name
        ? value_as_cell(value)
        : NULL;
}

// The first can throw. The second runs the class's `initialize` callbacks.
HostObject *host_object_allocate(Vm *vm, JSClassRef host_class, void *private_data);
void host_object_initialize(Vm *vm, HostObject *object);

// The NativeCall of an object whose class can be called.
Value host_object_call(Vm *vm, const Arguments *args);

// Whether a callable is one that the API calls a constructor but not a function.
bool host_only_constructs(Value callable);

// A function of the running realm. Never fails.
Value host_function_make(Vm *vm, PropertyKey name, JSObjectCallAsFunctionCallback call);

// Stores a static function as a property. Throws for lack of memory.
bool host_method_install(Vm *vm, Object *object, PropertyKey key, const StaticMember *member);
