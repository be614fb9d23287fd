// The functions of Math, on doubles, that the C library lacks or defines otherwise.
#pragma once

double math_cube_root(double number);
double math_leading_zeros(double number);
double math_round_half_up(double number);
double math_round_to_float16(double number);
double math_round_to_float32(double number);
double math_sign_of(double number);

double math_hypotenuse(double first, double second);
double math_maximum(double first, double second);
double math_minimum(double first, double second);
double math_multiply_int32(double first, double second);
