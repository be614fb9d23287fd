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
