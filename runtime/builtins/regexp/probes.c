// Runs hot patterns for compiled code: `test`, `exec` and String's `match`, with no call frame.
#include "runtime/builtins/regexp/probes.h"

#include "runtime/builtins/known_functions.h"
#include "runtime/builtins/regexp/result.h"

enum { MAX_PROBED_REGISTERS = 128 };

// Any exit after REGEXP_EXIT_MATCHED leaves the answer to the full built-in.
static ALWAYS_INLINE RegExpExit try_machine_code(Vm *vm, RegExpRealm *state, Pattern *pattern,
    String *input, uint32_t start, uint32_t registers[MAX_PROBED_REGISTERS])
{
    Text text = string_text(input);
    const RegExpMachineCode *code = pattern->machine_code[text.is_wide];
    // A sampler shows the pattern under the built-in's frame.
    if (UNLIKELY(!code || pattern->program->register_count > MAX_PROBED_REGISTERS || vm->sampler
            || vm_has_stop_request(vm)))
        return REGEXP_EXIT_NEEDS_MATCHER;
    RegExpMachineFrame stack[REGEXP_FIRST_STACK_FRAMES];
    RegExpMachineCall call = regexp_machine_call(text, start, registers, &vm->supervisor, stack);
    RegExpExit exit = code->entry(&call);
    if (exit == REGEXP_EXIT_MATCHED)
        regexp_remember_match(vm, state, pattern, input, registers[0]);
    return exit;
}

static ALWAYS_INLINE Value try_test(Vm *vm, RegExpRealm *state, Pattern *pattern, Value string)
{
    String *input = value_try_flat_string(vm, string);
    if (!input || state->pristine.state != VALIDITY_HOLDS)
        return VALUE_EMPTY;
    uint32_t registers[MAX_PROBED_REGISTERS];
    RegExpExit exit = try_machine_code(vm, state, pattern, input, 0, registers);
    return exit <= REGEXP_EXIT_MATCHED ? value_from_boolean(exit == REGEXP_EXIT_MATCHED)
                                       : VALUE_EMPTY;
}

// For a pattern that leaves `lastIndex` alone. `test` would go on to the `exec` of the RegExp's own
// realm, so that is the one that counts.
METHOD_PROBE(regexp_test)
{
    RegExp *regexp = value_as_cell(receiver);
    if (!value_has_class(receiver, &regexp_class) || !regexp->legacy_realm)
        return VALUE_EMPTY;
    RegExpRealm *state = regexp->legacy_realm->regexps;
    if (regexp->object.structure != state->instance_structure
        || !value_is_number(*regexp_last_index(regexp)) || pattern_uses_last_index(regexp->pattern))
        return VALUE_EMPTY;
    return try_test(vm, state, regexp->pattern, first);
}

// NULL unless the value is a RegExp of the callee's realm, with no property added or changed.
static ALWAYS_INLINE RegExpRealm *state_if_plain(Value value, Value callee)
{
    RegExpRealm *state = value_as_function(callee)->code->realm->regexps;
    return state && value_is_cell(value)
            && value_as_object(value)->structure == state->instance_structure
        ? state
        : NULL;
}

// `last_index` holds an int32, and is NULL if the pattern does not use it.
static ALWAYS_INLINE Value try_exec(
    Vm *vm, RegExpRealm *state, Pattern *pattern, Value string, Value *last_index)
{
    String *input = value_try_flat_string(vm, string);
    uint32_t start = last_index ? (uint32_t)value_as_int32(*last_index) : 0;
    if (UNLIKELY(!input || start > input->length || !pattern_has_plain_results(pattern)))
        return VALUE_EMPTY;
    uint32_t registers[MAX_PROBED_REGISTERS];
    RegExpExit exit = try_machine_code(vm, state, pattern, input, start, registers);
    if (exit == REGEXP_EXIT_NO_MATCH) {
        if (last_index)
            *last_index = value_from_int32(0);
        return VALUE_NULL;
    }
    if (UNLIKELY(exit != REGEXP_EXIT_MATCHED || !state->result_structure))
        return VALUE_EMPTY;
    if (last_index)
        *last_index = value_from_int32((int32_t)registers[1]);
    uint32_t count = pattern->program->group_count;
    Array *result = result_allocate_small(vm, state->result_structure, count);
    result_fill(vm, result, input, registers, count);
    if (pattern->names)
        HEAP_SET(*result_slot(result, RESULT_GROUPS),
            pattern_name_groups(vm, pattern, result->elements.values));
    return value_from_cell(result);
}

static ALWAYS_INLINE Value try_exec_regexp(Vm *vm, RegExpRealm *state, RegExp *regexp, Value string)
{
    Value *last_index = regexp_last_index(regexp);
    if (UNLIKELY(!value_is_int32(*last_index)))
        return VALUE_EMPTY;
    return try_exec(vm, state, regexp->pattern, string,
        pattern_uses_last_index(regexp->pattern) ? last_index : NULL);
}

METHOD_PROBE(regexp_exec)
{
    RegExpRealm *state = state_if_plain(receiver, second);
    return state ? try_exec_regexp(vm, state, value_as_cell(receiver), first) : VALUE_EMPTY;
}

METHOD_PROBE(string_match)
{
    RegExpRealm *state = state_if_plain(first, second);
    RegExp *regexp = value_as_cell(first);
    return state && state->pristine.state == VALIDITY_HOLDS
            && !(regexp->pattern->flags & REGEXP_GLOBAL)
        ? try_exec_regexp(vm, state, regexp, receiver)
        : VALUE_EMPTY;
}

Value pattern_try_test(Vm *vm, RegExpRealm *state, Pattern *pattern, Value string)
{
    return try_test(vm, state, pattern, string);
}

Value pattern_try_exec(Vm *vm, RegExpRealm *state, Pattern *pattern, Value string)
{
    return try_exec(vm, state, pattern, string, NULL);
}

Value pattern_try_match(Vm *vm, RegExpRealm *state, Pattern *pattern, Value string)
{
    return state->pristine.state == VALIDITY_HOLDS ? pattern_try_exec(vm, state, pattern, string)
                                                   : VALUE_EMPTY;
}
