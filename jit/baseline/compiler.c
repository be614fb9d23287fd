// The pass over a function: finds its blocks, runs the emitters, and installs the code.
#include "jit/baseline/compiler.h"

#include "jit/baseline/baseline.h"
#include "runtime/execution/register_runs.h"

// A compilation's budget is about what compiling again would cost, and doubles each time, so all
// recompilation takes a bounded share of the time spent in deoptimizations and slow cases.
enum { BASE_BUDGET = 500, BUDGET_PER_WORD = 2, MAX_BUDGET_DOUBLINGS = 12 };

typedef void (*Emitter)(Baseline *jit, MacroAssembler *masm, Instruction *pc);

#define AS_ENTRY(name) [OP_##name] = baseline_emit_##name,
#define AS_SHARED_ENTRY(name, opcode) [OP_##opcode] = baseline_emit_##name,
static const Emitter emitters[OPCODE_COUNT] = { FOR_EACH_EMITTER(AS_ENTRY, AS_SHARED_ENTRY) };

Immediate baseline_embed(Baseline *jit, const void *cell)
{
    __auto_type cells = &jit->compiled->cells;
    if ((!cells->count || cells->items[cells->count - 1] != cell)
        && !heap_vector_push(jit->vm, cells, cell))
        masm_fail(&jit->masm);
    return immediate_pointer(cell);
}

static bool add_block(Baseline *jit, uint32_t word_offset, bool is_entry_point)
{
    Block **block = &jit->blocks[word_offset];
    if (!*block) {
        *block = arena_allocate(&jit->arena, sizeof(Block));
        if (!*block)
            return false;
        **block = (Block) { .word_offset = word_offset };
    }
    (*block)->is_entry_point |= is_entry_point;
    return true;
}

static bool find_blocks(Baseline *jit)
{
    const CodeTables *tables = jit->code->tables;
    bool has_memory = (jit->blocks = calloc(tables->word_count + 1, sizeof(Block *)));
    for (uint32_t offset = 0; has_memory && offset < tables->word_count;) {
        const Instruction *pc = instruction_at(jit->code->instructions, (int32_t)offset);
        uint32_t next = offset + opcode_formats[pc->opcode].length;
        if (opcode_has(pc->opcode, IS_ENTRY))
            has_memory = add_block(jit, offset, true);
        else if (pc->opcode == OP_suspend && (has_memory = add_block(jit, next, true)))
            jit->blocks[next]->is_resumption = true;
        for (int32_t index = 0; index < instruction_target_count(pc); index++)
            has_memory &= add_block(
                jit, offset + (uint32_t)instruction_target(jit->code, pc, index), false);
        offset = next;
    }
    return has_memory;
}

void baseline_link(Baseline *jit, Jump jumps, int32_t words)
{
    Block *block = jit->blocks[code_offset_of(jit->code, jit->pc) + (uint32_t)words];
    if (block->is_emitted) {
        masm_link_to(&jit->masm, jumps, words > 0 ? block->label : block->back_edge_label);
        return;
    }
    jump_list_add(&block->incoming, jumps);
    if (block->registers)
        registers_join(block->registers, &jit->registers);
    else if ((block->registers = arena_allocate(&jit->arena, sizeof(RegisterCache))))
        *block->registers = jit->registers;
    else
        masm_fail(&jit->masm);
}

static void begin_block(Baseline *jit, Block *block, const Instruction *pc)
{
    if (block->is_entry_point)
        jit->registers = (RegisterCache) { 0 };
    else if (block->registers && jit->is_reachable)
        registers_join(&jit->registers, block->registers);
    else if (block->registers)
        jit->registers = *block->registers;
    jit->is_reachable |= block->is_entry_point || block->registers;
    block->label = pc->opcode == OP_loop ? masm_aligned_label(&jit->masm) : masm_label(&jit->masm);
    block->back_edge_label = block->label;
    block->is_emitted = true;
    masm_link_list_to(&jit->masm, &block->incoming, block->label);
    if (pc->opcode == OP_enter || pc->opcode == OP_loop || block->is_resumption)
        baseline_count_entry_point(jit, pc);
}

static void link_taken_jumps(Baseline *jit, const Instruction *pc)
{
    // These write their destination only when they do not jump.
    bool has_destination = opcode_formats[pc->opcode].operands[2] == OPERAND_DST;
    if (!has_destination) {
        baseline_link(jit, jit->taken.jumps, pc->a);
        return;
    }
    RegisterCache registers = jit->registers;
    registers_forget(&jit->registers, pc->c, pc->c);
    baseline_link(jit, jit->taken.jumps, pc->a);
    jit->registers = registers;
}

static void emit_instruction(Baseline *jit, Instruction *pc)
{
    const unsigned deopt_bits = PROFILE_DEOPTIMIZED | PROFILE_DEOPTIMIZED_BEFORE;
    if ((pc->profile & deopt_bits) == PROFILE_DEOPTIMIZED)
        pc->profile ^= deopt_bits;
    jit->pc = pc;
    jit->clock++;
    code_map_mark(&jit->map, jit->code, pc, NULL);
    jit->profile = pc->profile & ~deopt_bits;
    jit->may_deopt = (pc->profile & deopt_bits) != deopt_bits;
    jit->slow.deopts = jit->slow.jumps = jit->taken = (JumpList) { 0 };
    jit->slow.kind = SLOW_NONE;
    jit->slow.has_rejoin = false;
    verifier_emit_step(jit);

    if (emitters[pc->opcode])
        emitters[pc->opcode](jit, &jit->masm, pc);
    else
        baseline_call_slow_path(jit, SLOW_EXPECTED);

    baseline_close_slow_case(jit);
    verifier_emit_result(jit);
    if (instruction_is_jump(pc))
        link_taken_jumps(jit, pc);
}

static void emit_function(Baseline *jit)
{
    masm_pop_return_address(&jit->masm, FRAME_FIELD(return_address));
    baseline_trace_call(jit);
    for (uint32_t offset = 0;
         offset < jit->code->tables->word_count && !masm_has_failed(&jit->masm);) {
        Instruction *pc = instruction_at(jit->code->instructions, (int32_t)offset);
        if (jit->blocks[offset])
            begin_block(jit, jit->blocks[offset], pc);
        if (jit->is_reachable)
            emit_instruction(jit, pc);
        offset += opcode_formats[pc->opcode].length;
    }
    if (!masm_has_failed(&jit->masm))
        baseline_emit_slow_cases(jit);
    verifier_emit_probe_routine(jit);
}

static void free_machine_code(Vm *vm, void *machine_code)
{
    code_allocator_free(&vm->code_allocator, machine_code);
    free(machine_code);
}

static size_t machine_code_size(void *machine_code)
{
    return ((const MachineCode *)machine_code)->size;
}

static const WeakMethods machine_code_methods
    = { .finalize = free_machine_code, .size = machine_code_size };

static void install(Baseline *jit)
{
    Vm *vm = jit->vm;
    Code *code = jit->code;
    CompiledCode *compiled = jit->compiled;
    WeakList *installed = SUBSYSTEM_STATE(baseline_code, NULL);
    MachineCode *machine = calloc(1, sizeof(MachineCode));
    if (!machine)
        return;
    if (!masm_finish(&jit->masm, machine)
        || !weak_list_add(vm, installed, compiled, &machine_code_methods, machine)) {
        free_machine_code(vm, machine);
        return;
    }
    for (uint32_t offset = 0; offset < code->tables->word_count; offset++) {
        const Block *block = jit->blocks[offset];
        if (!block || !block->is_entry_point)
            continue;
        EntryPoint point = { offset, masm_label_address(&jit->masm, block->label), NULL };
        if (block->is_resumption && jit->profiles_sites)
            point.resumption = code_entry_point_profile(
                code, instruction_at(code->instructions, (int32_t)offset));
        if (block->is_resumption && compiled->entry_points.count < PROFILE_DEOPTIMIZED)
            instruction_at(code->instructions, (int32_t)offset - OP_LENGTH_suspend)->profile
                = (uint16_t)compiled->entry_points.count;
        if (!heap_vector_push(vm, &compiled->entry_points, point))
            return;
    }
    heap_report_external(vm, machine->size);
    code_map_announce(&jit->map,
        (CodeAnnouncement) { .tier = TIER_BASELINE,
            .code = code,
            .machine = *machine,
            .reason = code->compilations ? "hot again, with newer profiles" : NULL });

    int64_t budget = vm->options.force_eager_compilation
        ? 1
        : BASE_BUDGET + (int64_t)BUDGET_PER_WORD * code->tables->word_count;
    compiled->budget = (int32_t)MIN(budget << code->compilation_count, INT32_MAX);
    HEAP_SET(compiled->code, code);
    HEAP_SET(compiled->older, code->compilations);
    code->compilation_count += code->compilation_count < MAX_BUDGET_DOUBLINGS;
    HEAP_SET(code->compilations, compiled);
    HEAP_SET(code->compiled, compiled);
    compiled->entry = machine_code_entry(*machine);
    if (!code_is_optimized(code))
        code_reset_entry(vm, code);
}

void baseline_compile(Vm *vm, Code *code)
{
    if (vm->code_allocator.is_refused)
        return;
    Baseline jit = { .vm = vm, .code = code, .compiled = HEAP_NEW(CompiledCode) };
    jit.verifier = vm->options.verify_jit ? verifier_of(vm) : NULL;
    jit.profiles_sites = vm->tiers.optimize && code_profile_sites(vm, code);
    masm_init(&jit.masm, &vm->code_allocator);
    code_map_begin(&jit.map, vm, &jit.masm);
    vm->is_compiling = true;
    if (find_blocks(&jit)) {
        emit_function(&jit);
        install(&jit);
    }
    // Running out of memory here is not the script's concern.
    vm_catch(vm);
    if (!code->compiled)
        code_announce_change(vm, code, TIER_BASELINE, TIER_CHANGE_REFUSED,
            vm->code_allocator.is_refused ? "the system forbids executable memory"
                                          : "too large, or out of memory",
            NULL);
    vm->is_compiling = false;
    code_map_end(&jit.map);
    masm_release(&jit.masm);
    vector_release(&jit.slow_cases);
    vector_release(&jit.hot_entry_points);
    arena_release(&jit.arena);
    free(jit.blocks);
}

void baseline_discard_all(Vm *vm, const char *reason)
{
    for (uint32_t index = 0; vm->baseline_code && index < vm->baseline_code->count; index++) {
        const CompiledCode *compiled = weak_list_cell(vm->baseline_code, index);
        Code *code = compiled ? compiled->code : NULL;
        if (!code || code->compiled != compiled)
            continue;
        code_announce_change(vm, code, TIER_BASELINE, TIER_CHANGE_DISCARDED, reason, NULL);
        code_discard_compiled(vm, code);
        code->compilation_count -= code->compilation_count > 0; // It was not the code's fault.
    }
}
