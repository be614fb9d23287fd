// Lowers stepping through arrays and keys, which needs no iterator object.
#include "jit/optimizing/builder/builder.h"

#include "runtime/operations/for_in.h"
#include "runtime/realm.h"

static void set_record(Builder *b, int32_t record, Node *array, Node *position)
{
    set_register(b, record, array);
    set_register(b, record + 1, position);
}

// An instruction's slow path notes any record that is not an array's.
static void expect_arrays(Builder *b)
{
    b->step.may_deopt &= !(b->step.profile & PROFILE_UNUSUAL);
}

LOWER(iterator_open)
{
    if (!assume_untouched_array_iteration(b))
        return call_slow_path(b);
    expect_arrays(b);
    Node *array = as_cell(b, operand(b, pc->b), TYPE_CELL);
    guard(b, has_structure(array, b->activation->code->realm->array_structure));
    set_record(b, pc->a, array, INT32(0));
}

LOWER(iterator_close)
{
    if (!assume_untouched_array_iteration(b))
        return call_slow_path(b);
    expect_arrays(b);
    guard(b, is_type(operand(b, pc->a + 1), TYPE_INT32 | TYPE_UNDEFINED));
    Join finished = { 0 };
    branch_to(b, is_type(operand(b, pc->a), TYPE_UNDEFINED), &finished, NULL);
    guard(b, is_type(operand(b, pc->a + 1), TYPE_INT32));
    bind_join(b, &finished, NULL);
    set_record(b, pc->a, b->undefined, b->undefined);
}

static bool starts_loop(const Builder *b, const Instruction *pc)
{
    uint32_t offset = code_offset_of(b->activation->code, pc);
    const LoopShape *loop = b->activation->loops.innermost[offset];
    return loop && loop->start + OP_LENGTH_loop == offset;
}

LOWER(iterator_next)
{
    expect_arrays(b);
    Node *array = operand(b, pc->b), *position = operand(b, pc->b + 1);
    if (position->form == FORM_DOUBLE)
        return call_slow_path(b);
    guard(b, is_type(position, TYPE_INT32));
    position = as_int32(b, position);
    learn_here(b, array);
    learn(b, array, TYPE_ARRAY, NULL, guard_of(b, array));
    Predicate has_more = int32s_are(IF_BELOW, position, array_length(b, array));
    // A pattern seldom runs out of elements.
    if (b->step.may_deopt && !b->step.deopts && !starts_loop(b, pc)) {
        guard(b, has_more);
    } else {
        Join more = { 0 };
        branch_to(b, has_more, &more, NULL);
        set_record(b, pc->b, b->undefined, b->undefined);
        jump_to(b, target_at(b, pc->a), NULL);
        bind_join(b, &more, NULL);
    }
    Node *item = present_element(b, array, position);
    set_register(b, pc->b + 1, integer(b, MASM_ADD, position, INT32(1)));
    set_register(b, pc->c, item);
}

LOWER(for_in_next)
{
    Node *object = operand(b, pc->b), *enumerator = operand(b, pc->b + 1);
    Node *position = as_int32(b, operand(b, pc->b + 2));
    Node *count = load(b, enumerator, INT32_FIELD(KeyEnumerator, count, REGION_CONSTANT));
    branch_to(b, int32s_are(IF_ABOVE_OR_EQUAL, position, count), target_at(b, pc->a), NULL);
    Node *structure = load_pinned(b, object, POINTER_FIELD(Cell, structure, REGION_OTHER));
    Node *is_unchanged = guard_slowly(b,
        is_same(structure,
            load(b, enumerator, POINTER_FIELD(KeyEnumerator, unchanged_structure, REGION_OTHER))));
    Field keys = value_field(offsetof(KeyEnumerator, keys), REGION_CONSTANT, TYPE_STRING);
    set_register(b, pc->b + 2, integer(b, MASM_ADD, position, INT32(1)));
    set_register(b, pc->c, load_guarded(b, enumerator, position, keys, is_unchanged));
}
