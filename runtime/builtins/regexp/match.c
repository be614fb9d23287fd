// Symbol.match, Symbol.search, and Symbol.matchAll with its iterator.
#include "runtime/builtins/regexp/forecast.h"
#include "runtime/limits/bulk.h"
#include "runtime/objects/elements.h"
#include "runtime/operations/iteration.h"

static bool append_match(Vm *vm, Array **matches, Value text)
{
    if (!*matches)
        *matches = array_create(vm, 4);
    return array_push(vm, *matches, text) && vm_poll(vm);
}

// The Latin-1 character that is the whole pattern, or NULL.
static String *only_character(const RegExpProgram *program)
{
    if (program->search != REGEXP_SEARCH_PREFIX || !program->is_literal
        || program->prefix_length != 1)
        return NULL;
    uint16_t unit = *(const uint16_t *)(regexp_program_data(program) + program->prefix);
    return unit < COUNT_OF(static_cells.characters) ? &static_cells.characters[unit] : NULL;
}

// The usual way to count lines or separators. All the matches are one static string.
static Array *collect_characters(Vm *vm, RegExpRealm *state, const Match *match, String *character)
{
    Text input = string_text(match->input), wanted = string_text(character);
    uint32_t count = text_count_unit(input, text_at(wanted, 0));
    if (!count)
        return NULL;
    Array *matches = TRY(array_create(vm, count));
    for (uint32_t index = 0; index < count; index++)
        matches->elements.values[index] = value_from_cell(character);
    matches->elements.length = count;
    regexp_remember_match(vm, state, match->pattern, match->input,
        text_last_index_of(input, wanted, input.length - 1));
    return matches;
}

static Array *collect_pristine_matches(Vm *vm, RegExp *regexp, String *input)
{
    RegExpRealm *state = regexp_realm(vm);
    Array *matches = NULL;
    Forecast forecast = { FORECAST_INTERVAL, .wanted = UINT32_MAX };
    Match match;
    *regexp_last_index(regexp) = value_from_int32(0);
    TRY(match_prepare(vm, &match, regexp->pattern, input));
    String *character = only_character(match.pattern->program);
    if (character && input->length <= BULK_CHUNK)
        return vm_poll(vm) ? collect_characters(vm, state, &match, character) : NULL;
    for (uint32_t start = 0; start <= input->length && TRY(regexp_find(vm, state, &match, start));
         start = match_next_start(&match)) {
        TRY(append_match(vm, &matches, TRY(match_group(vm, &match, 0))));
        TRY(forecast_check(vm, &forecast, &match, matches));
    }
    return matches;
}

static Array *collect_matches(Vm *vm, Object *regexp, String *input, bool is_unicode)
{
    Array *matches = NULL;
    TRY(object_set_or_throw(vm, regexp, KEY(lastIndex), value_from_int32(0)));
    for (Value result; (result = TRY(regexp_exec(vm, regexp, input))) != VALUE_NULL;) {
        String *matched = TRY(regexp_step_past_result(vm, regexp, input, result, is_unicode));
        TRY(append_match(vm, &matches, value_from_cell(matched)));
    }
    return matches;
}

// ECMA-262 #sec-regexp.prototype-%symbol.match%
Value regexp_symbol_match(Vm *vm, Object *regexp, String *input, Value unused)
{
    bool is_pristine = regexp_is_pristine(vm, value_from_cell(regexp));
    RegExpFlags flags;
    if (is_pristine)
        flags = ((RegExp *)regexp)->pattern->flags;
    else
        TRY(regexp_get_flags(vm, regexp, &flags));
    if (!(flags & REGEXP_GLOBAL))
        return regexp_exec(vm, regexp, input);
    Array *matches = is_pristine
        ? TRY(collect_pristine_matches(vm, (RegExp *)regexp, input))
        : TRY(collect_matches(vm, regexp, input, flags & REGEXP_EITHER_UNICODE));
    return matches ? value_from_cell(matches) : VALUE_NULL;
}

// Returns the value that it replaces.
static Value exchange_last_index(Vm *vm, Object *regexp, Value wanted)
{
    Value current = TRY(object_get(vm, regexp, KEY(lastIndex)));
    if (!TRY(same_value(vm, current, wanted)))
        TRY(object_set_or_throw(vm, regexp, KEY(lastIndex), wanted));
    return current;
}

// ECMA-262 #sec-regexp.prototype-%symbol.search%
Value regexp_symbol_search(Vm *vm, Object *regexp, String *input, Value unused)
{
    if (regexp_is_pristine(vm, value_from_cell(regexp))) {
        Match match;
        TRY(match_prepare(vm, &match, ((RegExp *)regexp)->pattern, input));
        bool is_found = TRY(regexp_find(vm, regexp_realm(vm), &match, 0));
        return value_from_int32(is_found ? (int32_t)match_start(&match) : -1);
    }
    Value previous = TRY(exchange_last_index(vm, regexp, value_from_int32(0)));
    Value result = TRY(regexp_exec(vm, regexp, input));
    TRY(exchange_last_index(vm, regexp, previous));
    return result == VALUE_NULL ? value_from_int32(-1) : value_get(vm, result, KEY(index));
}

typedef struct RegExpStringIterator {
    Object object;
    Object *regexp; // NULL once done.
    String *input;
    RegExpFlags flags;
} RegExpStringIterator;

static const ObjectClass iterator_class
    = { .name = "RegExp String Iterator", .size = sizeof(RegExpStringIterator) };

// ECMA-262 #sec-regexp-prototype-%symbol.matchall%
Value regexp_symbol_match_all(Vm *vm, Object *regexp, String *input, Value unused)
{
    Value constructor = TRY(species_constructor(vm, regexp, INTRINSIC_regexp_constructor));
    RegExpFlags flags;
    String *letters = TRY(regexp_get_flags(vm, regexp, &flags));
    Object *copy = value_as_object(
        TRY(CONSTRUCT(constructor, value_from_cell(regexp), value_from_cell(letters))));
    uint64_t start = TRY(to_length(vm, TRY(object_get(vm, regexp, KEY(lastIndex)))));
    TRY(object_set_or_throw(vm, copy, KEY(lastIndex), value_from_int64((int64_t)start)));
    RegExpStringIterator *iterator = object_allocate(
        vm, INTRINSIC_STRUCTURE(regexp_string_iterator_prototype, &iterator_class));
    iterator->regexp = copy;
    iterator->input = input;
    iterator->flags = flags;
    return value_from_cell(iterator);
}

// Whether a result's matched text can be seen not to be empty, with no script running.
static bool is_plainly_not_empty(Value result)
{
    const Value *matched = elements_find(value_as_object(result), 0);
    return value_has_type(result, CELL_ARRAY) && matched && value_is_string(*matched)
        && value_as_string(*matched)->length;
}

// ECMA-262 #sec-%regexpstringiteratorprototype%.next
Value match_iterator_step(Vm *vm, Value receiver)
{
    if (!value_has_class(receiver, &iterator_class))
        THROW(TYPE, "%V is not a %s", receiver, iterator_class.name);
    RegExpStringIterator *iterator = value_as_cell(receiver);
    Object *regexp = iterator->regexp;
    Value result = regexp ? TRY(regexp_exec(vm, regexp, iterator->input)) : VALUE_NULL;
    bool is_done = result == VALUE_NULL, is_unicode = iterator->flags & REGEXP_EITHER_UNICODE;
    if (is_done || !(iterator->flags & REGEXP_GLOBAL))
        iterator->regexp = NULL;
    else if (!is_plainly_not_empty(result))
        TRY(regexp_step_past_result(vm, regexp, iterator->input, result, is_unicode));
    return is_done ? VALUE_EMPTY : result;
}

static const BuiltinProperty iterator_rows[] = {
    BUILTIN_METHOD("next", 0, builtin_iterator_next, .variant = ITERATOR_STEP_match),
    BUILTIN_TAG("RegExp String Iterator"),
};

const BuiltinObject builtin_regexp_string_iterator_prototype
    = { BUILTIN_PROPERTIES(iterator_rows), .inherits = INTRINSIC_iterator_prototype };
