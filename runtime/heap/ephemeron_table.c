// Ephemeron tables: open addressing, in blocks that no collection scans as it does others.
#include "runtime/heap/ephemeron_table.h"

#include "runtime/heap/quota.h"
#include "runtime/heap/scheduler.h"
#include "runtime/vm.h"

enum {
    MIN_CAPACITY = 4,
    MIN_CAPACITY_TO_SHRINK = 64,
    COSTLY_SHARE_OF_LIMIT = 16,
    MAX_SPARSE_COUNT = 8
};

static void table_sweep(void *cell)
{
    EphemeronTable *table = cell;
    for (uint32_t index = 0; index < table->capacity; index++) {
        Ephemeron *entry = &table->entries[index];
        if (ephemeron_is_in_use(entry) && !heap_is_marked(entry->key)) {
            entry->key = EPHEMERON_TOMBSTONE;
            table->removals++;
        }
    }
}

static const WeakMethods table_methods = { .sweep = table_sweep };

static Ephemeron *table_find(const EphemeronTable *table, const void *key)
{
    if (!table || !table->capacity)
        return NULL;
    for (uint32_t index = ephemeron_hash(key);; index++) {
        Ephemeron *entry = &table->entries[index & (table->capacity - 1)];
        if (entry->key == key)
            return entry;
        if (!entry->key)
            return NULL;
    }
}

// The table has room and lacks the key.
static Ephemeron *table_insert(EphemeronTable *table, void *key, Value value)
{
    uint32_t mask = table->capacity - 1, index = ephemeron_hash(key) & mask;
    while (ephemeron_is_in_use(&table->entries[index]))
        index = (index + 1) & mask;
    Ephemeron *entry = &table->entries[index];
    table->used += !entry->key;
    *entry = (Ephemeron) { key, value };
    return entry;
}

static uint32_t table_count(const EphemeronTable *table)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < table->capacity; index++)
        count += ephemeron_is_in_use(&table->entries[index]);
    return count;
}

// Room for entries whose keys have died since the last collection must not use up a memory limit.
static void collect_before_costly_growth(Vm *vm, const EphemeronTable *table)
{
    size_t limit = quota_limit(vm);
    if (limit && table->capacity * sizeof(Ephemeron) > limit / COSTLY_SHARE_OF_LIMIT)
        scheduler_collect_now(vm);
}

static bool table_rehash(Vm *vm, EphemeronTable *table)
{
    uint32_t count = table_count(table), capacity = MIN_CAPACITY;
    TRY(CHECK_LIMIT(COLLECTION_SIZE, count));
    // A small table is cheap to keep sparse, and costly to grow in many steps.
    while (capacity / (count < MAX_SPARSE_COUNT ? 8 : 2) < count)
        capacity *= 2;
    Ephemeron *entries = TRY(heap_try_allocate_bytes(vm, (uint64_t)capacity * sizeof(Ephemeron)));
    memset(entries, 0, capacity * sizeof(Ephemeron));

    EphemeronTable old = *table;
    HEAP_SET(*table, (EphemeronTable) { .entries = entries, .capacity = capacity, .age = old.age });
    for (uint32_t index = 0; index < old.capacity; index++) {
        if (ephemeron_is_in_use(&old.entries[index]))
            table_insert(table, old.entries[index].key, old.entries[index].value);
    }
    return true;
}

static bool table_may_be_hollow(const EphemeronTable *table)
{
    return table->capacity >= MIN_CAPACITY_TO_SHRINK && table->removals >= table->capacity / 32;
}

static bool table_is_full(const EphemeronTable *table)
{
    return table->used >= table->capacity / 4 * 3;
}

bool ephemeron_table_sets_in_place(const EphemeronTable *table)
{
    return table && !table_may_be_hollow(table) && !table_is_full(table);
}

// Every collection reads the whole table, so one that has emptied costs time as well as memory.
static void table_shrink_if_hollow(Vm *vm, EphemeronTable *table)
{
    if (LIKELY(!table_may_be_hollow(table)))
        return;
    table->removals = 0;
    if (table_count(table) < table->capacity / 16 && !table_rehash(vm, table))
        vm_catch(vm);
}

Value ephemeron_table_get(const EphemeronTable *table, const void *key)
{
    const Ephemeron *entry = table_find(table, key);
    return entry ? entry->value : VALUE_EMPTY;
}

bool ephemeron_table_delete(Vm *vm, EphemeronTable *table, const void *key)
{
    Ephemeron *entry = table_find(table, key);
    if (!entry)
        return false;
    entry->key = EPHEMERON_TOMBSTONE;
    table->removals++;
    table_shrink_if_hollow(vm, table);
    return true;
}

static void entry_tenure(Vm *vm, const Ephemeron *entry)
{
    heap_tenure(vm, entry->key);
    if (value_is_cell(entry->value))
        heap_tenure(vm, value_as_cell(entry->value));
}

static EphemeronTable *table_create(Vm *vm)
{
    EphemeronTable *table = HEAP_NEW(EphemeronTable);
    table->age = EPHEMERONS_YOUNG;
    if (weak_list_try_add_young(vm, &vm->heap.ephemeron_tables, table, &table_methods, NULL))
        return table;
    throw_out_of_memory(vm);
    return NULL;
}

bool ephemeron_table_set(Vm *vm, EphemeronTable **owner, void *key, Value value)
{
    EphemeronTable *table = *owner ?: HEAP_SET(*owner, TRY(table_create(vm)));
    Ephemeron *entry = table_find(table, key);
    if (!entry) {
        table_shrink_if_hollow(vm, table);
        if (table_is_full(table)) {
            collect_before_costly_growth(vm, table);
            TRY(table_rehash(vm, table));
        }
        entry = table_insert(table, key, value);
    }
    entry->value = value;
    if (table->age == EPHEMERONS_OLD)
        entry_tenure(vm, entry);
    return !vm_has_exception(vm);
}

uint32_t ephemeron_tables_first_young(const Heap *heap)
{
    uint32_t first = heap->ephemeron_tables.count;
    for (; first; first--) {
        const EphemeronTable *table = weak_list_cell(&heap->ephemeron_tables, first - 1);
        if (!table || table->age == EPHEMERONS_OLD)
            break;
    }
    return first;
}

void ephemeron_tables_forget_dead_young(Heap *heap)
{
    WeakList *list = &heap->ephemeron_tables;
    uint32_t kept = ephemeron_tables_first_young(heap);
    for (uint32_t index = kept; index < list->count; index++) {
        const EphemeronTable *table = weak_list_cell(list, index);
        if (table->age == EPHEMERONS_SURVIVING)
            list->items[kept++] = list->items[index];
    }
    list->count = kept;
}

void ephemeron_tables_tenure(Vm *vm)
{
    const WeakList *list = &vm->heap.ephemeron_tables;
    for (uint32_t next = ephemeron_tables_first_young(&vm->heap); next < list->count; next++) {
        EphemeronTable *table = weak_list_cell(list, next);
        table->age = EPHEMERONS_OLD;
        heap_tenure(vm, table);
        for (uint32_t index = 0; index < table->capacity; index++) {
            if (ephemeron_is_in_use(&table->entries[index]))
                entry_tenure(vm, &table->entries[index]);
        }
    }
}
