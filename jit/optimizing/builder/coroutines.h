// What the lowerings of promises, of suspending and of resuming share.
#pragma once

#include "jit/optimizing/builder/builder.h"

#include "runtime/execution/saved_frame.h"

// A coroutine's fields are read afresh each time, so they need no region of their own.
#define SAVED_FIELD POINTER_FIELD(Coroutine, saved, REGION_CONSTANT)
#define FUNCTION_FIELD FIELD_OF(Coroutine, function, MEMORY_WORD, REGION_CONSTANT, TYPE_FUNCTION)
#define SITE_FIELD INT32_FIELD(Coroutine, site, REGION_CONSTANT)
#define RESUMPTION_FIELD POINTER_FIELD(Coroutine, resumption, REGION_CONSTANT)
#define BYTE_FIELD(Type, member, region) FIELD_OF(Type, member, MEMORY_UINT8, region, TYPE_INT32)
#define STATE_FIELD BYTE_FIELD(Coroutine, state, REGION_CONSTANT)

#define PROMISE_STATE BYTE_FIELD(Promise, state, name_region(KEY(then)))
#define PROMISE_RESULT value_field(offsetof(Promise, result), name_region(KEY(then)), TYPE_VALUE)

Structure *promise_structure(Builder *b);

typedef struct Resumption {
    Node *saved;
    Node **registers; // What is in `saved`, or NULL for one that is not live.
    Join *yields;
} Resumption;

static inline Field saved_register(int32_t index)
{
    return value_field((index - FRAME_THIS) * (int32_t)sizeof(Value), REGION_CONSTANT, TYPE_ANY);
}
