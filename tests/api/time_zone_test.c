// Dates follow the host's changes to TZ. The zones are POSIX rules, which need no database.
#include "test.h"

#include <pthread.h>
#include <sched.h>
#include <skipjack/skipjack.h>
#include <time.h>

#define EASTERN "EST5EDT,M3.2.0,M11.1.0"
#define JAPAN "JST-9"

// Every way between a time and its local form.
static const char prelude[]
    = "var kept = new Date(Date.UTC(2026, 0, 15, 12));"
      "var hour = time => new Date(time).getUTCHours();"
      "var survey = () => [kept.getHours(), kept.getTimezoneOffset(),"
      "    kept.toTimeString(), kept.toLocaleTimeString(),"
      "    hour(new Date(2026, 0, 15)), hour(Date.parse('2026-01-15T00:00')),"
      "    hour(new Date(kept).setHours(0))]";
static const char in_eastern[] = "7,300,07:00:00 GMT-0500 (EST),7:00:00 AM,5,5,5";
static const char in_japan[] = "21,-540,21:00:00 GMT+0900 (JST),9:00:00 PM,15,15,15";

static void start_in_eastern_time(JSContextRef ctx)
{
    setenv("TZ", EASTERN, true);
    evaluate(ctx, prelude);
    CHECK_SCRIPT("survey()", in_eastern);
}

TEST(a_change_between_calls)
{
    start_in_eastern_time(ctx);
    setenv("TZ", JAPAN, true);
    CHECK_SCRIPT("survey()", in_japan);
    setenv("TZ", EASTERN, true);
    tzset();
    CHECK_SCRIPT("survey()", in_eastern);
}

TEST(a_zone_that_the_host_only_borrowed)
{
    start_in_eastern_time(ctx);
    setenv("TZ", JAPAN, true);
    tzset();
    setenv("TZ", EASTERN, true);
    CHECK_SCRIPT("[new Date(1e11).getTimezoneOffset(), kept.getTimezoneOffset()]", "300,300");
}

CALLBACK(move_to_japan)
{
    setenv("TZ", JAPAN, true);
    return JSValueMakeNumber(ctx, 30);
}

TEST(a_change_in_a_callback)
{
    set_global_function(ctx, "move", move_to_japan);
    start_in_eastern_time(ctx);
    CHECK_SCRIPT("for (let i = 0; i < 200; i++) survey(); move(); survey()", in_japan);
    start_in_eastern_time(ctx);
    CHECK_SCRIPT("kept.setMinutes({ valueOf: move }); kept.toJSON()", "2026-01-15T12:30:00.000Z");
}

enum { STARTING, SCRIPT_IS_WAITING, ZONE_IS_CHANGED };

static void *change_while_script_waits(void *stage)
{
    while (__atomic_load_n((int32_t *)stage, __ATOMIC_SEQ_CST) != SCRIPT_IS_WAITING)
        sched_yield();
    setenv("TZ", JAPAN, true);
    tzset();
    __atomic_store_n((int32_t *)stage, ZONE_IS_CHANGED, __ATOMIC_SEQ_CST);
    return NULL;
}

TEST(a_change_by_another_thread)
{
    start_in_eastern_time(ctx);
    JSObjectRef stage = evaluate_object(ctx, "var stage = new Int32Array(1); stage");
    pthread_t thread;
    CHECK(!pthread_create(
        &thread, NULL, change_while_script_waits, JSObjectGetTypedArrayBytesPtr(ctx, stage, NULL)));
    CHECK_SCRIPT("survey(); Atomics.store(stage, 0, 1); while (Atomics.load(stage, 0) != 2);"
                 "[new Date(1e11).getTimezoneOffset(), kept.getTimezoneOffset()]",
        "-540,-540");
    pthread_join(thread, NULL);
}
