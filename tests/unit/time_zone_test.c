// Checks the cache of local time offsets around a zone's transitions.
#include "api/engine.h"
#include "runtime/builtins/date/time_zone.h"
#include "runtime/realm.h"
#include "tests/unit/test.h"

#include <stdlib.h>
#include <time.h>

#define HOUR 3600000.0
#define SPRING 1710054000000.0 // 2024-03-10T07:00Z, when clocks go from 02:00 to 03:00.
#define AUTUMN 1730613600000.0 // 2024-11-03T06:00Z, when they go from 02:00 back to 01:00.

static void check_eastern_time(Vm *vm)
{
    CHECK_EQUAL(time_zone_offset(vm, SPRING - 1), -5 * HOUR);
    CHECK_EQUAL(time_zone_offset(vm, SPRING), -4 * HOUR);
    CHECK_EQUAL(time_zone_offset(vm, AUTUMN), -5 * HOUR);
    CHECK_EQUAL(time_zone_offset(vm, AUTUMN - 1), -4 * HOUR);
    CHECK_STRING(time_zone_named_offset(vm, SPRING).abbreviation, "EDT");

    // A skipped 02:30 and a repeated 01:30 both use the offset from before the change.
    CHECK_EQUAL(time_zone_to_utc(vm, SPRING - 4.5 * HOUR), SPRING + 0.5 * HOUR);
    CHECK_EQUAL(time_zone_to_utc(vm, SPRING - 4 * HOUR), SPRING);
    CHECK_EQUAL(time_zone_to_utc(vm, AUTUMN - 4.5 * HOUR), AUTUMN - 0.5 * HOUR);
    CHECK_EQUAL(time_zone_to_utc(vm, AUTUMN - 4 * HOUR), AUTUMN + HOUR);

    // Long enough for every slot of the cache to be reused.
    for (time_t seconds = 0; seconds < 300000000; seconds += 50000) {
        struct tm local;
        REQUIRE(localtime_r(&seconds, &local));
        REQUIRE(time_zone_offset(vm, seconds * 1000.0) == local.tm_gmtoff * 1000);
    }
}

TEST(time_zone, follows_daylight_saving_time)
{
    Options options = options_default();
    Vm *vm = engine_create(&options);
    REQUIRE(vm);
    Realm *realm = realm_create(vm);
    VmEntry entry;
    REQUIRE(realm && vm_enter(vm, realm, &entry));

    char *outer_zone = getenv("TZ") ? strdup(getenv("TZ")) : NULL;
    setenv("TZ", "EST5EDT,M3.2.0,M11.1.0", true);
    check_eastern_time(vm);
    if (outer_zone)
        setenv("TZ", outer_zone, true);
    else
        unsetenv("TZ");
    tzset();
    free(outer_zone);

    vm_leave(vm, &entry);
    engine_destroy(vm);
}
