// Memory straight from the system. Nothing here calls malloc, so it works while the collector has
// stopped other threads. No page is ever writable and executable at once.
#pragma once

#include "support/compiler.h"

size_t page_size(void);

// Zeroed, readable and writable. Returns NULL on failure.
void *pages_allocate(size_t size);

// The same, for a range that will stay mostly untouched. Where the system allows it, only the
// touched pages count against its commit limit.
void *pages_allocate_sparse(size_t size);

// Readable and executable. They start at `hint` if that range is free, and otherwise anywhere.
void *pages_allocate_executable(void *hint, size_t size);

// One inaccessible page, at the lowest address that a program may use if that is free. While it is
// held, a request for pages at that address gets them where the system prefers.
void *pages_hold_lowest(void);

// Takes the whole of one allocation, or NULL.
void pages_free(void *start, size_t size);

// The rest take whole pages within one allocation.

// Gives them back for good, with their address space if the system can split an allocation.
void pages_free_part(void *start, size_t size);

// Lets the system take their memory. They stay usable, but their contents are lost.
void pages_discard(void *start, size_t size);

// The same for any range. It leaves out the pages that lie partly outside.
void pages_discard_within(void *start, size_t size);

MUST_USE bool pages_make_writable(void *start, size_t size);
MUST_USE bool pages_make_executable(void *start, size_t size);

// A last resort when `pages_make_executable` fails: puts an executable copy at the same address,
// which needs no change of protection. If that fails too, the pages stay as they are.
void pages_replace_with_executable_copy(void *start, size_t size);

// Straight after a failure here or in `instruction_cache_flush`: whether the cause was a security
// policy, so that trying again is pointless.
bool pages_failure_was_refusal(void);
