// Looks up a code point's category, combining class and binary properties.
#include "support/unicode/tables.h"

#include "support/generated/unicode_characters.h"

// Characters that agree in every trait share an index.
static uint32_t traits_of(uint32_t code_point)
{
    uint32_t key = MIN(code_point, MAX_CODE_POINT) << RUN_VALUE_BITS | RUN_VALUE_MASK;
    return trait_runs[sorted_keys_floor(trait_runs, COUNT_OF(trait_runs), key)] & RUN_VALUE_MASK;
}

static bool has_flag(uint32_t code_point, UnicodeFlag flag)
{
    return trait_flags[traits_of(code_point)] >> flag & 1;
}

bool unicode_is_id_start(uint32_t code_point)
{
    return has_flag(code_point, UNICODE_FLAG_ID_START);
}

bool unicode_is_id_continue(uint32_t code_point)
{
    return has_flag(code_point, UNICODE_FLAG_ID_CONTINUE);
}

bool unicode_is_cased(uint32_t code_point)
{
    return has_flag(code_point, UNICODE_FLAG_CASED);
}

bool unicode_is_case_ignorable(uint32_t code_point)
{
    return has_flag(code_point, UNICODE_FLAG_CASE_IGNORABLE);
}

UnicodeCategory unicode_category(uint32_t code_point)
{
    return trait_categories[traits_of(code_point)];
}

uint32_t unicode_combining_class(uint32_t code_point)
{
    return code_point < 0x300 ? 0 : trait_combining_classes[traits_of(code_point)];
}

bool runs_visit(const uint32_t *runs, uint32_t count, const bool *is_selected,
    UnicodeRangeVisitor visit, void *context)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!is_selected[runs[i] & RUN_VALUE_MASK])
            continue;
        uint32_t first = runs[i] >> RUN_VALUE_BITS;
        while (i < count && is_selected[runs[i] & RUN_VALUE_MASK])
            i++;
        if (!visit(context, first, i < count ? (runs[i] >> RUN_VALUE_BITS) - 1 : MAX_CODE_POINT))
            return false;
    }
    return true;
}

bool unicode_visit_traits(
    uint32_t category_mask, uint64_t flag_mask, UnicodeRangeVisitor visit, void *context)
{
    bool is_selected[COUNT_OF(trait_flags)];
    for (uint32_t i = 0; i < COUNT_OF(trait_flags); i++)
        is_selected[i] = (category_mask >> trait_categories[i] & 1) || (trait_flags[i] & flag_mask);
    return runs_visit(trait_runs, COUNT_OF(trait_runs), is_selected, visit, context);
}
