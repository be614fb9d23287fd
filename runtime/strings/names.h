// The property names and well-known symbols that the engine itself uses.
#pragma once

// Each is at least two characters long. Rarely used names need no row: see key_from_ascii.
// clang-format off
#define FOR_EACH_NAME(X) \
    X(add) \
    X(apply) \
    X(arguments) \
    X(bigint) \
    X(boolean) \
    X(call) \
    X(callee) \
    X(caller) \
    X(cause) \
    X(column) \
    X(configurable) \
    X(construct) \
    X(constructor) \
    X(default) \
    X(defineProperty) \
    X(deleteProperty) \
    X(done) \
    X(enumerable) \
    X(error) \
    X(errors) \
    X(exec) \
    X(false) \
    X(flags) \
    X(fulfilled) \
    X(function) \
    X(get) \
    X(getOwnPropertyDescriptor) \
    X(getPrototypeOf) \
    X(groups) \
    X(has) \
    X(index) \
    X(indices) \
    X(input) \
    X(isExtensible) \
    X(join) \
    X(keys) \
    X(lastIndex) \
    X(length) \
    X(line) \
    X(message) \
    X(name) \
    X(next) \
    X(null) \
    X(number) \
    X(object) \
    X(ownKeys) \
    X(preventExtensions) \
    X(promise) \
    X(prototype) \
    X(raw) \
    X(rawJSON) \
    X(reason) \
    X(reject) \
    X(rejected) \
    X(resolve) \
    X(return) \
    X(set) \
    X(setPrototypeOf) \
    X(size) \
    X(source) \
    X(sourceURL) \
    X(stack) \
    X(stackTraceLimit) \
    X(status) \
    X(string) \
    X(suppressed) \
    X(symbol) \
    X(then) \
    X(throw) \
    X(toISOString) \
    X(toJSON) \
    X(toLocaleString) \
    X(toString) \
    X(true) \
    X(undefined) \
    X(value) \
    X(valueOf) \
    X(writable) \
    /* end */

#define FOR_EACH_WELL_KNOWN_SYMBOL(X) \
    X(asyncDispose) X(asyncIterator) X(dispose) X(hasInstance) X(isConcatSpreadable) X(iterator) \
    X(match) X(matchAll) X(replace) X(search) X(species) X(split) X(toPrimitive) X(toStringTag) \
    X(unscopables)
// clang-format on

#define AS_NAME(name) NAME_##name,
typedef enum Name { FOR_EACH_NAME(AS_NAME) NAME_COUNT } Name;
#undef AS_NAME

#define AS_SYMBOL(name) SYMBOL_##name,
typedef enum WellKnownSymbol {
    FOR_EACH_WELL_KNOWN_SYMBOL(AS_SYMBOL) WELL_KNOWN_SYMBOL_COUNT
} WellKnownSymbol;
#undef AS_SYMBOL
