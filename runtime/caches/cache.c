// Decides what can be cached, and fills the caches.
#include "runtime/caches/cache.h"

#include "runtime/builtin_hooks.h"
#include "runtime/objects/function.h"
#include "runtime/objects/typed_array.h"
#include "runtime/objects/wrapper.h"
#include "runtime/realm.h"

// Longer chains are walked each time, which spares their objects from becoming dictionaries.
enum { MAX_CACHED_DEPTH = 32 };

enum { MIN_MEGAMORPHIC_CAPACITY = 64, MAX_MEGAMORPHIC_CAPACITY = 4096 };

bool cache_rely_on_structure(Structure *structure, uint16_t reliance)
{
    if (!(structure->flags & STRUCTURE_DICTIONARY))
        return true;
    if ((structure->flags & STRUCTURE_UNCACHEABLE)
        || (reliance == STRUCTURE_CACHED_ABSENT && !structure->countdown))
        return false;
    structure->flags |= reliance;
    return true;
}

static bool describe_own(const Object *receiver, const Property *property, CacheEntry *entry)
{
    bool is_accessor = property->attributes & PROPERTY_ACCESSOR;
    *entry = (CacheEntry) { .structure = receiver->structure };
    if (property->has_cell) {
        entry->kind = is_accessor ? CACHE_OWN_CELL_ACCESSOR : CACHE_OWN_CELL;
        entry->location = property_location(receiver, property);
    } else {
        entry->kind = is_accessor ? CACHE_OWN_ACCESSOR : CACHE_OWN;
        entry->offset = property->offset;
    }
    return cache_rely_on_structure(receiver->structure, STRUCTURE_CACHED_PRESENT);
}

typedef struct Inherited {
    Object *holder; // NULL if no prototype has the key.
    Property *property;
} Inherited;

static bool find_and_watch(Vm *vm, Object *prototype, PropertyKey key, Inherited *found)
{
    *found = (Inherited) { 0 };
    for (uint32_t depth = 0; prototype; prototype = prototype->structure->prototype) {
        if (++depth > MAX_CACHED_DEPTH || object_intercepts(prototype, key)
            || !prototype_make_watchable(vm, prototype))
            return false;
        Property *property = TRY(object_find_own(vm, prototype, key));
        if (property) {
            *found = (Inherited) { prototype, property };
            break;
        }
    }
    return true;
}

static void describe_inherited(Structure *structure, Inherited found, CacheEntry *entry)
{
    *entry
        = (CacheEntry) { .structure = structure, .kind = CACHE_ABSENT, .value = VALUE_UNDEFINED };
    if (!found.holder)
        return;
    entry->value = *property_location(found.holder, found.property);
    if (found.property->attributes & PROPERTY_ACCESSOR) {
        const Accessor *accessor = value_as_cell(entry->value);
        bool is_length = structure->type >= CELL_FIRST_TYPED_ARRAY
            && typed_array_length_is_current(structure)
            && value_is_native(accessor->getter, typed_array_prototype_length);
        entry->kind = is_length ? CACHE_TYPED_ARRAY_LENGTH : CACHE_INHERITED_ACCESSOR;
    } else if (value_is_object(entry->value) && found.property->slot_state != SLOT_VOLATILE) {
        // Methods seldom change, whereas a primitive on a prototype may well be a counter.
        found.property->slot_state = SLOT_CONSTANT;
        entry->kind = CACHE_CONSTANT;
    } else if (found.property->has_cell) {
        entry->kind = CACHE_GLOBAL;
        entry->location = property_location(found.holder, found.property);
    } else {
        entry->kind = CACHE_INHERITED;
        entry->holder = found.holder;
        entry->offset = found.property->offset;
    }
}

static bool describe_export(Vm *vm, const Object *object, PropertyKey key, CacheEntry *entry)
{
    Structure *structure = object->structure;
    ExportPlace place;
    if (!structure->object_class->find_export
        || !structure->object_class->find_export(vm, object, key, &place))
        return false;
    *entry = (CacheEntry) {
        .structure = structure, .offset = place.offset, .kind = CACHE_EXPORT, .holder = place.block
    };
    return cache_rely_on_structure(structure, STRUCTURE_CACHED_PRESENT);
}

bool cache_describe_get(Vm *vm, Cell *receiver, PropertyKey key, CacheEntry *entry)
{
    Object *prototype;
    if (cell_type(receiver) >= CELL_FIRST_OBJECT) {
        Object *object = (Object *)receiver;
        if (object_intercepts(object, key))
            return describe_export(vm, object, key, entry);
        Property *property = TRY(object_find_own(vm, object, key));
        if (property)
            return describe_own(object, property, entry);
        prototype = object->structure->prototype;
    } else {
        prototype = primitive_prototype(vm, value_from_cell(receiver));
    }
    Inherited found;
    if (!find_and_watch(vm, prototype, key, &found)
        || !cache_rely_on_structure(receiver->structure, STRUCTURE_CACHED_ABSENT))
        return false;
    describe_inherited(receiver->structure, found, entry);
    return true;
}

void cache_allow_stores(Vm *vm, const Object *object, Property *property)
{
    if (property->slot_state == SLOT_CONSTANT)
        watchpoints_fire(vm, object, property->key);
    if (object->structure->flags & STRUCTURE_PROTOTYPE)
        property->slot_state = SLOT_VOLATILE;
}

bool cache_describe_define(
    Vm *vm, Object *receiver, PropertyKey key, uint32_t max_properties, CacheEntry *entry)
{
    object_settle(vm, receiver);
    Structure *structure = receiver->structure;
    if ((structure->flags & STRUCTURE_DICTIONARY) || object_intercepts(receiver, key))
        return false;
    const Property *own = structure_find(structure, key);
    if (own)
        return own->attributes == PROPERTY_DEFAULT && describe_own(receiver, own, entry);
    // As in object_add_property, an object may go on along a line that others have made.
    if ((structure->flags & STRUCTURE_NOT_EXTENSIBLE)
        || structure->property_count
            >= (structure->first_transition ? MAX_SHARED_PROPERTIES : max_properties))
        return false;
    Structure *next = structure_add_property(vm, structure, key, PROPERTY_DEFAULT);
    *entry = (CacheEntry) {
        .structure = structure,
        .offset = structure_property(next, structure->property_count)->offset,
        .kind = CACHE_DEFINE,
        .grows_overflow = next->overflow_count > structure->overflow_count
            && overflow_is_full(structure->overflow_count),
        .next_structure = next,
    };
    return true;
}

bool cache_describe_put(
    Vm *vm, Object *receiver, PropertyKey key, uint32_t max_properties, CacheEntry *entry)
{
    if (object_intercepts(receiver, key))
        return false;
    Property *own = TRY(object_find_own(vm, receiver, key));
    if (own) {
        if (!(own->attributes & (PROPERTY_WRITABLE | PROPERTY_ACCESSOR)))
            return false;
        cache_allow_stores(vm, receiver, own);
        return describe_own(receiver, own, entry);
    }
    Inherited found;
    if (!find_and_watch(vm, receiver->structure->prototype, key, &found))
        return false;
    if (found.holder && (found.property->attributes & PROPERTY_ACCESSOR)) {
        describe_inherited(receiver->structure, found, entry);
        return cache_rely_on_structure(receiver->structure, STRUCTURE_CACHED_ABSENT);
    }
    if ((found.holder && !(found.property->attributes & PROPERTY_WRITABLE))
        || !cache_describe_define(vm, receiver, key, max_properties, entry))
        return false;
    entry->kind = CACHE_ADD;
    return true;
}

static bool can_be_reused_for(const CacheEntry *old, const CacheEntry *entry)
{
    return !old->structure && old->kind != CACHE_NOTES
        && (!old->is_pinned
            || (old->kind == entry->kind && old->offset == entry->offset
                && old->grows_overflow == entry->grows_overflow));
}

bool cache_watch_lookup(
    Vm *vm, Watcher *watcher, Realm *realm, const Structure *structure, PropertyKey key)
{
    return prototype_chain_watch_key(vm, watcher, realm_prototype_for(vm, realm, structure), key);
}

bool cache_watch_global(Vm *vm, Watcher *watcher, const Realm *realm, PropertyKey key)
{
    return watchpoints_add(vm, watcher, realm->lexicals, key)
        && (structure_find(realm->lexicals->structure, key)
            || watchpoints_add(vm, watcher, realm->global, key));
}

void cache_add_global(Vm *vm, PropertyCache *cache, Value *location)
{
    if (!cache->first.entry.location
        && cache_watch_global(vm, &cache->watcher, vm_realm(vm), cache->key))
        HEAP_SET(cache->first.entry, (CacheEntry) { .kind = CACHE_GLOBAL, .location = location });
}

void cache_add(Vm *vm, PropertyCache *cache, const CacheEntry *entry)
{
    if (cache_entry_is_watched(entry)
        && !cache_watch_lookup(vm, &cache->watcher, vm_realm(vm), entry->structure, cache->key))
        return;
    CacheCase *each = &cache->first;
    for (uint32_t count = 1; !can_be_reused_for(&each->entry, entry); count++, each = each->next) {
        if (count == MAX_CACHE_CASES) {
            cache->is_megamorphic = true;
            return;
        }
        if (!each->next)
            HEAP_SET(each->next, HEAP_NEW(CacheCase));
    }
    bool is_pinned = each->entry.is_pinned;
    HEAP_SET(each->entry, *entry);
    each->entry.is_pinned = is_pinned;
}

void cache_clear(PropertyCache *cache)
{
    for (CacheCase *each = &cache->first; each; each = each->next) {
        each->entry.structure = NULL;
        if (each->entry.kind != CACHE_NOTES)
            each->entry.value = VALUE_EMPTY;
    }
    cache->failures = 0;
    cache->is_megamorphic = false;
}

static size_t megamorphic_cache_size(uint32_t capacity)
{
    return 2 * sizeof(MegamorphicEntry) * capacity; // With the second slots.
}

static void megamorphic_cache_allocate(Vm *vm, uint32_t capacity)
{
    vm->megamorphic_cache = heap_allocate_bounded(vm, megamorphic_cache_size(capacity));
    vm->megamorphic_mask = capacity - 1;
    vm->megamorphic_fills = 0;
}

const CacheEntry *megamorphic_fill(Vm *vm, CacheAccess access, Object *receiver, PropertyKey key)
{
    CacheEntry entry;
    if (cell_type(receiver) == CELL_PROXY)
        return NULL;
    if (access == ACCESS_GET
            ? !cache_describe_get(vm, (Cell *)receiver, key, &entry)
            : !cache_describe_put(vm, receiver, key, MAX_SHARED_COMPUTED_PROPERTIES, &entry))
        return NULL;
    const ValidityCell *validity = NULL;
    if (cache_entry_is_watched(&entry)
        && !(validity = prototype_chain_validity(vm, entry.structure->prototype)))
        return NULL;
    return megamorphic_remember(
        vm, &(MegamorphicEntry) { entry, (uintptr_t)key.bits + access, validity });
}

const CacheEntry *megamorphic_remember(Vm *vm, const MegamorphicEntry *entry)
{
    // Twice as many fills as slots, with no full collection in between, means that keys evict
    // each other.
    uint32_t capacity = vm->megamorphic_mask + 1;
    if (++vm->megamorphic_fills > 2 * capacity && capacity < MAX_MEGAMORPHIC_CAPACITY)
        megamorphic_cache_allocate(vm, 4 * capacity);
    MegamorphicEntry *slot = megamorphic_slot(vm, entry->entry.structure, entry->key_and_access);
    if (slot->entry.structure
        && !megamorphic_entry_is_for(slot, entry->entry.structure, entry->key_and_access))
        HEAP_SET(*megamorphic_second_slot(vm, slot), *slot);
    HEAP_SET(*slot, *entry);
    return &slot->entry;
}

// Done after each full collection too, so that the table keeps nothing alive for long.
void megamorphic_cache_clear(Vm *vm)
{
    if (vm->megamorphic_cache)
        memset(vm->megamorphic_cache, 0, megamorphic_cache_size(vm->megamorphic_mask + 1));
    else
        megamorphic_cache_allocate(vm, MIN_MEGAMORPHIC_CAPACITY);
    vm->megamorphic_fills = 0;
}
