// Rules of thumb, from the share of each minor collection's cells that survives.
#include "runtime/heap/nursery_policy.h"

#include "runtime/heap/nursery.h"
#include "runtime/heap/page_map.h"
#include "runtime/heap/quota.h"
#include "runtime/vm.h"

enum {
    MIN_SIZE = 1 << 20,
    MAX_SHIFT = NURSERY_SIZE_COUNT - 1,
    FAIR_SHIFT = MIN(MAX_SHIFT, 3), // What survives that long is likely to go on.
    FAIR_SIZE = MIN_SIZE << FAIR_SHIFT,
    MIN_LIMITED_SIZE = 256 << 10,
    LIMIT_DIVISOR = 8, // It is at most this part of a memory limit.
    // Each collection moves the guesses for the neighbouring sizes this part of the way to their
    // best.
    FORGETTING_DIVISOR = 64,
    // A collection reads the whole card table, so it waits for this part of the VM's pages.
    CARD_COST_DIVISOR = 128,
    UNAGING_LENGTH = 6,
    MAX_UNTRACED_LENGTH = 16,
    SMALL_HEAP_SIZE = 64 << 20,
    LARGE_HEAP_SIZE = 256 << 20,
};

// Of an old byte under a dirty card, where tracing a byte is 1.
#define WORK_OF_SCANNING 0.2f
// Above this share of aged cells that survive again, ageing only traces them twice.
#define MOST_SURVIVING_TO_AGE 0.7f
// Tracing is worth more where it frees cells that a full collection would have to.
#define MORE_WORK_IF_DYING 0.4f
// A smaller nursery never does better, so a guess that says so is out of date.
#define COST_OF_HALVING 1.5f
#define NEARLY_ALL 0.75f

// A larger nursery misses the cache more, so it has to let so much less survive to be worth it.
static const float size_penalties[] = { 0, 0.003f, 0.01f, 0.02f, 0.035f };

static float cost_of_size(const NurseryPolicy *policy, int shift)
{
    return policy->costs[shift] + size_penalties[shift];
}

// What it knows of the other sizes fades, so it tries them again now and then.
static void learn_best_size(NurseryPolicy *policy, float cost)
{
    int shift = policy->size_shift;
    float *costs = policy->costs;
    costs[shift] = (costs[shift] + cost) / 2;
    if (shift > 0) {
        if (costs[shift - 1] < costs[shift])
            costs[shift - 1] = costs[shift] * COST_OF_HALVING;
        costs[shift - 1] += (costs[shift] - costs[shift - 1]) / FORGETTING_DIVISOR;
        if (cost_of_size(policy, shift - 1) < cost_of_size(policy, shift))
            policy->size_shift = shift - 1;
    }
    if (shift < MAX_SHIFT) {
        costs[shift + 1] -= costs[shift + 1] / FORGETTING_DIVISOR;
        if (cost_of_size(policy, shift + 1) < cost_of_size(policy, policy->size_shift))
            policy->size_shift = shift + 1;
    }
}

SurvivorTreatment nursery_policy_next_treatment(NurseryPolicy *policy)
{
    if (policy->untraced_left) {
        policy->untraced_left--;
        return ALL_PROMOTED;
    }
    if (!policy->unaging_left)
        return SURVIVORS_AGE;
    policy->unaging_left--;
    return SURVIVORS_PROMOTED;
}

// For each byte allocated. Not tracing leaves more to full collections, which cost little while the
// heap is small.
static float most_work_worth_tracing(const Vm *vm)
{
    float size = (float)MIN(page_map_bytes(vm->heap.page_map), LARGE_HEAP_SIZE) / LARGE_HEAP_SIZE;
    return 0.25f + size * 0.35f;
}

// It looks again less and less often. If nearly everything survives, a short look will show when
// that has ended. Otherwise cells first get a fair time to die, as they do if a small heap has
// taken in far more than it holds.
static void plan_untraced(NurseryPolicy *policy, const Vm *vm, float traced)
{
    size_t heap_size = page_map_bytes(vm->heap.page_map);
    bool is_dying = heap_size < SMALL_HEAP_SIZE && policy->untraced_bytes > heap_size;
    int shift = traced > NEARLY_ALL && !is_dying ? 0 : FAIR_SHIFT;
    if (policy->size_shift >= FAIR_SHIFT)
        policy->untraced_bytes = 0;
    if (policy->size_shift >= FAIR_SHIFT || (policy->untraced_length && !shift)) {
        policy->untraced_length = MIN(2 * policy->untraced_length + 2, MAX_UNTRACED_LENGTH);
        policy->untraced_left = policy->untraced_length;
        policy->size_shift = shift;
    } else {
        policy->size_shift = FAIR_SHIFT;
    }
}

void nursery_policy_learn(
    NurseryPolicy *policy, const Vm *vm, SurvivorTreatment treatment, Survival survival)
{
    size_t aged = policy->aged;
    policy->aged = treatment == SURVIVORS_AGE ? survival.of_new : 0;
    if (treatment == ALL_PROMOTED && policy->untraced_bytes < SMALL_HEAP_SIZE)
        policy->untraced_bytes += vm->heap.nursery->allocated;
    // One that has come early says little.
    if (treatment == ALL_PROMOTED || survival.allocated < nursery_policy_size(policy, vm) / 2)
        return;
    float allocated = (float)survival.allocated;
    float traced = (float)(survival.of_new + survival.of_aged) / allocated;
    float promoted = traced - (float)policy->aged / allocated;
    float work = traced + (float)survival.scanned_old / allocated * WORK_OF_SCANNING;
    policy->promotion_rate = (policy->promotion_rate + promoted) / 2;
    if ((float)survival.of_aged > (float)aged * MOST_SURVIVING_TO_AGE)
        policy->unaging_left = UNAGING_LENGTH;
    if (aged)
        policy->dying_rate = (policy->dying_rate + 1 - (float)survival.of_aged / (float)aged) / 2;
    if (work < most_work_worth_tracing(vm) + policy->dying_rate * MORE_WORK_IF_DYING) {
        policy->untraced_length = 0;
        learn_best_size(policy, (work + promoted) / 2);
    } else {
        plan_untraced(policy, vm, traced);
    }
}

size_t nursery_policy_size(const NurseryPolicy *policy, const Vm *vm)
{
    size_t least = MIN(page_map_bytes(vm->heap.page_map) / CARD_COST_DIVISOR, FAIR_SIZE);
    // Marking cannot end before it has seen what is promoted, so it gets that in small parts.
    bool feeds_marking = policy->untraced_left && vm->heap.phase == PHASE_MARKING;
    size_t size = MAX((size_t)MIN_SIZE << (feeds_marking ? 0 : policy->size_shift), least);
    size_t limit = quota_limit(vm);
    return limit ? MIN(size, MAX(limit / LIMIT_DIVISOR, MIN_LIMITED_SIZE)) : size;
}

// Old cells shorten a page's runs, and are scanned whenever a young neighbour is written to. Giving
// up a page wastes its free cells, though, so the more is promoted, the fuller a page must be.
// Boehm GC will not hand back one with less than an eighth free.
float nursery_policy_most_old(const NurseryPolicy *policy, bool is_short_of_pages)
{
    float rate = policy->promotion_rate;
    return MIN(is_short_of_pages ? 1 : MIN(0.03f + rate * 40, 0.125f + rate * 4), 0.875f);
}
