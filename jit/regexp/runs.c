// Emits the loops that repeat one set of characters.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "jit/regexp/emitter.h"

// Advances while the position is below the variable and its unit is in the set.
static void emit_consume_units(RegExpEmitter *jit, const RegExpSet *set, RegExpVariable limit)
{
    MacroAssembler *masm = &jit->masm;
    if (!jit->is_wide && set->latin1_gap == REGEXP_NO_GAP) {
        masm_move32(masm, REG_POSITION, variable(limit));
        return;
    }
    TextProfile ending = { .length = 1 };
    profile_allow_set(jit, &ending, set, false, 1);
    Jump is_short;
    if (limit == VARIABLE_LENGTH && try_emit_filter(jit, &ending, &is_short))
        masm_link_here(masm, is_short);
    Jump empty = emit_branch_on_position(jit, IF_ABOVE_OR_EQUAL, limit);
    Label loop = masm_label(masm);
    emit_load_unit(jit, 0);
    Jump ended = emit_set_test(jit, set, false);
    emit_advance(jit, 1);
    if (set_test_is_slow(jit, set)) // Other runs are too quick to pay for it.
        emit_poll(jit);
    masm_link_to(masm, emit_branch_on_position(jit, IF_BELOW, limit), loop);
    masm_link_here(masm, jump_join(empty, ended));
}

// Advances over at most so many of the set's characters, and leaves in VARIABLE_LIMIT how many more
// it could have taken.
static void emit_consume_characters(RegExpEmitter *jit, const RegExpSet *set, uint32_t most)
{
    MacroAssembler *masm = &jit->masm;
    Reg left = variable(VARIABLE_LIMIT);
    masm_move32(masm, left, immediate(most));
    Label loop = masm_label(masm);
    Jump done = emit_branch_on_position(jit, IF_EQUAL, VARIABLE_LENGTH);
    emit_read_character(jit);
    Jump is_other = emit_set_test(jit, set, false);
    emit_poll(jit);
    masm_link_to(masm, masm_branch_sub32(masm, IF_NOT_ZERO, left, left, immediate(1)), loop);
    done = jump_join(done, masm_jump(masm));
    masm_link_here(masm, is_other);
    emit_unread_character(jit);
    masm_link_here(masm, done);
}

void emit_consume_run(RegExpEmitter *jit, const RegExpSet *set)
{
    if (set_share_of_surrogates(jit, set) == SURROGATES_SOME)
        emit_consume_characters(jit, set, INT32_MAX);
    else
        emit_consume_units(jit, set, VARIABLE_LENGTH);
}

// Leaves in VARIABLE_EXTENT where the shortest would end.
static void emit_longest_run(RegExpEmitter *jit, const uint32_t *pc)
{
    MacroAssembler *masm = &jit->masm;
    const RegExpSet *set = set_at(jit, pc[1]);
    uint32_t min = pc[3], max = pc[4];
    bool counts_units = !set_may_take_pair(jit, set);
    if (min && !counts_units) {
        emit_consume_characters(jit, set, min);
        FAIL_IF(masm_branch32(masm, IF_NOT_EQUAL, variable(VARIABLE_LIMIT), immediate(0)));
    }
    masm_add32(masm, variable(VARIABLE_EXTENT), REG_POSITION, immediate(counts_units ? min : 0));
    if (max >= INT32_MAX) {
        emit_consume_run(jit, set);
    } else if (counts_units) {
        emit_limit(jit, VARIABLE_LIMIT, max);
        emit_consume_units(jit, set, VARIABLE_LIMIT);
    } else if (max > min) {
        emit_consume_characters(jit, set, max - min);
    }
    if (min && counts_units)
        FAIL_IF(emit_branch_on_position(jit, IF_BELOW, VARIABLE_EXTENT));
}

// Goes back to the run's `retry` unless what comes next passes its guard.
static void emit_run_guard(RegExpEmitter *jit, const uint32_t *pc)
{
    MacroAssembler *masm = &jit->masm;
    const uint32_t *guard = jit->data + pc[2];
    Label retry = site_of(jit, pc)->retry;
    Jump at_end = emit_branch_on_position(jit, IF_EQUAL, VARIABLE_LENGTH);
    emit_load_unit(jit, 0);
    masm_link_to(masm, emit_guard_test(jit, guard, false), retry);
    masm_link_to(
        masm, at_end, regexp_bit_test(guard, REGEXP_NEXT_IS_END) ? masm_label(masm) : retry);
}

// VARIABLE_EXTENT is the position of the last try, or for a lazy run that may take pairs, how many
// more characters it may take.
static Jump emit_branch_if_last_try(RegExpEmitter *jit, bool is_counted)
{
    return is_counted ? masm_branch32(&jit->masm, IF_EQUAL, variable(VARIABLE_EXTENT), immediate(0))
                      : emit_branch_on_position(jit, IF_EQUAL, VARIABLE_EXTENT);
}

static void emit_lengthen(RegExpEmitter *jit, const RegExpSet *set)
{
    if (set_may_take_pair(jit, set)) {
        FAIL_IF(emit_branch_on_position(jit, IF_EQUAL, VARIABLE_LENGTH));
        masm_sub32(&jit->masm, variable(VARIABLE_EXTENT), variable(VARIABLE_EXTENT), immediate(1));
        emit_read_character(jit);
    } else {
        emit_load_unit(jit, 0);
        emit_advance(jit, 1);
    }
    FAIL_IF(emit_set_test(jit, set, false));
}

void emit_run(RegExpEmitter *jit, const uint32_t *pc)
{
    MacroAssembler *masm = &jit->masm;
    const RegExpSet *set = set_at(jit, pc[1]);
    bool is_lazy = pc[0] == REGEXP_OP_lazy, takes_pairs = set_may_take_pair(jit, set);
    if (!is_lazy)
        emit_longest_run(jit, pc);
    else if (takes_pairs)
        masm_move32(masm, variable(VARIABLE_EXTENT), immediate(pc[3]));
    else
        emit_limit(jit, VARIABLE_EXTENT, pc[3]);
    if (pc[0] == REGEXP_OP_possessive)
        return;
    Jump first_try = masm_jump(masm);
    site_of(jit, pc)->retry = masm_label(masm);
    FAIL_IF(emit_branch_if_last_try(jit, is_lazy && takes_pairs));
    if (is_lazy)
        emit_lengthen(jit, set);
    else if (takes_pairs)
        emit_retreat(jit);
    else
        emit_advance(jit, -1);
    masm_link_here(masm, first_try);
    emit_run_guard(jit, pc);
    Jump is_last_try = emit_branch_if_last_try(jit, is_lazy && takes_pairs);
    emit_push_choice(jit, pc);
    masm_link_here(masm, is_last_try);
}

#endif
