// Makes a module's record from an object that a host supplies.
#include "runtime/modules/module.h"
#include "runtime/operations/enumeration.h"

typedef struct NativeInfo {
    ModuleInfo info;
    ValueList entries; // Each name, which keeps its characters alive, and then its value.
} NativeInfo;

static bool add_entry(Vm *vm, void *context, PropertyKey key, Value value)
{
    NativeInfo *native = context;
    return heap_vector_push(vm, &native->entries, key_to_value(vm, key))
        && heap_vector_push(vm, &native->entries, value);
}

bool module_take_exports(Vm *vm, Module *module, Object *object)
{
    NativeInfo *native = HEAP_NEW(NativeInfo);
    TRY(walk_enumerable_properties(
        vm, object, &(PropertyWalk) { .visit = add_entry, .context = native }));
    uint32_t count = native->entries.count / 2;
    ModuleExport *exports = TRY(heap_try_allocate(vm, (count + 1ull) * sizeof(ModuleExport)));
    HEAP_SET(module->scope, TRY(scope_create(vm, NULL, count, 0)));
    const Value *entry = native->entries.items;
    for (uint32_t index = 0; index < count; index++, entry += 2) {
        HEAP_SET(exports[index],
            (ModuleExport) { .kind = EXPORT_LOCAL,
                .name = string_text(value_as_string(entry[0])),
                .slot = index });
        HEAP_SET(module->scope->slots[index], entry[1]);
    }
    native->info = (ModuleInfo) { .exports = exports, .export_count = count, .slot_count = count };
    return module_adopt_info(vm, module, &native->info);
}
