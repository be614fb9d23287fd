// The debugger, as a host sees it.
#include "runtime/debugger/debugger.h"

#include "api/core/call.h"
#include "api/core/host_string.h"
#include "api/engine.h"
#include "runtime/errors.h"

#include <skipjack/debugger.h>

#define SAME(public, private) _Static_assert((int)(public) == (int)(private), #public)
SAME(kSJPauseReasonStep, PAUSE_STEP);
SAME(kSJPauseReasonBreakpoint, PAUSE_BREAKPOINT);
SAME(kSJPauseReasonDebuggerStatement, PAUSE_DEBUGGER_STATEMENT);
SAME(kSJPauseReasonException, PAUSE_EXCEPTION);
SAME(kSJPauseReasonRequest, PAUSE_REQUEST);
SAME(kSJResumeModeStepIn, STEP_IN);
SAME(kSJResumeModeStepOver, STEP_OVER);
SAME(kSJResumeModeStepOut, STEP_OUT);
SAME(kSJPauseOnUncaughtExceptions, EXCEPTIONS_UNCAUGHT);
SAME(kSJPauseOnAllExceptions, EXCEPTIONS_ALL);
SAME(kSJVariableScopeClosure, IN_CLOSURE);
SAME(kSJVariableScopeModule, IN_MODULE);
SAME(kSJVariableScopeGlobal, IN_GLOBALS);

struct DebuggerHost {
    SJPauseCallback callback;
    void *data;
};

static StepMode tell_host(Vm *vm, const Pause *pause)
{
    DebuggerHost *host = vm->debugger->host;
    JSContextRef context = frame_code(pause->frame)->realm->host_data;
    SJPause info
        = { (SJPauseReason)pause->reason, pause->breakpoint, handle_from_value(vm, pause->value) };
    StepMode mode = (StepMode)CALL_HOST(host->callback(context, &info, host->data));
    return mode <= STEP_OUT ? mode : STEP_NONE;
}

bool SJDebuggerAttach(JSContextGroupRef group, SJPauseCallback callback, void *data)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    Vm *vm = group->vm;
    if (vm->debugger || !callback)
        return false;
    DebuggerHost *host = HEAP_NEW(DebuggerHost);
    *host = (DebuggerHost) { .callback = callback, .data = data };
    Debugger *debugger = debugger_attach(vm, tell_host);
    HEAP_SET(debugger->host, host);
    engine_apply_options(vm);
    return true;
}

void SJDebuggerDetach(JSContextGroupRef group)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    if (!group->vm->debugger)
        return;
    debugger_detach(group->vm);
    engine_apply_options(group->vm);
}

void SJDebuggerRequestPause(JSContextGroupRef group)
{
    __atomic_store_n(&group->vm->is_pause_requested, true, __ATOMIC_RELAXED);
}

void SJDebuggerSetPauseOnExceptions(JSContextGroupRef group, SJPauseOnExceptions mode)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    if (group->vm->debugger)
        group->vm->debugger->exception_mode = (ExceptionMode)mode;
}

static unsigned add_breakpoint(Vm *vm, JSStringRef url, SJSourcePosition at, JSStringRef condition)
{
    if (!vm->debugger || !at.line)
        return 0;
    String *test = condition ? TRY(string_from_host(vm, condition)) : NULL;
    return debugger_add_breakpoint(
        vm, TRY(string_from_host(vm, url)), (LineAndColumn) { at.line, MAX(at.column, 1) }, test);
}

unsigned SJDebuggerAddBreakpoint(
    JSContextRef context, JSStringRef url, SJSourcePosition position, JSStringRef condition)
{
    return API_CALL(context, NULL, add_breakpoint(vm, url, position, condition));
}

static bool get_position(Vm *vm, Script *script, uint32_t offset, SJSourcePosition *position)
{
    LineAndColumn place = TRY(script_line_and_column(vm, script, offset));
    *position = (SJSourcePosition) { place.line, place.column };
    return true;
}

static bool get_breakpoint_position(Vm *vm, unsigned id, SJSourcePosition *position)
{
    const Breakpoint *breakpoint = vm->debugger ? debugger_find_breakpoint(vm->debugger, id) : NULL;
    if (!breakpoint || !breakpoint->placements.count)
        return false;
    Placement last = breakpoint->placements.items[breakpoint->placements.count - 1];
    return get_position(vm, last.notes->script, last.position, position);
}

bool SJDebuggerGetBreakpointPosition(
    JSContextRef context, unsigned breakpoint, SJSourcePosition *position)
{
    return API_CALL(context, NULL, get_breakpoint_position(vm, breakpoint, position));
}

bool SJDebuggerRemoveBreakpoint(JSContextRef context, unsigned breakpoint)
{
    GROUP_LOCK_SCOPE(context->group);
    Vm *vm = context->group->vm;
    return vm->debugger && debugger_remove_breakpoint(vm, breakpoint);
}

static Frame *find_frame(const Vm *vm, size_t index)
{
    return vm->debugger && vm->debugger->pause ? pause_find_frame(vm->debugger->pause, index)
                                               : NULL;
}

static bool get_frame(Vm *vm, size_t index, SJFrameInfo *info)
{
    const Frame *frame = find_frame(vm, index);
    if (!frame)
        return false;
    const Code *code = frame_code(frame);
    Script *script = code->script;
    *info = (SJFrameInfo) {
        .function
        = code->info->kind == FUNCTION_TOP_LEVEL ? NULL : handle_from_value(vm, frame->callee),
        .name = handle_from_value(vm, value_from_cell(TRY(string_from_text(vm, code->info->name)))),
        .url = handle_from_value(vm, value_from_cell(script->url)),
        .source = handle_from_value(vm, value_from_cell(script->source)),
        .firstLine = script->lines_before + 1,
    };
    return get_position(vm, script,
        index ? code_position(code, frame->site).point : vm->debugger->pause->position,
        &info->position);
}

bool SJDebuggerGetFrame(JSContextRef context, size_t frame, SJFrameInfo *info)
{
    return API_CALL(context, NULL, get_frame(vm, frame, info));
}

static bool report_variable(
    Vm *vm, const FrameVariable *variable, SJVariableCallback callback, void *data)
{
    SJVariableInfo info = { handle_from_value(vm, value_from_cell(variable->name)),
        handle_from_value(vm, debugger_read_variable(variable)), (SJVariableScope)variable->scope,
        variable->role == ROLE_CONSTANT || variable->role == ROLE_IMPORT };
    JSContextRef context = vm_context(vm);
    return CALL_HOST((callback(context, &info, data), true));
}

static bool list_variables(Vm *vm, size_t index, SJVariableCallback callback, void *data)
{
    Frame *frame = find_frame(vm, index);
    FrameView view;
    if (!frame || !debugger_view_frame(vm, frame, true, &view))
        return false;
    FrameVariable receiver = { key_as_atom(key_from_ascii(vm, "this")),
        TRY(debugger_read_this(vm, frame, &view)), ROLE_CONSTANT, .scope = IN_FUNCTION };
    TRY(report_variable(vm, &receiver, callback, data));
    for (uint32_t each = 0; each < view.variables.count; each++) {
        if (view.variables.items[each].role != ROLE_WITH_OBJECT)
            TRY(report_variable(vm, &view.variables.items[each], callback, data));
    }
    return true;
}

bool SJDebuggerListVariables(
    JSContextRef context, size_t frame, SJVariableCallback callback, void *data)
{
    return API_CALL(context, NULL, list_variables(vm, frame, callback, data));
}

static Value evaluate(Vm *vm, size_t index, JSStringRef source)
{
    Frame *frame = find_frame(vm, index);
    if (!frame)
        THROW(RANGE, "There is no such paused frame");
    return debugger_evaluate(vm, frame, TRY(string_from_host(vm, source)));
}

JSValueRef SJDebuggerEvaluate(
    JSContextRef context, size_t frame, JSStringRef source, JSValueRef *exception)
{
    return API_VALUE(context, exception, evaluate(vm, frame, source));
}
