// Calls replacement functions, expands templates, and joins the pieces.
#include "runtime/builtins/regexp/replacer.h"

// What a template can refer to. The captures come from `values` if there are any.
typedef struct Captures {
    uint32_t start, end, count;
    const Value *values;
    const uint32_t *registers;
    Value groups;
} Captures;

bool replacer_start(Vm *vm, Replacer *replacer, String *flat_input, Value replacement)
{
    *replacer = (Replacer) { .result = { .vm = vm }, .input = flat_input };
    if (value_is_callable(replacement)) {
        replacer->function = replacement;
        return true;
    }
    replacer->template = TRY(to_flat_string(vm, replacement));
    replacer->is_verbatim
        = text_index_of(string_text(replacer->template), TEXT_LITERAL("$"), 0) == TEXT_NOT_FOUND;
    return true;
}

static bool append_input(Replacer *replacer, uint32_t start, uint32_t end)
{
    return start >= end || builder_append_slice(&replacer->result, replacer->input, start, end);
}

// Templates: ECMA-262 #sec-getsubstitution

static bool append_capture(Replacer *replacer, const Captures *captures, uint32_t index)
{
    if (captures->values) {
        Value value = captures->values[index];
        return value == VALUE_UNDEFINED
            || builder_append_string(&replacer->result, value_as_string(value));
    }
    const uint32_t *span = captures->registers + 2 * index;
    return span[1] == REGEXP_NONE || append_input(replacer, span[0], span[1]);
}

// These three take the text after a `$`. They return how much of it they used, or 0 if the `$` is
// just a dollar sign.

static uint32_t expand_number(Replacer *replacer, const Captures *captures, Text rest)
{
    uint32_t index = text_at(rest, 0) - '0', length = 1;
    uint32_t second = rest.length > 1 ? text_at(rest, 1) - (uint32_t)'0' : 10;
    if (second < 10 && index * 10 + second < captures->count) {
        index = index * 10 + second;
        length = 2;
    }
    if (index == 0 || index >= captures->count)
        return 0;
    append_capture(replacer, captures, index);
    return length;
}

static uint32_t expand_name(Vm *vm, Replacer *replacer, Captures *captures, Text rest)
{
    if (captures->groups == VALUE_UNDEFINED)
        return 0;
    uint32_t close = text_index_of(rest, TEXT_LITERAL(">"), 1);
    if (close == TEXT_NOT_FOUND) {
        captures->groups = VALUE_UNDEFINED; // No later name can be closed either.
        return 0;
    }
    PropertyKey key = TRY(key_from_text(vm, text_slice(rest, 1, close)));
    Value value = TRY(value_get(vm, captures->groups, key));
    if (value != VALUE_UNDEFINED)
        builder_append_string(&replacer->result, TRY(to_string(vm, value)));
    return close + 1;
}

static uint32_t expand_reference(Vm *vm, Replacer *replacer, Captures *captures, Text rest)
{
    switch (rest.length ? text_at(rest, 0) : 0) {
    case '$':
        return builder_append_unit(&replacer->result, '$');
    case '&':
        return append_capture(replacer, captures, 0);
    case '`':
        return append_input(replacer, 0, captures->start);
    case '\'':
        return append_input(replacer, captures->end, replacer->input->length);
    case '0' ... '9':
        return expand_number(replacer, captures, rest);
    case '<':
        return expand_name(vm, replacer, captures, rest);
    default:
        return 0;
    }
}

static bool expand_template(Vm *vm, Replacer *replacer, Captures *captures)
{
    Text template = string_text(replacer->template);
    if (replacer->is_verbatim)
        return !template.length || builder_append_text(&replacer->result, template);
    for (uint32_t index = 0; index < template.length;) {
        uint16_t unit = text_at(template, index++);
        Text rest = text_slice(template, index, template.length);
        uint32_t used = unit == '$' ? TRY(expand_reference(vm, replacer, captures, rest)) : 0;
        if (!used)
            TRY(builder_append_unit(&replacer->result, unit));
        index += used;
    }
    return true;
}

// Matches

static String *call_replacer(
    Vm *vm, Replacer *replacer, uint32_t position, Value *captures, uint32_t count, Value groups)
{
    captures[count++] = value_from_int64(position);
    element_write(vm, &captures[count++], value_from_cell(replacer->input));
    if (groups != VALUE_UNDEFINED)
        element_write(vm, &captures[count++], groups);
    return to_string(
        vm, TRY(call_function(vm, replacer->function, VALUE_UNDEFINED, count, captures)));
}

// A result is usually about as long as its input. A much longer input is shared, not copied.
static bool reserve_result(Replacer *replacer)
{
    enum { LONGEST_RESERVED = 1 << 14 };
    Text input = string_text(replacer->input);
    return input.length > LONGEST_RESERVED
        || builder_reserve(&replacer->result, input.length + input.length / 8, input.is_wide);
}

static bool copy_up_to_match(Vm *vm, Replacer *replacer, uint32_t start, uint32_t end)
{
    uint32_t copied = replacer->copied;
    replacer->copied = end;
    if (!replacer->has_replaced && !reserve_result(replacer))
        return false;
    replacer->has_replaced = true;
    return append_input(replacer, copied, start) && vm_poll(vm);
}

bool replacer_add_captures(
    Vm *vm, Replacer *replacer, uint32_t position, Value *captures, uint32_t count, Value groups)
{
    // An `exec` that goes backward has its replacement computed, and then ignored.
    Replacer ignored;
    if (UNLIKELY(position < replacer->copied)) {
        ignored = *replacer;
        ignored.result = (StringBuilder) { .vm = vm };
        replacer = &ignored;
    }
    uint32_t end = position + value_as_string(captures[0])->length;
    TRY(copy_up_to_match(vm, replacer, position, end));
    if (replacer->function) {
        String *text = TRY(call_replacer(vm, replacer, position, captures, count, groups));
        return builder_append_string(&replacer->result, text);
    }
    if (groups != VALUE_UNDEFINED)
        groups = value_from_cell(TRY(to_object(vm, groups)));
    return expand_template(
        vm, replacer, &(Captures) { position, end, count, .values = captures, .groups = groups });
}

static bool add_match_as_strings(Vm *vm, Replacer *replacer, const Match *match)
{
    Value few[16];
    uint32_t count = match_group_count(match), room = count + REPLACER_EXTRA_ARGUMENTS;
    Value *captures
        = room <= COUNT_OF(few) ? few : TRY(heap_try_allocate(vm, (uint64_t)room * sizeof(Value)));
    TRY(match_read_groups(vm, match, captures));
    Value groups = TRY(match_name_groups(vm, match, captures));
    return replacer_add_captures(vm, replacer, match_start(match), captures, count, groups);
}

bool replacer_add_span(Vm *vm, Replacer *replacer, uint32_t start, uint32_t end)
{
    return copy_up_to_match(vm, replacer, start, end)
        && builder_append_text(&replacer->result, string_text(replacer->template));
}

bool replacer_add_match(Vm *vm, Replacer *replacer, const Match *match)
{
    if (replacer->function || (match->pattern->names && !replacer->is_verbatim))
        return add_match_as_strings(vm, replacer, match);
    Captures captures = { match_start(match), match_end(match), match_group_count(match),
        .registers = match->registers, .groups = VALUE_UNDEFINED };
    return copy_up_to_match(vm, replacer, captures.start, captures.end)
        && expand_template(vm, replacer, &captures);
}

bool replacer_add_occurrence(Vm *vm, Replacer *replacer, uint32_t position, String *search)
{
    if (!replacer->function && replacer->is_verbatim)
        return replacer_add_span(vm, replacer, position, position + search->length);
    Value captures[1 + REPLACER_EXTRA_ARGUMENTS] = { value_from_cell(search) };
    return replacer_add_captures(vm, replacer, position, captures, 1, VALUE_UNDEFINED);
}

Value replacer_finish(Replacer *replacer)
{
    if (!replacer->has_replaced)
        return value_from_cell(replacer->input);
    append_input(replacer, replacer->copied, replacer->input->length);
    return value_from_cell(builder_finish(&replacer->result));
}
