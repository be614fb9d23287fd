// Slow paths that enter, leave or pass control, and the table of all slow paths.
#include "runtime/builtin_hooks.h"
#include "runtime/errors.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/execution/saved_frame.h"
#include "runtime/slow_paths/slow_paths.h"
#include "runtime/tool_hooks.h"

#define ENTRY_FAST NULL
#define ENTRY_SLOW(name) slow_path_##name
#define ENTRY_BOTH(name) slow_path_##name
#define AS_ENTRY(name, a, b, c, d, result, implementation, traits) ENTRY_##implementation,
const SlowPath slow_paths[OPCODE_COUNT] = { FOR_EACH_OPCODE(AS_ENTRY) };

// Only the check: the tiers fill in the parameters.
SLOW_PATH(enter)
{
    const Code *code = frame_code(frame);
    TRY(vm_poll(vm));
    uint32_t kept = code->keeps_arguments ? FRAME_FIRST_ARGUMENT + frame->count : 0;
    return vm_reserve_registers(vm, frame_registers(frame) + kept + code->register_count);
}

SLOW_PATH(loop)
{
    return vm_poll(vm);
}

SLOW_PATH(throw)
{
    Value value = OPERAND(a);
    // An error knows its own origin. Any other cell is remembered by its address.
    bool is_remembered = !value_has_class(value, &error_class);
    if (is_remembered && value_is_cell(value))
        heap_tenure(vm, value_as_cell(value));
    vm->last_throw.code = is_remembered ? frame_code(frame) : NULL;
    vm->last_throw.site = code_offset_of(frame_code(frame), pc);
    vm->last_throw.inverted_value = ~value;
    return throw_value(vm, value);
}

SLOW_PATH(catch)
{
    pc->profile |= PROFILE_CAUGHT;
    return frame_set_result(frame, pc, vm_catch(vm));
}

// Returns the case's position, or the number of cases if none matches.
SLOW_PATH(switch)
{
    Value value = OPERAND(a);
    double position = value_is_number(value) ? value_as_number(value) - pc->b : -1;
    bool is_case = position >= 0 && position < pc->c
        && (double)pc->b + (int32_t)position == value_as_number(value);
    return (Value)(is_case ? (int32_t)position : pc->c);
}

SLOW_PATH(new_coroutine)
{
    RESULT(coroutine_create(vm, frame, pc));
}

SLOW_PATH(skip_await)
{
    bool has_job = vm->first_job;
    Value outcome = coroutine_skip_await(vm, OPERAND(d), OPERAND(b));
    if (outcome)
        pc->profile |= PROFILE_SKIPPED_AWAIT | (has_job ? PROFILE_SKIPPED_JOB : 0);
    return step_or_jump(frame, pc, outcome);
}

SLOW_PATH(skip_yield)
{
    Array *sink = ((const Generator *)value_as_cell(OPERAND(d)))->sink;
    if (sink)
        pc->profile |= PROFILE_MET_SINK;
    bool is_added = sink && sink_make_room(vm, sink) && array_push(vm, sink, OPERAND(b));
    return step_or_jump(frame, pc, is_added ? VALUE_UNDEFINED : VALUE_EMPTY);
}

SLOW_PATH(suspend)
{
    Value result = coroutine_suspend(vm, frame, pc, OPERAND(b), OPERAND(c));
    if (UNLIKELY(vm->call_tracer) && !vm_has_exception(vm))
        vm->tools->trace_return_to(vm->call_tracer, frame->caller, CALL_END_SUSPEND);
    return result;
}

SLOW_PATH(call_runtime)
{
    pc->profile |= PROFILE_UNUSUAL;
    RESULT(runtime_functions[pc->b](vm, REGISTERS(c), (uint32_t)pc->d));
}
