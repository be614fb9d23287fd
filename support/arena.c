// A bump allocator whose blocks are all freed together.
#include "support/arena.h"

#include <stdlib.h>

struct ArenaChunk {
    ArenaChunk *previous;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

enum { SMALLEST_CHUNK = 512, LARGEST_CHUNK = 64 * 1024 };

void *arena_allocate_in_new_chunk(Arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    size = round_up(size, ARENA_ALIGNMENT);
    // Chunks double, so a small arena stays small and a large one seldom calls malloc.
    size_t capacity = MAX(size, MIN(arena->reserved_bytes + SMALLEST_CHUNK, LARGEST_CHUNK));
    if (!supervisor_grants(arena->supervisor, (uint64_t)arena->reserved_bytes + capacity))
        return NULL;
    ArenaChunk *chunk = malloc(sizeof(ArenaChunk) + capacity);
    if (!chunk)
        return NULL;
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    arena->reserved_bytes += capacity;
    if (capacity - size >= (size_t)(arena->end - arena->next)) {
        arena->next = chunk->bytes + size;
        arena->end = chunk->bytes + capacity;
    }
    return chunk->bytes;
}

void arena_release(Arena *arena)
{
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        free(chunk);
    }
    *arena = (Arena) { 0 };
}
