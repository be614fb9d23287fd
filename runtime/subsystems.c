// Attaches the subsystems' state to a VM, and calls their methods.
#include "runtime/subsystems.h"

#include "runtime/vm.h"

void subsystem_attach(Vm *vm, Subsystem subsystem, const SubsystemMethods *methods, void *state)
{
    vm->subsystem_methods[subsystem] = methods;
    vm->subsystem_states[subsystem] = state;
}

void *subsystem_create(Vm *vm, Subsystem subsystem, const SubsystemMethods *methods, size_t size)
{
    void *state = heap_allocate_bounded(vm, size);
    subsystem_attach(vm, subsystem, methods, state);
    return state;
}

static const SubsystemMethods *methods_of(const Vm *vm, Subsystem subsystem)
{
    static const SubsystemMethods none = { 0 };
    const SubsystemMethods *methods = vm->subsystem_methods[subsystem];
    return methods && vm->subsystem_states[subsystem] ? methods : &none;
}

void subsystems_sweep(Vm *vm)
{
    for (Subsystem each = 0; each < SUBSYSTEM_COUNT; each++) {
        if (methods_of(vm, each)->sweep)
            methods_of(vm, each)->sweep(vm->subsystem_states[each]);
    }
}

void subsystems_after_collection(Vm *vm)
{
    for (Subsystem each = 0; each < SUBSYSTEM_COUNT; each++) {
        if (methods_of(vm, each)->after_collection)
            methods_of(vm, each)->after_collection(vm);
    }
}

size_t subsystems_external_size(const Vm *vm, const Census *census)
{
    size_t size = 0;
    for (Subsystem each = 0; each < SUBSYSTEM_COUNT; each++) {
        if (methods_of(vm, each)->external_size)
            size += methods_of(vm, each)->external_size(vm->subsystem_states[each], census);
    }
    return size;
}

bool subsystems_trim(Vm *vm)
{
    bool has_dropped = false;
    for (Subsystem each = 0; each < SUBSYSTEM_COUNT; each++) {
        if (methods_of(vm, each)->trim)
            has_dropped |= methods_of(vm, each)->trim(vm);
    }
    return has_dropped;
}

void subsystems_stop(Vm *vm)
{
    for (Subsystem each = 0; each < SUBSYSTEM_COUNT; each++) {
        if (methods_of(vm, each)->stop)
            methods_of(vm, each)->stop(vm);
    }
}

void subsystems_release(Vm *vm)
{
    for (Subsystem each = 0; each < SUBSYSTEM_COUNT; each++) {
        if (methods_of(vm, each)->release)
            methods_of(vm, each)->release(vm->subsystem_states[each]);
    }
}
