// Finds the names that could finish what someone is typing.
#include "api/core/call.h"
#include "api/core/host_string.h"
#include "runtime/builtins/builtin.h"
#include "runtime/inspect/peek.h"
#include "runtime/objects/wrapper.h"
#include "support/unicode.h"

#include <skipjack/skipjack.h>
#include <stdlib.h>

// Takes the name off the end of the text. It may be empty.
static Text take_name(Text *text)
{
    uint32_t start = text->length;
    while (start && is_identifier_part(text_code_point_before(*text, start)))
        start -= utf16_length_of(text_code_point_before(*text, start));
    Text name = text_slice(*text, start, text->length);
    text->length = start;
    return name;
}

static bool ends_with(Text text, const char *ascii)
{
    Text end = text_from_ascii(ascii);
    return text.length >= end.length
        && text_equals(text_slice(text, text.length - end.length, text.length), end);
}

// Takes "." or "?." off the end of the text, but not a spread's dots.
static bool take_dot(Text *text)
{
    if (!ends_with(*text, ".") || ends_with(*text, "..."))
        return false;
    text->length -= 1 + ends_with(*text, "?.");
    return true;
}

static Object *holder_of_properties(Vm *vm, Value value)
{
    if (!value || value_is_nullish(value))
        return NULL;
    return value_is_object(value) ? value_as_object(value) : primitive_prototype(vm, value);
}

// What the chain of names at the end of the text leads to, or NULL.
static Object *follow_chain(Vm *vm, Text text)
{
    TRY(vm_check_stack(vm));
    Text name = take_name(&text);
    if (!text_is_identifier_name(name))
        return NULL;
    PropertyKey key = TRY(key_from_text(vm, name));
    const Realm *realm = vm_realm(vm);
    Object *base = realm->global;
    if (take_dot(&text)) {
        base = TRY(follow_chain(vm, text));
    } else if (text_equals(name, TEXT_LITERAL("this"))) {
        return base;
    } else {
        const Property *lexical = structure_find(realm->lexicals->structure, key);
        if (lexical)
            return holder_of_properties(vm, *property_location(realm->lexicals, lexical));
    }
    return holder_of_properties(vm, TRY(peek_data_property(vm, base, key)));
}

static int compare_names(const void *left, const void *right)
{
    return text_compare(string_text(value_as_string(*(const Value *)left)),
        string_text(value_as_string(*(const Value *)right)));
}

static Array *select_names(Vm *vm, const KeyList *keys, Text typed)
{
    Array *names = array_create(vm, 0);
    for (uint32_t position = 0; position < keys->count; position++) {
        const PropertyKey *key = &keys->items[position];
        if (key_is_index(*key) || key_is_symbol(*key))
            continue;
        Text name = string_text(key_as_atom(*key));
        if (text_is_identifier_name(name)
            && text_equals(text_slice(name, 0, MIN(name.length, typed.length)), typed))
            TRY(array_push(vm, names, key_to_value(vm, *key)));
    }
    Elements *elements = &names->elements;
    if (elements->length) {
        qsort(elements->values, elements->length, sizeof(Value), compare_names);
        heap_write_barrier_range(vm, elements->values, elements->length * sizeof(Value));
    }
    Array *distinct = array_create(vm, 0);
    for (uint32_t index = 0; index < elements->length; index++) {
        if (!index || elements->values[index] != elements->values[index - 1])
            TRY(array_push(vm, distinct, elements->values[index]));
    }
    return distinct;
}

static Array *complete(Vm *vm, Text text, size_t *typed_length)
{
    Text typed = take_name(&text);
    *typed_length = typed.length;
    KeyList keys = { 0 };
    Object *object = vm_realm(vm)->global;
    if (take_dot(&text))
        object = TRY(follow_chain(vm, text));
    else if (typed.length)
        TRY(list_named_keys(vm, vm_realm(vm)->lexicals, &keys));
    else
        object = NULL;
    for (; object && cell_type(object) != CELL_PROXY; object = object->structure->prototype) {
        TRY(list_named_keys(vm, object, &keys));
        if (cell_type(object) == CELL_ARRAY || object->structure->object_class == &string_class)
            TRY(heap_vector_push(vm, &keys, KEY(length)));
    }
    return select_names(vm, &keys, typed);
}

JSObjectRef SJCompleteInput(JSContextRef context, JSStringRef input, size_t *typed_length)
{
    return API_OBJECT(context, NULL, complete(vm, host_string_text(input), typed_length));
}
