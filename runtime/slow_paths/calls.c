// Builds a callee's frame in every case: spread arguments, construction and tail calls.
#include "runtime/objects/array.h"
#include "runtime/operations/conversions.h"
#include "runtime/slow_paths/slow_paths.h"

static bool spread_arguments(Vm *vm, const Frame *frame, Frame *callee, Value source)
{
    Value few[FEW_ARGUMENTS];
    ValueList list = { .items = frame_kept_arguments(frame), .count = frame->count };
    if (source) {
        const Array *array = value_as_cell(source);
        if (value_is_cell(source) && array_is_plain(vm, &array->object)
            && array->elements.length <= MIN(array->elements.capacity, MAX_ARGUMENT_COUNT)) {
            list = (ValueList) { .items = array->elements.values, .count = array->elements.length };
        } else {
            list = (ValueList) { .items = few, .capacity = FEW_ARGUMENTS };
            TRY(list_from_array_like(vm, source, &list));
        }
    }
    TRY(vm_reserve_registers(vm, callee->values + list.count));
    for (uint32_t index = 0; index < list.count; index++)
        callee->values[index] = list.items[index] ? list.items[index] : VALUE_UNDEFINED;
    callee->count = list.count;
    return true;
}

static Frame *replace_frame(Frame *frame, const Frame *callee)
{
    Frame *base = frame_code(frame)->keeps_arguments
        ? (Frame *)(frame_kept_arguments(frame) - FRAME_FIRST_ARGUMENT)
        : frame;
    base->caller = frame->caller;
    base->return_address = frame->return_address;
    size_t end = sizeof(Frame) + callee->count * sizeof(Value);
    memmove(&base->count, &callee->count, end - offsetof(Frame, count));
    return base;
}

Frame *call_prepare(Vm *vm, Frame *frame, Instruction *pc, Frame *callee, bool is_tail)
{
    Value function = OPERAND(b);
    bool is_spread = instruction_spreads(pc);
    Value spread = is_spread ? OPERAND(d) : VALUE_EMPTY;
    if (instruction_constructs(pc)) {
        if (!value_is_constructor(function))
            THROW(TYPE, "%X is not a constructor", function);
        if (!(pc->flags & FLAG_HAS_NEW_TARGET))
            callee->new_target = function;
        // Reading a proxy's `prototype` runs a script, which could change the array.
        else if (spread && !value_as_function(callee->new_target)->code->info)
            spread = value_from_cell(TRY(array_from_array_like(vm, spread)));
        callee->this_value
            = TRY(construct_this(vm, value_as_function(function)->code, callee->new_target));
    } else {
        if (!value_is_callable(function))
            THROW(TYPE, "%X is not a function", function);
        callee->new_target = VALUE_UNDEFINED;
        if (pc->flags & FLAG_NO_THIS)
            callee->this_value = VALUE_UNDEFINED;
    }
    if (is_spread) {
        TRY(spread_arguments(vm, frame, callee, spread));
        profile_note_count(pc, callee->count);
    } else {
        callee->count = (uint32_t)pc->d;
    }
    callee->caller = frame;
    callee->return_address = vm->interpreter_return;
    callee->callee = function;

    // A constructor's caller still needs its frame, and most natives' stack traces need this one.
    bool reaches_script
        = frame_code(callee)->info || ((NativeFunction *)value_as_cell(function))->forwards;
    if (is_tail && frame->new_target == VALUE_UNDEFINED && reaches_script)
        callee = replace_frame(frame, callee);
    else if (pc->opcode == OP_call && !frame_code(callee)->info)
        call_profile_native(vm, pc, callee);
    return callee;
}

SLOW_PATH(call)
{
    return (uintptr_t)call_prepare(vm, frame, pc, (Frame *)REGISTERS(c), pc->flags & FLAG_TAIL);
}

Frame *frame_move_above_arguments(Frame *frame, uint32_t parameter_count)
{
    Frame *moved = (Frame *)(frame->values + frame->count);
    // Field by field, since a wider load would wait for the caller's narrow stores.
    moved->caller = frame->caller;
    moved->return_address = frame->return_address;
    moved->count = frame->count;
    moved->site = 0;
    moved->new_target = frame->new_target;
    moved->callee = frame->callee;
    moved->this_value = frame->this_value;
    for (uint32_t index = 0; index < parameter_count; index++)
        moved->values[index] = argument(frame, index);
    return moved;
}

void call_profile_native(Vm *vm, Instruction *pc, const Frame *callee)
{
    NativeFunction *function = value_as_cell(callee->callee);
    KnownBuiltin seen = pc->profile & CALL_BUILTIN_MASK;
    if (!function->known || (seen && seen != function->known)) {
        pc->profile |= CALL_SAW_OTHER;
        return;
    }
    pc->profile |= function->known;
    HEAP_SET(frame_code(callee->caller)->realm->known_callees[function->known], callee->callee);
    for (uint32_t index = 0; index < MIN(callee->count, 2); index++) {
        if (value_is_double(callee->values[index]))
            pc->profile |= CALL_SAW_DOUBLE;
    }
    Value first = pc->opcode == OP_call ? argument(callee, 0) : VALUE_UNDEFINED;
    pc->profile |= value_is_int32(first) ? CALL_FIRST_INT32
        : value_is_string(first)         ? CALL_FIRST_STRING
        : value_is_object(first)         ? CALL_FIRST_OBJECT
                                         : 0;
}
