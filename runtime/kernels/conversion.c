// Runs a conversion: as a chain of stencils if the tiers have one, and otherwise by calling the
// same steps, each over a block of elements.
#include "runtime/kernels/conversion.h"

#include "runtime/kernels/conversion_steps.h"
#include "runtime/vm.h"

enum { BLOCK_LENGTH = 128 };

typedef void (*BlockStep)(Lanes *block, size_t iterations, ElementStream stream);

#define AS_FUNCTION(name) \
    static void block_##name(Lanes *block, size_t iterations, ElementStream stream) \
    { \
        for (size_t index = 0; index < iterations; index++) { \
            StepState step \
                = { block[index], .operand = (char *)&stream, .index = index * LANE_COUNT }; \
            step_##name(&step); \
            block[index] = step.a; \
        } \
    }
FOR_EACH_CONVERSION_STEP(AS_FUNCTION)

#define AS_ENTRY(name) [STEP_##name] = block_##name,
static const BlockStep block_steps[] = { FOR_EACH_CONVERSION_STEP(AS_ENTRY) };

static void convert_block(const Recipe *recipe, void *to, const void *from, size_t iterations)
{
    Lanes block[BLOCK_LENGTH / LANE_COUNT];
    for (unsigned index = 0; index < recipe->count; index++)
        block_steps[recipe->steps[index]](
            block, iterations, (ElementStream) { index ? to : (char *)from, 0 });
}

static void convert_directly(
    const ElementConversion *conversion, char *to, const char *from, size_t count)
{
    Recipe recipe = conversion_recipe(conversion);
    size_t to_size = element_size(conversion->to), from_size = element_size(conversion->from);
    while (count >= LANE_COUNT) {
        size_t length = MIN(count, BLOCK_LENGTH) / LANE_COUNT * LANE_COUNT;
        convert_block(&recipe, to, from, length / LANE_COUNT);
        to += length * to_size;
        from += length * from_size;
        count -= length;
    }
    if (count) {
        double source[LANE_COUNT] = { 0 }, target[LANE_COUNT];
        memcpy(source, from, count * from_size);
        convert_block(&recipe, target, source, 1);
        memcpy(to, target, count * to_size);
    }
}

// No step knows half-precision floats, so they go by way of doubles, which hold every element.
static void convert_through_doubles(
    Vm *vm, const ElementConversion *conversion, char *to, const char *from, size_t count)
{
    for (size_t done = 0; done < count; done += BLOCK_LENGTH) {
        double numbers[BLOCK_LENGTH], results[BLOCK_LENGTH];
        size_t length = MIN(count - done, BLOCK_LENGTH);
        char *target = to + done * element_size(conversion->to);
        bool is_to_half = conversion->to == ELEMENT_float16;
        elements_convert(ELEMENT_float64, numbers, conversion->from,
            from + done * element_size(conversion->from), length);
        ElementConversion rest
            = { conversion->rule, is_to_half ? ELEMENT_float64 : conversion->to, ELEMENT_float64 };
        kernel_convert(vm, &rest, is_to_half ? (void *)results : target, numbers, length);
        if (is_to_half)
            elements_convert(ELEMENT_float16, target, ELEMENT_float64, results, length);
    }
}

void kernel_convert(
    Vm *vm, const ElementConversion *conversion, void *to, const void *from, size_t count)
{
    if (conversion->to == ELEMENT_float16 || conversion->from == ELEMENT_float16)
        convert_through_doubles(vm, conversion, to, from, count);
    else if (!vm->tiers.convert || !vm->tiers.convert(vm, conversion, to, from, count))
        convert_directly(conversion, to, from, count);
}
