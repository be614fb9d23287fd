// A class that a host has defined: immutable, counted, and shared by all groups.
#pragma once

#include "runtime/objects/object.h"

#include <JavaScriptCore/JavaScript.h>

// A row of either static table. A value's has no `call`.
typedef struct StaticMember {
    JSStringRef name;
    JSObjectGetPropertyCallback get;
    JSObjectSetPropertyCallback set;
    JSObjectCallAsFunctionCallback call;
    JSPropertyAttributes attributes;
} StaticMember;

typedef struct OpaqueJSClass {
    size_t reference_count; // Atomic.
    JSClassRef parent;
    JSStringRef name; // May be NULL.
    bool has_prototype;

    // The class's own. Each class along the chain gets its turn.
    JSObjectInitializeCallback initialize;
    JSObjectFinalizeCallback finalize;
    JSObjectHasPropertyCallback has_property;
    JSObjectGetPropertyCallback get_property;
    JSObjectSetPropertyCallback set_property;
    JSObjectDeletePropertyCallback delete_property;
    JSObjectGetPropertyNamesCallback get_property_names;
    JSObjectConvertToTypeCallback convert_to_type;

    // The nearest along the chain.
    JSObjectCallAsFunctionCallback call;
    JSObjectCallAsConstructorCallback construct;
    JSObjectHasInstanceCallback has_instance;

    // Whether any class along the chain does.
    bool finalizes, converts, serves_any_name;

    uint32_t own_count; // The members that objects have. The rest are their prototype's.
    uint32_t member_count;
    StaticMember members[]; // Values, then functions.
} HostClass;

static inline uint8_t attributes_from_host(JSPropertyAttributes attributes)
{
    return (attributes & kJSPropertyAttributeReadOnly ? 0 : PROPERTY_WRITABLE)
        | (attributes & kJSPropertyAttributeDontEnum ? 0 : PROPERTY_ENUMERABLE)
        | (attributes & kJSPropertyAttributeDontDelete ? 0 : PROPERTY_CONFIGURABLE);
}
