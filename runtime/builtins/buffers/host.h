// What a host needs from buffers: its own memory in them, sharing between VMs, and waitAsync.
#pragma once

#include "runtime/objects/array_buffer.h"

// The buffer uses the bytes in place. Unless this throws, the methods, which may be NULL, finalize
// the resource once no buffer uses them.
ArrayBuffer *array_buffer_from_host(
    Vm *vm, void *bytes, size_t size, const WeakMethods *methods, void *resource);

// Gives a new reference to a SharedArrayBuffer's memory, for any thread to use; or a TypeError.
SharedMemory *shared_array_buffer_export(Vm *vm, Value buffer);
// A SharedArrayBuffer of the running realm, with a reference of its own. Can throw.
ArrayBuffer *shared_array_buffer_import(Vm *vm, SharedMemory *memory);
void shared_memory_release(SharedMemory *memory);

// An event loop goes on while this holds: some waitAsync may yet time out, or be notified by
// another thread.
bool async_waits_are_pending(const Vm *vm);

// Fulfils the promises of the waits that have ended. If none has, it first blocks until one does or
// until the deadline, on the clock of support/os/clock.h. Gives false on termination.
bool async_waits_settle(Vm *vm, double deadline);
