// Ids that optimized code has claimed stay unique, wherever the heap grows to.
#include "api/engine.h"
#include "runtime/objects/structure.h"
#include "runtime/objects/structure_ids.h"
#include "runtime/vm.h"
#include "support/bit_set.h"
#include "tests/unit/test.h"

TEST(structure_ids, outliers_avoid_claimed_ids_and_end_the_claiming)
{
    Options options = options_default();
    Vm *vm = engine_create(&options);
    REQUIRE(vm);
    StructureIds *ids = &vm->structure_ids;
    const Structure *first = structure_allocate(vm);
    REQUIRE(structure_claim_id(vm, first));
    CHECK(!structure_claim_id(vm, PRIMITIVE_STRUCTURE(CELL_STRING)));

    // As if the heap had moved on, and three quarters of the ids had been claimed.
    ids->window_start += UINT64_C(1) << 40;
    for (size_t word = 0; word < CLAIMED_ID_BITS / 64; word++)
        ids->claimed[word] = word % 4 ? UINT64_MAX : 0;
    for (int count = 0; count < 1000; count++) {
        uintptr_t address = (uintptr_t)structure_allocate(vm);
        CHECK(!set_has(ids->claimed, (int32_t)(address / HEAP_GRANULE % CLAIMED_ID_BITS)));
    }
    ids->window_start -= UINT64_C(1) << 40;
    CHECK(!structure_claim_id(vm, first));
    engine_destroy(vm);
}
