// What a host needs from buffers: sharing between VMs, and waitAsync.
#pragma once

#include "runtime/objects/array_buffer.h"

// Returns a new reference to a SharedArrayBuffer's memory, for any thread to use; or a TypeError.
SharedMemory *shared_array_buffer_export(Vm *vm, Value buffer);

// An event loop goes on while this holds: some waitAsync may yet time out, or be notified by
// another thread.
bool async_waits_are_pending(const Vm *vm);

// Fulfils the promises of the waits that have ended. If none has, it first blocks until one does or
// until the deadline, on the clock of support/os/clock.h. Returns false on termination.
bool async_waits_settle(Vm *vm, double deadline);
