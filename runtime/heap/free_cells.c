// Keeps a copy of a nursery's bitmaps, which change once the VM runs again.
#include "runtime/heap/free_cells.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/collector.h"

#include <string.h>

typedef struct NotedPage {
    char *start;
    size_t cell_size;
    uintptr_t free_cells[WORDS_PER_PAGE];
} NotedPage;

// A collection is needed most when no memory is to be had.
static NotedPage noted_pages[MAX_NURSERY_PAGES];
static size_t noted_count;

void free_cells_note(const Nursery *nursery)
{
    for (uint32_t index = 0; index < nursery->spare_count; index++)
        GC_set_mark_bit(nursery->spares[index].start);
    for (uint32_t id = 1; id <= nursery->page_count; id++) {
        const NurseryPage *page = &nursery->pages[id];
        NotedPage *noted = &noted_pages[noted_count++];
        noted->start = page->start;
        noted->cell_size = page->cell_size;
        memcpy(noted->free_cells, page->young, sizeof(page->young));
    }
}

void free_cells_mark_noted(void)
{
    while (noted_count) {
        const NotedPage *page = &noted_pages[--noted_count];
        for (size_t word = 0; word < WORDS_PER_PAGE; word++) {
            for (uintptr_t cells = page->free_cells[word]; cells; cells &= cells - 1) {
                size_t index = word * WORD_BITS + (size_t)__builtin_ctzl(cells);
                GC_set_mark_bit(page->start + index * page->cell_size);
            }
        }
        collector_pause_if_awaited();
    }
}
