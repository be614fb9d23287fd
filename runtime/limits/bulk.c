// Copying, filling and searching a chunk at a time.
#include "runtime/limits/bulk.h"

#include "support/unicode.h"

bool bulk_handle_interrupts(Vm *vm)
{
    if (__atomic_fetch_and(&vm->interrupts, ~INTERRUPT_HANDSHAKE, __ATOMIC_SEQ_CST)
        & INTERRUPT_HANDSHAKE)
        mutator_yield(vm);
    return !vm_has_stop_request(vm)
        || vm_handle_stops(
            vm, __atomic_fetch_and(&vm->interrupts, ~INTERRUPTS_THAT_STOP, __ATOMIC_SEQ_CST));
}

static ALWAYS_INLINE bool move_in_chunks(
    Vm *vm, char *to, const char *from, size_t size, bool is_scanned)
{
    bool is_backward = (uintptr_t)to - (uintptr_t)from < size;
    for (size_t offset = 0;;) {
        size_t part = MIN(size, BULK_CHUNK), at = is_backward ? size - part : offset;
        memmove(to + at, from + at, part);
        if (is_scanned)
            heap_write_barrier_range(vm, to + at, part);
        offset += part;
        if (!(size -= part))
            return true;
        if (!bulk_poll(vm))
            return false;
    }
}

bool bulk_move(Vm *vm, void *to, const void *from, size_t size)
{
    return move_in_chunks(vm, to, from, size, false);
}

bool bulk_move_scanned(Vm *vm, void *to, const void *from, size_t size)
{
    return move_in_chunks(vm, to, from, size, true);
}

bool bulk_fill(Vm *vm, void *bytes, uint8_t byte, size_t size)
{
    for (; size > BULK_CHUNK; size -= BULK_CHUNK) {
        bytes = (char *)memset(bytes, byte, BULK_CHUNK) + BULK_CHUNK;
        if (!bulk_poll(vm))
            return false;
    }
    memset(bytes, byte, size);
    return true;
}

bool bulk_copy_text(Vm *vm, void *to, bool to_is_wide, Text text)
{
    for (; text.length > BULK_CHUNK; text = text_slice(text, BULK_CHUNK, text.length)) {
        text_copy(to, to_is_wide, text_slice(text, 0, BULK_CHUNK));
        to = (char *)to + (BULK_CHUNK << to_is_wide);
        if (!bulk_poll(vm))
            return false;
    }
    text_copy(to, to_is_wide, text);
    return true;
}

bool bulk_repeat(Vm *vm, void *bytes, size_t filled, size_t total)
{
    enum { CACHED_SIZE = 8 << 10 };
    for (size_t run = filled; filled < total;) {
        size_t size = MIN(run, total - filled);
        if (!bulk_move(vm, (char *)bytes + filled, bytes, size))
            return false;
        filled += size;
        if (run < CACHED_SIZE)
            run = filled;
        else if (!bulk_poll(vm))
            return false;
    }
    return true;
}

// Windows overlap by the pattern's length, so each tries at least that many places.
uint32_t bulk_index_of(Vm *vm, Text text, Text pattern, uint32_t from)
{
    uint32_t places = MAX(pattern.length, BULK_CHUNK);
    for (; (uint64_t)from + places + pattern.length < text.length; from += places) {
        Text window = text_slice(text, 0, from + places + pattern.length);
        uint32_t found = text_index_of(window, pattern, from);
        if (found != TEXT_NOT_FOUND || !bulk_poll(vm))
            return found;
    }
    return text_index_of(text, pattern, from);
}

uint32_t bulk_last_index_of(Vm *vm, Text text, Text pattern, uint32_t from)
{
    uint32_t places = MAX(pattern.length, BULK_CHUNK);
    for (from = MIN(from, text.length); from > places; from -= places) {
        Text window = text_slice(text, from - places, text.length);
        uint32_t found = text_last_index_of(window, pattern, places);
        if (found != TEXT_NOT_FOUND)
            return from - places + found;
        if (!bulk_poll(vm))
            return found;
    }
    return text_last_index_of(text, pattern, from);
}

Text bulk_trim(Vm *vm, Text text, bool is_end)
{
    Text (*trim)(Text) = is_end ? text_trim_end : text_trim_start;
    while (text.length > BULK_CHUNK) {
        uint32_t rest = text.length - BULK_CHUNK;
        if (trim(is_end ? text_slice(text, rest, text.length) : text_slice(text, 0, BULK_CHUNK))
                .length)
            break;
        if (!bulk_poll(vm))
            return text;
        text = is_end ? text_slice(text, 0, rest) : text_slice(text, BULK_CHUNK, text.length);
    }
    return trim(text);
}
