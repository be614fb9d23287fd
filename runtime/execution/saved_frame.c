// Moves a coroutine's frame between the register file and the heap.
#include "runtime/execution/saved_frame.h"

#include "runtime/execution/dead_registers.h"
#include "runtime/execution/needed_registers.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/storage.h"
#include "runtime/operations/iteration.h"
#include "runtime/tool_hooks.h"

static void stop_waiting_for_prototype(Vm *vm, Object *generator)
{
    Function *function = ((Coroutine *)generator)->function;
    if (closure_waiting_generator(function) == generator)
        function_make_properties(vm, &function->object);
}

Object *generator_get_prototype(Vm *vm, Object *generator)
{
    stop_waiting_for_prototype(vm, generator);
    return generator->structure->prototype;
}

bool generator_set_prototype(Vm *vm, Object *generator, Object *prototype)
{
    stop_waiting_for_prototype(vm, generator);
    return ordinary_set_prototype(vm, generator, prototype);
}

const ObjectClass generator_class = GENERATOR_CLASS("Generator", Generator);

bool coroutine_start(Vm *vm, Coroutine *coroutine, const Frame *frame, const Instruction *pc)
{
    coroutine->state = COROUTINE_RUNNING;
    HEAP_SET(coroutine->function, value_as_function(frame->callee));
    coroutine->register_count = (uint32_t)pc->b - FRAME_THIS;
    coroutine->argument_count = frame_code(frame)->keeps_arguments ? frame->count : 0;
    uint64_t size
        = ((uint64_t)coroutine->register_count + coroutine->argument_count) * sizeof(Value);
    Value *saved = size <= HEAP_MAX_SMALL_SIZE ? heap_allocate(vm, (size_t)size)
                                               : TRY(heap_try_allocate(vm, size));
    saved[0] = frame->this_value;
    for (uint32_t index = 0; index < coroutine->argument_count; index++)
        saved[coroutine->register_count + index] = frame_kept_arguments(frame)[index];
    HEAP_SET(coroutine->saved, saved);
    return true;
}

const SiteProfile *code_resumption_after(const Code *code, const Instruction *suspend)
{
    if (!code->optimizations || code->keeps_arguments)
        return NULL;
    const EntryPoint *point = code_entry_point_after(code, suspend);
    return point ? point->resumption
                 : code_entry_point_profile(code, instruction_at(suspend, OP_LENGTH_suspend));
}

void coroutine_save(Vm *vm, Coroutine *coroutine, const Frame *frame, const Instruction *pc)
{
    const Code *code = frame_code(frame);
    const RegisterSet *needed
        = vm_keeps_dead_variables(vm) ? NULL : code_needed_registers(vm, code, pc);
    Value *saved = coroutine->saved;
    saved[0] = frame->this_value;
    for (int32_t index = FRAME_FIRST_ARGUMENT; index < pc->a; index++) {
        Value value = frame_registers(frame)[index];
        // Numbers are kept, as in a frame: a debugger may yet show them.
        bool is_kept = !needed || set_has(needed, index) || !value_is_cell(value);
        saved[index - FRAME_THIS] = is_kept ? value : VALUE_EMPTY;
    }
    heap_write_barrier_range(vm, saved, (size_t)(pc->a - FRAME_THIS) * sizeof(Value));
    coroutine->site = code_offset_of(code, pc);
    coroutine->resumption = code_resumption_after(code, pc);
}

static ALWAYS_INLINE Frame *restore_frame(Vm *vm, const Coroutine *coroutine, const Instruction *pc)
{
    const Code *code = coroutine->function->code;
    Value *registers = vm_free_registers(vm), *saved = coroutine->saved;
    if (UNLIKELY(code->keeps_arguments))
        registers += FRAME_FIRST_ARGUMENT + coroutine->argument_count;
    if (!vm_check_stack(vm)
        || !vm_reserve_registers(vm, registers + code->register_count + code->spill_count))
        return NULL;
    Frame *frame = (Frame *)registers;
    frame->caller = vm->top_frame;
    frame->return_address = vm->interpreter_return;
    frame->count = coroutine->argument_count;
    frame->site = coroutine->site;
    frame->new_target = VALUE_UNDEFINED;
    frame->callee = value_from_cell(coroutine->function);
    frame->this_value = saved[0];
    // The copy would keep each variable's old value alive for as long as the frame ran.
    for (int32_t index = FRAME_FIRST_ARGUMENT, end = pc->a; index < end; index++) {
        registers[index] = saved[index - FRAME_THIS];
        saved[index - FRAME_THIS] = VALUE_EMPTY;
    }
    for (uint32_t index = 0; index < coroutine->argument_count; index++)
        frame_kept_arguments(frame)[index] = saved[coroutine->register_count + index];
    return frame;
}

Value coroutine_run(Vm *vm, Coroutine *coroutine, ResumeMode mode, Value *sent)
{
    const Code *code = coroutine->function->code;
    Instruction *pc = coroutine_suspend_instruction(coroutine);
    Frame *frame = restore_frame(vm, coroutine, pc);
    if (!frame)
        return VALUE_THROWN;
    frame_registers(frame)[pc->a] = *sent;
    *sent = VALUE_EMPTY;
    frame_registers(frame)[pc->a + 1] = value_from_int32(mode);
    if (mode == RESUME_THROW && coroutine_is_awaiting(coroutine))
        throw_value(vm, frame_registers(frame)[pc->a]);
    coroutine->state = COROUTINE_RUNNING;
    if (UNLIKELY(vm->call_tracer))
        vm->tools->trace_resume(vm->call_tracer, frame);
    Value result = vm->tiers.resume(vm, frame, code, pc);
    if (coroutine->state == COROUTINE_RUNNING)
        coroutine_finish(coroutine);
    return result;
}

bool sink_make_room(Vm *vm, Array *sink)
{
    const Elements *elements = &sink->elements;
    return elements->length < elements->capacity
        || elements_try_grow_small(vm, sink, (uint64_t)elements->length + 1);
}

Value inlined_generator_end_step(Frame *frame, Value result)
{
    const Instruction *pc = instruction_at(frame_code(frame)->instructions, (int32_t)frame->site);
    IteratorRecord *record = (IteratorRecord *)(frame_registers(frame) + pc->b);
    Coroutine *generator = value_as_cell(record->iterator);
    if (generator->state != COROUTINE_RUNNING)
        return result;
    coroutine_finish(generator);
    *record = FINISHED_ITERATOR;
    return VALUE_EMPTY;
}
