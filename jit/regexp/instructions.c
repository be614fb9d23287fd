// Emits the machine code for each instruction of a program.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "jit/regexp/emitter.h"
#include "runtime/regexp/backreference.h"

enum { FRAME_SIZE = sizeof(RegExpMachineFrame), MAX_UNROLLED_RUN = 8, MAX_LINEAR_CASES = 4 };

static const RegExpCaseTable *case_table_at(const RegExpEmitter *jit, uint32_t offset)
{
    return (const RegExpCaseTable *)(jit->data + offset);
}

static void send_to(RegExpEmitter *jit, Jump jump, uint32_t target)
{
    jump_list_add(&jit->sites[target].incoming, jump);
}

static Jump emit_branch_at_edge(RegExpEmitter *jit, bool is_start)
{
    return is_start ? masm_branch32(&jit->masm, IF_EQUAL, REG_POSITION, immediate(0))
                    : emit_branch_on_position(jit, IF_EQUAL, VARIABLE_LENGTH);
}

// Jumps if there is no unit on that side, and otherwise loads it.
static Jump emit_load_neighbor(RegExpEmitter *jit, bool is_before)
{
    Jump none = emit_branch_at_edge(jit, is_before);
    emit_load_unit(jit, is_before ? -1 : 0);
    return none;
}

static void emit_read_or_fail(RegExpEmitter *jit, bool is_backward)
{
    FAIL_IF(emit_branch_at_edge(jit, is_backward));
    if (is_backward)
        emit_read_character_backward(jit);
    else
        emit_read_character(jit);
}

// Backtrack frames

// The caller fills in the frame's fields and then calls emit_end_push.
static void emit_begin_push(RegExpEmitter *jit, JumpList *resumes)
{
    MacroAssembler *masm = &jit->masm;
    jump_list_add(&jit->stack_full,
        masm_branch_pointer(masm, IF_ABOVE_OR_EQUAL, REG_TOP, variable(VARIABLE_STACK_END)));
    jump_list_add(resumes, masm_move_label_address(masm, REG_SPARE));
    masm_store_pointer(masm, FRAME_FIELD(resume), REG_SPARE);
}

static void emit_end_push(RegExpEmitter *jit)
{
    masm_add_pointer(&jit->masm, REG_TOP, REG_TOP, immediate(FRAME_SIZE));
    jit->fail = &jit->backtrack;
}

static bool is_run(const uint32_t *pc)
{
    return pc[0] == REGEXP_OP_greedy || pc[0] == REGEXP_OP_lazy;
}

void emit_push_choice(RegExpEmitter *jit, const uint32_t *pc)
{
    emit_begin_push(jit, &site_of(jit, pc)->resumes);
    masm_store32(&jit->masm, FRAME_FIELD(position), REG_POSITION);
    if (is_run(pc))
        masm_store32(&jit->masm, FRAME_FIELD(extra), variable(VARIABLE_EXTENT));
    emit_end_push(jit);
}

// Leaves the register's value in REG_UNIT.
static void emit_push_undo(RegExpEmitter *jit, uint32_t index)
{
    emit_begin_push(jit, &jit->undo[index]);
    masm_load32(&jit->masm, REG_UNIT, LOCAL_REGISTER(index));
    masm_store32(&jit->masm, FRAME_FIELD(position), REG_UNIT);
    emit_end_push(jit);
}

static void emit_resume_newest(RegExpEmitter *jit)
{
    masm_jump_through(&jit->masm,
        address_at(REG_TOP, (int32_t)offsetof(RegExpMachineFrame, resume) - FRAME_SIZE));
}

static void emit_pop(RegExpEmitter *jit, JumpList *resumes)
{
    masm_link_list_here(&jit->masm, resumes);
    masm_sub_pointer(&jit->masm, REG_TOP, REG_TOP, immediate(FRAME_SIZE));
    masm_load32(&jit->masm, REG_POSITION, FRAME_FIELD(position));
}

static void emit_resume_choice(RegExpEmitter *jit, const uint32_t *pc)
{
    MacroAssembler *masm = &jit->masm;
    emit_pop(jit, &site_of(jit, pc)->resumes);
    emit_poll(jit);
    if (is_run(pc)) {
        masm_load32(masm, variable(VARIABLE_EXTENT), FRAME_FIELD(extra));
        masm_jump_to(masm, site_of(jit, pc)->retry);
    } else {
        masm_jump_to(masm, jit->sites[pc[0] == REGEXP_OP_look ? pc[1] : pc[3]].label);
    }
}

void emit_backtracking(RegExpEmitter *jit)
{
    jit->sites[REGEXP_FAIL_TARGET].label = masm_label(&jit->masm);
    masm_link_list_here(&jit->masm, &jit->backtrack);
    emit_resume_newest(jit);
    for (uint32_t offset = 0; offset < jit->program->code_length; offset++) {
        RegExpSite *site = &jit->sites[offset];
        masm_link_list_to(&jit->masm, &site->incoming, site->label);
        if (!jump_list_is_empty(&site->resumes))
            emit_resume_choice(jit, jit->program->code + offset);
    }
    for (uint32_t index = 0; index < jit->program->register_count; index++) {
        if (jump_list_is_empty(&jit->undo[index]))
            continue;
        emit_pop(jit, &jit->undo[index]);
        masm_store32(&jit->masm, LOCAL_REGISTER(index), REG_POSITION);
        emit_resume_newest(jit);
    }
}

// Sequences of fixed length, which share one check against the end of the input

static uint32_t fixed_length_of(const RegExpEmitter *jit, const uint32_t *pc)
{
    if ((pc[0] == REGEXP_OP_possessive || pc[0] == REGEXP_OP_set)
        && set_may_take_pair(jit, set_at(jit, pc[1])))
        return 0;
    if (pc[0] == REGEXP_OP_possessive)
        return pc[3] == pc[4] && pc[3] <= MAX_UNROLLED_RUN ? pc[3] : 0;
    if (pc[0] == REGEXP_OP_literal)
        return pc[2];
    return pc[0] == REGEXP_OP_unit || pc[0] == REGEXP_OP_set;
}

// Compares up to four bytes at a time.
static void emit_literal(RegExpEmitter *jit, const uint16_t *units, uint32_t length, int32_t offset)
{
    if (!jit->is_wide && !text_fits_latin1(text_from_utf16(units, length))) {
        FAIL_IF(masm_jump(&jit->masm));
        return;
    }
    for (uint32_t done = 0, count; done < length; done += count) {
        uint32_t bytes = (SKIPJACK_UNALIGNED_LOADS_ARE_FAST ? length - done : 1) << jit->is_wide;
        Width width = bytes >= 4 ? WIDTH_32 : bytes >= 2 ? WIDTH_16 : WIDTH_8;
        count = (1u << width) >> jit->is_wide;
        uint32_t expected = 0; // Every target is little-endian.
        text_copy(&expected, jit->is_wide, text_from_utf16(units + done, count));
        FAIL_IF(masm_branch(&jit->masm, IF_NOT_EQUAL, width,
            unit_address(jit, REG_POSITION, offset + (int32_t)done),
            MASM_OPERAND(immediate(expected))));
    }
}

static void emit_fixed_instruction(RegExpEmitter *jit, const uint32_t *pc, int32_t offset)
{
    if (pc[0] == REGEXP_OP_save) {
        masm_add32(&jit->masm, REG_UNIT, REG_POSITION, immediate(offset));
        masm_store32(&jit->masm, LOCAL_REGISTER(pc[1]), REG_UNIT);
    } else if (pc[0] == REGEXP_OP_unit) {
        emit_literal(jit, &(uint16_t) { (uint16_t)pc[1] }, 1, offset);
    } else if (pc[0] == REGEXP_OP_literal) {
        emit_literal(jit, (const uint16_t *)(jit->data + pc[1]), pc[2], offset);
    } else {
        for (uint32_t i = 0; i < fixed_length_of(jit, pc); i++) {
            emit_load_unit(jit, offset + (int32_t)i);
            FAIL_IF(emit_set_test(jit, set_at(jit, pc[1]), false));
        }
    }
}

// Returns the instruction after the sequence.
static const uint32_t *emit_fixed_sequence(RegExpEmitter *jit, const uint32_t *pc)
{
    const uint32_t *end = pc;
    uint32_t length = 0;
    do {
        length += fixed_length_of(jit, end);
        end += regexp_instruction_length(end);
    } while (
        !site_of(jit, end)->is_target && (fixed_length_of(jit, end) || end[0] == REGEXP_OP_save));
    masm_add32(&jit->masm, REG_UNIT, REG_POSITION, immediate(length));
    FAIL_IF(masm_branch32(&jit->masm, IF_ABOVE, REG_UNIT, variable(VARIABLE_LENGTH)));
    for (uint32_t offset = 0; pc < end; pc += regexp_instruction_length(pc)) {
        emit_fixed_instruction(jit, pc, (int32_t)offset);
        offset += fixed_length_of(jit, pc);
    }
    emit_advance(jit, (int32_t)length);
    return end;
}

// Choices

static bool guards_share_character(const RegExpEmitter *jit, const uint32_t *a, const uint32_t *b)
{
    for (uint32_t i = 0; i < REGEXP_LATIN1_WORDS; i++) {
        if (a[i] & b[i])
            return true;
    }
    return jit->is_wide && regexp_bit_test(a, REGEXP_NEXT_IS_WIDE)
        && regexp_bit_test(b, REGEXP_NEXT_IS_WIDE);
}

static void emit_branch(RegExpEmitter *jit, const uint32_t *pc)
{
    MacroAssembler *masm = &jit->masm;
    const uint32_t *first = jit->data + pc[2], *second = jit->data + pc[4];
    bool falls_into_first = jit->program->code + pc[1] == pc + REGEXP_LENGTH_branch;
    Jump at_end = emit_branch_on_position(jit, IF_EQUAL, VARIABLE_LENGTH);
    bool needs_push_at_end = false;
    if (!regexp_bit_test(first, REGEXP_NEXT_IS_END))
        send_to(jit, at_end, pc[3]);
    else if (!regexp_bit_test(second, REGEXP_NEXT_IS_END))
        send_to(jit, at_end, pc[1]);
    else
        needs_push_at_end = true;
    emit_load_unit(jit, 0);
    send_to(jit, emit_guard_test(jit, first, false), pc[3]);
    send_to(jit, emit_branch_if_low_byte_fails(jit, (const RegExpGuard *)first), pc[3]);
    if (needs_push_at_end || guards_share_character(jit, first, second)) {
        send_to(jit, emit_guard_test(jit, second, false), pc[1]);
        if (needs_push_at_end)
            masm_link_here(masm, at_end);
        emit_push_choice(jit, pc);
    }
    if (!falls_into_first)
        send_to(jit, masm_jump(masm), pc[1]);
}

// A binary search for REG_UNIT.
static void emit_case_search(RegExpEmitter *jit, const RegExpCase *cases, uint32_t count)
{
    MacroAssembler *masm = &jit->masm;
    while (count > MAX_LINEAR_CASES) {
        uint32_t half = count / 2;
        Jump above
            = masm_branch32(masm, IF_ABOVE_OR_EQUAL, REG_UNIT, immediate(cases[half].character));
        emit_case_search(jit, cases, half);
        masm_link_here(masm, above);
        cases += half;
        count -= half;
    }
    for (uint32_t i = 0; i < count; i++)
        send_to(jit, masm_branch32(masm, IF_EQUAL, REG_UNIT, immediate(cases[i].character)),
            cases[i].target);
    FAIL_IF(masm_jump(masm));
}

static void emit_dispatch(RegExpEmitter *jit, const RegExpCaseTable *table, bool is_backward)
{
    emit_read_or_fail(jit, is_backward);
    uint32_t count = table->count;
    while (count && table->cases[count - 1].character > largest_character(jit))
        count--;
    emit_case_search(jit, table->cases, count);
}

// Leaving a lookaround drops all of its frames, so its groups get their undo records beforehand.
static void emit_look(RegExpEmitter *jit, const uint32_t *look)
{
    if (jit->look_depth >= MAX_LOOK_DEPTH) {
        masm_fail(&jit->masm);
        return;
    }
    emit_poll(jit);
    const uint32_t *pc = look;
    for (uint32_t depth = 1; depth;) {
        pc += regexp_instruction_length(pc);
        depth += pc[0] == REGEXP_OP_look;
        depth -= pc[0] == REGEXP_OP_look_accept || pc[0] == REGEXP_OP_look_reject;
        if (pc[0] == REGEXP_OP_save_undoably && pc[1] < 2 * jit->program->group_count)
            emit_push_undo(jit, pc[1]);
    }
    masm_store_pointer(&jit->masm, LOCAL(barriers[jit->look_depth]), REG_TOP);
    jit->look_depth++;
    emit_push_choice(jit, look);
}

static void emit_leave_look(RegExpEmitter *jit, bool accepts)
{
    jit->look_depth--;
    masm_load_pointer(&jit->masm, REG_TOP, LOCAL(barriers[jit->look_depth]));
    if (accepts)
        masm_load32(&jit->masm, REG_POSITION, FRAME_FIELD(position));
    else
        FAIL_IF(masm_jump(&jit->masm));
}

// Registers

static void emit_clear(RegExpEmitter *jit, uint32_t first, uint32_t count)
{
    for (uint32_t index = first; index < first + count; index++) {
        Jump is_unset
            = masm_branch32(&jit->masm, IF_EQUAL, LOCAL_REGISTER(index), immediate(REGEXP_NONE));
        emit_push_undo(jit, index);
        masm_store32(&jit->masm, LOCAL_REGISTER(index), immediate(REGEXP_NONE));
        masm_link_here(&jit->masm, is_unset);
    }
}

static Jump emit_branch_on_count(
    RegExpEmitter *jit, Condition condition, uint32_t index, uint32_t count)
{
    return masm_branch32(&jit->masm, condition, LOCAL_REGISTER(index), immediate(count));
}

static void emit_check_progress(RegExpEmitter *jit, const uint32_t *pc)
{
    Jump is_required = pc[3] ? emit_branch_on_count(jit, IF_BELOW, pc[2], pc[3]) : (Jump) { 0 };
    FAIL_IF(masm_branch32(&jit->masm, IF_EQUAL, REG_POSITION, LOCAL_REGISTER(pc[1])));
    masm_link_here(&jit->masm, is_required);
}

static void emit_backreference_call(RegExpEmitter *jit, const uint32_t *pc)
{
    MacroAssembler *masm = &jit->masm;
    emit_poll(jit);
    _Static_assert(!offsetof(RegExpMachineCall, input), "the call stands for its input");
    masm_load_pointer(masm, REG_UNIT, LOCAL(call));
    masm_lea(masm, REG_SPARE, LOCAL_REGISTER(pc[1]));
    emit_call_for_position(jit, backreference_match,
        (MasmOperand[]) { MASM_OPERAND(REG_UNIT), MASM_OPERAND(REG_SPARE),
            MASM_OPERAND(REG_POSITION),
            MASM_OPERAND(immediate(backreference_mode(jit->program, pc))) });
    FAIL_IF(masm_branch32(masm, IF_EQUAL, REG_POSITION, immediate(REGEXP_NONE)));
}

// Forward, and heeding case.
static void emit_plain_backreference(RegExpEmitter *jit, uint32_t index)
{
    MacroAssembler *masm = &jit->masm;
    Jump is_unset = emit_branch_on_count(jit, IF_EQUAL, index + 1, REGEXP_NONE);
    masm_load32(masm, REG_SPARE, LOCAL_REGISTER(index));
    Label loop = masm_label(masm);
    // An unset start is above any end.
    Jump done = masm_branch32(masm, IF_ABOVE_OR_EQUAL, REG_SPARE, LOCAL_REGISTER(index + 1));
    FAIL_IF(emit_branch_on_position(jit, IF_EQUAL, VARIABLE_LENGTH));
    emit_load_unit(jit, 0);
    FAIL_IF(masm_branch(masm, IF_NOT_EQUAL, unit_width(jit), unit_address(jit, REG_SPARE, 0),
        MASM_OPERAND(REG_UNIT)));
    masm_add32(masm, REG_SPARE, REG_SPARE, immediate(1));
    emit_advance(jit, 1);
    masm_jump_to(masm, loop);
    masm_link_here(masm, done);
    if (jit->has_pairs) {
        is_unset = jump_join(is_unset, emit_branch_unless_within_pair(jit));
        FAIL_IF(masm_jump(masm));
    }
    masm_link_here(masm, is_unset);
}

// Assertions

static void emit_line_edge(RegExpEmitter *jit, bool is_start)
{
    Jump at_edge = emit_load_neighbor(jit, is_start);
    FAIL_IF(emit_line_terminator_test(jit, false));
    masm_link_here(&jit->masm, at_edge);
}

static void emit_expect_word_next(RegExpEmitter *jit, bool folds_case, bool expected)
{
    Jump at_end = emit_load_neighbor(jit, false);
    FAIL_IF(emit_word_test(jit, folds_case, !expected));
    if (expected)
        FAIL_IF(at_end);
    else
        masm_link_here(&jit->masm, at_end);
}

static void emit_word_boundary(RegExpEmitter *jit, bool is_negated, bool folds_case)
{
    Jump no_word_before = emit_load_neighbor(jit, true);
    no_word_before = jump_join(no_word_before, emit_word_test(jit, folds_case, false));
    emit_expect_word_next(jit, folds_case, is_negated);
    Jump done = masm_jump(&jit->masm);
    masm_link_here(&jit->masm, no_word_before);
    emit_expect_word_next(jit, folds_case, !is_negated);
    masm_link_here(&jit->masm, done);
}

// Dispatch

static void emit_instruction(RegExpEmitter *jit, const uint32_t *pc)
{
    MacroAssembler *masm = &jit->masm;
    switch ((RegExpOpcode)pc[0]) {
    case REGEXP_OP_fail:
    case REGEXP_OP_unit:
    case REGEXP_OP_literal:
        UNREACHABLE();
    case REGEXP_OP_match: // It is last, and the caller's code follows.
        break;
    case REGEXP_OP_set:
    case REGEXP_OP_set_backward:
        emit_read_or_fail(jit, pc[0] == REGEXP_OP_set_backward);
        FAIL_IF(emit_set_test(jit, set_at(jit, pc[1]), false));
        break;
    case REGEXP_OP_possessive:
    case REGEXP_OP_greedy:
    case REGEXP_OP_lazy:
        emit_run(jit, pc);
        break;
    case REGEXP_OP_jump:
        send_to(jit, masm_jump(masm), pc[1]);
        break;
    case REGEXP_OP_branch:
        emit_branch(jit, pc);
        break;
    case REGEXP_OP_dispatch:
        emit_dispatch(jit, case_table_at(jit, pc[1]), pc[2]);
        break;
    case REGEXP_OP_save_undoably:
        emit_push_undo(jit, pc[1]);
        FALLTHROUGH;
    case REGEXP_OP_save:
        masm_store32(masm, LOCAL_REGISTER(pc[1]), REG_POSITION);
        break;
    case REGEXP_OP_clear:
        emit_clear(jit, pc[1], pc[2]);
        break;
    case REGEXP_OP_count_start:
        emit_push_undo(jit, pc[1]);
        masm_store32(masm, LOCAL_REGISTER(pc[1]), immediate(0));
        break;
    case REGEXP_OP_count_up:
        emit_push_undo(jit, pc[1]);
        masm_add32_to_memory(masm, LOCAL_REGISTER(pc[1]), immediate(1));
        break;
    case REGEXP_OP_count_test:
        send_to(jit, emit_branch_on_count(jit, IF_BELOW, pc[1], pc[2]), pc[4]);
        send_to(jit, emit_branch_on_count(jit, IF_ABOVE_OR_EQUAL, pc[1], pc[3]), pc[5]);
        break;
    case REGEXP_OP_check_progress:
        emit_check_progress(jit, pc);
        break;
    case REGEXP_OP_look:
        emit_look(jit, pc);
        break;
    case REGEXP_OP_look_accept:
    case REGEXP_OP_look_reject:
        emit_leave_look(jit, pc[0] == REGEXP_OP_look_accept);
        break;
    case REGEXP_OP_backreference:
        if (pc[2] || pc[3])
            emit_backreference_call(jit, pc);
        else
            emit_plain_backreference(jit, pc[1]);
        break;
    case REGEXP_OP_input_start:
        FAIL_IF(masm_branch32(masm, IF_NOT_EQUAL, REG_POSITION, immediate(0)));
        break;
    case REGEXP_OP_input_end:
        FAIL_IF(emit_branch_on_position(jit, IF_NOT_EQUAL, VARIABLE_LENGTH));
        break;
    case REGEXP_OP_line_start:
    case REGEXP_OP_line_end:
        emit_line_edge(jit, pc[0] == REGEXP_OP_line_start);
        break;
    case REGEXP_OP_word_boundary:
        emit_word_boundary(jit, pc[1], pc[2]);
        break;
    }
}

static void mark_targets(RegExpEmitter *jit, const uint32_t *pc, const uint32_t *end)
{
    // The targets of a `count_test` are those of the branch after it.
    for (; pc < end; pc += regexp_instruction_length(pc)) {
        if (pc[0] == REGEXP_OP_jump || pc[0] == REGEXP_OP_branch || pc[0] == REGEXP_OP_look)
            jit->sites[pc[1]].is_target = true;
        if (pc[0] == REGEXP_OP_branch)
            jit->sites[pc[3]].is_target = true;
        if (pc[0] != REGEXP_OP_dispatch)
            continue;
        const RegExpCaseTable *table = case_table_at(jit, pc[1]);
        for (uint32_t i = 0; i < table->count; i++)
            jit->sites[table->cases[i].target].is_target = true;
    }
}

void emit_instructions(RegExpEmitter *jit)
{
    const uint32_t *pc = jit->program->code + REGEXP_ENTRY_TARGET;
    const uint32_t *end = jit->program->code + jit->program->code_length;
    mark_targets(jit, pc, end);
    jit->fail = &jit->next_attempt;
    while (pc < end && !masm_has_failed(&jit->masm)) {
        RegExpSite *site = site_of(jit, pc);
        site->label = masm_label(&jit->masm);
        if (site->is_target)
            jit->fail = &jit->backtrack;
        if (fixed_length_of(jit, pc)) {
            pc = emit_fixed_sequence(jit, pc);
        } else {
            emit_instruction(jit, pc);
            pc += regexp_instruction_length(pc);
        }
    }
}

#endif
