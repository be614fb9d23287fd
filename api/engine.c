// Assembles a VM from the runtime and the tiers.
#include "api/engine.h"

#include "interpreter/interpreter.h"

Vm *engine_create(const Options *options)
{
    Vm *vm = vm_create(options);
    if (!vm)
        return NULL;
    vm->tiers.run = interpreter_run;
    if (options->verify_jit)
        vm->instruction_hook = interpreter_verify;
    return vm;
}

void engine_destroy(Vm *vm)
{
    vm_destroy(vm);
}
