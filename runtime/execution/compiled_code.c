// Finds a way into a function's compiled code, and retires that code.
#include "runtime/execution/compiled_code.h"

#include "runtime/execution/log_entry.h"
#include "runtime/execution/profile.h"
#include "runtime/execution/site_profile.h"
#include "support/escaped_text.h"

#include <stdarg.h>

const void *code_find_entry(const Code *code, const Instruction *pc)
{
    const EntryPoint *points = code->compiled->entry_points.items;
    uint32_t offset = code_offset_of(code, pc);
    for (uint32_t low = 0, high = code->compiled->entry_points.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (points[middle].word_offset == offset)
            return entry_point_address(&points[middle]);
        if (points[middle].word_offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

void code_reset_entry(const Vm *vm, Code *code)
{
    code->entry = code->compiled ? code->compiled->entry : vm->tiers.interpreter_entry;
}

void code_discard_compiled(Vm *vm, Code *code)
{
    code->compiled = NULL;
    if (!code_is_optimized(code))
        code_reset_entry(vm, code);
    code->countdown = vm->options.force_eager_compilation ? 0 : HOT_THRESHOLD / 2;
}

void code_log(Vm *vm, const Code *code, const char *format, ...)
{
    LogEntry entry;
    if (!log_entry_begin(vm, &entry))
        return;
    text_write_escaped(entry.file, code->info->name, ESCAPE_FOR_LINE);
    fprintf(entry.file, "#%u: ", code->info->source_start);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(entry.file, format, arguments);
    va_end(arguments);
    log_entry_end(vm, &entry);
}
