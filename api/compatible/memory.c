// Keeping values alive, holding them weakly, and collecting them.
#include "api/core/call.h"
#include "runtime/builtins/collections/weak_refs.h"
#include "runtime/caches/cache.h"
#include "runtime/caches/compile_cache.h"
#include "runtime/heap/census.h"

#include <JavaScriptCore/JSBasePrivate.h>
#include <JavaScriptCore/JSWeakPrivate.h>

static bool handle_is_collected(JSValueRef handle)
{
    Value value = value_from_handle(handle);
    return value_is_cell(value) || handle_needs_box(value);
}

static void protect(Group *group, const void *cell)
{
    GROUP_LOCK_SCOPE(group);
    protected_values_add(group->vm, &group->protected_values, cell);
}

static void unprotect(Group *group, const void *cell)
{
    GROUP_LOCK_SCOPE(group);
    vm_hand_out(group->vm, cell); // The host may still have it in a local variable.
    protected_values_remove(group->vm, &group->protected_values, cell);
}

void JSValueProtect(JSContextRef context, JSValueRef value)
{
    if (handle_is_collected(value))
        protect(context->group, value);
}

void JSValueUnprotect(JSContextRef context, JSValueRef value)
{
    if (handle_is_collected(value))
        unprotect(context->group, value);
}

// Not scanned. Its references are counted as protections.
struct OpaqueJSWeak {
    WeakSlot slot;
    Group *group;
};

static void sweep_weak(void *weak)
{
    weak_slot_sweep(&((struct OpaqueJSWeak *)weak)->slot);
}

JSWeakRef JSWeakCreate(JSContextGroupRef handle, JSObjectRef object)
{
    static const WeakMethods methods = { .sweep = sweep_weak };
    Group *group = group_from_handle(handle);
    GROUP_LOCK_SCOPE(group);
    struct OpaqueJSWeak *weak = heap_allocate_bytes(group->vm, sizeof(*weak));
    heap_tenure(group->vm, object);
    *weak = (struct OpaqueJSWeak) { { object }, group };
    if (!heap_try_add_weak_holder(group->vm, weak, &methods, NULL))
        return NULL;
    protect(group, weak);
    return weak;
}

void JSWeakRetain(JSContextGroupRef group, JSWeakRef weak)
{
    protect(group_from_handle(group), weak);
}

void JSWeakRelease(JSContextGroupRef group, JSWeakRef weak)
{
    unprotect(group_from_handle(group), weak);
}

JSObjectRef JSWeakGetObject(JSWeakRef weak)
{
    GROUP_LOCK_SCOPE(weak->group);
    return handle_from_object(weak->group->vm, weak->slot.target);
}

static bool collect(Vm *vm)
{
    megamorphic_cache_clear(vm);
    compile_cache_trim(vm, 1);
    heap_collect(vm);
    return true;
}

// Some hosts call this on every frame, so it collects only if that is nearly due.
void JSGarbageCollect(JSContextRef context)
{
    if (context)
        API_CALL(context, NULL, (heap_catch_up(vm), true));
}

void JSSynchronousGarbageCollectForDebugging(JSContextRef context)
{
    if (context)
        API_CALL(context, NULL, collect(vm));
}

static Object *describe_memory(Vm *vm)
{
    const Group *group = vm_group(vm);
    Census census;
    vm_clear_dead_registers(vm);
    if (!census_take(vm, NULL, &census))
        return NULL;
    block_set_release(&census.blocks);
    size_t context_count = 0;
    for (const Context *each = group->retained_contexts; each; each = each->next)
        context_count++;
    const struct {
        const char *name;
        uint64_t amount;
    } rows[] = {
        { "heapSize", census.heap_bytes },
        { "heapCapacity", heap_statistics().size },
        { "extraMemorySize", census.external_bytes },
        { "objectCount", census.block_count },
        { "protectedObjectCount", group->protected_values.count + context_count },
        { "protectedGlobalObjectCount", context_count },
    };
    Object *object = object_create_plain(vm);
    for (size_t index = 0; index < COUNT_OF(rows); index++)
        TRY(create_data_property(vm, object, key_from_ascii(vm, rows[index].name),
            value_from_int64((int64_t)rows[index].amount)));
    return object;
}

JSObjectRef JSGetMemoryUsageStatistics(JSContextRef context)
{
    return API_OBJECT(context, NULL, describe_memory(vm));
}
