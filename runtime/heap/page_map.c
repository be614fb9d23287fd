// Records a VM's pages, and turns its cards into ranges to scan.
#include "runtime/heap/page_map.h"

#include "runtime/heap/freed_pages.h"
#include "runtime/vm.h"
#include "support/prefetch.h"

#include <stdlib.h>

// Cards are read four at a time.
enum {
    CARDS_PER_PAGE = HEAP_PAGE_SIZE / CARD_SIZE,
    CARDS_PER_WORD = sizeof(uint32_t),
    WORDS_PER_PAGE_OF_CARDS = CARDS_PER_PAGE / CARDS_PER_WORD,
    PAGES_PER_GLANCE = 8,
    ALL_DIRTY = CARD_DIRTY * 0x01010101,
    ALL_UNTRACED = CARD_UNTRACED * 0x01010101,
};

typedef enum CardAction { TO_CLEAN, TO_UNTRACED, TO_CLEAN_ATOMICALLY, LEAVE } CardAction;

void page_map_init(PageMap *map)
{
    mutex_init(&map->mutex);
}

bool page_map_restore_spares(PageMap *map)
{
    for (; map->spare_count < SPARE_CHUNK_COUNT; map->spare_count++) {
        if (!(map->spares[map->spare_count] = calloc(1, sizeof(Chunk))))
            return false;
    }
    return true;
}

static Chunk **first_of_index(PageMap *map, const void *address)
{
    return &map->by_index[(uintptr_t)address / CHUNK_SIZE % CHUNK_INDEX_COUNT];
}

static Chunk *add_chunk(Vm *vm, char *address)
{
    PageMap *map = vm->heap.page_map;
    Chunk *chunk = calloc(1, sizeof(Chunk));
    if (!chunk && vm->heap.has_drawn_on_reserve && map->spare_count)
        chunk = map->spares[--map->spare_count];
    if (!chunk)
        return NULL;
    chunk->start = address - (uintptr_t)address % CHUNK_SIZE;
    Chunk **first = first_of_index(map, address);
    if (*first) {
        chunk->alias = (*first)->alias;
        (*first)->alias = chunk;
    } else {
        chunk->next = map->chunks;
        map->chunks = *first = chunk;
    }
    return chunk;
}

bool page_map_add(Vm *vm, void *start, size_t size, size_t cell_size, BlockKind kind)
{
    PageMap *map = vm->heap.page_map;
    size_t state = kind == BLOCK_BYTES ? PAGE_BYTES
                                       : PAGE_SCANNED + MIN(cell_size, CARD_SIZE) / HEAP_GRANULE;
    for (char *page = start; page < (char *)start + size; page += HEAP_PAGE_SIZE) {
        Chunk *chunk = page_map_find_chunk(map, page) ?: add_chunk(vm, page);
        if (!chunk)
            return false;
        uint8_t *entry = &chunk->pages[(size_t)(page - chunk->start) / HEAP_PAGE_SIZE];
        __atomic_store_n(
            &map->page_count, map->page_count + (*entry < PAGE_BYTES), __ATOMIC_RELAXED);
        *entry = (uint8_t)state;
    }
    return true;
}

// Returns a bit for each card that was wanted.
static ALWAYS_INLINE unsigned take_cards(uint32_t *word, uint32_t wanted, CardAction action)
{
    uint32_t cards = __atomic_load_n(word, __ATOMIC_RELAXED);
    if (!(cards & wanted))
        return 0;
    if (action == TO_CLEAN_ATOMICALLY)
        cards = __atomic_fetch_and(word, ~wanted, __ATOMIC_SEQ_CST);
    else if (action == TO_UNTRACED)
        __atomic_store_n(word, (cards | cards << 1) & ALL_UNTRACED, __ATOMIC_RELAXED);
    else if (action == TO_CLEAN)
        __atomic_store_n(word, 0, __ATOMIC_RELAXED);
    // Gathers the low bit of each byte. Every supported CPU is little-endian.
    return (cards & wanted) / (wanted & 0xFF) * 0x01020408 >> 24;
}

// A card also stands for the rest of a cell that starts in it.
static ALWAYS_INLINE void visit_page(
    const Chunk *chunk, size_t page, unsigned cards, CardVisitor *visit, void *context)
{
    if (chunk->pages[page] < PAGE_SCANNED)
        return;
    size_t overhang = (size_t)(chunk->pages[page] - PAGE_SCANNED) * HEAP_GRANULE;
    const char *start = chunk->start + page * HEAP_PAGE_SIZE;
    while (cards) {
        unsigned carried = cards + (cards & -cards);
        size_t from = (size_t)__builtin_ctz(cards) * CARD_SIZE;
        size_t to = (size_t)__builtin_ctz(carried) * CARD_SIZE + overhang;
        visit(context, start + from, start + MIN(to, HEAP_PAGE_SIZE));
        cards &= carried;
    }
}

static ALWAYS_INLINE void visit_chunk(Vm *vm, const Chunk *chunk, uint32_t wanted,
    CardAction action, CardVisitor *visit, void *context)
{
    uint32_t *words = (uint32_t *)heap_card(vm, chunk->start);
    for (size_t first = 0; first < PAGES_PER_CHUNK; first += PAGES_PER_GLANCE) {
        const uint64_t *glance = (const uint64_t *)&words[first * WORDS_PER_PAGE_OF_CARDS];
        uint64_t any = (glance[0] | glance[1] | glance[2] | glance[3])
            | (glance[4] | glance[5] | glance[6] | glance[7]);
        if (LIKELY(!((any | any >> 32) & wanted)))
            continue;
        for (size_t page = first; page < first + PAGES_PER_GLANCE; page++) {
            uint32_t *pair = &words[page * WORDS_PER_PAGE_OF_CARDS];
            unsigned cards = take_cards(pair, wanted, action)
                | take_cards(pair + 1, wanted, action) << CARDS_PER_WORD;
            for (const Chunk *each = chunk; cards && visit && each; each = each->alias)
                visit_page(each, page, cards, visit, context);
        }
    }
}

void page_map_take_dirty_cards(Vm *vm, bool leaves_untraced, CardVisitor *visit, void *context)
{
    for (const Chunk *chunk = vm->heap.page_map->chunks; chunk; chunk = chunk->next) {
        if (chunk->next) {
            const uint8_t *next_cards = heap_card(vm, chunk->next->start);
            prefetch_range(next_cards, next_cards + CHUNK_SIZE / CARD_SIZE);
            __builtin_prefetch(chunk->next->next);
        }
        visit_chunk(vm, chunk, ALL_DIRTY, leaves_untraced ? TO_UNTRACED : TO_CLEAN, visit, context);
    }
}

void chunk_take_untraced_cards(Vm *vm, const Chunk *chunk, CardVisitor *visit, void *context)
{
    visit_chunk(vm, chunk, ALL_UNTRACED, TO_CLEAN_ATOMICALLY, visit, context);
}

void chunk_visit_dirty_cards(Vm *vm, const Chunk *chunk, CardVisitor *visit, void *context)
{
    visit_chunk(vm, chunk, ALL_DIRTY, LEAVE, visit, context);
}

void page_map_prune(PageMap *map)
{
    mutex_lock(&map->mutex);
    size_t page_count = 0;
    for (Chunk *first = map->chunks; first; first = first->next) {
        for (Chunk *chunk = first; chunk; chunk = chunk->alias)
            page_count += freed_pages_find(chunk);
    }
    __atomic_store_n(&map->page_count, page_count, __ATOMIC_RELAXED);
    __atomic_store_n(&map->surviving_bytes, page_count * HEAP_PAGE_SIZE, __ATOMIC_RELAXED);
    mutex_unlock(&map->mutex);
}

Chunk *page_map_release(PageMap *map)
{
    for (Chunk *chunk = map->chunks; chunk; chunk = chunk->next) {
        *first_of_index(map, chunk->start) = NULL;
        if (!chunk->alias)
            continue;
        chunk->alias->next = chunk->next;
        chunk->next = chunk->alias;
        chunk->alias = NULL;
    }
    while (map->spare_count)
        free(map->spares[--map->spare_count]);
    mutex_destroy(&map->mutex);
    Chunk *chunks = map->chunks;
    memset(map, 0, offsetof(PageMap, by_index));
    return chunks;
}

void page_map_forget_marks(PageMap *map)
{
    for (Chunk *first = map->chunks; first; first = first->next) {
        for (Chunk *chunk = first; chunk; chunk = chunk->alias) {
            memset(chunk->is_born_marked, 0, sizeof(chunk->is_born_marked));
            free(chunk->known_marks);
            chunk->known_marks = NULL;
            chunk->has_asked_for_marks = false;
        }
    }
}
