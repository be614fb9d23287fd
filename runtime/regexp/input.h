// How the matcher reads its input. Inlined where the width is a constant, which specialises it.
#pragma once

#include "runtime/regexp/program.h"
#include "support/unicode.h"

static const uint32_t regexp_word_bits[REGEXP_LATIN1_WORDS]
    = { 0, 0x03FF0000, 0x87FFFFFE, 0x07FFFFFE };

enum { LONG_S = 0x17F, KELVIN_SIGN = 0x212A }; // All that folds into ASCII.

typedef struct RegExpInput {
    Text text;
    bool has_pairs; // The text is wide, and a surrogate pair counts as one character.
} RegExpInput;

static ALWAYS_INLINE bool input_splits_pair(RegExpInput input, uint32_t position)
{
    return input.has_pairs && position > 0 && position < input.text.length
        && is_trail_surrogate(input.text.utf16[position])
        && is_lead_surrogate(input.text.utf16[position - 1]);
}

// The start of the character that ends at `position`.
static ALWAYS_INLINE uint32_t input_previous(RegExpInput input, uint32_t position)
{
    return position - 1 - input_splits_pair(input, position - 1);
}

static ALWAYS_INLINE uint32_t input_read(RegExpInput input, uint32_t *position)
{
    uint32_t unit = text_at(input.text, (*position)++);
    if (UNLIKELY(input_splits_pair(input, *position)))
        return surrogates_combine(unit, input.text.utf16[(*position)++]);
    return unit;
}

static ALWAYS_INLINE bool input_passes_guard(
    RegExpInput input, uint32_t position, const uint32_t *guard)
{
    if (UNLIKELY(position == input.text.length))
        return regexp_bit_test(guard, REGEXP_NEXT_IS_END);
    uint32_t unit = text_at(input.text, position);
    return regexp_bit_test(guard, input.text.is_wide ? MIN(unit, REGEXP_NEXT_IS_WIDE) : unit);
}

// Returns the position after the character, or 0 if it is not in the set.
static NEVER_INLINE uint32_t input_step_past_latin1(
    const uint16_t *units, uint32_t length, bool has_pairs, uint32_t position, const RegExpSet *set)
{
    RegExpInput input = { text_from_utf16(units, length), has_pairs };
    uint32_t character = input_read(input, &position);
    uint32_t low = 0, high = set->bound_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (set->bounds[middle] <= character)
            low = middle + 1;
        else
            high = middle;
    }
    return low % 2 ? position : 0;
}

// Advances over one character if it is in the set.
static ALWAYS_INLINE bool input_consume(RegExpInput input, uint32_t *position, const RegExpSet *set)
{
    if (UNLIKELY(*position == input.text.length))
        return false;
    uint32_t unit = text_at(input.text, *position);
    if (input.text.is_wide && unit > 0xFF) {
        uint32_t after = input_step_past_latin1(
            input.text.utf16, input.text.length, input.has_pairs, *position, set);
        if (after)
            *position = after;
        return after;
    }
    if (!regexp_bit_test(set->latin1, unit))
        return false;
    ++*position;
    return true;
}

// Advances over up to `limit` characters of the set, and returns how many there were.
static ALWAYS_INLINE uint32_t input_consume_run(
    RegExpInput input, uint32_t *position, const RegExpSet *set, uint32_t limit)
{
    uint32_t count = 0;
    if (input.text.is_wide) {
        while (count < limit && input_consume(input, position, set))
            count++;
        return count;
    }
    const uint8_t *run = input.text.latin1 + *position;
    limit = MIN(limit, input.text.length - *position);
    if (set->latin1_gap == REGEXP_MANY_GAPS) {
        while (count < limit && regexp_bit_test(set->latin1, run[count]))
            count++;
    } else if (limit) {
        const uint8_t *gap
            = set->latin1_gap == REGEXP_NO_GAP ? NULL : memchr(run, (int)set->latin1_gap, limit);
        count = gap ? (uint32_t)(gap - run) : limit;
    }
    *position += count;
    return count;
}

static ALWAYS_INLINE bool input_has_literal(
    RegExpInput input, uint32_t position, const uint16_t *units, uint32_t length)
{
    if (input.text.length - position < length)
        return false;
    for (uint32_t i = 0; i < length; i++) {
        if (text_at(input.text, position + i) != units[i])
            return false;
    }
    return true;
}

static ALWAYS_INLINE bool input_is_line_terminator(RegExpInput input, uint32_t position)
{
    return is_line_terminator(text_at(input.text, position));
}

// False for a position outside the text, such as the one before 0.
static ALWAYS_INLINE bool input_is_word(RegExpInput input, uint32_t position, bool folds_case)
{
    if (position >= input.text.length)
        return false;
    uint32_t unit = text_at(input.text, position);
    if (unit > 0xFF)
        return folds_case && (unit == LONG_S || unit == KELVIN_SIGN);
    return regexp_bit_test(regexp_word_bits, unit);
}

// The first position in [start, end) that has the program's prefix, or else `end`.
static ALWAYS_INLINE uint32_t input_find_prefix(
    RegExpInput input, uint32_t start, uint32_t end, const RegExpProgram *program)
{
    const uint16_t *prefix = (const uint16_t *)(regexp_program_data(program) + program->prefix);
    if (!input.text.is_wide && prefix[0] > 0xFF)
        return end;
    for (; start < end; start++) {
        if (!input.text.is_wide) {
            const uint8_t *found = memchr(input.text.latin1 + start, prefix[0], end - start);
            if (!found)
                return end;
            start = (uint32_t)(found - input.text.latin1);
        } else if (input.text.utf16[start] != prefix[0]) {
            continue;
        }
        if (input_has_literal(input, start + 1, prefix + 1, program->prefix_length - 1))
            break;
    }
    return start;
}

// The first position in [start, end) that passes the program's start guard, or else `end`.
static ALWAYS_INLINE uint32_t input_find_guarded(
    RegExpInput input, uint32_t start, uint32_t end, const RegExpProgram *program)
{
    while (start < end
        && (!input_passes_guard(input, start, program->start_guard.bits)
            || input_splits_pair(input, start)))
        start++;
    return start;
}
