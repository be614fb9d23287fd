// Lowerings of the library's operations that several parts of the builder use.
#pragma once

#include "jit/optimizing/builder/builder.h"

// arithmetic.c

// The int32 1 or 0, as the predicate holds or not.
Node *count_if(Builder *b, Predicate predicate);
// Guards that it is an int32 or a boolean.
Node *as_int32_from_boolean(Builder *b, Node *value);
// ToNumber. Objects, symbols, BigInts and long strings go to the slow path.
Node *number_from_primitive(Builder *b, Node *value);

// array_methods.c

#define ARRAY_REGIONS \
    (ONLY_REGION(REGION_ARRAY_LENGTH) | ONLY_REGION(REGION_ARRAY_STORAGE) \
        | ONLY_REGION(REGION_ELEMENTS) | ONLY_REGION(REGION_OVERFLOW))

// These return NULL, having done nothing, if the call must be an ordinary one.
Node *lower_array_push(Builder *b, const Call *call, KnownBuiltin which);
Node *lower_array_pop(Builder *b, const Call *call, KnownBuiltin which);
Node *lower_array_of(Builder *b, const Call *call, KnownBuiltin which);
// For indexOf and includes. Jumps to `done` with the answer where a short, simple search gives one.
void answer_array_search(Builder *b, const Call *call, bool is_includes, Join *done);
// The whole of an instruction that stores to `length`.
void lower_length_store(Builder *b, Node *base, Node *length);
// For the runtime calls of Array's scripts. Returns false, having done nothing, for others.
bool try_array_runtime_call(Builder *b, const Instruction *pc);

// bigints.c: each returns NULL, having done nothing, unless it expects only small BigInts.

// The result of the current instruction, an operator.
Node *try_word_operator(Builder *b, Node *left, Node *right);
// As bigint_compare.
Node *try_word_order(Builder *b, Node *left, Node *right);
// For calls of BigInt, of Number, and of BigInt.asIntN or BigInt.asUintN.
Node *try_word_from_number(Builder *b, const Call *call);
Node *try_word_to_number(Builder *b, Node *value);
Node *try_word_truncation(Builder *b, const Call *call, bool is_signed);

// collections.c

Node *lower_collection_size(Builder *b, const Call *call, KnownBuiltin which);
// For get, has, set and add. Jumps to `done` with the result where that takes no call.
void answer_collection_access(Builder *b, const Call *call, KnownBuiltin which, Join *done);
// For `new` with no arguments. Returns NULL, having done nothing, unless it makes a Map or a Set.
Node *try_empty_collection(Builder *b, const Call *call);

// data_views.c

// MEMORY_WORD unless it is a read or a write that can be done in line.
MemoryType view_memory_type(KnownBuiltin which);
Node *lower_data_view_access(Builder *b, const Call *call, KnownBuiltin which);
Node *lower_data_view_byte_length(Builder *b, const Call *call, KnownBuiltin which);

// elements.c

// The low 32 bits of a tagged value or a plain word.
Node *low_word(Builder *b, Node *word);
// It is neither moved nor shared.
Node *address_of_item(Builder *b, Node *base, Node *index, size_t item_size);

// iterators.c

// For the runtime calls of forEach on a Map or a Set. Returns false, having done nothing, for
// others.
bool try_cursor_runtime_call(Builder *b, const Instruction *pc);

// known_builtins.c

// Whether the argument is best taken as a double, by its form or by the call's profile.
bool argument_is_double(Builder *b, const Call *call, uint32_t index);
// Likewise, a guess at its types.
Types expected_first_argument(Builder *b, const Call *call);
Node *argument_or_undefined(Builder *b, const Call *call, uint32_t index);
// Calls the built-in's probe with the arguments in a frame.
Node *lower_frame_probe(Builder *b, const Call *call, KnownBuiltin which);
// For `new` on a known callee. Returns NULL, having done nothing, if that must be an ordinary one.
Node *try_known_constructor(Builder *b, const Call *call);
// For a get_by_id that has met only numbers. Returns false, having done nothing, for any other.
bool try_number_method(Builder *b, const PropertyCache *cache);

// presizing.c

// The current instruction appends to the array. It does nothing unless that is a new literal.
void presize_literal(Builder *b, Node *array);

// regexps.c

// What `typeof` gives. Pinned, it is asked here even if it has been before.
Node *type_name(Builder *b, Node *value, bool is_pinned);
LOWER(new_regexp);
// For `test`, `exec` or `match`. Returns NULL, having done nothing, unless it expects a plain
// RegExp.
Node *try_regexp_search(Builder *b, const Call *call, KnownBuiltin which);

// strings.c

// Guards that it is a string or a number.
Node *string_of_string_or_number(Builder *b, Node *value);
// Whether the two strings' order, as -1, 0 or 1, meets the condition with 0.
Predicate strings_are_ordered(Builder *b, Condition condition, Node *left, Node *right);
// For a read by any key. Jumps to `done` with the result if the base is a string.
void try_get_from_string(Builder *b, Node *base, Node *key, Join *done);
// For startsWith and endsWith, given a string. Jumps to `done` with the answer, unless the string
// is wide or a rope. It does nothing unless the pattern is a short constant.
void answer_affix_test(Builder *b, Node *string, Node *pattern, bool is_at_end, Join *done);
// Jumps to `otherwise` unless the string is flat and Latin-1, and the index is within it.
Node *try_load_narrow_character(Builder *b, Node *string, Node *index, Join *otherwise);
