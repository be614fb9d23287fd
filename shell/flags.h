// The shell's own flags, declared once for the parser and for --help.
#pragma once

#include "support/compiler.h"

// Field, kind, spelling, other name and description. The spelling shows how a value is given:
// "-p FILE" takes the next argument, and "--watchdog=MS" the rest of its own. The kinds:
//   SWITCH  a bool
//   TEXT    a string, NULL unless given
//   AMOUNT  a positive number, zero unless given
//   INPUT   something to run, which may be given many times; the field holds the last
// clang-format off
#define FOR_EACH_FLAG(X) \
    X(code, INPUT, "-e CODE", "", "run this code as a script") \
    X(runs_modules, SWITCH, "-m", "", "run every file as a module, as .mjs files always are") \
    X(module_file, INPUT, "--module-file=FILE", "", "run this file as a module") \
    X(strict_file, INPUT, "--strict-file=FILE", "", "run this file as a script in strict mode") \
    X(reports_rejections, SWITCH, "--report-unhandled-rejections", "", "treat them as uncaught exceptions") \
    X(wants_help, SWITCH, "--help", "-h", "show this text") \
    FOR_EACH_PROFILING_FLAG(X) \
    FOR_EACH_DEBUGGING_FLAG(X)

#define FOR_EACH_PROFILING_FLAG(X) \
    X(samples, SWITCH, "--sample", "", "print the hottest functions and lines, with their tiers") \
    X(profile_file, TEXT, "-p FILE", "", "write a profile of functions, lines and compilations as JSON") \
    X(cpu_profile_file, TEXT, "--cpuProfile=FILE", "", "write a profile for Chrome DevTools") \
    X(flame_graph_file, TEXT, "--flameGraph=FILE", "", "draw a profile as an SVG flame graph") \
    X(trace_file, TEXT, "--traceCalls=FILE", "", "record every call as Chrome trace JSON")

// Those that stop a script and look inside it.
#define FOR_EACH_DEBUGGING_FLAG(X)
// clang-format on

typedef bool FlagSWITCH;
typedef const char *FlagTEXT;
typedef double FlagAMOUNT;
typedef const char *FlagINPUT;

#define AS_FIELD(field, kind, ...) Flag##kind field;
typedef struct Flags {
    FOR_EACH_FLAG(AS_FIELD)
} Flags;
#undef AS_FIELD
