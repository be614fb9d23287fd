// Tells a context's callback of promises that were rejected with no handler.
#pragma once

#include "api/core/context.h"

// The callback is callable.
void rejections_set_callback(Context *context, Value callback);

// For when no job is left. Returns false if there was none to report. The callback can throw.
bool rejection_report_next(Group *group);
