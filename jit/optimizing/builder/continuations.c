// Loads continuations.js, and calls its functions.
#include "jit/optimizing/builder/continuations.h"

#include "jit/optimizing/builder/objects.h"
#include "runtime/operations/iteration.h"
#include "runtime/realm.h"

extern const char builtin_script_continuations[];

// The script is compiled but never run.
static Code *load_script(Vm *vm, Realm *realm)
{
    String *source = TRY(string_from_ascii(vm, builtin_script_continuations));
    VmEntry entry;
    TRY(vm_enter(vm, realm, &entry));
    Code *script = script_load(vm, source, NULL, NULL, &(SourceOptions) { .kind = SOURCE_BUILTIN });
    vm_leave(vm, &entry);
    return script;
}

// The enumeration is in the order of the script's functions.
static Code *find_continuation(Vm *vm, Realm *realm, Continuation continuation)
{
    if (!realm->continuations)
        HEAP_SET(realm->continuations, TRY(load_script(vm, realm)));
    Code *code = code_inner_function(vm, realm->continuations, continuation);
    code->is_hidden = continuation != CONTINUATION_GENERATOR_NEXT;
    return code->instructions || code_compile(vm, code) ? code : NULL;
}

Node *call_continuation(
    Builder *b, Continuation continuation, Node *const *arguments, uint32_t count)
{
    const Instruction *pc = b->step.pc;
    if (!b->block)
        return b->undefined;
    Code *code = find_continuation(b->vm, b->activation->code->realm, continuation);
    if (!code)
        graph_fail(b->graph, "memory ran out");
    return make_call(b,
        (Call) { .callee = VALUE(value_from_cell(closure_create(b->vm, code, NULL))),
            .this_value = b->undefined,
            .new_target = b->undefined,
            .arguments = arguments,
            .count = count,
            .base = instruction_is_call(pc) ? pc->c : b->activation->liveness->register_count });
}

// As iterator_result_create does.
static Node *allocate_iterator_result(Builder *b, Node *value, Node *is_done)
{
    const Structure *structure = iterator_result_structure(b->vm, b->activation->code->realm);
    Node *result = allocate_instance(b, structure), *values[] = { value, is_done };
    for (uint32_t index = 0; index < COUNT_OF(values); index++) {
        const Property *property = structure_property(structure, index);
        initialize(b, result, property_field(property->key, property->offset), values[index]);
    }
    return result;
}

bool try_continuation_runtime_call(Builder *b, Instruction *pc)
{
    switch (pc->b) {
    case RUNTIME_finish_has_trap:
    case RUNTIME_finish_get_trap:
    case RUNTIME_finish_set_trap:
        lower_finish_trap(b, pc);
        return true;
    case RUNTIME_resume_generator:
        lower_resume_generator(b, pc);
        return true;
    case RUNTIME_end_generator_step:
        lower_end_generator_step(b, pc);
        return true;
    case RUNTIME_new_iterator_result:
        set_register(
            b, pc->a, allocate_iterator_result(b, operand(b, pc->c), operand(b, pc->c + 1)));
        return true;
    default:
        return false;
    }
}
