// Lowers operations on BigInts that have all fitted a word, or a pair of words.
//
// Pairs serve 64-bit hashes and generators, whose sums, products and shifts overflow a word before
// they are masked.
#include "jit/optimizing/builder/library.h"
#include "jit/optimizing/builder/words.h"

#include "runtime/bigint/cell.h"
#include "runtime/execution/operand_profile.h"

static bool expects_words(const Builder *b)
{
    return sizeof(Limb) == sizeof(uint64_t) && b->step.may_deopt && !b->step.deopts;
}

static bool has_seen(const Builder *b, unsigned bits)
{
    return b->step.profile & bits;
}

static MasmArithmetic arithmetic_of(Opcode opcode)
{
    static const uint8_t operations[OPCODE_COUNT] = { [OP_add] = MASM_ADD,
        [OP_sub] = MASM_SUB,
        [OP_mul] = MASM_MUL,
        [OP_bit_and] = MASM_AND,
        [OP_bit_or] = MASM_OR,
        [OP_bit_xor] = MASM_XOR };
    return operations[opcode];
}

static int64_t signed_quotient(int64_t left, int64_t right)
{
    return left / right;
}

static int64_t signed_remainder(int64_t left, int64_t right)
{
    return left % right;
}

static uint64_t unsigned_quotient(uint64_t left, uint64_t right)
{
    return left / right;
}

static uint64_t unsigned_remainder(uint64_t left, uint64_t right)
{
    return left % right;
}

static Node *divide(Builder *b, intptr_t function, Node *left, Node *right)
{
    guard(b, negated(word_is_zero(b, right)));
    return add_node(b,
        &(Node) { .kind = NODE_query,
            .form = FORM_TAGGED,
            .types = TYPE_INTERNAL,
            .is_pinned = true,
            .bits = function,
            INPUTS(left, right) });
}

static void guard_count_is_below_64(Builder *b, Node *count)
{
    guard(b, word_is_zero(b, word_shifted_by(b, MASM_SHIFT_RIGHT_UNSIGNED, count, 6)));
}

static Node *operate_on_signed(Builder *b, Opcode opcode, Node *left, Node *right)
{
    switch (opcode) {
    case OP_add:
    case OP_sub:
    case OP_mul:
        return word_exact(b, arithmetic_of(opcode), left, right);
    case OP_div:
    case OP_mod:
        // The CPU may trap on -2^63 / -1.
        if (!node_is_constant(right) || right->bits == -1)
            guard(b,
                negated(word_is_zero(b, word_wrapping(b, MASM_ADD, right, word_constant(b, 1)))));
        return divide(
            b, (intptr_t)(opcode == OP_div ? signed_quotient : signed_remainder), left, right);
    case OP_shift_right:
        guard_count_is_below_64(b, right);
        return word_shifted(b, MASM_SHIFT_RIGHT_SIGNED, left, right);
    case OP_shift_left: {
        guard_count_is_below_64(b, right);
        Node *result = word_shifted(b, MASM_SHIFT_LEFT, left, right);
        Node *restored = word_shifted(b, MASM_SHIFT_RIGHT_SIGNED, result, right);
        guard(b, word_is_zero(b, word_wrapping(b, MASM_XOR, restored, left)));
        return result;
    }
    default:
        return word_wrapping(b, arithmetic_of(opcode), left, right);
    }
}

// What a shift by `count` moves out of the word, given the opposite shift. It takes two steps since
// a count of 64 would be taken as zero.
static Node *shifted_out(Builder *b, MasmShift opposite, Node *word, Node *count)
{
    Node *rest = node_is_constant(count) ? word_constant(b, (uint64_t)count->bits ^ 63)
                                         : word_wrapping(b, MASM_XOR, count, word_constant(b, 63));
    return word_shifted(b, opposite, word_shifted_by(b, opposite, word, 1), rest);
}

static WordPair shift_pair_right(Builder *b, WordPair pair, Node *count)
{
    if (node_is_constant(count) && count->bits >= 64 && count->bits < 128)
        return (WordPair) { word_shifted(b, MASM_SHIFT_RIGHT_UNSIGNED, pair.high, count),
            word_constant(b, 0) };
    guard_count_is_below_64(b, count);
    Node *kept = word_shifted(b, MASM_SHIFT_RIGHT_UNSIGNED, pair.low, count);
    Node *low = word_wrapping(b, MASM_OR, kept, shifted_out(b, MASM_SHIFT_LEFT, pair.high, count));
    return (WordPair) { low, word_shifted(b, MASM_SHIFT_RIGHT_UNSIGNED, pair.high, count) };
}

static Node *carry_of(Builder *b, MasmArithmetic operation, Node *result, Node *left)
{
    return word_compared(b, operation == MASM_ADD ? IF_BELOW : IF_ABOVE, result, left);
}

// Guards that an unsigned sum or difference does not wrap around.
static Node *without_carry(Builder *b, MasmArithmetic operation, Node *left, Node *right)
{
    Node *result = word_wrapping(b, operation, left, right);
    if (result != left && (result != right || operation == MASM_SUB))
        guard(b, word_is_zero(b, carry_of(b, operation, result, left)));
    return result;
}

static WordPair add_pairs(Builder *b, MasmArithmetic operation, WordPair left, WordPair right)
{
    Node *low = word_wrapping(b, operation, left.low, right.low);
    Node *carry = carry_of(b, operation, low, left.low);
    Node *high = without_carry(b, operation, left.high, right.high);
    return (WordPair) { low, without_carry(b, operation, high, carry) };
}

// The others take operands of one word.
static bool takes_long_operands(Opcode opcode)
{
    return opcode != OP_mul && opcode != OP_div && opcode != OP_mod && opcode != OP_shift_left;
}

static WordPair operate_on_pairs(Builder *b, Opcode opcode, WordPair left, WordPair right)
{
    MasmArithmetic operation = arithmetic_of(opcode);
    switch (opcode) {
    case OP_add:
    case OP_sub:
        return add_pairs(b, operation, left, right);
    case OP_mul:
        return word_product(b, left.low, right.low);
    case OP_div:
    case OP_mod: {
        intptr_t function = (intptr_t)(opcode == OP_div ? unsigned_quotient : unsigned_remainder);
        return (WordPair) { divide(b, function, left.low, right.low), word_constant(b, 0) };
    }
    case OP_shift_right:
        guard(b, word_is_zero(b, right.high));
        return shift_pair_right(b, left, right.low);
    case OP_shift_left: {
        guard_count_is_below_64(b, right.low);
        Node *low = word_shifted(b, MASM_SHIFT_LEFT, left.low, right.low);
        return (WordPair) { low, shifted_out(b, MASM_SHIFT_RIGHT_UNSIGNED, left.low, right.low) };
    }
    default: {
        Node *low = word_wrapping(b, operation, left.low, right.low);
        return (WordPair) { low, word_wrapping(b, operation, left.high, right.high) };
    }
    }
}

// A signed word, times a signed word or an unsigned one, always fits.
static WordPair signed_product(Builder *b, Node *word, Node *factor)
{
    bool is_signed;
    WordPair other = { bigint_known_word(b, factor, &is_signed), word_constant(b, 0) };
    if (!other.low || is_signed) {
        other.low = bigint_as_signed(b, factor, true);
        other.high = word_sign(b, other.low);
    }
    WordPair product = word_product(b, word, other.low);
    Node *first = word_wrapping(b, MASM_AND, word_sign(b, word), other.low);
    Node *second = word_wrapping(b, MASM_AND, other.high, word);
    Node *excess = word_wrapping(b, MASM_ADD, first, second);
    return (WordPair) { product.low, word_wrapping(b, MASM_SUB, product.high, excess) };
}

// Returns NULL, having done nothing, for the rarer operators.
static Node *try_signed_pairs(Builder *b, Opcode opcode, Node *left, Node *right, bool is_long)
{
    if (opcode == OP_div || opcode == OP_mod || opcode == OP_shift_right)
        return NULL;
    if (opcode == OP_shift_left) {
        Node *word = bigint_as_signed(b, left, true), *count = bigint_as_signed(b, right, true);
        guard_count_is_below_64(b, count);
        Node *low = word_shifted(b, MASM_SHIFT_LEFT, word, count);
        return bigint_of_signed_pair(
            b, (WordPair) { low, shifted_out(b, MASM_SHIFT_RIGHT_SIGNED, word, count) });
    }
    if (opcode == OP_mul) {
        bool swaps = node_is_constant(left);
        Node *word = bigint_as_signed(b, swaps ? right : left, true);
        return bigint_of_signed_pair(b, signed_product(b, word, swaps ? left : right));
    }
    MasmArithmetic operation = arithmetic_of(opcode);
    WordPair first = bigint_as_signed_pair(b, left, is_long);
    WordPair second = bigint_as_signed_pair(b, right, is_long);
    if (opcode != OP_add && opcode != OP_sub)
        return bigint_of_signed_pair(b, operate_on_pairs(b, opcode, first, second));
    Node *low = word_wrapping(b, operation, first.low, second.low);
    Node *high = word_exact(b, operation, first.high, second.high);
    high = word_exact(b, operation, high, carry_of(b, operation, low, first.low));
    return bigint_of_signed_pair(b, (WordPair) { low, high });
}

static Node *bigint_of_unsigned(Builder *b, Node *word)
{
    return bigint_of_pair(b, (WordPair) { word, word_constant(b, 0) });
}

// A mask of one word needs only the low bits of the other side, whatever its size and sign.
static Node *try_mask(Builder *b, Node *value, Node *mask)
{
    bool is_signed;
    Node *bits = bigint_known_word(b, mask, &is_signed);
    if (!bits || is_signed)
        return NULL;
    return bigint_of_unsigned(b, word_wrapping(b, MASM_AND, bigint_low_bits(b, value), bits));
}

Node *try_word_operator(Builder *b, Node *left, Node *right)
{
    Opcode opcode = b->step.pc->opcode;
    if (!expects_words(b))
        return NULL;
    Node *masked
        = opcode == OP_bit_and ? try_mask(b, left, right) ?: try_mask(b, right, left) : NULL;
    if (masked)
        return masked;
    bool is_step = opcode == OP_increment || opcode == OP_decrement;
    if (is_step)
        opcode = opcode == OP_increment ? OP_add : OP_sub;
    bool is_negative = has_seen(b, PROFILE_NEGATIVE_BIGINT);
    if (!has_seen(b, PROFILE_LARGE_BIGINT)) {
        Node *first = bigint_as_signed(b, left, is_negative);
        Node *second = is_step ? word_constant(b, 1) : bigint_as_signed(b, right, is_negative);
        Node *result = operate_on_signed(b, opcode, first, second);
        if (is_negative)
            return bigint_of_signed(b, result);
        guard_top_bit_is_clear(b, result);
        return bigint_of_unsigned(b, result);
    }
    bool is_long = has_seen(b, PROFILE_LONG_BIGINT_OPERAND);
    if (has_seen(b, PROFILE_WIDE_BIGINT) || (is_long && !takes_long_operands(opcode)))
        return NULL;
    if (is_negative)
        return is_step ? NULL : try_signed_pairs(b, opcode, left, right, is_long);
    WordPair first = bigint_as_pair(b, left, is_long);
    WordPair second = is_step ? (WordPair) { word_constant(b, 1), word_constant(b, 0) }
                              : bigint_as_pair(b, right, is_long);
    return bigint_of_pair(b, operate_on_pairs(b, opcode, first, second));
}

Node *try_word_order(Builder *b, Node *left, Node *right)
{
    bool is_negative = has_seen(b, PROFILE_NEGATIVE_BIGINT);
    bool is_large = has_seen(b, PROFILE_LARGE_BIGINT);
    if (!expects_words(b) || (is_large && is_negative) || has_seen(b, PROFILE_LONG_BIGINT_OPERAND))
        return NULL;
    left = is_large ? bigint_as_pair(b, left, false).low : bigint_as_signed(b, left, is_negative);
    right
        = is_large ? bigint_as_pair(b, right, false).low : bigint_as_signed(b, right, is_negative);
    Node *is_greater = word_compared(b, is_large ? IF_ABOVE : IF_GREATER, left, right);
    Node *is_less = word_compared(b, is_large ? IF_BELOW : IF_LESS, left, right);
    return low_word(b, word_wrapping(b, MASM_SUB, is_greater, is_less));
}

Node *try_word_from_number(Builder *b, const Call *call)
{
    if (!expects_words(b) || argument_is_double(b, call, 0)
        || expected_first_argument(b, call) != TYPE_INT32)
        return NULL;
    return bigint_of_signed(b, word_from_int32(b, as_int32(b, call->arguments[0])));
}

static Value number_from_signed(int64_t word)
{
    return value_from_number((double)word);
}

static Value number_from_unsigned(uint64_t word)
{
    return value_from_number((double)word);
}

Node *try_word_to_number(Builder *b, Node *value)
{
    bool is_signed;
    Node *word = b->block && expects_words(b) ? bigint_known_word(b, value, &is_signed) : NULL;
    if (!word)
        return NULL;
    Node *excess = is_signed
        ? word_wrapping(b, MASM_SUB, word, word_constant(b, (uint64_t)INT32_MIN))
        : word;
    excess = word_shifted_by(b, MASM_SHIFT_RIGHT_UNSIGNED, excess, is_signed ? 32 : 31);
    Join done = { 0 };
    branch_to(b, word_is_zero(b, excess), &done, low_word(b, word));
    Node *number = add_node(b,
        &(Node) { .kind = NODE_query,
            .form = FORM_TAGGED,
            .types = TYPE_NUMBER,
            .is_pinned = true,
            .bits = is_signed ? (intptr_t)number_from_signed : (intptr_t)number_from_unsigned,
            INPUTS(word) });
    return bind_join(b, &done, number);
}

Node *try_word_truncation(Builder *b, const Call *call, bool is_signed)
{
    const Node *width = call->arguments[0];
    if (!expects_words(b) || !node_is_constant(width) || width->form != FORM_INT32
        || width->bits < 1 || width->bits > 64)
        return NULL;
    unsigned dropped = 64 - (unsigned)width->bits;
    Node *word = bigint_low_bits(b, call->arguments[1]);
    word = word_shifted_by(b, MASM_SHIFT_LEFT, word, dropped);
    return is_signed
        ? bigint_of_signed(b, word_shifted_by(b, MASM_SHIFT_RIGHT_SIGNED, word, dropped))
        : bigint_of_unsigned(b, word_shifted_by(b, MASM_SHIFT_RIGHT_UNSIGNED, word, dropped));
}
