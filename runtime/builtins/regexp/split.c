// Symbol.split.
#include "runtime/builtins/regexp/split.h"

#include "runtime/builtins/regexp/forecast.h"

static bool has_default_species(Vm *vm, Object *regexp)
{
    Object *constructor = INTRINSIC(regexp_constructor);
    Value species = object_peek(vm, constructor, SYMBOL_KEY(species));
    return object_peek(vm, regexp, KEY(constructor)) == value_from_cell(constructor) && species
        && value_has_type(species, CELL_ACCESSOR)
        && value_is_native(((Accessor *)value_as_cell(species))->getter, builtin_return_this);
}

// One search stands for the standard's sticky attempt at each index.
static bool split_pristine(Vm *vm, Pattern *pattern, String *input, Pieces *pieces)
{
    if (pattern->flags & REGEXP_STICKY)
        pattern = TRY(pattern_get(vm, pattern->source, pattern->flags & ~REGEXP_STICKY, true));
    RegExpRealm *state = regexp_realm(vm);
    Match match;
    TRY(match_prepare(vm, &match, pattern, input));
    if (input->length == 0 && TRY(regexp_find(vm, state, &match, 0)))
        return true;
    Forecast forecast = { FORECAST_INTERVAL, .wanted = pieces->limit, .is_split = true };
    uint32_t piece_start = 0;
    for (uint32_t start = 0; start < input->length && !pieces_are_full(pieces)
         && TRY(regexp_find(vm, state, &match, start)) && match_start(&match) < input->length;
         start = match_next_start(&match)) {
        if (match_end(&match) == piece_start)
            continue;
        TRY(pieces_add_slice(vm, pieces, input, piece_start, match_start(&match)));
        piece_start = match_end(&match);
        for (uint32_t group = 1; group < match_group_count(&match); group++)
            TRY(pieces_add(vm, pieces, match_group(vm, &match, group)));
        TRY(forecast_check(vm, &forecast, &match, pieces->array));
    }
    return pieces_add_slice(vm, pieces, input, piece_start, input->length);
}

static bool add_captures(Vm *vm, Pieces *pieces, Object *result)
{
    uint64_t length = pieces_are_full(pieces) ? 0 : TRY(length_of_array_like(vm, result));
    for (uint64_t index = 1; index < length && !pieces_are_full(pieces); index++)
        TRY(pieces_add(vm, pieces, object_get_index(vm, result, index)));
    return true;
}

static bool split_with(Vm *vm, Object *splitter, String *input, bool is_unicode, Pieces *pieces)
{
    if (input->length == 0 && TRY(regexp_exec(vm, splitter, input)) != VALUE_NULL)
        return true;
    uint32_t piece_start = 0;
    for (uint32_t index = 0; index < input->length && !pieces_are_full(pieces);) {
        TRY(vm_poll(vm));
        TRY(object_set_or_throw(vm, splitter, KEY(lastIndex), value_from_int64(index)));
        Value result = TRY(regexp_exec(vm, splitter, input));
        uint64_t end = result == VALUE_NULL
            ? piece_start
            : TRY(to_length(vm, TRY(object_get(vm, splitter, KEY(lastIndex)))));
        end = MIN(end, input->length);
        if (end == piece_start) {
            index = (uint32_t)advance_string_index(input, index, is_unicode);
            continue;
        }
        TRY(pieces_add_slice(vm, pieces, input, piece_start, index));
        TRY(add_captures(vm, pieces, value_as_object(result)));
        index = piece_start = (uint32_t)end;
    }
    return pieces_add_slice(vm, pieces, input, piece_start, input->length);
}

static Object *construct_splitter(Vm *vm, Object *regexp, RegExpFlags *flags)
{
    Value constructor = TRY(species_constructor(vm, regexp, INTRINSIC_regexp_constructor));
    String *letters = TRY(regexp_get_flags(vm, regexp, flags));
    if (!(*flags & REGEXP_STICKY))
        letters = TRY(string_concat(vm, letters, string_from_code_unit(vm, 'y')));
    return value_as_object(
        CONSTRUCT(constructor, value_from_cell(regexp), value_from_cell(letters)));
}

// ECMA-262 #sec-regexp.prototype-%symbol.split%
Value regexp_symbol_split(Vm *vm, Object *regexp, String *input, Value limit)
{
    bool is_pristine = !value_is_object(limit) && regexp_is_pristine(vm, value_from_cell(regexp))
        && has_default_species(vm, regexp);
    RegExpFlags flags = 0;
    Object *splitter = is_pristine ? NULL : TRY(construct_splitter(vm, regexp, &flags));
    Pieces pieces;
    TRY(pieces_start(vm, &pieces, limit));
    if (pieces.limit && is_pristine)
        TRY(split_pristine(vm, ((RegExp *)regexp)->pattern, input, &pieces));
    else if (pieces.limit)
        TRY(split_with(vm, splitter, input, flags & REGEXP_EITHER_UNICODE, &pieces));
    return value_from_cell(pieces.array);
}
