// When the process has no more memory, scripts are stopped and the host gets control back.
#include "control.h"

#include <dlfcn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t address_space_in_use(void)
{
    size_t pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%zu", &pages) == 1);
    fclose(file);
    return pages * (size_t)getpagesize();
}

// Returns false where the limit has no effect, as under an emulator.
static bool leave_only(size_t room)
{
    rlim_t size = address_space_in_use() + room;
    CHECK(!setrlimit(RLIMIT_AS, &(struct rlimit) { size, size }));
    void *volatile too_much = malloc(2 * room);
    free(too_much);
    return !too_much;
}

// In a child, since the limit cannot be lifted. The sanitizers' allocator does not survive it.
static void run_short_of_memory(void (*body)(JSContextRef ctx), size_t room)
{
    if (dlsym(RTLD_DEFAULT, "__asan_init"))
        return;
    pid_t child = fork();
    if (!child) {
        alarm(50);
        JSGlobalContextRef ctx = JSGlobalContextCreate(NULL);
        if (leave_only(room))
            body(ctx);
        _exit(0);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void stop_and_recover(JSContextRef ctx)
{
    static const char *const hogs[] = {
        "for (;;) all.last = { before: all.last }",
        "for (let i = 0; ; i++) all.last = [all.last, 'text' + i, () => i, new Map]",
        "for (;;) try { all.push(new Array(1000)) } catch { all.last = [all.last] }",
    };
    for (size_t index = 0; index < COUNT(hogs); index++) {
        evaluate(ctx, "var all = []");
        CHECK_CASE(stop_of(ctx, hogs[index]) == kSJStopReasonMemoryLimit, hogs[index]);
        CHECK_CASE(gives(ctx, "all.length = all.last = 0; 'released'", "released"), hogs[index]);
    }
}

TEST(a_stopped_script_can_let_go)
{
    run_short_of_memory(stop_and_recover, 32 * MEGABYTE);
}

static void keep_everything(JSContextRef ctx)
{
    evaluate(ctx, "var all; function hog() { for (;;) all = { all } }");
    for (int call = 0; call < 40; call++)
        CHECK(stop_of(ctx, "hog()") == kSJStopReasonMemoryLimit);
}

TEST(every_call_returns_while_the_data_is_kept)
{
    run_short_of_memory(keep_everything, 4 * MEGABYTE);
}
