// Turns values into JSON text.
#include "runtime/builtins/json/writer.h"

#include "runtime/objects/wrapper.h"
#include "runtime/operations/enumeration.h"

enum { MAX_GAP_LENGTH = 10, FIRST_BUCKET_COUNT = 16 };

static Value unwrap(Vm *vm, Value value)
{
    const ObjectClass *object_class = value_as_object(value)->structure->object_class;
    if (object_class == &number_class)
        return value_from_number(TRY(to_number(vm, value)));
    if (object_class == &string_class)
        return value_from_cell(to_string(vm, value));
    if (object_class == &boolean_class || object_class == &bigint_class)
        return ((const Wrapper *)value_as_cell(value))->primitive;
    return value;
}

static Value apply_to_json(Vm *vm, PropertyKey key, Value value)
{
    if (value_is_object(value)
        && object_peek(vm, value_as_object(value), KEY(toJSON)) == VALUE_UNDEFINED)
        return value;
    Value method = TRY(value_get(vm, value, KEY(toJSON)));
    return value_is_callable(method) ? CALL(method, value, key_to_value(vm, key)) : value;
}

// The first half of ECMA-262 #sec-serializejsonproperty: what to write, or undefined for nothing.
static NEVER_INLINE Value resolve_any(Writer *writer, Object *holder, PropertyKey key, Value value)
{
    Vm *vm = writer->vm;
    if (value_is_object(value) || value_is_bigint(value))
        value = TRY(apply_to_json(vm, key, value));
    if (UNLIKELY(writer->replacer))
        value = TRY(CALL(writer->replacer, value_from_cell(holder), key_to_value(vm, key), value));
    if (!value_is_cell(value))
        return value;
    if (value_is_symbol(value) || value_is_callable(value))
        return VALUE_UNDEFINED;
    return value_is_object(value) ? unwrap(vm, value) : value;
}

static ALWAYS_INLINE Value resolve(Writer *writer, Object *holder, PropertyKey key, Value value)
{
    bool stands_for_itself = !value_is_cell(value) || value_is_string(value)
        || (value_is_object(value) && json_stands_for_itself(writer->vm, value));
    return LIKELY(stands_for_itself && !writer->replacer) ? value
                                                          : resolve_any(writer, holder, key, value);
}

// The rest take and return the place in the output, as those of output.h do.

static char *write_container(Writer *writer, char *out, Object *object);

// Takes what `resolve` gave. It writes undefined as null.
static ALWAYS_INLINE char *write_value(Writer *writer, char *out, Value value)
{
    Vm *vm = writer->vm;
    if (!value_is_cell(value))
        return output_immediate(out, value);
    if (value_is_string(value))
        return output_quoted(writer->output, out, value_as_string(value));
    if (UNLIKELY(value_is_bigint(value)))
        THROW(TYPE, "JSON.stringify cannot serialize a BigInt");
    if (UNLIKELY(value_has_class(value, &raw_json_class))) {
        String *text = ((const RawJson *)value_as_cell(value))->text;
        return string_flatten(vm, text) ? output_text(writer->output, out, string_text(text))
                                        : NULL;
    }
    return write_container(writer, out, value_as_object(value));
}

static NEVER_INLINE char *write_line_break(Writer *writer, char *out)
{
    *out++ = '\n';
    uint32_t level = MIN(writer->depth, writer->deepest_indented);
    memcpy(out, writer->indentation, INDENTATION_LENGTH);
    out += level * writer->gap.length;
    for (; out && level < writer->depth; level++)
        out = output_text(writer->output, out, writer->gap);
    return out;
}

// It leaves room.
static ALWAYS_INLINE char *begin_member(Writer *writer, char *out, bool *has_members)
{
    *out = ',';
    out = output_make_room(writer->output, out + *has_members);
    *has_members = true;
    return UNLIKELY(writer->gap.length) && out ? write_line_break(writer, out) : out;
}

static NEVER_INLINE char *write_key(Writer *writer, char *out, PropertyKey key)
{
    out = output_quoted(writer->output, out, value_as_string(key_to_value(writer->vm, key)));
    if (!out)
        return NULL;
    *out = ':';
    return output_make_room(writer->output, out + 1);
}

static ALWAYS_INLINE char *write_property(Writer *writer, char *out, Object *object,
    const JsonMember *member, Value value, bool *has_members)
{
    if (!value || !(value = resolve(writer, object, member->key, value)))
        return NULL;
    if (UNLIKELY(value == VALUE_UNDEFINED))
        return out;
    if (!(out = begin_member(writer, out, has_members)))
        return NULL;
    if (LIKELY(member->label_length)) {
        memcpy(out, member->label, LABEL_CAPACITY);
        out += member->label_length;
    } else if (!(out = write_key(writer, out, member->key))) {
        return NULL;
    }
    *out = ' ';
    return write_value(writer, out + (writer->gap.length != 0), value);
}

static ALWAYS_INLINE char *write_shaped_property(Writer *writer, char *out, Object *object,
    const Structure *shape, const JsonMember *member, bool *has_members)
{
    Value value = LIKELY(object->structure == shape && member->offset)
        ? *object_slot(object, member->offset)
        : object_get(writer->vm, object, member->key);
    return write_property(writer, out, object, member, value, has_members);
}

char *json_write_property(Writer *writer, char *out, Object *object, const Structure *shape,
    const JsonMember *member, bool *has_members)
{
    return write_shaped_property(writer, out, object, shape, member, has_members);
}

// A shared structure never changes, so it serves as the list of keys.
static ALWAYS_INLINE char *write_shaped_properties(
    Writer *writer, char *out, Object *object, bool *has_members)
{
    const Structure *shape = object->structure;
    if (!shape->property_count)
        return out;
    const JsonLayout *layout = json_layout_of(writer->vm, writer->caches, shape);
    if (!layout)
        return NULL;
    const JsonMember *end = layout->members + layout->member_count;
    for (const JsonMember *member = layout->members; member < end && out; member++)
        out = write_shaped_property(writer, out, object, shape, member, has_members);
    return out;
}

// ECMA-262 #sec-serializejsonobject
static NEVER_INLINE char *write_listed_properties(
    Writer *writer, char *out, Object *object, bool *has_members)
{
    Vm *vm = writer->vm;
    KeyList keys = writer->allowed_keys;
    if (!writer->has_allowed_keys)
        TRY(json_enumerable_keys(vm, object, &keys));
    JsonMember member = { .label_length = 0 };
    for (uint32_t index = 0; index < keys.count && out; index++) {
        TRY(vm_poll(vm));
        member.key = keys.items[index];
        out = write_property(
            writer, out, object, &member, object_get(vm, object, member.key), has_members);
    }
    return out;
}

static ALWAYS_INLINE bool structure_tells_keys(const Object *object)
{
    return object_is_described_by_structure(object)
        || (structure_lists_keys(object->structure)
            && !(object->structure->flags & STRUCTURE_DICTIONARY) && !object_dense_extent(object));
}

static ALWAYS_INLINE char *write_element(Writer *writer, char *out, Object *array, uint32_t index)
{
    bool has_members = index;
    Value value
        = json_peek_element(writer->vm, array, index) ?: object_get_index(writer->vm, array, index);
    if (!value || !(value = resolve(writer, array, key_from_array_index(index), value))
        || !(out = begin_member(writer, out, &has_members)))
        return NULL;
    return write_value(writer, out, value);
}

char *json_write_element(Writer *writer, char *out, Object *array, uint32_t index)
{
    return write_element(writer, out, array, index);
}

// ECMA-262 #sec-serializejsonarray
static ALWAYS_INLINE char *write_elements(
    Writer *writer, char *out, Object *array, bool *has_members)
{
    Vm *vm = writer->vm;
    uint64_t length = cell_type(array) == CELL_ARRAY ? ((const Array *)array)->elements.length
                                                     : TRY(length_of_array_like(vm, array));
    // Each element takes two characters or more, so a hopeless array is refused at once.
    if (UNLIKELY(length > MAX_STRING_LENGTH / 2)) {
        throw_string_too_long(vm);
        return NULL;
    }
    *has_members = length;
    for (uint32_t index = 0; index < length && out; index++)
        out = write_element(writer, out, array, index);
    return out;
}

static ALWAYS_INLINE char *write_members(Writer *writer, char *out, Object *object, bool is_list)
{
    *out++ = is_list ? '[' : '{';
    writer->depth++;
    bool has_members = false;
    if (is_list)
        out = write_elements(writer, out, object, &has_members);
    else if (!writer->has_allowed_keys && structure_tells_keys(object))
        out = write_shaped_properties(writer, out, object, &has_members);
    else
        out = write_listed_properties(writer, out, object, &has_members);
    writer->depth--;
    if (out && has_members && writer->gap.length)
        out = write_line_break(writer, out);
    if (!out)
        return NULL;
    *out = is_list ? ']' : '}';
    return output_make_room(writer->output, out + 1);
}

static char *write_container(Writer *writer, char *out, Object *object)
{
    Vm *vm = writer->vm;
    if (!json_check_depth(vm) || !vm_poll(vm))
        return NULL;
    if (writer->is_compact && json_has_plain_form(vm, object))
        return json_write_plain(writer, out, object);
    bool is_list = cell_type(object) == CELL_PROXY ? TRY(is_array(vm, value_from_cell(object)))
                                                   : cell_type(object) == CELL_ARRAY;
    OpenObject open;
    open_objects_enter(&writer->open, &open, object);
    out = open_objects_check(vm, &writer->open) ? write_members(writer, out, object, is_list)
                                                : NULL;
    open_objects_leave(&writer->open, &open);
    return out;
}

static bool read_allowed_keys(Vm *vm, Object *list, KeyList *keys)
{
    Object *seen = object_create(vm, NULL);
    uint64_t length = TRY(length_of_array_like(vm, list));
    for (uint64_t i = 0; i < length; i++) {
        TRY(vm_poll(vm));
        Value item = TRY(object_get_index(vm, list, i));
        if (!value_is_string(item) && !value_is_number(item)
            && !value_has_class(item, &string_class) && !value_has_class(item, &number_class))
            continue;
        String *name = TRY(to_string(vm, item));
        PropertyKey key = TRY(key_from_string(vm, name));
        if (object_has_own_property(vm, seen, key))
            continue;
        TRY(create_data_property(vm, seen, key, VALUE_TRUE));
        TRY(heap_vector_push(vm, keys, key));
    }
    return true;
}

static bool read_gap(Vm *vm, Value space, Text *gap)
{
    if (value_is_object(space))
        space = TRY(unwrap(vm, space));
    if (value_is_number(space) && value_as_number(space) >= 1) {
        *gap
            = text_from_latin1("          ", (uint32_t)MIN(value_as_number(space), MAX_GAP_LENGTH));
    } else if (value_is_string(space)) {
        *gap = string_text(TRY(to_flat_string(vm, space)));
        gap->length = MIN(gap->length, MAX_GAP_LENGTH);
    }
    return true;
}

static void repeat_gap(Writer *writer)
{
    Text gap = writer->gap;
    for (uint32_t end = gap.length; end <= INDENTATION_LENGTH;
         end += gap.length, writer->deepest_indented++)
        short_bytes_copy((uint8_t *)writer->indentation + end - gap.length, gap.latin1, gap.length);
}

Value json_stringify_value(Vm *vm, Value value, Value replacer, Value space)
{
    OpenObject *buckets[FIRST_BUCKET_COUNT] = { 0 };
    PlainShape shapes[PLAIN_SHAPE_COUNT];
    Output output;
    output.builder = (StringBuilder) { .vm = vm };
    Writer writer = { .vm = vm,
        .caches = REALM_STATE(vm_realm(vm), json),
        .output = &output,
        .open = { .buckets = buckets, .bucket_count = COUNT_OF(buckets) },
        .shapes = shapes };
    Object *holder = NULL;
    PropertyKey empty_key = key_from_string(vm, EMPTY_STRING);
    if (value_is_callable(replacer)) {
        writer.replacer = replacer;
        holder = object_create_plain(vm);
        TRY(create_data_property(vm, holder, empty_key, value));
    } else if (TRY(is_array(vm, replacer))) {
        writer.has_allowed_keys = true;
        TRY(read_allowed_keys(vm, value_as_object(replacer), &writer.allowed_keys));
    }
    TRY(read_gap(vm, space, &writer.gap));
    if (writer.gap.length && !writer.gap.is_wide)
        repeat_gap(&writer);
    writer.is_compact = !writer.replacer && !writer.has_allowed_keys && !writer.gap.length;

    value = TRY(resolve(&writer, holder, empty_key, value));
    if (value == VALUE_UNDEFINED)
        return value;
    char *end = write_value(&writer, output.buffer, value);
    return end ? value_from_cell(output_finish(&output, end)) : VALUE_THROWN;
}
