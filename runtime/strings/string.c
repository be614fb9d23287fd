// Making, slicing and comparing strings.
#include "runtime/strings/string.h"

#include "runtime/errors.h"
#include "runtime/limits/bulk.h"
#include "runtime/strings/flat.h"
#include "runtime/strings/string_builder.h"
#include "support/number_digits.h"
#include "support/utf8.h"

// A copy this short costs about as much as a slice, and does not keep its source alive.

void throw_string_too_long(Vm *vm)
{
    throw_error(vm, ERROR_RANGE, "A string cannot be longer than %u characters", MAX_STRING_LENGTH);
}

String *string_allocate(Vm *vm, uint64_t length, bool is_wide, void **characters)
{
    if (UNLIKELY(length > MAX_STRING_LENGTH)) {
        throw_string_too_long(vm);
        return NULL;
    }
    size_t size = sizeof(String) + ((size_t)length << is_wide);
    String *string = LIKELY(size <= HEAP_MAX_SMALL_SIZE) ? heap_allocate_bytes(vm, size)
                                                         : heap_try_allocate_bytes(vm, size);
    if (!string)
        return NULL;
    *characters = string + 1;
    return flat_string_initialize(string, (uint32_t)length, is_wide);
}

String *string_from_code_unit(Vm *vm, uint16_t unit)
{
    if (unit <= 0xFF)
        return &static_cells.characters[unit];
    void *characters;
    String *string = string_allocate(vm, 1, true, &characters);
    *(uint16_t *)characters = unit;
    return string;
}

static NEVER_INLINE String *string_from_any_text(Vm *vm, Text text)
{
    if (text.length <= 1)
        return text.length ? string_from_code_unit(vm, text_at(text, 0)) : EMPTY_STRING;
    bool is_wide = text.is_wide && !text_fits_latin1(text);
    void *characters;
    String *string = string_allocate(vm, text.length, is_wide, &characters);
    return string && bulk_copy_text(vm, characters, is_wide, text) ? string : NULL;
}

static ALWAYS_INLINE String *copy_of_text(Vm *vm, Text text)
{
    size_t size = (size_t)text.length << text.is_wide;
    // Wide text seldom starts with a character that would let it be narrowed.
    if (text.length < 2 || size > MAX_SHORT_SIZE || (text.is_wide && text.utf16[0] <= 0xFF))
        return string_from_any_text(vm, text);
    String *string = short_string_allocate(vm, text.length, text.is_wide);
    short_bytes_copy(flat_string_bytes(string), text.latin1, size);
    return string;
}

String *string_from_text(Vm *vm, Text text)
{
    return copy_of_text(vm, text);
}

String *string_from_owned_text(Vm *vm, Text text, const void *owner)
{
    DependentString *dependent = HEAP_NEW(DependentString);
    dependent->string = (String) { .structure = PRIMITIVE_STRUCTURE(CELL_STRING),
        .bits = STRING_DEPENDENT | (text.is_wide ? STRING_WIDE : 0),
        .length = text.length,
        .characters = text.data };
    dependent->owner = owner;
    return &dependent->string;
}

String *string_from_ascii(Vm *vm, const char *ascii)
{
    return string_from_text(vm, text_from_ascii(ascii));
}

static String *string_from_damaged_utf8(Vm *vm, const char *bytes, size_t size)
{
    StringBuilder builder = { .vm = vm };
    for (size_t offset = 0; offset < size;) {
        uint32_t code_point;
        uint32_t used = utf8_decode(bytes + offset, size - offset, &code_point);
        if (!builder_append_code_point(&builder, used ? code_point : REPLACEMENT_CHARACTER))
            return NULL;
        offset += used ? used : 1;
    }
    return builder_finish(&builder);
}

String *string_from_utf8(Vm *vm, const char *bytes, size_t size)
{
    if (!size)
        return EMPTY_STRING;
    Utf8Measure measure = utf8_measure(bytes, size);
    if (measure.valid_size < size)
        return string_from_damaged_utf8(vm, bytes, size);
    void *characters;
    String *string = string_allocate(vm, measure.length, measure.is_wide, &characters);
    if (string)
        utf8_to_text(characters, measure.is_wide, bytes, size);
    return string;
}

String *string_from_code_point(Vm *vm, uint32_t code_point)
{
    uint16_t units[2];
    uint32_t length = utf16_encode(units, code_point);
    return string_from_text(vm, text_from_utf16(units, length));
}

static ALWAYS_INLINE String *spell_number(Vm *vm, Value number)
{
    // Digits are written in place: copying them would wait for those narrow stores.
    uint32_t whole = (uint32_t)value_as_int32(number);
    if (value_is_int32(number) && whole <= MAX_WORD_OF_DIGITS) {
        String *string = short_string_allocate(vm, digits_count(whole), false);
        digits_write_word(whole, (char *)flat_string_bytes(string));
        return string;
    }
    if (value_is_int32(number) && value_as_int32(number) > 0) {
        String *string = short_string_allocate(vm, digits_count(whole), false);
        digits_write_padded(whole, (char *)flat_string_bytes(string), string->length);
        return string;
    }
    char buffer[NUMBER_TEXT_CAPACITY];
    return string_from_text(
        vm, text_from_latin1(buffer, number_to_text(value_as_number(number), buffer)));
}

// The value is an int32 if it can be one.
static ALWAYS_INLINE String *cached_spelling(Vm *vm, Value value)
{
    uint32_t hash = (uint32_t)(value ^ value >> 32);
    if (!value_is_int32(value))
        hash = hash * 0x9E3779B9u >> 24;
    else if ((uint32_t)value < 10)
        return &static_cells.characters['0' + (uint32_t)value];

    __auto_type cached = &vm->number_strings[hash % COUNT_OF(vm->number_strings)];
    if (cached->number != value) {
        cached->string = spell_number(vm, value);
        cached->number = value;
    }
    return cached->string;
}

String *string_from_number(Vm *vm, double number)
{
    return cached_spelling(vm, value_from_number(number));
}

String *string_from_number_value(Vm *vm, Value number)
{
    return LIKELY(value_is_int32(number)) ? cached_spelling(vm, number)
                                          : string_from_number(vm, value_as_number(number));
}

String *string_try_concat_with_number(Vm *vm, Value left, Value right)
{
    String *head
        = value_is_number(left) ? string_from_number_value(vm, left) : value_as_string(left);
    String *tail
        = value_is_number(right) ? string_from_number_value(vm, right) : value_as_string(right);
    return head->length + tail->length <= MAX_STRING_LENGTH ? string_concat(vm, head, tail) : NULL;
}

bool string_try_flatten(Vm *vm, Value string)
{
    return value_try_flat_string(vm, string);
}

String *string_slice(Vm *vm, String *string, uint32_t start, uint32_t end)
{
    ASSERT(start <= end && end <= string->length);
    if (end - start == string->length)
        return string;
    if (start == end)
        return EMPTY_STRING;
    if (!string_flatten(vm, string))
        return NULL;
    Text text = text_slice(string_text(string), start, end);
    if (text.length <= MAX_COPIED_SLICE)
        return text.length == 1 && !text.is_wide ? &static_cells.characters[text.latin1[0]]
                                                 : copy_of_text(vm, text);
    String *slice = string_from_owned_text(
        vm, text, string->bits & STRING_DEPENDENT ? ((DependentString *)string)->owner : string);
    slice->bits
        |= (string->bits & STRING_GROWING) | (text.length >= MIN_CUT_LENGTH ? STRING_CUT : 0);
    return slice;
}

bool string_equals(Vm *vm, String *left, String *right)
{
    if (left == right)
        return true;
    if (left->length != right->length || (left->bits & right->bits & STRING_ATOM))
        return false;
    return string_flatten(vm, left) && string_flatten(vm, right)
        && text_equals(string_text(left), string_text(right));
}

int32_t strings_try_order(const Vm *vm, const String *left, const String *right)
{
    if (UNLIKELY((left->bits | right->bits) & STRING_ROPE))
        return ORDER_UNKNOWN;
    if (LIKELY(string_has_quick_prefix(left) && string_has_quick_prefix(right))) {
        uint64_t first = string_quick_prefix(left), second = string_quick_prefix(right);
        if (LIKELY(first != second))
            return (first > second) - (first < second);
    }
    return vm_has_stop_request(vm) ? ORDER_UNKNOWN
                                   : text_compare(string_text(left), string_text(right));
}

char *string_to_utf8(Vm *vm, String *string, size_t *size)
{
    if (!string_flatten(vm, string))
        return NULL;
    Text text = string_text(string);
    size_t needed = text_utf8_size(text);
    char *bytes = heap_try_allocate_bytes(vm, (uint64_t)needed + 1);
    if (!bytes)
        return NULL;
    bytes[text_to_utf8(bytes, needed, text)] = '\0';
    if (size)
        *size = needed;
    return bytes;
}

uint32_t string_hash_text(Text text)
{
    uint32_t hash = text_hash(text, static_cells.hash_seed) >> STRING_HASH_SHIFT;
    return hash ? hash : 1;
}

uint32_t string_compute_hash(String *string)
{
    uint32_t hash = string_hash_text(string_text(string));
    string->bits |= hash << STRING_HASH_SHIFT;
    return hash;
}
