// Boehm GC's set-up, and the running of one full collection.
//
// If the engine starts Boehm GC, no thread is registered with it but the one that collects, and so
// none is stopped. If the host or another copy of the engine has, or when either of them collects,
// every VM is held for the whole of the marking.
#pragma once

#include "runtime/heap/heap.h"

// Once.
void collector_start(void);

// Whether its collections mark while the VMs run.
bool collector_is_concurrent(void);

// For the thread whose turn it is to collect, with any VM that it has locked parked. It does
// nothing while the host has disabled collection. A routine one leaves busy VMs their nurseries.
void collector_collect(bool is_routine);

// During concurrent marking: a pause gives up Boehm GC's lock, so that VMs can allocate.
void collector_begin_pause(void);
void collector_end_pause(void);
void collector_pause_if_awaited(void);

// No thread starts a collection between these. The last takes no lock, for a forked child.
void collector_disable(void);
void collector_enable(void);
void collector_enable_in_child(void);
