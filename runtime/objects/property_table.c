// Grows and copies property tables.
#include "runtime/objects/property_table.h"

#include "runtime/objects/structure.h"
#include "runtime/vm.h"

enum { MAX_LINEAR_CAPACITY = 8 };

// Taking over a deleted property's bucket keeps a key that comes and goes from filling a long run.
static bool bucket_is_free(const PropertyTable *table, uint32_t hash)
{
    uint32_t position = table->buckets[hash & table->bucket_mask];
    return !position || (table->deleted_count && !table->properties[position - 1].key.bits);
}

static Property *append_without_barrier(PropertyTable *table, Property property)
{
    table->properties[table->count++] = property;
    if (table->buckets) {
        uint32_t hash = key_hash(property.key);
        while (!bucket_is_free(table, hash))
            hash++;
        table->buckets[hash & table->bucket_mask] = table->count;
    }
    return &table->properties[table->count - 1];
}

Property *property_table_append(Vm *vm, PropertyTable *table, Property property)
{
    Property *added = append_without_barrier(table, property);
    heap_write_barrier(vm, &added->key);
    return added;
}

static size_t table_size(uint32_t capacity, uint32_t bucket_count)
{
    return sizeof(PropertyTable) + capacity * sizeof(Property) + bucket_count * sizeof(uint32_t);
}

PropertyTable *property_table_clone(Vm *vm, const PropertyTable *table)
{
    size_t size = table_size(table->capacity, table->buckets ? table->bucket_mask + 1 : 0);
    PropertyTable *clone = memcpy(heap_allocate_bounded(vm, size), table, size);
    if (clone->buckets)
        clone->buckets = (uint32_t *)&clone->properties[clone->capacity];
    return clone;
}

PropertyTable *property_table_copy(
    Vm *vm, const PropertyTable *table, uint32_t count, uint32_t extra)
{
    uint32_t capacity = count - (count ? table->deleted_count : 0) + extra;
    if (!CHECK_LIMIT(PROPERTY_COUNT, capacity))
        return NULL;
    uint32_t bucket_count
        = capacity > MAX_LINEAR_CAPACITY ? 1u << (32 - __builtin_clz(capacity + capacity / 2)) : 0;
    size_t size = table_size(capacity, bucket_count);
    PropertyTable *copy = capacity <= 2 * MAX_SHARED_PROPERTIES ? heap_allocate_bounded(vm, size)
                                                                : heap_try_allocate(vm, size);
    if (!copy)
        return NULL;
    copy->capacity = capacity;
    copy->free_slot = table ? table->free_slot : 0;
    if (bucket_count) {
        copy->buckets = (uint32_t *)&copy->properties[capacity];
        copy->bucket_mask = bucket_count - 1;
    }
    for (uint32_t index = 0; index < count; index++) {
        if (table->properties[index].key.bits)
            append_without_barrier(copy, table->properties[index]);
    }
    return copy;
}
