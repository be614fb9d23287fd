// Gives the memory of freed pages back to the system.
//
// Boehm GC would do so only after several more collections, which an idle process never has.
#pragma once

#include "runtime/heap/page_map.h"

// These three are for the collector, while it holds Boehm GC's lock at the end of a collection.
void freed_pages_begin_count(void);
// Notes which of the chunk's pages have been freed, and returns how many are still in use.
size_t freed_pages_find(Chunk *chunk);
void freed_pages_find_in_orphans(void);

// Under the monitor: takes over the chunks of a VM that has ended.
void freed_pages_adopt(Chunk *chunks);

// After a collection, with the old space open: gives back all but about `kept_bytes`.
void freed_pages_discard(size_t kept_bytes);

// What the last collection left in use of the pages of VMs that have ended.
size_t freed_pages_orphan_bytes(void);
