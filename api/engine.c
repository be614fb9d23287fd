// Assembles a VM from the runtime and the tiers.
#include "api/engine.h"

#include "assembler/target.h"
#include "interpreter/interpreter.h"

#if SKIPJACK_HAS_JIT

#include "jit/baseline/baseline.h"
#include "jit/regexp/regexp_jit.h"
#include "thunks/stubs.h"

static RegExpMachineCode *compile_regexp(Vm *vm, const RegExpProgram *program, bool is_wide)
{
    return regexp_jit_compile(&vm->code_allocator, program, is_wide);
}

static void install_jit(Vm *vm)
{
    thunks_install(vm);
    vm->tiers.compile = baseline_compile;
    vm->tiers.compile_regexp = compile_regexp;
}

#else

static void install_jit(Vm *vm)
{
}

#endif

Vm *engine_create(const Options *options)
{
    Vm *vm = vm_create(options);
    if (!vm)
        return NULL;
    vm->tiers.run = interpreter_run;
    if (options->use_jit)
        install_jit(vm);
    if (options->verify_jit)
        vm->instruction_hook = interpreter_verify;
    return vm;
}

void engine_destroy(Vm *vm)
{
    vm_destroy(vm);
}
