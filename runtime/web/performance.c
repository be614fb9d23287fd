// The performance object: a monotonic clock, and named moments on it.
#include "runtime/web/web.h"
#include "support/clock.h"

static double elapsed_in(const Realm *realm)
{
    return monotonic_milliseconds() - realm->web->time_origin;
}

static Value performance_now(Vm *vm, const Arguments *args)
{
    return value_from_number(elapsed_in(vm_realm(vm)));
}

static Value compute_time_origin(Vm *vm, Realm *realm, int variant)
{
    return value_from_number(clock_milliseconds(CLOCK_REALTIME) - elapsed_in(realm));
}

static Value entry_create(Vm *vm, Value name, const char *type, double start, double end)
{
    static const char keys[][10] = { "name", "entryType", "startTime", "duration" };
    const Value values[] = { name, value_from_cell(string_from_ascii(vm, type)),
        value_from_number(start), value_from_number(end - start) };
    Object *entry = object_create_plain(vm);
    for (size_t index = 0; index < COUNT_OF(keys); index++)
        TRY(create_data_property(vm, entry, key_from_ascii(vm, keys[index]), values[index]));
    return value_from_cell(entry);
}

static Value performance_mark(Vm *vm, const Arguments *args)
{
    Value name = value_from_cell(TRY(to_string(vm, argument(args, 0))));
    double now = elapsed_in(vm_realm(vm));
    TRY(table_add(vm, &vm_realm(vm)->web->marks, name))->value = value_from_number(now);
    return entry_create(vm, name, "mark", now, now);
}

static double time_of_mark(Vm *vm, Value name, double if_undefined)
{
    if (name == VALUE_UNDEFINED)
        return if_undefined;
    const TableEntry *mark
        = TRY(table_find(vm, &vm_realm(vm)->web->marks, value_from_cell(TRY(to_string(vm, name)))));
    if (!mark)
        THROW(SYNTAX, "measure: there is no mark named %V", name);
    return value_as_number(mark->value);
}

static Value performance_measure(Vm *vm, const Arguments *args)
{
    Value name = value_from_cell(TRY(to_string(vm, argument(args, 0))));
    double start = TRY(time_of_mark(vm, argument(args, 1), 0));
    double end = TRY(time_of_mark(vm, argument(args, 2), elapsed_in(vm_realm(vm))));
    return entry_create(vm, name, "measure", start, end);
}

static const BuiltinProperty rows[] = {
    BUILTIN_METHOD("now", 0, performance_now),
    BUILTIN_METHOD("mark", 1, performance_mark),
    BUILTIN_METHOD("measure", 1, performance_measure),
    BUILTIN_COMPUTED("timeOrigin", compute_time_origin, CONFIGURABLE),
    BUILTIN_TAG("Performance"),
};
const BuiltinObject builtin_performance = { BUILTIN_PROPERTIES(rows) };
