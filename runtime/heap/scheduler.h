// Decides when a full collection runs, on which thread, and who waits for it.
//
// It counts *growth*: bytes that only a full collection can free. One is due when the growth since
// the last began reaches a threshold, which is a part of what that one found alive. A helper thread
// then runs it. A VM that grows much faster than the helper marks is slowed, in small steps.
#pragma once

#include "runtime/heap/heap.h"

// Any function that takes a VM is for its own thread, and may park it and collect.

void scheduler_note_growth(Vm *vm, size_t size);
// The growth that so many bytes outside the heap count as.
size_t scheduler_weigh_external(size_t size);
// From any thread: a buffer has got this much from malloc, or has freed it.
void scheduler_note_buffer(size_t size);
void scheduler_note_freed_buffer(size_t size);
// For a VM that has ended.
void scheduler_note_released(size_t size, bool may_start_thread);

// Before the VM grows by so much: waits if the collector is far behind.
void scheduler_pace(Vm *vm, size_t size);
void scheduler_pace_new_vm(Vm *vm);

// Starts a collection, whether or not one is due. Only the second is sure to wait for its end.
void scheduler_request(Vm *vm);
void scheduler_collect_now(Vm *vm);
// Has malloc return its free memory to the system, if collections have freed much of it.
void scheduler_give_back_buffers(void);

// Starts one if it is half due, even for a VM that defers work.
void scheduler_catch_up(Vm *vm);

// For the collector, whoever has started the collection.
void scheduler_note_collection_start(void);
// For blocks that outlive it only to be finalized. Counted as alive, they would put off the next
// collection, which would then leave more of them.
void scheduler_note_doomed(size_t size);
void scheduler_note_collection_end(size_t used_bytes);

// Around a fork: only the thread whose turn it is may collect. In the child there is no helper.
void scheduler_take_turn(void);
void scheduler_end_turn(void);
void scheduler_forget_helper(void);
