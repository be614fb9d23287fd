// The tree of shared structures: roots, transitions and slack tracking.
#include "runtime/objects/structure.h"

#include "runtime/objects/storage.h"
#include "runtime/objects/structure_ids.h"
#include "runtime/vm.h"

// A constructor's first objects get room to spare; later ones get what those turned out to need.
enum { TRACKED_ALLOCATIONS = 8, TRACKED_INLINE_CAPACITY = 40 };

const Structure primitive_structures[CELL_FIRST_OBJECT] = {
    [CELL_STRING] = { .type = CELL_STRING },
    [CELL_BIGINT] = { .type = CELL_BIGINT },
    [CELL_SYMBOL] = { .type = CELL_SYMBOL },
    [CELL_ACCESSOR] = { .type = CELL_ACCESSOR },
    [CELL_INTERNAL] = { .type = CELL_INTERNAL },
};

_Static_assert(offsetof(Structure, type) == 0, "cell_type reads the first byte");

void structure_set_flags(Structure *structure, uint16_t flags)
{
    const uint16_t unusual = STRUCTURE_NOT_EXTENSIBLE | STRUCTURE_SPARSE | STRUCTURE_FIXED_LENGTH;
    const Object *prototype = structure->prototype;
    bool is_plain_array = structure->type == CELL_ARRAY && !(flags & unusual) && prototype
        && (prototype->structure->flags & STRUCTURE_ARRAY_ANCESTOR);
    structure->flags
        = (flags & ~STRUCTURE_PLAIN_ARRAY) | (is_plain_array ? STRUCTURE_PLAIN_ARRAY : 0);
}

static uint32_t hash_words(const void *pointer, uint64_t word, uint32_t small)
{
    return key_hash((PropertyKey) { (uintptr_t)pointer * 31 + word + ((uint64_t)small << 48) });
}

static void set_inline_capacity(Structure *root, uint32_t capacity)
{
    root->inline_capacity = (uint8_t)capacity;
    root->size_class = (uint8_t)heap_size_class(object_size(root));
}

static Structure *root_create(
    Vm *vm, const ObjectClass *object_class, Object *prototype, uint32_t inline_capacity)
{
    Structure *root = structure_allocate(vm);
    root->type = object_class->type ? object_class->type : CELL_OBJECT;
    root->prototype = prototype;
    root->object_class = object_class;
    root->root = root;
    set_inline_capacity(root, inline_capacity);
    structure_set_flags(root,
        (object_class->is_callable ? STRUCTURE_CALLABLE : 0)
            | (object_class->intercepts ? STRUCTURE_EXOTIC : 0));
    return root;
}

// Roots and transitions.
static WeakSet *shared_structures(Vm *vm)
{
    return SUBSYSTEM_STATE(structures, &weak_set_methods);
}

static bool is_same_root(const void *cell, const void *wanted)
{
    const Structure *left = cell, *right = wanted;
    return !left->previous && left->prototype == right->prototype
        && left->object_class == right->object_class
        && left->inline_capacity == right->inline_capacity;
}

Structure *structure_root(
    Vm *vm, const ObjectClass *object_class, Object *prototype, uint32_t inline_capacity)
{
    inline_capacity = MIN(inline_capacity, MAX_INLINE_CAPACITY);
    Structure wanted = { .object_class = object_class,
        .prototype = prototype,
        .inline_capacity = (uint8_t)inline_capacity };
    uint32_t hash = hash_words(prototype, (uintptr_t)object_class, inline_capacity);
    Structure *root = weak_set_find(shared_structures(vm), hash, is_same_root, &wanted);
    if (!root) {
        if (object_class->type == CELL_ARRAY && prototype)
            object_try_to_make_array_ancestor(vm, prototype);
        root = root_create(vm, object_class, prototype, inline_capacity);
        weak_set_add(vm, shared_structures(vm), hash, root);
    }
    return root;
}

Structure *structure_for_instance(Vm *vm, Object *prototype)
{
    Structure *root = prototype->structure->instance_structure;
    if (!root) {
        if (!object_make_prototype(vm, prototype))
            return structure_root(vm, &ordinary_class, prototype, DEFAULT_INLINE_CAPACITY);
        root = root_create(vm, &ordinary_class, prototype, TRACKED_INLINE_CAPACITY);
        root->size_class = 0;
        root->countdown = TRACKED_ALLOCATIONS;
        HEAP_SET(prototype->structure->instance_structure, root);
    }
    if (root->countdown && !--root->countdown)
        set_inline_capacity(
            root, (uint32_t)round_up(root->most_inline, HEAP_GRANULE / sizeof(Value)));
    return root;
}

PropertyOffset structure_take_slot(Structure *structure)
{
    Structure *root = structure->root;
    if (structure->inline_count >= root->inline_capacity)
        return -(PropertyOffset)(sizeof(Overflow) + structure->overflow_count++ * sizeof(Value));
    size_t offset = round_up(structure->object_class->size, sizeof(Value))
        + structure->inline_count++ * sizeof(Value);
    root->most_inline = MAX(root->most_inline, structure->inline_count);
    return (PropertyOffset)offset;
}

// With no key, `detail` is the new flags; otherwise it is the new property's attributes.
typedef struct Transition {
    const Structure *from;
    PropertyKey key;
    uint16_t detail;
} Transition;

static bool is_transition(const void *cell, const void *wanted)
{
    const Structure *structure = cell;
    const Transition *transition = wanted;
    if (structure->previous != transition->from)
        return false;
    if (structure->property_count == transition->from->property_count)
        return !transition->key.bits
            && (structure->flags & ~STRUCTURE_PLAIN_ARRAY) == transition->detail;
    const Property *added = structure_property(structure, structure->property_count - 1);
    return key_equals(added->key, transition->key) && added->attributes == transition->detail;
}

static void append_shared_property(
    Vm *vm, Structure *structure, PropertyKey key, uint8_t attributes)
{
    PropertyTable *table = structure->table;
    uint32_t count = structure->property_count++;
    if (!table || table->count != count || table->capacity == count)
        HEAP_SET(structure->table, property_table_copy(vm, table, count, MAX(count, 4)));
    property_table_append(vm, structure->table,
        (Property) {
            .key = key, .offset = structure_take_slot(structure), .attributes = attributes });
}

static Structure *follow_transition(Vm *vm, Structure *from, PropertyKey key, uint16_t detail)
{
    ASSERT(!(from->flags & STRUCTURE_DICTIONARY));
    Transition transition = { from, key, detail };
    if (from->first_transition && is_transition(from->first_transition, &transition))
        return from->first_transition;
    uint32_t hash = hash_words(from, key.bits, detail);
    Structure *to = from->first_transition
        ? weak_set_find(shared_structures(vm), hash, is_transition, &transition)
        : NULL;
    if (to)
        return to;

    to = structure_allocate(vm);
    *to = *from;
    to->previous = from;
    to->first_transition = NULL;
    to->enumerator = NULL;
    to->has_lost_property = false;
    if (key.bits)
        append_shared_property(vm, to, key, (uint8_t)detail);
    else
        structure_set_flags(to, detail);

    if (from->first_transition)
        weak_set_add(vm, shared_structures(vm), hash, to);
    else
        HEAP_SET(from->first_transition, to);
    return to;
}

Structure *structure_add_property(Vm *vm, Structure *structure, PropertyKey key, uint8_t attributes)
{
    return follow_transition(vm, structure, key, attributes);
}

Structure *structure_add_flags(Vm *vm, Structure *structure, uint16_t flags)
{
    flags &= ~(structure->flags | STRUCTURE_PLAIN_ARRAY);
    if (!flags)
        return structure;
    return follow_transition(
        vm, structure, NO_KEY, (structure->flags & ~STRUCTURE_PLAIN_ARRAY) | flags);
}
