// Marks what changed cards lead to, with Boehm GC's mark bits, also once its own marking has ended.
//
// It needs Boehm GC's lock. Unless it is given a page map, other threads may be stopped inside
// malloc, so its stack comes straight from the system.
#pragma once

#include "runtime/heap/roots.h"

typedef struct MarkRange {
    const char *start, *end;
    bool is_block; // It starts a block that has just been marked. Otherwise it may span several.
} MarkRange;

// Zeroed, it is ready.
typedef struct OldMarker {
    MarkRange *stack;
    size_t depth, capacity;
    bool has_overflowed; // Some range is not on the stack.
    bool feeds_boehm; // Whose marking has not ended, and who scans the blocks that it finds.
    const PageMap *page_map;
    uintptr_t *settled_pages, *settled_words; // Caches of what leads to nothing unmarked.
    // If set, it is told of each block that gets marked, perhaps more than once.
    void (*on_marked)(struct OldMarker *marker, const void *block);
} OldMarker;

// From now on it follows the heap's pointers only into these pages, and notes there what it has
// seen marked.
void old_marker_turn_to(OldMarker *marker, const PageMap *map);

// Takes an address anywhere in a block, or outside the heap.
void old_marker_mark(OldMarker *marker, const void *address);
// A CardVisitor and a RootVisitor.
void old_marker_add_cards(void *marker, const char *start, const char *end);
void old_marker_add_roots(void *marker, const void *start, const void *end, RootKind kind);

// Scans a few kilobytes. Returns false if nothing was left.
bool old_marker_step(OldMarker *marker);
void old_marker_release(OldMarker *marker);
