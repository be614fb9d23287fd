// What only a host can do to jobs: stop them, watch rejections, and fetch modules late.
#include "api/engine.h"
#include "runtime/builtins/builtin.h"
#include "runtime/modules/loader.h"
#include "tests/unit/test.h"

typedef struct Host {
    unsigned unhandled_count, handled_count;
    Module *fetching;
} Host;

static Value terminate(Vm *vm, const Arguments *args)
{
    vm_request_interrupt(vm, INTERRUPT_TERMINATE);
    return vm_poll(vm) ? VALUE_UNDEFINED : VALUE_THROWN;
}

static void count_rejection(Vm *vm, Promise *promise)
{
    Host *host = vm->host_data;
    ++*(promise->is_handled ? &host->handled_count : &host->unhandled_count);
}

static String *resolve_as_given(Vm *vm, String *specifier, String *referrer)
{
    return specifier;
}

static void fetch_later(Vm *vm, Module *module, String *name)
{
    ((Host *)vm->host_data)->fetching = module;
}

static void with_host(void (*body)(Vm *vm, Host *host))
{
    static const ModuleHost module_host = { resolve_as_given, fetch_later, NULL };
    Options options = options_default();
    Host host = { 0 };
    Vm *vm = engine_create(&options);
    REQUIRE(vm);
    vm->host_data = &host;
    SUBSYSTEM_STATE(rejection_tracker, NULL)->track = count_rejection;
    modules_set_host(vm, &module_host);
    Realm *realm = realm_create(vm);
    VmEntry entry;
    REQUIRE(realm && vm_enter(vm, realm, &entry));
    PropertyKey name = key_from_ascii(vm, "terminate");
    Value function = value_from_cell(native_function_create(vm, terminate, name, 0));
    CHECK(create_data_property(vm, realm->global, name, function));
    body(vm, &host);
    vm_leave(vm, &entry);
    engine_destroy(vm);
}

static const char *evaluate(Vm *vm, const char *code)
{
    Value result = TRY(script_evaluate(vm, string_from_ascii(vm, code), NULL, NULL, SOURCE_SCRIPT));
    return string_to_utf8(vm, TRY(to_string(vm, result)), NULL);
}

static void check_termination(Vm *vm, Host *host)
{
    static const char *const scripts[] = {
        "Promise.resolve().then(terminate).catch(fail)",
        "(async () => { try { await 0; terminate(); } finally { fail(); } })().catch(fail)",
        "(async function* () { await 0; terminate(); })().next().catch(fail)",
        "Promise.resolve({ then: terminate }).catch(fail)",
    };
    REQUIRE(evaluate(vm, "var log, fail = () => log.push('handled')"));
    for (size_t index = 0; index < COUNT_OF(scripts); index++) {
        REQUIRE(evaluate(vm, "log = []") && evaluate(vm, scripts[index]));
        REQUIRE(evaluate(vm, "Promise.resolve().then(() => log.push('next job'))"));
        CHECK_MESSAGE(!jobs_run(vm) && vm->is_terminating, "%s ran on", scripts[index]);
        vm_clear_exception(vm);
        CHECK_STRING(evaluate(vm, "log"), "");
        CHECK(jobs_run(vm));
        CHECK_STRING(evaluate(vm, "log"), "next job");
    }
    CHECK_EQUAL(host->unhandled_count, 0);
}

TEST(Jobs, TerminationStopsTheLoopAndRejectsNothing)
{
    with_host(check_termination);
}

static void check_rejections(Vm *vm, Host *host)
{
    REQUIRE(evaluate(vm,
        "var lost = Promise.reject(); new Promise((_, no) => later = no).catch(Object); later()"));
    CHECK_EQUAL(host->unhandled_count, 1);
    REQUIRE(evaluate(vm, "lost.catch(Object); lost.catch(Object)") && jobs_run(vm));
    CHECK_EQUAL(host->unhandled_count, 1);
    CHECK_EQUAL(host->handled_count, 1);
}

TEST(Jobs, TheHostHearsOfEachUnhandledRejectionOnce)
{
    with_host(check_rejections);
}

static void check_late_fetch(Vm *vm, Host *host)
{
    REQUIRE(evaluate(vm,
        "var log = []; for (const _ of [1, 2]) import('outer').then(module => "
        "log.push(module.value))"));
    REQUIRE(jobs_run(vm) && host->fetching);
    module_finish_fetch(vm, host->fetching, string_from_ascii(vm, "export * from 'inner'"));
    REQUIRE(jobs_run(vm));
    CHECK_STRING(evaluate(vm, "log"), "");
    module_finish_fetch(
        vm, host->fetching, string_from_ascii(vm, "export let value = log.push('ran')"));
    REQUIRE(jobs_run(vm));
    CHECK_STRING(evaluate(vm, "log"), "ran,1,1");
}

TEST(Jobs, AHostMayFetchModulesLate)
{
    with_host(check_late_fetch);
}
