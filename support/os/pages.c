// Pages through mmap.
#include "support/os/pages.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

size_t page_size(void)
{
    return (size_t)getpagesize();
}

static void *map(void *hint, size_t size, int protection, int flags)
{
    void *start = mmap(hint, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

void *pages_allocate(size_t size)
{
    return map(NULL, size, PROT_READ | PROT_WRITE, 0);
}

void *pages_allocate_sparse(size_t size)
{
    return map(NULL, size, PROT_READ | PROT_WRITE, MAP_NORESERVE);
}

void *pages_allocate_executable(void *hint, size_t size)
{
    return map(hint, size, PROT_READ | PROT_EXEC, 0);
}

void *pages_hold_lowest(void)
{
    // Linux raises a hint to the lowest address that it allows. Zero would be no hint.
    return map((void *)page_size(), page_size(), PROT_NONE, 0);
}

void pages_free(void *start, size_t size)
{
    if (start)
        munmap(start, size);
}

void pages_free_part(void *start, size_t size)
{
    munmap(start, size);
}

void pages_discard(void *start, size_t size)
{
    madvise(start, size, MADV_DONTNEED);
}

void pages_discard_within(void *start, size_t size)
{
    uintptr_t first = round_up((uintptr_t)start, page_size());
    uintptr_t end = ((uintptr_t)start + size) & -page_size();
    if (first < end)
        pages_discard((void *)first, end - first);
}

bool pages_make_writable(void *start, size_t size)
{
    return !mprotect(start, size, PROT_READ | PROT_WRITE);
}

bool pages_make_executable(void *start, size_t size)
{
    return !mprotect(start, size, PROT_READ | PROT_EXEC);
}

void pages_replace_with_executable_copy(void *start, size_t size)
{
    int file = memfd_create("skipjack", MFD_CLOEXEC);
    if (file < 0)
        return;
    if (write(file, start, size) == (ssize_t)size)
        (void)mmap(start, size, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_FIXED, file, 0);
    close(file);
}

bool pages_failure_was_refusal(void)
{
    return errno == EACCES || errno == EPERM;
}
