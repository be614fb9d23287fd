// Lowers calls of the functions that make or examine objects, chiefly those of Object and Reflect.
#include "jit/optimizing/builder/continuations.h"
#include "jit/optimizing/builder/objects.h"

#include "runtime/builtin_hooks.h"
#include "runtime/builtins/array/prototype.h"
#include "runtime/builtins/function/function.h"
#include "runtime/builtins/object/object.h"
#include "runtime/builtins/promise/promise.h"
#include "runtime/builtins/reflect/proxy.h"
#include "runtime/builtins/reflect/reflect.h"
#include "runtime/caches/probes.h"
#include "runtime/objects/wrapper.h"
#include "runtime/operations/enumeration.h"

// Each returns NULL, having done nothing, if the call must be an ordinary one.
#define FUNCTION_LOWERING(name) static Node *name(Builder *b, const Call *call, int32_t variant)

static Node *probed(Builder *b, Node *result)
{
    guard_slowly(b, is_not_type(result, TYPE_EMPTY));
    return result;
}

FUNCTION_LOWERING(get_prototype_of)
{
    if (b->step.deopts)
        return NULL;
    Node *object = as_cell(b, call->arguments[0], TYPE_OBJECT);
    guard(b, is_not_type(object, TYPE_OF_CELL(CELL_PROXY)));
    // A generator may be waiting for its prototype.
    const Structure *known = structure_of(b, object);
    if (!known || known->object_class->get_prototype) {
        Node *structure = load(b, object, POINTER_FIELD(Cell, structure, REGION_OTHER));
        Node *object_class
            = load(b, structure, POINTER_FIELD(Structure, object_class, REGION_CONSTANT));
        guard_slowly(b,
            is_same(
                load(b, object_class, POINTER_FIELD(ObjectClass, get_prototype, REGION_CONSTANT)),
                NULL_POINTER));
    }
    Node *prototype = load_prototype(b, object);
    Join done = { 0 };
    branch_to(b, is_type(prototype, TYPE_EMPTY), &done, VALUE(VALUE_NULL));
    return bind_join(b, &done, prototype);
}

// As object_create does, once the prototype has ended its slack tracking.
FUNCTION_LOWERING(create_object)
{
    const Node *prototype = call->arguments[0];
    const Structure *root = NULL;
    if (prototype->types == TYPE_NULL)
        root = structure_root(b->vm, &ordinary_class, NULL, DEFAULT_INLINE_CAPACITY);
    else if (node_is_constant(prototype) && prototype->bits
        && types_within(prototype->types, TYPE_OBJECT))
        root = ((const Object *)prototype->bits)->structure->instance_structure;
    return root && root->size_class ? allocate_instance(b, root) : NULL;
}

FUNCTION_LOWERING(set_integrity)
{
    Node *object = call->arguments[0];
    const Structure *known = structure_of(b, object);
    if (!known || !structure_is_shared_and_ordinary(known) || b->step.deopts)
        return NULL;
    guard_no_elements(b, object, known);
    change_structure(
        b, object, known, structure_with_integrity(b->vm, (Structure *)known, variant));
    return object;
}

static Node *has_own(Builder *b, Node *base, Node *key)
{
    Join done = { 0 };
    try_megamorphic_has_own(b, base, key, &done);
    Node *answer
        = HELPER(probe_has_own, 0, FORM_TAGGED, TYPE_BOOLEAN | TYPE_EMPTY, b->vm_node, base, key);
    return bind_join(b, &done, probed(b, answer));
}

FUNCTION_LOWERING(argument_has_own)
{
    return has_own(b, call->arguments[0], call->arguments[1]);
}

FUNCTION_LOWERING(this_has_own)
{
    return has_own(b, call->this_value, call->arguments[0]);
}

Node *reflect_read(Builder *b, Node *base, Node *key, bool is_has)
{
    if (is_has)
        return has_by_structure(b, base, key)
            ?: probed(b,
                HELPER(
                    probe_has, 0, FORM_TAGGED, TYPE_BOOLEAN | TYPE_EMPTY, b->vm_node, base, key));
    guard_slowly(b, is_type(base, TYPE_OBJECT));
    const Structure *known = structure_of(b, base);
    PropertyKey name = constant_name(key);
    CacheEntry entry;
    if (known && name.bits && describe_data_read(b, known, name, &entry))
        return read_data_entry(b, base, name, &entry);
    Join done = { 0 };
    try_megamorphic_get(b, base, key, &done);
    Node *value = HELPER(probe_get, 0, FORM_TAGGED, TYPE_ANY, b->vm_node, base, key);
    return bind_join(b, &done, probed(b, value));
}

void lower_get_dispose_method(Builder *b, const Instruction *pc)
{
    Node *is_async = operand(b, pc->c + 1);
    if (!node_is_constant(is_async) || constant_as_value(is_async) != VALUE_FALSE)
        return call_slow_path(b);
    Node *method = reflect_read(b, operand(b, pc->c), VALUE(SYMBOL_KEY(dispose).bits), false);
    guard_slowly(b, is_type(method, TYPE_FUNCTION));
    set_register(b, pc->a, method);
}

static bool probe_replace(Vm *vm, Value base, Value key, Value value)
{
    return probe_has_own(vm, base, key) == VALUE_TRUE && probe_put(vm, base, key, value);
}

// For an own data property.
static Node *reflect_write(Builder *b, Node *base, Node *key, Node *value, Node *receiver)
{
    guard_slowly(b, is_type(base, TYPE_OBJECT));
    if (receiver != base) {
        Node *is_plain = HELPER(
            probe_stores_through, 0, FORM_BOOLEAN, TYPE_BOOLEAN, b->vm_node, receiver, base);
        guard_slowly(b, int32s_are(IF_NOT_EQUAL, is_plain, INT32(0)));
    }
    const Structure *known = structure_of(b, base);
    PropertyKey name = constant_name(key);
    const Property *own = known && name.bits && structure_is_shared_and_ordinary(known)
        ? structure_find(known, name)
        : NULL;
    if (own && (own->attributes & PROPERTY_WRITABLE)) {
        store(b, property_owner(b, base, own->offset), NULL, property_field(name, own->offset),
            value);
    } else {
        Node *is_stored = HELPER(
            probe_replace, ALL_REGIONS, FORM_BOOLEAN, TYPE_BOOLEAN, b->vm_node, base, key, value);
        guard_slowly(b, int32s_are(IF_NOT_EQUAL, is_stored, INT32(0)));
        note_effect(b);
    }
    return VALUE(VALUE_TRUE);
}

// A read that runs no getter has no use for the receiver.
FUNCTION_LOWERING(reflect_access)
{
    Node *const *arguments = call->arguments;
    if (variant == REFLECT_SET && call->count > 2)
        return reflect_write(
            b, arguments[0], arguments[1], arguments[2], arguments[call->count > 3 ? 3 : 0]);
    return variant == REFLECT_GET || variant == REFLECT_HAS
        ? reflect_read(b, arguments[0], arguments[1], variant == REFLECT_HAS)
        : NULL;
}

FUNCTION_LOWERING(is_array_value)
{
    Node *value = call->arguments[0];
    Join done = { 0 };
    branch_to(b, is_type(value, TYPE_ARRAY), &done, VALUE(VALUE_TRUE));
    guard_slowly(b, is_not_type(value, TYPE_OF_CELL(CELL_PROXY)));
    jump_to(b, &done, VALUE(VALUE_FALSE));
    if (call->gives_result)
        thread_jumps(b, &done, NULL);
    return bind_join(b, &done, NULL) ?: b->undefined;
}

// For an object whose structure is known, and has only enumerable names.
FUNCTION_LOWERING(list_keys)
{
    enum { MAX_CONSTANT_KEYS = 16 };
    Node *object = call->arguments[0], *keys[MAX_CONSTANT_KEYS];
    const Structure *known = structure_of(b, object);
    if (!known || !structure_is_shared_and_ordinary(known) || b->step.deopts
        || known->property_count > MAX_CONSTANT_KEYS || variant == SYMBOL_KEYS)
        return NULL;
    for (uint32_t index = 0; index < known->property_count; index++) {
        const Property *property = structure_property(known, index);
        if (!property->key.bits || !property_is_enumerable_name(property))
            return NULL;
        keys[index] = VALUE(property->key.bits);
    }
    guard_no_elements(b, object, known);
    return allocate_array(b, keys, known->property_count);
}

// Makes an ordinary call, and joins its result to those that needed none.
static Node *or_ordinary_call(Builder *b, const Call *call, Join *done)
{
    return bind_join(b, done, call_with_frame(b, call, NULL)) ?: b->undefined;
}

FUNCTION_LOWERING(as_object)
{
    Join done = { 0 };
    branch_to(b, is_type(call->arguments[0], TYPE_OBJECT), &done, call->arguments[0]);
    return or_ordinary_call(b, call, &done);
}

static void answer_primitive_tag(
    Builder *b, const Call *call, Types types, Value sample, Join *done)
{
    Realm *realm = call->code->realm;
    Value answer = probe_primitive_to_string(realm, sample);
    if (answer && (types_of(b, call->this_value) & types)
        && assume_absent(
            b, realm_primitive_prototype(b->vm, realm, sample), SYMBOL_KEY(toStringTag)))
        branch_to(b, is_type(call->this_value, types), done, VALUE(answer));
}

FUNCTION_LOWERING(describe_type)
{
    Join done = { 0 }, other = { 0 };
    answer_primitive_tag(b, call, TYPE_STRING, value_from_cell(EMPTY_STRING), &done);
    answer_primitive_tag(b, call, TYPE_NUMBER, value_from_int32(0), &done);
    answer_primitive_tag(b, call, TYPE_BOOLEAN, VALUE_TRUE, &done);
    branch_to(b, is_not_type(call->this_value, TYPE_OBJECT), &other, NULL);
    Node *tag = HELPER(probe_object_to_string, 0, FORM_TAGGED, TYPE_STRING | TYPE_EMPTY, b->vm_node,
        POINTER(call->code->realm), call->this_value);
    branch_to(b, is_not_type(tag, TYPE_EMPTY), &done, tag);
    bind_join(b, &other, NULL);
    return or_ordinary_call(b, call, &done);
}

Node *try_object_function(Builder *b, const Call *call)
{
    static const struct {
        NativeCall function;
        uint8_t fewest_arguments, most_arguments;
        Node *(*lower)(Builder *b, const Call *call, int32_t variant);
    } rows[] = {
        { array_is_array, 1, 1, is_array_value },
        { function_prototype_bind, 1, 1, try_bind },
        { generator_prototype_next, 0, 1, try_generator_next },
        { object_constructor, 1, 1, as_object },
        { object_constructor_create, 1, 1, create_object },
        { object_constructor_get_own_keys, 1, 1, list_keys },
        { object_constructor_get_prototype_of, 1, 1, get_prototype_of },
        { object_constructor_has_own, 2, 2, argument_has_own },
        { object_constructor_keys, 1, 1, list_keys },
        { object_constructor_set_integrity, 1, 1, set_integrity },
        { object_prototype_has_own_property, 1, 1, this_has_own },
        { object_prototype_to_string, 0, 0, describe_type },
        { promise_prototype_catch, 1, 1, try_promise_catch },
        { promise_prototype_then, 1, 2, try_promise_then },
        { promise_static_resolve, 1, 1, try_promise_resolve },
        { reflect_get_prototype_of, 1, 1, get_prototype_of },
        { reflect_keyed, 2, 4, reflect_access },
        { reflect_own_keys, 1, 1, list_keys },
    };
    const NativeFunction *function = (const NativeFunction *)call->callee->bits;
    if (call->code->info || !instruction_is_call(b->step.pc))
        return NULL;
    for (size_t index = 0; index < COUNT_OF(rows); index++) {
        if (function->call == rows[index].function && call->count >= rows[index].fewest_arguments
            && call->count <= rows[index].most_arguments)
            return rows[index].lower(b, call, function->variant);
    }
    return NULL;
}

bool try_reflect_runtime_call(Builder *b, const Instruction *pc)
{
    Node *result = NULL;
    if (pc->b == RUNTIME_require_constructor) {
        const Object *constant = constant_object(b, operand(b, pc->c));
        result = constant && value_is_constructor(value_from_cell(constant)) ? b->undefined : NULL;
    } else if (pc->b == RUNTIME_list_from_array_like) {
        NodeRun list;
        if (list_counted_elements(b, operand(b, pc->c), &list))
            result = allocate_array(b, list.items, list.count);
    }
    if (result)
        set_register(b, pc->a, result);
    return result;
}
