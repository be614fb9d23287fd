// Appends "START SIZE name" lines to /tmp/perf-PID.map, as perf's jit-interface.txt lays down.
#include "runtime/profiling/perf_map.h"

#include "runtime/profiling/log_entry.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

// Anyone can put a file at this path, so it must be a plain one of our own.
static FILE *open_map(const char *path)
{
    int descriptor
        = open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return NULL;
    struct stat status;
    bool is_ours = !fstat(descriptor, &status) && S_ISREG(status.st_mode)
        && status.st_uid == geteuid() && status.st_nlink == 1;
    errno = EPERM;
    FILE *file = is_ours ? fdopen(descriptor, "a") : NULL;
    if (!file)
        close(descriptor);
    return file;
}

// Opened for each line, which is then one write: other VMs share the file, and a forked child has
// its own.
void perf_map_add(Vm *vm, const CodeAnnouncement *announcement, const FunctionLabel *label)
{
    char path[32], buffer[8 * (MAX_LABEL_NAME + MAX_LABEL_URL)];
    snprintf(path, sizeof(path), "/tmp/perf-%d.map", (int)getpid());
    FILE *file = open_map(path);
    if (file) {
        setvbuf(file, buffer, _IOFBF, sizeof(buffer));
        fprintf(file, "%" PRIxPTR " %zx %s:", (uintptr_t)announcement->machine.start,
            announcement->machine.size, tier_name(announcement->tier));
        label_write(file, label, ESCAPE_FOR_LINE);
        fputc('\n', file);
        if (!fclose(file))
            return;
    }
    vm->options.perf_map = false;
    int error = errno;
    LogEntry entry;
    if (log_entry_begin(vm, &entry)) {
        fprintf(entry.file, "Cannot write %s: %s\n", path, strerror(error));
        log_entry_end(vm, &entry);
    }
}
