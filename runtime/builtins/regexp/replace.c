// Symbol.replace.
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/regexp/replacer.h"
#include "runtime/strings/flat.h"

// The standard finds every match before it replaces any. Taking turns instead shows only in the
// legacy static properties, where scripts expect the match being replaced.
static bool replace_all_from(
    Vm *vm, RegExpRealm *state, Replacer *replacer, Match *match, uint32_t start)
{
    for (; start <= match->input->length && regexp_find(vm, state, match, start);
         start = match_next_start(match))
        TRY(replacer_add_match(vm, replacer, match));
    return true;
}

static bool replace_pristine(Vm *vm, RegExp *regexp, Replacer *replacer)
{
    Match match;
    if (!(regexp->pattern->flags & REGEXP_GLOBAL))
        return TRY(regexp_builtin_find(vm, regexp, replacer->input, &match))
            && replacer_add_match(vm, replacer, &match);
    *regexp_last_index(regexp) = value_from_int32(0);
    TRY(match_prepare(vm, &match, regexp->pattern, replacer->input));
    return replace_all_from(vm, regexp_realm(vm), replacer, &match, 0);
}

// With few matches and a plain replacement, the result is made in one piece of the right size.
enum { MAX_SPANS = 64, MAX_SPLICED_LENGTH = 1 << 14 };

typedef struct Span {
    uint32_t start, end;
} Span;

static ALWAYS_INLINE uint8_t *copy_text(uint8_t *to, bool is_wide, Text text)
{
    text_copy_inline(to, is_wide, text);
    return to + ((size_t)text.length << is_wide);
}

static String *splice(
    Vm *vm, String *input, const Span *spans, uint32_t count, uint32_t removed, Text inserted)
{
    Text text = string_text(input);
    uint32_t length = text.length - removed + count * inserted.length;
    if (!inserted.length) {
        uint32_t start = spans[0].start ? 0 : spans[0].end;
        uint32_t end = spans[count - 1].end == text.length ? spans[count - 1].start : text.length;
        if (!length || !removed)
            return length ? input : EMPTY_STRING;
        if (end - start == length) // Only the ends are trimmed.
            return flat_string_slice(vm, input, start, end);
    }
    bool is_wide = text.is_wide || inserted.is_wide;
    void *characters;
    String *result = TRY(string_allocate(vm, length, is_wide, &characters));
    uint8_t *next = characters;
    uint32_t copied = 0;
    for (const Span *span = spans; span < spans + count; copied = span++->end) {
        next = copy_text(next, is_wide, text_slice(text, copied, span->start));
        next = copy_text(next, is_wide, inserted);
    }
    copy_text(next, is_wide, text_slice(text, copied, text.length));
    // A wide result may have lost its only wide characters.
    Text made = string_text(result);
    return is_wide && text_fits_latin1(made) ? string_from_text(vm, made) : result;
}

static Value replace_with_text(Vm *vm, RegExp *regexp, String *input, String *replacement)
{
    RegExpRealm *state = regexp_realm(vm);
    bool is_global = regexp->pattern->flags & REGEXP_GLOBAL;
    if (is_global)
        *regexp_last_index(regexp) = value_from_int32(0);
    Match match;
    TRY(match_prepare(vm, &match, regexp->pattern, input));
    Span spans[MAX_SPANS];
    uint32_t count = 0, removed = 0, start = 0;
    while (count < MAX_SPANS && start <= input->length && match_find_inline(vm, &match, start)) {
        spans[count++] = (Span) { match_start(&match), match_end(&match) };
        removed += match_end(&match) - match_start(&match);
        start = is_global ? match_next_start(&match) : UINT32_MAX;
    }
    if (!count || vm_has_exception(vm))
        return vm_has_exception(vm) ? VALUE_THROWN : value_from_cell(input);
    regexp_remember_match(vm, state, match.pattern, input, spans[count - 1].start);
    if (count < MAX_SPANS && input->length <= MAX_SPLICED_LENGTH)
        return value_from_cell(splice(vm, input, spans, count, removed, string_text(replacement)));
    Replacer replacer;
    TRY(replacer_start(vm, &replacer, input, value_from_cell(replacement)));
    for (const Span *span = spans; span < spans + count; span++)
        TRY(replacer_add_span(vm, &replacer, span->start, span->end));
    if (count == MAX_SPANS)
        TRY(replace_all_from(vm, state, &replacer, &match, start));
    return replacer_finish(&replacer);
}

static ALWAYS_INLINE bool is_short_and_verbatim(Value replacement)
{
    const String *string = value_as_cell(replacement);
    if (!value_is_string(replacement) || (string->bits & STRING_ROPE)
        || string->length > MAX_SHORT_SIZE)
        return false;
    for (uint32_t index = 0; index < string->length; index++) {
        if (text_at(string_text(string), index) == '$')
            return false;
    }
    return true;
}

static bool collect_results(Vm *vm, Object *regexp, String *input, ValueList *results)
{
    RegExpFlags flags;
    TRY(regexp_get_flags(vm, regexp, &flags));
    if (flags & REGEXP_GLOBAL)
        TRY(object_set_or_throw(vm, regexp, KEY(lastIndex), value_from_int32(0)));
    for (Value result; (result = TRY(regexp_exec(vm, regexp, input))) != VALUE_NULL;) {
        TRY(heap_vector_push(vm, results, result) && vm_poll(vm));
        if (!(flags & REGEXP_GLOBAL))
            break;
        TRY(regexp_step_past_result(vm, regexp, input, result, flags & REGEXP_EITHER_UNICODE));
    }
    return true;
}

static bool replace_result(Vm *vm, Replacer *replacer, Object *result)
{
    uint64_t length = TRY(length_of_array_like(vm, result));
    String *matched = TRY(to_string(vm, TRY(object_get_index(vm, result, 0))));
    double index = TRY(to_integer_or_infinity(vm, TRY(object_get(vm, result, KEY(index)))));
    uint32_t position = (uint32_t)MIN(MAX(index, 0), replacer->input->length);
    ValueList captures = { 0 };
    TRY(heap_vector_push(vm, &captures, value_from_cell(matched)));
    while (captures.count < length) {
        Value capture = TRY(object_get_index(vm, result, captures.count));
        if (capture != VALUE_UNDEFINED)
            capture = value_from_cell(TRY(to_string(vm, capture)));
        if (captures.count == MAX_ARGUMENT_COUNT)
            THROW(RANGE, "A match has too many captures to replace");
        TRY(heap_vector_push(vm, &captures, capture) && vm_poll(vm));
    }
    Value groups = TRY(object_get(vm, result, KEY(groups)));
    TRY(heap_vector_reserve(vm, &captures, captures.count + REPLACER_EXTRA_ARGUMENTS));
    return replacer_add_captures(vm, replacer, position, captures.items, captures.count, groups);
}

static NEVER_INLINE Value replace_in_general(
    Vm *vm, Object *regexp, String *input, Value replacement)
{
    Replacer replacer;
    TRY(replacer_start(vm, &replacer, input, replacement));
    if (regexp_is_pristine(vm, value_from_cell(regexp))) {
        TRY(replace_pristine(vm, (RegExp *)regexp, &replacer));
        return replacer_finish(&replacer);
    }
    ValueList results = { 0 };
    TRY(collect_results(vm, regexp, input, &results));
    for (uint32_t i = 0; i < results.count; i++)
        TRY(replace_result(vm, &replacer, value_as_object(results.items[i])));
    return replacer_finish(&replacer);
}

Value regexp_replace_pristine(Vm *vm, RegExp *regexp, String *input, Value replacement)
{
    return is_short_and_verbatim(replacement) && !(regexp->pattern->flags & REGEXP_STICKY)
        ? replace_with_text(vm, regexp, input, value_as_string(replacement))
        : replace_in_general(vm, &regexp->object, input, replacement);
}

// ECMA-262 #sec-regexp.prototype-%symbol.replace%
Value regexp_symbol_replace(Vm *vm, Object *regexp, String *input, Value replacement)
{
    return regexp_is_pristine(vm, value_from_cell(regexp))
        ? regexp_replace_pristine(vm, (RegExp *)regexp, input, replacement)
        : replace_in_general(vm, regexp, input, replacement);
}
