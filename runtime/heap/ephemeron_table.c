// Ephemeron tables: open addressing. Keys and values are tenured, so minor collections skip them.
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
static void table_insert(EphemeronTable *table, void *key, Value value)
{
    uint32_t mask = table->capacity - 1, index = ephemeron_hash(key) & mask;
    while (ephemeron_is_in_use(&table->entries[index]))
        index = (index + 1) & mask;
    Ephemeron *entry = &table->entries[index];
    table->used += !entry->key;
    *entry = (Ephemeron) { key, value };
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
    HEAP_SET(*table, (EphemeronTable) { .entries = entries, .capacity = capacity });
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

bool ephemeron_table_set(Vm *vm, EphemeronTable **owner, void *key, Value value)
{
    heap_tenure(vm, key);
    if (value_is_cell(value))
        heap_tenure(vm, value_as_cell(value));
    EphemeronTable *table = *owner;
    Ephemeron *entry = table_find(table, key);
    if (entry) {
        entry->value = value;
        return true;
    }
    if (!table) {
        table = HEAP_NEW(EphemeronTable);
        TRY(weak_list_add(vm, &vm->heap.ephemeron_tables, table, &table_methods, NULL));
        HEAP_SET(*owner, table);
    }
    table_shrink_if_hollow(vm, table);
    if (table_is_full(table)) {
        collect_before_costly_growth(vm, table);
        TRY(table_rehash(vm, table));
    }
    table_insert(table, key, value);
    return !vm_has_exception(vm);
}
