// Symbol.replace.
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/regexp/replacer.h"

// The standard finds every match before it replaces any. Taking turns instead shows only in the
// legacy static properties, where scripts expect the match being replaced.
static bool replace_pristine(Vm *vm, RegExp *regexp, Replacer *replacer)
{
    String *input = replacer->input;
    Match match;
    if (!(regexp->pattern->flags & REGEXP_GLOBAL))
        return TRY(regexp_builtin_find(vm, regexp, input, &match))
            && replacer_add_match(vm, replacer, &match);
    RegExpRealm *state = regexp_realm(vm);
    *regexp_last_index(regexp) = value_from_int32(0);
    TRY(match_prepare(vm, &match, regexp->pattern, input));
    for (uint32_t start = 0; start <= input->length && regexp_find(vm, state, &match, start);
         start = match_next_start(&match))
        TRY(replacer_add_match(vm, replacer, &match));
    return true;
}

static bool collect_results(Vm *vm, Object *regexp, String *input, ValueList *results)
{
    RegExpFlags flags;
    TRY(regexp_get_flags(vm, regexp, &flags));
    if (flags & REGEXP_GLOBAL)
        TRY(object_set_or_throw(vm, regexp, KEY(lastIndex), value_from_int32(0)));
    for (Value result; (result = TRY(regexp_exec(vm, regexp, input))) != VALUE_NULL;) {
        TRY(heap_vector_push(vm, results, result) && vm_poll(vm));
        if (!(flags & REGEXP_GLOBAL))
            break;
        TRY(regexp_step_past_result(vm, regexp, input, result, flags & REGEXP_EITHER_UNICODE));
    }
    return true;
}

static bool replace_result(Vm *vm, Replacer *replacer, Object *result)
{
    uint64_t length = TRY(length_of_array_like(vm, result));
    String *matched = TRY(to_string(vm, TRY(object_get_index(vm, result, 0))));
    double index = TRY(to_integer_or_infinity(vm, TRY(object_get(vm, result, KEY(index)))));
    uint32_t position = (uint32_t)MIN(MAX(index, 0), replacer->input->length);
    ValueList captures = { 0 };
    TRY(heap_vector_push(vm, &captures, value_from_cell(matched)));
    while (captures.count < length) {
        Value capture = TRY(object_get_index(vm, result, captures.count));
        if (capture != VALUE_UNDEFINED)
            capture = value_from_cell(TRY(to_string(vm, capture)));
        if (captures.count == MAX_ARGUMENT_COUNT)
            THROW(RANGE, "A match has too many captures to replace");
        TRY(heap_vector_push(vm, &captures, capture) && vm_poll(vm));
    }
    Value groups = TRY(object_get(vm, result, KEY(groups)));
    TRY(heap_vector_reserve(vm, &captures, captures.count + REPLACER_EXTRA_ARGUMENTS));
    return replacer_add_captures(vm, replacer, position, captures.items, captures.count, groups);
}

// ECMA-262 #sec-regexp.prototype-%symbol.replace%
Value regexp_symbol_replace(Vm *vm, Object *regexp, String *input, Value replacement)
{
    Replacer replacer;
    TRY(replacer_start(vm, &replacer, input, replacement));
    if (regexp_is_pristine(vm, value_from_cell(regexp))) {
        TRY(replace_pristine(vm, (RegExp *)regexp, &replacer));
        return replacer_finish(&replacer);
    }
    ValueList results = { 0 };
    TRY(collect_results(vm, regexp, input, &results));
    for (uint32_t i = 0; i < results.count; i++)
        TRY(replace_result(vm, &replacer, value_as_object(results.items[i])));
    return replacer_finish(&replacer);
}
