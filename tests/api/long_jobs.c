// Long built-ins, regexes and the parser notice an interrupt before they have finished.
#include "long_jobs.h"

TEST(long_work_is_cut_short)
{
    // On a busy machine a signal can come late. Work that never polls finishes every time.
    enum { ATTEMPTS = 10 };
    prepare_long_jobs(ctx);
    for (size_t index = 0; index < COUNT(long_jobs); index++) {
        int attempt = 0;
        while (!interrupt_long_job(ctx, index))
            CHECK_CASE(++attempt < ATTEMPTS, long_jobs[index]);
    }
}
