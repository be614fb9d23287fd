// The performance object: a monotonic clock, and the methods of User Timing.
#include "runtime/web/timeline.h"
#include "support/os/clock.h"

static Value performance_now(Vm *vm, const Arguments *args)
{
    return value_from_number(performance_time(vm_realm(vm)));
}

static Value compute_time_origin(Vm *vm, Realm *realm, int variant)
{
    WebRealm *web = realm->web;
    if (!web->wall_time_origin)
        web->wall_time_origin = wall_clock_milliseconds() - performance_time(realm);
    return value_from_number(web->wall_time_origin);
}

static Value performance_to_json(Vm *vm, const Arguments *args)
{
    Object *result = object_create_plain(vm);
    TRY(create_data_property(
        vm, result, key_from_ascii(vm, "timeOrigin"), compute_time_origin(vm, vm_realm(vm), 0)));
    return value_from_cell(result);
}

// User Timing #mark-method and #measure-method. The variant is an EntryType, as in the next.
static Value performance_record(Vm *vm, const Arguments *args)
{
    PerformanceEntry *entry = TRY(
        callee_variant(args) == ENTRY_MARK ? mark_create(vm, args) : measure_create(vm, args));
    TRY(timeline_record(vm, entry));
    return value_from_cell(entry);
}

// User Timing #clearmarks-method and #clearmeasures-method
static Value performance_clear(Vm *vm, const Arguments *args)
{
    String *name
        = argument(args, 0) == VALUE_UNDEFINED ? NULL : TRY(to_flat_string(vm, args->values[0]));
    TRY(timeline_clear(vm, callee_variant(args), name));
    return VALUE_UNDEFINED;
}

// A set of one type, or of none.
static uint32_t entry_types_named(Vm *vm, String *name)
{
    for (EntryType type = 0; type < ENTRY_TYPE_COUNT; type++) {
        if (TRY(string_equals(vm, name, string_from_ascii(vm, entry_type_name(type)))))
            return 1u << type;
    }
    return 0;
}

// Performance Timeline #getentries-method
static Value performance_get_entries(Vm *vm, const Arguments *args)
{
    return value_from_cell(timeline_list(vm, ALL_ENTRY_TYPES, NULL));
}

// Performance Timeline #getentriesbytype-method
static Value performance_get_entries_by_type(Vm *vm, const Arguments *args)
{
    String *type = TRY(required_entry_text(vm, args, "type of the entries"));
    return value_from_cell(timeline_list(vm, TRY(entry_types_named(vm, type)), NULL));
}

// Performance Timeline #getentriesbyname-method
static Value performance_get_entries_by_name(Vm *vm, const Arguments *args)
{
    String *name = TRY(required_entry_text(vm, args, "name of the entries"));
    uint32_t types = argument(args, 1) == VALUE_UNDEFINED
        ? ALL_ENTRY_TYPES
        : TRY(entry_types_named(vm, TRY(to_flat_string(vm, args->values[1]))));
    return value_from_cell(timeline_list(vm, types, name));
}

static const BuiltinProperty rows[] = {
    BUILTIN_METHOD("now", 0, performance_now),
    BUILTIN_METHOD("mark", 1, performance_record, .variant = ENTRY_MARK),
    BUILTIN_METHOD("measure", 1, performance_record, .variant = ENTRY_MEASURE),
    BUILTIN_METHOD("clearMarks", 0, performance_clear, .variant = ENTRY_MARK),
    BUILTIN_METHOD("clearMeasures", 0, performance_clear, .variant = ENTRY_MEASURE),
    BUILTIN_METHOD("getEntries", 0, performance_get_entries),
    BUILTIN_METHOD("getEntriesByType", 1, performance_get_entries_by_type),
    BUILTIN_METHOD("getEntriesByName", 1, performance_get_entries_by_name),
    BUILTIN_METHOD("toJSON", 0, performance_to_json),
    BUILTIN_COMPUTED("timeOrigin", compute_time_origin, CONFIGURABLE),
    BUILTIN_TAG("Performance"),
};
const BuiltinObject builtin_performance = { BUILTIN_PROPERTIES(rows) };
