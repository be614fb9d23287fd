// PerformanceEntry and its two subclasses, and how a mark's or a measure's options make one.
#include "runtime/web/performance_entry.h"

#include "runtime/web/timeline.h"
#include "support/os/clock.h"

#include <math.h>

static Value shown_attribute(Vm *vm, const Object *object, uint32_t index, const char **name)
{
    if (index == ENTRY_ATTRIBUTE_COUNT)
        return VALUE_EMPTY;
    *name = entry_attribute_name(index);
    return entry_attribute(vm, (const PerformanceEntry *)object, index);
}

const ObjectClass performance_entry_class = {
    .name = "PerformanceEntry", .size = sizeof(PerformanceEntry), .shown_attribute = shown_attribute
};

const char *entry_type_name(EntryType type)
{
    return type == ENTRY_MARK ? "mark" : "measure";
}

const char *entry_attribute_name(EntryAttribute attribute)
{
#define AS_NAME_OF_ATTRIBUTE(name) #name,
    static const char names[][sizeof("entryType")]
        = { FOR_EACH_ENTRY_ATTRIBUTE(AS_NAME_OF_ATTRIBUTE) };
    return names[attribute];
}

Value entry_attribute(Vm *vm, const PerformanceEntry *entry, EntryAttribute attribute)
{
    switch (attribute) {
    case ENTRY_ATTRIBUTE_name:
        return value_from_cell(entry->name);
    case ENTRY_ATTRIBUTE_entryType:
        return value_from_cell(string_from_ascii(vm, entry_type_name(entry->type)));
    case ENTRY_ATTRIBUTE_startTime:
        return value_from_number(entry->start_time);
    case ENTRY_ATTRIBUTE_duration:
        return value_from_number(entry->duration);
    default:
        return entry->detail;
    }
}

// WebIDL #js-default-tojson
Value entry_to_plain_object(Vm *vm, const PerformanceEntry *entry)
{
    Object *result = object_create_plain(vm);
    for (EntryAttribute attribute = 0; attribute < ENTRY_ATTRIBUTE_detail; attribute++) {
        TRY(create_data_property(vm, result, key_from_ascii(vm, entry_attribute_name(attribute)),
            entry_attribute(vm, entry, attribute)));
    }
    return value_from_cell(result);
}

double performance_time(const Realm *realm)
{
    return monotonic_milliseconds() - realm->web->time_origin;
}

String *required_entry_text(Vm *vm, const Arguments *args, const char *what)
{
    if (!args->count)
        THROW(TYPE, "The %s is missing", what);
    return to_flat_string(vm, args->values[0]);
}

static PerformanceEntry *entry_create(
    Vm *vm, Value new_target, EntryType type, String *name, Value detail)
{
    Intrinsic prototype = type == ENTRY_MARK ? INTRINSIC_performance_mark_prototype
                                             : INTRINSIC_performance_measure_prototype;
    Structure *structure
        = TRY(structure_from_constructor(vm, new_target, prototype, &performance_entry_class));
    Value copy = detail == VALUE_UNDEFINED ? VALUE_NULL : TRY(structured_clone(vm, detail));
    PerformanceEntry *entry = object_allocate(vm, structure);
    entry->type = type;
    entry->name = name;
    entry->detail = copy;
    return entry;
}

// A DOMHighResTimeStamp, or where it may be one the name of a mark. Undefined if it is left out.
static Value time_option(Vm *vm, Value options, const char *name, bool may_name_mark)
{
    Value given = TRY(dictionary_member(vm, options, name));
    if (given == VALUE_UNDEFINED)
        return given;
    if (may_name_mark && !value_is_number(given))
        return value_from_cell(to_flat_string(vm, given));
    double time = TRY(to_number(vm, given));
    if (!isfinite(time))
        THROW(TYPE, "The option %s must be a finite number, not %V", name, given);
    return value_from_number(time);
}

// User Timing #convert-a-mark-to-a-timestamp
static double to_timestamp(Vm *vm, Value mark)
{
    if (value_is_number(mark)) {
        if (value_as_number(mark) < 0)
            THROW(TYPE, "A time cannot be negative, as %V is", mark);
        return value_as_number(mark);
    }
    const PerformanceEntry *entry = TRY(timeline_latest_mark(vm, value_as_string(mark)));
    if (!entry)
        THROW(SYNTAX, "measure: there is no mark named %V", mark);
    return entry->start_time;
}

// User Timing #the-performancemark-constructor
PerformanceEntry *mark_create(Vm *vm, const Arguments *args)
{
    String *name = TRY(required_entry_text(vm, args, "name of the mark"));
    Value detail = TRY(dictionary_member(vm, argument(args, 1), "detail"));
    Value start = TRY(time_option(vm, argument(args, 1), "startTime", false));
    double start_time
        = start == VALUE_UNDEFINED ? performance_time(vm_realm(vm)) : TRY(to_timestamp(vm, start));
    PerformanceEntry *entry = TRY(entry_create(vm, args->new_target, ENTRY_MARK, name, detail));
    entry->start_time = start_time;
    return entry;
}

// Each is undefined if it was not given.
typedef struct MeasureOptions {
    Value detail, duration, end, start;
} MeasureOptions;

static bool read_measure_options(Vm *vm, const Arguments *args, MeasureOptions *options)
{
    Value given = argument(args, 1);
    bool is_dictionary = value_is_object(given) || value_is_nullish(given);
    Value dictionary = is_dictionary ? given : VALUE_UNDEFINED;
    options->detail = TRY(dictionary_member(vm, dictionary, "detail"));
    options->duration = TRY(time_option(vm, dictionary, "duration", false));
    options->end = TRY(time_option(vm, dictionary, "end", true));
    options->start = TRY(time_option(vm, dictionary, "start", true));
    bool has_start = options->start != VALUE_UNDEFINED, has_end = options->end != VALUE_UNDEFINED;
    bool has_duration = options->duration != VALUE_UNDEFINED;
    bool has_end_mark = argument(args, 2) != VALUE_UNDEFINED;
    if (!is_dictionary)
        options->start = value_from_cell(TRY(to_flat_string(vm, given)));
    if (has_end_mark)
        options->end = value_from_cell(TRY(to_flat_string(vm, args->values[2])));

    if (!has_start && !has_end && !has_duration && options->detail == VALUE_UNDEFINED)
        return true;
    if (has_end_mark)
        THROW(TYPE, "measure takes options or an end mark, but not both");
    if (!has_start && !has_end)
        THROW(TYPE, "measure: the options need a start or an end");
    if (has_start && has_end && has_duration)
        THROW(TYPE, "measure: the options cannot have all of start, end and duration");
    return true;
}

// User Timing #measure-method
PerformanceEntry *measure_create(Vm *vm, const Arguments *args)
{
    String *name = TRY(required_entry_text(vm, args, "name of the measure"));
    MeasureOptions options;
    TRY(read_measure_options(vm, args, &options));
    double start = 0, end;
    if (options.end != VALUE_UNDEFINED) {
        end = TRY(to_timestamp(vm, options.end));
    } else if (options.duration != VALUE_UNDEFINED) {
        end = TRY(to_timestamp(vm, options.start));
        end += TRY(to_timestamp(vm, options.duration));
    } else {
        end = performance_time(vm_realm(vm));
    }
    if (options.start != VALUE_UNDEFINED)
        start = TRY(to_timestamp(vm, options.start));
    else if (options.duration != VALUE_UNDEFINED)
        start = end - TRY(to_timestamp(vm, options.duration));

    PerformanceEntry *entry
        = TRY(entry_create(vm, VALUE_UNDEFINED, ENTRY_MEASURE, name, options.detail));
    entry->start_time = start;
    entry->duration = end - start;
    return entry;
}

static Value entry_prototype_attribute(Vm *vm, const Arguments *args)
{
    const PerformanceEntry *entry = TRY(this_of_class(vm, args, &performance_entry_class));
    return entry_attribute(vm, entry, callee_variant(args));
}

static Value entry_prototype_to_json(Vm *vm, const Arguments *args)
{
    return entry_to_plain_object(vm, TRY(this_of_class(vm, args, &performance_entry_class)));
}

static Value mark_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    return value_from_cell(mark_create(vm, args));
}

static Value refuse_construction(Vm *vm, const Arguments *args)
{
    THROW(TYPE, "This class cannot be constructed: use performance.mark or performance.measure");
}

#define ATTRIBUTE_GETTER(name) \
    BUILTIN_GETTER(#name, entry_prototype_attribute, .variant = ENTRY_ATTRIBUTE_##name, \
        ATTRIBUTES(PROPERTY_ENUMERABLE | PROPERTY_CONFIGURABLE))

static const BuiltinProperty entry_prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(performance_entry_constructor),
    ATTRIBUTE_GETTER(name),
    ATTRIBUTE_GETTER(entryType),
    ATTRIBUTE_GETTER(startTime),
    ATTRIBUTE_GETTER(duration),
    BUILTIN_METHOD("toJSON", 0, entry_prototype_to_json),
    BUILTIN_TAG("PerformanceEntry"),
};
const BuiltinObject builtin_performance_entry_prototype
    = { BUILTIN_PROPERTIES(entry_prototype_rows) };

static const BuiltinProperty entry_constructor_rows[]
    = { BUILTIN_PROTOTYPE(performance_entry_prototype) };
const BuiltinObject builtin_performance_entry_constructor = {
    BUILTIN_PROPERTIES(entry_constructor_rows),
    .name = "PerformanceEntry",
    .call = refuse_construction,
    .is_constructor = true,
};

// clang-format off
#define DEFINE_ENTRY_SUBCLASS(type, class_name, constructor, length_) \
    static const BuiltinProperty type##_prototype_rows[] = { \
        BUILTIN_CONSTRUCTOR(performance_##type##_constructor), \
        ATTRIBUTE_GETTER(detail), \
        BUILTIN_TAG(class_name), \
    }; \
    const BuiltinObject builtin_performance_##type##_prototype = { \
        BUILTIN_PROPERTIES(type##_prototype_rows), \
        .inherits = INTRINSIC_performance_entry_prototype, \
    }; \
    static const BuiltinProperty type##_constructor_rows[] \
        = { BUILTIN_PROTOTYPE(performance_##type##_prototype) }; \
    const BuiltinObject builtin_performance_##type##_constructor = { \
        BUILTIN_PROPERTIES(type##_constructor_rows), \
        .inherits = INTRINSIC_performance_entry_constructor, \
        .name = (class_name), \
        .length = (length_), \
        .call = (constructor), \
        .is_constructor = true, \
    }
// clang-format on

DEFINE_ENTRY_SUBCLASS(mark, "PerformanceMark", mark_constructor, 1);
DEFINE_ENTRY_SUBCLASS(measure, "PerformanceMeasure", refuse_construction, 0);
