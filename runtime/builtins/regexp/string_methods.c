// Hands the String methods that take a pattern on to it, or else searches for plain text.
#include "runtime/builtins/regexp/string_methods.h"

#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/regexp/replacer.h"
#include "runtime/builtins/regexp/split.h"
#include "runtime/strings/parts.h"

static bool require_global_if_regexp(Vm *vm, Value pattern, const char *name)
{
    if (!TRY(is_regexp(vm, pattern)))
        return true;
    Value flags = TRY(value_get(vm, pattern, KEY(flags)));
    if (value_is_nullish(flags)
        || text_index_of(string_text(TRY(to_flat_string(vm, flags))), TEXT_LITERAL("g"), 0)
            == TEXT_NOT_FOUND)
        THROW(TYPE, "String.prototype.%s needs a RegExp with the g flag", name);
    return true;
}

// The steps that all six begin with. Returns empty if the pattern has no such method.
static Value delegate(
    Vm *vm, const Arguments *args, const char *name, WellKnownSymbol symbol, bool needs_global)
{
    Value string = args->this_value, pattern = argument(args, 0), extra = argument(args, 1);
    if (value_is_nullish(string))
        THROW(TYPE, "String.prototype.%s was called on %V", name, string);
    if (!value_is_object(pattern))
        return VALUE_EMPTY;
    if (needs_global)
        TRY(require_global_if_regexp(vm, pattern, name));
    if (regexp_is_pristine(vm, pattern))
        return regexp_run_method(vm, symbol, value_as_object(pattern), string, extra);
    Value method = TRY(get_method(vm, pattern, key_from_cell(&static_cells.symbols[symbol])));
    if (method == VALUE_UNDEFINED)
        return VALUE_EMPTY;
    bool has_extra = symbol == SYMBOL_replace || symbol == SYMBOL_split;
    return call_function(vm, method, pattern, 1 + has_extra, (Value[]) { string, extra });
}

static Value delegate_or_create(
    Vm *vm, const Arguments *args, const char *name, WellKnownSymbol symbol, bool is_global)
{
    Value result = TRY(delegate(vm, args, name, symbol, is_global));
    if (result)
        return result;
    Value string = value_from_cell(TRY(to_string(vm, args->this_value)));
    Value flags = is_global ? value_from_cell(string_from_code_unit(vm, 'g')) : VALUE_UNDEFINED;
    Value regexp = TRY(regexp_create(vm, argument(args, 0), flags));
    return invoke(vm, regexp, key_from_cell(&static_cells.symbols[symbol]), 1, &string);
}

// ECMA-262 #sec-string.prototype.match
Value string_prototype_match(Vm *vm, const Arguments *args)
{
    return delegate_or_create(vm, args, "match", SYMBOL_match, false);
}

// ECMA-262 #sec-string.prototype.matchall
Value string_prototype_match_all(Vm *vm, const Arguments *args)
{
    return delegate_or_create(vm, args, "matchAll", SYMBOL_matchAll, true);
}

// ECMA-262 #sec-string.prototype.search
Value string_prototype_search(Vm *vm, const Arguments *args)
{
    return delegate_or_create(vm, args, "search", SYMBOL_search, false);
}

// Stops counting at `most`. It lets a result that is too large be refused before it is made.
static COLD uint32_t count_occurrences(Vm *vm, Text text, Text pattern, uint32_t most)
{
    if (!pattern.length)
        return MIN(text.length + 1, most);
    uint32_t count = 0, first_unit = text_at(pattern, 0);
    for (uint32_t index = 0; count < most; count++, index += pattern.length) {
        // Where there are very many they are close together, and a search is slow to start.
        uint32_t near_end = pattern.length == 1 ? MIN(index + 8, text.length) : index;
        while (index < near_end && text_at(text, index) != first_unit)
            index++;
        if (index == near_end)
            index = TRY(bulk_index_of(vm, text, pattern, index));
        if (index == TEXT_NOT_FOUND)
            break;
        TRY(bulk_poll(vm));
    }
    return count;
}

static bool check_replaced_length(Vm *vm, Replacer *replacer, Text search)
{
    Text input = string_text(replacer->input);
    if (replacer->function || !replacer->is_verbatim || replacer->template->length <= search.length)
        return true;
    uint64_t growth = replacer->template->length - search.length;
    if (LIKELY(input.length + (input.length + 1) * growth <= MAX_STRING_LENGTH))
        return true;
    uint32_t too_many = (uint32_t)((MAX_STRING_LENGTH - input.length) / growth) + 1;
    return TRY(count_occurrences(vm, input, search, too_many)) < too_many
        || builder_reserve(&replacer->result, input.length + too_many * growth, false);
}

static Value replace(Vm *vm, const Arguments *args, const char *name, bool is_global)
{
    Value result = TRY(delegate(vm, args, name, SYMBOL_replace, is_global));
    if (result)
        return result;
    String *input = TRY(to_flat_string(vm, args->this_value));
    String *search = TRY(to_flat_string(vm, argument(args, 0)));
    Replacer replacer;
    TRY(replacer_start(vm, &replacer, input, argument(args, 1)));
    if (is_global)
        TRY(check_replaced_length(vm, &replacer, string_text(search)));
    for (uint32_t start = 0; start <= input->length; start += MAX(search->length, 1)) {
        start = TRY(string_index_of(vm, input, string_text(search), start));
        if (start == TEXT_NOT_FOUND)
            break;
        TRY(replacer_add_occurrence(vm, &replacer, start, search));
        if (!is_global)
            break;
    }
    return replacer_finish(&replacer);
}

// ECMA-262 #sec-string.prototype.replace
Value string_prototype_replace(Vm *vm, const Arguments *args)
{
    return replace(vm, args, "replace", false);
}

// ECMA-262 #sec-string.prototype.replaceall
Value string_prototype_replace_all(Vm *vm, const Arguments *args)
{
    return replace(vm, args, "replaceAll", true);
}

static bool split_into_units(Vm *vm, String *input, Pieces *pieces)
{
    uint32_t count = MIN(input->length, pieces->limit);
    TRY(array_reserve(vm, pieces->array, count));
    for (uint32_t index = 0; index < count; index++) {
        String *unit = string_from_code_unit(vm, text_at(string_text(input), index));
        TRY(pieces_add(vm, pieces, value_from_cell(unit)));
    }
    return true;
}

static bool split_at_text(Vm *vm, String *input, Text separator, Pieces *pieces)
{
    if (UNLIKELY(input->length >= (uint64_t)separator.length * MAX_DENSE_CAPACITY)
        && pieces->limit > MAX_DENSE_CAPACITY) {
        uint32_t cuts
            = TRY(count_occurrences(vm, string_text(input), separator, MAX_DENSE_CAPACITY));
        TRY(CHECK_LIMIT(DENSE_CAPACITY, cuts + 1));
    }
    uint32_t start = 0;
    while (!pieces_are_full(pieces)) {
        uint32_t end = TRY(string_index_of(vm, input, separator, start));
        if (end == TEXT_NOT_FOUND)
            return pieces_add_slice(vm, pieces, input, start, input->length);
        TRY(pieces_add_slice(vm, pieces, input, start, end));
        start = end + separator.length;
    }
    return true;
}

// ECMA-262 #sec-string.prototype.split
Value string_prototype_split(Vm *vm, const Arguments *args)
{
    Value result = TRY(delegate(vm, args, "split", SYMBOL_split, false));
    if (result)
        return result;
    String *input = TRY(to_flat_string(vm, args->this_value));
    Pieces pieces;
    TRY(pieces_start(vm, &pieces, argument(args, 1)));
    String *separator = TRY(to_flat_string(vm, argument(args, 0)));
    if (argument(args, 0) == VALUE_UNDEFINED)
        TRY(pieces_add(vm, &pieces, value_from_cell(input)));
    else if (separator->length == 0)
        TRY(split_into_units(vm, input, &pieces));
    else
        TRY(split_at_text(vm, input, string_text(separator), &pieces));
    return value_from_cell(pieces.array);
}
