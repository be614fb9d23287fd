// Converts case, and finds the characters that match when case is ignored.
#include "support/unicode/tables.h"

// What a range does to the characters at its odd offsets. The even ones always gain the delta.
enum { ODD_GAIN, ODD_STAY, ODD_LOSE };

typedef struct CaseRange {
    uint32_t first : 21;
    uint32_t length : 9;
    uint32_t pattern : 2;
    int32_t delta;
} CaseRange;

typedef struct CaseExpansion {
    uint16_t from;
    uint16_t to[UNICODE_MAX_CASE_EXPANSION];
} CaseExpansion;

#include "support/generated/unicode_case.h"

typedef struct CaseTable {
    const CaseRange *ranges;
    uint32_t count;
} CaseTable;

#define CASE_TABLE(ranges) ((CaseTable) { ranges, COUNT_OF(ranges) })

#define CAPITAL_SIGMA 0x3A3
#define FINAL_SIGMA 0x3C2

// The last range that starts at or before the code point, or else the first range.
static const CaseRange *case_table_floor(CaseTable table, uint32_t code_point)
{
    const CaseRange *range = table.ranges;
    for (uint32_t half; (half = table.count / 2); table.count -= half)
        range += range[half].first <= code_point ? half : 0;
    return range;
}

static ALWAYS_INLINE uint32_t case_range_map(const CaseRange *range, uint32_t code_point)
{
    uint32_t offset = code_point - range->first;
    if (offset >= range->length)
        return code_point;
    if (range->pattern == ODD_GAIN || offset % 2 == 0)
        return code_point + range->delta;
    return range->pattern == ODD_LOSE ? code_point - range->delta : code_point;
}

static uint32_t case_table_map(CaseTable table, uint32_t code_point)
{
    return case_range_map(case_table_floor(table, code_point), code_point);
}

static uint32_t map_fully(CaseTable table, const CaseExpansion *expansion, uint32_t count,
    uint32_t code_point, uint32_t *mapped)
{
    mapped[0] = case_table_map(table, code_point);
    if (mapped[0] != code_point)
        return 1;
    for (uint32_t half; (half = count / 2); count -= half)
        expansion += expansion[half].from <= code_point ? half : 0;
    if (expansion->from != code_point)
        return 1;
    for (uint32_t i = 0; i < UNICODE_MAX_CASE_EXPANSION; i++)
        mapped[i] = expansion->to[i];
    return mapped[2] ? 3 : 2;
}

uint32_t unicode_to_upper(uint32_t code_point, uint32_t mapped[UNICODE_MAX_CASE_EXPANSION])
{
    if (code_point < 0x80) {
        mapped[0] = code_point - 'a' < 26 ? code_point - 0x20 : code_point;
        return 1;
    }
    return map_fully(
        CASE_TABLE(upper_ranges), upper_expansions, COUNT_OF(upper_expansions), code_point, mapped);
}

uint32_t unicode_to_lower(uint32_t code_point, uint32_t mapped[UNICODE_MAX_CASE_EXPANSION])
{
    if (code_point < 0x80) {
        mapped[0] = code_point - 'A' < 26 ? code_point + 0x20 : code_point;
        return 1;
    }
    return map_fully(
        CASE_TABLE(lower_ranges), lower_expansions, COUNT_OF(lower_expansions), code_point, mapped);
}

// Both scans stop at any other sigma, so converting a whole text stays linear.
static bool is_sigma_final(Text text, uint32_t index)
{
    uint32_t code_point, before = index, after = index + 1;
    do {
        if (!before)
            return false;
        code_point = text_code_point_before(text, before);
        before -= utf16_length_of(code_point);
    } while (unicode_is_case_ignorable(code_point));
    if (!unicode_is_cased(code_point))
        return false;
    do {
        if (after == text.length)
            return true;
        code_point = text_next_code_point(text, &after);
    } while (unicode_is_case_ignorable(code_point));
    return !unicode_is_cased(code_point);
}

// Text keeps to few scripts, so the answers for its characters are remembered.
enum { REMEMBERED_CASES = 256 };

// Converts from `index` up to `end`, and returns where it stopped: at the first character that does
// not map to one code unit.
static uint32_t convert_in_step(
    Text text, uint32_t index, uint32_t end, bool to_upper, uint16_t *units)
{
    struct {
        uint16_t from, to;
    } remembered[REMEMBERED_CASES] = { 0 };
    for (; index < end; index++) {
        uint16_t unit = text_at(text, index);
        __auto_type entry = &remembered[(unit + (unit >> 8) * 0x20u) % REMEMBERED_CASES];
        if (UNLIKELY(entry->from != unit)) {
            uint32_t mapped[UNICODE_MAX_CASE_EXPANSION];
            if (is_surrogate(unit)
                || (to_upper ? unicode_to_upper : unicode_to_lower)(unit, mapped) > 1
                || mapped[0] > 0xFFFF)
                break;
            if (unit == CAPITAL_SIGMA && !to_upper) {
                *units++ = is_sigma_final(text, index) ? FINAL_SIGMA : (uint16_t)mapped[0];
                continue;
            }
            entry->from = unit;
            entry->to = (uint16_t)mapped[0];
        }
        *units++ = entry->to;
    }
    return index;
}

bool text_try_convert_case(Text text, bool to_upper, uint16_t *units)
{
    return convert_in_step(text, 0, text.length, to_upper, units) == text.length;
}

static bool convert_case(
    Text text, bool to_upper, CodeUnitVector *result, const Supervisor *supervisor)
{
    if (!vector_reserve(result, (size_t)result->count + text.length + 1))
        return false;
    uint32_t index = 0;
    for (uint32_t end = 0; index == end && index < text.length;) {
        if (index && !supervisor_grants(supervisor, (uint64_t)result->count * sizeof(uint16_t)))
            return false;
        end = MIN(index + SUPERVISED_CHUNK, text.length);
        uint32_t reached
            = convert_in_step(text, index, end, to_upper, result->items + result->count);
        result->count += reached - index;
        index = reached;
    }
    while (index < text.length) {
        if (!may_continue(supervisor, index, (uint64_t)result->count * sizeof(uint16_t)))
            return false;
        uint32_t mapped[UNICODE_MAX_CASE_EXPANSION];
        uint32_t code_point = text_next_code_point(text, &index);
        uint32_t count = to_upper ? unicode_to_upper(code_point, mapped)
                                  : unicode_to_lower(code_point, mapped);
        if (code_point == CAPITAL_SIGMA && !to_upper && is_sigma_final(text, index - 1))
            mapped[0] = FINAL_SIGMA;
        for (uint32_t i = 0; i < count; i++) {
            if (!code_units_append(result, mapped[i]))
                return false;
        }
    }
    return true;
}

bool text_to_upper_case(Text text, CodeUnitVector *result, const Supervisor *supervisor)
{
    return convert_case(text, true, result, supervisor);
}

bool text_to_lower_case(Text text, CodeUnitVector *result, const Supervisor *supervisor)
{
    return convert_case(text, false, result, supervisor);
}

uint32_t unicode_canonicalize(uint32_t code_point, bool is_unicode)
{
    if (code_point < 0x80) {
        if ((code_point | 0x20) - 'a' >= 26)
            return code_point;
        return is_unicode ? code_point | 0x20 : code_point & ~0x20u;
    }
    if (is_unicode)
        return case_table_map(CASE_TABLE(folding_ranges), code_point);
    uint32_t upper = case_table_map(CASE_TABLE(upper_ranges), code_point);
    return upper < 0x80 || code_point > 0xFFFF ? code_point : upper;
}

// A ring table maps each character to the next with the same canonical form.
static CaseTable rings_for(bool is_unicode)
{
    return is_unicode ? CASE_TABLE(folding_rings) : CASE_TABLE(legacy_rings);
}

uint32_t unicode_case_equivalents(
    uint32_t code_point, bool is_unicode, uint32_t equivalents[UNICODE_MAX_CASE_EQUIVALENTS])
{
    uint32_t count = 0, member = code_point;
    do
        equivalents[count++] = member;
    while ((member = case_table_map(rings_for(is_unicode), member)) != code_point);
    return count;
}

bool unicode_visit_case_closure(
    uint32_t first, uint32_t last, bool is_unicode, UnicodeRangeVisitor visit, void *context)
{
    CaseTable rings = rings_for(is_unicode);
    uint32_t pending_first = 0, pending_end = 0;
    for (const CaseRange *range = case_table_floor(rings, first);
         range < rings.ranges + rings.count && range->first <= last; range++) {
        uint32_t start = range->first, end = MIN(start + range->length, last + 1);
        for (uint32_t code_point = MAX(start, first); code_point < end; code_point++) {
            // The walk ends at the next member in first..last, whose own turn goes on from there.
            uint32_t member = case_table_map((CaseTable) { range, 1 }, code_point);
            for (; member < first || member > last; member = case_table_map(rings, member)) {
                if (member != pending_end) {
                    if (pending_end && !visit(context, pending_first, pending_end - 1))
                        return false;
                    pending_first = member;
                }
                pending_end = member + 1;
            }
        }
    }
    return !pending_end || visit(context, pending_first, pending_end - 1);
}
