// setTimeout and its relatives. A VM has one queue, which its host drives.
#pragma once

#include "runtime/realm.h"

enum { TIMER_ONCE, TIMER_REPEATING };

Value global_set_timer(Vm *vm, const Arguments *args);
Value global_clear_timer(Vm *vm, const Arguments *args);

// On the clock of support/os/clock.h; infinity if no timer is set.
double timers_next_due(const Vm *vm);

// Calls the earliest timer if it is due. Returns false if that throws.
bool timers_run_next(Vm *vm);

// Never fails.
void timers_clear_realm(Vm *vm, const Realm *realm);
