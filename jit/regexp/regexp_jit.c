// Emits the entry, the calls to C and the exits, and owns the finished code.
#include "jit/regexp/regexp_jit.h"

#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "jit/regexp/emitter.h"

// Larger programs would gain too little for the size of their code.
enum { MAX_PROGRAM_BYTES = 256 * 1024 };

typedef struct OwnedCode {
    RegExpMachineCode code;
    CodeAllocator *allocator;
    Arena tables;
} OwnedCode;

static uint32_t size_of_locals(const RegExpEmitter *jit)
{
    return offsetof(RegExpLocals, registers) + jit->program->register_count * sizeof(uint32_t);
}

void emit_call_for_position(
    RegExpEmitter *jit, const void *function, const MasmOperand arguments[4])
{
    MacroAssembler *masm = &jit->masm;
    for (RegExpVariable name = 0; name < VARIABLE_COUNT; name++) {
        if (!reg_is_preserved_by_c(variable(name)))
            masm_store_pointer(masm, LOCAL(variables[name]), variable(name));
    }
    masm_set_arguments(masm, arguments, 4);
    masm_call_address(masm, function);
    masm_move32(masm, REG_POSITION, REG_RESULT);
    for (RegExpVariable name = 0; name < VARIABLE_COUNT; name++) {
        if (!reg_is_preserved_by_c(variable(name)))
            masm_load_pointer(masm, variable(name), LOCAL(variables[name]));
    }
}

static void emit_entry(RegExpEmitter *jit)
{
    MacroAssembler *masm = &jit->masm;
    masm_enter_from_c(masm, size_of_locals(jit));
    masm_store_pointer(masm, LOCAL(call), REG_ARGUMENT0);
    masm_move(masm, REG_SPARE, REG_ARGUMENT0);
    masm_load32(masm, variable(VARIABLE_LENGTH), CALL_FIELD(REG_SPARE, input.length));
    masm_load_pointer(masm, variable(VARIABLE_STACK_END), CALL_FIELD(REG_SPARE, stack_end));
    masm_load_pointer(masm, REG_CHARACTERS, CALL_FIELD(REG_SPARE, input.data));
    masm_load32(masm, REG_POSITION, CALL_FIELD(REG_SPARE, start));
    masm_load_pointer(masm, REG_TOP, CALL_FIELD(REG_SPARE, stack));
    masm_load_pointer(masm, REG_UNIT, CALL_FIELD(REG_SPARE, poll_word));
    masm_store_pointer(masm, LOCAL(poll_word), REG_UNIT);
    // The bottom frame is never popped.
    jump_list_add(&jit->next_attempt, masm_move_label_address(masm, REG_UNIT));
    masm_store_pointer(masm, FRAME_FIELD(resume), REG_UNIT);
    masm_add_pointer(masm, REG_TOP, REG_TOP, immediate(sizeof(RegExpMachineFrame)));
    _Static_assert(REGEXP_NONE == UINT32_MAX, "a word of ones unsets the registers in it");
    for (uint32_t index = 2; index < 2 * jit->program->group_count;
         index += sizeof(void *) / sizeof(uint32_t))
        masm_store_pointer(masm, LOCAL_REGISTER(index), immediate(-1));
}

static void emit_exit(RegExpEmitter *jit, RegExpExit exit)
{
    masm_move32(&jit->masm, REG_RESULT, immediate(exit));
    masm_return_to_c(&jit->masm, size_of_locals(jit));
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
