// Marks a nursery's free cells as marking begins, so that what is allocated in them is born marked.
//
// That takes milliseconds, so the collector only notes them while it holds the VM. Both functions
// are for its thread, under Boehm GC's lock.
#pragma once

#include "runtime/heap/nursery.h"

// Just after a collection that has left no young cells.
void free_cells_note(const Nursery *nursery);
// Before Boehm GC marks anything more, or another nursery is noted. It may pause.
void free_cells_mark_noted(void);
