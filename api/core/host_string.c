// Converts between the strings that hosts hold and a VM's own.
#include "api/core/host_string.h"

#include "api/core/group.h"

#include <JavaScriptCore/JSStringRef.h>
#include <stdlib.h>

JSStringRef host_string_allocate(size_t length, bool is_wide)
{
    HostString *string
        = length <= MAX_STRING_LENGTH ? malloc(sizeof(HostString) + (length << is_wide)) : NULL;
    if (string) {
        *string = (HostString) { .reference_count = 1,
            .text = { .data = string + 1, .length = (uint32_t)length, .is_wide = is_wide } };
    }
    return string;
}

JSStringRef host_string_from_text(Text text)
{
    HostString *string = host_string_allocate(text.length, text.is_wide);
    if (string && text.length)
        memcpy(string + 1, text.data, (size_t)text.length << text.is_wide);
    return string;
}

JSStringRef host_string_from_string(Vm *vm, String *string)
{
    TRY(string_flatten(vm, string));
    JSStringRef copy = host_string_from_text(string_text(string));
    if (!copy)
        throw_out_of_memory(vm);
    return copy;
}

void host_string_release_at(void *variable)
{
    JSStringRef string = *(JSStringRef *)variable;
    if (string)
        JSStringRelease(string);
}

String *string_from_host(Vm *vm, JSStringRef string)
{
    return string_from_text(vm, host_string_text(string));
}

PropertyKey key_from_host(Vm *vm, JSStringRef string)
{
    if (UNLIKELY(!string))
        return key_from_cell(EMPTY_STRING);
    RecentName *recent
        = &vm_group(vm)->recent_names[key_hash(key_from_cell(string)) % RECENT_NAME_COUNT];
    // A new string at a freed one's address has no last key, or that of its own text.
    if (recent->string == string
        && (uintptr_t)recent->atom == __atomic_load_n(&string->last_key, __ATOMIC_RELAXED))
        return key_from_cell(recent->atom);
    PropertyKey key = key_from_text(vm, string->text);
    if (key.bits && !key_is_index(key)) {
        *recent = (RecentName) { string, key_as_atom(key) };
        __atomic_store_n(&string->last_key, (uintptr_t)recent->atom, __ATOMIC_RELAXED);
    }
    return key;
}
