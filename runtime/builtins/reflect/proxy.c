// A proxy's internal methods: ECMA-262 #sec-proxy-object-internal-methods-and-internal-slots.
#include "runtime/builtins/reflect/proxy.h"

#include "runtime/builtins/object/object.h"
#include "runtime/caches/cache.h"
#include "runtime/caches/probes.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/limits/bulk.h"
#include "runtime/objects/elements.h"
#include "runtime/operations/conversions.h"

// Taken before any script runs, since a trap may revoke its own proxy.
typedef struct Trap {
    Object *target;
    Value handler, function;
    PropertyKey name;
} Trap;

#define CALL_TRAP(trap, ...) \
    CALL((trap).function, (trap).handler, value_from_cell((trap).target), ##__VA_ARGS__)

// Not a tail call: proxies can form a cycle, which only running out of stack brings to an end.
#define FORWARD(call) TRY(call)

Object *proxy_target(Vm *vm, const Proxy *proxy)
{
    if (!proxy->target)
        THROW(TYPE, "The proxy has been revoked");
    return proxy->target;
}

// Returns whether the handler has the trap.
static ALWAYS_INLINE bool trap_find(Vm *vm, Object *object, PropertyKey name, Trap *trap)
{
    const Proxy *proxy = (Proxy *)object;
    *trap = (Trap) { .handler = value_from_cell(proxy->handler), .name = name };
    // Checking a trap's answer asks the target again, so nested proxies take exponential time.
    TRY(vm_check_stack(vm) && bulk_poll(vm));
    trap->target = TRY(proxy_target(vm, proxy));
    const CacheEntry *entry = megamorphic_find(vm, ACCESS_GET, proxy->handler->structure, name);
    trap->function = entry ? cache_entry_read(entry, proxy->handler) : VALUE_NULL;
    if (trap->function != VALUE_UNDEFINED && !value_is_callable(trap->function))
        trap->function = TRY(get_method(vm, trap->handler, name));
    return trap->function != VALUE_UNDEFINED;
}

static COLD bool trap_reject(Vm *vm, const Trap *trap, const char *problem)
{
    THROW(TYPE, "The proxy's '%K' trap %s", trap->name, problem);
}

static COLD bool trap_reject_key(Vm *vm, const Trap *trap, PropertyKey key, const char *reason)
{
    THROW(TYPE, "The proxy's '%K' trap misreported property '%K': %s", trap->name, key, reason);
}

static Object *proxy_get_prototype(Vm *vm, Object *proxy)
{
    Trap trap;
    if (!TRY(trap_find(vm, proxy, KEY(getPrototypeOf), &trap)))
        return FORWARD(object_get_prototype(vm, trap.target));
    Object *prototype = TRY(require_prototype(vm, TRY(CALL_TRAP(trap))));
    if (TRY(object_is_extensible(vm, trap.target))
        || prototype == TRY(object_get_prototype(vm, trap.target)))
        return prototype;
    trap_reject(vm, &trap, "must give the prototype of a target that is not extensible");
    return NULL;
}

static bool proxy_set_prototype(Vm *vm, Object *proxy, Object *prototype)
{
    Trap trap;
    if (!TRY(trap_find(vm, proxy, KEY(setPrototypeOf), &trap)))
        return FORWARD(object_set_prototype(vm, trap.target, prototype));
    if (!to_boolean(TRY(CALL_TRAP(trap, value_from_object_or_null(prototype)))))
        return false;
    return TRY(object_is_extensible(vm, trap.target))
        || prototype == TRY(object_get_prototype(vm, trap.target))
        || trap_reject(vm, &trap, "cannot change the prototype of a target that is not extensible");
}

static bool proxy_is_extensible(Vm *vm, Object *proxy)
{
    Trap trap;
    if (!TRY(trap_find(vm, proxy, KEY(isExtensible), &trap)))
        return FORWARD(object_is_extensible(vm, trap.target));
    bool is_extensible = to_boolean(TRY(CALL_TRAP(trap)));
    if (is_extensible != TRY(object_is_extensible(vm, trap.target)))
        return trap_reject(vm, &trap, "must agree with the target");
    return is_extensible;
}

static bool proxy_prevent_extensions(Vm *vm, Object *proxy)
{
    Trap trap;
    if (!TRY(trap_find(vm, proxy, KEY(preventExtensions), &trap)))
        return FORWARD(object_prevent_extensions(vm, trap.target));
    if (!to_boolean(TRY(CALL_TRAP(trap))))
        return false;
    return !TRY(object_is_extensible(vm, trap.target))
        || trap_reject(vm, &trap, "reported success, but the target is still extensible");
}

// The checks for a trap that says a property is absent.
static bool trap_may_hide(Vm *vm, const Trap *trap, PropertyKey key)
{
    PropertyDescriptor actual;
    if (!TRY(object_get_own_property(vm, trap->target, key, &actual)))
        return true;
    if (!(actual.attributes & PROPERTY_CONFIGURABLE))
        return trap_reject_key(vm, trap, key, "the target has it, and it is not configurable");
    return TRY(object_is_extensible(vm, trap->target))
        || trap_reject_key(vm, trap, key, "the target has it, and is not extensible");
}

// The checks for a trap that says a property fits a descriptor. `actual` may be NULL.
static bool trap_may_claim(Vm *vm, const Trap *trap, PropertyKey key, bool is_extensible,
    const PropertyDescriptor *claimed, const PropertyDescriptor *actual)
{
    if (!TRY(descriptor_is_compatible(vm, is_extensible, claimed, actual)))
        return trap_reject_key(vm, trap, key, "the descriptor is incompatible with the target");
    uint8_t denied = claimed->present & ~claimed->attributes;
    if (!actual || (actual->attributes & PROPERTY_CONFIGURABLE)) {
        return !(denied & PROPERTY_CONFIGURABLE)
            || trap_reject_key(vm, trap, key, "the target lacks it, or it is configurable there");
    }
    return !(denied & actual->attributes & PROPERTY_WRITABLE)
        || trap_reject_key(vm, trap, key, "it is writable in the target");
}

// ECMA-262 #sec-completepropertydescriptor
static PropertyDescriptor descriptor_complete(const PropertyDescriptor *given)
{
    if (!descriptor_is_accessor(given))
        return data_descriptor(given->value ?: VALUE_UNDEFINED, given->attributes);
    return accessor_descriptor(
        given->getter ?: VALUE_UNDEFINED, given->setter ?: VALUE_UNDEFINED, given->attributes);
}

static bool proxy_get_own_property(
    Vm *vm, Object *proxy, PropertyKey key, PropertyDescriptor *result)
{
    Trap trap;
    if (!TRY(trap_find(vm, proxy, KEY(getOwnPropertyDescriptor), &trap)))
        return FORWARD(object_get_own_property(vm, trap.target, key, result));
    Value answer = TRY(CALL_TRAP(trap, key_to_value(vm, key)));
    if (answer == VALUE_UNDEFINED) {
        trap_may_hide(vm, &trap, key);
        return false;
    }
    if (!value_is_object(answer))
        return trap_reject(vm, &trap, "must give an object or undefined");
    PropertyDescriptor actual, given;
    bool exists = TRY(object_get_own_property(vm, trap.target, key, &actual));
    bool is_extensible = TRY(object_is_extensible(vm, trap.target));
    TRY(to_property_descriptor(vm, answer, &given));
    *result = descriptor_complete(&given);
    return trap_may_claim(vm, &trap, key, is_extensible, result, exists ? &actual : NULL);
}

static bool proxy_define_own_property(
    Vm *vm, Object *proxy, PropertyKey key, const PropertyDescriptor *descriptor)
{
    Trap trap;
    if (!TRY(trap_find(vm, proxy, KEY(defineProperty), &trap)))
        return FORWARD(object_define_own_property(vm, trap.target, key, descriptor));
    Value description = from_property_descriptor(vm, descriptor);
    if (!to_boolean(TRY(CALL_TRAP(trap, key_to_value(vm, key), description))))
        return false;
    PropertyDescriptor actual;
    bool exists = TRY(object_get_own_property(vm, trap.target, key, &actual));
    bool is_extensible = TRY(object_is_extensible(vm, trap.target));
    return trap_may_claim(vm, &trap, key, is_extensible, descriptor, exists ? &actual : NULL);
}

static bool finish_has(Vm *vm, const Trap *trap, PropertyKey key, Value answer)
{
    if (to_boolean(answer))
        return true;
    trap_may_hide(vm, trap, key);
    return false;
}

static bool proxy_has_property(Vm *vm, Object *proxy, PropertyKey key)
{
    Trap trap;
    if (!TRY(trap_find(vm, proxy, KEY(has), &trap)))
        return FORWARD(object_has_property(vm, trap.target, key));
    return finish_has(vm, &trap, key, TRY(CALL_TRAP(trap, key_to_value(vm, key))));
}

// The checks for a trap that says a property has a value, after a get or a set.
static bool trap_may_hold(Vm *vm, const Trap *trap, PropertyKey key, Value value, bool is_set)
{
    const Structure *structure = trap->target->structure;
    if (structure->object_class == &ordinary_class && !key_is_index(key)) {
        const Property *property = structure_find(structure, key);
        if (!property || property_leaves_trap_free(property, false))
            return true;
    }
    PropertyDescriptor actual;
    if (!TRY(object_get_own_property(vm, trap->target, key, &actual))
        || (actual.attributes & (PROPERTY_CONFIGURABLE | PROPERTY_WRITABLE)))
        return true;
    if (actual.value) {
        return TRY(same_value(vm, value, actual.value))
            || trap_reject_key(vm, trap, key, "it has another, fixed value in the target");
    }
    if (is_set) {
        return actual.setter != VALUE_UNDEFINED
            || trap_reject_key(vm, trap, key, "it has no setter in the target");
    }
    return actual.getter != VALUE_UNDEFINED || value == VALUE_UNDEFINED
        || trap_reject_key(vm, trap, key, "it has no getter in the target");
}

static Value proxy_get(Vm *vm, Object *proxy, PropertyKey key, Value receiver)
{
    Trap trap;
    if (!TRY(trap_find(vm, proxy, KEY(get), &trap)))
        return FORWARD(object_get_with_receiver(vm, trap.target, key, receiver));
    Value value = TRY(CALL_TRAP(trap, key_to_value(vm, key), receiver));
    TRY(trap_may_hold(vm, &trap, key, value, false));
    return value;
}

static bool finish_set(Vm *vm, const Trap *trap, PropertyKey key, Value value, Value answer)
{
    return to_boolean(answer) && trap_may_hold(vm, trap, key, value, true);
}

static bool proxy_set(Vm *vm, Object *proxy, PropertyKey key, Value value, Value receiver)
{
    Trap trap;
    if (!TRY(trap_find(vm, proxy, KEY(set), &trap)))
        return FORWARD(object_set(vm, trap.target, key, value, receiver));
    return finish_set(
        vm, &trap, key, value, TRY(CALL_TRAP(trap, key_to_value(vm, key), value, receiver)));
}

Value runtime_finish_has_trap(Vm *vm, const Value *values, uint32_t count)
{
    Trap trap = { .target = value_as_object(values[0]), .name = KEY(has) };
    PropertyKey key = TRY(to_property_key(vm, values[1]));
    return value_from_boolean(TRY(finish_has(vm, &trap, key, values[2])));
}

Value runtime_finish_get_trap(Vm *vm, const Value *values, uint32_t count)
{
    Trap trap = { .target = value_as_object(values[0]), .name = KEY(get) };
    PropertyKey key = TRY(to_property_key(vm, values[1]));
    TRY(trap_may_hold(vm, &trap, key, values[2], false));
    return values[2];
}

Value runtime_finish_set_trap(Vm *vm, const Value *values, uint32_t count)
{
    Trap trap = { .target = value_as_object(values[0]), .name = KEY(set) };
    PropertyKey key = TRY(to_property_key(vm, values[1]));
    if (!TRY(finish_set(vm, &trap, key, values[3], values[2])) && values[5] == VALUE_TRUE)
        TRY(throw_refused_set(vm, values[4], key));
    return VALUE_UNDEFINED;
}

bool probe_trap_is_free(Vm *vm, const Object *target, Value key, Value says_absent)
{
    const Structure *structure = target->structure;
    bool is_array = structure->flags & STRUCTURE_PLAIN_ARRAY;
    if ((structure->object_class != &ordinary_class && !is_array)
        || (structure->flags & STRUCTURE_NOT_EXTENSIBLE))
        return false;
    // Its elements are dense, so only its other properties can be fixed. Its length is writable.
    if (is_array && !structure->property_count && says_absent == VALUE_FALSE)
        return true;
    if (value_is_string(key) && !(value_as_string(key)->bits & STRING_ATOM))
        key = key_find_interned(vm, key);
    if (!value_is_atom_or_symbol(key))
        return value_is_int32(key) && !(structure->flags & STRUCTURE_SPARSE);
    PropertyKey name = key_from_cell(value_as_cell(key));
    const Property *property = structure_find(structure, name);
    return property ? property_leaves_trap_free(property, says_absent == VALUE_TRUE)
                    : !object_intercepts(target, name);
}

bool probe_stores_through(Vm *vm, Value receiver, const Object *object)
{
    const Proxy *proxy = value_as_cell(receiver);
    if (!value_has_type(receiver, CELL_PROXY) || proxy->target != object)
        return receiver == value_from_cell(object);
    Value handler = value_from_cell(proxy->handler);
    return probe_get(vm, handler, KEY(getOwnPropertyDescriptor).bits) == VALUE_UNDEFINED
        && probe_get(vm, handler, KEY(defineProperty).bits) == VALUE_UNDEFINED;
}

static bool proxy_delete(Vm *vm, Object *proxy, PropertyKey key)
{
    Trap trap;
    if (!TRY(trap_find(vm, proxy, KEY(deleteProperty), &trap)))
        return FORWARD(object_delete(vm, trap.target, key));
    return to_boolean(TRY(CALL_TRAP(trap, key_to_value(vm, key)))) && trap_may_hide(vm, &trap, key);
}

// ECMA-262 #sec-createlistfromarraylike, for property keys.
static bool trap_read_keys(Vm *vm, const Trap *trap, Value answer, KeyList *keys)
{
    if (!value_is_object(answer))
        return trap_reject(vm, trap, "must give an object");
    uint64_t length = TRY(length_of_array_like(vm, value_as_object(answer)));
    for (uint64_t index = 0; index < length; index++) {
        TRY(vm_poll(vm));
        Value item = TRY(object_get_index(vm, value_as_object(answer), index));
        if (!value_is_string(item) && !value_is_symbol(item))
            return trap_reject(vm, trap, "must give only strings and symbols");
        PropertyKey key = TRY(to_property_key(vm, item));
        TRY(heap_vector_push(vm, keys, key));
    }
    return true;
}

static bool trap_may_list(Vm *vm, const Trap *trap, PropertyTable *listed)
{
    bool is_extensible = TRY(object_is_extensible(vm, trap->target));
    KeyList actual_keys = { 0 };
    TRY(object_own_keys(vm, trap->target, &actual_keys));
    PropertyKey omitted = NO_KEY;
    for (uint32_t index = 0; index < actual_keys.count; index++) {
        PropertyKey key = actual_keys.items[index];
        PropertyDescriptor actual;
        bool is_permanent = TRY(object_get_own_property(vm, trap->target, key, &actual))
            && !(actual.attributes & PROPERTY_CONFIGURABLE);
        if ((is_permanent || !is_extensible) && !property_table_find(listed, listed->count, key))
            omitted = key;
    }
    if (omitted.bits)
        return trap_reject_key(vm, trap, omitted, "the target has it, and it cannot be left out");
    return is_extensible || listed->count == actual_keys.count
        || trap_reject(vm, trap, "cannot add keys to a target that is not extensible");
}

static bool proxy_own_keys(Vm *vm, Object *proxy, KeyList *keys)
{
    Trap trap;
    if (!TRY(trap_find(vm, proxy, KEY(ownKeys), &trap)))
        return FORWARD(object_own_keys(vm, trap.target, keys));
    uint32_t start = keys->count;
    TRY(trap_read_keys(vm, &trap, TRY(CALL_TRAP(trap)), keys));
    PropertyTable *listed = TRY(property_table_copy(vm, NULL, 0, keys->count - start));
    for (uint32_t index = start; index < keys->count; index++) {
        PropertyKey key = keys->items[index];
        if (property_table_find(listed, listed->count, key))
            return trap_reject_key(vm, &trap, key, "it is listed twice");
        property_table_append(vm, listed, (Property) { .key = key });
    }
    return trap_may_list(vm, &trap, listed);
}

static Value proxy_construct(Vm *vm, const Arguments *args)
{
    Trap trap;
    if (!TRY(trap_find(vm, value_as_object(args->callee), KEY(construct), &trap))) {
        return construct(
            vm, value_from_cell(trap.target), args->new_target, args->count, args->values);
    }
    Value list = value_from_cell(TRY(array_from_values(vm, args->values, args->count)));
    Value object = TRY(CALL_TRAP(trap, list, args->new_target));
    return value_is_object(object) ? object : trap_reject(vm, &trap, "must give an object");
}

// It keeps its frame, so that a proxy that is its own trap runs out of stack instead of looping.
static Value proxy_call(Vm *vm, const Arguments *args)
{
    if (args->new_target != VALUE_UNDEFINED)
        return proxy_construct(vm, args);
    Trap trap;
    if (!TRY(trap_find(vm, value_as_object(args->callee), KEY(apply), &trap))) {
        return call_forward(
            vm, args, value_from_cell(trap.target), args->this_value, args->count, args->values);
    }
    Value list = value_from_cell(TRY(array_from_values(vm, args->values, args->count)));
    return CALL_TRAP(trap, args->this_value, list);
}

static bool proxy_intercepts(const ObjectClass *object_class, PropertyKey key)
{
    return true;
}

// clang-format off
#define PROXY_CLASS(callable) { \
    .name = "Proxy", \
    .size = sizeof(Proxy), \
    .type = CELL_PROXY, \
    .is_callable = callable, \
    .intercepts = proxy_intercepts, \
    .get_own_property = proxy_get_own_property, \
    .define_own_property = proxy_define_own_property, \
    .delete_property = proxy_delete, \
    .has_property = proxy_has_property, \
    .get = proxy_get, \
    .set = proxy_set, \
    .own_keys = proxy_own_keys, \
    .get_prototype = proxy_get_prototype, \
    .set_prototype = proxy_set_prototype, \
    .is_extensible = proxy_is_extensible, \
    .prevent_extensions = proxy_prevent_extensions, \
}
// clang-format on

static const ObjectClass proxy_classes[] = { PROXY_CLASS(false), PROXY_CLASS(true) };

Proxy *proxy_create(Vm *vm, Object *target, Object *handler)
{
    bool is_callable = value_is_callable(value_from_cell(target));
    Structure *structure = structure_root(vm, &proxy_classes[is_callable], NULL, 0);
    Proxy *proxy = is_callable ? callable_allocate(
                       vm, structure, proxy_call, value_is_constructor(value_from_cell(target)))
                               : object_allocate(vm, structure);
    proxy->target = target;
    proxy->handler = handler;
    return proxy;
}
