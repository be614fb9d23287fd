// Fibers for tests. Only one runs at a time, and a script's `pause()` switches away from it.
#pragma once

#include "tools.h"

#include <sys/mman.h>
#include <ucontext.h>

enum { FIBER_STACK_SIZE = 128 << 10, GUARD_SIZE = 64 << 10 };

typedef struct Fiber {
    ucontext_t context, resumer;
    char *stack;
    void (*body)(struct Fiber *fiber);
    JSContextRef ctx;
    char source[512];
    char outcome[256]; // The text of the script's result or exception.
    SJStopReason stop;
    bool is_done;
} Fiber;

static Fiber *running_fiber;

static inline void fiber_yield(void)
{
    CHECK(!swapcontext(&running_fiber->context, &running_fiber->resumer));
}

// Returns whether it has ended.
static inline bool fiber_resume(Fiber *fiber)
{
    Fiber *outer = running_fiber;
    running_fiber = fiber;
    CHECK(!fiber->is_done && !swapcontext(&fiber->resumer, &fiber->context));
    running_fiber = outer;
    return fiber->is_done;
}

static inline void fiber_main(void)
{
    running_fiber->body(running_fiber);
    running_fiber->is_done = true;
    fiber_yield();
}

static inline Fiber *fiber_create_unregistered(JSContextRef ctx, void (*body)(Fiber *fiber))
{
    Fiber *fiber = calloc(1, sizeof(Fiber));
    char *guard = mmap(NULL, GUARD_SIZE + FIBER_STACK_SIZE, PROT_READ | PROT_WRITE,
        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(fiber && guard != MAP_FAILED && !mprotect(guard, GUARD_SIZE, PROT_NONE));
    *fiber = (Fiber) { .stack = guard + GUARD_SIZE, .body = body, .ctx = ctx };
    CHECK(!getcontext(&fiber->context));
    fiber->context.uc_stack = (stack_t) { .ss_sp = fiber->stack, .ss_size = FIBER_STACK_SIZE };
    makecontext(&fiber->context, fiber_main, 0);
    return fiber;
}

static inline Fiber *fiber_create(JSContextRef ctx, void (*body)(Fiber *fiber))
{
    Fiber *fiber = fiber_create_unregistered(ctx, body);
    CHECK(SJRegisterStack(fiber->stack, FIBER_STACK_SIZE));
    return fiber;
}

static inline void fiber_free_unregistered(Fiber *fiber)
{
    CHECK(!munmap(fiber->stack - GUARD_SIZE, GUARD_SIZE + FIBER_STACK_SIZE));
    free(fiber);
}

static inline void fiber_free(Fiber *fiber)
{
    CHECK(SJUnregisterStack(fiber->stack));
    fiber_free_unregistered(fiber);
}

static inline void fiber_run_source(Fiber *fiber)
{
    JSValueRef exception = NULL;
    JSValueRef result
        = JSEvaluateScript(fiber->ctx, string(fiber->source), NULL, NULL, 1, &exception);
    fiber->stop = SJContextGetStopReason(fiber->ctx, exception);
    write_text(fiber->ctx, result ? result : exception, fiber->outcome, sizeof fiber->outcome);
}

// Runs the script until it first pauses, or ends.
static inline Fiber *fiber_start(JSContextRef ctx, const char *source)
{
    Fiber *fiber = fiber_create(ctx, fiber_run_source);
    CHECK(strlen(source) < sizeof fiber->source);
    strcpy(fiber->source, source);
    fiber_resume(fiber);
    return fiber;
}

// Runs it to its end, and frees it.
#define FINISH(fiber, expected) fiber_finish(fiber, expected, __FILE__, __LINE__)

static inline SJStopReason fiber_finish(
    Fiber *fiber, const char *expected, const char *file, int line)
{
    while (!fiber->is_done)
        fiber_resume(fiber);
    check_same_text(fiber->outcome, expected, file, line);
    SJStopReason stop = fiber->stop;
    fiber_free(fiber);
    return stop;
}

// Off a fiber it does nothing, so that functions can be warmed up there.
static inline JSValueRef pause_fiber(JSContextRef ctx, JSObjectRef callee, JSObjectRef this_object,
    size_t count, const JSValueRef arguments[], JSValueRef *exception)
{
    if (running_fiber)
        fiber_yield();
    return count ? arguments[0] : NULL;
}

static inline void define_pause(JSContextRef ctx)
{
    set_global_function(ctx, "pause", pause_fiber);
}
