// Samples find the function, line and tier that are running, however a host calls.
//
// No test depends on how fast the machine is: each runs its script until it sees what it expects.
#include "tools.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>

enum { MAX_ATTEMPTS = 9 };

static void publish(
    JSContextRef ctx, SJProfileRef profile, SJProfileFormat format, const char *name)
{
    Capture capture;
    CHECK(SJProfileWrite(profile, format, capture_open(&capture)));
    capture_close(&capture, ctx, name);
}

static void stop_and_publish(JSContextRef ctx)
{
    SJProfileRef profile = SJContextGroupStopSampling(GROUP);
    CHECK(profile);
    publish(ctx, profile, kSJProfileFormatText, "text");
    publish(ctx, profile, kSJProfileFormatJSON, "json");
    publish(ctx, profile, kSJProfileFormatCPUProfile, "cpuProfile");
    publish(ctx, profile, kSJProfileFormatFlameGraph, "svg");
    set_global(ctx, "count", JSValueMakeNumber(ctx, (double)SJProfileGetSampleCount(profile)));
    SJProfileRelease(profile);
    set_global(
        ctx, "scriptTier", make_string(ctx, compiles_hot_code() ? "baseline" : "interpreter"));
    evaluate(ctx,
        "var profile = JSON.parse(json), nodes = JSON.parse(cpuProfile).nodes;"
        "var hasLine = (name, line, tier) => profile.lines.some(row => row.function.name === name"
        "    && row.line === line && row.tier.replace('optimized', 'baseline') === tier);"
        "var hasPath = (names, from = nodes[0]) => !names.length || from.children.some(id =>"
        "    nodes[id - 1].callFrame.functionName === names[0]"
        "    && hasPath(names.slice(1), nodes[id - 1]));");
}

typedef void (*Work)(JSContextRef ctx, double cpu_seconds);

static void call_work(JSContextRef ctx, double cpu_seconds)
{
    JSObjectRef work = evaluate_object(ctx, "work");
    for (double end = seconds_on(CLOCK_THREAD_CPUTIME_ID) + cpu_seconds;
         seconds_on(CLOCK_THREAD_CPUTIME_ID) < end;)
        CHECK(JSObjectCallAsFunction(ctx, work, NULL, 0, NULL, NULL));
}

static void sample_with(JSContextRef ctx, Work work, const char *condition)
{
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        CHECK(SJContextGroupStartSampling(GROUP, 0));
        work(ctx, 0.015 * (1 << attempt));
        if (!JSValueToBoolean(ctx, evaluate(ctx, "globalThis.stopsByItself")))
            stop_and_publish(ctx);
        if (JSValueToBoolean(ctx, evaluate(ctx, condition)))
            return;
    }
    CHECK_SCRIPT("text", condition);
}

static void sample_until(JSContextRef ctx, const char *source, const char *condition)
{
    run_file(ctx, "work.js", source);
    sample_with(ctx, call_work, condition);
}

// The leaf has no loop and no call, so a sampler that waits for a poll would never see it.
static const char leaf_source[]
    = "function leaf(x) {\n"
      "    x = x * 3 % 101 * 5 % 103 * 7 % 107 * 9 % 109 * 3 % 113 * 5 % 127 * 7 % 131;\n"
      "    return x;\n"
      "}\n"
      "function work() { for (let turn = 0; turn < 5000; turn++) work.last = leaf(turn); }";

TEST(a_sample_names_its_line_and_tier)
{
    sample_until(ctx, leaf_source, "hasLine('leaf', 2, scriptTier) && hasPath(['work', 'leaf'])");
    CHECK_SCRIPT(
        "JSON.stringify(profile.functions.find(row => row.function.name == 'leaf').function)",
        "{\"name\":\"leaf\",\"url\":\"work.js\",\"line\":1,\"column\":1}");
    CHECK_SCRIPT("/ms  \\w+ +work.js:2 in leaf\\n/.test(text)", "true");
    CHECK_SCRIPT(
        "count === profile.samples && count === JSON.parse(cpuProfile).samples.length", "true");
    CHECK_SCRIPT("profile.tierChanges.some(row => row.change === 'compiled' && row.bytes > 0)",
        compiles_hot_code() ? "true" : "false");
}

TEST(native_time_goes_to_the_built_in_and_to_the_calling_line)
{
    sample_until(ctx,
        "var long = 'ab'.repeat(20000);\n"
        "function work() {\n"
        "    JSON.stringify(long);\n"
        "}",
        "hasPath(['work', 'stringify']) && hasLine('work', 3, 'native')");
}

TEST(patterns_are_named_even_if_compiled_beforehand)
{
    sample_until(ctx,
        "var long = 'ab'.repeat(20); function work() { /(a|b)*[cd]/.test(long); }"
        "for (let turn = 0; turn < 600; turn++) work();",
        compiles_hot_code()
            ? "hasPath(['work', 'test', '/(a|b)*[cd]/']) && hasLine('work', 1, 'regexp')"
            : "hasPath(['work', 'test'])");
}

TEST(the_collector_and_the_compiler_are_named)
{
    sample_until(ctx,
        "var kept = Array.from({ length: 30000 }, () => ({}));"
        "function work() { new ArrayBuffer(8 << 20); }",
        "profile.functions.some(row => row.function.name === '(garbage collector)')");
    sample_until(ctx,
        "var serial = 0, source = 'serial * 2;'.repeat(500);"
        "function work() { Function(source + serial++); }",
        "hasPath(['work', 'Function', '(compiler)'])");
}

TEST(a_deep_stack_keeps_its_innermost_calls)
{
    sample_until(ctx,
        "function bottom() { for (let turn = 0; turn < 20000; turn++); }"
        "function work(depth = 0) { depth < 2000 ? work(depth + 1) : bottom(); }",
        // Inlined calls have no frames, and so come on top of the limit.
        "[511, 512, 513].some(n => hasPath(['(truncated)', ...Array(n).fill('work'), 'bottom']))");
}

TEST(inlined_calls_keep_their_callers)
{
    sample_until(ctx,
        "function inner(x) { return x * 3 % 101 * 5 % 103 * 7 % 107; }"
        "function middle(x) { return inner(x) + 1; }"
        "function outer(x) { return middle(x) + 1; }"
        "function work() { let sum = 0; for (let n = 0; n < 5000; n++) sum += outer(n); return "
        "sum; }"
        "for (let call = 0; call < 20; call++) work();",
        "hasPath(['work', 'outer', 'middle', 'inner'])");
    CHECK_SCRIPT("hasPath(['work', 'inner']) || hasPath(['work', 'middle'])", "false");
}

TEST(names_stay_text)
{
    sample_until(ctx,
        "var name = " ODD_NAME ";"
        "var work = { " ODD_NAME "() { for (let turn = 0; turn < 9999; turn++); } }[name];",
        "hasPath([name]) && profile.functions[0].function.name === name");
    CHECK_SCRIPT(
        "text.includes('</title><b a=\"1\">&\\\\\\\\u000a\\\\u001b[2J\\\\u0000\\\\u202e\\u00e9')",
        "true");
    CHECK_SCRIPT("svg.includes('&#60;/title&#62;&#60;b a=&#34;1&#34;&#62;&#38;')", "true");
    CHECK_SCRIPT(
        "/[\\0-\\t\\v-\\x1f\\u202e]|<b /.test(svg) || /[\\0-\\t\\v-\\x1f\\u202e]/.test(text)",
        "false");
}

static double deadline;

CALLBACK(is_time_up)
{
    return JSValueMakeBoolean(ctx, seconds_on(CLOCK_THREAD_CPUTIME_ID) > deadline);
}

CALLBACK(start_sampling)
{
    return JSValueMakeBoolean(ctx, SJContextGroupStartSampling(GROUP, 0));
}

CALLBACK(stop_sampling)
{
    stop_and_publish(ctx);
    return JSValueMakeUndefined(ctx);
}

static void sample_from_inside(JSContextRef ctx, double cpu_seconds)
{
    SJProfileRelease(SJContextGroupStopSampling(GROUP));
    deadline = seconds_on(CLOCK_THREAD_CPUTIME_ID) + cpu_seconds;
    evaluate(ctx, "outer()");
}

TEST(sampling_starts_and_stops_under_compiled_frames)
{
    set_global_function(ctx, "isTimeUp", is_time_up);
    set_global_function(ctx, "start", start_sampling);
    set_global_function(ctx, "stop", stop_sampling);
    run_file(ctx, "outer.js",
        "var stopsByItself = true;\n"
        "function outer() { for (let round = 0; round < 3 || !isTimeUp(); round++) {\n"
        "    if (round === 2 && !start()) throw 'not started';\n"
        "    for (let turn = 0, x = 1; turn < 20000; turn++) x = x * 3 % 101;\n"
        "} stop(); }");
    sample_with(ctx, sample_from_inside, "hasLine('outer', 4, scriptTier)");
}

typedef struct Errand {
    JSContextRef ctx;
    double cpu_seconds;
} Errand;

static void *run_errand(void *data)
{
    const Errand *errand = data;
    call_work(errand->ctx, errand->cpu_seconds);
    return NULL;
}

static void call_work_on_new_thread(JSContextRef ctx, double cpu_seconds)
{
    pthread_t thread;
    Errand errand = { ctx, cpu_seconds };
    CHECK(!pthread_create(&thread, NULL, run_errand, &errand) && !pthread_join(thread, NULL));
}

TEST(samples_follow_the_group_to_another_thread)
{
    run_file(ctx, "work.js", leaf_source);
    sample_with(ctx, call_work_on_new_thread, "hasPath(['work', 'leaf'])");
}

TEST(an_empty_profile_is_well_formed)
{
    CHECK(SJContextGroupStartSampling(GROUP, 60));
    SJProfileRef profile = SJContextGroupStopSampling(GROUP);
    CHECK(!SJProfileGetSampleCount(profile));
    publish(ctx, profile, kSJProfileFormatText, "text");
    publish(ctx, profile, kSJProfileFormatCPUProfile, "cpuProfile");
    CHECK_SCRIPT(
        "text + JSON.parse(cpuProfile).nodes.length", "No samples: the run was too short.\n1");
    SJProfileRelease(profile);
}

TEST(a_sleeping_thread_is_left_alone)
{
    CHECK(SJContextGroupStartSampling(GROUP, 0.02));
    CHECK(!nanosleep(&(struct timespec) { .tv_nsec = 50000000 }, NULL));
    // The group dies while it is being sampled.
}

static volatile sig_atomic_t hosts_signal_count;

static void count_signal(int number)
{
    hosts_signal_count++;
}

__attribute__((constructor)) static void handle_signal_first(void)
{
    signal(SIGPROF, count_signal);
}

TEST(the_host_gets_its_own_signals_and_no_others)
{
    sample_until(ctx, leaf_source, "count > 0");
    CHECK(!hosts_signal_count);
    raise(SIGPROF);
    CHECK(hosts_signal_count == 1);
}

TEST(misuse_is_refused)
{
    CHECK(!SJContextGroupStopSampling(GROUP));
    CHECK(!SJContextGroupStartSampling(GROUP, -1) && !SJContextGroupStartSampling(GROUP, 61)
        && !SJContextGroupStartSampling(GROUP, __builtin_nan("")));
    CHECK(SJContextGroupStartSampling(GROUP, 1e-9) && !SJContextGroupStartSampling(GROUP, 0));
    SJProfileRef profile = SJContextGroupStopSampling(GROUP);
    FILE *full = fopen("/dev/full", "w");
    CHECK(!SJProfileWrite(profile, (SJProfileFormat)99, full) && errno == EINVAL);
    CHECK(!SJProfileWrite(profile, kSJProfileFormatJSON, full) && errno == ENOSPC);
    fclose(full);
    SJProfileRelease(profile);
    SJProfileRelease(NULL);
}
