// The String.prototype methods that need Unicode: case, normal forms, order and surrogates.
#include "runtime/builtins/string/methods.h"

#include "runtime/builtins/known_functions.h"
#include "runtime/limits/bulk.h"
#include "runtime/strings/flat.h"
#include "support/unicode.h"

// Releases the vector. Returns the original if the text has not changed.
static Value finish_conversion(Vm *vm, String *original, CodeUnitVector *units, bool succeeded)
{
    Text text = text_from_utf16(units->items, units->count);
    String *result = NULL;
    if (!succeeded)
        throw_out_of_memory(vm);
    else
        result = text_equals(text, string_text(original)) ? original : string_from_text(vm, text);
    vector_release(units);
    return value_from_cell(result);
}

typedef uint32_t ExpandedLength(uint32_t code_point, uint32_t variant);

// Counts first, so that a result that cannot be a string is refused before gigabytes are made.
static bool check_expansion(
    Vm *vm, Text text, uint32_t max_factor, ExpandedLength *length_of, uint32_t variant)
{
    if (text.length <= MAX_STRING_LENGTH / max_factor)
        return true;
    struct {
        uint32_t code_point, length;
    } recent[256] = { 0 };
    uint64_t total = 0;
    for (uint32_t index = 0; index < text.length && total <= MAX_STRING_LENGTH;) {
        TRY(bulk_poll(vm));
        uint32_t code_point = text_next_code_point(text, &index);
        __auto_type entry = &recent[code_point % COUNT_OF(recent)];
        if (entry->code_point != code_point || !entry->length) {
            entry->code_point = code_point;
            entry->length = length_of(code_point, variant);
        }
        total += entry->length;
    }
    if (total > MAX_STRING_LENGTH)
        throw_string_too_long(vm);
    return total <= MAX_STRING_LENGTH;
}

static uint32_t case_mapped_length(uint32_t code_point, uint32_t to_upper)
{
    uint32_t mapped[UNICODE_MAX_CASE_EXPANSION];
    uint32_t count = (to_upper ? unicode_to_upper : unicode_to_lower)(code_point, mapped);
    return count > 1 ? count : utf16_length_of(mapped[0]);
}

static uint32_t decomposed_length(uint32_t code_point, uint32_t form)
{
    return unicode_decomposed_length(code_point, form);
}

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

// Sets the case bit in each ASCII byte that is one of the 26 letters from `first`.
static ALWAYS_INLINE uint64_t case_bits_of(uint64_t bytes, uint8_t first)
{
    uint64_t from_first = bytes + EACH_BYTE(0x80 - first);
    uint64_t past_last = bytes + EACH_BYTE(0x80 - first - 26);
    return (from_first & ~past_last & EACH_BYTE(0x80)) >> 2;
}

// As convert_ascii_case, for a string that fits one word.
static ALWAYS_INLINE String *convert_word_case(Vm *vm, String *string, uint8_t first)
{
    uint64_t word = __builtin_bswap64(string_quick_prefix(string));
    uint64_t changes = case_bits_of(word, first);
    if (word & EACH_BYTE(0x80))
        return NULL;
    if (!changes)
        return string;
    word ^= changes;
    String *result = short_string_allocate(vm, string->length, false);
    memcpy(flat_string_bytes(result), &word, sizeof(word));
    return result;
}

// Returns NULL, with no exception, if the text is not narrow ASCII.
static String *convert_ascii_case(Vm *vm, String *string, uint8_t first)
{
    Text text = string_text(string);
    if (text.is_wide)
        return NULL;
    if (text.length == 1) {
        uint8_t unit = text.latin1[0];
        return unit < 0x80 ? &static_cells.characters[unit ^ (uint8_t)case_bits_of(unit, first)]
                           : NULL;
    }
    if (text.length <= 8 && string_has_quick_prefix(string))
        return convert_word_case(vm, string, first);
    uint64_t word, seen = 0, changes = 0;
    uint32_t whole = text.length & ~7u;
    for (uint32_t i = 0; i < text.length; i += i < whole ? 8 : 1) {
        if (i >= BULK_CHUNK && !bulk_poll(vm))
            return NULL;
        word = text.latin1[i];
        if (i < whole)
            memcpy(&word, text.latin1 + i, 8);
        seen |= word;
        changes |= case_bits_of(word, first);
    }
    if (seen & EACH_BYTE(0x80))
        return NULL;
    if (!changes)
        return string;

    void *characters;
    String *result = TRY(string_allocate(vm, text.length, false, &characters));
    uint8_t *bytes = characters;
    for (uint32_t i = 0; i < whole; i += 8) {
        if (i >= BULK_CHUNK && !bulk_poll(vm))
            return NULL;
        memcpy(&word, text.latin1 + i, 8);
        word ^= case_bits_of(word, first);
        memcpy(bytes + i, &word, 8);
    }
    for (uint32_t i = whole; i < text.length; i++)
        bytes[i] = text.latin1[i] ^ (uint8_t)case_bits_of(text.latin1[i], first);
    return result;
}

// Returns NULL, with no exception, if the text is long or some character maps to more than one.
static NEVER_INLINE String *convert_case_in_step(Vm *vm, String *string, bool to_upper)
{
    uint16_t units[1024];
    Text text = string_text(string);
    if (text.length > COUNT_OF(units) || !text_try_convert_case(text, to_upper, units))
        return NULL;
    Text converted = text_from_utf16(units, text.length);
    return text_equals(converted, text) ? string : string_from_text(vm, converted);
}

// ECMA-262 #sec-string.prototype.tolowercase and #sec-string.prototype.touppercase
Value string_prototype_convert_case(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_flat_string(vm, args));
    bool to_upper = callee_variant(args) == TO_UPPER_CASE;
    String *converted = TRY(convert_ascii_case(vm, string, to_upper ? 'a' : 'A'));
    if (!converted)
        converted = TRY(convert_case_in_step(vm, string, to_upper));
    if (converted)
        return value_from_cell(converted);
    TRY(check_expansion(
        vm, string_text(string), UNICODE_MAX_CASE_EXPANSION, case_mapped_length, to_upper));
    CodeUnitVector units = { 0 };
    bool succeeded = to_upper ? text_to_upper_case(string_text(string), &units, &vm->supervisor)
                              : text_to_lower_case(string_text(string), &units, &vm->supervisor);
    return finish_conversion(vm, string, &units, succeeded);
}

static ALWAYS_INLINE Value try_convert_case(Vm *vm, Value receiver, bool to_upper)
{
    String *string = value_try_flat_string(vm, receiver);
    if (!string || string->length > MAX_INFALLIBLE_LENGTH)
        return VALUE_EMPTY;
    String *converted = convert_ascii_case(vm, string, to_upper ? 'a' : 'A');
    return value_from_cell(converted ? converted : convert_case_in_step(vm, string, to_upper));
}

METHOD_PROBE(string_to_lower_case)
{
    return try_convert_case(vm, receiver, false);
}

METHOD_PROBE(string_to_upper_case)
{
    return try_convert_case(vm, receiver, true);
}

static UnicodeForm to_normal_form(Vm *vm, Value value)
{
    static const char names[][5] = { [UNICODE_NFC] = "NFC",
        [UNICODE_NFD] = "NFD",
        [UNICODE_NFKC] = "NFKC",
        [UNICODE_NFKD] = "NFKD" };
    if (value == VALUE_UNDEFINED)
        return UNICODE_NFC;
    String *name = TRY(to_flat_string(vm, value));
    for (UnicodeForm form = 0; form < COUNT_OF(names); form++) {
        if (text_equals(string_text(name), text_from_ascii(names[form])))
            return form;
    }
    THROW(RANGE, "The normalization form must be NFC, NFD, NFKC or NFKD, not %V",
        value_from_cell(name));
}

// ECMA-262 #sec-string.prototype.normalize
Value string_prototype_normalize(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_flat_string(vm, args));
    UnicodeForm form = TRY(to_normal_form(vm, argument(args, 0)));
    if ((form == UNICODE_NFC && text_fits_latin1(string_text(string)))
        || (string->length <= BULK_CHUNK && text_is_plainly_normal(string_text(string), form)))
        return value_from_cell(string);
    TRY(check_expansion(
        vm, string_text(string), UNICODE_MAX_DECOMPOSED_LENGTH, decomposed_length, form));
    CodeUnitVector units = { 0 };
    bool succeeded = text_normalize(string_text(string), form, &units, &vm->supervisor);
    return finish_conversion(vm, string, &units, succeeded);
}

// ECMA-262 #sec-string.prototype.localecompare
Value string_prototype_locale_compare(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_flat_string(vm, args));
    String *other = TRY(to_flat_string(vm, argument(args, 0)));
    int order;
    if (!text_collate(string_text(string), string_text(other), &order, &vm->supervisor))
        return throw_out_of_memory(vm);
    return value_from_int32(order);
}

// Where the first eight characters differ in a digit or in letters of one case, and in nothing
// before, the order of the code units is the answer. Otherwise returns 0.
static ALWAYS_INLINE int collate_prefixes(const String *left, const String *right)
{
    if (!string_has_quick_prefix(left) || !string_has_quick_prefix(right))
        return 0;
    uint64_t one = string_quick_prefix(left), other = string_quick_prefix(right);
    if (one == other || ((one | other) & EACH_BYTE(0x80)))
        return 0;
    int shift = (63 - __builtin_clzll(one ^ other)) & ~7;
    uint8_t low = (uint8_t)(MIN(one, other) >> shift), high = (uint8_t)(MAX(one, other) >> shift);
    bool are_alike = ((low >= '0') & (high <= '9')) | ((low >= 'a') & (high <= 'z'))
        | ((low >= 'A') & (high <= 'Z'));
    return are_alike ? (one > other) - (one < other) : 0;
}

METHOD_PROBE(string_locale_compare)
{
    enum { LONGEST = 64 };
    const String *left = value_try_flat_string(vm, receiver),
                 *right = value_try_flat_string(vm, first);
    if (!left || !right)
        return VALUE_EMPTY;
    int order = collate_prefixes(left, right);
    if (order || left == right || text_try_collate(string_text(left), string_text(right), &order))
        return value_from_int32(order);
    return MAX(left->length, right->length) <= LONGEST
            && text_collate(string_text(left), string_text(right), &order, NULL)
        ? value_from_int32(order)
        : VALUE_EMPTY;
}

// Stopped, it finds none.
static uint32_t next_lone_surrogate(Vm *vm, Text text, uint32_t index)
{
    while (text.is_wide && index < text.length && bulk_poll(vm)) {
        if (is_surrogate(text_next_code_point(text, &index)))
            return index - 1;
    }
    return TEXT_NOT_FOUND;
}

// ECMA-262 #sec-string.prototype.iswellformed
Value string_prototype_is_well_formed(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_flat_string(vm, args));
    return value_from_boolean(
        TRY(next_lone_surrogate(vm, string_text(string), 0)) == TEXT_NOT_FOUND);
}

// ECMA-262 #sec-string.prototype.towellformed
Value string_prototype_to_well_formed(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_flat_string(vm, args));
    Text text = string_text(string);
    uint32_t index = TRY(next_lone_surrogate(vm, text, 0));
    if (index == TEXT_NOT_FOUND)
        return value_from_cell(string);
    void *units;
    String *result = TRY(string_allocate(vm, text.length, true, &units));
    TRY(bulk_copy_text(vm, units, true, text));
    for (; index != TEXT_NOT_FOUND; index = next_lone_surrogate(vm, text, index + 1))
        ((uint16_t *)units)[index] = REPLACEMENT_CHARACTER;
    return value_from_cell(TRY(result));
}
