// Says which steps make up each conversion.
#include "runtime/kernels/conversion.h"

// How each type is loaded and stored, and which step limits each kind of lane to it.
static const struct {
    uint8_t load, store, saturate[LANE_KIND_COUNT];
} element_steps[ELEMENT_float16] = {
#define SMALL(type, store) \
    { \
        STEP_load_##type, STEP_store_##store, \
        { \
            STEP_saturate_word_##type, STEP_saturate_float_##type, STEP_saturate_double_##type \
        } \
    }
    [ELEMENT_int8] = SMALL(int8, byte),
    [ELEMENT_uint8] = SMALL(uint8, byte),
    [ELEMENT_uint8_clamped] = SMALL(uint8, byte),
    [ELEMENT_int16] = SMALL(int16, short),
    [ELEMENT_uint16] = SMALL(uint16, short),
    [ELEMENT_int32] = { STEP_load_word, STEP_store_word,
        { 0, STEP_saturate_float_int32, STEP_saturate_double_int32 } },
    [ELEMENT_uint32] = { STEP_load_word, STEP_store_word,
        { STEP_saturate_word_uint32, 0, STEP_saturate_double_uint32 } },
    [ELEMENT_float32] = { STEP_load_float, STEP_store_float, { 0 } },
    [ELEMENT_float64] = { STEP_load_double, STEP_store_double, { 0 } },
};

Step element_load_step(ElementType type)
{
    return element_steps[type].load;
}

Step element_store_step(ElementType type)
{
    return element_steps[type].store;
}

static void add_step(Recipe *recipe, Step step)
{
    recipe->steps[recipe->count++] = (uint8_t)step;
}

static void convert_to_real(Recipe *recipe, ElementType to, ElementType from)
{
    if (from == ELEMENT_uint32) {
        add_step(recipe, STEP_unsigned_to_double);
        from = ELEMENT_float64;
    }
    if (!element_is_float(from))
        add_step(recipe, to == ELEMENT_float32 ? STEP_word_to_float : STEP_word_to_double);
    else if (to != from)
        add_step(recipe, to == ELEMENT_float32 ? STEP_double_to_float : STEP_float_to_double);
}

static void saturate(Recipe *recipe, ElementType to, ElementType from)
{
    if (to == from)
        return;
    if (from == ELEMENT_uint32)
        add_step(recipe, STEP_saturate_unsigned_int32);
    if (from == ELEMENT_float32 && to == ELEMENT_uint32) {
        add_step(recipe, STEP_float_to_double);
        from = ELEMENT_float64;
    }
    if (element_is_float(from) || to != ELEMENT_int32)
        add_step(recipe, element_steps[to].saturate[element_lane_kind(from)]);
}

static void convert_as_standard(Recipe *recipe, ElementType to, ElementType from)
{
    if (to == ELEMENT_uint8_clamped && element_is_float(from)) {
        add_step(recipe, STEP_OF_KIND(clamp, element_lane_kind(from)));
    } else if (to == ELEMENT_uint8_clamped) {
        saturate(recipe, to, from);
    } else if (element_is_float(from)) {
        convert_to_real(recipe, ELEMENT_float64, from);
        add_step(recipe, STEP_wrap_double);
    }
}

Recipe conversion_recipe(const ElementConversion *conversion)
{
    ElementType to = conversion->to, from = conversion->from;
    Recipe recipe = { 0 };
    add_step(&recipe, element_load_step(from));
    if (conversion->rule == CONVERT_TO_TRUTH) {
        add_step(&recipe, STEP_OF_KIND(nonzero, element_lane_kind(from)));
        if (element_is_float(to))
            convert_to_real(&recipe, to, ELEMENT_int32);
    } else if (element_is_float(to)) {
        convert_to_real(&recipe, to, from);
    } else if (conversion->rule == CONVERT_SATURATING) {
        saturate(&recipe, to, from);
    } else {
        convert_as_standard(&recipe, to, from);
    }
    if (recipe.steps[recipe.count - 1] == STEP_saturate_float_uint8)
        recipe.steps[recipe.count - 1] = STEP_store_float_as_uint8;
    else
        add_step(&recipe, element_store_step(to));
    return recipe;
}
