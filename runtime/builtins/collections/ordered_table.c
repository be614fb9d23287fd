// Insertion-ordered hash tables, with chains threaded through an array of entries.
#include "runtime/builtins/collections/ordered_table.h"

#include "runtime/builtins/collections/table_probe.h"
#include "runtime/limits/bulk.h"
#include "runtime/vm.h"

enum { MIN_CAPACITY = 4, MIN_CAPACITY_TO_SHRINK = 64 };

static ALWAYS_INLINE uint32_t read_four(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof(word));
    return word;
}

// Most keys are a word or two, for which a call of memcmp costs more than comparing.
static bool texts_are_equal(Text left, Text right)
{
    enum { LONGEST_SHORT = 16 };
    uint32_t length = left.length;
    if (left.is_wide || right.is_wide || length != right.length || length - 1 >= LONGEST_SHORT)
        return text_equals(left, right);
    const uint8_t *one = left.latin1, *other = right.latin1;
    if (length < 4)
        return !((one[0] ^ other[0]) | (one[length / 2] ^ other[length / 2])
            | (one[length - 1] ^ other[length - 1]));
    uint32_t difference = 0;
    for (uint32_t start = 0; start < LONGEST_SHORT; start += 4) {
        uint32_t offset = MIN(start, length - 4);
        difference |= read_four(one + offset) ^ read_four(other + offset);
    }
    return !difference;
}

bool table_keys_are_equal(Value key, Value other)
{
    if (!value_has_type(other, cell_type(value_as_cell(key))))
        return false;
    if (value_is_string(key))
        return texts_are_equal(
            string_text(value_as_string(key)), string_text(value_as_string(other)));
    return !bigint_compare(value_as_bigint(key), value_as_bigint(other));
}

static ALWAYS_INLINE TableEntry *table_append(Vm *vm, OrderedTable *table, Value key, uint32_t hash)
{
    uint32_t *bucket = table_bucket(table, hash);
    TableEntry *entry = table_entry(table, table->used);
    element_write(vm, &entry->key, key);
    entry->hash = hash;
    entry->next = *bucket;
    *bucket = ++table->used;
    table->count++;
    return entry;
}

static uint32_t capacity_for(uint32_t room)
{
    uint32_t capacity = MIN_CAPACITY;
    while (capacity < room)
        capacity *= 2;
    return capacity;
}

static uint64_t table_block_size(const OrderedTable *table, uint32_t capacity)
{
    return (uint64_t)capacity * (table->entry_size + BUCKETS_PER_ENTRY * sizeof(uint32_t));
}

// Replaces the table's entries with the live ones of the source, which may be the table itself.
static bool table_fill(Vm *vm, OrderedTable *table, const OrderedTable *source, uint32_t room)
{
    uint32_t capacity = capacity_for(room);
    OrderedTable old = *source, original = *table;
    uint64_t size = table_block_size(table, capacity);
    HEAP_SET(table->entries, TRY(heap_try_allocate(vm, size)));
    table->buckets = (uint32_t *)table_entry(table, capacity);
    table->capacity = capacity;
    table->used = table->count = table->first = 0;
    for (uint32_t index = old.first; index < old.used; index++) {
        if (size > BULK_CHUNK && !bulk_poll(vm)) {
            HEAP_SET(*table, original);
            return false;
        }
        const TableEntry *entry = table_entry(&old, index);
        if (!entry->key)
            continue;
        TableEntry *copy = table_append(vm, table, entry->key, entry->hash);
        if (table->entry_size == MAP_ENTRY_SIZE)
            element_write(vm, &copy->value, entry->value);
    }
    return true;
}

static ALWAYS_INLINE uint64_t table_rank(const OrderedTable *table, uint32_t index)
{
    return index < table->ranked_count ? table->ranks[index] : index + table->dropped;
}

static NEVER_INLINE bool table_rebuild(Vm *vm, OrderedTable *table)
{
    uint32_t deleted_count = table->used - table->count;
    if (!deleted_count || !table->has_cursors)
        return table_fill(vm, table, table, table->count * 2);
    uint64_t *ranks = TRY(heap_try_allocate_bytes(vm, (uint64_t)table->count * sizeof(uint64_t)));
    for (uint32_t index = table->first, kept = 0; index < table->used; index++) {
        if (table_entry(table, index)->key)
            ranks[kept++] = table_rank(table, index);
    }
    TRY(table_fill(vm, table, table, table->count * 2));
    HEAP_SET(table->ranks, ranks);
    table->ranked_count = table->count;
    table->dropped += deleted_count;
    return true;
}

TableEntry *table_find(Vm *vm, const OrderedTable *table, Value key)
{
    Probe probe;
    uint32_t *link
        = probe_prepare(vm, &probe, key) ? table_find_link(table, &probe, table->entry_size) : NULL;
    return link ? table_entry(table, *link - 1) : NULL;
}

static NEVER_INLINE TableEntry *table_add_any(Vm *vm, OrderedTable *table, Value key)
{
    Probe probe;
    if (!probe_prepare(vm, &probe, key))
        return NULL;
    uint32_t *link = table_find_link(table, &probe, table->entry_size);
    if (link)
        return table_entry(table, *link - 1);
    TRY(CHECK_LIMIT(COLLECTION_SIZE, table->count + 1));
    if (UNLIKELY(table->used == table->capacity))
        TRY(table_rebuild(vm, table));
    return table_append(vm, table, probe.key, probe.hash);
}

static ALWAYS_INLINE TableEntry *table_add_quickly(Vm *vm, OrderedTable *table, Value key)
{
    if (!key_is_plain(key) || table->used == table->capacity
        || table->count >= size_limit_maximum(LIMIT_COLLECTION_SIZE))
        return table_add_any(vm, table, key);
    Probe probe = probe_for_plain_key(key);
    const uint32_t *link = table_find_link(table, &probe, table->entry_size);
    return link ? table_entry(table, *link - 1) : table_append(vm, table, key, probe.hash);
}

TableEntry *table_add(Vm *vm, OrderedTable *table, Value key)
{
    return table_add_quickly(vm, table, key);
}

bool table_set(Vm *vm, OrderedTable *map, Value key, Value value)
{
    TableEntry *entry = table_add_quickly(vm, map, key);
    if (entry)
        element_write(vm, &entry->value, value);
    return entry;
}

static bool is_hollow(uint32_t capacity, uint32_t count)
{
    return capacity >= MIN_CAPACITY_TO_SHRINK && count < capacity / 8;
}

bool table_delete(Vm *vm, OrderedTable *table, Value key)
{
    Probe probe;
    uint32_t *link
        = probe_prepare(vm, &probe, key) ? table_find_link(table, &probe, table->entry_size) : NULL;
    if (!link)
        return false;
    TableEntry *entry = table_entry(table, *link - 1);
    *link = entry->next;
    entry->key = VALUE_EMPTY;
    if (table->entry_size == MAP_ENTRY_SIZE)
        entry->value = VALUE_EMPTY;
    table->count--;
    // A queue or a cache asks for its oldest key after each deletion.
    while (table->first < table->used && !table_entry(table, table->first)->key)
        table->first++;
    return !is_hollow(table->capacity, table->count) || table_rebuild(vm, table);
}

bool table_deletes_safely(const OrderedTable *table)
{
    return !is_hollow(table->capacity, table->count - 1);
}

bool table_adds_safely(const OrderedTable *table)
{
    if (LIKELY(table->used < table->capacity))
        return table->count < size_limit_maximum(LIMIT_COLLECTION_SIZE);
    return table_block_size(table, capacity_for(table->count * 2)) <= HEAP_MAX_SMALL_SIZE;
}

bool table_reserve_for_some_of(Vm *vm, OrderedTable *empty_table, uint32_t count)
{
    enum { MAX_RESERVED = 64 };
    return !count || table_fill(vm, empty_table, empty_table, MIN(count, MAX_RESERVED));
}

bool table_copy(Vm *vm, OrderedTable *empty_target, const OrderedTable *source)
{
    uint64_t size = table_block_size(source, source->capacity);
    if (source->used != source->count || source->capacity != capacity_for(source->count)
        || size > BULK_CHUNK)
        return table_fill(vm, empty_target, source, source->count);
    // Links are indices, so they hold in the copy too.
    char *entries = TRY(heap_try_allocate(vm, size));
    HEAP_SET(empty_target->entries, memcpy(entries, source->entries, (size_t)size));
    empty_target->buckets = (uint32_t *)table_entry(empty_target, source->capacity);
    empty_target->capacity = source->capacity;
    empty_target->used = empty_target->count = source->count;
    return true;
}

void table_clear(OrderedTable *table)
{
    *table = (OrderedTable) { .entry_size = table->entry_size,
        .has_cursors = table->has_cursors,
        .dropped = table->dropped + table->used };
}

// The first entry of at least this rank.
static uint32_t table_index_of_rank(const OrderedTable *table, uint64_t rank)
{
    uint32_t low = 0, high = table->used;
    while (rank && low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (table_rank(table, middle) < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

TableEntry *table_next(OrderedTable *table, TableCursor *cursor)
{
    table->has_cursors = true;
    if (UNLIKELY(cursor->dropped != table->dropped)) {
        if (cursor->index != cursor->ranked_index)
            cursor->rank = cursor->index + cursor->dropped;
        cursor->dropped = table->dropped;
        cursor->index = cursor->ranked_index = table_index_of_rank(table, cursor->rank);
    }
    for (uint32_t index = MAX(cursor->index, table->first); index < table->used; index++) {
        TableEntry *entry = table_entry(table, index);
        if (entry->key) {
            cursor->index = cursor->ranked_index = index + 1;
            cursor->rank = table_rank(table, index) + 1;
            return entry;
        }
    }
    return NULL;
}
