// The memory and the error exit that all stages of one compilation share.
#include "frontend/workspace.h"

#include "frontend/unit.h"
#include "support/utf8.h"

#include <stdarg.h>
#include <stdio.h>

struct ScratchChunk {
    ScratchChunk *next;
    size_t size;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

enum {
    SMALLEST_SCRATCH_CHUNK = 4096,
    LARGEST_SCRATCH_CHUNK = 64 * 1024,
    LONGEST_QUOTATION = 80,
    FIRST_LIST_CAPACITY = 16,
    MAX_ARENA_SIZE = 1 << 30,
};

static _Noreturn void leave(Workspace *workspace, CompileErrorKind kind, uint32_t position)
{
    workspace->context->error.kind = kind;
    workspace->context->error.position = position;
    longjmp(workspace->failure, 1);
}

void workspace_fail(Workspace *workspace, uint32_t position, const char *format, ...)
{
    CompileError *error = &workspace->context->error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof(error->message), format, arguments);
    va_end(arguments);
    error->needs_more_text |= position >= workspace->unit->text.length;
    leave(workspace, COMPILE_SYNTAX_ERROR, position);
}

void workspace_fail_unterminated(Workspace *workspace, uint32_t start, const char *what)
{
    workspace->context->error.needs_more_text = true;
    workspace_fail(workspace, start, "Unterminated %s", what);
}

void workspace_fail_about(Workspace *workspace, uint32_t position, const char *format, Text text)
{
    char quotation[LONGEST_QUOTATION + 1];
    quotation[text_to_utf8(quotation, LONGEST_QUOTATION, text)] = 0;
    workspace_fail(workspace, position, format, quotation);
}

void workspace_fail_too_deep(Workspace *workspace, uint32_t position)
{
    strcpy(workspace->context->error.message, "The code is nested too deeply");
    leave(workspace, COMPILE_TOO_DEEP, position);
}

void workspace_fail_out_of_memory(Workspace *workspace)
{
    strcpy(workspace->context->error.message, "Out of memory");
    leave(workspace, COMPILE_OUT_OF_MEMORY, 0);
}

static void *allocate_from(Workspace *workspace, Arena *arena, size_t size)
{
    if ((uint64_t)arena->reserved_bytes + size > MAX_ARENA_SIZE) {
        strcpy(workspace->context->error.message,
            "The code is too large: compiling it would take more than 1 GB");
        leave(workspace, COMPILE_OUT_OF_MEMORY, 0);
    }
    void *block = arena_allocate(arena, size);
    if (!block)
        workspace_fail_out_of_memory(workspace);
    return block;
}

void *workspace_allocate(Workspace *workspace, size_t size)
{
    return allocate_from(workspace, workspace->context->arena, size);
}

void *workspace_allocate_in_unit(Workspace *workspace, size_t size)
{
    return memset(allocate_from(workspace, &workspace->unit->arena, size), 0, size);
}

Text workspace_keep_text(Workspace *workspace, Text text)
{
    Text source = workspace->unit->text;
    if ((uintptr_t)text.data - (uintptr_t)source.data < (size_t)source.length << source.is_wide)
        return text;
    size_t size = (size_t)text.length << text.is_wide;
    text.data = memcpy(workspace_allocate_in_unit(workspace, size), text.data, size);
    return text;
}

void workspace_add_scratch_chunk(Workspace *workspace)
{
    ScratchChunk *current = workspace->scratch.chunk;
    ScratchChunk *chunk = current ? current->next : NULL;
    if (!chunk) {
        size_t size
            = current ? MIN(current->size * 2, LARGEST_SCRATCH_CHUNK) : SMALLEST_SCRATCH_CHUNK;
        chunk = workspace_allocate(workspace, sizeof(ScratchChunk) + size);
        *chunk = (ScratchChunk) { .size = size };
        if (current)
            current->next = chunk;
    }
    workspace_rewind(workspace, (ScratchMark) { chunk, chunk->bytes });
}

void workspace_rewind(Workspace *workspace, ScratchMark mark)
{
    workspace->scratch = mark;
    workspace->scratch_end = mark.chunk->bytes + mark.chunk->size;
}

void *workspace_grow_list(Workspace *workspace, void *items, uint32_t *capacity, size_t item_size)
{
    size_t size = *capacity * item_size;
    *capacity = MAX(*capacity * 2, FIRST_LIST_CAPACITY);
    void *grown = workspace_allocate(workspace, *capacity * item_size);
    return size ? memcpy(grown, items, size) : grown;
}
