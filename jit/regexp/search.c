// Emits the search for a place at which a match could start.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "jit/regexp/emitter.h"

enum {
    MIN_PLACES_FOR_SHIFT_OR = 3,
    // What a filter passes is looked at more closely, and so is the stretch after it. So text that
    // passes all too often costs little more than it would with no filter.
    STRETCH_LENGTH = 48,
    SHIFT_OR_STRIDE = 4,
};

bool try_emit_filter(RegExpEmitter *jit, const TextProfile *profile, Jump *if_short)
{
    Filter plan, *filter;
    if (!filter_plan(&plan, profile, jit->is_wide)
        || !(filter = arena_allocate(&jit->tables, sizeof(Filter))))
        return false;
    *filter = plan;
    masm_add32(&jit->masm, REG_UNIT, REG_POSITION, immediate(filter->least_length));
    *if_short = masm_branch32(&jit->masm, IF_ABOVE, REG_UNIT, variable(VARIABLE_LENGTH));
    emit_call_for_position(jit, filter->search,
        (MasmOperand[]) { MASM_OPERAND(immediate_pointer(filter)), MASM_OPERAND(REG_CHARACTERS),
            MASM_OPERAND(REG_POSITION), MASM_OPERAND(variable(VARIABLE_LENGTH)) });
    return true;
}

// Loads the places that refuse the unit at that distance. The low byte comes first.
static void emit_load_refusals(RegExpEmitter *jit, int32_t distance)
{
    masm_load8(&jit->masm, REG_UNIT, unit_address(jit, REG_POSITION, distance));
    masm_load8(&jit->masm, REG_UNIT, address_indexed(REG_SPARE, REG_UNIT, TIMES_1, 0));
}

// Takes several steps of the search below between branches. The bits above the last place keep what
// each step found. It stops before a stride that would find something or reach the limit.
static void emit_strides(RegExpEmitter *jit, const TextProfile *profile, RegExpVariable limit)
{
    MacroAssembler *masm = &jit->masm;
    Reg state = variable(VARIABLE_EXTENT), next = variable(VARIABLE_START);
    int32_t findings = ((1 << SHIFT_OR_STRIDE) - 1) << (profile->length - 1);
    Jump starts = masm_jump(masm);
    Label loop = masm_aligned_label(masm);
    masm_move32(masm, state, next);
    emit_advance(jit, SHIFT_OR_STRIDE);
    masm_link_here(masm, starts);
    masm_add32(masm, REG_UNIT, REG_POSITION, immediate(SHIFT_OR_STRIDE));
    Jump is_near_limit = masm_branch32(masm, IF_ABOVE_OR_EQUAL, REG_UNIT, variable(limit));
    // The state joins last, so that one stride need not wait for the one before.
    emit_load_refusals(jit, 0);
    masm_move32(masm, next, REG_UNIT);
    for (int32_t distance = 1; distance < SHIFT_OR_STRIDE; distance++) {
        emit_load_refusals(jit, distance);
        masm_add32(masm, next, next, next);
        masm_or32(masm, next, next, REG_UNIT);
    }
    masm_shift_left32(masm, REG_UNIT, state, immediate(SHIFT_OR_STRIDE));
    masm_or32(masm, next, next, REG_UNIT);
    masm_and32(masm, REG_UNIT, next, immediate(findings));
    masm_link_to(masm, masm_branch32(masm, IF_EQUAL, REG_UNIT, immediate(findings)), loop);
    masm_link_here(masm, is_near_limit);
}

// Baeza-Yates and Gonnet's shift-or search, which takes no branch until all the places agree. A bit
// of the state is clear if the units just passed suit the places up to that one. Jumps once they
// do, with the position past them, and falls through at the limit.
static Jump emit_shift_or(RegExpEmitter *jit, const TextProfile *profile, RegExpVariable limit)
{
    MacroAssembler *masm = &jit->masm;
    uint8_t *refused = arena_allocate(&jit->tables, sizeof(profile->allowed));
    if (!refused) {
        masm_fail(masm);
        return (Jump) { 0 };
    }
    for (size_t unit = 0; unit < sizeof(profile->allowed); unit++)
        refused[unit] = (uint8_t)(~profile->allowed[unit] & ((1 << profile->length) - 1));
    Reg state = variable(VARIABLE_EXTENT);
    masm_move32(masm, state, immediate(-1));
    masm_move(masm, REG_SPARE, immediate_pointer(refused));
    emit_strides(jit, profile, limit);
    Label loop = masm_label(masm);
    emit_load_refusals(jit, 0);
    emit_advance(jit, 1);
    masm_add32(masm, state, state, state);
    masm_or32(masm, state, state, REG_UNIT);
    Jump found = masm_branch_test32(masm, IF_ZERO, state, immediate(1 << (profile->length - 1)));
    masm_link_to(masm, emit_branch_on_position(jit, IF_BELOW, limit), loop);
    return found;
}

static void emit_scan_for_profile(RegExpEmitter *jit, const TextProfile *profile)
{
    MacroAssembler *masm = &jit->masm;
    Label next_stretch = masm_label(masm);
    Jump is_short, found;
    if (try_emit_filter(jit, profile, &is_short)) {
        jump_list_add(&jit->no_match, emit_branch_on_position(jit, IF_EQUAL, VARIABLE_LENGTH));
        masm_link_here(masm, is_short);
        emit_limit(jit, VARIABLE_LIMIT, STRETCH_LENGTH);
        found = emit_shift_or(jit, profile, VARIABLE_LIMIT);
        jump_list_add(&jit->no_match, emit_branch_on_position(jit, IF_EQUAL, VARIABLE_LENGTH));
        emit_advance(jit, 1 - (int32_t)profile->length);
        masm_jump_to(masm, next_stretch);
    } else {
        found = emit_shift_or(jit, profile, VARIABLE_LENGTH);
        jump_list_add(&jit->no_match, masm_jump(masm));
    }
    masm_link_here(masm, found);
    emit_advance(jit, -(int32_t)profile->length);
}

static void emit_scan_for_first_unit(
    RegExpEmitter *jit, const TextProfile *profile, JumpList *at_end)
{
    MacroAssembler *masm = &jit->masm;
    const RegExpProgram *program = jit->program;
    Jump is_short, passed = { 0 };
    if (profile->length && try_emit_filter(jit, profile, &is_short)) {
        jump_list_add(&jit->no_match, emit_branch_on_position(jit, IF_EQUAL, VARIABLE_LENGTH));
        passed = masm_jump(masm);
        masm_link_here(masm, is_short);
    }
    Label loop = masm_label(masm);
    emit_load_unit(jit, 0);
    Jump found = program->search == REGEXP_SEARCH_PREFIX
        ? masm_branch32(
            masm, IF_EQUAL, REG_UNIT, immediate(*(const uint16_t *)(jit->data + program->prefix)))
        : emit_guard_test(jit, program->start_guard.bits, true);
    emit_advance(jit, 1);
    masm_link_to(masm, emit_branch_on_position(jit, IF_BELOW, VARIABLE_LENGTH), loop);
    jump_list_add(at_end, masm_jump(masm));
    masm_link_here(masm, jump_join(passed, found));
}

// Advances from a position within the input to the first at which an attempt could succeed.
static void emit_scan(RegExpEmitter *jit)
{
    const RegExpProgram *program = jit->program;
    TextProfile profile;
    lookahead_compute(jit, &profile);
    bool tries_end = !profile.length && program->search == REGEXP_SEARCH_GUARD
        && regexp_bit_test(program->start_guard.bits, REGEXP_NEXT_IS_END);
    JumpList found = { 0 }, *at_end = tries_end ? &found : &jit->no_match;
    jump_list_add(at_end, emit_branch_on_position(jit, IF_EQUAL, VARIABLE_LENGTH));
    if (profile.length >= MIN_PLACES_FOR_SHIFT_OR)
        emit_scan_for_profile(jit, &profile);
    else
        emit_scan_for_first_unit(jit, &profile, at_end);
    masm_link_list_here(&jit->masm, &found);
}

Label emit_search(RegExpEmitter *jit)
{
    MacroAssembler *masm = &jit->masm;
    if (jit->has_pairs) {
        Jump is_between = emit_branch_unless_within_pair(jit);
        emit_advance(jit, -1);
        masm_link_here(masm, is_between);
    }
    Label search = { 0 };
    if (regexp_program_scans(jit->program)) {
        // The start guard does not speak for index 0.
        Jump begins = jit->program->search == REGEXP_SEARCH_GUARD
            ? masm_branch32(masm, IF_EQUAL, REG_POSITION, immediate(0))
            : (Jump) { 0 };
        search = masm_label(masm);
        emit_scan(jit);
        if (jit->has_pairs) {
            begins = jump_join(begins, emit_branch_unless_within_pair(jit));
            emit_advance(jit, 1);
            masm_jump_to(masm, search);
        }
        masm_link_here(masm, begins);
    }
    masm_move32(masm, variable(VARIABLE_START), REG_POSITION);
    return search;
}

void emit_next_attempt(RegExpEmitter *jit, Label search)
{
    MacroAssembler *masm = &jit->masm;
    const RegExpProgram *program = jit->program;
    masm_link_list_here(masm, &jit->next_attempt);
    if (!regexp_program_scans(program))
        return;
    emit_poll(jit);
    masm_move32(masm, REG_POSITION, variable(VARIABLE_START));
    if (program->leading_run != REGEXP_NONE)
        emit_consume_run(jit, set_at(jit, program->leading_run));
    emit_advance(jit, 1);
    masm_add32(masm, REG_UNIT, REG_POSITION, immediate(program->min_length));
    masm_link_to(
        masm, masm_branch32(masm, IF_BELOW_OR_EQUAL, REG_UNIT, variable(VARIABLE_LENGTH)), search);
}

#endif
