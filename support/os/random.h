// Unpredictable bytes from the system.
#pragma once

#include "support/compiler.h"

// Fills at most 256 bytes. Returns false if the system has none to give.
MUST_USE bool random_bytes_fill(void *bytes, size_t size);
