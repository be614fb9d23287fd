// The backtrack stack and the rare steps of matching, and the match loop for each input width.
#include "runtime/regexp/matcher.h"

#include "runtime/regexp/backreference.h"
#include "runtime/regexp/input.h"

#include <stdlib.h>

#define FOR_EACH_FRAME_KIND(X) \
    X(bottom) /* The attempt has failed. */ \
    X(choice) /* Resume at the target. */ \
    X(barrier) /* Likewise; marks where a lookaround began. */ \
    X(undo) /* Put `position` back in register `extra`. */ \
    X(greedy) /* Shorten the run at the target, down to the position `extra`. */ \
    X(lazy) /* Lengthen the run at the target, by up to `extra` characters. */

#define AS_FRAME_KIND(name) FRAME_##name,
typedef enum { FOR_EACH_FRAME_KIND(AS_FRAME_KIND) } FrameKind;

enum { FRAME_KIND_BITS = 3 };

typedef struct Frame {
    uint32_t target_and_kind;
    uint32_t position;
    uint32_t extra;
} Frame;

enum { INLINE_FRAMES = 128, SCAN_BETWEEN_POLLS = 1 << 20 };

// Most matches never outgrow the frames on the C stack.
typedef struct BacktrackStack {
    Frame *base;
    Frame *limit;
    Frame inline_frames[INLINE_FRAMES];
} BacktrackStack;

static ALWAYS_INLINE FrameKind frame_kind(const Frame *frame)
{
    return frame->target_and_kind & ((1 << FRAME_KIND_BITS) - 1);
}

static bool stack_is_at_cap(const BacktrackStack *stack)
{
    return stack->limit - stack->base >= REGEXP_MAX_BACKTRACK_DEPTH;
}

// Doubles a full stack. Returns its new top, or NULL.
static COLD Frame *stack_grow(BacktrackStack *stack, const Supervisor *supervisor)
{
    size_t count = (size_t)(stack->limit - stack->base);
    bool is_inline = stack->base == stack->inline_frames;
    if (stack_is_at_cap(stack) || !supervisor_grants(supervisor, 2 * count * sizeof(Frame)))
        return NULL;
    Frame *frames = realloc(is_inline ? NULL : stack->base, 2 * count * sizeof(Frame));
    if (!frames)
        return NULL;
    if (is_inline)
        memcpy(frames, stack->inline_frames, sizeof(stack->inline_frames));
    stack->base = frames;
    stack->limit = frames + 2 * count;
    return frames + count;
}

// Inner lookarounds have removed their barriers by the time an outer one ends.
static Frame *find_barrier(Frame *top)
{
    while (frame_kind(--top) != FRAME_barrier) { }
    return top;
}

// Keeps only the undo records from the barrier up. Returns the new top.
static Frame *drop_choices(Frame *barrier, Frame *top)
{
    Frame *kept = barrier;
    for (Frame *frame = barrier + 1; frame < top; frame++) {
        if (frame_kind(frame) == FRAME_undo)
            *kept++ = *frame;
    }
    return kept;
}

// Pops down to and including the nearest barrier. Returns the new top.
static Frame *undo_to_barrier(Frame *top, uint32_t *registers)
{
    while (frame_kind(--top) != FRAME_barrier) {
        if (frame_kind(top) == FRAME_undo)
            registers[top->extra] = top->position;
    }
    return top;
}

static uint32_t find_case_target(const RegExpCaseTable *table, uint32_t character)
{
    if (!regexp_bit_test(table->guard.bits, MIN(character, REGEXP_NEXT_IS_WIDE)))
        return REGEXP_FAIL_TARGET;
    const RegExpCase *found = table->cases;
    for (uint32_t count = table->count; count > 1; count -= count / 2)
        found += found[count / 2].character <= character ? count / 2 : 0;
    return found->character == character ? found->target : REGEXP_FAIL_TARGET;
}

// A function with computed gotos cannot be inlined, so the preprocessor makes the two copies.
#define MATCH_LOOP match_latin1
#define IS_WIDE false
#include "runtime/regexp/match_loop.h"

#define MATCH_LOOP match_utf16
#define IS_WIDE true
#include "runtime/regexp/match_loop.h"

RegExpResult regexp_match(const RegExpProgram *program, Text input, uint32_t start,
    uint32_t *registers, const Supervisor *supervisor)
{
    ASSERT(start <= input.length);
    return (input.is_wide ? match_utf16 : match_latin1)(
        program, input.data, input.length, start, registers, supervisor);
}
