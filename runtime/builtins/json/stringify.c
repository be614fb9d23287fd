// Turns values into JSON text.
#include "runtime/builtins/json/json.h"

#include "runtime/caches/cache.h"
#include "runtime/limits/bulk.h"
#include "runtime/objects/wrapper.h"
#include "runtime/operations/enumeration.h"
#include "support/utf8.h"

enum { MAX_GAP_LENGTH = 10, FIRST_BUCKET_COUNT = 16, FIRST_CAPACITY = 256 };

// An object that is being written. These live on the C stack, chained by hash.
typedef struct OpenObject {
    const Object *object;
    struct OpenObject *next;
} OpenObject;

typedef struct Writer {
    StringBuilder builder;
    Value replacer; // A function, or empty.
    bool has_allowed_keys;
    KeyList allowed_keys;
    Text gap;
    uint32_t depth;
    OpenObject **buckets;
    uint32_t bucket_count;
} Writer;

// Where `count` more bytes can be written directly, or NULL if the builder must be asked.
static ALWAYS_INLINE char *narrow_room(const StringBuilder *builder, uint32_t count)
{
    bool has_room = !builder->is_wide && builder->length + count <= builder->capacity;
    return LIKELY(has_room) ? (char *)builder->characters + builder->length : NULL;
}

static void write_escape(StringBuilder *builder, uint32_t unit)
{
    builder_append_unit(builder, '\\');
    for (uint32_t i = 0; JSON_ESCAPE_LETTERS[i]; i++) {
        if (unit == (uint32_t)JSON_ESCAPED_CHARACTERS[i]) {
            builder_append_unit(builder, (uint16_t)JSON_ESCAPE_LETTERS[i]);
            return;
        }
    }
    builder_append_unit(builder, 'u');
    for (int shift = 12; shift >= 0; shift -= 4)
        builder_append_unit(builder, (uint16_t) "0123456789abcdef"[unit >> shift & 0xF]);
}

// ECMA-262 #sec-quotejsonstring
static bool write_quoted(StringBuilder *builder, Text text)
{
    uint32_t index = json_skip_plain_characters(text, 0), start = 0;
    char *room = narrow_room(builder, text.length + 2);
    if (index == text.length && room && !text.is_wide) {
        room[0] = room[text.length + 1] = '"';
        text_copy(room + 1, false, text);
        builder->length += text.length + 2;
        return true;
    }
    builder_append_unit(builder, '"');
    for (; index < text.length; index = json_skip_plain_characters(text, index)) {
        if (!bulk_poll(builder->vm))
            return false;
        uint32_t code_point = text_next_code_point(text, &index);
        if (code_point > 0xFFFF)
            continue;
        if (!builder_append_text(builder, text_slice(text, start, index - 1)))
            return false;
        write_escape(builder, code_point);
        start = index;
    }
    builder_append_text(builder, text_slice(text, start, text.length));
    return builder_append_unit(builder, '"');
}

static bool write_number(StringBuilder *builder, Value value)
{
    double number = value_as_number(value);
    if (!__builtin_isfinite(number))
        return builder_append_text(builder, TEXT_LITERAL("null"));
    char *room = narrow_room(builder, NUMBER_TEXT_CAPACITY);
    if (!room)
        return builder_append_number(builder, number);
    builder->length += number_to_text(number, room);
    return true;
}

// The `put_` functions write Latin-1 where there is room, and return its end. They return NULL for
// anything that needs more care, which the `write_` functions then write over.
enum { LONGEST_PUT_STRING = 1024 };

// Overlapping words cover the text, so nothing past its end is read.
static ALWAYS_INLINE char *put_quoted(char *out, const String *string)
{
    const uint8_t *text = string->characters;
    uint32_t length = string->length;
    if (UNLIKELY(string->bits & (STRING_WIDE | STRING_ROPE)) || length > LONGEST_PUT_STRING)
        return NULL;
    *out++ = '"';
    uint64_t bytes = 0x2020202020202020, escapes = 0;
    if (length >= 8) {
        for (uint32_t index = 0; index < length - 8; index += 8) {
            memcpy(&bytes, text + index, 8);
            memcpy(out + index, &bytes, 8);
            escapes |= json_find_escapes(bytes);
        }
        memcpy(&bytes, text + length - 8, 8);
        memcpy(out + length - 8, &bytes, 8);
    } else if (length >= 4) {
        uint32_t first, last;
        memcpy(&first, text, 4);
        memcpy(&last, text + length - 4, 4);
        memcpy(out, &first, 4);
        memcpy(out + length - 4, &last, 4);
        bytes = (uint64_t)first << 32 | last;
    } else if (length) {
        uint32_t first = text[0], middle = text[length / 2], last = text[length - 1];
        out[0] = (char)first;
        out[length / 2] = (char)middle;
        out[length - 1] = (char)last;
        bytes = bytes << 24 | first << 16 | middle << 8 | last;
    }
    out[length] = '"';
    return escapes | json_find_escapes(bytes) ? NULL : out + length + 1;
}

static ALWAYS_INLINE uint32_t room_to_put(Value value)
{
    return value_is_string(value) ? value_as_string(value)->length + 2 : NUMBER_TEXT_CAPACITY;
}

static ALWAYS_INLINE char *put_primitive(char *out, Value value)
{
    if (value_is_cell(value))
        return value_is_string(value) ? put_quoted(out, value_as_string(value)) : NULL;
    if (value_is_int32(value))
        return out + integer_to_text(value_as_int32(value), out);
    if (value_is_number(value))
        return __builtin_isfinite(value_as_double(value))
            ? out + number_to_text(value_as_double(value), out)
            : NULL;
    if (value == VALUE_UNDEFINED)
        return NULL;
    static const char words[][8] = { "false", "true", "null" };
    memcpy(out, words[(value == VALUE_TRUE) + 2 * (value == VALUE_NULL)], sizeof(words[0]));
    return out + 4 + (value == VALUE_FALSE);
}

// An ordinary object or an array that stands for itself, as far as a cache can tell.
static ALWAYS_INLINE bool is_plain_container(const Vm *vm, Value value)
{
    const Structure *structure = value_as_object(value)->structure;
    if (structure->type != CELL_ARRAY && structure->object_class != &ordinary_class)
        return false;
    const CacheEntry *entry = megamorphic_find(vm, ACCESS_GET, structure, KEY(toJSON));
    return entry && !cache_entry_is_present(entry);
}

typedef enum Progress { WROTE_NOTHING, WROTE_NAME, WROTE_MEMBER } Progress;

// The usual member, with no replacer. A container's own text is left to the caller. `name` is NULL
// for an element.
static ALWAYS_INLINE Progress try_to_put_member(
    Writer *writer, const String *name, Value value, uint32_t *written)
{
    StringBuilder *builder = &writer->builder;
    uint32_t room = room_to_put(value) + (name ? name->length : 0) + sizeof(",\"\": ");
    if (UNLIKELY(writer->gap.length)) {
        if (writer->gap.is_wide || writer->depth > LONGEST_PUT_STRING)
            return WROTE_NOTHING;
        room += writer->depth * writer->gap.length;
    }
    char *out = writer->replacer ? NULL : narrow_room(builder, room);
    if (!out)
        return WROTE_NOTHING;
    bool has_gap = writer->gap.length;
    *out = ',';
    out += *written != 0;
    if (UNLIKELY(has_gap)) {
        *out++ = '\n';
        for (uint32_t level = 0; level < writer->depth; level++) {
            for (uint32_t index = 0; index < writer->gap.length; index++)
                *out++ = (char)writer->gap.latin1[index];
        }
    }
    if (name) {
        if (!(out = put_quoted(out, name)))
            return WROTE_NOTHING;
        out[0] = ':';
        out[1] = ' ';
        out += 1 + has_gap;
    }
    bool is_container = value_is_object(value);
    if (is_container ? !is_plain_container(builder->vm, value) : !(out = put_primitive(out, value)))
        return WROTE_NOTHING;
    builder->length = (uint32_t)(out - (char *)builder->characters);
    ++*written;
    return is_container ? WROTE_NAME : WROTE_MEMBER;
}

static void write_line_break(Writer *writer)
{
    builder_append_unit(&writer->builder, '\n');
    for (uint32_t i = 0; i < writer->depth; i++)
        builder_append_text(&writer->builder, writer->gap);
}

// Takes the number of members written so far, and counts this one.
static ALWAYS_INLINE bool begin_member(Writer *writer, uint32_t *written)
{
    if ((*written)++)
        builder_append_unit(&writer->builder, ',');
    if (writer->gap.length)
        write_line_break(writer);
    return !writer->builder.has_failed;
}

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
static ALWAYS_INLINE Value resolve(Writer *writer, Object *holder, PropertyKey key, Value value)
{
    Vm *vm = writer->builder.vm;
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

static bool write_container(Writer *writer, Object *object);
static bool write_value(Writer *writer, Value value);

static bool write_property(
    Writer *writer, Object *object, PropertyKey key, Value value, uint32_t *written)
{
    Vm *vm = writer->builder.vm;
    TRY(vm_poll(vm));
    value = TRY(resolve(writer, object, key, value));
    if (value == VALUE_UNDEFINED)
        return true;
    String *name = key_is_index(key) ? value_as_string(key_to_value(vm, key)) : key_as_atom(key);
    return begin_member(writer, written) && write_quoted(&writer->builder, string_text(name))
        && builder_append_unit(&writer->builder, ':')
        && (!writer->gap.length || builder_append_unit(&writer->builder, ' '))
        && write_value(writer, value);
}

static ALWAYS_INLINE bool write_named_member(
    Writer *writer, Object *object, PropertyKey key, Value value, uint32_t *written)
{
    Progress progress = key_is_index(key)
        ? WROTE_NOTHING
        : try_to_put_member(writer, key_as_atom(key), value, written);
    if (progress == WROTE_NAME)
        return write_container(writer, value_as_object(value));
    return progress == WROTE_MEMBER || write_property(writer, object, key, value, written);
}

// A shared structure never changes, so it serves as the list of keys.
static bool write_shaped_properties(Writer *writer, Object *object, uint32_t *written)
{
    Vm *vm = writer->builder.vm;
    const Structure *shape = object->structure;
    for (uint32_t i = 0; i < shape->property_count; i++) {
        Property property = *structure_property(shape, i);
        if (!(property.attributes & PROPERTY_ENUMERABLE) || key_is_symbol(property.key))
            continue;
        Value value = object->structure == shape && !(property.attributes & PROPERTY_ACCESSOR)
            ? *property_location(object, &property)
            : TRY(object_get(vm, object, property.key));
        TRY(write_named_member(writer, object, property.key, value, written));
    }
    return true;
}

// ECMA-262 #sec-serializejsonobject
static bool write_properties(Writer *writer, Object *object, uint32_t *written)
{
    Vm *vm = writer->builder.vm;
    KeyList keys = writer->allowed_keys;
    if (!writer->has_allowed_keys) {
        if (object_is_described_by_structure(object)
            || (structure_lists_keys(object->structure)
                && !(object->structure->flags & STRUCTURE_DICTIONARY)
                && !object_dense_extent(object)))
            return write_shaped_properties(writer, object, written);
        TRY(json_enumerable_keys(vm, object, &keys));
    }
    for (uint32_t i = 0; i < keys.count; i++) {
        Value value = TRY(object_get(vm, object, keys.items[i]));
        TRY(vm_poll(vm));
        TRY(write_named_member(writer, object, keys.items[i], value, written));
    }
    return true;
}

static ALWAYS_INLINE Value read_element(Vm *vm, Object *array, uint32_t index)
{
    const Elements *elements = &((const Array *)array)->elements;
    if (array_is_plain(vm, array) && index < elements->capacity && elements->values[index])
        return elements->values[index];
    return object_get_index(vm, array, index);
}

// ECMA-262 #sec-serializejsonarray
static bool write_elements(Writer *writer, Object *array, uint32_t *written)
{
    Vm *vm = writer->builder.vm;
    uint64_t length = cell_type(array) == CELL_ARRAY ? ((const Array *)array)->elements.length
                                                     : TRY(length_of_array_like(vm, array));
    // Each element takes two characters or more, so a hopeless array is refused at once.
    if (length * 2 > writer->builder.capacity - writer->builder.length)
        TRY(builder_reserve(&writer->builder, length * 2, false));
    for (uint32_t i = 0; i < length; i++) {
        TRY(vm_poll(vm));
        Value value = TRY(read_element(vm, array, i));
        Progress progress = try_to_put_member(writer, NULL, value, written);
        if (progress == WROTE_NAME)
            TRY(write_container(writer, value_as_object(value)));
        if (progress != WROTE_NOTHING)
            continue;
        value = TRY(resolve(writer, array, key_from_array_index(i), value));
        if (!begin_member(writer, written)
            || !write_value(writer, value == VALUE_UNDEFINED ? VALUE_NULL : value))
            return false;
    }
    return true;
}

// The link that leads to the object's entry, or the one that ends its chain.
static OpenObject **find_open(const Writer *writer, const Object *object)
{
    OpenObject **link
        = &writer->buckets[key_hash(key_from_cell(object)) & (writer->bucket_count - 1)];
    while (*link && (*link)->object != object)
        link = &(*link)->next;
    return link;
}

static COLD bool grow_buckets(Writer *writer)
{
    Vm *vm = writer->builder.vm;
    OpenObject **old_buckets = writer->buckets;
    uint32_t old_count = writer->bucket_count;
    writer->buckets = TRY(heap_try_allocate(vm, old_count * 4 * sizeof(OpenObject *)));
    writer->bucket_count *= 4;
    for (uint32_t i = 0; i < old_count; i++) {
        for (OpenObject *open = old_buckets[i], *next; open; open = next) {
            next = open->next;
            open->next = NULL;
            *find_open(writer, open->object) = open;
        }
    }
    return true;
}

static bool write_container(Writer *writer, Object *object)
{
    Vm *vm = writer->builder.vm;
    TRY(json_check_depth(vm) && vm_poll(vm));
    bool is_list = cell_type(object) == CELL_PROXY ? TRY(is_array(vm, value_from_cell(object)))
                                                   : cell_type(object) == CELL_ARRAY;
    if (writer->depth == writer->bucket_count)
        TRY(grow_buckets(writer));
    OpenObject **link = find_open(writer, object);
    if (*link)
        THROW(TYPE, "JSON.stringify cannot serialize a circular structure");
    TRY(builder_append_unit(&writer->builder, is_list ? '[' : '{'));

    OpenObject open = { object, NULL };
    *link = &open;
    writer->depth++;
    uint32_t written = 0, bucket_count = writer->bucket_count;
    bool succeeded = is_list ? write_elements(writer, object, &written)
                             : write_properties(writer, object, &written);
    writer->depth--;
    *(bucket_count == writer->bucket_count ? link : find_open(writer, object)) = open.next;

    if (succeeded && written && writer->gap.length)
        write_line_break(writer);
    return succeeded && builder_append_unit(&writer->builder, is_list ? ']' : '}');
}

static bool write_value(Writer *writer, Value value)
{
    Vm *vm = writer->builder.vm;
    StringBuilder *builder = &writer->builder;
    if (value_is_number(value))
        return write_number(builder, value);
    if (!value_is_cell(value))
        return builder_append_string(builder, other_to_string(vm, value));
    if (value_is_string(value))
        return string_flatten(vm, value_as_string(value))
            && write_quoted(builder, string_text(value_as_string(value)));
    if (value_is_bigint(value))
        THROW(TYPE, "JSON.stringify cannot serialize a BigInt");
    if (value_has_class(value, &raw_json_class))
        return builder_append_string(builder, ((const RawJson *)value_as_cell(value))->text);
    return write_container(writer, value_as_object(value));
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

Value json_stringify_value(Vm *vm, Value value, Value replacer, Value space)
{
    OpenObject *buckets[FIRST_BUCKET_COUNT] = { 0 };
    Writer writer = { .builder.vm = vm, .buckets = buckets, .bucket_count = COUNT_OF(buckets) };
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

    value = TRY(resolve(&writer, holder, empty_key, value));
    if (value == VALUE_UNDEFINED)
        return value;
    if (value_is_object(value))
        TRY(builder_reserve(&writer.builder, FIRST_CAPACITY, false));
    TRY(write_value(&writer, value));
    return value_from_cell(builder_finish(&writer.builder));
}
