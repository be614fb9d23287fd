// Measures what one VM keeps alive, by the collector's rules but with marks of its own.
#include "runtime/heap/census.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/ephemeron_table.h"
#include "runtime/heap/page_map.h"
#include "runtime/heap/roots.h"
#include "runtime/vm.h"
#include "support/vector.h"

enum { MIN_BYTES_PER_PINNED_PAGE = HEAP_PAGE_SIZE / 2 };

typedef struct Walk {
    const PageMap *page_map;
    Census *census;
    size_t pinned_page_count;
    VECTOR(void *) unscanned;
} Walk;

// Other VMs may be changing Boehm GC's records of the pages that are not in the map.
static void *block_around(const Walk *walk, void *address)
{
    return page_map_has(walk->page_map, address) ? GC_base(address) : NULL;
}

static void walk_visit(Walk *walk, void *block)
{
    Census *census = walk->census;
    uint32_t page_count = census->blocks.count;
    if (!block_set_add(&census->blocks, block))
        return;
    const Chunk *chunk
        = census->blocks.count != page_count ? page_map_find_chunk(walk->page_map, block) : NULL;
    walk->pinned_page_count += chunk && chunk->was_empty[chunk_page_index(block)];
    size_t size;
    bool has_pointers = GC_get_kind_and_size(block, &size) != GC_I_PTRFREE;
    census->block_count++;
    census->heap_bytes += size;
    if (has_pointers && !vector_push(&walk->unscanned, block))
        census->blocks.has_failed = true;
}

static NO_ADDRESS_SANITIZER void walk_scan(Walk *walk, const void *start, const void *end)
{
    for (void *const *word = start; word < (void *const *)end; word++) {
        if (*word && block_around(walk, *word) == *word)
            walk_visit(walk, *word);
    }
}

static NO_ADDRESS_SANITIZER void walk_scan_stack(
    Walk *walk, const void *top, const void *base, const BlockSet *own)
{
    for (void *const *word = top; word < (void *const *)base; word++) {
        void *block = block_around(walk, *word);
        if (block && (!own || block_set_has(own, block)))
            walk_visit(walk, block);
    }
}

static void walk_scan_roots(void *walk, const void *start, const void *end, RootKind kind)
{
    if (kind == ROOTS_STACK)
        walk_scan_stack(walk, start, end, NULL);
    else
        walk_scan(walk, start, end);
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

static void walk_finish(Walk *walk, const Heap *heap)
{
    walk_scan_ephemerons(walk, heap);
    while (walk->unscanned.count) {
        char *block = walk->unscanned.items[--walk->unscanned.count];
        walk_scan(walk, block, block + GC_size(block));
    }
    vector_release(&walk->unscanned);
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
    bool has_entered = old_space_enter_if_freeing(vm);
    *census = (Census) { .external_bytes = call_chains_register_size(vm) };
    Walk walk = { .page_map = vm->heap.page_map, .census = census };
    roots_visit_own(vm, walk_scan_roots, &walk);
    if (own) {
        StackSnapshot snapshot;
        stack_capture(&snapshot);
        // Among the host's frames, on a 32-bit CPU, even text may look like a pointer.
        const void *base = vm->calls.outermost_frame ?: vm->heap.mutator.stack_base;
        walk_scan_stack(&walk, snapshot.top, base, own);
    }
    walk_finish(&walk, &vm->heap);
    if (has_entered)
        old_space_leave();
    census->heap_bytes
        = MAX(census->heap_bytes, (uint64_t)walk.pinned_page_count * MIN_BYTES_PER_PINNED_PAGE);
    for (const WeakList *list = &vm->heap.holders; list; list = list->next)
        count_resources(census, list);
    census->external_bytes += subsystems_external_size(vm, census);
    return !census->blocks.has_failed;
}

void census_find_reachable(
    Vm *vm, void (*use)(const BlockSet *blocks, void *context), void *context)
{
    bool has_entered = old_space_enter_if_freeing(vm);
    Census census = { 0 };
    Walk walk = { .page_map = vm->heap.page_map, .census = &census };
    roots_visit(vm, walk_scan_roots, &walk);
    walk_finish(&walk, &vm->heap);
    use(&census.blocks, context);
    if (has_entered)
        old_space_leave();
    block_set_release(&census.blocks);
}
