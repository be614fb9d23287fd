// Iterator.zip and Iterator.zipKeyed, which step several iterators together.
#include "runtime/builtins/iterator/helper.h"

enum { ZIP_SHORTEST, ZIP_LONGEST, ZIP_STRICT };

// In strict mode, the first source has ended if `ended` is zero, and then so must the others.
static bool zip_check_equal_lengths(Vm *vm, Helper *zip, uint32_t ended)
{
    bool are_equal = !ended;
    for (uint32_t index = 1; are_equal && index < zip->sources.count; index++)
        are_equal = !TRY(iterator_skip(vm, &zip->sources.items[index]));
    if (!are_equal)
        THROW(TYPE, "The zipped iterators have different lengths");
    return true;
}

static Value zip_row_to_object(Vm *vm, const Helper *zip, const Elements *row)
{
    Object *object = object_create(vm, NULL);
    for (uint32_t index = 0; index < row->length; index++)
        TRY(create_data_property(vm, object, zip->keys[index], row->values[index]));
    return value_from_cell(object);
}

// ECMA-262 #sec-IteratorZip. `counter` counts the sources that have ended; `values` is the padding.
static Value zip_step(Vm *vm, Helper *zip)
{
    uint32_t count = zip->sources.count;
    if (!count)
        return VALUE_EMPTY;
    Array *row = TRY(array_create(vm, count));
    for (uint32_t index = 0; index < count; index++) {
        IteratorRecord *source = &zip->sources.items[index];
        bool was_open = !iterator_is_finished(source);
        Value value = TRY(iterator_step(vm, source));
        if (!value && was_open) {
            if (zip->mode == ZIP_STRICT)
                zip_check_equal_lengths(vm, zip, index);
            if (zip->mode != ZIP_LONGEST || ++zip->counter == count)
                return VALUE_EMPTY;
        }
        array_push(vm, row, value ? value : zip->values->elements.values[index]);
    }
    return zip->keys ? zip_row_to_object(vm, zip, &row->elements) : value_from_cell(row);
}

// Sets the mode, and returns the padding option.
static Value zip_read_options(Vm *vm, Helper *zip, Value options)
{
    const char *const modes[]
        = { [ZIP_SHORTEST] = "shortest", [ZIP_LONGEST] = "longest", [ZIP_STRICT] = "strict" };
    if (options == VALUE_UNDEFINED)
        return VALUE_UNDEFINED;
    Object *object = TRY(require_object(vm, options));
    Value mode = TRY(object_get(vm, object, key_from_ascii(vm, "mode")));
    zip->mode = (uint8_t)TRY(iterator_option_choose(vm, mode, modes, COUNT_OF(modes)));
    if (zip->mode != ZIP_LONGEST)
        return VALUE_UNDEFINED;
    Value padding = TRY(object_get(vm, object, key_from_ascii(vm, "padding")));
    if (padding != VALUE_UNDEFINED)
        TRY(require_object(vm, padding));
    return padding;
}

static bool zip_add_source(Vm *vm, Helper *zip, Value iterable)
{
    IteratorRecord source;
    return iterator_open_flattenable(vm, &source, iterable) && helper_add_source(vm, zip, source);
}

static bool zip_open_list(Vm *vm, Helper *zip, Object *iterables, Value padding)
{
    IteratorRecord list;
    TRY(iterator_open(vm, &list, value_from_cell(iterables)));
    for (Value iterable; (iterable = TRY(iterator_step(vm, &list)));) {
        if (!zip_add_source(vm, zip, iterable)) {
            helper_close_sources(vm, zip);
            return iterator_close(vm, &list);
        }
    }
    if (padding != VALUE_UNDEFINED)
        TRY(iterator_open(vm, &list, padding));
    for (uint32_t index = 0; index < zip->sources.count; index++) {
        Value value = TRY(iterator_step(vm, &list));
        TRY(array_push(vm, zip->values, value ? value : VALUE_UNDEFINED));
    }
    return iterator_close(vm, &list);
}

static bool zip_open_keyed(Vm *vm, Helper *zip, Object *iterables, Value padding)
{
    KeyList keys = { 0 };
    TRY(object_own_keys(vm, iterables, &keys));
    HEAP_SET(zip->keys, keys.items);
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyKey key = keys.items[index];
        PropertyDescriptor descriptor;
        if (!TRY(object_get_own_property(vm, iterables, key, &descriptor))
            || !(descriptor.attributes & PROPERTY_ENUMERABLE))
            continue;
        Value iterable = TRY(object_get(vm, iterables, key));
        if (iterable != VALUE_UNDEFINED) {
            HEAP_SET(zip->keys[zip->sources.count], key);
            TRY(zip_add_source(vm, zip, iterable));
        }
    }
    for (uint32_t index = 0; index < zip->sources.count; index++) {
        Value value
            = padding == VALUE_UNDEFINED ? padding : TRY(value_get(vm, padding, zip->keys[index]));
        TRY(array_push(vm, zip->values, value));
    }
    return true;
}

static Value zip_create(
    Vm *vm, const Arguments *args, bool (*open)(Vm *, Helper *, Object *, Value))
{
    Object *iterables = TRY(require_object(vm, argument(args, 0)));
    Helper *zip = helper_create(vm, zip_step);
    zip->values = array_create(vm, 0);
    Value padding = TRY(zip_read_options(vm, zip, argument(args, 1)));
    if (open(vm, zip, iterables, padding))
        return value_from_cell(zip);
    helper_close_sources(vm, zip);
    return VALUE_THROWN;
}

// ECMA-262 #sec-iterator.zip
Value iterator_zip(Vm *vm, const Arguments *args)
{
    return zip_create(vm, args, zip_open_list);
}

// ECMA-262 #sec-iterator.zipkeyed
Value iterator_zip_keyed(Vm *vm, const Arguments *args)
{
    return zip_create(vm, args, zip_open_keyed);
}
