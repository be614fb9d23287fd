// What baseline code records for the optimizing tier: how often things run, and what calls reach.
#pragma once

#include "runtime/execution/compiled_code.h"

// Of a call, or of an *entry point*: the start of a function, a loop, or what follows a `suspend`.
typedef struct SiteProfile {
    // Aligned, so that one write barrier does for both words.
    _Alignas(2 * sizeof(void *)) union {
        struct {
            const void *target; // The latest callee's Code; for a construction, the callee itself.
            const void *previous_target;
        };
        struct {
            OptimizedCode *optimized; // What runs from this entry point, or NULL.
            const void *optimized_start; // Where that takes over a frame.
        };
    };
    int32_t
        countdown; // Falls by one at each run. Below zero, an entry point asks for the optimizer.
    uint32_t site;
    // These two wrap around.
    uint32_t granted; // All that has been added to the countdown.
    uint32_t sum_of_targets;
} SiteProfile;

// How an OptimizedCode starts. It can be called as a Code can.
typedef struct OptimizedEntry {
    const void *address;
    uint32_t slot_count; // Of its frame.
} OptimizedEntry;

_Static_assert(offsetof(OptimizedEntry, address) == offsetof(Code, entry), "calls read either");

// NULL unless optimized code runs from this entry point.
static ALWAYS_INLINE const OptimizedEntry *site_optimized_entry(const SiteProfile *profile)
{
    return (const OptimizedEntry *)profile->optimized;
}

struct Optimizations {
    OptimizedCode *compilations; // The latest first. Frames may still be running any of them.
    OptimizedCode *pending; // One that is being compiled in the background.
    HEAP_VECTOR(const Code *) helpers; // Those that its vector loops refer to.
    uint8_t *deopt_counts; // By word offset: how many compilations in turn have exited there.
    uint8_t failures; // Compilations that have been discarded for deoptimizing too often.
    uint8_t invalidations; // Those that a watchpoint has discarded, which is no fault of theirs.
    bool is_refused;
    uint32_t site_count;
    SiteProfile sites[]; // In order.
};

// Gives the code its profiles if it lacks them. Returns false, and throws nothing, without memory.
bool code_profile_sites(Vm *vm, Code *code);

// The instruction is a call or an entry point. One that is both, being a call just after a
// `suspend`, has a profile of each kind.
SiteProfile *code_site_profile(const Code *code, const Instruction *pc);
SiteProfile *code_entry_point_profile(const Code *code, const Instruction *pc);

// Whether calls run optimized code.
static inline bool code_is_optimized(const Code *code)
{
    return code->optimizations && code->optimizations->sites[0].optimized;
}

static inline bool site_is_entry_point(const SiteProfile *profile)
{
    return !(profile->site & 1);
}

static inline int64_t site_run_count(const SiteProfile *profile)
{
    return profile->granted - (uint32_t)profile->countdown;
}

// How far the sum of the targets is from what it would be if all had been the latest.
static inline uint32_t site_target_excess(const SiteProfile *profile)
{
    return profile->sum_of_targets
        + (uint32_t)(uintptr_t)profile->target * (uint32_t)profile->countdown;
}

// A guess, which is wrong only if the other targets happen to average to the latest.
static inline bool site_has_one_target(const SiteProfile *profile)
{
    return !site_target_excess(profile);
}

// Likewise a guess: that the last two targets, which differ, are the only ones.
bool site_has_two_targets(const SiteProfile *profile);

// How often the site has run, for each call of its function.
double site_frequency(const Code *code, const SiteProfile *profile);

// Where to hand a frame over. A resumption may be a loop's header too, whose iteration optimized
// code has just given up.
static inline const void *entry_point_address(const EntryPoint *point)
{
    const SiteProfile *resumption = point->resumption;
    return resumption && resumption->optimized && resumption->countdown <= 0
        ? resumption->optimized_start
        : point->address;
}

// Lets an entry point run so many more times before it asks again.
void entry_point_wait(SiteProfile *profile, int64_t runs);
// Lets baseline code run the iteration that optimized code has just given up.
static inline void entry_point_skip_once(SiteProfile *profile)
{
    entry_point_wait(profile, MAX(profile->countdown, 1));
}
// Makes each entry point that has no optimized code wait for its whole threshold.
void code_restart_countdowns(const Vm *vm, const Code *code);
// For a coroutine that has been optimized again: earlier failures no longer delay its other parts.
void code_hasten_resumptions(const Code *code);
// For a function that makes a closure of optimized code. If that is a callback, inlining it is
// worth far more than the function's own few calls suggest.
void code_note_hot_closure(Code *code);
// Forgets the callees of each call that has had several, so that it can show its present habits.
void code_forget_varied_targets(const Code *code);
// How many runs make an entry point worth optimizing, which grows with the function's failures.
int64_t entry_point_threshold(const Vm *vm, const Code *code, const Instruction *pc);
