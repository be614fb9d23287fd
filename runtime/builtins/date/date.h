// Date objects, and their conversions to and from text.
#pragma once

#include "runtime/objects/object.h"

typedef struct Date {
    Object object;
    double time; // A time value, or NaN.
} Date;

extern const ObjectClass date_class;

typedef enum DateFormat {
    FORMAT_DATE = 1,
    FORMAT_TIME = 2,
    FORMAT_LOCALE = 4, // With either of the above: as in the United States.
    FORMAT_UTC = 8,
    FORMAT_ISO = 16,
} DateFormat;

// Never fails. NaN gives "Invalid Date".
String *date_format(Vm *vm, double time, DateFormat format);

// Returns a time value or NaN. Never throws.
double date_parse(Vm *vm, Text text);
