// Makes and fills a site's notes.
#include "runtime/caches/site_notes.h"

static SiteNotes *ensure_notes(Vm *vm, PropertyCache *cache)
{
    if (!site_notes(cache)) {
        SiteNotes *notes = HEAP_NEW(SiteNotes);
        CacheCase *second = HEAP_NEW(CacheCase);
        *second = (CacheCase) { { .kind = CACHE_NOTES, .notes = notes }, cache->first.next };
        HEAP_SET(cache->first.next, second);
    }
    return site_notes(cache);
}

static Code *find_trap_code(const Object *handler, PropertyKey name)
{
    enum { MAX_DEPTH = 4 };
    for (unsigned depth = 0; handler && depth < MAX_DEPTH; depth++) {
        const Property *property = structure_find(handler->structure, name);
        if (property) {
            Value trap = property->slot_state == SLOT_UNMADE
                ? VALUE_UNDEFINED
                : *property_location(handler, property);
            return trap && value_has_class(trap, &closure_class) ? value_as_function(trap)->code
                                                                 : NULL;
        }
        handler = handler->structure->prototype;
    }
    return NULL;
}

void site_note_proxy(Vm *vm, PropertyCache *cache, const Proxy *proxy, PropertyKey trap_name)
{
    if (!vm->tiers.optimize || !proxy->handler)
        return;
    SiteNotes *notes = ensure_notes(vm, cache);
    if (notes->handler_structure != proxy->handler->structure) {
        HEAP_SET(notes->handler_structure, proxy->handler->structure);
        HEAP_SET(notes->trap_code, find_trap_code(proxy->handler, trap_name));
    }
    if (!notes->target_structure)
        HEAP_SET(notes->target_structure, proxy->target->structure);
    notes->have_targets_varied |= notes->target_structure != proxy->target->structure;
}

void site_note_generator(Vm *vm, PropertyCache *cache, Code *code)
{
    if (!vm->tiers.optimize)
        return;
    SiteNotes *notes = ensure_notes(vm, cache);
    HEAP_SET(notes->generator_code, code);
}

void site_note_keyed_read(Vm *vm, PropertyCache *cache, Value key, Value result)
{
    bool picks_function = value_is_atom_or_symbol(key) && value_is_callable(result);
    SiteNotes *notes
        = picks_function && vm->tiers.optimize ? ensure_notes(vm, cache) : site_notes(cache);
    if (!notes || notes->key_count > MAX_NOTED_KEYS)
        return;
    for (unsigned index = 0; picks_function && index < notes->key_count; index++) {
        if (notes->keys[index].bits == key)
            return;
    }
    if (!picks_function)
        notes->key_count = MAX_NOTED_KEYS;
    if (notes->key_count < MAX_NOTED_KEYS)
        HEAP_SET(notes->keys[notes->key_count], key_from_cell(value_as_cell(key)));
    notes->key_count++;
}
