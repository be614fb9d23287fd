// How a stopped script looks to its host, and what a stop leaves behind.
#pragma once

#include "api/core/group.h"

// For the start of an outermost call: forgets requests that came too late for the one before, and
// starts the clock. Returns false, with a termination pending, if memory is too short for a call.
bool stops_begin_outermost_call(Group *group);

// Clears the pending termination, and returns the exception that stands for it. A nested call's
// stop goes on once the host's callback returns; an outermost one drops the jobs, unless it spares
// them.
COLD Value stops_take_exception(Group *group);

// Whether the pending termination is JavaScriptCore's kind: after a stopped script the jobs get
// their own time, and a stopped job does not fail the call.
static inline bool stops_spare_jobs(const Group *group)
{
    const Vm *vm = group->vm;
    return group->has_compatible_time_limit && !group->leaves_jobs_to_host
        && (vm->calls.unfinished_stop ? vm->calls.unfinished_stop : vm->stop_reason) == STOP_TIME;
}

void stops_drop_jobs(Group *group);

// STOP_NONE unless the value came from stops_take_exception.
StopReason stops_find_reason(const Group *group, Value exception);
