// The primitives of lanes.h that need ARM64's own instructions.
#pragma once

#include <arm_neon.h>

#define HAS_ROUNDING
#define HAS_WORD_EXTREMES

// clang-format off
LANE_FUNCTION bool mask_has_any(Words mask) { return vmaxvq_u32((uint32x4_t)mask); }

LANE_FUNCTION uint8x8_t four_bytes(const char *at) { return (uint8x8_t)vdup_n_u32(LOAD(uint32_t, at)); }
LANE_FUNCTION Words words_load_int8(const char *at) { return (Words)vmovl_s16(vget_low_s16(vmovl_s8((int8x8_t)four_bytes(at)))); }
LANE_FUNCTION Words words_load_uint8(const char *at) { return (Words)vmovl_u16(vget_low_u16(vmovl_u8(four_bytes(at)))); }
LANE_FUNCTION Words words_load_int16(const char *at) { return (Words)vmovl_s16(LOAD(int16x4_t, at)); }
LANE_FUNCTION Words words_load_uint16(const char *at) { return (Words)vmovl_u16(LOAD(uint16x4_t, at)); }
LANE_FUNCTION void words_store_shorts(char *at, Words a) { STORE(int16x4_t, at, vmovn_s32((int32x4_t)a)); }

LANE_FUNCTION Words words_from_floats(Floats a) { return (Words)vcvtq_s32_f32((float32x4_t)a); }
LANE_FUNCTION Words words_lesser(Words a, Words b) { return (Words)vminq_s32((int32x4_t)a, (int32x4_t)b); }
LANE_FUNCTION Words words_greater(Words a, Words b) { return (Words)vmaxq_s32((int32x4_t)a, (int32x4_t)b); }
LANE_FUNCTION Floats floats_sqrt(Floats a) { return (Floats)vsqrtq_f32((float32x4_t)a); }
LANE_FUNCTION Doubles doubles_sqrt(Doubles a) { return (Doubles)vsqrtq_f64((float64x2_t)a); }
LANE_FUNCTION Doubles doubles_floor(Doubles a) { return (Doubles)vrndmq_f64((float64x2_t)a); }
LANE_FUNCTION Doubles doubles_ceil(Doubles a) { return (Doubles)vrndpq_f64((float64x2_t)a); }
LANE_FUNCTION Doubles doubles_trunc(Doubles a) { return (Doubles)vrndq_f64((float64x2_t)a); }
// clang-format on

LANE_FUNCTION void words_store_bytes(char *at, Words a)
{
    int16x4_t shorts = vmovn_s32((int32x4_t)a);
    STORE(int32_t, at, vget_lane_s32((int32x2_t)vmovn_s16(vcombine_s16(shorts, shorts)), 0));
}

LANE_FUNCTION void lanes_widen_words(Lanes *a)
{
    int32x4_t words = (int32x4_t)a->words;
    a->low = (Doubles)vcvtq_f64_s64(vmovl_s32(vget_low_s32(words)));
    a->high = (Doubles)vcvtq_f64_s64(vmovl_high_s32(words));
}

LANE_FUNCTION void lanes_widen_floats(Lanes *a)
{
    float32x4_t floats = (float32x4_t)a->floats;
    a->low = (Doubles)vcvt_f64_f32(vget_low_f32(floats));
    a->high = (Doubles)vcvt_high_f64_f32(floats);
}

LANE_FUNCTION Floats floats_from_doubles(Doubles low, Doubles high)
{
    return (Floats)vcvt_high_f32_f64(vcvt_f32_f64((float64x2_t)low), (float64x2_t)high);
}

LANE_FUNCTION Words words_from_doubles(Doubles low, Doubles high)
{
    return SHUFFLE(vcvtq_s64_f64((float64x2_t)low), vcvtq_s64_f64((float64x2_t)high), ORDER_EVEN);
}
