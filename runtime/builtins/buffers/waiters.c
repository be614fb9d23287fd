// Threads and promises that wait on a place in shared memory.
//
// A memory's mutex is taken before an inbox's, and nothing allocates while holding either.
#include "runtime/builtins/buffers/waiters.h"

#include "runtime/builtins/buffers/host.h"
#include "runtime/builtins/buffers/wait_queues.h"
#include "support/os/clock.h"
#include "support/os/threads.h"

// An interrupt may come from a signal handler, which cannot wake a thread; so sleeps are this
// short.
enum { POLL_MILLISECONDS = 4 };

typedef struct Inbox Inbox;

// The part of a wait that other threads see. The collector does not scan it, so that its links do
// not keep another VM's data alive, or count that toward this one's memory limit.
typedef struct Waiter {
    WaitLink link; // Under the memory's mutex.
    bool is_notified; // Atomic. A notified waiter has left the memory's queue.
    bool is_async;
    uint32_t position; // In Agent.async_waits.
    struct Waiter *next_notified; // Under the inbox's mutex.
    SharedMemory *memory; // Holds a reference.
    Inbox *inbox;
    double deadline;
    uint64_t serial_number;
} Waiter;

typedef struct AsyncWait {
    Waiter *waiter;
    Promise *promise;
    ArrayBuffer *buffer; // So that the memory counts toward the limit for as long as it is held.
} AsyncWait;

// A VM, as other threads wake it. They cannot use its write barrier, so this is not scanned either.
struct Inbox {
    Mutex mutex;
    ConditionVariable wakeup;
    bool was_woken; // This and the list are under the mutex.
    Waiter *first_notified, *last_notified; // Asynchronous ones that are yet to be settled.
};

// For the VM's own thread alone.
struct Agent {
    Inbox *inbox;
    HEAP_VECTOR(AsyncWait) async_waits; // A binary heap, with the first to time out on top.
    uint32_t exported_wait_count; // Those that another thread could notify.
    uint64_t started_count;
};

Value wait_outcome_name(Vm *vm, WaitOutcome outcome)
{
    static const char names[][10]
        = { [WAIT_OK] = "ok", [WAIT_NOT_EQUAL] = "not-equal", [WAIT_TIMED_OUT] = "timed-out" };
    return value_from_cell(string_from_ascii(vm, names[outcome]));
}

// Taking the mutex also ensures that the notifier is done with this waiter and its inbox.
static WaitOutcome waiter_withdraw(Waiter *waiter)
{
    mutex_lock(&waiter->memory->mutex);
    bool is_notified = waiter->is_notified;
    if (!is_notified)
        wait_queues_remove(waiter->memory, &waiter->link);
    mutex_unlock(&waiter->memory->mutex);
    return is_notified ? WAIT_OK : WAIT_TIMED_OUT;
}

static WaitOutcome waiter_finish(Waiter *waiter)
{
    WaitOutcome outcome = waiter_withdraw(waiter);
    shared_memory_release(waiter->memory);
    return outcome;
}

static void agent_release(void *state)
{
    Agent *agent = state;
    for (uint32_t index = 0; index < agent->async_waits.count; index++)
        waiter_finish(agent->async_waits.items[index].waiter);
    condition_variable_destroy(&agent->inbox->wakeup);
    mutex_destroy(&agent->inbox->mutex);
}

static Agent *vm_agent(Vm *vm)
{
    static const SubsystemMethods methods = { .release = agent_release };
    if (vm->agent)
        return vm->agent;
    Inbox *inbox = memset(heap_allocate_bytes(vm, sizeof(Inbox)), 0, sizeof(Inbox));
    condition_variable_init(&inbox->wakeup);
    mutex_init(&inbox->mutex);
    Agent *agent = subsystem_create(vm, SUBSYSTEM_agent, &methods, sizeof(Agent));
    agent->inbox = inbox;
    return agent;
}

static void waiter_wake(Waiter *waiter)
{
    Inbox *inbox = waiter->inbox;
    mutex_lock(&inbox->mutex);
    __atomic_store_n(&waiter->is_notified, true, __ATOMIC_SEQ_CST);
    if (waiter->is_async) {
        *(inbox->first_notified ? &inbox->last_notified->next_notified : &inbox->first_notified)
            = waiter;
        inbox->last_notified = waiter;
    }
    inbox->was_woken = true;
    condition_variable_signal(&inbox->wakeup);
    mutex_unlock(&inbox->mutex);
}

// May end early. Returns false on termination.
static bool agent_sleep(Vm *vm, double deadline)
{
    Inbox *inbox = vm->agent->inbox;
    double next_poll = monotonic_milliseconds() + POLL_MILLISECONDS;
    Parking parking;
    mutator_park(vm, &parking);
    mutex_lock(&inbox->mutex);
    if (!inbox->was_woken)
        condition_variable_wait_until(&inbox->wakeup, &inbox->mutex, MIN(deadline, next_poll));
    inbox->was_woken = false;
    mutex_unlock(&inbox->mutex);
    mutator_unpark(vm, &parking);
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

// Returns WAIT_PENDING if the waiter is now in the memory's queue.
static WaitOutcome waiter_start(
    Waiter *waiter, Agent *agent, const WaitRequest *request, bool is_async)
{
    SharedMemory *memory = request->buffer->shared;
    *waiter = (Waiter) { .is_async = is_async,
        .memory = memory,
        .inbox = agent->inbox,
        .deadline = monotonic_milliseconds() + request->timeout,
        .serial_number = agent->started_count++ };
    mutex_lock(&memory->mutex);
    WaitOutcome outcome = request->timeout ? WAIT_PENDING : WAIT_TIMED_OUT;
    if (!request_finds_expected(request))
        outcome = WAIT_NOT_EQUAL;
    if (outcome == WAIT_PENDING) {
        shared_memory_retain(memory);
        wait_queues_add(memory, &waiter->link, request->address);
    }
    mutex_unlock(&memory->mutex);
    return outcome;
}

WaitOutcome waiters_block(Vm *vm, const WaitRequest *request)
{
    Waiter waiter;
    WaitOutcome outcome = waiter_start(&waiter, vm_agent(vm), request, false);
    if (outcome != WAIT_PENDING)
        return outcome;
    while (!__atomic_load_n(&waiter.is_notified, __ATOMIC_SEQ_CST)
        && monotonic_milliseconds() < waiter.deadline && agent_sleep(vm, waiter.deadline))
        continue;
    return waiter_finish(&waiter);
}

static bool times_out_before(const AsyncWait *first, const AsyncWait *second)
{
    const Waiter *left = first->waiter, *right = second->waiter;
    return left->deadline == right->deadline ? left->serial_number < right->serial_number
                                             : left->deadline < right->deadline;
}

static void agent_store_wait(Vm *vm, AsyncWait wait, uint32_t position)
{
    HEAP_SET(vm->agent->async_waits.items[position], wait);
    wait.waiter->position = position;
}

// Fills a gap in the heap, sifting up or down.
static void agent_place_wait(Vm *vm, AsyncWait wait, uint32_t gap)
{
    const Agent *agent = vm->agent;
    const AsyncWait *waits = agent->async_waits.items;
    for (; gap && times_out_before(&wait, &waits[(gap - 1) / 2]); gap = (gap - 1) / 2)
        agent_store_wait(vm, waits[(gap - 1) / 2], gap);
    for (uint32_t child; (child = 2 * gap + 1) < agent->async_waits.count; gap = child) {
        if (child + 1 < agent->async_waits.count)
            child += times_out_before(&waits[child + 1], &waits[child]);
        if (!times_out_before(&waits[child], &wait))
            break;
        agent_store_wait(vm, waits[child], gap);
    }
    agent_store_wait(vm, wait, gap);
}

static uint32_t *wait_counter(Agent *agent, SharedMemory *memory)
{
    return __atomic_load_n(&memory->is_exported, __ATOMIC_RELAXED) ? &agent->exported_wait_count
                                                                   : &memory->private_wait_count;
}

SharedMemory *shared_array_buffer_export(Vm *vm, Value buffer)
{
    if (!value_has_class(buffer, &shared_array_buffer_class))
        THROW(TYPE, "%V is not a SharedArrayBuffer", buffer);
    SharedMemory *memory = ((ArrayBuffer *)value_as_cell(buffer))->shared;
    if (!__atomic_exchange_n(&memory->is_exported, true, __ATOMIC_RELAXED)
        && memory->private_wait_count)
        vm->agent->exported_wait_count += memory->private_wait_count;
    shared_memory_retain(memory);
    return memory;
}

WaitOutcome waiters_add_async(Vm *vm, const WaitRequest *request, Promise *promise)
{
    Agent *agent = vm_agent(vm);
    TRY(heap_vector_reserve(vm, &agent->async_waits, (uint64_t)agent->async_waits.count + 1));
    AsyncWait wait = { heap_allocate_bytes(vm, sizeof(Waiter)), promise, request->buffer };
    WaitOutcome outcome = waiter_start(wait.waiter, agent, request, true);
    if (outcome == WAIT_PENDING) {
        agent_place_wait(vm, wait, agent->async_waits.count++);
        ++*wait_counter(agent, wait.waiter->memory);
    }
    return outcome;
}

static void agent_settle_wait(Vm *vm, const Waiter *waiter, Value outcome)
{
    Agent *agent = vm->agent;
    AsyncWait *waits = agent->async_waits.items;
    uint32_t last = --agent->async_waits.count;
    Promise *promise = waits[waiter->position].promise;
    if (waiter->position != last)
        agent_place_wait(vm, waits[last], waiter->position);
    waits[last] = (AsyncWait) { 0 };
    if (!last)
        memset(&agent->async_waits, 0, sizeof agent->async_waits);
    promise_fulfill(vm, promise, outcome);
}

// Returns whether there were any.
static bool agent_settle_notified(Vm *vm)
{
    Agent *agent = vm->agent;
    Inbox *inbox = agent->inbox;
    mutex_lock(&inbox->mutex);
    Waiter *first = inbox->first_notified;
    inbox->first_notified = inbox->last_notified = NULL;
    mutex_unlock(&inbox->mutex);
    Value outcome = first ? wait_outcome_name(vm, WAIT_OK) : VALUE_EMPTY;
    for (Waiter *waiter = first, *next; waiter; waiter = next) {
        next = waiter->next_notified;
        --*wait_counter(agent, waiter->memory);
        waiter_finish(waiter);
        agent_settle_wait(vm, waiter, outcome);
    }
    return first;
}

static double agent_next_deadline(const Agent *agent)
{
    return agent->async_waits.count ? agent->async_waits.items[0].waiter->deadline
                                    : __builtin_inf();
}

// Returns whether there were any.
static bool agent_settle_timed_out(Vm *vm, double now)
{
    Agent *agent = vm->agent;
    if (agent_next_deadline(agent) > now)
        return false;
    Value outcome = wait_outcome_name(vm, WAIT_TIMED_OUT);
    while (agent_next_deadline(agent) <= now) {
        Waiter *waiter = agent->async_waits.items[0].waiter;
        if (waiter_withdraw(waiter) == WAIT_OK) {
            agent_settle_notified(vm);
            continue;
        }
        --*wait_counter(agent, waiter->memory);
        shared_memory_release(waiter->memory);
        agent_settle_wait(vm, waiter, outcome);
    }
    return true;
}

int64_t waiters_notify(Vm *vm, SharedMemory *memory, const void *address, double limit)
{
    int64_t count = 0;
    bool wakes_itself = false;
    mutex_lock(&memory->mutex);
    for (WaitLink *link; count < limit && (link = wait_queues_first(memory, address)); count++) {
        wait_queues_remove(memory, link);
        wakes_itself |= vm->agent && ((Waiter *)link)->inbox == vm->agent->inbox;
        waiter_wake((Waiter *)link);
    }
    mutex_unlock(&memory->mutex);
    if (wakes_itself)
        agent_settle_notified(vm);
    return count;
}

bool async_waits_are_pending(const Vm *vm)
{
    return vm->agent
        && (vm->agent->exported_wait_count || __builtin_isfinite(agent_next_deadline(vm->agent)));
}

bool async_waits_settle(Vm *vm, double deadline)
{
    const Agent *agent = vm_agent(vm);
    deadline = MIN(deadline, agent_next_deadline(agent));
    for (;;) {
        double now = monotonic_milliseconds();
        bool were_notified = agent_settle_notified(vm);
        if (agent_settle_timed_out(vm, now) || were_notified || now >= deadline)
            return true;
        TRY(agent_sleep(vm, deadline));
    }
}
