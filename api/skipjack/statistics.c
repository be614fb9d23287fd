// Figures about a group's memory, and its verifier's counts.
#include "api/core/group.h"
#include "jit/verifier/counts.h"
#include "runtime/heap/census.h"
#include "runtime/heap/heap_verifier.h"
#include "runtime/heap/quota.h"

#include <skipjack/skipjack.h>

static uint64_t live_statistic(Vm *vm, SJStatistic statistic)
{
    Census census;
    vm_clear_dead_registers(vm);
    bool is_complete = census_take(vm, NULL, &census);
    block_set_release(&census.blocks);
    if (!is_complete)
        return 0;
    if (statistic == kSJStatisticLiveBlockCount)
        return census.block_count;
    return census.external_bytes + (statistic == kSJStatisticLiveBytes ? census.heap_bytes : 0);
}

uint64_t SJContextGroupGetStatistic(JSContextGroupRef group, SJStatistic statistic)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    switch (statistic) {
    case kSJStatisticLiveBytes:
    case kSJStatisticLiveExternalBytes:
    case kSJStatisticLiveBlockCount:
        return live_statistic(group->vm, statistic);
    case kSJStatisticMemoryLimit:
        return quota_limit(group->vm);
    case kSJStatisticMachineCodeBytes:
        return group->vm->code_allocator.used_bytes;
    case kSJStatisticProcessHeapBytes:
        return heap_statistics().size;
    case kSJStatisticProcessCollectionCount:
        return heap_statistics().full_collection_count;
    case kSJStatisticVerifierExecutedBytecodes:
        return verifier_counts(group->vm).executed;
    case kSJStatisticVerifierComparedBytecodes:
        return verifier_counts(group->vm).compared;
    case kSJStatisticVerifierMismatches:
        return verifier_counts(group->vm).mismatches;
    case kSJStatisticMissedWriteBarriers:
        return heap_verifier_miss_count(group->vm);
    }
    return 0;
}
