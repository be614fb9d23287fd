// The Atomics object.
#include "runtime/builtins/buffers/views.h"
#include "runtime/builtins/buffers/waiters.h"

typedef enum Update { ADD, AND, EXCHANGE, OR, SUBTRACT, XOR } Update;

// ECMA-262 #sec-validateintegertypedarray
static TypedArray *require_integer_array(Vm *vm, Value value, bool is_for_waiting)
{
    TypedArray *array = TRY(require_valid_typed_array(vm, value));
    ElementType type = typed_array_type(array);
    if (is_for_waiting && type != ELEMENT_int32 && type != ELEMENT_bigint64)
        THROW(TYPE, "Waiting needs an Int32Array or a BigInt64Array");
    if (element_is_float(type) || type == ELEMENT_uint8_clamped)
        THROW(TYPE, "Atomics cannot be used on a %s", typed_array_classes[type].name);
    return array;
}

static bool require_index(Vm *vm, uint64_t index, uint32_t length)
{
    if (index >= length)
        THROW(RANGE, "The index %V is outside the typed array", value_from_int64(index));
    return true;
}

// ECMA-262 #sec-validateatomicaccess
static uint32_t to_atomic_index(Vm *vm, const TypedArray *array, Value value)
{
    uint32_t length = array->length;
    uint64_t index = TRY(to_index(vm, value));
    TRY(require_index(vm, index, length));
    return (uint32_t)index;
}

typedef struct Place {
    TypedArray *array;
    uint32_t index;
    ElementType type;
} Place;

static bool place_from_arguments(Vm *vm, const Arguments *args, Place *place)
{
    place->array = TRY(require_integer_array(vm, argument(args, 0), false));
    place->type = typed_array_type(place->array);
    place->index = TRY(to_atomic_index(vm, place->array, argument(args, 1)));
    return true;
}

// ECMA-262 #sec-revalidateatomicaccess
static void *place_address(Vm *vm, const Place *place)
{
    TRY(typed_array_validate(vm, place->array));
    TRY(require_index(vm, place->index, place->array->length));
    return typed_array_address(place->array, place->index);
}

#define FOR_EACH_WIDTH(X) X(uint8_t) X(uint16_t) X(uint32_t) X(uint64_t)

static uint64_t atomic_load_bits(const void *address, size_t size)
{
#define AS_LOAD(Bits) \
    if (size == sizeof(Bits)) \
        return __atomic_load_n((const Bits *)address, __ATOMIC_SEQ_CST);
    FOR_EACH_WIDTH(AS_LOAD)
    UNREACHABLE();
}

// Returns what was there.
static uint64_t atomic_replace_bits(void *address, size_t size, uint64_t expected, uint64_t bits)
{
#define AS_REPLACE(Bits) \
    if (size == sizeof(Bits)) \
        return __sync_val_compare_and_swap((Bits *)address, (Bits)expected, (Bits)bits);
    FOR_EACH_WIDTH(AS_REPLACE)
    UNREACHABLE();
}

static uint64_t update_apply(Update update, uint64_t old, uint64_t operand)
{
    switch (update) {
    case ADD:
        return old + operand;
    case AND:
        return old & operand;
    case EXCHANGE:
        return operand;
    case OR:
        return old | operand;
    case SUBTRACT:
        return old - operand;
    case XOR:
        return old ^ operand;
    }
    UNREACHABLE();
}

static uint64_t atomic_update_bits(void *address, size_t size, Update update, uint64_t operand)
{
    for (uint64_t old = atomic_load_bits(address, size), found;; old = found) {
        found = atomic_replace_bits(address, size, old, update_apply(update, old, operand));
        if (found == old)
            return old;
    }
}

// ECMA-262 #sec-atomicreadmodifywrite
static Value atomics_update(Vm *vm, const Arguments *args)
{
    Place place;
    TRY(place_from_arguments(vm, args, &place));
    uint64_t operand = TRY(element_encode(vm, place.type, argument(args, 2)));
    void *address = TRY(place_address(vm, &place));
    return element_decode(vm, place.type,
        atomic_update_bits(address, element_size(place.type), callee_variant(args), operand));
}

// ECMA-262 #sec-atomics.compareexchange
static Value atomics_compare_exchange(Vm *vm, const Arguments *args)
{
    Place place;
    TRY(place_from_arguments(vm, args, &place));
    uint64_t expected = TRY(element_encode(vm, place.type, argument(args, 2)));
    uint64_t bits = TRY(element_encode(vm, place.type, argument(args, 3)));
    void *address = TRY(place_address(vm, &place));
    return element_decode(
        vm, place.type, atomic_replace_bits(address, element_size(place.type), expected, bits));
}

// ECMA-262 #sec-atomics.load
static Value atomics_load(Vm *vm, const Arguments *args)
{
    Place place;
    TRY(place_from_arguments(vm, args, &place));
    const void *address = TRY(place_address(vm, &place));
    return element_decode(vm, place.type, atomic_load_bits(address, element_size(place.type)));
}

// ECMA-262 #sec-atomics.store
static Value atomics_store(Vm *vm, const Arguments *args)
{
    Place place;
    TRY(place_from_arguments(vm, args, &place));
    Value value = element_is_bigint(place.type)
        ? value_from_cell(TRY(to_bigint(vm, argument(args, 2))))
        : value_from_number(TRY(to_integer_or_infinity(vm, argument(args, 2))));
    void *address = TRY(place_address(vm, &place));
    atomic_update_bits(
        address, element_size(place.type), EXCHANGE, element_encode(vm, place.type, value));
    return value;
}

// ECMA-262 #sec-atomics.islockfree
static Value atomics_is_lock_free(Vm *vm, const Arguments *args)
{
    double size = TRY(to_integer_or_infinity(vm, argument(args, 0)));
#define AS_LOCK_FREE(Bits) || (size == sizeof(Bits) && __atomic_always_lock_free(sizeof(Bits), 0))
    return value_from_boolean(false FOR_EACH_WIDTH(AS_LOCK_FREE));
}

// ECMA-262 #sec-atomics.pause. The call itself is about as long as a processor's pause.
static Value atomics_pause(Vm *vm, const Arguments *args)
{
    Value hint = argument(args, 0);
    if (hint != VALUE_UNDEFINED
        && !(value_is_number(hint) && number_remainder(value_as_number(hint), 1) == 0))
        THROW(TYPE, "Atomics.pause takes an integer, not %V", hint);
    return VALUE_UNDEFINED;
}

static SharedMemory *shared_memory_of(const TypedArray *array)
{
    return array->buffer ? array->buffer->shared : NULL;
}

// ECMA-262 #sec-atomics.notify
static Value atomics_notify(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_integer_array(vm, argument(args, 0), true));
    uint32_t index = TRY(to_atomic_index(vm, array, argument(args, 1)));
    double limit = argument(args, 2) == VALUE_UNDEFINED
        ? __builtin_inf()
        : TRY(to_integer_or_infinity(vm, args->values[2]));
    SharedMemory *memory = shared_memory_of(array);
    return value_from_int64(
        memory ? waiters_notify(vm, memory, typed_array_address(array, index), limit) : 0);
}

// ECMA-262 #sec-dowait, up to the wait.
static bool wait_request_from_arguments(Vm *vm, const Arguments *args, WaitRequest *request)
{
    TypedArray *array = TRY(require_integer_array(vm, argument(args, 0), true));
    if (!shared_memory_of(array))
        THROW(TYPE, "Waiting needs a typed array on a SharedArrayBuffer");
    request->buffer = array->buffer;
    request->address
        = typed_array_address(array, TRY(to_atomic_index(vm, array, argument(args, 1))));
    request->size = element_size(typed_array_type(array));
    request->expected = TRY(element_encode(vm, typed_array_type(array), argument(args, 2)));
    double timeout = TRY(to_number(vm, argument(args, 3)));
    request->timeout = __builtin_isnan(timeout) ? __builtin_inf() : MAX(timeout, 0);
    return true;
}

// ECMA-262 #sec-atomics.wait
static Value atomics_wait(Vm *vm, const Arguments *args)
{
    WaitRequest request;
    TRY(wait_request_from_arguments(vm, args, &request));
    return wait_outcome_name(vm, TRY(waiters_block(vm, &request)));
}

// ECMA-262 #sec-atomics.waitasync
static Value atomics_wait_async(Vm *vm, const Arguments *args)
{
    WaitRequest request;
    TRY(wait_request_from_arguments(vm, args, &request));
    Promise *promise = promise_create(vm);
    WaitOutcome outcome = TRY(waiters_add_async(vm, &request, promise));
    bool is_async = outcome == WAIT_PENDING;
    Value value = is_async ? value_from_cell(promise) : wait_outcome_name(vm, outcome);
    Object *result = object_create_plain(vm);
    TRY(create_data_property(
        vm, result, key_from_ascii(vm, "async"), value_from_boolean(is_async)));
    TRY(create_data_property(vm, result, KEY(value), value));
    return value_from_cell(result);
}

static const BuiltinProperty atomics_rows[] = {
    BUILTIN_METHOD("add", 3, atomics_update, .variant = ADD),
    BUILTIN_METHOD("and", 3, atomics_update, .variant = AND),
    BUILTIN_METHOD("compareExchange", 4, atomics_compare_exchange),
    BUILTIN_METHOD("exchange", 3, atomics_update, .variant = EXCHANGE),
    BUILTIN_METHOD("isLockFree", 1, atomics_is_lock_free),
    BUILTIN_METHOD("load", 2, atomics_load),
    BUILTIN_METHOD("notify", 3, atomics_notify),
    BUILTIN_METHOD("or", 3, atomics_update, .variant = OR),
    BUILTIN_METHOD("pause", 0, atomics_pause),
    BUILTIN_METHOD("store", 3, atomics_store),
    BUILTIN_METHOD("sub", 3, atomics_update, .variant = SUBTRACT),
    BUILTIN_METHOD("wait", 4, atomics_wait),
    BUILTIN_METHOD("waitAsync", 4, atomics_wait_async),
    BUILTIN_METHOD("xor", 3, atomics_update, .variant = XOR),
    BUILTIN_TAG("Atomics"),
};

const BuiltinObject builtin_atomics = { BUILTIN_PROPERTIES(atomics_rows) };
