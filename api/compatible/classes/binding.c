// Gives a host's class its prototype, structure and keys in a realm.
#include "api/compatible/classes/binding.h"

#include "api/compatible/classes/interception.h"
#include "api/core/host_string.h"

static void release_class(Vm *vm, void *host_class)
{
    JSClassRelease(host_class);
}

static void sweep_bindings(void *group)
{
    weak_set_sweep(&((Group *)group)->class_bindings);
}

static bool make_prototype(Vm *vm, ClassBinding *binding)
{
    const HostClass *host_class = binding->host_class;
    HEAP_SET(binding->prototype, INTRINSIC(object_prototype));
    if (!host_class->has_prototype)
        return true;
    Object *inherited = binding->parent ? binding->parent->prototype : binding->prototype;
    HostObject *prototype
        = object_allocate(vm, structure_root(vm, &inert_host_class, inherited, 0));
    prototype->binding = binding;
    HEAP_SET(binding->prototype, &prototype->function.object);
    for (uint32_t index = host_class->own_count; index < host_class->member_count; index++)
        TRY(host_method_install(
            vm, binding->prototype, binding->keys[index], &host_class->members[index]));
    return true;
}

static ClassBinding *binding_create(Vm *vm, JSClassRef host_class)
{
    static const WeakMethods methods = { .finalize = release_class };
    ClassBinding *binding = TRY(heap_try_allocate(
        vm, sizeof(ClassBinding) + (uint64_t)host_class->member_count * sizeof(PropertyKey)));
    TRY(heap_add_weak_holder(vm, binding, &methods, host_class));
    binding->host_class = JSClassRetain(host_class);
    HEAP_SET(binding->realm, vm_realm(vm));
    if (host_class->parent)
        HEAP_SET(binding->parent, TRY(class_binding_of(vm, host_class->parent)));
    for (uint32_t index = 0; index < host_class->member_count; index++)
        HEAP_SET(binding->keys[index], TRY(key_from_host(vm, host_class->members[index].name)));
    TRY(make_prototype(vm, binding));
    binding->object_class = intercepting_host_class;
    binding->object_class.is_callable = host_class->call || host_class->construct;
    HEAP_SET(binding->structure, structure_root(vm, &binding->object_class, binding->prototype, 0));
    return binding;
}

static bool binding_matches(const void *cell, const void *wanted)
{
    const ClassBinding *left = cell, *right = wanted;
    return left->host_class == right->host_class && left->realm == right->realm;
}

ClassBinding *class_binding_of(Vm *vm, JSClassRef host_class)
{
    static const WeakMethods table_methods = { .sweep = sweep_bindings };
    Group *group = vm_group(vm);
    ClassBinding wanted = { .host_class = host_class, .realm = vm_realm(vm) };
    uint32_t hash
        = key_hash((PropertyKey) { (uintptr_t)host_class * 31 + (uintptr_t)wanted.realm });
    ClassBinding *binding = weak_set_find(&group->class_bindings, hash, binding_matches, &wanted);
    if (binding)
        return binding;
    binding = TRY(binding_create(vm, host_class));
    if (!group->class_bindings.capacity)
        TRY(heap_add_weak_holder(vm, group, &table_methods, NULL));
    weak_set_add(vm, &group->class_bindings, hash, binding);
    return binding;
}
