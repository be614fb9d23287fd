// Turns a tier's labels into offsets, and names the stubs and helpers that its code calls.
#include "jit/code_map.h"

#include "jit/stencils/vector_loop.h"
#include "runtime/builtins/known_functions.h"
#include "runtime/caches/probes.h"
#include "runtime/operations/operators.h"
#include "support/os/clock.h"
#include "thunks/stubs.h"

// The C functions that compiled code calls directly, besides those of known built-ins.
// clang-format off
#define FOR_EACH_HELPER(X) \
    X(probe_get) X(probe_has) X(probe_put) X(probe_get_named) X(probe_put_named) \
    X(operator_typeof) X(number_remainder)
// clang-format on

static const char *name_of_address(const CodeMap *map, const void *address)
{
#define AS_TEST(function) \
    if (address == (const void *)(function)) \
        return #function;
#define AS_STUB_TEST(name) AS_TEST(ctiStub_##name)
    FOR_EACH_STUB(AS_STUB_TEST)
#define AS_BUILTIN_TEST(name, receiver, fewest, most, effect, shape, function) \
    if (address == known_functions[BUILTIN_##name].address) \
        return #function;
    FOR_EACH_HELPER(AS_TEST)
    FOR_EACH_KNOWN_BUILTIN(AS_BUILTIN_TEST)
#if SKIPJACK_HAS_STENCILS
    AS_TEST(vector_loop_run)
#endif
    for (unsigned index = 0; index < map->name_count; index++) {
        if (address == map->names[index].address)
            return map->names[index].name;
    }
    return NULL;
}

void code_map_begin(CodeMap *map, Vm *vm, MacroAssembler *masm)
{
    *map = (CodeMap) {
        .vm = vm, .masm = masm, .is_wanted = tools_want_announcements(vm), .is_sampled = vm->sampler
    };
    masm->vm = vm;
    if (map->is_wanted)
        map->start_time = monotonic_milliseconds();
}

void code_map_end(CodeMap *map)
{
    vector_release(&map->spans);
    vector_release(&map->labels);
}

void code_map_add_span(CodeMap *map, CodeSpan span)
{
    if (!vector_push(&map->labels, masm_label(map->masm)) || !vector_push(&map->spans, span))
        masm_fail(map->masm);
}

void code_map_announce(CodeMap *map, CodeAnnouncement announcement)
{
    if (!map->is_wanted)
        return;
    const MacroAssembler *masm = map->masm;
    announcement.milliseconds = monotonic_milliseconds() - map->start_time;
    for (uint32_t index = 0; index < map->spans.count; index++)
        map->spans.items[index].offset = masm_label_offset(masm, map->labels.items[index]);
    announcement.spans = map->spans.items;
    announcement.span_count = map->spans.count;

    VECTOR(CodeCall) calls = { 0 };
    for (uint32_t index = 0; map->vm->options.dump_disassembly && index < masm->fixups.count;
         index++) {
        const Fixup *fixup = &masm->fixups.items[index];
        CodeCall call = { fixup->offset + fixup->size - fixup->saved_so_far,
            fixup->target == FIXUP_TO_ADDRESS ? name_of_address(map, fixup->address) : NULL };
        if (call.name && !vector_push(&calls, call))
            break;
    }
    announcement.calls = calls.items;
    announcement.call_count = calls.count;
    code_announce(map->vm, &announcement);
    vector_release(&calls);
}

void code_map_publish_frame(CodeMap *map, uint32_t site)
{
    if (!map->is_sampled)
        return;
    masm_store32(map->masm, address_at(REG_FRAME, offsetof(Frame, site)), immediate(site));
    masm_store_pointer(map->masm, address_at(REG_VM, offsetof(Vm, top_frame)), REG_FRAME);
}
