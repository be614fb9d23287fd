// Keeps performance entries by type and name, so that no operation visits ones it does not concern.
#include "runtime/web/timeline.h"

#include "runtime/builtins/array/merge_sort.h"

struct Timeline {
    OrderedTable by_name[ENTRY_TYPE_COUNT]; // Each value is an Array that no script sees.
    uint64_t last_sequence;
};

static Timeline *running_timeline(Vm *vm)
{
    WebRealm *web = vm_realm(vm)->web;
    if (!web->timeline) {
        HEAP_SET(web->timeline, HEAP_NEW(Timeline));
        for (EntryType type = 0; type < ENTRY_TYPE_COUNT; type++)
            web->timeline->by_name[type].entry_size = MAP_ENTRY_SIZE;
    }
    return web->timeline;
}

static Array *entries_named(Vm *vm, EntryType type, String *name)
{
    const TableEntry *found
        = table_find(vm, &running_timeline(vm)->by_name[type], value_from_cell(name));
    return found ? value_as_cell(found->value) : NULL;
}

bool timeline_record(Vm *vm, PerformanceEntry *entry)
{
    Timeline *timeline = running_timeline(vm);
    entry->sequence = ++timeline->last_sequence;
    Value recorded = value_from_cell(entry);
    Array *entries = TRY(entries_named(vm, entry->type, entry->name));
    if (entries)
        return array_push(vm, entries, recorded);
    entries = TRY(array_from_values(vm, &recorded, 1));
    return table_set(vm, &timeline->by_name[entry->type], value_from_cell(entry->name),
        value_from_cell(entries));
}

bool timeline_clear(Vm *vm, EntryType type, String *name)
{
    OrderedTable *by_name = &running_timeline(vm)->by_name[type];
    if (name)
        TRY(table_delete(vm, by_name, value_from_cell(name)));
    else
        table_clear(by_name);
    return true;
}

const PerformanceEntry *timeline_latest_mark(Vm *vm, String *name)
{
    const Array *marks = entries_named(vm, ENTRY_MARK, name);
    return marks ? value_as_cell(marks->elements.values[marks->elements.length - 1]) : NULL;
}

static bool append_entries(Vm *vm, Array *list, const Array *entries)
{
    for (uint32_t index = 0; entries && index < entries->elements.length; index++) {
        TRY(vm_poll(vm));
        TRY(array_push(vm, list, entries->elements.values[index]));
    }
    return true;
}

static bool append_entries_of_type(Vm *vm, Array *list, EntryType type, String *name)
{
    if (name)
        return append_entries(vm, list, TRY(entries_named(vm, type, name)));
    OrderedTable *by_name = &running_timeline(vm)->by_name[type];
    TableCursor cursor = { 0 };
    for (const TableEntry *named; (named = table_next(by_name, &cursor));)
        TRY(append_entries(vm, list, value_as_cell(named->value)));
    return true;
}

static bool entry_precedes(Vm *vm, Value later, Value earlier, const void *context)
{
    const PerformanceEntry *left = value_as_cell(later), *right = value_as_cell(earlier);
    return left->start_time < right->start_time
        || (left->start_time == right->start_time && left->sequence < right->sequence);
}

// Performance Timeline #filter-buffer-map-by-name-and-type
Array *timeline_list(Vm *vm, uint32_t types, String *name)
{
    Array *list = array_create(vm, 0);
    for (EntryType type = 0; type < ENTRY_TYPE_COUNT; type++) {
        if (types & 1u << type)
            TRY(append_entries_of_type(vm, list, type, name));
    }
    if (list->elements.length > 1)
        TRY(values_sort(vm, list->elements.values, list->elements.length, entry_precedes, NULL));
    return list;
}
