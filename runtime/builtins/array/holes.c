// Finds runs of absent indices, so that a loop over a huge sparse length need not visit each one.
#include "runtime/builtins/array/array_like.h"
#include "runtime/execution/runtime_calls.h"

enum { LOOK_AHEAD_INTERVAL = 256, MAX_INTEGER_DIGITS = 16 };

#define NOT_AN_INTEGER UINT64_MAX

// Integers past the last array index are ordinary string keys.
static uint64_t key_to_integer(PropertyKey key)
{
    if (key_is_index(key))
        return key_as_index(key);
    if (!key.bits || key_is_symbol(key))
        return NOT_AN_INTEGER;
    Text text = string_text(key_as_atom(key));
    if (!text.length || text.length > MAX_INTEGER_DIGITS)
        return NOT_AN_INTEGER;
    uint64_t integer = 0;
    for (uint32_t index = 0; index < text.length; index++) {
        unsigned digit = text_at(text, index) - (unsigned)'0';
        if (digit > 9)
            return NOT_AN_INTEGER;
        integer = integer * 10 + digit;
    }
    return integer;
}

static uint64_t own_holes_count(
    const Object *object, uint64_t index, Direction direction, uint64_t limit)
{
    const Structure *structure = object->structure;
    if ((structure->flags & STRUCTURE_EXOTIC) && cell_type(object) != CELL_ARRAY)
        return 0;

    // Holes among dense elements have been paid for in memory, so a loop can afford to visit them.
    const Elements *elements = object_elements(object);
    uint32_t dense_end = elements ? MIN(elements->length, elements->capacity) : 0;
    if (index < dense_end)
        return 0;
    if (direction == BACKWARD)
        limit = MIN(limit, index - dense_end + 1);

    uint64_t highest = direction == FORWARD ? index + limit - 1 : index;
    if (!(structure->flags & STRUCTURE_SPARSE) && highest <= MAX_ARRAY_INDEX)
        return limit;
    for (uint32_t position = 0; position < structure->property_count; position++) {
        uint64_t integer = key_to_integer(structure_property(structure, position)->key);
        // For a key behind the index, the distance wraps around to more than any limit.
        uint64_t distance = direction == FORWARD ? integer - index : index - integer;
        if (integer != NOT_AN_INTEGER)
            limit = MIN(limit, distance);
    }
    return limit;
}

uint64_t holes_count(const Object *object, uint64_t index, Direction direction, uint64_t limit)
{
    for (; object && limit; object = object->structure->prototype)
        limit = own_holes_count(object, index, direction, limit);
    return limit;
}

uint64_t holes_to_skip(const Object *object, uint64_t hole, Direction direction, uint64_t remaining)
{
    // Looking ahead reads every key, so it is rarer where there are more of them.
    uint64_t interval = LOOK_AHEAD_INTERVAL;
    while (!(hole & (interval - 1)) && interval < object->structure->property_count / 8)
        interval *= 2;
    if (hole & (interval - 1))
        return 0;
    return holes_count(object, hole + (uint64_t)direction, direction, remaining);
}

Value runtime_skip_holes(Vm *vm, const Value *values, uint32_t count)
{
    int64_t hole = (int64_t)value_as_number(values[1]), end = (int64_t)value_as_number(values[2]);
    Direction direction = end > hole ? FORWARD : BACKWARD;
    uint64_t remaining = (uint64_t)((end - hole) * direction) - 1;
    uint64_t skipped
        = holes_to_skip(value_as_object(values[0]), (uint64_t)hole, direction, remaining);
    return value_from_int64(hole + (int64_t)skipped * direction);
}
