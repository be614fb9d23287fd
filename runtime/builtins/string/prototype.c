// String.prototype's table.
#include "runtime/builtins/string/methods.h"

#include "runtime/builtins/primitive_class.h"
#include "runtime/builtins/regexp/string_methods.h"
#include "runtime/execution/profile.h"

String *throw_nullish_this(Vm *vm, const Arguments *args)
{
    THROW(TYPE, "String.prototype.%K called on %V",
        ((const NativeFunction *)value_as_cell(args->callee))->name, args->this_value);
}

// ECMA-262 #sec-thisstringvalue
static Value string_prototype_value_of(Vm *vm, const Arguments *args)
{
    return value_is_string(args->this_value) ? args->this_value
                                             : this_unwrapped(vm, args, &string_class);
}

static void wrap_empty_string(Vm *vm, Realm *realm, Object *prototype)
{
    ((Wrapper *)prototype)->primitive = value_from_cell(EMPTY_STRING);
}

#define AS_HTML_ROW(name, element, attribute) \
    BUILTIN_METHOD(#name, sizeof(attribute) > 1, string_prototype_html, .variant = HTML_##name),

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(string_constructor),
    BUILTIN_METHOD("at", 1, string_prototype_at, .known = BUILTIN_string_at),
    BUILTIN_METHOD("charAt", 1, string_prototype_char_at, .known = BUILTIN_string_char_at),
    BUILTIN_METHOD(
        "charCodeAt", 1, string_prototype_char_code_at, .known = BUILTIN_string_char_code_at),
    BUILTIN_METHOD(
        "codePointAt", 1, string_prototype_code_point_at, .known = BUILTIN_string_code_point_at),
    BUILTIN_METHOD("concat", 1, string_prototype_concat),
    BUILTIN_METHOD("endsWith", 1, string_prototype_ends_with, .known = BUILTIN_string_ends_with),
    BUILTIN_METHOD("includes", 1, string_prototype_includes, .known = BUILTIN_string_includes),
    BUILTIN_METHOD("indexOf", 1, string_prototype_index_of, .known = BUILTIN_string_index_of),
    BUILTIN_METHOD("isWellFormed", 0, string_prototype_is_well_formed),
    BUILTIN_METHOD(
        "lastIndexOf", 1, string_prototype_last_index_of, .known = BUILTIN_string_last_index_of),
    BUILTIN_METHOD("localeCompare", 1, string_prototype_locale_compare,
        .known = BUILTIN_string_locale_compare),
    BUILTIN_METHOD("match", 1, string_prototype_match, .known = BUILTIN_string_match),
    BUILTIN_METHOD("matchAll", 1, string_prototype_match_all),
    BUILTIN_METHOD("normalize", 0, string_prototype_normalize),
    BUILTIN_METHOD(
        "padEnd", 1, string_prototype_pad, .variant = AT_END, .known = BUILTIN_string_pad_end),
    BUILTIN_METHOD("padStart", 1, string_prototype_pad, .variant = AT_START,
        .known = BUILTIN_string_pad_start),
    BUILTIN_METHOD("repeat", 1, string_prototype_repeat),
    BUILTIN_METHOD("replace", 2, string_prototype_replace),
    BUILTIN_METHOD("replaceAll", 2, string_prototype_replace_all),
    BUILTIN_METHOD("search", 1, string_prototype_search),
    BUILTIN_METHOD("slice", 2, string_prototype_slice, .known = BUILTIN_string_slice),
    BUILTIN_METHOD("split", 2, string_prototype_split),
    BUILTIN_METHOD(
        "startsWith", 1, string_prototype_starts_with, .known = BUILTIN_string_starts_with),
    BUILTIN_METHOD("substr", 2, string_prototype_substr, .known = BUILTIN_string_substr),
    BUILTIN_METHOD("substring", 2, string_prototype_substring, .known = BUILTIN_string_substring),
    BUILTIN_METHOD("toLocaleLowerCase", 0, string_prototype_convert_case, .variant = TO_LOWER_CASE),
    BUILTIN_METHOD("toLocaleUpperCase", 0, string_prototype_convert_case, .variant = TO_UPPER_CASE),
    BUILTIN_METHOD("toLowerCase", 0, string_prototype_convert_case, .variant = TO_LOWER_CASE,
        .known = BUILTIN_string_to_lower_case),
    BUILTIN_METHOD("toString", 0, string_prototype_value_of),
    BUILTIN_METHOD("toUpperCase", 0, string_prototype_convert_case, .variant = TO_UPPER_CASE,
        .known = BUILTIN_string_to_upper_case),
    BUILTIN_METHOD("toWellFormed", 0, string_prototype_to_well_formed),
    BUILTIN_METHOD("trim", 0, string_prototype_trim, .variant = AT_START | AT_END,
        .known = BUILTIN_string_trim),
    BUILTIN_METHOD(
        "trimEnd", 0, string_prototype_trim, .variant = AT_END, .known = BUILTIN_string_trim_end),
    BUILTIN_METHOD("trimStart", 0, string_prototype_trim, .variant = AT_START,
        .known = BUILTIN_string_trim_start),
    BUILTIN_ALIAS("trimLeft", string_prototype, "trimStart"),
    BUILTIN_ALIAS("trimRight", string_prototype, "trimEnd"),
    BUILTIN_METHOD("valueOf", 0, string_prototype_value_of),
    FOR_EACH_HTML_METHOD(AS_HTML_ROW) // Annex B
    BUILTIN_METHOD("@iterator", 0, string_prototype_iterator),
};
const BuiltinObject builtin_string_prototype = { BUILTIN_PROPERTIES(prototype_rows),
    .object_class = &string_class, .finish = wrap_empty_string };
