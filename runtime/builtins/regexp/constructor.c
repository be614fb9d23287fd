// The RegExp constructor and its legacy static properties.
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/regexp/string_methods.h"

// ECMA-262 #sec-regexp-pattern-flags
static Value regexp_constructor(Vm *vm, const Arguments *args)
{
    Value source = argument(args, 0), flags = argument(args, 1), new_target = args->new_target;
    bool source_is_regexp = TRY(is_regexp(vm, source));
    if (new_target == VALUE_UNDEFINED) {
        new_target = args->callee;
        if (source_is_regexp && flags == VALUE_UNDEFINED
            && TRY(value_get(vm, source, KEY(constructor))) == new_target)
            return source;
    }
    Pattern *shared = NULL;
    if (value_has_class(source, &regexp_class)) {
        Pattern *original = ((RegExp *)value_as_cell(source))->pattern;
        shared = flags == VALUE_UNDEFINED ? original : NULL;
        source = value_from_cell(original->source);
    } else if (source_is_regexp) {
        Object *original = value_as_object(source);
        source = TRY(object_get(vm, original, KEY(source)));
        if (flags == VALUE_UNDEFINED)
            flags = TRY(object_get(vm, original, KEY(flags)));
    }
    RegExp *regexp = TRY(regexp_allocate(vm, new_target));
    regexp->pattern = shared ? shared : TRY(pattern_from_values(vm, source, flags));
    return value_from_cell(regexp);
}

// Legacy static properties. A variant is one of these, or a group's number.
enum { LEGACY_LAST_GROUP = -1, LEGACY_LEFT = -2, LEGACY_RIGHT = -3 };

static LastMatch *this_last_match(Vm *vm, const Arguments *args)
{
    if (args->this_value != value_from_cell(INTRINSIC(regexp_constructor)))
        THROW(TYPE, "The last match is a property of RegExp itself, not of %V", args->this_value);
    return &regexp_realm(vm)->last_match;
}

static Match *find_again(Vm *vm, LastMatch *last)
{
    if (last->details)
        return last->details;
    Match *match = HEAP_NEW(Match);
    TRY(match_prepare(vm, match, last->pattern, last->input));
    TRY(match_find(vm, match, last->start));
    return HEAP_SET(last->details, match);
}

static Value regexp_get_legacy_text(Vm *vm, const Arguments *args)
{
    LastMatch *last = TRY(this_last_match(vm, args));
    if (!last->pattern)
        return value_from_cell(EMPTY_STRING);
    Match *match = TRY(find_again(vm, last));
    int32_t variant = callee_variant(args);
    if (variant == LEGACY_LEFT)
        return value_from_cell(string_slice(vm, last->input, 0, match_start(match)));
    if (variant == LEGACY_RIGHT)
        return value_from_cell(
            string_slice(vm, last->input, match_end(match), last->input->length));
    uint32_t count = match_group_count(match);
    uint32_t group = variant == LEGACY_LAST_GROUP ? MAX(count - 1, 1) : (uint32_t)variant;
    return group < count && match_has_group(match, group) ? match_group(vm, match, group)
                                                          : value_from_cell(EMPTY_STRING);
}

static Value regexp_get_input(Vm *vm, const Arguments *args)
{
    LastMatch *last = TRY(this_last_match(vm, args));
    String *input = last->assigned_input ? last->assigned_input : last->input;
    return value_from_cell(input ? input : EMPTY_STRING);
}

static Value regexp_set_input(Vm *vm, const Arguments *args)
{
    LastMatch *last = TRY(this_last_match(vm, args));
    HEAP_SET(last->assigned_input, TRY(to_string(vm, argument(args, 0))));
    return VALUE_UNDEFINED;
}

#define LEGACY_TEXT(name, which) BUILTIN_GETTER(name, regexp_get_legacy_text, .variant = which)

static const BuiltinProperty constructor_rows[] = {
    BUILTIN_PROTOTYPE(regexp_prototype),
    BUILTIN_METHOD("escape", 1, regexp_escape),
    BUILTIN_ACCESSOR("input", regexp_get_input, regexp_set_input),
    BUILTIN_ACCESSOR("$_", regexp_get_input, regexp_set_input),
    LEGACY_TEXT("lastMatch", 0),
    LEGACY_TEXT("$&", 0),
    LEGACY_TEXT("lastParen", LEGACY_LAST_GROUP),
    LEGACY_TEXT("$+", LEGACY_LAST_GROUP),
    LEGACY_TEXT("leftContext", LEGACY_LEFT),
    LEGACY_TEXT("$`", LEGACY_LEFT),
    LEGACY_TEXT("rightContext", LEGACY_RIGHT),
    LEGACY_TEXT("$'", LEGACY_RIGHT),
    LEGACY_TEXT("$1", 1),
    LEGACY_TEXT("$2", 2),
    LEGACY_TEXT("$3", 3),
    LEGACY_TEXT("$4", 4),
    LEGACY_TEXT("$5", 5),
    LEGACY_TEXT("$6", 6),
    LEGACY_TEXT("$7", 7),
    LEGACY_TEXT("$8", 8),
    LEGACY_TEXT("$9", 9),
    BUILTIN_SPECIES,
};

const BuiltinObject builtin_regexp_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "RegExp",
    .length = 2,
    .call = regexp_constructor,
    .is_constructor = true,
};
