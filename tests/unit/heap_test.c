// The generations, the write barrier and its verifier, on blocks that the tests lay out themselves.
#include "api/engine.h"
#include "runtime/heap/heap_verifier.h"
#include "runtime/heap/minor_collection.h"
#include "runtime/heap/scheduler.h"
#include "runtime/vm.h"
#include "support/os/stack.h"
#include "tests/unit/seeded_random.h"
#include "tests/unit/test.h"

#include <stdio.h>
#include <string.h>

typedef struct Node {
    struct Node *next;
    uint32_t number, check; // The second is the first inverted, unless the cell has been reused.
} Node;

static struct {
    Node **table;
} roots;

static char log_text[4096];

static void append_to_log(Vm *vm, const char *text)
{
    strncat(log_text, text, sizeof(log_text) - 1 - strlen(log_text));
}

// The table is old from the start.
static NEVER_INLINE Vm *create_vm(size_t table_length, bool verifies)
{
    Options options = options_default();
    options.verify_heap = verifies;
    Vm *vm = engine_create(&options);
    if (vm) {
        vm->log = append_to_log;
        vm->host_data = &roots;
        vm->host_data_size = sizeof(roots);
        roots.table = heap_allocate_bounded(vm, table_length * sizeof(Node *));
        heap_tenure(vm, roots.table);
    }
    log_text[0] = 0;
    return vm;
}

static Node *node_create(Vm *vm, uint32_t number, size_t size)
{
    Node *node = heap_allocate_bounded(vm, size);
    *node = (Node) { .number = number, .check = ~number };
    return node;
}

static bool node_is(const Node *node, uint32_t number)
{
    return node->number == number && node->check == ~number;
}

static void make_garbage(Vm *vm, size_t bytes)
{
    for (size_t count = bytes / sizeof(Node); count--;)
        node_create(vm, UINT32_MAX, sizeof(Node));
}

enum { TABLE_LENGTH = 2048, FAR_INDEX = TABLE_LENGTH - 1 };

static NEVER_INLINE void store_new_node(Vm *vm, bool has_barrier)
{
    Node *node = node_create(vm, 7, sizeof(Node));
    roots.table[FAR_INDEX] = node;
    if (has_barrier)
        heap_write_barrier(vm, &roots.table[FAR_INDEX]);
}

static void collect_young_with_clean_stack(Vm *vm)
{
    stack_clear_deep();
    minor_collect(vm);
}

TEST(heap, garbage_is_reused_without_a_full_collection)
{
    Vm *vm = create_vm(TABLE_LENGTH, false);
    REQUIRE(vm);
    heap_collect(vm);
    HeapStatistics before = heap_statistics();
    make_garbage(vm, 64 << 20);
    CHECK_EQUAL(heap_statistics().full_collection_count, before.full_collection_count);
    CHECK(heap_statistics().size < before.size + (16 << 20));
    engine_destroy(vm);
}

// Only its middle is pointed to, and only its ends point to the nodes.
static NEVER_INLINE void store_large_block(Vm *vm)
{
    Node **block = heap_allocate_bounded(vm, TABLE_LENGTH * sizeof(Node *) * 2);
    HEAP_SET(block[0], node_create(vm, 1, sizeof(Node)));
    HEAP_SET(block[TABLE_LENGTH + FAR_INDEX], node_create(vm, 2, sizeof(Node)));
    HEAP_SET(roots.table[0], (Node *)(block + TABLE_LENGTH));
}

TEST(heap, any_page_of_a_young_large_block_keeps_all_of_it)
{
    Vm *vm = create_vm(TABLE_LENGTH, false);
    REQUIRE(vm);
    store_large_block(vm);
    collect_young_with_clean_stack(vm);
    make_garbage(vm, 64 << 10);
    Node **block = (Node **)roots.table[0] - TABLE_LENGTH;
    CHECK(node_is(block[0], 1) && node_is(block[TABLE_LENGTH + FAR_INDEX], 2));
    engine_destroy(vm);
}

TEST(heap, a_dirty_card_keeps_a_young_cell)
{
    Vm *vm = create_vm(TABLE_LENGTH, true);
    REQUIRE(vm);
    collect_young_with_clean_stack(vm);
    store_new_node(vm, true);
    collect_young_with_clean_stack(vm);
    make_garbage(vm, 4 << 20);
    CHECK(node_is(roots.table[FAR_INDEX], 7));
    CHECK_EQUAL(heap_verifier_miss_count(vm), 0);
    engine_destroy(vm);
}

// The card must stay dirty for as long as the cell stays young.
TEST(heap, an_old_block_keeps_a_cell_through_each_of_its_ages)
{
    Vm *vm = create_vm(TABLE_LENGTH, false);
    REQUIRE(vm);
    store_new_node(vm, true);
    for (int age = 0; age < 4; age++) {
        collect_young_with_clean_stack(vm);
        make_garbage(vm, 64 << 10);
        CHECK(node_is(roots.table[FAR_INDEX], 7));
    }
    engine_destroy(vm);
}

static NEVER_INLINE void keep_each_for(Vm *vm, uint32_t lifetime, uint32_t count)
{
    for (uint32_t number = 0; number < count; number++) {
        Node **place = &roots.table[number % lifetime];
        REQUIRE(number < lifetime || node_is(*place, number - lifetime));
        HEAP_SET(*place, node_create(vm, number, sizeof(Node)));
        REQUIRE(vm_poll(vm));
    }
}

// Between them, the lifetimes lead to each way of treating survivors.
TEST(heap, cells_of_any_lifetime_are_kept)
{
    enum { LONGEST = 1 << 20, COUNT = 3 << 20 };
    for (uint32_t lifetime = LONGEST; lifetime >= TABLE_LENGTH; lifetime /= 8) {
        Vm *vm = create_vm(lifetime, false);
        REQUIRE(vm);
        keep_each_for(vm, lifetime, COUNT);
        engine_destroy(vm);
    }
}

TEST(heap, the_verifier_names_a_store_that_has_no_barrier)
{
    Vm *vm = create_vm(TABLE_LENGTH, true);
    REQUIRE(vm);
    collect_young_with_clean_stack(vm);
    store_new_node(vm, false);
    collect_young_with_clean_stack(vm);
    CHECK_EQUAL(heap_verifier_miss_count(vm), 1);
    CHECK(vm_poll(vm));
    char place[100];
    snprintf(place, sizeof(place), "to offset %zu of block %p", FAR_INDEX * sizeof(Node *),
        (void *)roots.table);
    CHECK_MESSAGE(
        strstr(log_text, "store of young block") && strstr(log_text, place), "%s", log_text);
    engine_destroy(vm);
}

TEST(heap, a_block_that_the_stack_holds_is_filled_without_barriers)
{
    Vm *vm = create_vm(TABLE_LENGTH, true);
    REQUIRE(vm);
    enum { COUNT = HEAP_MAX_SMALL_SIZE / sizeof(Node *) };
    Node **nodes = heap_allocate(vm, HEAP_MAX_SMALL_SIZE);
    for (uint32_t index = 0; index < COUNT; index++) {
        nodes[index] = node_create(vm, index, sizeof(Node));
        if (index % 8)
            collect_young_with_clean_stack(vm);
        else
            heap_collect(vm);
    }
    make_garbage(vm, 4 << 20);
    for (uint32_t index = 0; index < COUNT; index++)
        CHECK(node_is(nodes[index], index));
    CHECK_EQUAL(heap_verifier_miss_count(vm), 0);
    engine_destroy(vm);
}

// Each list holds consecutive numbers, so moving a node changes its number too.
static void move_first_node(Vm *vm, Node **from, Node **to)
{
    Node *node = *from;
    HEAP_SET(*from, node->next);
    HEAP_SET(node->next, *to);
    node->number = *to ? (*to)->number + 1 : 0;
    node->check = ~node->number;
    HEAP_SET(*to, node);
}

// Moving a node from a list that is yet to be marked to one that has been is what loses it.
TEST(heap, nothing_is_lost_while_marking_runs)
{
    enum { LIST_COUNT = 4096, MIN_COLLECTIONS = 12, STEPS_PER_ROUND = 2000, MEAN_LENGTH = 16 };
    static uint32_t lengths[LIST_COUNT];
    memset(lengths, 0, sizeof(lengths));
    Vm *vm = create_vm(LIST_COUNT, false);
    REQUIRE(vm);
    uint64_t seed = 16, goal = heap_statistics().full_collection_count + MIN_COLLECTIONS;
    for (uint32_t round = 0; round < 100 || heap_statistics().full_collection_count < goal;
         round++) {
        scheduler_request(vm);
        for (uint32_t step = 0; step < STEPS_PER_ROUND; step++) {
            uint64_t bits = seeded_random(&seed);
            uint32_t from = bits % LIST_COUNT, to = (bits >> 16) % LIST_COUNT;
            size_t size = sizeof(Node)
                << ((bits >> 32) % 64 ? (bits >> 40) % 3 : (bits >> 40) % 10);
            Node *fresh = node_create(vm, 0, size);
            if (lengths[from] > 2 * MEAN_LENGTH) {
                roots.table[from] = NULL;
                lengths[from] = 0;
            }
            bool moves = bits >> 63 && lengths[from];
            move_first_node(vm, moves ? &roots.table[from] : &fresh, &roots.table[to]);
            lengths[from] -= moves;
            lengths[to]++;
            REQUIRE(vm_poll(vm));
        }
    }
    for (uint32_t index = 0; index < LIST_COUNT; index++) {
        const Node *node = roots.table[index];
        for (uint32_t number = lengths[index]; number--; node = node->next)
            REQUIRE(node && node_is(node, number));
        CHECK(!node);
    }
    engine_destroy(vm);
}
