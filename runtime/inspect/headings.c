// Says what kind of object something is: all that comes before its entries.
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/date/date.h"
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/inspect/inspector.h"
#include "runtime/inspect/peek.h"
#include "runtime/objects/typed_array.h"
#include "runtime/objects/wrapper.h"

// Empty unless the property holds a string.
static String *peek_string(Vm *vm, Object *object, PropertyKey key)
{
    Value value = TRY(peek_data_property(vm, object, key));
    return value_is_string(value) ? to_flat_string(vm, value) : EMPTY_STRING;
}

static bool string_is(const String *flat, const char *ascii)
{
    return text_equals(string_text(flat), text_from_ascii(ascii));
}

String *name_of_kind(Vm *vm, Object *object)
{
    Value constructor = TRY(peek_data_property(vm, object->structure->prototype, KEY(constructor)));
    String *name = value_is_callable(constructor)
        ? TRY(peek_string(vm, value_as_object(constructor), KEY(name)))
        : EMPTY_STRING;
    if (name->length && !string_is(name, "Object"))
        return name;
    name = TRY(peek_string(vm, object, SYMBOL_KEY(toStringTag)));
    return name->length ? name : string_from_ascii(vm, object->structure->object_class->name);
}

static bool head_function(Vm *vm, Object *function, StringBuilder *heading)
{
    const FunctionInfo *info = ((const Function *)function)->code->info;
    bool is_class = info
        && (info->kind == FUNCTION_BASE_CONSTRUCTOR || info->kind == FUNCTION_DERIVED_CONSTRUCTOR);
    String *name = TRY(peek_string(vm, function, KEY(name)));
    builder_append_ascii(heading, is_class ? "[class" : "[");
    if (!is_class) {
        builder_append_ascii(heading, info && info->is_async ? "Async" : "");
        builder_append_ascii(heading, info && info->is_generator ? "Generator" : "");
        builder_append_ascii(heading, name->length ? "Function:" : "Function");
    }
    builder_append_ascii(heading, name->length ? " " : " (anonymous)");
    append_printable(heading, name, false);
    String *base
        = is_class ? TRY(peek_string(vm, function->structure->prototype, KEY(name))) : EMPTY_STRING;
    builder_append_ascii(heading, base->length ? " extends " : "");
    append_printable(heading, base, false);
    return builder_append_unit(heading, ']');
}

static bool head_error(Vm *vm, const Inspector *inspector, Object *error, StringBuilder *heading)
{
    String *name = TRY(peek_string(vm, error, KEY(name)));
    String *message = TRY(peek_string(vm, error, KEY(message)));
    String *stack = TRY(peek_string(vm, error, KEY(stack)));
    // A subclass that sets no name of its own inherits "Error".
    if (!name->length || string_is(name, "Error"))
        name = TRY(name_of_kind(vm, error));
    bool has_lines = !inspector->options.is_one_line;
    append_printable(heading, name, false);
    builder_append_ascii(heading, message->length ? ": " : "");
    append_printable(heading, message, has_lines);
    if (!has_lines || !stack->length)
        return true;
    StringBuilder frames = { .vm = vm };
    builder_append_unit(&frames, '\n');
    append_printable(&frames, stack, true);
    append_style(heading, inspector, STYLE_FAINT);
    builder_append_indented(heading, string_text(TRY(builder_finish(&frames))), 4);
    append_style_end(heading, inspector);
    return true;
}

static bool head_regexp(Vm *vm, const Pattern *pattern, StringBuilder *heading)
{
    char letters[REGEXP_FLAG_COUNT];
    builder_append_unit(heading, '/');
    append_printable(heading, TRY(regexp_escape_source(vm, pattern->source)), false);
    builder_append_unit(heading, '/');
    return builder_append_text(
        heading, text_from_latin1(letters, regexp_spell_flags(pattern->flags, letters)));
}

static bool head_date(Vm *vm, double time, StringBuilder *heading)
{
    return builder_append_string(heading, date_format(vm, time, FORMAT_ISO));
}

static bool head_wrapper(const Inspector *inspector, const Wrapper *wrapper, StringBuilder *heading)
{
    builder_append_unit(heading, '[');
    builder_append_ascii(heading, wrapper->object.structure->object_class->name);
    builder_append_ascii(heading, ": ");
    append_primitive(heading, inspector, wrapper->primitive);
    return builder_append_unit(heading, ']');
}

// Negative for an object that has no such thing.
static double size_of(Object *object)
{
    Value value = value_from_cell(object);
    if (value_has_class(value, &map_class) || value_has_class(value, &set_class))
        return ((const Collection *)object)->table.count;
    if (value_is_buffer(value))
        return (double)array_buffer_length((const ArrayBuffer *)object);
    if (object_is_typed_array(object))
        return typed_array_length((TypedArray *)object);
    return cell_type(object) == CELL_ARRAY ? (double)((const Array *)object)->elements.length : -1;
}

static bool head_container(Vm *vm, Object *object, Outline *outline)
{
    StringBuilder *heading = &outline->heading;
    String *name = TRY(name_of_kind(vm, object));
    bool is_literal = string_is(name, cell_type(object) == CELL_ARRAY ? "Array" : "Object");
    outline->is_list
        = cell_type(object) >= CELL_ARGUMENTS || value_is_buffer(value_from_cell(object));
    outline->is_whole_without_entries = false;
    if (is_literal && !object->structure->prototype) {
        builder_append_unit(heading, '[');
        builder_append_string(heading, name);
        return builder_append_ascii(heading, ": null prototype]");
    }
    if (is_literal)
        return true;
    append_printable(heading, name, false);
    if (size_of(object) < 0)
        return true;
    builder_append_unit(heading, '(');
    builder_append_number(heading, size_of(object));
    return builder_append_unit(heading, ')');
}

bool outline_heading(Vm *vm, const Inspector *inspector, Object *object, Outline *outline)
{
    const ObjectClass *object_class = object->structure->object_class;
    StringBuilder *heading = &outline->heading;
    outline->is_whole_without_entries = true;
    if (object_class == &error_class)
        return head_error(vm, inspector, object, heading);
    if (object_is_wrapper(object))
        return head_wrapper(inspector, (const Wrapper *)object, heading);
    if (object_class == &date_class) {
        append_style(heading, inspector, STYLE_DATE);
        head_date(vm, ((const Date *)object)->time, heading);
    } else if (object_class == &regexp_class) {
        append_style(heading, inspector, STYLE_REGEXP);
        head_regexp(vm, ((const RegExp *)object)->pattern, heading);
    } else if (value_is_callable(value_from_cell(object))) {
        append_style(heading, inspector, STYLE_SPECIAL);
        head_function(vm, object, heading);
    } else {
        return head_container(vm, object, outline);
    }
    append_style_end(heading, inspector);
    return !vm_has_exception(vm);
}
