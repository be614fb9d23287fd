// sort and toSorted. Both sort a private copy, so a comparator that throws loses nothing.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/array/merge_sort.h"
#include "runtime/builtins/array/prototype.h"
#include "runtime/limits/bulk.h"
#include "runtime/operations/enumeration.h"
#include "runtime/strings/flat.h"

static ALWAYS_INLINE bool is_negative_order(Vm *vm, Value order)
{
    return value_is_int32(order) ? value_as_int32(order) < 0 : to_number(vm, order) < 0;
}

static bool precedes_by_comparator(Vm *vm, Value later, Value earlier, const void *comparator)
{
    return is_negative_order(
        vm, TRY(CALL(value_from_cell(comparator), VALUE_UNDEFINED, later, earlier)));
}

// What call_function checks and finds is the same for every call of a closure from one place.
typedef struct RepeatedCall {
    Value closure;
    Frame *caller, *frame;
} RepeatedCall;

static bool precedes_by_closure(Vm *vm, Value later, Value earlier, const void *context)
{
    const RepeatedCall *call = context;
    Frame *frame = call->frame;
    TRY(vm_reserve_registers(vm, frame->values + 2));
    frame->caller = call->caller;
    frame->return_address = vm->interpreter_return;
    frame->count = 2;
    frame->new_target = frame->this_value = VALUE_UNDEFINED;
    frame->callee = call->closure;
    frame->values[0] = later;
    frame->values[1] = earlier;
    return is_negative_order(vm, TRY(vm->tiers.run(vm, frame)));
}

static bool sort_by_comparator(Vm *vm, Value *values, uint32_t count, Value comparator)
{
    if (!value_as_function(comparator)->code->info)
        return values_sort(vm, values, count, precedes_by_comparator, value_as_cell(comparator));
    RepeatedCall call = { comparator, vm->top_frame, (Frame *)vm_free_registers(vm) };
    return vm_check_stack(vm) && values_sort(vm, values, count, precedes_by_closure, &call);
}

static bool precedes_as_string(Vm *vm, Value later, Value earlier, const void *unused)
{
    const String *first = value_as_string(later), *second = value_as_string(earlier);
    if (string_has_quick_prefix(first) && string_has_quick_prefix(second)
        && string_quick_prefix(first) != string_quick_prefix(second))
        return string_quick_prefix(first) < string_quick_prefix(second);
    return text_compare(string_text(first), string_text(second)) < 0;
}

typedef struct KeyedValue {
    Value key, value;
} KeyedValue;

static bool precedes_by_key(Vm *vm, Value later, Value earlier, const void *context)
{
    const KeyedValue *keyed = context;
    return precedes_as_string(
        vm, keyed[value_as_int32(later)].key, keyed[value_as_int32(earlier)].key, NULL);
}

// Sorting by digits: a radix sort orders the strings by a few code units, those just past what they
// all share, and then each run that agrees on those is sorted likewise.

enum {
    MIN_COUNT_FOR_DIGITS = 48,
    MAX_COUNT_FOR_DIGITS = 1 << 20,
    MAX_DIGIT_LEVELS = 8,
    MAX_SKIPPED_UNITS = 256,
};

typedef struct DigitSorter {
    const KeyedValue *keyed; // If the values are positions in this, and not strings themselves.
    // Each word holds a string's digits above its position in the run.
    uint64_t *words, *spare_words;
    Value *spare_values;
} DigitSorter;

static ALWAYS_INLINE Text key_text(const DigitSorter *sorter, Value value)
{
    return string_text(
        value_as_string(sorter->keyed ? sorter->keyed[value_as_int32(value)].key : value));
}

// How far from `start` all the strings are known to agree.
static uint32_t shared_prefix_end(
    const DigitSorter *sorter, const Value *values, uint32_t count, uint32_t start)
{
    Text first = key_text(sorter, values[0]);
    uint32_t end = MIN(first.length, start + MAX_SKIPPED_UNITS);
    for (uint32_t index = 1; index < count && end > start; index++) {
        Text text = key_text(sorter, values[index]);
        uint32_t agreed = start;
        while (agreed < MIN(end, text.length) && text_at(text, agreed) == text_at(first, agreed))
            agreed++;
        end = agreed;
    }
    return MAX(end, start);
}

// Four bytes of code units. Past its end a string reads as zeros.
static ALWAYS_INLINE uint32_t digits_at(Text text, uint32_t start, bool is_wide)
{
    if (!is_wide && start + 4 <= text.length)
        return __builtin_bswap32(load_four_bytes(text.latin1 + start));
    uint32_t digits = 0;
    for (uint32_t index = start; index < start + (4u >> is_wide); index++)
        digits = digits << (8 << is_wide) | (index < text.length ? text_at(text, index) : 0);
    return digits;
}

// A stable sort by their upper halves. Returns whichever of the two arrays ends up sorted.
static uint64_t *sort_words(Vm *vm, uint64_t *words, uint64_t *spare, uint32_t count)
{
    for (unsigned shift = 32; shift < 64; shift += 8) {
        uint32_t starts[256] = { 0 };
        TRY(bulk_poll(vm));
        for (uint32_t index = 0; index < count; index++)
            starts[(uint8_t)(words[index] >> shift)]++;
        if (starts[(uint8_t)(words[0] >> shift)] == count)
            continue;
        for (uint32_t digit = 0, start = 0; digit < COUNT_OF(starts); digit++) {
            start += starts[digit];
            starts[digit] = start - starts[digit];
        }
        for (uint32_t index = 0; index < count; index++)
            spare[starts[(uint8_t)(words[index] >> shift)]++] = words[index];
        uint64_t *sorted = spare;
        spare = words;
        words = sorted;
    }
    return words;
}

// The strings agree before `start`. The sorter's arrays are those for this run.
static bool sort_by_digits(
    Vm *vm, DigitSorter sorter, Value *values, uint32_t count, uint32_t start, uint32_t level)
{
    if (count < MIN_COUNT_FOR_DIGITS || level == MAX_DIGIT_LEVELS)
        return values_sort(
            vm, values, count, sorter.keyed ? precedes_by_key : precedes_as_string, sorter.keyed);
    start = shared_prefix_end(&sorter, values, count, start);
    bool is_wide = false, goes_on = false;
    for (uint32_t index = 0; index < count; index++) {
        Text text = key_text(&sorter, values[index]);
        is_wide |= text.is_wide;
        goes_on |= text.length > start;
    }
    if (!goes_on)
        return sort_by_digits(vm, sorter, values, count, start, MAX_DIGIT_LEVELS);
    for (uint32_t index = 0; index < count; index++)
        sorter.words[index]
            = (uint64_t)digits_at(key_text(&sorter, values[index]), start, is_wide) << 32 | index;
    const uint64_t *sorted = TRY(sort_words(vm, sorter.words, sorter.spare_words, count));
    // Nothing can collect while the values are only in the spare block, which is not scanned.
    memcpy(sorter.spare_values, values, count * sizeof(Value));
    for (uint32_t index = 0; index < count; index++)
        values[index] = sorter.spare_values[(uint32_t)sorted[index]];
    heap_write_barrier_range(vm, values, count * sizeof(Value));
    for (uint32_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && sorted[end] >> 32 == sorted[first] >> 32;)
            end++;
        DigitSorter inner = { sorter.keyed, sorter.words + first, sorter.spare_words + first,
            sorter.spare_values };
        if (end - first > 1)
            TRY(sort_by_digits(
                vm, inner, values + first, end - first, start + (4u >> is_wide), level + 1));
    }
    return true;
}

// The values are flat strings, or else positions in `keyed`.
static bool sort_strings(Vm *vm, Value *values, uint32_t count, const KeyedValue *keyed)
{
    DigitSorter sorter = { .keyed = keyed };
    if (count < MIN_COUNT_FOR_DIGITS || count > MAX_COUNT_FOR_DIGITS)
        return sort_by_digits(vm, sorter, values, count, 0, MAX_DIGIT_LEVELS);
    sorter.words = TRY(heap_try_allocate_bytes(vm, (uint64_t)count * 3 * sizeof(uint64_t)));
    sorter.spare_words = sorter.words + count;
    sorter.spare_values = sorter.spare_words + count;
    return sort_by_digits(vm, sorter, values, count, 0, 0);
}

// Converts each value once, and sorts their positions.
static bool sort_by_string_keys(Vm *vm, Value *values, uint32_t count)
{
    KeyedValue *keyed = TRY(heap_try_allocate(vm, (uint64_t)count * sizeof(KeyedValue)));
    for (uint32_t index = 0; index < count; index++) {
        TRY(vm_poll(vm));
        String *key = TRY(to_flat_string(vm, values[index]));
        HEAP_SET(keyed[index], (KeyedValue) { value_from_cell(key), values[index] });
        values[index] = value_from_int32((int32_t)index);
    }
    TRY(sort_strings(vm, values, count, keyed));
    for (uint32_t index = 0; index < count; index++)
        element_write(vm, &values[index], keyed[value_as_int32(values[index])].value);
    return true;
}

static bool sort_defined(Vm *vm, Value *values, uint32_t count, Value comparator)
{
    if (count < 2)
        return true;
    if (comparator != VALUE_UNDEFINED)
        return sort_by_comparator(vm, values, count, comparator);
    for (uint32_t index = 0; index < count; index++) {
        if (!value_is_string(values[index]))
            return sort_by_string_keys(vm, values, count);
        TRY(string_flatten(vm, value_as_string(values[index])));
    }
    return sort_strings(vm, values, count, NULL);
}

// Undefined goes last, and is never compared.
static bool sort_elements(Vm *vm, Elements *elements, Value comparator)
{
    uint32_t defined_count = 0;
    for (uint32_t index = 0; index < elements->length; index++) {
        Value value = elements->values[index];
        elements->values[index] = VALUE_UNDEFINED;
        if (value != VALUE_UNDEFINED)
            element_write(vm, &elements->values[defined_count++], value);
    }
    return sort_defined(vm, elements->values, defined_count, comparator);
}

static Value comparator_from_arguments(Vm *vm, const Arguments *args)
{
    Value comparator = argument(args, 0);
    if (comparator != VALUE_UNDEFINED)
        TRY(require_callable(vm, comparator));
    return comparator;
}

// ECMA-262 #sec-array.prototype.sort
Value array_prototype_sort(Vm *vm, const Arguments *args)
{
    Value comparator = TRY(comparator_from_arguments(vm, args));
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    Elements *elements = plain_elements(vm, array.object);
    uint64_t least_count
        = elements ? elements->length : MIN(array.length, object_unbroken_length(array.object));
    Array *sorted = TRY(array_create(vm, (uint32_t)least_count));
    bool is_copied = elements && elements->length <= BULK_CHUNK;
    if (is_copied) {
        Value *copies = sorted->elements.values;
        uint32_t count = 0;
        for (uint32_t index = 0; index < elements->length; index++)
            count += (copies[count] = elements->values[index]) != VALUE_EMPTY;
        heap_write_barrier_range(vm, copies, count * sizeof(Value));
        sorted->elements.length = count;
    }
    for (uint64_t index = 0; !is_copied && index < array.length; index++) {
        Value value = TRY(element_get_if_present(vm, array.object, index));
        if (value)
            TRY(array_push(vm, sorted, value));
        else
            index += holes_to_skip(vm, array.object, index, FORWARD, array.length - 1 - index);
    }
    TRY(sort_elements(vm, &sorted->elements, comparator));

    uint64_t index = 0;
    if (is_copied && array_like_elements(vm, array)) {
        index = sorted->elements.length;
        values_copy(vm, elements->values, sorted->elements.values, (size_t)index);
    }
    for (; index < sorted->elements.length; index++)
        TRY(element_set(vm, array.object, index, sorted->elements.values[index]));
    for (; index < array.length; index++) {
        TRY(element_set(vm, array.object, index, VALUE_EMPTY));
        index += holes_to_skip(vm, array.object, index, FORWARD, array.length - 1 - index);
    }
    return value_from_cell(array.object);
}

// ECMA-262 #sec-array.prototype.tosorted
Value array_prototype_to_sorted(Vm *vm, const Arguments *args)
{
    Value comparator = TRY(comparator_from_arguments(vm, args));
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    Array *result = TRY(array_create_to_fill(vm, array.length));
    TRY(array_fill_from(vm, result, 0, array.length, array.object, 0));
    TRY(sort_elements(vm, &result->elements, comparator));
    return value_from_cell(result);
}
