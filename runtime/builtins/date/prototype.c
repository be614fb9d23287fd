// Date.prototype.
#include "runtime/builtins/date/date.h"

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/time_zone.h"
#include "runtime/builtins/known_functions.h"

#include <math.h>

// A getter's or setter's variant is a DateField with these flags.
enum { FIELD_MASK = 7, IN_UTC = 8, SINCE_1900 = 16 };

static const DateParts *parts_for_variant(Vm *vm, double time, int variant, DateParts *spare)
{
    if (!(variant & IN_UTC))
        return time_zone_local_parts(vm, time);
    time_split(time, spare);
    return spare;
}

static ALWAYS_INLINE Date *this_date(Vm *vm, const Arguments *args)
{
    return LIKELY(value_has_class(args->this_value, &date_class))
        ? value_as_cell(args->this_value)
        : this_of_class(vm, args, &date_class);
}

// ECMA-262 #sec-date.prototype.getdate and its like
static Value date_prototype_get_field(Vm *vm, const Arguments *args)
{
    Date *date = TRY(this_date(vm, args));
    if (isnan(date->time))
        return VALUE_NAN;
    int variant = callee_variant(args);
    DateParts spare;
    int32_t field
        = parts_for_variant(vm, date->time, variant, &spare)->fields[variant & FIELD_MASK];
    return value_from_int32(variant & SINCE_1900 ? field - 1900 : field);
}

static Value try_local_field(Vm *vm, Value receiver, DateField field)
{
    if (!value_has_class(receiver, &date_class))
        return VALUE_EMPTY;
    double time = ((const Date *)value_as_cell(receiver))->time;
    return isnan(time) ? VALUE_NAN
                       : value_from_int32(time_zone_local_parts(vm, time)->fields[field]);
}

#define AS_PROBE(unused, field) \
    METHOD_PROBE(date_get_FIELD_##field) \
    { \
        return try_local_field(vm, receiver, FIELD_##field); \
    }
FOR_EACH_DATE_GETTER(AS_PROBE, _)

static Value set_time_in_zone(Vm *vm, Date *date, int variant, double time)
{
    date->time = time_clip(variant & IN_UTC ? time : time_zone_to_utc(vm, time));
    return value_from_number(date->time);
}

// In milliseconds. Changing one of these fields only moves the time by a multiple.
static const int32_t field_units[] = { [FIELD_DAY] = MS_PER_DAY,
    [FIELD_HOUR] = 60 * MS_PER_MINUTE,
    [FIELD_MINUTE] = MS_PER_MINUTE,
    [FIELD_SECOND] = 1000,
    [FIELD_MILLISECOND] = 1 };

// ECMA-262 #sec-date.prototype.setdate and its like. Each takes as many fields as its length.
static Value date_prototype_set_fields(Vm *vm, const Arguments *args)
{
    Date *date = TRY(this_date(vm, args));
    double time = date->time;
    int variant = callee_variant(args);
    DateField first = variant & FIELD_MASK;
    uint32_t length = ((const NativeFunction *)value_as_cell(args->callee))->length;
    uint32_t given_count = MAX(MIN(args->count, length), 1);
    double fields[SETTABLE_FIELD_COUNT];
    for (uint32_t i = 0; i < given_count; i++)
        fields[first + i] = TRY(to_number(vm, argument(args, i)));
    if (isnan(time) && first != FIELD_YEAR)
        return VALUE_NAN;

    // Only now, since a conversion can call a host that changes the zone.
    DateParts spare;
    const DateParts *parts = isnan(time) ? parts_for_variant(vm, 0, IN_UTC, &spare)
                                         : parts_for_variant(vm, time, variant, &spare);
    if (first >= FIELD_DAY && given_count == 1 && fabs(fields[first]) < 1e6)
        return set_time_in_zone(vm, date, variant,
            time + (variant & IN_UTC ? 0 : time_zone_offset(vm, time))
                + (double)((int32_t)fields[first] - parts->fields[first]) * field_units[first]);
    for (uint32_t i = 0; i < SETTABLE_FIELD_COUNT; i++) {
        if (i < first || i >= first + given_count)
            fields[i] = parts->fields[i];
    }
    if (variant & SINCE_1900)
        fields[FIELD_YEAR] = make_full_year(fields[FIELD_YEAR]);
    return set_time_in_zone(vm, date, variant, time_from_fields(fields));
}

// ECMA-262 #sec-date.prototype.gettime
static Value date_prototype_get_time(Vm *vm, const Arguments *args)
{
    Date *date = TRY(this_date(vm, args));
    return value_from_number(date->time);
}

METHOD_PROBE(date_get_time)
{
    return value_has_class(receiver, &date_class)
        ? value_from_number(((const Date *)value_as_cell(receiver))->time)
        : VALUE_EMPTY;
}

// ECMA-262 #sec-date.prototype.settime
static Value date_prototype_set_time(Vm *vm, const Arguments *args)
{
    Date *date = TRY(this_date(vm, args));
    date->time = time_clip(TRY(to_number(vm, argument(args, 0))));
    return value_from_number(date->time);
}

// ECMA-262 #sec-date.prototype.gettimezoneoffset
static Value date_prototype_get_timezone_offset(Vm *vm, const Arguments *args)
{
    Date *date = TRY(this_date(vm, args));
    if (isnan(date->time))
        return VALUE_NAN;
    return value_from_number((double)-time_zone_offset(vm, date->time) / MS_PER_MINUTE);
}

// ECMA-262 #sec-date.prototype.tostring and its like. The variant is a DateFormat.
static Value date_prototype_format(Vm *vm, const Arguments *args)
{
    Date *date = TRY(this_date(vm, args));
    if (isnan(date->time) && callee_variant(args) == FORMAT_ISO)
        THROW(RANGE, "Invalid time value: an invalid Date has no ISO form");
    return value_from_cell(date_format(vm, date->time, callee_variant(args)));
}

// ECMA-262 #sec-date.prototype.tojson
static Value date_prototype_to_json(Vm *vm, const Arguments *args)
{
    Value object = value_from_cell(TRY(to_object(vm, args->this_value)));
    Value time = TRY(to_primitive(vm, object, HINT_NUMBER));
    if (value_is_number(time) && !isfinite(value_as_number(time)))
        return VALUE_NULL;
    return invoke(vm, object, KEY(toISOString), 0, NULL);
}

// ECMA-262 #sec-date.prototype-%symbol.toprimitive%
static Value date_prototype_to_primitive(Vm *vm, const Arguments *args)
{
    Object *object = TRY(require_object(vm, args->this_value));
    Value hint = argument(args, 0);
    if (value_is_string(hint)) {
        PropertyKey name = TRY(key_from_string(vm, value_as_string(hint)));
        if (key_equals(name, KEY(number)))
            return ordinary_to_primitive(vm, object, HINT_NUMBER);
        if (key_equals(name, KEY(string)) || key_equals(name, KEY(default)))
            return ordinary_to_primitive(vm, object, HINT_STRING);
    }
    THROW(TYPE, "The hint must be \"default\", \"number\" or \"string\", not %V", hint);
}

// clang-format off
#define GETTERS(name, field) \
    BUILTIN_METHOD("get" name, 0, date_prototype_get_field, .variant = field, \
        .known = BUILTIN_date_get_##field), \
    BUILTIN_METHOD("getUTC" name, 0, date_prototype_get_field, .variant = field | IN_UTC)
#define GETTERS_AND_SETTERS(name, field, length) \
    GETTERS(name, field), \
    BUILTIN_METHOD("set" name, length, date_prototype_set_fields, .variant = field), \
    BUILTIN_METHOD("setUTC" name, length, date_prototype_set_fields, .variant = field | IN_UTC)
#define FORMATTER(name, format) BUILTIN_METHOD(name, 0, date_prototype_format, .variant = format)
// clang-format on

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(date_constructor),
    GETTERS_AND_SETTERS("FullYear", FIELD_YEAR, 3),
    GETTERS_AND_SETTERS("Month", FIELD_MONTH, 2),
    GETTERS_AND_SETTERS("Date", FIELD_DAY, 1),
    GETTERS_AND_SETTERS("Hours", FIELD_HOUR, 4),
    GETTERS_AND_SETTERS("Minutes", FIELD_MINUTE, 3),
    GETTERS_AND_SETTERS("Seconds", FIELD_SECOND, 2),
    GETTERS_AND_SETTERS("Milliseconds", FIELD_MILLISECOND, 1),
    GETTERS("Day", FIELD_WEEKDAY),
    BUILTIN_METHOD("getYear", 0, date_prototype_get_field, .variant = FIELD_YEAR | SINCE_1900),
    BUILTIN_METHOD("setYear", 1, date_prototype_set_fields, .variant = FIELD_YEAR | SINCE_1900),
    BUILTIN_METHOD("getTime", 0, date_prototype_get_time, .known = BUILTIN_date_get_time),
    BUILTIN_METHOD("setTime", 1, date_prototype_set_time),
    BUILTIN_METHOD("getTimezoneOffset", 0, date_prototype_get_timezone_offset),
    FORMATTER("toString", FORMAT_DATE | FORMAT_TIME),
    FORMATTER("toDateString", FORMAT_DATE),
    FORMATTER("toTimeString", FORMAT_TIME),
    FORMATTER("toLocaleString", FORMAT_LOCALE | FORMAT_DATE | FORMAT_TIME),
    FORMATTER("toLocaleDateString", FORMAT_LOCALE | FORMAT_DATE),
    FORMATTER("toLocaleTimeString", FORMAT_LOCALE | FORMAT_TIME),
    FORMATTER("toISOString", FORMAT_ISO),
    FORMATTER("toUTCString", FORMAT_UTC),
    BUILTIN_ALIAS("toGMTString", date_prototype, "toUTCString"),
    BUILTIN_METHOD("toJSON", 1, date_prototype_to_json),
    BUILTIN_METHOD("valueOf", 0, date_prototype_get_time),
    BUILTIN_METHOD("@toPrimitive", 1, date_prototype_to_primitive, CONFIGURABLE),
};
const BuiltinObject builtin_date_prototype = { BUILTIN_PROPERTIES(prototype_rows) };
