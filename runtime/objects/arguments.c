// Arguments objects.
#include "runtime/objects/arguments.h"

#include "runtime/realm.h"

typedef enum ArgumentsKind { ARGUMENTS_STRICT, ARGUMENTS_SLOPPY, ARGUMENTS_MAPPED } ArgumentsKind;
enum { LENGTH_PROPERTY, CALLEE_PROPERTY, ITERATOR_PROPERTY, ARGUMENTS_PROPERTY_COUNT };

// An index that is mapped to a parameter is a hole among the elements, so that no fast path sees
// it.
typedef struct MappedArguments {
    Array array;
    Scope *scope;
    const Array *slots;
    uint8_t *attributes; // Of each mapped index, or zero once unmapped. NULL until one changes.
    uint32_t mapped_count;
} MappedArguments;

static uint8_t mapped_attributes(const MappedArguments *arguments, uint32_t index)
{
    return arguments->attributes ? arguments->attributes[index] : PROPERTY_DEFAULT;
}

// The parameter behind an index, or NULL.
static Value *mapped_parameter(Object *object, PropertyKey key)
{
    const MappedArguments *arguments = (MappedArguments *)object;
    uint32_t index = key_as_index(key);
    if (index >= arguments->mapped_count || !mapped_attributes(arguments, index))
        return NULL;
    int32_t slot = value_as_int32(arguments->slots->elements.values[index]);
    return slot < 0 ? NULL : &arguments->scope->slots[slot];
}

static bool mapped_set_attributes(Vm *vm, Object *object, PropertyKey key, uint8_t attributes)
{
    MappedArguments *arguments = (MappedArguments *)object;
    if (!arguments->attributes) {
        HEAP_SET(arguments->attributes, TRY(heap_try_allocate_bytes(vm, arguments->mapped_count)));
        memset(arguments->attributes, PROPERTY_DEFAULT, arguments->mapped_count);
    }
    arguments->attributes[key_as_index(key)] = attributes;
    return true;
}

static bool mapped_intercepts(const ObjectClass *object_class, PropertyKey key)
{
    return key_is_index(key);
}

// ECMA-262 #sec-arguments-exotic-objects-getownproperty-p
static bool mapped_get_own_property(
    Vm *vm, Object *object, PropertyKey key, PropertyDescriptor *result)
{
    const Value *parameter = mapped_parameter(object, key);
    if (!parameter)
        return ordinary_get_own_property(vm, object, key, result);
    *result = data_descriptor(
        *parameter, mapped_attributes((MappedArguments *)object, key_as_index(key)));
    return true;
}

// ECMA-262 #sec-arguments-exotic-objects-defineownproperty-p-desc
static bool mapped_define_own_property(
    Vm *vm, Object *object, PropertyKey key, const PropertyDescriptor *descriptor)
{
    Value *parameter = mapped_parameter(object, key);
    if (!parameter)
        return ordinary_define_own_property(vm, object, key, descriptor);
    PropertyDescriptor current;
    mapped_get_own_property(vm, object, key, &current);
    if (!descriptor_is_compatible(vm, true, descriptor, &current))
        return false;
    if (descriptor->value)
        HEAP_SET(*parameter, descriptor->value);
    uint8_t attributes = (current.attributes & ~descriptor->present)
        | (descriptor->attributes & descriptor->present);
    if (!descriptor_is_accessor(descriptor) && (attributes & PROPERTY_WRITABLE))
        return attributes == current.attributes
            || mapped_set_attributes(vm, object, key, attributes);
    TRY(object_put_direct(vm, object, key, *parameter, current.attributes));
    TRY(mapped_set_attributes(vm, object, key, 0));
    return ordinary_define_own_property(vm, object, key, descriptor);
}

// ECMA-262 #sec-arguments-exotic-objects-delete-p
static bool mapped_delete(Vm *vm, Object *object, PropertyKey key)
{
    if (!mapped_parameter(object, key))
        return ordinary_delete(vm, object, key);
    return (mapped_attributes((MappedArguments *)object, key_as_index(key)) & PROPERTY_CONFIGURABLE)
        && mapped_set_attributes(vm, object, key, 0);
}

static bool mapped_own_keys(Vm *vm, Object *object, KeyList *keys)
{
    KeyList stored = { 0 };
    TRY(ordinary_own_keys(vm, object, &stored));
    uint32_t next = 0;
    for (uint32_t index = 0; index < ((MappedArguments *)object)->mapped_count; index++) {
        PropertyKey key = key_from_array_index(index);
        bool is_stored = next < stored.count && key_equals(stored.items[next], key);
        next += is_stored;
        if (is_stored || mapped_parameter(object, key))
            TRY(heap_vector_push(vm, keys, key));
    }
    for (; next < stored.count; next++)
        TRY(heap_vector_push(vm, keys, stored.items[next]));
    return true;
}

static const ObjectClass arguments_class
    = { .name = "Arguments", .size = sizeof(Array), .type = CELL_ARGUMENTS };

static const ObjectClass mapped_arguments_class = {
    .name = "Arguments",
    .size = sizeof(MappedArguments),
    .type = CELL_ARGUMENTS,
    .intercepts = mapped_intercepts,
    .get_own_property = mapped_get_own_property,
    .define_own_property = mapped_define_own_property,
    .delete_property = mapped_delete,
    .own_keys = mapped_own_keys,
};

static ALWAYS_INLINE const ObjectClass *class_of_kind(ArgumentsKind kind)
{
    return kind == ARGUMENTS_MAPPED ? &mapped_arguments_class : &arguments_class;
}

static COLD Structure *arguments_make_structure(Vm *vm, Realm *realm, ArgumentsKind kind)
{
    Structure *structure = structure_root(vm, class_of_kind(kind),
        realm_intrinsic(vm, realm, INTRINSIC_object_prototype), ARGUMENTS_PROPERTY_COUNT);
    structure = structure_add_property(vm, structure, KEY(length), PROPERTY_HIDDEN);
    structure = structure_add_property(
        vm, structure, KEY(callee), kind == ARGUMENTS_STRICT ? PROPERTY_ACCESSOR : PROPERTY_HIDDEN);
    structure = structure_add_property(vm, structure, SYMBOL_KEY(iterator), PROPERTY_HIDDEN);
    return HEAP_SET(realm->arguments_structures[kind], structure);
}

static ALWAYS_INLINE Array *arguments_create(
    Vm *vm, Value callee, const Value *passed, uint32_t count, ArgumentsKind kind)
{
    Realm *realm = value_as_function(callee)->code->realm;
    Structure *structure = realm->arguments_structures[kind];
    if (!structure)
        structure = arguments_make_structure(vm, realm, kind);

    // First, since they may allocate, and the object is filled without barriers.
    Value callee_property = kind == ARGUMENTS_STRICT ? restricted_accessor(vm, realm) : callee;
    Object *iterator = realm_intrinsic(vm, realm, INTRINSIC_array_values);

    // The elements follow the inline slots, in the same block.
    size_t fields_size = round_up(class_of_kind(kind)->size, sizeof(Value));
    size_t size = fields_size + (ARGUMENTS_PROPERTY_COUNT + (size_t)count) * sizeof(Value);
    Array *arguments
        = size <= HEAP_MAX_SMALL_SIZE ? heap_allocate(vm, size) : TRY(heap_try_allocate(vm, size));
    Value *slots = (Value *)((char *)arguments + fields_size);
    ASSERT(slots == object_slot(&arguments->object, structure_property(structure, 0)->offset));
    slots[LENGTH_PROPERTY] = value_from_int32(count);
    slots[CALLEE_PROPERTY] = callee_property;
    slots[ITERATOR_PROPERTY] = value_from_cell(iterator);
    Value *values = slots + ARGUMENTS_PROPERTY_COUNT;
    for (uint32_t index = 0; index < count; index++)
        values[index] = passed[index];
    arguments->object.structure = structure;
    arguments->elements = (Elements) { count ? values : NULL, count, count };
    return arguments;
}

// A sloppy function with simple parameters comes here when no mapping could be noticed.
static ALWAYS_INLINE Value create_unmapped(
    Vm *vm, Value callee, const Value *passed, uint32_t count)
{
    const FunctionInfo *info = value_as_function(callee)->code->info;
    bool has_callee = !info->is_strict && info->has_simple_parameters;
    return value_from_cell(arguments_create(
        vm, callee, passed, count, has_callee ? ARGUMENTS_SLOPPY : ARGUMENTS_STRICT));
}

Value arguments_create_unmapped(Vm *vm, const Frame *frame)
{
    return create_unmapped(vm, frame->callee, frame_kept_arguments(frame), frame->count);
}

Value arguments_create_few(Vm *vm, Value callee, const Value *end, Value int32_count)
{
    uint32_t count = (uint32_t)value_as_int32(int32_count);
    ASSERT(count <= MAX_FEW_ARGUMENTS);
    return create_unmapped(vm, callee, end - count, count);
}

Value arguments_create_mapped(Vm *vm, const Frame *frame, Scope *scope, const Array *slots)
{
    uint32_t mapped_count = MIN(frame->count, slots->elements.length);
    if (!mapped_count)
        return arguments_create_unmapped(vm, frame);
    MappedArguments *arguments = (MappedArguments *)TRY(arguments_create(
        vm, frame->callee, frame_kept_arguments(frame), frame->count, ARGUMENTS_MAPPED));
    arguments->scope = scope;
    arguments->slots = slots;
    arguments->mapped_count = mapped_count;
    for (uint32_t index = 0; index < mapped_count; index++) {
        if (value_as_int32(slots->elements.values[index]) >= 0)
            arguments->array.elements.values[index] = VALUE_EMPTY;
    }
    return value_from_cell(arguments);
}
