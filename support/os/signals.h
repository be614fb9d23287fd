// Signals that a library needs to reach a thread. Where there are none, this does nothing.
#pragma once

#include "support/compiler.h"

// A signal above `number` that has no meaning to the system and no handler, or else zero.
int signal_find_unused(int number);

// Which signals the calling thread blocks.
typedef struct SignalMask {
    uint64_t storage[16];
} SignalMask;

void signal_mask_save(SignalMask *mask);
void signal_mask_restore(const SignalMask *mask);
void signal_unblock(int number);
