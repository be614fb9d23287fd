// Allocates structures so that claimed ids stay unique.
#include "runtime/objects/structure_ids.h"

#include "runtime/objects/structure.h"
#include "runtime/vm.h"
#include "support/bit_set.h"

static int32_t filter_index(const Structure *structure)
{
    return (int32_t)((uintptr_t)structure / HEAP_GRANULE % CLAIMED_ID_BITS);
}

static bool is_in_window(const StructureIds *ids, const Structure *structure)
{
    return (uintptr_t)structure - ids->window_start <= UINT32_MAX;
}

Structure *structure_allocate(Vm *vm)
{
    StructureIds *ids = &vm->structure_ids;
    Structure *structure = HEAP_NEW(Structure);
    if (!ids->has_window)
        ids->window_start = (uint64_t)(uintptr_t)structure - (UINT64_C(1) << 31);
    ids->has_window = true;
    while (UNLIKELY(!is_in_window(ids, structure))) {
        ids->has_outlier = true;
        if (!ids->claimed || !set_has(ids->claimed, filter_index(structure)))
            break;
        structure = HEAP_NEW(Structure);
    }
    return structure;
}

bool structure_claim_id(Vm *vm, const Structure *structure)
{
    StructureIds *ids = &vm->structure_ids;
    // Those of primitives are not on the heap, and may have any ids.
    bool may_be_primitive = (uint32_t)((uintptr_t)structure - (uintptr_t)primitive_structures)
        < sizeof(primitive_structures);
    if (ids->has_outlier || may_be_primitive || !is_in_window(ids, structure))
        return false;
    if (!ids->claimed && !(ids->claimed = heap_allocate_or_null(vm, CLAIMED_ID_BITS / 8)))
        return false;
    if (set_has(ids->claimed, filter_index(structure)))
        return true;
    // Half the filter stays clear, so that an outlier soon finds a place.
    if (ids->claimed_count == CLAIMED_ID_BITS / 2)
        return false;
    ids->claimed_count++;
    set_add(ids->claimed, filter_index(structure));
    return true;
}
