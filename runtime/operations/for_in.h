// The keys that for...in visits.
#pragma once

#include "runtime/objects/storage.h"

// A CELL_INTERNAL. A shared structure may keep one for all its objects.
struct KeyEnumerator {
    Structure *structure;
    // While the object has this structure, every key is still there. NULL if that cannot be known.
    const Structure *unchanged_structure;
    const ValidityCell *validity; // Of the prototype chain, once a structure keeps it.
    uint32_t count;
    Value keys[]; // Atoms, and numbers for array indices. With `unchanged_structure`, only atoms.
};

// Three registers.
typedef struct ForInRecord {
    Value object; // Always a cell.
    Value enumerator;
    Value index; // An int32.
} ForInRecord;

// The one that the object's structure keeps, if that still serves; or NULL.
KeyEnumerator *for_in_kept_enumerator(const Object *object);
bool for_in_open(Vm *vm, ForInRecord *record, Value value);
Value for_in_next(Vm *vm, ForInRecord *record); // Empty when done.

// The one that the object's structure keeps, if that lists just the object's own enumerable names.
static inline const KeyEnumerator *own_key_enumerator_if_made(const Object *object)
{
    const Structure *structure = object->structure;
    return object_is_described_by_structure(object) && structure->enumerator
            && structure->enumerator->unchanged_structure == structure
        ? structure->enumerator
        : NULL;
}

// Likewise, making it if that runs no script. Throws only for lack of memory.
const KeyEnumerator *own_key_enumerator(Vm *vm, Object *object);
