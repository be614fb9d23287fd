// Fibers for tests. Only one runs at a time, and a script's `pause()` switches away from it.
#pragma once

#include "tools.h"

#include <sys/mman.h>
#include <ucontext.h>

// AddressSanitizer cleans up after a longjmp only on a stack that it has been told of.
#pragma weak __sanitizer_start_switch_fiber
#pragma weak __sanitizer_finish_switch_fiber
#pragma weak __asan_unpoison_memory_region
void __sanitizer_start_switch_fiber(void **fake_stack, const void *bottom, size_t size);
void __sanitizer_finish_switch_fiber(void *fake_stack, const void **old_bottom, size_t *old_size);
void __asan_unpoison_memory_region(const volatile void *start, size_t size);

enum { FIBER_STACK_SIZE = 128 << 10, GUARD_SIZE = 64 << 10 };

typedef struct Fiber {
    ucontext_t context, resumer;
    char *stack;
    const void *resumer_stack;
    size_t resumer_stack_size;
    void (*body)(struct Fiber *fiber);
    JSContextRef ctx;
    char source[512];
    char outcome[256]; // The text of the script's result or exception.
    SJStopReason stop;
    bool is_done;
} Fiber;

static Fiber *running_fiber;

static inline void switch_to_stack(
    ucontext_t *from, const ucontext_t *to, const void *stack, size_t size)
{
    void *fake_stack;
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(&fake_stack, stack, size);
    CHECK(!swapcontext(from, to));
}

static inline void fiber_note_arrival(void)
{
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(
            NULL, &running_fiber->resumer_stack, &running_fiber->resumer_stack_size);
}

static inline void fiber_yield(void)
{
    Fiber *fiber = running_fiber;
    switch_to_stack(
        &fiber->context, &fiber->resumer, fiber->resumer_stack, fiber->resumer_stack_size);
    fiber_note_arrival();
}

// Returns whether it has ended.
static inline bool fiber_resume(Fiber *fiber)
{
    Fiber *outer = running_fiber;
    running_fiber = fiber;
    CHECK(!fiber->is_done);
    switch_to_stack(&fiber->resumer, &fiber->context, fiber->stack, FIBER_STACK_SIZE);
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(NULL, NULL, NULL);
    running_fiber = outer;
    return fiber->is_done;
}

static inline void fiber_main(void)
{
    fiber_note_arrival();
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
    // An earlier fiber may have been dropped at this address with its frames in place.
    if (__asan_unpoison_memory_region)
        __asan_unpoison_memory_region(fiber->stack, FIBER_STACK_SIZE);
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
