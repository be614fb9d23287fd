// Cuts, reads and searches edited ropes in place.
#include "runtime/strings/parts.h"

#include "runtime/strings/rope.h"

enum {
    MAX_WALK_DEPTH = MAX_BALANCED_HEIGHT + 8,
    UNITS_PER_WALK = 1024, // Copying this many code units costs about as much as a walk.
    // A part that is a rope may be flattened later, or may only be on its way into the next edit.
    CUTS_PER_COPY = 8,
    // A search starts with this many code units, and widens its window from there.
    FIRST_WINDOW = 64,
    WINDOW_GROWTH = 8,
    MIN_WINDOWS_IN_ROPE = 16, // Rather than a wider window, it takes all the rest.
};

// NULL if an end of the part lies deeper than `depth`.
static String *take_part(Vm *vm, String *node, uint32_t start, uint32_t end, uint32_t depth)
{
    for (; end - start < node->length && (node->bits & STRING_ROPE); depth--) {
        uint32_t middle = node->left->length;
        if (!depth)
            return NULL;
        if (end <= middle) {
            node = node->left;
        } else if (start >= middle) {
            node = rope_right(node);
            start -= middle;
            end -= middle;
        } else {
            String *left = take_part(vm, node->left, start, middle, depth - 1);
            String *right = take_part(vm, rope_right(node), 0, end - middle, depth - 1);
            String *part = left && right ? string_concat(vm, left, right) : NULL;
            if (part && part->length >= MIN_CUT_LENGTH)
                part->bits |= STRING_CUT;
            return part;
        }
    }
    return string_slice(vm, node, start, end);
}

// Counts walks, and flattens the rope once they have cost as much as that does.
static bool charge(Vm *vm, String *rope, uint32_t walks)
{
    uint32_t total = (rope->bits >> ROPE_WALKS_SHIFT) + walks;
    if (total > MIN(rope->length / UNITS_PER_WALK, UINT32_MAX >> ROPE_WALKS_SHIFT))
        return string_flatten(vm, rope);
    rope->bits += walks << ROPE_WALKS_SHIFT;
    return true;
}

static String *cut_edited_rope(
    Vm *vm, String *rope, uint32_t start, uint32_t end, uint32_t cuts_per_copy)
{
    String *part = take_part(vm, rope, start, end, MAX_WALK_DEPTH);
    if (!part) {
        TRY(rope_balance(vm, rope));
        part = take_part(vm, rope, start, end, MAX_WALK_DEPTH);
    }
    uint32_t copied = part->bits & STRING_ROPE ? part->length / cuts_per_copy : 0;
    if (rope->bits & STRING_ROPE)
        TRY(charge(vm, rope, 1 + copied / UNITS_PER_WALK));
    return rope->bits & STRING_ROPE ? part : string_slice(vm, rope, start, end);
}

String *string_cut(Vm *vm, String *string, uint32_t start, uint32_t end)
{
    return string_is_edited_rope(string) && start < end && end - start < string->length
        ? cut_edited_rope(vm, string, start, end, CUTS_PER_COPY)
        : string_slice(vm, string, start, end);
}

Text rope_read(Vm *vm, String *rope, uint32_t start, uint32_t end)
{
    const Text nothing = TEXT_LITERAL("");
    if (start == end)
        return nothing;
    if (!string_is_edited_rope(rope) || end - start > rope->length / 2)
        return string_flatten(vm, rope) ? text_slice(string_text(rope), start, end) : nothing;
    String *part = cut_edited_rope(vm, rope, start, end, 1);
    return part && string_flatten(vm, part) ? string_text(part) : nothing;
}

// How far the next window reaches, of the `rest` that there is to look through.
static uint32_t widen(const String *rope, uint32_t reach, uint32_t rest)
{
    uint32_t wider = reach ? reach * WINDOW_GROWTH : FIRST_WINDOW;
    return string_is_edited_rope(rope) && wider <= rope->length / MIN_WINDOWS_IN_ROPE
        ? MIN(wider, rest)
        : rest;
}

uint32_t rope_index_of(Vm *vm, String *rope, Text pattern, uint32_t from)
{
    if (pattern.length > rope->length - from)
        return TEXT_NOT_FOUND;
    uint32_t rest = rope->length - from - pattern.length, reach = 0;
    do {
        reach = widen(rope, reach, rest);
        Text window = TRY(string_read(vm, rope, from, from + reach + pattern.length));
        uint32_t found = TRY(bulk_index_of(vm, window, pattern, 0));
        if (found != TEXT_NOT_FOUND)
            return from + found;
    } while (reach < rest);
    return TEXT_NOT_FOUND;
}

uint32_t rope_last_index_of(Vm *vm, String *rope, Text pattern, uint32_t from)
{
    if (pattern.length > rope->length)
        return TEXT_NOT_FOUND;
    from = MIN(from, rope->length - pattern.length);
    uint32_t reach = 0;
    do {
        reach = widen(rope, reach, from);
        Text window = TRY(string_read(vm, rope, from - reach, from + pattern.length));
        uint32_t found = TRY(bulk_last_index_of(vm, window, pattern, reach));
        if (found != TEXT_NOT_FOUND)
            return from - reach + found;
    } while (reach < from);
    return TEXT_NOT_FOUND;
}

uint32_t rope_skip_space(Vm *vm, String *rope, bool is_end)
{
    for (uint32_t length = rope->length, reach = 0;;) {
        reach = widen(rope, reach, length);
        uint32_t start = is_end ? length - reach : 0;
        Text window = TRY(string_read(vm, rope, start, start + reach));
        uint32_t kept = TRY(bulk_trim(vm, window, is_end)).length;
        if (kept || reach == length)
            return is_end ? start + kept : reach - kept;
    }
}
