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

// In the functions below, `last_index` holds an int32, and is NULL if the pattern does not use it.

static ALWAYS_INLINE Value fail_with(Value result, Value *last_index)
{
    if (last_index)
        *last_index = value_from_int32(0);
    return result;
}

static ALWAYS_INLINE uint32_t start_of_search(const Value *last_index)
{
    return last_index ? (uint32_t)value_as_int32(*last_index) : 0;
}

static NEVER_INLINE Value run_test(
    Vm *vm, RegExpRealm *state, Pattern *pattern, Value string, Value *last_index)
{
    String *input = value_try_flat_string(vm, string);
    uint32_t start = start_of_search(last_index), registers[MAX_PROBED_REGISTERS];
    if (UNLIKELY(!input || start > input->length))
        return VALUE_EMPTY;
    RegExpExit exit = try_machine_code(vm, state, pattern, input, start, registers);
    if (exit != REGEXP_EXIT_MATCHED)
        return exit == REGEXP_EXIT_NO_MATCH ? fail_with(VALUE_FALSE, last_index) : VALUE_EMPTY;
    if (last_index)
        *last_index = value_from_int32((int32_t)registers[1]);
    return VALUE_TRUE;
}

static NEVER_INLINE Value run_exec(
    Vm *vm, RegExpRealm *state, Pattern *pattern, Value string, Value *last_index)
{
    String *input = value_try_flat_string(vm, string);
    uint32_t start = start_of_search(last_index), registers[MAX_PROBED_REGISTERS];
    if (UNLIKELY(!input || start > input->length || !pattern_has_plain_results(pattern)))
        return VALUE_EMPTY;
    uint32_t count = pattern->program->group_count;
    RegExpExit exit = try_machine_code(vm, state, pattern, input, start, registers);
    if (exit == REGEXP_EXIT_NO_MATCH)
        return fail_with(VALUE_NULL, last_index);
    if (UNLIKELY(exit != REGEXP_EXIT_MATCHED || !state->result_structure))
        return VALUE_EMPTY;
    if (last_index)
        *last_index = value_from_int32((int32_t)registers[1]);
    Array *result = result_allocate_small(vm, state->result_structure, count);
    result_fill(vm, result, input, registers, count);
    if (pattern->names)
        HEAP_SET(*result_slot(result, RESULT_GROUPS),
            pattern_name_groups(vm, pattern, result->elements.values));
    return value_from_cell(result);
}

Value pattern_try_test(Vm *vm, RegExpRealm *state, Pattern *pattern, Value string)
{
    return state->pristine.state == VALIDITY_HOLDS ? run_test(vm, state, pattern, string, NULL)
                                                   : VALUE_EMPTY;
}

Value pattern_try_exec(Vm *vm, RegExpRealm *state, Pattern *pattern, Value string)
{
    return run_exec(vm, state, pattern, string, NULL);
}

Value pattern_try_match(Vm *vm, RegExpRealm *state, Pattern *pattern, Value string)
{
    return state->pristine.state == VALIDITY_HOLDS ? run_exec(vm, state, pattern, string, NULL)
                                                   : VALUE_EMPTY;
}

// Most attempts of a lexer's patterns fail at the first character, and so need no C frame.
static ALWAYS_INLINE Value try_search(
    Vm *vm, RegExpRealm *state, RegExp *regexp, Value string, bool is_test)
{
    Pattern *pattern = regexp->pattern;
    if (UNLIKELY(!value_is_int32(*regexp_last_index(regexp)) || !value_is_string(string)
            || !pattern->program))
        return VALUE_EMPTY;
    Value *last_index = pattern_uses_last_index(pattern) ? regexp_last_index(regexp) : NULL;
    const String *input = value_as_string(string);
    uint32_t start = start_of_search(last_index);
    if (!regexp_program_scans(pattern->program) && !(input->bits & STRING_ROPE)
        && start <= input->length
        && regexp_program_rules_out(pattern->program, string_text(input), start))
        return fail_with(is_test ? VALUE_FALSE : VALUE_NULL, last_index);
    return (is_test ? run_test : run_exec)(vm, state, pattern, string, last_index);
}

Value regexp_try_test(Vm *vm, RegExpRealm *state, RegExp *regexp, Value string)
{
    return state->pristine.state == VALIDITY_HOLDS ? try_search(vm, state, regexp, string, true)
                                                   : VALUE_EMPTY;
}

Value regexp_try_exec(Vm *vm, RegExpRealm *state, RegExp *regexp, Value string)
{
    return try_search(vm, state, regexp, string, false);
}

Value regexp_try_match(Vm *vm, RegExpRealm *state, RegExp *regexp, Value string)
{
    return state->pristine.state == VALIDITY_HOLDS && !(regexp->pattern->flags & REGEXP_GLOBAL)
        ? regexp_try_exec(vm, state, regexp, string)
        : VALUE_EMPTY;
}

// `test` would go on to the `exec` of the RegExp's own realm, so that is the one that counts.
METHOD_PROBE(regexp_test)
{
    RegExp *regexp = value_as_cell(receiver);
    if (!value_has_class(receiver, &regexp_class) || !regexp->legacy_realm)
        return VALUE_EMPTY;
    RegExpRealm *state = regexp->legacy_realm->regexps;
    return regexp->object.structure == state->instance_structure
        ? regexp_try_test(vm, state, regexp, first)
        : VALUE_EMPTY;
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

METHOD_PROBE(regexp_exec)
{
    RegExpRealm *state = state_if_plain(receiver, second);
    return state ? regexp_try_exec(vm, state, value_as_cell(receiver), first) : VALUE_EMPTY;
}

METHOD_PROBE(string_match)
{
    RegExpRealm *state = state_if_plain(first, second);
    return state ? regexp_try_match(vm, state, value_as_cell(first), receiver) : VALUE_EMPTY;
}
