// Property keys: atoms, symbols and array indices, each equal only to itself.
#pragma once

#include "runtime/strings/names.h"
#include "runtime/strings/string.h"

enum {
    SYMBOL_PRIVATE = 1, // A private name: an own property that only the private opcodes can see.
    SYMBOL_REGISTERED = 2,
};

struct Symbol {
    Structure *structure;
    uint32_t bits; // Flags and a hash, laid out as in a String. STRING_ATOM is set.
    String *description; // Not a rope; NULL if undefined.
};

// An atom's or symbol's address, or an array index doubled plus one. Zero is no key.
typedef struct PropertyKey {
    uint64_t bits;
} PropertyKey;

#define MAX_ARRAY_INDEX 0xFFFFFFFEu
#define NO_KEY ((PropertyKey) { 0 })

// Cells that all VMs share, written once before the first VM exists.
typedef struct StaticCells {
    uint64_t hash_seed;
    uint8_t latin1[256];
    String empty_string;
    String characters[256];
    String names[NAME_COUNT];
    String descriptions[WELL_KNOWN_SYMBOL_COUNT];
    Symbol symbols[WELL_KNOWN_SYMBOL_COUNT];
} StaticCells;

extern StaticCells static_cells;

#define EMPTY_STRING (&static_cells.empty_string)
#define NAME_STRING(name) (&static_cells.names[NAME_##name])
#define KEY(name) key_from_cell(&static_cells.names[NAME_##name])
#define SYMBOL_KEY(name) key_from_cell(&static_cells.symbols[SYMBOL_##name])

// clang-format off
static ALWAYS_INLINE PropertyKey key_from_cell(const void *atom_or_symbol) { return (PropertyKey) { (uintptr_t)atom_or_symbol }; }
static ALWAYS_INLINE PropertyKey key_from_array_index(uint32_t index) { return (PropertyKey) { (uint64_t)index << 1 | 1 }; }
static ALWAYS_INLINE bool key_equals(PropertyKey left, PropertyKey right) { return left.bits == right.bits; }
static ALWAYS_INLINE bool key_is_index(PropertyKey key) { return key.bits & 1; }
static ALWAYS_INLINE uint32_t key_as_index(PropertyKey key) { return (uint32_t)(key.bits >> 1); }
static ALWAYS_INLINE String *key_as_atom(PropertyKey key) { return value_as_string(key.bits); }
static ALWAYS_INLINE Symbol *key_as_symbol(PropertyKey key) { return value_as_symbol(key.bits); }
static ALWAYS_INLINE bool key_is_symbol(PropertyKey key) { return !key_is_index(key) && cell_type(key_as_symbol(key)) == CELL_SYMBOL; }
static ALWAYS_INLINE bool key_is_private(PropertyKey key) { return key_is_symbol(key) && (key_as_symbol(key)->bits & SYMBOL_PRIVATE); }
// clang-format on

static inline bool value_is_atom_or_symbol(Value value)
{
    return (value_is_string(value) || value_is_symbol(value))
        && (value_as_string(value)->bits & STRING_ATOM);
}

#define KEY_HASH_FACTOR UINT64_C(0x9E3779B97F4A7C15)

// Needs no load. The multiplier is secret, so a script cannot choose indices that collide.
static ALWAYS_INLINE uint32_t key_hash(PropertyKey key)
{
    uint64_t product = key.bits * (static_cells.hash_seed | 1);
    return (uint32_t)(((product ^ product >> 32) * KEY_HASH_FACTOR) >> 32);
}

// These throw and return NO_KEY only if a long string cannot be flattened or copied.
PropertyKey key_from_other_string(Vm *vm, String *string);
PropertyKey key_from_text(Vm *vm, Text text);
PropertyKey key_from_ascii(Vm *vm, const char *ascii);
PropertyKey key_from_large_index(Vm *vm, uint64_t index);

static ALWAYS_INLINE PropertyKey key_from_string(Vm *vm, String *string)
{
    return string->bits & STRING_ATOM ? key_from_cell(string) : key_from_other_string(vm, string);
}

static inline PropertyKey key_from_index(Vm *vm, uint64_t index)
{
    return LIKELY(index <= MAX_ARRAY_INDEX) ? key_from_array_index((uint32_t)index)
                                            : key_from_large_index(vm, index);
}

// For a string, the atom or the int32 index with the same text, if there is one and the string is
// flat. Otherwise the value itself. It allocates nothing, and leaves the characters where they are.
Value key_find_interned(Vm *vm, Value value);

// A string or a symbol. Never fails.
Value key_to_value(Vm *vm, PropertyKey key);

Symbol *symbol_create(Vm *vm, String *flat_description_or_null, uint32_t flags);

// ECMA-262 #sec-symboldescriptivestring. Can throw.
String *symbol_to_string(Vm *vm, const Symbol *symbol);

// Fills static_cells on the first call, and enters its atoms into this VM's table.
void atoms_initialize(Vm *vm);
