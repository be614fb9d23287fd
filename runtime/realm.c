// Creates realms, and makes their built-in objects from tables.
#include "runtime/realm.h"

#include "runtime/builtin_hooks.h"
#include "runtime/builtin_layouts.h"
#include "runtime/objects/array.h"
#include "runtime/objects/storage.h"

#define AS_DEFINITION(name) [INTRINSIC_##name] = &builtin_##name,
static const BuiltinObject *const definitions[INTRINSIC_COUNT]
    = { FOR_EACH_INTRINSIC(AS_DEFINITION) };

// Nearly every host and script adds some, and should not have to grow the table for the first.
enum { SPARE_GLOBAL_PROPERTIES = 8 };

static PropertyKey key_of_row(Vm *vm, const char *name)
{
    if (name[0] != '@')
        return key_from_ascii(vm, name);
#define AS_SYMBOL_NAME(name) #name,
    static const char symbol_names[][20] = { FOR_EACH_WELL_KNOWN_SYMBOL(AS_SYMBOL_NAME) };
    uint32_t index = 0;
    while (strcmp(symbol_names[index], name + 1) != 0)
        index++;
    return key_from_cell(&static_cells.symbols[index]);
}

static bool add_unmade_property(Vm *vm, Object *object, PropertyKey key, const BuiltinProperty *row)
{
    uint8_t attributes
        = row->attributes ? row->attributes & ~BUILTIN_OWN_ATTRIBUTES : PROPERTY_HIDDEN;
    if (row->kind == BUILTIN_KIND_ACCESSOR)
        attributes = (attributes & ~PROPERTY_WRITABLE) | PROPERTY_ACCESSOR;
    if (!object_add_property(vm, object, key, value_from_cell(row), attributes))
        return false;
    structure_property(object->structure, object->structure->property_count - 1)->slot_state
        = SLOT_UNMADE;
    return true;
}

void builtin_add_unmade_property(Vm *vm, Object *object, const BuiltinProperty *row)
{
    add_unmade_property(vm, object, key_of_row(vm, row->name), row);
}

bool builtin_define_global_as(Vm *vm, PropertyKey key, const BuiltinProperty *row)
{
    Object *global = vm_realm(vm)->global;
    if (key_is_index(key) || global->structure->flags & STRUCTURE_NOT_EXTENSIBLE)
        return false;
    if (structure_find(global->structure, key) && !TRY(ordinary_delete(vm, global, key)))
        return false;
    return add_unmade_property(vm, global, key, row);
}

bool builtin_define_global(Vm *vm, const BuiltinProperty *row)
{
    return builtin_define_global_as(vm, key_of_row(vm, row->name), row);
}

static void add_unmade_properties(Vm *vm, Object *object, Intrinsic intrinsic)
{
    const BuiltinObject *definition = definitions[intrinsic];
    uint32_t spare = intrinsic == INTRINSIC_global ? SPARE_GLOBAL_PROPERTIES : 0;
    object_make_dictionary(vm, object, definition->property_count + spare);
    for (uint32_t index = 0; index < definition->property_count; index++)
        builtin_add_unmade_property(vm, object, &definition->properties[index]);
}

static Object *allocate_intrinsic(Vm *vm, Realm *realm, Intrinsic intrinsic)
{
    const BuiltinObject *definition = definitions[intrinsic];
    Intrinsic inherits = definition->inherits;
    bool is_function = definition->call;
    if (!inherits)
        inherits = is_function && intrinsic != INTRINSIC_function_prototype
            ? INTRINSIC_function_prototype
            : INTRINSIC_object_prototype;
    Object *prototype
        = intrinsic == INTRINSIC_object_prototype ? NULL : realm_intrinsic(vm, realm, inherits);
    const ObjectClass *object_class = definition->object_class ? definition->object_class
        : is_function                                          ? &native_function_class
                                                               : &ordinary_class;
    Object *object = object_allocate(vm, structure_root(vm, object_class, prototype, 0));
    if (is_function) {
        NativeFunction *function = (NativeFunction *)object;
        function->code = realm->native_code[definition->is_constructor];
        function->call = definition->call;
        function->name
            = definition->name && *definition->name ? key_from_ascii(vm, definition->name) : NO_KEY;
        function->length = definition->length;
        function->variant = definition->variant;
        function_make_properties(vm, object);
    }
    if (!builtin_layout_copy(vm, intrinsic, definition, object)) {
        add_unmade_properties(vm, object, intrinsic);
        builtin_layout_remember(vm, intrinsic, object);
    }
    HEAP_SET(object->structure->builtin_realm, realm);
    return object;
}

Object *realm_make_intrinsic(Vm *vm, Realm *realm, Intrinsic intrinsic)
{
    const BuiltinObject *definition = definitions[intrinsic];
    Object *object = allocate_intrinsic(vm, realm, intrinsic);
    HEAP_SET(realm->intrinsics[intrinsic], object);
    // Optimized code folds their properties. Readying one later would change its structure.
    object_make_prototype(vm, object);
    if (intrinsic == INTRINSIC_object_prototype || intrinsic == INTRINSIC_array_prototype)
        object->structure->flags |= STRUCTURE_ARRAY_ANCESTOR;
    if (definition->finish)
        definition->finish(vm, realm, object);
    return object;
}

Structure *realm_make_structure(
    Vm *vm, Realm *realm, Intrinsic prototype, const ObjectClass *object_class)
{
    Structure *structure
        = structure_root(vm, object_class, realm_intrinsic(vm, realm, prototype), 0);
    HEAP_SET(realm->instance_structures[prototype], structure);
    return structure;
}

// ECMA-262 #sec-getprototypefromconstructor
Structure *structure_from_constructor(
    Vm *vm, Value new_target, Intrinsic prototype, const ObjectClass *object_class)
{
    Realm *realm = vm_realm(vm);
    if (new_target != VALUE_UNDEFINED) {
        Value chosen = TRY(object_get(vm, value_as_object(new_target), KEY(prototype)));
        if (!value_is_object(chosen))
            realm = TRY(get_function_realm(vm, new_target));
        else if (value_as_object(chosen) != realm->intrinsics[prototype])
            return object_class == &ordinary_class
                ? structure_for_instance(vm, value_as_object(chosen))
                : structure_root(vm, object_class, value_as_object(chosen), 0);
    }
    if (prototype == INTRINSIC_object_prototype && object_class == &ordinary_class)
        return realm->plain_structure;
    return realm_structure(vm, realm, prototype, object_class);
}

Value realm_make_restricted_accessor(Vm *vm, Realm *realm, int unused_variant)
{
    Value thrower = value_from_cell(realm_intrinsic(vm, realm, INTRINSIC_throw_type_error));
    HEAP_SET(realm->restricted_accessor, accessor_create(vm, thrower, thrower));
    return value_from_cell(realm->restricted_accessor);
}

static Value make_function(Vm *vm, Realm *realm, const BuiltinProperty *row, PropertyKey key,
    NativeCall call, NamePrefix prefix)
{
    if (!call)
        return VALUE_UNDEFINED;
    NativeFunction *function = native_function_allocate(
        vm, realm, &native_function_class, call, key, prefix ? prefix == PREFIX_SET : row->length);
    function->name_prefix = prefix;
    function->variant = row->variant;
    function->known = row->known;
    function->forwards = row->forwards;
    return value_from_cell(function);
}

static Value find_script_method(Vm *vm, Realm *realm, Intrinsic owner, PropertyKey key)
{
    if (!realm->script_methods[owner]) {
        String *source = TRY(string_from_ascii(vm, definitions[owner]->script));
        VmEntry entry;
        TRY(vm_enter(vm, realm, &entry));
        HEAP_SET(realm->script_methods[owner],
            value_as_object(script_evaluate(vm, source, NULL, NULL, SOURCE_BUILTIN)));
        vm_leave(vm, &entry);
    }
    return realm->script_methods[owner] ? object_get(vm, realm->script_methods[owner], key)
                                        : VALUE_THROWN;
}

// The owner's property may have been replaced since, so the original is remembered.
static Value make_shared_method(Vm *vm, Realm *realm, const BuiltinProperty *row, PropertyKey key)
{
    for (SharedMethod *method = realm->shared_methods; method; method = method->next) {
        if (method->row == row)
            return method->function;
    }
    SharedMethod *method = HEAP_NEW(SharedMethod);
    *method = (SharedMethod) { row, make_function(vm, realm, row, key, row->call, PREFIX_NONE),
        realm->shared_methods };
    HEAP_SET(realm->shared_methods, method);
    return method->function;
}

static Value make_in_realm(Vm *vm, Realm *realm, const BuiltinProperty *row, PropertyKey key)
{
    VmEntry entry;
    if (!vm_enter(vm, realm, &entry))
        return VALUE_THROWN;
    Value value = row->make(vm, row, key);
    vm_leave(vm, &entry);
    return value;
}

static Value make_value(Vm *vm, Realm *realm, const BuiltinProperty *row, PropertyKey key)
{
    if (row->kind == BUILTIN_KIND_ALIAS) {
        const char *original = row->text;
        for (row = definitions[row->intrinsic]->properties; strcmp(row->name, original) != 0;)
            row++;
        key = key_of_row(vm, original);
    }
    switch ((BuiltinKind)row->kind) {
    case BUILTIN_KIND_METHOD:
        return make_shared_method(vm, realm, row, key);
    case BUILTIN_KIND_SCRIPT_METHOD:
        return find_script_method(vm, realm, row->intrinsic, key);
    case BUILTIN_KIND_ACCESSOR:
        return value_from_cell(
            accessor_create(vm, make_function(vm, realm, row, key, row->call, PREFIX_GET),
                make_function(vm, realm, row, key, row->setter, PREFIX_SET)));
    case BUILTIN_KIND_INTRINSIC:
        return value_from_cell(realm_intrinsic(vm, realm, row->intrinsic));
    case BUILTIN_KIND_NUMBER:
        return value_from_number(row->number);
    case BUILTIN_KIND_STRING:
        return value_from_cell(string_from_ascii(vm, row->text));
    case BUILTIN_KIND_COMPUTED:
        return row->compute(vm, realm, row->variant);
    case BUILTIN_KIND_FALLIBLE:
        return make_in_realm(vm, realm, row, key);
    case BUILTIN_KIND_ALIAS:
        break;
    }
    UNREACHABLE();
}

bool builtin_make_property(Vm *vm, Object *object, PropertyKey key)
{
    const BuiltinProperty *row
        = value_as_cell(*property_location(object, structure_find(object->structure, key)));
    Value value = make_value(vm, object->structure->builtin_realm, row, key);
    if (!value)
        return false;
    Property *property = structure_find(object->structure, key);
    if (property && property->slot_state == SLOT_UNMADE) { // A host may have changed it meanwhile.
        HEAP_SET(*property_location(object, property), value);
        property->slot_state = 0;
    }
    return true;
}

static void install_global(Vm *vm, Realm *realm, Object *global)
{
    HEAP_SET(realm->global, global);
    HEAP_SET(realm->intrinsics[INTRINSIC_global], global);
    object_make_global_scope(vm, global);
}

void realm_set_global(Vm *vm, Realm *realm, Object *global)
{
    add_unmade_properties(vm, global, INTRINSIC_global);
    HEAP_SET(global->structure->builtin_realm, realm);
    install_global(vm, realm, global);
}

static Value host_function(Vm *vm, const Arguments *args)
{
    return VALUE_UNDEFINED;
}

Realm *realm_create(Vm *vm)
{
    Realm *realm = heap_allocate_bounded(vm, sizeof(Realm));
    HEAP_SET(realm->native_code[false], native_code_create(vm, realm, false));
    HEAP_SET(realm->native_code[true], native_code_create(vm, realm, true));
    Object *object_prototype = realm_intrinsic(vm, realm, INTRINSIC_object_prototype);
    HEAP_SET(realm->plain_structure,
        structure_root(vm, &ordinary_class, object_prototype, DEFAULT_INLINE_CAPACITY));
    HEAP_SET(realm->host_function,
        (Function *)native_function_allocate(
            vm, realm, &native_function_class, host_function, NO_KEY, 0));
    HEAP_SET(realm->array_structure,
        realm_structure(vm, realm, INTRINSIC_array_prototype, &array_class));
    install_global(vm, realm, allocate_intrinsic(vm, realm, INTRINSIC_global));
    HEAP_SET(realm->lexicals, object_allocate(vm, structure_root(vm, &ordinary_class, NULL, 0)));
    object_make_global_scope(vm, realm->lexicals);
    return realm;
}
