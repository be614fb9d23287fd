// Testing and making values. What needs no heap takes no lock.
#include "api/core/call.h"
#include "api/core/host_string.h"
#include "runtime/builtins/date/date.h"
#include "runtime/builtins/json/json.h"
#include "runtime/operations/bigint.h"

#include <JavaScriptCore/JSValueRef.h>

static ALWAYS_INLINE JSType type_of(JSValueRef handle)
{
    Value value = value_from_handle(handle);
    if (value_is_number(value))
        return kJSTypeNumber;
    if (!value_is_cell(value))
        return value == VALUE_UNDEFINED ? kJSTypeUndefined
            : value == VALUE_NULL       ? kJSTypeNull
                                        : kJSTypeBoolean;
    switch (cell_type(value_as_cell(value))) {
    case CELL_STRING:
        return kJSTypeString;
    case CELL_SYMBOL:
        return kJSTypeSymbol;
    case CELL_BIGINT:
        return kJSTypeBigInt;
    default:
        return kJSTypeObject;
    }
}

JSType JSValueGetType(JSContextRef context, JSValueRef value)
{
    return type_of(value);
}

#define DEFINE_TYPE_TEST(Type) \
    bool JSValueIs##Type(JSContextRef context, JSValueRef value) \
    { \
        return type_of(value) == kJSType##Type; \
    }

DEFINE_TYPE_TEST(Undefined)
DEFINE_TYPE_TEST(Null)
DEFINE_TYPE_TEST(Boolean)
DEFINE_TYPE_TEST(Number)
DEFINE_TYPE_TEST(String)
DEFINE_TYPE_TEST(Symbol)
DEFINE_TYPE_TEST(BigInt)
DEFINE_TYPE_TEST(Object)

bool JSValueIsArray(JSContextRef context, JSValueRef value)
{
    return value_has_type(value_from_handle(value), CELL_ARRAY);
}

bool JSValueIsDate(JSContextRef context, JSValueRef value)
{
    return value_has_class(value_from_handle(value), &date_class);
}

JSValueRef JSValueMakeUndefined(JSContextRef context)
{
    return handle_from_value(NULL, VALUE_UNDEFINED);
}

JSValueRef JSValueMakeNull(JSContextRef context)
{
    return handle_from_value(NULL, VALUE_NULL);
}

JSValueRef JSValueMakeBoolean(JSContextRef context, bool truth)
{
    return handle_from_value(NULL, value_from_boolean(truth));
}

JSValueRef JSValueMakeNumber(JSContextRef context, double number)
{
    // The host may trap on comparing a NaN.
    Value value = __builtin_isnan(number) ? VALUE_NAN : value_from_number(number);
    if (!handle_needs_box(value))
        return handle_from_value(NULL, value);
    GROUP_LOCK_SCOPE(context->group);
    return handle_from_value(context->group->vm, value);
}

JSValueRef JSValueMakeString(JSContextRef context, JSStringRef string)
{
    return API_MAKE(
        context, NULL, handle_from_value(vm, value_from_cell(string_from_host(vm, string))));
}

static Value make_symbol(Vm *vm, JSStringRef description)
{
    return value_from_cell(
        symbol_create(vm, description ? TRY(string_from_host(vm, description)) : NULL, 0));
}

JSValueRef JSValueMakeSymbol(JSContextRef context, JSStringRef description)
{
    return API_MAKE(context, NULL, handle_from_value(vm, make_symbol(vm, description)));
}

static Value make_bigint(Vm *vm, Value primitive)
{
    return primitive
        ? CALL(value_from_cell(INTRINSIC(bigint_constructor)), VALUE_UNDEFINED, primitive)
        : VALUE_THROWN;
}

JSValueRef JSBigIntCreateWithDouble(JSContextRef context, double number, JSValueRef *exception)
{
    return API_VALUE(context, exception, make_bigint(vm, value_from_number(number)));
}

JSValueRef JSBigIntCreateWithString(JSContextRef context, JSStringRef text, JSValueRef *exception)
{
    return API_VALUE(
        context, exception, make_bigint(vm, value_from_cell(string_from_host(vm, text))));
}

JSValueRef JSBigIntCreateWithInt64(JSContextRef context, int64_t integer, JSValueRef *exception)
{
    return API_VALUE(context, exception, value_from_cell(bigint_from_int64(vm, integer)));
}

JSValueRef JSBigIntCreateWithUInt64(JSContextRef context, uint64_t integer, JSValueRef *exception)
{
    return API_VALUE(context, exception, value_from_cell(bigint_from_uint64(vm, integer)));
}

JSValueRef JSValueMakeFromJSONString(JSContextRef context, JSStringRef text)
{
    return API_MAKE(
        context, NULL, handle_from_value(vm, json_parse_text(vm, host_string_text(text), NULL)));
}
