// RegExp.prototype: its table, its accessors, and the check that no script has changed it.
#include "runtime/builtins/regexp/regexp.h"

#define AS_PROPERTY_NAME(name, letter, property) #property,
static const char flag_names[][12] = { FOR_EACH_REGEXP_FLAG(AS_PROPERTY_NAME) };

// Returns NULL for RegExp.prototype itself, which the accessors tolerate.
static Pattern *this_pattern(Vm *vm, const Arguments *args)
{
    if (args->this_value == value_from_cell(INTRINSIC(regexp_prototype)))
        return NULL;
    RegExp *regexp = TRY(this_of_class(vm, args, &regexp_class));
    return regexp->pattern;
}

// ECMA-262 #sec-regexphasflag
static Value regexp_prototype_has_flag(Vm *vm, const Arguments *args)
{
    Pattern *pattern = TRY(this_pattern(vm, args));
    return pattern ? value_from_boolean(pattern->flags & callee_variant(args)) : VALUE_UNDEFINED;
}

// ECMA-262 #sec-get-regexp.prototype.source
static Value regexp_prototype_source(Vm *vm, const Arguments *args)
{
    Pattern *pattern = TRY(this_pattern(vm, args));
    return value_from_cell(regexp_escape_source(vm, pattern ? pattern->source : EMPTY_STRING));
}

static RegExpFlags read_flag_properties(Vm *vm, Object *regexp)
{
    RegExpFlags flags = 0;
    for (int bit = 0; bit < REGEXP_FLAG_COUNT; bit++)
        flags |= to_boolean(TRY(object_get(vm, regexp, key_from_ascii(vm, flag_names[bit]))))
            << bit;
    return flags;
}

// ECMA-262 #sec-get-regexp.prototype.flags
static Value regexp_prototype_flags(Vm *vm, const Arguments *args)
{
    Object *regexp = TRY(require_object(vm, args->this_value));
    RegExpFlags flags = regexp_is_pristine(vm, args->this_value)
        ? ((RegExp *)regexp)->pattern->flags
        : TRY(read_flag_properties(vm, regexp));
    char letters[REGEXP_FLAG_COUNT];
    uint32_t count = regexp_spell_flags(flags, letters);
    return value_from_cell(string_from_text(vm, text_from_latin1(letters, count)));
}

// ECMA-262 #sec-regexp.prototype.tostring
static Value regexp_prototype_to_string(Vm *vm, const Arguments *args)
{
    Object *regexp = TRY(require_object(vm, args->this_value));
    String *source = TRY(to_string(vm, TRY(object_get(vm, regexp, KEY(source)))));
    String *flags = TRY(to_string(vm, TRY(object_get(vm, regexp, KEY(flags)))));
    Value slash = value_from_cell(string_from_code_unit(vm, '/'));
    Value pieces[] = { slash, value_from_cell(source), slash, value_from_cell(flags) };
    return value_from_cell(string_concat_all(vm, pieces, COUNT_OF(pieces)));
}

// ECMA-262 #sec-regexp.prototype.compile
static Value regexp_prototype_compile(Vm *vm, const Arguments *args)
{
    RegExp *regexp = TRY(this_of_class(vm, args, &regexp_class));
    if (regexp->legacy_realm != vm_realm(vm))
        THROW(TYPE, "Cannot recompile a RegExp of a subclass or of another realm");
    Value source = argument(args, 0), flags = argument(args, 1);
    if (!value_has_class(source, &regexp_class))
        HEAP_SET(regexp->pattern, TRY(pattern_from_values(vm, source, flags)));
    else if (flags == VALUE_UNDEFINED)
        HEAP_SET(regexp->pattern, ((RegExp *)value_as_cell(source))->pattern);
    else
        THROW(TYPE, "Cannot give flags when compiling from another RegExp");
    TRY(object_set_or_throw(vm, &regexp->object, KEY(lastIndex), value_from_int32(0)));
    return args->this_value;
}

Value regexp_run_method(Vm *vm, WellKnownSymbol symbol, Object *regexp, Value string, Value extra)
{
    String *input = TRY(to_flat_string(vm, string));
    switch (symbol) {
#define AS_CASE(symbol, name, length) \
    case SYMBOL_##symbol: \
        return regexp_symbol_##name(vm, regexp, input, extra);
        FOR_EACH_REGEXP_METHOD(AS_CASE)
    default:
        UNREACHABLE();
    }
}

static Value regexp_prototype_symbol_method(Vm *vm, const Arguments *args)
{
    Object *regexp = TRY(require_object(vm, args->this_value));
    return regexp_run_method(
        vm, callee_variant(args), regexp, argument(args, 0), argument(args, 1));
}

#define AS_FLAG_ROW(name, letter, property) \
    BUILTIN_GETTER(#property, regexp_prototype_has_flag, .variant = REGEXP_##name),
#define AS_METHOD_ROW(symbol, name, length) \
    BUILTIN_METHOD("@" #symbol, length, regexp_prototype_symbol_method, .variant = SYMBOL_##symbol),

// clang-format off
static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(regexp_constructor),
    BUILTIN_METHOD("compile", 2, regexp_prototype_compile),
    BUILTIN_METHOD("exec", 1, regexp_prototype_exec, .known = BUILTIN_regexp_exec),
    BUILTIN_METHOD("test", 1, regexp_prototype_test, .known = BUILTIN_regexp_test),
    BUILTIN_METHOD("toString", 0, regexp_prototype_to_string),
    BUILTIN_GETTER("flags", regexp_prototype_flags),
    BUILTIN_GETTER("source", regexp_prototype_source),
    FOR_EACH_REGEXP_FLAG(AS_FLAG_ROW)
    FOR_EACH_REGEXP_METHOD(AS_METHOD_ROW)
};
// clang-format on

const BuiltinObject builtin_regexp_prototype = { BUILTIN_PROPERTIES(prototype_rows) };

static bool inherits_native(
    Vm *vm, Object *instance, PropertyKey key, bool is_getter, NativeCall call, int32_t variant)
{
    Value value = object_peek_constant(vm, instance, key, &vm_realm(vm)->regexps->pristine);
    if (!value || value_has_type(value, CELL_ACCESSOR) != is_getter)
        return false;
    if (is_getter)
        value = ((Accessor *)value_as_cell(value))->getter;
    return value_is_native(value, call)
        && ((NativeFunction *)value_as_cell(value))->variant == variant
        && value_as_function(value)->code->realm == vm_realm(vm);
}

static bool inherits_all_natives(Vm *vm, Object *instance)
{
#define AS_SYMBOL(symbol, ...) SYMBOL_##symbol,
    static const uint8_t symbols[] = { FOR_EACH_REGEXP_METHOD(AS_SYMBOL) };
    if (!inherits_native(vm, instance, KEY(exec), false, regexp_prototype_exec, 0)
        || !inherits_native(vm, instance, KEY(flags), true, regexp_prototype_flags, 0))
        return false;
    for (int bit = 0; bit < REGEXP_FLAG_COUNT; bit++) {
        PropertyKey key = key_from_ascii(vm, flag_names[bit]);
        if (!inherits_native(vm, instance, key, true, regexp_prototype_has_flag, 1 << bit))
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        PropertyKey key = key_from_cell(&static_cells.symbols[symbols[i]]);
        if (!inherits_native(vm, instance, key, false, regexp_prototype_symbol_method, symbols[i]))
            return false;
    }
    return true;
}

bool regexp_realm_check_prototype(Vm *vm, RegExpRealm *state, Object *instance)
{
    if (state->pristine.state == VALIDITY_FAILS)
        return false;
    validity_begin_check(&state->pristine);
    return validity_end_check(&state->pristine, inherits_all_natives(vm, instance));
}
