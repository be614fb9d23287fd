// Reads the signature that a script gives, such as { parameters: ["f64"], result: "f64" }.
#include "api/ffi/signature.h"
#include "runtime/builtins/builtin.h"

static Array *read_list(Vm *vm, const Signature *signature, Value owner, const char *property)
{
    Value list = TRY(value_get(vm, owner, key_from_ascii(vm, property)));
    if (!value_has_type(list, CELL_ARRAY))
        THROW(TYPE, "%S: '%s' must be an array of types, not %V", signature->name, property, list);
    return value_as_cell(list);
}

static bool read_type(Vm *vm, Signature *signature, Value description, int depth, ForeignType *type)
{
    if (value_is_string(description)) {
        return signature_find_type(
            vm, signature, value_as_string(description), FOREIGN_LAST_FOR_SCRIPTS, type);
    }
    if (!value_is_object(description))
        THROW(TYPE, "%S: %V is not a type", signature->name, description);
    Array *fields = TRY(read_list(vm, signature, description, "struct"));
    TRY(signature_begin_struct(vm, signature, depth, type));
    for (uint32_t index = 0; index < fields->elements.length; index++) {
        Value item = TRY(object_get_index(vm, &fields->object, index));
        ForeignType field;
        TRY(read_type(vm, signature, item, depth + 1, &field));
        TRY(signature_add_field(vm, signature, type->structure, field));
    }
    return signature_end_struct(vm, signature, type->structure);
}

static bool read_parameter(Vm *vm, Signature *signature, Value description)
{
    if (value_is_string(description)
        && TRY(string_equals(vm, value_as_string(description), string_from_ascii(vm, "..."))))
        return signature_add_ellipsis(vm, signature);
    ForeignType type;
    TRY(read_type(vm, signature, description, 0, &type));
    return signature_add_parameter(vm, signature, type);
}

Signature *signature_from_object(Vm *vm, String *name, Value description)
{
    if (!value_is_object(description))
        THROW(TYPE, "%S: a signature has 'parameters' and 'result', unlike %V", name, description);
    // Deno's option. Ignoring it would block a script that expects a promise.
    if (to_boolean(TRY(value_get(vm, description, key_from_ascii(vm, "nonblocking")))))
        THROW(TYPE, "%S: 'nonblocking' is not supported", name);

    Signature *signature = TRY(signature_create(vm, name));
    Array *parameters = TRY(read_list(vm, signature, description, "parameters"));
    for (uint32_t index = 0; index < parameters->elements.length; index++) {
        Value parameter = TRY(object_get_index(vm, &parameters->object, index));
        TRY(read_parameter(vm, signature, parameter));
    }
    Value result = TRY(value_get(vm, description, key_from_ascii(vm, "result")));
    if (result == VALUE_UNDEFINED)
        THROW(TYPE, "%S: the signature has no 'result'; \"void\" means none", name);
    TRY(read_type(vm, signature, result, 0, &signature->result));
    return signature_finish(vm, signature);
}
