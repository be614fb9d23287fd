// Random bytes through getentropy, which needs no device file.
#include "support/os/random.h"

#include <unistd.h>

bool random_bytes_fill(void *bytes, size_t size)
{
    return !getentropy(bytes, size);
}
