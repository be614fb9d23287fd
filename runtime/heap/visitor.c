// Keeps a VM's visitors, and prunes and grows their logs of handles.
#include "runtime/heap/visitor.h"

#include "runtime/heap/reserve.h"
#include "runtime/vm.h"

#include <stdlib.h>

enum {
    TABLE_BITS = 9,
    TABLE_SIZE = 1 << TABLE_BITS,
    WORDS_PER_BATCH = TABLE_SIZE / 4,
    FOUND = 1, // In a handle's low bit.
    // A log grows with the stack, so that each handle pays for scanning little of it.
    STACK_WORDS_PER_HANDLE = 2,
    MIN_AMORTIZING_CAPACITY = 256,
    MAX_AMORTIZING_CAPACITY = 4096,
};

// Words of the stack, inverted so that they keep nothing alive. Zero is unused.
typedef uintptr_t WordTable[TABLE_SIZE];

void visitor_init(Visitor *visitor, HostStack *stack)
{
    host_stack_retain(stack);
    *visitor = (Visitor) { .stack = stack };
    visitor->handles = visitor->next_handle = visitor->first_handles;
    visitor->handles_end = visitor->handles + FIRST_HANDLE_COUNT;
}

void visitor_release(Visitor *visitor)
{
    host_stack_release(visitor->stack);
    if (visitor->handles != visitor->first_handles)
        free(visitor->handles);
}

static void visitor_free(Visitor *visitor)
{
    visitor_release(visitor);
    free(visitor);
}

static uint32_t position_of(const Visitors *visitors, const HostStack *stack)
{
    uint32_t low = 0, high = visitors->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if ((uintptr_t)visitors->items[middle]->stack < (uintptr_t)stack)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void free_gone_visitors(Visitors *visitors, const Visitor *spared)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < visitors->count; index++) {
        Visitor *visitor = visitors->items[index];
        if (visitor != spared && host_stack_is_gone(visitor->stack)
            && !call_chain_is_suspended(&visitor->chain))
            visitor_free(visitor);
        else
            visitors->items[kept++] = visitor;
    }
    visitors->count = kept;
}

Visitor *visitors_find_or_add(Visitors *visitors, HostStack *stack, const Visitor *spared)
{
    uint32_t position = position_of(visitors, stack);
    if (position < visitors->count && visitors->items[position]->stack == stack)
        return visitors->items[position];
    if (visitors->count == visitors->capacity) {
        free_gone_visitors(visitors, spared);
        if (!vector_reserve(visitors, 2 * visitors->count + 1))
            return NULL;
        position = position_of(visitors, stack);
    }
    Visitor *visitor = malloc(sizeof(Visitor));
    if (!visitor)
        return NULL;
    visitor_init(visitor, stack);
    Visitor **place = &visitors->items[position];
    memmove(place + 1, place, (visitors->count++ - position) * sizeof(Visitor *));
    return *place = visitor;
}

void visitors_release(Visitors *visitors)
{
    for (uint32_t index = 0; index < visitors->count; index++)
        visitor_free(visitors->items[index]);
    vector_release(visitors);
}

static ALWAYS_INLINE uintptr_t *table_find(WordTable table, uintptr_t word)
{
    uint32_t index = (uint32_t)(word / HEAP_GRANULE) * 0x9E3779B1 >> (32 - TABLE_BITS);
    while (table[index] && table[index] != ~word)
        index = (index + 1) % TABLE_SIZE;
    return &table[index];
}

// Only the first of several equal handles is flagged.
static void flag_handles_in(WordTable table, uintptr_t *handles, const uintptr_t *end)
{
    for (uintptr_t *handle = handles; handle < end; handle++) {
        uintptr_t *entry = table_find(table, *handle & ~(uintptr_t)FOUND);
        if (*entry) {
            *entry = UINTPTR_MAX;
            *handle |= FOUND;
        }
    }
}

NO_ADDRESS_SANITIZER void visitor_prune(Visitor *visitor, const void *top, const void *base)
{
    uintptr_t *handles = (uintptr_t *)visitor->handles, *end = (uintptr_t *)visitor->next_handle;
    uintptr_t lowest = UINTPTR_MAX, highest = 0;
    for (const uintptr_t *handle = handles; handle < end; handle++) {
        lowest = MIN(lowest, *handle);
        highest = MAX(highest, *handle);
    }
    for (const uintptr_t *word = top; handles != end && word < (const uintptr_t *)base;) {
        WordTable table = { 0 };
        for (unsigned count = 0; count < WORDS_PER_BATCH && word < (const uintptr_t *)base;
             word++) {
            if (*word - lowest <= highest - lowest) {
                *table_find(table, *word) = ~*word;
                count++;
            }
        }
        flag_handles_in(table, handles, end);
    }
    uintptr_t *kept = handles;
    for (const uintptr_t *handle = handles; handle < end; handle++) {
        if (*handle & FOUND)
            *kept++ = *handle - FOUND;
    }
    visitor->next_handle = (const void **)kept;
}

static bool grow(Visitor *visitor)
{
    size_t count = (size_t)(visitor->next_handle - visitor->handles);
    size_t capacity = 2 * (size_t)(visitor->handles_end - visitor->handles);
    const void **handles = malloc(capacity * sizeof(void *));
    if (!handles)
        return false;
    memcpy(handles, visitor->handles, count * sizeof(void *));
    if (visitor->handles != visitor->first_handles)
        free(visitor->handles);
    visitor->handles = handles;
    visitor->next_handle = handles + count;
    visitor->handles_end = handles + capacity;
    return true;
}

void visitor_make_room(Vm *vm)
{
    const Mutator *mutator = &vm->heap.mutator;
    Visitor *visitor = mutator->visitor;
    StackSnapshot snapshot;
    stack_capture(&snapshot);
    visitor_prune(visitor, snapshot.top, mutator->stack_base);
    ptrdiff_t capacity = visitor->handles_end - visitor->handles;
    ptrdiff_t stack_words = (void *const *)mutator->stack_base - (void *const *)snapshot.top;
    if (visitor->next_handle - visitor->handles < capacity / 2
        && capacity >= MIN_AMORTIZING_CAPACITY
        && capacity >= MIN(stack_words / STACK_WORDS_PER_HANDLE, MAX_AMORTIZING_CAPACITY))
        return;
    while (!grow(visitor) && visitor->next_handle == visitor->handles_end)
        reserve_draw(vm);
}
