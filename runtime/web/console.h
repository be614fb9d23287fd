// What the console's methods share. Everything here can throw.
#pragma once

#include "runtime/inspect/inspect.h"
#include "runtime/web/web.h"

// Console #formatter. Strings stay as they are, and other values are described.
bool console_format(
    StringBuilder *line, const Value *values, uint32_t count, InspectOptions options);

// Draws the rows of `data`. `columns` is an array of names, or undefined for all.
String *console_draw_table(Vm *vm, Object *data, Value columns, InspectOptions options);
