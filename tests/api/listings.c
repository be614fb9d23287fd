// What the listings, the tier log and the perf map say about compiled code.
#include "tools.h"

#include <unistd.h>

static const char source[] = "function sum(values) {\n"
                             "    let total = 0;\n"
                             "    for (let i = 0; i < values.length; i++)\n"
                             "        total += values[i] % 1.5;\n"
                             "    return total;\n"
                             "}\n"
                             "sum(Array(700).fill(1));";

static const char odd_source[]
    = "({ " ODD_NAME "() { for (let turn = 0; turn < 700; turn++); } })[" ODD_NAME "]()";

#define ESCAPED_ODD_NAME \
    "'</title><b a=\"1\">&\\\\\\\\u000a\\\\u001b[2J\\\\u0000\\\\u202e\\u00e9\\u{1F41F}'"

static void append_to_file(const char *text, void *file)
{
    fputs(text, file);
}

// Leaves the log in `log`. Returns whether the script was compiled, which needs a CPU with a JIT.
static bool log_run(JSContextRef ctx, const char *option, const char *script)
{
    char setting[40];
    Capture log;
    SJContextGroupSetLogCallback(GROUP, append_to_file, capture_open(&log));
    SJContextGroupSetOption(GROUP, "forceEagerCompilation=0");
    SJContextGroupSetOption(GROUP, "useOptimizingJIT=0");
    snprintf(setting, sizeof(setting), "%s=1", option);
    CHECK(SJContextGroupSetOption(GROUP, setting) == kSJOptionStatusSet);
    run_file(ctx, "sum.js", script);
    snprintf(setting, sizeof(setting), "%s=0", option);
    SJContextGroupSetOption(GROUP, setting);
    SJContextGroupSetLogCallback(GROUP, NULL, NULL);
    capture_close(&log, ctx, "log");
    return compiles_hot_code();
}

// Shows the log if it does not match.
#define CHECK_LOG(pattern) CHECK_SCRIPT(pattern ".test(log) || log", "true")

TEST(bytecode_is_listed_under_its_source)
{
    log_run(ctx, "dumpBytecode", source);
    CHECK_LOG(
        "/; line 4: total \\+= values\\[i\\] % 1.5;\\n(.*\\n)? +\\d+  mod r\\d+, r\\d+, 1.5\\n/");
}

TEST(machine_code_is_listed_under_its_bytecode_and_source)
{
    if (!log_run(ctx, "dumpDisassembly", source)) {
        CHECK_SCRIPT("log", "");
        return;
    }
    CHECK_LOG("/^baseline code for sum sum.js:1:1: \\d+ bytes$/m");
    CHECK_LOG("/; line 3: for .*\\n +\\d+  get_length r\\d+, r6, \"length\"\\n +0x[0-9a-f]+  \\S/");
    CHECK_LOG("/  mod r\\d+, r\\d+, 1.5\\n( +0x.*\\n)* +0x.*  ; number_remainder\\n/");
    CHECK_LOG("/  loop  \\(slow case\\)\\n( +0x.*\\n)* +0x.*  ; ctiStub_slow_path\\n/");
    CHECK_SCRIPT(
        "log.includes('shown as bytes') === /  0x[0-9a-f]+  \\.byte [0-9a-f]{2}\\b/.test(log)",
        "true");
}

TEST(the_tier_log_says_what_when_and_why)
{
    if (!log_run(ctx, "logTiers", source)) {
        CHECK_SCRIPT("log", "");
        return;
    }
    CHECK_LOG("/^ *\\d+\\.\\d{3} ms  baseline  compiled  sum sum.js:1:1: hot in a loop, line 3; "
              "\\d+ bytes in \\d+\\.\\d{3} ms$/m");
    log_run(ctx, "logTiers",
        "function next(x) {\n return x + 1; }\n"
        "for (let turn = 0; turn < 400; turn++) { next(turn < 100 ? 1 : 'a'); /a+b/.test('aab');"
        " /a+b/.test('b'); }");
    CHECK_LOG("/compiled  next sum.js:1:1: hot on entry;[^]*"
              "discarded next sum.js:1:1: too many wrong guesses, the last at add, line 2\\n[^]*"
              "compiled  next sum.js:1:1: hot again/");
    CHECK_LOG("/regexp    compiled  \\/a\\+b\\/: hot on Latin-1 input; \\d+ bytes/");
}

TEST(names_and_source_stay_text)
{
    const char *options[] = { "logTiers", "dumpDisassembly" };
    for (size_t index = 0; index < COUNT(options); index++) {
        if (log_run(ctx, options[index], odd_source))
            CHECK_SCRIPT("log.includes(" ESCAPED_ODD_NAME ") || log", "true");
    }
    log_run(ctx, "dumpBytecode", "sum = '\x1b[2J' + sum; var sum");
    CHECK_LOG("/; line 1: sum = '\\\\u001b\\[2J'/");
}

static const char *perf_map_path(void)
{
    static char path[40];
    snprintf(path, sizeof(path), "/tmp/perf-%d.map", (int)getpid());
    return path;
}

TEST(the_perf_map_has_a_line_for_each_piece_of_code)
{
    unlink(perf_map_path());
    log_run(ctx, "perfMap", source);
    bool has_compiled = log_run(ctx, "perfMap", odd_source);
    FILE *map = fopen(perf_map_path(), "r");
    CHECK(!map == !has_compiled);
    if (!map)
        return;
    char text[1000] = "";
    CHECK(fread(text, 1, sizeof(text) - 1, map) && !fclose(map) && !unlink(perf_map_path()));
    set_global(ctx, "log", make_string(ctx, text));
    CHECK_LOG("/^[0-9a-f]+ [0-9a-f]+ baseline:sum sum.js:1:1\\n[0-9a-f]+ [0-9a-f]+ .*\\n$/");
    CHECK_SCRIPT("log.includes(' baseline:' + " ESCAPED_ODD_NAME ") || log", "true");
}

TEST(the_perf_map_follows_no_link)
{
    char target[] = "/tmp/skipjack-test-XXXXXX";
    int descriptor = mkstemp(target);
    CHECK(descriptor >= 0 && !symlink(target, perf_map_path()));
    bool has_compiled = log_run(ctx, "perfMap", source);
    CHECK(!lseek(descriptor, 0, SEEK_END) && !close(descriptor));
    CHECK(!unlink(target) && !unlink(perf_map_path()));
    CHECK_SCRIPT("/^Cannot write \\/tmp\\/perf-\\d+\\.map: .+\\n$/.test(log)",
        has_compiled ? "true" : "false");
}
