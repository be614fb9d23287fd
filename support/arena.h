// A bump allocator whose blocks are all freed together.
#pragma once

#include "support/supervisor.h"

typedef struct ArenaChunk ArenaChunk;

// A zeroed Arena is empty and ready.
typedef struct Arena {
    char *next;
    char *end;
    ArenaChunk *chunks;
    size_t reserved_bytes;
    const Supervisor *supervisor; // Asked before each new chunk.
} Arena;

enum { ARENA_ALIGNMENT = 8 };

void *arena_allocate_in_new_chunk(Arena *arena, size_t size);

// Returns uninitialised memory, or NULL when there is none.
static inline void *arena_allocate(Arena *arena, size_t size)
{
    if (UNLIKELY(size >= (size_t)(arena->end - arena->next)))
        return arena_allocate_in_new_chunk(arena, size);
    void *block = arena->next;
    arena->next += round_up(size, ARENA_ALIGNMENT);
    return block;
}

// Frees every block and leaves the arena empty.
void arena_release(Arena *arena);
