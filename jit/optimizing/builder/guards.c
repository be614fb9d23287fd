// Guards, and the conversions that need them.
#include "jit/optimizing/builder/builder.h"

// Past this many, an instruction that seems never to have run is compiled all the same.
enum { LAST_PRUNING_COMPILATION = 4 };

// Sums of fewer terms than a double has spare bits are exact.
enum { MAX_TRUNCATED_DEPTH = 4 };

static void deopt_now(Builder *b)
{
    if (b->block)
        end_block(b, &(Node) { .kind = NODE_deopt, .state = checkpoint(b) });
}

void guard_never(Builder *b)
{
    if (b->step.may_deopt)
        deopt_now(b);
    else
        jump_to(b, &b->step.slow, NULL);
}

Node *guard_slowly(Builder *b, Predicate predicate)
{
    Block *from = b->block;
    branch_to(b, negated(predicate), &b->step.slow, NULL);
    return from && from->terminator ? from->terminator : guard_of(b, predicate.left);
}

Node *guard(Builder *b, Predicate predicate)
{
    if (!b->step.may_deopt)
        return guard_slowly(b, predicate);
    Node *inputs[2], pattern = { .kind = NODE_check, .inputs = inputs };
    Answer answer = apply_predicate(b, predicate, &pattern);
    if (answer == ANSWER_NO)
        deopt_now(b);
    if (answer != ANSWER_UNKNOWN)
        return guard_of(b, predicate.left);
    Node *check = add_node_with_deopt(b, &pattern);
    // An equal check may have been made before something else was learnt.
    if (check->guard != pattern.guard && b->block)
        learn_here(b, predicate.left);
    Node *earlier = guard_of(b, predicate.left);
    learn_answer(b, check, true);
    if (check->guard != pattern.guard)
        learn(b, predicate.left, TYPE_ANY, NULL, earlier);
    return check;
}

void deopt_blamelessly_unless(Builder *b, Node *bits, int32_t mask)
{
    add_node_with_deopt(b,
        &(Node) { .kind = NODE_check,
            .variant = PREDICATE_INT32,
            .condition = IF_NOT_ZERO,
            .is_pinned = true,
            INPUTS(bits, INT32(mask)) });
}

Node *test(Builder *b, Predicate predicate)
{
    Node *inputs[2],
        pattern
        = { .kind = NODE_test, .form = FORM_BOOLEAN, .types = TYPE_BOOLEAN, .inputs = inputs };
    Answer answer = apply_predicate(b, predicate, &pattern);
    return answer == ANSWER_UNKNOWN ? add_node(b, &pattern) : VALUE(value_from_boolean(answer));
}

void lower_unseen(Builder *b)
{
    if (b->step.deopts || b->script->code->optimizations->failures > LAST_PRUNING_COMPILATION)
        jump_to(b, &b->step.slow, NULL);
    else
        deopt_now(b);
}

static Node *convert(Builder *b, NodeKind kind, uint8_t variant, Node *value, Types accepted)
{
    bool is_double = kind == NODE_to_double;
    if (!b->step.may_deopt || !(types_of(b, value) & accepted))
        guard(b, is_type(value, accepted));
    Node *result = add_node_with_deopt(b,
        &(Node) { .kind = kind,
            .variant = variant,
            .form = is_double ? FORM_DOUBLE : FORM_INT32,
            .types = is_double ? TYPE_NUMBER : TYPE_INT32,
            .operand_types = types_of(b, value),
            .guard = guard_of(b, value),
            INPUTS(value) });
    // An equal conversion may have been made before something else was learnt.
    if (value->form == FORM_TAGGED && !has_types(b, value, accepted))
        learn(
            b, value, accepted, NULL, result->guard == guard_of(b, value) ? result : guard_here(b));
    return result;
}

static void suggest_form(Node *value, Form form)
{
    if (value->entry_form != FORM_INT32)
        value->entry_form = form;
}

static Node *double_as_int32(Builder *b, Node *number, bool ignores_sign_of_zero)
{
    if (b->step.may_deopt)
        return convert(b, NODE_to_int32, ignores_sign_of_zero, number, TYPE_NUMBER);
    Node *whole = as_truncated(b, number, true);
    guard(b, doubles_are(IF_DOUBLE_EQUAL, as_double(b, whole), number));
    if (!ignores_sign_of_zero)
        guard(b, int32s_are(IF_NOT_EQUAL, whole, INT32(0)));
    return whole;
}

Node *as_int32(Builder *b, Node *value)
{
    if (value->form == FORM_INT32)
        return value;
    if (value->form == FORM_DOUBLE)
        return double_as_int32(b, value, false);
    suggest_form(value, FORM_INT32);
    // A phi of both kinds of number may yet become a double, which is checked by its value.
    Node *result = convert(b, NODE_to_int32, false, value, TYPE_INT32);
    if (b->block && result->block)
        value->unboxed = result;
    return result;
}

Node *as_index(Builder *b, Node *value, bool may_be_double)
{
    if (value->form == FORM_DOUBLE || (may_be_double && !has_types(b, value, TYPE_INT32)))
        return double_as_int32(b, as_double(b, value), true);
    return as_int32(b, value);
}

Node *as_double(Builder *b, Node *value)
{
    if (value->form == FORM_DOUBLE)
        return value;
    if (value->unboxed && dominates_here(b, value->unboxed->block))
        value = value->unboxed;
    suggest_form(value, FORM_DOUBLE);
    return convert(b, NODE_to_double, false, value, TYPE_NUMBER);
}

static bool is_sum(const Builder *b, const Node *node)
{
    _Static_assert((int)MASM_ADD == MASM_DOUBLE_ADD && (int)MASM_SUB == MASM_DOUBLE_SUB, "alike");
    return (node->kind == NODE_real || node->kind == NODE_exact) && node->variant <= MASM_SUB
        && node->block == b->block;
}

static bool is_sum_of_integers(const Builder *b, const Node *node, unsigned depth)
{
    if (node->kind == NODE_to_double)
        node = node->inputs[0];
    if (node->form == FORM_INT32)
        return true;
    if (node_is_constant(node) && node->form == FORM_DOUBLE) {
        double number = double_from_bits((uint64_t)node->bits);
        return number > -0x1p40 && number < 0x1p40 && number == (double)(int64_t)number;
    }
    return depth && is_sum(b, node) && is_sum_of_integers(b, node->inputs[0], depth - 1)
        && is_sum_of_integers(b, node->inputs[1], depth - 1);
}

// Only the low bits are wanted, so the sum may wrap around.
static Node *truncate_sum(Builder *b, Node *node, unsigned depth)
{
    if (node->kind == NODE_to_double)
        node = node->inputs[0];
    if (!depth || !is_sum(b, node))
        return convert(b, NODE_truncate, 0, node, TYPE_NUMBER);
    Node *left = truncate_sum(b, node->inputs[0], depth - 1);
    return integer(b, node->variant, left, truncate_sum(b, node->inputs[1], depth - 1));
}

Node *as_truncated(Builder *b, Node *value, bool may_be_other)
{
    if (value->form == FORM_TAGGED && (!may_be_other || has_types(b, value, TYPE_INT32)))
        return as_int32(b, value);
    if (is_sum(b, value) && is_sum_of_integers(b, value, MAX_TRUNCATED_DEPTH))
        return truncate_sum(b, value, MAX_TRUNCATED_DEPTH);
    return convert(b, NODE_truncate, 0, value, TYPE_NUMBER | TYPE_BOOLEAN);
}

Node *as_cell(Builder *b, Node *value, Types types)
{
    guard(b, is_type(value, types));
    return value;
}

void guard_class(Builder *b, Node *value, const ObjectClass *object_class)
{
    Node *structure
        = load(b, as_cell(b, value, TYPE_OBJECT), POINTER_FIELD(Cell, structure, REGION_OTHER));
    Node *actual = load(b, structure, POINTER_FIELD(Structure, object_class, REGION_CONSTANT));
    guard(b, is_same(actual, constant_word(b->graph, (uintptr_t)object_class, TYPE_INTERNAL)));
    learn_here(b, value);
}
