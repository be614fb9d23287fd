// When a subsystem's state is made, and when its methods and those of its weak list are called.
#include "api/engine.h"
#include "runtime/heap/census.h"
#include "runtime/heap/quota.h"
#include "runtime/realm.h"
#include "tests/unit/test.h"

enum { EXTERNAL_SIZE = 64 << 20, STATE_SIZE = 1 << 20 };

typedef struct Spy {
    WeakList cells;
    size_t external_size;
} Spy;

// The spy takes the place of a subsystem that these tests never use.
#define SPY_SUBSYSTEM SUBSYSTEM_timers

static char calls[64]; // A letter for each.

static void note_call(char letter)
{
    calls[MIN(strlen(calls), sizeof(calls) - 2)] = letter;
}

static void spy_sweep(void *state)
{
    note_call('s');
}

static void spy_after_collection(Vm *vm)
{
    note_call('a');
}

static size_t spy_external_size(const void *state, const Census *census)
{
    return ((const Spy *)state)->external_size;
}

static bool spy_trim(Vm *vm)
{
    ((Spy *)vm->subsystem_states[SPY_SUBSYSTEM])->external_size = 0;
    return true;
}

static void spy_stop(Vm *vm)
{
    note_call('S');
}

static void spy_release(void *state)
{
    note_call('R');
}

static void finalize_cell(Vm *vm, void *resource)
{
    note_call('F');
}

static const SubsystemMethods spy_methods = { .sweep = spy_sweep,
    .after_collection = spy_after_collection,
    .external_size = spy_external_size,
    .trim = spy_trim,
    .stop = spy_stop,
    .release = spy_release };

static Vm *create_vm(void)
{
    Options options = options_default();
    memset(calls, 0, sizeof(calls));
    return engine_create(&options);
}

static Census take_census(Vm *vm)
{
    Census census;
    CHECK(census_take(vm, NULL, &census));
    block_set_release(&census.blocks);
    return census;
}

TEST(subsystems, a_new_realm_makes_only_the_cores_state)
{
    Vm *vm = create_vm();
    REQUIRE(vm && realm_create(vm));
    for (Subsystem each = 0; each < SUBSYSTEM_COUNT; each++) {
        bool is_needed = each == SUBSYSTEM_atoms || each == SUBSYSTEM_structures
            || each == SUBSYSTEM_builtin_layouts;
        CHECK_MESSAGE(!!vm->subsystem_states[each] == is_needed, "subsystem %d", (int)each);
    }
    engine_destroy(vm);
}

TEST(subsystems, methods_run_in_order)
{
    static const WeakMethods cell_methods = { .finalize = finalize_cell };
    Vm *vm = create_vm();
    REQUIRE(vm);
    Spy *spy = subsystem_create(vm, SPY_SUBSYSTEM, &spy_methods, sizeof(Spy));
    REQUIRE(weak_list_try_add(vm, &spy->cells, spy, &cell_methods, NULL));
    heap_collect(vm);
    CHECK(vm_poll(vm));
    CHECK(weak_list_cell(&spy->cells, 0) == spy);
    engine_destroy(vm);
    CHECK_STRING(calls, "saSFR");
}

TEST(subsystems, a_detached_one_is_left_alone)
{
    Vm *vm = create_vm();
    REQUIRE(vm);
    subsystem_create(vm, SPY_SUBSYSTEM, &spy_methods, sizeof(Spy));
    vm->subsystem_states[SPY_SUBSYSTEM] = NULL;
    heap_collect(vm);
    CHECK(vm_poll(vm));
    engine_destroy(vm);
    CHECK_STRING(calls, "");
}

TEST(subsystems, state_counts_toward_the_memory_limit)
{
    Vm *vm = create_vm();
    REQUIRE(vm);
    Census before = take_census(vm);
    Spy *spy = subsystem_create(vm, SPY_SUBSYSTEM, &spy_methods, STATE_SIZE);
    spy->external_size = EXTERNAL_SIZE;
    Census after = take_census(vm);
    CHECK(before.heap_bytes < STATE_SIZE / 2 && after.heap_bytes > STATE_SIZE);
    CHECK_EQUAL(after.external_bytes, before.external_bytes + EXTERNAL_SIZE);

    CHECK(quota_set(vm, 2 * EXTERNAL_SIZE));
    CHECK_EQUAL(spy->external_size, EXTERNAL_SIZE);
    CHECK(quota_set(vm, EXTERNAL_SIZE / 2));
    CHECK_EQUAL(spy->external_size, 0);
    engine_destroy(vm);
}
