// The errors that name a size limit.
#include "runtime/limits/sizes.h"

#include "runtime/errors.h"

bool throw_past_limit(Vm *vm, SizeLimit limit)
{
#define AS_ROW(name, limit, whole, parts) { limit, whole, parts },
    static const struct {
        uint32_t maximum;
        char whole[20], parts[28];
    } rows[] = { FOR_EACH_SIZE_LIMIT(AS_ROW) };
    THROW(RANGE, "%s cannot have more than %u %s", rows[limit].whole, rows[limit].maximum,
        rows[limit].parts);
}
