// Plain 64-bit words, and the BigInts that optimized code keeps in them.
#pragma once

#include "jit/optimizing/builder/builder.h"

// A number of 128 bits: unsigned, or in two's complement.
typedef struct WordPair {
    Node *low, *high;
} WordPair;

#define WORD_NODE(node_kind) .kind = (node_kind), .form = FORM_INT64, .types = TYPE_INTERNAL

// words.c

Node *word_constant(Builder *b, uint64_t bits);
bool word_is(const Node *word, uint64_t bits);
Node *word_from_int32(Builder *b, Node *number);
// It deoptimizes unless the signed result fits.
Node *word_exact(Builder *b, MasmArithmetic operation, Node *left, Node *right);
Node *word_wrapping(Builder *b, MasmArithmetic operation, Node *left, Node *right);
// The count is taken modulo 64.
Node *word_shifted(Builder *b, MasmShift operation, Node *word, Node *count);
Node *word_shifted_by(Builder *b, MasmShift operation, Node *word, unsigned count);
// The word 1 or 0.
Node *word_compared(Builder *b, Condition condition, Node *left, Node *right);
Predicate word_is_zero(Builder *b, Node *word);
void guard_top_bit_is_clear(Builder *b, Node *word);
// Negated where `sign` is all ones, and unchanged where it is zero.
Node *word_with_sign(Builder *b, Node *word, Node *sign);
Node *word_sign(Builder *b, Node *word);
WordPair word_product(Builder *b, Node *left, Node *right); // Unsigned.

// bigint_cells.c. Each new BigInt is an ordinary allocation, which is removed if only these
// functions read it.

Node *bigint_of_signed(Builder *b, Node *word);
Node *bigint_of_pair(Builder *b, WordPair pair);
Node *bigint_of_signed_pair(Builder *b, WordPair pair);
// These guard that the value is a BigInt that fits.
Node *bigint_as_signed(Builder *b, Node *value, bool may_be_negative);
WordPair bigint_as_pair(Builder *b, Node *value, bool may_be_long);
WordPair bigint_as_signed_pair(Builder *b, Node *value, bool may_be_long);
// Any BigInt, modulo 2^64.
Node *bigint_low_bits(Builder *b, Node *value);
// NULL unless the value is a constant or a new BigInt, and was known to fit a word as it was made.
Node *bigint_known_word(Builder *b, Node *value, bool *is_signed);
