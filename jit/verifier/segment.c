// Begins, logs, undoes and redoes a segment, as compiled code's probes ask.
#include "jit/verifier/verifier.h"
#include "thunks/stubs.h"

// The header below `this` belongs to calls, which are never part of a segment.
enum { FIRST_REGISTER = FRAME_THIS };

static void close_segment(Verifier *verifier)
{
    // What is left behind must keep nothing alive.
    if (verifier->frame)
        memset(verifier->registers.items, 0, verifier->registers.count * sizeof(Value));
    memset(verifier->stores, 0, verifier->store_count * sizeof(Store));
    verifier->probe->next_step = verifier->probe->steps + COUNT_OF(verifier->probe->steps);
    verifier->frame = NULL;
    verifier->store_count = 0;
    verifier->is_unrepeatable = false;
}

Verifier *verifier_of(Vm *vm)
{
    if (vm->verifier)
        return vm->verifier;
    Probe *probe = heap_try_allocate_bytes(vm, sizeof(Probe));
    if (!probe)
        return NULL;
    Verifier *verifier = SUBSYSTEM_STATE(verifier, NULL);
    HEAP_SET(verifier->probe, probe);
    close_segment(verifier);
    return verifier;
}

VerifierCounts verifier_counts(const Vm *vm)
{
    return vm->verifier ? vm->verifier->counts : (VerifierCounts) { 0 };
}

static bool begin_segment(Vm *vm, Frame *frame)
{
    Verifier *verifier = vm->verifier;
    uint32_t count = verified_register_count(frame);
    TRY(heap_vector_reserve(vm, &verifier->registers, count));
    verifier->registers.count = count;
    memcpy(verifier->registers.items, frame, count * sizeof(Value));
    heap_write_barrier_range(vm, verifier->registers.items, count * sizeof(Value));
    verifier->frame = frame;
    verifier->probe->next_step = verifier->probe->steps;
    return true;
}

static void log_store(Vm *vm, const Instruction *pc, void *address, StoreKind kind)
{
    Verifier *verifier = vm->verifier;
    ASSERT(verifier->store_count < COUNT_OF(verifier->stores));
    Store *store = &verifier->stores[verifier->store_count++];
    HEAP_SET(*store, store_describe(verifier->frame, pc, address, kind));
    verifier->is_unrepeatable |= instruction_touches_shared_memory(verifier->frame, pc);
}

static void undo(Vm *vm)
{
    Verifier *verifier = vm->verifier;
    for (Store *store = verifier->stores + verifier->store_count; store-- > verifier->stores;) {
        HEAP_SET(store->after, store_read(store));
        store_write(vm, store, store->before);
    }
    Value *live = frame_registers(verifier->frame), *kept = verifier->registers.items;
    for (uint32_t index = FIRST_REGISTER; index < verifier->registers.count; index++) {
        Value compiled = live[index];
        live[index] = kept[index];
        HEAP_SET(kept[index], compiled);
    }
}

static void redo(Vm *vm)
{
    const Verifier *verifier = vm->verifier;
    for (uint32_t index = 0; index < verifier->store_count; index++)
        store_write(vm, &verifier->stores[index], verifier->stores[index].after);
    memcpy(frame_registers(verifier->frame) + FIRST_REGISTER,
        verifier->registers.items + FIRST_REGISTER,
        (verifier->registers.count - FIRST_REGISTER) * sizeof(Value));
}

// The interpreter calls built-ins that compiled code does in line, so only it could overflow.
static bool has_room_to_replay(const Vm *vm, const Frame *frame)
{
    enum { STACK_BYTES = 16 << 10, REGISTERS = 64 };
    return !stack_is_exhausted(vm->stack_limit + STACK_BYTES)
        && frame_end(frame) + REGISTERS <= vm->registers_end;
}

// Returns false if compiled code must not go on.
static bool end_segment(Vm *vm, uint32_t site, bool has_unfinished_step)
{
    Verifier *verifier = vm->verifier;
    if (!verifier->frame)
        return true;
    uint32_t count = (uint32_t)(verifier->probe->next_step - verifier->probe->steps);
    verifier->counts.executed += count;
    count -= has_unfinished_step;
    Verdict verdict = VERDICT_UNREPEATABLE;
    if (count && !verifier->is_unrepeatable && has_room_to_replay(vm, verifier->frame)) {
        undo(vm);
        verdict = verifier_replay(vm, count, site);
        if (verdict != VERDICT_DIFFERED)
            redo(vm);
    }
    if (verdict == VERDICT_AGREED)
        verifier->counts.compared += count;
    close_segment(verifier);
    return verdict != VERDICT_DIFFERED && !vm->is_terminating;
}

// Wrong code would only be reported again and again.
static const void *leave_compiled_code(Vm *vm, Code *code)
{
    if (vm_has_exception(vm))
        return ctiVMThrowTrampoline;
    code_discard_compiled(vm, code);
    code->countdown = INT32_MAX;
    return ctiExitToInterpreter;
}

const void *verifier_handle_probe(Vm *vm, Frame *frame, uint32_t request, void *detail)
{
    Verifier *verifier = vm->verifier;
    uint32_t site = request >> PROBE_KIND_BITS, kind = request & ((1 << PROBE_KIND_BITS) - 1);
    vm->resume_pc = instruction_of_site(frame, site);
    // A replay that has strayed into this function is stopped once the interpreter has it.
    if (verifier->replay)
        return ctiExitToInterpreter;
    if (kind >= PROBE_STORE) {
        if (verifier->frame)
            log_store(vm, vm->resume_pc, detail, kind - PROBE_STORE);
        return NULL;
    }
    verifier->counts.executed += kind == PROBE_SKIP;
    bool may_go_on = end_segment(vm, site, kind == PROBE_END);
    if (may_go_on && kind == PROBE_SKIP) {
        vm->resume_pc = instruction_of_site(frame, site);
        may_go_on = verifier_check_assumptions(vm, frame, site, detail);
    } else if (may_go_on && kind == PROBE_BEGIN) {
        frame->site = site;
        vm->top_frame = frame;
        may_go_on = begin_segment(vm, frame);
    }
    return may_go_on ? NULL : leave_compiled_code(vm, frame_code(frame));
}
