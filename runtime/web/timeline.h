// The performance entries that the running realm has recorded.
#pragma once

#include "runtime/web/performance_entry.h"

// A set of entry types has the bit 1 << type for each.
enum { ALL_ENTRY_TYPES = (1 << ENTRY_TYPE_COUNT) - 1 };

// All of these can throw for lack of memory. A name of NULL stands for every name.
bool timeline_record(Vm *vm, PerformanceEntry *entry);
bool timeline_clear(Vm *vm, EntryType type, String *name);

// By start time, and then in the order in which they were recorded.
Array *timeline_list(Vm *vm, uint32_t types, String *name);

// The last that was recorded under the name, or NULL.
const PerformanceEntry *timeline_latest_mark(Vm *vm, String *name);
