// The life of an object of a host's class, and its private data.
#include "api/compatible/classes/host_object.h"

const char host_class_name[] = "CallbackObject";
const ObjectClass inert_host_class = { .name = host_class_name, .size = sizeof(HostObject) };

// The object's memory has been kept, but nothing that it pointed to.
static void finalize_object(Vm *vm, void *resource)
{
    static const Structure dead_structure
        = { .type = CELL_OBJECT, .object_class = &inert_host_class };
    HostObject *object = resource;
    object->function.object = (Object) { .structure = (Structure *)&dead_structure };
    for (const HostClass *each = object->host_class; each; each = each->parent) {
        if (each->finalize)
            WHILE_PARKED(each->finalize((JSObjectRef)object));
    }
    JSClassRelease(object->host_class);
}

HostObject *host_object_allocate(Vm *vm, JSClassRef host_class, void *private_data)
{
    static const WeakMethods methods = { .finalize = finalize_object, .keeps_resource = true };
    ClassBinding *binding = TRY(class_binding_of(vm, host_class));
    HostObject *object = object_allocate(vm, binding->structure);
    object->private_data = private_data;
    object->host_class = host_class;
    object->binding = binding;
    if (binding->object_class.is_callable) {
        object->function.code = binding->realm->native_code[host_class->construct != NULL];
        object->function.call = host_object_call;
    }
    if (host_class->finalizes) {
        TRY(heap_add_weak_holder(vm, object, &methods, object));
        JSClassRetain(host_class); // The binding may be finalized first.
    }
    return object;
}

static void initialize_from(Vm *vm, HostObject *object, const HostClass *host_class)
{
    if (host_class->parent)
        initialize_from(vm, object, host_class->parent);
    if (!host_class->initialize)
        return;
    JSContextRef context = vm_context(vm);
    JSObjectRef handle = handle_from_object(vm, object);
    Callback callback;
    callback_begin(vm, &callback);
    host_class->initialize(context, handle);
    callback_rejoin(vm, &callback);
}

void host_object_initialize(Vm *vm, HostObject *object)
{
    initialize_from(vm, object, object->host_class);
}

static HostObject *make_object(Vm *vm, JSClassRef host_class, void *private_data)
{
    HostObject *object = TRY(host_object_allocate(vm, host_class, private_data));
    host_object_initialize(vm, object);
    return object;
}

JSObjectRef JSObjectMake(JSContextRef context, JSClassRef host_class, void *private_data)
{
    if (host_class)
        return API_MAKE_OBJECT(context, NULL, make_object(vm, host_class, private_data));
    GROUP_LOCK_SCOPE(context->group);
    Vm *vm = context->group->vm;
    if (!vm_is_on_known_stack(vm))
        return NULL;
    return handle_from_object(vm, object_allocate(vm, context->realm->plain_structure));
}

void *JSObjectGetPrivate(JSObjectRef handle)
{
    const HostObject *object = host_object_from_value(value_from_handle(handle));
    return object ? object->private_data : NULL;
}

bool JSObjectSetPrivate(JSObjectRef handle, void *private_data)
{
    HostObject *object = host_object_from_value(value_from_handle(handle));
    if (object)
        object->private_data = private_data;
    return object;
}

bool JSValueIsObjectOfClass(JSContextRef context, JSValueRef value, JSClassRef wanted)
{
    const HostObject *object = host_object_from_value(value_from_handle(value));
    const HostClass *each = object ? object->host_class : NULL;
    while (each && each != wanted)
        each = each->parent;
    return each;
}
