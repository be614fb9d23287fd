// The functions that the shell adds to each context.
#pragma once

#include "shell/bindings.h"

// Makes a context with all that the shell offers. Gives NULL without memory.
JSGlobalContextRef shell_context_create(JSContextGroupRef group);

HOST_FUNCTION(global_gc);
