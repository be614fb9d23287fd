// Runs a segment in the interpreter, comparing each step with what compiled code did.
#include "interpreter/interpreter.h"
#include "jit/verifier/verifier.h"

typedef struct Replay {
    Frame *frame;
    const Step *steps;
    uint32_t step_count, end_site;
    uint32_t started; // Steps.
    const Store *next_store;
    Footprint footprint; // Of the running step.
    Value callee_header[FRAME_FIRST_ARGUMENT]; // What the running step's call has overwritten.
    Verdict verdict;
    const Instruction *stopped_at; // NULL unless it got to the end of a step.
} Replay;

#define BOTH_SIDES " is %s in compiled code and %s in the interpreter"

static bool check_register(Vm *vm, const Frame *frame, uint32_t site, int32_t index, Value compiled)
{
    Value interpreted = frame_registers(frame)[index];
    if (values_agree(compiled, interpreted))
        return true;
    verifier_report(vm, frame, site, "r%d" BOTH_SIDES, index,
        verifier_describe_value(compiled).text, verifier_describe_value(interpreted).text);
    return false;
}

static bool check_store(Vm *vm, const Frame *frame, const Store *store)
{
    static const char *const names[] = { [STORE_VALUE] = "the stored value",
        [STORE_STRUCTURE] = "the object's structure",
        [STORE_LENGTH] = "the array's length",
        [STORE_ELEMENT] = "the stored element" };
    Value compiled = store_value_of(store, store->after);
    Value interpreted = store_value_of(store, store_read(store));
    if (values_agree(compiled, interpreted))
        return true;
    verifier_report(vm, frame, store->site, "%s" BOTH_SIDES, names[store->kind],
        verifier_describe_value(compiled).text, verifier_describe_value(interpreted).text);
    return false;
}

// What compiled code wrote must match, and whatever else the step could write must not have
// changed.
static bool check_stores(Vm *vm, Replay *replay, uint32_t site)
{
    const Store *first = replay->next_store;
    const Store *end = vm->verifier->stores + vm->verifier->store_count;
    for (; replay->next_store < end && replay->next_store->site == site; replay->next_store++) {
        if (!check_store(vm, replay->frame, replay->next_store))
            return false;
    }
    for (uint32_t index = 0; index < replay->footprint.count; index++) {
        const Store *place = &replay->footprint.places[index], *logged = first;
        while (logged < replay->next_store && logged->address != place->address)
            logged++;
        if (logged == replay->next_store && !check_store(vm, replay->frame, place))
            return false;
    }
    return true;
}

static void start_step(Replay *replay, const Instruction *pc)
{
    replay->started++;
    footprint_begin(&replay->footprint, replay->frame, pc);
    if (pc->opcode == OP_call)
        memcpy(replay->callee_header, frame_registers(replay->frame) + pc->c, sizeof(Frame));
}

static bool finish_step(Vm *vm, Replay *replay, uint32_t next_site)
{
    Frame *frame = replay->frame;
    const Step *step = &replay->steps[replay->started - 1];
    const Instruction *pc = instruction_of_site(frame, step->site);
    Value *registers = frame_registers(frame);
    // Compiled code did the built-in's work in line, and made no frame for it.
    if (pc->opcode == OP_call) {
        Value result = registers[pc->a];
        memcpy(registers + pc->c, replay->callee_header, sizeof(Frame));
        registers[pc->a] = result;
    }
    footprint_end(&replay->footprint, frame, pc);
    if (!check_stores(vm, replay, step->site)
        || (opcode_formats[pc->opcode].operands[0] == OPERAND_DST
            && !check_register(vm, frame, step->site, pc->a, step->result)))
        return false;
    uint32_t expected = replay->started < replay->step_count ? step[1].site : replay->end_site;
    if (next_site != expected)
        verifier_report(vm, frame, step->site,
            "the next bytecode is %u in compiled code and %u in the interpreter", expected,
            next_site);
    return next_site == expected;
}

// For what is no step's plain result, such as an iterator's record or a stray write.
static bool check_frame(Vm *vm, const Replay *replay)
{
    const ValueList *compiled = &vm->verifier->registers;
    const Value *interpreted = frame_registers(replay->frame);
    for (uint32_t index = FRAME_THIS; index < compiled->count; index++) {
        if (UNLIKELY(compiled->items[index] != interpreted[index])
            && !check_register(vm, replay->frame, replay->steps[replay->step_count - 1].site,
                (int32_t)index, compiled->items[index]))
            return false;
    }
    return true;
}

// As a termination does, so that no handler runs.
static void stop(Vm *vm, Verdict verdict, const Instruction *pc)
{
    Replay *replay = vm->verifier->replay;
    replay->verdict = verdict;
    replay->stopped_at = pc;
    vm->is_terminating = true;
    vm->exception = value_from_cell(vm->verifier);
}

static void follow(Vm *vm, Frame *frame, const Instruction *pc)
{
    Replay *replay = vm->verifier->replay;
    if (frame != replay->frame || vm_has_exception(vm))
        stop(vm, VERDICT_DIFFERED, NULL);
    else if (replay->started && !finish_step(vm, replay, frame->site))
        stop(vm, VERDICT_DIFFERED, pc);
    else if (replay->started == replay->step_count)
        stop(vm, check_frame(vm, replay) ? VERDICT_AGREED : VERDICT_DIFFERED, pc);
    else if (instruction_touches_shared_memory(frame, pc))
        stop(vm, VERDICT_UNREPEATABLE, pc);
    else
        start_step(replay, pc);
}

// No other tool is to see the instructions run twice.
static void interpret_under_hook(Vm *vm, Frame *frame, Instruction *pc)
{
    Code *code = frame_code(frame);
    CompiledCode *compiled = code->compiled;
    __auto_type outer_hook = vm->instruction_hook;
    CallTracer *tracer = vm->call_tracer;
    code->compiled = NULL;
    vm->call_tracer = NULL;
    vm->instruction_hook = follow;
    interpreter_run(vm, frame, pc);
    vm->instruction_hook = outer_hook;
    vm->call_tracer = tracer;
    HEAP_SET(code->compiled, compiled);
    vm->top_frame = frame;
}

Verdict verifier_replay(Vm *vm, uint32_t step_count, uint32_t end_site)
{
    Verifier *verifier = vm->verifier;
    Replay replay = { verifier->frame, verifier->probe->steps, step_count, end_site,
        .next_store = verifier->stores, .verdict = VERDICT_DIFFERED };
    verifier->replay = &replay;
    interpret_under_hook(vm, replay.frame, instruction_of_site(replay.frame, replay.steps->site));
    verifier->replay = NULL;
    if (vm->is_terminating && vm->exception != value_from_cell(verifier))
        return VERDICT_UNREPEATABLE;
    vm->is_terminating = false;
    vm->exception = VALUE_EMPTY;
    if (!replay.stopped_at) {
        uint32_t site = replay.steps[replay.started - 1].site;
        verifier_report(vm, replay.frame, site,
            "it is done in line in compiled code, and throws or calls in the interpreter");
        replay.stopped_at = instruction_of_site(replay.frame, site);
    }
    vm->resume_pc = (Instruction *)replay.stopped_at;
    return replay.verdict;
}
