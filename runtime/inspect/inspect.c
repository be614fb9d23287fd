// Walks a value's graph, and cuts it at cycles and at the limits.
#include "runtime/builtins/reflect/proxy.h"
#include "runtime/inspect/inspector.h"

enum { MAX_DESCRIBED_OBJECTS = 20000 };

static String *describe_cycle(Vm *vm, Inspector *inspector, Ancestor *ancestor)
{
    if (!ancestor->label)
        ancestor->label = ++inspector->label_count;
    StringBuilder builder = { .vm = vm };
    append_style(&builder, inspector, STYLE_SPECIAL);
    builder_append_ascii(&builder, "[Circular *");
    builder_append_number(&builder, ancestor->label);
    builder_append_unit(&builder, ']');
    append_style_end(&builder, inspector);
    return builder_finish(&builder);
}

static String *describe_briefly(Vm *vm, const Inspector *inspector, Object *object)
{
    StringBuilder builder = { .vm = vm };
    append_style(&builder, inspector, STYLE_SPECIAL);
    builder_append_unit(&builder, '[');
    append_printable(&builder, TRY(name_of_kind(vm, object)), false);
    builder_append_unit(&builder, ']');
    append_style_end(&builder, inspector);
    return builder_finish(&builder);
}

static String *add_label(Vm *vm, const Inspector *inspector, uint32_t label, String *description)
{
    StringBuilder builder = { .vm = vm };
    append_style(&builder, inspector, STYLE_SPECIAL);
    builder_append_ascii(&builder, "<ref *");
    builder_append_number(&builder, label);
    builder_append_unit(&builder, '>');
    append_style_end(&builder, inspector);
    builder_append_unit(&builder, ' ');
    builder_append_string(&builder, description);
    return builder_finish(&builder);
}

static String *describe_object(Vm *vm, Inspector *inspector, Object *object)
{
    for (Ancestor *ancestor = inspector->ancestors; ancestor; ancestor = ancestor->parent) {
        if (ancestor->object == object)
            return describe_cycle(vm, inspector, ancestor);
    }
    Outline outline = { .heading = { .vm = vm } };
    TRY(outline_heading(vm, inspector, object, &outline));
    if (inspector->depth > inspector->options.depth || !inspector->objects_left) {
        return outline.is_whole_without_entries ? outline_lay_out(vm, inspector, &outline)
                                                : describe_briefly(vm, inspector, object);
    }
    Ancestor ancestor = { inspector->ancestors, object, 0 };
    inspector->objects_left--;
    inspector->ancestors = &ancestor;
    inspector->depth++;
    outline_entries(vm, inspector, object, &outline);
    inspector->depth--;
    inspector->ancestors = ancestor.parent;
    if (vm_has_exception(vm))
        return NULL;
    String *description = TRY(outline_lay_out(vm, inspector, &outline));
    return ancestor.label ? add_label(vm, inspector, ancestor.label, description) : description;
}

static String *describe_proxy(Vm *vm, Inspector *inspector, Object *target)
{
    while (target && cell_type(target) == CELL_PROXY)
        target = ((const Proxy *)target)->target;
    if (!target)
        return styled_ascii(vm, inspector, STYLE_SPECIAL, "[Proxy: revoked]");
    StringBuilder builder = { .vm = vm };
    builder_append_ascii(&builder, "Proxy(");
    builder_append_string(&builder, TRY(describe_object(vm, inspector, target)));
    builder_append_unit(&builder, ')');
    return builder_finish(&builder);
}

String *describe_value(Vm *vm, Inspector *inspector, Value value)
{
    TRY(vm_check_stack(vm));
    TRY(vm_poll(vm));
    if (value_has_type(value, CELL_PROXY))
        return describe_proxy(vm, inspector, value_as_object(value));
    if (value_is_object(value))
        return describe_object(vm, inspector, value_as_object(value));
    StringBuilder builder = { .vm = vm };
    append_primitive(&builder, inspector, value);
    return builder_finish(&builder);
}

String *inspect_value(Vm *vm, Value value, InspectOptions options)
{
    options.depth = MIN(options.depth, INSPECT_MAX_DEPTH);
    Inspector inspector = { options, .objects_left = MAX_DESCRIBED_OBJECTS };
    return TRY(describe_value(vm, &inspector, value));
}
