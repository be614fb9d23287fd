// The methods that turn an array into a string.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/array/prototype.h"
#include "runtime/limits/bulk.h"
#include "runtime/strings/rope.h"

// The standard recurses without end on an array that contains itself; programs expect "".
typedef struct ActiveJoin {
    const Object *object;
    const struct ActiveJoin *outer;
} ActiveJoin;

static bool append_separators(Vm *vm, StringBuilder *builder, Text separator, uint64_t count)
{
    if (!separator.length)
        return true;
    if (count > 1) {
        uint64_t size = MIN(count, (uint64_t)MAX_STRING_LENGTH + 1) * separator.length;
        TRY(builder_reserve(builder, size, false));
    }
    for (; count; count--) {
        TRY(separator.length == 1 ? builder_append_unit(builder, text_at(separator, 0))
                                  : builder_append_text(builder, separator));
        TRY(vm_poll(vm));
    }
    return true;
}

static bool append_element(Vm *vm, StringBuilder *builder, Value element, bool is_localized)
{
    if (is_localized)
        element = TRY(invoke(vm, element, KEY(toLocaleString), 0, NULL));
    if (value_is_number(element))
        return builder_append_number(builder, value_as_number(element));
    return builder_append_string(builder, TRY(to_string(vm, element)));
}

static String *join_elements(Vm *vm, ArrayLike array, Text separator, bool is_localized)
{
    StringBuilder builder = { .vm = vm };
    for (uint64_t index = 0; index < array.length; index++) {
        Value element = TRY(element_get(vm, array.object, index));
        uint64_t remaining = array.length - 1 - index, holes = 0;
        if (value_is_nullish(element))
            holes = holes_to_skip(vm, array.object, index, FORWARD, remaining);
        else
            TRY(append_element(vm, &builder, element, is_localized));
        TRY(append_separators(vm, &builder, separator, MIN(holes + 1, remaining)));
        index += holes;
    }
    return builder_finish(&builder);
}

static Value join_unless_cyclic(Vm *vm, ArrayLike array, Text separator, bool is_localized)
{
    for (const ActiveJoin *join = vm->calls.active_joins; join; join = join->outer) {
        if (join->object == array.object)
            return value_from_cell(EMPTY_STRING);
    }
    ActiveJoin join = { array.object, vm->calls.active_joins };
    vm->calls.active_joins = &join;
    String *result = join_elements(vm, array, separator, is_localized);
    vm->calls.active_joins = join.outer;
    return value_from_cell(result);
}

// Measures first, so that the result is allocated once. NULL unless all elements are strings.
static String *join_strings(Vm *vm, const Elements *elements, Text separator)
{
    uint64_t length = (uint64_t)separator.length * (elements->length - 1);
    bool is_wide = separator.is_wide;
    for (uint32_t index = 0; index < elements->length; index++) {
        Value element = elements->values[index];
        if (!element || !value_is_string(element))
            return NULL;
        const String *string = value_as_string(element);
        TRY(bulk_poll(vm));
        length += string->length;
        is_wide |= string->bits & STRING_WIDE;
    }
    if (!length)
        return EMPTY_STRING;
    if (elements->length == 1)
        return value_as_string(elements->values[0]);
    void *characters;
    String *result = TRY(string_allocate(vm, length, is_wide, &characters));
    char *end = characters;
    for (uint32_t index = 0; index < elements->length; index++) {
        TRY(bulk_poll(vm));
        if (index && is_wide && separator.length == 1) {
            *(uint16_t *)end = text_at(separator, 0);
            end += sizeof(uint16_t);
        } else if (index && separator.length) {
            text_copy_inline(end, is_wide, separator);
            end += (size_t)separator.length << is_wide;
        }
        const String *string = value_as_string(elements->values[index]);
        if (LIKELY(!(string->bits & STRING_ROPE) && string->length <= BULK_CHUNK))
            text_copy_inline(end, is_wide, string_text(string));
        else
            TRY(rope_write(vm, (uint8_t *)end, is_wide, string));
        end += (size_t)string->length << is_wide;
    }
    return result;
}

// Makes a short result of numbers and narrow strings on the stack. Otherwise returns NULL.
static NEVER_INLINE String *join_short(Vm *vm, const Elements *elements, Text separator)
{
    enum { MAX_LENGTH = 512 };
    char buffer[MAX_LENGTH + NUMBER_TEXT_CAPACITY + 2 * MAX_SHORT_SIZE], *end = buffer;
    if (separator.is_wide || separator.length > MAX_SHORT_SIZE || elements->length > MAX_LENGTH / 4)
        return NULL;
    for (uint32_t index = 0; index < elements->length; index++) {
        Value element = elements->values[index];
        if (!element || end > buffer + MAX_LENGTH)
            return NULL;
        if (index) {
            short_bytes_copy((uint8_t *)end, separator.latin1, separator.length);
            end += separator.length;
        }
        const String *string = value_as_cell(element);
        if (value_is_int32(element)) {
            end += integer_to_text(value_as_int32(element), end);
        } else if (value_is_number(element)) {
            end += number_to_text(value_as_number(element), end);
        } else if (value_is_string(element) && !(string->bits & (STRING_WIDE | STRING_ROPE))
            && string->length <= MAX_SHORT_SIZE) {
            short_bytes_copy((uint8_t *)end, string->characters, string->length);
            end += string->length;
        } else {
            return NULL;
        }
    }
    return string_from_text(vm, text_from_latin1(buffer, (uint32_t)(end - buffer)));
}

// ECMA-262 #sec-array.prototype.join
Value array_prototype_join(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    Text separator = TEXT_LITERAL(",");
    if (argument(args, 0) != VALUE_UNDEFINED)
        separator = string_text(TRY(to_flat_string(vm, args->values[0])));
    Elements *elements = array_like_elements(vm, array);
    String *joined
        = elements && elements->length ? TRY(join_strings(vm, elements, separator)) : NULL;
    if (!joined && elements)
        joined = TRY(join_short(vm, elements, separator));
    return joined ? value_from_cell(joined) : join_unless_cyclic(vm, array, separator, false);
}

// ECMA-262 #sec-array.prototype.tolocalestring
Value array_prototype_to_locale_string(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    return join_unless_cyclic(vm, array, TEXT_LITERAL(","), true);
}

// ECMA-262 #sec-array.prototype.tostring
static Value array_prototype_to_string(Vm *vm, const Arguments *args)
{
    Object *object = TRY(to_object(vm, args->this_value));
    Value join = TRY(object_get(vm, object, KEY(join)));
    if (!value_is_callable(join))
        return object_prototype_to_string(vm, args);
    return CALL(join, value_from_cell(object));
}

const BuiltinObject builtin_array_to_string
    = { .name = "toString", .call = array_prototype_to_string };
