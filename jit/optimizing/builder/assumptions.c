// Sets the watchpoints that invalidate the code when something that it assumes changes.
#include "jit/optimizing/builder/builder.h"

#include "runtime/builtins/promise/promise.h"
#include "runtime/operations/iteration.h"
#include "runtime/realm.h"

#define WATCH(function, ...) \
    do { \
        if (!function(b->vm, &b->script->result->watcher, __VA_ARGS__)) \
            graph_fail(b->graph, "memory ran out"); \
    } while (0)

void assume_lookup(Builder *b, const Structure *structure, PropertyKey key)
{
    WATCH(cache_watch_lookup, b->activation->code->realm, structure, key);
}

void assume_chain(Builder *b, const Object *object, PropertyKey key)
{
    WATCH(prototype_chain_watch_key, object, key);
}

bool assume_absent(Builder *b, Object *prototype, PropertyKey key)
{
    enum { MAX_DEPTH = 8 };
    unsigned depth = 0;
    for (Object *each = prototype; each; each = each->structure->prototype) {
        if (++depth > MAX_DEPTH || object_intercepts(each, key)
            || !prototype_make_watchable(b->vm, each) || structure_find(each->structure, key))
            return false;
    }
    assume_chain(b, prototype, key);
    return true;
}

void assume_global(Builder *b, PropertyKey key)
{
    WATCH(cache_watch_global, b->activation->code->realm, key);
}

Value constant_property(Builder *b, Object *object, PropertyKey key)
{
    if (object_intercepts(object, key))
        return VALUE_EMPTY;
    Property *property = structure_find(object->structure, key);
    if (!property || (property->attributes & PROPERTY_ACCESSOR)
        || (property->slot_state & SLOT_UNMADE))
        return VALUE_EMPTY;
    Value value = *property_location(object, property);
    if (!(object->structure->flags & STRUCTURE_GLOBAL)
        && !(property->attributes & (PROPERTY_WRITABLE | PROPERTY_CONFIGURABLE))
        && !key_is_private(key))
        return value;
    if (!(object->structure->flags & STRUCTURE_PROTOTYPE) || !value
        || property->slot_state == SLOT_VOLATILE)
        return VALUE_EMPTY;
    property->slot_state = SLOT_CONSTANT;
    prototype_make_watchable(b->vm, object);
    WATCH(watchpoints_add, object, key);
    return value;
}

bool assume_plain_array_ancestors(Builder *b)
{
    if (b->vm->array_ancestors_have_elements)
        return false;
    WATCH(watchpoints_add, &b->vm->array_ancestors_have_elements, NO_KEY);
    return true;
}

Types undetectable_types(Builder *b)
{
    if (b->vm->has_undetectable_object)
        return TYPE_UNDETECTABLE;
    WATCH(watchpoints_add, &b->vm->has_undetectable_object, NO_KEY);
    return 0;
}

bool assume_untouched_array_iteration(Builder *b)
{
    Realm *realm = b->activation->code->realm;
    if (!array_iteration_is_untouched(b->vm, realm) || !assume_plain_array_ancestors(b))
        return false;
    WATCH(watchpoints_add, &realm->array_iteration, NO_KEY);
    return true;
}

bool assume_untouched_promise_protocol(Builder *b)
{
    Realm *realm = b->activation->code->realm;
    if (!promise_protocol_is_untouched(b->vm, realm))
        return false;
    WATCH(watchpoints_add, &realm->promise_protocol, NO_KEY);
    return true;
}
