// Works out what the first few units of a match can be.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "jit/regexp/emitter.h"
#include "support/utf8.h"

enum { BYTE_COUNT = 256, UNIT_COUNT = 0x10000 };

typedef struct Lookahead {
    const RegExpEmitter *jit;
    TextProfile *profile;
    uint8_t *places; // By offset in the code: a bit for each place from which it can be reached.
} Lookahead;

static void allow_units(TextProfile *profile, uint32_t start, uint32_t end, uint32_t places)
{
    for (uint32_t unit = start; unit < MIN(end, start + BYTE_COUNT); unit++)
        profile->allowed[unit % BYTE_COUNT] |= (uint8_t)places;
}

static void allow_unit(Lookahead *lookahead, uint32_t unit, uint32_t places)
{
    if (unit < BYTE_COUNT || lookahead->jit->is_wide)
        allow_units(lookahead->profile, unit, unit + 1, places);
}

void profile_allow_set(const RegExpEmitter *jit, TextProfile *profile, const RegExpSet *set,
    bool when, uint32_t places)
{
    for (uint32_t unit = 0; unit < BYTE_COUNT; unit++)
        profile->allowed[unit] |= regexp_bit_test(set->latin1, unit) == when ? (uint8_t)places : 0;
    if (!jit->is_wide)
        return;
    if (set_share_of_surrogates(jit, set) == SURROGATES_SOME)
        allow_units(profile, 0, BYTE_COUNT, places);
    // Members and other characters take turns between the bounds.
    for (uint32_t index = when; index <= set->bound_count; index += 2) {
        uint32_t start = index ? set->bounds[index - 1] : BYTE_COUNT;
        uint32_t end = index < set->bound_count ? MIN(set->bounds[index], UNIT_COUNT) : UNIT_COUNT;
        allow_units(profile, start, end, places);
        if (end >= start + BYTE_COUNT)
            break;
    }
}

static void forget_places_from(Lookahead *lookahead, uint32_t place)
{
    lookahead->profile->length = MIN(lookahead->profile->length, place);
}

// Returns whether that is news to code that has been passed, at `from` or before it.
static bool reach(Lookahead *lookahead, uint32_t from, uint32_t target, uint32_t places)
{
    uint8_t before = lookahead->places[target];
    lookahead->places[target] |= (uint8_t)places;
    return target <= from && lookahead->places[target] != before;
}

// Returns the places at which a run can end.
static uint32_t allow_run(
    Lookahead *lookahead, const RegExpSet *set, uint32_t places, uint32_t min, uint32_t max)
{
    uint32_t within = 0, ends = 0;
    for (uint32_t count = 0; count <= MIN(max, PROFILE_MAX_LENGTH); count++) {
        within |= count < max ? places << count : 0;
        ends |= count >= min ? places << count : 0;
    }
    profile_allow_set(lookahead->jit, lookahead->profile, set, true, within);
    if (set_may_take_pair(lookahead->jit, set))
        forget_places_from(lookahead, (uint32_t)__builtin_ctz(places) + 1);
    return ends;
}

static bool follow_cases(Lookahead *lookahead, uint32_t offset, const RegExpCaseTable *table)
{
    bool is_news = false;
    for (const RegExpCase *each = table->cases; each < table->cases + table->count; each++) {
        uint32_t places = lookahead->places[offset];
        uint16_t units[2];
        for (uint32_t index = 0, count = utf16_encode(units, each->character); index < count;
             index++, places <<= 1)
            allow_unit(lookahead, units[index], places);
        is_news |= reach(lookahead, offset, each->target, places);
    }
    return is_news;
}

// Follows one instruction from all its places at once. Returns whether another pass is needed.
static bool lookahead_step(Lookahead *lookahead, uint32_t offset)
{
    const RegExpEmitter *jit = lookahead->jit;
    const uint32_t *pc = jit->program->code + offset;
    uint32_t places = lookahead->places[offset];
    switch ((RegExpOpcode)pc[0]) {
    case REGEXP_OP_fail:
        return false;
    case REGEXP_OP_unit:
        allow_unit(lookahead, pc[1], places);
        places <<= 1;
        break;
    case REGEXP_OP_literal:
        for (uint32_t index = 0; index < MIN(pc[2], PROFILE_MAX_LENGTH); index++, places <<= 1)
            allow_unit(lookahead, ((const uint16_t *)(jit->data + pc[1]))[index], places);
        break;
    case REGEXP_OP_set:
        places = allow_run(lookahead, set_at(jit, pc[1]), places, 1, 1);
        break;
    case REGEXP_OP_greedy:
    case REGEXP_OP_possessive:
        places = allow_run(lookahead, set_at(jit, pc[1]), places, pc[3], pc[4]);
        break;
    case REGEXP_OP_lazy:
        places = allow_run(lookahead, set_at(jit, pc[1]), places, 0, pc[3]);
        break;
    case REGEXP_OP_jump:
        return reach(lookahead, offset, pc[1], places);
    case REGEXP_OP_branch: {
        bool is_news = reach(lookahead, offset, pc[1], places);
        return reach(lookahead, offset, pc[3], places) || is_news;
    }
    case REGEXP_OP_dispatch:
        if (!pc[2])
            return follow_cases(lookahead, offset, (const RegExpCaseTable *)(jit->data + pc[1]));
        FALLTHROUGH;
    case REGEXP_OP_match:
    case REGEXP_OP_set_backward:
    case REGEXP_OP_backreference:
    case REGEXP_OP_look:
    case REGEXP_OP_look_accept:
    case REGEXP_OP_look_reject:
        // Nothing is known from the earliest of these places on.
        forget_places_from(lookahead, (uint32_t)__builtin_ctz(places));
        return false;
    case REGEXP_OP_input_start:
        if (jit->program->search == REGEXP_SEARCH_GUARD)
            return false;
        break;
    case REGEXP_OP_count_test: // The branch after it has the same two targets.
    case REGEXP_OP_save:
    case REGEXP_OP_save_undoably:
    case REGEXP_OP_clear:
    case REGEXP_OP_count_start:
    case REGEXP_OP_count_up:
    case REGEXP_OP_check_progress:
    case REGEXP_OP_input_end:
    case REGEXP_OP_line_start:
    case REGEXP_OP_line_end:
    case REGEXP_OP_word_boundary:
        break;
    }
    return reach(lookahead, offset, offset + regexp_instruction_length(pc), places);
}

static bool follow_program(Lookahead *lookahead)
{
    enum { MAX_PASSES = 2 * PROFILE_MAX_LENGTH };
    const RegExpProgram *program = lookahead->jit->program;
    lookahead->places[REGEXP_ENTRY_TARGET] = 1;
    bool has_news = true;
    for (unsigned pass = 0; has_news && pass < MAX_PASSES; pass++) {
        has_news = false;
        for (uint32_t offset = REGEXP_ENTRY_TARGET; offset < program->code_length;
             offset += regexp_instruction_length(program->code + offset))
            has_news |= lookahead->places[offset] && lookahead_step(lookahead, offset);
    }
    return !has_news;
}

// The start guard also sees into lookarounds.
static void describe_start_guard(const RegExpEmitter *jit, TextProfile *profile)
{
    const uint32_t *guard = jit->program->start_guard.bits;
    if (regexp_bit_test(guard, REGEXP_NEXT_IS_END)
        || (jit->is_wide && regexp_bit_test(guard, REGEXP_NEXT_IS_WIDE)))
        return;
    profile->length = 1;
    for (uint32_t unit = 0; unit < BYTE_COUNT; unit++)
        profile->allowed[unit] = regexp_bit_test(guard, unit);
}

void lookahead_compute(const RegExpEmitter *jit, TextProfile *profile)
{
    *profile = (TextProfile) { .length = PROFILE_MAX_LENGTH };
    Lookahead lookahead = { jit, profile, calloc(jit->program->code_length + 1, 1) };
    if (!lookahead.places || !follow_program(&lookahead))
        profile->length = 0;
    free(lookahead.places);
    if (!profile->length && jit->program->search == REGEXP_SEARCH_GUARD)
        describe_start_guard(jit, profile);
}

#endif
