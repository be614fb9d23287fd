// What automatic jobs have thrown, while it waits for the host to collect it.
#pragma once

#include "api/core/group.h"

// Never fails. It keeps only the first hundred, so that a host which never asks does not leak.
void job_exceptions_add(Group *group, Value exception);

// The oldest, or empty.
Value job_exceptions_take(Group *group);
