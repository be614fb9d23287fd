// Finds cycles with a hash table of the open objects.
#include "runtime/builtins/json/open_objects.h"

// The link that leads to the object's entry, or the one that ends its chain.
static OpenObject **find_link(const OpenObjects *all, const Object *object)
{
    OpenObject **link = &all->buckets[key_hash(key_from_cell(object)) & (all->bucket_count - 1)];
    while (*link && (*link)->object != object)
        link = &(*link)->next;
    return link;
}

static COLD bool grow_buckets(Vm *vm, OpenObjects *all)
{
    OpenObject **old_buckets = all->buckets;
    uint32_t old_count = all->bucket_count;
    all->buckets = TRY(heap_try_allocate(vm, old_count * 4 * sizeof(OpenObject *)));
    all->bucket_count *= 4;
    for (uint32_t i = 0; i < old_count; i++) {
        for (OpenObject *open = old_buckets[i], *next; open; open = next) {
            next = open->next;
            open->next = NULL;
            *find_link(all, open->object) = open;
        }
    }
    return true;
}

bool open_objects_check(Vm *vm, OpenObjects *all)
{
    for (OpenObject *open = all->innermost; open && !open->is_checked; open = open->parent) {
        if (all->checked_count == all->bucket_count)
            TRY(grow_buckets(vm, all));
        OpenObject **link = find_link(all, open->object);
        if (*link)
            THROW(TYPE, "JSON.stringify cannot serialize a circular structure");
        *link = open;
        open->next = NULL;
        open->is_checked = true;
        all->checked_count++;
    }
    return true;
}

void open_objects_remove(OpenObjects *all, const OpenObject *open)
{
    *find_link(all, open->object) = open->next;
    all->checked_count--;
}
