// Time limits. The thread only raises interrupts; each VM's own thread decides.
//
// The thread sleeps until `next_look`, which no alarm precedes. A call only stores its alarm,
// unless that is earlier still. So a busy host wakes the thread about once in the span of its
// shortest limit, however many calls it makes.
#include "runtime/limits/watchdog.h"

#include "support/os/clock.h"
#include "support/os/threads.h"

#include <stdlib.h>

#define MAX_MILLISECONDS 1e11 // Three years, which any system's clock can hold.
// The thread outlives the last limit, since a host may set and clear one around every call.
#define LINGER_MILLISECONDS 100
#define NEVER INT64_MAX

// On the monotonic clock, in microseconds. Never zero.
typedef int64_t Moment __attribute__((aligned(8)));

struct Watchdog {
    Vm *vm;
    TimeLimit limit;
    uint64_t limit_id;
    Moment alarm; // Atomic. Zero unless a call is being timed.
    Watchdog *next, **link;
};

static struct {
    Once once;
    Mutex mutex; // For all the rest.
    ConditionVariable changed;
    Moment next_look; // Also atomic.
    Watchdog *first;
    uint64_t last_limit_id;
    bool has_thread;
    Thread thread;
} watchdogs = { .next_look = NEVER };

static Moment moment_after(double milliseconds)
{
    return (Moment)(milliseconds * 1e3) + 2;
}

static void set_next_look(Moment moment)
{
    __atomic_store_n(&watchdogs.next_look, moment, __ATOMIC_SEQ_CST);
}

// Whoever sets an alarm that this misses will find NEVER, or what it leaves, and so can correct it.
static void look_at_alarms(Moment now)
{
    set_next_look(NEVER);
    Moment earliest = NEVER;
    for (Watchdog *each = watchdogs.first; each; each = each->next) {
        Moment alarm = __atomic_load_n(&each->alarm, __ATOMIC_SEQ_CST);
        if (alarm > now)
            earliest = MIN(earliest, alarm);
        else if (alarm
            && __atomic_compare_exchange_n(
                &each->alarm, &alarm, 0, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
            vm_request_interrupt(each->vm, INTERRUPT_DEADLINE);
    }
    set_next_look(earliest);
}

static void watch(void *unused)
{
    mutex_lock(&watchdogs.mutex);
    while (watchdogs.first || watchdogs.next_look != NEVER) {
        Moment now = (Moment)(monotonic_milliseconds() * 1e3);
        if (watchdogs.next_look == NEVER)
            condition_variable_wait(&watchdogs.changed, &watchdogs.mutex);
        else if (now < watchdogs.next_look)
            condition_variable_wait_until(
                &watchdogs.changed, &watchdogs.mutex, (double)watchdogs.next_look / 1e3);
        else
            look_at_alarms(now);
    }
    watchdogs.has_thread = false;
    mutex_unlock(&watchdogs.mutex);
}

static void initialize(void)
{
    mutex_init(&watchdogs.mutex);
    condition_variable_init(&watchdogs.changed);
}

void watchdogs_lock(void)
{
    once_run(&watchdogs.once, initialize);
    mutex_lock(&watchdogs.mutex);
}

void watchdogs_unlock(void)
{
    mutex_unlock(&watchdogs.mutex);
}

// The next three need the lock.

// A call that is being timed sets its alarm again at its next poll.
void watchdogs_forget_thread(void)
{
    condition_variable_init(&watchdogs.changed);
    watchdogs.has_thread = false;
    set_next_look(NEVER);
    for (Watchdog *each = watchdogs.first; each; each = each->next) {
        if (each->alarm)
            vm_request_interrupt(each->vm, INTERRUPT_DEADLINE);
    }
}

static bool start_thread(void)
{
    if (!watchdogs.has_thread && thread_start(&watchdogs.thread, watch, NULL)) {
        thread_detach(&watchdogs.thread);
        watchdogs.has_thread = true;
    }
    return watchdogs.has_thread;
}

static void look_by(Moment moment)
{
    if (watchdogs.has_thread && moment < watchdogs.next_look) {
        set_next_look(moment);
        condition_variable_signal(&watchdogs.changed);
    }
}

// A forked child that can start no thread has to read the clock at every poll.
static COLD void wake_thread(Vm *vm, Moment alarm)
{
    watchdogs_lock();
    if (!start_thread())
        vm_request_interrupt(vm, INTERRUPT_DEADLINE);
    look_by(alarm);
    watchdogs_unlock();
}

static void set_alarm(Vm *vm, double milliseconds)
{
    Moment alarm = moment_after(milliseconds);
    __atomic_store_n(&vm->watchdog->alarm, alarm, __ATOMIC_SEQ_CST);
    if (alarm < __atomic_load_n(&watchdogs.next_look, __ATOMIC_SEQ_CST))
        wake_thread(vm, alarm);
}

void watchdog_start(Vm *vm)
{
    const TimeLimit *limit = &vm->watchdog->limit;
    Deadline *deadline = &vm->calls.deadline;
    deadline->limit_id = vm->watchdog->limit_id;
    if (limit->counts_cpu_time) {
        deadline->cpu_due = thread_cpu_milliseconds() + limit->milliseconds;
        deadline->cpu_thread = thread_current();
    }
    double due = monotonic_milliseconds() + limit->milliseconds;
    deadline->due = due - vm->heap.excused_milliseconds;
    set_alarm(vm, due);
}

void watchdog_stop(Vm *vm)
{
    vm->calls.deadline.due = 0;
    __atomic_store_n(&vm->watchdog->alarm, 0, __ATOMIC_RELAXED);
}

// Another thread's clock cannot be read, so real time counts for a fiber that has moved.
static double milliseconds_left(const Vm *vm, double now)
{
    const Deadline *deadline = &vm->calls.deadline;
    double left = deadline->due + vm->heap.excused_milliseconds - now;
    if (left <= 0 && vm->watchdog->limit.counts_cpu_time
        && deadline->cpu_thread == thread_current())
        return deadline->cpu_due - thread_cpu_milliseconds();
    return left;
}

// Returns false, and sets none, if the time is up.
static bool set_alarm_for_time_left(Vm *vm)
{
    double now = monotonic_milliseconds(), left = milliseconds_left(vm, now);
    if (left > 0)
        set_alarm(vm, now + left);
    return left > 0;
}

void watchdog_follow_chain(Vm *vm)
{
    if (!vm->watchdog)
        return;
    if (vm->calls.depth && vm->calls.deadline.limit_id != vm->watchdog->limit_id)
        watchdog_start(vm);
    else if (!vm->calls.depth || !vm->calls.deadline.due)
        watchdog_stop(vm);
    else if (!set_alarm_for_time_left(vm))
        vm_request_interrupt(vm, INTERRUPT_DEADLINE);
}

bool watchdog_has_expired(Vm *vm)
{
    if (!vm->watchdog || !vm->calls.deadline.due || set_alarm_for_time_left(vm))
        return false;
    watchdog_stop(vm);
    bool (*should_stop)(Vm *) = vm->watchdog->limit.should_stop;
    if (!should_stop || should_stop(vm))
        return true;
    if (vm->watchdog)
        watchdog_start(vm);
    return false;
}

// With the lock.
static bool add_watchdog(Vm *vm)
{
    static const SubsystemMethods methods = { .stop = watchdog_clear_limit };
    Watchdog *watchdog = malloc(sizeof(Watchdog));
    if (!watchdog || !start_thread()) {
        free(watchdog);
        return false;
    }
    *watchdog = (Watchdog) { .vm = vm, .next = watchdogs.first, .link = &watchdogs.first };
    if (watchdog->next)
        watchdog->next->link = &watchdog->next;
    watchdogs.first = watchdog;
    subsystem_attach(vm, SUBSYSTEM_watchdog, &methods, watchdog);
    return true;
}

bool watchdog_set_limit(Vm *vm, TimeLimit limit)
{
    watchdogs_lock();
    bool has_watchdog = vm->watchdog || add_watchdog(vm);
    uint64_t id = ++watchdogs.last_limit_id;
    watchdogs_unlock();
    if (!has_watchdog)
        return false;
    limit.milliseconds = limit.milliseconds > 0 ? MIN(limit.milliseconds, MAX_MILLISECONDS) : 0;
    vm->watchdog->limit = limit;
    vm->watchdog->limit_id = id;
    if (vm->top_frame)
        watchdog_start(vm);
    return true;
}

void watchdog_clear_limit(Vm *vm)
{
    Watchdog *watchdog = vm->watchdog;
    if (!watchdog)
        return;
    watchdog_stop(vm);
    watchdogs_lock();
    *watchdog->link = watchdog->next;
    if (watchdog->next)
        watchdog->next->link = watchdog->link;
    if (!watchdogs.first)
        look_by(moment_after(monotonic_milliseconds() + LINGER_MILLISECONDS));
    watchdogs_unlock();
    free(watchdog);
    vm->watchdog = NULL;
}
