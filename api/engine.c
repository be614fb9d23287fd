// Assembles a VM from the runtime and the tiers.
#include "api/engine.h"

#include "assembler/target.h"
#include "interpreter/interpreter.h"
#include "jit/jit.h"
#include "jit/regexp/regexp_jit.h"

static RegExpMachineCode *compile_regexp(Vm *vm, const RegExpProgram *program, bool is_wide)
{
    return regexp_jit_compile(&vm->code_allocator, program, is_wide);
}

Vm *engine_create(const Options *options)
{
    Vm *vm = vm_create(options);
    if (!vm)
        return NULL;
    vm->tiers.run = interpreter_run;
    if (options->use_jit)
        vm->tiers.compile_regexp = compile_regexp;
#if SKIPJACK_HAS_JIT
    if (options->use_jit)
        jit_install(vm);
#endif
    if (options->verify_jit)
        vm->instruction_hook = interpreter_verify;
    return vm;
}

void engine_destroy(Vm *vm)
{
#if SKIPJACK_HAS_JIT
    Jit *jit = vm->jit;
    vm_destroy(vm);
    jit_destroy(jit);
#else
    vm_destroy(vm);
#endif
}
