// Lists the keys of an object of a host's class.
#include "api/compatible/classes/interception.h"
#include "api/core/host_string.h"

typedef struct OpaqueJSPropertyNameAccumulator {
    JSContextRef context;
    KeyList *keys;
    JSValueRef *exception;
} NameAccumulator;

static bool add_name(Vm *vm, KeyList *keys, JSStringRef name)
{
    PropertyKey key = TRY(key_from_host(vm, name));
    return heap_vector_push(vm, keys, key);
}

void JSPropertyNameAccumulatorAddName(JSPropertyNameAccumulatorRef accumulator, JSStringRef name)
{
    API_CALL(accumulator->context, accumulator->exception, add_name(vm, accumulator->keys, name));
}

static bool add_served_keys(
    Vm *vm, HostObject *object, KeyList *keys, JSPropertyAttributes excluded)
{
    JSContextRef context = vm_context(vm);
    JSObjectRef handle = handle_from_object(vm, object);
    for (const ClassBinding *each = object->binding; each; each = each->parent) {
        const HostClass *host_class = each->host_class;
        if (host_class->get_property_names)
            TRY(CALL_HOST((host_class->get_property_names(
                               context, handle, &(NameAccumulator) { context, keys, exception }),
                true)));
        for (uint32_t index = 0; index < host_class->own_count; index++) {
            const StaticMember *member = &host_class->members[index];
            if ((member->get || member->call) && !(member->attributes & excluded))
                TRY(heap_vector_push(vm, keys, each->keys[index]));
        }
    }
    return true;
}

bool keys_remove_repeats(Vm *vm, KeyList *keys, uint32_t start)
{
    Object *seen = object_create(vm, NULL);
    uint32_t kept = start;
    for (uint32_t index = start; index < keys->count; index++) {
        TRY(vm_poll(vm));
        PropertyKey key = keys->items[index];
        if (object_has_own_property(vm, seen, key))
            continue;
        TRY(object_put_direct(vm, seen, key, VALUE_TRUE, PROPERTY_DEFAULT));
        HEAP_SET(keys->items[kept++], key);
    }
    keys->count = kept;
    return true;
}

bool host_own_keys(Vm *vm, Object *object, KeyList *keys)
{
    uint32_t start = keys->count;
    TRY(add_served_keys(vm, (HostObject *)object, keys, kJSPropertyAttributeNone));
    TRY(ordinary_own_keys(vm, object, keys));
    return keys_remove_repeats(vm, keys, start);
}

bool host_enumerable_keys(Vm *vm, HostObject *object, KeyList *keys)
{
    TRY(add_served_keys(vm, object, keys, kJSPropertyAttributeDontEnum));
    KeyList stored = { 0 };
    TRY(ordinary_own_keys(vm, &object->function.object, &stored));
    for (uint32_t index = 0; index < stored.count; index++) {
        PropertyKey key = stored.items[index];
        PropertyDescriptor found;
        if (!key_is_symbol(key)
            && TRY(ordinary_get_own_property(vm, &object->function.object, key, &found))
            && (found.attributes & PROPERTY_ENUMERABLE))
            TRY(heap_vector_push(vm, keys, key));
    }
    return true;
}
