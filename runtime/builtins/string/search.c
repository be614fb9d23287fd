// The String.prototype methods that look for one string in another.
#include "runtime/builtins/string/methods.h"

#include "runtime/builtins/regexp/string_methods.h"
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
