// Stack traces: cheap to capture, and turned into text only when wanted.
#pragma once

#include "runtime/realm.h"

// The first value of Error.stackTraceLimit.
enum { DEFAULT_STACK_TRACE_LIMIT = 100 };

typedef struct StackTrace StackTrace;

// Both count from one.
typedef struct LineAndColumn {
    uint32_t line, column;
} LineAndColumn;

// Can throw for lack of memory, when it first sees a script.
LineAndColumn script_line_and_column(Vm *vm, Script *script, uint32_t offset);
// For tools: it returns zeros instead.
LineAndColumn script_find_place(Vm *vm, Script *script, uint32_t offset);

// Of a script function: its own, which may be empty, or one such as "global code".
Text code_name(const Code *code);

// Whether a frame of this code has a place in a script that users can see.
static inline bool code_has_positions(const Code *code)
{
    return code->instructions && code->script->kind != SOURCE_BUILTIN;
}

static inline SourcePosition code_position(const Code *code, uint32_t site)
{
    return source_position_find(code->tables->positions, code->tables->positions_size, site);
}

// The calls from `top` outward, as many as Error.stackTraceLimit allows. NULL if there are none.
// Never fails.
StackTrace *stack_trace_capture(Vm *vm, const Frame *top);

// The code of the innermost call that has a position, and its site; or NULL.
const Code *stack_trace_origin(const StackTrace *trace, uint32_t *site);

// One line for each call. The trace may be NULL. Can throw.
String *stack_trace_format(Vm *vm, const StackTrace *trace);
