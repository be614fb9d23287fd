// Sums up a run under --verifyJIT=1 or --verifyHeap=1.
#include "shell/verifier_report.h"

#include <inttypes.h>
#include <stdio.h>

enum { STATUS_MISMATCH = 4 };

int verifier_report_print(JSContextRef context, int status)
{
    JSContextGroupRef group = JSContextGetGroup(context);
    uint64_t executed = SJContextGroupGetStatistic(group, kSJStatisticVerifierExecutedBytecodes);
    uint64_t compared = SJContextGroupGetStatistic(group, kSJStatisticVerifierComparedBytecodes);
    uint64_t mismatches = SJContextGroupGetStatistic(group, kSJStatisticVerifierMismatches);
    uint64_t missed_barriers = SJContextGroupGetStatistic(group, kSJStatisticMissedWriteBarriers);
    if (missed_barriers) {
        fflush(stdout);
        fprintf(stderr, "verifyHeap: missed write barriers: %" PRIu64 "\n", missed_barriers);
        status = STATUS_MISMATCH;
    }
    if (!executed)
        return status;
    fflush(stdout);
    fprintf(stderr,
        "verifyJIT: compared %" PRIu64 " of %" PRIu64 " baseline bytecodes (%.1f%%), %" PRIu64
        " mismatch%s\n",
        compared, executed, 100.0 * (double)compared / (double)executed, mismatches,
        mismatches == 1 ? "" : "es");
    return mismatches ? STATUS_MISMATCH : status;
}
