// Ephemeron tables: open addressing, arranged so that a collection may come at any instruction.
#include "runtime/heap/ephemeron_table.h"

#include "runtime/strings/key.h"
#include "runtime/vm.h"

enum { MIN_CAPACITY = 4 };

static void table_sweep(void *cell)
{
    EphemeronTable *table = cell;
    for (uint32_t index = 0; index < table->capacity; index++) {
        Ephemeron *entry = &table->entries[index];
        if (ephemeron_is_in_use(entry) && !heap_is_marked(entry->key))
            entry->key = EPHEMERON_TOMBSTONE;
    }
}

const WeakMethods ephemeron_table_methods = { .sweep = table_sweep };

static Ephemeron *table_find(const EphemeronTable *table, const void *key)
{
    if (!table || !table->capacity)
        return NULL;
    for (uint32_t index = key_hash(key_from_cell(key));; index++) {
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
    uint32_t mask = table->capacity - 1, index = key_hash(key_from_cell(key)) & mask;
    while (ephemeron_is_in_use(&table->entries[index]))
        index = (index + 1) & mask;
    Ephemeron *entry = &table->entries[index];
    table->used += !entry->key;
    entry->value = value;
    __atomic_store_n(&entry->key, key, __ATOMIC_RELEASE);
}

static bool table_rehash(Vm *vm, EphemeronTable *table)
{
    uint32_t count = 0, capacity = MIN_CAPACITY;
    for (uint32_t index = 0; index < table->capacity; index++)
        count += ephemeron_is_in_use(&table->entries[index]);
    TRY(CHECK_LIMIT(COLLECTION_SIZE, count));
    while (capacity / 2 < count)
        capacity *= 2;
    Ephemeron *entries = TRY(heap_try_allocate_bytes(vm, (uint64_t)capacity * sizeof(Ephemeron)));
    memset(entries, 0, capacity * sizeof(Ephemeron));

    heap_lock();
    EphemeronTable old = *table;
    *table = (EphemeronTable) { .entries = entries, .capacity = capacity };
    for (uint32_t index = 0; index < old.capacity; index++) {
        if (ephemeron_is_in_use(&old.entries[index]))
            table_insert(table, old.entries[index].key, old.entries[index].value);
    }
    heap_unlock();
    return true;
}

Value ephemeron_table_get(const EphemeronTable *table, const void *key)
{
    const Ephemeron *entry = table_find(table, key);
    return entry ? entry->value : VALUE_EMPTY;
}

bool ephemeron_table_delete(EphemeronTable *table, const void *key)
{
    Ephemeron *entry = table_find(table, key);
    if (entry)
        entry->key = EPHEMERON_TOMBSTONE;
    return entry;
}

bool ephemeron_table_set(Vm *vm, EphemeronTable **owner, void *key, Value value)
{
    EphemeronTable *table = *owner;
    Ephemeron *entry = table_find(table, key);
    if (entry) {
        entry->value = value;
        return true;
    }
    if (!table) {
        table = HEAP_NEW(EphemeronTable);
        TRY(heap_add_weak_holder(vm, table, &ephemeron_table_methods, NULL));
        *owner = table;
    }
    if (table->used >= table->capacity / 4 * 3)
        TRY(table_rehash(vm, table));
    table_insert(table, key, value);
    return true;
}
