// Typed arrays: their creation, their elements and their internal methods.
#include "runtime/objects/typed_array.h"

#include "runtime/errors.h"
#include "runtime/limits/bulk.h"

Intrinsic typed_array_intrinsic_constructor(ElementType type)
{
#define AS_CONSTRUCTOR(name, ...) INTRINSIC_##name##_array_constructor,
    static const uint8_t constructors[] = { FOR_EACH_TYPED_ARRAY(AS_CONSTRUCTOR) };
    return constructors[type];
}

Intrinsic typed_array_intrinsic_prototype(ElementType type)
{
#define AS_PROTOTYPE(name, ...) INTRINSIC_##name##_array_prototype,
    static const uint8_t prototypes[] = { FOR_EACH_TYPED_ARRAY(AS_PROTOTYPE) };
    return prototypes[type];
}

Structure *typed_array_structure(Vm *vm, ElementType type)
{
    return realm_structure(
        vm, vm_realm(vm), typed_array_intrinsic_prototype(type), &typed_array_classes[type]);
}

static size_t structure_element_size(const Structure *structure)
{
    return element_size(structure->type - CELL_FIRST_TYPED_ARRAY);
}

void typed_array_update(TypedArray *array)
{
    const ArrayBuffer *buffer = array->buffer;
    size_t byte_length = array_buffer_length(buffer);
    array->data = NULL;
    array->length = 0;
    if (!buffer->data || array->byte_offset > byte_length)
        return;
    size_t room = (byte_length - array->byte_offset)
        >> __builtin_ctz(element_size(typed_array_type(array)));
    size_t length = array->fixed_length == TRACKS_BUFFER_LENGTH ? room : array->fixed_length;
    if (length > room)
        return;
    array->data = buffer->data + array->byte_offset;
    array->length = (uint32_t)length;
}

bool typed_array_validate(Vm *vm, TypedArray *array)
{
    typed_array_length(array);
    if (LIKELY(array->data))
        return true;
    TRY(require_attached(vm, array->buffer));
    THROW(
        TYPE, "The %s is out of its buffer's bounds", array->object.structure->object_class->name);
}

static bool require_view_length(Vm *vm, uint64_t length)
{
    if (length > MAX_TYPED_ARRAY_LENGTH) {
        THROW(RANGE, "A typed array of length %V is too long: the limit is %d",
            value_from_number((double)length), MAX_TYPED_ARRAY_LENGTH);
    }
    return true;
}

bool require_aligned_offset(Vm *vm, const Structure *structure, uint64_t byte_offset)
{
    size_t size = structure_element_size(structure);
    if (byte_offset & (size - 1)) {
        THROW(RANGE, "The offset of a %s must be a multiple of %u", structure->object_class->name,
            (unsigned)size);
    }
    return true;
}

// ECMA-262 #sec-initializetypedarrayfromarraybuffer
TypedArray *typed_array_create_view(
    Vm *vm, Structure *structure, ArrayBuffer *buffer, uint64_t byte_offset, uint64_t length)
{
    TRY(require_aligned_offset(vm, structure, byte_offset));
    TRY(require_attached(vm, buffer));
    const char *name = structure->object_class->name;
    size_t size = structure_element_size(structure), byte_length = array_buffer_length(buffer);
    if (byte_offset + (length == REST_OF_BUFFER ? 0 : length * size) > byte_length)
        THROW(RANGE, "The %s does not fit in a buffer of %V bytes", name,
            value_from_int64(byte_length));
    if (length == REST_OF_BUFFER && !buffer->is_resizable) {
        if (byte_length & (size - 1))
            THROW(RANGE, "The byte length of a %s must be a multiple of %u", name, (unsigned)size);
        length = (byte_length - byte_offset) / size;
    }
    if (length != REST_OF_BUFFER)
        TRY(require_view_length(vm, length));
    else if (buffer->shared)
        structure = structure_root(vm, structure->object_class, structure->prototype, 1);

    TypedArray *array = object_allocate(vm, structure);
    array->buffer = buffer;
    array->byte_offset = (size_t)byte_offset;
    array->fixed_length = length == REST_OF_BUFFER ? TRACKS_BUFFER_LENGTH : (uint32_t)length;
    typed_array_update(array);
    if (!buffer->shared || length == REST_OF_BUFFER)
        TRY(array_buffer_add_view(vm, buffer, array));
    return array;
}

static ALWAYS_INLINE TypedArray *create_with_own_bytes(
    Vm *vm, Structure *structure, Realm *realm, uint32_t length)
{
    ASSERT(!structure->property_count && typed_array_length_is_current(structure));
    TypedArray *array = HEAP_NEW(TypedArray);
    array->object.structure = structure;
    array->data = TRY(collected_bytes_create(vm, length * structure_element_size(structure)));
    array->length = array->fixed_length = length;
    array->buffer_realm = realm;
    return array;
}

TypedArray *typed_array_create(Vm *vm, Structure *structure, uint64_t length)
{
    TRY(require_view_length(vm, length));
    uint64_t byte_length = length * structure_element_size(structure);
    if (byte_length > MAX_COLLECTED_BYTE_LENGTH) {
        ArrayBuffer *buffer = TRY(array_buffer_create(vm,
            INTRINSIC_STRUCTURE(array_buffer_prototype, &array_buffer_class), byte_length,
            NOT_RESIZABLE));
        return typed_array_create_view(vm, structure, buffer, 0, length);
    }
    return create_with_own_bytes(vm, structure, vm_realm(vm), (uint32_t)length);
}

TypedArray *typed_array_create_short(Vm *vm, Structure *structure, Realm *realm, Value length)
{
    return create_with_own_bytes(vm, structure, realm, (uint32_t)value_as_int32(length));
}

ArrayBuffer *typed_array_buffer(Vm *vm, TypedArray *array)
{
    if (array->buffer)
        return array->buffer;
    ArrayBuffer *buffer = object_allocate(vm,
        realm_structure(
            vm, array->buffer_realm, INTRINSIC_array_buffer_prototype, &array_buffer_class));
    buffer->data = array->data;
    buffer->byte_length = buffer->capacity = array->length * element_size(typed_array_type(array));
    TRY(array_buffer_add_view(vm, buffer, array));
    array->byte_offset = 0;
    return HEAP_SET(array->buffer, buffer);
}

Value typed_array_load(Vm *vm, const TypedArray *array, uint32_t index)
{
    ElementType type = typed_array_type(array);
    return element_decode(vm, type, element_load_bits(type, typed_array_address(array, index)));
}

Value typed_array_get(Vm *vm, TypedArray *array, uint32_t index)
{
    return index < typed_array_length(array) ? typed_array_load(vm, array, index) : VALUE_UNDEFINED;
}

bool typed_array_store(Vm *vm, TypedArray *array, uint32_t index, Value value)
{
    ElementType type = typed_array_type(array);
    uint64_t bits = TRY(element_encode(vm, type, value));
    if (index < typed_array_length(array))
        element_store_bits(type, typed_array_address(array, index), bits);
    return true;
}

// ECMA-262 #sec-canonicalnumericindexstring
static bool key_is_numeric(const ObjectClass *object_class, PropertyKey key)
{
    if (key_is_index(key))
        return true;
    if (key_is_symbol(key))
        return false;
    Text text = string_text(key_as_atom(key));
    uint16_t first = text.length ? text_at(text, 0) : 0;
    if (LIKELY(digit_value(first) > 9 && first != '-' && first != 'I' && first != 'N'))
        return false;
    char canonical[NUMBER_TEXT_CAPACITY];
    uint32_t length = number_to_text(number_from_text(text), canonical);
    return text_equals(text, text_from_latin1(canonical, length))
        || text_equals(text, TEXT_LITERAL("-0"));
}

// A numeric key that is not an array index is never valid.
static uint32_t numeric_key_index(PropertyKey key)
{
    return key_is_index(key) ? key_as_index(key) : UINT32_MAX;
}

static bool typed_array_has_element(Vm *vm, Object *object, PropertyKey key)
{
    return numeric_key_index(key) < typed_array_length((TypedArray *)object);
}

static Value typed_array_get_element(Vm *vm, Object *object, PropertyKey key, Value receiver)
{
    return typed_array_get(vm, (TypedArray *)object, numeric_key_index(key));
}

// ECMA-262 #sec-typedarray-getownproperty
static bool typed_array_describe_element(
    Vm *vm, Object *object, PropertyKey key, PropertyDescriptor *result)
{
    Value value = typed_array_get(vm, (TypedArray *)object, numeric_key_index(key));
    *result = data_descriptor(value, PROPERTY_DEFAULT);
    return value != VALUE_UNDEFINED;
}

// ECMA-262 #sec-typedarray-defineownproperty
static bool typed_array_define_element(
    Vm *vm, Object *object, PropertyKey key, const PropertyDescriptor *descriptor)
{
    if (!typed_array_has_element(vm, object, key) || descriptor_is_accessor(descriptor)
        || (descriptor->present & ~descriptor->attributes))
        return false;
    return !descriptor->value
        || typed_array_store(vm, (TypedArray *)object, key_as_index(key), descriptor->value);
}

// ECMA-262 #sec-typedarray-set
static bool typed_array_set_element(
    Vm *vm, Object *object, PropertyKey key, Value value, Value receiver)
{
    if (receiver == value_from_cell(object))
        return typed_array_store(vm, (TypedArray *)object, numeric_key_index(key), value);
    PropertyDescriptor found;
    return !typed_array_describe_element(vm, object, key, &found)
        || ordinary_set_with_descriptor(vm, key, value, receiver, &found);
}

static bool typed_array_delete_element(Vm *vm, Object *object, PropertyKey key)
{
    return !typed_array_has_element(vm, object, key);
}

// ECMA-262 #sec-typedarray-ownpropertykeys
static bool typed_array_own_keys(Vm *vm, Object *object, KeyList *keys)
{
    uint32_t length = typed_array_length((TypedArray *)object);
    TRY(CHECK_LIMIT(KEY_COUNT, length));
    TRY(heap_vector_reserve(vm, keys, (uint64_t)keys->count + length));
    for (uint32_t index = 0; index < length && TRY(bulk_poll(vm)); index++)
        keys->items[keys->count++] = key_from_array_index(index);
    return ordinary_own_keys(vm, object, keys);
}

// ECMA-262 #sec-typedarray-preventextensions
static bool typed_array_prevent_extensions(Vm *vm, Object *object)
{
    const TypedArray *array = (TypedArray *)object;
    bool can_gain_elements = array->fixed_length == TRACKS_BUFFER_LENGTH
        || (array->buffer && array->buffer->is_resizable && !array->buffer->shared);
    return !can_gain_elements && ordinary_prevent_extensions(vm, object);
}

// clang-format off
#define AS_CLASS(type_name, c_type, Name) { \
    .name = #Name "Array", \
    .size = sizeof(TypedArray), \
    .type = CELL_##type_name##_array, \
    .intercepts = key_is_numeric, \
    .get_own_property = typed_array_describe_element, \
    .define_own_property = typed_array_define_element, \
    .delete_property = typed_array_delete_element, \
    .has_property = typed_array_has_element, \
    .get = typed_array_get_element, \
    .set = typed_array_set_element, \
    .own_keys = typed_array_own_keys, \
    .prevent_extensions = typed_array_prevent_extensions, \
},
// clang-format on

const ObjectClass typed_array_classes[ELEMENT_TYPE_COUNT] = { FOR_EACH_TYPED_ARRAY(AS_CLASS) };
