// Strings: flat, slices of other strings, or ropes that are flattened when first read.
#pragma once

#include "runtime/value.h"

#define MAX_STRING_LENGTH ((1u << 30) - 1)

enum {
    STRING_WIDE = 1,
    STRING_ROPE = 2,
    STRING_ATOM = 4, // The VM's one key with this text. Never a rope, and never an array index.
    STRING_DEPENDENT = 8, // A DependentString, whether or not it is still a rope.
    STRING_KNOWS_ATOM = 16, // A dependent string whose owner is the atom with the same text.
    STRING_GROWING = 32, // A flattened rope or a slice of one, whose buffer may have room.
    STRING_CUT = 64, // A long slice, or a rope that holds one. See parts.h.
    STRING_HASH_SHIFT = 7,
};

// A shorter string is as quick to copy as to keep in pieces.
enum { MIN_CUT_LENGTH = 8192 };

// A flat string's characters follow it, in a block that the collector does not scan.
struct String {
    Structure *structure;
    uint32_t bits; // Flags, and above them the hash, which is zero until it is needed.
    uint32_t length;
    union {
        const void *characters;
        String *left; // Of a rope.
    };
};

typedef struct DependentString {
    String string;
    union {
        const void *owner; // Keeps the characters alive.
        String *right; // Of a rope.
    };
} DependentString;

// Like every function here that takes a Vm, it throws and returns NULL or false if the result would
// be too long or there is no memory. Results of up to 200 characters never fail.
bool string_flatten_rope(Vm *vm, String *rope);

static ALWAYS_INLINE bool string_flatten(Vm *vm, String *string)
{
    return LIKELY(!(string->bits & STRING_ROPE)) || string_flatten_rope(vm, string);
}

// The string is not a rope. A Text on the C stack keeps its characters alive. One kept
// elsewhere does not, and a dependent string may trade its characters for an equal atom's.
static ALWAYS_INLINE Text string_text(const String *string)
{
    ASSERT(!(string->bits & STRING_ROPE));
    return (Text) {
        .data = string->characters, .length = string->length, .is_wide = string->bits & STRING_WIDE
    };
}

// The caller fills in the characters.
String *string_allocate(Vm *vm, uint64_t length, bool is_wide, void **characters);
String *string_from_text(Vm *vm, Text text); // Narrows wide text that fits Latin-1.
// Shares the text, which lies in the heap block that starts at `owner`.
String *string_from_owned_text(Vm *vm, Text text, const void *owner);
String *string_from_ascii(Vm *vm, const char *ascii);
String *string_from_utf8(Vm *vm, const char *bytes, size_t size); // Bad bytes become U+FFFD.
String *string_from_code_unit(Vm *vm, uint16_t unit);
String *string_from_code_point(Vm *vm, uint32_t code_point);
String *string_from_number(Vm *vm, double number);
String *string_concat(Vm *vm, String *left, String *right);
String *string_concat_all(Vm *vm, const Value *strings, uint32_t count);
// For compiled code. It throws nothing, and returns NULL if the result would be too long.
String *string_try_concat_all(Vm *vm, const Value *strings, uint32_t count);
String *string_slice(Vm *vm, String *string, uint32_t start, uint32_t end);
bool string_equals(Vm *vm, String *left, String *right);
// NUL-terminated, on the collected heap. `size` may be NULL.
char *string_to_utf8(Vm *vm, String *string, size_t *size);

// Throws a RangeError.
COLD void throw_string_too_long(Vm *vm);

uint32_t string_hash_text(Text text); // What string_hash gives for a string with this text.
uint32_t string_compute_hash(String *string);

// The string is not a rope. Never zero.
static inline uint32_t string_hash(String *string)
{
    uint32_t hash = string->bits >> STRING_HASH_SHIFT;
    return LIKELY(hash) ? hash : string_compute_hash(string);
}
