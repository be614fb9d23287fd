// Objects, and the internal methods through which everything else sees them.
#pragma once

#include "runtime/heap/heap.h"
#include "runtime/objects/structure.h"

// Dense elements, all with default attributes unless the structure says that they are frozen.
// Holes, and slots from `length` up to `capacity`, are empty. An Array's length may exceed its
// capacity.
typedef struct Elements {
    Value *values;
    uint32_t length;
    uint32_t capacity;
} Elements;

// Long runs of values often hold only numbers, and a dirty card would have them scanned.
static ALWAYS_INLINE void element_write(Vm *vm, Value *element, Value value)
{
    if (value_is_cell(value))
        heap_write_barrier(vm, element);
    *element = value;
}

typedef struct Overflow {
    union {
        Elements *elements; // Of an object that is not laid out as an Array.
        Value *storage; // Of one that is: keeps `values` alive once shift has advanced it.
        Value alignment;
    };
    Value slots[];
} Overflow;

struct Object {
    Structure *structure;
    Overflow *overflow;
};

// Never changed once it is in a slot. An absent function is undefined.
typedef struct Accessor {
    Structure *structure;
    Value getter, setter;
} Accessor;

// Absent fields are empty, and `present` says which attributes are given.
typedef struct PropertyDescriptor {
    Value value, getter, setter;
    uint8_t attributes; // Without PROPERTY_ACCESSOR.
    uint8_t present;
} PropertyDescriptor;

static inline PropertyDescriptor data_descriptor(Value value, uint8_t attributes)
{
    return (PropertyDescriptor) {
        .value = value, .attributes = attributes, .present = PROPERTY_DEFAULT
    };
}

static inline PropertyDescriptor accessor_descriptor(Value getter, Value setter, uint8_t attributes)
{
    return (PropertyDescriptor) { .getter = getter,
        .setter = setter,
        .attributes = attributes,
        .present = PROPERTY_ENUMERABLE | PROPERTY_CONFIGURABLE };
}

static inline bool descriptor_is_accessor(const PropertyDescriptor *descriptor)
{
    return descriptor->getter || descriptor->setter;
}

static inline bool descriptor_is_data(const PropertyDescriptor *descriptor)
{
    return descriptor->value || (descriptor->present & PROPERTY_WRITABLE);
}

typedef HEAP_VECTOR(PropertyKey) KeyList;

// Where a module keeps an export: so many bytes into its scope, or into its own record.
typedef struct ExportPlace {
    void *block;
    int32_t offset;
} ExportPlace;

// One static instance for each kind of object; its address is the brand that built-ins check.
struct ObjectClass {
    const char *name; // For messages and Object.prototype.toString's default tag.
    uint16_t size; // Of the C struct, which starts with an Object.
    uint8_t type; // A CellType; zero means CELL_OBJECT.
    bool is_callable; // The struct starts with a NativeFunction.
    // For a description of the object: returns the attribute at this index and sets its name, or
    // returns empty past the last. It runs no script and never fails. May be NULL.
    Value (*shown_attribute)(Vm *, const Object *, uint32_t index, const char **name);

    // The rest is for exotic objects. Keys that `intercepts` declines, which must depend on the
    // class and the key alone, are ordinary and can be cached. It is never asked about private
    // names.
    bool (*intercepts)(const ObjectClass *, PropertyKey);
    bool (*get_own_property)(Vm *, Object *, PropertyKey, PropertyDescriptor *);
    bool (*define_own_property)(Vm *, Object *, PropertyKey, const PropertyDescriptor *);
    bool (*delete_property)(Vm *, Object *, PropertyKey);
    // If NULL, these three follow the ordinary steps over the methods above.
    bool (*has_property)(Vm *, Object *, PropertyKey);
    Value (*get)(Vm *, Object *, PropertyKey, Value receiver);
    bool (*set)(Vm *, Object *, PropertyKey, Value value, Value receiver);
    // If NULL, these are ordinary.
    bool (*own_keys)(Vm *, Object *, KeyList *);
    Object *(*get_prototype)(Vm *, Object *);
    bool (*set_prototype)(Vm *, Object *, Object *prototype);
    bool (*is_extensible)(Vm *, Object *);
    bool (*prevent_extensions)(Vm *, Object *);
    // For a module's namespace, which is a dictionary. Returns true if every get of the key, from
    // now on, reads that place. May be NULL.
    bool (*find_export)(Vm *, const Object *, PropertyKey, ExportPlace *);
};

extern const ObjectClass ordinary_class;

static inline bool value_has_class(Value value, const ObjectClass *object_class)
{
    return value_is_cell(value) && value_as_object(value)->structure->object_class == object_class;
}

static ALWAYS_INLINE Value *object_slot(const Object *object, PropertyOffset offset)
{
    return (Value *)(offset >= 0 ? (char *)object + offset : (char *)object->overflow - offset);
}

// Where the property's value is. Write there only to fill a new one, or after cache_allow_stores;
// otherwise use object_write_property, since caches and optimized code may hold the value.
static ALWAYS_INLINE Value *property_location(const Object *object, const Property *property)
{
    Value *slot = object_slot(object, property->offset);
    return UNLIKELY(property->has_cell) ? value_as_cell(*slot) : slot;
}

// Of a new object's own block: the class's fields, then the inline slots.
static ALWAYS_INLINE size_t object_size(const Structure *structure)
{
    return round_up(structure->object_class->size, sizeof(Value))
        + structure->root->inline_capacity * sizeof(Value);
}

// Creation never fails. The class's own fields and the structure's slots start zeroed.
void *object_allocate(Vm *vm, Structure *structure);
Object *object_create(Vm *vm, Object *prototype_or_null);
Object *object_create_plain(Vm *vm); // As {} does.
Accessor *accessor_create(Vm *vm, Value getter, Value setter);

// The internal methods. Any can throw, and then returns zero; so false or NULL is an answer only
// when no exception is pending.
Object *object_get_prototype(Vm *vm, Object *object);
// The same for a loop up a chain, which proxies can make endless. It polls, and counts them.
Object *object_next_in_chain(Vm *vm, Object *object, uint32_t *proxy_count);
bool object_set_prototype(Vm *vm, Object *object, Object *prototype);
bool object_is_extensible(Vm *vm, Object *object);
bool object_prevent_extensions(Vm *vm, Object *object);
bool object_get_own_property(Vm *vm, Object *object, PropertyKey key, PropertyDescriptor *result);
bool object_define_own_property(
    Vm *vm, Object *object, PropertyKey key, const PropertyDescriptor *descriptor);
bool object_has_property(Vm *vm, Object *object, PropertyKey key);
Value object_get_with_receiver(Vm *vm, Object *object, PropertyKey key, Value receiver);
bool object_set(Vm *vm, Object *object, PropertyKey key, Value value, Value receiver);
bool object_delete(Vm *vm, Object *object, PropertyKey key);
bool object_own_keys(Vm *vm, Object *object, KeyList *keys); // Appends; omits private names.

// The ordinary forms, for exotic classes to fall back on. They see only stored properties.
bool ordinary_get_own_property(Vm *vm, Object *object, PropertyKey key, PropertyDescriptor *result);
bool ordinary_define_own_property(
    Vm *vm, Object *object, PropertyKey key, const PropertyDescriptor *descriptor);
bool ordinary_delete(Vm *vm, Object *object, PropertyKey key);
bool ordinary_own_keys(Vm *vm, Object *object, KeyList *keys);
bool ordinary_set_prototype(Vm *vm, Object *object, Object *prototype);
bool ordinary_prevent_extensions(Vm *vm, Object *object);
// ECMA-262 #sec-ordinarysetwithowndescriptor, given a descriptor that was found.
bool ordinary_set_with_descriptor(
    Vm *vm, PropertyKey key, Value value, Value receiver, const PropertyDescriptor *found);
// ECMA-262 #sec-iscompatiblepropertydescriptor; `current` may be NULL.
bool descriptor_is_compatible(Vm *vm, bool is_extensible, const PropertyDescriptor *descriptor,
    const PropertyDescriptor *current);

// Operations built on them. Those named "or throw" explain a refusal with a TypeError.
Value object_get(Vm *vm, Object *object, PropertyKey key);
Value object_get_index(Vm *vm, Object *object, uint64_t index);
Value value_get(Vm *vm, Value base, PropertyKey key); // GetV
Value get_method(Vm *vm, Value base, PropertyKey key); // Undefined if the property is nullish.
bool object_has_own_property(Vm *vm, Object *object, PropertyKey key);
bool object_set_or_throw(Vm *vm, Object *object, PropertyKey key, Value value);
bool create_data_property(Vm *vm, Object *object, PropertyKey key, Value value);
bool create_data_property_or_throw(Vm *vm, Object *object, PropertyKey key, Value value);
bool define_property_or_throw(
    Vm *vm, Object *object, PropertyKey key, const PropertyDescriptor *descriptor);
bool delete_property_or_throw(Vm *vm, Object *object, PropertyKey key);

Value accessor_get(Vm *vm, Value accessor, Value receiver);
// Throws the TypeError for a [[Set]] that gave false.
COLD bool throw_refused_set(Vm *vm, Value receiver, PropertyKey key);

typedef enum IntegrityLevel { INTEGRITY_SEALED, INTEGRITY_FROZEN } IntegrityLevel;
bool object_set_integrity_level(Vm *vm, Object *object, IntegrityLevel level);

// Adds or replaces a stored property with no checks; an Accessor goes with PROPERTY_ACCESSOR.
// Fails only for lack of memory.
bool object_put_direct(Vm *vm, Object *object, PropertyKey key, Value value, uint8_t attributes);

// A stored property whose key is in the table, with its slot ready to read; or NULL. The pointer
// lasts until the object next changes.
Property *object_find_own(Vm *vm, Object *object, PropertyKey key);

// NULL if the object has never had dense elements.
Elements *object_elements(const Object *object);

// What a get would find, without running anything: a value, an Accessor, undefined if the key is
// absent, or empty if an exotic object is in the way. Cached, so it costs a few nanoseconds.
Value object_peek(Vm *vm, Object *object, PropertyKey key);

// Likewise, but empty unless the answer is inherited and holds for every object of this structure
// until the cell is reset. Built-ins use it to remember that a prototype is untouched.
Value object_peek_constant(Vm *vm, Object *object, PropertyKey key, ValidityCell *cell);
