// Sorting typed arrays: by radix, unless there is a comparator.
#include "runtime/builtins/array/merge_sort.h"
#include "runtime/builtins/buffers/views.h"
#include "runtime/limits/bulk.h"

#include <stdlib.h>

enum { MAX_INSERTION_LENGTH = 64, DIGIT_COUNT = 256 };

// How to turn an element's bits into a key whose unsigned order is the element's.
typedef struct KeyFormat {
    uint64_t sign; // Zero for an unsigned type.
    uint64_t infinity; // Zero for an integer type.
} KeyFormat;

static KeyFormat key_format(Vm *vm, ElementType type)
{
#define AS_IS_SIGNED(name, c_type, ...) (c_type) - 1 < 1,
    static const bool is_signed[] = { FOR_EACH_TYPED_ARRAY(AS_IS_SIGNED) };
    uint64_t sign = (uint64_t)1 << (element_size(type) * 8 - 1);
    if (element_is_float(type))
        return (KeyFormat) { sign, element_encode(vm, type, value_from_double(__builtin_inf())) };
    return (KeyFormat) { is_signed[type] ? sign : 0, 0 };
}

static ALWAYS_INLINE uint64_t key_from_bits(KeyFormat format, uint64_t bits)
{
    uint64_t magnitude = bits & ~format.sign;
    if (!format.infinity)
        return bits ^ format.sign;
    // Every NaN counts as positive, which puts it last.
    return magnitude == bits || magnitude > format.infinity ? magnitude | format.sign
                                                            : ~bits & (format.sign - 1);
}

static ALWAYS_INLINE uint64_t bits_from_key(KeyFormat format, uint64_t key)
{
    return format.infinity && !(key & format.sign) ? ~key : key ^ format.sign;
}

static ALWAYS_INLINE void sort_by_insertion(
    uint8_t *data, size_t length, size_t size, KeyFormat format)
{
    uint64_t keys[MAX_INSERTION_LENGTH];
    for (size_t index = 0; index < length; index++) {
        uint64_t key = key_from_bits(format, bits_load(data + index * size, size));
        size_t hole = index;
        for (; hole && keys[hole - 1] > key; hole--)
            keys[hole] = keys[hole - 1];
        keys[hole] = key;
    }
    for (size_t index = 0; index < length; index++)
        bits_store(data + index * size, size, bits_from_key(format, keys[index]));
}

// Only a long sort is ever stopped. The position is in elements or in bytes.
static ALWAYS_INLINE bool may_continue(Vm *vm, size_t position)
{
    return position % BULK_CHUNK || !position || bulk_poll(vm);
}

// Orders the keys by one of their bytes. Returns false, and moves nothing, if all have the same.
static ALWAYS_INLINE bool radix_pass(
    Vm *vm, uint8_t *to, const uint8_t *from, size_t length, size_t size, size_t byte)
{
    uint32_t starts[DIGIT_COUNT] = { 0 };
    for (size_t index = 0; index < length && may_continue(vm, index); index++)
        starts[from[index * size + byte]]++;
    if (vm->is_terminating || starts[from[byte]] == length)
        return false;
    for (uint32_t digit = 0, total = 0; digit < DIGIT_COUNT; digit++) {
        total += starts[digit];
        starts[digit] = total - starts[digit];
    }
    for (size_t index = 0; index < length && may_continue(vm, index); index++)
        memcpy(to + starts[from[index * size + byte]]++ * size, from + index * size, size);
    return true;
}

// `keys` may be `data`, unless another thread can write to that, or a stop could leave keys in it.
static ALWAYS_INLINE void sort_by_radix(Vm *vm, uint8_t *data, uint8_t *keys, uint8_t *spare,
    size_t length, size_t size, KeyFormat format)
{
    for (size_t at = 0; at < length * size && may_continue(vm, at); at += size)
        bits_store(keys + at, size, key_from_bits(format, bits_load(data + at, size)));
    for (size_t byte = 0; byte < size && !vm->is_terminating; byte++) {
        if (radix_pass(vm, spare, keys, length, size, byte)) {
            uint8_t *sorted = spare;
            spare = keys;
            keys = sorted;
        }
    }
    if (vm->is_terminating)
        return;
    for (size_t at = 0; at < length * size && may_continue(vm, at); at += size)
        bits_store(data + at, size, bits_from_key(format, bits_load(keys + at, size)));
}

static bool sort_numerically(Vm *vm, TypedArray *array)
{
    ElementType type = typed_array_type(array);
    KeyFormat format = key_format(vm, type);
    size_t length = array->length, byte_length = length * element_size(type);
    if (length <= MAX_INSERTION_LENGTH) {
        WITH_CONSTANT_SIZE(element_size(type), sort_by_insertion(array->data, length, size, format))
        return true;
    }
    bool sorts_copy = byte_length > BULK_CHUNK || (array->buffer && array->buffer->shared);
    size_t spare_size = sorts_copy ? 2 * byte_length : byte_length;
    TRY(heap_has_room(vm, spare_size));
    uint8_t *spare = malloc(spare_size);
    if (!spare)
        return throw_out_of_memory(vm);
    uint8_t *keys = sorts_copy ? spare + byte_length : array->data;
    WITH_CONSTANT_SIZE(
        element_size(type), sort_by_radix(vm, array->data, keys, spare, length, size, format))
    free(spare);
    return !vm->is_terminating;
}

static bool comparator_precedes(Vm *vm, Value later, Value earlier, const void *comparator)
{
    Value order = TRY(CALL(*(const Value *)comparator, VALUE_UNDEFINED, earlier, later));
    return to_number(vm, order) > 0;
}

static bool sort_with_comparator(Vm *vm, TypedArray *array, Value comparator)
{
    uint32_t length = array->length;
    Value *values = TRY(heap_try_allocate(vm, (uint64_t)length * sizeof(Value)));
    for (uint32_t index = 0; index < length && TRY(vm_poll(vm)); index++)
        element_write(vm, &values[index], typed_array_load(vm, array, index));
    TRY(values_sort(vm, values, length, comparator_precedes, &comparator));
    for (uint32_t index = 0; index < length && TRY(vm_poll(vm)); index++)
        typed_array_store(vm, array, index, values[index]);
    return true;
}

// ECMA-262 #sec-%typedarray%.prototype.sort and #sec-%typedarray%.prototype.tosorted
Value typed_array_prototype_sort(Vm *vm, const Arguments *args)
{
    Value comparator = argument(args, 0);
    if (comparator != VALUE_UNDEFINED)
        TRY(require_callable(vm, comparator));
    TypedArray *array = TRY(require_valid_typed_array(vm, args->this_value));
    if (callee_variant(args) == ON_A_COPY)
        array = TRY(typed_array_clone(vm, array, array->length));
    TRY(comparator == VALUE_UNDEFINED ? sort_numerically(vm, array)
                                      : sort_with_comparator(vm, array, comparator));
    return value_from_cell(array);
}
