// Names functions for the tools, without running any script.
#include "runtime/profiling/label.h"

#include "runtime/errors/stack_trace.h"

Text name_buffer_append(NameBuffer *buffer, Text piece)
{
    piece.length = MIN(piece.length, MAX_LABEL_NAME - buffer->length);
    text_copy(buffer->units + buffer->length, true, piece);
    buffer->length += piece.length;
    return text_from_utf16(buffer->units, buffer->length);
}

// Flattening could throw.
static Text text_if_flat(const String *string)
{
    return string && !(string->bits & STRING_ROPE) ? string_text(string) : TEXT_LITERAL("");
}

static Text name_or_anonymous(Text name)
{
    return name.length ? text_slice(name, 0, MIN(name.length, MAX_LABEL_NAME))
                       : TEXT_LITERAL("(anonymous)");
}

FunctionLabel label_of_code(Vm *vm, const Code *code)
{
    FunctionLabel label = { .name = name_or_anonymous(code_name(code)), .url = TEXT_LITERAL("") };
    if (code->script->kind == SOURCE_BUILTIN) {
        if (code->info->kind == FUNCTION_TOP_LEVEL)
            label.name = TEXT_LITERAL("(loading built-ins)");
        return label;
    }
    Text url = text_if_flat(code->script->url);
    label.url = text_slice(url, url.length - MIN(url.length, MAX_LABEL_URL), url.length);
    LineAndColumn place = script_find_place(vm, code->script, code->info->source_start);
    label.line = place.line;
    label.column = place.column;
    return label;
}

uint32_t code_line_at(Vm *vm, const Code *code, uint32_t site)
{
    if (!code_has_positions(code) || site >= code->tables->word_count)
        return 0;
    return script_find_place(vm, code->script, code_position(code, site).point).line;
}

static Text native_name(const NativeFunction *function, NameBuffer *buffer)
{
    if (!function->code->realm)
        return function->object.structure->type == CELL_PROXY ? TEXT_LITERAL("(proxy)")
                                                              : TEXT_LITERAL("(bound function)");
    PropertyKey key = function->name;
    if (!key.bits || key_is_index(key))
        return TEXT_LITERAL("");
    buffer->length = 0;
    name_buffer_append(buffer, text_from_ascii(name_prefix_text(function->name_prefix)));
    if (!key_is_symbol(key))
        return name_buffer_append(buffer, string_text(key_as_atom(key)));
    name_buffer_append(buffer, TEXT_LITERAL("["));
    name_buffer_append(buffer, text_if_flat(key_as_symbol(key)->description));
    return name_buffer_append(buffer, TEXT_LITERAL("]"));
}

FunctionLabel label_of_native(const NativeFunction *function, NameBuffer *buffer)
{
    return (FunctionLabel) { .name = name_or_anonymous(native_name(function, buffer)),
        .url = TEXT_LITERAL("") };
}

void label_write_line(FILE *file, const FunctionLabel *label, uint32_t line, Escaping escaping)
{
    text_write_escaped(file, label->url.length ? label->url : TEXT_LITERAL("[eval]"), escaping);
    fprintf(file, ":%u", (unsigned)line);
}

void label_write(FILE *file, const FunctionLabel *label, Escaping escaping)
{
    text_write_escaped(file, label->name, escaping);
    if (!label->line)
        return;
    fputc(' ', file);
    label_write_line(file, label, label->line, escaping);
    fprintf(file, ":%u", (unsigned)label->column);
}
