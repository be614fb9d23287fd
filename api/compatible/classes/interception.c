// Reads, writes and deletes the properties that a host's class serves. Each class along the chain
// is asked in turn, first its callback and then its static tables; stored properties come last.
#include "api/compatible/classes/interception.h"

#include "api/compatible/classes/symbols.h"
#include "api/core/host_string.h"
#include "runtime/caches/cache.h"
#include "runtime/errors.h"

// One property operation, in the terms that callbacks take.
typedef struct Request {
    JSContextRef context;
    JSObjectRef object;
    JSStringRef name; // Only if the class has callbacks for any name.
    const ClassBinding *chain; // NULL for a symbol, which callbacks never see.
} Request;

static Request request_create(Vm *vm, Object *object, PropertyKey key)
{
    const HostObject *host = (HostObject *)object;
    Request request = { .context = vm_context(vm), .object = handle_from_object(vm, object) };
    if (key_is_symbol(key))
        return request;
    request.chain = host->binding;
    if (host->host_class->serves_any_name)
        request.name = host_string_from_string(vm, value_as_string(key_to_value(vm, key)));
    return request;
}

#define REQUEST(request) \
    Request request = TRY(request_create(vm, object, key)); \
    STACK_CLEANUP(cleanup, vm_host_stack(vm), host_string_release_at, &request.name)

static const StaticMember *find_member(const ClassBinding *binding, PropertyKey key)
{
    for (uint32_t index = 0; index < binding->host_class->own_count; index++) {
        if (key_equals(binding->keys[index], key))
            return &binding->host_class->members[index];
    }
    return NULL;
}

static bool host_intercepts(const ObjectClass *object_class, PropertyKey key)
{
    const ClassBinding *binding = (const ClassBinding *)object_class;
    if (key_is_symbol(key))
        return host_class_serves_symbol(binding->host_class, key);
    if (binding->host_class->serves_any_name)
        return true;
    while (binding && !find_member(binding, key))
        binding = binding->parent;
    return binding;
}

// Empty if the getter declines.
static Value call_getter(
    Vm *vm, const Request *request, JSObjectGetPropertyCallback getter, JSStringRef name)
{
    JSValueRef result
        = getter ? CALL_HOST(getter(request->context, request->object, name, exception)) : NULL;
    return result ? value_from_handle(result) : VALUE_EMPTY;
}

// The value of a property that a hasProperty callback has vouched for.
static Value get_promised(Vm *vm, const Request *request, PropertyKey key)
{
    for (const ClassBinding *each = request->chain; each; each = each->parent) {
        Value value = TRY(call_getter(vm, request, each->host_class->get_property, request->name));
        if (value)
            return value;
    }
    THROW(REFERENCE, "The host says that it has the property '%K', but gives no value for it", key);
}

// Without `result`, it calls no getter that hasProperty can spare.
static bool host_get_own_property(
    Vm *vm, Object *object, PropertyKey key, PropertyDescriptor *result)
{
    REQUEST(request);
    PropertyDescriptor unwanted, *found = result ? result : &unwanted;
    for (const ClassBinding *each = request.chain; each; each = each->parent) {
        const HostClass *host_class = each->host_class;
        Value value = VALUE_EMPTY;
        if (!host_class->has_property)
            value = TRY(call_getter(vm, &request, host_class->get_property, request.name));
        else if (TRY(CALL_HOST(
                     host_class->has_property(request.context, request.object, request.name))))
            value = result ? TRY(get_promised(vm, &request, key)) : VALUE_UNDEFINED;
        const StaticMember *member = value ? NULL : find_member(each, key);
        if (member && member->call) {
            if (!TRY(ordinary_get_own_property(vm, object, key, found)))
                TRY(host_method_install(vm, object, key, member));
            break;
        }
        if (member)
            value = TRY(call_getter(vm, &request, member->get, member->name));
        if (value) {
            *found = data_descriptor(value,
                attributes_from_host(member ? member->attributes : 0) | PROPERTY_CONFIGURABLE);
            return true;
        }
    }
    if (TRY(ordinary_get_own_property(vm, object, key, found)))
        return true;
    if (request.chain)
        return false;
    Value value = TRY(host_class_symbol_value(vm, ((HostObject *)object)->host_class, key));
    *found = data_descriptor(value, PROPERTY_HIDDEN);
    return true;
}

static bool host_has_property(Vm *vm, Object *object, PropertyKey key)
{
    TRY(vm_check_stack(vm));
    return TRY(host_get_own_property(vm, object, key, NULL))
        || (object->structure->prototype
            && object_has_property(vm, object->structure->prototype, key));
}

// The ordinary [[Set]], but blind to what hosts serve: a write must not call their getters.
static bool set_stored(Vm *vm, Object *object, PropertyKey key, Value value, Value receiver)
{
    PropertyDescriptor found = data_descriptor(value, PROPERTY_DEFAULT), fresh = found;
    Object *holder = object;
    for (; holder; holder = holder->structure->prototype) {
        bool is_host = host_object_from_value(value_from_cell(holder));
        if (!is_host && object_intercepts(holder, key) && holder->structure->object_class->set)
            return vm_check_stack(vm) && object_set(vm, holder, key, value, receiver);
        if (TRY((is_host ? ordinary_get_own_property : object_get_own_property)(
                vm, holder, key, &found)))
            break;
    }
    if (descriptor_is_accessor(&found) || receiver != value_from_cell(object))
        return ordinary_set_with_descriptor(vm, key, value, receiver, &found);
    return (found.attributes & PROPERTY_WRITABLE)
        && ordinary_define_own_property(
            vm, object, key, holder == object ? &(PropertyDescriptor) { .value = value } : &fresh);
}

static bool call_setter(Vm *vm, const Request *request, JSObjectSetPropertyCallback setter,
    JSStringRef name, Value value)
{
    JSValueRef handle = handle_from_value(vm, value);
    return setter && CALL_HOST(setter(request->context, request->object, name, handle, exception));
}

static bool host_set(Vm *vm, Object *object, PropertyKey key, Value value, Value receiver)
{
    if (receiver != value_from_cell(object))
        return set_stored(vm, object, key, value, receiver);
    REQUEST(request);
    for (const ClassBinding *each = request.chain; each; each = each->parent) {
        if (TRY(call_setter(vm, &request, each->host_class->set_property, request.name, value)))
            return true;
        const StaticMember *member = find_member(each, key);
        // A write to a read-only member is dropped in silence, even in strict code.
        if (member
            && ((member->attributes & kJSPropertyAttributeReadOnly)
                || TRY(call_setter(vm, &request, member->set, member->name, value))))
            return true;
    }
    return set_stored(vm, object, key, value, receiver);
}

static bool host_delete_property(Vm *vm, Object *object, PropertyKey key)
{
    REQUEST(request);
    for (const ClassBinding *each = request.chain; each; each = each->parent) {
        JSObjectDeletePropertyCallback callback = each->host_class->delete_property;
        if (callback
            && TRY(CALL_HOST(callback(request.context, request.object, request.name, exception))))
            return true;
        const StaticMember *member = find_member(each, key);
        if (member)
            return !(member->attributes & kJSPropertyAttributeDontDelete);
    }
    return ordinary_delete(vm, object, key);
}

const ObjectClass intercepting_host_class = {
    .name = host_class_name,
    .size = sizeof(HostObject),
    .intercepts = host_intercepts,
    .get_own_property = host_get_own_property,
    .define_own_property = ordinary_define_own_property,
    .delete_property = host_delete_property,
    .has_property = host_has_property,
    .set = host_set,
    .own_keys = host_own_keys,
};
