// Builds the result of `replace` from the matches found in its input, in order.
#pragma once

#include "runtime/builtins/regexp/pattern.h"

typedef struct Replacer {
    StringBuilder result;
    String *input;
    Value function; // Empty if there is a template instead.
    String *template;
    bool is_verbatim; // The template has no `$`.
    bool has_replaced;
    uint32_t copied; // How much of the input is dealt with.
} Replacer;

// Takes the second argument of `replace`, and converts it unless it is a function.
bool replacer_start(Vm *vm, Replacer *replacer, String *flat_input, Value replacement);

// Beside the captures, a function gets the position, the input and perhaps the named groups.
enum { REPLACER_EXTRA_ARGUMENTS = 3 };

// The `count` captures, led by the matched text, are strings or undefined. They are followed by
// room for the extra arguments. `groups` is undefined if there are none.
bool replacer_add_captures(
    Vm *vm, Replacer *replacer, uint32_t position, Value *captures, uint32_t count, Value groups);

// Both make only as many strings as the replacement needs.
bool replacer_add_match(Vm *vm, Replacer *replacer, const Match *match);
bool replacer_add_occurrence(Vm *vm, Replacer *replacer, uint32_t position, String *search);

// For a verbatim template.
bool replacer_add_span(Vm *vm, Replacer *replacer, uint32_t start, uint32_t end);

Value replacer_finish(Replacer *replacer);
