// Finds the properties that regular expressions name, and lists their members.
#include "support/unicode/tables.h"

#include "support/generated/unicode_names.h"
#include "support/generated/unicode_scripts.h"
#include "support/generated/unicode_sequences.h"

// The first three follow the order of keyed_property_names.
enum { KIND_CATEGORY, KIND_SCRIPT, KIND_SCRIPT_EXTENSIONS, KIND_FLAG, KIND_SEQUENCES };

static const char keyed_property_names[] = "gc General_Category;sc Script;scx Script_Extensions;";

#define SEQUENCES_BASIC_EMOJI 0
#define SEQUENCES_RGI_EMOJI (COUNT_OF(sequence_offsets) - 1)

// Spaces part the spellings in a row, and a semicolon ends it.
static bool names_find(const char *names, Text name, uint32_t *row)
{
    for (*row = 0; *names;) {
        uint32_t length = (uint32_t)strcspn(names, " ;");
        if (text_equals(text_from_latin1(names, length), name))
            return true;
        *row += names[length] == ';';
        names += length + 1;
    }
    return false;
}

static bool value_find(uint32_t kind, const char *names, Text value, UnicodeProperty *property)
{
    property->kind = (uint8_t)kind;
    return names_find(names, value, &property->value);
}

bool unicode_property_find(Text name, Text value, UnicodeProperty *property)
{
    if (!name.length) {
        return value_find(KIND_CATEGORY, category_names, value, property)
            || value_find(KIND_FLAG, flag_names, value, property)
            || value_find(KIND_SEQUENCES, sequence_names, value, property);
    }
    uint32_t kind;
    return names_find(keyed_property_names, name, &kind)
        && value_find(kind, kind == KIND_CATEGORY ? category_names : script_names, value, property);
}

bool unicode_property_is_of_strings(UnicodeProperty property)
{
    return property.kind == KIND_SEQUENCES;
}

// Each list is a script, a count, and that many extensions.
static bool visit_script(UnicodeProperty property, UnicodeRangeVisitor visit, void *context)
{
    bool is_selected[SCRIPT_LIST_COUNT];
    const uint8_t *list = script_lists;
    for (uint32_t i = 0; i < SCRIPT_LIST_COUNT; i++, list += 2 + list[1]) {
        is_selected[i] = property.kind == KIND_SCRIPT
            ? list[0] == property.value
            : memchr(list + 2, (int)property.value, list[1]) != NULL;
    }
    return runs_visit(script_runs, COUNT_OF(script_runs), is_selected, visit, context);
}

bool unicode_property_visit_ranges(
    UnicodeProperty property, UnicodeRangeVisitor visit, void *context)
{
    switch (property.kind) {
    case KIND_CATEGORY:
        return unicode_visit_traits(category_masks[property.value], 0, visit, context);
    case KIND_FLAG:
        return unicode_visit_traits(0, UINT64_C(1) << property.value, visit, context);
    case KIND_SEQUENCES:
        if (property.value != SEQUENCES_BASIC_EMOJI && property.value != SEQUENCES_RGI_EMOJI)
            return true;
        return unicode_visit_traits(0, UINT64_C(1) << UNICODE_FLAG_BASIC_EMOJI, visit, context);
    default:
        return visit_script(property, visit, context);
    }
}

// A sequence opens with a byte: its high half counts the code points kept from the one before, and
// its low half those that follow, as indices into the alphabet.
bool unicode_property_visit_strings(
    UnicodeProperty property, UnicodeStringVisitor visit, void *context)
{
    if (property.kind != KIND_SEQUENCES)
        return true;
    bool is_union = property.value == SEQUENCES_RGI_EMOJI;
    const uint8_t *cursor = sequence_bytes + sequence_offsets[is_union ? 0 : property.value];
    const uint8_t *end = sequence_bytes + sequence_offsets[property.value + !is_union];
    uint32_t code_points[16];
    while (cursor < end) {
        uint32_t count = *cursor >> 4;
        for (uint32_t added = *cursor++ & 0xF; added; added--)
            code_points[count++] = sequence_alphabet[varint_read(&cursor)];
        if (!visit(context, code_points, count))
            return false;
    }
    return true;
}
