// WeakRef, and the targets that it keeps alive until the end of a job.
#include "runtime/builtins/collections/weak_refs.h"

#include "runtime/builtins/builtin.h"

static bool can_be_held_weakly(Value value)
{
    return value_is_object(value)
        || (value_is_symbol(value) && !(value_as_symbol(value)->bits & SYMBOL_REGISTERED));
}

void *require_weak_target(Vm *vm, Value value)
{
    if (!can_be_held_weakly(value))
        THROW(TYPE, "%V cannot be held weakly: only objects and unregistered symbols can", value);
    return value_as_cell(value);
}

WeakSlot *weak_slot_create(Vm *vm, void *target)
{
    WeakSlot *slot = heap_allocate_bytes(vm, sizeof(WeakSlot));
    heap_tenure(vm, target);
    slot->target = target;
    return slot;
}

bool weak_slot_sweep(WeakSlot *slot)
{
    if (!slot->target || heap_is_marked(slot->target))
        return false;
    slot->target = NULL;
    return true;
}

struct WeakRef {
    Object object;
    WeakSlot *slot;
    void *kept_target; // Set while it is in the VM's list.
    WeakRef *next_kept;
};

static const ObjectClass weak_ref_class = { .name = "WeakRef", .size = sizeof(WeakRef) };

static void weak_ref_sweep(void *cell)
{
    weak_slot_sweep(((WeakRef *)cell)->slot);
}

static const WeakMethods weak_ref_methods = { .sweep = weak_ref_sweep };

// ECMA-262 #sec-weakrefderef
static Value weak_ref_keep_target(Vm *vm, WeakRef *reference)
{
    void *target = reference->slot->target;
    if (!target)
        return VALUE_UNDEFINED;
    if (!reference->kept_target) {
        WeakRefs *state = SUBSYSTEM_STATE(weak_refs, NULL);
        HEAP_SET(reference->kept_target, target);
        HEAP_SET(reference->next_kept, state->kept);
        HEAP_SET(state->kept, reference);
    }
    return value_from_cell(target);
}

void weak_refs_end_job(Vm *vm)
{
    WeakRefs *state = vm->weak_refs;
    if (LIKELY(!state))
        return;
    for (WeakRef *reference; (reference = state->kept);) {
        HEAP_SET(state->kept, reference->next_kept);
        reference->next_kept = NULL;
        reference->kept_target = NULL;
    }
    if (UNLIKELY(state->ready_registries))
        finalization_registries_queue_cleanups(vm);
}

// ECMA-262 #sec-weak-ref-target
static Value weak_ref_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    void *target = TRY(require_weak_target(vm, argument(args, 0)));
    Structure *structure = TRY(structure_from_constructor(
        vm, args->new_target, INTRINSIC_weak_ref_prototype, &weak_ref_class));
    WeakRef *reference = object_allocate(vm, structure);
    reference->slot = weak_slot_create(vm, target);
    TRY(heap_add_weak_holder(vm, reference, &weak_ref_methods, NULL));
    weak_ref_keep_target(vm, reference);
    return value_from_cell(reference);
}

static Value weak_ref_prototype_deref(Vm *vm, const Arguments *args)
{
    return weak_ref_keep_target(vm, TRY(this_of_class(vm, args, &weak_ref_class)));
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(weak_ref_constructor),
    BUILTIN_METHOD("deref", 0, weak_ref_prototype_deref),
    BUILTIN_TAG("WeakRef"),
};

const BuiltinObject builtin_weak_ref_prototype = { BUILTIN_PROPERTIES(prototype_rows) };

static const BuiltinProperty constructor_rows[] = { BUILTIN_PROTOTYPE(weak_ref_prototype) };

const BuiltinObject builtin_weak_ref_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "WeakRef",
    .length = 1,
    .call = weak_ref_constructor,
    .is_constructor = true,
};
