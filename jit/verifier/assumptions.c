// Checks what the compiler took for granted about the frame: its register cache and its facts.
#include "jit/verifier/verifier.h"

#include "runtime/execution/needed_registers.h"
#include "runtime/execution/register_runs.h"

static bool value_is_as_known(Value value, Known known)
{
    switch (known) {
    case KNOWN_NOTHING:
        return true;
    case KNOWN_BOOLEAN:
        return value_is_boolean(value);
    case KNOWN_NUMBER:
        return value_is_number(value);
    case KNOWN_INT32:
        return value_is_int32(value);
    case KNOWN_DOUBLE:
        return value_is_double(value);
    case KNOWN_CELL:
        return value && value_is_cell(value);
    case KNOWN_OBJECT:
        return value && value_is_object(value);
    default:
        return value && value_has_type(value, known - KNOWN_CELL_TYPE);
    }
}

static bool instruction_reads_register(const Code *code, const Instruction *pc, int32_t wanted)
{
    RegisterRun runs[MAX_RUNS];
    bool is_read = false;
    FOR_EACH_IN_RUNS(index, runs, instruction_reads(code, pc, runs))
    is_read |= index == wanted;
    return is_read;
}

// A collection may have emptied it, and compiled code will not read it again.
static bool is_dead(Vm *vm, const Frame *frame, uint32_t site, int32_t index)
{
    const Code *code = frame_code(frame);
    const Instruction *pc = instruction_of_site(frame, site);
    // A call needs its callee's whole header while it runs, but it has yet to write most of that.
    if (instruction_is_call(pc) && index >= pc->c && index < pc->c + FRAME_FIRST_ARGUMENT)
        return !instruction_reads_register(code, pc, index);
    const RegisterSet *needed = code_needed_registers(vm, code, pc);
    return needed && !set_has(needed, index);
}

static bool check_fact(Vm *vm, const Frame *frame, uint32_t site, const Fact *fact)
{
    static const char *const names[] = { [KNOWN_BOOLEAN] = "a boolean",
        [KNOWN_NUMBER] = "a number",
        [KNOWN_INT32] = "an int32",
        [KNOWN_DOUBLE] = "a double",
        [KNOWN_CELL] = "a cell",
        [KNOWN_OBJECT] = "an object",
        [KNOWN_CELL_TYPE] = "a cell of another type" };
    Value value = frame_registers(frame)[fact->owner];
    bool has_type = value_is_as_known(value, fact->known);
    if (has_type && (!fact->structure || value_as_object(value)->structure == fact->structure))
        return true;
    if (!value && is_dead(vm, frame, site, fact->owner))
        return true;
    verifier_report(vm, frame, site, "r%d is taken for %s in compiled code and is %s in the frame",
        fact->owner,
        has_type ? "a cell of another structure" : names[MIN(fact->known, KNOWN_CELL_TYPE)],
        verifier_describe_value(value).text);
    return false;
}

static bool check_mirror(Vm *vm, const Frame *frame, uint32_t site, int32_t owner, Value mirrored)
{
    Value value = frame_registers(frame)[owner];
    if (values_agree(mirrored, value) || (!value && is_dead(vm, frame, site, owner)))
        return true;
    verifier_report(vm, frame, site, "r%d is %s in a machine register and %s in the frame", owner,
        verifier_describe_value(mirrored).text, verifier_describe_value(value).text);
    return false;
}

bool verifier_check_assumptions(
    Vm *vm, const Frame *frame, uint32_t site, const RegisterCache *cache)
{
    const Mirrors *mirrors = &cache->mirrors;
    const Probe *probe = vm->verifier->probe;
    for (unsigned index = 0; index < ALLOCATABLE_VALUE_COUNT; index++) {
        Value saved = probe->values[index];
        if (mirrors->values[index]
            && !check_mirror(vm, frame, site, mirrors->values[index],
                mirrors->is_unboxed[index] ? value_from_int32(value_as_int32(saved)) : saved))
            return false;
    }
    for (unsigned index = 0; index < ALLOCATABLE_FLOAT_COUNT; index++) {
        if (mirrors->floats[index]
            && !check_mirror(
                vm, frame, site, mirrors->floats[index], value_from_number(probe->floats[index])))
            return false;
    }
    for (const Fact *fact = cache->facts; fact < cache->facts + FACT_COUNT; fact++) {
        if (fact->owner && !check_fact(vm, frame, site, fact))
            return false;
    }
    return true;
}
