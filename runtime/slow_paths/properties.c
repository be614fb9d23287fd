// Slow paths of named and private properties, which fill their sites' caches.
#include "runtime/caches/site_notes.h"
#include "runtime/execution/saved_frame.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/wrapper.h"
#include "runtime/operations/conversions.h"
#include "runtime/slow_paths/slow_paths.h"

Value throw_nullish_base(Vm *vm, const char *verb, Value base, Value key)
{
    // Converting an object could run a script, and the standard throws first.
    if (value_is_object(key))
        THROW(TYPE, "Cannot %s a property of %N", verb, base);
    THROW(TYPE, "Cannot %s property '%K' of %N", verb, TRY(to_property_key(vm, key)), base);
}

bool value_put(Vm *vm, Value base, PropertyKey key, Value value, bool is_strict)
{
    Object *object = value_is_object(base) ? value_as_object(base) : TRY(to_object(vm, base));
    return TRY(object_set(vm, object, key, value, base)) || !is_strict
        || throw_refused_set(vm, base, key);
}

// Keeps a freshly described entry; without one, the site stops trying.
static const CacheEntry *remember(
    Vm *vm, PropertyCache *cache, bool is_described, const CacheEntry *entry)
{
    if (is_described) {
        cache_add(vm, cache, entry);
        return entry;
    }
    enum { MAX_FAILURES = 8 };
    cache->is_megamorphic = ++cache->failures >= MAX_FAILURES;
    return NULL;
}

static ALWAYS_INLINE const CacheEntry *find_and_share(
    Vm *vm, PropertyCache *cache, CacheAccess access, Cell *receiver)
{
    // Compiled code for such a site looks in the megamorphic table.
    const CacheEntry *shared = UNLIKELY(cache->is_probed || cache->is_megamorphic)
            && cell_type(receiver) >= CELL_FIRST_OBJECT
        ? TRY(megamorphic_lookup(vm, access, (Object *)receiver, cache->key))
        : NULL;
    return shared && cache->is_megamorphic ? shared : cache_find(cache, receiver->structure);
}

const CacheEntry *site_find_get(Vm *vm, PropertyCache *cache, Cell *receiver)
{
    const CacheEntry *entry = TRY(find_and_share(vm, cache, ACCESS_GET, receiver));
    if (entry || cache->is_megamorphic)
        return entry;
    CacheEntry described;
    remember(vm, cache, TRY(cache_describe_get(vm, receiver, cache->key, &described)), &described);
    return cache_find(cache, receiver->structure);
}

Value site_get(Vm *vm, PropertyCache *cache, Cell *cell, Value receiver)
{
    if (cell_type(cell) == CELL_PROXY && cache->is_megamorphic)
        return cell->structure->object_class->get(vm, (Object *)cell, cache->key, receiver);
    const CacheEntry *entry = !cache->is_megamorphic ? TRY(site_find_get(vm, cache, cell))
        : cell_type(cell) >= CELL_FIRST_OBJECT
        ? TRY(megamorphic_lookup(vm, ACCESS_GET, (Object *)cell, cache->key))
        : NULL;
    if (entry) {
        cache->has_seen_getter |= cache_entry_is_accessor(entry);
        Value found = cache_entry_read(entry, (Object *)cell);
        return cache_entry_is_accessor(entry) ? accessor_get(vm, found, receiver) : found;
    }
    Object *object
        = cell_type(cell) >= CELL_FIRST_OBJECT ? (Object *)cell : primitive_prototype(vm, receiver);
    return object_get_with_receiver(vm, object, cache->key, receiver);
}

SLOW_PATH(get_by_id)
{
    Value base = OPERAND(b);
    PropertyCache *cache = SITE(c);
    site_note_if_proxy(vm, cache, base, KEY(get));
    if (key_equals(cache->key, KEY(next)) && value_has_class(base, &generator_class))
        site_note_generator(vm, cache, ((const Coroutine *)value_as_cell(base))->function->code);
    if (value_is_string(base))
        pc->profile |= ELEMENT_STRING;
    if (value_is_cell(base))
        RESULT(site_get(vm, cache, value_as_cell(base), base));
    if (value_is_nullish(base))
        return throw_nullish_base(vm, "read", base, key_to_value(vm, cache->key));
    pc->profile |= ELEMENT_OTHER;
    RESULT(value_get(vm, base, cache->key));
}

SLOW_PATH(get_length)
{
    Value base = OPERAND(b);
    if (value_is_string(base)) {
        pc->profile |= ELEMENT_STRING;
        RESULT(value_from_int32((int32_t)value_as_string(base)->length));
    }
    if (value_has_type(base, CELL_ARRAY)) {
        Value length = value_from_int64(((Array *)value_as_cell(base))->elements.length);
        pc->profile |= value_is_int32(length) ? ELEMENT_ARRAY : ELEMENT_OTHER;
        RESULT(length);
    }
    pc->profile |= ELEMENT_NAMED;
    return slow_path_get_by_id(vm, frame, pc);
}

SLOW_PATH(get_super)
{
    Value base = OPERAND(b);
    if (base == VALUE_NULL)
        THROW(TYPE, "Cannot read property '%K' of super, which is null", SITE(c)->key);
    RESULT(site_get(vm, SITE(c), value_as_cell(base), OPERAND(d)));
}

SLOW_PATH(get_prototype)
{
    RESULT(value_from_object_or_null(object_get_prototype(vm, value_as_object(OPERAND(b)))));
}

typedef bool (*DescribeStore)(Vm *, Object *, PropertyKey, uint32_t, CacheEntry *);

// Returns false, having stored nothing, if no cache entry covers the store.
static bool store_cached(
    Vm *vm, PropertyCache *cache, DescribeStore describe, Object *object, Value value)
{
    CacheEntry described;
    const CacheEntry *entry = describe == cache_describe_put
        ? TRY(find_and_share(vm, cache, ACCESS_PUT, (Cell *)object))
        : cache_find(cache, object->structure);
    if (!entry && !cache->is_megamorphic)
        entry = remember(vm, cache,
            TRY(describe(vm, object, cache->key, MAX_SHARED_PROPERTIES, &described)), &described);
    if (!entry || cache_entry_write(vm, entry, object, value))
        return entry;
    const Accessor *accessor = value_as_cell(cache_entry_read(entry, object));
    return accessor->setter != VALUE_UNDEFINED
        && CALL(accessor->setter, value_from_cell(object), value);
}

bool site_put(Vm *vm, PropertyCache *cache, Object *object, Value value)
{
    return store_cached(vm, cache, cache_describe_put, object, value);
}

static bool is_plain_length_store(Value base, PropertyKey key, Value value)
{
    return key_equals(key, KEY(length)) && value_is_int32(value) && value_as_int32(value) >= 0
        && value_is_cell(base) && (value_as_object(base)->structure->flags & STRUCTURE_PLAIN_ARRAY);
}

SLOW_PATH(put_by_id)
{
    Value value = OPERAND(a), base = OPERAND(b);
    PropertyCache *cache = SITE(c);
    if (value_is_nullish(base))
        return throw_nullish_base(vm, "set", base, key_to_value(vm, cache->key));
    if (is_plain_length_store(base, cache->key, value)) {
        cache->is_megamorphic = true;
        return array_resize(vm, value_as_cell(base), (uint32_t)value_as_int32(value));
    }
    site_note_if_proxy(vm, cache, base, KEY(set));
    if (value_is_object(base) && TRY(site_put(vm, cache, value_as_object(base), value)))
        return true;
    return value_put(vm, base, cache->key, value, pc->flags & FLAG_STRICT);
}

SLOW_PATH(define_by_id)
{
    Value value = OPERAND(a);
    Object *object = value_as_object(OPERAND(b));
    return TRY(store_cached(vm, SITE(c), cache_describe_define, object, value))
        || create_data_property_or_throw(vm, object, SITE(c)->key, value);
}

// Only the optimizer reads these entries.
static void remember_deletion(
    Vm *vm, PropertyCache *cache, const Object *object, const Property *property)
{
    if (!cache->is_megamorphic && site_accepts_key(vm, cache, property->key.bits)
        && !cache_find(cache, object->structure))
        cache_add(vm, cache,
            &(CacheEntry) {
                .structure = object->structure, .offset = property->offset, .kind = CACHE_OWN });
}

SLOW_PATH(delete)
{
    Value base = OPERAND(b);
    if (value_is_object(base) && value_is_atom_or_symbol(OPERAND(c))
        && structure_is_shared_and_ordinary(value_as_object(base)->structure)) {
        Property *property = structure_find(
            value_as_object(base)->structure, key_from_cell(value_as_cell(OPERAND(c))));
        if (property && (property->attributes & PROPERTY_CONFIGURABLE)) {
            remember_deletion(vm, SITE(d), value_as_object(base), property);
            object_remove_property(vm, value_as_object(base), property);
            return frame_set_result(frame, pc, VALUE_TRUE);
        }
    }
    SITE(d)->is_megamorphic = true;
    if (value_has_type(base, CELL_ARRAY) && value_is_int32(OPERAND(c)))
        pc->profile |= ELEMENT_ARRAY;
    if (value_is_nullish(base))
        return throw_nullish_base(vm, "delete", base, OPERAND(c));
    Object *object = TRY(to_object(vm, base));
    PropertyKey key = TRY(to_property_key(vm, OPERAND(c)));
    RESULT(value_from_boolean(pc->flags & FLAG_STRICT ? delete_property_or_throw(vm, object, key)
                                                      : object_delete(vm, object, key)));
}

bool site_accepts_key(Vm *vm, PropertyCache *cache, Value key)
{
    if (!cache->key.bits && value_is_atom_or_symbol(key))
        HEAP_SET(cache->key, key_from_cell(value_as_cell(key)));
    if (cache->key.bits != key)
        cache->is_megamorphic = true;
    return !cache->is_megamorphic;
}

static Property *find_private(Vm *vm, Value base, Value name, const char *verb)
{
    PropertyKey key = key_from_cell(value_as_cell(name));
    Property *property
        = value_is_object(base) ? structure_find(value_as_object(base)->structure, key) : NULL;
    if (!property)
        THROW(TYPE, "Cannot %s private %S of %V, which is not of that class", verb,
            key_as_symbol(key)->description, base);
    return property;
}

SLOW_PATH(get_private)
{
    Object *object = value_as_object(OPERAND(b));
    const Property *property = TRY(find_private(vm, OPERAND(b), OPERAND(c), "read"));
    if (site_accepts_key(vm, SITE(d), OPERAND(c)))
        site_find_get(vm, SITE(d), (Cell *)object);
    RESULT(*property_location(object, property));
}

SLOW_PATH(put_private)
{
    Object *object = value_as_object(OPERAND(b));
    Property *property = TRY(find_private(vm, OPERAND(b), OPERAND(c), "write"));
    if (!site_accepts_key(vm, SITE(d), OPERAND(c)) || !site_put(vm, SITE(d), object, OPERAND(a)))
        object_write_property(vm, object, property, OPERAND(a));
    return true;
}

SLOW_PATH(define_private)
{
    Object *object = value_as_object(OPERAND(b));
    PropertyKey name = key_from_cell(value_as_cell(OPERAND(c)));
    if (structure_find(object->structure, name))
        THROW(TYPE, "Cannot initialize private %S twice on one object",
            key_as_symbol(name)->description);
    if (site_accepts_key(vm, SITE(d), OPERAND(c))
        && store_cached(vm, SITE(d), cache_describe_define, object, OPERAND(a)))
        return true;
    MegamorphicEntry described = { .key_and_access = (uintptr_t)name.bits + ACCESS_PUT };
    if (SITE(d)->is_megamorphic
        && cache_describe_define(vm, object, name, MAX_SHARED_PROPERTIES, &described.entry))
        megamorphic_remember(vm, &described);
    return object_add_property(vm, object, name, OPERAND(a), PROPERTY_DEFAULT);
}
