// The two ways across the boundary: a host's call into a group, and a callback out to the host.
#pragma once

#include "api/core/context.h"
#include "api/core/handle.h"
#include "assembler/float_mode.h"

typedef struct ApiCall {
    Group *group;
    VmEntry entry;
    FloatMode host_float_mode;
    VmLock lock;
    // Keeps it alive while jobs run, since the host's slot need not be on the stack.
    JSValueRef volatile exception;
    StackCleanup cleanup; // For the outermost call on a fiber.
    bool has_entered;
    bool fails_with_jobs;
} ApiCall;

// Locks the group and makes the context's realm the running one. Returns false if it cannot;
// api_leave must follow either way.
MUST_USE bool api_enter(ApiCall *call, JSContextRef context);

// Moves any pending exception to the slot, which may be NULL, and returns whether there was none.
// The outermost call then runs the jobs. The group may be gone afterwards.
bool api_leave(ApiCall *call, JSValueRef *exception);

// On an unknown stack every call fails with one flat string, which the host must be able to read
// there. Needs no lock.
static inline bool api_is_unknown_stack_exception(JSContextRef context, Value value)
{
    return value
        == value_from_cell(
            __atomic_load_n(&context->group->unknown_stack_message, __ATOMIC_ACQUIRE));
}

// Evaluates the expression inside a call, with `vm` in scope. Returns zero if it throws.
#define API_CALL(context, exception, expression) API_CALL_OR(0, context, exception, expression)
#define API_CALL_OR(failure, context, exception, expression) \
    __extension__({ \
        ApiCall call_; \
        Vm *vm __attribute__((unused)) = context_from_handle(context)->group->vm; \
        __typeof__(expression) result_ = api_enter(&call_, context) ? (expression) : (failure); \
        api_leave(&call_, exception) ? result_ : (failure); \
    })

// For the calls whose purpose is to run a script. They also fail if a job throws as they end.
#define API_RUN(context, exception, expression) \
    API_CALL(context, exception, (call_.fails_with_jobs = true, (expression)))

// Likewise for an expression that gives a Value, or one that gives an object's address.
#define API_VALUE(context, exception, expression) \
    API_CALL(context, exception, handle_from_value(vm, expression))
#define API_OBJECT(context, exception, expression) \
    API_CALL(context, exception, handle_from_object(vm, expression))

// For functions whose results hosts seldom check: a stop that comes once the work is done does not
// take the result away. The expression gives zero if it throws.
#define API_MAKE(context, exception, expression) \
    __extension__({ \
        ApiCall call_; \
        Vm *vm = context_from_handle(context)->group->vm; \
        __typeof__(expression) result_ = api_enter(&call_, context) ? (expression) : 0; \
        api_leave(&call_, result_ ? NULL : (exception)); \
        result_; \
    })
#define API_MAKE_OBJECT(context, exception, expression) \
    API_MAKE(context, exception, handle_from_object(vm, expression))

typedef struct Callback {
    JSValueRef exception; // The slot to hand to the host.
    SuspendedFrames frames;
} Callback;

// Between these the group is unlocked, since a host's callback may wait for another thread that
// uses it, or switch to another fiber: touch nothing of the VM, and make handles beforehand. It may
// come back on another thread, or never, so memory from malloc needs a STACK_CLEANUP. The second
// throws what the host stored, or a termination that one of its calls met, and then returns false.
static ALWAYS_INLINE void callback_begin(Vm *vm, Callback *callback)
{
    callback->exception = NULL;
    stack_capture(&callback->frames.snapshot);
    vm_suspend_frames(vm, &callback->frames);
    vm_unlock(vm, LOCK_TAKEN);
}

bool callback_end(Vm *vm, const Callback *callback);
// Instead of callback_end, for a callback that cannot fail. A stop waits for the next poll.
void callback_rejoin(Vm *vm, const Callback *callback);

// Evaluates a call to the host between them, with `exception` in scope. Returns zero if it throws.
#define CALL_HOST(expression) \
    (!vm_check_stack(vm) ? 0 : __extension__({ \
        Callback callback_; \
        JSValueRef *exception __attribute__((unused)) = &callback_.exception; \
        callback_begin(vm, &callback_); \
        __auto_type answer_ = (expression); \
        callback_end(vm, &callback_) ? answer_ : 0; \
    }))
