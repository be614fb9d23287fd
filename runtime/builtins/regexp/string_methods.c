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
    Value pattern = argument(args, 0);
    if (value_is_string(args->this_value) && regexp_is_pristine(vm, pattern))
        return regexp_replace_pristine(vm, value_as_cell(pattern),
            TRY(to_flat_string(vm, args->this_value)), argument(args, 1));
    return replace(vm, args, "replace", false);
}

// ECMA-262 #sec-string.prototype.replaceall
Value string_prototype_replace_all(Vm *vm, const Arguments *args)
{
    return replace(vm, args, "replaceAll", true);
}

// ECMA-262 #sec-string.prototype.split
Value string_prototype_split(Vm *vm, const Arguments *args)
{
    Value result = TRY(delegate(vm, args, "split", SYMBOL_split, false));
    if (result)
        return result;
    String *input = TRY(to_flat_string(vm, args->this_value));
    uint32_t limit = TRY(pieces_limit(vm, argument(args, 1)));
    String *separator = TRY(to_flat_string(vm, argument(args, 0)));
    if (argument(args, 0) == VALUE_UNDEFINED)
        return value_from_cell(
            array_from_values(vm, (Value[]) { value_from_cell(input) }, limit != 0));
    return value_from_cell(string_split_at_text(vm, input, separator, limit));
}
