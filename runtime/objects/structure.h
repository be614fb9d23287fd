// Structures: what objects with the same class, prototype and keys have in common.
#pragma once

#include "runtime/objects/property_table.h"

typedef struct ObjectClass ObjectClass;
typedef struct KeyEnumerator KeyEnumerator;
typedef struct ValidityCell ValidityCell;

enum {
    STRUCTURE_CALLABLE = 1 << 0, // The object starts like a Function.
    // An extensible dense Array with a writable length, whose prototype is an array ancestor.
    STRUCTURE_PLAIN_ARRAY = 1 << 1,
    STRUCTURE_NOT_EXTENSIBLE = 1 << 2,
    STRUCTURE_FROZEN_ELEMENTS = 1 << 3, // The dense elements are read-only and permanent.
    STRUCTURE_SPARSE = 1 << 4, // Index keys are in the table, and there are no dense elements.
    STRUCTURE_FIXED_LENGTH = 1 << 5, // An Array whose length is read-only.
    STRUCTURE_LAZY_FUNCTION = 1 << 6, // `length`, `name` and `prototype` are yet to be made.
    STRUCTURE_EXOTIC = 1 << 7, // The class has `intercepts`.
    // One object's own structure, changed in place. All later flags are for dictionaries.
    STRUCTURE_DICTIONARY = 1 << 8,
    STRUCTURE_PROTOTYPE = 1 << 9,
    STRUCTURE_ARRAY_ANCESTOR = 1 << 10, // With all that it inherits from, it has no elements.
    STRUCTURE_WATCHED = 1 << 11, // Caches rely on its contents: changes fire watchpoints.
    STRUCTURE_CACHED_PRESENT = 1 << 12, // Caches rely on its identity for a key that it has.
    STRUCTURE_CACHED_ABSENT = 1 << 13, // Likewise for a key that it lacks.
    STRUCTURE_UNCACHEABLE = 1 << 14, // It changed identity too often.
    STRUCTURE_GLOBAL = 1 << 15, // Each of its properties has a cell.
};

struct Structure {
    uint8_t type; // A CellType.
    uint8_t size_class; // In a root, for compiled code; zero during slack tracking.
    uint16_t flags;
    uint8_t inline_capacity; // Meaningful in a root, where slack tracking lowers it.
    uint8_t inline_count; // Inline slots in use.
    uint8_t most_inline; // In a root: the most that any descendant uses.
    union {
        uint8_t countdown; // In a root: allocations until slack is cut. In a dictionary: renewals.
        uint8_t has_lost_property; // In any other: one of its objects has.
    };
    uint32_t property_count; // Entries of `table` that belong to it, deleted ones included.
    uint32_t overflow_count;
    Object *prototype;
    const ObjectClass *object_class;
    PropertyTable *table; // Shared structures along one line of transitions share it.
    Structure *root;
    Structure *previous;
    union {
        Structure *first_transition; // Others are in the VM's weak set.
        Realm *builtin_realm; // In a dictionary with unmade properties.
    };
    Structure *instance_structure; // In a prototype: the root for objects that `new` makes.
    union {
        KeyEnumerator *enumerator; // In a shared structure.
        ValidityCell *chain_validity; // In a prototype's: for the chain that starts with it.
    };
};

// For cells that are not objects, indexed by type. Never written.
extern const Structure primitive_structures[CELL_FIRST_OBJECT];
#define PRIMITIVE_STRUCTURE(type) ((Structure *)&primitive_structures[type])

enum { MAX_INLINE_CAPACITY = 60, DEFAULT_INLINE_CAPACITY = 4 };

// The structure with no properties. Inline slots follow the class's own fields.
Structure *structure_root(
    Vm *vm, const ObjectClass *object_class, Object *prototype, uint32_t inline_capacity);

// The root for ordinary objects that a constructor makes. Each call counts as one allocation.
Structure *structure_for_instance(Vm *vm, Object *prototype);

// Where an object goes from a shared structure when it gains a key that is not an index. Objects
// of one shape can be made directly: build their structure once, then fill the slots at
// structure_property(structure, n)->offset. At most MAX_SHARED_PROPERTIES; never fails.
Structure *structure_add_property(
    Vm *vm, Structure *structure, PropertyKey key, uint8_t attributes);

enum { MAX_SHARED_PROPERTIES = 512 };

// Where an object goes from a shared structure when it gains flags.
Structure *structure_add_flags(Vm *vm, Structure *structure, uint16_t flags);

// Changes flags in place, and keeps STRUCTURE_PLAIN_ARRAY true to them.
void structure_set_flags(Structure *structure, uint16_t flags);

// Counts one more slot as used, and says where it is.
PropertyOffset structure_take_slot(Structure *structure);

// In order of creation. In a dictionary, a deleted property has no key.
static inline Property *structure_property(const Structure *structure, uint32_t index)
{
    return &structure->table->properties[index];
}

static ALWAYS_INLINE Property *structure_find(const Structure *structure, PropertyKey key)
{
    return property_table_find(structure->table, structure->property_count, key);
}
