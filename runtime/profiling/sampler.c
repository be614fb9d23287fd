// Joins the timer, the buffer of raw samples, the index of machine code and the profile.
#include "runtime/profiling/sampler.h"

#include "runtime/profiling/raw_sample.h"

enum { BUFFER_SIZE = 96 << 10 };

// The timer's lock guards the index and the buffer, which is in use up to Vm.samples_end.
struct Sampler {
    Vm *vm;
    SampleTimer *timer;
    SampleProfile *profile;
    uint8_t *tiers; // By FunctionId.
    CodeIndex index;
    RawSample *latest;
    _Alignas(RawSample) char buffer[BUFFER_SIZE];
};

static size_t used_size(const Sampler *sampler)
{
    return (size_t)(__atomic_load_n(&sampler->vm->samples_end, __ATOMIC_RELAXED) - sampler->buffer);
}

static void set_used_size(Sampler *sampler, size_t size)
{
    __atomic_store_n(&sampler->vm->samples_end, sampler->buffer + size, __ATOMIC_RELEASE);
}

static bool is_filling_up(const Sampler *sampler)
{
    return used_size(sampler) > BUFFER_SIZE / 2;
}

// It interrupts the VM as seldom as it can, since that sends a running regex back to its matcher.
static void take_sample(void *context, InterruptedState state, uint32_t microseconds)
{
    Sampler *sampler = context;
    size_t used = used_size(sampler);
    if (used + raw_sample_size(MAX_SAMPLE_DEPTH) <= BUFFER_SIZE) {
        sampler->latest = (RawSample *)(sampler->buffer + used);
        raw_sample_take(sampler->latest, sampler->vm, &sampler->index, state);
        set_used_size(sampler, used + raw_sample_size(sampler->latest->depth));
    }
    // A buffer that is full has passed no safe point for long, so the stack has hardly changed.
    sampler->latest->time += MIN(microseconds, UINT32_MAX - sampler->latest->time);
    if (is_filling_up(sampler))
        vm_request_interrupt(sampler->vm, INTERRUPT_SAMPLES);
}

static void resolve_samples(Sampler *sampler)
{
    size_t used = used_size(sampler);
    for (size_t offset = 0; offset < used;) {
        const RawSample *raw = (const RawSample *)(sampler->buffer + offset);
        raw_sample_resolve(raw, sampler->vm, sampler->profile, sampler->tiers);
        offset += raw_sample_size(raw->depth);
    }
    memset(sampler->buffer, 0, used);
    set_used_size(sampler, 0);
}

void sampler_drain(Vm *vm)
{
    sample_timer_lock(vm->sampler->timer);
    resolve_samples(vm->sampler);
    sample_timer_unlock(vm->sampler->timer);
}

void sampler_hold(Vm *vm, bool holds)
{
    SampleTimer *timer = vm->sampler->timer;
    if (holds) {
        sample_timer_lock(timer);
        return;
    }
    sample_timer_unlock(timer);
    if (vm->top_frame) // A suspended call may be going on.
        sample_timer_follow(timer);
}

void sampler_begin_call(Vm *vm)
{
    sample_timer_follow(vm->sampler->timer);
    if (is_filling_up(vm->sampler))
        sampler_drain(vm);
}

void sampler_note_event(
    Vm *vm, const FunctionLabel *label, const TierEvent *event, const CodeAnnouncement *machine)
{
    Sampler *sampler = vm->sampler;
    sample_timer_lock(sampler->timer);
    resolve_samples(sampler); // With the tiers as they were.
    FunctionId function = catalog_add_label(&sampler->profile->catalog, label);
    sample_profile_add_event(sampler->profile, function, event);
    if (machine)
        code_index_add(&sampler->index, machine, function);
    if (machine && event->tier <= TIER_OPTIMIZED)
        sampler->tiers[function] = event->tier;
    else if (event->change == TIER_CHANGE_DISCARDED && event->tier == TIER_OPTIMIZED)
        sampler->tiers[function] = TIER_BASELINE;
    sample_timer_unlock(sampler->timer);
}

static void forget_code(void *context, MachineCode code)
{
    Sampler *sampler = context;
    sample_timer_lock(sampler->timer);
    code_index_remove(&sampler->index, code.start);
    sample_timer_unlock(sampler->timer);
}

static void stop_and_discard(Vm *vm)
{
    sample_profile_destroy(sampler_stop(vm));
}

static const SubsystemMethods methods
    = { .after_collection = sampler_drain, .stop = stop_and_discard };

bool sampler_start(Vm *vm, uint32_t interval)
{
    _Static_assert(TIER_INTERPRETER == 0, "calloc leaves every function interpreted");
    Sampler *sampler = calloc(1, sizeof(Sampler));
    if (!sampler)
        return false;
    sampler->vm = vm;
    vm->samples_start = vm->samples_end = sampler->buffer;
    sampler->profile = sample_profile_create();
    sampler->tiers = calloc(MAX_CATALOG_FUNCTIONS, 1);
    if (sampler->profile && sampler->tiers)
        sampler->timer = sample_timer_start(interval, take_sample, sampler);
    if (!sampler->timer) {
        if (sampler->profile)
            sample_profile_destroy(sampler->profile);
        free(sampler->tiers);
        free(sampler);
        return false;
    }
    subsystem_attach(vm, SUBSYSTEM_sampler, &methods, sampler);
    vm->code_allocator.will_free = forget_code;
    vm->code_allocator.observer = sampler;
    return true;
}

SampleProfile *sampler_stop(Vm *vm)
{
    Sampler *sampler = vm->sampler;
    sample_timer_stop(sampler->timer);
    resolve_samples(sampler);
    vm->sampler = NULL;
    vm->code_allocator.will_free = NULL;
    vm->code_allocator.observer = NULL;
    code_index_release(&sampler->index);
    free(sampler->tiers);
    SampleProfile *profile = sampler->profile;
    free(sampler);
    return profile;
}
