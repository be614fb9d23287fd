// The table of Array.prototype.
#include "runtime/builtins/array/prototype.h"

#include "runtime/builtins/builtin.h"
#include "runtime/operations/iteration.h"

extern const char builtin_script_array_callbacks[];

static Value array_prototype_iterate(Vm *vm, const Arguments *args)
{
    Object *object = TRY(to_object(vm, args->this_value));
    return array_iterator_create(vm, object, callee_variant(args));
}

const BuiltinObject builtin_array_values
    = { .name = "values", .call = array_prototype_iterate, .variant = ITERATE_VALUES };

static Value make_unscopables(Vm *vm, Realm *realm, int variant)
{
    static const char names[][sizeof("findLastIndex")] = { "at", "copyWithin", "entries", "fill",
        "find", "findIndex", "findLast", "findLastIndex", "flat", "flatMap", "includes", "keys",
        "toReversed", "toSorted", "toSpliced", "values" };
    Object *object = object_create(vm, NULL);
    for (size_t index = 0; index < COUNT_OF(names); index++)
        object_put_direct(
            vm, object, key_from_ascii(vm, names[index]), VALUE_TRUE, PROPERTY_DEFAULT);
    return value_from_cell(object);
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(array_constructor),
    BUILTIN_METHOD("at", 1, array_prototype_at, .known = BUILTIN_array_at),
    BUILTIN_METHOD("concat", 1, array_prototype_concat),
    BUILTIN_METHOD("copyWithin", 2, array_prototype_copy_within),
    BUILTIN_METHOD("entries", 0, array_prototype_iterate, .variant = ITERATE_ENTRIES),
    BUILTIN_SCRIPT_METHOD("every", array_prototype),
    BUILTIN_METHOD("fill", 1, array_prototype_fill),
    BUILTIN_SCRIPT_METHOD("filter", array_prototype),
    BUILTIN_SCRIPT_METHOD("find", array_prototype),
    BUILTIN_SCRIPT_METHOD("findIndex", array_prototype),
    BUILTIN_SCRIPT_METHOD("findLast", array_prototype),
    BUILTIN_SCRIPT_METHOD("findLastIndex", array_prototype),
    BUILTIN_METHOD("flat", 0, array_prototype_flat),
    BUILTIN_SCRIPT_METHOD("flatMap", array_prototype),
    BUILTIN_SCRIPT_METHOD("forEach", array_prototype),
    BUILTIN_METHOD("includes", 1, array_prototype_includes, .known = BUILTIN_array_includes),
    BUILTIN_METHOD("indexOf", 1, array_prototype_index_of, .known = BUILTIN_array_index_of),
    BUILTIN_METHOD("join", 1, array_prototype_join),
    BUILTIN_METHOD("keys", 0, array_prototype_iterate, .variant = ITERATE_KEYS),
    BUILTIN_METHOD("lastIndexOf", 1, array_prototype_last_index_of),
    BUILTIN_SCRIPT_METHOD("map", array_prototype),
    BUILTIN_METHOD("pop", 0, array_prototype_pop, .known = BUILTIN_array_pop),
    BUILTIN_METHOD("push", 1, array_prototype_push, .known = BUILTIN_array_push),
    BUILTIN_SCRIPT_METHOD("reduce", array_prototype),
    BUILTIN_SCRIPT_METHOD("reduceRight", array_prototype),
    BUILTIN_METHOD("reverse", 0, array_prototype_reverse),
    BUILTIN_METHOD("shift", 0, array_prototype_shift, .known = BUILTIN_array_shift),
    BUILTIN_METHOD("slice", 2, array_prototype_slice),
    BUILTIN_SCRIPT_METHOD("some", array_prototype),
    BUILTIN_METHOD("sort", 1, array_prototype_sort),
    BUILTIN_METHOD("splice", 2, array_prototype_splice),
    BUILTIN_METHOD("toLocaleString", 0, array_prototype_to_locale_string),
    BUILTIN_METHOD("toReversed", 0, array_prototype_to_reversed),
    BUILTIN_METHOD("toSorted", 1, array_prototype_to_sorted),
    BUILTIN_METHOD("toSpliced", 2, array_prototype_to_spliced),
    BUILTIN_INTRINSIC("toString", array_to_string),
    BUILTIN_METHOD("unshift", 1, array_prototype_unshift, .known = BUILTIN_array_unshift),
    BUILTIN_INTRINSIC("values", array_values),
    BUILTIN_METHOD("with", 2, array_prototype_with),
    BUILTIN_INTRINSIC("@iterator", array_values),
    BUILTIN_COMPUTED("@unscopables", make_unscopables, CONFIGURABLE),
};

const BuiltinObject builtin_array_prototype = {
    BUILTIN_PROPERTIES(prototype_rows),
    .object_class = &array_class,
    .script = builtin_script_array_callbacks,
};
