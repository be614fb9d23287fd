// Lowers `arguments`, rest parameters and spread, to separate values where their number is known.
#include "jit/optimizing/builder/builder.h"

#include "runtime/objects/arguments.h"
#include "runtime/realm.h"

enum { MAX_SEPARATE_VALUES = 16 };

static Node *argument_count(Builder *b)
{
    if (b->activation->arguments)
        return INT32((int32_t)b->activation->argument_count);
    return load(b, b->frame, INT32_FIELD(Frame, count, REGION_CONSTANT));
}

// A number that is a constant, or that the profile has always seen and a guard checks; or else -1.
static int32_t fix_count(Builder *b, Node *count)
{
    if (node_is_constant(count))
        return (uint32_t)count->bits <= MAX_SEPARATE_VALUES ? (int32_t)count->bits : -1;
    int32_t expected = b->step.may_deopt ? profile_only_count(b->step.profile) : -1;
    if (expected >= 0)
        guard(b, int32s_are(IF_EQUAL, count, INT32(expected)));
    return expected;
}

static bool list_own_arguments(Builder *b, NodeRun *run)
{
    const Activation *activation = b->activation;
    if (activation->arguments) {
        *run = (NodeRun) { activation->arguments, activation->argument_count };
        return true;
    }
    int32_t count = fix_count(b, argument_count(b));
    if (count < 0)
        return false;
    Node **items = GRAPH_ARRAY(b->graph, Node *, (uint32_t)count + 1);
    for (int32_t index = 0; index < count; index++)
        items[index] = load_slot(b, index - count, TYPE_VALUE);
    *run = (NodeRun) { items, (uint32_t)count };
    return true;
}

static bool list_elements(Builder *b, Node *array, NodeRun *run)
{
    int32_t count = has_types(b, array, TYPE_ARRAY) ? fix_count(b, array_length(b, array)) : -1;
    if (count < 0)
        return false;
    Node **items = GRAPH_ARRAY(b->graph, Node *, (uint32_t)count + 1);
    for (int32_t index = 0; index < count; index++)
        items[index] = present_element(b, array, INT32(index));
    *run = (NodeRun) { items, (uint32_t)count };
    return true;
}

bool list_counted_elements(Builder *b, Node *array, NodeRun *run)
{
    return has_types(b, array, TYPE_ARRAY) && node_is_constant(array_length(b, array))
        && list_elements(b, array, run);
}

bool list_spread_arguments(Builder *b, NodeRun *run)
{
    Node *source = operand(b, b->step.pc->d);
    if (has_types(b, source, 0))
        return list_own_arguments(b, run);
    return list_elements(b, source, run);
}

static void expect_no_arguments_object(Builder *b)
{
    b->step.may_deopt &= !(b->step.profile & PROFILE_UNUSUAL);
    guard(b, is_type(operand(b, b->step.pc->b), TYPE_EMPTY));
}

static void jump_if_passed(Builder *b, Node *index, Join *done)
{
    const Activation *activation = b->activation;
    if (activation->arguments) {
        for (uint32_t each = 0; each < activation->argument_count; each++)
            branch_to(b, int32s_are(IF_EQUAL, index, INT32((int32_t)each)), done,
                activation->arguments[each]);
        return;
    }
    Join missing = { 0 };
    Node *count = argument_count(b);
    branch_to(b, int32s_are(IF_ABOVE_OR_EQUAL, index, count), &missing, NULL);
    Node *first = add_node(b,
        &(Node) { .kind = NODE_element,
            .form = FORM_TAGGED,
            .types = TYPE_INTERNAL,
            .bits = -(int64_t)sizeof(Value),
            INPUTS(b->frame, count) });
    jump_to(b, done,
        load_guarded(b, first, index, value_field(0, REGION_OTHER, TYPE_VALUE), guard_here(b)));
    bind_join(b, &missing, NULL);
}

LOWER(get_argument)
{
    expect_no_arguments_object(b);
    Node *index = as_index(b, operand(b, pc->c), false);
    Join done = { 0 };
    jump_if_passed(b, index, &done);
    // Most functions never read past the end, and `undefined` would keep their numbers boxed.
    if ((b->step.may_deopt && !b->step.deopts && !node_is_constant(index))
        || !assume_plain_array_ancestors(b))
        guard_never(b);
    guard(b, int32s_are(IF_GREATER_OR_EQUAL, index, INT32(0)));
    set_register(b, pc->a, bind_join(b, &done, b->undefined));
}

LOWER(count_arguments)
{
    expect_no_arguments_object(b);
    set_register(b, pc->a, argument_count(b));
}

LOWER(new_arguments)
{
    const Activation *activation = b->activation;
    if (operand(b, pc->c)->types != TYPE_UNDEFINED)
        return call_slow_path(b);
    Node *count = argument_count(b);
    guard_slowly(b, int32s_are(IF_BELOW_OR_EQUAL, count, INT32(MAX_FEW_ARGUMENTS)));
    store_kept_arguments(b);
    set_register(b, pc->a,
        HELPER(arguments_create_few, 0, FORM_TAGGED, TYPE_OF_CELL(CELL_ARGUMENTS), b->vm_node,
            activation->callee, slot_address(b, activation->base), count));
}

LOWER(new_rest)
{
    NodeRun all;
    if (!list_own_arguments(b, &all))
        return call_slow_path(b);
    uint32_t first = MIN((uint32_t)pc->b, all.count);
    Node *rest = allocate_array(b, all.items + first, all.count - first);
    if (!rest)
        return call_slow_path(b);
    set_register(b, pc->a, rest);
}

// The call that follows refuses an array that is too long.
LOWER(spread_list)
{
    if ((b->step.profile & PROFILE_UNUSUAL) || !assume_untouched_array_iteration(b))
        return call_slow_path(b);
    Node *array = as_cell(b, operand(b, pc->b), TYPE_CELL);
    guard(b, has_structure(array, b->activation->code->realm->array_structure));
    set_register(b, pc->a, array);
}
