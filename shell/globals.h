// The globals that the shell adds to each context.
#pragma once

#include "shell/bindings.h"

// Makes a context with all that the shell offers. Returns NULL without memory.
JSGlobalContextRef shell_context_create(JSContextGroupRef group);

// The same, in the group of another. It is not retained: it lasts while anything refers to it.
JSContextRef shell_realm_create(JSContextRef context, JSValueRef *exception);

void define_script_arguments(JSContextRef context, JSObjectRef array);

// stream_globals.c
HOST_FUNCTION(global_print);
HOST_FUNCTION(global_print_error);
HOST_FUNCTION(global_debug);
HOST_FUNCTION(global_readline);

// script_globals.c
HOST_FUNCTION(global_read);
HOST_FUNCTION(global_load);
HOST_FUNCTION(global_load_string);
HOST_FUNCTION(global_run);
HOST_FUNCTION(global_run_string);
HOST_FUNCTION(global_check_syntax);
