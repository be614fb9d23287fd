// Searches the heap for what points to a block.
#include "runtime/heap/block_names.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/page_map.h"
#include "runtime/vm.h"

enum { MAX_PATH_LENGTH = 4 };

void block_write_name(Vm *vm, const void *block, FILE *file)
{
    fprintf(file, "%s %p (%zu bytes)", block_kind_name(vm, block), block, GC_size(block));
}

static void *const *find_word(const void *start, const void *end, const void *value)
{
    for (void *const *word = start; word < (void *const *)end; word++) {
        if (*word == value)
            return word;
    }
    return NULL;
}

static void *const *find_in_chunk(const Chunk *chunk, const BlockSet *reachable, const void *block)
{
    for (size_t page = 0; page < PAGES_PER_CHUNK; page++) {
        const char *start = chunk->start + page * HEAP_PAGE_SIZE, *end = start + HEAP_PAGE_SIZE;
        void *const *word
            = chunk->pages[page] >= PAGE_SCANNED ? find_word(start, end, block) : NULL;
        for (; word; word = find_word(word + 1, end, block)) {
            const void *holder = GC_base((void *)word);
            if (holder != block && block_set_has(reachable, holder))
                return word;
        }
    }
    return NULL;
}

static void *const *find_reference(const Vm *vm, const BlockSet *reachable, const void *block)
{
    void *const *word = NULL;
    for (const Chunk *first = vm->heap.page_map->chunks; first; first = first->next) {
        for (const Chunk *chunk = first; chunk && !word; chunk = chunk->alias)
            word = find_in_chunk(chunk, reachable, block);
    }
    return word;
}

void block_write_path(Vm *vm, const BlockSet *reachable, void *const *word, FILE *file)
{
    for (int length = 0; word && length < MAX_PATH_LENGTH; length++) {
        const char *block = GC_base((void *)word);
        fprintf(file, "  %s offset %td of ", length ? "held at" : "to", (const char *)word - block);
        block_write_name(vm, block, file);
        fputs("\n", file);
        if ((word = find_word(&vm->heap + 1, vm + 1, block))) {
            fprintf(
                file, "  held at offset %td of the VM\n", (const char *)word - (const char *)vm);
            return;
        }
        word = find_reference(vm, reachable, block);
    }
}
