// A forked child goes on with its parent's context. The engine's threads do not survive, so the
// child starts its own.
#include "control.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

TEST(a_forked_child_can_set_its_own_limit)
{
    SJContextGroupSetTimeLimit(GROUP, 60);
    pid_t child = fork();
    if (!child) {
        SJContextGroupSetTimeLimit(GROUP, 0.01);
        _exit(stop_of(ctx, "for (;;);") != kSJStopReasonTimeLimit);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

TEST(a_forked_child_inherits_the_limit)
{
    SJContextGroupSetTimeLimit(GROUP, 0.01);
    pid_t child = fork();
    if (!child)
        _exit(stop_of(ctx, "for (;;);") != kSJStopReasonTimeLimit);
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static pid_t forked;

CALLBACK(set_limit_and_fork)
{
    SJContextGroupSetTimeLimit(GROUP, 0.05);
    forked = fork();
    return NULL;
}

TEST(a_call_that_forks_is_stopped_on_both_sides)
{
    set_global_function(ctx, "fork", set_limit_and_fork);
    SJStopReason stop = stop_of(ctx, "fork(); for (;;);");
    if (!forked)
        _exit(stop != kSJStopReasonTimeLimit);
    int status;
    CHECK(stop == kSJStopReasonTimeLimit && waitpid(forked, &status, 0) == forked && status == 0);
}

// The parent has a helper thread by then, which is likely to be collecting.
TEST(a_forked_child_collects)
{
    static const char churn[]
        = "for (let i = 0; i < 1000; i++) kept[i & 15] = [i, new Uint8Array(1e5)]; kept[0][0]";
    evaluate(ctx, "var kept = [], old = { name: 'o' + 1 }");
    CHECK_SCRIPT(churn, "992");
    pid_t child = fork();
    uint64_t count = statistic(ctx, kSJStatisticProcessCollectionCount);
    CHECK_SCRIPT(churn, "992");
    CHECK_SCRIPT("old.name", "o1");
    CHECK(statistic(ctx, kSJStatisticProcessCollectionCount) > count);
    if (!child)
        _exit(0);
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

// The fork comes while some compilations run and others wait.
TEST(a_forked_child_finishes_what_the_compilers_thread_had)
{
    SJContextGroupSetOption(GROUP, "forceEagerCompilation=1");
    SJContextGroupSetOption(GROUP, "forceConcurrentJIT=1");
    evaluate(ctx,
        "var sums = Array.from({ length: 8 }, (_, id) =>"
        "  Function('n', 'let sum = 0;' + `if (n) sum += n * ${id};`.repeat(400) + 'return sum'));"
        "function run(rounds) { let total = 0;"
        "  while (rounds--) for (const sum of sums) total += sum(1); return total }"
        "run(5)");
    pid_t child = fork();
    if (!child)
        _exit(JSValueToNumber(ctx, evaluate(ctx, "run(2000)"), NULL) != 22400000);
    CHECK_SCRIPT("run(2000)", "22400000");
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void *compile_and_collect(void *is_done)
{
    JSGlobalContextRef own = JSGlobalContextCreate(NULL);
    SJContextGroupSetOption(JSContextGetGroup(own), "forceEagerCompilation=1");
    SJContextGroupSetOption(JSContextGetGroup(own), "forceConcurrentJIT=1");
    while (!__atomic_load_n((bool *)is_done, __ATOMIC_RELAXED))
        evaluate(own,
            "var kept = Array.from({ length: 2e4 }, () => [[], []]), serial;"
            "for (let i = 0; i < 20; i++) {"
            "  const sum = Function('n', 'return n + ' + (serial = (serial | 0) + 1));"
            "  for (let j = 0; j < 9; j++) sum(j) }");
    JSGlobalContextRelease(own);
    return NULL;
}

// A fork waits for a collection, which waits for a script, which may be handing over a compilation.
TEST(a_fork_gets_past_a_thread_that_compiles_and_collects)
{
    bool is_done = false;
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, compile_and_collect, &is_done));
    for (int count = 0; count < 100; count++) {
        usleep(3000);
        pid_t child = fork();
        if (!child)
            _exit(0);
        CHECK(waitpid(child, NULL, 0) == child);
    }
    __atomic_store_n(&is_done, true, __ATOMIC_RELAXED);
    pthread_join(thread, NULL);
}

TEST(parent_and_child_compile_and_collect_apart)
{
    CHECK_SCRIPT("var step = 1; function sum() { let total = 0;"
                 "  for (let i = 0; i < 300000; i++) total += [step, {}][0]; return total } sum()",
        "300000");
    pid_t child = fork();
    if (!child) {
        JSGarbageCollect(ctx);
        _exit(JSValueToNumber(ctx, evaluate(ctx, "step = 0.5; sum() + sum()"), NULL) != 300000);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    CHECK_SCRIPT("sum()", "300000");
}
