// Copying, filling and searching a chunk at a time, so that a script can be stopped part way.
//
// Each returns false, with a termination pending, if it was stopped. None runs finalizers or
// touches the VM's caches, so they are safe wherever allocation is. Like it, they may collect.
#pragma once

#include "runtime/vm.h"
#include "support/text.h"

// Bytes or elements between looks: about a millisecond even where every page faults.
enum { BULK_CHUNK = 256 << 10 };

COLD bool bulk_handle_interrupts(Vm *vm);

// For loops that do too little in each iteration for vm_poll, or run where it is not safe.
static ALWAYS_INLINE bool bulk_poll(Vm *vm)
{
    uint32_t interrupts = __atomic_load_n(&vm->interrupts, __ATOMIC_RELAXED);
    return LIKELY(!(interrupts & (INTERRUPTS_THAT_STOP | INTERRUPT_HANDSHAKE)))
        || bulk_handle_interrupts(vm);
}

// As memmove, memset and text_copy.
bool bulk_move(Vm *vm, void *to, const void *from, size_t size);
bool bulk_fill(Vm *vm, void *bytes, uint8_t byte, size_t size);
bool bulk_copy_text(Vm *vm, void *to, bool to_is_wide, Text text);

// As bulk_move, to a scanned block, with the write barriers.
bool bulk_move_scanned(Vm *vm, void *to, const void *from, size_t size);

// Fills `total` bytes with copies of their first `filled`.
bool bulk_repeat(Vm *vm, void *bytes, size_t filled, size_t total);

// As text_index_of and text_last_index_of. Stopped, they find nothing.
uint32_t bulk_index_of(Vm *vm, Text text, Text pattern, uint32_t from);
uint32_t bulk_last_index_of(Vm *vm, Text text, Text pattern, uint32_t from);

// As text_trim_start and text_trim_end. Stopped, it trims less.
Text bulk_trim(Vm *vm, Text text, bool is_end);
