// Names machine code for Linux perf.
#pragma once

#include "runtime/profiling/announcements.h"

// If the map cannot be written, this says so in the log and turns the option off.
void perf_map_add(Vm *vm, const CodeAnnouncement *announcement, const FunctionLabel *label);
