// Appends "START SIZE name" lines to /tmp/perf-PID.map, as perf's jit-interface.txt lays down.
#include "runtime/profiling/perf_map.h"

#include "runtime/execution/log_entry.h"
#include "support/os/files.h"
#include "support/os/process.h"

#include <errno.h>
#include <inttypes.h>

// Opened for each line, which is then one write: other VMs share the file, and a forked child has
// its own.
void perf_map_add(Vm *vm, const CodeAnnouncement *announcement, const FunctionLabel *label)
{
    char path[32], buffer[8 * (MAX_LABEL_NAME + MAX_LABEL_URL)];
    snprintf(path, sizeof(path), "/tmp/perf-%d.map", (int)process_id());
    FILE *file = file_append_privately(path);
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
