// Optimized code leaves most of its frame unwritten, so what once lay there would stay alive, along
// with everything that it comes to point to. After each collection these empty such slots.
#pragma once

#include "jit/optimizing/running/optimized_code.h"

// For the function's own frame, which is stopped at a call or a poll.
void dead_slots_clear(const StackMaps *maps, const StackMap *map, Frame *own);

// See Tiers.clear_dead_slots.
void dead_slots_clear_in_callers(Vm *vm);
