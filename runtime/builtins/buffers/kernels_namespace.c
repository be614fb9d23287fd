// The Kernels object. No argument is converted, so no script runs between the checks and the work.
#include "runtime/builtins/buffers/views.h"
#include "runtime/builtins/known_functions.h"
#include "runtime/kernels/elements.h"

#include <math.h>

typedef struct KernelCall {
    const char *name;
    const Value *values;
    uint32_t count;
    bool is_probe; // It gives up, having done nothing, where it would throw, allocate or poll.
} KernelCall;

#define REFUSE(type, format, ...) \
    do { \
        if (!call->is_probe) \
            throw_error(vm, ERROR_##type, "Kernels.%s: " format, call->name, __VA_ARGS__); \
        return 0; \
    } while (0)

#define REQUIRE(expression) \
    __extension__({ \
        __auto_type required_ = (expression); \
        if (!required_) \
            return 0; \
        required_; \
    })

static Value value_at(const KernelCall *call, uint32_t position)
{
    return position < call->count ? call->values[position] : VALUE_UNDEFINED;
}

static const char *type_name(const TypedArray *array)
{
    return typed_array_classes[typed_array_type(array)].name;
}

static TypedArray *array_at(Vm *vm, const KernelCall *call, uint32_t position, const char *name)
{
    Value value = value_at(call, position);
    if (!value_is_typed_array(value) || element_is_bigint(typed_array_type(value_as_cell(value))))
        REFUSE(TYPE, "%s must be a typed array of numbers, not %V", name, value);
    TypedArray *array = value_as_cell(value);
    if (typed_array_length(array) > SHORT_ARRAY_LENGTH && call->is_probe)
        return NULL;
    if (!array->data)
        REFUSE(TYPE, "%s is detached, or out of its buffer's bounds", name);
    return array;
}

static bool read_integer(
    Vm *vm, const KernelCall *call, uint32_t position, const char *name, double *integer)
{
    Value value = value_at(call, position);
    if (!value_is_number(value))
        REFUSE(TYPE, "%s must be a number, not %V", name, value);
    *integer = value_as_number(value);
    if (!value_is_int32(value) && (!isfinite(*integer) || *integer != trunc(*integer)))
        REFUSE(RANGE, "%s must be an integer, not %V", name, value);
    return true;
}

static bool read_natural(
    Vm *vm, const KernelCall *call, uint32_t position, const char *name, double *integer)
{
    REQUIRE(read_integer(vm, call, position, name, integer));
    if (*integer < 0)
        REFUSE(RANGE, "%s must not be negative, but is %V", name, call->values[position]);
    return true;
}

static bool require_one_type(
    Vm *vm, const KernelCall *call, const TypedArray *target, const TypedArray *source)
{
    if (typed_array_type(target) != typed_array_type(source))
        REFUSE(TYPE, "dst and src must have one type, not %s and %s", type_name(target),
            type_name(source));
    return true;
}

static bool require_one_length(
    Vm *vm, const KernelCall *call, const TypedArray *target, const TypedArray *source)
{
    if (target->length != source->length)
        REFUSE(RANGE, "dst and src must have one length, not %u and %u", target->length,
            source->length);
    return true;
}

static Value convert_by(Vm *vm, const KernelCall *call, ConversionRule rule)
{
    TypedArray *target = REQUIRE(array_at(vm, call, 0, "dst"));
    TypedArray *source = REQUIRE(array_at(vm, call, 1, "src"));
    REQUIRE(require_one_length(vm, call, target, source));
    REQUIRE(!call->is_probe || !typed_array_needs_snapshot(rule, target, 0, source));
    REQUIRE(typed_array_convert(vm, rule, target, 0, source));
    return call->values[0];
}

static Value run_convert(Vm *vm, const KernelCall *call)
{
    return convert_by(vm, call, CONVERT_SATURATING);
}

static Value run_truth(Vm *vm, const KernelCall *call)
{
    return convert_by(vm, call, CONVERT_TO_TRUTH);
}

// Evenly spaced elements of one array, which lie within `extent` bytes from `lowest`.
typedef struct Run {
    uint8_t *first, *lowest;
    ptrdiff_t stride;
    size_t extent;
} Run;

static bool find_run(Vm *vm, const KernelCall *call, const char *name, const TypedArray *array,
    double start, double stride, double count, Run *run)
{
    double last = count ? start + (count - 1) * stride : start;
    if (MIN(start, last) < 0 || MAX(start, last) + (count > 0) > array->length)
        REFUSE(RANGE, "%V elements from index %V with stride %V do not fit in %s, which has %u",
            value_from_number(count), value_from_number(start), value_from_number(stride), name,
            array->length);
    *run = (Run) { typed_array_address(array, (size_t)start),
        typed_array_address(array, (size_t)MIN(start, last)), count > 1 ? (ptrdiff_t)stride : 1,
        (size_t)(fabs(last - start) + 1) * element_size(typed_array_type(array)) };
    return true;
}

static bool copy_run(Vm *vm, Run to, Run from, size_t size, size_t count)
{
    for (ptrdiff_t done = 0; (size_t)done < count; done += BULK_CHUNK) {
        REQUIRE(!done || bulk_poll(vm));
        kernel_copy_strided(to.first + done * to.stride * (ptrdiff_t)size, to.stride,
            from.first + done * from.stride * (ptrdiff_t)size, from.stride, size,
            MIN(count - (size_t)done, BULK_CHUNK));
    }
    return true;
}

static Value run_copy(Vm *vm, const KernelCall *call)
{
    TypedArray *target = REQUIRE(array_at(vm, call, 0, "dst"));
    TypedArray *source = REQUIRE(array_at(vm, call, 3, "src"));
    REQUIRE(require_one_type(vm, call, target, source));
    double to_start, to_stride, from_start, from_stride, number;
    REQUIRE(read_integer(vm, call, 1, "dstStart", &to_start)
        && read_integer(vm, call, 2, "dstStride", &to_stride)
        && read_integer(vm, call, 4, "srcStart", &from_start)
        && read_integer(vm, call, 5, "srcStride", &from_stride)
        && read_natural(vm, call, 6, "count", &number));
    if (to_stride == 0)
        REFUSE(RANGE, "%s must not be zero", "dstStride");
    Run to, from;
    REQUIRE(find_run(vm, call, "dst", target, to_start, to_stride, number, &to)
        && find_run(vm, call, "src", source, from_start, from_stride, number, &from));
    size_t count = (size_t)number, size = element_size(typed_array_type(target));
    if (to.stride == from.stride && (to.stride == 1 || to.stride == -1))
        return bulk_move(vm, to.lowest, from.lowest, count * size) ? call->values[0] : 0;
    if (bytes_overlap(to.lowest, to.extent, from.lowest, from.extent)) {
        REQUIRE(!call->is_probe);
        Run snapshot = { REQUIRE(heap_try_allocate_bytes(vm, count * size)), .stride = 1 };
        REQUIRE(copy_run(vm, snapshot, from, size, count));
        from = snapshot;
    }
    return copy_run(vm, to, from, size, count) ? call->values[0] : 0;
}

static Value run_put(Vm *vm, const KernelCall *call)
{
    TypedArray *target = REQUIRE(array_at(vm, call, 0, "dst"));
    TypedArray *source = REQUIRE(array_at(vm, call, 2, "src"));
    REQUIRE(require_one_type(vm, call, target, source));
    double index;
    REQUIRE(read_natural(vm, call, 1, "index", &index));
    if ((index + 1) * source->length > target->length)
        REFUSE(RANGE, "block %V of %u elements does not fit in dst, which has %u", call->values[1],
            source->length, target->length);
    REQUIRE(typed_array_convert(
        vm, CONVERT_AS_STANDARD, target, (uint32_t)(index * source->length), source));
    return call->values[0];
}

static Value run_roll(Vm *vm, const KernelCall *call)
{
    TypedArray *target = REQUIRE(array_at(vm, call, 0, "dst"));
    TypedArray *source = REQUIRE(array_at(vm, call, 1, "src"));
    double start;
    REQUIRE(require_one_type(vm, call, target, source) && read_natural(vm, call, 2, "start", &start)
        && require_one_length(vm, call, target, source));
    if (!source->length)
        return call->values[0];
    size_t size = element_size(typed_array_type(source)), total = source->length * size;
    size_t split = (size_t)(start < source->length ? start : fmod(start, source->length)) * size;
    uint8_t *to = target->data, *from = source->data;
    if (bytes_overlap(to, total, from, total)) {
        REQUIRE(!call->is_probe);
        from = REQUIRE(bytes_snapshot(vm, from, total));
    }
    REQUIRE(bulk_move(vm, to, from + split, total - split)
        && bulk_move(vm, to + total - split, from, split));
    return call->values[0];
}

// Name and length.
#define FOR_EACH_KERNEL(X) X(convert, 2) X(copy, 7) X(put, 3) X(roll, 3) X(truth, 2)

#define AS_FUNCTIONS(name, length) \
    static Value kernels_##name(Vm *vm, const Arguments *args) \
    { \
        return run_##name(vm, &(KernelCall) { #name, args->values, args->count, false }); \
    } \
    Value probe_kernels_##name(Vm *vm, const Frame *call, uint32_t count) \
    { \
        if (vm_has_stop_request(vm)) \
            return VALUE_EMPTY; \
        return run_##name(vm, &(KernelCall) { #name, call->values, count, true }); \
    }
FOR_EACH_KERNEL(AS_FUNCTIONS)

#define AS_ROW(name, length) \
    BUILTIN_METHOD(#name, length, kernels_##name, .known = BUILTIN_kernels_##name),
static const BuiltinProperty rows[] = { FOR_EACH_KERNEL(AS_ROW) BUILTIN_TAG("Kernels") };

const BuiltinObject builtin_kernels = { BUILTIN_PROPERTIES(rows) };
