// A time limit's thread does not survive fork, so the child starts its own.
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
