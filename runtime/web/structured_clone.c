// structuredClone: HTML's serialising and deserialising, as one step.
#include "runtime/builtins/buffers/host.h"
#include "runtime/builtins/buffers/views.h"
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/date/date.h"
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/limits/bulk.h"
#include "runtime/objects/wrapper.h"
#include "runtime/operations/enumeration.h"
#include "runtime/web/web.h"

#define REFUSE(format, subject) throw_named_error(vm, "DataCloneError", format, subject)

// Each object met so far, and its copy.
typedef OrderedTable Copies;

static Value clone_value(Vm *vm, Copies *copies, Value value);

static Value remember(Vm *vm, Copies *copies, const void *original, const void *copy)
{
    if (!copy)
        return VALUE_THROWN;
    TRY(table_set(vm, copies, value_from_cell(original), value_from_cell(copy)));
    return value_from_cell(copy);
}

typedef struct PropertyCopy {
    Copies *copies;
    Object *target;
} PropertyCopy;

static bool copy_property(Vm *vm, void *context, PropertyKey key, Value value)
{
    const PropertyCopy *copy = context;
    return create_data_property(vm, copy->target, key, TRY(clone_value(vm, copy->copies, value)));
}

static Value clone_properties(Vm *vm, Copies *copies, Object *source, Object *target)
{
    TRY(remember(vm, copies, source, target));
    PropertyWalk walk
        = { copy_property, &(PropertyCopy) { copies, target }, .includes_symbols = false };
    TRY(walk_enumerable_properties(vm, source, &walk));
    return value_from_cell(target);
}

static Value clone_collection(Vm *vm, Copies *copies, Collection *source)
{
    Collection *target
        = TRY(collection_create(vm, source->object.structure->object_class, VALUE_UNDEFINED));
    TRY(remember(vm, copies, source, target));
    // A getter that runs on the way may change the source.
    OrderedTable members = { .entry_size = source->table.entry_size };
    TRY(table_copy(vm, &members, &source->table));
    TableCursor cursor = { 0 };
    for (const TableEntry *entry; (entry = table_next(&members, &cursor));) {
        Value key = TRY(clone_value(vm, copies, entry->key));
        Value value = members.entry_size == MAP_ENTRY_SIZE
            ? TRY(clone_value(vm, copies, entry->value))
            : VALUE_EMPTY;
        TableEntry *added = TRY(table_add(vm, &target->table, key));
        if (value)
            element_write(vm, &added->value, value);
    }
    return value_from_cell(target);
}

static ErrorType error_type_named(Vm *vm, Value name)
{
#define AS_NAME_OF_TYPE(type, intrinsic, name) #name,
    static const char names[][sizeof("SuppressedError")] = { FOR_EACH_ERROR_TYPE(AS_NAME_OF_TYPE) };
    for (ErrorType type = ERROR_EVAL; value_is_string(name) && type <= ERROR_URI; type++) {
        if (TRY(string_equals(vm, value_as_string(name), string_from_ascii(vm, names[type]))))
            return type;
    }
    return ERROR_PLAIN;
}

static Value clone_error(Vm *vm, Copies *copies, Object *source)
{
    ErrorType type = TRY(error_type_named(vm, TRY(object_get(vm, source, KEY(name)))));
    Object *target = object_allocate(
        vm, realm_structure(vm, vm_realm(vm), error_type_prototype(type), &error_class));
    TRY(remember(vm, copies, source, target));
    const PropertyKey keys[]
        = { KEY(message), KEY(cause), KEY(line), KEY(column), KEY(sourceURL), KEY(stack) };
    for (const PropertyKey *key = keys; key < keys + COUNT_OF(keys); key++) {
        PropertyDescriptor found;
        if (!TRY(object_get_own_property(vm, source, *key, &found)) || !found.value)
            continue;
        Value value
            = TRY(key_equals(*key, KEY(message)) ? value_from_cell(to_string(vm, found.value))
                                                 : clone_value(vm, copies, found.value));
        TRY(object_put_direct(vm, target, *key, value, PROPERTY_HIDDEN));
    }
    return value_from_cell(target);
}

static ArrayBuffer *copy_buffer(Vm *vm, const ArrayBuffer *source)
{
    if (source->shared)
        return shared_array_buffer_import(vm, source->shared);
    if (!source->data)
        return value_as_cell(REFUSE("%V is detached", value_from_cell(source)));
    ArrayBuffer *target = TRY(
        array_buffer_create(vm, INTRINSIC_STRUCTURE(array_buffer_prototype, &array_buffer_class),
            source->byte_length, source->is_resizable ? source->max_byte_length : NOT_RESIZABLE));
    TRY(bulk_move(vm, target->data, source->data, source->byte_length));
    return target;
}

static Value copy_typed_array(Vm *vm, Copies *copies, TypedArray *source)
{
    if (source->buffer && !source->data)
        return REFUSE("%V is detached or out of bounds", value_from_cell(source));
    Value buffer
        = TRY(clone_value(vm, copies, value_from_cell(TRY(typed_array_buffer(vm, source)))));
    return value_from_cell(
        typed_array_create_view(vm, typed_array_structure(vm, typed_array_type(source)),
            value_as_cell(buffer), source->byte_offset,
            source->fixed_length == TRACKS_BUFFER_LENGTH ? REST_OF_BUFFER : source->fixed_length));
}

static Value copy_data_view(Vm *vm, Copies *copies, const DataView *source)
{
    size_t offset, length;
    if (!data_view_range(vm, &source->object, &offset, &length) || vm_has_exception(vm))
        return REFUSE("%V is detached or out of bounds", value_from_cell(source));
    Value buffer = TRY(clone_value(vm, copies, value_from_cell(source->buffer)));
    return CONSTRUCT(value_from_cell(INTRINSIC(data_view_constructor)), buffer,
        value_from_int64(offset),
        source->fixed_length == REST_OF_BUFFER ? VALUE_UNDEFINED : value_from_int64(length));
}

// For the objects that cannot lead back to themselves.
static Value copy_leaf(Vm *vm, Copies *copies, Object *source)
{
    const ObjectClass *object_class = source->structure->object_class;
    if (value_is_buffer(value_from_cell(source)))
        return value_from_cell(copy_buffer(vm, (const ArrayBuffer *)source));
    if (object_is_typed_array(source))
        return copy_typed_array(vm, copies, (TypedArray *)source);
    if (object_class == &data_view_class)
        return copy_data_view(vm, copies, (const DataView *)source);
    if (object_is_wrapper(source) && object_class != &symbol_class)
        return value_from_cell(to_object(vm, ((const Wrapper *)source)->primitive));
    if (object_class == &date_class) {
        return CONSTRUCT(value_from_cell(INTRINSIC(date_constructor)),
            value_from_number(((const Date *)source)->time));
    }
    if (object_class != &regexp_class)
        return REFUSE("%V cannot be cloned", value_from_cell(source));
    RegExp *regexp = TRY(regexp_allocate(vm, value_from_cell(INTRINSIC(regexp_constructor))));
    regexp->pattern = ((const RegExp *)source)->pattern;
    return value_from_cell(regexp);
}

// HTML #structuredserializeinternal and #structureddeserialize
static Value clone_value(Vm *vm, Copies *copies, Value value)
{
    if (!value_is_object(value))
        return value_is_symbol(value) ? REFUSE("%V cannot be cloned", value) : value;
    const TableEntry *known = TRY(table_find(vm, copies, value));
    if (known)
        return known->value;
    TRY(vm_check_stack(vm));
    TRY(vm_poll(vm));
    Object *source = value_as_object(value);
    const ObjectClass *object_class = source->structure->object_class;
    if (object_class == &ordinary_class)
        return clone_properties(vm, copies, source, object_create_plain(vm));
    if (object_class == &array_class) {
        Array *target = TRY(array_create_with_length(
            vm, vm_realm(vm)->array_structure, ((const Array *)source)->elements.length));
        return clone_properties(vm, copies, source, &target->object);
    }
    if (object_class == &map_class || object_class == &set_class)
        return clone_collection(vm, copies, (Collection *)source);
    if (object_class == &error_class)
        return clone_error(vm, copies, source);
    return remember(vm, copies, source, value_as_cell(TRY(copy_leaf(vm, copies, source))));
}

Value structured_clone(Vm *vm, Value value)
{
    return clone_value(vm, &(Copies) { .entry_size = MAP_ENTRY_SIZE }, value);
}

static Array *transfer_list_of(Vm *vm, Value options)
{
    Array *list = array_create(vm, 0);
    Value given = TRY(dictionary_member(vm, options, "transfer"));
    if (given != VALUE_UNDEFINED)
        TRY(array_append_iterable(vm, list, value_from_cell(TRY(require_object(vm, given)))));
    return list;
}

static bool require_transferable(Vm *vm, const Elements *list)
{
    for (uint32_t position = 0; position < list->length; position++) {
        const Value *item = &list->values[position];
        if (!value_has_class(*item, &array_buffer_class))
            return REFUSE("%V cannot be transferred", *item);
        if (!((const ArrayBuffer *)value_as_cell(*item))->data)
            return REFUSE("%V is detached", *item);
    }
    return true;
}

// HTML #dom-structuredclone. Nothing is detached unless all goes well.
Value global_structured_clone(Vm *vm, const Arguments *args)
{
    if (!args->count)
        THROW(TYPE, "structuredClone needs a value");
    const Elements *moved = &TRY(transfer_list_of(vm, argument(args, 1)))->elements;
    TRY(require_transferable(vm, moved));
    Copies copies = { .entry_size = MAP_ENTRY_SIZE };
    for (uint32_t position = 0; position < moved->length; position++) {
        const Value *item = &moved->values[position];
        if (TRY(table_find(vm, &copies, *item)))
            return REFUSE("%V is in the transfer list twice", *item);
        ArrayBuffer *heir
            = object_allocate(vm, INTRINSIC_STRUCTURE(array_buffer_prototype, &array_buffer_class));
        array_buffer_inherit(vm, heir, value_as_cell(*item));
        TRY(remember(vm, &copies, value_as_cell(*item), heir));
    }
    Value clone = TRY(clone_value(vm, &copies, args->values[0]));

    // A getter may have resized or detached one since.
    TRY(require_transferable(vm, moved));
    for (uint32_t position = 0; position < moved->length; position++) {
        const Value *item = &moved->values[position];
        ArrayBuffer *heir = value_as_cell(table_find(vm, &copies, *item)->value);
        array_buffer_inherit(vm, heir, value_as_cell(*item));
        array_buffer_after_resize(vm, heir);
        array_buffer_detach(value_as_cell(*item));
    }
    return clone;
}
