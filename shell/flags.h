// The shell's own flags, declared once for the parser and for --help.
#pragma once

#include "support/compiler.h"

// Field, kind, spelling, other name and description. The spelling shows how a value is given:
// "-p FILE" takes the next argument, and "--watchdog=MS" the rest of its own. The kinds:
//   SWITCH  a bool
//   TEXT    a string, NULL unless given
//   AMOUNT  a number that is not negative, zero unless given
//   INPUT   something to run, which may be given many times; the field holds the last
// clang-format off
#define FOR_EACH_FLAG(X) \
    X(code, INPUT, "-e CODE", "", "run this code") \
    X(file, INPUT, "-f FILE", "", "run this file, even if its name starts with a hyphen") \
    X(module_file, INPUT, "--module-file=FILE", "", "run this file as a module") \
    X(strict_file, INPUT, "--strict-file=FILE", "", "run this file as a script in strict mode") \
    X(runs_modules, SWITCH, "-m", "", "run all code as modules, as .mjs files always are") \
    X(is_interactive, SWITCH, "-i", "", "prompt for more once the files have run") \
    X(watchdog, AMOUNT, "--watchdog=MS", "", "stop any script that computes for longer than this") \
    X(excuses_watchdog, SWITCH, "--watchdog-exception-ok", "", "do not count such a stop as a failure") \
    X(memory_limit, AMOUNT, "--memoryLimit=MB", "", "stop any script that keeps more than this alive") \
    X(exception, TEXT, "--exception=NAME", "", "fail unless the last file throws an instance of this") \
    X(dumps_exception, SWITCH, "--dumpException", "", "print that exception all the same") \
    X(ignores_exceptions, SWITCH, "--ignoreUncaughtExceptions", "", "neither print them nor fail") \
    X(reports_rejections, SWITCH, "--report-unhandled-rejections", "", "treat them as uncaught exceptions") \
    X(is_async_test, SWITCH, "--test262-async", "", "fail unless Test262:AsyncTestComplete is printed once") \
    FOR_EACH_PROFILING_FLAG(X) \
    FOR_EACH_DEBUGGING_FLAG(X) \
    X(wants_options, SWITCH, "--options", "", "list the engine options as they are set") \
    X(wants_version, SWITCH, "--version", "", "show the version") \
    X(wants_help, SWITCH, "--help", "-h", "show this text")

#define FOR_EACH_PROFILING_FLAG(X) \
    X(dumps_bytecode, SWITCH, "-d", "", "print each function's bytecode, as --dumpBytecode=1 does") \
    X(samples, SWITCH, "--sample", "", "print the hottest functions and lines, with their tiers") \
    X(profile_file, TEXT, "-p FILE", "", "write a profile of functions, lines and compilations as JSON") \
    X(cpu_profile_file, TEXT, "--cpuProfile=FILE", "", "write a profile for Chrome DevTools") \
    X(flame_graph_file, TEXT, "--flameGraph=FILE", "", "draw a profile as an SVG flame graph") \
    X(trace_file, TEXT, "--traceCalls=FILE", "", "record every call as Chrome trace JSON")

// Those that stop a script and look inside it.
#define FOR_EACH_DEBUGGING_FLAG(X) \
    X(debugs, SWITCH, "--debug", "", "pause at the first statement, and read commands")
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
