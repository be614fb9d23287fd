// What only a host can see of the tiers: which one runs, on how much stack, and what it leaves.
#include "api/engine.h"
#include "assembler/target.h"
#include "runtime/builtins/builtin.h"
#include "runtime/heap/boehm.h"
#include "runtime/slow_paths/slow_paths.h"
#include "tests/unit/test.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>

typedef void (*Body)(Vm *vm);

static const char *evaluate(Vm *vm, const char *code)
{
    Value result = TRY(script_evaluate(vm, string_from_ascii(vm, code), NULL, NULL, SOURCE_SCRIPT));
    return string_to_utf8(vm, TRY(to_string(vm, result)), NULL);
}

static void with_vm(Body body)
{
    Options options = options_default();
    Vm *vm = engine_create(&options);
    REQUIRE(vm);
    Realm *realm = realm_create(vm);
    VmEntry entry;
    REQUIRE(realm && vm_enter(vm, realm, &entry));
    body(vm);
    vm_leave(vm, &entry);
    engine_destroy(vm);
}

static void count_multiplications(Vm *vm, Frame *frame, const Instruction *pc)
{
    unsigned *count = vm->host_data;
    *count += pc->opcode == OP_mul;
    if (*count == 8)
        vm->instruction_hook = NULL;
}

static void throw_at_multiplication(Vm *vm, Frame *frame, const Instruction *pc)
{
    if (pc->opcode == OP_mul)
        throw_value(vm, value_from_int32(7));
}

static void check_hook(Vm *vm)
{
    unsigned count = 0;
    vm->host_data = &count;
    REQUIRE(evaluate(vm, "function power(n) { let p = 1; while (n--) p *= 2; return p; }"));
    vm->instruction_hook = count_multiplications;
    CHECK_STRING(evaluate(vm, "power(5)"), "32");
    CHECK_EQUAL(count, 5);
    CHECK_STRING(evaluate(vm, "power(6)"), "64");
    CHECK_EQUAL(count, 8);
    vm->instruction_hook = throw_at_multiplication;
    CHECK_STRING(evaluate(vm, "try { power(1) } catch (error) { error }"), "7");
}

TEST(tiers, the_hook_runs_before_each_instruction_until_removed)
{
    with_vm(check_hook);
}

static void check_data_pointers(Vm *vm)
{
    // One count or another fills a block exactly, whatever the size classes are.
    static const char *const functions[] = {
        "f = x => x * 1.5",
        "f = x => x * 1.5 + 2.5",
        "f = x => x * 1.5 + 2.5 - 3.5",
        "f = x => x * 1.5 + 2.5 - 3.5 + 4.5",
    };
    for (size_t index = 0; index < COUNT_OF(functions); index++) {
        String *source = string_from_ascii(vm, functions[index]);
        Value function = script_evaluate(vm, source, NULL, NULL, SOURCE_SCRIPT);
        REQUIRE(function && evaluate(vm, "f(1)"));
        const Code *code = value_as_function(function)->code;
        CHECK_EQUAL(code->tables->site_count, 0);
        CHECK_MESSAGE(GC_base(code->data) == code->tables->data_block, "%s", functions[index]);
    }
}

TEST(tiers, code_without_caches_keeps_no_neighbouring_block_alive)
{
    with_vm(check_data_pointers);
}

#if SKIPJACK_HAS_JIT

#include "jit/baseline/compiler.h"

TEST(tiers, every_opcode_has_an_emitter_or_a_slow_path)
{
#define AS_TRUE(name) [OP_##name] = true,
#define AS_ALSO_TRUE(name, opcode) [OP_##opcode] = true,
    static const bool has_emitter[OPCODE_COUNT] = { FOR_EACH_EMITTER(AS_TRUE, AS_ALSO_TRUE) };
    for (unsigned opcode = 0; opcode < OPCODE_COUNT; opcode++)
        CHECK_MESSAGE(has_emitter[opcode] || slow_paths[opcode], "%s", opcode_formats[opcode].name);
}

static Code *code_named(Vm *vm, const char *name)
{
    return value_as_function(object_get(vm, vm_realm(vm)->global, key_from_ascii(vm, name)))->code;
}

static void define_function(Vm *vm, const char *name, NativeCall call)
{
    PropertyKey key = key_from_ascii(vm, name);
    Value function = value_from_cell(native_function_create(vm, call, key, 0));
    CHECK(create_data_property(vm, vm_realm(vm)->global, key, function));
}

static void *run_body(void *body)
{
    with_vm((Body)body);
    return NULL;
}

static pthread_t start_vm_thread(Body body)
{
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    CHECK(!pthread_attr_setstacksize(&attributes, 256 << 10));
    CHECK(!pthread_create(&thread, &attributes, run_body, (void *)body));
    pthread_attr_destroy(&attributes);
    return thread;
}

static void check_tail_calls(Vm *vm)
{
    REQUIRE(evaluate(vm,
        "'use strict';"
        "function cold(n, sum) { return n ? hot(n - 1, sum + 1, 'extra') : sum; }"
        "function hot(n, sum) { return cold(n - 1, sum + 2); }"
        "cold(2, 0)"));
    Code *cold = code_named(vm, "cold"), *hot = code_named(vm, "hot");
    cold->countdown = INT32_MAX;
    CHECK_STRING(evaluate(vm, "cold(1000, 0)"), "1500");
    CHECK(hot->compiled);
    CHECK_STRING(evaluate(vm, "cold(1e7, 0)"), "15000000");
    CHECK(hot->compiled && hot->compilation_count == 1);
    CHECK(!cold->compilations);
}

TEST(tiers, tail_calls_between_tiers_use_no_stack)
{
    pthread_join(start_vm_thread(check_tail_calls), NULL);
}

static Value announce(Vm *vm, const Arguments *args)
{
    if (args->return_address != vm->interpreter_return)
        __atomic_fetch_add((unsigned *)vm->host_data, 1, __ATOMIC_SEQ_CST);
    return VALUE_UNDEFINED;
}

static void *stop_once_compiled(void *argument)
{
    Vm *vm = argument;
    while (__atomic_load_n((unsigned *)vm->host_data, __ATOMIC_SEQ_CST) < 1000)
        sched_yield();
    vm_request_interrupt(vm, INTERRUPT_TERMINATE);
    return NULL;
}

static void check_stop(Vm *vm)
{
    define_function(vm, "announce", announce);
    REQUIRE(evaluate(vm,
        "var log = []; function spin(turns) {"
        "  try { for (let i = 0; i !== turns; i = i + 1 & 0xFFFFF) announce(); }"
        "  catch { log.push('catch'); } finally { log.push('finally'); } }"));
    unsigned compiled_turns = 0;
    vm->host_data = &compiled_turns;
    pthread_t stopper;
    REQUIRE(!pthread_create(&stopper, NULL, stop_once_compiled, vm));
    CHECK(!evaluate(vm, "try { spin(-1); } finally { log.push('outer'); }"));
    pthread_join(stopper, NULL);
    CHECK(vm->is_terminating);
    vm_clear_exception(vm);
    CHECK_STRING(evaluate(vm, "log.length"), "0");
    CHECK_STRING(evaluate(vm, "spin(5000); log"), "finally");
}

TEST(tiers, another_thread_stops_a_compiled_loop)
{
    with_vm(check_stop);
}

static Value collect(Vm *vm, const Arguments *args)
{
    heap_collect(vm);
    return VALUE_UNDEFINED;
}

static void churn(Vm *vm)
{
    define_function(vm, "collect", collect);
    const char *result = evaluate(vm,
        "class Link { constructor(i, next) { this.get = () => i; this.next = next;"
        "  this.parts = [{ i }, 'n' + i]; } }"
        "function build(count) { let list = null;"
        "  for (let i = 0; i < count; i++) list = new Link(i, list); return list; }"
        "var sum = 0; for (let round = 0; round < 100; round++) {"
        "  let list = build(200 + round % 7 * 300), left = 200;"
        "  collect();"
        "  for (; list; list = list.next) { const i = list.get();"
        "    if (list.parts[0].i !== i || list.parts[1] !== 'n' + i) throw i;"
        "    if (i < left) sum += i; } } sum");
    CHECK_STRING(result, "1990000");
    CHECK(result && code_named(vm, "build")->compilations);
}

TEST(tiers, two_vms_collect_while_the_other_runs)
{
    pthread_t first = start_vm_thread(churn), second = start_vm_thread(churn);
    pthread_join(first, NULL);
    pthread_join(second, NULL);
}

static unsigned count_writable_code_mappings(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    CHECK(maps);
    if (!maps)
        return 0;
    unsigned count = 0;
    char permissions[5];
    while (fscanf(maps, "%*s %4s%*[^\n]", permissions) == 1)
        count += permissions[1] == 'w' && permissions[2] == 'x';
    fclose(maps);
    return count;
}

static const char make_hot_functions[]
    = "var kept = []; for (let i = 0; i < 200; i++) {"
      "  kept.push(Function('n', `let sum = ${i}; while (n--) sum += n; return sum`));"
      "  kept[i](1000); }";

static void check_mappings(Vm *vm)
{
    REQUIRE(evaluate(vm, make_hot_functions));
    CHECK(vm->code_allocator.used_bytes);
    CHECK_EQUAL(count_writable_code_mappings(), 0);

    // The one moment at which code is writable.
    MachineCode code;
    REQUIRE(code_allocator_allocate(&vm->code_allocator, 64, &code));
    REQUIRE(code_allocator_begin_write(&vm->code_allocator, code));
    CHECK_EQUAL(count_writable_code_mappings(), 0);
    CHECK(code_allocator_end_write(&vm->code_allocator, code));
    CHECK_EQUAL(count_writable_code_mappings(), 0);
}

TEST(tiers, no_mapping_is_writable_and_executable)
{
    with_vm(check_mappings);
}

static void check_code_is_freed(Vm *vm)
{
    REQUIRE(evaluate(vm, make_hot_functions));
    heap_collect(vm);
    size_t while_kept = vm->code_allocator.used_bytes;
    CHECK(while_kept >= (size_t)200 * CODE_ALIGNMENT);
    REQUIRE(evaluate(vm, "kept.length = 1"));
    heap_collect(vm);
    // A conservative collector may keep a few.
    CHECK(vm->code_allocator.used_bytes < while_kept / 4);
    CHECK_STRING(evaluate(vm, "kept[0](5)"), "10");
}

TEST(tiers, code_dies_with_its_function)
{
    with_vm(check_code_is_freed);
}

#endif
