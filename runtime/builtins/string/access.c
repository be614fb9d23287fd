// The String.prototype methods that take a character or a part out of a string.
#include "runtime/builtins/string/methods.h"

#include "runtime/strings/parts.h"
#include "support/unicode.h"

// ECMA-262 #sec-string.prototype.at
Value string_prototype_at(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    int32_t relative = TRY(to_string_position(vm, argument(args, 0)));
    uint32_t index = (uint32_t)relative + (relative < 0 ? string->length : 0);
    if (index >= string->length)
        return VALUE_UNDEFINED;
    return value_from_cell(string_from_code_unit(vm, TRY(string_read_unit(vm, string, index))));
}

// ECMA-262 #sec-string.prototype.charat
Value string_prototype_char_at(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    uint32_t index = (uint32_t)TRY(to_string_position(vm, argument(args, 0)));
    if (index >= string->length)
        return value_from_cell(EMPTY_STRING);
    return value_from_cell(string_from_code_unit(vm, TRY(string_read_unit(vm, string, index))));
}

// ECMA-262 #sec-string.prototype.charcodeat
Value string_prototype_char_code_at(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    uint32_t index = (uint32_t)TRY(to_string_position(vm, argument(args, 0)));
    if (index >= string->length)
        return VALUE_NAN;
    return value_from_int32(TRY(string_read_unit(vm, string, index)));
}

// ECMA-262 #sec-string.prototype.codepointat
Value string_prototype_code_point_at(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    uint32_t index = (uint32_t)TRY(to_string_position(vm, argument(args, 0)));
    if (index >= string->length)
        return VALUE_UNDEFINED;
    Text units = TRY(string_read(vm, string, index, MIN(index + 2, string->length)));
    return value_from_int32((int32_t)text_code_point_at(units, 0));
}

// ECMA-262 #sec-string.prototype.slice
Value string_prototype_slice(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    uint32_t start = TRY(to_relative_index(vm, argument(args, 0), string->length, 0));
    uint32_t end = TRY(to_relative_index(vm, argument(args, 1), string->length, string->length));
    return value_from_cell(string_cut(vm, string, start, MAX(start, end)));
}

// ECMA-262 #sec-string.prototype.substr
Value string_prototype_substr(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    uint32_t start = TRY(to_relative_index(vm, argument(args, 0), string->length, 0));
    uint32_t rest = string->length - start;
    uint32_t length = TRY(to_clamped_position(vm, argument(args, 1), rest, rest));
    return value_from_cell(string_cut(vm, string, start, start + length));
}

// ECMA-262 #sec-string.prototype.substring
Value string_prototype_substring(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    uint32_t start = TRY(to_clamped_position(vm, argument(args, 0), string->length, 0));
    uint32_t end = TRY(to_clamped_position(vm, argument(args, 1), string->length, string->length));
    return value_from_cell(string_cut(vm, string, MIN(start, end), MAX(start, end)));
}

// ECMA-262 #sec-trimstring
Value string_prototype_trim(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    int32_t sides = callee_variant(args);
    uint32_t start = sides & AT_START ? TRY(string_skip_space(vm, string, false)) : 0;
    uint32_t end = sides & AT_END ? TRY(string_skip_space(vm, string, true)) : string->length;
    return value_from_cell(string_cut(vm, string, start, MAX(start, end)));
}
