// What a cache may assume of prototypes, and how it learns that they have changed.
#pragma once

#include "runtime/caches/watchpoints.h"
#include "runtime/objects/structure.h"

typedef enum Validity { VALIDITY_UNKNOWN, VALIDITY_HOLDS, VALIDITY_FAILS } Validity;

// Remembers the outcome of a check until something that the check looked at changes. Its address
// is itself a holder, which fires then.
struct ValidityCell {
    Watcher watcher;
    uint8_t state; // A Validity.
    uint32_t depth; // For a prototype chain's cell: how many of the prototypes it watches.
};

// Starts a check, whose lookups then name the cell's watcher.
static inline void validity_begin_check(ValidityCell *cell)
{
    cell->watcher.kind = WATCHER_VALIDITY_CELL;
    cell->state = VALIDITY_HOLDS;
}

// Returns whether the check has passed, with nothing changing meanwhile.
static inline bool validity_end_check(ValidityCell *cell, bool has_passed)
{
    if (!has_passed && cell->state == VALIDITY_HOLDS)
        cell->state = VALIDITY_FAILS;
    return cell->state == VALIDITY_HOLDS;
}

// None of the rest throws. They return false or NULL without memory.

// From now on, changes to this object fire watchpoints. False also if they cannot be seen.
bool prototype_make_watchable(Vm *vm, Object *prototype);
// Likewise for all that the structure inherits from, unless some prototype has exotic keys.
bool prototype_chain_make_watchable(Vm *vm, const Structure *structure);

// Watches the key in each watchable prototype from this one up to the one that has it.
MUST_USE bool prototype_chain_watch_key(
    Vm *vm, Watcher *watcher, const Object *prototype, PropertyKey key);

// A cell that holds until any watchable prototype from this one up changes in any way, and never
// again. The prototype may be NULL.
const ValidityCell *prototype_chain_validity(Vm *vm, const Object *prototype);
