// Simplifies one node from what its inputs are.
#include "jit/optimizing/graph.h"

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

static bool int32s_satisfy(Condition even_condition, int32_t left, int32_t right)
{
    switch (even_condition) {
    case IF_EQUAL:
        return left == right;
    case IF_LESS:
        return left < right;
    case IF_GREATER:
        return left > right;
    case IF_BELOW:
        return (uint32_t)left < (uint32_t)right;
    case IF_ABOVE:
        return (uint32_t)left > (uint32_t)right;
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
        return int32s_satisfy(even_condition, (int32_t)left->bits, (int32_t)right->bits);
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
    case PREDICATE_WORD:
        return negate_if(is_negated, word_answer(node));
    case PREDICATE_TYPE:
        return negate_if(is_negated, type_answer(node));
    default:
        return ANSWER_UNKNOWN;
    }
}

static int64_t compute_integer(MasmArithmetic operation, int64_t left, int64_t right)
{
    switch (operation) {
    case MASM_ADD:
        return left + right;
    case MASM_SUB:
        return left - right;
    case MASM_MUL:
        return left * right;
    case MASM_AND:
        return left & right;
    case MASM_OR:
        return left | right;
    case MASM_XOR:
        return left ^ right;
    }
    UNREACHABLE();
}

static Node *fold_integer(Graph *graph, Node *node)
{
    Node *left = node->inputs[0], *right = node->inputs[1];
    if (are_constants(node)) {
        int64_t result = compute_integer(node->variant, left->bits, right->bits);
        bool is_exact = result == (int32_t)result
            && (result || node->variant != MASM_MUL || (left->bits | right->bits) >= 0);
        return is_exact || node->kind == NODE_integer ? constant_int32(graph, (int32_t)result)
                                                      : node;
    }
    if (node_is_constant(left) && node->variant != MASM_SUB) {
        node->inputs[0] = right;
        node->inputs[1] = left;
    }
    int32_t identity = node->variant == MASM_MUL ? 1 : node->variant == MASM_AND ? -1 : 0;
    return node_is_int32(node->inputs[1], identity) ? node->inputs[0] : node;
}

static Node *fold_shift(Graph *graph, Node *node)
{
    Node *left = node->inputs[0], *right = node->inputs[1];
    if (!node_is_constant(right))
        return node;
    unsigned count = right->bits & 31;
    if (!count)
        return left;
    if (!node_is_constant(left))
        return node;
    uint32_t bits = (uint32_t)left->bits;
    return constant_int32(graph,
        node->variant == MASM_SHIFT_RIGHT_SIGNED
            ? (int32_t)bits >> count
            : (int32_t)(node->variant == MASM_SHIFT_LEFT ? bits << count : bits >> count));
}

static bool is_power_of_two(double number)
{
    uint64_t bits = double_to_bits(number);
    return !(bits << 12) && number >= 0x1p-100 && number <= 0x1p100;
}

static Node *fold_real(Graph *graph, Node *node)
{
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
    case NODE_to_int32:
    case NODE_to_double:
    case NODE_truncate:
        return fold_conversion(graph, node);
    case NODE_test:
    case NODE_check: {
        Answer answer = predicate_answer(node);
        if (answer == ANSWER_YES || (answer == ANSWER_NO && node->kind == NODE_test))
            return constant_value(graph, value_from_boolean(answer));
        return node;
    }
    default:
        return node;
    }
}
