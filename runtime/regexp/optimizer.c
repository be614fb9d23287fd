// Derives guards, possessive runs and the search strategy from a program's instructions.
#include "runtime/regexp/optimizer.h"

#include "frontend/regexp/parser.h"
#include "support/utf8.h"

// A walk that takes more steps gives up and accepts everything, which keeps compiling linear.
enum { GUARD_BUDGET = 96, START_BUDGET = 4096 };

typedef struct Optimizer {
    RegExpBuilder *builder;
    uint32_t *visits; // For each target, the last walk that reached it.
    uint32_t *pending;
    uint32_t pending_count;
    uint32_t walk;
} Optimizer;

static void guard_add_all_wide(RegExpGuard *guard)
{
    regexp_bit_set(guard->bits, REGEXP_NEXT_IS_WIDE);
    memset(guard->wide_low_bytes, 0xFF, sizeof(guard->wide_low_bytes));
}

static void guard_add_unit(RegExpGuard *guard, uint32_t unit)
{
    // It may be only the first half of a character.
    if (is_lead_surrogate(unit))
        guard_add_all_wide(guard);
    else
        regexp_guard_add_character(guard, unit);
}

static void guard_add_wide_members(RegExpGuard *guard, const RegExpSet *set)
{
    enum { MAX_LISTED = 128 };
    uint32_t listed = 0;
    for (uint32_t index = 0; index < set->bound_count; index += 2) {
        if (index + 1 == set->bound_count
            || (listed += set->bounds[index + 1] - set->bounds[index]) > MAX_LISTED)
            return guard_add_all_wide(guard);
        for (uint32_t character = set->bounds[index]; character < set->bounds[index + 1];
             character++)
            regexp_guard_add_character(guard, character);
    }
}

static void guard_add_guard(RegExpGuard *guard, const RegExpGuard *other)
{
    for (uint32_t i = 0; i < COUNT_OF(guard->bits); i++)
        guard->bits[i] |= other->bits[i];
    for (uint32_t i = 0; i < COUNT_OF(guard->wide_low_bytes); i++)
        guard->wide_low_bytes[i] |= other->wide_low_bytes[i];
}

static void guard_add_set(RegExpGuard *guard, const uint32_t *words)
{
    const RegExpSet *set = (const RegExpSet *)words;
    for (uint32_t i = 0; i < REGEXP_LATIN1_WORDS; i++)
        guard->bits[i] |= set->latin1[i];
    guard_add_wide_members(guard, set);
}

static bool guards_overlap(const RegExpGuard *left, const RegExpGuard *right)
{
    for (uint32_t i = 0; i < COUNT_OF(left->bits); i++) {
        if (left->bits[i] & right->bits[i])
            return true;
    }
    return false;
}

static void visit(Optimizer *optimizer, uint32_t target)
{
    if (optimizer->visits[target] == optimizer->walk)
        return;
    optimizer->visits[target] = optimizer->walk;
    optimizer->pending[optimizer->pending_count++] = target;
}

// Adds what one instruction can consume first, and visits where it leads without consuming.
// Returns false if anything at all could come next.
static bool guard_step(
    Optimizer *optimizer, uint32_t target, bool is_past_start, RegExpGuard *guard)
{
    const uint32_t *pc = optimizer->builder->code.items + target;
    const uint32_t *data = optimizer->builder->data.items;
    bool continues = false;
    switch ((RegExpOpcode)pc[0]) {
    case REGEXP_OP_fail:
        break;
    case REGEXP_OP_match:
    case REGEXP_OP_set_backward:
    case REGEXP_OP_backreference:
    case REGEXP_OP_look_accept:
    case REGEXP_OP_look_reject:
        return false;
    case REGEXP_OP_unit:
        guard_add_unit(guard, pc[1]);
        break;
    case REGEXP_OP_literal:
        guard_add_unit(guard, *(const uint16_t *)(data + pc[1]));
        break;
    case REGEXP_OP_set:
        guard_add_set(guard, data + pc[1]);
        break;
    case REGEXP_OP_greedy:
    case REGEXP_OP_possessive:
    case REGEXP_OP_lazy:
        guard_add_set(guard, data + pc[1]);
        continues = pc[0] == REGEXP_OP_lazy || pc[3] == 0;
        break;
    case REGEXP_OP_jump:
        visit(optimizer, pc[1]);
        break;
    case REGEXP_OP_branch:
        visit(optimizer, pc[1]);
        visit(optimizer, pc[3]);
        break;
    case REGEXP_OP_dispatch:
        if (pc[2])
            return false;
        guard_add_guard(guard, &((const RegExpCaseTable *)(data + pc[1]))->guard);
        break;
    case REGEXP_OP_look:
        // A positive lookaround needs its body to match, a negative one what follows it.
        continues = pc[1] == REGEXP_FAIL_TARGET;
        visit(optimizer, pc[1]);
        break;
    case REGEXP_OP_input_start:
        continues = !is_past_start;
        break;
    case REGEXP_OP_line_end:
        guard_add_unit(guard, '\n');
        guard_add_unit(guard, '\r');
        guard_add_unit(guard, 0x2028);
        guard_add_unit(guard, 0x2029);
        FALLTHROUGH;
    case REGEXP_OP_input_end:
        regexp_bit_set(guard->bits, REGEXP_NEXT_IS_END);
        break;
    case REGEXP_OP_count_test: // The branch after it has the same two targets.
    case REGEXP_OP_save:
    case REGEXP_OP_save_undoably:
    case REGEXP_OP_clear:
    case REGEXP_OP_count_start:
    case REGEXP_OP_count_up:
    case REGEXP_OP_check_progress:
    case REGEXP_OP_line_start:
    case REGEXP_OP_word_boundary:
        continues = true;
        break;
    }
    if (continues)
        visit(optimizer, target + regexp_instruction_length(pc));
    return true;
}

static RegExpGuard compute_guard(
    Optimizer *optimizer, uint32_t target, bool is_past_start, uint32_t budget)
{
    RegExpGuard guard = { 0 };
    optimizer->walk++;
    optimizer->pending_count = 0;
    visit(optimizer, target);
    while (optimizer->pending_count) {
        target = optimizer->pending[--optimizer->pending_count];
        if (!budget-- || !guard_step(optimizer, target, is_past_start, &guard)) {
            memset(&guard, 0xFF, sizeof(guard));
            break;
        }
    }
    return guard;
}

static RegExpGuard fill_guard(Optimizer *optimizer, uint32_t *operand, uint32_t target)
{
    RegExpGuard guard = compute_guard(optimizer, target, false, GUARD_BUDGET);
    *operand = regexp_builder_add_guard(optimizer->builder, &guard);
    return guard;
}

static void fill_guards(Optimizer *optimizer)
{
    RegExpBuilder *builder = optimizer->builder;
    for (uint32_t next = 0; next < builder->code.count && !builder->error;) {
        uint32_t *pc = builder->code.items + next;
        next += regexp_instruction_length(pc);
        if (pc[0] == REGEXP_OP_branch) {
            fill_guard(optimizer, &pc[2], pc[1]);
            fill_guard(optimizer, &pc[4], pc[3]);
        } else if (pc[0] == REGEXP_OP_lazy) {
            fill_guard(optimizer, &pc[2], next);
        } else if (pc[0] == REGEXP_OP_greedy) {
            RegExpGuard follower = fill_guard(optimizer, &pc[2], next);
            RegExpGuard given_back = { 0 };
            guard_add_set(&given_back, builder->data.items + pc[1]);
            if (pc[3] == pc[4] || !guards_overlap(&follower, &given_back))
                pc[0] = REGEXP_OP_possessive;
        }
    }
}

static const uint32_t *skip_saves(const uint32_t *pc, bool skips_word_boundaries)
{
    while (pc[0] == REGEXP_OP_save || pc[0] == REGEXP_OP_save_undoably
        || (skips_word_boundaries && pc[0] == REGEXP_OP_word_boundary))
        pc += regexp_instruction_length(pc);
    return pc;
}

// Starting later in an unbounded run only retries places at which the run could already end.
static uint32_t find_leading_run(const uint32_t *entry)
{
    const uint32_t *pc = skip_saves(entry, false);
    bool is_run = pc[0] == REGEXP_OP_greedy || pc[0] == REGEXP_OP_possessive;
    if ((is_run && pc[4] >= INT32_MAX) || (pc[0] == REGEXP_OP_lazy && pc[3] >= INT32_MAX))
        return pc[1];
    return REGEXP_NONE;
}

static bool find_prefix(RegExpBuilder *builder, const uint32_t *entry)
{
    RegExpProgram *header = builder->header;
    const uint32_t *pc = skip_saves(entry, true);
    if (pc[0] == REGEXP_OP_literal) {
        header->prefix = pc[1];
        header->prefix_length = pc[2];
    } else if (pc[0] == REGEXP_OP_unit) {
        uint16_t *unit = regexp_builder_add_data(builder, sizeof(uint16_t), &header->prefix);
        if (unit)
            *unit = (uint16_t)pc[1];
        header->prefix_length = 1;
    } else {
        return false;
    }
    header->is_literal = pc == entry && pc[regexp_instruction_length(pc)] == REGEXP_OP_match;
    return true;
}

static RegExpSearch choose_search(Optimizer *optimizer)
{
    RegExpProgram *header = optimizer->builder->header;
    if (header->flags & REGEXP_STICKY)
        return REGEXP_SEARCH_STICKY;
    if (find_prefix(optimizer->builder, optimizer->builder->code.items + REGEXP_ENTRY_TARGET))
        return REGEXP_SEARCH_PREFIX;
    header->start_guard = compute_guard(optimizer, REGEXP_ENTRY_TARGET, true, START_BUDGET);
    bool accepts_any = guards_overlap(&header->start_guard, &header->start_guard);
    return accepts_any ? REGEXP_SEARCH_GUARD : REGEXP_SEARCH_ANCHORED;
}

void regexp_optimize(RegExpBuilder *builder, bool has_backreferences)
{
    uint32_t *scratch = calloc(builder->code.count, 2 * sizeof(uint32_t));
    if (!scratch) {
        builder->error = regexp_error_out_of_memory;
        return;
    }
    Optimizer optimizer = { builder, .visits = scratch, .pending = scratch + builder->code.count };
    fill_guards(&optimizer);
    builder->header->search = (uint8_t)choose_search(&optimizer);
    if (regexp_program_scans(builder->header))
        memset(&builder->header->opening_guard, 0xFF, sizeof(RegExpGuard));
    else
        builder->header->opening_guard
            = compute_guard(&optimizer, REGEXP_ENTRY_TARGET, false, START_BUDGET);
    builder->header->leading_run = has_backreferences
        ? REGEXP_NONE
        : find_leading_run(builder->code.items + REGEXP_ENTRY_TARGET);
    free(scratch);
}
