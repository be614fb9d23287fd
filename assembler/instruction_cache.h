// Makes written code visible to instruction fetch.
#pragma once

#include "support/compiler.h"

// For the thread that wrote the code, which may then run it on any core. Returns false if the
// system refuses.
MUST_USE bool instruction_cache_flush(void *start, size_t size);

// For any other thread: after it has synchronised with the writer, and before it runs the code.
void instruction_cache_synchronize(void);
