// Slow paths of scopes, `this` and global variables.
#include "runtime/builtin_hooks.h"
#include "runtime/operations/conversions.h"
#include "runtime/slow_paths/slow_paths.h"

SLOW_PATH(to_this)
{
    Value value = frame->this_value;
    pc->profile |= PROFILE_UNUSUAL;
    Object *object
        = value_is_nullish(value) ? frame_code(frame)->realm->global : TRY(to_object(vm, value));
    return frame->this_value = value_from_cell(object);
}

static Value throw_uninitialized(Vm *vm, String *name)
{
    if (text_equals(string_text(name), TEXT_LITERAL("this")))
        THROW(REFERENCE, "'super()' must be called before 'this' is used");
    THROW(REFERENCE, "Cannot access '%S' before initialization", name);
}

SLOW_PATH(check_defined)
{
    return OPERAND(a) ? 0 : throw_uninitialized(vm, value_as_string(OPERAND(b)));
}

SLOW_PATH(new_scope)
{
    RESULT(value_from_cell(
        scope_create(vm, value_as_cell(OPERAND(b)), (uint32_t)pc->c, (uint32_t)pc->d)));
}

SLOW_PATH(clone_scope)
{
    const Scope *original = value_as_cell(OPERAND(b));
    Scope *scope = TRY(scope_create(vm, original->parent, (uint32_t)pc->c, 0));
    memcpy(scope->slots, original->slots, (size_t)pc->c * sizeof(Value));
    RESULT(value_from_cell(scope));
}

SLOW_PATH(get_import)
{
    RESULT(module_binding_read(OPERAND(b)));
}

// The lexical binding or own data property that a global name stands for, if there is one.
static Property *find_global(Vm *vm, const Realm *realm, PropertyKey name, Object **holder)
{
    *holder = realm->lexicals;
    Property *property = structure_find(realm->lexicals->structure, name);
    if (property && !*property_location(*holder, property)) {
        throw_uninitialized(vm, key_as_atom(name));
        return NULL;
    }
    if (property)
        return property;
    *holder = realm->global;
    property = object_find_own(vm, *holder, name);
    if (!property || (property->attributes & PROPERTY_ACCESSOR))
        return NULL;
    // A host's global object has no say over variables that scripts have declared.
    bool is_declared = !(property->attributes & PROPERTY_CONFIGURABLE);
    return is_declared || !object_intercepts(*holder, name) ? property : NULL;
}

static Value *cache_global(
    Vm *vm, PropertyCache *cache, const Object *holder, const Property *property)
{
    Value *location = property_location(holder, property);
    cache_add_global(vm, cache, location);
    return location;
}

SLOW_PATH(get_global)
{
    PropertyCache *cache = SITE(b);
    Object *holder;
    const Property *property = TRY(find_global(vm, frame_code(frame)->realm, cache->key, &holder));
    if (property)
        RESULT(*cache_global(vm, cache, holder, property));
    if (TRY(object_has_property(vm, holder, cache->key)))
        RESULT(object_get(vm, holder, cache->key));
    if (pc->flags & FLAG_QUIET)
        RESULT(VALUE_UNDEFINED);
    THROW(REFERENCE, "%K is not defined", cache->key);
}

SLOW_PATH(put_global)
{
    PropertyCache *cache = SITE(b);
    const Realm *realm = frame_code(frame)->realm;
    Object *holder;
    Property *property = TRY(find_global(vm, realm, cache->key, &holder));
    if (property && (property->attributes & PROPERTY_WRITABLE)) {
        // Many a `var` is set just once, and can then be taken for a constant.
        if (*property_location(holder, property) == VALUE_UNDEFINED && OPERAND(a) != VALUE_UNDEFINED
            && property->slot_state != SLOT_VOLATILE) {
            object_write_property(vm, holder, property, OPERAND(a));
            return true;
        }
        cache_allow_stores(vm, holder, property);
        return HEAP_SET(*cache_global(vm, cache, holder, property), OPERAND(a));
    }
    if (holder == realm->lexicals)
        THROW(TYPE, "Cannot assign to the constant '%K'", cache->key);
    bool is_strict = pc->flags & FLAG_STRICT;
    if (is_strict && !TRY(object_has_property(vm, holder, cache->key)))
        THROW(REFERENCE, "%K is not defined", cache->key);
    return value_put(vm, value_from_cell(holder), cache->key, OPERAND(a), is_strict);
}
