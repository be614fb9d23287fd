// Converts runs of elements from one type that holds numbers to another.
#pragma once

#include "runtime/kernels/steps.h"
#include "runtime/objects/element_types.h"

typedef enum ConversionRule {
    CONVERT_AS_STANDARD, // As an assignment does.
    CONVERT_SATURATING, // Integers truncate toward zero and stop at their limits. NaN becomes 0.
    CONVERT_TO_TRUTH, // 0 for a zero, otherwise 1.
    CONVERSION_RULE_COUNT,
} ConversionRule;

typedef struct ElementConversion {
    ConversionRule rule;
    ElementType to, from;
} ElementConversion;

// The ranges do not overlap. Throws nothing, and does not poll.
void kernel_convert(
    Vm *vm, const ElementConversion *conversion, void *to, const void *from, size_t count);

enum { MAX_RECIPE_LENGTH = 4 };

// A load, steps on the accumulator alone, and a store.
typedef struct Recipe {
    unsigned count;
    uint8_t steps[MAX_RECIPE_LENGTH];
} Recipe;

// These serve the element types below ELEMENT_float16.
Recipe conversion_recipe(const ElementConversion *conversion);
Step element_load_step(ElementType type);
Step element_store_step(ElementType type);

static inline LaneKind element_lane_kind(ElementType type)
{
    return type == ELEMENT_float64 ? LANES_DOUBLE
        : type == ELEMENT_float32  ? LANES_FLOAT
                                   : LANES_WORD;
}
