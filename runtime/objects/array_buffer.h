// The memory behind ArrayBuffers and SharedArrayBuffers.
#pragma once

#include "runtime/objects/object.h"
#include "support/os/threads.h"

typedef struct TypedArray TypedArray;
typedef struct WaitLink WaitLink;

#define MAX_BYTE_LENGTH MIN((uint64_t)1 << 34, SIZE_MAX / 2)

enum {
    // So that no view that tracks a buffer's length can outgrow MAX_TYPED_ARRAY_LENGTH.
    MAX_RESIZED_BYTE_LENGTH = INT32_MAX,
    // Up to this, bytes are on the collected heap and need no finalizer.
    MAX_COLLECTED_BYTE_LENGTH = 64 << 10,
};

// It never moves: a growable one has all its room from the start.
typedef struct SharedMemory {
    size_t reference_count, byte_length; // Both atomic.
    size_t max_byte_length;
    bool is_growable;
    // Atomic. Another thread may have it. A word, since GCC 12 cannot exchange a byte on RISC-V.
    uint32_t is_exported;
    uint32_t private_wait_count; // Pending calls of waitAsync, until it is exported.
    Mutex mutex; // Guards the waiters.
    WaitLink *wait_queues;
    _Alignas(sizeof(uint64_t)) uint8_t bytes[]; // As 64-bit atomic operations need.
} SharedMemory;

typedef struct ArrayBuffer {
    Object object;
    uint8_t *data; // NULL once detached, and never before.
    size_t byte_length; // See array_buffer_length.
    size_t max_byte_length, capacity; // If resizable.
    void *owner; // If the bytes are outside the heap: the cell whose death frees them.
    const void *lent_storage; // Keeps alive the bytes that a host last saw, even once detached.
    SharedMemory *shared;
    TypedArray **views; // Weak: the collector clears the dead ones.
    uint32_t view_count, view_capacity;
    bool is_resizable;
} ArrayBuffer;

extern const ObjectClass array_buffer_class, shared_array_buffer_class;

static inline bool value_is_buffer(Value value)
{
    return value_has_class(value, &array_buffer_class)
        || value_has_class(value, &shared_array_buffer_class);
}

static inline size_t array_buffer_length(const ArrayBuffer *buffer)
{
    return buffer->shared ? __atomic_load_n(&buffer->shared->byte_length, __ATOMIC_SEQ_CST)
                          : buffer->byte_length;
}

#define NOT_RESIZABLE UINT64_MAX

// Zeroed; shared if the structure's class is. Throws a RangeError if it is too large.
ArrayBuffer *array_buffer_create(
    Vm *vm, Structure *structure, uint64_t byte_length, uint64_t max_byte_length);

// The buffer uses the bytes in place. Unless this throws, the methods, which may be NULL, finalize
// the resource once no buffer uses them.
ArrayBuffer *array_buffer_from_host(
    Vm *vm, void *bytes, size_t size, const WeakMethods *methods, void *resource);

// A SharedArrayBuffer of the running realm, with a reference of its own. Can throw.
ArrayBuffer *shared_array_buffer_import(Vm *vm, SharedMemory *memory);

// Up to MAX_COLLECTED_BYTE_LENGTH of zeroed bytes on the collected heap. Can throw.
uint8_t *collected_bytes_create(Vm *vm, size_t size);

// For a buffer that is neither shared nor detached. New bytes are zero. Can throw.
bool array_buffer_resize(Vm *vm, ArrayBuffer *buffer, uint64_t byte_length);
// For a buffer that is not shared.
void array_buffer_detach(ArrayBuffer *buffer);
// The heir takes over the bytes. Detach the source before a script sees the heir.
void array_buffer_inherit(Vm *vm, ArrayBuffer *heir, const ArrayBuffer *source);

// From now on the view's `data` and `length` follow the buffer. Can throw.
bool array_buffer_add_view(Vm *vm, ArrayBuffer *buffer, TypedArray *view);
void array_buffer_after_resize(Vm *vm, ArrayBuffer *buffer); // Updates the views.

// These two throw and return false.
bool require_attached(Vm *vm, const ArrayBuffer *buffer);
bool require_byte_length(Vm *vm, uint64_t byte_length, uint64_t max_byte_length);

void shared_memory_retain(SharedMemory *memory);
void shared_memory_release(SharedMemory *memory);
