// The keys that for...in visits.
#pragma once

#include "runtime/objects/object.h"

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

bool for_in_open(Vm *vm, ForInRecord *record, Value value);
Value for_in_next(Vm *vm, ForInRecord *record); // Empty when done.
