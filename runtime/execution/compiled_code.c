// Finds a way into a function's compiled code, and retires that code.
#include "runtime/execution/compiled_code.h"

#include "runtime/execution/profile.h"
#include "runtime/vm.h"
#include "support/utf8.h"

#include <stdarg.h>
#include <stdio.h>

const void *code_find_entry(const Code *code, const Instruction *pc)
{
    const EntryPoint *points = code->compiled->entry_points.items;
    uint32_t offset = code_offset_of(code, pc);
    for (uint32_t low = 0, high = code->compiled->entry_points.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (points[middle].word_offset == offset)
            return points[middle].address;
        if (points[middle].word_offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

void code_discard_compiled(Vm *vm, Code *code)
{
    code->compiled = NULL;
    code->entry = vm->tiers.interpreter_entry;
    code->countdown = vm->options.force_eager_compilation ? 0 : HOT_THRESHOLD / 2;
}

void code_log(Vm *vm, const Code *code, const char *format, ...)
{
    if (!vm->log)
        return;
    char line[400];
    size_t length = text_to_utf8(line, sizeof(line) / 4, code->info->name);
    length += (size_t)sprintf(line + length, "#%u: ", code->info->source_start);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + length, sizeof(line) - length, format, arguments);
    va_end(arguments);
    vm->log(vm, line);
}
