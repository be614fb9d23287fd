// Stack traces: cheap to capture, and turned into text only when wanted.
#include "runtime/errors/stack_trace.h"

#include "runtime/execution/saved_frame.h"
#include "runtime/strings/string_builder.h"
#include "support/text_scan.h"

typedef struct TracedCall {
    const Code *code;
    union {
        uint32_t site;
        PropertyKey name; // Of a native function.
    };
} TracedCall;

// A list of small blocks, since only small allocations cannot fail.
struct StackTrace {
    StackTrace *next;
    uint32_t count;
    TracedCall calls[];
};

enum { MAX_CALLS_IN_BLOCK = (HEAP_MAX_SMALL_SIZE - sizeof(StackTrace)) / sizeof(TracedCall) };

// Returns the number of lines, and writes their starts if there is an array for them.
static uint32_t text_find_line_starts(Text text, uint32_t *starts)
{
    uint32_t count = 1;
    if (starts)
        starts[0] = 0;
    for (uint32_t index = 0; (index = text_skip_to_line_end(text, index)) < text.length; index++) {
        if (text_at(text, index) == '\r' && index + 1 < text.length
            && text_at(text, index + 1) == '\n')
            index++;
        if (starts)
            starts[count] = index + 1;
        count++;
    }
    return count;
}

static LineAndColumn find_place(
    Vm *vm, Script *script, uint32_t offset, void *(*allocate)(Vm *vm, uint64_t size))
{
    if (!script->line_starts) {
        Text text = string_text(script->source);
        uint64_t size = (uint64_t)text_find_line_starts(text, NULL) * sizeof(uint32_t);
        HEAP_SET(script->line_starts, allocate(vm, size));
        if (!script->line_starts)
            return (LineAndColumn) { 0 };
        script->line_count = text_find_line_starts(text, script->line_starts);
    }
    uint32_t low = 0, high = script->line_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (script->line_starts[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return (
        LineAndColumn) { script->lines_before + low + 1, offset - script->line_starts[low] + 1 };
}

LineAndColumn script_line_and_column(Vm *vm, Script *script, uint32_t offset)
{
    return find_place(vm, script, offset, heap_try_allocate_bytes);
}

LineAndColumn script_find_place(Vm *vm, Script *script, uint32_t offset)
{
    return find_place(vm, script, offset, heap_allocate_bytes_or_null);
}

Text code_name(const Code *code)
{
    if (code->info->kind != FUNCTION_TOP_LEVEL)
        return code->info->name;
    if (code->script->kind == SOURCE_MODULE)
        return TEXT_LITERAL("module code");
    return code->script->kind == SOURCE_EVAL ? TEXT_LITERAL("eval code")
                                             : TEXT_LITERAL("global code");
}

// Runs no getter: anything but a plain number turns traces off.
static uint32_t stack_trace_limit(Vm *vm)
{
    Object *constructor = vm_realm(vm)->intrinsics[INTRINSIC_error_constructor];
    if (!constructor)
        return DEFAULT_STACK_TRACE_LIMIT;
    Property *property = object_find_own(vm, constructor, KEY(stackTraceLimit));
    Value limit = property ? *property_location(constructor, property) : VALUE_UNDEFINED;
    if (!value_is_number(limit) || !(value_as_number(limit) > 0))
        return 0;
    return (uint32_t)MIN(value_as_number(limit), UINT32_MAX);
}

// Hosts, bound functions and proxies have frames that are no calls of their own.
static bool frame_is_traced(const Frame *frame)
{
    const Realm *realm = frame_code(frame)->realm;
    return realm && !frame_code(frame)->is_hidden
        && value_as_function(frame->callee) != realm->host_function;
}

static TracedCall traced_call_of(const Frame *frame)
{
    TracedCall call = { .code = frame_code(frame) };
    if (call.code->info)
        call.site = frame->site;
    else
        call.name = ((const NativeFunction *)value_as_cell(frame->callee))->name;
    return call;
}

StackTrace *stack_trace_capture(Vm *vm, const Frame *top)
{
    StackTrace *trace = NULL, **link = &trace;
    const Generator *delegator = NULL;
    for (uint32_t remaining = stack_trace_limit(vm);;) {
        TracedCall calls[MAX_CALLS_IN_BLOCK];
        uint32_t count = 0;
        while ((top || delegator) && count < MIN(remaining, MAX_CALLS_IN_BLOCK)) {
            if (delegator) {
                const Coroutine *waiting = &delegator->coroutine;
                calls[count++] = (TracedCall) { waiting->function->code, .site = waiting->site };
                delegator = delegator->delegator;
                continue;
            }
            if (frame_is_traced(top))
                calls[count++] = traced_call_of(top);
            else if (frame_code(top)->realm && !frame_code(top)->is_hidden)
                delegator = host_frame_delegator(top);
            top = frame_caller(vm, top);
        }
        if (!count)
            return trace;
        StackTrace *block = heap_allocate(vm, sizeof(StackTrace) + count * sizeof(TracedCall));
        block->count = count;
        memcpy(block->calls, calls, count * sizeof(TracedCall));
        *link = block;
        link = &block->next;
        remaining -= count;
    }
}

// Code that was not yet compiled when it was traced has whatever site its frame began with.
static bool traced_call_has_position(const TracedCall *call)
{
    return code_has_positions(call->code) && call->site < call->code->tables->word_count;
}

const Code *stack_trace_origin(const StackTrace *trace, uint32_t *site)
{
    for (; trace; trace = trace->next) {
        for (const TracedCall *call = trace->calls; call < trace->calls + trace->count; call++) {
            if (traced_call_has_position(call)) {
                *site = call->site;
                return call->code;
            }
        }
    }
    return NULL;
}

static void append_native_name(StringBuilder *builder, PropertyKey name)
{
    if (!name.bits || key_is_index(name))
        return;
    if (!key_is_symbol(name)) {
        builder_append_string(builder, key_as_atom(name));
    } else if (key_as_symbol(name)->description) {
        builder_append_unit(builder, '[');
        builder_append_string(builder, key_as_symbol(name)->description);
        builder_append_unit(builder, ']');
    }
}

static void append_call_name(StringBuilder *builder, const TracedCall *call)
{
    if (call->code->info)
        builder_append_text(builder, code_name(call->code));
    else
        append_native_name(builder, call->name);
}

static void append_call_place(Vm *vm, StringBuilder *builder, const TracedCall *call)
{
    Script *script = call->code->script;
    if (!call->code->info || script->kind == SOURCE_BUILTIN) {
        builder_append_ascii(builder, "[native code]");
        return;
    }
    if (!script->url)
        return;
    builder_append_string(builder, script->url);
    if (!traced_call_has_position(call))
        return;
    LineAndColumn place
        = script_line_and_column(vm, script, code_position(call->code, call->site).point);
    builder_append_unit(builder, ':');
    builder_append_number(builder, place.line);
    builder_append_unit(builder, ':');
    builder_append_number(builder, place.column);
}

String *stack_trace_format(Vm *vm, const StackTrace *trace)
{
    StringBuilder builder = { .vm = vm };
    for (; trace; trace = trace->next) {
        for (const TracedCall *call = trace->calls; call < trace->calls + trace->count; call++) {
            if (builder_length(&builder))
                builder_append_unit(&builder, '\n');
            append_call_name(&builder, call);
            builder_append_unit(&builder, '@');
            append_call_place(vm, &builder, call);
            if (vm_has_exception(vm))
                return NULL;
        }
    }
    return builder_finish(&builder);
}
