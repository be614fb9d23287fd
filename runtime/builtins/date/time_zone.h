// The system's time zone.
#pragma once

#include "runtime/vm.h"

// In milliseconds east of UTC, at a valid time value. None of these throws.
int32_t time_zone_offset(Vm *vm, double time);

// ECMA-262 #sec-utc-t. Takes any number, and gives NaN for one that is far out of range.
double time_zone_to_utc(Vm *vm, double local_time);

// Such as "CET", or "" if there is none.
const char *time_zone_abbreviation(double time);
