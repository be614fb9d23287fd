// Compares two parts of the input.
#include "runtime/regexp/backreference.h"

#include "runtime/regexp/input.h"

static bool equal_ignoring_case(
    RegExpInput input, uint32_t left, uint32_t right, uint32_t length, bool is_unicode)
{
    // Case never maps between planes, so both sides advance together.
    for (uint32_t end = left + length; left < end;) {
        if (unicode_canonicalize(input_read(input, &left), is_unicode)
            != unicode_canonicalize(input_read(input, &right), is_unicode))
            return false;
    }
    return true;
}

uint32_t backreference_match(
    const Text *text, const uint32_t *span, uint32_t position, uint32_t mode)
{
    uint32_t start = span[0], end = span[1];
    bool is_backward = mode & BACKREFERENCE_IS_BACKWARD,
         is_unicode = mode & BACKREFERENCE_IS_UNICODE;
    if (start == REGEXP_NONE || end == REGEXP_NONE)
        return position;
    uint32_t length = end - start;
    if (length > (is_backward ? position : text->length - position))
        return REGEXP_NONE;
    uint32_t copy = is_backward ? position - length : position;
    uint32_t other_side = is_backward ? copy : copy + length;
    RegExpInput input = { *text, text->is_wide && is_unicode };
    bool is_equal = mode & BACKREFERENCE_IGNORES_CASE
        ? equal_ignoring_case(input, start, copy, length, is_unicode)
        : text_equals(text_slice(*text, start, end), text_slice(*text, copy, copy + length));
    return is_equal && !input_splits_pair(input, other_side) ? other_side : REGEXP_NONE;
}
