// One optimized compilation, from its installation to its end.
#pragma once

#include "jit/code_map.h"
#include "jit/optimizing/running/stack_maps.h"
#include "runtime/caches/cache.h"
#include "runtime/execution/site_profile.h"

// Inlined frames make recursion use up the register file sooner.
enum { MAX_INLINED_SLOTS = 200 };

struct OptimizedCode {
    OptimizedEntry entry; // First, for site_optimized_entry.
    Code *code;
    Instruction *entry_point;
    OptimizedCode *older;
    StackMaps *maps;
    const Scope *only_scope; // That of the function's one closure, if the code guards for it.
    const void *start; // Where it takes over a frame. A call goes to its very first instruction.
    int32_t budget; // Deoptimizations use it up.
    bool is_invalid;
    Watcher watcher;
    HEAP_VECTOR(const void *) cells; // Those that the machine code or its maps embed.
};

// A slow path or a poll that optimized code has called, on the C stack.
typedef struct ActiveSlowPath {
    struct ActiveSlowPath *outer;
    Frame *frame;
    const void *return_address;
    uint64_t *registers; // For a poll: the machine registers. Its frame is the function's own.
    bool is_restored; // Its frames have been made ordinary ones meanwhile.
} ActiveSlowPath;

// Code that all compilations share. Those from `leave` on take their argument in REG_T0, and keep
// every register that holds a value. The text names each in listings.
// clang-format off
#define FOR_EACH_ROUTINE(X) \
    X(prepare, "prepare") X(slow_path, "punt") X(call_slowly, "call_slowly") X(leave, "leave") \
    X(allocate, "allocate") X(truncate_double, "truncate_double")
// clang-format on

#define AS_ENUM(name, text) ROUTINE_##name,
enum { FOR_EACH_ROUTINE(AS_ENUM) ROUTINE_COUNT };
#undef AS_ENUM

struct Optimizer {
    NamedAddress routines[ROUTINE_COUNT];
    WeakList codes; // Each OptimizedCode that has machine code.
    StackMaps **by_address; // The collector does not look inside.
    uint32_t count, capacity;
    struct Compilation *pending; // Those that were handed to the compiler's thread.
    uint64_t node_total; // Of every graph so far.
};

// Takes the maps, and their machine code, even if it fails.
MUST_USE bool optimized_code_adopt(Vm *vm, OptimizedCode *optimized, StackMaps *maps);
void optimized_code_install(Vm *vm, OptimizedCode *optimized);

// Closes its entry point, and makes its frames leave it as soon as they are returned to.
void optimized_code_invalidate(Vm *vm, Watcher *watcher);
// For code that was invalidated while it was being compiled.
void optimized_code_note_outdated(Vm *vm, const OptimizedCode *optimized);
// Updates the profile. Too many deoptimizations close the entry point; running frames go on.
void optimized_code_note_deopt(Vm *vm, OptimizedCode *optimized, const StackMap *deopt);

// For an exception that has reached a return address. Returns whether optimized code there expects
// to be returned to.
bool optimizer_catches_at(Vm *vm, const void *return_address);

// NULL if the address is not in optimized code.
const StackMaps *optimizer_find_maps(const Vm *vm, const void *return_address);
const StackMap *stack_maps_find(const StackMaps *maps, const void *return_address);
