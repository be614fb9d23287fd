// Words a mismatch, and counts it.
#include "jit/verifier/verifier.h"
#include "runtime/errors/stack_trace.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static const char *keyword_of(Value value)
{
    switch (value) {
    case VALUE_EMPTY:
        return "empty";
    case VALUE_UNDEFINED:
        return "undefined";
    case VALUE_NULL:
        return "null";
    case VALUE_FALSE:
        return "false";
    case VALUE_TRUE:
        return "true";
    default:
        return NULL;
    }
}

ValueText verifier_describe_value(Value value)
{
    ValueText result;
    if (keyword_of(value))
        snprintf(result.text, sizeof(result.text), "%s", keyword_of(value));
    else if (value_is_number(value))
        snprintf(result.text, sizeof(result.text), "%.17g", value_as_number(value));
    else
        snprintf(result.text, sizeof(result.text), "%#" PRIx64, value);
    return result;
}

void verifier_report(Vm *vm, const Frame *frame, uint32_t site, const char *format, ...)
{
    char difference[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(difference, sizeof(difference), format, arguments);
    va_end(arguments);
    const Code *code = frame_code(frame);
    vm->verifier->counts.mismatches++;
    code_log(vm, code, "mismatch at bytecode %u, %s, near line %u: %s\n", site,
        opcode_formats[instruction_of_site(frame, site)->opcode].name,
        script_line_and_column(vm, code->script, code_position(code, site).point).line, difference);
}
