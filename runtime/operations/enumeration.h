// Walking an object's own enumerable properties.
#pragma once

#include "runtime/objects/array.h"

// Whether the dense elements and the table are all the object's keys but an Array's length.
static inline bool structure_stores_keys(const Structure *structure)
{
    return structure->type == CELL_ARRAY
        || (!(structure->flags & (STRUCTURE_EXOTIC | STRUCTURE_LAZY_FUNCTION))
            && !structure->object_class->own_keys);
}

// Likewise, with the string keys in the standard's order.
static inline bool structure_lists_keys(const Structure *structure)
{
    return !(structure->flags & STRUCTURE_SPARSE) && structure_stores_keys(structure);
}

// How many of the dense elements' slots to look at. Some may be holes.
static inline uint32_t object_dense_extent(const Object *object)
{
    const Elements *elements = object_elements(object);
    return elements ? MIN(elements->length, elements->capacity) : 0;
}

// The length of a typed array or a String object, which has every index below it; otherwise zero.
uint32_t object_unbroken_length(const Object *object);

// ECMA-262 #sec-enumerableownproperties, for keys: an array of strings.
Array *enumerable_own_keys(Vm *vm, Object *object);

typedef struct PropertyWalk {
    bool (*visit)(Vm *vm, void *context, PropertyKey key, Value value);
    void *context;
    bool includes_symbols;
    PropertyTable *excluded; // May be NULL.
} PropertyWalk;

// Takes the keys at the start, and visits each that is still enumerable when its turn comes.
bool walk_enumerable_properties(Vm *vm, Object *object, const PropertyWalk *walk);

// An ordinary object with no elements, whose table is short enough to walk without a poll, and
// lists only data properties that are ready to read.
bool object_is_plain_record(const Object *object);

static inline bool property_is_enumerable_name(const Property *property)
{
    return (property->attributes & PROPERTY_ENUMERABLE) && !key_is_symbol(property->key);
}
