// The String.prototype methods that look for one string in another.
#include "runtime/builtins/string/methods.h"

#include "runtime/builtins/known_functions.h"
#include "runtime/builtins/regexp/string_methods.h"
#include "runtime/strings/flat.h"
#include "runtime/strings/parts.h"

static String *to_plain_pattern(Vm *vm, const Arguments *args)
{
    Value pattern = argument(args, 0);
    if (value_is_object(pattern) && TRY(is_regexp(vm, pattern)))
        THROW(TYPE, "String.prototype.%K takes a string, not a regular expression",
            ((const NativeFunction *)value_as_cell(args->callee))->name);
    return to_flat_string(vm, pattern);
}

static bool occurs_at(Vm *vm, String *string, const String *pattern, uint32_t start)
{
    Text part = TRY(string_read(vm, string, start, start + pattern->length));
    return text_equals(part, string_text(pattern));
}

// ECMA-262 #sec-string.prototype.startswith
Value string_prototype_starts_with(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    String *pattern = TRY(to_plain_pattern(vm, args));
    uint32_t start = TRY(to_clamped_position(vm, argument(args, 1), string->length, 0));
    return value_from_boolean(
        pattern->length <= string->length - start && TRY(occurs_at(vm, string, pattern, start)));
}

// ECMA-262 #sec-string.prototype.endswith
Value string_prototype_ends_with(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    String *pattern = TRY(to_plain_pattern(vm, args));
    uint32_t end = TRY(to_clamped_position(vm, argument(args, 1), string->length, string->length));
    return value_from_boolean(
        pattern->length <= end && TRY(occurs_at(vm, string, pattern, end - pattern->length)));
}

// ECMA-262 #sec-string.prototype.includes
Value string_prototype_includes(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    String *pattern = TRY(to_plain_pattern(vm, args));
    uint32_t start = TRY(to_clamped_position(vm, argument(args, 1), string->length, 0));
    return value_from_boolean(
        TRY(string_index_of(vm, string, string_text(pattern), start)) != TEXT_NOT_FOUND);
}

_Static_assert((int32_t)TEXT_NOT_FOUND == -1, "A failed search is returned as it is");

// ECMA-262 #sec-string.prototype.indexof
Value string_prototype_index_of(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    String *pattern = TRY(to_flat_string(vm, argument(args, 0)));
    uint32_t start = TRY(to_clamped_position(vm, argument(args, 1), string->length, 0));
    return value_from_int32((int32_t)TRY(string_index_of(vm, string, string_text(pattern), start)));
}

// ECMA-262 #sec-string.prototype.lastindexof
Value string_prototype_last_index_of(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    String *pattern = TRY(to_flat_string(vm, argument(args, 0)));
    double position = TRY(to_number(vm, argument(args, 1)));
    uint32_t start = position < string->length ? (uint32_t)MAX(position, 0) : string->length;
    return value_from_int32(
        (int32_t)TRY(string_last_index_of(vm, string, string_text(pattern), start)));
}

// For compiled code

typedef struct PlainSearch {
    Text text, pattern;
    uint32_t position;
} PlainSearch;

// Returns false unless the arguments convert with no effects.
static ALWAYS_INLINE bool try_read_search(
    Vm *vm, PlainSearch *search, Value receiver, Value first, Value second, bool starts_at_end)
{
    String *string = value_try_flat_string(vm, receiver);
    String *pattern = value_try_flat_string(vm, first);
    if (!string || !pattern || !value_is_plain_position(second)
        || pattern->length > MAX_PROBED_LENGTH || vm_has_stop_request(vm))
        return false;
    *search = (PlainSearch) { string_text(string), string_text(pattern),
        to_clamped_position(vm, second, string->length, starts_at_end ? string->length : 0) };
    return true;
}

static ALWAYS_INLINE bool is_found_at(const PlainSearch *search, uint32_t start)
{
    Text part = text_slice(search->text, start, start + search->pattern.length);
    return part.is_wide || search->pattern.is_wide
        ? text_equals(part, search->pattern)
        : bytes_are_equal(part.latin1, search->pattern.latin1, part.length);
}

METHOD_PROBE(string_starts_with)
{
    PlainSearch search;
    if (!try_read_search(vm, &search, receiver, first, second, false))
        return VALUE_EMPTY;
    return value_from_boolean(search.pattern.length <= search.text.length - search.position
        && is_found_at(&search, search.position));
}

METHOD_PROBE(string_ends_with)
{
    PlainSearch search;
    if (!try_read_search(vm, &search, receiver, first, second, true))
        return VALUE_EMPTY;
    return value_from_boolean(search.pattern.length <= search.position
        && is_found_at(&search, search.position - search.pattern.length));
}

// Looks only as far as needs no poll.
static ALWAYS_INLINE Value try_index_of(Vm *vm, Value receiver, Value first, Value second)
{
    PlainSearch search;
    if (!try_read_search(vm, &search, receiver, first, second, false))
        return VALUE_EMPTY;
    uint32_t end = MIN(search.text.length, search.position + BULK_CHUNK);
    uint32_t found
        = text_index_of(text_slice(search.text, 0, end), search.pattern, search.position);
    return found != TEXT_NOT_FOUND || end == search.text.length ? value_from_int32((int32_t)found)
                                                                : VALUE_EMPTY;
}

METHOD_PROBE(string_index_of)
{
    return try_index_of(vm, receiver, first, second);
}

METHOD_PROBE(string_includes)
{
    Value found = try_index_of(vm, receiver, first, second);
    return found ? value_from_boolean(value_as_int32(found) >= 0) : VALUE_EMPTY;
}

METHOD_PROBE(string_last_index_of)
{
    PlainSearch search;
    if (!try_read_search(vm, &search, receiver, first, second, true)
        || search.position > BULK_CHUNK)
        return VALUE_EMPTY;
    return value_from_int32(
        (int32_t)text_last_index_of(search.text, search.pattern, search.position));
}
