// Finds, adds and removes the waiters at an address.
#include "runtime/builtins/buffers/wait_queues.h"

// Where the head of the address's queue is, or belongs.
static WaitLink **find_head(SharedMemory *memory, uintptr_t address)
{
    WaitLink **head = &memory->wait_queues;
    for (uintptr_t path = address / sizeof(int32_t); *head && (*head)->address != address;
         path >>= 1)
        head = &(*head)->children[path & 1];
    return head;
}

WaitLink *wait_queues_first(SharedMemory *memory, const void *address)
{
    return *find_head(memory, (uintptr_t)address);
}

void wait_queues_add(SharedMemory *memory, WaitLink *link, const void *address)
{
    *link = (WaitLink) { .address = (uintptr_t)address, .previous = link, .next = link };
    WaitLink **head = find_head(memory, link->address);
    if (!*head) {
        *head = link;
        return;
    }
    link->next = *head;
    link->previous = (*head)->previous;
    link->previous->next = link->next->previous = link;
}

// Any leaf below a node shares the bits that lead to it, and so can take its place.
static WaitLink *detach_leaf_below(WaitLink *node)
{
    WaitLink **place = NULL;
    for (; node->children[0] || node->children[1]; node = *place)
        place = &node->children[!node->children[0]];
    if (!place)
        return NULL;
    *place = NULL;
    return node;
}

void wait_queues_remove(SharedMemory *memory, WaitLink *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    WaitLink **head = find_head(memory, link->address);
    if (*head != link)
        return;
    WaitLink *heir = link->next != link ? link->next : detach_leaf_below(link);
    if (heir)
        memcpy(heir->children, link->children, sizeof heir->children);
    *head = heir;
}
