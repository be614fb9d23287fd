// POSIX files and memory streams.
#include "support/os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *file_append_privately(const char *path)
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

bool text_stream_open(TextStream *stream)
{
    *stream = (TextStream) { 0 };
    stream->file = open_memstream(&stream->text, &stream->size);
    return stream->file;
}

char *text_stream_close(TextStream *stream)
{
    if (!fclose(stream->file))
        return stream->text;
    free(stream->text);
    return NULL;
}
