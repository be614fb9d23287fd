// A DataView's layout, which compiled code reads.
#pragma once

#include "runtime/objects/array_buffer.h"

typedef struct DataView {
    Object object;
    ArrayBuffer *buffer;
    size_t byte_offset;
    uint64_t fixed_length; // Or REST_OF_BUFFER.
    // Its length for as long as the buffer is attached. Zero if that may change, or if the view
    // ends past INT32_MAX.
    uint32_t stable_length;
} DataView;

extern const ObjectClass data_view_class;
