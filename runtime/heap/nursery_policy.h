// Learns from each minor collection when the next should come, and how it should treat survivors.
#pragma once

#include "runtime/heap/heap.h"

enum { NURSERY_SIZE_COUNT = sizeof(void *) == 8 ? 5 : 2 }; // Each is twice the one before.

typedef enum SurvivorTreatment {
    SURVIVORS_AGE, // They become old when they survive a second time.
    SURVIVORS_PROMOTED,
    ALL_PROMOTED, // Nothing is traced, and the dead are left to a full collection.
} SurvivorTreatment;

// In bytes.
typedef struct Survival {
    size_t allocated;
    size_t of_new; // What has survived of that.
    size_t of_aged;
    size_t scanned_old; // Under dirty cards.
} Survival;

// Zeroed, it is ready.
typedef struct NurseryPolicy {
    int size_shift;
    float costs[NURSERY_SIZE_COUNT]; // The latest known for each size.
    float promotion_rate;
    float dying_rate; // Of aged cells, which then cost only their tracing.
    size_t aged; // The bytes that the last collection left young.
    size_t untraced_bytes; // Since cells last had a fair time to die.
    // How many of the coming collections do less, and how many did the last time.
    uint32_t unaging_left, untraced_left, untraced_length;
} NurseryPolicy;

SurvivorTreatment nursery_policy_next_treatment(NurseryPolicy *policy);
void nursery_policy_learn(
    NurseryPolicy *policy, const Vm *vm, SurvivorTreatment treatment, Survival survival);

// How many bytes may be allocated before the next collection.
size_t nursery_policy_size(const NurseryPolicy *policy, const Vm *vm);
// A page is given up when more than this part of its cells are old.
float nursery_policy_most_old(const NurseryPolicy *policy, bool is_short_of_pages);
