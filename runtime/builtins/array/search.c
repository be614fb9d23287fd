// The methods that find an element by its position or its value.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/array/prototype.h"
#include "runtime/builtins/known_functions.h"
#include "runtime/strings/flat.h"

enum { NOT_FOUND = -1 };

// A search takes `count` steps from `start`.
typedef struct Search {
    Value wanted;
    int64_t start, count;
    Direction direction;
    bool is_includes; // NaN finds itself, and holes are undefined.
} Search;

typedef uint32_t HalfLanes __attribute__((vector_size(16), aligned(sizeof(uint32_t))));
typedef uint64_t WholeLanes __attribute__((vector_size(16)));

// Each value's two halves, mixed into one.
static ALWAYS_INLINE HalfLanes digest_four_values(const Value *values)
{
    HalfLanes first = *(const HalfLanes *)values, second = *(const HalfLanes *)(values + 2);
    return __builtin_shufflevector(first, second, 0, 2, 4, 6)
        ^ __builtin_shufflevector(first, second, 1, 3, 5, 7);
}

// Passes over blocks of eight that certainly hold neither. Not every CPU compares 64-bit lanes.
static int64_t skip_other_values(
    const Value *values, int64_t index, int64_t end, Value bits, Value other_bits)
{
    uint32_t digest = (uint32_t)(bits ^ bits >> 32),
             other = (uint32_t)(other_bits ^ other_bits >> 32);
    for (; end - index >= 8; index += 8) {
        HalfLanes low = digest_four_values(values + index);
        HalfLanes high = digest_four_values(values + index + 4);
        WholeLanes hits
            = (WholeLanes)((low == digest) | (low == other) | (high == digest) | (high == other));
        if (hits[0] | hits[1])
            break;
    }
    return index;
}

static ALWAYS_INLINE int64_t search_bits(
    const Value *values, const Search *search, Value bits, Value other_bits)
{
    int64_t end = search->start + search->count * search->direction;
    int64_t index = search->start;
    if (search->direction == FORWARD)
        index = skip_other_values(values, index, end, bits, other_bits);
    for (; index != end; index += search->direction) {
        if (values[index] == bits || values[index] == other_bits)
            return index;
    }
    return NOT_FOUND;
}

static int64_t search_string(Vm *vm, const Value *values, const Search *search)
{
    String *wanted = value_as_string(search->wanted);
    int64_t end = search->start + search->count * search->direction;
    for (int64_t index = search->start; index != end; index += search->direction) {
        Value element = values[index];
        if (element == search->wanted)
            return index;
        if (!element || !value_is_string(element))
            continue;
        String *string = value_as_string(element);
        if (string->length != wanted->length || (string->bits & wanted->bits & STRING_ATOM))
            continue;
        TRY(vm_poll(vm));
        if (TRY(string_equals(vm, string, wanted)))
            return index;
    }
    return NOT_FOUND;
}

static int64_t search_number(const Value *values, const Search *search, double number)
{
    double sought = number ? number : 0;
    int64_t found
        = search_bits(values, search, value_from_number(sought), value_from_double(sought));
    if (number)
        return found;
    Search nearer = *search;
    if (found != NOT_FOUND)
        nearer.count = (found - search->start) * search->direction;
    int64_t negative
        = search_bits(values, &nearer, value_from_double(-0.0), value_from_double(-0.0));
    return negative == NOT_FOUND ? found : negative;
}

// Leaves NaN and big integers, which have many representations, to the general search.
static bool search_plain(Vm *vm, const Value *values, const Search *search, int64_t *found)
{
    Value wanted = search->wanted;
    if (value_is_number(wanted)) {
        double number = value_as_number(wanted);
        if (number != number)
            return false;
        *found = search_number(values, search, number);
    } else if (value_is_string(wanted)) {
        *found = search_string(vm, values, search);
    } else if (value_is_bigint(wanted)) {
        return false;
    } else {
        bool finds_holes = search->is_includes && wanted == VALUE_UNDEFINED;
        *found = search_bits(values, search, wanted, finds_holes ? VALUE_EMPTY : wanted);
    }
    return true;
}

static int64_t search_array(Vm *vm, ArrayLike array, const Search *search)
{
    Elements *elements = array_like_elements(vm, array);
    int64_t found;
    if (elements && search_plain(vm, elements->values, search, &found))
        return found;
    for (int64_t done = 0; done < search->count; done++) {
        uint64_t index = (uint64_t)(search->start + done * search->direction);
        Value element = TRY(search->is_includes ? element_get(vm, array.object, index)
                                                : element_get_if_present(vm, array.object, index));
        if (element
            && TRY(search->is_includes ? same_value_zero(vm, element, search->wanted)
                                       : is_strictly_equal(vm, element, search->wanted)))
            return (int64_t)index;
        if (hole_to_undefined(element) == VALUE_UNDEFINED) {
            uint64_t remaining = (uint64_t)(search->count - 1 - done);
            done += (int64_t)holes_to_skip(vm, array.object, index, search->direction, remaining);
        }
    }
    return NOT_FOUND;
}

static int64_t search_forward(Vm *vm, const Arguments *args, bool is_includes)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    if (!array.length)
        return NOT_FOUND;
    uint64_t start
        = args->count > 1 ? TRY(to_relative_index(vm, args->values[1], array.length, 0)) : 0;
    Search search = { .wanted = argument(args, 0),
        .start = (int64_t)start,
        .count = (int64_t)(array.length - start),
        .direction = FORWARD,
        .is_includes = is_includes };
    return search_array(vm, array, &search);
}

// ECMA-262 #sec-array.prototype.includes
Value array_prototype_includes(Vm *vm, const Arguments *args)
{
    return value_from_boolean(TRY(search_forward(vm, args, true)) != NOT_FOUND);
}

// ECMA-262 #sec-array.prototype.indexof
Value array_prototype_index_of(Vm *vm, const Arguments *args)
{
    return value_from_int64(TRY(search_forward(vm, args, false)));
}

// ECMA-262 #sec-array.prototype.lastindexof
Value array_prototype_last_index_of(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    double start = (double)array.length - 1;
    if (array.length && args->count > 1) {
        double given = TRY(to_integer_or_infinity(vm, args->values[1]));
        start = given < 0 ? given + (double)array.length : MIN(given, start);
    }
    if (start < 0)
        return value_from_int32(NOT_FOUND);
    Search search = { .wanted = argument(args, 0),
        .start = (int64_t)start,
        .count = (int64_t)start + 1,
        .direction = BACKWARD };
    return value_from_int64(TRY(search_array(vm, array, &search)));
}

// ECMA-262 #sec-array.prototype.at
Value array_prototype_at(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    double index = TRY(to_integer_or_infinity(vm, argument(args, 0)));
    if (index < 0)
        index += (double)array.length;
    if (index < 0 || index >= (double)array.length)
        return VALUE_UNDEFINED;
    return element_get(vm, array.object, (uint64_t)index);
}

METHOD_PROBE(array_at)
{
    const Elements *elements
        = value_is_object(receiver) ? plain_elements(vm, value_as_object(receiver)) : NULL;
    if (!elements || !value_is_int32(first))
        return VALUE_EMPTY;
    int32_t relative = value_as_int32(first);
    uint32_t index = (uint32_t)relative + (relative < 0 ? elements->length : 0);
    return index < elements->length ? hole_to_undefined(elements->values[index]) : VALUE_UNDEFINED;
}

// Returns false if an element of the same length is a rope.
static bool search_flat_strings(const Elements *elements, const String *wanted, int64_t *found)
{
    for (*found = 0; *found < elements->length; ++*found) {
        Value element = elements->values[*found];
        const String *string = value_as_string(element);
        if (string == wanted)
            return true;
        if (!element || !value_is_string(element) || string->length != wanted->length
            || (string->bits & wanted->bits & STRING_ATOM))
            continue;
        if (string->bits & STRING_ROPE)
            return false;
        if (text_equals(string_text(string), string_text(wanted)))
            return true;
    }
    *found = NOT_FOUND;
    return true;
}

// Only where the built-in would not poll, or the search is too short to need it.
static bool probe_search(Vm *vm, Value receiver, Value wanted, bool is_includes, int64_t *found)
{
    enum { MAX_PROBED_STRING = 256 };
    const Elements *elements
        = value_is_object(receiver) ? plain_elements(vm, value_as_object(receiver)) : NULL;
    if (!elements || vm_has_stop_request(vm))
        return false;
    if (value_is_string(wanted)) {
        const String *string = value_try_flat_string(vm, wanted);
        return string && string->length <= MAX_PROBED_STRING
            && elements->length <= MAX_PROBED_LENGTH
            && search_flat_strings(elements, string, found);
    }
    Search search = { .wanted = wanted,
        .count = elements->length,
        .direction = FORWARD,
        .is_includes = is_includes };
    return search_plain(vm, elements->values, &search, found);
}

METHOD_PROBE(array_includes)
{
    int64_t found;
    return probe_search(vm, receiver, first, true, &found) ? value_from_boolean(found != NOT_FOUND)
                                                           : VALUE_EMPTY;
}

METHOD_PROBE(array_index_of)
{
    int64_t found;
    return probe_search(vm, receiver, first, false, &found) ? value_from_int32((int32_t)found)
                                                            : VALUE_EMPTY;
}
