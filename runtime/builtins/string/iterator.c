// Iterating a string by code points.
#include "runtime/builtins/string/methods.h"

#include "runtime/operations/iteration.h"
#include "support/utf8.h"

typedef struct StringIterator {
    Object object;
    String *string; // Not a rope.
    uint32_t index;
} StringIterator;

static const ObjectClass string_iterator_class
    = { .name = "String Iterator", .size = sizeof(StringIterator) };

Value string_iterator_create(Vm *vm, String *flat_string, uint32_t index)
{
    StringIterator *iterator = object_allocate(
        vm, INTRINSIC_STRUCTURE(string_iterator_prototype, &string_iterator_class));
    iterator->string = flat_string;
    iterator->index = index;
    return value_from_cell(iterator);
}

// ECMA-262 #sec-string.prototype-%symbol.iterator%
Value string_prototype_iterator(Vm *vm, const Arguments *args)
{
    return string_iterator_create(vm, TRY(this_to_flat_string(vm, args)), 0);
}

static bool inherits_string_iteration(Vm *vm, Realm *realm, ValidityCell *cell)
{
    Object *heir = object_create(vm, realm_intrinsic(vm, realm, INTRINSIC_string_prototype));
    Value method = object_peek_constant(vm, heir, SYMBOL_KEY(iterator), cell);
    return value_is_native(method, string_prototype_iterator)
        && value_as_function(method)->code->realm == realm
        && iterator_prototype_is_untouched(vm,
            realm_intrinsic(vm, realm, INTRINSIC_string_iterator_prototype), ITERATOR_STEP_string,
            cell);
}

bool string_iteration_is_untouched(Vm *vm, Realm *realm)
{
    ValidityCell *cell = &realm->string_iteration;
    if (LIKELY(cell->state != VALIDITY_UNKNOWN))
        return cell->state == VALIDITY_HOLDS;
    validity_begin_check(cell);
    return validity_end_check(cell, inherits_string_iteration(vm, realm, cell));
}

Value string_iterator_step(Vm *vm, Value receiver)
{
    if (!value_has_class(receiver, &string_iterator_class))
        THROW(TYPE, "%V is not a String Iterator", receiver);
    StringIterator *iterator = value_as_cell(receiver);
    if (iterator->index >= iterator->string->length) {
        iterator->string = EMPTY_STRING;
        return VALUE_EMPTY;
    }
    uint32_t code_point = text_next_code_point(string_text(iterator->string), &iterator->index);
    return value_from_cell(string_from_code_point(vm, code_point));
}

bool string_iterator_has_more_than(Value receiver, uint32_t count)
{
    if (!value_has_class(receiver, &string_iterator_class))
        return false;
    const StringIterator *iterator = value_as_cell(receiver);
    Text text = string_text(iterator->string);
    uint32_t index = MIN(iterator->index, text.length), units = text.length - index;
    if (units <= count || !text.is_wide || units / 2 > count)
        return units > count;
    for (; count && index < text.length; count--)
        text_next_code_point(text, &index);
    return index < text.length;
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_METHOD("next", 0, builtin_iterator_next, .variant = ITERATOR_STEP_string),
    BUILTIN_TAG("String Iterator"),
};
const BuiltinObject builtin_string_iterator_prototype
    = { BUILTIN_PROPERTIES(prototype_rows), .inherits = INTRINSIC_iterator_prototype };
