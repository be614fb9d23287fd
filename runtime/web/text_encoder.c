// TextEncoder, from the Encoding standard.
#include "runtime/objects/typed_array.h"
#include "runtime/web/web.h"
#include "support/utf8.h"

static const ObjectClass encoder_class = { .name = "TextEncoder", .size = sizeof(Object) };

static Value encoder_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    return value_from_cell(object_allocate(vm,
        TRY(structure_from_constructor(
            vm, args->new_target, INTRINSIC_text_encoder_prototype, &encoder_class))));
}

static Value encoder_prototype_encoding(Vm *vm, const Arguments *args)
{
    TRY(this_of_class(vm, args, &encoder_class));
    return value_from_cell(string_from_ascii(vm, "utf-8"));
}

// Encoding #dom-textencoder-encode
static Value encoder_prototype_encode(Vm *vm, const Arguments *args)
{
    TRY(this_of_class(vm, args, &encoder_class));
    Text text = string_text(argument(args, 0) == VALUE_UNDEFINED
            ? EMPTY_STRING
            : TRY(to_flat_string(vm, args->values[0])));
    TypedArray *bytes = TRY(
        typed_array_create(vm, typed_array_structure(vm, ELEMENT_uint8), text_utf8_size(text)));
    text_to_utf8(bytes->data, bytes->length, text);
    return value_from_cell(bytes);
}

// Encoding #dom-textencoder-encodeinto
static Value encoder_prototype_encode_into(Vm *vm, const Arguments *args)
{
    TRY(this_of_class(vm, args, &encoder_class));
    Text text = string_text(TRY(to_flat_string(vm, argument(args, 0))));
    if (!value_has_class(argument(args, 1), &typed_array_classes[ELEMENT_uint8]))
        THROW(TYPE, "encodeInto: %V is not a Uint8Array", argument(args, 1));
    TypedArray *bytes = value_as_cell(args->values[1]);
    uint32_t capacity = typed_array_length(bytes);
    size_t written = capacity ? text_to_utf8(bytes->data, capacity, text) : 0;
    size_t read = written ? utf8_measure(bytes->data, written).length : 0;

    Object *result = object_create_plain(vm);
    TRY(create_data_property(vm, result, key_from_ascii(vm, "read"), value_from_int64(read)));
    TRY(create_data_property(vm, result, key_from_ascii(vm, "written"), value_from_int64(written)));
    return value_from_cell(result);
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(text_encoder_constructor),
    BUILTIN_GETTER("encoding", encoder_prototype_encoding),
    BUILTIN_METHOD("encode", 0, encoder_prototype_encode),
    BUILTIN_METHOD("encodeInto", 2, encoder_prototype_encode_into),
    BUILTIN_TAG("TextEncoder"),
};
const BuiltinObject builtin_text_encoder_prototype = { BUILTIN_PROPERTIES(prototype_rows) };

static const BuiltinProperty constructor_rows[] = { BUILTIN_PROTOTYPE(text_encoder_prototype) };
const BuiltinObject builtin_text_encoder_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "TextEncoder",
    .call = encoder_constructor,
    .is_constructor = true,
};
