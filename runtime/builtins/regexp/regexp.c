// Makes RegExp objects.
#include "runtime/builtins/regexp/regexp.h"

#include "runtime/builtins/regexp/string_methods.h"

const ObjectClass regexp_class = { .name = "RegExp", .size = sizeof(RegExp) };

static Structure *make_instance_structure(Vm *vm, Object *prototype)
{
    Structure *root = structure_root(vm, &regexp_class, prototype, 1);
    return structure_add_property(vm, root, KEY(lastIndex), PROPERTY_WRITABLE);
}

RegExpRealm *regexp_realm_create(Vm *vm, Realm *realm)
{
    RegExpRealm *state = HEAP_NEW(RegExpRealm);
    state->instance_structure
        = make_instance_structure(vm, realm_intrinsic(vm, realm, INTRINSIC_regexp_prototype));
    return HEAP_SET(realm->regexps, state);
}

static RegExp *allocate_with_structure(Vm *vm, Structure *structure, Realm *legacy_realm)
{
    RegExp *regexp = object_allocate(vm, structure);
    ASSERT(regexp_last_index(regexp)
        == object_slot(&regexp->object, structure_property(structure, 0)->offset));
    *regexp_last_index(regexp) = value_from_int32(0);
    regexp->legacy_realm = legacy_realm;
    return regexp;
}

static Value create_from_pattern(Vm *vm, Pattern *pattern)
{
    RegExp *regexp
        = allocate_with_structure(vm, regexp_realm(vm)->instance_structure, vm_realm(vm));
    regexp->pattern = pattern;
    return value_from_cell(regexp);
}

RegExp *regexp_allocate(Vm *vm, Value new_target)
{
    if (new_target == value_from_cell(INTRINSIC(regexp_constructor)))
        return value_as_cell(create_from_pattern(vm, NULL));
    Structure *root = TRY(
        structure_from_constructor(vm, new_target, INTRINSIC_regexp_prototype, &regexp_class));
    return allocate_with_structure(vm, make_instance_structure(vm, root->prototype), NULL);
}

static Pattern *pattern_from_strings(Vm *vm, String *source, String *letters, bool is_checked)
{
    RegExpFlags flags;
    if (!regexp_parse_flags(string_text(letters), &flags))
        THROW(SYNTAX, "Invalid regular expression flags %V", value_from_cell(letters));
    return pattern_get(vm, source, flags, is_checked);
}

Pattern *pattern_from_values(Vm *vm, Value source, Value flags)
{
    String *text = source == VALUE_UNDEFINED ? EMPTY_STRING : TRY(to_string(vm, source));
    String *letters = flags == VALUE_UNDEFINED ? EMPTY_STRING : TRY(to_flat_string(vm, flags));
    return pattern_from_strings(vm, text, letters, false);
}

Value regexp_create(Vm *vm, Value source, Value flags)
{
    return create_from_pattern(vm, TRY(pattern_from_values(vm, source, flags)));
}

Value regexp_create_from_literal(Vm *vm, String *pattern, String *flags, void **cache)
{
    if (UNLIKELY(!*cache))
        HEAP_SET(*cache, TRY(pattern_from_strings(vm, pattern, flags, true)));
    return create_from_pattern(vm, *cache);
}

bool is_regexp(Vm *vm, Value value)
{
    if (!value_is_object(value))
        return false;
    Value matcher = TRY(object_get(vm, value_as_object(value), SYMBOL_KEY(match)));
    return matcher == VALUE_UNDEFINED ? value_has_class(value, &regexp_class) : to_boolean(matcher);
}
