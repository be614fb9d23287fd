// Empties what an optimized frame holds that is not live. See runtime/execution/dead_registers.h.
#pragma once

#include "jit/optimizing/running/optimized_code.h"
#include "runtime/vm.h"

// See Tiers.clear_dead_slots.
Value *dead_slots_clear(Vm *vm, FrameCursor *cursor, const Value *limit);
