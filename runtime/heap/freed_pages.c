// Follows pages from the collection that frees them until they are reused or given back.
#include "runtime/heap/freed_pages.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/monitor.h"
#include "runtime/heap/registry.h"
#include "runtime/vm.h"
#include "support/os/pages.h"

#include <stdlib.h>

static struct {
    Chunk *adopted; // Under the monitor.
    // The rest are under Boehm GC's lock.
    Chunk *orphans;
    size_t bytes; // In pages that are freed and not given back.
    size_t orphan_bytes; // Atomic.
} freed;

void freed_pages_begin_count(void)
{
    freed.bytes = 0;
}

static bool page_is_free(const Chunk *chunk, size_t page)
{
    return !GC_base(chunk->start + page * HEAP_PAGE_SIZE);
}

size_t freed_pages_find(Chunk *chunk)
{
    size_t in_use = 0;
    for (size_t page = 0; page < PAGES_PER_CHUNK; page++) {
        uint8_t *state = &chunk->pages[page];
        if (*state == PAGE_ABSENT)
            continue;
        if (page_is_free(chunk, page)) {
            *state = PAGE_FREED;
            chunk->was_empty[page] = false;
            freed.bytes += HEAP_PAGE_SIZE;
        } else if (*state == PAGE_FREED) {
            *state = PAGE_ABSENT; // It is another VM's now.
        } else {
            in_use++;
        }
    }
    return in_use;
}

void freed_pages_adopt(Chunk *chunks)
{
    while (chunks) {
        Chunk *next = chunks->next;
        chunks->next = freed.adopted;
        freed.adopted = chunks;
        chunks = next;
    }
}

static bool chunk_is_empty(const Chunk *chunk)
{
    static const uint8_t absent[PAGES_PER_CHUNK];
    return !memcmp(chunk->pages, absent, sizeof(absent));
}

// Short-lived VMs use the same pages over and over, so there is one orphan for each address.
static void merge_into_orphans(Chunk *chunk)
{
    Chunk *orphan = freed.orphans;
    while (orphan && orphan->start != chunk->start)
        orphan = orphan->next;
    if (!orphan) {
        chunk->next = freed.orphans;
        freed.orphans = chunk;
        return;
    }
    for (size_t page = 0; page < PAGES_PER_CHUNK; page++)
        orphan->pages[page] = MAX(orphan->pages[page], chunk->pages[page]);
    free(chunk);
}

void freed_pages_find_in_orphans(void)
{
    monitor_lock();
    Chunk *adopted = freed.adopted;
    freed.adopted = NULL;
    monitor_unlock();
    for (Chunk *next; adopted; adopted = next) {
        next = adopted->next;
        merge_into_orphans(adopted);
    }
    size_t in_use = 0;
    for (Chunk **link = &freed.orphans; *link;) {
        Chunk *chunk = *link;
        in_use += freed_pages_find(chunk);
        if (!chunk_is_empty(chunk)) {
            link = &chunk->next;
        } else {
            *link = chunk->next;
            free(chunk);
        }
    }
    __atomic_store_n(&freed.orphan_bytes, in_use * HEAP_PAGE_SIZE, __ATOMIC_RELAXED);
}

size_t freed_pages_orphan_bytes(void)
{
    return __atomic_load_n(&freed.orphan_bytes, __ATOMIC_RELAXED);
}

static void discard_in_chunk(Chunk *chunk)
{
    for (size_t page = 0; page < PAGES_PER_CHUNK; page++) {
        size_t first = page;
        for (; page < PAGES_PER_CHUNK && chunk->pages[page] == PAGE_FREED; page++) {
            chunk->pages[page] = PAGE_ABSENT;
            freed.bytes -= MIN(freed.bytes, HEAP_PAGE_SIZE);
            if (!page_is_free(chunk, page))
                break;
        }
        pages_discard_within(
            chunk->start + first * HEAP_PAGE_SIZE, (page - first) * HEAP_PAGE_SIZE);
    }
}

static void pause_for_others(void)
{
    GC_alloc_unlock();
    old_space_open();
    old_space_close();
    GC_alloc_lock();
}

static void discard_in_vm(Vm *vm, size_t kept_bytes)
{
    for (Chunk *first = vm->heap.page_map->chunks; first; first = first->next) {
        for (Chunk *chunk = first; chunk && freed.bytes > kept_bytes; chunk = chunk->alias) {
            discard_in_chunk(chunk);
            pause_for_others();
        }
    }
}

// A collection that the host starts during a pause may change the list.
static void discard_in_orphans(size_t kept_bytes)
{
    GC_word collection = GC_get_gc_no();
    for (Chunk *chunk = freed.orphans; chunk && freed.bytes > kept_bytes; chunk = chunk->next) {
        discard_in_chunk(chunk);
        pause_for_others();
        if (GC_get_gc_no() != collection)
            return;
    }
}

void freed_pages_discard(size_t kept_bytes)
{
    old_space_close();
    GC_alloc_lock();
    discard_in_orphans(kept_bytes);
    if (freed.bytes > kept_bytes) {
        for (Vm *vm = registry_next(NULL); vm; vm = registry_next(vm))
            discard_in_vm(vm, kept_bytes);
    }
    GC_alloc_unlock();
    old_space_open();
}
