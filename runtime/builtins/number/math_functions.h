// The functions of Math that have vector forms, for callers that already have numbers.
#pragma once

#include "runtime/execution/profile.h"

// For abs, ceil, floor, fround, imul, max, min, round, sqrt and trunc.
double math_apply(FastCall function, double first, double second);
