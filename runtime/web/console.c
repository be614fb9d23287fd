// The console object. It hands its lines to the host, and until a host asks for them, does nothing.
#include "runtime/web/console.h"

#include "runtime/errors/stack_trace.h"
#include "support/os/clock.h"

enum { GROUP_INDENT = 2, MAX_GROUP_DEPTH = 100 };

// One call's output, as it is put together. It is not written if it stays untouched.
typedef struct Message {
    WebRealm *web;
    ConsoleLevel level;
    InspectOptions options;
    StringBuilder text;
    bool is_wanted;
} Message;

static bool compose_log(Vm *vm, const Arguments *args, Message *message)
{
    message->is_wanted = true;
    return console_format(&message->text, args->values, args->count, message->options);
}

static bool compose_dir(Vm *vm, const Arguments *args, Message *message)
{
    Value depth = value_is_object(argument(args, 1))
        ? TRY(value_get(vm, args->values[1], key_from_ascii(vm, "depth")))
        : VALUE_UNDEFINED;
    if (depth != VALUE_UNDEFINED) {
        double wanted = depth == VALUE_NULL ? INSPECT_MAX_DEPTH : TRY(to_number(vm, depth));
        message->options.depth = wanted > 0 ? (uint32_t)MIN(wanted, INSPECT_MAX_DEPTH) : 0;
    }
    return builder_append_string(
        &message->text, TRY(inspect_value(vm, argument(args, 0), message->options)));
}

static bool compose_table(Vm *vm, const Arguments *args, Message *message)
{
    Value data = argument(args, 0);
    if (!value_is_object(data))
        return compose_log(vm, args, message);
    return builder_append_string(&message->text,
        TRY(console_draw_table(vm, value_as_object(data), argument(args, 1), message->options)));
}

static bool compose_trace(Vm *vm, const Arguments *args, Message *message)
{
    builder_append_ascii(&message->text, args->count ? "Trace: " : "Trace");
    TRY(compose_log(vm, args, message));
    String *frames = TRY(stack_trace_format(vm, stack_trace_capture(vm, frame_caller(vm, args))));
    builder_append_ascii(&message->text, frames->length ? "\n    " : "");
    return builder_append_indented(&message->text, string_text(frames), 4);
}

static bool compose_assert(Vm *vm, const Arguments *args, Message *message)
{
    if (to_boolean(argument(args, 0)))
        return true;
    builder_append_ascii(
        &message->text, args->count > 1 ? "Assertion failed: " : "Assertion failed");
    return args->count < 2
        || console_format(&message->text, args->values + 1, args->count - 1, message->options);
}

static Value label_of(Vm *vm, const Arguments *args)
{
    return value_from_cell(argument(args, 0) == VALUE_UNDEFINED
            ? NAME_STRING(default)
            : to_flat_string(vm, args->values[0]));
}

static bool warn_about_label(Message *message, const char *problem, Value label)
{
    message->level = CONSOLE_WARNING;
    builder_append_ascii(&message->text, problem);
    return builder_append_string(&message->text, value_as_string(label));
}

static bool append_reading(Message *message, Value label, double reading)
{
    builder_append_string(&message->text, value_as_string(label));
    builder_append_ascii(&message->text, ": ");
    return builder_append_number(&message->text, reading);
}

static bool compose_count(Vm *vm, const Arguments *args, Message *message)
{
    Value label = TRY(label_of(vm, args));
    TableEntry *entry = TRY(table_add(vm, &message->web->counts, label));
    entry->value = value_from_number(entry->value ? value_as_number(entry->value) + 1 : 1);
    return append_reading(message, label, value_as_number(entry->value));
}

static bool compose_count_reset(Vm *vm, const Arguments *args, Message *message)
{
    Value label = TRY(label_of(vm, args));
    TableEntry *entry = TRY(table_find(vm, &message->web->counts, label));
    if (entry)
        entry->value = value_from_int32(0);
    return entry || warn_about_label(message, "There is no count named ", label);
}

static bool compose_time(Vm *vm, const Arguments *args, Message *message)
{
    Value label = TRY(label_of(vm, args));
    TableEntry *entry = TRY(table_add(vm, &message->web->stopwatches, label));
    if (entry->value)
        return warn_about_label(message, "There is already a timer named ", label);
    entry->value = value_from_number(monotonic_milliseconds());
    return true;
}

static bool read_stopwatch(Vm *vm, const Arguments *args, Message *message, bool is_final)
{
    Value label = TRY(label_of(vm, args));
    const TableEntry *entry = TRY(table_find(vm, &message->web->stopwatches, label));
    if (!entry)
        return warn_about_label(message, "There is no timer named ", label);
    double elapsed = monotonic_milliseconds() - value_as_number(entry->value);
    append_reading(message, label, __builtin_round(elapsed * 1e3) / 1e3);
    builder_append_ascii(&message->text, " ms");
    if (is_final)
        return table_delete(vm, &message->web->stopwatches, label);
    for (uint32_t index = 1; index < args->count; index++) {
        builder_append_unit(&message->text, ' ');
        TRY(console_format(&message->text, args->values + index, 1, message->options));
    }
    return true;
}

static bool compose_time_log(Vm *vm, const Arguments *args, Message *message)
{
    return read_stopwatch(vm, args, message, false);
}

static bool compose_time_end(Vm *vm, const Arguments *args, Message *message)
{
    return read_stopwatch(vm, args, message, true);
}

static bool compose_group(Vm *vm, const Arguments *args, Message *message)
{
    message->web->group_depth++;
    return !args->count || compose_log(vm, args, message);
}

static bool compose_group_end(Vm *vm, const Arguments *args, Message *message)
{
    message->web->group_depth -= message->web->group_depth > 0;
    return true;
}

static bool compose_clear(Vm *vm, const Arguments *args, Message *message)
{
    message->web->group_depth = 0;
    return true;
}

// For the marks that only a browser's developer tools would show.
static bool compose_nothing(Vm *vm, const Arguments *args, Message *message)
{
    return true;
}

// Name, level, and what composes the message.
// clang-format off
#define FOR_EACH_CONSOLE_METHOD(X) \
    X(debug, DEBUG, log) X(error, ERROR, log) X(log, LOG, log) X(info, INFO, log) \
    X(warn, WARNING, log) X(clear, LOG, clear) X(dir, LOG, dir) X(dirxml, LOG, log) \
    X(table, LOG, table) X(trace, ERROR, trace) X(assert, ERROR, assert) \
    X(count, INFO, count) X(countReset, INFO, count_reset) \
    X(profile, LOG, nothing) X(profileEnd, LOG, nothing) \
    X(time, INFO, time) X(timeLog, INFO, time_log) X(timeEnd, INFO, time_end) \
    X(timeStamp, LOG, nothing) \
    X(group, LOG, group) X(groupCollapsed, LOG, group) X(groupEnd, LOG, group_end)
// clang-format on

#define AS_METHOD(name, ...) METHOD_##name,
typedef enum Method { FOR_EACH_CONSOLE_METHOD(AS_METHOD) } Method;

static bool compose(Vm *vm, const Arguments *args, Message *message)
{
#define AS_CASE(name, level, composer) \
    case METHOD_##name: \
        return compose_##composer(vm, args, message);
    switch ((Method)callee_variant(args)) {
        FOR_EACH_CONSOLE_METHOD(AS_CASE)
    }
    UNREACHABLE();
}

static Value console_method(Vm *vm, const Arguments *args)
{
#define AS_LEVEL(name, level, ...) CONSOLE_##level,
    static const uint8_t levels[] = { FOR_EACH_CONSOLE_METHOD(AS_LEVEL) };
    WebRealm *web = vm_realm(vm)->web;
    if (!web || !web->write)
        return VALUE_UNDEFINED;
    ConsoleLevel level = levels[callee_variant(args)];
    uint32_t indent = MIN(web->group_depth, MAX_GROUP_DEPTH) * GROUP_INDENT;
    Message message = { web, level, { .depth = INSPECT_DEFAULT_DEPTH }, .text = { .vm = vm } };
    message.options.uses_color = TRY(web->wants_color(vm, level));
    TRY(compose(vm, args, &message));
    if (!message.is_wanted && !message.text.length)
        return VALUE_UNDEFINED;

    StringBuilder lines = { .vm = vm };
    builder_append_repeated(&lines, ' ', indent);
    builder_append_indented(&lines, string_text(TRY(builder_finish(&message.text))), indent);
    builder_append_unit(&lines, '\n');
    TRY(web->write(vm, message.level, TRY(builder_finish(&lines))));
    return VALUE_UNDEFINED;
}

#define AS_ROW(name, ...) \
    BUILTIN_METHOD( \
        #name, 0, console_method, .variant = METHOD_##name, ATTRIBUTES(PROPERTY_DEFAULT)),
static const BuiltinProperty console_rows[]
    = { FOR_EACH_CONSOLE_METHOD(AS_ROW) BUILTIN_TAG("console") };
const BuiltinObject builtin_console = { BUILTIN_PROPERTIES(console_rows) };
