// Lists of an object's enumerable names.
#include "api/compatible/classes/interception.h"
#include "api/core/host_string.h"
#include "runtime/builtins/json/json.h"

#include <stdlib.h>

typedef struct OpaqueJSPropertyNameArray {
    uint32_t reference_count; // Atomic.
    uint32_t count;
    JSStringRef names[];
} NameArray;

static NameArray *name_array_create(Vm *vm, const KeyList *keys)
{
    NameArray *array = malloc(sizeof(NameArray) + keys->count * sizeof(JSStringRef));
    if (!array) {
        throw_out_of_memory(vm);
        return NULL;
    }
    *array = (NameArray) { .reference_count = 1 };
    while (array->count < keys->count && !vm_has_exception(vm)) {
        String *name = value_as_string(key_to_value(vm, keys->items[array->count]));
        array->names[array->count++] = host_string_from_string(vm, name);
    }
    if (!vm_has_exception(vm))
        return array;
    JSPropertyNameArrayRelease(array);
    return NULL;
}

static NameArray *copy_names(Vm *vm, Object *object)
{
    KeyList keys = { 0 };
    for (uint32_t proxies = 0; object; object = TRY(object_next_in_chain(vm, object, &proxies))) {
        HostObject *host = host_object_from_value(value_from_cell(object));
        TRY(host && host->host_class ? host_enumerable_keys(vm, host, &keys)
                                     : json_enumerable_keys(vm, object, &keys));
    }
    TRY(keys_remove_repeats(vm, &keys, 0));
    return name_array_create(vm, &keys);
}

JSPropertyNameArrayRef JSObjectCopyPropertyNames(JSContextRef context, JSObjectRef object)
{
    return API_MAKE(context, NULL, copy_names(vm, object_from_handle(object)));
}

// NULL, which is what a proxy that throws leads to, stands for an empty array.

JSPropertyNameArrayRef JSPropertyNameArrayRetain(JSPropertyNameArrayRef array)
{
    if (array)
        __atomic_fetch_add(&array->reference_count, 1, __ATOMIC_RELAXED);
    return array;
}

void JSPropertyNameArrayRelease(JSPropertyNameArrayRef array)
{
    if (!array || __atomic_sub_fetch(&array->reference_count, 1, __ATOMIC_ACQ_REL))
        return;
    for (uint32_t index = 0; index < array->count; index++)
        JSStringRelease(array->names[index]);
    free(array);
}

size_t JSPropertyNameArrayGetCount(JSPropertyNameArrayRef array)
{
    return array ? array->count : 0;
}

JSStringRef JSPropertyNameArrayGetNameAtIndex(JSPropertyNameArrayRef array, size_t index)
{
    return index < JSPropertyNameArrayGetCount(array) ? array->names[index] : NULL;
}
