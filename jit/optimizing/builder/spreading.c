// Lowers filling an array from another object, for a literal with a spread and for Array.from.
#include "jit/optimizing/builder/library.h"

#include "runtime/realm.h"

// A guess at what the literal's other items will need.
enum { SPARE_CAPACITY = 8 };

static void move_to_larger_block(Vm *vm, Elements *elements, uint32_t needed)
{
    uint32_t capacity = MIN(array_trailing_capacity(needed + SPARE_CAPACITY), MAX_SMALL_CAPACITY);
    Value *values = heap_allocate(vm, capacity * sizeof(Value));
    for (uint32_t index = 0; index < elements->length; index++) {
        values[index] = elements->values[index];
        elements->values[index] = VALUE_EMPTY;
    }
    HEAP_SET(elements->values, values);
    elements->capacity = capacity;
}

// As array_append_iterable does for a plain array. Returns false, having done nothing, if it is
// long.
static bool append_few_elements(Vm *vm, Array *array, const Array *source)
{
    Elements *target = &array->elements;
    uint32_t count = source->elements.length, length = target->length;
    if (count > source->elements.capacity || (uint64_t)length + count > MAX_SMALL_CAPACITY)
        return false;
    if (length + count > target->capacity)
        move_to_larger_block(vm, target, length + count);
    const Value *from = source->elements.values;
    Value *to = target->values + length;
    for (uint32_t index = 0; index < count; index++)
        to[index] = from[index] ? from[index] : VALUE_UNDEFINED;
    heap_write_barrier_range(vm, to, count * sizeof(Value));
    target->length = length + count;
    return true;
}

// As in `f(first, ...rest)`. Nothing has seen the literal yet, so a longer one can take its place,
// and escape analysis then removes all three arrays.
static bool try_joining_known_elements(Builder *b, const Instruction *pc)
{
    Node *target = operand(b, pc->a), *source = operand(b, pc->b);
    NodeRun front, back;
    if (!b->block || b->step.deopts || target->kind != NODE_allocate
        || source->kind != NODE_allocate || !list_counted_elements(b, source, &back)
        || !list_counted_elements(b, target, &front))
        return false;
    Node **items = GRAPH_ARRAY(b->graph, Node *, front.count + back.count + 1);
    for (uint32_t index = 0; index < front.count + back.count; index++)
        items[index] = index < front.count ? front.items[index] : back.items[index - front.count];
    Node *joined = allocate_array(b, items, front.count + back.count);
    if (joined)
        set_register(b, pc->a, joined);
    return joined;
}

LOWER(array_spread)
{
    Node *source = operand(b, pc->b);
    if (!assume_untouched_array_iteration(b))
        return call_slow_path(b);
    guard_slowly(b, is_type(source, TYPE_CELL));
    guard_slowly(b, has_structure(source, b->activation->code->realm->array_structure));
    if (try_joining_known_elements(b, pc))
        return;
    Regions writes = ONLY_REGION(REGION_ARRAY_LENGTH) | ONLY_REGION(REGION_ARRAY_STORAGE)
        | ONLY_REGION(REGION_ELEMENTS);
    Node *is_done = HELPER(append_few_elements, writes, FORM_BOOLEAN, TYPE_BOOLEAN, b->vm_node,
        operand(b, pc->a), source);
    guard_slowly(b, int32s_are(IF_NOT_EQUAL, is_done, INT32(0)));
    note_effect(b);
}

LOWER(array_append)
{
    Node *array = operand(b, pc->a);
    learn_here(b, array);
    presize_literal(b, array);
    Node *length = array_length(b, array);
    guard_slowly(b, int32s_are(IF_BELOW, length, load(b, array, ARRAY_CAPACITY)));
    store_element(b, array, length, operand(b, pc->b));
    store(b, array, NULL, ARRAY_LENGTH, integer(b, MASM_ADD, length, INT32(1)));
}

// As runtime_lacks_elements does.
void lower_lacks_elements(Builder *b, Instruction *pc)
{
    if (!assume_plain_array_ancestors(b))
        return set_register(b, pc->a, VALUE(VALUE_FALSE));
    Node *object = operand(b, pc->c);
    const Object *prototype = b->activation->code->realm->intrinsics[INTRINSIC_object_prototype];
    Join may_have = { 0 }, done = { 0 };
    branch_to(b, is_not_type(object, TYPE_OF_CELL(CELL_OBJECT)), &may_have, NULL);
    Node *overflow = load(b, object, POINTER_FIELD(Object, overflow, REGION_OVERFLOW));
    branch_to(b, negated(is_same(overflow, NULL_POINTER)), &may_have, NULL);
    branch_to(b, has_flag(object, STRUCTURE_EXOTIC), &may_have, NULL);
    branch_to(b, has_flag(object, STRUCTURE_SPARSE), &may_have, NULL);
    branch_to(b, negated(is_same(load_prototype(b, object), VALUE(value_from_cell(prototype)))),
        &may_have, NULL);
    jump_to(b, &done, VALUE(VALUE_TRUE));
    bind_join(b, &may_have, NULL);
    jump_to(b, &done, VALUE(VALUE_FALSE));
    thread_jumps(b, &done, NULL);
    set_register(b, pc->a, bind_join(b, &done, NULL));
}
