// Arithmetic on time values, in the proleptic Gregorian calendar.
#pragma once

#include "support/compiler.h"

#define MS_PER_MINUTE 60000
#define MS_PER_DAY 86400000
#define MAX_TIME_VALUE 8.64e15

typedef enum DateField {
    FIELD_YEAR,
    FIELD_MONTH, // From 0.
    FIELD_DAY, // From 1.
    FIELD_HOUR,
    FIELD_MINUTE,
    FIELD_SECOND,
    FIELD_MILLISECOND,
    FIELD_WEEKDAY, // From 0, which is Sunday. Derived, so not among the settable fields.
    SETTABLE_FIELD_COUNT = FIELD_WEEKDAY,
} DateField;

typedef struct DateParts {
    int32_t fields[FIELD_WEEKDAY + 1];
} DateParts;

extern const char month_names[12][10], weekday_names[7][10];

// The time is a valid time value, give or take a zone's offset.
void time_split(double time, DateParts *parts);

static inline DateParts time_to_parts(double time)
{
    DateParts parts;
    time_split(time, &parts);
    return parts;
}

// ECMA-262 #sec-makedate over MakeDay and MakeTime. Fields may be out of range; the result may be
// NaN.
double time_from_fields(const double fields[SETTABLE_FIELD_COUNT]);

// ECMA-262 #sec-timeclip
double time_clip(double time);

// ECMA-262 #sec-makefullyear
double make_full_year(double year);
