// Interrupts a thread each time it has used so much CPU time. A sleeping thread is left alone.
#pragma once

#include "support/compiler.h"

typedef struct SampleTimer SampleTimer;

// Where the thread was. Both may be zero on a CPU with no back end.
typedef struct InterruptedState {
    const void *pc;
    void *frame_register; // REG_FRAME, which means something only in generated code.
} InterruptedState;

// Runs under the timer's lock while the thread is stopped at any instruction: in a signal handler,
// or on another thread. So it must not allocate, lock or use thread-local variables. The system's
// timers are coarse, so one call may stand for several intervals.
typedef void (*SampleHandler)(void *context, InterruptedState state, uint32_t microseconds);

// Starts on the calling thread. NULL if the system refuses, or too many timers are running.
SampleTimer *sample_timer_start(uint32_t microseconds, SampleHandler handler, void *context);

// From any thread. The handler is not running when this returns, and never runs again.
void sample_timer_stop(SampleTimer *timer);

// Moves the timer to the calling thread.
void sample_timer_follow(SampleTimer *timer);

// Keeps the handler out. Time that passes meanwhile goes to the next sample.
void sample_timer_lock(SampleTimer *timer);
void sample_timer_unlock(SampleTimer *timer);
