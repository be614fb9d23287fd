// Frames that are put aside and resumed: generators and async functions.
#pragma once

#include "runtime/execution/call.h"

// The new_coroutine instruction. Can throw.
Value coroutine_create(Vm *vm, Frame *frame);

// The suspend instruction, with its operands b and c. Gives what the frame returns to whoever
// started or resumed it; if it throws, the frame goes on and sees the exception.
Value coroutine_suspend(Vm *vm, Frame *frame, Instruction *pc, Value coroutine, Value value);
