// The C library's time zone, which the TZ variable chooses.
#include "support/os/local_time.h"

#include "support/compiler.h"

#include <stdlib.h>
#include <time.h>

const char *local_time_setting(void)
{
    return getenv("TZ");
}

void local_time_reload(void)
{
    tzset();
}

LocalZone local_time_zone_at(int64_t seconds)
{
    if (sizeof(time_t) < sizeof(seconds))
        seconds = MAX(MIN(seconds, INT32_MAX), INT32_MIN);
    time_t instant = (time_t)seconds;
    struct tm local;
    if (!localtime_r(&instant, &local))
        return (LocalZone) { .name = "" };
    return (LocalZone) { (int32_t)local.tm_gmtoff, local.tm_zone };
}
