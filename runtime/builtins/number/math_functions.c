// The functions of Math, on doubles, that the C library lacks or defines otherwise.
#include "runtime/builtins/number/math_functions.h"

#include "runtime/builtins/builtin.h"

#include <math.h>

// The C library's result can be an ulp off even for an exact cube; a Newton step mends that.
double math_cube_root(double number)
{
    double root = cbrt(number);
    if (!isnormal(number))
        return root;
    return root - (root - number / (root * root)) / 3;
}

// ECMA-262 #sec-math.clz32
double math_leading_zeros(double number)
{
    uint32_t bits = (uint32_t)double_to_int32(number);
    return bits ? __builtin_clz(bits) : 32;
}

double math_round_half_up(double number)
{
    double above = ceil(number);
    return above - 0.5 > number ? above - 1 : above;
}

double math_round_to_float16(double number)
{
    return float16_to_double(float16_from_double(number));
}

double math_round_to_float32(double number)
{
    return (float)number;
}

double math_sign_of(double number)
{
    return number > 0 ? 1 : number < 0 ? -1 : number;
}

// C lets a signalling NaN outweigh an infinity, and a typed array can hold one.
double math_hypotenuse(double first, double second)
{
    return isinf(first) || isinf(second) ? INFINITY : hypot(first, second);
}

double math_maximum(double first, double second)
{
    return second > first || isnan(second) || (second == first && !signbit(second)) ? second
                                                                                    : first;
}

double math_minimum(double first, double second)
{
    return second < first || isnan(second) || (second == first && signbit(second)) ? second : first;
}

double math_multiply_int32(double first, double second)
{
    return (int32_t)((uint32_t)double_to_int32(first) * (uint32_t)double_to_int32(second));
}
