// Builds and combines sets of code points.
#include "frontend/regexp/character_set.h"

#include "support/unicode.h"

static int compare_ranges(const void *left, const void *right)
{
    return (int)((const CharacterRange *)left)->start - (int)((const CharacterRange *)right)->start;
}

static void normalize(CharacterSetBuilder *builder)
{
    CharacterRange *ranges = builder->ranges;
    uint32_t sorted = 1;
    while (sorted < builder->count && ranges[sorted - 1].end < ranges[sorted].start)
        sorted++;
    if (sorted >= builder->count)
        return;
    qsort(ranges, builder->count, sizeof(CharacterRange), compare_ranges);
    uint32_t last = 0;
    for (uint32_t i = 1; i < builder->count; i++) {
        if (ranges[i].start > ranges[last].end)
            ranges[++last] = ranges[i];
        else
            ranges[last].end = MAX(ranges[last].end, ranges[i].end);
    }
    builder->count = last + 1;
}

// Merging first keeps a class that repeats its members as small as the set it describes.
static bool make_room(CharacterSetBuilder *builder)
{
    normalize(builder);
    if (builder->count < builder->capacity / 2)
        return true;
    uint32_t capacity = MAX(4, 2 * builder->capacity);
    CharacterRange *ranges
        = arena_allocate(builder->pool->arena, capacity * sizeof(CharacterRange));
    if (!ranges) {
        builder->pool->is_out_of_memory = true;
        return false;
    }
    if (builder->count)
        memcpy(ranges, builder->ranges, builder->count * sizeof(CharacterRange));
    builder->ranges = ranges;
    builder->capacity = capacity;
    return true;
}

bool character_set_add_range(void *context, uint32_t first, uint32_t last)
{
    CharacterSetBuilder *builder = context;
    if (builder->count == builder->capacity && !make_room(builder))
        return false;
    builder->ranges[builder->count++] = (CharacterRange) { first, last + 1 };
    return true;
}

void character_set_add_all(CharacterSetBuilder *builder, CharacterSet set)
{
    for (uint32_t i = 0; i < set.count; i++)
        character_set_add_range(builder, set.ranges[i].start, set.ranges[i].end - 1);
}

CharacterSet character_set_finish(CharacterSetBuilder *builder)
{
    normalize(builder);
    return (CharacterSet) { builder->ranges, builder->count };
}

CharacterSet character_set_invert(CharacterSetPool *pool, CharacterSet set)
{
    CharacterSetBuilder builder = { .pool = pool };
    uint32_t next = 0;
    for (uint32_t i = 0; i < set.count; i++) {
        if (set.ranges[i].start > next)
            character_set_add_range(&builder, next, set.ranges[i].start - 1);
        next = set.ranges[i].end;
    }
    if (next <= MAX_CODE_POINT)
        character_set_add_range(&builder, next, MAX_CODE_POINT);
    return character_set_finish(&builder);
}

CharacterSet character_set_intersect(CharacterSetPool *pool, CharacterSet left, CharacterSet right)
{
    CharacterSetBuilder builder = { .pool = pool };
    for (uint32_t i = 0, j = 0; i < left.count && j < right.count;) {
        uint32_t start = MAX(left.ranges[i].start, right.ranges[j].start);
        uint32_t end = MIN(left.ranges[i].end, right.ranges[j].end);
        if (start < end)
            character_set_add_range(&builder, start, end - 1);
        i += left.ranges[i].end == end;
        j += right.ranges[j].end == end;
    }
    return character_set_finish(&builder);
}

CharacterSet character_set_close_over_case(
    CharacterSetPool *pool, CharacterSet set, bool is_unicode)
{
    CharacterSetBuilder builder = { .pool = pool };
    character_set_add_all(&builder, set);
    for (uint32_t i = 0; i < set.count; i++) {
        unicode_visit_case_closure(set.ranges[i].start, set.ranges[i].end - 1, is_unicode,
            character_set_add_range, &builder);
    }
    return character_set_finish(&builder);
}
