// What only a host can do to buffers: lend memory, share it between VMs, and stop a wait.
#include "api/engine.h"
#include "runtime/builtins/buffers/host.h"
#include "runtime/builtins/builtin.h"
#include "tests/unit/test.h"

#include <pthread.h>
#include <unistd.h>

typedef struct Machine {
    Vm *vm;
    VmEntry entry;
} Machine;

static bool machine_start(Machine *machine)
{
    Options options = options_default();
    machine->vm = engine_create(&options);
    Realm *realm = machine->vm ? realm_create(machine->vm) : NULL;
    return realm && vm_enter(machine->vm, realm, &machine->entry);
}

static void machine_stop(Machine *machine)
{
    vm_leave(machine->vm, &machine->entry);
    engine_destroy(machine->vm);
}

static Value evaluate(Vm *vm, const char *source)
{
    return script_evaluate(vm, string_from_ascii(vm, source), NULL, NULL, SOURCE_SCRIPT);
}

static Value call_with_buffer(Vm *vm, const char *function, ArrayBuffer *buffer)
{
    return CALL(TRY(evaluate(vm, function)), VALUE_UNDEFINED, value_from_cell(buffer));
}

static void count_release(Vm *vm, void *count)
{
    ++*(int *)count;
}

TEST(Buffers, HostMemorySurvivesTransferAndIsReleasedOnce)
{
    static const WeakMethods methods = { .finalize = count_release };
    uint8_t bytes[4] = { 0 };
    int release_count = 0;
    Machine machine;
    REQUIRE(machine_start(&machine));
    Vm *vm = machine.vm;
    CHECK(call_with_buffer(vm, "buffer => { globalThis.view = new Uint8Array(buffer.transfer()) }",
        array_buffer_from_host(vm, bytes, sizeof(bytes), &methods, &release_count)));
    heap_collect(vm);
    CHECK(evaluate(vm, "view[2] = 7"));
    CHECK_EQUAL(bytes[2], 7);
    CHECK_EQUAL(release_count, 0);
    machine_stop(&machine);
    CHECK_EQUAL(release_count, 1);
}

TEST(Buffers, SharedMemoryOutlivesItsVmAndForgetsItsWaiters)
{
    Machine machine;
    REQUIRE(machine_start(&machine));
    Value buffer = evaluate(machine.vm,
        "const cells = new Int32Array(new SharedArrayBuffer(8));"
        "cells[1] = 42; Atomics.waitAsync(cells, 0, 0); cells.buffer");
    REQUIRE(buffer);
    CHECK(!async_waits_are_pending(machine.vm));
    SharedMemory *memory = shared_array_buffer_export(machine.vm, buffer);
    CHECK(async_waits_are_pending(machine.vm));
    machine_stop(&machine);
    CHECK_EQUAL(memory->reference_count, 1);

    REQUIRE(machine_start(&machine));
    ArrayBuffer *imported = shared_array_buffer_import(machine.vm, memory);
    shared_memory_release(memory);
    Value result = call_with_buffer(machine.vm,
        "buffer => new Int32Array(buffer)[1] + Atomics.notify(new Int32Array(buffer), 0)",
        imported);
    CHECK(value_is_number(result) && value_as_number(result) == 42);
    machine_stop(&machine);
}

static void *terminate_soon(void *vm)
{
    usleep(30000);
    vm_request_interrupt(vm, INTERRUPT_TERMINATE);
    return NULL;
}

TEST(Buffers, TerminationEndsAnEndlessWait)
{
    Machine machine;
    pthread_t thread;
    REQUIRE(machine_start(&machine));
    Vm *vm = machine.vm;
    REQUIRE(evaluate(vm, "const cells = new Int32Array(new SharedArrayBuffer(4))"));
    REQUIRE(!pthread_create(&thread, NULL, terminate_soon, vm));
    CHECK(!evaluate(vm, "try { Atomics.wait(cells, 0, 0) } catch { }"));
    CHECK(vm->is_terminating);
    pthread_join(thread, NULL);
    vm_clear_exception(vm);
    CHECK(evaluate(vm, "Atomics.notify(cells, 0) === 0") == VALUE_TRUE);
    machine_stop(&machine);
}
