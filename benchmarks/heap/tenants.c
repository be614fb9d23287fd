// What groups in one process cost each other. It builds against JavaScriptCore too.
#include <JavaScriptCore/JavaScript.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { IDLE_GROUP_COUNT = 1000, NANOSECONDS_BETWEEN_CALLS = 500000 };

#define TREE "function tree(d) { return d ? { l: tree(d - 1), r: tree(d - 1), v: d } : null }"

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static JSValueRef require(JSValueRef result)
{
    if (!result) {
        fputs("A script has failed.\n", stderr);
        exit(1);
    }
    return result;
}

static JSValueRef run(JSContextRef context, const char *text)
{
    JSStringRef source = JSStringCreateWithUTF8CString(text);
    JSValueRef result = require(JSEvaluateScript(context, source, NULL, NULL, 1, NULL));
    JSStringRelease(source);
    return result;
}

static atomic_bool is_quiet_tenant_warm, is_neighbour_done;

// Serves small requests, each of which allocates a little.
static void *serve_quietly(void *longest)
{
    JSGlobalContextRef context = JSGlobalContextCreate(NULL);
    run(context,
        "var count = 0; function serve() {"
        "  const rows = []; for (let i = 0; i < 50; i++) rows.push({ id: count++, name: 'row' + i "
        "});"
        "  return JSON.stringify(rows).length }"
        "for (let i = 0; i < 20000; i++) serve()");
    JSObjectRef serve = (JSObjectRef)run(context, "serve");
    is_quiet_tenant_warm = true;
    while (!is_neighbour_done) {
        double start = milliseconds();
        require(JSObjectCallAsFunction(context, serve, NULL, 0, NULL, NULL));
        double duration = milliseconds() - start;
        if (duration > *(double *)longest)
            *(double *)longest = duration;
        nanosleep(&(struct timespec) { .tv_nsec = NANOSECONDS_BETWEEN_CALLS }, NULL);
    }
    return NULL;
}

// The neighbour builds about 750 MB of trees, and then replaces them all amid garbage.
static void measure_quiet_tenant(void)
{
    double longest = 0;
    pthread_t thread;
    if (pthread_create(&thread, NULL, serve_quietly, &longest))
        exit(1);
    while (!is_quiet_tenant_warm)
        nanosleep(&(struct timespec) { .tv_nsec = NANOSECONDS_BETWEEN_CALLS }, NULL);
    run(JSGlobalContextCreate(NULL),
        TREE
        "var live = Array.from({ length: 16000 }, () => tree(10)), last;"
        "for (let i = 0; i < 64000; i++) { last = tree(10); if (i % 4 == 0) live[i / 4] = last }");
    is_neighbour_done = true;
    pthread_join(thread, NULL);
    printf("figure longest-call %f\n", longest);
}

static double time_busy_group(JSContextRef context)
{
    double start = milliseconds();
    run(context, "work(4e6)");
    return milliseconds() - start;
}

static void measure_idle_groups(void)
{
    JSGlobalContextRef busy = JSGlobalContextCreate(NULL);
    run(busy,
        TREE "var live = Array(20000).fill(null), last; function work(count) {"
             "  for (let i = 0; i < count; i++) { last = tree(4); if (i % 50 == 0) live[i / 50 % "
             "20000] = last } }"
             "work(2e6)");
    double alone = time_busy_group(busy);
    for (int index = 0; index < IDLE_GROUP_COUNT; index++)
        run(JSGlobalContextCreate(NULL), TREE "var kept = JSON.parse(JSON.stringify(tree(8)))");
    double beside = time_busy_group(busy);
    printf(
        "figure alone %f\nfigure beside-1000 %f\nfigure ratio %f\n", alone, beside, beside / alone);
}

int main(int count, char **arguments)
{
    if (count == 2 && !strcmp(arguments[1], "quiet")) {
        measure_quiet_tenant();
    } else if (count == 2 && !strcmp(arguments[1], "idle")) {
        measure_idle_groups();
    } else {
        fputs("Usage: tenants quiet|idle\n", stderr);
        return 2;
    }
    puts("finished");
    return 0;
}
