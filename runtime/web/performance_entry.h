// The marks and measures of User Timing.
#pragma once

#include "runtime/web/web.h"

typedef enum EntryType { ENTRY_MARK, ENTRY_MEASURE, ENTRY_TYPE_COUNT } EntryType;

#define FOR_EACH_ENTRY_ATTRIBUTE(X) X(name) X(entryType) X(startTime) X(duration) X(detail)

#define AS_ENTRY_ATTRIBUTE(name) ENTRY_ATTRIBUTE_##name,
typedef enum EntryAttribute {
    FOR_EACH_ENTRY_ATTRIBUTE(AS_ENTRY_ATTRIBUTE) ENTRY_ATTRIBUTE_COUNT
} EntryAttribute;
#undef AS_ENTRY_ATTRIBUTE

typedef struct PerformanceEntry {
    Object object;
    EntryType type;
    String *name;
    double start_time, duration;
    Value detail;
    uint64_t sequence; // Its place among all that the timeline has recorded.
} PerformanceEntry;

extern const ObjectClass performance_entry_class;

// None of these fails.
const char *entry_type_name(EntryType type);
const char *entry_attribute_name(EntryAttribute attribute);
Value entry_attribute(Vm *vm, const PerformanceEntry *entry, EntryAttribute attribute);

// What toJSON gives: a plain object with all but the detail. Can throw.
Value entry_to_plain_object(Vm *vm, const PerformanceEntry *entry);

// Milliseconds since the realm's time origin.
double performance_time(const Realm *realm);

// Each takes the arguments of the method of that name, and can throw. Neither records the entry.
PerformanceEntry *mark_create(Vm *vm, const Arguments *args);
PerformanceEntry *measure_create(Vm *vm, const Arguments *args);

// The first argument, which must be there, as a flat string. Can throw.
String *required_entry_text(Vm *vm, const Arguments *args, const char *what);
