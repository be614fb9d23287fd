// JSTypedArray.h: typed arrays and ArrayBuffers.
#include "api/core/call.h"
#include "runtime/builtins/buffers/host.h"
#include "runtime/builtins/buffers/views.h"

#include <JavaScriptCore/JSTypedArray.h>
#include <stdlib.h>

// The API has no name for Float16Array.
enum { kJSTypedArrayTypeFloat16Array = kJSTypedArrayTypeNone };

#define AS_HOST_TYPE(name, c_type, Name) [ELEMENT_##name] = kJSTypedArrayType##Name##Array,
static const uint8_t host_types[ELEMENT_TYPE_COUNT] = { FOR_EACH_TYPED_ARRAY(AS_HOST_TYPE) };

// ELEMENT_TYPE_COUNT if it names no typed array.
static ElementType element_type_of(JSTypedArrayType host_type)
{
    ElementType type = 0;
    while (type < ELEMENT_TYPE_COUNT
        && (host_types[type] != host_type || host_type == kJSTypedArrayTypeNone))
        type++;
    return type;
}

JSTypedArrayType JSValueGetTypedArrayType(
    JSContextRef context, JSValueRef handle, JSValueRef *exception)
{
    Value value = value_from_handle(handle);
    if (value_is_typed_array(value))
        return host_types[typed_array_type(value_as_cell(value))];
    return value_is_buffer(value) ? kJSTypedArrayTypeArrayBuffer : kJSTypedArrayTypeNone;
}

typedef struct HostBytes {
    void *bytes;
    JSTypedArrayBytesDeallocator deallocate;
    void *context;
} HostBytes;

static void release_host_bytes(Vm *vm, void *resource)
{
    HostBytes *host = resource;
    WHILE_PARKED(host->deallocate(host->bytes, host->context));
    free(host);
}

static ArrayBuffer *adopt_bytes(Vm *vm, HostBytes host, size_t size)
{
    static const WeakMethods methods = { .finalize = release_host_bytes };
    if (!host.deallocate)
        return array_buffer_from_host(vm, host.bytes, size, NULL, NULL);
    HostBytes *resource = malloc(sizeof host);
    if (resource) {
        *resource = host;
        ArrayBuffer *buffer = array_buffer_from_host(vm, host.bytes, size, &methods, resource);
        if (buffer) {
            heap_report_external(vm, size);
            return buffer;
        }
    } else {
        throw_out_of_memory(vm);
    }
    free(resource);
    WHILE_PARKED(host.deallocate(host.bytes, host.context));
    return NULL;
}

// Takes a buffer whose making may have thrown. With no `length`, the view has every whole element.
static TypedArray *make_view(
    Vm *vm, ElementType type, Value value, size_t offset, const size_t *length)
{
    if (!value)
        return NULL;
    if (!value_is_buffer(value))
        THROW(TYPE, "A typed array needs an ArrayBuffer, not %V", value);
    ArrayBuffer *buffer = value_as_cell(value);
    uint64_t count = length ? *length : array_buffer_length(buffer) / element_size(type);
    if (count > MAX_TYPED_ARRAY_LENGTH || (uint64_t)offset > MAX_BYTE_LENGTH)
        THROW(RANGE, "The typed array is too long, or starts past the end of its buffer");
    return typed_array_create_view(vm, typed_array_structure(vm, type), buffer, offset, count);
}

JSObjectRef JSObjectMakeTypedArray(
    JSContextRef context, JSTypedArrayType host_type, size_t length, JSValueRef *exception)
{
    ElementType type = element_type_of(host_type);
    if (type == ELEMENT_TYPE_COUNT)
        return NULL;
    return API_MAKE_OBJECT(
        context, exception, typed_array_create(vm, typed_array_structure(vm, type), length));
}

JSObjectRef JSObjectMakeTypedArrayWithBytesNoCopy(JSContextRef context, JSTypedArrayType host_type,
    void *bytes, size_t size, JSTypedArrayBytesDeallocator deallocate, void *deallocator_context,
    JSValueRef *exception)
{
    ElementType type = element_type_of(host_type);
    if (type == ELEMENT_TYPE_COUNT)
        return NULL;
    HostBytes host = { bytes, deallocate, deallocator_context };
    return API_MAKE_OBJECT(context, exception,
        make_view(vm, type, value_from_cell(adopt_bytes(vm, host, size)), 0, NULL));
}

static JSObjectRef make_view_of_handle(JSContextRef context, JSTypedArrayType host_type,
    JSObjectRef buffer, size_t offset, const size_t *length, JSValueRef *exception)
{
    ElementType type = element_type_of(host_type);
    if (type == ELEMENT_TYPE_COUNT)
        return NULL;
    return API_MAKE_OBJECT(
        context, exception, make_view(vm, type, value_from_handle(buffer), offset, length));
}

JSObjectRef JSObjectMakeTypedArrayWithArrayBuffer(
    JSContextRef context, JSTypedArrayType type, JSObjectRef buffer, JSValueRef *exception)
{
    return make_view_of_handle(context, type, buffer, 0, NULL, exception);
}

JSObjectRef JSObjectMakeTypedArrayWithArrayBufferAndOffset(JSContextRef context,
    JSTypedArrayType type, JSObjectRef buffer, size_t offset, size_t length, JSValueRef *exception)
{
    return make_view_of_handle(context, type, buffer, offset, &length, exception);
}

JSObjectRef JSObjectMakeArrayBufferWithBytesNoCopy(JSContextRef context, void *bytes, size_t size,
    JSTypedArrayBytesDeallocator deallocate, void *deallocator_context, JSValueRef *exception)
{
    HostBytes host = { bytes, deallocate, deallocator_context };
    return API_MAKE_OBJECT(context, exception, adopt_bytes(vm, host, size));
}

typedef struct ViewExtent {
    size_t length, byte_length, byte_offset;
} ViewExtent;

// NULL unless the value is a typed array, or a DataView that still fits its buffer.
static ArrayBuffer *view_buffer(Vm *vm, Value value, ViewExtent *extent)
{
    if (value_is_typed_array(value))
        return typed_array_buffer(vm, value_as_cell(value));
    if (!value_has_class(value, &data_view_class))
        return NULL;
    ArrayBuffer *buffer
        = data_view_range(vm, value_as_object(value), &extent->byte_offset, &extent->byte_length);
    extent->length = extent->byte_length;
    vm_catch(vm);
    return buffer;
}

static ViewExtent extent_of(JSContextRef context, JSObjectRef object)
{
    Value value = value_from_handle(object);
    if (!value_is_typed_array(value)) {
        ViewExtent extent = { 0 };
        return API_MAKE(context, NULL, view_buffer(vm, value, &extent)) ? extent
                                                                        : (ViewExtent) { 0 };
    }
    GROUP_LOCK_SCOPE(context->group);
    TypedArray *array = value_as_cell(value);
    size_t length = typed_array_length(array);
    return (ViewExtent) { length, length * element_size(typed_array_type(array)),
        array->data ? typed_array_byte_offset(array) : 0 };
}

size_t JSObjectGetTypedArrayLength(JSContextRef context, JSObjectRef object, JSValueRef *exception)
{
    return extent_of(context, object).length;
}

size_t JSObjectGetTypedArrayByteLength(
    JSContextRef context, JSObjectRef object, JSValueRef *exception)
{
    return extent_of(context, object).byte_length;
}

size_t JSObjectGetTypedArrayByteOffset(
    JSContextRef context, JSObjectRef object, JSValueRef *exception)
{
    return extent_of(context, object).byte_offset;
}

JSObjectRef JSObjectGetTypedArrayBuffer(
    JSContextRef context, JSObjectRef object, JSValueRef *exception)
{
    return API_MAKE_OBJECT(
        context, exception, view_buffer(vm, value_from_handle(object), &(ViewExtent) { 0 }));
}

static void *lend_bytes(Vm *vm, ArrayBuffer *buffer)
{
    if (!buffer || !buffer->data)
        return NULL;
    HEAP_SET(buffer->lent_storage, buffer->owner ? buffer->owner : buffer->data);
    vm_hand_out(vm, buffer->lent_storage);
    return buffer->data;
}

void *JSObjectGetTypedArrayBytesPtr(JSContextRef context, JSObjectRef object, JSValueRef *exception)
{
    return API_MAKE(context, exception,
        lend_bytes(vm, view_buffer(vm, value_from_handle(object), &(ViewExtent) { 0 })));
}

void *JSObjectGetArrayBufferBytesPtr(
    JSContextRef context, JSObjectRef object, JSValueRef *exception)
{
    GROUP_LOCK_SCOPE(context->group);
    Value value = value_from_handle(object);
    return value_is_buffer(value) ? lend_bytes(context->group->vm, value_as_cell(value)) : NULL;
}

size_t JSObjectGetArrayBufferByteLength(
    JSContextRef context, JSObjectRef object, JSValueRef *exception)
{
    GROUP_LOCK_SCOPE(context->group);
    Value value = value_from_handle(object);
    return value_is_buffer(value) ? array_buffer_length(value_as_cell(value)) : 0;
}
