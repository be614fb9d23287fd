// Reads where a signal found its thread.
#pragma once

typedef struct InterruptedState {
    const void *pc;
    void *frame_register; // REG_FRAME, which means something only in generated code.
} InterruptedState;

// Takes the third argument of an SA_SIGINFO handler. Gives zeros on a CPU with no back end.
InterruptedState signal_context_read(const void *context);
