// Copies an interrupted thread's frames, and later works out which functions and line they were.
#include "runtime/profiling/raw_sample.h"

#include "runtime/heap/old_space.h"
#include "runtime/realm.h"

static void copy_frames(RawSample *raw, const Vm *vm, const Frame *frame)
{
    for (uintptr_t limit = (uintptr_t)vm->high_water - sizeof(Frame); frame;
         frame = frame->caller) {
        uintptr_t address = (uintptr_t)frame;
        if (address < (uintptr_t)vm->registers || address > limit || address % sizeof(Value)) {
            raw->outermost = FUNCTION_ID_UNKNOWN;
            raw->depth = 0;
            return;
        }
        if (raw->depth == MAX_SAMPLE_DEPTH) {
            raw->outermost = FUNCTION_ID_TRUNCATED;
            return;
        }
        Value callee = frame->callee;
        raw->calls[raw->depth++]
            = (struct RawCall) { value_is_cell(callee) ? value_as_function(callee) : NULL,
                  frame->site };
        limit = address - sizeof(Value);
    }
}

void raw_sample_take(RawSample *raw, const Vm *vm, const CodeIndex *index, InterruptedState state)
{
    *raw = (RawSample) { .interpreted = vm->interpreted_instruction, .tier = TIER_ENGINE };
    const Frame *top = vm->top_frame;
    const IndexedCode *machine = code_index_find(index, state.pc);
    if (machine)
        raw->tier = machine->tier;
    if (machine && machine->code) {
        const CodeSpan *span = indexed_code_find_span(machine, state.pc);
        top = state.frame_register;
        raw->compiled = machine->code;
        raw->origin = span ? span->origin : NULL;
        raw->site = span ? span->site : 0;
    } else if (machine) {
        raw->innermost = machine->function;
    } else if (top && __atomic_load_n(&vm->heap.is_collecting, __ATOMIC_RELAXED)) {
        raw->innermost = FUNCTION_ID_COLLECTOR;
    } else if (top && vm->is_compiling) {
        raw->innermost = FUNCTION_ID_COMPILER;
    }
    copy_frames(raw, vm, top);
}

// Hosts, bound functions and proxies have frames that are no calls of their own.
static bool points_to_shown_function(Vm *vm, const Function *callee)
{
    if (!old_space_has_block(vm, callee, sizeof(Function)))
        return false;
    const Structure *structure = callee->object.structure;
    if (!old_space_has_block(vm, structure, sizeof(Structure))
        || !(structure->flags & STRUCTURE_CALLABLE))
        return false;
    if (structure->object_class == &closure_class)
        return true;
    const Code *code = callee->code;
    if (!old_space_has_block(vm, code, sizeof(Code))
        || !old_space_has_block(vm, code->realm, sizeof(Realm)))
        return false;
    const Realm *realm = code->realm;
    return (code == realm->native_code[false] || code == realm->native_code[true])
        && callee != realm->host_function;
}

// Takes any bits.
static bool is_shown_function(Vm *vm, const Function *callee)
{
    bool has_entered = old_space_enter_if_freeing(vm);
    bool is_shown = points_to_shown_function(vm, callee);
    if (has_entered)
        old_space_leave();
    return is_shown;
}

typedef struct Resolver {
    Sample sample;
    FunctionId stack[MAX_SAMPLE_DEPTH + MAX_INLINING_DEPTH + 3];
    const Code *code; // Of the innermost call so far.
    const Code *line_code; // Of the innermost that has lines.
    uint32_t line_site;
} Resolver;

static void push_call(Resolver *resolver, FunctionId function, const Code *code, uint32_t site)
{
    resolver->stack[resolver->sample.depth++] = function;
    resolver->code = code;
    if (code && code->info && code->script->kind != SOURCE_BUILTIN) {
        resolver->line_code = code;
        resolver->line_site = site;
        resolver->sample.line_depth = resolver->sample.depth;
    }
}

static void push_inlined_calls(
    Resolver *resolver, Vm *vm, Catalog *catalog, const Origin *origin, uint32_t site)
{
    if (origin->caller)
        push_inlined_calls(resolver, vm, catalog, origin->caller, origin->call_site);
    push_call(resolver, catalog_add_code(vm, catalog, origin->code), origin->code, site);
}

static bool call_runs(Vm *vm, const RawSample *raw, uint32_t index, const Code *code)
{
    return index < raw->depth && is_shown_function(vm, raw->calls[index].callee)
        && raw->calls[index].callee->code == code;
}

// Compiled code moves to its callee's frame just before a call, and to its caller's just before a
// return. Returns the number of frames from the top that are its own or its callee's.
static uint32_t count_frames_of_compiled_code(Vm *vm, const RawSample *raw)
{
    if (!raw->compiled)
        return 0;
    return call_runs(vm, raw, 0, raw->compiled) ? 1 : call_runs(vm, raw, 1, raw->compiled) ? 2 : 0;
}

static bool code_has_instruction(const Code *code, const Instruction *pc)
{
    return code->instructions
        && (uintptr_t)pc - (uintptr_t)code->instructions
        < code->tables->word_count * sizeof(int32_t);
}

// Outside machine code, a script function is either being interpreted or has called a stub.
static Tier innermost_tier(const RawSample *raw, const Resolver *resolver, const uint8_t *tiers)
{
    const Code *code = resolver->code;
    if (!code)
        return raw->innermost || raw->outermost ? raw->tier : TIER_NATIVE;
    if (code != resolver->line_code)
        return TIER_NATIVE;
    if (raw->compiled)
        return raw->tier;
    return code_has_instruction(code, raw->interpreted)
        ? TIER_INTERPRETER
        : tiers[resolver->stack[resolver->sample.depth - 1]];
}

void raw_sample_resolve(const RawSample *raw, Vm *vm, SampleProfile *profile, const uint8_t *tiers)
{
    Catalog *catalog = &profile->catalog;
    Resolver resolver = { .sample = { .stack = resolver.stack, .time = raw->time } };
    if (raw->outermost)
        push_call(&resolver, raw->outermost, NULL, 0);
    for (uint32_t index = raw->depth, end = count_frames_of_compiled_code(vm, raw);
         index-- > end;) {
        const struct RawCall *call = &raw->calls[index];
        if (is_shown_function(vm, call->callee))
            push_call(&resolver, catalog_add_callee(vm, catalog, call->callee), call->callee->code,
                call->site);
    }
    // The interpreter stores a frame's site only before it calls.
    if (resolver.line_code && resolver.code == resolver.line_code && !raw->compiled
        && code_has_instruction(resolver.code, raw->interpreted))
        resolver.line_site = code_offset_of(resolver.code, raw->interpreted);
    if (raw->compiled)
        push_inlined_calls(&resolver, vm, catalog,
            raw->origin ? raw->origin : &(Origin) { .code = (Code *)raw->compiled }, raw->site);
    if (raw->innermost || !resolver.sample.depth)
        push_call(&resolver, raw->innermost ? raw->innermost : FUNCTION_ID_PROGRAM, NULL, 0);

    resolver.sample.tier = innermost_tier(raw, &resolver, tiers);
    if (resolver.line_code)
        resolver.sample.line = code_line_at(vm, resolver.line_code, resolver.line_site);
    sample_profile_add(profile, &resolver.sample);
}
