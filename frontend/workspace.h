// The memory and the error exit that all stages of one compilation share.
#pragma once

#include "frontend/compile.h"

#include <setjmp.h>

typedef struct ScratchChunk ScratchChunk;

typedef struct ScratchMark {
    ScratchChunk *chunk;
    char *next;
} ScratchMark;

// Everything is allocated from arenas, so a failure jumps straight out with nothing to undo.
typedef struct Workspace {
    CompileContext *context;
    SourceUnit *unit;
    uintptr_t stack_limit;
    const Supervisor *supervisor;
    ScratchMark scratch;
    char *scratch_end;
    jmp_buf failure;
} Workspace;

_Noreturn COLD void workspace_fail(Workspace *, uint32_t position, const char *format, ...)
    PRINTF_LIKE(3, 4);
// For a token that may span lines, and has run into the end of the text.
_Noreturn COLD void workspace_fail_unterminated(Workspace *, uint32_t start, const char *what);
// The format has one %s, for the text.
_Noreturn COLD void workspace_fail_about(Workspace *, uint32_t position, const char *format, Text);
_Noreturn COLD void workspace_fail_too_deep(Workspace *, uint32_t position);
_Noreturn COLD void workspace_fail_out_of_memory(Workspace *);

// Every statement and expression passes through here in each stage, so it also polls.
static ALWAYS_INLINE void workspace_check_depth(Workspace *workspace, uint32_t position)
{
    if (UNLIKELY(stack_is_exhausted(workspace->stack_limit)))
        workspace_fail_too_deep(workspace, position);
    if (supervisor_stops(workspace->supervisor))
        workspace_fail_out_of_memory(workspace);
}

// Uninitialised, and lasts as long as the Bytecode.
void *workspace_allocate(Workspace *, size_t size);

// Zeroed, and lasts as long as the unit.
void *workspace_allocate_in_unit(Workspace *, size_t size);
Text workspace_keep_text(Workspace *, Text);

// Scratch memory holds small objects. Loading rewinds it after each function, to drop the tree.
void workspace_add_scratch_chunk(Workspace *);
void workspace_rewind(Workspace *, ScratchMark);

static ALWAYS_INLINE void *workspace_allocate_scratch(Workspace *workspace, size_t size)
{
    size = round_up(size, ARENA_ALIGNMENT);
    if (UNLIKELY(size > (size_t)(workspace->scratch_end - workspace->scratch.next)))
        workspace_add_scratch_chunk(workspace);
    void *block = workspace->scratch.next;
    workspace->scratch.next += size;
    return memset(block, 0, size);
}

#define SCRATCH_NEW(workspace, Type) ((Type *)workspace_allocate_scratch(workspace, sizeof(Type)))

// A growable array in the workspace. A zeroed one is empty and ready.
#define LIST(Type) \
    struct { \
        Type *items; \
        uint32_t count, capacity; \
    }

void *workspace_grow_list(Workspace *, void *items, uint32_t *capacity, size_t item_size);

#define list_make_room(workspace, list, extra) \
    while (UNLIKELY((list)->capacity - (list)->count < (extra))) \
    (list)->items \
        = workspace_grow_list(workspace, (list)->items, &(list)->capacity, sizeof(*(list)->items))

#define list_append(workspace, list, ...) \
    do { \
        __typeof__(*(list)->items) appended_ = (__VA_ARGS__); \
        list_make_room(workspace, list, 1); \
        (list)->items[(list)->count++] = appended_; \
    } while (0)
