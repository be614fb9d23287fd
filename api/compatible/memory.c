// Keeping values alive, holding them weakly, and collecting them.
#include "api/core/call.h"
#include "runtime/builtins/collections/weak_refs.h"
#include "runtime/caches/cache.h"
#include "runtime/caches/compile_cache.h"
#include "runtime/heap/census.h"
#include "runtime/heap/collector.h"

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
    protected_values_remove(&group->protected_values, cell);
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

// The handle is an unscanned WeakSlot, and its references are counted as protections.

static void sweep_weak(void *slot)
{
    weak_slot_sweep(slot);
}

JSWeakRef JSWeakCreate(JSContextGroupRef handle, JSObjectRef object)
{
    static const WeakMethods methods = { .sweep = sweep_weak };
    Group *group = group_from_handle(handle);
    GROUP_LOCK_SCOPE(group);
    WeakSlot *slot = weak_slot_create(group->vm, NULL);
    if (!heap_try_add_weak_holder(group->vm, slot, &methods, NULL))
        return NULL;
    // Only now, so that no collection can miss the slot and leave it dangling.
    __atomic_store_n(&slot->target, object, __ATOMIC_RELEASE);
    protect(group, slot);
    return (JSWeakRef)slot;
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
    collector_enter_thread(); // From the load on, this thread's stack keeps the object alive.
    return __atomic_load_n(&((const WeakSlot *)weak)->target, __ATOMIC_ACQUIRE);
}

static bool collect(Vm *vm)
{
    megamorphic_cache_clear(vm);
    compile_cache_trim(vm, 1);
    heap_collect(vm);
    return true;
}

// Some hosts call this on every frame, and a collection stops all groups.
void JSGarbageCollect(JSContextRef context)
{
    if (context)
        API_CALL(context, NULL, heap_collection_is_near(vm) && collect(vm));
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
        { "heapCapacity", collector_statistics().heap_size },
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
