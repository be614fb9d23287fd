// Shows values, and the source lines of exceptions and of modules that wait.
#include "api/core/call.h"
#include "api/core/host_string.h"
#include "runtime/errors/origin.h"
#include "runtime/errors/stack_trace.h"
#include "runtime/inspect/inspect.h"
#include "runtime/modules/loader.h"
#include "support/unicode.h"

#include <skipjack/skipjack.h>

char *SJValueCopyDescription(
    JSContextRef context, JSValueRef value, SJDescriptionOptions given, JSValueRef *exception)
{
    InspectOptions options = { .depth = INSPECT_DEFAULT_DEPTH,
        .uses_color = given & kSJDescriptionColored,
        .is_one_line = given & kSJDescriptionOneLine };
    JSValueRef text = API_VALUE(
        context, exception, value_from_cell(inspect_value(vm, value_from_handle(value), options)));
    return text ? SJValueCopyUTF8(context, text, NULL, exception) : NULL;
}

static bool copy_source_line(Vm *vm, Origin origin, SJSourceLine *line)
{
    if (!origin.script)
        return false;
    LineAndColumn place = TRY(script_line_and_column(vm, origin.script, origin.offset));
    Text source = string_text(origin.script->source);
    uint32_t end = origin.offset;
    while (end < source.length && !is_line_terminator(text_at(source, end)))
        end++;
    *line = (SJSourceLine) { .line = place.line, .column = place.column };
    if (origin.script->url)
        line->url = TRY(host_string_from_string(vm, origin.script->url));
    line->text = host_string_from_text(text_slice(source, origin.offset + 1 - place.column, end));
    return line->text;
}

// Returns false.
static bool abandon_source_line(const SJSourceLine *line)
{
    if (line->url)
        JSStringRelease(line->url);
    if (line->text)
        JSStringRelease(line->text);
    return false;
}

bool SJExceptionCopySourceLine(JSContextRef context, JSValueRef exception, SJSourceLine *line)
{
    *line = (SJSourceLine) { 0 };
    return API_CALL(context, NULL,
               copy_source_line(vm, exception_origin(vm, value_from_handle(exception)), line))
        || abandon_source_line(line);
}

bool SJContextCopyAwaitingLine(JSContextRef context, size_t index, SJSourceLine *line)
{
    *line = (SJSourceLine) { 0 };
    return API_CALL(context, NULL, copy_source_line(vm, module_find_await(vm, index), line))
        || abandon_source_line(line);
}
