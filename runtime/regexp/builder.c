// Collects the code and data of a program and joins them into one block.
#include "runtime/regexp/builder.h"

#include "frontend/regexp/parser.h"

enum { MAX_SECTION_WORDS = 1 << 24 };

static bool check_room(RegExpBuilder *builder, size_t words)
{
    if (words > MAX_SECTION_WORDS && !builder->error)
        builder->error = regexp_error_too_large;
    return !builder->error;
}

uint32_t regexp_builder_add_code(RegExpBuilder *builder, const uint32_t *words, uint32_t count)
{
    uint32_t target = builder->code.count;
    if (!check_room(builder, target + count))
        return 0;
    if (!vector_reserve(&builder->code, target + count)) {
        builder->error = regexp_error_out_of_memory;
        return 0;
    }
    memcpy(builder->code.items + target, words, count * sizeof(uint32_t));
    builder->code.count += count;
    return target;
}

void regexp_builder_patch(RegExpBuilder *builder, uint32_t offset, uint32_t word)
{
    if (!builder->error)
        builder->code.items[offset] = word;
}

void *regexp_builder_add_data(RegExpBuilder *builder, size_t size, uint32_t *offset)
{
    size_t words = round_up(size, sizeof(uint32_t)) / sizeof(uint32_t);
    *offset = builder->data.count;
    if (!check_room(builder, *offset + words))
        return NULL;
    if (!vector_reserve(&builder->data, *offset + words)) {
        builder->error = regexp_error_out_of_memory;
        return NULL;
    }
    builder->data.count += (uint32_t)words;
    return memset(builder->data.items + *offset, 0, words * sizeof(uint32_t));
}

// Drops the data from `offset` on if the same words were added lately; returns where they are.
static uint32_t share_last_data(RegExpBuilder *builder, uint32_t offset)
{
    const uint32_t *data = builder->data.items;
    uint32_t count = builder->data.count - offset;
    uint32_t hash = 0;
    for (uint32_t i = 0; i < count; i++)
        hash = (hash ^ (hash >> 15) ^ data[offset + i]) * 0x9E3779B1u;
    uint32_t *recent = &builder->recent_data[(hash >> 24) % COUNT_OF(builder->recent_data)];
    if (*recent + count <= offset && !memcmp(data + *recent, data + offset, count * sizeof(*data)))
        builder->data.count = offset;
    else
        *recent = offset;
    return *recent;
}

static uint32_t find_latin1_gap(const RegExpSet *set)
{
    uint32_t gap = REGEXP_NO_GAP;
    for (uint32_t word = 0; word < REGEXP_LATIN1_WORDS; word++) {
        uint32_t missing = ~set->latin1[word];
        if (!missing)
            continue;
        if (gap != REGEXP_NO_GAP || (missing & (missing - 1)))
            return REGEXP_MANY_GAPS;
        gap = word * 32 + (uint32_t)__builtin_ctz(missing);
    }
    return gap;
}

uint32_t regexp_builder_add_set(RegExpBuilder *builder, CharacterSet characters)
{
    uint32_t wide_count = 0;
    for (uint32_t i = 0; i < characters.count; i++)
        wide_count += characters.ranges[i].end > 256;
    uint32_t offset;
    RegExpSet *set = regexp_builder_add_data(
        builder, sizeof(RegExpSet) + 2 * wide_count * sizeof(uint32_t), &offset);
    if (!set)
        return 0;
    for (uint32_t i = 0; i < characters.count; i++) {
        CharacterRange range = characters.ranges[i];
        for (uint32_t character = range.start; character < MIN(range.end, 256); character++)
            regexp_bit_set(set->latin1, character);
        if (range.end > 256) {
            set->bounds[set->bound_count++] = MAX(range.start, 256);
            set->bounds[set->bound_count++] = range.end;
        }
    }
    set->latin1_gap = find_latin1_gap(set);
    return share_last_data(builder, offset);
}

uint32_t regexp_builder_add_guard(RegExpBuilder *builder, const RegExpGuard *guard)
{
    uint32_t offset;
    RegExpGuard *copy = regexp_builder_add_data(builder, sizeof(RegExpGuard), &offset);
    if (!copy)
        return 0;
    *copy = *guard;
    return share_last_data(builder, offset);
}

static RegExpProgram *join_sections(const RegExpBuilder *builder)
{
    size_t code_size = builder->code.count * sizeof(uint32_t);
    size_t data_size = builder->data.count * sizeof(uint32_t);
    size_t size = sizeof(RegExpProgram) + code_size + data_size;
    RegExpProgram *program = malloc(size);
    if (!program)
        return NULL;
    *program = *builder->header;
    program->size = (uint32_t)size;
    program->code_length = builder->code.count;
    memcpy(program->code, builder->code.items, code_size);
    if (data_size)
        memcpy(program->code + program->code_length, builder->data.items, data_size);
    return program;
}

RegExpProgram *regexp_builder_finish(RegExpBuilder *builder)
{
    RegExpProgram *program = builder->error ? NULL : join_sections(builder);
    if (!program && !builder->error)
        builder->error = regexp_error_out_of_memory;
    vector_release(&builder->code);
    vector_release(&builder->data);
    return program;
}
