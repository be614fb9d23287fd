// What code that is compiled while calls are traced does besides.
#include "jit/baseline/compiler.h"
#include "thunks/stubs.h"

// It comes before the entry point at `enter`, since the interpreter has traced a call that it
// began.
void baseline_trace_call(Baseline *jit)
{
    if (!jit->vm->call_tracer)
        return;
    code_map_publish_frame(&jit->map, 0);
    masm_call_address(&jit->masm, ctiStub_trace_call);
}

void baseline_trace_return(Baseline *jit)
{
    if (jit->vm->call_tracer)
        CALL_HELPER(ctiStub_trace_return, MASM_OPERAND(REG_STACK));
}

// Native functions are called by way of the interpreter, so that ctiCallNative needs no test.
void baseline_trace_native_callee(Baseline *jit, Reg code)
{
    if (!jit->vm->call_tracer)
        return;
    MacroAssembler *masm = &jit->masm;
    Jump is_script = masm_branch_pointer(masm, IF_NOT_EQUAL, FIELD(code, Code, info), immediate(0));
    _Static_assert(offsetof(Code, entry) == 0, "any word with an entry in it can stand for a Code");
    masm_lea(masm, code, VM_FIELD(tiers.interpreter_entry));
    masm_link_here(masm, is_script);
}
