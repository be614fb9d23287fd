// The atom table, symbols, and the static cells that all VMs share.
#include "runtime/strings/key.h"

#include "runtime/objects/structure.h"
#include "runtime/strings/string_builder.h"
#include "runtime/vm.h"
#include "support/os/random.h"
#include "support/os/threads.h"

StaticCells static_cells;

// One run of text, where a table of pointers would need relocating at every start.
#define AS_NAME_TEXT(name) #name "\0"
#define AS_DESCRIPTION_TEXT(name) "Symbol." #name "\0"
static const char static_texts[]
    = FOR_EACH_NAME(AS_NAME_TEXT) FOR_EACH_WELL_KNOWN_SYMBOL(AS_DESCRIPTION_TEXT);

// Hashed now, since no VM may write to it later.
static void static_string_fill(String *string, Text text, uint32_t flags)
{
    *string = (String) { .structure = PRIMITIVE_STRUCTURE(CELL_STRING),
        .bits = flags | string_hash_text(text) << STRING_HASH_SHIFT,
        .length = text.length,
        .characters = text.data };
}

static const char *static_atoms_fill(String *atoms, uint32_t count, const char *texts)
{
    for (uint32_t index = 0; index < count; index++) {
        static_string_fill(&atoms[index], text_from_ascii(texts), STRING_ATOM);
        texts += atoms[index].length + 1;
    }
    return texts;
}

static void symbol_fill(Symbol *symbol, String *description, uint32_t flags)
{
    uint32_t hash = key_hash(key_from_cell(symbol)) >> STRING_HASH_SHIFT;
    *symbol = (Symbol) { .structure = PRIMITIVE_STRUCTURE(CELL_SYMBOL),
        .bits = flags | STRING_ATOM | (hash ? hash : 1) << STRING_HASH_SHIFT,
        .description = description };
}

static void static_cells_fill(void)
{
    // The address, which varies between runs, stays if the system has no entropy to give.
    uint64_t seed = (uintptr_t)&seed * 0x9E3779B97F4A7C15u, entropy;
    static_cells.hash_seed = random_bytes_fill(&entropy, sizeof(entropy)) ? entropy : seed;

    static_string_fill(EMPTY_STRING, TEXT_LITERAL(""), STRING_ATOM);
    for (uint32_t unit = 0; unit <= 0xFF; unit++) {
        static_cells.latin1[unit] = (uint8_t)unit;
        static_string_fill(&static_cells.characters[unit],
            text_from_latin1(&static_cells.latin1[unit], 1), unit - '0' < 10 ? 0 : STRING_ATOM);
    }
    const char *rest = static_atoms_fill(static_cells.names, NAME_COUNT, static_texts);
    static_atoms_fill(static_cells.descriptions, WELL_KNOWN_SYMBOL_COUNT, rest);
    for (uint32_t index = 0; index < WELL_KNOWN_SYMBOL_COUNT; index++)
        symbol_fill(&static_cells.symbols[index], &static_cells.descriptions[index], 0);
}

static void atoms_add_static(Vm *vm, String *atoms, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++)
        weak_set_add(vm, vm->atoms, string_hash(&atoms[index]), &atoms[index]);
}

void atoms_initialize(Vm *vm)
{
    subsystem_create(vm, SUBSYSTEM_atoms, &weak_set_methods, sizeof(WeakSet));
    static Once once;
    once_run(&once, static_cells_fill);
    atoms_add_static(vm, static_cells.names, NAME_COUNT);
    atoms_add_static(vm, static_cells.descriptions, WELL_KNOWN_SYMBOL_COUNT);
}

static ALWAYS_INLINE bool atom_has_text(const void *atom, const void *text)
{
    Text left = string_text(atom), right = *(const Text *)text;
    if (left.length != right.length)
        return false;
    if (left.is_wide || right.is_wide)
        return text_equals(left, right);
    return bytes_are_equal(left.latin1, right.latin1, left.length);
}

// Indices and static characters, which are in no table; otherwise NO_KEY.
static ALWAYS_INLINE PropertyKey key_without_table(Text text)
{
    if (!text.length)
        return key_from_cell(EMPTY_STRING);
    uint32_t first = text_at(text, 0), index;
    if (first - '0' < 10 && text_to_array_index(text, &index))
        return key_from_array_index(index);
    if (text.length == 1 && first <= 0xFF)
        return key_from_cell(&static_cells.characters[first]);
    return NO_KEY;
}

// `flat` has the text and may become the atom; if it is NULL, a copy does.
static String *atom_find_or_add(Vm *vm, Text text, uint32_t hash, String *flat)
{
    String *atom = weak_set_find(vm->atoms, hash, atom_has_text, &text);
    if (atom)
        return atom;
    atom = flat ? flat : string_from_text(vm, text);
    if (atom) {
        atom->bits |= STRING_ATOM | hash << STRING_HASH_SHIFT;
        weak_set_add(vm, vm->atoms, hash, atom);
    }
    return atom;
}

static void dependent_remember_atom(Vm *vm, DependentString *dependent, String *atom)
{
    dependent->owner = atom;
    dependent->string.characters = atom->characters;
    heap_write_barrier(vm, dependent);
    dependent->string.bits = (atom->bits ^ STRING_ATOM) | STRING_DEPENDENT | STRING_KNOWS_ATOM;
}

PropertyKey key_from_other_string(Vm *vm, String *string)
{
    if (string->bits & STRING_KNOWS_ATOM)
        return key_from_cell(((DependentString *)string)->owner);
    if (!string_flatten(vm, string))
        return NO_KEY;
    Text text = string_text(string);
    PropertyKey key = key_without_table(text);
    if (key.bits)
        return key;
    // As an atom, a slice would keep all of its source alive.
    bool is_dependent = string->bits & STRING_DEPENDENT;
    String *atom = atom_find_or_add(vm, text, string_hash(string), is_dependent ? NULL : string);
    if (atom && is_dependent)
        dependent_remember_atom(vm, (DependentString *)string, atom);
    return key_from_cell(atom);
}

static ALWAYS_INLINE InternedCopy *recent_copy_place(Vm *vm, const String *string)
{
    return &vm->recent_copies[(uintptr_t)string / HEAP_GRANULE / 2 % COUNT_OF(vm->recent_copies)];
}

static NEVER_INLINE Value search_for_interned(Vm *vm, String *string)
{
    enum { LONGEST_HASHED = 1024 }; // The caller cannot poll.
    Value value = value_from_cell(string);
    Text text = string_text(string);
    PropertyKey key = key_without_table(text);
    if (key_is_index(key))
        return key_as_index(key) <= INT32_MAX ? value_from_int32((int32_t)key_as_index(key))
                                              : value;
    if (!key.bits && text.length <= LONGEST_HASHED)
        key = key_from_cell(weak_set_find(vm->atoms, string_hash(string), atom_has_text, &text));
    // A slice would keep all of its source alive.
    if (key.bits && !(string->bits & STRING_DEPENDENT))
        *recent_copy_place(vm, string) = (InternedCopy) { string, key_as_atom(key) };
    return key.bits ? key.bits : value;
}

Value key_find_interned(Vm *vm, Value value)
{
    String *string = value_as_string(value);
    if (!value_is_string(value) || (string->bits & (STRING_ATOM | STRING_ROPE)))
        return value;
    if (string->bits & STRING_KNOWS_ATOM)
        return value_from_cell(((DependentString *)string)->owner);
    const InternedCopy *recent = recent_copy_place(vm, string);
    return recent->copy == string ? value_from_cell(recent->atom) : search_for_interned(vm, string);
}

PropertyKey key_from_text(Vm *vm, Text text)
{
    PropertyKey key = key_without_table(text);
    return key.bits ? key : key_from_cell(atom_find_or_add(vm, text, string_hash_text(text), NULL));
}

PropertyKey key_from_ascii(Vm *vm, const char *ascii)
{
    return key_from_text(vm, text_from_ascii(ascii));
}

PropertyKey key_from_large_index(Vm *vm, uint64_t index)
{
    return key_from_string(vm, string_from_number(vm, (double)index));
}

Value key_to_value(Vm *vm, PropertyKey key)
{
    return key_is_index(key) ? value_from_cell(string_from_number(vm, key_as_index(key)))
                             : key.bits;
}

Symbol *symbol_create(Vm *vm, String *flat_description_or_null, uint32_t flags)
{
    Symbol *symbol = HEAP_NEW(Symbol);
    symbol_fill(symbol, flat_description_or_null, flags);
    return symbol;
}

String *symbol_to_string(Vm *vm, const Symbol *symbol)
{
    StringBuilder builder = { .vm = vm };
    builder_append_ascii(&builder, "Symbol(");
    if (symbol->description)
        builder_append_string(&builder, symbol->description);
    builder_append_unit(&builder, ')');
    return builder_finish(&builder);
}
