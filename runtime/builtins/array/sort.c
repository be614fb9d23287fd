// sort and toSorted. Both sort a private copy, so a comparator that throws loses nothing.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/array/merge_sort.h"
#include "runtime/builtins/array/prototype.h"
#include "runtime/operations/enumeration.h"

static bool precedes_by_comparator(Vm *vm, Value later, Value earlier, const void *comparator)
{
    Value order = TRY(CALL(value_from_cell(comparator), VALUE_UNDEFINED, later, earlier));
    return value_is_int32(order) ? value_as_int32(order) < 0 : TRY(to_number(vm, order)) < 0;
}

static bool precedes_as_string(Vm *vm, Value later, Value earlier, const void *unused)
{
    Text later_text = string_text(value_as_string(later));
    return text_compare(later_text, string_text(value_as_string(earlier))) < 0;
}

typedef struct KeyedValue {
    Value key, value;
} KeyedValue;

static bool precedes_by_key(Vm *vm, Value later, Value earlier, const void *context)
{
    const KeyedValue *keyed = context;
    return precedes_as_string(
        vm, keyed[value_as_int32(later)].key, keyed[value_as_int32(earlier)].key, NULL);
}

// Converts each value once, and sorts their positions.
static bool sort_by_string_keys(Vm *vm, Value *values, uint32_t count)
{
    KeyedValue *keyed = TRY(heap_try_allocate(vm, (uint64_t)count * sizeof(KeyedValue)));
    for (uint32_t index = 0; index < count; index++) {
        TRY(vm_poll(vm));
        String *key = TRY(to_flat_string(vm, values[index]));
        HEAP_SET(keyed[index], (KeyedValue) { value_from_cell(key), values[index] });
        values[index] = value_from_int32((int32_t)index);
    }
    TRY(values_sort(vm, values, count, precedes_by_key, keyed));
    for (uint32_t index = 0; index < count; index++)
        element_write(vm, &values[index], keyed[value_as_int32(values[index])].value);
    return true;
}

static bool sort_defined(Vm *vm, Value *values, uint32_t count, Value comparator)
{
    if (count < 2)
        return true;
    if (comparator != VALUE_UNDEFINED)
        return values_sort(vm, values, count, precedes_by_comparator, value_as_cell(comparator));
    for (uint32_t index = 0; index < count; index++) {
        if (!value_is_string(values[index]))
            return sort_by_string_keys(vm, values, count);
        TRY(string_flatten(vm, value_as_string(values[index])));
    }
    return values_sort(vm, values, count, precedes_as_string, NULL);
}

// Undefined goes last, and is never compared.
static bool sort_elements(Vm *vm, Elements *elements, Value comparator)
{
    uint32_t defined_count = 0;
    for (uint32_t index = 0; index < elements->length; index++) {
        Value value = elements->values[index];
        elements->values[index] = VALUE_UNDEFINED;
        if (value != VALUE_UNDEFINED)
            element_write(vm, &elements->values[defined_count++], value);
    }
    return sort_defined(vm, elements->values, defined_count, comparator);
}

static Value comparator_from_arguments(Vm *vm, const Arguments *args)
{
    Value comparator = argument(args, 0);
    if (comparator != VALUE_UNDEFINED)
        TRY(require_callable(vm, comparator));
    return comparator;
}

// ECMA-262 #sec-array.prototype.sort
Value array_prototype_sort(Vm *vm, const Arguments *args)
{
    Value comparator = TRY(comparator_from_arguments(vm, args));
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    Elements *elements = plain_elements(vm, array.object);
    uint64_t least_count
        = elements ? elements->length : MIN(array.length, object_unbroken_length(array.object));
    Array *sorted = TRY(array_create(vm, (uint32_t)least_count));
    for (uint64_t index = 0; index < array.length; index++) {
        Value value = TRY(element_get_if_present(vm, array.object, index));
        if (value)
            TRY(array_push(vm, sorted, value));
        else
            index += holes_to_skip(vm, array.object, index, FORWARD, array.length - 1 - index);
    }
    TRY(sort_elements(vm, &sorted->elements, comparator));

    uint64_t index = 0;
    for (; index < sorted->elements.length; index++)
        TRY(element_set(vm, array.object, index, sorted->elements.values[index]));
    for (; index < array.length; index++) {
        TRY(element_set(vm, array.object, index, VALUE_EMPTY));
        index += holes_to_skip(vm, array.object, index, FORWARD, array.length - 1 - index);
    }
    return value_from_cell(array.object);
}

// ECMA-262 #sec-array.prototype.tosorted
Value array_prototype_to_sorted(Vm *vm, const Arguments *args)
{
    Value comparator = TRY(comparator_from_arguments(vm, args));
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    Array *result = TRY(array_create_to_fill(vm, array.length));
    for (uint64_t index = 0; index < array.length; index++)
        element_write(
            vm, &result->elements.values[index], TRY(element_get(vm, array.object, index)));
    TRY(sort_elements(vm, &result->elements, comparator));
    return value_from_cell(result);
}
