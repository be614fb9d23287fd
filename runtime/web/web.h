// The globals that scripts know from the web, which a host may choose to offer.
#pragma once

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/collections/ordered_table.h"

typedef enum ConsoleLevel {
    CONSOLE_DEBUG,
    CONSOLE_LOG,
    CONSOLE_INFO,
    CONSOLE_WARNING,
    CONSOLE_ERROR,
} ConsoleLevel;

// What a realm keeps once it has them. The host allocates it, on the collected heap.
struct WebRealm {
    // Takes whole lines, flat; can throw. While this is NULL, the console does nothing.
    bool (*write)(Vm *vm, ConsoleLevel level, String *lines);
    bool (*wants_color)(Vm *vm, ConsoleLevel level);

    double time_origin;
    uint32_t group_depth;
    OrderedTable counts, stopwatches, marks; // By label.
};

// Defines the globals in the running realm, each to be made on first touch. Gives false if the
// global object refuses one. Can throw.
bool web_globals_install(Vm *vm, WebRealm *web);

// ECMAScript has no DOMException: this is an Error with such a name. Gives VALUE_THROWN.
COLD Value throw_named_error(Vm *vm, const char *name, const char *format, Value subject);

Value global_structured_clone(Vm *vm, const Arguments *args);
