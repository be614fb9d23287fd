// The sampling profiler.
//
// A timer's signal finds the running instruction wherever it is, so samples do not gather at loops
// and calls. In machine code, the CPU's registers say where that is. Elsewhere Vm.top_frame does:
// while sampling is on, the interpreter and calls of helpers keep it current too.
#pragma once

#include "runtime/profiling/sample_profile.h"

// The interval is in microseconds of CPU time. Returns false if the system refuses a timer or
// memory. Code that is already compiled is unknown to it: see engine_recompile.
MUST_USE bool sampler_start(Vm *vm, uint32_t interval);

// The rest need Vm.sampler to be set.

// The caller owns the profile.
SampleProfile *sampler_stop(Vm *vm);

// At the start of a host's outermost call, which may be on a new thread.
void sampler_begin_call(Vm *vm);

// Moves the waiting samples into the profile. For a safe point; it may collect.
void sampler_drain(Vm *vm);

// Around a change of register file: no sample is taken meanwhile.
void sampler_hold(Vm *vm, bool holds);

// For announcements.c. `machine` is NULL unless the event made code.
void sampler_note_event(
    Vm *vm, const FunctionLabel *label, const TierEvent *event, const CodeAnnouncement *machine);
