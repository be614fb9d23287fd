// Measures what one VM keeps alive, by the collector's rules but with marks of its own.
#include "runtime/heap/census.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/collector.h"
#include "runtime/heap/ephemeron_table.h"
#include "runtime/vm.h"
#include "support/vector.h"

// The lock keeps blocks from being unmapped, but other threads need it to allocate.
enum { BLOCKS_PER_LOCK = 4096 };

typedef struct Walk {
    Census *census;
    VECTOR(void *) unscanned;
} Walk;

static void *block_around(void *address)
{
    bool is_plausible
        = address >= GC_least_plausible_heap_addr && address <= GC_greatest_plausible_heap_addr;
    return is_plausible ? GC_base(address) : NULL;
}

static void walk_visit(Walk *walk, void *block)
{
    Census *census = walk->census;
    if (!block_set_add(&census->blocks, block))
        return;
    size_t size;
    bool has_pointers = GC_get_kind_and_size(block, &size) != GC_I_PTRFREE;
    census->block_count++;
    census->heap_bytes += size;
    if (has_pointers && !vector_push(&walk->unscanned, block))
        census->blocks.has_failed = true;
}

static void walk_scan(Walk *walk, const void *start, const void *end)
{
    for (void *const *word = start; word < (void *const *)end; word++) {
        if (*word && block_around(*word) == *word)
            walk_visit(walk, *word);
    }
}

static NEVER_INLINE __attribute__((no_sanitize_address)) void walk_scan_stack(
    Walk *walk, const BlockSet *own)
{
    void *const *end = collector_stack_base();
    for (void *const *word = __builtin_frame_address(0); word < end; word++) {
        void *block = block_around(*word);
        if (block && block_set_has(own, block))
            walk_visit(walk, block);
    }
}

// As of the last collection every entry was alive, and only the next can tell otherwise.
static void walk_scan_ephemerons(Walk *walk, const Heap *heap)
{
    for (uint32_t position = 0; position < heap->ephemeron_tables.count; position++) {
        const EphemeronTable *table = weak_list_cell(&heap->ephemeron_tables, position);
        if (!table)
            continue;
        walk->census->counts_ephemerons = true;
        for (uint32_t index = 0; index < table->capacity; index++) {
            const Ephemeron *entry = &table->entries[index];
            if (ephemeron_is_in_use(entry))
                walk_scan(walk, &entry->value, &entry->value + 1);
        }
    }
}

static void walk_drain(Walk *walk)
{
    for (uint32_t scanned = 1; walk->unscanned.count; scanned++) {
        if (scanned % BLOCKS_PER_LOCK == 0) {
            heap_unlock();
            heap_lock();
        }
        char *block = walk->unscanned.items[--walk->unscanned.count];
        // One that only a stale pointer led to may have been collected meanwhile.
        if (GC_base(block) == block)
            walk_scan(walk, block, block + GC_size(block));
    }
}

static void count_resources(Census *census, const WeakList *list)
{
    for (uint32_t index = 0; index < list->count; index++) {
        const WeakHolder *holder = &list->items[index];
        if (!holder->cell || !block_set_has(&census->blocks, holder->cell))
            continue;
        census->external_bytes += sizeof(WeakHolder)
            + (holder->methods->size ? holder->methods->size(holder->resource) : 0);
        census->awaits_deaths |= holder->methods->awaits_deaths;
    }
}

bool census_has_block_around(const Census *census, const void *inside)
{
    return block_set_has(&census->blocks, GC_base((void *)inside));
}

bool census_take(Vm *vm, const BlockSet *own, Census *census)
{
    __builtin_unwind_init(); // Puts the callee-saved registers on the stack.
    *census = (Census) { .external_bytes = (vm->high_water - vm->registers) * sizeof(Value) };
    Walk walk = { .census = census };
    heap_lock();
    // The Heap is left out: it leads to free blocks, and to other VMs.
    block_set_add(&census->blocks, vm);
    walk_scan(&walk, vm, &vm->heap);
    walk_scan(&walk, &vm->heap + 1, vm + 1);
    walk_scan(&walk, vm->registers, vm->high_water);
    walk_scan_ephemerons(&walk, &vm->heap);
    if (own)
        walk_scan_stack(&walk, own);
    walk_drain(&walk);
    for (const WeakList *list = &vm->heap.holders; list; list = list->next)
        count_resources(census, list);
    census->external_bytes += subsystems_external_size(vm, census);
    heap_unlock();
    vector_release(&walk.unscanned);
    return !census->blocks.has_failed;
}
