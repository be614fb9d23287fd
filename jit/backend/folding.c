// Simplifies one node from what its inputs are.
#include "jit/backend/graph.h"

#include <string.h>

static double double_of(const Node *constant)
{
    return double_from_bits((uint64_t)constant->bits);
}

static bool are_constants(const Node *node)
{
    return node_is_constant(node->inputs[0]) && node_is_constant(node->inputs[1]);
}

static Answer negate_if(bool is_negated, Answer answer)
{
    return answer == ANSWER_UNKNOWN ? answer : answer ^ is_negated;
}

// Extending the sign keeps the order of int32s, the unsigned one too.
static bool integers_satisfy(Condition even_condition, int64_t left, int64_t right)
{
    switch (even_condition) {
    case IF_EQUAL:
        return left == right;
    case IF_LESS:
        return left < right;
    case IF_GREATER:
        return left > right;
    case IF_BELOW:
        return (uint64_t)left < (uint64_t)right;
    case IF_ABOVE:
        return (uint64_t)left > (uint64_t)right;
    case IF_ZERO:
        return !(left & right);
    default:
        return (left & right) < 0;
    }
}

static bool is_never_negative(const Node *node)
{
    const Node *right = node->input_count == 2 ? node->inputs[1] : node;
    if (node->kind == NODE_load)
        return node->variant == MEMORY_UINT8 || node->variant == MEMORY_UINT16;
    if (!node_is_constant(right))
        return node->kind == NODE_remainder;
    if (node->kind == NODE_shift)
        return node->variant == MASM_SHIFT_RIGHT_UNSIGNED && (right->bits & 31);
    return right->bits >= 0
        && (node == right || node->kind == NODE_remainder
            || (node->kind == NODE_integer && node->variant == MASM_AND));
}

static Answer int32_answer(const Node *node, Condition even_condition)
{
    const Node *left = node->inputs[0], *right = node->inputs[1];
    if (are_constants(node))
        return integers_satisfy(even_condition, (int32_t)left->bits, (int32_t)right->bits);
    if (even_condition == IF_LESS && node_is_int32(right, 0) && is_never_negative(left))
        return ANSWER_NO;
    return ANSWER_UNKNOWN;
}

static Answer word_answer(const Node *node)
{
    const Node *left = node->inputs[0], *right = node->inputs[1];
    if (are_constants(node))
        return constant_as_value(left) == constant_as_value(right);
    if (left == right)
        return ANSWER_YES;
    // A null pointer is not told apart by its type.
    Types types = node->operand_types & left->types;
    bool may_be_same
        = (types & right->types) || types == TYPE_INTERNAL || right->types == TYPE_INTERNAL;
    return may_be_same ? ANSWER_UNKNOWN : ANSWER_NO;
}

static Answer type_answer(const Node *node)
{
    Types types = node->operand_types & node->inputs[0]->types, wanted = (Types)node->bits;
    if (wanted != TYPE_EMPTY && types != TYPE_EMPTY)
        types &= ~TYPE_EMPTY;
    return !(types & wanted) ? ANSWER_NO : types & ~wanted ? ANSWER_UNKNOWN : ANSWER_YES;
}

Answer predicate_answer(const Node *node)
{
    bool is_negated = node->condition & 1;
    switch (node->variant) {
    case PREDICATE_INT32:
        return negate_if(is_negated, int32_answer(node, node->condition & ~1));
    case PREDICATE_INT64:
        return are_constants(node)
            ? integers_satisfy(node->condition & ~1, node->inputs[0]->bits, node->inputs[1]->bits)
                ^ is_negated
            : ANSWER_UNKNOWN;
    case PREDICATE_WORD:
        return negate_if(is_negated, word_answer(node));
    case PREDICATE_TYPE:
        return negate_if(is_negated, type_answer(node));
    default:
        return ANSWER_UNKNOWN;
    }
}

// Returns whether it overflows.
static bool compute_integer(MasmArithmetic operation, int64_t left, int64_t right, int64_t *result)
{
    switch (operation) {
    case MASM_ADD:
        return __builtin_add_overflow(left, right, result);
    case MASM_SUB:
        return __builtin_sub_overflow(left, right, result);
    case MASM_MUL:
        return __builtin_mul_overflow(left, right, result);
    default:
        *result = operation == MASM_AND ? left & right
            : operation == MASM_OR      ? left | right
                                        : left ^ right;
        return false;
    }
}

static Node *constant_like(Graph *graph, const Node *node, int64_t bits)
{
    return node->form == FORM_INT64 ? constant_int64(graph, bits)
                                    : constant_int32(graph, (int32_t)bits);
}

static bool is_integer(const Node *node, int64_t number)
{
    return node_is_constant(node) && node->bits == number;
}

static Node *fold_integer(Graph *graph, Node *node)
{
    Node *left = node->inputs[0], *right = node->inputs[1];
    if (are_constants(node)) {
        int64_t result;
        bool is_exact = !compute_integer(node->variant, left->bits, right->bits, &result);
        if (node->form == FORM_INT32)
            is_exact = result == (int32_t)result
                && (result || node->variant != MASM_MUL || (left->bits | right->bits) >= 0);
        return is_exact || node->kind == NODE_integer ? constant_like(graph, node, result) : node;
    }
    if (node_is_constant(left) && node->variant != MASM_SUB) {
        node->inputs[0] = right;
        node->inputs[1] = left;
    }
    int64_t identity = node->variant == MASM_MUL ? 1 : node->variant == MASM_AND ? -1 : 0;
    if (identity && node->kind == NODE_integer && is_integer(node->inputs[1], 0))
        return node->inputs[1];
    return is_integer(node->inputs[1], identity) ? node->inputs[0] : node;
}

static Node *fold_shift(Graph *graph, Node *node)
{
    Node *left = node->inputs[0], *right = node->inputs[1];
    bool is_wide = node->form == FORM_INT64;
    unsigned count = right->bits & (is_wide ? 63 : 31);
    if (is_integer(left, 0) || (node_is_constant(right) && !count))
        return left;
    if (!are_constants(node))
        return node;
    uint64_t bits = is_wide ? (uint64_t)left->bits : (uint32_t)left->bits;
    return constant_like(graph, node,
        node->variant == MASM_SHIFT_RIGHT_SIGNED
            ? left->bits >> count
            : (int64_t)(node->variant == MASM_SHIFT_LEFT ? bits << count : bits >> count));
}

static bool is_power_of_two(double number)
{
    uint64_t bits = double_to_bits(number);
    return !(bits << 12) && number >= 0x1p-100 && number <= 0x1p100;
}

static Node *fold_real(Graph *graph, Node *node)
{
    if (node->form == FORM_FLOAT)
        return node;
    double left = double_of(node->inputs[0]), right = double_of(node->inputs[1]);
    if (are_constants(node))
        return constant_double(graph,
            node->variant == MASM_DOUBLE_ADD       ? left + right
                : node->variant == MASM_DOUBLE_SUB ? left - right
                : node->variant == MASM_DOUBLE_MUL ? left * right
                                                   : left / right);
    if (node->variant == MASM_DOUBLE_DIV && node_is_constant(node->inputs[1])
        && is_power_of_two(right)) {
        node->variant = MASM_DOUBLE_MUL;
        node->inputs[1] = constant_double(graph, 1 / right);
    }
    return node;
}

// The float that equals the double, if there is one at no cost; or NULL.
static Node *exact_float(Graph *graph, Node *number)
{
    if (number->kind == NODE_widen)
        return number->inputs[0];
    bool fits = node_is_constant(number) && (float)double_of(number) == double_of(number);
    return fits ? constant_float(graph, (float)double_of(number)) : NULL;
}

// A double has over twice a float's precision, so rounding twice gives what one operation on floats
// does (Figueroa, "When is double rounding innocuous?").
static Node *fold_narrow(Graph *graph, Node *node)
{
    Node *input = node->inputs[0], *floats[2];
    if (input->kind == NODE_widen)
        return input->inputs[0];
    if (node_is_constant(input))
        return constant_float(graph, (float)double_of(input));
    if (input->kind != NODE_real && (input->kind != NODE_real_unary || input->variant != REAL_SQRT))
        return node;
    for (uint32_t index = 0; index < input->input_count; index++) {
        if (!(floats[index] = exact_float(graph, input->inputs[index])))
            return node;
    }
    node->kind = input->kind;
    node->variant = input->variant;
    node->input_count = input->input_count;
    node->inputs
        = memcpy(GRAPH_ARRAY(graph, Node *, 2), floats, input->input_count * sizeof(Node *));
    return node;
}

static Node *fold_constant_conversion(Graph *graph, Node *node, Value value)
{
    if (value_is_boolean(value) && node->kind == NODE_truncate)
        return constant_int32(graph, value == VALUE_TRUE);
    if (!value_is_number(value))
        return node;
    double number = value_as_number(value);
    if (node->kind == NODE_to_double)
        return constant_double(graph, node->variant ? (uint32_t)value_as_int32(value) : number);
    bool fits = node->kind == NODE_truncate || value_is_int32(value);
    return fits ? constant_int32(graph, double_to_int32(number)) : node;
}

static Node *fold_conversion(Graph *graph, Node *node)
{
    Node *input = node->inputs[0];
    if (input->form == node->form)
        return input;
    if (node_is_constant(input))
        return fold_constant_conversion(graph, node, constant_as_value(input));
    if (input->kind == NODE_to_double && input->inputs[0]->form == FORM_INT32
        && (node->kind == NODE_truncate || !input->variant))
        return input->inputs[0];
    node->operand_types &= input->types;
    bool cannot_fail = node->kind == NODE_to_int32
        ? types_within(node->operand_types, TYPE_INT32)
        : types_within(
            node->operand_types, TYPE_NUMBER | (node->kind == NODE_truncate ? TYPE_BOOLEAN : 0));
    if (cannot_fail)
        node->state = NULL;
    if (node->kind == NODE_to_double)
        node->may_be_whole = true;
    return node;
}

// A constant index, or an address inside an allocation, becomes part of the offset.
static void fold_address(Node *node, uint32_t index_position)
{
    enum { MAX_FOLDED_INDEX = 1 << 24 };
    const Node *index = node->input_count > index_position ? node->inputs[index_position] : NULL;
    if (index && node_is_constant(index) && (uint64_t)index->bits < MAX_FOLDED_INDEX) {
        node->bits += index->bits << memory_type_scale(node->variant);
        node->input_count--;
    }
    if (node->inputs[0]->kind == NODE_interior) {
        node->bits += node->inputs[0]->bits;
        node->inputs[0] = node->inputs[0]->inputs[0];
    }
}

Node *node_fold(Graph *graph, Node *node)
{
    switch (node->kind) {
    case NODE_load:
    case NODE_store:
        fold_address(node, node->kind == NODE_load ? 1 : 2);
        return node;
    case NODE_integer:
    case NODE_exact:
        return fold_integer(graph, node);
    case NODE_shift:
        return fold_shift(graph, node);
    case NODE_real:
        return fold_real(graph, node);
    case NODE_extend:
        return node_is_constant(node->inputs[0]) ? constant_int64(graph, node->inputs[0]->bits)
                                                 : node;
    case NODE_widen:
        return node_is_constant(node->inputs[0])
            ? constant_double(graph, double_of(node->inputs[0]))
            : node;
    case NODE_narrow:
        return fold_narrow(graph, node);
    case NODE_to_int32:
    case NODE_to_double:
    case NODE_truncate:
        return fold_conversion(graph, node);
    case NODE_test:
    case NODE_check: {
        Answer answer = predicate_answer(node);
        if (answer == ANSWER_YES || (answer == ANSWER_NO && node->kind == NODE_test))
            return constant_boolean(graph, answer);
        return node;
    }
    default:
        return node;
    }
}
