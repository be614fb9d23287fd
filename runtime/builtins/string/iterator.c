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

// ECMA-262 #sec-string.prototype-%symbol.iterator%
Value string_prototype_iterator(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_flat_string(vm, args));
    StringIterator *iterator = object_allocate(
        vm, INTRINSIC_STRUCTURE(string_iterator_prototype, &string_iterator_class));
    iterator->string = string;
    return value_from_cell(iterator);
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
