// FinalizationRegistry. A collection only notes which targets died; a later job calls back.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/collections/weak_refs.h"
#include "runtime/execution/jobs.h"
#include "runtime/heap/ephemeron_table.h"
#include "runtime/heap/scheduler.h"

// A registration is in one ring of its registry, and in the ring of its token if it has one.
typedef enum Ring { REGISTRY_RING, TOKEN_RING, RING_COUNT } Ring;

// The head of a ring is one of these with no slot.
typedef struct Registration {
    struct Registration *next[RING_COUNT], *previous[RING_COUNT];
    WeakSlot *slot;
    Value held;
} Registration;

struct FinalizationRegistry {
    Object object;
    WeakRefs *weak_refs; // Of its VM.
    Value callback;
    Registration *watched, *dead;
    EphemeronTable *tokens; // Each value is the head of a ring, and no script sees it.
    FinalizationRegistry *next_ready;
    bool is_ready; // It is in the VM's list.
};

static const ObjectClass registry_class
    = { .name = "FinalizationRegistry", .size = sizeof(FinalizationRegistry) };

static Registration *registration_create(Vm *vm)
{
    Registration *registration = HEAP_NEW(Registration);
    for (Ring ring = 0; ring < RING_COUNT; ring++)
        registration->next[ring] = registration->previous[ring] = registration;
    return registration;
}

static void ring_link(Vm *vm, Ring ring, Registration *previous, Registration *next)
{
    HEAP_SET(previous->next[ring], next);
    HEAP_SET(next->previous[ring], previous);
}

static void ring_append(Vm *vm, Registration *head, Ring ring, Registration *registration)
{
    ring_link(vm, ring, head->previous[ring], registration);
    ring_link(vm, ring, registration, head);
}

static void ring_remove(Vm *vm, Registration *registration, Ring ring)
{
    ring_link(vm, ring, registration->previous[ring], registration->next[ring]);
    ring_link(vm, ring, registration, registration);
}

// Removes the ring's first registration from both of its rings. NULL if there is none.
static Registration *ring_take_first(Vm *vm, Registration *head, Ring ring)
{
    Registration *first = head->next[ring];
    if (first == head)
        return NULL;
    ring_remove(vm, first, REGISTRY_RING);
    ring_remove(vm, first, TOKEN_RING);
    return first;
}

static void registry_sweep(void *cell)
{
    FinalizationRegistry *registry = cell;
    Registration *head = registry->watched;
    size_t lost_count = 0;
    for (Registration *each = head->next[REGISTRY_RING]; each != head;
         each = each->next[REGISTRY_RING])
        lost_count += weak_slot_sweep(each->slot);
    // Each also has a slot, and shares its page with about one dead target.
    scheduler_note_doomed(lost_count * (2 * sizeof(Registration) + HEAP_GRANULE));
    if (lost_count && !registry->is_ready) {
        registry->is_ready = true;
        registry->next_ready = registry->weak_refs->ready_registries;
        registry->weak_refs->ready_registries = registry;
    }
}

static const WeakMethods registry_methods = { .sweep = registry_sweep, .awaits_deaths = true };

static bool cleanup_job(Vm *vm, Job *job);

static void registry_queue_cleanup(Vm *vm, FinalizationRegistry *registry)
{
    job_enqueue(
        vm, job_create(vm, cleanup_job, value_from_cell(registry), VALUE_EMPTY, VALUE_EMPTY));
}

// ECMA-262 #sec-cleanup-finalization-registry
static bool cleanup_job(Vm *vm, Job *job)
{
    FinalizationRegistry *registry = value_as_cell(job->values[0]);
    for (Registration *dead; (dead = ring_take_first(vm, registry->dead, REGISTRY_RING));) {
        if (!CALL(registry->callback, VALUE_UNDEFINED, dead->held)) {
            registry_queue_cleanup(vm, registry); // One failure does not cancel the others.
            return false;
        }
    }
    return true;
}

static void registry_gather_dead(Vm *vm, FinalizationRegistry *registry)
{
    Registration *head = registry->watched;
    for (Registration *each = head->next[REGISTRY_RING], *next; each != head; each = next) {
        next = each->next[REGISTRY_RING];
        if (!each->slot->target) {
            ring_remove(vm, each, REGISTRY_RING);
            ring_append(vm, registry->dead, REGISTRY_RING, each);
        }
    }
}

void finalization_registries_queue_cleanups(Vm *vm)
{
    FinalizationRegistry *registry = vm->weak_refs->ready_registries;
    vm->weak_refs->ready_registries = NULL;
    for (FinalizationRegistry *next; registry; registry = next) {
        next = registry->next_ready;
        registry->next_ready = NULL;
        registry->is_ready = false;
        registry_gather_dead(vm, registry);
        registry_queue_cleanup(vm, registry);
    }
}

// ECMA-262 #sec-finalization-registry.prototype.register
static Value registry_prototype_register(Vm *vm, const Arguments *args)
{
    FinalizationRegistry *registry = TRY(this_of_class(vm, args, &registry_class));
    void *target = TRY(require_weak_target(vm, argument(args, 0)));
    if (argument(args, 1) == args->values[0])
        THROW(TYPE, "The held value cannot be the target itself");
    Registration *registration = registration_create(vm);
    registration->slot = weak_slot_create(vm, target);
    registration->held = argument(args, 1);
    if (argument(args, 2) != VALUE_UNDEFINED) {
        void *token = TRY(require_weak_target(vm, args->values[2]));
        Value head = ephemeron_table_get(registry->tokens, token);
        if (!head) {
            head = value_from_cell(registration_create(vm));
            TRY(ephemeron_table_set(vm, &registry->tokens, token, head));
        }
        ring_append(vm, value_as_cell(head), TOKEN_RING, registration);
    }
    ring_append(vm, registry->watched, REGISTRY_RING, registration);
    return VALUE_UNDEFINED;
}

// ECMA-262 #sec-finalization-registry.prototype.unregister
static Value registry_prototype_unregister(Vm *vm, const Arguments *args)
{
    FinalizationRegistry *registry = TRY(this_of_class(vm, args, &registry_class));
    void *token = TRY(require_weak_target(vm, argument(args, 0)));
    Registration *head = value_as_cell(ephemeron_table_get(registry->tokens, token));
    TRY(ephemeron_table_delete(vm, registry->tokens, token));
    bool has_removed = false;
    while (head && ring_take_first(vm, head, TOKEN_RING))
        has_removed = true;
    return value_from_boolean(has_removed);
}

// ECMA-262 #sec-finalization-registry-cleanup-callback
static Value registry_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    TRY(require_callable(vm, argument(args, 0)));
    Structure *structure = TRY(structure_from_constructor(
        vm, args->new_target, INTRINSIC_finalization_registry_prototype, &registry_class));
    FinalizationRegistry *registry = object_allocate(vm, structure);
    registry->weak_refs = SUBSYSTEM_STATE(weak_refs, NULL);
    registry->callback = args->values[0];
    registry->watched = registration_create(vm);
    registry->dead = registration_create(vm);
    TRY(heap_add_weak_holder(vm, registry, &registry_methods, NULL));
    return value_from_cell(registry);
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(finalization_registry_constructor),
    BUILTIN_METHOD("register", 2, registry_prototype_register),
    BUILTIN_METHOD("unregister", 1, registry_prototype_unregister),
    BUILTIN_TAG("FinalizationRegistry"),
};

const BuiltinObject builtin_finalization_registry_prototype
    = { BUILTIN_PROPERTIES(prototype_rows) };

static const BuiltinProperty constructor_rows[]
    = { BUILTIN_PROTOTYPE(finalization_registry_prototype) };

const BuiltinObject builtin_finalization_registry_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "FinalizationRegistry",
    .length = 1,
    .call = registry_constructor,
    .is_constructor = true,
};
