// Putting off collection and compilation.
#include "runtime/limits/deferral.h"

#include "api/core/call.h"
#include "support/os/clock.h"

#include <skipjack/skipjack.h>

void SJContextGroupBeginDeferringWork(JSContextGroupRef group)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    deferral_begin(group->vm);
}

void SJContextGroupEndDeferringWork(JSContextGroupRef group)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    deferral_end(group->vm);
}

bool SJContextRunDeferredWork(JSContextRef context, double seconds)
{
    return API_CALL(context, NULL, deferral_catch_up(vm, monotonic_milliseconds() + seconds * 1e3));
}
