// Splits a string at plain text.
#include "runtime/builtins/regexp/split.h"

#include "runtime/limits/bulk.h"
#include "runtime/strings/flat.h"
#include "runtime/strings/parts.h"

uint32_t count_occurrences(Vm *vm, Text text, Text pattern, uint32_t most)
{
    if (!pattern.length)
        return MIN(text.length + 1, most);
    uint32_t count = 0, first_unit = text_at(pattern, 0);
    for (uint32_t index = 0; count < most; count++, index += pattern.length) {
        // Where there are very many they are close together, and a search is slow to start.
        uint32_t near_end = pattern.length == 1 ? MIN(index + 8, text.length) : index;
        while (index < near_end && text_at(text, index) != first_unit)
            index++;
        if (index == near_end)
            index = TRY(bulk_index_of(vm, text, pattern, index));
        if (index == TEXT_NOT_FOUND)
            break;
        TRY(bulk_poll(vm));
    }
    return count;
}

static bool split_at_text(Vm *vm, String *input, Text separator, Pieces *pieces)
{
    if (UNLIKELY(input->length >= (uint64_t)separator.length * MAX_DENSE_CAPACITY)
        && pieces->limit > MAX_DENSE_CAPACITY) {
        uint32_t cuts
            = TRY(count_occurrences(vm, string_text(input), separator, MAX_DENSE_CAPACITY));
        TRY(CHECK_LIMIT(DENSE_CAPACITY, cuts + 1));
    }
    uint32_t start = 0;
    while (!pieces_are_full(pieces)) {
        uint32_t end = TRY(string_index_of(vm, input, separator, start));
        if (end == TEXT_NOT_FOUND)
            return pieces_add_slice(vm, pieces, input, start, input->length);
        TRY(pieces_add_slice(vm, pieces, input, start, end));
        start = end + separator.length;
    }
    return true;
}

static Array *split_into_units(Vm *vm, Text text)
{
    Array *array = TRY(array_create(vm, text.length));
    for (uint32_t index = 0; index < text.length; index++) {
        TRY(bulk_poll(vm));
        uint16_t unit = text_at(text, index);
        String *piece = unit < COUNT_OF(static_cells.characters) ? &static_cells.characters[unit]
                                                                 : string_from_code_unit(vm, unit);
        element_write(vm, &array->elements.values[index], value_from_cell(piece));
    }
    array->elements.length = text.length;
    return array;
}

static Array *split_anew(Vm *vm, String *input, String *separator, uint32_t limit)
{
    if (!separator->length)
        return split_into_units(vm, text_slice(string_text(input), 0, MIN(input->length, limit)));
    Pieces pieces = pieces_create(vm, limit);
    TRY(split_at_text(vm, input, string_text(separator), &pieces));
    return pieces.array;
}

// Literals, such as property paths and lists of names, are split over and over. Their pieces are
// interned, which spares the hashing when they go on to be keys.
enum { LONGEST_REMEMBERED = 128 };

typedef struct RememberedSplit {
    const String *input, *separator;
    const Array *pieces; // NULL until they have been asked for twice.
} RememberedSplit;

struct RecentSplits {
    RememberedSplit entries[32];
};

static Array *split_and_intern(Vm *vm, String *input, String *separator)
{
    Array *array = TRY(split_anew(vm, input, separator, UINT32_MAX));
    for (uint32_t index = 0; index < array->elements.length; index++) {
        Value *piece = &array->elements.values[index];
        PropertyKey key = TRY(key_from_string(vm, value_as_string(*piece)));
        if (!key_is_index(key))
            element_write(vm, piece, value_from_cell(key_as_atom(key)));
    }
    return array;
}

Array *string_split_at_text(Vm *vm, String *input, String *separator, uint32_t limit)
{
    if (!(input->bits & STRING_ATOM) || MAX(input->length, separator->length) > LONGEST_REMEMBERED
        || (separator->bits & STRING_DEPENDENT) || limit != UINT32_MAX)
        return split_anew(vm, input, separator, limit);
    RecentSplits *recent = REALM_STATE(vm_realm(vm), recent_splits);
    RememberedSplit *entry = &recent->entries[string_hash(input) % COUNT_OF(recent->entries)];
    if (entry->input != input || entry->separator != separator) {
        HEAP_SET(*entry, (RememberedSplit) { input, separator, NULL });
        return split_anew(vm, input, separator, limit);
    }
    const Array *pieces = entry->pieces;
    if (!pieces) {
        pieces = TRY(split_and_intern(vm, input, separator));
        HEAP_SET(*entry, (RememberedSplit) { input, separator, pieces });
    }
    return array_from_values(vm, pieces->elements.values, pieces->elements.length);
}
