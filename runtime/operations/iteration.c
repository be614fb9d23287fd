// The iterator protocol, with short cuts for arrays and for built-in iterators.
#include "runtime/operations/iteration.h"

#include "runtime/builtin_hooks.h"
#include "runtime/builtin_tables.h"
#include "runtime/caches/cache.h"
#include "runtime/errors.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/limits/bulk.h"
#include "runtime/operations/conversions.h"
#include "support/utf8.h"

Value step_builtin_iterator(Vm *vm, IteratorStep step, Value iterator)
{
    switch (step) {
#define AS_CASE(name) \
    case ITERATOR_STEP_##name: \
        return name##_iterator_step(vm, iterator);
        FOR_EACH_ITERATOR_STEP(AS_CASE)
#undef AS_CASE
    }
    UNREACHABLE();
}

Value builtin_iterator_next(Vm *vm, const Arguments *args)
{
    Value value = TRY(step_builtin_iterator(vm, callee_variant(args), args->this_value));
    return iterator_result_create(vm, value ? value : VALUE_UNDEFINED, !value);
}

bool typed_array_has_step(Vm *vm, TypedArray *array, uint64_t index)
{
    return index < array->length || (typed_array_validate(vm, array) && index < array->length);
}

enum { RESULT_PROPERTY_COUNT = 2 };

static COLD void realm_make_result_structure(Vm *vm, Realm *realm)
{
    Structure *structure = structure_root(vm, &ordinary_class,
        realm_intrinsic(vm, realm, INTRINSIC_object_prototype), RESULT_PROPERTY_COUNT);
    structure = structure_add_property(vm, structure, KEY(value), PROPERTY_DEFAULT);
    HEAP_SET(realm->iterator_result_structure,
        structure_add_property(vm, structure, KEY(done), PROPERTY_DEFAULT));
    ASSERT(structure_property(structure, 0)->offset == offsetof(IteratorResult, value));
}

Structure *iterator_result_structure(Vm *vm, Realm *realm)
{
    if (UNLIKELY(!realm->iterator_result_structure))
        realm_make_result_structure(vm, realm);
    return realm->iterator_result_structure;
}

Value iterator_result_create(Vm *vm, Value value, bool is_done)
{
    return iterator_result_create_in(vm, vm_realm(vm), value, is_done);
}

static Object *require_iterator_result(Vm *vm, Value result)
{
    if (!value_is_object(result))
        THROW(TYPE, "Iterator result %V is not an object", result);
    return value_as_object(result);
}

bool iterator_prototype_is_untouched(
    Vm *vm, Object *prototype, IteratorStep step, ValidityCell *cell)
{
    Object *iterator = object_create(vm, prototype);
    Value next = object_peek_constant(vm, iterator, KEY(next), cell);
    return value_is_native(next, builtin_iterator_next)
        && ((NativeFunction *)value_as_cell(next))->variant == (int32_t)step
        && object_peek_constant(vm, iterator, KEY(return ), cell) == VALUE_UNDEFINED;
}

// Asks a new array and its iterator what they inherit.
static bool inherits_array_iteration(Vm *vm, Realm *realm, ValidityCell *cell)
{
    Object *array = object_allocate(vm, realm->array_structure);
    Value values = value_from_cell(realm_intrinsic(vm, realm, INTRINSIC_array_values));
    return object_peek_constant(vm, array, SYMBOL_KEY(iterator), cell) == values
        && iterator_prototype_is_untouched(vm,
            realm_intrinsic(vm, realm, INTRINSIC_array_iterator_prototype), ITERATOR_STEP_array,
            cell);
}

bool array_iteration_is_untouched(Vm *vm, Realm *realm)
{
    ValidityCell *cell = &realm->array_iteration;
    if (LIKELY(cell->state != VALIDITY_UNKNOWN))
        return cell->state == VALIDITY_HOLDS;
    validity_begin_check(cell);
    return validity_end_check(cell, inherits_array_iteration(vm, realm, cell));
}

bool iterates_as_plain_array(Vm *vm, Value value)
{
    if (!value_is_cell(value) || !array_is_plain(vm, value_as_object(value)))
        return false;
    Object *array = value_as_object(value);
    Realm *realm = vm_realm(vm);
    if (array->structure != realm->array_structure
        && object_peek(vm, array, SYMBOL_KEY(iterator)) != value_from_cell(INTRINSIC(array_values)))
        return false;
    return array_iteration_is_untouched(vm, realm);
}

Value get_iterator_from_method(Vm *vm, Value iterable, Value method)
{
    if (!value_is_callable(method))
        THROW(TYPE, "%X is not iterable", iterable);
    Value iterator = TRY(CALL(method, iterable));
    if (!value_is_object(iterator))
        THROW(TYPE, "Iterator %V is not an object", iterator);
    return iterator;
}

static Value get_iterator(Vm *vm, Value iterable)
{
    Value method = value_is_nullish(iterable) ? VALUE_UNDEFINED
                                              : TRY(value_get(vm, iterable, SYMBOL_KEY(iterator)));
    if (value_is_object(iterable) && value_is_native(method, builtin_return_this))
        return iterable;
    return get_iterator_from_method(vm, iterable, method);
}

bool iterator_open_direct(Vm *vm, IteratorRecord *record, Object *iterator)
{
    Value next = TRY(object_get(vm, iterator, KEY(next)));
    if (value_is_int32(next))
        next = value_from_double(value_as_int32(next));
    HEAP_SET(*record, (IteratorRecord) { value_from_cell(iterator), next });
    return true;
}

bool iterator_open_with_method(Vm *vm, IteratorRecord *record, Value iterable, Value method)
{
    Value iterator = TRY(get_iterator_from_method(vm, iterable, method));
    return iterator_open_direct(vm, record, value_as_object(iterator));
}

static bool iterates_by_index(Vm *vm, Value value)
{
    if (value_is_string(value))
        return string_iteration_is_untouched(vm, vm_realm(vm))
            && string_flatten(vm, value_as_string(value));
    if (!value_is_typed_array(value))
        return iterates_as_plain_array(vm, value);
    TypedArray *array = value_as_cell(value);
    return typed_array_iterates_plainly(vm, array) && typed_array_validate(vm, array);
}

bool iterator_open(Vm *vm, IteratorRecord *record, Value iterable)
{
    if (value_has_type(iterable, CELL_OBJECT)
        && collection_open_plainly(vm, record, value_as_object(iterable)))
        return true;
    if (TRY(iterates_by_index(vm, iterable))) {
        HEAP_SET(*record, (IteratorRecord) { iterable, value_from_int32(0) });
        return true;
    }
    Value iterator = TRY(get_iterator(vm, iterable));
    return iterator_open_direct(vm, record, value_as_object(iterator));
}

bool probe_is_own_iterator(const Vm *vm, const Object *iterable, Value symbol)
{
    Value method = megamorphic_peek(vm, iterable, (PropertyKey) { symbol });
    return method && value_is_native(method, builtin_return_this);
}

bool probe_iterator_open(Vm *vm, const Realm *realm, IteratorRecord *record, Object *iterable)
{
    if (collection_open_if_known_plain(vm, realm, record, iterable))
        return true;
    Value next = probe_is_own_iterator(vm, iterable, SYMBOL_KEY(iterator).bits)
        ? megamorphic_peek(vm, iterable, KEY(next))
        : VALUE_EMPTY;
    if (!next || !value_is_callable(next))
        return false;
    *record = (IteratorRecord) { value_from_cell(iterable), next };
    return true;
}

// The iterator that an indexed record stands for.
static Value record_make_iterator(Vm *vm, const IteratorRecord *record)
{
    uint32_t index = (uint32_t)value_as_int32(record->next);
    if (value_is_string(record->iterator))
        return string_iterator_create(vm, value_as_string(record->iterator), index);
    Value iterator = array_iterator_create(vm, value_as_object(record->iterator), ITERATE_VALUES);
    ((ArrayIterator *)value_as_cell(iterator))->index = index;
    return iterator;
}

static NEVER_INLINE Value record_step_array(Vm *vm, IteratorRecord *record)
{
    Array *array = value_as_cell(record->iterator);
    uint32_t index = (uint32_t)value_as_int32(record->next);
    if (index >= array->elements.length)
        return VALUE_EMPTY;
    if (UNLIKELY(index == INT32_MAX)) {
        NativeFunction *next = native_function_create(vm, builtin_iterator_next, KEY(next), 0);
        next->variant = ITERATOR_STEP_array;
        HEAP_SET(
            *record, (IteratorRecord) { record_make_iterator(vm, record), value_from_cell(next) });
        return array_iterator_step(vm, record->iterator);
    }
    record->next = value_from_int32((int32_t)index + 1);
    Value element = index < array->elements.capacity ? array->elements.values[index] : VALUE_EMPTY;
    return element ? element : object_get_index(vm, &array->object, index);
}

static ALWAYS_INLINE Value string_item(Vm *vm, const String *string, uint32_t *index)
{
    uint32_t code_point = text_next_code_point(string_text(string), index);
    return value_from_cell(code_point < COUNT_OF(static_cells.characters)
            ? &static_cells.characters[code_point]
            : string_from_code_point(vm, code_point));
}

static NEVER_INLINE Value record_step_string(Vm *vm, IteratorRecord *record)
{
    const String *string = value_as_string(record->iterator);
    uint32_t index = (uint32_t)value_as_int32(record->next);
    if (index >= string->length)
        return VALUE_EMPTY;
    Value item = string_item(vm, string, &index);
    record->next = value_from_int32((int32_t)index);
    return item;
}

static NEVER_INLINE Value record_step_typed_array(Vm *vm, IteratorRecord *record)
{
    TypedArray *array = value_as_cell(record->iterator);
    uint32_t index = (uint32_t)value_as_int32(record->next);
    if (!TRY(typed_array_has_step(vm, array, index)))
        return VALUE_EMPTY;
    record->next = value_from_int32((int32_t)index + 1);
    return object_get_index(vm, &array->object, index);
}

// Another realm's `next` must be called, so that what it makes belongs to that realm.
static ALWAYS_INLINE bool find_step(const Realm *realm, Value next, IteratorStep *step)
{
    if (!value_is_callable(next))
        return false;
    const NativeFunction *function = value_as_cell(next);
    if ((function->call != builtin_iterator_next && function->call != generator_prototype_next
            && function->call != iterator_helper_next)
        || function->code->realm != realm)
        return false;
    *step = (IteratorStep)function->variant;
    return true;
}

bool iterator_find_step(Vm *vm, Value next, IteratorStep *step)
{
    return find_step(vm_realm(vm), next, step);
}

bool iterator_find_step_in(const Realm *realm, Value next, IteratorStep *step)
{
    return find_step(realm, next, step);
}

static NEVER_INLINE Value record_call_next(Vm *vm, const IteratorRecord *record, bool reads_value)
{
    if (!value_is_callable(record->next))
        THROW(TYPE, "The iterator's next method is %V, not a function", record->next);
    Value returned = TRY(CALL(record->next, record->iterator));
    Object *result = TRY(require_iterator_result(vm, returned));
    if (result->structure == vm_realm(vm)->iterator_result_structure) {
        const IteratorResult *plain = (IteratorResult *)result;
        return to_boolean(plain->done) ? VALUE_EMPTY : plain->value;
    }
    if (to_boolean(TRY(object_get(vm, result, KEY(done)))))
        return VALUE_EMPTY;
    return reads_value ? object_get(vm, result, KEY(value)) : VALUE_UNDEFINED;
}

static ALWAYS_INLINE Value record_step(Vm *vm, IteratorRecord *record, bool reads_value)
{
    TRY(vm_poll(vm));
    if (value_is_int32(record->next)) {
        CellType type = cell_type(value_as_cell(record->iterator));
        return type == CELL_ARRAY ? record_step_array(vm, record)
            : type == CELL_STRING ? record_step_string(vm, record)
                                  : record_step_typed_array(vm, record);
    }
    IteratorStep step;
    // A generator's step reads the value of a result that yield* passes on, which a script can see.
    if (find_step(vm_realm(vm), record->next, &step)
        && (reads_value || step != ITERATOR_STEP_generator))
        return step_builtin_iterator(vm, step, record->iterator);
    return record_call_next(vm, record, reads_value);
}

static ALWAYS_INLINE Value record_step_or_finish(Vm *vm, IteratorRecord *record, bool reads_value)
{
    if (iterator_is_finished(record))
        return VALUE_EMPTY;
    Value value = record_step(vm, record, reads_value);
    if (!value)
        *record = FINISHED_ITERATOR;
    return value;
}

Value iterator_step(Vm *vm, IteratorRecord *record)
{
    return record_step_or_finish(vm, record, true);
}

bool iterator_skip(Vm *vm, IteratorRecord *record)
{
    return record_step_or_finish(vm, record, false);
}

static bool record_call_return(Vm *vm, const IteratorRecord *record)
{
    Value iterator = record->iterator;
    if (value_is_int32(record->next)) {
        if (value_is_string(iterator) ? string_iteration_is_untouched(vm, vm_realm(vm))
                                      : array_iteration_is_untouched(vm, vm_realm(vm)))
            return true;
        iterator = record_make_iterator(vm, record);
    }
    Value method = TRY(get_method(vm, iterator, KEY(return )));
    return method == VALUE_UNDEFINED || require_iterator_result(vm, TRY(CALL(method, iterator)));
}

bool iterator_close(Vm *vm, IteratorRecord *record)
{
    IteratorRecord closing = *record;
    *record = FINISHED_ITERATOR;
    if (iterator_is_finished(&closing) || vm->is_terminating)
        return !vm_has_exception(vm);
    Value pending = vm_catch(vm);
    record_call_return(vm, &closing);
    if (pending && !vm->is_terminating)
        vm->exception = pending;
    return !vm_has_exception(vm);
}

static bool array_append_elements(Vm *vm, Array *array, const Elements *source)
{
    Elements *target = &array->elements;
    TRY(array_reserve(vm, array, (uint64_t)target->length + source->length));
    for (uint32_t index = 0; index < source->length; index++) {
        Value value = index < source->capacity ? source->values[index] : VALUE_EMPTY;
        element_write(vm, &target->values[target->length + index], value ? value : VALUE_UNDEFINED);
    }
    target->length += source->length;
    return true;
}

static bool array_append_code_points(Vm *vm, Array *array, const String *string)
{
    Elements *target = &array->elements;
    // Pairs of surrogates may bring a longer string within the limit.
    TRY(array_reserve(
        vm, array, MIN((uint64_t)target->length + string->length, MAX_DENSE_CAPACITY)));
    for (uint32_t index = 0; index < string->length;) {
        if (!bulk_poll(vm))
            return false;
        Value item = string_item(vm, string, &index);
        element_write(vm, &target->values[target->length++], item);
    }
    return true;
}

static bool array_append_typed(Vm *vm, Array *array, const TypedArray *source)
{
    Elements *target = &array->elements;
    ElementType type = typed_array_type(source);
    uint32_t length = source->length,
             step = element_is_bigint(type) ? 1 : BULK_CHUNK / sizeof(Value);
    TRY(array_reserve(vm, array, (uint64_t)target->length + length));
    for (uint32_t done = 0; done < length; done += step) {
        if (!bulk_poll(vm))
            return false;
        uint32_t count = MIN(length - done, step);
        Value *values = target->values + target->length;
        if (element_is_bigint(type))
            element_write(vm, values, typed_array_load(vm, source, done));
        else
            elements_load_numbers(type, values, typed_array_address(source, done), count);
        target->length += count;
    }
    return true;
}

static bool record_has_more_than(Vm *vm, const IteratorRecord *record, uint32_t count)
{
    if (iterator_is_of_array(record))
        return ((Array *)value_as_cell(record->iterator))->elements.length > count;
    if (value_is_int32(record->next)) {
        if (!value_is_string(record->iterator))
            return typed_array_length(value_as_cell(record->iterator)) > count;
        return value_as_string(record->iterator)->length > count
            && string_iterator_has_more_than(record_make_iterator(vm, record), count);
    }
    if (!value_is_native(record->next, builtin_iterator_next))
        return false;
    IteratorStep step = ((NativeFunction *)value_as_cell(record->next))->variant;
    if (step == ITERATOR_STEP_array)
        return array_iterator_has_more_than(record->iterator, count);
    return step == ITERATOR_STEP_string && string_iterator_has_more_than(record->iterator, count);
}

bool iterator_check_count(Vm *vm, IteratorRecord *record, uint32_t count, SizeLimit limit)
{
    uint32_t maximum = size_limit_maximum(limit);
    if (count <= maximum && !record_has_more_than(vm, record, maximum - count))
        return true;
    throw_past_limit(vm, limit);
    return iterator_close(vm, record);
}

static ALWAYS_INLINE bool append_steps(
    Vm *vm, Array *array, IteratorRecord *record, SizeLimit limit)
{
    // An iterator that throws is not closed, so a built-in one's steps need no record.
    IteratorStep step = 0;
    bool has_step = find_step(vm_realm(vm), record->next, &step);
    // No capacity is past that limit.
    bool drains = has_step && step == ITERATOR_STEP_generator && limit == LIMIT_DENSE_CAPACITY;
    while (vm_poll(vm)) {
        Value value = drains ? generator_drain_step(vm, record->iterator, array)
            : has_step       ? step_builtin_iterator(vm, step, record->iterator)
                             : iterator_step(vm, record);
        if (!value)
            break;
        TRY_OR_CLOSE(record,
            array->elements.length < size_limit_maximum(limit) ? array_push(vm, array, value)
                                                               : throw_past_limit(vm, limit));
    }
    return !vm_has_exception(vm);
}

bool array_append_steps(Vm *vm, Array *array, IteratorRecord *record)
{
    return append_steps(vm, array, record, LIMIT_DENSE_CAPACITY);
}

static ALWAYS_INLINE bool append_up_to(Vm *vm, Array *array, Value iterable, SizeLimit limit)
{
    IteratorRecord record;
    TRY(iterator_open(vm, &record, iterable));
    if (!value_is_int32(record.next)
        && TRY(collection_append_plainly(vm, array, &record, size_limit_maximum(limit))))
        return true;
    TRY(iterator_check_count(vm, &record, array->elements.length, limit));
    if (iterator_is_of_array(&record))
        return array_append_elements(vm, array, &((Array *)value_as_cell(iterable))->elements);
    if (value_is_int32(record.next))
        return value_is_string(iterable)
            ? array_append_code_points(vm, array, value_as_string(iterable))
            : array_append_typed(vm, array, value_as_cell(iterable));
    return append_steps(vm, array, &record, limit);
}

bool array_append_iterable(Vm *vm, Array *array, Value iterable)
{
    return append_up_to(vm, array, iterable, LIMIT_DENSE_CAPACITY);
}

bool array_append_arguments(Vm *vm, Array *array, Value iterable)
{
    return append_up_to(vm, array, iterable, LIMIT_ARGUMENT_COUNT);
}

Value runtime_new_iterator_result(Vm *vm, const Value *values, uint32_t count)
{
    return iterator_result_create(vm, values[0], values[1] == VALUE_TRUE);
}

Value runtime_get_iterator(Vm *vm, const Value *values, uint32_t count)
{
    return get_iterator(vm, values[0]);
}

Value runtime_require_iterator_result(Vm *vm, const Value *values, uint32_t count)
{
    TRY(require_iterator_result(vm, values[0]));
    return VALUE_UNDEFINED;
}

Value runtime_iterator_symbol(Vm *vm, const Value *values, uint32_t count)
{
    bool is_async = values[0] == VALUE_TRUE;
    return key_to_value(vm, is_async ? SYMBOL_KEY(asyncIterator) : SYMBOL_KEY(iterator));
}
