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

typedef struct Timeline Timeline;

// What a realm keeps once it has them. The host allocates it, on the collected heap.
struct WebRealm {
    // Takes whole lines, flat; can throw. While this is NULL, the console does nothing.
    bool (*write)(Vm *vm, ConsoleLevel level, String *lines);
    bool (*wants_color)(Vm *vm, ConsoleLevel level);

    double time_origin; // On the monotonic clock.
    double wall_time_origin; // The same moment since 1970. Zero until it is asked for.
    Timeline *timeline; // NULL until performance entries are first used.
    uint32_t group_depth;
    OrderedTable counts, stopwatches; // By label.
};

// Defines the globals in the running realm, each to be made on first touch. Returns false if the
// global object refuses one. Can throw.
bool web_globals_install(Vm *vm, WebRealm *web);

// ECMAScript has no DOMException: this is an Error with such a name. Returns VALUE_THROWN.
COLD Value throw_named_error(Vm *vm, const char *name, const char *format, Value subject);

// A member of a WebIDL dictionary, which may be left out or null. Can throw.
Value dictionary_member(Vm *vm, Value dictionary, const char *name);

// Can throw.
Value structured_clone(Vm *vm, Value value);
Value global_structured_clone(Vm *vm, const Arguments *args);
