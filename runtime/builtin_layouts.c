// Keeps and copies the property tables of built-in objects.
#include "runtime/builtin_layouts.h"

#include "runtime/objects/storage.h"
#include "runtime/vm.h"

struct BuiltinLayouts {
    PropertyTable *tables[INTRINSIC_COUNT];
    bool was_made[INTRINSIC_COUNT];
};

void builtin_layout_remember(Vm *vm, Intrinsic intrinsic, const Object *object)
{
    BuiltinLayouts *layouts = SUBSYSTEM_STATE(builtin_layouts, NULL);
    // Most VMs have one realm, and would never use it.
    if (layouts->was_made[intrinsic])
        HEAP_SET(layouts->tables[intrinsic], property_table_clone(vm, object->structure->table));
    layouts->was_made[intrinsic] = true;
}

bool builtin_layout_copy(
    Vm *vm, Intrinsic intrinsic, const BuiltinObject *definition, Object *object)
{
    const PropertyTable *table = SUBSYSTEM_STATE(builtin_layouts, NULL)->tables[intrinsic];
    if (!table)
        return false;
    object_make_dictionary(vm, object, 0);
    Structure *structure = object->structure;
    ASSERT(!structure->inline_capacity);
    object_reserve_overflow(vm, object, &(Structure) { .overflow_count = table->count });
    HEAP_SET(structure->table, property_table_clone(vm, table));
    structure->property_count = structure->overflow_count = table->count;
    const Property *added = &table->properties[table->count - definition->property_count];
    for (uint32_t index = 0; index < definition->property_count; index++)
        *object_slot(object, added[index].offset) = value_from_cell(&definition->properties[index]);
    return true;
}
