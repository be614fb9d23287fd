// Makes and finds the profiles of calls and entry points.
#include "runtime/execution/site_profile.h"

#include "runtime/execution/profile.h"
#include "runtime/vm.h"

enum { HOT_CALL_COUNT = 12000, HOT_ITERATION_COUNT = 24000, EAGER_COUNT = 2, MAX_DOUBLINGS = 16 };

// For a function that makes hot closures. Its size is in words.
enum { HOT_CLOSURE_CALL_COUNT = 4, LARGEST_URGED_FUNCTION = 300 };

// Enough that compiling again takes a small share of the time, however often a script does that.
enum { MAX_INVALIDATION_DOUBLINGS = 5 };

// SiteProfile.site is twice the word offset, and one more for a call.
static uint32_t list_sites(const Code *code, SiteProfile *sites)
{
    uint32_t count = 0;
    Opcode previous = OP_enter;
    for (const Instruction *pc = code->instructions;
         code_offset_of(code, pc) < code->tables->word_count; pc = instruction_after(pc)) {
        const bool is_site[]
            = { pc->opcode == OP_enter || pc->opcode == OP_loop || previous == OP_suspend,
                  instruction_is_call(pc) };
        for (uint32_t is_call = 0; is_call < COUNT_OF(is_site); is_call++) {
            if (is_site[is_call] && sites)
                sites[count].site = 2 * code_offset_of(code, pc) + is_call;
            count += is_site[is_call];
        }
        previous = pc->opcode;
    }
    return count;
}

bool code_profile_sites(Vm *vm, Code *code)
{
    if (code->optimizations)
        return true;
    uint32_t count = list_sites(code, NULL);
    Optimizations *made
        = heap_allocate_or_null(vm, sizeof(Optimizations) + count * sizeof(SiteProfile));
    if (!made)
        return false;
    made->site_count = list_sites(code, made->sites);
    HEAP_SET(code->optimizations, made);
    code_restart_countdowns(vm, code);
    return true;
}

void code_restart_countdowns(const Vm *vm, const Code *code)
{
    SiteProfile *sites = code->optimizations->sites;
    for (SiteProfile *each = sites; each < sites + code->optimizations->site_count; each++) {
        const Instruction *pc = instruction_at(code->instructions, (int32_t)each->site / 2);
        if (site_is_entry_point(each) && !each->optimized)
            entry_point_wait(each, entry_point_threshold(vm, code, pc));
    }
}

void code_hasten_resumptions(const Code *code)
{
    FOR_EACH_INSTRUCTION(pc, code)
    {
        SiteProfile *resumption = pc->opcode == OP_suspend
            ? code_entry_point_profile(code, instruction_after(pc))
            : NULL;
        // The longest wait means that it is to stay in baseline code.
        if (resumption && resumption->countdown > HOT_CALL_COUNT
            && resumption->countdown <= HOT_CALL_COUNT << MAX_DOUBLINGS)
            entry_point_wait(resumption, HOT_CALL_COUNT);
    }
}

static SiteProfile *find_site(const Code *code, uint32_t site)
{
    SiteProfile *first = code->optimizations->sites;
    for (uint32_t count = code->optimizations->site_count; count > 1; count -= count / 2) {
        if (first[count / 2].site <= site)
            first += count / 2;
    }
    ASSERT(first->site == site);
    return first;
}

SiteProfile *code_site_profile(const Code *code, const Instruction *pc)
{
    return find_site(code, 2 * code_offset_of(code, pc) + 1);
}

SiteProfile *code_entry_point_profile(const Code *code, const Instruction *pc)
{
    return find_site(code, 2 * code_offset_of(code, pc));
}

// Each call of the other target has added their difference to the excess. The count that this
// implies is found with the inverse of the difference's odd part, by Newton's method.
bool site_has_two_targets(const SiteProfile *profile)
{
    uint32_t difference
        = (uint32_t)((uintptr_t)profile->previous_target - (uintptr_t)profile->target);
    uint32_t excess = site_target_excess(profile);
    if (!profile->previous_target || !difference || !excess
        || __builtin_ctz(excess) < __builtin_ctz(difference))
        return false;
    int zeros = __builtin_ctz(difference);
    uint32_t odd = difference >> zeros, inverse = odd;
    while (odd * inverse != 1)
        inverse *= 2 - odd * inverse;
    return (excess * inverse) >> zeros < -(uint32_t)profile->countdown;
}

// A function that is entered in mid-loop may have no calls on record.
double site_frequency(const Code *code, const SiteProfile *profile)
{
    int64_t calls = site_run_count(&code->optimizations->sites[0]);
    return (double)site_run_count(profile) / (double)MAX(calls, 1);
}

void entry_point_wait(SiteProfile *profile, int64_t runs)
{
    int32_t countdown = (int32_t)MIN(runs, INT32_MAX);
    profile->granted += (uint32_t)countdown - (uint32_t)profile->countdown;
    profile->countdown = countdown;
}

void code_note_hot_closure(Code *code)
{
    // A longer countdown means that it is to stay in the interpreter.
    if (code->countdown > LARGE_SCRIPT_HOT_THRESHOLD || code->compilations
        || code->tables->word_count > LARGEST_URGED_FUNCTION)
        return;
    code->makes_hot_closures = true;
    code->countdown = MIN(code->countdown, 0);
}

void code_forget_varied_targets(const Code *code)
{
    SiteProfile *sites = code->optimizations->sites;
    for (SiteProfile *each = sites; each < sites + code->optimizations->site_count; each++) {
        if (site_is_entry_point(each) || site_has_one_target(each))
            continue;
        entry_point_wait(each, 0);
        each->target = each->previous_target = NULL;
        each->sum_of_targets = 0;
    }
}

int64_t entry_point_threshold(const Vm *vm, const Code *code, const Instruction *pc)
{
    int64_t first = vm->options.force_eager_compilation ? EAGER_COUNT
        : pc->opcode == OP_loop                         ? HOT_ITERATION_COUNT
        : code->makes_hot_closures                      ? HOT_CLOSURE_CALL_COUNT
                                                        : HOT_CALL_COUNT;
    const Optimizations *history = code->optimizations;
    int doublings = history->failures + MIN(history->invalidations, MAX_INVALIDATION_DOUBLINGS);
    return first << MIN(doublings, MAX_DOUBLINGS);
}
