// Generates the routines, and does their work.
#include "jit/optimizing/running/routines.h"

#include "jit/optimizing/running/frames.h"
#include "runtime/slow_paths/slow_paths.h"
#include "support/os/stack.h"
#include "thunks/stubs.h"

// What a routine that keeps the registers puts below the trampoline's frame.
typedef struct Saved {
    uint64_t registers[REGISTER_COUNT];
    uint64_t word; // REG_T0.
    double number; // FLOAT_T0.
    _Alignas(16) JitFrame stack; // Its call_frame goes back into REG_FRAME.
} Saved;

static Instruction *begin(const JitFrame *stack, uint32_t site)
{
    Frame *frame = stack->vm->top_frame = stack->call_frame;
    frame->site = site;
    return instruction_at(frame_code(frame)->instructions, (int32_t)site);
}

static void end(JitFrame *stack)
{
    if (vm_has_exception(stack->vm))
        stack->thunk_return = ctiVMThrowTrampoline;
}

static void go_to_interpreter(JitFrame *stack, Instruction *pc)
{
    stack->vm->resume_pc = pc;
    stack->thunk_return = ctiExitToInterpreter;
}

// Polls, and makes room for the frame, which is still an ordinary one.
static void prepare(JitFrame *stack, const OptimizedCode *optimized)
{
    Vm *vm = stack->vm;
    const Code *code = optimized->code;
    const Frame *frame = stack->call_frame;
    Instruction *pc = begin(stack, code_offset_of(code, optimized->entry_point));
    uint32_t kept = code->keeps_arguments && pc == code->instructions
        ? FRAME_FIRST_ARGUMENT + frame->count
        : 0;
    if (vm_poll(vm))
        vm_reserve_registers(vm, frame_registers(frame) + kept + optimized->maps->slot_count);
    if (optimized->is_invalid || vm->debugger)
        go_to_interpreter(stack, pc);
    end(stack);
}

static COLD void leave_after_slow_path(JitFrame *stack, ActiveSlowPath *active, Value result)
{
    if (!stack->vm->is_terminating)
        frames_restore_slow_path(stack->vm, active);
    else if (!active->is_restored)
        frames_describe_at(stack->vm, active->frame, active->return_address);
    stub_go_on_in_interpreter(stack, result);
    end(stack);
}

// With a callee's frame, the instruction is a call.
static ALWAYS_INLINE Value run_slow_path(
    JitFrame *stack, uint32_t site, Frame *callee, bool is_tail)
{
    Vm *vm = stack->vm;
    Frame *frame = stack->call_frame;
    Instruction *pc = begin(stack, site);
    ActiveSlowPath active
        = { vm->calls.active_slow_paths, frame, stack->thunk_return, NULL, false };
    vm->calls.active_slow_paths = &active;
    Value result = callee ? (uintptr_t)call_prepare(vm, frame, pc, callee, is_tail)
                          : slow_path_run(vm, frame, pc);
    vm->calls.active_slow_paths = active.outer;
    if (UNLIKELY(vm->exception | active.is_restored)) {
        if (!active.is_restored && optimizer_catches_at(vm, active.return_address))
            return VALUE_EMPTY;
        if (callee && instruction_constructs(pc))
            frame_registers(frame)[pc->c + FRAME_THIS] = callee->this_value;
        leave_after_slow_path(stack, &active, result);
    }
    return result;
}

static Value slow_path(JitFrame *stack, uint32_t site)
{
    return run_slow_path(stack, site, NULL, false);
}

static Value call_slowly(JitFrame *stack, uint32_t site, Frame *callee, uint32_t is_tail)
{
    return run_slow_path(stack, site, callee, is_tail);
}

// Returns whether that was all that the poll was for.
static NEVER_INLINE bool keep_house(Saved *saved)
{
    const JitFrame *stack = &saved->stack;
    Vm *vm = stack->vm;
    ActiveSlowPath poll = { vm->calls.active_slow_paths, stack->call_frame, stack->thunk_return,
        saved->registers, false };
    vm->top_frame = stack->call_frame;
    vm->calls.active_slow_paths = &poll;
    bool is_done = vm_handle_housekeeping(vm);
    vm->calls.active_slow_paths = poll.outer;
    return is_done;
}

// The stack map at the return address says why.
static void leave(Saved *saved)
{
    JitFrame *stack = &saved->stack;
    Vm *vm = stack->vm;
    const StackMaps *maps = optimizer_find_maps(vm, stack->thunk_return);
    const StackMap *map = stack_maps_find(maps, stack->thunk_return);
    OptimizedCode *optimized = maps->optimized;
    // The poll's C frames have padding, where a stale pointer would count toward a memory limit.
    if (map->kind == MAP_POLL)
        stack_clear_shallow();
    if (map->kind == MAP_POLL && keep_house(saved) && !optimized->is_invalid && !saved->word)
        return;
    stack->call_frame = frames_settle(
        maps, map, frames_restore(vm, maps, map, stack->call_frame, saved->registers));
    Instruction *pc = begin(stack, stack->call_frame->site);
    if (map->kind == MAP_AFTER_SLOW_PATH)
        stub_go_on_in_interpreter(stack, saved->word);
    else
        go_to_interpreter(stack, map->kind == MAP_AFTER_CALL ? NULL : pc);
    if (map->kind == MAP_DEOPT)
        optimized_code_note_deopt(vm, optimized, map);
    if (map->kind == MAP_POLL)
        vm_poll(vm);
    if (pc->opcode == OP_loop)
        entry_point_skip_once(code_entry_point_profile(frame_code(stack->call_frame), pc));
    end(stack);
}

// The code goes on storing without barriers: see passes/barriers.c. The collector has done this for
// the machine registers, which are on the C stack.
static COLD void dirty_cards_of_slots(const JitFrame *stack)
{
    const StackMaps *maps = optimizer_find_maps(stack->vm, stack->thunk_return);
    const Value *slots = frame_registers(stack->call_frame);
    for (uint32_t index = FRAME_NEW_TARGET; index < maps->spill_end; index++) {
        if (slots[index] && value_is_cell(slots[index]))
            heap_write_barrier(stack->vm, value_as_cell(slots[index]));
    }
}

static void allocate(Saved *saved)
{
    Vm *vm = saved->stack.vm;
    uint64_t collection_count = vm->heap.collection_count;
    saved->word = (uintptr_t)heap_allocate(vm, saved->word);
    if (vm->heap.collection_count != collection_count)
        dirty_cards_of_slots(&saved->stack);
}

static void truncate_double(Saved *saved)
{
    saved->word = (uint32_t)double_to_int32(saved->number);
}

#define STACK_FIELD(Type, member) address_at(REG_STACK, offsetof(Type, member))

static void move_registers(MacroAssembler *masm, bool saves)
{
    for (unsigned index = 0; index < REGISTER_COUNT; index++) {
        Address place = address_at(REG_STACK, (int32_t)(index * sizeof(uint64_t)));
        if (index >= GENERAL_COUNT && saves)
            masm_store_double(masm, place, float_reg(index));
        else if (index >= GENERAL_COUNT)
            masm_load_double(masm, float_reg(index), place);
        else if (saves)
            masm_store_pointer(masm, place, general_reg(index));
        else
            masm_load_pointer(masm, general_reg(index), place);
    }
}

// As the wrappers in thunks/ do.
static void emit_routine(MacroAssembler *masm, const void *function, bool keeps_registers)
{
    const Immediate saved_size = immediate(offsetof(Saved, stack));
    masm_pop_return_address(masm, STACK_FIELD(JitFrame, thunk_return));
    masm_store_pointer(masm, STACK_FIELD(JitFrame, call_frame), REG_FRAME);
    if (keeps_registers) {
        masm_sub_pointer(masm, REG_STACK, REG_STACK, saved_size);
        move_registers(masm, true);
        masm_store_pointer(masm, STACK_FIELD(Saved, word), REG_T0);
        masm_store_double(masm, STACK_FIELD(Saved, number), FLOAT_T0);
    }
    masm_lea(masm, REG_ARGUMENT0, address_at(REG_STACK, 0));
    masm_call_address(masm, function);
    if (keeps_registers) {
        move_registers(masm, false);
        masm_load_pointer(masm, REG_T0, STACK_FIELD(Saved, word));
        masm_add_pointer(masm, REG_STACK, REG_STACK, saved_size);
        masm_load_pointer(masm, REG_FRAME, STACK_FIELD(JitFrame, call_frame));
    }
    masm_return_through(masm, STACK_FIELD(JitFrame, thunk_return));
}

bool routines_make(Vm *vm, NamedAddress *routines)
{
#define AS_ROW(name, text) { name, text },
    static const NamedAddress functions[] = { FOR_EACH_ROUTINE(AS_ROW) };
    Label labels[ROUTINE_COUNT];
    MacroAssembler masm;
    MachineCode machine;
    masm_init(&masm, &vm->code_allocator);
    for (size_t index = 0; index < ROUTINE_COUNT; index++) {
        labels[index] = masm_aligned_label(&masm);
        emit_routine(&masm, functions[index].address, index >= ROUTINE_leave);
    }
    bool is_made = masm_finish(&masm, &machine);
    for (size_t index = 0; is_made && index < ROUTINE_COUNT; index++)
        routines[index]
            = (NamedAddress) { masm_label_address(&masm, labels[index]), functions[index].name };
    masm_release(&masm);
    return is_made;
}
