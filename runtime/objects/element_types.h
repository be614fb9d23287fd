// The element types of typed arrays, and how values turn into their bits and back.
#pragma once

#include "runtime/value.h"

#define AS_ELEMENT_TYPE(name, ...) ELEMENT_##name,
typedef enum ElementType { FOR_EACH_TYPED_ARRAY(AS_ELEMENT_TYPE) ELEMENT_TYPE_COUNT } ElementType;
#undef AS_ELEMENT_TYPE

static ALWAYS_INLINE size_t element_size(ElementType type)
{
#define AS_SIZE(name, c_type, ...) sizeof(c_type),
    static const uint8_t sizes[] = { FOR_EACH_TYPED_ARRAY(AS_SIZE) };
#undef AS_SIZE
    return sizes[type];
}

static ALWAYS_INLINE bool element_is_bigint(ElementType type)
{
    return type == ELEMENT_bigint64 || type == ELEMENT_biguint64;
}

static ALWAYS_INLINE bool element_is_float(ElementType type)
{
    return type == ELEMENT_float16 || type == ELEMENT_float32 || type == ELEMENT_float64;
}

// An element's bits, zero-extended. The address need not be aligned.
static ALWAYS_INLINE uint64_t bits_load(const void *address, size_t size)
{
    uint64_t bits = 0;
    memcpy(&bits, address, size);
    return bits;
}

static ALWAYS_INLINE void bits_store(void *address, size_t size, uint64_t bits)
{
    memcpy(address, &bits, size);
}

_Static_assert(
    __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "an element is the low bytes of its bits");

// Runs the statement with `size` as a constant, which is 1, 2, 4 or 8.
// clang-format off
#define WITH_CONSTANT_SIZE(variable_size, statement) \
    switch (variable_size) { \
    case 1: { enum { size = 1 }; statement; } break; \
    case 2: { enum { size = 2 }; statement; } break; \
    case 4: { enum { size = 4 }; statement; } break; \
    default: { enum { size = 8 }; statement; } break; \
    }
// clang-format on

// ECMA-262 #sec-numerictorawbytes, after ToNumber or ToBigInt, which can throw. Bits above the
// element's size are arbitrary.
uint64_t element_encode(Vm *vm, ElementType type, Value value);
// ECMA-262 #sec-rawbytestonumeric
Value element_decode(Vm *vm, ElementType type, uint64_t bits);

uint64_t element_load_bits(ElementType type, const void *address);
void element_store_bits(ElementType type, void *address, uint64_t bits);

// Whether copying bytes gives the same elements as converting them would.
bool elements_share_bits(ElementType target, ElementType source);

// Between types that hold numbers. The ranges do not overlap.
void elements_convert(ElementType target_type, void *target, ElementType source_type,
    const void *source, size_t count);

// For a type that holds numbers. Stops at the first value that is not one, and gives its index.
size_t elements_store_numbers(ElementType type, void *target, const Value *values, size_t count);
// The other way round.
void elements_load_numbers(ElementType type, Value *values, const void *source, size_t count);
