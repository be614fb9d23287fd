// Arithmetic on plain 64-bit words. Most pairs have a high word of zero, which folds away here.
#include "jit/optimizing/builder/words.h"

Node *word_constant(Builder *b, uint64_t bits)
{
    return constant_word(b->graph, bits, TYPE_INTERNAL);
}

bool word_is(const Node *word, uint64_t bits)
{
    return node_is_constant(word) && (uint64_t)word->bits == bits;
}

Node *word_node(Builder *b, WordOperation operation, unsigned how, Node *left, Node *right_or_null)
{
    return (operation == WORD_EXACT ? add_node_with_deopt : add_node)(b,
        &(Node) { .kind = NODE_word,
            .variant = operation,
            .condition = (uint8_t)how,
            .form = FORM_TAGGED,
            .types = TYPE_INTERNAL,
            .inputs = (Node *[]) { left, right_or_null },
            .input_count = right_or_null ? 2 : 1 });
}

Node *word_wrapping(Builder *b, MasmArithmetic operation, Node *left, Node *right)
{
    if (operation != MASM_SUB && node_is_constant(left) && !word_is(right, 0)) {
        Node *constant = left;
        left = right;
        right = constant;
    }
    if (word_is(right, 0))
        return operation == MASM_AND || operation == MASM_MUL ? right : left;
    if (operation == MASM_AND && word_is(right, UINT64_MAX))
        return left;
    return word_node(b, WORD_WRAPPING, operation, left, right);
}

Node *word_shifted(Builder *b, MasmShift operation, Node *word, Node *count)
{
    if (node_is_constant(count)) {
        count = word_constant(b, (uint64_t)count->bits % 64);
        if (node_is_constant(word) && operation == MASM_SHIFT_RIGHT_UNSIGNED)
            return word_constant(b, (uint64_t)word->bits >> count->bits);
    }
    return word_is(word, 0) || word_is(count, 0) ? word
                                                 : word_node(b, WORD_SHIFT, operation, word, count);
}

Node *word_shifted_by(Builder *b, MasmShift operation, Node *word, unsigned count)
{
    return word_shifted(b, operation, word, word_constant(b, count));
}

Node *word_compared(Builder *b, Condition condition, Node *left, Node *right)
{
    return word_node(b, WORD_COMPARE, condition, left, right);
}

Predicate word_is_zero(Builder *b, Node *word)
{
    return is_same(word, word_constant(b, 0));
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
    return node_is_constant(word) ? word_constant(b, word->bits < 0 ? UINT64_MAX : 0)
                                  : word_shifted_by(b, MASM_SHIFT_RIGHT_SIGNED, word, 63);
}

static Node *lower_half(Builder *b, Node *word)
{
    return node_is_constant(word) ? word_constant(b, (uint32_t)word->bits)
                                  : word_wrapping(b, MASM_AND, word, word_constant(b, UINT32_MAX));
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
