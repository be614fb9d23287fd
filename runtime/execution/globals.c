// Declarations in the global scope.
// ECMA-262 #sec-globaldeclarationinstantiation and #sec-evaldeclarationinstantiation
#include "runtime/errors.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/objects/array.h"
#include "runtime/objects/storage.h"

typedef bool (*NameVisitor)(Vm *vm, const Realm *realm, PropertyKey name, uint8_t attributes);

static PropertyKey key_of_name(Value name)
{
    return key_from_cell(value_as_cell(name));
}

static bool visit_names(Vm *vm, Value list, NameVisitor visit, uint8_t attributes)
{
    const Elements *names = &((const Array *)value_as_cell(list))->elements;
    for (uint32_t index = 0; index < names->length; index++)
        TRY(visit(vm, vm_realm(vm), key_of_name(names->values[index]), attributes));
    return true;
}

static bool is_lexical(const Realm *realm, PropertyKey name)
{
    return structure_find(realm->lexicals->structure, name);
}

static bool check_not_lexical(Vm *vm, const Realm *realm, PropertyKey name, uint8_t attributes)
{
    if (is_lexical(realm, name))
        THROW(SYNTAX, "'%K' has already been declared", name);
    return true;
}

static bool check_lexical(Vm *vm, const Realm *realm, PropertyKey name, uint8_t attributes)
{
    PropertyDescriptor existing;
    if (TRY(object_get_own_property(vm, realm->global, name, &existing))
        && !(existing.attributes & PROPERTY_CONFIGURABLE))
        THROW(SYNTAX, "'%K' has already been declared", name);
    return check_not_lexical(vm, realm, name, attributes);
}

static bool check_variable(Vm *vm, const Realm *realm, PropertyKey name, uint8_t attributes)
{
    if (!TRY(object_is_extensible(vm, realm->global))
        && !TRY(object_has_own_property(vm, realm->global, name)))
        THROW(TYPE, "Cannot declare '%K': the global object is not extensible", name);
    return true;
}

static bool check_function(Vm *vm, const Realm *realm, PropertyKey name, uint8_t attributes)
{
    PropertyDescriptor existing;
    if (!TRY(object_get_own_property(vm, realm->global, name, &existing)))
        return check_variable(vm, realm, name, attributes);
    if (!(existing.attributes & PROPERTY_CONFIGURABLE)
        && existing.attributes != (PROPERTY_WRITABLE | PROPERTY_ENUMERABLE))
        THROW(TYPE, "Cannot declare the function '%K': a global property of that name is permanent",
            name);
    return true;
}

static bool create_lexical(Vm *vm, const Realm *realm, PropertyKey name, uint8_t attributes)
{
    return object_add_property(vm, realm->lexicals, name, VALUE_EMPTY, attributes);
}

// Does nothing where a block's function could not have a variable.
static bool create_variable(Vm *vm, const Realm *realm, PropertyKey name, uint8_t attributes)
{
    if (is_lexical(realm, name) || TRY(object_has_own_property(vm, realm->global, name)))
        return true;
    PropertyDescriptor descriptor = data_descriptor(VALUE_UNDEFINED, attributes);
    return object_define_own_property(vm, realm->global, name, &descriptor);
}

static uint8_t variable_attributes(Value is_eval)
{
    return is_eval == VALUE_TRUE ? PROPERTY_DEFAULT : PROPERTY_WRITABLE | PROPERTY_ENUMERABLE;
}

Value runtime_declare_globals(Vm *vm, const Value *values, uint32_t count)
{
    enum { VARS, FUNCTIONS, LETS, CONSTS, BLOCK_FUNCTIONS, IS_EVAL };
    uint8_t attributes = variable_attributes(values[IS_EVAL]);
    const struct {
        NameVisitor visit;
        uint8_t list;
        uint8_t attributes;
    } steps[] = {
        { check_lexical, LETS, 0 },
        { check_lexical, CONSTS, 0 },
        { check_not_lexical, VARS, 0 },
        { check_not_lexical, FUNCTIONS, 0 },
        { check_function, FUNCTIONS, 0 },
        { check_variable, VARS, 0 },
        { create_variable, BLOCK_FUNCTIONS, attributes },
        { create_lexical, LETS, PROPERTY_WRITABLE },
        { create_lexical, CONSTS, 0 },
        { create_variable, FUNCTIONS,
            attributes }, // So that their keys come before the variables'.
        { create_variable, VARS, attributes },
    };
    for (size_t index = 0; index < COUNT_OF(steps); index++)
        TRY(visit_names(
            vm, values[steps[index].list], steps[index].visit, steps[index].attributes));
    return VALUE_UNDEFINED;
}

Value runtime_define_global_function(Vm *vm, const Value *values, uint32_t count)
{
    Object *global = vm_realm(vm)->global;
    PropertyKey name = key_of_name(values[0]);
    PropertyDescriptor existing,
        descriptor = data_descriptor(values[1], variable_attributes(values[2]));
    if (TRY(object_get_own_property(vm, global, name, &existing))
        && !(existing.attributes & PROPERTY_CONFIGURABLE))
        descriptor.present = 0;
    TRY(define_property_or_throw(vm, global, name, &descriptor));
    return VALUE_UNDEFINED;
}

Value runtime_initialize_global(Vm *vm, const Value *values, uint32_t count)
{
    Object *lexicals = vm_realm(vm)->lexicals;
    Property *property = structure_find(lexicals->structure, key_of_name(values[0]));
    if (property) // A prompt withdraws the declarations of an input that fails.
        object_write_property(vm, lexicals, property, values[1]);
    return VALUE_UNDEFINED;
}

Value runtime_put_global_block_function(Vm *vm, const Value *values, uint32_t count)
{
    const Realm *realm = vm_realm(vm);
    if (!is_lexical(realm, key_of_name(values[0])))
        TRY(object_set(
            vm, realm->global, key_of_name(values[0]), values[1], value_from_cell(realm->global)));
    return VALUE_UNDEFINED;
}

Value runtime_has_global(Vm *vm, const Value *values, uint32_t count)
{
    const Realm *realm = vm_realm(vm);
    PropertyKey name = key_of_name(values[0]);
    return value_from_boolean(
        is_lexical(realm, name) || TRY(object_has_property(vm, realm->global, name)));
}

Value runtime_delete_global(Vm *vm, const Value *values, uint32_t count)
{
    const Realm *realm = vm_realm(vm);
    PropertyKey name = key_of_name(values[0]);
    return value_from_boolean(
        !is_lexical(realm, name) && TRY(object_delete(vm, realm->global, name)));
}
