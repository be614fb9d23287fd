// Throwing errors, and wording their messages.
#include "runtime/errors.h"
#include "runtime/errors/stack_trace.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/operations/bigint.h"
#include "runtime/operations/conversions.h"
#include "runtime/strings/string_builder.h"
#include "support/utf8.h"

#include <stdarg.h>

enum {
    MAX_QUOTED_LENGTH = 80,
    MAX_INSERTED_LENGTH = 2000,
    MAX_QUOTED_ROPE_LENGTH = 1 << 16,
    MAX_QUOTED_BIGINT_BITS = 256,
};

static uint32_t character_boundary(Text text, uint32_t index)
{
    return index + is_trail_surrogate(text_at(text, index));
}

static void append_shortened(StringBuilder *builder, Text text, uint32_t limit)
{
    uint32_t end = text.length > limit ? character_boundary(text, limit) : text.length;
    builder_append_text(builder, text_slice(text, 0, end));
    if (end < text.length)
        builder_append_ascii(builder, "...");
}

static void append_string(StringBuilder *builder, String *string, uint32_t limit)
{
    if ((string->bits & STRING_ROPE) && string->length > MAX_QUOTED_ROPE_LENGTH)
        builder_append_ascii(builder, "...");
    else if (string_flatten(builder->vm, string))
        append_shortened(builder, string_text(string), limit);
}

static void append_symbol(StringBuilder *builder, const Symbol *symbol)
{
    bool is_private = symbol->bits & SYMBOL_PRIVATE;
    builder_append_ascii(builder, is_private ? "" : "Symbol(");
    if (symbol->description)
        append_string(builder, symbol->description, MAX_QUOTED_LENGTH);
    builder_append_ascii(builder, is_private ? "" : ")");
}

static void append_key(StringBuilder *builder, PropertyKey key)
{
    if (!key.bits)
        return;
    if (key_is_index(key))
        builder_append_number(builder, key_as_index(key));
    else if (key_is_symbol(key))
        append_symbol(builder, key_as_symbol(key));
    else
        append_string(builder, key_as_atom(key), MAX_QUOTED_LENGTH);
}

static void append_function(StringBuilder *builder, Value function)
{
    const FunctionInfo *info = value_as_function(function)->code->info;
    PropertyKey name = info ? NO_KEY : ((NativeFunction *)value_as_cell(function))->name;
    if (info ? !info->name.length : !name.bits || key_equals(name, key_from_cell(EMPTY_STRING))) {
        builder_append_ascii(builder, "an anonymous function");
        return;
    }
    builder_append_ascii(builder, "function ");
    if (info)
        append_shortened(builder, info->name, MAX_QUOTED_LENGTH);
    else
        append_key(builder, name);
}

static void append_value(StringBuilder *builder, Value value)
{
    if (!value) {
        builder_append_ascii(builder, "undefined");
    } else if (value_is_string(value)) {
        builder_append_unit(builder, '"');
        append_string(builder, value_as_string(value), MAX_QUOTED_LENGTH);
        builder_append_unit(builder, '"');
    } else if (value_is_symbol(value)) {
        append_symbol(builder, value_as_symbol(value));
    } else if (value_is_callable(value)) {
        append_function(builder, value);
    } else if (value_is_object(value)) {
        builder_append_ascii(builder, "[object ");
        builder_append_ascii(builder, value_as_object(value)->structure->object_class->name);
        builder_append_unit(builder, ']');
    } else if (!value_is_bigint(value)) {
        builder_append_string(builder, to_string(builder->vm, value));
    } else if (bigint_bit_length(value_as_bigint(value)) > MAX_QUOTED_BIGINT_BITS) {
        builder_append_ascii(builder, "a large BigInt");
    } else {
        String *digits = to_string(builder->vm, value);
        if (digits && builder_append_string(builder, digits))
            builder_append_unit(builder, 'n');
    }
}

// Kept on one line. Of a long expression the end says most: the name of the method, say.
static void append_expression(StringBuilder *builder, Text text)
{
    if (text.length > MAX_QUOTED_LENGTH) {
        builder_append_ascii(builder, "...");
        uint32_t start = character_boundary(text, text.length - MAX_QUOTED_LENGTH);
        text = text_slice(text, start, text.length);
    }
    bool is_indentation = false;
    for (uint32_t index = 0; index < text.length; index++) {
        uint16_t unit = text_at(text, index);
        if (unit == '\n' || unit == '\r' || (is_indentation && (unit == ' ' || unit == '\t'))) {
            is_indentation = true;
            continue;
        }
        if (is_indentation && unit != '.')
            builder_append_unit(builder, ' ');
        is_indentation = false;
        builder_append_unit(builder, unit);
    }
}

// Empty if the running instruction quotes nothing.
static Text quoted_source(const Vm *vm)
{
    const Frame *frame = vm->top_frame;
    const Code *code = frame_code(frame);
    if (!code_has_positions(code))
        return TEXT_LITERAL("");
    SourcePosition position = code_position(code, frame->site);
    return text_slice(
        string_text(code->script->source), position.start, MAX(position.start, position.end));
}

static void append_quoted_source(StringBuilder *builder, Value otherwise)
{
    Text source = quoted_source(builder->vm);
    if (source.length)
        append_expression(builder, source);
    else
        append_value(builder, otherwise);
}

static void append_source_and_nullish(StringBuilder *builder, Value nullish)
{
    Text source = quoted_source(builder->vm);
    String *spelling = nullish == VALUE_NULL ? NAME_STRING(null) : NAME_STRING(undefined);
    if (source.length && !text_equals(source, string_text(spelling))) {
        append_expression(builder, source);
        builder_append_ascii(builder, ", which is ");
    }
    builder_append_string(builder, spelling);
}

static void append_utf8(StringBuilder *builder, const char *bytes)
{
    String *string = string_from_utf8(builder->vm, bytes, strlen(bytes));
    if (string)
        append_string(builder, string, MAX_INSERTED_LENGTH);
}

static String *message_format(Vm *vm, const char *format, va_list arguments)
{
    StringBuilder builder = { .vm = vm };
    for (; *format; format++) {
        if (*format != '%') {
            builder_append_unit(&builder, (uint8_t)*format);
            continue;
        }
        switch (*++format) {
        case 's':
            append_utf8(&builder, va_arg(arguments, const char *));
            break;
        case 'd':
            builder_append_number(&builder, va_arg(arguments, int));
            break;
        case 'u':
            builder_append_number(&builder, va_arg(arguments, unsigned));
            break;
        case 'S':
            append_string(&builder, va_arg(arguments, String *), MAX_INSERTED_LENGTH);
            break;
        case 'K':
            append_key(&builder, va_arg(arguments, PropertyKey));
            break;
        case 'V':
            append_value(&builder, va_arg(arguments, Value));
            break;
        case 'N':
            append_source_and_nullish(&builder, va_arg(arguments, Value));
            break;
        case 'X':
            append_quoted_source(&builder, va_arg(arguments, Value));
            break;
        default:
            ASSERT(*format == '%');
            builder_append_unit(&builder, '%');
        }
    }
    return builder_finish(&builder);
}

Value throw_value(Vm *vm, Value exception)
{
    if (!vm->is_terminating)
        vm->exception = exception;
    return VALUE_THROWN;
}

static Value throw_message(Vm *vm, ErrorType type, String *message)
{
    return throw_value(vm, value_from_cell(error_create(vm, type, message)));
}

Value throw_error(Vm *vm, ErrorType type, const char *format, ...)
{
    if (vm->is_terminating)
        return VALUE_THROWN;
    vm->exception = VALUE_EMPTY;
    va_list arguments;
    va_start(arguments, format);
    String *message = message_format(vm, format, arguments);
    va_end(arguments);
    return vm_has_exception(vm) ? VALUE_THROWN : throw_message(vm, type, message);
}

// Uses small allocations and a bounded amount of stack. If even those run out, the bare message is
// thrown, rather than starting over.
bool throw_exhaustion(Vm *vm, const char *ascii)
{
    if (vm->is_terminating)
        return false;
    String *message = string_from_ascii(vm, ascii);
    if (vm->is_reporting_exhaustion)
        return throw_value(vm, value_from_cell(message));
    vm->exception = VALUE_EMPTY;
    vm->is_reporting_exhaustion = true;
    throw_message(vm, ERROR_RANGE, message);
    vm->is_reporting_exhaustion = false;
    return false;
}

bool throw_stack_overflow(Vm *vm)
{
    return throw_exhaustion(vm, "Maximum call stack size exceeded.");
}

bool throw_out_of_memory(Vm *vm)
{
    return throw_exhaustion(vm, "Out of memory");
}

Value runtime_throw_type_error(Vm *vm, const Value *values, uint32_t count)
{
    return throw_message(vm, ERROR_TYPE, value_as_string(values[0]));
}

Value runtime_throw_range_error(Vm *vm, const Value *values, uint32_t count)
{
    return throw_message(vm, ERROR_RANGE, value_as_string(values[0]));
}

Value runtime_throw_reference_error(Vm *vm, const Value *values, uint32_t count)
{
    return throw_message(vm, ERROR_REFERENCE, value_as_string(values[0]));
}

Value runtime_throw_syntax_error(Vm *vm, const Value *values, uint32_t count)
{
    return throw_message(vm, ERROR_SYNTAX, value_as_string(values[0]));
}

Value runtime_new_suppressed_error(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_cell(suppressed_error_create(vm, values[0], values[1]));
}
