// Converts between the strings that hosts hold and a VM's own.
#include "api/core/host_string.h"

#include "runtime/vm.h"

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

String *string_from_host(Vm *vm, JSStringRef string)
{
    return string_from_text(vm, host_string_text(string));
}

PropertyKey key_from_host(Vm *vm, JSStringRef string)
{
    return key_from_text(vm, host_string_text(string));
}
