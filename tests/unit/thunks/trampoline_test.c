// Enters compiled scripts with known registers, leaves in each way, and checks the frame
// throughout.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "api/engine.h"
#include "assembler/macro_assembler.h"
#include "runtime/builtins/builtin.h"
#include "tests/unit/test.h"
#include "tests/unit/thunks/known_registers.h"
#include "thunks/stubs.h"

enum { LONGEST_INSPECTOR = 1024 }; // In bytes of machine code.

typedef struct Probe {
    Vm *vm;
    Realm *realm;
    VmEntry entry;
    const void *prelude;

    // About the entry under way, or the last one.
    const void *code;
    const void *prelude_return;
    const JitFrame *stack;
    Frame *boundary;
    uintptr_t known[MAX_PRESERVED_WORDS];
    bool is_inside;
    unsigned entry_count;
    Value result;
    bool left_for_good; // Rather than for the interpreter to go on.

    // What the last call of inspect found.
    unsigned inspection_count;
    JitFrame slots;
    Frame *inspector;
    bool is_thunk_return_in_inspector;
} Probe;

// Runs between the trampoline and the script. It notes the stack pointer, and spoils every register
// that compiled code may change, so that none comes back right by luck.
static bool make_prelude(Probe *probe)
{
    MacroAssembler masm;
    masm_init(&masm, &probe->vm->code_allocator);
    Label start = masm_label(&masm);
    Address return_address = address_at(REG_T0, offsetof(Probe, prelude_return));
    masm_move(&masm, REG_T0, immediate_pointer(probe));
    masm_pop_return_address(&masm, return_address);
    masm_store_pointer(&masm, address_at(REG_T0, offsetof(Probe, stack)), REG_STACK);
    for (unsigned i = 0; i < ALLOCATABLE_VALUE_COUNT; i++)
        masm_move_value(&masm, allocatable_value_regs(i), immediate(0x0BAD0BAD0BAD0BAD));
    for (unsigned i = 0; i < ALLOCATABLE_FLOAT_COUNT; i++)
        masm_move_double_constant(&masm, allocatable_float_reg(i), 0.1);
    masm_push_return_address(&masm, return_address);
    masm_jump_through(&masm, address_at(REG_T0, offsetof(Probe, code)));
    MachineCode code; // The VM frees it.
    bool is_made = masm_finish(&masm, &code);
    if (is_made)
        probe->prelude = masm_label_address(&masm, start);
    masm_release(&masm);
    return is_made;
}

static Value enter_with_known_registers(Vm *vm, const void *code, Frame *frame, Frame *boundary)
{
    Probe *probe = vm->host_data;
    CHECK(!probe->is_inside);
    probe->code = code;
    probe->boundary = boundary;
    probe->entry_count++;
    for (int i = 0; i < saved_register_layout.word_count; i++)
        probe->known[i] = (uintptr_t)(0x9E3779B97F4A7C15u * (probe->entry_count * 100 + i));
    // The probe stands in for a profiler, which the trampoline only stores.
    const void *arguments[] = { probe->prelude, boundary, frame, &vm->exception, probe, vm };
    uintptr_t after[MAX_PRESERVED_WORDS] = { 0 };
    probe->is_inside = true;
    probe->result = call_trampoline_with_known_registers(arguments, probe->known, after);
    probe->is_inside = false;
    probe->left_for_good = vm->top_frame == boundary && !vm->resume_pc;
    CHECK(probe->prelude_return == ctiReturnToInterpreter);
    for (int i = 0; i < saved_register_layout.word_count; i++)
        CHECK_MESSAGE(after[i] == probe->known[i], "preserved word %d changed", i);
    return probe->result;
}

static uintptr_t word_at(const JitFrame *stack, int32_t offset)
{
    return *(const uintptr_t *)((const char *)stack + offset);
}

static void check_fixed_slots(const Probe *probe)
{
    const JitFrame *stack = probe->stack;
    const struct SavedRegisterLayout *layout = &saved_register_layout;
    CHECK_EQUAL((uintptr_t)stack % layout->stack_alignment, 0);
    CHECK(stack->register_file == probe->boundary);
    CHECK(stack->exception == &probe->vm->exception);
    CHECK((void *)stack->profiler == probe);
    CHECK(stack->vm == probe->vm);
    CHECK_EQUAL(word_at(stack, layout->return_address_offset), (uintptr_t)known_return_address);
    for (int i = 0; i < layout->word_count; i++) {
        CHECK_MESSAGE(
            layout->offsets[i] < 0 || word_at(stack, layout->offsets[i]) == probe->known[i],
            "preserved word %d is not in its slot", i);
    }
}

static Value inspect(Vm *vm, const Arguments *args)
{
    Probe *probe = vm->host_data;
    if (probe->is_inside) {
        check_fixed_slots(probe);
        probe->inspection_count++;
        probe->slots = *probe->stack;
        probe->inspector = args->caller;
        uintptr_t start = (uintptr_t)frame_code(args->caller)->entry;
        probe->is_thunk_return_in_inspector
            = (uintptr_t)probe->slots.thunk_return - start < LONGEST_INSPECTOR;
    }
    return VALUE_TRUE;
}

static Value fail(Vm *vm, const Arguments *args)
{
    return throw_value(vm, argument(args, 0));
}

static bool define_function(Probe *probe, const char *name, NativeCall call)
{
    PropertyKey key = key_from_ascii(probe->vm, name);
    Value function = value_from_cell(native_function_create(probe->vm, call, key, 0));
    return create_data_property(probe->vm, probe->realm->global, key, function);
}

static bool probe_start(Probe *probe)
{
    Options options = options_default();
    options.force_eager_compilation = true;
    Vm *vm = engine_create(&options);
    *probe = (Probe) { .vm = vm, .realm = vm ? realm_create(vm) : NULL };
    if (!probe->realm || !vm_enter(vm, probe->realm, &probe->entry))
        return false;
    vm->host_data = probe;
    vm->tiers.call_compiled = enter_with_known_registers;
    return make_prelude(probe) && define_function(probe, "inspect", inspect)
        && define_function(probe, "fail", fail);
}

static void probe_end(Probe *probe)
{
    vm_leave(probe->vm, &probe->entry);
    engine_destroy(probe->vm);
}

// Calls the function that the script gives until it runs from start to end in one entry, as it does
// once its profiles have settled.
static void run_compiled(Probe *probe, const char *script)
{
    enum { PATIENCE = 100 };
    Vm *vm = probe->vm;
    Value function = script_evaluate(vm, string_from_ascii(vm, script), NULL, NULL, SOURCE_SCRIPT);
    REQUIRE(!vm_has_exception(vm));
    for (int round = 0; round < PATIENCE; round++) {
        vm_clear_exception(vm);
        probe->entry_count = probe->inspection_count = 0;
        call_function(vm, function, VALUE_UNDEFINED, 0, NULL);
        if (probe->entry_count == 1 && probe->left_for_good && probe->inspection_count)
            return;
    }
    CHECK_MESSAGE(false, "%s never ran wholly compiled", script);
}

TEST(trampoline, returns)
{
    Probe probe;
    REQUIRE(probe_start(&probe));
    run_compiled(&probe, "(function () { inspect(); return 0.5; })");
    CHECK_EQUAL(probe.result, value_from_double(0.5));
    CHECK(probe.slots.call_frame == probe.inspector);
    CHECK(!vm_has_exception(probe.vm));
    probe_end(&probe);
}

TEST(trampoline, a_stub_keeps_its_return_address_and_frame_in_the_slots)
{
    Probe probe;
    REQUIRE(probe_start(&probe));
    run_compiled(&probe,
        "var proxy = new Proxy({}, { deleteProperty: inspect });"
        "function inner() { return delete proxy.x; }"
        "(function () { return inner() ? 7 : 8; })");
    CHECK_EQUAL(probe.result, value_from_int32(7));
    CHECK(probe.slots.call_frame == probe.inspector);
    CHECK(probe.is_thunk_return_in_inspector);
    probe_end(&probe);
}

TEST(trampoline, catches_a_throw_from_a_stub_in_an_outer_frame)
{
    Probe probe;
    REQUIRE(probe_start(&probe));
    run_compiled(&probe,
        "function inner() { throw 7; }"
        "(function () { try { inner(); } catch (error) { inspect(); return error; } })");
    CHECK_EQUAL(probe.result, value_from_int32(7));
    CHECK(probe.slots.call_frame == probe.inspector);
    CHECK(!vm_has_exception(probe.vm));
    probe_end(&probe);
}

TEST(trampoline, catches_a_throw_from_a_native_function)
{
    Probe probe;
    REQUIRE(probe_start(&probe));
    run_compiled(
        &probe, "(function () { try { fail(7); } catch (error) { inspect(); return error; } })");
    CHECK_EQUAL(probe.result, value_from_int32(7));
    CHECK(probe.slots.call_frame == probe.inspector);
    CHECK(!vm_has_exception(probe.vm));
    probe_end(&probe);
}

TEST(trampoline, leaves_with_an_uncaught_throw)
{
    static const char *const scripts[] = {
        "function inner() { inspect(); throw 7; } (function () { inner(); return 1; })",
        "(function () { inspect(); fail(7); return 1; })",
    };
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        Probe probe;
        REQUIRE(probe_start(&probe));
        run_compiled(&probe, scripts[i]);
        CHECK_EQUAL(probe.result, VALUE_EMPTY);
        CHECK_EQUAL(probe.vm->exception, value_from_int32(7));
        vm_clear_exception(probe.vm);
        probe_end(&probe);
    }
}

#endif
