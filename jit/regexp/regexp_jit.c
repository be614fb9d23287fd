// Emits the entry, the search for a place to start and the exits, and owns the finished code.
#include "jit/regexp/regexp_jit.h"

#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "jit/regexp/emitter.h"

// Larger programs would gain too little for the size of their code.
enum { MAX_PROGRAM_BYTES = 64 * 1024 };

typedef struct OwnedCode {
    RegExpMachineCode code;
    CodeAllocator *allocator;
    Arena tables;
} OwnedCode;

#define CALL_FIELD(base, field) address_at(base, offsetof(RegExpMachineCall, field))

// A call to C loses the variables. This reloads those that outlive an attempt, but for the start.
static void emit_load_variables(RegExpEmitter *jit)
{
    MacroAssembler *masm = &jit->masm;
    masm_load_pointer(masm, REG_SPARE, LOCAL(call));
    masm_load32(masm, REG_UNIT, CALL_FIELD(REG_SPARE, length));
    emit_assign(jit, VARIABLE_LENGTH, WIDTH_32, REG_UNIT);
    masm_load_pointer(masm, REG_UNIT, CALL_FIELD(REG_SPARE, stack_end));
    emit_assign(jit, VARIABLE_STACK_END, WIDTH_POINTER, REG_UNIT);
}

static void emit_entry(RegExpEmitter *jit)
{
    MacroAssembler *masm = &jit->masm;
    masm_enter_from_c(masm, sizeof(RegExpLocals));
    masm_store_pointer(masm, LOCAL(call), REG_ARGUMENT0);
    emit_load_variables(jit);
    masm_load_pointer(masm, REG_CHARACTERS, CALL_FIELD(REG_SPARE, characters));
    masm_load32(masm, REG_POSITION, CALL_FIELD(REG_SPARE, start));
    masm_load_pointer(masm, REG_TOP, CALL_FIELD(REG_SPARE, stack));
    masm_load_pointer(masm, REG_UNIT, CALL_FIELD(REG_SPARE, poll_word));
    masm_store_pointer(masm, LOCAL(poll_word), REG_UNIT);
    // The bottom frame is never popped.
    jump_list_add(&jit->next_attempt, masm_move_label_address(masm, REG_UNIT));
    masm_store_pointer(masm, FRAME_FIELD(resume), REG_UNIT);
    masm_add_pointer(masm, REG_TOP, REG_TOP, immediate(sizeof(RegExpMachineFrame)));
    for (uint32_t index = 2; index < 2 * jit->program->group_count; index++)
        masm_store32(masm, LOCAL_REGISTER(index), immediate(REGEXP_NONE));
}

// Searching

static void emit_memchr_scan(RegExpEmitter *jit, uint16_t first_unit)
{
    MacroAssembler *masm = &jit->masm;
    masm_lea(masm, REG_UNIT, unit_address(jit, REG_POSITION, 0));
    masm_move32(masm, REG_SPARE, variable(VARIABLE_LENGTH));
    masm_sub32(masm, REG_SPARE, REG_SPARE, REG_POSITION);
    MasmOperand arguments[]
        = { MASM_OPERAND(REG_UNIT), MASM_OPERAND(immediate(first_unit)), MASM_OPERAND(REG_SPARE) };
    masm_set_arguments(masm, arguments, COUNT_OF(arguments));
    masm_call_address(masm, memchr);
    jump_list_add(&jit->no_match, masm_branch_pointer(masm, IF_EQUAL, REG_RESULT, immediate(0)));
    masm_sub_pointer(masm, REG_POSITION, REG_RESULT, REG_CHARACTERS);
    emit_load_variables(jit);
}

// What each of the first few characters of a match can be, in Latin-1.
enum { MIN_LOOKAHEAD = 3, MAX_LOOKAHEAD = 8 };

typedef struct Lookahead {
    uint32_t length;
    uint8_t allowed[256]; // By character: a bit for each place where it may stand.
    uint8_t *places; // By offset in the code: a bit for each place from which it can be reached.
} Lookahead;

static void allow_unit(Lookahead *lookahead, uint32_t unit, uint32_t places)
{
    if (unit < COUNT_OF(lookahead->allowed))
        lookahead->allowed[unit] |= (uint8_t)places;
}

static void allow_set(Lookahead *lookahead, const uint32_t *set, uint32_t places)
{
    for (uint32_t unit = 0; unit < COUNT_OF(lookahead->allowed); unit++) {
        if (regexp_bit_test(((const RegExpSet *)set)->latin1, unit))
            allow_unit(lookahead, unit, places);
    }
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
    Lookahead *lookahead, const uint32_t *set, uint32_t places, uint32_t min, uint32_t max)
{
    uint32_t within = 0, ends = 0;
    for (uint32_t count = 0; count <= MIN(max, MAX_LOOKAHEAD); count++) {
        within |= count < max ? places << count : 0;
        ends |= count >= min ? places << count : 0;
    }
    allow_set(lookahead, set, within);
    return ends;
}

// Follows one instruction from all its places at once. Returns whether another pass is needed.
static bool lookahead_step(const RegExpEmitter *jit, Lookahead *lookahead, uint32_t offset)
{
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
        for (uint32_t index = 0; index < MIN(pc[2], MAX_LOOKAHEAD); index++, places <<= 1)
            allow_unit(lookahead, ((const uint16_t *)(jit->data + pc[1]))[index], places);
        break;
    case REGEXP_OP_set:
        places = allow_run(lookahead, jit->data + pc[1], places, 1, 1);
        break;
    case REGEXP_OP_greedy:
    case REGEXP_OP_possessive:
        places = allow_run(lookahead, jit->data + pc[1], places, pc[3], pc[4]);
        break;
    case REGEXP_OP_lazy:
        places = allow_run(lookahead, jit->data + pc[1], places, 0, pc[3]);
        break;
    case REGEXP_OP_jump:
        return reach(lookahead, offset, pc[1], places);
    case REGEXP_OP_branch: {
        bool is_news = reach(lookahead, offset, pc[1], places);
        return reach(lookahead, offset, pc[3], places) || is_news;
    }
    case REGEXP_OP_dispatch:
        if (!pc[2]) {
            const RegExpCaseTable *table = (const RegExpCaseTable *)(jit->data + pc[1]);
            bool is_news = false;
            for (uint32_t index = 0; index < table->count; index++) {
                allow_unit(lookahead, table->cases[index].character, places);
                is_news |= reach(lookahead, offset, table->cases[index].target, places << 1);
            }
            return is_news;
        }
        FALLTHROUGH;
    case REGEXP_OP_match:
    case REGEXP_OP_set_backward:
    case REGEXP_OP_backreference:
    case REGEXP_OP_look:
    case REGEXP_OP_look_accept:
    case REGEXP_OP_look_reject:
        // Nothing is known from the earliest of these places on.
        lookahead->length = MIN(lookahead->length, (uint32_t)__builtin_ctz(places));
        return false;
    case REGEXP_OP_count_test: // The branch after it has the same two targets.
    case REGEXP_OP_save:
    case REGEXP_OP_save_undoably:
    case REGEXP_OP_clear:
    case REGEXP_OP_count_start:
    case REGEXP_OP_count_up:
    case REGEXP_OP_check_progress:
    case REGEXP_OP_input_start:
    case REGEXP_OP_input_end:
    case REGEXP_OP_line_start:
    case REGEXP_OP_line_end:
    case REGEXP_OP_word_boundary:
        break;
    }
    return reach(lookahead, offset, offset + regexp_instruction_length(pc), places);
}

// Returns false if it knows too little to be of use.
static bool lookahead_compute(const RegExpEmitter *jit, Lookahead *lookahead)
{
    enum { MAX_PASSES = 2 * MAX_LOOKAHEAD };
    const RegExpProgram *program = jit->program;
    *lookahead = (Lookahead) { MAX_LOOKAHEAD, .places = calloc(program->code_length + 1, 1) };
    if (!lookahead->places)
        return false;
    lookahead->places[REGEXP_ENTRY_TARGET] = 1;
    bool has_news = true;
    for (unsigned pass = 0; has_news && pass < MAX_PASSES; pass++) {
        has_news = false;
        for (uint32_t offset = REGEXP_ENTRY_TARGET; offset < program->code_length;
             offset += regexp_instruction_length(program->code + offset))
            has_news |= lookahead->places[offset] && lookahead_step(jit, lookahead, offset);
    }
    free(lookahead->places);
    return !has_news && lookahead->length >= MIN_LOOKAHEAD;
}

// Baeza-Yates and Gonnet's shift-or search, which takes no branch until all the places agree. A bit
// of the state is clear if the characters just passed suit the places up to that one.
static bool try_emit_lookahead_scan(RegExpEmitter *jit)
{
    MacroAssembler *masm = &jit->masm;
    Lookahead lookahead;
    if (jit->is_wide || !lookahead_compute(jit, &lookahead))
        return false;
    uint8_t *refused = arena_allocate(&jit->tables, sizeof(lookahead.allowed));
    if (!refused)
        return false;
    for (size_t unit = 0; unit < sizeof(lookahead.allowed); unit++)
        refused[unit] = (uint8_t)~lookahead.allowed[unit];
    _Static_assert((int)VARIABLE_EXTENT < ALLOCATABLE_VALUE_COUNT, "the state needs a register");
    Reg state = variable(VARIABLE_EXTENT).base;
    masm_move32(masm, state, immediate(-1));
    masm_move(masm, REG_SPARE, immediate_pointer(refused));
    Label loop = masm_aligned_label(masm);
    emit_load_unit(jit, 0);
    emit_advance(jit, 1);
    masm_load8(masm, REG_UNIT, address_indexed(REG_SPARE, REG_UNIT, TIMES_1, 0));
    masm_add32(masm, state, state, state);
    masm_or32(masm, state, state, REG_UNIT);
    Jump found = masm_branch_test32(masm, IF_ZERO, state, immediate(1 << (lookahead.length - 1)));
    masm_link_to(masm, emit_branch_on_position(jit, IF_BELOW, VARIABLE_LENGTH), loop);
    jump_list_add(&jit->no_match, masm_jump(masm));
    masm_link_here(masm, found);
    emit_advance(jit, -(int32_t)lookahead.length);
    return true;
}

// Advances from a position within the input to the first at which an attempt could succeed.
static void emit_scan(RegExpEmitter *jit)
{
    MacroAssembler *masm = &jit->masm;
    const RegExpProgram *program = jit->program;
    const uint16_t *prefix = program->search == REGEXP_SEARCH_PREFIX
        ? (const uint16_t *)(jit->data + program->prefix)
        : NULL;
    bool tries_end = !prefix && regexp_bit_test(program->start_guard.bits, REGEXP_NEXT_IS_END);
    JumpList found = { 0 }, *at_end = tries_end ? &found : &jit->no_match;
    jump_list_add(at_end, emit_branch_on_position(jit, IF_EQUAL, VARIABLE_LENGTH));
    if (prefix && !jit->is_wide && prefix[0] <= 0xFF) {
        emit_memchr_scan(jit, prefix[0]);
        return;
    }
    if (!prefix && !tries_end && try_emit_lookahead_scan(jit))
        return;
    Label loop = masm_label(masm);
    emit_load_unit(jit, 0);
    jump_list_add(&found,
        prefix ? masm_branch32(masm, IF_EQUAL, REG_UNIT, immediate(prefix[0]))
               : emit_guard_test(jit, program->start_guard.bits, true));
    emit_advance(jit, 1);
    masm_link_to(masm, emit_branch_on_position(jit, IF_BELOW, VARIABLE_LENGTH), loop);
    jump_list_add(at_end, masm_jump(masm));
    masm_link_list_here(masm, &found);
}

// A start within a pair is for the matcher to move back or to skip.
static void emit_begin_attempt(RegExpEmitter *jit)
{
    emit_assign(jit, VARIABLE_START, WIDTH_32, REG_POSITION);
    if (!jit->has_pairs)
        return;
    Jump at_end = emit_branch_on_position(jit, IF_EQUAL, VARIABLE_LENGTH);
    emit_load_unit(jit, 0);
    emit_leave_if_surrogate(jit);
    masm_link_here(&jit->masm, at_end);
}

// Returns the label from which to search again.
static Label emit_search(RegExpEmitter *jit)
{
    MacroAssembler *masm = &jit->masm;
    if (!regexp_program_scans(jit->program)) {
        emit_begin_attempt(jit);
        return (Label) { 0 };
    }
    if (jit->has_pairs)
        emit_begin_attempt(jit);
    // The start guard does not speak for index 0.
    Jump at_zero = jit->program->search == REGEXP_SEARCH_GUARD
        ? masm_branch32(masm, IF_EQUAL, REG_POSITION, immediate(0))
        : (Jump) { 0 };
    Label search = masm_label(masm);
    emit_scan(jit);
    masm_link_here(masm, at_zero);
    emit_begin_attempt(jit);
    return search;
}

static void emit_next_attempt(RegExpEmitter *jit, Label search)
{
    MacroAssembler *masm = &jit->masm;
    const RegExpProgram *program = jit->program;
    masm_link_list_here(masm, &jit->next_attempt);
    if (!regexp_program_scans(program))
        return;
    emit_poll(jit);
    masm_move32(masm, REG_POSITION, variable(VARIABLE_START));
    if (program->leading_run != REGEXP_NONE)
        emit_consume_run(
            jit, (const RegExpSet *)(jit->data + program->leading_run), VARIABLE_LENGTH);
    emit_advance(jit, 1);
    masm_add32(masm, REG_UNIT, REG_POSITION, immediate(program->min_length));
    masm_link_to(
        masm, masm_branch32(masm, IF_BELOW_OR_EQUAL, REG_UNIT, variable(VARIABLE_LENGTH)), search);
}

// Exits

static void emit_exit(RegExpEmitter *jit, RegExpExit exit)
{
    masm_move32(&jit->masm, REG_RESULT, immediate(exit));
    masm_return_to_c(&jit->masm, sizeof(RegExpLocals));
}

static void emit_matched(RegExpEmitter *jit)
{
    MacroAssembler *masm = &jit->masm;
    masm_load_pointer(masm, REG_SPARE, LOCAL(call));
    masm_load_pointer(masm, REG_SPARE, CALL_FIELD(REG_SPARE, registers));
    masm_store32(masm, address_at(REG_SPARE, 0), variable(VARIABLE_START));
    masm_store32(masm, address_at(REG_SPARE, sizeof(uint32_t)), REG_POSITION);
    for (uint32_t index = 2; index < 2 * jit->program->group_count; index++) {
        masm_load32(masm, REG_UNIT, LOCAL_REGISTER(index));
        masm_store32(masm, address_at(REG_SPARE, (int32_t)(index * sizeof(uint32_t))), REG_UNIT);
    }
    emit_exit(jit, REGEXP_EXIT_MATCHED);
}

static void emit_undecided(RegExpEmitter *jit, JumpList *jumps, RegExpExit exit)
{
    if (jump_list_is_empty(jumps))
        return;
    masm_link_list_here(&jit->masm, jumps);
    masm_load_pointer(&jit->masm, REG_SPARE, LOCAL(call));
    masm_store32(&jit->masm, CALL_FIELD(REG_SPARE, start), variable(VARIABLE_START));
    emit_exit(jit, exit);
}

static bool emit_program(RegExpEmitter *jit, MachineCode *memory)
{
    emit_entry(jit);
    Label search = emit_search(jit);
    emit_instructions(jit);
    if (masm_has_failed(&jit->masm))
        return false;
    emit_matched(jit);
    emit_next_attempt(jit, search);
    masm_link_list_here(&jit->masm, &jit->no_match);
    emit_exit(jit, REGEXP_EXIT_NO_MATCH);
    emit_backtracking(jit);
    emit_undecided(jit, &jit->stack_full, REGEXP_EXIT_STACK_FULL);
    emit_undecided(jit, &jit->needs_matcher, REGEXP_EXIT_NEEDS_MATCHER);
    emit_set_routines(jit);
    return masm_finish(&jit->masm, memory);
}

static void release_code(RegExpMachineCode *code)
{
    OwnedCode *owned = (OwnedCode *)code;
    code_allocator_free(owned->allocator, &owned->code.memory);
    arena_release(&owned->tables);
    free(owned);
}

RegExpMachineCode *regexp_jit_compile(
    CodeAllocator *allocator, const RegExpProgram *program, bool is_wide)
{
    if (allocator->is_refused || program->size > MAX_PROGRAM_BYTES
        || program->register_count > MAX_REGISTERS)
        return NULL;
    OwnedCode *owned = calloc(1, sizeof(OwnedCode));
    if (!owned)
        return NULL;
    RegExpEmitter jit = {
        .program = program,
        .data = regexp_program_data(program),
        .is_wide = is_wide,
        .has_pairs = is_wide && (program->flags & REGEXP_EITHER_UNICODE),
        .sites = calloc(program->code_length, sizeof(RegExpSite)),
    };
    masm_init(&jit.masm, allocator);
    bool succeeded = jit.sites && emit_program(&jit, &owned->code.memory);
    masm_release(&jit.masm);
    free(jit.sites);
    vector_release(&jit.columns);
    vector_release(&jit.routines);
    owned->code = (RegExpMachineCode) { machine_code_entry(owned->code.memory), release_code,
        owned->code.memory.size + jit.tables.reserved_bytes, owned->code.memory };
    owned->allocator = allocator;
    owned->tables = jit.tables;
    if (succeeded)
        return &owned->code;
    release_code(&owned->code);
    return NULL;
}

#else

RegExpMachineCode *regexp_jit_compile(
    CodeAllocator *allocator, const RegExpProgram *program, bool is_wide)
{
    return NULL;
}

#endif
