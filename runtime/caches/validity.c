// Watches prototype chains, for one key or as a whole.
#include "runtime/caches/validity.h"

#include "runtime/objects/storage.h"

static bool is_watchable(const Object *prototype)
{
    return prototype && (prototype->structure->flags & STRUCTURE_WATCHED);
}

bool prototype_make_watchable(Vm *vm, Object *prototype)
{
    if (!object_make_prototype(vm, prototype))
        return false;
    prototype->structure->flags |= STRUCTURE_WATCHED;
    return true;
}

bool prototype_chain_make_watchable(Vm *vm, const Structure *structure)
{
    for (Object *object = structure->prototype; object; object = object->structure->prototype) {
        bool has_other_keys
            = (object->structure->flags & STRUCTURE_EXOTIC) && cell_type(object) != CELL_ARRAY;
        if (has_other_keys || !prototype_make_watchable(vm, object))
            return false;
    }
    return true;
}

bool prototype_chain_watch_key(Vm *vm, Watcher *watcher, const Object *prototype, PropertyKey key)
{
    for (; is_watchable(prototype); prototype = prototype->structure->prototype) {
        if (!watchpoints_add(vm, watcher, prototype, key))
            return false;
        if (structure_find(prototype->structure, key))
            break;
    }
    return true;
}

const ValidityCell *prototype_chain_validity(Vm *vm, const Object *prototype)
{
    static const ValidityCell of_empty_chain = { .state = VALIDITY_HOLDS };
    if (!prototype)
        return &of_empty_chain;
    ASSERT(is_watchable(prototype));
    ValidityCell *cell = prototype->structure->chain_validity;
    if (!cell || cell->state != VALIDITY_HOLDS) {
        cell = HEAP_SET(prototype->structure->chain_validity, HEAP_NEW(ValidityCell));
        validity_begin_check(cell);
    }
    // More of the chain may have become watchable since the cell was made.
    for (uint32_t depth = 1; is_watchable(prototype);
         prototype = prototype->structure->prototype, depth++) {
        if (depth > cell->depth && !watchpoints_add(vm, &cell->watcher, prototype, NO_KEY))
            return NULL;
        cell->depth = MAX(cell->depth, depth);
    }
    return cell;
}
