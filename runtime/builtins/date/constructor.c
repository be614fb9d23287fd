// The Date constructor and its own functions.
#include "runtime/builtins/date/date.h"

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/time_zone.h"
#include "support/os/clock.h"

const ObjectClass date_class = { .name = "Date", .size = sizeof(Date) };

static double current_time(void)
{
    WallTime now = wall_clock_now();
    int64_t milliseconds = now.seconds * 1000 + now.nanoseconds / 1000000;
    return (double)milliseconds;
}

static double time_from_arguments(Vm *vm, const Arguments *args)
{
    double fields[SETTABLE_FIELD_COUNT] = { [FIELD_YEAR] = __builtin_nan(""), [FIELD_DAY] = 1 };
    for (uint32_t i = 0; i < MIN(args->count, SETTABLE_FIELD_COUNT); i++)
        fields[i] = TRY(to_number(vm, args->values[i]));
    fields[FIELD_YEAR] = make_full_year(fields[FIELD_YEAR]);
    return time_from_fields(fields);
}

static double time_from_string(Vm *vm, Value value)
{
    String *string = TRY(to_flat_string(vm, value));
    return date_parse(vm, string_text(string));
}

static double time_for_new_date(Vm *vm, const Arguments *args)
{
    if (!args->count)
        return current_time();
    if (args->count > 1) {
        double local_time = TRY(time_from_arguments(vm, args));
        return time_zone_to_utc(vm, local_time);
    }
    if (value_has_class(args->values[0], &date_class))
        return ((const Date *)value_as_cell(args->values[0]))->time;
    Value primitive = TRY(to_primitive(vm, args->values[0], HINT_DEFAULT));
    return value_is_string(primitive) ? time_from_string(vm, primitive) : to_number(vm, primitive);
}

// ECMA-262 #sec-date
static Value date_constructor(Vm *vm, const Arguments *args)
{
    if (args->new_target == VALUE_UNDEFINED)
        return value_from_cell(date_format(vm, current_time(), FORMAT_DATE | FORMAT_TIME));
    double time = TRY(time_for_new_date(vm, args));
    Structure *structure = TRY(
        structure_from_constructor(vm, args->new_target, INTRINSIC_date_prototype, &date_class));
    Date *date = object_allocate(vm, structure);
    date->time = time_clip(time);
    return value_from_cell(date);
}

// ECMA-262 #sec-date.now
static Value date_constructor_now(Vm *vm, const Arguments *args)
{
    return value_from_double(current_time());
}

// ECMA-262 #sec-date.parse
static Value date_constructor_parse(Vm *vm, const Arguments *args)
{
    return value_from_number(TRY(time_from_string(vm, argument(args, 0))));
}

// ECMA-262 #sec-date.utc
static Value date_constructor_utc(Vm *vm, const Arguments *args)
{
    return value_from_number(time_clip(TRY(time_from_arguments(vm, args))));
}

static const BuiltinProperty constructor_rows[] = {
    BUILTIN_PROTOTYPE(date_prototype),
    BUILTIN_METHOD("now", 0, date_constructor_now),
    BUILTIN_METHOD("parse", 1, date_constructor_parse),
    BUILTIN_METHOD("UTC", 7, date_constructor_utc),
};
const BuiltinObject builtin_date_constructor = { BUILTIN_PROPERTIES(constructor_rows),
    .name = "Date", .length = 7, .call = date_constructor, .is_constructor = true };
