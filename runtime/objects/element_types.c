// The element types of typed arrays, and how values turn into their bits and back.
#include "runtime/objects/element_types.h"

#include "runtime/operations/bigint.h"
#include "runtime/operations/conversions.h"
#include "runtime/vm.h"

#include <math.h>

static ALWAYS_INLINE uint64_t bits_from_number(ElementType type, double number)
{
    switch (type) {
    case ELEMENT_uint8_clamped:
        return number > 0 ? (number < 255 ? (uint64_t)lrint(number) : 255) : 0;
    case ELEMENT_float16:
        return float16_from_double(number);
    case ELEMENT_float32:
        return bits_load(&(float) { (float)number }, sizeof(float));
    case ELEMENT_float64:
        return double_to_bits(number);
    default:
        return (uint32_t)double_to_int32(number);
    }
}

static ALWAYS_INLINE double number_from_bits(ElementType type, uint64_t bits)
{
    float single;
    switch (type) {
    case ELEMENT_int8:
        return (int8_t)bits;
    case ELEMENT_int16:
        return (int16_t)bits;
    case ELEMENT_int32:
        return (int32_t)bits;
    case ELEMENT_float16:
        return float16_to_double((uint16_t)bits);
    case ELEMENT_float32:
        bits_store(&single, sizeof(single), bits);
        return single;
    case ELEMENT_float64:
        return double_from_bits(bits);
    default:
        return (uint32_t)bits;
    }
}

// Which NaN arithmetic gives depends on the order of its operands, and so on the tier.
static double with_canonical_nan(double number)
{
    return isnan(number) ? double_from_bits(CANONICAL_NAN_BITS) : number;
}

uint64_t element_encode(Vm *vm, ElementType type, Value value)
{
    if (element_is_bigint(type))
        return bigint_to_uint64(TRY(to_bigint(vm, value)));
    return bits_from_number(type, with_canonical_nan(to_number(vm, value)));
}

Value element_decode(Vm *vm, ElementType type, uint64_t bits)
{
    if (type == ELEMENT_bigint64)
        return value_from_cell(bigint_from_int64(vm, (int64_t)bits));
    if (type == ELEMENT_biguint64)
        return value_from_cell(bigint_from_uint64(vm, bits));
    return value_from_number(number_from_bits(type, bits));
}

uint64_t element_load_bits(ElementType type, const void *address)
{
    uint64_t bits;
    WITH_CONSTANT_SIZE(element_size(type), bits = bits_load(address, size))
    return bits;
}

void element_store_bits(ElementType type, void *address, uint64_t bits)
{
    WITH_CONSTANT_SIZE(element_size(type), bits_store(address, size, bits))
}

bool elements_share_bits(ElementType target, ElementType source)
{
    if (element_is_float(target) || element_is_float(source))
        return target == source;
    return element_size(target) == element_size(source)
        && !(target == ELEMENT_uint8_clamped && source == ELEMENT_int8);
}

// Going through a few doubles at a time takes two loops for each type, not one for each pair.
enum { CHUNK_LENGTH = 256 };

static void numbers_load(ElementType type, double *numbers, const uint8_t *source, size_t count)
{
#define AS_LOOP(name, c_type, ...) \
    case ELEMENT_##name: \
        if (element_is_bigint(type)) \
            UNREACHABLE(); \
        for (size_t index = 0; index < count; index++) { \
            uint64_t bits = bits_load(source + index * sizeof(c_type), sizeof(c_type)); \
            numbers[index] = number_from_bits(ELEMENT_##name, bits); \
        } \
        break;
    switch (type) {
        FOR_EACH_TYPED_ARRAY(AS_LOOP)
    default:
        UNREACHABLE();
    }
#undef AS_LOOP
}

static void numbers_store(ElementType type, uint8_t *target, const double *numbers, size_t count)
{
#define AS_LOOP(name, c_type, ...) \
    case ELEMENT_##name: \
        for (size_t index = 0; !element_is_bigint(type) && index < count; index++) { \
            uint64_t bits = bits_from_number(ELEMENT_##name, numbers[index]); \
            bits_store(target + index * sizeof(c_type), sizeof(c_type), bits); \
        } \
        break;
    switch (type) {
        FOR_EACH_TYPED_ARRAY(AS_LOOP)
    default:
        UNREACHABLE();
    }
#undef AS_LOOP
}

void elements_convert(ElementType target_type, void *target, ElementType source_type,
    const void *source, size_t count)
{
    double numbers[CHUNK_LENGTH];
    for (size_t done = 0; done < count; done += CHUNK_LENGTH) {
        size_t length = MIN(count - done, CHUNK_LENGTH);
        numbers_load(source_type, numbers,
            (const uint8_t *)source + done * element_size(source_type), length);
        numbers_store(
            target_type, (uint8_t *)target + done * element_size(target_type), numbers, length);
    }
}

// For a type that wraps around, whose element is an int32's low bytes.
static size_t store_leading_int32s(
    ElementType type, uint8_t *target, const Value *values, size_t count)
{
    size_t index = 0;
    WITH_CONSTANT_SIZE(element_size(type),
        for (; index < count && value_is_int32(values[index]); index++)
            bits_store(target + index * size, size, values[index]))
    return index;
}

size_t elements_store_numbers(ElementType type, void *target, const Value *values, size_t count)
{
    double numbers[CHUNK_LENGTH];
    bool wraps = !element_is_float(type) && type != ELEMENT_uint8_clamped;
    size_t done = wraps ? store_leading_int32s(type, target, values, count) : 0, length;
    if (done == count)
        return done;
    do {
        size_t limit = MIN(count - done, CHUNK_LENGTH);
        for (length = 0; length < limit && value_is_number(values[done + length]); length++)
            numbers[length] = with_canonical_nan(value_as_number(values[done + length]));
        numbers_store(type, (uint8_t *)target + done * element_size(type), numbers, length);
        done += length;
    } while (length == CHUNK_LENGTH);
    return done;
}

void elements_load_numbers(ElementType type, Value *values, const void *source, size_t count)
{
#define AS_LOOP(name, c_type, ...) \
    case ELEMENT_##name: \
        for (size_t index = 0; !element_is_bigint(type) && index < count; index++) { \
            uint64_t bits = bits_load((const c_type *)source + index, sizeof(c_type)); \
            double number = number_from_bits(ELEMENT_##name, bits); \
            values[index] = sizeof(c_type) < sizeof(int32_t) && !element_is_float(type) \
                ? value_from_int32((int32_t)number) \
                : value_from_number(number); \
        } \
        break;
    switch (type) {
        FOR_EACH_TYPED_ARRAY(AS_LOOP)
    default:
        UNREACHABLE();
    }
#undef AS_LOOP
}
