// Empties the registers that hold nothing live.
//
// The collector scans the whole register file. A dead register would keep its object alive, along
// with all that the object comes to point to: in a linked queue, every later node.
#pragma once

#include "runtime/execution/liveness.h"
#include "runtime/vm.h"

// Needs a safepoint: Vm.top_frame is exact, and so is the site of each frame.
void frames_clear_dead_registers(Vm *vm);

// A debugger shows variables that will not be read again, and C may hold a pointer into a buffer
// that only such a variable keeps.
static inline bool vm_keeps_dead_variables(const Vm *vm)
{
    return vm->debugger || vm->has_lent_buffers;
}

// Numbers are left, since they keep nothing alive.
static inline void registers_clear_unless(
    Value *registers, int32_t first, int32_t end, const RegisterSet *needed)
{
    for (int32_t index = first; index < end; index++) {
        if (value_is_cell(registers[index]) && !set_has(needed, index))
            registers[index] = VALUE_EMPTY;
    }
}
