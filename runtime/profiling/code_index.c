// An array of machine code, sorted by address.
#include "runtime/profiling/code_index.h"

static uint32_t count_starting_up_to(const CodeIndex *index, const void *address)
{
    uint32_t low = 0, high = index->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if ((uintptr_t)index->items[middle]->machine.start <= (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void code_index_add(CodeIndex *index, const CodeAnnouncement *announcement, FunctionId function)
{
    uint32_t span_count = announcement->span_count;
    IndexedCode *code = malloc(sizeof(IndexedCode) + span_count * sizeof(CodeSpan));
    if (!code || !vector_reserve(index, index->count + 1)) {
        free(code);
        return;
    }
    *code = (IndexedCode) { announcement->machine, announcement->code, function, announcement->tier,
        span_count };
    if (span_count)
        memcpy(code->spans, announcement->spans, span_count * sizeof(CodeSpan));
    uint32_t position = count_starting_up_to(index, code->machine.start);
    IndexedCode **slot = index->items + position;
    memmove(slot + 1, slot, (index->count++ - position) * sizeof(void *));
    *slot = code;
}

void code_index_remove(CodeIndex *index, const void *start)
{
    uint32_t after = count_starting_up_to(index, start);
    if (!after || index->items[after - 1]->machine.start != start)
        return;
    IndexedCode **slot = index->items + after - 1;
    free(*slot);
    memmove(slot, slot + 1, (index->count-- - after) * sizeof(void *));
}

void code_index_release(CodeIndex *index)
{
    for (uint32_t position = 0; position < index->count; position++)
        free(index->items[position]);
    vector_release(index);
}

const IndexedCode *code_index_find(const CodeIndex *index, const void *address)
{
    uint32_t after = count_starting_up_to(index, address);
    const IndexedCode *code = after ? index->items[after - 1] : NULL;
    return code && (uintptr_t)address - (uintptr_t)code->machine.start < code->machine.size ? code
                                                                                            : NULL;
}

const CodeSpan *indexed_code_find_span(const IndexedCode *code, const void *address)
{
    uintptr_t offset = (uintptr_t)address - (uintptr_t)code->machine.start;
    uint32_t low = 0, high = code->span_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (code->spans[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &code->spans[low - 1] : NULL;
}
