// Profiles made of known samples: their sums, their formats and their limits.
#include "api/engine.h"
#include "runtime/execution/call.h"
#include "runtime/profiling/raw_sample.h"
#include "runtime/profiling/reports/reports.h"
#include "runtime/realm.h"
#include "tests/unit/seeded_random.h"
#include "tests/unit/test.h"

static FunctionId add_function(SampleProfile *profile, const char *name, uint32_t line)
{
    FunctionLabel label
        = { text_from_ascii(name), text_from_ascii(line ? "a.js" : ""), line, !!line };
    return catalog_add_label(&profile->catalog, &label);
}

// main calls walk, which calls itself and then a built-in.
static SampleProfile *make_small_profile(void)
{
    SampleProfile *profile = sample_profile_create();
    FunctionId main = add_function(profile, "main", 1), walk = add_function(profile, "walk", 5);
    FunctionId stack[] = { main, walk, walk, add_function(profile, "sort", 0) };
    sample_profile_add(profile, &(Sample) { stack, 1, 2, 1, TIER_INTERPRETER, 1000 });
    sample_profile_add(profile, &(Sample) { stack, 2, 6, 2, TIER_OPTIMIZED, 2000 });
    sample_profile_add(profile, &(Sample) { stack, 3, 6, 3, TIER_OPTIMIZED, 2000 });
    sample_profile_add(profile, &(Sample) { stack, 3, 7, 3, TIER_BASELINE, 2000 });
    sample_profile_add(profile, &(Sample) { stack, 4, 8, 3, TIER_NATIVE, 3000 });
    return profile;
}

static void check_report(ReportWriter write_report, const char *const *expected_parts)
{
    SampleProfile *profile = make_small_profile();
    Summary summary;
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    CHECK(summary_make(&summary, profile) && write_report(file, &summary));
    fclose(file);
    for (; *expected_parts; expected_parts++)
        CHECK_MESSAGE(strstr(text, *expected_parts), "no %s in\n%s", *expected_parts, text);
    free(text);
    summary_release(&summary);
    sample_profile_destroy(profile);
}

#define CHECK_REPORT(writer, ...) check_report(writer, (const char *[]) { __VA_ARGS__, NULL })

TEST(profile, text_counts_a_recursive_function_once)
{
    CHECK_REPORT(report_write_text, "5 samples in 10 ms of CPU time\n",
        "  60.0%        6 ms   90.0%  optimized    walk a.js:5:1  (33.3% baseline)\n"
        "  30.0%        3 ms   30.0%  native       sort\n"
        "  10.0%        1 ms  100.0%  interpreter  main a.js:1:1\n",
        "  40.0%        4 ms  optimized    a.js:6 in walk\n"
        "  30.0%        3 ms  native       a.js:8 in walk\n");
}

TEST(profile, json_splits_time_by_tier)
{
    CHECK_REPORT(report_write_json,
        "{\"function\":{\"name\":\"walk\",\"url\":\"a.js\",\"line\":5,\"column\":1},\"samples\":3,"
        "\"selfTime\":6.000,\"totalTime\":9.000,\"tiers\":{\"baseline\":2.000,\"optimized\":4.000}"
        "}");
}

TEST(profile, a_cpu_profile_follows_the_protocol)
{
    CHECK_REPORT(report_write_cpu_profile,
        "{\"nodes\":[\n{\"id\":1,\"callFrame\":{\"functionName\":\"(root)\",\"scriptId\":\"0\","
        "\"url\":\"\",\"lineNumber\":-1,\"columnNumber\":-1},\"hitCount\":0,\"children\":[2],",
        "\"url\":\"a.js\",\"lineNumber\":4,\"columnNumber\":0},\"hitCount\":2,\"children\":[5],"
        "\"positionTicks\":[{\"line\":7,\"ticks\":1},{\"line\":6,\"ticks\":1}]}",
        "\"startTime\":0,\"endTime\":10000,\n\"samples\":[2,3,4,4,5],\n"
        "\"timeDeltas\":[0,1000,2000,2000,2000]}");
}

TEST(profile, a_flame_is_as_wide_as_its_time)
{
    CHECK_REPORT(report_write_flame_graph,
        "<title>main a.js:1:1\n10.0 ms, 100.0%, interpreter</title>"
        "<rect x=\"10.00\" y=\"110\" width=\"1180.00\"",
        "<title>sort\n3.0 ms, 30.0%, native</title><rect x=\"10.00\" y=\"56\" width=\"354.00\"");
}

TEST(profile, an_endless_run_stays_within_the_limits_and_loses_no_time)
{
    enum { FUNCTION_COUNT = 50, DEPTH = 4, SAMPLE_COUNT = MAX_MOMENTS + 1001 };
    SampleProfile *profile = sample_profile_create();
    uint64_t seed = 1, expected[PSEUDO_FUNCTION_COUNT + FUNCTION_COUNT] = { 0 };
    for (uint32_t index = 0; index < FUNCTION_COUNT; index++)
        add_function(profile, "f", index + 1);
    for (uint32_t index = 0; index < SAMPLE_COUNT; index++) {
        FunctionId stack[DEPTH];
        for (int depth = 0; depth < DEPTH; depth++)
            stack[depth] = PSEUDO_FUNCTION_COUNT + seeded_random_below(&seed, FUNCTION_COUNT);
        sample_profile_add(profile, &(Sample) { stack, DEPTH, index + 1, DEPTH, TIER_BASELINE, 3 });
        sample_profile_add_event(profile, stack[0], &(TierEvent) { .time = index });
        expected[stack[DEPTH - 1]] += 3;
    }
    CHECK_EQUAL(profile->nodes.count, MAX_CALL_NODES + 1 + FUNCTION_COUNT);
    CHECK_EQUAL(profile->lines.count, MAX_LINE_COSTS);
    CHECK_EQUAL(profile->omitted_event_count, SAMPLE_COUNT - MAX_TIER_EVENTS);
    CHECK_EQUAL(profile->moments.count, (SAMPLE_COUNT + 1) / 2);
    uint64_t time = 0;
    for (uint32_t index = 0; index < profile->moments.count; index++)
        time += profile->moments.items[index].time;
    CHECK_EQUAL(time, 3 * SAMPLE_COUNT);

    profile->lines.count = 0; // Sorting them is slow under emulation.
    Summary summary;
    CHECK(summary_make(&summary, profile));
    for (FunctionId function = 0; function < COUNT_OF(expected); function++)
        CHECK_EQUAL(summary.functions[function].self_time, expected[function]);
    summary_release(&summary);
    sample_profile_destroy(profile);
}

TEST(profile, a_full_catalog_still_knows_its_functions)
{
    SampleProfile *profile = sample_profile_create();
    for (uint32_t id = PSEUDO_FUNCTION_COUNT; id < MAX_CATALOG_FUNCTIONS; id++)
        REQUIRE(add_function(profile, "f", id) == id);
    CHECK_EQUAL(add_function(profile, "g", 1), FUNCTION_ID_OTHER);
    CHECK_EQUAL(add_function(profile, "f", 1000), 1000);
    sample_profile_destroy(profile);
}

// A frame that has returned may since have been overwritten with anything.
static void sample_garbage(Vm *vm, SampleProfile *profile)
{
    enum { REGISTER_COUNT = 64 };
    static const uint8_t tiers[MAX_CATALOG_FUNCTIONS];
    Value closure = script_evaluate(
        vm, string_from_ascii(vm, "(function real() {})"), NULL, NULL, SOURCE_SCRIPT);
    Function *function = value_as_function(closure);
    Frame *top = vm->top_frame;
    Value *registers = vm_free_registers(vm);
    REQUIRE(vm_reserve_registers(vm, registers + REGISTER_COUNT));
    const Value choices[] = { 0, (uintptr_t)top, closure, closure + 8, (uintptr_t)function->code,
        (uintptr_t)function->object.structure, (uintptr_t)function->code->realm,
        (uintptr_t)function->code->script->source, (uintptr_t)vm, (uintptr_t)tiers, 16,
        VALUE_UNDEFINED };
    RawSample *raw = malloc(raw_sample_size(MAX_SAMPLE_DEPTH));
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        for (uint32_t index = 0; index < REGISTER_COUNT; index++) {
            uint32_t choice = seeded_random_below(&seed, 2 * COUNT_OF(choices));
            registers[index] = choice < COUNT_OF(choices) ? choices[choice]
                : choice == COUNT_OF(choices)
                ? seeded_random(&seed)
                : (uintptr_t)(registers + seeded_random_below(&seed, index + 2));
        }
        vm->top_frame = (Frame *)(registers + seeded_random_below(&seed, REGISTER_COUNT));
        raw_sample_take(raw, vm, &(CodeIndex) { 0 }, (InterruptedState) { 0 });
        vm->top_frame = top;
        raw_sample_resolve(raw, vm, profile, tiers);
    }
    free(raw);
}

TEST(profile, stale_frames_name_only_real_functions)
{
    Options options = options_default();
    Vm *vm = engine_create(&options);
    Realm *realm = realm_create(vm);
    VmEntry entry;
    REQUIRE(realm && vm_enter(vm, realm, &entry));
    SampleProfile *profile = sample_profile_create();
    sample_garbage(vm, profile);
    CHECK_EQUAL(profile->sample_count, 3000);
    CHECK_EQUAL(profile->catalog.labels.count, PSEUDO_FUNCTION_COUNT + 1);
    CHECK(text_equals(profile_label(profile, PSEUDO_FUNCTION_COUNT)->name, TEXT_LITERAL("real")));
    sample_profile_destroy(profile);
    vm_leave(vm, &entry);
    engine_destroy(vm);
}
