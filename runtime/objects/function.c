// Creates functions and scopes, and makes a function's own properties when they are first needed.
#include "runtime/objects/function.h"

#include "runtime/objects/storage.h"
#include "runtime/realm.h"
#include "runtime/strings/flat.h"
#include "runtime/strings/string_builder.h"

#define FUNCTION_CLASS(Type) \
    { \
        .name = "Function", .size = sizeof(Type), .type = CELL_FUNCTION, .is_callable = true \
    }

const ObjectClass closure_class = FUNCTION_CLASS(Function);
const ObjectClass native_function_class = FUNCTION_CLASS(NativeFunction);
const ObjectClass native_closure_class = FUNCTION_CLASS(NativeClosure);

_Static_assert(offsetof(Function, code) == offsetof(NativeFunction, code),
    "callers read it from any callable");

static Intrinsic closure_prototype(const FunctionInfo *info)
{
    if (info->kind == FUNCTION_TOP_LEVEL)
        return INTRINSIC_function_prototype;
    if (info->is_generator)
        return info->is_async ? INTRINSIC_async_generator_function_prototype
                              : INTRINSIC_generator_function_prototype;
    return info->is_async ? INTRINSIC_async_function_prototype : INTRINSIC_function_prototype;
}

Function *closure_create(Vm *vm, Code *code, Scope *scope)
{
    if (UNLIKELY(!code->closure_structure)) {
        Structure *root
            = realm_structure(vm, code->realm, closure_prototype(code->info), &closure_class);
        HEAP_SET(code->closure_structure, structure_add_flags(vm, root, STRUCTURE_LAZY_FUNCTION));
    }
    Function *function = HEAP_NEW(Function);
    function->object.structure = code->closure_structure;
    function->code = code;
    function->scope = scope;
    return function;
}

NativeFunction *native_function_allocate(Vm *vm, Realm *realm, const ObjectClass *object_class,
    NativeCall call, PropertyKey name, uint8_t length)
{
    Structure **structure = &realm->native_structures[object_class == &native_closure_class];
    if (UNLIKELY(!*structure)) {
        Structure *root = structure_root(
            vm, object_class, realm_intrinsic(vm, realm, INTRINSIC_function_prototype), 0);
        HEAP_SET(*structure, structure_add_flags(vm, root, STRUCTURE_LAZY_FUNCTION));
    }
    NativeFunction *function = heap_allocate(vm, object_class->size);
    function->object.structure = *structure;
    function->code = realm->native_code[false];
    function->call = call;
    function->name = name;
    function->length = length;
    return function;
}

NativeFunction *native_function_create(Vm *vm, NativeCall call, PropertyKey name, uint8_t length)
{
    return native_function_allocate(vm, vm_realm(vm), &native_function_class, call, name, length);
}

NativeClosure *native_closure_create(Vm *vm, NativeCall call, uint8_t length)
{
    return (NativeClosure *)native_function_allocate(
        vm, vm_realm(vm), &native_closure_class, call, NO_KEY, length);
}

Code *native_code_create(Vm *vm, Realm *realm, bool is_constructor)
{
    Code *code = HEAP_NEW(Code);
    code->entry = vm->tiers.native_entry;
    code->realm = realm;
    code->construct_kind = is_constructor ? CONSTRUCT_NATIVE : CONSTRUCT_NEVER;
    return code;
}

void *callable_allocate(Vm *vm, Structure *structure, NativeCall call, bool is_constructor)
{
    Code **code = &vm->realmless_code[is_constructor];
    if (!*code)
        *code = native_code_create(vm, NULL, is_constructor);
    NativeFunction *function = object_allocate(vm, structure);
    function->code = *code;
    function->call = call;
    return function;
}

String *function_name_from_key(Vm *vm, PropertyKey key, NamePrefix prefix)
{
    if (key.bits && !key_is_symbol(key) && !prefix)
        return value_as_string(key_to_value(vm, key));
    StringBuilder builder = { .vm = vm };
    builder_append_ascii(&builder, name_prefix_text(prefix));
    if (key.bits && !key_is_symbol(key)) {
        builder_append_string(&builder, value_as_string(key_to_value(vm, key)));
    } else if (key.bits && key_as_symbol(key)->description) {
        builder_append_ascii(&builder, key_is_private(key) ? "" : "[");
        builder_append_string(&builder, key_as_symbol(key)->description);
        builder_append_ascii(&builder, key_is_private(key) ? "" : "]");
    }
    return builder_finish(&builder);
}

static void make_prototype_property(Vm *vm, Function *function, Object *waiting_generator)
{
    const FunctionInfo *info = function->code->info;
    Realm *realm = function->code->realm;
    Object *prototype;
    if (info->is_generator) {
        Intrinsic parent
            = info->is_async ? INTRINSIC_async_generator_prototype : INTRINSIC_generator_prototype;
        prototype = object_allocate(
            vm, structure_root(vm, &ordinary_class, realm_intrinsic(vm, realm, parent), 0));
        if (waiting_generator)
            object_replace_prototype(vm, waiting_generator, prototype);
    } else if (info->kind == FUNCTION_NORMAL && !info->is_async) {
        prototype = object_allocate(vm, realm->plain_structure);
        object_add_property(
            vm, prototype, KEY(constructor), value_from_cell(function), PROPERTY_HIDDEN);
    } else {
        return;
    }
    object_add_property(
        vm, &function->object, KEY(prototype), value_from_cell(prototype), PROPERTY_WRITABLE);
}

static void make_properties_with_name(
    Vm *vm, Object *object, String *name, Object *waiting_generator)
{
    const FunctionInfo *info = ((Function *)object)->code->info;
    int32_t length = info ? (int32_t)info->length : ((NativeFunction *)object)->length;
    Structure *structure = object->structure->root;
    structure = structure_add_property(vm, structure, KEY(length), PROPERTY_CONFIGURABLE);
    structure = structure_add_property(vm, structure, KEY(name), PROPERTY_CONFIGURABLE);
    object_reserve_overflow(vm, object, structure);
    HEAP_SET(object->structure, structure);
    *object_slot(object, structure_property(structure, 0)->offset) = value_from_int32(length);
    HEAP_SET(*object_slot(object, structure_property(structure, 1)->offset), value_from_cell(name));
    if (info)
        make_prototype_property(vm, (Function *)object, waiting_generator);
}

// As an atom where that cannot fail, since scripts compare names and build keys from them.
static String *name_from_text(Vm *vm, Text text)
{
    return text.length <= MAX_INFALLIBLE_LENGTH
        ? value_as_string(key_to_value(vm, key_from_text(vm, text)))
        : string_from_text(vm, text);
}

void function_make_properties(Vm *vm, Object *object)
{
    Object *waiting_generator = closure_waiting_generator((Function *)object);
    HEAP_SET(object->structure, object->structure->root);
    const Code *code = ((Function *)object)->code;
    const NativeFunction *native = (NativeFunction *)object;
    String *name = code->name.bits ? value_as_string(key_to_value(vm, code->name))
        : code->info               ? name_from_text(vm, code->info->name)
                                   : function_name_from_key(vm, native->name, native->name_prefix);
    make_properties_with_name(vm, object, name ? name : EMPTY_STRING, waiting_generator);
}

void closure_make_properties_with_name(Vm *vm, Function *function, String *name)
{
    make_properties_with_name(vm, &function->object, name, NULL);
}

void closure_become_class(Vm *vm, Function *constructor, Object *prototype)
{
    object_add_property(vm, &constructor->object, KEY(prototype), value_from_cell(prototype), 0);
    ASSERT(
        constructor->object.overflow->slots[FUNCTION_PROTOTYPE_SLOT] == value_from_cell(prototype));
}

Scope *scope_create(Vm *vm, Scope *parent, uint32_t slot_count, uint32_t undefined_count)
{
    Scope *scope = heap_try_allocate(vm, scope_size(slot_count));
    if (!scope)
        return NULL;
    scope->parent = parent;
    for (uint32_t slot = 0; slot < undefined_count; slot++)
        scope->slots[slot] = VALUE_UNDEFINED;
    return scope;
}
