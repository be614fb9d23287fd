// Packs the source positions of a function's instructions, and finds them again.
//
// The layout is a block count, an index of blocks, and then the blocks. A block holds a few entries
// as variable-length differences, starting from zero, so a search decodes only one block.
#include "frontend/positions.h"

typedef struct BlockIndex {
    uint32_t word_offset, byte_offset;
} BlockIndex;

enum { ENTRIES_PER_BLOCK = 32, LONGEST_ENTRY = 4 * 5 };

// Folds the sign into the low bit, then writes seven bits a byte.
static uint8_t *write_difference(uint8_t *cursor, uint32_t difference)
{
    uint32_t bits = difference << 1 ^ -(difference >> 31);
    for (; bits >= 0x80; bits >>= 7)
        *cursor++ = (uint8_t)(bits | 0x80);
    *cursor++ = (uint8_t)bits;
    return cursor;
}

static uint32_t read_difference(const uint8_t **cursor)
{
    uint32_t bits = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *(*cursor)++;
        bits |= (uint32_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return bits >> 1 ^ -(bits & 1);
    }
}

static size_t offset_of_index(uint32_t block)
{
    return sizeof(uint32_t) + (size_t)block * sizeof(BlockIndex);
}

const uint8_t *positions_pack(
    Workspace *workspace, const PositionEntry *entries, uint32_t count, uint32_t *size)
{
    uint32_t block_count = (count + ENTRIES_PER_BLOCK - 1) / ENTRIES_PER_BLOCK;
    uint8_t *bytes = workspace_allocate(
        workspace, offset_of_index(block_count) + (size_t)count * LONGEST_ENTRY);
    uint8_t *cursor = bytes + offset_of_index(block_count);
    memcpy(bytes, &block_count, sizeof(block_count));
    PositionEntry previous = { 0 };
    for (uint32_t i = 0; i < count; previous = entries[i++]) {
        if (i % ENTRIES_PER_BLOCK == 0) {
            BlockIndex index = { entries[i].word_offset, (uint32_t)(cursor - bytes) };
            memcpy(bytes + offset_of_index(i / ENTRIES_PER_BLOCK), &index, sizeof(index));
            previous = (PositionEntry) { 0 };
        }
        SourcePosition position = entries[i].position;
        cursor = write_difference(cursor, entries[i].word_offset - previous.word_offset);
        cursor = write_difference(cursor, position.point - previous.position.point);
        cursor = write_difference(cursor, position.start - position.point);
        cursor = write_difference(cursor, position.end - position.point);
    }
    *size = (uint32_t)(cursor - bytes);
    return bytes;
}

static BlockIndex read_index(const uint8_t *positions, uint32_t block)
{
    BlockIndex index;
    memcpy(&index, positions + offset_of_index(block), sizeof(index));
    return index;
}

SourcePosition source_position_find(const uint8_t *positions, uint32_t size, uint32_t word_offset)
{
    SourcePosition found = { 0 };
    uint32_t block_count;
    memcpy(&block_count, positions, sizeof(block_count));
    if (!block_count)
        return found;
    uint32_t low = 0, high = block_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (read_index(positions, middle).word_offset <= word_offset)
            low = middle;
        else
            high = middle;
    }
    const uint8_t *cursor = positions + read_index(positions, low).byte_offset;
    uint32_t offset = 0;
    for (unsigned i = 0; i < ENTRIES_PER_BLOCK && cursor < positions + size; i++) {
        offset += read_difference(&cursor);
        if (offset > word_offset)
            break;
        found.point += read_difference(&cursor);
        found.start = found.point + read_difference(&cursor);
        found.end = found.point + read_difference(&cursor);
    }
    return found;
}
