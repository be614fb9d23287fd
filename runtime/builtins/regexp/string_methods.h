// The methods of String.prototype that take a pattern.
#pragma once

#include "runtime/builtins/builtin.h"

// `match`, `matchAll` and `search` have length 1, and the others 2.
Value string_prototype_match(Vm *vm, const Arguments *args);
Value string_prototype_match_all(Vm *vm, const Arguments *args);
Value string_prototype_replace(Vm *vm, const Arguments *args);
Value string_prototype_replace_all(Vm *vm, const Arguments *args);
Value string_prototype_search(Vm *vm, const Arguments *args);
Value string_prototype_split(Vm *vm, const Arguments *args);

// ECMA-262 #sec-isregexp
bool is_regexp(Vm *vm, Value value);
