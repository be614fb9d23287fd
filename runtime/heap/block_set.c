// A set of heap blocks: open addressing by page.
#include "runtime/heap/block_set.h"

#include <stdlib.h>

enum { MIN_CAPACITY = 64 };

struct PageBits {
    uintptr_t number; // Zero where unused.
    uint8_t bits[HEAP_PAGE_SIZE / HEAP_GRANULE / 8];
};

// The page's entry, or the unused one where it belongs.
static PageBits *find_page(const BlockSet *set, uintptr_t number)
{
    for (uint32_t index = (uint32_t)((number * UINT64_C(0x9E3779B97F4A7C15)) >> 32);; index++) {
        PageBits *page = &set->pages[index & (set->capacity - 1)];
        if (page->number == number || !page->number)
            return page;
    }
}

static bool grow(BlockSet *set)
{
    BlockSet grown = *set;
    grown.capacity = MAX(set->capacity * 2, MIN_CAPACITY);
    grown.pages = calloc(grown.capacity, sizeof(PageBits));
    if (!grown.pages) {
        set->has_failed = true;
        return false;
    }
    for (uint32_t index = 0; index < set->capacity; index++) {
        if (set->pages[index].number)
            *find_page(&grown, set->pages[index].number) = set->pages[index];
    }
    free(set->pages);
    *set = grown;
    return true;
}

static uint32_t granule_of(const void *block)
{
    return (uintptr_t)block % HEAP_PAGE_SIZE / HEAP_GRANULE;
}

static bool page_has(const PageBits *page, uint32_t granule)
{
    return page->bits[granule / 8] >> granule % 8 & 1;
}

bool block_set_add(BlockSet *set, const void *block)
{
    // Asking again for each block would take long, since calloc is slow to fail.
    if (set->count >= set->capacity / 4 * 3 && (set->has_failed || !grow(set)))
        return false;
    uintptr_t number = (uintptr_t)block / HEAP_PAGE_SIZE;
    PageBits *page = find_page(set, number);
    uint32_t granule = granule_of(block);
    if (page_has(page, granule))
        return false;
    set->count += !page->number;
    page->number = number;
    page->bits[granule / 8] |= 1 << granule % 8;
    return true;
}

bool block_set_has(const BlockSet *set, const void *block)
{
    return set->count
        && page_has(find_page(set, (uintptr_t)block / HEAP_PAGE_SIZE), granule_of(block));
}

void block_set_release(BlockSet *set)
{
    free(set->pages);
    *set = (BlockSet) { 0 };
}
