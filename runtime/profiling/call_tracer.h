// Records the start and the end of every call, as Chrome trace events.
//
// The tracer keeps its own stack of open calls, each known by its caller's frame, which stays the
// same when a frame moves above its arguments or is reused. A new call under the same caller is a
// tail call, and ends the one before it. So the events balance whatever a tier does or leaves out.
#pragma once

#include "runtime/execution/tier.h"
#include "runtime/tool_hooks.h"

#include <stdio.h>

// Returns false without memory. Code that is already compiled is not traced: see engine_recompile.
MUST_USE bool call_tracer_start(Vm *vm, FILE *file);

// The rest need Vm.call_tracer to be set.

// Ends the open calls, and flushes the file. Returns whether all was written.
bool call_tracer_stop(Vm *vm);

// None of these throws. Any may collect.
void call_tracer_enter(CallTracer *tracer, const Frame *frame, Tier tier);
void call_tracer_resume(CallTracer *tracer, const Frame *frame);
// Ends every open call that was made by this frame or one above it.
void call_tracer_return_to(CallTracer *tracer, const Frame *frame, CallEnd end);

// Ends every open call of a chain that is being dropped.
void call_tracer_drop_chain(CallTracer *tracer, const CallChain *chain);

// For the interpreter's hook.
void call_tracer_before_instruction(CallTracer *tracer, const Frame *frame, const Instruction *pc);

// Runs a native function's body between its two events.
COLD Value call_tracer_call_native(Vm *vm, Frame *frame);
