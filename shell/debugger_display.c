// Prints values, frames and source lines for the debugger.
#include "shell/debugger.h"
#include "shell/excerpt.h"

#include <stdio.h>

// In code units. Minified code has lines of megabytes.
enum { LONGEST_SHOWN_LINE = 160 };

void debug_show_value(JSContextRef context, const char *label, JSValueRef value, bool is_brief)
{
    char *text = SJValueCopyDescription(
        context, value, is_brief ? kSJDescriptionOneLine : kSJDescriptionPlain, NULL);
    printf("%s%s\n", label, text ?: "<cannot be shown>");
    free(text);
}

static void print_text(JSContextRef context, JSValueRef value)
{
    JSStringRef string = JSValueToStringCopy(context, value, NULL);
    if (!string)
        return;
    excerpt_put_string(stdout, string);
    JSStringRelease(string);
}

bool debug_show_frame(JSContextRef context, size_t frame, const char *label)
{
    SJFrameInfo info;
    if (!SJDebuggerGetFrame(context, frame, &info))
        return false;
    fputs(label, stdout);
    if (JSValueToBoolean(context, info.name))
        print_text(context, info.name);
    else
        fputs(info.function ? "<anonymous>" : "<top level>", stdout);
    fputs(" at ", stdout);
    if (info.url)
        print_text(context, info.url);
    printf(
        "%s:%u:%u\n", info.url ? "" : "[Evaluated Code]", info.position.line, info.position.column);
    return true;
}

static void print_line(const JSChar *units, size_t length, size_t focus)
{
    size_t start = MIN(MAX(focus, LONGEST_SHOWN_LINE / 4) - LONGEST_SHOWN_LINE / 4,
        MAX(length, LONGEST_SHOWN_LINE) - LONGEST_SHOWN_LINE);
    size_t end = MIN(length, start + LONGEST_SHOWN_LINE);
    JSStringRef shown = JSStringCreateWithCharacters(units + start, end - start);
    fputs(start ? "  ..." : length ? "  " : "", stdout);
    excerpt_put_string(stdout, shown);
    puts(end < length ? "..." : "");
    JSStringRelease(shown);
}

static bool ends_line(JSChar unit)
{
    return unit == '\n' || unit == '\r' || unit == 0x2028 || unit == 0x2029;
}

unsigned debug_show_lines(JSContextRef context, size_t frame, unsigned first, unsigned count)
{
    SJFrameInfo info;
    JSStringRef source = SJDebuggerGetFrame(context, frame, &info)
        ? JSValueToStringCopy(context, info.source, NULL)
        : NULL;
    if (!source)
        return 0;
    const JSChar *units = JSStringGetCharactersPtr(source);
    size_t length = units ? JSStringGetLength(source) : 0;
    unsigned shown = 0, line = info.firstLine;
    for (size_t start = 0, end; start < length && shown < count; start = end + 1, line++) {
        for (end = start; end < length && !ends_line(units[end]);)
            end++;
        if (line >= first) {
            bool is_current = line == info.position.line;
            printf("%c %4u", is_current ? '>' : ' ', line);
            print_line(units + start, end - start, is_current ? info.position.column : 0);
            shown++;
        }
        end += end + 1 < length && units[end] == '\r' && units[end + 1] == '\n';
    }
    JSStringRelease(source);
    return shown;
}

void debug_show_current_line(JSContextRef context, size_t frame)
{
    SJFrameInfo info;
    if (SJDebuggerGetFrame(context, frame, &info))
        debug_show_lines(context, frame, info.position.line, 1);
}

typedef struct VariableListing {
    bool shows_outer, is_top_level, has_passed_this;
    SJVariableScope scope; // Of the last that was shown.
} VariableListing;

static void show_variable(JSContextRef context, const SJVariableInfo *info, void *data)
{
    static const char *const headings[] = { [kSJVariableScopeLocal] = "Local:",
        [kSJVariableScopeClosure] = "Closure:",
        [kSJVariableScopeModule] = "Module:",
        [kSJVariableScopeGlobal] = "Global:" };
    VariableListing *listing = data;
    bool is_this = !listing->has_passed_this;
    listing->has_passed_this = true;
    if (!listing->shows_outer && !listing->is_top_level && info->scope != kSJVariableScopeLocal)
        return;
    if (listing->shows_outer && (is_this || info->scope != listing->scope))
        puts(headings[info->scope]);
    listing->scope = info->scope;
    fputs("  ", stdout);
    print_text(context, info->name);
    if (!info->value)
        puts(" has no value here");
    else if (is_this
        && JSValueIsStrictEqual(context, info->value, JSContextGetGlobalObject(context)))
        puts(" = globalThis");
    else
        debug_show_value(context, " = ", info->value, true);
}

void debug_show_variables(JSContextRef context, size_t frame, bool shows_outer)
{
    SJFrameInfo info;
    if (!SJDebuggerGetFrame(context, frame, &info)
        || !SJDebuggerListVariables(context, frame, show_variable,
            &(VariableListing) { shows_outer, .is_top_level = !info.function }))
        puts("There is not enough memory or stack to list them.");
}
