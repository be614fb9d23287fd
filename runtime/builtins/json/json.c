// The JSON object, revivers and raw JSON.
#include "runtime/builtins/json/json.h"

#include "runtime/operations/enumeration.h"

const ObjectClass raw_json_class = { .name = "Object", .size = sizeof(RawJson) };

bool json_enumerable_keys(Vm *vm, Object *object, KeyList *keys)
{
    const Array *names = TRY(enumerable_own_keys(vm, object));
    for (uint32_t i = 0; i < names->elements.length; i++) {
        PropertyKey key = TRY(key_from_string(vm, value_as_string(names->elements.values[i])));
        TRY(heap_vector_push(vm, keys, key));
    }
    return true;
}

typedef struct Revival {
    Value reviver;
    String *source;
    JsonRecordList records;
} Revival;

static Value revive(
    Vm *vm, const Revival *revival, Object *holder, PropertyKey key, const JsonRecord *record);

static bool revive_member(
    Vm *vm, const Revival *revival, Object *object, PropertyKey key, const JsonRecord *parent)
{
    TRY(vm_poll(vm));
    PropertyDescriptor number;
    const JsonRecord *record = NULL;
    if (parent && TRY(object_get_own_property(vm, parent->members, key, &number)))
        record = &revival->records.items[value_as_int32(number.value)];
    Value value = TRY(revive(vm, revival, object, key, record));
    return value == VALUE_UNDEFINED ? object_delete(vm, object, key)
                                    : create_data_property(vm, object, key, value);
}

static bool revive_members(Vm *vm, const Revival *revival, Object *object, const JsonRecord *record)
{
    if (TRY(is_array(vm, value_from_cell(object)))) {
        uint64_t length = TRY(length_of_array_like(vm, object));
        for (uint64_t i = 0; i < length; i++)
            TRY(revive_member(vm, revival, object, key_from_index(vm, i), record));
        return true;
    }
    KeyList keys = { 0 };
    TRY(json_enumerable_keys(vm, object, &keys));
    for (uint32_t i = 0; i < keys.count; i++)
        TRY(revive_member(vm, revival, object, keys.items[i], record));
    return true;
}

// ECMA-262 #sec-internalizejsonproperty
static Value revive(
    Vm *vm, const Revival *revival, Object *holder, PropertyKey key, const JsonRecord *record)
{
    TRY(json_check_depth(vm));
    Value value = TRY(object_get(vm, holder, key));
    if (record && !TRY(same_value(vm, value, record->value)))
        record = NULL;
    Object *context = object_create_plain(vm);
    if (value_is_object(value)) {
        TRY(revive_members(vm, revival, value_as_object(value), record));
    } else if (record) {
        String *source = TRY(string_slice(vm, revival->source, record->start, record->end));
        TRY(create_data_property(vm, context, KEY(source), value_from_cell(source)));
    }
    return CALL(revival->reviver, value_from_cell(holder), key_to_value(vm, key), value,
        value_from_cell(context));
}

// ECMA-262 #sec-json.parse
static Value json_parse(Vm *vm, const Arguments *args)
{
    String *source = TRY(to_flat_string(vm, argument(args, 0)));
    if (!value_is_callable(argument(args, 1)))
        return json_parse_text(vm, string_text(source), NULL);
    Revival revival = { .reviver = argument(args, 1), .source = source };
    Value value = TRY(json_parse_text(vm, string_text(source), &revival.records));
    Object *root = object_create_plain(vm);
    PropertyKey key = key_from_string(vm, EMPTY_STRING);
    TRY(create_data_property(vm, root, key, value));
    return revive(vm, &revival, root, key, &revival.records.items[revival.records.count - 1]);
}

static Value json_stringify(Vm *vm, const Arguments *args)
{
    return json_stringify_value(vm, argument(args, 0), argument(args, 1), argument(args, 2));
}

// ECMA-262 #sec-json.rawjson
static Value json_raw_json(Vm *vm, const Arguments *args)
{
    String *string = TRY(to_flat_string(vm, argument(args, 0)));
    Text text = string_text(string);
    Value value = TRY(json_parse_text(vm, text, NULL));
    if (value_is_object(value) || text_at(text, 0) <= ' ' || text_at(text, text.length - 1) <= ' ')
        THROW(SYNTAX, "JSON.rawJSON needs one primitive value, with no white space around it");
    RawJson *raw = object_allocate(vm, structure_root(vm, &raw_json_class, NULL, 1));
    raw->text = string;
    TRY(create_data_property(vm, &raw->object, KEY(rawJSON), value_from_cell(string)));
    TRY(object_set_integrity_level(vm, &raw->object, INTEGRITY_FROZEN));
    return value_from_cell(raw);
}

// ECMA-262 #sec-json.israwjson
static Value json_is_raw_json(Vm *vm, const Arguments *args)
{
    return value_from_boolean(value_has_class(argument(args, 0), &raw_json_class));
}

static const BuiltinProperty json_rows[] = {
    BUILTIN_METHOD("parse", 2, json_parse),
    BUILTIN_METHOD("stringify", 3, json_stringify),
    BUILTIN_METHOD("rawJSON", 1, json_raw_json),
    BUILTIN_METHOD("isRawJSON", 1, json_is_raw_json),
    BUILTIN_TAG("JSON"),
};
const BuiltinObject builtin_json = { BUILTIN_PROPERTIES(json_rows) };
