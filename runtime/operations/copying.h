// Copying one object's properties to another, by a plan that is made once for their two structures.
#pragma once

#include "runtime/caches/cache.h"
#include "runtime/objects/array.h"

typedef enum CopyMode {
    COPY_BY_DEFINING, // As spread and rest do.
    COPY_BY_ASSIGNING, // As Object.assign does.
} CopyMode;

// For the target's properties once it has them all, and for the keys that are left out.
enum { MAX_PLANNED_PROPERTIES = 64 };

typedef struct CopyRequest {
    const Structure *source;
    const Value *excluded; // Atoms and symbols.
    uint32_t excluded_count;
    CopyMode mode;
} CopyRequest;

typedef struct CopiedSlot {
    PropertyKey key;
    PropertyOffset from, to;
} CopiedSlot;

// Holds for a source that has no elements. It never changes.
struct CopyPlan {
    const Structure *source;
    Structure *result; // The target's next structure. NULL if the copy must go key by key.
    const ValidityCell *validity; // Of the target's prototypes, if the plan relies on them.
    uint8_t mode, count, excluded_count;
    CopiedSlot slots[]; // Then one for each excluded key.
};

// The plan from the megamorphic table, put there if need be; or NULL. Neither of these throws.
const CopyPlan *copy_plan_for_structures(Vm *vm, Structure *target, const CopyRequest *request);
const CopyPlan *copy_plan_for_objects(Vm *vm, const Object *target, const Object *source,
    CopyMode mode, const Value *excluded, uint32_t excluded_count);

void copy_plan_run(Vm *vm, const CopyPlan *plan, Object *target, const Object *source);

// A spread, as far as it can go without running a script. False means that nothing was done.
bool probe_spread(Vm *vm, Object *target, Value source);

// A literal's spread passes this list where a rest property passes its keys. The spreads keep their
// plans in the cases of the literal's site after the first, each under the target's structure.
enum { SPREAD_SITE, SPREAD_ITEMS_AFTER };

static inline int32_t spread_detail(Value list, uint32_t index)
{
    return (int32_t)value_as_number(((const Array *)value_as_cell(list))->elements.values[index]);
}

static inline bool is_spread_in_literal(const Value *arguments, uint32_t count)
{
    return count == 3 && value_is_object(arguments[2]);
}
