// Error objects, whose `line`, `column` and `stack` are worked out when one is first touched.
#include "runtime/errors.h"
#include "runtime/errors/origin.h"
#include "runtime/errors/stack_trace.h"

// The properties exist from the start, so that neither their order nor freezing can show the delay.
typedef struct ErrorObject {
    Object object;
    StackTrace *pending_trace;
    Origin origin; // Once there is no pending trace.
} ErrorObject;

static Origin origin_of_trace(const StackTrace *trace)
{
    uint32_t site;
    const Code *code = stack_trace_origin(trace, &site);
    return code ? (Origin) { code->script, .offset = code_position(code, site).point }
                : (Origin) { 0 };
}

Origin exception_origin(const Vm *vm, Value exception)
{
    if (value_has_class(exception, &error_class)) {
        const ErrorObject *error = value_as_cell(exception);
        return error->pending_trace ? origin_of_trace(error->pending_trace) : error->origin;
    }
    const Code *code = vm->last_throw.code;
    if (!code || vm->last_throw.inverted_value != ~exception || !code_has_positions(code))
        return (Origin) { 0 };
    // The end of a `finally` throws too, but is not where the value came from.
    uint32_t offset = code_position(code, vm->last_throw.site).point;
    Text source = string_text(code->script->source), word = TEXT_LITERAL("throw");
    bool is_statement
        = text_equals(text_slice(source, offset, MIN(offset + word.length, source.length)), word);
    return (Origin) { is_statement ? code->script : NULL, .offset = offset };
}

static bool error_intercepts(const ObjectClass *object_class, PropertyKey key)
{
    return key_equals(key, KEY(stack)) || key_equals(key, KEY(line))
        || key_equals(key, KEY(column));
}

static bool error_fill_property(Vm *vm, Object *error, PropertyKey key, Value value)
{
    Property *property = object_find_own(vm, error, key);
    return !property || object_put_direct(vm, error, key, value, property->attributes);
}

static bool error_resolve_trace(Vm *vm, Object *object, PropertyKey key)
{
    ErrorObject *error = (ErrorObject *)object;
    if (!error->pending_trace || !error_intercepts(&error_class, key))
        return true;
    Origin origin = HEAP_SET(error->origin, origin_of_trace(error->pending_trace));
    if (origin.script) {
        LineAndColumn place = TRY(script_line_and_column(vm, origin.script, origin.offset));
        TRY(error_fill_property(vm, object, KEY(line), value_from_int64(place.line)));
        TRY(error_fill_property(vm, object, KEY(column), value_from_int64(place.column)));
    }
    String *stack = TRY(stack_trace_format(vm, error->pending_trace));
    TRY(error_fill_property(vm, object, KEY(stack), value_from_cell(stack)));
    error->pending_trace = NULL;
    return true;
}

static bool error_get_own_property(
    Vm *vm, Object *error, PropertyKey key, PropertyDescriptor *result)
{
    return error_resolve_trace(vm, error, key) && ordinary_get_own_property(vm, error, key, result);
}

static bool error_define_own_property(
    Vm *vm, Object *error, PropertyKey key, const PropertyDescriptor *descriptor)
{
    return error_resolve_trace(vm, error, key)
        && ordinary_define_own_property(vm, error, key, descriptor);
}

static bool error_delete_property(Vm *vm, Object *error, PropertyKey key)
{
    return error_resolve_trace(vm, error, key) && ordinary_delete(vm, error, key);
}

const ObjectClass error_class = {
    .name = "Error",
    .size = sizeof(ErrorObject),
    .intercepts = error_intercepts,
    .get_own_property = error_get_own_property,
    .define_own_property = error_define_own_property,
    .delete_property = error_delete_property,
};

static void error_put(Vm *vm, Object *error, PropertyKey key, Value value)
{
    object_put_direct(vm, error, key, value, PROPERTY_HIDDEN);
}

static void error_put_place(Vm *vm, Object *error, const Script *script, LineAndColumn place)
{
    error_put(vm, error, KEY(line), value_from_int64(place.line));
    error_put(vm, error, KEY(column), value_from_int64(place.column));
    if (script->url)
        error_put(vm, error, KEY(sourceURL), value_from_cell(script->url));
}

void error_attach_stack(Vm *vm, Object *error, const Frame *top)
{
    StackTrace *trace = stack_trace_capture(vm, top);
    if (!trace)
        return;
    uint32_t site;
    const Code *code = stack_trace_origin(trace, &site);
    if (code)
        error_put_place(vm, error, code->script, (LineAndColumn) { 0 });
    error_put(vm, error, KEY(stack), VALUE_UNDEFINED);
    HEAP_SET(((ErrorObject *)error)->pending_trace, trace);
}

static Object *error_with_message(Vm *vm, ErrorType type, String *message)
{
    Structure *structure
        = realm_structure(vm, vm_realm(vm), error_type_prototype(type), &error_class);
    Object *error = object_allocate(vm, structure);
    if (message)
        error_put(vm, error, KEY(message), value_from_cell(message));
    return error;
}

Intrinsic error_type_prototype(ErrorType type)
{
#define AS_PROTOTYPE(type, intrinsic, name) INTRINSIC_##intrinsic##_prototype,
    static const uint8_t prototypes[] = { FOR_EACH_ERROR_TYPE(AS_PROTOTYPE) };
    return prototypes[type];
}

Object *error_create(Vm *vm, ErrorType type, String *message)
{
    Object *error = error_with_message(vm, type, message);
    error_attach_stack(vm, error, vm->top_frame);
    return error;
}

Object *suppressed_error_create(Vm *vm, Value error, Value suppressed)
{
    Object *result = error_with_message(vm, ERROR_SUPPRESSED, NULL);
    error_put(vm, result, KEY(error), error);
    error_put(vm, result, KEY(suppressed), suppressed);
    error_attach_stack(vm, result, vm->top_frame);
    return result;
}

Value throw_compile_error(Vm *vm, Script *script, const CompileError *error)
{
    if (error->kind == COMPILE_OUT_OF_MEMORY)
        return throw_exhaustion(vm, error->message);
    if (error->kind == COMPILE_TOO_DEEP)
        return vm_stack_is_low(vm) ? throw_stack_overflow(vm)
                                   : throw_exhaustion(vm, error->message);
    String *message = TRY(string_from_utf8(vm, error->message, strlen(error->message)));
    Object *result = error_with_message(vm, ERROR_SYNTAX, message);
    ((ErrorObject *)result)->origin = (Origin) { script, error->position, error->needs_more_text };
    error_put_place(vm, result, script, TRY(script_line_and_column(vm, script, error->position)));
    StackTrace *trace = stack_trace_capture(vm, vm->top_frame);
    if (trace)
        error_put(vm, result, KEY(stack), value_from_cell(TRY(stack_trace_format(vm, trace))));
    return throw_value(vm, value_from_cell(result));
}
