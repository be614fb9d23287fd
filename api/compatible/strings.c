// JSStringRef.h: text as it crosses the API. None of this needs a group.
#include "api/core/host_string.h"
#include "support/utf8.h"

#include <JavaScriptCore/JSStringRef.h>
#include <stdlib.h>

enum { MAX_UTF8_BYTES_PER_UNIT = 3 };

JSStringRef JSStringCreateWithCharacters(const JSChar *units, size_t length)
{
    return length <= MAX_STRING_LENGTH
        ? host_string_from_text(text_from_utf16(units, (uint32_t)length))
        : NULL;
}

JSStringRef JSStringCreateWithUTF8CString(const char *bytes)
{
    size_t size = bytes ? strlen(bytes) : 0;
    Utf8Measure measure = utf8_measure(bytes, size);
    if (!size || measure.valid_size != size)
        return host_string_allocate(0, false);
    JSStringRef string = host_string_allocate(measure.length, measure.is_wide);
    if (string)
        utf8_to_text((void *)string->text.data, measure.is_wide, bytes, size);
    return string;
}

JSStringRef JSStringRetain(JSStringRef string)
{
    if (string)
        __atomic_fetch_add(&string->reference_count, 1, __ATOMIC_RELAXED);
    return string;
}

void JSStringRelease(JSStringRef string)
{
    // A sole owner has nobody to race with.
    if (!string
        || (__atomic_load_n(&string->reference_count, __ATOMIC_ACQUIRE) > 1
            && __atomic_sub_fetch(&string->reference_count, 1, __ATOMIC_ACQ_REL)))
        return;
    free(string->widened);
    free(string);
}

size_t JSStringGetLength(JSStringRef string)
{
    return host_string_text(string).length;
}

const JSChar *JSStringGetCharactersPtr(JSStringRef string)
{
    if (!string)
        return NULL;
    if (string->text.is_wide)
        return string->text.utf16;
    uint16_t *widened = __atomic_load_n(&string->widened, __ATOMIC_ACQUIRE);
    uint16_t *copy = widened ? NULL : malloc(MAX(string->text.length, 1) * sizeof(uint16_t));
    if (!copy)
        return widened;
    text_copy(copy, true, string->text);
    if (__atomic_compare_exchange_n(
            &string->widened, &widened, copy, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        return copy;
    free(copy);
    return widened;
}

size_t JSStringGetMaximumUTF8CStringSize(JSStringRef string)
{
    return JSStringGetLength(string) * MAX_UTF8_BYTES_PER_UNIT + 1;
}

// Looks no further than `limit` units, past which nothing could be written anyway.
static Text text_before_lone_surrogate(Text text, size_t limit)
{
    for (uint32_t index = 0; text.is_wide && index < MIN(text.length, limit);) {
        if (is_surrogate(text_next_code_point(text, &index)))
            return text_slice(text, 0, index - 1);
    }
    return text;
}

size_t JSStringGetUTF8CString(JSStringRef string, char *buffer, size_t capacity)
{
    if (!buffer || !capacity)
        return 0;
    buffer[0] = '\0';
    if (!string)
        return 0;
    size_t size
        = text_to_utf8(buffer, capacity - 1, text_before_lone_surrogate(string->text, capacity));
    buffer[size] = '\0';
    return size + 1;
}

bool JSStringIsEqual(JSStringRef left, JSStringRef right)
{
    return left && right ? text_equals(left->text, right->text) : left == right;
}

bool JSStringIsEqualToUTF8CString(JSStringRef left, const char *bytes)
{
    JSStringRef right = JSStringCreateWithUTF8CString(bytes);
    bool is_equal = JSStringIsEqual(left, right);
    JSStringRelease(right);
    return is_equal;
}
