// Slow paths that make objects, arrays and functions.
#include "runtime/builtin_hooks.h"
#include "runtime/execution/site_profile.h"
#include "runtime/objects/arguments.h"
#include "runtime/operations/iteration.h"
#include "runtime/slow_paths/slow_paths.h"

static Structure *literal_structure(
    Vm *vm, const Realm *realm, const Array *names, uint32_t property_count)
{
    Structure *structure = realm->plain_structure;
    if (property_count)
        structure = structure_root(
            vm, &ordinary_class, structure->prototype, (uint32_t)round_up(property_count, 2));
    for (uint32_t index = 0; names && index < names->elements.length; index++)
        structure = structure_add_property(vm, structure,
            key_from_cell(value_as_cell(names->elements.values[index])), PROPERTY_DEFAULT);
    return structure;
}

SLOW_PATH(new_object)
{
    PropertyCache *cache = SITE(c);
    Structure **structure = &cache->first.entry.next_structure;
    if (!*structure)
        HEAP_SET(*structure,
            literal_structure(vm, frame_code(frame)->realm, cache->literal_keys, (uint32_t)pc->d));
    Object *object = object_allocate(vm, *structure);
    for (uint32_t index = 0; index < (*structure)->property_count; index++)
        *object_slot(object, structure_property(*structure, index)->offset) = REGISTERS(b)[index];
    RESULT(value_from_cell(object));
}

SLOW_PATH(new_array)
{
    RESULT(value_from_cell(pc->c ? array_from_values(vm, REGISTERS(b), (uint32_t)pc->c)
                                 : array_create(vm, EMPTY_LITERAL_CAPACITY)));
}

SLOW_PATH(new_array_from)
{
    const Elements *items = &((const Array *)value_as_cell(OPERAND(b)))->elements;
    RESULT(value_from_cell(array_from_values(vm, items->values, items->length)));
}

SLOW_PATH(array_append)
{
    return array_push(vm, value_as_cell(OPERAND(a)), OPERAND(b));
}

SLOW_PATH(array_spread)
{
    Array *array = value_as_cell(OPERAND(a));
    return pc->flags & FLAG_ARGUMENTS ? array_append_arguments(vm, array, OPERAND(b))
                                      : array_append_iterable(vm, array, OPERAND(b));
}

SLOW_PATH(spread_list)
{
    Value source = OPERAND(b);
    const Array *array = value_as_cell(source);
    bool is_plain = iterates_as_plain_array(vm, source);
    if (!is_plain || array->object.structure != vm_realm(vm)->array_structure)
        pc->profile |= PROFILE_UNUSUAL;
    if (is_plain && array->elements.length <= MAX_ARGUMENT_COUNT)
        RESULT(source);
    Array *copy = TRY(array_create(vm, EMPTY_LITERAL_CAPACITY));
    TRY(array_append_arguments(vm, copy, source));
    RESULT(value_from_cell(copy));
}

SLOW_PATH(new_function)
{
    Code *code = code_inner_function(vm, frame_code(frame), (uint32_t)pc->c);
    code->has_many_closures = code->closure_structure;
    if (UNLIKELY(code_is_optimized(code)))
        code_note_hot_closure(frame_code(frame));
    RESULT(value_from_cell(closure_create(vm, code, value_as_cell(OPERAND(b)))));
}

SLOW_PATH(new_regexp)
{
    void **cache = (void **)&SITE(d)->first.entry.holder;
    RESULT(regexp_create_from_literal(
        vm, value_as_string(OPERAND(b)), value_as_string(OPERAND(c)), cache));
}

SLOW_PATH(new_arguments)
{
    if (OPERAND(c) == VALUE_UNDEFINED)
        RESULT(arguments_create_unmapped(vm, frame));
    RESULT(
        arguments_create_mapped(vm, frame, value_as_cell(OPERAND(b)), value_as_cell(OPERAND(c))));
}

SLOW_PATH(new_rest)
{
    uint32_t first = MIN((uint32_t)pc->b, frame->count);
    profile_note_count(pc, frame->count);
    RESULT(value_from_cell(
        array_from_values(vm, frame_kept_arguments(frame) + first, frame->count - first)));
}
