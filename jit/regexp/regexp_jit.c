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
