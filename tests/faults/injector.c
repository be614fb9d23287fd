// Makes a shell fail each allocation and each mprotect in turn, and reports the failures that it
// does not survive. The linker routes the engine's calls here.
//
// At each call the process forks. The child sees the call fail and runs to its end; the parent
// waits for it, and goes on as if nothing had happened.
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HANG_SECONDS = 30 };

typedef enum Resource { NO_RESOURCE, C_HEAP, COLLECTED_HEAP, PROTECTION } Resource;

static struct {
    long count, unsurvived;
    long limit; // FAULT_LIMIT: how many faults to try.
    long chosen; // FAULT: one to have in this process, for a debugger.
    bool has_failed;
    Resource exhausted; // Every later call for it fails too.
} faults;

static long number_from_environment(const char *name, long otherwise)
{
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : otherwise;
}

__attribute__((constructor)) static void start(void)
{
    // The helper threads would not survive _Fork.
    setenv("JSC_useConcurrentGC", "0", true);
    setenv("JSC_useConcurrentJIT", "0", true);
    faults.limit = number_from_environment("FAULT_LIMIT", 1000000);
    faults.chosen = number_from_environment("FAULT", 0);
}

__attribute__((destructor)) static void finish(void)
{
    if (faults.has_failed)
        return;
    if (getenv("FAULT_COUNT"))
        printf("%ld faults, %ld not survived\n", faults.count, faults.unsurvived);
    fflush(stdout);
    if (faults.unsurvived || !faults.count)
        _exit(1);
}

static void silence_child(void)
{
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    alarm(HANG_SECONDS);
}

// A script may fail for lack of memory, but without machine code it must still pass.
static bool is_survival(Resource resource, int status)
{
    return resource == PROTECTION ? status == 0 : WIFEXITED(status);
}

static bool try_fault(const char *function, Resource resource, bool is_lasting)
{
    if (faults.count >= faults.limit)
        return false;
    faults.count++;
    // Not fork, whose handlers wait for the old space to empty, and the caller may be inside.
    pid_t child = faults.chosen ? faults.count != faults.chosen : _Fork();
    if (!child) {
        if (!faults.chosen)
            silence_child();
        faults.has_failed = true;
        faults.exhausted = is_lasting ? resource : NO_RESOURCE;
        return true;
    }
    int status = 0;
    if (!faults.chosen && (waitpid(child, &status, 0) != child || !is_survival(resource, status))) {
        faults.unsurvived++;
        fprintf(stderr, "FAULT=%ld, in %s%s: %s\n", faults.count, function,
            is_lasting ? " from then on" : "",
            WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "the script failed");
    }
    return false;
}

// The engine waits for the collected heap rather than fail a small allocation, so that one
// recovers.
static bool fails(const char *function, Resource resource)
{
    bool is_failure = faults.has_failed ? resource == faults.exhausted
                                        : try_fault(function, resource, false)
            || (resource != COLLECTED_HEAP && try_fault(function, resource, true));
    if (is_failure)
        errno = resource == PROTECTION && faults.exhausted ? EACCES : ENOMEM;
    return is_failure;
}

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
#define WRAP(resource, Type, name, parameters, arguments, failure) \
    Type __real_##name parameters; \
    Type __wrap_##name parameters \
    { \
        return fails(#name, resource) ? failure : __real_##name arguments; \
    }

// cmake/Checks.cmake reads the names from these lines.
// clang-format off
WRAP(C_HEAP, void *, malloc, (size_t size), (size), NULL)
WRAP(C_HEAP, void *, calloc, (size_t count, size_t size), (count, size), NULL)
WRAP(C_HEAP, void *, realloc, (void *old, size_t size), (old, size), NULL)
WRAP(C_HEAP, void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size), NULL)
WRAP(C_HEAP, FILE *, open_memstream, (char **text, size_t *size), (text, size), NULL)
WRAP(C_HEAP, void *, mmap, (void *at, size_t size, int protection, int flags, int file, off_t offset), (at, size, protection, flags, file, offset), MAP_FAILED)
WRAP(COLLECTED_HEAP, void *, GC_generic_malloc, (size_t size, int kind), (size, kind), NULL)
WRAP(COLLECTED_HEAP, void, GC_generic_malloc_many, (size_t size, int kind, void **list), (size, kind, list), (void)(*list = NULL))
WRAP(COLLECTED_HEAP, void *, GC_malloc_uncollectable, (size_t size), (size), NULL)
WRAP(PROTECTION, int, mprotect, (void *at, size_t size, int protection), (at, size, protection), -1)
// clang-format on
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
