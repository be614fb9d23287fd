// Slow paths of properties with computed keys, which profile the kind of access.
#include "runtime/objects/elements.h"

#include "runtime/caches/site_notes.h"
#include "runtime/objects/arguments.h"
#include "runtime/objects/typed_array.h"
#include "runtime/operations/conversions.h"
#include "runtime/slow_paths/slow_paths.h"

static ALWAYS_INLINE PropertyKey key_from_operand(Vm *vm, Value key)
{
    if (value_is_int32(key) && value_as_int32(key) >= 0)
        return key_from_array_index((uint32_t)value_as_int32(key));
    return value_is_string(key) ? key_from_string(vm, value_as_string(key))
                                : to_property_key(vm, key);
}

static void profile_typed_array(Instruction *pc, const TypedArray *array, uint32_t index)
{
    unsigned seen = pc->profile >> ELEMENT_TYPE_SHIFT & ELEMENT_MIXED_TYPES,
             type = cell_type(array);
    pc->profile |= (seen && seen != type ? ELEMENT_MIXED_TYPES : type) << ELEMENT_TYPE_SHIFT;
    if (index >= array->length)
        pc->profile |= ELEMENT_MISSING;
}

static void profile_access(Instruction *pc, Value base, Value key_value, PropertyKey key)
{
    if (!key_is_index(key) && !value_is_object(base))
        pc->profile |= ELEMENT_OTHER;
    if (value_is_string(base))
        pc->profile |= ELEMENT_STRING;
    if (!key_is_index(key) || !value_is_number(key_value) || !value_is_cell(base)) {
        pc->profile
            |= key_is_index(key) || value_is_number(key_value) ? ELEMENT_OTHER : ELEMENT_NAMED;
        return;
    }
    const Object *object = value_as_object(base);
    uint32_t index = key_as_index(key);
    if (!value_is_int32(key_value))
        pc->profile |= ELEMENT_DOUBLE_INDEX;
    if (object_is_typed_array(object)) {
        profile_typed_array(pc, (const TypedArray *)object, index);
    } else if (object_has_array_layout(object) && !(object->structure->flags & STRUCTURE_SPARSE)) {
        pc->profile |= cell_type(object) == CELL_ARRAY ? ELEMENT_ARRAY : ELEMENT_ARGUMENTS;
        if (!elements_find(object, index))
            pc->profile |= ELEMENT_MISSING;
        const Elements *elements = &((const Array *)object)->elements;
        if (pc->opcode != OP_get_by_value && index >= MIN(elements->length, elements->capacity))
            pc->profile |= ELEMENT_PAST_END;
        if (pc->opcode != OP_get_by_value && !(object->structure->flags & STRUCTURE_PLAIN_ARRAY))
            pc->profile |= ELEMENT_OTHER;
    } else if (!value_is_string(base) || index >= value_as_string(base)->length) {
        pc->profile |= ELEMENT_OTHER;
    }
}

static bool is_typed_array_element(Value base, PropertyKey key)
{
    return key_is_index(key) && value_is_cell(base) && object_is_typed_array(value_as_object(base))
        && key_as_index(key) < ((const TypedArray *)value_as_cell(base))->length;
}

static bool uses_site(Vm *vm, Frame *frame, const Instruction *pc, Value base, PropertyKey key)
{
    if (key_is_index(key) || !value_is_object(base))
        return false;
    PropertyCache *site = SITE(d);
    site->has_seen_dictionary |= !!(value_as_object(base)->structure->flags & STRUCTURE_DICTIONARY);
    site->is_probed |= !!(pc->profile & (ELEMENT_ARRAY | ELEMENT_ARGUMENTS | ELEMENT_OTHER));
    site->has_seen_uninterned_key |= OPERAND(c) != key.bits;
    return site_accepts_key(vm, site, OPERAND(c));
}

SLOW_PATH(in)
{
    Value base = OPERAND(b), key_value = OPERAND(c);
    if (!value_is_object(base))
        THROW(TYPE, "Cannot use 'in' to search for %V in %V, which is not an object", key_value,
            base);
    PropertyKey key = TRY(key_from_operand(vm, key_value));
    profile_access(pc, base, key_value, key);
    site_note_if_proxy(vm, SITE(d), base, KEY(has));
    const CacheEntry *entry = uses_site(vm, frame, pc, base, key)
        ? TRY(site_find_get(vm, SITE(d), value_as_cell(base)))
        : NULL;
    RESULT(value_from_boolean(entry ? cache_entry_is_present(entry)
                                    : object_has_property(vm, value_as_object(base), key)));
}

SLOW_PATH(get_by_value)
{
    Value base = OPERAND(b), key_value = OPERAND(c);
    if (value_is_nullish(base))
        return throw_nullish_base(vm, "read", base, key_value);
    PropertyKey key = TRY(key_from_operand(vm, key_value));
    profile_access(pc, base, key_value, key);
    site_note_if_proxy(vm, SITE(d), base, KEY(get));
    if (uses_site(vm, frame, pc, base, key))
        RESULT(site_get(vm, SITE(d), value_as_cell(base), base));
    if (!is_typed_array_element(base, key)) {
        Value value = TRY(value_get(vm, base, key));
        if (!key_is_index(key))
            site_note_keyed_read(vm, SITE(d), key_value, value);
        RESULT(value);
    }
    Value element = typed_array_load(vm, value_as_cell(base), key_as_index(key));
    if (!value_is_int32(element))
        pc->profile |= ELEMENT_DOUBLE_VALUE;
    RESULT(element);
}

// Fills a hole or appends, where no prototype can object.
static bool store_in_plain_array(Vm *vm, Value base, PropertyKey key, Value value)
{
    if (!key_is_index(key) || !value_is_cell(base) || !array_is_plain(vm, value_as_object(base)))
        return false;
    Value *element = elements_find(value_as_object(base), key_as_index(key));
    if (element)
        element_write(vm, element, value);
    return element
        || elements_add(vm, value_as_object(base), key_as_index(key), value, PROPERTY_DEFAULT);
}

SLOW_PATH(put_by_value)
{
    Value value = OPERAND(a), base = OPERAND(b), key_value = OPERAND(c);
    if (value_is_nullish(base))
        return throw_nullish_base(vm, "set", base, key_value);
    PropertyKey key = TRY(key_from_operand(vm, key_value));
    profile_access(pc, base, key_value, key);
    site_note_if_proxy(vm, SITE(d), base, KEY(set));
    if (uses_site(vm, frame, pc, base, key)
        && TRY(site_put(vm, SITE(d), value_as_object(base), value)))
        return true;
    if (!is_typed_array_element(base, key))
        return TRY(store_in_plain_array(vm, base, key, value))
            || value_put(vm, base, key, value, pc->flags & FLAG_STRICT);
    if (cell_type(value_as_cell(base)) >= CELL_bigint64_array)
        pc->profile |= value_is_bigint(value) ? 0 : ELEMENT_OTHER;
    else if (!value_is_int32(value))
        pc->profile |= value_is_number(value) ? ELEMENT_DOUBLE_VALUE : ELEMENT_OTHER;
    return typed_array_store(vm, value_as_cell(base), key_as_index(key), value);
}

SLOW_PATH(define_by_value)
{
    Value value = OPERAND(a), base = OPERAND(b), key_value = OPERAND(c);
    PropertyKey key = TRY(key_from_operand(vm, key_value));
    profile_access(pc, base, key_value, key);
    return TRY(store_in_plain_array(vm, base, key, value))
        || TRY(megamorphic_define(vm, value_as_object(base), key, value))
        || create_data_property_or_throw(vm, value_as_object(base), key, value);
}

SLOW_PATH(get_argument)
{
    Value *arguments = REGISTERS(b);
    PropertyKey key = TRY(key_from_operand(vm, OPERAND(c)));
    if (!*arguments && key_is_index(key)) {
        if (key_as_index(key) < frame->count)
            RESULT(frame_kept_arguments(frame)[key_as_index(key)]);
        if (!vm->array_ancestors_have_elements)
            RESULT(VALUE_UNDEFINED);
    }
    pc->profile |= PROFILE_UNUSUAL;
    if (!*arguments)
        *arguments = TRY(arguments_create_unmapped(vm, frame));
    RESULT(value_get(vm, *arguments, key));
}

SLOW_PATH(count_arguments)
{
    Value arguments = *REGISTERS(b);
    if (arguments)
        pc->profile |= PROFILE_UNUSUAL;
    RESULT(arguments ? value_get(vm, arguments, KEY(length))
                     : value_from_int32((int32_t)frame->count));
}
