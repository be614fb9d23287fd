// Bound functions.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/function/function.h"

const ObjectClass bound_function_class = {
    .name = "Function", .size = sizeof(BoundFunction), .type = CELL_FUNCTION, .is_callable = true
};

Value bound_function_target(Value value)
{
    return value_has_class(value, &bound_function_class)
        ? ((const BoundFunction *)value_as_cell(value))->target
        : VALUE_EMPTY;
}

static Value bound_function_pass(Vm *vm, const Arguments *args, uint32_t count, const Value *values)
{
    const BoundFunction *bound = value_as_cell(args->callee);
    if (args->new_target == VALUE_UNDEFINED)
        return call_forward(vm, args, bound->target, bound->this_value, count, values);
    TRY(vm_check_stack(vm));
    Value new_target = args->new_target == args->callee ? bound->target : args->new_target;
    return construct(vm, bound->target, new_target, count, values);
}

// ECMA-262 #sec-bound-function-exotic-objects
static Value bound_function_call(Vm *vm, const Arguments *args)
{
    const BoundFunction *bound = value_as_cell(args->callee);
    if (!bound->count)
        return bound_function_pass(vm, args, args->count, args->values);
    uint32_t count = bound->count + args->count;
    // A long chain of bound functions copies the arguments at each link.
    TRY(CHECK_LIMIT(ARGUMENT_COUNT, count) && vm_poll(vm));
    Value few[FEW_ARGUMENTS];
    Value *values
        = count <= COUNT_OF(few) ? few : TRY(heap_try_allocate(vm, count * sizeof(Value)));
    for (uint32_t index = 0; index < count; index++)
        values[index]
            = index < bound->count ? bound->arguments[index] : args->values[index - bound->count];
    return bound_function_pass(vm, args, count, values);
}

static Value bound_length(Vm *vm, Object *target, uint32_t bound_count)
{
    if (!TRY(object_has_own_property(vm, target, KEY(length))))
        return value_from_int32(0);
    Value length = TRY(object_get(vm, target, KEY(length)));
    if (!value_is_number(length))
        return value_from_int32(0);
    double remaining = to_integer_or_infinity(vm, length) - bound_count;
    return value_from_number(remaining > 0 ? remaining : 0);
}

// A short name is only noted, and its property is made at first use.
static bool set_name(Vm *vm, NativeFunction *function, Object *target)
{
    // Interning every name in a long chain of bound functions would take quadratic time.
    enum { MAX_INTERNED_LENGTH = 64 };
    Value found = TRY(object_get(vm, target, KEY(name)));
    String *name = value_is_string(found) ? value_as_string(found) : EMPTY_STRING;
    if (name->length > MAX_INTERNED_LENGTH) {
        name = TRY(string_concat(vm, string_from_ascii(vm, name_prefix_text(PREFIX_BOUND)), name));
        return object_put_direct(
            vm, &function->object, KEY(name), value_from_cell(name), PROPERTY_CONFIGURABLE);
    }
    PropertyKey key = TRY(key_from_string(vm, name));
    HEAP_SET(function->name, key);
    return true;
}

static bool copy_length_and_name(Vm *vm, BoundFunction *bound, Object *target)
{
    Value length = TRY(bound_length(vm, target, bound->count));
    // Storing either property makes both, so a short length is noted first and a long one is stored
    // last.
    bool is_short = value_is_int32(length) && value_as_int32(length) <= UINT8_MAX;
    bound->function.length = is_short ? (uint8_t)value_as_int32(length) : 0;
    TRY(set_name(vm, &bound->function, target));
    return is_short
        || object_put_direct(
            vm, &bound->function.object, KEY(length), length, PROPERTY_CONFIGURABLE);
}

bool is_bound_by_code(const Object *target)
{
    if (!(target->structure->flags & STRUCTURE_LAZY_FUNCTION))
        return false;
    const FunctionInfo *info = ((const Function *)target)->code->info;
    return info ? info->length <= UINT8_MAX : !((const NativeFunction *)target)->name_prefix;
}

static bool take_length_and_name(Vm *vm, BoundFunction *bound, const Object *target, uint32_t count)
{
    Code *code = ((const Function *)target)->code;
    const NativeFunction *native = (const NativeFunction *)target;
    if (code->info && !code->name.bits)
        HEAP_SET(code->name, TRY(key_from_text(vm, code->info->name)));
    uint32_t length = code->info ? code->info->length : native->length;
    bound->function.length = (uint8_t)(length - MIN(length, count));
    HEAP_SET(bound->function.name, code->info ? code->name : native->name);
    return true;
}

static Structure *bound_function_structure(Vm *vm, Realm *realm, Object *prototype)
{
    Structure **latest = &realm->bound_function_structure;
    if (!*latest || (*latest)->prototype != prototype) {
        Structure *root = structure_root(vm, &bound_function_class, prototype, 0);
        HEAP_SET(*latest, structure_add_flags(vm, root, STRUCTURE_LAZY_FUNCTION));
    }
    return *latest;
}

BoundFunction *bound_function_create(
    Vm *vm, Realm *realm, Object *target, Value this_value, uint32_t count, const Value *arguments)
{
    Object *prototype = TRY(object_get_prototype(vm, target));
    BoundFunction *bound = callable_allocate(vm, bound_function_structure(vm, realm, prototype),
        bound_function_call, value_is_constructor(value_from_cell(target)));
    bound->function.forwards = true;
    bound->function.name_prefix = PREFIX_BOUND;
    bound->target = value_from_cell(target);
    bound->this_value = this_value;
    if (count) {
        Value *copy = TRY(heap_try_allocate(vm, count * sizeof(Value)));
        HEAP_SET(bound->arguments, memcpy(copy, arguments, count * sizeof(Value)));
        bound->count = count;
    }
    TRY(is_bound_by_code(target) ? take_length_and_name(vm, bound, target, count)
                                 : copy_length_and_name(vm, bound, target));
    return bound;
}

// ECMA-262 #sec-function.prototype.bind
Value function_prototype_bind(Vm *vm, const Arguments *args)
{
    TRY(require_callable(vm, args->this_value));
    return value_from_cell(
        bound_function_create(vm, frame_code(args)->realm, value_as_object(args->this_value),
            argument(args, 0), args->count ? args->count - 1 : 0, args->values + 1));
}
