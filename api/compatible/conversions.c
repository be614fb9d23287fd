// Converting and comparing values.
#include "runtime/operations/conversions.h"

#include "api/core/call.h"
#include "api/core/host_string.h"
#include "runtime/builtins/json/json.h"
#include "runtime/operations/bigint.h"

#include <JavaScriptCore/JSValueRef.h>
#include <math.h>

bool JSValueToBoolean(JSContextRef context, JSValueRef value)
{
    return to_boolean(value_from_handle(value));
}

// As Number() does, which takes BigInts too.
static double convert_to_number(Vm *vm, Value value)
{
    Value numeric = TRY(to_numeric(vm, value));
    return value_is_number(numeric) ? value_as_number(numeric)
                                    : bigint_to_double(value_as_bigint(numeric));
}

static NEVER_INLINE double other_value_to_number(
    JSContextRef context, Value value, JSValueRef *exception)
{
    return API_CALL_OR(NAN, context, exception, convert_to_number(vm, value));
}

double JSValueToNumber(JSContextRef context, JSValueRef handle, JSValueRef *exception)
{
    Value value = value_from_handle(handle);
    return LIKELY(value_is_number(value)) ? value_as_number(value)
                                          : other_value_to_number(context, value, exception);
}

static uint64_t wrap_to_uint64(Vm *vm, Value value)
{
    Value numeric = TRY(to_numeric(vm, value));
    if (!value_is_number(numeric))
        return bigint_to_uint64(value_as_bigint(numeric));
    double number = value_as_number(numeric);
    uint64_t magnitude = isfinite(number) ? (uint64_t)fmod(fabs(number), 0x1p64) : 0;
    return number < 0 ? -magnitude : magnitude;
}

uint64_t JSValueToUInt64(JSContextRef context, JSValueRef handle, JSValueRef *exception)
{
    Value value = value_from_handle(handle);
    return value_is_int32(value) ? (uint64_t)(int64_t)value_as_int32(value)
                                 : API_CALL(context, exception, wrap_to_uint64(vm, value));
}

int64_t JSValueToInt64(JSContextRef context, JSValueRef value, JSValueRef *exception)
{
    return (int64_t)JSValueToUInt64(context, value, exception);
}

uint32_t JSValueToUInt32(JSContextRef context, JSValueRef value, JSValueRef *exception)
{
    return (uint32_t)JSValueToUInt64(context, value, exception);
}

int32_t JSValueToInt32(JSContextRef context, JSValueRef value, JSValueRef *exception)
{
    return (int32_t)JSValueToUInt64(context, value, exception);
}

static JSStringRef copy_as_string(Vm *vm, Value value)
{
    return host_string_from_string(vm, TRY(to_string(vm, value)));
}

JSStringRef JSValueToStringCopy(JSContextRef context, JSValueRef handle, JSValueRef *exception)
{
    Value value = value_from_handle(handle);
    if (UNLIKELY(api_is_unknown_stack_exception(context, value)))
        return host_string_from_text(string_text(value_as_string(value)));
    return API_CALL(context, exception, copy_as_string(vm, value));
}

static JSStringRef copy_as_json(Vm *vm, Value value, unsigned indent)
{
    Value text = TRY(json_stringify_value(vm, value, VALUE_UNDEFINED, value_from_int64(indent)));
    return text == VALUE_UNDEFINED ? NULL : copy_as_string(vm, text);
}

JSStringRef JSValueCreateJSONString(
    JSContextRef context, JSValueRef value, unsigned indent, JSValueRef *exception)
{
    return API_CALL(context, exception, copy_as_json(vm, value_from_handle(value), indent));
}

JSObjectRef JSValueToObject(JSContextRef context, JSValueRef handle, JSValueRef *exception)
{
    Value value = value_from_handle(handle);
    return value_is_object(value) ? (JSObjectRef)handle
                                  : API_OBJECT(context, exception, to_object(vm, value));
}

bool JSValueIsEqual(JSContextRef context, JSValueRef left, JSValueRef right, JSValueRef *exception)
{
    return API_CALL(context, exception,
        is_loosely_equal(vm, value_from_handle(left), value_from_handle(right)));
}

bool JSValueIsStrictEqual(JSContextRef context, JSValueRef left, JSValueRef right)
{
    return API_CALL(
        context, NULL, is_strictly_equal(vm, value_from_handle(left), value_from_handle(right)));
}

static JSRelationCondition compare(Vm *vm, Value left, Value right)
{
    if (TRY(is_loosely_equal(vm, left, right)))
        return kJSRelationConditionEqual;
    if (TRY(operator_compare(vm, OP_less, left, right)))
        return kJSRelationConditionLessThan;
    return operator_compare(vm, OP_greater, left, right) ? kJSRelationConditionGreaterThan
                                                         : kJSRelationConditionUndefined;
}

static JSRelationCondition compare_numerically(Vm *vm, JSValueRef left, Value right)
{
    return compare(vm, TRY(to_numeric(vm, value_from_handle(left))), right);
}

JSRelationCondition JSValueCompare(
    JSContextRef context, JSValueRef left, JSValueRef right, JSValueRef *exception)
{
    return API_CALL(
        context, exception, compare(vm, value_from_handle(left), value_from_handle(right)));
}

JSRelationCondition JSValueCompareInt64(
    JSContextRef context, JSValueRef left, int64_t right, JSValueRef *exception)
{
    return API_CALL(context, exception,
        compare_numerically(vm, left, value_from_cell(bigint_from_int64(vm, right))));
}

JSRelationCondition JSValueCompareUInt64(
    JSContextRef context, JSValueRef left, uint64_t right, JSValueRef *exception)
{
    return API_CALL(context, exception,
        compare_numerically(vm, left, value_from_cell(bigint_from_uint64(vm, right))));
}

JSRelationCondition JSValueCompareDouble(
    JSContextRef context, JSValueRef left, double right, JSValueRef *exception)
{
    return API_CALL(context, exception, compare_numerically(vm, left, value_from_number(right)));
}
