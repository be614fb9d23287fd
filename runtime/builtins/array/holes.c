// Finds runs of absent indices, so that a loop over a huge sparse length need not visit each one.
#include "runtime/builtins/array/array_like.h"
#include "runtime/execution/runtime_calls.h"

#include <stdlib.h>

enum { LOOK_AHEAD_INTERVAL = 256, MIN_KEYS_TO_SORT = 256, MAX_INTEGER_DIGITS = 16 };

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

// The integers among the first keys of a dictionary. Its table only ever appends keys, or blanks
// them, so these stay a superset of the truth.
struct SortedKeys {
    const PropertyTable *table;
    uint32_t count;
    uint64_t *integers;
};

static int compare_integers(const void *left, const void *right)
{
    uint64_t first = *(const uint64_t *)left, second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

// The VM keeps those of the last large sparse array, but only until memory is wanted.
static void forget_sorted_keys(Vm *vm)
{
    vm->sorted_keys = NULL;
}

static bool trim_sorted_keys(Vm *vm)
{
    forget_sorted_keys(vm);
    return true;
}

static const SubsystemMethods methods
    = { .after_collection = forget_sorted_keys, .trim = trim_sorted_keys };

static const SortedKeys *sort_keys(Vm *vm, const Structure *structure)
{
    uint32_t count = structure->property_count;
    uint64_t *integers = heap_try_allocate_bytes(vm, (uint64_t)count * sizeof(uint64_t));
    if (!integers) {
        vm_catch(vm); // Reading every key gives the same answers.
        return NULL;
    }
    for (uint32_t position = 0; position < count; position++)
        integers[position] = key_to_integer(structure_property(structure, position)->key);
    qsort(integers, count, sizeof(uint64_t), compare_integers);
    SortedKeys *sorted = HEAP_NEW(SortedKeys);
    *sorted = (SortedKeys) { structure->table, count, integers };
    subsystem_attach(vm, SUBSYSTEM_sorted_keys, &methods, sorted);
    return sorted;
}

// NULL where the keys are few. Sorts again once reading the newer keys has become as costly.
static const SortedKeys *find_sorted_keys(Vm *vm, const Structure *structure)
{
    if (!(structure->flags & STRUCTURE_DICTIONARY) || structure->property_count < MIN_KEYS_TO_SORT)
        return NULL;
    const SortedKeys *sorted = vm->sorted_keys;
    if (!sorted || sorted->table != structure->table)
        return sort_keys(vm, structure);
    uint64_t newer_count = structure->property_count - sorted->count;
    return newer_count * newer_count / 64 > sorted->count ? sort_keys(vm, structure) : sorted;
}

// The integer at or beyond the index that is nearest to it.
static uint64_t sorted_keys_nearest(const SortedKeys *sorted, uint64_t index, Direction direction)
{
    uint64_t bound = direction == FORWARD ? index : index + 1;
    uint32_t low = 0, high = sorted->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (sorted->integers[middle] < bound)
            low = middle + 1;
        else
            high = middle;
    }
    uint32_t position = direction == FORWARD ? low : low - 1;
    return position < sorted->count ? sorted->integers[position] : NOT_AN_INTEGER;
}

// For an integer behind the index, it wraps around to more than any length.
static uint64_t distance_to(uint64_t integer, uint64_t index, Direction direction)
{
    if (integer == NOT_AN_INTEGER)
        return UINT64_MAX;
    return direction == FORWARD ? integer - index : index - integer;
}

static uint64_t distance_to_key(
    Vm *vm, const Structure *structure, uint64_t index, Direction direction)
{
    const SortedKeys *sorted = find_sorted_keys(vm, structure);
    uint64_t nearest = sorted ? sorted_keys_nearest(sorted, index, direction) : NOT_AN_INTEGER;
    uint64_t least = distance_to(nearest, index, direction);
    for (uint32_t position = sorted ? sorted->count : 0; position < structure->property_count;
         position++) {
        uint64_t integer = key_to_integer(structure_property(structure, position)->key);
        least = MIN(least, distance_to(integer, index, direction));
    }
    return least;
}

static uint64_t own_holes_count(
    Vm *vm, const Object *object, uint64_t index, Direction direction, uint64_t limit)
{
    // Holes among dense elements have been paid for in memory, so a loop can afford to visit them.
    const Elements *elements = object_elements(object);
    uint32_t dense_end = elements ? MIN(elements->length, elements->capacity) : 0;
    if (object_hides_elements(object) || index < dense_end)
        return 0;
    if (direction == BACKWARD)
        limit = MIN(limit, index - dense_end + 1);

    uint64_t highest = direction == FORWARD ? index + limit - 1 : index;
    if (!(object->structure->flags & STRUCTURE_SPARSE) && highest <= MAX_ARRAY_INDEX)
        return limit;
    uint64_t distance = distance_to_key(vm, object->structure, index, direction);
    return MIN(limit, distance);
}

uint64_t holes_count(
    Vm *vm, const Object *object, uint64_t index, Direction direction, uint64_t limit)
{
    for (; object && limit; object = object->structure->prototype)
        limit = own_holes_count(vm, object, index, direction, limit);
    return limit;
}

uint64_t holes_to_skip(
    Vm *vm, const Object *object, uint64_t hole, Direction direction, uint64_t remaining)
{
    if (hole % LOOK_AHEAD_INTERVAL)
        return 0;
    return holes_count(vm, object, hole + (uint64_t)direction, direction, remaining);
}

Value runtime_skip_holes(Vm *vm, const Value *values, uint32_t count)
{
    int64_t hole = (int64_t)value_as_number(values[1]), end = (int64_t)value_as_number(values[2]);
    Direction direction = end > hole ? FORWARD : BACKWARD;
    uint64_t remaining = (uint64_t)((end - hole) * direction) - 1;
    uint64_t skipped
        = holes_to_skip(vm, value_as_object(values[0]), (uint64_t)hole, direction, remaining);
    return value_from_int64(hole + (int64_t)skipped * direction);
}
