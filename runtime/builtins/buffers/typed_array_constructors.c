// %TypedArray% and the constructors of each element type.
#include "runtime/builtins/array/species.h"
#include "runtime/builtins/buffers/views.h"
#include "runtime/builtins/known_functions.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/operations/iteration.h"

// ECMA-262 #sec-typedarraycreatefromctor
static TypedArray *typed_array_construct(
    Vm *vm, Value constructor, uint32_t count, const Value *arguments)
{
    Value value = TRY(construct(vm, constructor, constructor, count, arguments));
    TypedArray *array = TRY(require_valid_typed_array(vm, value));
    if (count == 1 && array->length < value_as_number(arguments[0]))
        THROW(TYPE, "The constructor gave a typed array shorter than %V", arguments[0]);
    return array;
}

Value typed_array_species_constructor(Vm *vm, TypedArray *exemplar)
{
    return species_constructor(
        vm, &exemplar->object, typed_array_intrinsic_constructor(typed_array_type(exemplar)));
}

// Which of the realm's own typed arrays inherit their original `constructor` and its species.
struct TypedArraySpecies {
    ValidityCell untouched[ELEMENT_TYPE_COUNT];
};

static NEVER_INLINE bool check_species(Vm *vm, TypedArray *exemplar, ValidityCell *cell)
{
    Object *constructor = realm_intrinsic(
        vm, vm_realm(vm), typed_array_intrinsic_constructor(typed_array_type(exemplar)));
    // Only what is inherited can be watched.
    Object *heir = object_create(vm, constructor);
    validity_begin_check(cell);
    return validity_end_check(cell,
        object_peek_constant(vm, &exemplar->object, KEY(constructor), cell)
                == value_from_cell(constructor)
            && is_original_species(object_peek_constant(vm, heir, SYMBOL_KEY(species), cell)));
}

bool typed_array_has_default_species(Vm *vm, TypedArray *exemplar)
{
    ElementType type = typed_array_type(exemplar);
    if (exemplar->object.structure != typed_array_structure(vm, type))
        return false;
    ValidityCell *cell = &REALM_STATE(vm_realm(vm), typed_array_species)->untouched[type];
    return cell->state == VALIDITY_UNKNOWN ? check_species(vm, exemplar, cell)
                                           : cell->state == VALIDITY_HOLDS;
}

TypedArray *typed_array_construct_like(
    Vm *vm, const TypedArray *exemplar, Value constructor, uint32_t count, const Value *arguments)
{
    TypedArray *array = TRY(typed_array_construct(vm, constructor, count, arguments));
    TRY(require_same_content(vm, typed_array_type(array), typed_array_type(exemplar)));
    return array;
}

TypedArray *typed_array_species_create(Vm *vm, TypedArray *exemplar, uint64_t length)
{
    if (TRY(typed_array_has_default_species(vm, exemplar)))
        return typed_array_create(vm, exemplar->object.structure, length);
    Value constructor = TRY(typed_array_species_constructor(vm, exemplar));
    return typed_array_construct_like(
        vm, exemplar, constructor, VALUE_ARRAY(value_from_int64(length)));
}

Value runtime_typed_array_species_create(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_cell(typed_array_species_create(
        vm, value_as_cell(values[0]), (uint64_t)value_as_number(values[1])));
}

// What the source iterates over, as a new array; or, if it is not iterable, the source itself.
static Object *iterable_to_array_like(Vm *vm, Value source)
{
    if (iterates_as_plain_array(vm, source)) {
        Array *copy = array_create(vm, 0);
        return array_append_iterable(vm, copy, source) ? &copy->object : NULL;
    }
    Value method = TRY(get_method(vm, source, SYMBOL_KEY(iterator)));
    if (method == VALUE_UNDEFINED)
        return to_object(vm, source);
    Array *list = array_create(vm, 0);
    IteratorRecord record;
    TRY(iterator_open_with_method(vm, &record, source, method));
    TRY(iterator_check_count(vm, &record, 0, LIMIT_DENSE_CAPACITY));
    for (Value item; (item = TRY(iterator_step(vm, &record)));) {
        TRY(vm_poll(vm));
        TRY(array_push(vm, list, item));
    }
    return &list->object;
}

// Converting its elements runs no script, so it needs no copy.
static bool is_plain_array_of_numbers(Vm *vm, Value value)
{
    if (!iterates_as_plain_array(vm, value))
        return false;
    const Elements *elements = &((Array *)value_as_cell(value))->elements;
    for (uint32_t index = 0; index < elements->length; index++) {
        if (index >= elements->capacity || !value_is_number(elements->values[index]))
            return false;
    }
    return true;
}

static TypedArray *typed_array_from_object(Vm *vm, Structure *structure, Value value)
{
    Object *source = is_plain_array_of_numbers(vm, value) ? value_as_object(value)
                                                          : TRY(iterable_to_array_like(vm, value));
    uint64_t length = TRY(length_of_array_like(vm, source));
    TypedArray *array = TRY(typed_array_create(vm, structure, length));
    TRY(typed_array_copy_from_object(vm, array, 0, source, array->length));
    return array;
}

// ECMA-262 #sec-initializetypedarrayfromtypedarray
static TypedArray *typed_array_from_view(Vm *vm, Structure *structure, TypedArray *source)
{
    TRY(typed_array_validate(vm, source));
    TypedArray *array = TRY(typed_array_create(vm, structure, source->length));
    TRY(require_same_content(vm, typed_array_type(array), typed_array_type(source)));
    TRY(typed_array_convert(vm, CONVERT_AS_STANDARD, array, 0, source));
    return array;
}

static TypedArray *typed_array_from_buffer(Vm *vm, Structure *structure, const Arguments *args)
{
    uint64_t offset = TRY(to_index(vm, argument(args, 1)));
    TRY(require_aligned_offset(vm, structure, offset));
    uint64_t length = argument(args, 2) == VALUE_UNDEFINED ? REST_OF_BUFFER
                                                           : TRY(to_index(vm, args->values[2]));
    return typed_array_create_view(vm, structure, value_as_cell(args->values[0]), offset, length);
}

// ECMA-262 #sec-typedarray
static Value concrete_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    ElementType type = callee_variant(args);
    Value source = argument(args, 0);
    uint64_t length = value_is_object(source) ? 0 : TRY(to_index(vm, source));
    Structure *structure = args->new_target == args->callee
        ? typed_array_structure(vm, type)
        : TRY(structure_from_constructor(vm, args->new_target,
            typed_array_intrinsic_prototype(type), &typed_array_classes[type]));
    if (!value_is_object(source))
        return value_from_cell(typed_array_create(vm, structure, length));
    if (value_is_typed_array(source))
        return value_from_cell(typed_array_from_view(vm, structure, value_as_cell(source)));
    if (value_is_buffer(source))
        return value_from_cell(typed_array_from_buffer(vm, structure, args));
    return value_from_cell(typed_array_from_object(vm, structure, source));
}

const Structure *typed_array_structure_made_by(Value constructor)
{
    if (!value_is_native(constructor, concrete_constructor))
        return NULL;
    const NativeFunction *function = value_as_cell(constructor);
    const Structure *structure
        = function->code->realm
              ->instance_structures[typed_array_intrinsic_prototype(function->variant)];
    return structure && structure->object_class == &typed_array_classes[function->variant]
        ? structure
        : NULL;
}

// ECMA-262 #sec-%typedarray%
static Value abstract_constructor(Vm *vm, const Arguments *args)
{
    THROW(TYPE, "TypedArray is abstract: construct a Uint8Array or the like");
}

// Whether `from` would run no script, and only convert the elements of a typed array.
static bool only_converts(Vm *vm, Value constructor, Value source)
{
    if (!value_is_native(constructor, concrete_constructor) || !value_is_typed_array(source))
        return false;
    TypedArray *array = value_as_cell(source);
    ElementType type = ((const NativeFunction *)value_as_cell(constructor))->variant;
    return typed_array_length(array)
        && element_is_bigint(type) == element_is_bigint(typed_array_type(array))
        && typed_array_iterates_plainly(vm, array);
}

// ECMA-262 #sec-%typedarray%.from
static Value typed_array_from(Vm *vm, const Arguments *args)
{
    if (!value_is_constructor(args->this_value))
        THROW(TYPE, "TypedArray.from: %V is not a constructor", args->this_value);
    Value mapper = argument(args, 1);
    if (mapper != VALUE_UNDEFINED)
        TRY(require_callable(vm, mapper));
    else if (TRY(only_converts(vm, args->this_value, argument(args, 0))))
        return construct(vm, args->this_value, args->this_value, 1, args->values);
    Object *source = TRY(iterable_to_array_like(vm, argument(args, 0)));
    uint64_t length = TRY(length_of_array_like(vm, source));
    TypedArray *array
        = TRY(typed_array_construct(vm, args->this_value, VALUE_ARRAY(value_from_int64(length))));
    if (mapper == VALUE_UNDEFINED) {
        TRY(typed_array_copy_from_object(vm, array, 0, source, (uint32_t)length));
        return value_from_cell(array);
    }
    for (uint32_t index = 0; index < length; index++) {
        TRY(vm_poll(vm));
        Value item = TRY(object_get_index(vm, source, index));
        item = TRY(CALL(mapper, argument(args, 2), item, value_from_int32(index)));
        TRY(typed_array_store(vm, array, index, item));
    }
    return value_from_cell(array);
}

// ECMA-262 #sec-%typedarray%.of
static Value typed_array_of(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(
        typed_array_construct(vm, args->this_value, VALUE_ARRAY(value_from_int32(args->count))));
    for (uint32_t index = 0; index < args->count; index++)
        TRY(typed_array_store(vm, array, index, args->values[index]));
    return value_from_cell(array);
}

static const BuiltinProperty abstract_constructor_rows[] = {
    BUILTIN_PROTOTYPE(typed_array_prototype),
    BUILTIN_METHOD("from", 1, typed_array_from),
    BUILTIN_METHOD("of", 0, typed_array_of),
    BUILTIN_SPECIES,
};

const BuiltinObject builtin_typed_array_constructor = {
    BUILTIN_PROPERTIES(abstract_constructor_rows),
    .name = "TypedArray",
    .call = abstract_constructor,
    .is_constructor = true,
};

// Only Uint8Array has rows of its own: the leading comma makes them UNWRAP_SECOND's choice.
// clang-format off
#define CONSTRUCTOR_EXTRAS_uint8 , ( \
    BUILTIN_METHOD("fromBase64", 1, uint8_array_from_text, .variant = ENCODING_BASE64), \
    BUILTIN_METHOD("fromHex", 1, uint8_array_from_text, .variant = ENCODING_HEX))
#define PROTOTYPE_EXTRAS_uint8 , ( \
    BUILTIN_METHOD("setFromBase64", 1, uint8_array_prototype_set_from_text, .variant = ENCODING_BASE64), \
    BUILTIN_METHOD("setFromHex", 1, uint8_array_prototype_set_from_text, .variant = ENCODING_HEX), \
    BUILTIN_METHOD("toBase64", 0, uint8_array_prototype_to_text, .variant = ENCODING_BASE64), \
    BUILTIN_METHOD("toHex", 0, uint8_array_prototype_to_text, .variant = ENCODING_HEX))
#define UNWRAP(...) __VA_ARGS__
#define UNWRAP_SECOND(first, second, ...) UNWRAP second
#define EXTRA_ROWS(extras) UNWRAP_SECOND(extras, (), )

#define AS_BUILTINS(type, c_type, Name) \
    static const BuiltinProperty type##_prototype_rows[] = { \
        BUILTIN_CONSTRUCTOR(type##_array_constructor), \
        BUILTIN_CONSTANT("BYTES_PER_ELEMENT", sizeof(c_type)), \
        EXTRA_ROWS(PROTOTYPE_EXTRAS_##type) \
    }; \
    const BuiltinObject builtin_##type##_array_prototype = { \
        BUILTIN_PROPERTIES(type##_prototype_rows), \
        .inherits = INTRINSIC_typed_array_prototype, \
    }; \
    static const BuiltinProperty type##_constructor_rows[] = { \
        BUILTIN_PROTOTYPE(type##_array_prototype), \
        BUILTIN_CONSTANT("BYTES_PER_ELEMENT", sizeof(c_type)), \
        EXTRA_ROWS(CONSTRUCTOR_EXTRAS_##type) \
    }; \
    const BuiltinObject builtin_##type##_array_constructor = { \
        BUILTIN_PROPERTIES(type##_constructor_rows), \
        .inherits = INTRINSIC_typed_array_constructor, \
        .name = #Name "Array", \
        .length = 3, \
        .variant = ELEMENT_##type, \
        .call = concrete_constructor, \
        .is_constructor = true, \
    };
// clang-format on

FOR_EACH_TYPED_ARRAY(AS_BUILTINS)
