// A group's options and log.
#include "api/core/group.h"
#include "api/engine.h"

#include <skipjack/skipjack.h>

SJOptionStatus SJContextGroupSetOption(JSContextGroupRef group, const char *setting)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    OptionResult result = options_set(&group->vm->options, setting);
    if (result != OPTION_SET)
        return result == OPTION_UNKNOWN ? kSJOptionStatusUnknownName : kSJOptionStatusBadValue;
    engine_apply_options(group->vm);
    return kSJOptionStatusSet;
}

const char *SJContextGroupGetOption(JSContextGroupRef group, const char *name)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    const bool *option = options_find(&group->vm->options, name);
    return !option ? NULL : *option ? "1" : "0";
}

const char *SJGetVersion(void)
{
    return SKIPJACK_VERSION;
}

bool SJGetOptionInfo(size_t index, SJOptionInfo *info)
{
#define AS_INFO(field, name, other_name, initial, description) \
    { name, sizeof(other_name) > 1 ? (other_name) : NULL, (initial) ? "1" : "0", description },
    const SJOptionInfo options[] = { FOR_EACH_OPTION(AS_INFO) };
    if (index >= COUNT_OF(options))
        return false;
    *info = options[index];
    return true;
}

static void log_to_host(Vm *vm, const char *text)
{
    WHILE_PARKED(vm_group(vm)->log(text, vm_group(vm)->log_data));
}

void SJContextGroupSetLogCallback(JSContextGroupRef handle, SJLogCallback callback, void *data)
{
    Group *group = group_from_handle(handle);
    GROUP_LOCK_SCOPE(group);
    group->log = callback;
    group->log_data = data;
    group->vm->log = callback ? log_to_host : NULL;
}
