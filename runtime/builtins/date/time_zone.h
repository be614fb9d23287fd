// The system's time zone, which the host may change between calls or in a callback.
#pragma once

#include "runtime/builtins/date/calendar.h"
#include "runtime/vm.h"

// In milliseconds east of UTC, at a valid time value. None of these throws.
int32_t time_zone_offset(Vm *vm, double time);

// ECMA-262 #sec-utc-t. Takes any number, and returns NaN for one that is far out of range.
double time_zone_to_utc(Vm *vm, double local_time);

typedef struct NamedOffset {
    int32_t offset;
    const char *abbreviation; // Such as "CET", or "" if there is none.
} NamedOffset;

// Slower than time_zone_offset.
NamedOffset time_zone_named_offset(Vm *vm, double time);

// The fields of a time value, in local time. They last until the next call of any of these.
const DateParts *time_zone_local_parts(Vm *vm, double time);
