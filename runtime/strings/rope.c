// Concatenation: ropes, and flattening them when they are first read.
#include "runtime/strings/rope.h"

#include "runtime/limits/bulk.h"
#include "runtime/objects/structure.h"
#include "runtime/strings/flat.h"
#include "runtime/strings/key.h"
#include "runtime/vm.h"

enum {
    MAX_COPIED_PAIR = 24, // So every rope is longer than this.
    MAX_JOINED_NAME = 64,
    MAX_COPIED_LIST = 96,
    MIN_LENGTH_FOR_ROOM = 256,
};

// Holds a flattened rope. Strings see only the part in use, so writing on either side changes none.
typedef struct GrowingBuffer {
    uint32_t start, length; // Of that part, in code units.
    uint32_t capacity : 31, grows_in_front : 1;
    uint8_t characters[];
} GrowingBuffer;

static ALWAYS_INLINE void leaf_write(uint8_t *destination, bool is_wide, const String *leaf)
{
    text_copy_inline(destination, is_wide, string_text(leaf));
}

// Writes every leaf but one that is in place already. Taking the shorter side first at least halves
// the length for each side put off, so a rope of any depth needs few entries.
bool rope_write(Vm *vm, uint8_t *destination, bool is_wide, const String *string)
{
    struct {
        const String *string;
        uint8_t *destination;
    } put_off[32];
    _Static_assert(MAX_STRING_LENGTH < 1ull << COUNT_OF(put_off), "too few entries");
    bool is_long = string->length > BULK_CHUNK;
    for (uint32_t count = 0;;) {
        while (string->bits & STRING_ROPE) {
            const String *left = string->left, *right = rope_right(string);
            uint8_t *middle = destination + ((size_t)left->length << is_wide);
            // A loop that appends makes a chain down the left, with a short leaf at each link.
            if (!(right->bits & STRING_ROPE) && right->length <= MAX_SHORT_SIZE && !is_long) {
                if (right->characters != middle)
                    leaf_write(middle, is_wide, right);
                string = left;
                continue;
            }
            bool is_left_first = left->length < right->length;
            put_off[count].string = is_left_first ? right : left;
            put_off[count++].destination = is_left_first ? middle : destination;
            string = is_left_first ? left : right;
            destination = is_left_first ? destination : middle;
        }
        if (string->characters != destination) {
            if (LIKELY(string->length <= BULK_CHUNK))
                leaf_write(destination, is_wide, string);
            else if (!bulk_copy_text(vm, destination, is_wide, string_text(string)))
                return false;
        }
        if (is_long && !bulk_poll(vm))
            return false;
        if (!count--)
            return true;
        string = put_off[count].string;
        destination = put_off[count].destination;
    }
}

// A leaf that is most of its rope, with nothing in its buffer where the rest of the rope would go:
// the mark of a loop that adds to a string and reads it by turns.
typedef struct Continuation {
    GrowingBuffer *buffer; // NULL if there is no such leaf.
    uint32_t offset; // In the rope.
    uint32_t start; // In the buffer.
    bool is_wide;
} Continuation;

static Continuation rope_find_continuation(const String *rope)
{
    const String *leaf = rope;
    uint32_t offset = 0;
    while ((leaf->bits & STRING_ROPE) && leaf->length >= rope->length / 2) {
        bool is_left = leaf->left->length >= rope_right(leaf)->length;
        offset += is_left ? 0 : leaf->left->length;
        leaf = is_left ? leaf->left : rope_right(leaf);
    }
    if (!(leaf->bits & STRING_GROWING) || leaf->length < rope->length / 2)
        return (Continuation) { 0 };
    GrowingBuffer *buffer = (GrowingBuffer *)((const DependentString *)leaf)->owner;
    bool is_wide = leaf->bits & STRING_WIDE;
    uint32_t start = (uint32_t)((const uint8_t *)leaf->characters - buffer->characters) >> is_wide;
    bool is_free_before = !offset || start == buffer->start;
    bool is_free_after = offset + leaf->length == rope->length
        || start + leaf->length == buffer->start + buffer->length;
    return (
        Continuation) { is_free_before && is_free_after ? buffer : NULL, offset, start, is_wide };
}

static GrowingBuffer *buffer_create(Vm *vm, uint32_t start, uint32_t capacity, bool is_wide)
{
    uint64_t size = sizeof(GrowingBuffer) + ((uint64_t)capacity << is_wide);
    GrowingBuffer *buffer = size <= HEAP_MAX_SMALL_SIZE ? heap_allocate_bytes(vm, size)
                                                        : heap_try_allocate_bytes(vm, size);
    if (buffer)
        *buffer
            = (GrowingBuffer) { .start = start, .capacity = capacity, .grows_in_front = start > 0 };
    return buffer;
}

bool string_flatten_rope(Vm *vm, String *rope)
{
    uint32_t length = rope->length;
    bool is_wide = rope->bits & STRING_WIDE;
    Continuation old
        = length >= MIN_LENGTH_FOR_ROOM ? rope_find_continuation(rope) : (Continuation) { 0 };
    GrowingBuffer *buffer = old.buffer;
    uint32_t start = old.start - old.offset;
    if (!buffer || old.is_wide != is_wide || old.offset > old.start
        || length > buffer->capacity - start) {
        uint32_t room = buffer ? MIN(length / 2, MAX_STRING_LENGTH - length) : 0;
        start = buffer && (old.offset || buffer->grows_in_front) ? room / 2 : 0;
        buffer = buffer_create(vm, start, length + room, is_wide);
        if (!buffer)
            return false;
    }
    uint8_t *characters = buffer->characters + ((size_t)start << is_wide);
    if (!rope_write(vm, characters, is_wide, rope))
        return false;
    uint32_t end = MAX(buffer->start + buffer->length, start + length);
    buffer->start = MIN(buffer->start, start);
    buffer->length = end - buffer->start;
    ((DependentString *)rope)->owner = buffer;
    rope->characters = characters;
    heap_write_barrier(vm, rope);
    rope->bits = (rope->bits & STRING_WIDE) | STRING_DEPENDENT | STRING_GROWING;
    return true;
}

static NEVER_INLINE String *join_by_copying(Vm *vm, const String *left, const String *right)
{
    bool is_wide = (left->bits | right->bits) & STRING_WIDE;
    String *string = short_string_allocate(vm, left->length + right->length, is_wide);
    leaf_write(flat_string_bytes(string), is_wide, left);
    leaf_write(flat_string_bytes(string) + (left->length << is_wide), is_wide, right);
    return string;
}

// Whether its characters can be read eight at a time, past its end.
static ALWAYS_INLINE bool has_whole_words(const String *string)
{
    return string->characters == string + 1
        || (uintptr_t)string->characters - (uintptr_t)static_cells.latin1 <= UINT8_MAX;
}

static ALWAYS_INLINE uint64_t word_at(const String *string, uint32_t index)
{
    uint64_t word;
    memcpy(&word, (const uint8_t *)string->characters + index * sizeof(word), sizeof(word));
    return word;
}

static ALWAYS_INLINE void set_word(String *string, uint32_t index, uint64_t word)
{
    memcpy(flat_string_bytes(string) + index * sizeof(word), &word, sizeof(word));
}

// Appends up to eight narrow characters, with no branch on either length. Since it moves whole
// words, the next append need not wait for these stores to reach the cache.
static ALWAYS_INLINE String *join_by_words(Vm *vm, const String *left, const String *right)
{
    _Static_assert(MAX_COPIED_PAIR <= 3 * sizeof(uint64_t), "the left side has up to three words");
    uint32_t length = left->length + right->length, last = (left->length - 1) / 8;
    uint32_t spare_bits = -left->length % 8 * 8;
    String *string = short_string_allocate(vm, length, false);
    uint64_t tail = word_at(right, 0);
    // Where two of these are to the same word, the later is right.
    set_word(string, 0, word_at(left, 0));
    set_word(string, last / 2, word_at(left, last / 2));
    set_word(string, (length - 1) / 8, tail >> spare_bits);
    set_word(string, last,
        (word_at(left, last) & UINT64_MAX >> spare_bits) | tail << 1 << (63 - spare_bits));
    return string;
}

typedef struct JoinedName {
    const String *left, *right; // Atoms.
    String *joined;
    bool has_sought_atom;
} JoinedName;

enum { JOINED_NAME_COUNT = 128 };

// Two atoms often make a computed key, such as "on" + type. A pair that recurs gives the atom of
// that key, so that the access need not look it up.
static NEVER_INLINE String *join_names(Vm *vm, const String *left, const String *right)
{
    uint32_t hash = (left->bits >> STRING_HASH_SHIFT) * 3 + (right->bits >> STRING_HASH_SHIFT);
    if (UNLIKELY(!vm->joined_names))
        vm->joined_names = heap_allocate_bounded(vm, JOINED_NAME_COUNT * sizeof(JoinedName));
    JoinedName *cached = &vm->joined_names[hash % JOINED_NAME_COUNT];
    if (cached->left != left || cached->right != right) {
        HEAP_SET(*cached, (JoinedName) { left, right, join_by_copying(vm, left, right), false });
    } else if (UNLIKELY(!cached->has_sought_atom)) {
        Value key = key_find_interned(vm, value_from_cell(cached->joined));
        if (value_is_string(key))
            HEAP_SET(cached->joined, value_as_string(key));
        cached->has_sought_atom = true;
    }
    return cached->joined;
}

String *string_concat(Vm *vm, String *left, String *right)
{
    if (!left->length)
        return right;
    if (!right->length)
        return left;
    uint32_t length = left->length + right->length;
    if ((left->bits & right->bits & STRING_ATOM) && length - 3 <= MAX_JOINED_NAME - 3)
        return join_names(vm, left, right);
    if (length <= MAX_COPIED_PAIR) {
        bool are_words = !((left->bits | right->bits) & (STRING_WIDE | STRING_DEPENDENT))
            && right->length <= 8 && has_whole_words(left) && has_whole_words(right);
        return are_words ? join_by_words(vm, left, right) : join_by_copying(vm, left, right);
    }
    if (UNLIKELY(length > MAX_STRING_LENGTH)) {
        throw_string_too_long(vm);
        return NULL;
    }
    DependentString *rope = HEAP_NEW(DependentString);
    rope->string = (String) { .structure = PRIMITIVE_STRUCTURE(CELL_STRING),
        .bits = STRING_ROPE | STRING_DEPENDENT
            | ((left->bits | right->bits) & (STRING_WIDE | STRING_CUT)),
        .length = length,
        .left = left };
    rope->right = right;
    return &rope->string;
}

// Their total length is from two to MAX_COPIED_LIST.
static ALWAYS_INLINE String *copy_pieces(
    Vm *vm, const Value *pieces, const Value *end, uint32_t length, bool is_wide)
{
    String *result = short_string_allocate(vm, length, is_wide);
    for (uint8_t *destination = flat_string_bytes(result); pieces < end; pieces++) {
        const String *piece = value_as_string(*pieces);
        if (UNLIKELY(piece->bits & STRING_ROPE))
            rope_write(vm, destination, is_wide, piece);
        else
            leaf_write(destination, is_wide, piece);
        destination += piece->length << is_wide;
    }
    return result;
}

// Each run of short pieces becomes one leaf.
static NEVER_INLINE String *join_runs(Vm *vm, const Value *pieces, const Value *end)
{
    String *result = EMPTY_STRING;
    while (pieces < end) {
        const Value *next = pieces;
        uint32_t length = 0, bits = 0;
        for (; next < end && value_as_string(*next)->length - 1 < MAX_COPIED_PAIR
             && length <= MAX_COPIED_LIST - MAX_COPIED_PAIR;
             next++) {
            length += value_as_string(*next)->length;
            bits |= value_as_string(*next)->bits;
        }
        bool is_run = next - pieces > 1;
        result = string_concat(vm, result,
            is_run ? copy_pieces(vm, pieces, next, length, bits & STRING_WIDE)
                   : value_as_string(*pieces));
        pieces = is_run ? next : pieces + 1;
    }
    return result;
}

String *string_try_concat_all(Vm *vm, const Value *strings, uint32_t count)
{
    uint64_t length = 0;
    uint32_t bits = 0;
    for (uint32_t index = 0; index < count; index++) {
        length += value_as_string(strings[index])->length;
        bits |= value_as_string(strings[index])->bits;
    }
    if (length >= 2 && length <= MAX_COPIED_LIST)
        return copy_pieces(vm, strings, strings + count, (uint32_t)length, bits & STRING_WIDE);
    return length <= MAX_STRING_LENGTH ? join_runs(vm, strings, strings + count) : NULL;
}

String *string_concat_all(Vm *vm, const Value *strings, uint32_t count)
{
    String *result = string_try_concat_all(vm, strings, count);
    if (!result)
        throw_string_too_long(vm);
    return result;
}
