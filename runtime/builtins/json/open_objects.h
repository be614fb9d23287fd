// The objects that are being written, among which a cycle would show.
//
// Entering one only links it to its parent. A check finds the cycles among all entered so far, so a
// writer may put that off for as long as nothing could observe it.
#pragma once

#include "runtime/builtins/json/json.h"

// These live on the C stack.
typedef struct OpenObject {
    const Object *object;
    struct OpenObject *parent;
    struct OpenObject *next; // In its bucket.
    bool is_checked; // Then it is in a bucket, and so are its ancestors.
} OpenObject;

typedef struct OpenObjects {
    OpenObject *innermost;
    OpenObject **buckets; // A power of two of them.
    uint32_t bucket_count, checked_count;
} OpenObjects;

// Throws a TypeError if some object is open twice.
bool open_objects_check(Vm *vm, OpenObjects *all);
void open_objects_remove(OpenObjects *all, const OpenObject *open);

static ALWAYS_INLINE void open_objects_enter(
    OpenObjects *all, OpenObject *open, const Object *object)
{
    open->object = object;
    open->parent = all->innermost;
    open->is_checked = false;
    all->innermost = open;
}

static ALWAYS_INLINE void open_objects_leave(OpenObjects *all, const OpenObject *open)
{
    all->innermost = open->parent;
    if (open->is_checked)
        open_objects_remove(all, open);
}
