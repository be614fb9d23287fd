// Writes compact JSON for plain objects and arrays, in loops that run no script.
//
// So they can remember which structures have no toJSON, and put off looking for cycles. Any other
// member goes to stringify.c, and a long output to a poll; both need a check before, and may change
// anything.
#include "runtime/builtins/json/writer.h"

static ALWAYS_INLINE bool check_for_cycles(Writer *writer)
{
    return open_objects_check(writer->vm, &writer->open);
}

// Every so many buffers there is a check and a poll, so a cycle is never followed for long.
static NEVER_INLINE char *flush(Writer *writer, char *out)
{
    enum { FLUSHES_PER_POLL = 16 };
    if (++writer->flush_count % FLUSHES_PER_POLL)
        return output_empty(writer->output, out);
    writer->valid_shapes = 0;
    return check_for_cycles(writer) ? output_flush(writer->output, out) : NULL;
}

static NEVER_INLINE char *write_other_property(Writer *writer, char *out, Object *object,
    const Structure *shape, const JsonMember *member, bool *has_members)
{
    out = check_for_cycles(writer)
        ? json_write_property(writer, out, object, shape, member, has_members)
        : NULL;
    writer->valid_shapes = 0;
    return out;
}

static NEVER_INLINE char *write_other_element(
    Writer *writer, char *out, Object *array, uint32_t index)
{
    out = check_for_cycles(writer) ? json_write_element(writer, out, array, index) : NULL;
    writer->valid_shapes = 0;
    return out;
}

static ALWAYS_INLINE bool has_plain_form(const Vm *vm, const Object *object)
{
    // The standard's steps refuse a hopelessly long array at once.
    return array_is_plain(vm, object)
        ? ((const Array *)object)->elements.length <= MAX_STRING_LENGTH / 2
        : object->structure->object_class == &ordinary_class
            && object_is_described_by_structure(object);
}

bool json_has_plain_form(const Vm *vm, const Object *object)
{
    return has_plain_form(vm, object);
}

static ALWAYS_INLINE uint32_t shape_index(const Structure *structure)
{
    return ((uint32_t)(uintptr_t)structure * 0x9E3779B9u >> 16) * PLAIN_SHAPE_COUNT >> 16;
}

static NEVER_INLINE const PlainShape *learn_shape(Writer *writer, const Object *object)
{
    const Structure *structure = object->structure;
    if (!has_plain_form(writer->vm, object)
        || !json_stands_for_itself(writer->vm, value_from_cell(object)))
        return NULL;
    const JsonLayout *layout = NULL;
    // Making a layout can throw, so that is left to the standard's steps.
    if (structure->type != CELL_ARRAY && !(layout = json_layout_find(writer->caches, structure)))
        return NULL;
    uint32_t index = shape_index(structure);
    writer->valid_shapes |= 1u << index;
    writer->shapes[index] = (PlainShape) { structure, layout };
    return &writer->shapes[index];
}

// NULL unless the cell is an object or array with a plain form and no toJSON.
static ALWAYS_INLINE const PlainShape *find_shape(Writer *writer, const Object *cell)
{
    uint32_t index = shape_index(cell->structure);
    const PlainShape *shape = &writer->shapes[index];
    if (UNLIKELY(!(writer->valid_shapes >> index & 1) || shape->structure != cell->structure))
        return value_is_object(value_from_cell(cell)) ? learn_shape(writer, cell) : NULL;
    // Its structure does not tell an array's length, or whether an object has elements.
    bool is_plain = shape->layout ? !(cell->overflow && cell->overflow->elements)
                                  : ((const Array *)cell)->elements.length <= MAX_STRING_LENGTH / 2;
    return LIKELY(is_plain) ? shape : NULL;
}

static char *write_object(Writer *writer, char *out, Object *object, const JsonLayout *layout);
static char *write_array(Writer *writer, char *out, Object *array);

// Writes at `place`, and stores the next place, which is NULL after a throw. Returns false, with
// nothing done, if the value is not plain.
static ALWAYS_INLINE bool try_write(Writer *writer, char *place, Value value, char **out)
{
    if (!value_is_cell(value)) {
        if (UNLIKELY(value == VALUE_UNDEFINED))
            return false;
        *out = output_immediate(place, value);
        return true;
    }
    if (value_is_string(value)) {
        char *next = output_try_quoted(place, value_as_string(value));
        if (LIKELY(next))
            *out = next;
        return next;
    }
    Object *object = value_as_cell(value);
    const PlainShape *shape = find_shape(writer, object);
    if (LIKELY(shape))
        *out = shape->layout ? write_object(writer, place, object, shape->layout)
                             : write_array(writer, place, object);
    return shape;
}

static ALWAYS_INLINE char *make_room(Writer *writer, char *out)
{
    return LIKELY(output_has_room(writer->output, out)) ? out : flush(writer, out);
}

// A cycle may be why the stack has run out.
static ALWAYS_INLINE bool check_depth(Writer *writer)
{
    return LIKELY(!stack_is_exhausted(writer->vm->stack_limit))
        || (check_for_cycles(writer) && json_check_depth(writer->vm));
}

static ALWAYS_INLINE char *close_container(
    Writer *writer, char *out, const OpenObject *open, char closer)
{
    open_objects_leave(&writer->open, open);
    if (UNLIKELY(!out))
        return NULL;
    *out = closer;
    return make_room(writer, out + 1);
}

static char *write_object(Writer *writer, char *out, Object *object, const JsonLayout *layout)
{
    if (!check_depth(writer))
        return NULL;
    OpenObject open;
    open_objects_enter(&writer->open, &open, object);
    const Structure *shape = object->structure;
    bool has_members = false;
    *out++ = '{';
    const JsonMember *member = layout->members, *end = member + layout->member_count;
    for (; member < end && out && (out = make_room(writer, out)); member++) {
        *out = ',';
        memcpy(out + has_members, member->label, LABEL_CAPACITY);
        if (LIKELY(object->structure == shape && member->is_plain)
            && try_write(writer, out + has_members + member->label_length,
                *object_slot(object, member->offset), &out)) {
            has_members = true;
            continue;
        }
        bool has_any = has_members; // So that the other stays in a register.
        out = write_other_property(writer, out, object, shape, member, &has_any);
        has_members = has_any;
    }
    return close_container(writer, out, &open, '}');
}

static char *write_array(Writer *writer, char *out, Object *array)
{
    if (!check_depth(writer))
        return NULL;
    OpenObject open;
    open_objects_enter(&writer->open, &open, array);
    const Elements *elements = &((const Array *)array)->elements;
    uint32_t length = elements->length;
    *out++ = '[';
    for (uint32_t index = 0; index < length && out && (out = make_room(writer, out)); index++) {
        Value value = json_peek_element(writer->vm, array, index);
        *out = ',';
        if (UNLIKELY(!value) || !try_write(writer, out + (index != 0), value, &out))
            out = write_other_element(writer, out, array, index);
    }
    return close_container(writer, out, &open, ']');
}

char *json_write_plain(Writer *writer, char *out, Object *object)
{
    writer->valid_shapes = 0;
    if (cell_type(object) == CELL_ARRAY)
        return write_array(writer, out, object);
    const JsonLayout *layout = json_layout_of(writer->vm, writer->caches, object->structure);
    return layout ? write_object(writer, out, object, layout) : NULL;
}
