// Lists a structure's enumerable names, with the text that goes before each one's value.
#include "runtime/builtins/json/layouts.h"

#include "runtime/operations/enumeration.h"

static void write_label(JsonMember *member)
{
    Text name = string_text(key_as_atom(member->key));
    uint32_t length = name.length + strlen("\"\":");
    if (name.is_wide || length > LABEL_CAPACITY
        || json_skip_plain_characters(name, 0) < name.length)
        return;
    text_copy(member->label + 1, false, name);
    member->label[0] = member->label[length - 2] = '"';
    member->label[length - 1] = ':';
    member->label_length = (uint16_t)length;
}

const JsonLayout *json_layout_make(Vm *vm, const Structure *structure, const JsonLayout **place)
{
    JsonLayout *layout = TRY(
        heap_try_allocate(vm, sizeof(JsonLayout) + structure->property_count * sizeof(JsonMember)));
    layout->table = structure->table;
    layout->property_count = structure->property_count;
    for (uint32_t index = 0; index < structure->property_count; index++) {
        const Property *property = structure_property(structure, index);
        if (!property_is_enumerable_name(property))
            continue;
        JsonMember *member = &layout->members[layout->member_count++];
        member->key = property->key;
        member->offset = property->attributes & PROPERTY_ACCESSOR ? 0 : property->offset;
        if (!key_is_index(property->key))
            write_label(member);
        member->is_plain = member->offset && member->label_length;
    }
    HEAP_SET(place[1], place[0]);
    return HEAP_SET(*place, layout);
}
