// A fork waits until no thread is collecting or inside Boehm GC, or holds one of the engine's
// locks.
#include "runtime/heap/fork.h"

#include "runtime/heap/collector.h"
#include "runtime/heap/monitor.h"
#include "runtime/heap/old_space.h"
#include "runtime/heap/registry.h"
#include "runtime/heap/scheduler.h"
#include "runtime/limits/watchdog.h"
#include "support/background.h"
#include "support/os/process.h"

static void before_fork(void)
{
    scheduler_take_turn();
    collector_disable();
    monitor_lock();
    registry_wait_until_thawed();
    monitor_unlock();
    old_space_close();
    host_stacks_lock();
    watchdogs_lock();
    background_lock();
    monitor_lock();
}

static void let_others_in(void)
{
    watchdogs_unlock();
    host_stacks_unlock();
    old_space_open();
    scheduler_end_turn();
}

static void after_fork_in_parent(void)
{
    monitor_unlock();
    background_unlock();
    collector_enable();
    let_others_in();
}

static void after_fork_in_child(void)
{
    monitor_init();
    scheduler_forget_helper();
    old_space_forget_waiters();
    registry_after_fork();
    watchdogs_forget_thread();
    background_forget_thread();
    collector_enable_in_child();
    let_others_in();
}

void fork_handlers_install(void)
{
    process_on_fork(before_fork, after_fork_in_parent, after_fork_in_child);
}
