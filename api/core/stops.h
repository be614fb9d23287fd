// How a stopped script looks to its host, and what a stop leaves behind.
#pragma once

#include "api/core/group.h"

// For the start of an outermost call: forgets requests that came too late for the one before, and
// starts the clock.
void stops_begin_outermost_call(Group *group);

// Clears the pending termination, and gives the exception that stands for it. A nested call's stop
// goes on once the host's callback returns; an outermost one drops the jobs.
COLD Value stops_take_exception(Group *group);

// STOP_NONE unless the value came from stops_take_exception.
StopReason stops_find_reason(const Group *group, Value exception);
