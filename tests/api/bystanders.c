// Collection leaves the rest of the host alone: its signals, threads, static data and libraries.
#include "fibers.h"

#include <JavaScriptCore/JSBasePrivate.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>

static bool is_worker_done; // Atomic.

// Collects on the helper thread, and on its own.
static void *make_garbage(void *unused)
{
    JSGlobalContextRef ctx = JSGlobalContextCreate(NULL);
    for (int round = 0; round < 3; round++) {
        CHECK_SCRIPT("var kept = [];"
                     "for (let i = 0; i < 1e4; i++) kept[i & 127] = [i, new Uint8Array(3000)];"
                     "kept[0][0]",
            "9984");
        JSSynchronousGarbageCollectForDebugging(ctx);
    }
    JSGlobalContextRelease(ctx);
    __atomic_store_n(&is_worker_done, true, __ATOMIC_RELEASE);
    return NULL;
}

static void repeat_while_another_thread_collects(void (*action)(void))
{
    pthread_t thread;
    is_worker_done = false;
    CHECK(!pthread_create(&thread, NULL, make_garbage, NULL));
    do
        action();
    while (!__atomic_load_n(&is_worker_done, __ATOMIC_ACQUIRE));
    pthread_join(thread, NULL);
}

// A signal would cut it short.
static void nap(void)
{
    CHECK(!nanosleep(&(struct timespec) { .tv_nsec = 1000000 }, NULL));
}

TEST(a_thread_that_has_called_in_sleeps_undisturbed)
{
    evaluate(ctx, "1");
    repeat_while_another_thread_collects(nap);
}

TEST(a_host_may_block_every_signal)
{
    sigset_t all, previous, pending;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous);
    repeat_while_another_thread_collects(nap);
    sigpending(&pending);
    for (int number = 1; number < NSIG; number++)
        CHECK(sigismember(&pending, number) != 1);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}

// Boehm GC would take these two, if it were left to choose.
TEST(the_cpu_limits_signal_keeps_its_effect)
{
    make_garbage(NULL);
    struct sigaction action;
    CHECK(!sigaction(SIGXCPU, NULL, &action) && action.sa_handler == SIG_DFL);
    CHECK(!sigaction(SIGPWR, NULL, &action) && action.sa_handler == SIG_DFL);
}

static void nap_in_handler(int number)
{
    nap();
}

static void raise_signal(void)
{
    raise(SIGUSR2);
}

TEST(a_handler_may_run_on_an_alternate_stack)
{
    static _Alignas(16) char area[256 << 10];
    stack_t previous;
    CHECK(!sigaltstack(&(stack_t) { .ss_sp = area, .ss_size = sizeof area }, &previous));
    sigaction(SIGUSR2, &(struct sigaction) { .sa_handler = nap_in_handler, .sa_flags = SA_ONSTACK },
        NULL);
    repeat_while_another_thread_collects(raise_signal);
    CHECK(!sigaltstack(&previous, NULL));
}

static void nap_on_fiber(Fiber *fiber)
{
    repeat_while_another_thread_collects(nap);
}

TEST(a_fiber_that_never_calls_in_needs_no_registration)
{
    Fiber *fiber = fiber_create_unregistered(ctx, nap_on_fiber);
    CHECK(fiber_resume(fiber));
    fiber_free_unregistered(fiber);
}

static void load_and_unload(void)
{
    void *library = dlopen("libresolv.so.2", RTLD_NOW);
    CHECK(library);
    nap();
    dlclose(library);
}

TEST(libraries_may_come_and_go)
{
    repeat_while_another_thread_collects(load_and_unload);
}

TEST(static_data_may_have_a_guard_page)
{
    static char pool[3 * GUARD_SIZE];
    char *guard = pool + -(uintptr_t)pool % GUARD_SIZE;
    CHECK(!mprotect(guard, GUARD_SIZE, PROT_NONE));
    make_garbage(NULL);
    CHECK(!mprotect(guard, GUARD_SIZE, PROT_READ | PROT_WRITE));
}
