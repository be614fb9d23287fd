// The ArrayBuffer and SharedArrayBuffer built-ins. Where they share a body, the variant tells
// which.
#include "runtime/builtins/buffers/views.h"
#include "runtime/limits/bulk.h"

enum { UNSHARED, SHARED };

typedef struct BufferKind {
    const ObjectClass *object_class;
    Intrinsic constructor, prototype;
} BufferKind;

static const BufferKind *callee_kind(const Arguments *args)
{
    static const BufferKind kinds[] = {
        [UNSHARED] = { &array_buffer_class, INTRINSIC_array_buffer_constructor,
            INTRINSIC_array_buffer_prototype },
        [SHARED] = { &shared_array_buffer_class, INTRINSIC_shared_array_buffer_constructor,
            INTRINSIC_shared_array_buffer_prototype },
    };
    return &kinds[callee_variant(args)];
}

static ArrayBuffer *this_buffer(Vm *vm, const Arguments *args)
{
    return this_of_class(vm, args, callee_kind(args)->object_class);
}

// ECMA-262 #sec-getarraybuffermaxbytelengthoption
static uint64_t max_byte_length_option(Vm *vm, Value options)
{
    if (!value_is_object(options))
        return NOT_RESIZABLE;
    Value maximum = TRY(value_get(vm, options, key_from_ascii(vm, "maxByteLength")));
    return maximum == VALUE_UNDEFINED ? NOT_RESIZABLE : to_index(vm, maximum);
}

// ECMA-262 #sec-arraybuffer-length and #sec-sharedarraybuffer-length
static Value buffer_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    uint64_t length = TRY(to_index(vm, argument(args, 0)));
    uint64_t maximum = TRY(max_byte_length_option(vm, argument(args, 1)));
    if (length > maximum)
        THROW(RANGE, "The length %V exceeds maxByteLength", value_from_int64(length));
    const BufferKind *kind = callee_kind(args);
    Structure *structure = TRY(
        structure_from_constructor(vm, args->new_target, kind->prototype, kind->object_class));
    return value_from_cell(array_buffer_create(vm, structure, length, maximum));
}

// ECMA-262 #sec-arraybuffer.isview
static Value array_buffer_is_view(Vm *vm, const Arguments *args)
{
    Value value = argument(args, 0);
    return value_from_boolean(
        value_is_typed_array(value) || value_has_class(value, &data_view_class));
}

static Value buffer_prototype_byte_length(Vm *vm, const Arguments *args)
{
    return value_from_int64(array_buffer_length(TRY(this_buffer(vm, args))));
}

static Value buffer_prototype_max_byte_length(Vm *vm, const Arguments *args)
{
    const ArrayBuffer *buffer = TRY(this_buffer(vm, args));
    return value_from_int64(
        buffer->is_resizable ? buffer->max_byte_length : array_buffer_length(buffer));
}

static Value buffer_prototype_is_resizable(Vm *vm, const Arguments *args)
{
    return value_from_boolean(TRY(this_buffer(vm, args))->is_resizable);
}

static Value array_buffer_prototype_detached(Vm *vm, const Arguments *args)
{
    return value_from_boolean(!TRY(this_buffer(vm, args))->data);
}

static ArrayBuffer *buffer_species_create(
    Vm *vm, const BufferKind *kind, ArrayBuffer *source, uint64_t length)
{
    Value constructor = TRY(species_constructor(vm, &source->object, kind->constructor));
    Value value = TRY(CONSTRUCT(constructor, value_from_int64(length)));
    if (!value_has_class(value, kind->object_class))
        THROW(
            TYPE, "The species constructor gave %V, not a new %s", value, kind->object_class->name);
    ArrayBuffer *result = value_as_cell(value);
    TRY(require_attached(vm, result));
    if (result == source || (result->shared && result->shared == source->shared))
        THROW(TYPE, "The species constructor gave the same buffer");
    if (array_buffer_length(result) < length)
        THROW(TYPE, "The species constructor gave a buffer that is too small");
    return result;
}

// ECMA-262 #sec-arraybuffer.prototype.slice and #sec-sharedarraybuffer.prototype.slice
static Value buffer_prototype_slice(Vm *vm, const Arguments *args)
{
    ArrayBuffer *source = TRY(this_buffer(vm, args));
    TRY(require_attached(vm, source));
    size_t length = array_buffer_length(source);
    uint64_t start = TRY(to_relative_index(vm, argument(args, 0), length, 0));
    uint64_t end = TRY(to_relative_index(vm, argument(args, 1), length, length));
    ArrayBuffer *result
        = TRY(buffer_species_create(vm, callee_kind(args), source, end > start ? end - start : 0));
    TRY(require_attached(vm, source));
    length = array_buffer_length(source);
    end = MIN(end, length);
    if (end > start)
        TRY(bulk_move(vm, result->data, source->data + start, end - start));
    return value_from_cell(result);
}

static bool shared_buffer_grow(Vm *vm, ArrayBuffer *buffer, uint64_t length)
{
    TRY(require_byte_length(vm, length, buffer->max_byte_length));
    size_t current = array_buffer_length(buffer);
    do {
        if (length < current)
            THROW(RANGE, "A SharedArrayBuffer cannot shrink");
    } while (!__atomic_compare_exchange_n(&buffer->shared->byte_length, &current, (size_t)length,
        true, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
    array_buffer_after_resize(vm, buffer);
    return true;
}

// ECMA-262 #sec-arraybuffer.prototype.resize and #sec-sharedarraybuffer.prototype.grow
static Value buffer_prototype_resize(Vm *vm, const Arguments *args)
{
    ArrayBuffer *buffer = TRY(this_buffer(vm, args));
    if (!buffer->is_resizable)
        THROW(TYPE, "The buffer was made without maxByteLength, so its length is fixed");
    uint64_t length = TRY(to_index(vm, argument(args, 0)));
    TRY(require_attached(vm, buffer));
    TRY(buffer->shared ? shared_buffer_grow(vm, buffer, length)
                       : array_buffer_resize(vm, buffer, length));
    return VALUE_UNDEFINED;
}

// ECMA-262 #sec-arraybuffercopyanddetach. The variant says whether resizability is kept.
static Value array_buffer_prototype_transfer(Vm *vm, const Arguments *args)
{
    ArrayBuffer *source = TRY(this_of_class(vm, args, &array_buffer_class));
    uint64_t length = argument(args, 0) == VALUE_UNDEFINED ? source->byte_length
                                                           : TRY(to_index(vm, argument(args, 0)));
    TRY(require_attached(vm, source));
    ArrayBuffer *result
        = object_allocate(vm, INTRINSIC_STRUCTURE(array_buffer_prototype, &array_buffer_class));
    array_buffer_inherit(vm, result, source);
    result->is_resizable &= callee_variant(args);
    TRY(array_buffer_resize(vm, result, length));
    array_buffer_detach(source);
    return value_from_cell(result);
}

static const BuiltinProperty array_buffer_prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(array_buffer_constructor),
    BUILTIN_GETTER("byteLength", buffer_prototype_byte_length),
    BUILTIN_GETTER("detached", array_buffer_prototype_detached),
    BUILTIN_GETTER("maxByteLength", buffer_prototype_max_byte_length),
    BUILTIN_GETTER("resizable", buffer_prototype_is_resizable),
    BUILTIN_METHOD("resize", 1, buffer_prototype_resize),
    BUILTIN_METHOD("slice", 2, buffer_prototype_slice),
    BUILTIN_METHOD("transfer", 0, array_buffer_prototype_transfer, .variant = true),
    BUILTIN_METHOD("transferToFixedLength", 0, array_buffer_prototype_transfer, .variant = false),
    BUILTIN_TAG("ArrayBuffer"),
};

const BuiltinObject builtin_array_buffer_prototype
    = { BUILTIN_PROPERTIES(array_buffer_prototype_rows) };

static const BuiltinProperty array_buffer_constructor_rows[] = {
    BUILTIN_PROTOTYPE(array_buffer_prototype),
    BUILTIN_METHOD("isView", 1, array_buffer_is_view),
    BUILTIN_SPECIES,
};

const BuiltinObject builtin_array_buffer_constructor = {
    BUILTIN_PROPERTIES(array_buffer_constructor_rows),
    .name = "ArrayBuffer",
    .length = 1,
    .call = buffer_constructor,
    .is_constructor = true,
};

static const BuiltinProperty shared_prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(shared_array_buffer_constructor),
    BUILTIN_GETTER("byteLength", buffer_prototype_byte_length, .variant = SHARED),
    BUILTIN_GETTER("growable", buffer_prototype_is_resizable, .variant = SHARED),
    BUILTIN_GETTER("maxByteLength", buffer_prototype_max_byte_length, .variant = SHARED),
    BUILTIN_METHOD("grow", 1, buffer_prototype_resize, .variant = SHARED),
    BUILTIN_METHOD("slice", 2, buffer_prototype_slice, .variant = SHARED),
    BUILTIN_TAG("SharedArrayBuffer"),
};

const BuiltinObject builtin_shared_array_buffer_prototype
    = { BUILTIN_PROPERTIES(shared_prototype_rows) };

static const BuiltinProperty shared_constructor_rows[]
    = { BUILTIN_PROTOTYPE(shared_array_buffer_prototype), BUILTIN_SPECIES };

const BuiltinObject builtin_shared_array_buffer_constructor = {
    BUILTIN_PROPERTIES(shared_constructor_rows),
    .name = "SharedArrayBuffer",
    .length = 1,
    .variant = SHARED,
    .call = buffer_constructor,
    .is_constructor = true,
};
