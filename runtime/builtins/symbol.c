// The Symbol constructor, its registry and its prototype.
#include "runtime/builtins/primitive_class.h"

// ECMA-262 #sec-symbol-description
static Value symbol_constructor(Vm *vm, const Arguments *args)
{
    if (args->new_target != VALUE_UNDEFINED)
        THROW(TYPE, "Symbol is not a constructor");
    Value given = argument(args, 0);
    String *description = given == VALUE_UNDEFINED ? NULL : TRY(to_flat_string(vm, given));
    return value_from_cell(symbol_create(vm, description, 0));
}

static bool symbol_has_description(const void *symbol, const void *string)
{
    return text_equals(string_text(((const Symbol *)symbol)->description), string_text(string));
}

// ECMA-262 #sec-symbol.for. Nothing can hold a registered symbol weakly, so no script can tell that
// the registry forgets unreachable ones.
static Value symbol_for(Vm *vm, const Arguments *args)
{
    String *key = TRY(to_flat_string(vm, argument(args, 0)));
    uint32_t hash = string_hash(key);
    WeakSet *registry = SUBSYSTEM_STATE(registered_symbols, &weak_set_methods);
    Symbol *symbol = weak_set_find(registry, hash, symbol_has_description, key);
    if (!symbol) {
        symbol = symbol_create(vm, key, SYMBOL_REGISTERED);
        weak_set_add(vm, registry, hash, symbol);
    }
    return value_from_cell(symbol);
}

// ECMA-262 #sec-symbol.keyfor
static Value symbol_key_for(Vm *vm, const Arguments *args)
{
    if (!value_is_symbol(argument(args, 0)))
        THROW(TYPE, "Symbol.keyFor needs a symbol, not %V", argument(args, 0));
    const Symbol *symbol = value_as_symbol(argument(args, 0));
    return symbol->bits & SYMBOL_REGISTERED ? value_from_cell(symbol->description)
                                            : VALUE_UNDEFINED;
}

// ECMA-262 #sec-thissymbolvalue
static Value symbol_prototype_value_of(Vm *vm, const Arguments *args)
{
    return value_is_symbol(args->this_value) ? args->this_value
                                             : this_unwrapped(vm, args, &symbol_class);
}

// ECMA-262 #sec-symbol.prototype.description
static Value symbol_prototype_description(Vm *vm, const Arguments *args)
{
    const Symbol *symbol = value_as_symbol(TRY(symbol_prototype_value_of(vm, args)));
    return symbol->description ? value_from_cell(symbol->description) : VALUE_UNDEFINED;
}

// ECMA-262 #sec-symbol.prototype.tostring
static Value symbol_prototype_to_string(Vm *vm, const Arguments *args)
{
    const Symbol *symbol = value_as_symbol(TRY(symbol_prototype_value_of(vm, args)));
    return value_from_cell(symbol_to_string(vm, symbol));
}

static Value well_known_symbol(Vm *vm, Realm *realm, int variant)
{
    return value_from_cell(&static_cells.symbols[variant]);
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(symbol_constructor),
    BUILTIN_GETTER("description", symbol_prototype_description),
    BUILTIN_METHOD("toString", 0, symbol_prototype_to_string),
    BUILTIN_METHOD("valueOf", 0, symbol_prototype_value_of),
    BUILTIN_METHOD("@toPrimitive", 1, symbol_prototype_value_of, CONFIGURABLE),
    BUILTIN_TAG("Symbol"),
};
const BuiltinObject builtin_symbol_prototype = { BUILTIN_PROPERTIES(prototype_rows) };

#define AS_ROW(name) \
    BUILTIN_COMPUTED(#name, well_known_symbol, .variant = SYMBOL_##name, PERMANENT),
// clang-format off
static const BuiltinProperty constructor_rows[] = {
    BUILTIN_PROTOTYPE(symbol_prototype),
    BUILTIN_METHOD("for", 1, symbol_for),
    BUILTIN_METHOD("keyFor", 1, symbol_key_for),
    FOR_EACH_WELL_KNOWN_SYMBOL(AS_ROW)
};
// clang-format on
const BuiltinObject builtin_symbol_constructor = { BUILTIN_PROPERTIES(constructor_rows),
    .name = "Symbol", .length = 0, .call = symbol_constructor, .is_constructor = true };
