// Reads properties without running a script.
#include "runtime/inspect/peek.h"

#include "runtime/objects/wrapper.h"
#include "runtime/vm.h"

Value peek_data_property(Vm *vm, Object *object, PropertyKey key)
{
    for (; object && cell_type(object) != CELL_PROXY; object = object->structure->prototype) {
        PropertyDescriptor found;
        if (TRY(object_get_own_property(vm, object, key, &found)))
            return found.value ? found.value : VALUE_UNDEFINED;
    }
    return VALUE_UNDEFINED;
}

bool list_named_keys(Vm *vm, Object *object, KeyList *keys)
{
    const Structure *structure = object->structure;
    if (structure->type < CELL_ARGUMENTS && structure->object_class != &string_class)
        return object_own_keys(vm, object, keys);
    for (uint32_t index = 0; index < structure->property_count; index++) {
        PropertyKey key = structure_property(structure, index)->key;
        if (key.bits && !key_is_index(key) && !key_is_private(key))
            TRY(heap_vector_push(vm, keys, key));
    }
    return true;
}
