// Threads and promises that wait on a place in shared memory.
//
// A memory's mutex is taken before an agent's, and nothing allocates while holding either.
#include "runtime/builtins/buffers/waiters.h"

#include "runtime/builtins/buffers/host.h"
#include "support/clock.h"

// An interrupt may come from a signal handler, which cannot wake a thread; so sleeps are this
// short.
enum { POLL_MILLISECONDS = 4 };

// A VM, as other threads wake it.
struct Agent {
    pthread_mutex_t mutex;
    pthread_cond_t wakeup;
    bool was_woken; // Under the mutex.
    HEAP_VECTOR(Waiter *) async_waiters; // For its own thread alone.
};

struct Waiter {
    Waiter *previous, *next; // Under the memory's mutex.
    bool is_notified; // Atomic. A notified waiter is no longer listed.
    SharedMemory *memory; // Holds a reference.
    const void *address;
    double deadline;
    Agent *agent;
    Promise *promise; // NULL if the thread is blocked.
};

Value wait_outcome_name(Vm *vm, WaitOutcome outcome)
{
    static const char names[][10]
        = { [WAIT_OK] = "ok", [WAIT_NOT_EQUAL] = "not-equal", [WAIT_TIMED_OUT] = "timed-out" };
    return value_from_cell(string_from_ascii(vm, names[outcome]));
}

static void waiter_unlink(Waiter *waiter)
{
    SharedMemory *memory = waiter->memory;
    *(waiter->previous ? &waiter->previous->next : &memory->first_waiter) = waiter->next;
    *(waiter->next ? &waiter->next->previous : &memory->last_waiter) = waiter->previous;
}

// Taking the mutex also ensures that the notifier is done with this waiter and its agent.
static WaitOutcome waiter_finish(Waiter *waiter)
{
    pthread_mutex_lock(&waiter->memory->mutex);
    bool is_notified = waiter->is_notified;
    if (!is_notified)
        waiter_unlink(waiter);
    pthread_mutex_unlock(&waiter->memory->mutex);
    shared_memory_release(waiter->memory);
    return is_notified ? WAIT_OK : WAIT_TIMED_OUT;
}

static bool waiter_has_ended(const Waiter *waiter, double now)
{
    return __atomic_load_n(&waiter->is_notified, __ATOMIC_SEQ_CST) || now >= waiter->deadline;
}

static void agent_release(Vm *vm, void *unused)
{
    Agent *agent = vm->agent;
    for (uint32_t index = 0; index < agent->async_waiters.count; index++)
        waiter_finish(agent->async_waiters.items[index]);
    pthread_cond_destroy(&agent->wakeup);
    pthread_mutex_destroy(&agent->mutex);
}

static Agent *vm_agent(Vm *vm)
{
    static const WeakMethods methods = { .finalize = agent_release };
    if (vm->agent)
        return vm->agent;
    TRY(heap_add_weak_holder(vm, vm, &methods, NULL));
    vm->agent = HEAP_NEW(Agent);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&vm->agent->wakeup, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&vm->agent->mutex, NULL);
    return vm->agent;
}

static void agent_wake(Agent *agent)
{
    pthread_mutex_lock(&agent->mutex);
    agent->was_woken = true;
    pthread_cond_signal(&agent->wakeup);
    pthread_mutex_unlock(&agent->mutex);
}

// May end early. Gives false on termination.
static bool agent_sleep(Vm *vm, double deadline)
{
    Agent *agent = vm->agent;
    double next_poll = monotonic_milliseconds() + POLL_MILLISECONDS;
    struct timespec until = timespec_from_milliseconds(MIN(deadline, next_poll));
    pthread_mutex_lock(&agent->mutex);
    if (!agent->was_woken)
        pthread_cond_timedwait(&agent->wakeup, &agent->mutex, &until);
    agent->was_woken = false;
    pthread_mutex_unlock(&agent->mutex);
    return vm_poll(vm);
}

static bool request_finds_expected(const WaitRequest *request)
{
    if (request->size == sizeof(uint64_t))
        return __atomic_load_n((const uint64_t *)request->address, __ATOMIC_SEQ_CST)
            == request->expected;
    return __atomic_load_n((const uint32_t *)request->address, __ATOMIC_SEQ_CST)
        == (uint32_t)request->expected;
}

// Gives WAIT_PENDING if the waiter is now listed.
static WaitOutcome waiter_start(Waiter *waiter, Agent *agent, const WaitRequest *request)
{
    SharedMemory *memory = request->memory;
    *waiter = (Waiter) { .memory = memory,
        .address = request->address,
        .deadline = monotonic_milliseconds() + request->timeout,
        .agent = agent,
        .promise = waiter->promise };
    pthread_mutex_lock(&memory->mutex);
    WaitOutcome outcome = request->timeout ? WAIT_PENDING : WAIT_TIMED_OUT;
    if (!request_finds_expected(request))
        outcome = WAIT_NOT_EQUAL;
    if (outcome == WAIT_PENDING) {
        shared_memory_retain(memory);
        waiter->previous = memory->last_waiter;
        *(waiter->previous ? &waiter->previous->next : &memory->first_waiter) = waiter;
        memory->last_waiter = waiter;
    }
    pthread_mutex_unlock(&memory->mutex);
    return outcome;
}

WaitOutcome waiters_block(Vm *vm, const WaitRequest *request)
{
    Waiter waiter = { 0 };
    WaitOutcome outcome = waiter_start(&waiter, TRY(vm_agent(vm)), request);
    if (outcome != WAIT_PENDING)
        return outcome;
    while (!waiter_has_ended(&waiter, monotonic_milliseconds()) && agent_sleep(vm, waiter.deadline))
        continue;
    return waiter_finish(&waiter);
}

WaitOutcome waiters_add_async(Vm *vm, const WaitRequest *request, Promise *promise)
{
    Agent *agent = TRY(vm_agent(vm));
    Waiter *waiter = HEAP_NEW(Waiter);
    waiter->promise = promise;
    TRY(heap_vector_push(vm, &agent->async_waiters, waiter));
    WaitOutcome outcome = waiter_start(waiter, agent, request);
    if (outcome != WAIT_PENDING)
        agent->async_waiters.count--;
    return outcome;
}

// Settles the waits that are notified or due by `now`. Gives whether there were any.
static bool agent_settle(Vm *vm, double now)
{
    Waiter **waiters = vm->agent->async_waiters.items;
    uint32_t count = vm->agent->async_waiters.count, kept = 0;
    for (uint32_t index = 0; index < count; index++) {
        Waiter *waiter = waiters[index];
        waiters[index] = NULL;
        if (waiter_has_ended(waiter, now))
            promise_fulfill(vm, waiter->promise, wait_outcome_name(vm, waiter_finish(waiter)));
        else
            waiters[kept++] = waiter;
    }
    vm->agent->async_waiters.count = kept;
    return kept < count;
}

int64_t waiters_notify(Vm *vm, SharedMemory *memory, const void *address, double limit)
{
    int64_t count = 0;
    bool wakes_itself = false;
    pthread_mutex_lock(&memory->mutex);
    for (Waiter *waiter = memory->first_waiter; waiter && count < limit; waiter = waiter->next) {
        if (waiter->address != address)
            continue;
        waiter_unlink(waiter);
        __atomic_store_n(&waiter->is_notified, true, __ATOMIC_SEQ_CST);
        agent_wake(waiter->agent);
        wakes_itself |= waiter->agent == vm->agent;
        count++;
    }
    pthread_mutex_unlock(&memory->mutex);
    if (wakes_itself)
        agent_settle(vm, 0);
    return count;
}

bool async_waits_are_pending(const Vm *vm)
{
    for (uint32_t index = 0; vm->agent && index < vm->agent->async_waiters.count; index++) {
        const Waiter *waiter = vm->agent->async_waiters.items[index];
        if (__builtin_isfinite(waiter->deadline)
            || __atomic_load_n(&waiter->memory->is_exported, __ATOMIC_RELAXED))
            return true;
    }
    return false;
}

bool async_waits_settle(Vm *vm, double deadline)
{
    const Agent *agent = TRY(vm_agent(vm));
    for (uint32_t index = 0; index < agent->async_waiters.count; index++)
        deadline = MIN(deadline, agent->async_waiters.items[index]->deadline);
    for (;;) {
        double now = monotonic_milliseconds();
        if (agent_settle(vm, now) || now >= deadline)
            return true;
        TRY(agent_sleep(vm, deadline));
    }
}
