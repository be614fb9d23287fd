// Arithmetic on int64s. Most pairs have a high word of zero, which folds away.
#include "jit/optimizing/builder/words.h"

Node *word_constant(Builder *b, uint64_t bits)
{
    return constant_int64(b->graph, (int64_t)bits);
}

bool word_is(const Node *word, uint64_t bits)
{
    return node_is_constant(word) && (uint64_t)word->bits == bits;
}

Node *word_from_int32(Builder *b, Node *number)
{
    return add_node(b, &(Node) { WORD_NODE(NODE_extend), INPUTS(number) });
}

Node *word_wrapping(Builder *b, MasmArithmetic operation, Node *left, Node *right)
{
    return add_node(
        b, &(Node) { WORD_NODE(NODE_integer), .variant = operation, INPUTS(left, right) });
}

Node *word_exact(Builder *b, MasmArithmetic operation, Node *left, Node *right)
{
    return add_node_with_deopt(
        b, &(Node) { WORD_NODE(NODE_exact), .variant = operation, INPUTS(left, right) });
}

Node *word_shifted(Builder *b, MasmShift operation, Node *word, Node *count)
{
    if (node_is_constant(count))
        count = word_constant(b, (uint64_t)count->bits % 64);
    return add_node(
        b, &(Node) { WORD_NODE(NODE_shift), .variant = operation, INPUTS(word, count) });
}

Node *word_shifted_by(Builder *b, MasmShift operation, Node *word, unsigned count)
{
    return word_shifted(b, operation, word, word_constant(b, count));
}

Node *word_compared(Builder *b, Condition condition, Node *left, Node *right)
{
    Node *holds = add_node(b,
        &(Node) { .kind = NODE_test,
            .form = FORM_BOOLEAN,
            .types = TYPE_BOOLEAN,
            .variant = PREDICATE_INT64,
            .condition = condition,
            INPUTS(left, right) });
    return word_from_int32(b, holds);
}

Predicate word_is_zero(Builder *b, Node *word)
{
    return (Predicate) { PREDICATE_INT64, IF_EQUAL, word, word_constant(b, 0), 0 };
}

void guard_top_bit_is_clear(Builder *b, Node *word)
{
    guard(b, word_is_zero(b, word_shifted_by(b, MASM_SHIFT_RIGHT_UNSIGNED, word, 63)));
}

Node *word_with_sign(Builder *b, Node *word, Node *sign)
{
    return word_wrapping(b, MASM_SUB, word_wrapping(b, MASM_XOR, word, sign), sign);
}

Node *word_sign(Builder *b, Node *word)
{
    return word_shifted_by(b, MASM_SHIFT_RIGHT_SIGNED, word, 63);
}

static Node *lower_half(Builder *b, Node *word)
{
    return word_wrapping(b, MASM_AND, word, word_constant(b, UINT32_MAX));
}

static Node *upper_half(Builder *b, Node *word)
{
    return word_shifted_by(b, MASM_SHIFT_RIGHT_UNSIGNED, word, 32);
}

static Node *multiply_add(Builder *b, Node *left, Node *right, Node *addend)
{
    return word_wrapping(b, MASM_ADD, word_wrapping(b, MASM_MUL, left, right), addend);
}

// Long multiplication, by halves. A product that is then masked needs none of this.
WordPair word_product(Builder *b, Node *left, Node *right)
{
    Node *left_low = lower_half(b, left), *left_high = upper_half(b, left);
    Node *right_low = lower_half(b, right), *right_high = upper_half(b, right);
    Node *carry = upper_half(b, word_wrapping(b, MASM_MUL, left_low, right_low));
    Node *first = multiply_add(b, left_high, right_low, carry);
    Node *second = multiply_add(b, left_low, right_high, lower_half(b, first));
    Node *carries = word_wrapping(b, MASM_ADD, upper_half(b, first), upper_half(b, second));
    Node *high = multiply_add(b, left_high, right_high, carries);
    return (WordPair) { word_wrapping(b, MASM_MUL, left, right), high };
}
