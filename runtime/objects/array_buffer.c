// The memory behind ArrayBuffers and SharedArrayBuffers.
#include "runtime/objects/array_buffer.h"

#include "runtime/errors.h"
#include "runtime/heap/scheduler.h"
#include "runtime/limits/bulk.h"
#include "runtime/objects/typed_array.h"
#include "support/os/memory.h"

#include <stdlib.h>

const ObjectClass array_buffer_class = { .name = "ArrayBuffer", .size = sizeof(ArrayBuffer) };
const ObjectClass shared_array_buffer_class
    = { .name = "SharedArrayBuffer", .size = sizeof(ArrayBuffer) };

bool require_attached(Vm *vm, const ArrayBuffer *buffer)
{
    if (!buffer->data)
        THROW(TYPE, "The ArrayBuffer has been detached");
    return true;
}

static bool require_at_most(Vm *vm, uint64_t size, uint64_t limit)
{
    if (size > limit) {
        THROW(RANGE, "A buffer of %V bytes is too large: the limit is %V",
            value_from_number((double)size), value_from_number((double)limit));
    }
    return true;
}

bool require_byte_length(Vm *vm, uint64_t byte_length, uint64_t max_byte_length)
{
    if (max_byte_length == NOT_RESIZABLE)
        return require_at_most(vm, byte_length, MAX_BYTE_LENGTH);
    return require_at_most(vm, max_byte_length, MAX_BYTE_LENGTH)
        && require_at_most(vm, byte_length, MIN(max_byte_length, MAX_RESIZED_BYTE_LENGTH));
}

uint8_t *collected_bytes_create(Vm *vm, size_t size)
{
    if (size > HEAP_MAX_SMALL_SIZE)
        return memset(TRY(heap_try_allocate_bytes(vm, size)), 0, size);
    size = MAX(size, 1);
    // Whole granules: the first reads would wait for the masked store that memset may use.
    uint8_t *bytes = heap_allocate_bytes(vm, size);
    size_t last = (size - 1) / HEAP_GRANULE * HEAP_GRANULE;
    memset(bytes, 0, HEAP_GRANULE);
    if (last)
        memset(bytes + HEAP_GRANULE, 0, last);
    return bytes;
}

static void *external_bytes_create(Vm *vm, size_t size)
{
    TRY(heap_has_room(vm, size));
    heap_report_external(vm, size);
    void *bytes = calloc(1, size);
    if (!bytes) {
        heap_collect(vm);
        bytes = calloc(1, size);
    }
    if (!bytes)
        throw_out_of_memory(vm);
    scheduler_note_buffer(memory_block_size(bytes));
    return bytes;
}

// A cell apart from the buffer, so that the bytes can be handed on or dropped.
static void *owner_create(Vm *vm, const WeakMethods *methods, void *resource)
{
    void *owner = heap_allocate(vm, 1);
    return heap_add_weak_holder(vm, owner, methods, resource) ? owner : NULL;
}

static void free_external_bytes(Vm *vm, void *bytes)
{
    scheduler_note_freed_buffer(memory_block_size(bytes));
    free(bytes);
}

// Gives the buffer new, zeroed storage, or leaves it as it was.
static bool buffer_allocate(Vm *vm, ArrayBuffer *buffer, size_t capacity)
{
    static const WeakMethods methods
        = { .finalize = free_external_bytes, .size = memory_block_size, .is_plain = true };
    void *owner = NULL;
    uint8_t *data;
    if (capacity <= MAX_COLLECTED_BYTE_LENGTH) {
        data = TRY(collected_bytes_create(vm, capacity));
    } else {
        data = TRY(external_bytes_create(vm, capacity));
        if (!(owner = owner_create(vm, &methods, data))) {
            free_external_bytes(vm, data);
            return false;
        }
    }
    if (buffer->data)
        TRY(bulk_move(vm, data, buffer->data, MIN(buffer->byte_length, capacity)));
    HEAP_SET(buffer->data, data);
    HEAP_SET(buffer->owner, owner);
    buffer->capacity = capacity;
    return true;
}

ArrayBuffer *array_buffer_from_host(
    Vm *vm, void *bytes, size_t size, const WeakMethods *methods, void *resource)
{
    TRY(require_byte_length(vm, size, NOT_RESIZABLE));
    ArrayBuffer *buffer
        = object_allocate(vm, INTRINSIC_STRUCTURE(array_buffer_prototype, &array_buffer_class));
    buffer->data = bytes ? bytes : collected_bytes_create(vm, 0);
    buffer->byte_length = buffer->capacity = bytes ? size : 0;
    if (methods)
        buffer->owner = TRY(owner_create(vm, methods, resource));
    return buffer;
}

void shared_memory_retain(SharedMemory *memory)
{
    __atomic_add_fetch(&memory->reference_count, 1, __ATOMIC_RELAXED);
}

void shared_memory_release(SharedMemory *memory)
{
    if (__atomic_sub_fetch(&memory->reference_count, 1, __ATOMIC_ACQ_REL))
        return;
    mutex_destroy(&memory->mutex);
    free_external_bytes(NULL, memory);
}

static void release_shared_memory(Vm *vm, void *memory)
{
    shared_memory_release(memory);
}

static ArrayBuffer *shared_buffer_wrap(Vm *vm, Structure *structure, SharedMemory *memory)
{
    static const WeakMethods methods
        = { .finalize = release_shared_memory, .size = memory_block_size, .is_plain = true };
    ArrayBuffer *buffer = object_allocate(vm, structure);
    buffer->owner = TRY(owner_create(vm, &methods, memory));
    shared_memory_retain(memory);
    buffer->shared = memory;
    buffer->data = memory->bytes;
    buffer->is_resizable = memory->is_growable;
    buffer->max_byte_length = memory->max_byte_length;
    return buffer;
}

static ArrayBuffer *shared_buffer_create(
    Vm *vm, Structure *structure, size_t byte_length, uint64_t max_byte_length)
{
    bool is_growable = max_byte_length != NOT_RESIZABLE;
    size_t capacity = is_growable ? MIN(max_byte_length, MAX_RESIZED_BYTE_LENGTH) : byte_length;
    SharedMemory *memory = TRY(external_bytes_create(vm, sizeof(SharedMemory) + capacity));
    memory->reference_count = 1;
    memory->byte_length = byte_length;
    memory->max_byte_length = (size_t)max_byte_length;
    memory->is_growable = is_growable;
    mutex_init(&memory->mutex);
    ArrayBuffer *buffer = shared_buffer_wrap(vm, structure, memory);
    shared_memory_release(memory);
    return buffer;
}

ArrayBuffer *shared_array_buffer_import(Vm *vm, SharedMemory *memory)
{
    return shared_buffer_wrap(
        vm, INTRINSIC_STRUCTURE(shared_array_buffer_prototype, &shared_array_buffer_class), memory);
}

// ECMA-262 #sec-allocatearraybuffer and #sec-allocatesharedarraybuffer
ArrayBuffer *array_buffer_create(
    Vm *vm, Structure *structure, uint64_t byte_length, uint64_t max_byte_length)
{
    TRY(require_byte_length(vm, byte_length, max_byte_length));
    if (structure->object_class == &shared_array_buffer_class)
        return shared_buffer_create(vm, structure, (size_t)byte_length, max_byte_length);
    ArrayBuffer *buffer = object_allocate(vm, structure);
    TRY(buffer_allocate(vm, buffer, (size_t)byte_length));
    buffer->byte_length = (size_t)byte_length;
    buffer->is_resizable = max_byte_length != NOT_RESIZABLE;
    buffer->max_byte_length = (size_t)max_byte_length;
    return buffer;
}

// Returns how many there are.
static uint32_t buffer_update_views(ArrayBuffer *buffer)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < buffer->view_count; index++) {
        TypedArray *view = buffer->views[index];
        if (view) {
            typed_array_update(view);
            count++;
        }
    }
    return count;
}

// Moves the live views to the start of `views`, which becomes the list.
static void buffer_pack_views(ArrayBuffer *buffer, TypedArray **views)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < buffer->view_count; index++) {
        if (buffer->views[index])
            views[count++] = buffer->views[index];
    }
    buffer->views = views;
    buffer->view_count = count;
}

void array_buffer_after_resize(Vm *vm, ArrayBuffer *buffer)
{
    enum { FEW_VIEWS = 64, BYTES_PER_UPDATE = 16 };
    uint32_t count = buffer_update_views(buffer);
    if (count < buffer->view_count)
        buffer_pack_views(buffer, buffer->views);
    for (uint32_t index = 0; index < count; index++)
        heap_write_barrier(vm, &buffer->views[index]->data);
    // Dead views are updated too until a collection finds them, so that work brings one nearer.
    if (count > FEW_VIEWS)
        heap_report_external(vm, (size_t)count * BYTES_PER_UPDATE);
}

bool array_buffer_resize(Vm *vm, ArrayBuffer *buffer, uint64_t byte_length)
{
    uint64_t limit = buffer->is_resizable ? buffer->max_byte_length : NOT_RESIZABLE;
    TRY(require_byte_length(vm, byte_length, limit));
    if (byte_length > buffer->capacity) {
        uint64_t doubled = MIN((uint64_t)buffer->capacity * 2, MIN(limit, MAX_RESIZED_BYTE_LENGTH));
        TRY(buffer_allocate(
            vm, buffer, buffer->is_resizable ? MAX(byte_length, doubled) : byte_length));
    } else if (byte_length < buffer->capacity / 4) {
        TRY(buffer_allocate(vm, buffer, (size_t)byte_length));
    } else if (byte_length > buffer->byte_length) {
        TRY(bulk_fill(
            vm, buffer->data + buffer->byte_length, 0, byte_length - buffer->byte_length));
    }
    buffer->byte_length = (size_t)byte_length;
    array_buffer_after_resize(vm, buffer);
    return true;
}

// ECMA-262 #sec-detacharraybuffer
void array_buffer_inherit(Vm *vm, ArrayBuffer *heir, const ArrayBuffer *source)
{
    HEAP_SET(heir->data, source->data);
    HEAP_SET(heir->owner, source->owner);
    heir->byte_length = source->byte_length;
    heir->capacity = source->capacity;
    heir->max_byte_length = source->max_byte_length;
    heir->is_resizable = source->is_resizable;
}

void array_buffer_detach(ArrayBuffer *buffer)
{
    buffer->data = buffer->owner = NULL;
    buffer->byte_length = buffer->max_byte_length = buffer->capacity = 0;
    buffer_update_views(buffer);
}

static void buffer_sweep_views(void *cell)
{
    ArrayBuffer *buffer = cell;
    for (uint32_t index = 0; index < buffer->view_count; index++) {
        if (buffer->views[index] && !heap_is_marked(buffer->views[index]))
            buffer->views[index] = NULL;
    }
}

// Moves the live views to a list with room for as many again.
static bool buffer_renew_views(Vm *vm, ArrayBuffer *buffer)
{
    static const WeakMethods methods = { .sweep = buffer_sweep_views };
    uint32_t capacity = 2;
    for (uint32_t index = 0; index < buffer->view_count; index++)
        capacity += buffer->views[index] ? 2 : 0;
    TypedArray **views = TRY(heap_try_allocate_bytes(vm, (uint64_t)capacity * sizeof(*views)));
    if (buffer->views) {
        buffer_pack_views(buffer, views);
    } else {
        TRY(heap_add_weak_holder(vm, buffer, &methods, NULL));
        buffer->views = views;
    }
    heap_write_barrier(vm, &buffer->views);
    buffer->view_capacity = capacity;
    return true;
}

bool array_buffer_add_view(Vm *vm, ArrayBuffer *buffer, TypedArray *view)
{
    if (buffer->view_count == buffer->view_capacity)
        TRY(buffer_renew_views(vm, buffer));
    heap_tenure(vm, view);
    buffer->views[buffer->view_count++] = view;
    return true;
}
