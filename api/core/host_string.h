// The strings that hosts hold: counted, immutable, and outside every heap.
#pragma once

#include "runtime/strings/key.h"

#include <JavaScriptCore/JSBase.h>

typedef struct OpaqueJSString {
    uint32_t reference_count; // Atomic.
    Text text; // Its characters follow the struct.
    uint16_t *widened; // Atomic. Narrow text as UTF-16, once that is asked for.
    uintptr_t last_key; // Atomic. What it last became in any group; only ever compared.
} HostString;

// NULL stands for the empty string.
static inline Text host_string_text(JSStringRef string)
{
    return string ? string->text : (Text) { .data = "" };
}

// Both return one reference, or NULL without memory. After the first, the caller fills in the text.
JSStringRef host_string_allocate(size_t length, bool is_wide);
JSStringRef host_string_from_text(Text text);

// These throw for lack of memory.
JSStringRef host_string_from_string(Vm *vm, String *string);
String *string_from_host(Vm *vm, JSStringRef string);
PropertyKey key_from_host(Vm *vm, JSStringRef string);

// Declares a variable, at first NULL, whose string is released even if a callback never returns.
#define SCOPED_STRING(name) \
    JSStringRef name = NULL; \
    STACK_CLEANUP(name##_cleanup, vm_host_stack(vm), host_string_release_at, &name)
void host_string_release_at(void *variable);
