// Removes white space and line terminators from the ends of text.
#include "support/unicode.h"

Text text_trim_start(Text text)
{
    uint32_t start = 0;
    while (start < text.length && is_space_or_line_terminator(text_at(text, start)))
        start++;
    return text_slice(text, start, text.length);
}

Text text_trim_end(Text text)
{
    while (text.length && is_space_or_line_terminator(text_at(text, text.length - 1)))
        text.length--;
    return text;
}
