// Turns the arguments of console.log and its relatives into text.
#include "runtime/web/console.h"

static bool append_description(StringBuilder *line, Value value, InspectOptions options)
{
    Vm *vm = line->vm;
    return builder_append_string(line, TRY(inspect_value(vm, value, options)));
}

static bool append_plainly(StringBuilder *line, Value value, InspectOptions options)
{
    return value_is_string(value) ? builder_append_string(line, value_as_string(value))
                                  : append_description(line, value, options);
}

// An object that says how to become a string is asked to.
static Value convert_for_string(Vm *vm, Value value)
{
    if (!value_is_object(value))
        return value;
    Value method = TRY(value_get(vm, value, KEY(toString)));
    bool is_own_idea = value_is_callable(method) && value_as_function(method)->code->info;
    return is_own_idea ? value_from_cell(to_string(vm, value)) : value;
}

static Value convert_for_number(Vm *vm, Value value, uint16_t specifier)
{
    if (value_is_symbol(value))
        return VALUE_NAN;
    if (value_is_bigint(value) && specifier != 'f')
        return value;
    Object *parse = specifier == 'f' ? INTRINSIC(parse_float) : INTRINSIC(parse_int);
    return CALL(value_from_cell(parse), VALUE_UNDEFINED, value, value_from_int32(10));
}

static bool append_specified(
    StringBuilder *line, uint16_t specifier, Value value, InspectOptions options)
{
    Vm *vm = line->vm;
    if (specifier == 'c') // CSS means nothing to a terminal.
        return true;
    if (specifier == 'o' || specifier == 'O')
        return append_description(line, value, options);
    options.uses_color = false;
    return append_plainly(line,
        TRY(specifier == 's' ? convert_for_string(vm, value)
                             : convert_for_number(vm, value, specifier)),
        options);
}

// Returns the number of values that it has used, the pattern included.
static uint32_t append_pattern(
    StringBuilder *line, const Value *values, uint32_t count, InspectOptions options)
{
    Vm *vm = line->vm;
    Text rest = string_text(TRY(to_flat_string(vm, values[0])));
    uint32_t used = 1;
    for (uint32_t sign; (sign = text_index_of(rest, TEXT_LITERAL("%"), 0)) != TEXT_NOT_FOUND
         && sign + 1 < rest.length;) {
        uint16_t specifier = text_at(rest, sign + 1);
        bool takes_value
            = used < count && specifier && specifier < 0x80 && strchr("sdifoOc", specifier);
        TRY(builder_append_text(line, text_slice(rest, 0, sign + !takes_value)));
        if (takes_value)
            TRY(append_specified(line, specifier, values[used++], options));
        rest = text_slice(rest, sign + 1 + (takes_value || specifier == '%'), rest.length);
    }
    TRY(builder_append_text(line, rest));
    return used;
}

bool console_format(
    StringBuilder *line, const Value *values, uint32_t count, InspectOptions options)
{
    Vm *vm = line->vm;
    uint32_t index = count > 1 && value_is_string(values[0])
        ? TRY(append_pattern(line, values, count, options))
        : 0;
    for (; index < count; index++) {
        builder_append_ascii(line, index ? " " : "");
        TRY(append_plainly(line, values[index], options));
    }
    return true;
}
