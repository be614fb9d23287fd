// Conversions to and from UTF-8 that lose no text.
#include "api/core/call.h"
#include "api/core/host_string.h"
#include "runtime/operations/conversions.h"
#include "support/utf8.h"

#include <skipjack/skipjack.h>
#include <stdlib.h>

// No byte makes more than one code unit.
static JSStringRef decode_with_replacements(const char *bytes, size_t size)
{
    HostString *string = host_string_allocate(size, true);
    if (!string)
        return NULL;
    uint32_t length = 0;
    for (size_t offset = 0; offset < size;) {
        uint32_t code_point, taken = utf8_decode(bytes + offset, size - offset, &code_point);
        length += utf16_encode(
            (uint16_t *)string->text.utf16 + length, taken ? code_point : REPLACEMENT_CHARACTER);
        offset += MAX(taken, 1);
    }
    string->text.length = length;
    return string;
}

JSStringRef SJStringCreateWithUTF8(const char *bytes, size_t size, size_t *validSize)
{
    Utf8Measure measure = utf8_measure(bytes, size);
    if (validSize)
        *validSize = measure.valid_size;
    if (measure.valid_size < size)
        return decode_with_replacements(bytes, size);
    HostString *string = host_string_allocate(measure.length, measure.is_wide);
    if (string && size)
        utf8_to_text((void *)string->text.data, measure.is_wide, bytes, size);
    return string;
}

static char *text_copy_utf8(Text text, size_t *size)
{
    *size = text_utf8_size(text);
    char *bytes = malloc(*size + 1);
    if (bytes)
        bytes[text_to_utf8(bytes, *size, text)] = 0;
    return bytes;
}

static char *copy_utf8(Vm *vm, Value value, size_t *size)
{
    char *bytes = text_copy_utf8(string_text(TRY(to_flat_string(vm, value))), size);
    if (!bytes)
        throw_out_of_memory(vm);
    return bytes;
}

char *SJValueCopyUTF8(JSContextRef context, JSValueRef handle, size_t *size, JSValueRef *exception)
{
    size_t unused;
    size = size ? size : &unused;
    Value value = value_from_handle(handle);
    if (UNLIKELY(api_is_unknown_stack_exception(context, value)))
        return text_copy_utf8(string_text(value_as_string(value)), size);
    char *bytes = NULL;
    if (API_CALL(context, exception, bytes = copy_utf8(vm, value, size)))
        return bytes;
    free(bytes);
    return NULL;
}
