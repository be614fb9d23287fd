// The functions that the shell adds to each realm.
#pragma once

#include "runtime/builtins/builtin.h"

typedef struct HostFunction {
    const char *name;
    uint8_t length;
    NativeCall call;
} HostFunction;

// All of these work in the running realm, and can throw for lack of memory.
bool host_define(Vm *vm, Object *object, const char *name, Value value);
bool host_define_functions(Vm *vm, Object *object, const HostFunction *functions, size_t count);
bool globals_install(Vm *vm);

Value global_gc(Vm *vm, const Arguments *args);
