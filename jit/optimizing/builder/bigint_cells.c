// Converts between BigInts, which are a sign and a magnitude, and plain words.
#include "jit/optimizing/builder/words.h"

#include "runtime/bigint/cell.h"

// The count and the sign as one word, since escape analysis follows only whole words. A BigInt that
// C made has anything in the rest of it.
#define HEADER POINTER_FIELD(BigInt, count, REGION_CONSTANT)
_Static_assert(offsetof(BigInt, is_negative) == offsetof(BigInt, count) + 4, "see HeaderKind");

static Field limb_field(int32_t index)
{
    return value_field((int32_t)offsetof(BigInt, limbs) + index * (int32_t)sizeof(Limb),
        REGION_CONSTANT, TYPE_INTERNAL);
}

static Node *allocate_bigint(Builder *b, Node *header, WordPair magnitude)
{
    b->graph->allocation_count++;
    Node *bigint = add_node(b,
        &(Node) { .kind = NODE_allocate,
            .form = FORM_TAGGED,
            .types = TYPE_BIGINT,
            .bits = (int64_t)round_up(sizeof(BigInt) + 2 * sizeof(Limb), HEAP_GRANULE) });
    initialize(b, bigint, POINTER_FIELD(BigInt, structure, REGION_OTHER),
        word_constant(b, (uintptr_t)PRIMITIVE_STRUCTURE(CELL_BIGINT)));
    initialize(b, bigint, HEADER, header);
    initialize(b, bigint, limb_field(0), magnitude.low);
    if (!word_is(magnitude.high, 0))
        initialize(b, bigint, limb_field(1), magnitude.high);
    return bigint;
}

Node *bigint_of_signed(Builder *b, Node *word)
{
    Node *header = add_node(b,
        &(Node) { WORD_NODE(NODE_bigint_header), .variant = HEADER_OF_SIGNED_WORD, INPUTS(word) });
    Node *magnitude = word_with_sign(b, word, word_sign(b, word));
    return allocate_bigint(b, header, (WordPair) { magnitude, word_constant(b, 0) });
}

static Node *limb_count(Builder *b, WordPair pair)
{
    return add_node(b,
        &(Node) { WORD_NODE(NODE_bigint_header), .variant = HEADER_OF_PAIR,
            INPUTS(pair.low, pair.high) });
}

Node *bigint_of_pair(Builder *b, WordPair pair)
{
    return allocate_bigint(b, limb_count(b, pair), pair);
}

static WordPair pair_with_sign(Builder *b, WordPair pair, Node *sign)
{
    Node *flipped = word_wrapping(b, MASM_XOR, pair.low, sign);
    Node *borrow = word_compared(b, IF_BELOW, flipped, sign);
    Node *high = word_wrapping(b, MASM_SUB, word_with_sign(b, pair.high, sign), borrow);
    return (WordPair) { word_wrapping(b, MASM_SUB, flipped, sign), high };
}

Node *bigint_of_signed_pair(Builder *b, WordPair pair)
{
    Node *sign = word_sign(b, pair.high);
    WordPair magnitude = pair_with_sign(b, pair, sign);
    Node *count = limb_count(b, magnitude);
    Node *sign_bit = word_wrapping(b, MASM_AND, sign, word_constant(b, (uint64_t)1 << 32));
    Node *bits = word_wrapping(b, MASM_OR, count, sign_bit);
    Node *header = add_node(b,
        &(Node) { WORD_NODE(NODE_bigint_header), .variant = HEADER_OF_SIGNED_PAIR,
            INPUTS(bits, pair.low, pair.high) });
    return allocate_bigint(b, header, magnitude);
}

// The words that a constant or a new BigInt was made from. `low` is NULL for any other value.
typedef struct KnownWords {
    Node *low, *high; // A signed word has no `high`.
    bool is_signed;
} KnownWords;

static KnownWords known_words(Builder *b, Node *value)
{
    if (!b->block)
        return (KnownWords) { word_constant(b, 0), word_constant(b, 0), false };
    if (value->types != TYPE_BIGINT)
        return (KnownWords) { 0 };
    if (value->kind == NODE_allocate) {
        const Node *header = load(b, value, HEADER);
        if (header->kind != NODE_bigint_header)
            return (KnownWords) { 0 };
        Node *const *inputs = header->inputs;
        if (header->variant == HEADER_OF_SIGNED_PAIR)
            return (KnownWords) { inputs[1], inputs[2], true };
        return header->variant == HEADER_OF_SIGNED_WORD
            ? (KnownWords) { inputs[0], NULL, true }
            : (KnownWords) { inputs[0], inputs[1], false };
    }
    const BigInt *bigint = (const BigInt *)(intptr_t)value->bits;
    if (!node_is_constant(value) || bigint_bit_length(bigint) > (bigint->is_negative ? 63 : 128))
        return (KnownWords) { 0 };
    return (KnownWords) { word_constant(b, bigint_to_uint64(bigint)),
        bigint->is_negative ? NULL : word_constant(b, bigint_limb(bigint, 1)),
        bigint->is_negative };
}

Node *bigint_known_word(Builder *b, Node *value, bool *is_signed)
{
    KnownWords known = known_words(b, value);
    *is_signed = !known.high;
    return !known.high || word_is(known.high, 0) ? known.low : NULL;
}

static Node *load_count(Builder *b, Node *bigint)
{
    return load(b, bigint, INT32_FIELD(BigInt, count, REGION_CONSTANT));
}

static Node *load_is_negative(Builder *b, Node *bigint)
{
    return load(
        b, bigint, FIELD_OF(BigInt, is_negative, MEMORY_UINT8, REGION_CONSTANT, TYPE_INT32));
}

static Node *load_limb(Builder *b, Node *bigint, int32_t index)
{
    Join done = { 0 };
    branch_to(b, int32s_are(IF_BELOW_OR_EQUAL, load_count(b, bigint), INT32(index)), &done,
        word_constant(b, 0));
    Node *limb = load_guarded(b, bigint, NULL, limb_field(index), guard_here(b));
    return bind_join(b, &done, limb) ?: word_constant(b, 0);
}

static Node *load_sign(Builder *b, Node *bigint)
{
    Node *sign = integer(b, MASM_SUB, INT32(0), load_is_negative(b, bigint));
    return word_from_int32(b, sign);
}

Node *bigint_as_signed(Builder *b, Node *value, bool may_be_negative)
{
    KnownWords known = known_words(b, as_cell(b, value, TYPE_BIGINT));
    if (known.low && !known.high)
        return known.low;
    if (known.is_signed) {
        Node *excess = word_wrapping(b, MASM_XOR, known.high, word_sign(b, known.low));
        guard(b, word_is_zero(b, excess));
        return known.low;
    }
    if (known.low || !may_be_negative) {
        Node *word = bigint_as_pair(b, value, false).low;
        guard_top_bit_is_clear(b, word);
        return word;
    }
    guard(b, int32s_are(IF_BELOW_OR_EQUAL, load_count(b, value), INT32(1)));
    Node *magnitude = load_limb(b, value, 0);
    guard_top_bit_is_clear(b, magnitude);
    if (value->kind != NODE_phi)
        return word_with_sign(b, magnitude, load_sign(b, value));
    // A running total seldom changes sign, and a branch keeps the next sum from waiting for it.
    Join done = { 0 };
    branch_to(b, int32s_are(IF_EQUAL, load_is_negative(b, value), INT32(0)), &done, magnitude);
    Node *opposite = word_wrapping(b, MASM_SUB, word_constant(b, 0), magnitude);
    return bind_join(b, &done, opposite) ?: opposite;
}

WordPair bigint_as_pair(Builder *b, Node *value, bool may_be_long)
{
    KnownWords known = known_words(b, as_cell(b, value, TYPE_BIGINT));
    Node *zero = word_constant(b, 0);
    if (known.low) {
        if (known.is_signed)
            guard_top_bit_is_clear(b, known.high ?: known.low);
        if (known.high && may_be_long)
            return (WordPair) { known.low, known.high };
        if (known.high)
            guard(b, word_is_zero(b, known.high));
        return (WordPair) { known.low, zero };
    }
    guard(b, int32s_are(IF_BELOW_OR_EQUAL, load_count(b, value), INT32(1 + may_be_long)));
    guard(b, int32s_are(IF_EQUAL, load_is_negative(b, value), INT32(0)));
    Node *low = load_limb(b, value, 0);
    return (WordPair) { low, may_be_long ? load_limb(b, value, 1) : zero };
}

WordPair bigint_as_signed_pair(Builder *b, Node *value, bool may_be_long)
{
    KnownWords known = known_words(b, as_cell(b, value, TYPE_BIGINT));
    if (known.low) {
        if (!known.is_signed)
            guard_top_bit_is_clear(b, known.high);
        return (WordPair) { known.low, known.high ?: word_sign(b, known.low) };
    }
    guard(b, int32s_are(IF_BELOW_OR_EQUAL, load_count(b, value), INT32(1 + may_be_long)));
    Node *low = load_limb(b, value, 0);
    Node *high = may_be_long ? load_limb(b, value, 1) : word_constant(b, 0);
    guard_top_bit_is_clear(b, high);
    return pair_with_sign(b, (WordPair) { low, high }, load_sign(b, value));
}

Node *bigint_low_bits(Builder *b, Node *value)
{
    KnownWords known = known_words(b, as_cell(b, value, TYPE_BIGINT));
    if (known.low)
        return known.low;
    Node *magnitude = load_limb(b, value, 0);
    return word_with_sign(b, magnitude, load_sign(b, value));
}
