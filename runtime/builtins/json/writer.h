// What the two halves of JSON.stringify share: the standard's steps, and the path for plain data.
#pragma once

#include "runtime/builtins/json/layouts.h"
#include "runtime/builtins/json/open_objects.h"
#include "runtime/builtins/json/output.h"
#include "runtime/caches/cache.h"

enum { INDENTATION_LENGTH = 64, PLAIN_SHAPE_COUNT = 32, ELEMENTS_FETCHED_AHEAD = 3 };

// A structure that has been seen to have no toJSON, since a script could last run.
typedef struct PlainShape {
    const Structure *structure;
    const JsonLayout *layout; // NULL for an array.
} PlainShape;

typedef struct Writer {
    Vm *vm;
    JsonRealm *caches;
    Output *output;
    Value replacer; // A function, or empty.
    bool has_allowed_keys;
    bool is_compact; // There is no replacer, list of keys or gap.
    KeyList allowed_keys;
    Text gap;
    uint32_t deepest_indented; // Levels for which `indentation` holds the gap, repeated.
    char indentation[INDENTATION_LENGTH];
    uint32_t depth, flush_count;
    OpenObjects open;
    uint32_t valid_shapes; // A bit for each of `shapes`.
    PlainShape *shapes;
} Writer;

// An ordinary object or an array with no toJSON, as far as a cache can tell.
static ALWAYS_INLINE bool json_stands_for_itself(const Vm *vm, Value value)
{
    const Structure *structure = value_as_object(value)->structure;
    if (structure->type != CELL_ARRAY && structure->object_class != &ordinary_class)
        return false;
    const CacheEntry *entry = megamorphic_find(vm, ACCESS_GET, structure, KEY(toJSON));
    return entry && !cache_entry_is_present(entry);
}

// Empty unless it is present in a plain array.
static ALWAYS_INLINE Value json_peek_element(const Vm *vm, const Object *array, uint32_t index)
{
    const Elements *elements = &((const Array *)array)->elements;
    if (UNLIKELY(!array_is_plain(vm, array) || index >= elements->capacity))
        return VALUE_EMPTY;
    Value later = elements->values[MIN(index + ELEMENTS_FETCHED_AHEAD, elements->capacity - 1)];
    __builtin_prefetch(value_is_cell(later) ? value_as_cell(later) : array);
    return elements->values[index];
}

// These take and return the place in the output, as those of output.h do.

// stringify.c. Each writes one member with the comma before it, whatever its value. `shape` is the
// structure that the member's layout is for.
char *json_write_property(Writer *writer, char *out, Object *object, const Structure *shape,
    const JsonMember *member, bool *has_members);
char *json_write_element(Writer *writer, char *out, Object *array, uint32_t index);

// plain_data.c, for a compact writer.
bool json_has_plain_form(const Vm *vm, const Object *object);
char *json_write_plain(Writer *writer, char *out, Object *object);
