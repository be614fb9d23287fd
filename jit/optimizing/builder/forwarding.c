// Makes bound functions, and looks through callees that only pass a call on: those, and `apply`.
#include "jit/optimizing/builder/objects.h"

#include "runtime/builtin_hooks.h"
#include "runtime/builtins/function/function.h"
#include "runtime/builtins/reflect/reflect.h"

enum { MAX_FORWARDED_ARGUMENTS = 16, MAX_UNKNOWN_BOUND_ARGUMENTS = 2 };

// Returns where the caller is to put them.
static Node **prepend_arguments(Builder *b, Call *call, uint32_t count)
{
    Node **arguments = GRAPH_ARRAY(b->graph, Node *, count + call->count + 1);
    for (uint32_t index = 0; index < call->count; index++)
        arguments[count + index] = call->arguments[index];
    call->arguments = arguments;
    call->count += count;
    return arguments;
}

static bool unwrap_bound_function(Builder *b, Call *call, Value callee)
{
    const BoundFunction *bound = value_as_cell(callee);
    if (!value_has_class(callee, &bound_function_class)
        || bound->count + call->count > MAX_FORWARDED_ARGUMENTS)
        return false;
    Node **arguments = prepend_arguments(b, call, bound->count);
    for (uint32_t index = 0; index < bound->count; index++)
        arguments[index] = VALUE(bound->arguments[index]);
    call->callee = VALUE(bound->target);
    call->this_value = VALUE(bound->this_value);
    return true;
}

static bool unwrap_apply(Builder *b, Call *call, Value callee)
{
    // Reflect.apply takes the function as one more argument.
    bool is_reflect = value_is_native(callee, reflect_apply);
    Node *const *rest = call->arguments + is_reflect;
    NodeRun list;
    if (!(is_reflect || value_is_native(callee, function_prototype_apply))
        || call->count != 2u + is_reflect || b->step.pc->opcode != OP_call
        || !list_counted_elements(b, rest[1], &list))
        return false;
    call->callee = is_reflect ? call->arguments[0] : call->this_value;
    call->this_value = rest[0];
    call->arguments = list.items;
    call->count = list.count;
    return true;
}

void unwrap_constant_callee(Builder *b, Call *call)
{
    for (unsigned depth = 0; depth < MAX_INLINING_DEPTH; depth++) {
        const Object *callee = constant_object(b, call->callee);
        if (!callee
            || !(unwrap_bound_function(b, call, value_from_cell(callee))
                || unwrap_apply(b, call, value_from_cell(callee))))
            return;
    }
}

static Node *load_bound_value(Builder *b, Node *base, size_t offset, Types types)
{
    return load_guarded(
        b, base, NULL, value_field((int32_t)offset, REGION_CONSTANT, types), guard_here(b));
}

static Node *call_bound_target(Builder *b, Call call, uint32_t bound_count)
{
    Node *bound = call.callee;
    Node **arguments = prepend_arguments(b, &call, bound_count);
    Node *values = load_bound_value(b, bound, offsetof(BoundFunction, arguments), TYPE_INTERNAL);
    for (uint32_t index = 0; index < bound_count; index++)
        arguments[index] = load_bound_value(b, values, index * sizeof(Value), TYPE_VALUE);
    call.callee = load_bound_value(b, bound, offsetof(BoundFunction, target), TYPE_OBJECT);
    call.this_value = load_bound_value(b, bound, offsetof(BoundFunction, this_value), TYPE_VALUE);
    return call_with_frame(b, &call, NULL);
}

Node *call_maybe_bound(Builder *b, const Call *call)
{
    Join done = { 0 }, other = { 0 };
    Node *structure = load(b, call->callee, POINTER_FIELD(Cell, structure, REGION_OTHER));
    Node *object_class
        = load(b, structure, POINTER_FIELD(Structure, object_class, REGION_CONSTANT));
    Node *expected = constant_word(b->graph, (uintptr_t)&bound_function_class, TYPE_INTERNAL);
    branch_to(b, negated(is_same(object_class, expected)), &other, NULL);
    Node *count = load_guarded(
        b, call->callee, NULL, INT32_FIELD(BoundFunction, count, REGION_CONSTANT), guard_here(b));
    for (uint32_t each = 0; each <= MAX_UNKNOWN_BOUND_ARGUMENTS; each++) {
        Join more = { 0 };
        branch_to(b, int32s_are(IF_NOT_EQUAL, count, INT32((int32_t)each)), &more, NULL);
        jump_to(b, &done, call_bound_target(b, *call, each));
        bind_join(b, &more, NULL);
    }
    bind_join(b, &other, NULL);
    return bind_join(b, &done, call_with_frame(b, call, NULL));
}

// A copy of one that is made now, with another `this`.
Node *try_bind(Builder *b, const Call *call, int32_t unused_variant)
{
    Object *target = constant_object(b, call->this_value);
    if (!target || !is_bound_by_code(target) || b->step.deopts)
        return NULL;
    guard(b, has_structure(call->this_value, target->structure));
    const BoundFunction *model
        = bound_function_create(b->vm, call->code->realm, target, VALUE_EMPTY, 0, NULL);
    if (!model)
        graph_fail(b->graph, "memory ran out");
    graph_embed(b->graph, model);
    Node *bound = allocate_instance(b, model->function.object.structure);
    for (size_t offset = sizeof(Object); offset < sizeof(BoundFunction); offset += sizeof(Value)) {
        uint64_t word;
        memcpy(&word, (const char *)model + offset, sizeof(word));
        if (word && offset != offsetof(BoundFunction, target))
            initialize(b, bound, value_field((int32_t)offset, REGION_CONSTANT, TYPE_INTERNAL),
                constant_word(b->graph, word, TYPE_INTERNAL));
    }
    initialize(b, bound, value_field(offsetof(BoundFunction, target), REGION_CONSTANT, TYPE_OBJECT),
        call->this_value);
    initialize(b, bound,
        value_field(offsetof(BoundFunction, this_value), REGION_CONSTANT, TYPE_VALUE),
        call->arguments[0]);
    return bound;
}
