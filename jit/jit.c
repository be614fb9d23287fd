// Connects the compilers to a VM.
#include "jit/jit.h"

#include "jit/baseline/baseline.h"
#include "jit/regexp/regexp_jit.h"
#include "thunks/stubs.h"

#include <stdlib.h>

static RegExpMachineCode *compile_regexp(Vm *vm, const RegExpProgram *program, bool is_wide)
{
    return vm->jit->allocator.is_refused
        ? NULL
        : regexp_jit_compile(&vm->jit->allocator, program, is_wide);
}

void jit_install(Vm *vm)
{
    vm->jit = calloc(1, sizeof(Jit));
    if (!vm->jit)
        return;
    thunks_install(vm);
    vm->tiers.compile = baseline_compile;
    vm->tiers.compile_regexp = compile_regexp;
}

void jit_destroy(Jit *jit)
{
    if (jit)
        code_allocator_release(&jit->allocator);
    free(jit);
}
