// Finds a JSON array or object that is past a limit, without making its members.
//
// It follows only brackets, commas and quotes. Other faults in the text are left to the parser.
#include "runtime/builtins/json/json.h"

#include "runtime/limits/bulk.h"

#include <stdlib.h>

enum { FINGERPRINT_CAPACITY = 2 * MAX_PROPERTY_COUNT };

// A set that counts names by their hashes, so it may count too few but never too many.
typedef struct NameSet {
    uint32_t *fingerprints;
    uint32_t count;
} NameSet;

static void name_set_add(NameSet *set, Text name)
{
    uint64_t hash = static_cells.hash_seed;
    for (uint32_t index = 0; index < name.length; index++) {
        uint32_t unit = text_at(name, index);
        if (unit == '\\') // It could be another spelling of a name that has been counted.
            return;
        hash = (hash ^ unit) * 0x9E3779B97F4A7C15u;
        hash ^= hash >> 29;
    }
    uint32_t fingerprint = (uint32_t)(hash >> 32) | 1;
    for (uint32_t position = key_hash((PropertyKey) { hash });; position++) {
        uint32_t *slot = &set->fingerprints[position % FINGERPRINT_CAPACITY];
        if (*slot && *slot != fingerprint)
            continue;
        set->count += !*slot;
        *slot = fingerprint;
        return;
    }
}

// Such a name may be the index of a dense element, which is not a property.
static bool is_all_digits(Text name)
{
    uint32_t index = 0;
    while (index < name.length && text_at(name, index) - '0' < 10)
        index++;
    return index == name.length;
}

// From inside a string to its closing quote, or to the end of the text.
static uint32_t find_closing_quote(Text text, uint32_t index)
{
    while ((index = json_skip_plain_characters(text, index)) < text.length
        && text_at(text, index) != '"')
        index = MIN(index + 1 + (text_at(text, index) == '\\'), text.length);
    return index;
}

static bool check_names(Vm *vm, Text members)
{
    size_t size = FINGERPRINT_CAPACITY * sizeof(uint32_t);
    NameSet names = { .fingerprints = heap_has_room(vm, size) ? calloc(1, size) : NULL };
    if (!names.fingerprints)
        return !vm_has_exception(vm);
    uint32_t depth = 0;
    bool expects_name = true;
    for (uint32_t index = 0;
         index < members.length && names.count <= MAX_PROPERTY_COUNT && bulk_poll(vm); index++) {
        uint32_t unit = text_at(members, index);
        depth += (unit == '[' || unit == '{') - (unit == ']' || unit == '}');
        expects_name |= unit == ',' && !depth;
        if (unit != '"')
            continue;
        uint32_t start = index + 1;
        index = find_closing_quote(members, start);
        Text name = text_slice(members, start, index);
        if (expects_name && !is_all_digits(name))
            name_set_add(&names, name);
        expects_name = false;
    }
    free(names.fingerprints);
    return !vm_has_exception(vm) && CHECK_LIMIT(PROPERTY_COUNT, names.count);
}

uint32_t json_survey_container(Vm *vm, Text text, uint32_t start)
{
    TRY(json_check_depth(vm));
    bool is_object = text_at(text, start) == '{';
    uint32_t count = 1, index = start + 1;
    for (; index < text.length; index++) {
        if (index % BULK_CHUNK == 0)
            TRY(bulk_poll(vm));
        uint32_t unit = text_at(text, index);
        if (unit == ',') {
            if (++count > MAX_DENSE_CAPACITY && !is_object)
                return CHECK_LIMIT(DENSE_CAPACITY, count);
        } else if (unit == '"') {
            index = find_closing_quote(text, index + 1);
            TRY(bulk_poll(vm));
        } else if (unit == '[' || unit == '{') {
            index = TRY(json_survey_container(vm, text, index));
            TRY(bulk_poll(vm));
        } else if (unit == ']' || unit == '}') {
            break;
        }
    }
    index = MIN(index, text.length);
    if (is_object && count > MAX_PROPERTY_COUNT)
        TRY(check_names(vm, text_slice(text, start + 1, index)));
    return index;
}
