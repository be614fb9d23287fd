// The calls that one C stack has in progress in one VM.
//
// Threads and fibers give up a VM inside callbacks, and come back to it in any order. So each stack
// has its own register file while it has calls in progress. The Vm's fields describe the chain of
// the stack that locked it last. Another's is *suspended*: it is kept in that stack's Visitor.
#pragma once

#include "runtime/value.h"
#include "support/os/threads.h"

typedef struct Visitor Visitor;

typedef enum StopReason { STOP_NONE, STOP_INTERRUPT, STOP_TIME, STOP_MEMORY } StopReason;

// When an outermost call runs out of time. See limits/watchdog.h.
typedef struct Deadline {
    uint64_t limit_id; // Of the time limit that it comes from, or zero.
    double due; // On the monotonic clock, less the time that the VM has been excused.
    double cpu_due;
    ThreadId cpu_thread; // Whose clock that is on.
} Deadline;

// The part of a chain that the Vm holds in one piece.
typedef struct CallState {
    uint32_t depth; // Of the host's calls.
    const void *outermost_frame; // Of the first of those on the C stack, or NULL.
    StopReason unfinished_stop; // It has ended a nested call, and is on its way out.
    // Vm.termination_count and Vm.host_epoch, as the outermost call began.
    uint32_t first_termination_count;
    uint64_t first_host_epoch;
    Deadline deadline;
    // These lists are on the C stack.
    struct ActiveSlowPath *active_slow_paths;
    const struct ActiveJoin *active_joins;
} CallState;

// The Vm's fields that belong to the running chain.
// clang-format off
#define FOR_EACH_CHAIN_FIELD(X) \
    X(Frame *,       top_frame) \
    X(Value *,       registers) \
    X(Value *,       high_water) \
    X(size_t,        register_count) \
    X(const Frame *, last_frame_to_interpret) \
    X(Value,         exception) \
    X(bool,          is_terminating) \
    X(StopReason,    stop_reason) \
    X(CallState,     calls)
// clang-format on

// Zeroed unless it is suspended.
typedef struct CallChain {
#define AS_FIELD(Type, name) Type name;
    FOR_EACH_CHAIN_FIELD(AS_FIELD)
#undef AS_FIELD
    uint32_t stop_requests; // The interrupts that it had yet to see.
    bool is_trimmed; // Its dead registers have been cleared since it was suspended.
    struct CallChain *next, **link; // In Vm.suspended_chains, where threads come before fibers.
} CallChain;

static inline bool call_chain_is_suspended(const CallChain *chain)
{
    return chain->link;
}

// The rest need the lock.

// When the VM passes from one stack to another. It never collects or fails.
void call_chain_switch(Vm *vm, Visitor *from, Visitor *to);

// Forgets calls that will never be returned to. It reads nothing on their stack, and may collect.
void call_chain_drop(Vm *vm, Visitor *visitor);

// Whether the running call stands inside another: one on its own stack, or one that a thread began
// earlier, and whose callback may be waiting for it.
bool call_chain_is_nested(const Vm *vm);

// Whether any stack has a call in progress. It may collect.
bool call_chains_are_in_progress(Vm *vm);

// Tiers.interpret_frames, for every chain.
void call_chains_interpret_frames(Vm *vm);

// As vm_trim_registers, for the suspended chains. It may collect.
void call_chains_trim_suspended(Vm *vm);

// Of all chains: the bytes of registers that are in use.
size_t call_chains_register_size(const Vm *vm);
