// Makes and frees the classes that hosts define.
#include "api/compatible/classes/host_class.h"

#include <stdlib.h>

const JSClassDefinition kJSClassDefinitionEmpty = { 0 };

static size_t count_members(const JSClassDefinition *definition)
{
    size_t count = 0;
    for (const JSStaticValue *row = definition->staticValues; row && row->name; row++)
        count++;
    for (const JSStaticFunction *row = definition->staticFunctions; row && row->name; row++)
        count++;
    return count;
}

static bool add_member(HostClass *host_class, const char *name, StaticMember member)
{
    member.name = JSStringCreateWithUTF8CString(name);
    host_class->members[host_class->member_count++] = member;
    return member.name;
}

static bool copy_members(HostClass *host_class, const JSClassDefinition *definition)
{
    for (const JSStaticValue *row = definition->staticValues; row && row->name; row++) {
        StaticMember member
            = { .get = row->getProperty, .set = row->setProperty, .attributes = row->attributes };
        if (!add_member(host_class, row->name, member))
            return false;
    }
    uint32_t value_count = host_class->member_count;
    for (const JSStaticFunction *row = definition->staticFunctions; row && row->name; row++) {
        StaticMember member = { .call = row->callAsFunction, .attributes = row->attributes };
        if (member.call && !add_member(host_class, row->name, member))
            return false;
    }
    host_class->own_count = host_class->has_prototype ? value_count : host_class->member_count;
    return true;
}

static void inherit(HostClass *host_class, const HostClass *parent)
{
    if (!host_class->call)
        host_class->call = parent->call;
    if (!host_class->construct)
        host_class->construct = parent->construct;
    if (!host_class->has_instance)
        host_class->has_instance = parent->has_instance;
    host_class->finalizes |= parent->finalizes;
    host_class->converts |= parent->converts;
    host_class->serves_any_name |= parent->serves_any_name;
}

JSClassRef JSClassCreate(const JSClassDefinition *definition)
{
    HostClass *host_class
        = malloc(sizeof(HostClass) + count_members(definition) * sizeof(StaticMember));
    if (!host_class)
        return NULL;
    *host_class = (HostClass) {
        .reference_count = 1,
        .parent = JSClassRetain(definition->parentClass),
        .name = definition->className && *definition->className
            ? JSStringCreateWithUTF8CString(definition->className)
            : NULL,
        .has_prototype = !(definition->attributes & kJSClassAttributeNoAutomaticPrototype),
        .initialize = definition->initialize,
        .finalize = definition->finalize,
        .has_property = definition->hasProperty,
        .get_property = definition->getProperty,
        .set_property = definition->setProperty,
        .delete_property = definition->deleteProperty,
        .get_property_names = definition->getPropertyNames,
        .convert_to_type = definition->convertToType,
        .call = definition->callAsFunction,
        .construct = definition->callAsConstructor,
        .has_instance = definition->hasInstance,
        .finalizes = definition->finalize,
        .converts = definition->convertToType,
        .serves_any_name = definition->hasProperty || definition->getProperty
            || definition->setProperty || definition->deleteProperty,
    };
    if (host_class->parent)
        inherit(host_class, host_class->parent);
    if (copy_members(host_class, definition))
        return host_class;
    JSClassRelease(host_class);
    return NULL;
}

JSClassRef JSClassRetain(JSClassRef host_class)
{
    if (host_class)
        __atomic_fetch_add(&host_class->reference_count, 1, __ATOMIC_RELAXED);
    return host_class;
}

void JSClassRelease(JSClassRef host_class)
{
    while (host_class && !__atomic_sub_fetch(&host_class->reference_count, 1, __ATOMIC_ACQ_REL)) {
        JSClassRef parent = host_class->parent;
        for (uint32_t index = 0; index < host_class->member_count; index++)
            JSStringRelease(host_class->members[index].name);
        JSStringRelease(host_class->name);
        free(host_class);
        host_class = parent;
    }
}
