// Converts lists of arguments between values and handles.
#include "api/core/handle.h"

#include "runtime/errors.h"

const Value *values_from_handles(Vm *vm, size_t count, const JSValueRef *handles)
{
    TRY(CHECK_LIMIT(ARGUMENT_COUNT, count));
    size_t usable = 0;
    while (HANDLES_ARE_VALUES && usable < count && handles[usable])
        usable++;
    if (LIKELY(usable == count))
        return (const void *)handles;
    Value *values = TRY(heap_try_allocate(vm, count * sizeof(Value)));
    for (size_t index = 0; index < count; index++)
        values[index] = value_from_handle(handles[index]);
    return values;
}

const JSValueRef *handles_from_values(Vm *vm, size_t count, const Value *values)
{
    if (HANDLES_ARE_VALUES || !count) {
        for (size_t index = 0; index < count; index++)
            handle_from_value(vm, values[index]);
        return (const void *)values;
    }
    JSValueRef *handles = TRY(heap_try_allocate(vm, count * sizeof(JSValueRef)));
    for (size_t index = 0; index < count; index++)
        HEAP_SET(handles[index], handle_from_value(vm, values[index]));
    return handles;
}
