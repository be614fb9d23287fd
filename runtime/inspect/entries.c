// Lists what an object holds: its items, its internal state, then its properties.
#include "runtime/builtins/buffers/views.h"
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/promise/promise.h"
#include "runtime/inspect/inspector.h"
#include "runtime/inspect/peek.h"
#include "runtime/operations/enumeration.h"

#include <stdio.h>

enum { MAX_SHOWN_ITEMS = 100 };

static bool add_entry(Vm *vm, Outline *outline, String *entry)
{
    return entry && heap_vector_push(vm, &outline->entries, value_from_cell(entry));
}

static bool add_pair(Vm *vm, Outline *outline, String *left, const char *between, String *right)
{
    StringBuilder builder = { .vm = vm };
    builder_append_string(&builder, left);
    builder_append_ascii(&builder, between);
    builder_append_string(&builder, right);
    return add_entry(vm, outline, builder_finish(&builder));
}

static bool add_labelled(
    Vm *vm, Inspector *inspector, Outline *outline, const char *label, Value value)
{
    return add_pair(vm, outline, EMPTY_STRING, label, TRY(describe_value(vm, inspector, value)));
}

static bool add_holes(Vm *vm, const Inspector *inspector, Outline *outline, uint32_t count)
{
    char text[32];
    snprintf(text, sizeof(text), "<%u empty>", (unsigned)count);
    return !count || add_entry(vm, outline, styled_ascii(vm, inspector, STYLE_FAINT, text));
}

static bool end_items(Vm *vm, Outline *outline, uint64_t left_out)
{
    outline->item_count = outline->entries.count;
    char text[40];
    snprintf(text, sizeof(text), "... %llu more", (unsigned long long)left_out);
    return !left_out || add_entry(vm, outline, string_from_ascii(vm, text));
}

static String *describe_descriptor(Vm *vm, Inspector *inspector, const PropertyDescriptor *found)
{
    if (found->value)
        return describe_value(vm, inspector, found->value);
    const char *text = found->setter == VALUE_UNDEFINED ? "[Getter]"
        : found->getter == VALUE_UNDEFINED              ? "[Setter]"
                                                        : "[Getter/Setter]";
    return styled_ascii(vm, inspector, STYLE_SPECIAL, text);
}

static bool add_elements(Vm *vm, Inspector *inspector, Object *object, Outline *outline)
{
    // Keys say where a sparse array's elements are; counting through its holes could take minutes.
    KeyList keys = { 0 };
    bool is_sparse = object->structure->flags & STRUCTURE_SPARSE;
    if (is_sparse)
        TRY(object_own_keys(vm, object, &keys));
    bool is_typed = object_is_typed_array(object);
    uint32_t length = is_typed            ? typed_array_length((TypedArray *)object)
        : cell_type(object) == CELL_ARRAY ? ((const Array *)object)->elements.length
                                          : 0;
    uint32_t end = is_typed ? length : is_sparse ? keys.count : object_dense_extent(object);
    uint32_t next = 0, place = 0;
    for (; place < end && outline->entries.count < MAX_SHOWN_ITEMS && TRY(vm_poll(vm)); place++) {
        PropertyKey key = is_sparse ? keys.items[place] : key_from_array_index(place);
        PropertyDescriptor found;
        if (!key_is_index(key) || !TRY(object_get_own_property(vm, object, key, &found)))
            continue;
        TRY(add_holes(vm, inspector, outline, key_as_index(key) - next));
        TRY(add_entry(vm, outline, describe_descriptor(vm, inspector, &found)));
        next = key_as_index(key) + 1;
    }
    uint32_t rest = MAX(length, next) - next;
    if (place < end)
        return end_items(vm, outline, is_sparse ? rest : MAX(rest, end - next));
    TRY(add_holes(vm, inspector, outline, rest));
    return end_items(vm, outline, 0);
}

static bool add_bytes(Vm *vm, const Inspector *inspector, ArrayBuffer *buffer, Outline *outline)
{
    if (!buffer->data)
        return add_entry(vm, outline, styled_ascii(vm, inspector, STYLE_SPECIAL, "<detached>"));
    size_t length = array_buffer_length(buffer), shown = MIN(length, MAX_SHOWN_ITEMS);
    for (size_t index = 0; index < shown; index++) {
        char text[8];
        snprintf(text, sizeof(text), "0x%02x", buffer->data[index]);
        TRY(add_entry(vm, outline, styled_ascii(vm, inspector, STYLE_NUMBER, text)));
    }
    return end_items(vm, outline, length - shown);
}

static bool add_members(Vm *vm, Inspector *inspector, OrderedTable *table, Outline *outline)
{
    TableCursor cursor = { 0 };
    uint32_t count = table->count;
    for (const TableEntry *entry; outline->entries.count < MIN(count, MAX_SHOWN_ITEMS)
         && (entry = table_next(table, &cursor));) {
        Value value = table->entry_size == MAP_ENTRY_SIZE ? entry->value : VALUE_EMPTY;
        String *key = TRY(describe_value(vm, inspector, entry->key));
        TRY(value ? add_pair(vm, outline, key, " => ", TRY(describe_value(vm, inspector, value)))
                  : add_entry(vm, outline, key));
    }
    TRY(end_items(vm, outline, count - outline->entries.count));
    if (table->entry_size == MAP_ENTRY_SIZE)
        outline->item_count = 0;
    return true;
}

static bool add_outcome(Vm *vm, Inspector *inspector, const Promise *promise, Outline *outline)
{
    if (promise->state == PROMISE_PENDING)
        return add_entry(vm, outline, styled_ascii(vm, inspector, STYLE_SPECIAL, "<pending>"));
    const char *label = promise->state == PROMISE_REJECTED ? "<rejected> " : "";
    return add_labelled(vm, inspector, outline, label, promise->result);
}

static bool add_view(Vm *vm, Inspector *inspector, const DataView *view, Outline *outline)
{
    if (view->fixed_length != REST_OF_BUFFER) {
        TRY(add_labelled(
            vm, inspector, outline, "byteLength: ", value_from_int64((int64_t)view->fixed_length)));
    }
    TRY(add_labelled(vm, inspector, outline, "byteOffset: ", value_from_int64(view->byte_offset)));
    return add_labelled(vm, inspector, outline, "buffer: ", value_from_cell(view->buffer));
}

static bool add_attributes(Vm *vm, Inspector *inspector, const Object *object, Outline *outline)
{
    for (uint32_t index = 0;; index++) {
        const char *name;
        Value value = object->structure->object_class->shown_attribute(vm, object, index, &name);
        if (!value)
            return true;
        String *description = TRY(describe_value(vm, inspector, value));
        TRY(add_pair(vm, outline, string_from_ascii(vm, name), ": ", description));
    }
}

static bool add_contents(Vm *vm, Inspector *inspector, Object *object, Outline *outline)
{
    const ObjectClass *object_class = object->structure->object_class;
    if (cell_type(object) >= CELL_ARGUMENTS)
        return add_elements(vm, inspector, object, outline);
    if (value_is_buffer(value_from_cell(object)))
        return add_bytes(vm, inspector, (ArrayBuffer *)object, outline);
    if (object_class == &map_class || object_class == &set_class)
        return add_members(vm, inspector, &((Collection *)object)->table, outline);
    if (object_class == &promise_class)
        return add_outcome(vm, inspector, (const Promise *)object, outline);
    if (object_class == &data_view_class)
        return add_view(vm, inspector, (const DataView *)object, outline);
    if (object_class->shown_attribute)
        return add_attributes(vm, inspector, object, outline);
    return true;
}

// Of an error, the properties that hold other errors are shown although they are not enumerable.
static bool property_is_shown(const Object *object, PropertyKey key, uint8_t attributes)
{
    if (object->structure->object_class != &error_class)
        return attributes & PROPERTY_ENUMERABLE;
    if (key_equals(key, KEY(name)) || key_equals(key, KEY(message)) || key_equals(key, KEY(stack)))
        return false;
    return attributes & PROPERTY_ENUMERABLE || key_equals(key, KEY(cause))
        || key_equals(key, KEY(errors)) || key_equals(key, KEY(error))
        || key_equals(key, KEY(suppressed));
}

static bool add_property(
    Vm *vm, Inspector *inspector, Object *object, PropertyKey key, Outline *outline)
{
    PropertyDescriptor found;
    bool is_present = object_get_own_property(vm, object, key, &found);
    String *description;
    // A module's export throws until it is initialised, and a host's callback may too.
    if (vm_has_exception(vm) && vm_catch(vm))
        description = styled_ascii(vm, inspector, STYLE_SPECIAL, "<unreadable>");
    else if (is_present && property_is_shown(object, key, found.attributes))
        description = TRY(describe_descriptor(vm, inspector, &found));
    else
        return !vm_has_exception(vm);
    StringBuilder name = { .vm = vm };
    append_property_name(&name, inspector, key);
    return add_pair(vm, outline, TRY(builder_finish(&name)), ": ", description);
}

bool outline_entries(Vm *vm, Inspector *inspector, Object *object, Outline *outline)
{
    TRY(add_contents(vm, inspector, object, outline));
    KeyList keys = { 0 };
    TRY(list_named_keys(vm, object, &keys));
    for (uint32_t index = 0; index < keys.count; index++)
        TRY(add_property(vm, inspector, object, keys.items[index], outline));
    return true;
}
