// The process's time zone.
#pragma once

#include <stdint.h>

typedef struct LocalZone {
    int32_t offset_seconds; // East of UTC.
    const char *name; // Such as "CET". It may be empty, and is never freed.
} LocalZone;

// The zone that the host has chosen for this process, or NULL if it follows the system's. This is
// cheap. The text lasts until the host chooses again.
const char *local_time_setting(void);

// Makes `local_time_zone_at` follow the current setting, or the system's current zone.
void local_time_reload(void);

// Takes seconds since 1970 in UTC. Returns a nameless UTC if the system cannot tell.
LocalZone local_time_zone_at(int64_t seconds);
