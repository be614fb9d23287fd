// A group: one VM, with the lock that lets any thread use it.
#pragma once

#include "api/core/protection.h"
#include "runtime/heap/entry.h"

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

// Its VM's host data, so its fields are roots.
typedef struct OpaqueJSContextGroup {
    Vm *vm;
    size_t reference_count; // Atomic; it falls only under the lock.

    Context *retained_contexts;
    ProtectedValues protected_values;
    WeakSet class_bindings;
    RecentName recent_names[RECENT_NAME_COUNT];
    Rejections rejections;
    JobException *job_exceptions;

    Value stop_exceptions[STOP_MEMORY + 1]; // By reason; made when first needed.
    String *unknown_stack_message; // Likewise. Atomic.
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

// With one reference. NULL without memory, or on an unknown stack.
Group *group_create(const Options *options);
void group_retain(Group *group);
// After the last reference, the group dies as soon as no call is in progress.
void group_release(Group *group);

// For the holder of the lock, when the group has no references. With a call in progress it only
// unlocks; otherwise it runs the finalizers and frees the group.
void group_destroy_unless_in_use(Group *group, VmLock lock);

static ALWAYS_INLINE void group_unlock_or_destroy(Group *group, VmLock lock)
{
    if (LIKELY(__atomic_load_n(&group->reference_count, __ATOMIC_RELAXED)))
        vm_unlock(group->vm, lock);
    else
        group_destroy_unless_in_use(group, lock);
}

// Takes the lock for the rest of the block, to use the group's fields or allocate. Running a script
// or throwing needs a call: see api/core/call.h.
#define GROUP_LOCK_SCOPE(group) \
    GroupScope scope_ __attribute__((cleanup(group_end_scope))); \
    group_begin_scope(&scope_, group)

typedef struct GroupScope {
    Vm *vm;
    VmLock lock;
} GroupScope;

void group_begin_scope(GroupScope *scope, const Group *group);
void group_end_scope(const GroupScope *scope);
