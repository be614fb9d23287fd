// One virtual machine: a heap's worth of realms, used by one thread at a time.
#pragma once

#include "assembler/code_allocator.h"
#include "frontend/bytecode.h"
#include "runtime/heap/heap.h"
#include "runtime/heap/weak_set.h"
#include "runtime/limits/sizes.h"
#include "runtime/options.h"
#include "runtime/subsystems.h"
#include "support/supervisor.h"

typedef struct ElementConversion ElementConversion;
typedef struct Job Job;
typedef struct MegamorphicEntry MegamorphicEntry;
typedef struct RegExpMachineCode RegExpMachineCode;
typedef struct RegExpProgram RegExpProgram;
typedef struct ToolHooks ToolHooks;
typedef struct Watcher Watcher;

enum {
    INTERRUPT_TERMINATE = 1,
    INTERRUPT_COLLECTED = 2, // There are finalizers to run and dead registers to clear.
    INTERRUPT_OUT_OF_MEMORY = 4,
    INTERRUPT_DEADLINE = 8, // The time limit may have passed.
    INTERRUPT_SAMPLES = 16, // The sampler's buffer is filling up.
    INTERRUPT_CENSUS = 32, // The memory limit's allowance is nearly spent.
    INTERRUPT_HANDSHAKE = 64, // A full collection waits to work on the VM.
    INTERRUPT_STALE_REGISTERS = 128, // Most of the register file that gets scanned is out of use.
    INTERRUPTS_THAT_STOP = INTERRUPT_TERMINATE | INTERRUPT_OUT_OF_MEMORY | INTERRUPT_DEADLINE,
};

// As Vm.resume_pc: top_frame is a call that has yet to start.
#define RESUME_WITH_CALL_ADDRESS 1
#define RESUME_WITH_CALL ((Instruction *)RESUME_WITH_CALL_ADDRESS)
// From frame_unwind: top_frame's optimized code catches, once it is returned to at resume_address.
#define RESUME_WITH_RETURN ((Instruction *)2)

// See runtime/objects/structure_ids.h.
typedef struct StructureIds {
    uint64_t window_start;
    bool has_window, has_outlier;
    uint32_t claimed_count; // Of the bits that are set.
    uint64_t *claimed; // A Bloom filter with one hash, made at the first claim.
} StructureIds;

// A walk from the top frame down through its callers.
typedef struct FrameCursor {
    Frame *frame;
    const void *address; // Where its callee returns to. NULL for the top frame.
    const struct ActiveSlowPath *passed_slow_path; // The latest that the walk has left behind.
} FrameCursor;

// The calls that go up from the runtime to the tiers, which api/ installs.
typedef struct Tiers {
    // Runs a script function's frame, whose caller is the top frame, until it returns or throws.
    Value (*run)(Vm *vm, Frame *frame);
    // Likewise from just after a `suspend`, which throws if an exception is pending. The frame's
    // registers have been reserved.
    Value (*resume)(Vm *vm, Frame *frame, const Code *code, Instruction *suspend);
    // The rest are NULL without a JIT.
    void (*compile)(Vm *vm, Code *code);
    // Where compiled code can take over before this instruction, or NULL.
    const void *(*find_entry)(const Code *code, const Instruction *pc);
    // Runs compiled code from a function's entry, until it needs the interpreter.
    Value (*call_compiled)(Vm *vm, const void *entry, Frame *frame, Frame *boundary);
    // Goes on from where that has left off, until `boundary` is the top frame again.
    Value (*finish_call)(Vm *vm, Frame *boundary, Value result);
    // Makes every frame of the running call chain an ordinary interpreted one: its registers can be
    // read and changed, and the interpreter runs it when it next goes on. Never fails.
    void (*interpret_frames)(Vm *vm);
    // For a hot entry point of baseline code: where optimized code takes the frame over, or NULL.
    // It is NULL itself while that tier is off.
    const void *(*optimize)(Vm *vm, Frame *frame, Instruction *pc);
    // The rest are set along with Vm.optimizer. The first returns whether the frame returns to
    // optimized code that catches. Otherwise it makes any optimized frames there ordinary ones.
    bool (*throw_to_callers)(Vm *vm, Frame *frame);
    // See frame_caller.
    void (*describe_callers)(Vm *vm, const Frame *frame);
    // For code whose assumption has failed.
    void (*invalidate)(Vm *vm, Watcher *optimized_code);
    // Waits for the compilations in the background, and installs them. May be NULL.
    void (*finish_compiling)(Vm *vm);
    // Returns NULL unless the cursor is at an optimized or an inlined frame. Otherwise it moves to
    // the function's own frame, empties the dead slots below `limit`, and returns the frame's end.
    Value *(*clear_dead_slots)(Vm *vm, FrameCursor *cursor, const Value *limit);
    const void *resume_entry; // Goes on at Vm.resume_address, with Vm.resume_value as the result.
    const void *interpreter_entry; // Code.entry for code that is not compiled.
    const void *native_entry;
    // NULL for a program that stays with the matcher. The VM releases the code before it dies.
    RegExpMachineCode *(*compile_regexp)(
        Vm *vm, const RegExpProgram *program, Text source, bool is_wide);
    // As kernel_convert, or returns false and does nothing. NULL without stencils, whatever the
    // JIT.
    bool (*convert)(
        Vm *vm, const ElementConversion *conversion, void *to, const void *from, size_t count);
} Tiers;

// A string that has been used as a key, and the atom with the same text.
typedef struct InternedCopy {
    const String *copy, *atom;
} InternedCopy;

// Outside the heap. Its fields are roots, but for the Heap.
struct Vm {
    // First, at small offsets that do not depend on the rest: what assembly and compiled code use
    // most.
    union {
        struct {
            // The one word that calls and loops check: high_water, or zero for an interrupt.
            uintptr_t register_limit;
            Frame *top_frame; // Set before anything that can throw, call or ask for the realm.
            Value exception; // Empty unless one is pending.
            Instruction *resume_pc; // Where to interpret next; NULL if top_frame's callee returned.
            const void *resume_address;
            Value resume_value;
            uintptr_t stack_limit;
            bool array_ancestors_have_elements; // Its address is a watchpoint's holder.
            bool has_undetectable_object; // Likewise.
            bool is_terminating; // The pending exception cannot be caught, and runs no cleanup.
            uint32_t interrupts;
        };
        char bytes_before_heap[HEAP_OFFSET_IN_VM];
    };
    Heap heap;
    MegamorphicEntry *megamorphic_cache;
    uint32_t megamorphic_mask, megamorphic_fills;
    const void *interpreter_return; // The return address that stands for an interpreted caller.
    // A compiled frame at or below this one goes on in the interpreter when its stub returns.
    const Frame *last_frame_to_interpret;
    // While set, it runs before each interpreted instruction, and may throw.
    void (*instruction_hook)(Vm *vm, Frame *frame, const Instruction *pc);

    // The running call chain's register file. It may have none until a call begins.
    Value *registers, *high_water, *registers_end;
    size_t register_count;
    CallState calls;
    CallChain *suspended_chains;
    Value *spare_registers; // Zeroed.
    size_t spare_register_count;
    size_t held_back_register_count; // At the end of any file, for the debugger.

    // A pointer to each subsystem's own state, such as `debugger`. See subsystems.h.
    union {
        struct {
            FOR_EACH_SUBSYSTEM(AS_SUBSYSTEM_FIELD)
        };
        void *subsystem_states[SUBSYSTEM_COUNT];
    };
    const SubsystemMethods *subsystem_methods[SUBSYSTEM_COUNT];

    WeakList scripts;
    Job *first_job, *last_job;
    CodeAllocator code_allocator; // Outlives the finalizers that give code back to it.
    Code *realmless_code[2]; // For bound functions and proxies: not a constructor, and one.
    Options options;
    Tiers tiers;
    const ToolHooks *tools;
    void (*log)(Vm *vm, const char *text); // Takes what the dump and report options write.
    void *host_data; // Outside the heap. Its words are roots.
    size_t host_data_size;
    uint64_t host_epoch; // Rises whenever the host has run, and so may have changed the process.
    uint32_t deletion_clock; // Picks the deletions after which dense elements are counted.
    uint32_t forced_deopt_clock;
    bool is_pause_requested; // Atomic. Not in the Debugger, which the asker cannot keep alive.
    bool was_debugged; // Then any variable may be assigned.
    bool has_lent_buffers; // A script has given C the address of a buffer.
    bool has_stale_stack; // The C frames that were running at the last clearing are yet to be.
    bool has_stale_loop_frames; // Likewise, for those of the interpreter and the trampoline.
    bool is_in_helper; // Compiled code has called C without making its frame exact.

    // Limits
    Supervisor supervisor; // For work outside the runtime. A refusal leaves a termination pending.
    StopReason stop_reason; // Of the latest termination.
    uint32_t termination_count; // Atomic. Of the requests for every chain to stop.
    uint32_t deferral_depth;

    // What the core and the tiers note down for the profilers
    const Instruction *interpreted_instruction; // For samples; NULL once compiled code is entered.
    const Instruction *hot_instruction; // The latest to ask for a higher tier, for the tier log.
    // Unresolved samples. They are roots, since a signal handler cannot use the write barrier.
    char *samples_start, *samples_end; // The end is atomic.
    double creation_time;
    bool is_compiling; // Source or bytecode. For samples.

    // The latest conversions of numbers
    struct {
        Value number;
        String *string;
    } number_strings[128];
    struct JoinedName *joined_names; // A cache for string_concat, made at first use.
    InternedCopy recent_copies[16]; // A cache for key_find_interned.

    // The top of the latest short BigInt divisor. See runtime/bigint/short.c.
    struct {
        unsigned long high, low, reciprocal;
    } last_divisor;

    // Errors
    bool is_reporting_exhaustion; // An error about stack or memory is being made.
    struct {
        const Code *code; // Dropped after a collection.
        uint32_t site;
        Value inverted_value; // So that it keeps nothing alive.
    } last_throw;

    StructureIds structure_ids;
};

static ALWAYS_INLINE bool vm_has_exception(const Vm *vm)
{
    return UNLIKELY(vm->exception != VALUE_EMPTY);
}

// The standard's "?". Whatever can throw returns a value, a pointer, a number or a bool, and zero
// when it has thrown; TRY_OR is for the few functions that return something else.
#define TRY_OR(failure, expression) \
    __extension__({ \
        __auto_type tried_ = (expression); \
        if (vm_has_exception(vm)) \
            return failure; \
        tried_; \
    })
#define TRY(expression) TRY_OR(0, expression)

// Takes the pending exception; returns empty, and leaves it pending, if it is a termination.
static inline Value vm_catch(Vm *vm)
{
    Value exception = vm->is_terminating ? VALUE_EMPTY : vm->exception;
    if (exception)
        vm->exception = VALUE_EMPTY;
    return exception;
}

// NULL without memory, or on an unknown stack. The calling thread has it locked (see heap/entry.h),
// and must have it locked to destroy it. The tiers are yet to be installed; see api/engine.h.
Vm *vm_create(const Options *options);
void vm_destroy(Vm *vm);

// Safe from any thread and from a signal handler.
void vm_request_interrupt(Vm *vm, uint32_t interrupts);
// Likewise. It stops every call in progress, also those that are suspended.
void vm_request_termination(Vm *vm);
bool vm_handle_interrupts(Vm *vm);
// Only those that need no exact frames and stop nothing. Returns whether that was all of them.
bool vm_handle_housekeeping(Vm *vm);
// For the collector's thread, with the VM locked: the part that a VM with no frames can do without
// its host.
void vm_tidy_while_idle(Vm *vm);
// The part that stops scripts, for interrupts that the caller has taken.
bool vm_handle_stops(Vm *vm, uint32_t interrupts);

// Long loops in C call this. Returns false, with an exception pending, to stop them.
static ALWAYS_INLINE bool vm_poll(Vm *vm)
{
    return LIKELY(__atomic_load_n(&vm->register_limit, __ATOMIC_RELAXED))
        || vm_handle_interrupts(vm);
}

// For a fast path that cannot throw, and may take long: if so, it leaves the work to one that
// polls.
static ALWAYS_INLINE bool vm_has_stop_request(const Vm *vm)
{
    return UNLIKELY(__atomic_load_n(&vm->interrupts, __ATOMIC_RELAXED) & INTERRUPTS_THAT_STOP);
}

// Starts a termination now, from the VM's own thread. Returns false.
COLD bool vm_stop(Vm *vm, StopReason reason);

// Forgets the pending exception, even a termination. For hosts.
void vm_clear_exception(Vm *vm);

// For call chains. While samples are held, the sampler reads no frames.
void vm_hold_samples(Vm *vm, bool holds);
void vm_tell_tools_of_drop(Vm *vm, const CallChain *chain);

// Gives the running chain a register file, unless it has one. Returns false without memory.
MUST_USE bool register_file_take(Vm *vm);
// For a chain with no frames.
void register_file_put_away(Vm *vm);
void register_file_free(Value *registers, size_t count);
// At the VM's end.
void register_files_release(Vm *vm);
// Derives Vm.registers_end and Vm.register_limit from the fields that they depend on.
void register_file_update_limits(Vm *vm);

bool vm_grow_registers(Vm *vm, const Value *end);

// At a safepoint: empties dead registers and the unused C stack, so that they keep nothing alive,
// and lowers high_water to the running frames.
void vm_clear_dead_registers(Vm *vm);
// The same for the running call chain alone, and without the C stack.
void vm_trim_registers(Vm *vm);

// After a poll at `enter` or `loop`: whether to leave the interpreter's or the trampoline's C
// frame, so that the stack can be cleared, and then run the instruction again. A hook would see it
// twice.
static inline bool vm_should_restart_poll(const Vm *vm)
{
    return vm->has_stale_loop_frames && !vm->instruction_hook;
}

// Makes registers usable up to `end`. Never polls. Throws a RangeError if they run out.
static ALWAYS_INLINE bool vm_reserve_registers(Vm *vm, const Value *end)
{
    return LIKELY(end <= vm->high_water) || vm_grow_registers(vm, end);
}

// For the frame of a host's call. It has a reserve, so that a callback's calls still work when the
// script that called it has used up the registers.
bool vm_grow_registers_for_host(Vm *vm, const Value *end);

// These throw a RangeError and return false. They need little stack and little memory.
COLD bool throw_exhaustion(Vm *vm, const char *ascii);
COLD bool throw_stack_overflow(Vm *vm);
COLD bool throw_out_of_memory(Vm *vm);

// After a parser has run out of stack and returned: whether its callers had left it too little.
static inline bool vm_stack_is_low(const Vm *vm)
{
    return stack_is_exhausted(vm->stack_limit + (32 << 10));
}

// Every recursion in C starts with TRY(vm_check_stack(vm)).
static ALWAYS_INLINE bool vm_check_stack(Vm *vm)
{
    if (LIKELY(!stack_is_exhausted(vm->stack_limit)))
        return true;
    throw_stack_overflow(vm);
    return false;
}
