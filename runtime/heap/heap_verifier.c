// Compares a VM's pages with their copies.
#include "runtime/heap/heap_verifier.h"

#include "runtime/heap/block_names.h"
#include "runtime/heap/boehm.h"
#include "runtime/heap/census.h"
#include "runtime/heap/nursery.h"
#include "runtime/heap/page_map.h"
#include "runtime/vm.h"
#include "support/os/files.h"
#include "support/os/pages.h"
#include "support/vector.h"

enum { MAX_REPORTS = 16 };

struct HeapVerifier {
    Vm *vm;
    VECTOR(void **) suspects;
    uint64_t miss_count;
    // The host is told at a safepoint, on the VM's own thread.
    VECTOR(char *) reports;
};

#define FOR_EACH_CHUNK(chunk, vm) \
    for (Chunk *first_ = (vm)->heap.page_map->chunks; first_; first_ = first_->next) \
        for (Chunk *chunk = first_; chunk; chunk = chunk->alias)

static void log_reports(Vm *vm)
{
    __auto_type reports = vm->heap_verifier->reports;
    memset(&vm->heap_verifier->reports, 0, sizeof(reports));
    for (uint32_t index = 0; index < reports.count; index++) {
        if (vm->log)
            vm->log(vm, reports.items[index]);
        free(reports.items[index]);
    }
    vector_release(&reports);
}

static void stop_verifying(Vm *vm)
{
    vm->options.verify_heap = false;
    log_reports(vm);
    FOR_EACH_CHUNK(chunk, vm)
    {
        pages_free(chunk->shadow, CHUNK_SIZE);
        chunk->shadow = NULL;
    }
}

static void copy_to_shadow(void *vm, const char *start, const char *end)
{
    const Chunk *chunk = page_map_find_chunk(((Vm *)vm)->heap.page_map, start);
    if (chunk->shadow)
        memcpy(chunk->shadow + (start - chunk->start), start, (size_t)(end - start));
}

static bool is_young(const Vm *vm, const void *address)
{
    const Nursery *nursery = vm->heap.nursery;
    PageId id = nursery_find(nursery, (uintptr_t)address);
    const NurseryPage *page = &nursery->pages[id];
    return id
        && page_cell_is_young(page, page_cell_index(page, (uintptr_t)address % HEAP_PAGE_SIZE));
}

static void compare_page(HeapVerifier *verifier, void **words, void **copies)
{
    if (!memcmp(words, copies, HEAP_PAGE_SIZE))
        return;
    const Vm *vm = verifier->vm;
    for (size_t index = 0; index < HEAP_PAGE_SIZE / sizeof(void *); index++) {
        void *word = words[index];
        // A pointer into a block's first granule would pass for its start in a BlockSet.
        if (word != copies[index] && !((uintptr_t)word % HEAP_GRANULE)
            && page_map_has(vm->heap.page_map, word) && !is_young(vm, &words[index]))
            (void)vector_push(&verifier->suspects, &words[index]);
        copies[index] = word;
    }
}

// A stale pointer can make a cell on one of Boehm GC's free lists seem alive.
static bool is_free_list_link(void *const *word, const void *block)
{
    size_t size = GC_size(block), zeroes = 0;
    while (word == block && zeroes + 1 < size / sizeof(void *) && !word[zeroes + 1])
        zeroes++;
    return zeroes + 1 == size / sizeof(void *) && GC_size(*word) == size;
}

static void report(HeapVerifier *verifier, const BlockSet *reachable, void *const *word)
{
    Vm *vm = verifier->vm;
    TextStream stream;
    if (verifier->miss_count++ >= MAX_REPORTS || !text_stream_open(&stream))
        return;
    fprintf(stream.file, "verifyHeap: no write barrier for the store of %s ",
        is_young(vm, *word) ? "young" : "old");
    block_write_name(vm, *word, stream.file);
    fputs("\n", stream.file);
    block_write_path(vm, reachable, word, stream.file);
    char *text = text_stream_close(&stream);
    if (text && !vector_push(&verifier->reports, text))
        free(text);
    vm_request_interrupt(vm, INTERRUPT_COLLECTED);
}

// Other VMs, and Boehm GC, write to the cells of a shared page that are not this VM's.
static void report_live_suspects(const BlockSet *reachable, void *context)
{
    HeapVerifier *verifier = context;
    const void *last_block = NULL;
    for (uint32_t index = 0; index < verifier->suspects.count; index++) {
        void **word = verifier->suspects.items[index];
        const void *block = GC_base(word);
        if (!block || !block_set_has(reachable, block) || !block_set_has(reachable, *word)
            || is_free_list_link(word, block))
            continue;
        heap_write_barrier(verifier->vm, word);
        if (block != last_block)
            report(verifier, reachable, word);
        last_block = block;
    }
    vector_release(&verifier->suspects);
}

static void start_verifying(Vm *vm)
{
    static const SubsystemMethods methods
        = { .after_collection = log_reports, .stop = stop_verifying, .release = free };
    HeapVerifier *verifier = calloc(1, sizeof(HeapVerifier));
    if (verifier)
        verifier->vm = vm;
    subsystem_attach(vm, SUBSYSTEM_heap_verifier, &methods, verifier);
}

void heap_verifier_check(Vm *vm)
{
    if (LIKELY(!vm->options.verify_heap))
        return;
    bool is_first = !vm->heap_verifier;
    if (is_first)
        start_verifying(vm);
    HeapVerifier *verifier = vm->heap_verifier;
    if (!verifier)
        return;
    mutex_lock(&vm->heap.page_map->mutex);
    FOR_EACH_CHUNK(chunk, vm)
    {
        chunk->shadow = chunk->shadow ?: pages_allocate_sparse(CHUNK_SIZE);
    }
    for (const Chunk *chunk = vm->heap.page_map->chunks; chunk; chunk = chunk->next)
        chunk_visit_dirty_cards(vm, chunk, copy_to_shadow, vm);
    FOR_EACH_CHUNK(chunk, vm)
    {
        for (size_t page = 0; chunk->shadow && page < PAGES_PER_CHUNK; page++) {
            size_t offset = page * HEAP_PAGE_SIZE;
            if (chunk->pages[page] >= PAGE_SCANNED)
                compare_page(
                    verifier, (void **)(chunk->start + offset), (void **)(chunk->shadow + offset));
        }
    }
    mutex_unlock(&vm->heap.page_map->mutex);
    if (is_first) // There was nothing to compare with.
        vector_release(&verifier->suspects);
    if (verifier->suspects.count)
        census_find_reachable(vm, report_live_suspects, verifier);
}

void heap_verifier_accept_changes(Vm *vm)
{
    if (LIKELY(!vm->heap_verifier))
        return;
    FOR_EACH_CHUNK(chunk, vm)
    {
        for (size_t page = 0; page < PAGES_PER_CHUNK; page++) {
            const char *start = chunk->start + page * HEAP_PAGE_SIZE;
            if (chunk->pages[page] >= PAGE_SCANNED)
                copy_to_shadow(vm, start, start + HEAP_PAGE_SIZE);
        }
    }
}

uint64_t heap_verifier_miss_count(const Vm *vm)
{
    return vm->heap_verifier ? vm->heap_verifier->miss_count : 0;
}
