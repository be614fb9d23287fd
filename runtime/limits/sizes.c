// The errors that name a size limit.
#include "runtime/limits/sizes.h"

#include "runtime/vm.h"

#include <stdio.h>

bool throw_past_limit(Vm *vm, SizeLimit limit)
{
#define AS_ROW(name, limit, whole, parts) { whole, parts },
    static const struct {
        char whole[20], parts[28];
    } rows[] = { FOR_EACH_SIZE_LIMIT(AS_ROW) };
    char message[96];
    snprintf(message, sizeof(message), "%s cannot have more than %u %s", rows[limit].whole,
        (unsigned)size_limit_maximum(limit), rows[limit].parts);
    return throw_exhaustion(vm, message);
}
