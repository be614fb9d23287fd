// Writes the lines of --reportVectorization.
#include "jit/stencils/loops/plan.h"

#include "runtime/execution/log_entry.h"
#include "runtime/profiling/label.h"

#define AS_TEXT(name, text) text,
static const char *const explanations[] = { FOR_EACH_OBSTACLE(AS_TEXT) };

void plan_report(Vm *vm, LoopPlan *plan, Obstacle obstacle)
{
    _Static_assert(OBSTACLE_COUNT <= 32, "each has a bit");
    // What an interrupt leaves of a long loop may well be short.
    uint32_t same = 1u << obstacle | (obstacle == OBSTACLE_SHORT ? 1u << OBSTACLE_NONE : 0);
    if (!vm->options.report_vectorization || (plan->reported & same))
        return;
    plan->reported |= 1u << obstacle;
    FunctionLabel label = label_of_code(vm, plan->code);
    uint32_t line = code_line_at(vm, plan->code, code_offset_of(plan->code, plan->instruction));
    LogEntry entry;
    if (!line || !log_entry_begin(vm, &entry))
        return;
    label_write_line(entry.file, &label, line, ESCAPE_FOR_LINE);
    if (obstacle)
        fprintf(entry.file, ": loop not vectorised: %s\n", explanations[obstacle]);
    else
        fprintf(entry.file, ": loop vectorised with %s\n", plan->family->name);
    log_entry_end(vm, &entry);
}
