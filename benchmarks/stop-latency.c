// Prints how long each kind of long work goes on after an interrupt: the worst of five tries.
#include "tests/api/long_jobs.h"

TEST(stop_latency)
{
    prepare_long_jobs(ctx);
    puts("CPU milliseconds from an interrupt to the stop");
    for (size_t index = 0; index < COUNT(long_jobs); index++) {
        double worst = 0;
        for (int attempt = 0; attempt < 5; attempt++) {
            interrupt_long_job(ctx, index);
            double delay = seconds_on(CLOCK_THREAD_CPUTIME_ID) - interrupt_time;
            worst = delay > worst ? delay : worst;
        }
        printf("%8.2f  %s\n", 1000 * worst, long_jobs[index]);
    }
    fflush(stdout);
}
