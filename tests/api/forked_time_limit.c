// A forked child goes on with its parent's context. A time limit's thread does not survive, so the
// child starts its own.
#include "control.h"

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
