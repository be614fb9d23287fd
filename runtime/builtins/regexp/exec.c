// Runs a RegExp once: `exec`, `test`, and the steps that the other methods repeat.
#include "runtime/builtins/regexp/regexp.h"

#include "runtime/builtins/regexp/result.h"
#include "support/utf8.h"

static bool set_last_index(Vm *vm, RegExpRealm *state, RegExp *regexp, uint32_t index)
{
    Value value = value_from_int32((int32_t)index);
    if (UNLIKELY(regexp->object.structure != state->instance_structure))
        return object_set_or_throw(vm, &regexp->object, KEY(lastIndex), value);
    *regexp_last_index(regexp) = value;
    return true;
}

static ALWAYS_INLINE bool find_from_last_index(
    Vm *vm, RegExpRealm *state, RegExp *regexp, String *input, Match *match)
{
    Value last_index = *regexp_last_index(regexp);
    uint64_t start = LIKELY(value_is_int32(last_index))
        ? (uint64_t)MAX(value_as_int32(last_index), 0)
        : TRY(to_length(vm, last_index));
    if (!match_prepare(vm, match, regexp->pattern, input))
        return false;
    if (!(regexp->pattern->flags & (REGEXP_GLOBAL | REGEXP_STICKY)))
        return regexp_find(vm, state, match, 0);
    bool is_found = start <= input->length && TRY(regexp_find(vm, state, match, (uint32_t)start));
    return set_last_index(vm, state, regexp, is_found ? match_end(match) : 0) && is_found;
}

bool regexp_builtin_find(Vm *vm, RegExp *regexp, String *input, Match *match)
{
    return find_from_last_index(vm, regexp_realm(vm), regexp, input, match);
}

// ECMA-262 #sec-makematchindicesindexpairarray
static Value make_indices(Vm *vm, const Match *match)
{
    Array *indices = TRY(array_create(vm, match_group_count(match)));
    for (uint32_t group = 0; group < match_group_count(match); group++) {
        Value pair = VALUE_UNDEFINED;
        if (match_has_group(match, group)) {
            const uint32_t *span = match->registers + 2 * group;
            Value ends[] = { value_from_int64(span[0]), value_from_int64(span[1]) };
            pair = value_from_cell(array_from_values(vm, ends, COUNT_OF(ends)));
        }
        array_push(vm, indices, pair);
    }
    Value groups = TRY(match_name_groups(vm, match, indices->elements.values));
    TRY(object_put_direct(vm, &indices->object, KEY(groups), groups, PROPERTY_DEFAULT));
    return value_from_cell(indices);
}

static NEVER_INLINE Structure *make_result_structure(Vm *vm)
{
    Structure *structure
        = structure_root(vm, &array_class, INTRINSIC(array_prototype), RESULT_PROPERTY_COUNT);
    structure = structure_add_property(vm, structure, KEY(index), PROPERTY_DEFAULT);
    structure = structure_add_property(vm, structure, KEY(input), PROPERTY_DEFAULT);
    return structure_add_property(vm, structure, KEY(groups), PROPERTY_DEFAULT);
}

static Value make_result(Vm *vm, RegExpRealm *state, const Match *match)
{
    if (UNLIKELY(!state->result_structure))
        HEAP_SET(state->result_structure, make_result_structure(vm));
    uint32_t count = match_group_count(match);
    Array *result = count <= MAX_TRAILING_CAPACITY
        ? result_allocate_small(vm, state->result_structure, count)
        : TRY(array_create_with_structure(vm, state->result_structure, count));
    result_fill(vm, result, match->input, match->registers, count);
    if (match->pattern->names)
        HEAP_SET(*result_slot(result, RESULT_GROUPS),
            TRY(match_name_groups(vm, match, result->elements.values)));
    if (match->pattern->flags & REGEXP_HAS_INDICES) {
        Value indices = TRY(make_indices(vm, match));
        TRY(object_put_direct(vm, &result->object, KEY(indices), indices, PROPERTY_DEFAULT));
    }
    return value_from_cell(result);
}

static Value regexp_builtin_exec(Vm *vm, RegExp *regexp, String *input)
{
    RegExpRealm *state = regexp_realm(vm);
    Match match;
    return TRY(find_from_last_index(vm, state, regexp, input, &match))
        ? make_result(vm, state, &match)
        : VALUE_NULL;
}

// ECMA-262 #sec-regexp.prototype.exec
Value regexp_prototype_exec(Vm *vm, const Arguments *args)
{
    RegExp *regexp = LIKELY(value_has_class(args->this_value, &regexp_class))
        ? value_as_cell(args->this_value)
        : TRY(this_of_class(vm, args, &regexp_class));
    return regexp_builtin_exec(vm, regexp, TRY(to_flat_string(vm, argument(args, 0))));
}

Value regexp_exec(Vm *vm, Object *regexp, String *input)
{
    Value receiver = value_from_cell(regexp);
    if (regexp_is_pristine(vm, receiver))
        return regexp_builtin_exec(vm, (RegExp *)regexp, input);
    Value exec = TRY(object_get(vm, regexp, KEY(exec)));
    if (value_is_callable(exec)) {
        Value result = TRY(CALL(exec, receiver, value_from_cell(input)));
        if (result != VALUE_NULL && !value_is_object(result))
            THROW(TYPE, "exec gave %V, which is neither an object nor null", result);
        return result;
    }
    if (!value_has_class(receiver, &regexp_class))
        THROW(TYPE, "%V is not a RegExp and has no exec method", receiver);
    return regexp_builtin_exec(vm, (RegExp *)regexp, input);
}

// ECMA-262 #sec-regexp.prototype.test
Value regexp_prototype_test(Vm *vm, const Arguments *args)
{
    Object *regexp = TRY(require_object(vm, args->this_value));
    String *input = TRY(to_flat_string(vm, argument(args, 0)));
    if (!regexp_is_pristine(vm, args->this_value))
        return value_from_boolean(TRY(regexp_exec(vm, regexp, input)) != VALUE_NULL);
    Match match;
    return value_from_boolean(TRY(regexp_builtin_find(vm, (RegExp *)regexp, input, &match)));
}

uint64_t advance_string_index(const String *input, uint64_t index, bool is_unicode)
{
    if (!is_unicode || index >= input->length)
        return index + 1;
    return index + utf16_length_of(text_code_point_at(string_text(input), (uint32_t)index));
}

String *regexp_step_past_result(
    Vm *vm, Object *regexp, String *input, Value result, bool is_unicode)
{
    String *matched = TRY(to_string(vm, TRY(object_get_index(vm, value_as_object(result), 0))));
    if (matched->length == 0) {
        uint64_t index = TRY(to_length(vm, TRY(object_get(vm, regexp, KEY(lastIndex)))));
        index = advance_string_index(input, index, is_unicode);
        TRY(object_set_or_throw(vm, regexp, KEY(lastIndex), value_from_int64((int64_t)index)));
    }
    return matched;
}

String *regexp_get_flags(Vm *vm, Object *regexp, RegExpFlags *mentioned)
{
    String *letters = TRY(to_flat_string(vm, TRY(object_get(vm, regexp, KEY(flags)))));
    *mentioned = 0;
    for (uint32_t i = 0; i < letters->length; i++)
        *mentioned |= regexp_flag_from_letter(text_at(string_text(letters), i));
    return letters;
}
