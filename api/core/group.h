// A group: one VM, with the lock that lets any thread use it.
#pragma once

#include "api/core/protection.h"
#include "assembler/instruction_cache.h"
#include "runtime/vm.h"
#include "support/os/threads.h"

#include <JavaScriptCore/JSBase.h>

typedef struct OpaqueJSContext Context;
typedef struct JobException JobException;
typedef struct Rejection Rejection;

// Those yet to be reported, oldest first.
typedef struct Rejections {
    Rejection *first, *last;
    uint32_t count;
    uint32_t handled_count; // At most so many of them have got a handler since.
} Rejections;

// A name that the host has used lately, and the atom for it.
typedef struct RecentName {
    JSStringRef string;
    String *atom;
} RecentName;

enum { RECENT_NAME_COUNT = 16 };

// On the collected heap, where its VM keeps it alive; so its fields are roots.
typedef struct OpaqueJSContextGroup {
    Vm *vm;
    ThreadId owner; // Atomic. The thread that holds the mutex, or zero.
    ThreadId last_owner; // The thread that took the mutex most recently.
    uint32_t depth; // Calls in progress, on all threads. They end in the reverse of their order.
    uint32_t waiter_count; // Callbacks that wait for later calls to end.
    size_t reference_count; // Atomic; it falls only under the mutex.
    Mutex mutex;
    ConditionVariable call_ended;

    Context *retained_contexts;
    ProtectedValues protected_values;
    WeakSet class_bindings;
    RecentName recent_names[RECENT_NAME_COUNT];
    Rejections rejections;
    JobException *job_exceptions;

    Value stop_exceptions[STOP_MEMORY + 1]; // By reason; made when first needed.
    StopReason unfinished_stop; // It has ended a nested call, and is on its way out.
    bool leaves_jobs_to_host;
    bool has_compatible_time_limit;
    bool (*should_terminate)(JSContextRef context, void *data);
    void *should_terminate_data;
    void (*log)(const char *text, void *data);
    void *log_data;
} Group;

static inline Group *group_from_handle(JSContextGroupRef handle)
{
    return (Group *)handle;
}

static inline Group *vm_group(const Vm *vm)
{
    return vm->host_data;
}

// The defaults, changed by variables such as JSC_useJIT=0.
Options options_from_environment(void);

// With one reference. NULL without memory.
Group *group_create(const Options *options);
void group_retain(Group *group);
// After the last reference, the group dies as soon as no call is in progress.
void group_release(Group *group);

// For a thread that has just taken the mutex. An earlier owner may have written or patched code.
static ALWAYS_INLINE void group_set_owner(Group *group, ThreadId self)
{
    __atomic_store_n(&group->owner, self, __ATOMIC_RELAXED);
    if (UNLIKELY(group->last_owner != self)) {
        group->last_owner = self;
        instruction_cache_synchronize();
    }
}

// Returns false if this thread held the lock already, and so must not unlock.
static ALWAYS_INLINE bool group_lock(Group *group)
{
    ThreadId self = thread_current();
    if (__atomic_load_n(&group->owner, __ATOMIC_RELAXED) == self)
        return false;
    mutex_lock(&group->mutex);
    group_set_owner(group, self);
    return true;
}

static ALWAYS_INLINE void group_unlock(Group *group)
{
    __atomic_store_n(&group->owner, 0, __ATOMIC_RELAXED);
    mutex_unlock(&group->mutex);
}

// Runs the finalizers, unlocks and frees. For the holder of the lock, when nothing uses the group.
void group_destroy(Group *group);

// Takes the lock for the rest of the block, to use the group's fields or allocate. Running a script
// or throwing needs a call: see api/core/call.h.
#define GROUP_LOCK_SCOPE(group) \
    Group *locked_group_ __attribute__((cleanup(group_end_scope), unused)) \
    = group_begin_scope(group)

Group *group_begin_scope(Group *group);
void group_end_scope(Group *const *locked);
