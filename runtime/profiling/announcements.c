// Passes each announcement to the tools that are on, and writes the tier log.
#include "runtime/profiling/announcements.h"

#include "runtime/execution/log_entry.h"
#include "runtime/profiling/listing.h"
#include "runtime/profiling/perf_map.h"
#include "runtime/profiling/sampler.h"
#include "support/decimal.h"
#include "support/os/clock.h"

#include <stdarg.h>

const char *tier_change_name(TierChange change)
{
#define AS_NAME(name, text) text,
    static const char names[][10] = { FOR_EACH_TIER_CHANGE(AS_NAME) };
    return names[change];
}

static TierEvent event_now(Vm *vm, Tier tier, TierChange change, const char *reason)
{
    TierEvent event
        = { .time = monotonic_milliseconds() - vm->creation_time, .tier = tier, .change = change };
    snprintf(event.reason, sizeof(event.reason), "%s", reason);
    return event;
}

static PRINTF_LIKE(2, 3) void add_to_reason(TierEvent *event, const char *format, ...)
{
    size_t length = strlen(event->reason);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(event->reason + length, sizeof(event->reason) - length, format, arguments);
    va_end(arguments);
}

static void add_line(Vm *vm, TierEvent *event, const Code *code, const Instruction *pc)
{
    uint32_t line = code_line_at(vm, code, code_offset_of(code, pc));
    if (line)
        add_to_reason(event, ", line %u", (unsigned)line);
}

static void explain_heat(Vm *vm, TierEvent *event, const Code *code)
{
    const Instruction *pc = vm->hot_instruction;
    if (vm->options.force_eager_compilation) {
        add_to_reason(event, "forced");
    } else if (!code || !pc || code_offset_of(code, pc) >= code->tables->word_count) {
        add_to_reason(event, "hot");
    } else if (pc->opcode == OP_loop) {
        add_to_reason(event, "hot in a loop");
        add_line(vm, event, code, pc);
    } else {
        add_to_reason(event, "hot on entry");
    }
}

static void publish(
    Vm *vm, const TierEvent *event, const FunctionLabel *label, const CodeAnnouncement *machine)
{
    if (vm->sampler)
        sampler_note_event(vm, label, event, machine);
    LogEntry entry;
    if (!vm->options.log_tiers || !log_entry_begin(vm, &entry))
        return;
    fprintf(entry.file, "%9s ms  %-9s %-9s ", DECIMAL(event->time, 3), tier_name(event->tier),
        tier_change_name(event->change));
    label_write(entry.file, label, ESCAPE_FOR_LINE);
    fprintf(entry.file, ": %s", event->reason);
    if (event->size)
        fprintf(entry.file, "; %u bytes", (unsigned)event->size);
    if (event->milliseconds)
        fprintf(entry.file, " in %s ms", DECIMAL(event->milliseconds, 3));
    fputc('\n', entry.file);
    log_entry_end(vm, &entry);
}

void code_announce(Vm *vm, const CodeAnnouncement *announcement)
{
    if (!tools_want_announcements(vm))
        return;
    const Code *code = announcement->code;
    FunctionLabel label = { .name = announcement->name, .url = TEXT_LITERAL("") };
    label.name.length = MIN(label.name.length, MAX_LABEL_NAME);
    if (code)
        label = label_of_code(vm, code);

    TierEvent event = event_now(vm, announcement->tier, TIER_CHANGE_COMPILED,
        announcement->reason ? announcement->reason : "");
    if (!announcement->reason)
        explain_heat(vm, &event, code);
    event.size = (uint32_t)announcement->machine.size;
    event.milliseconds = announcement->milliseconds;
    publish(vm, &event, &label, announcement);
    if (vm->options.dump_disassembly)
        listing_log_machine_code(vm, announcement, &label);
    if (vm->options.perf_map)
        perf_map_add(vm, announcement, &label);
}

void code_announce_pattern(Vm *vm, Text source, MachineCode machine, bool is_wide)
{
    NameBuffer name = { .length = 0 };
    name_buffer_append(&name, TEXT_LITERAL("/"));
    name_buffer_append(&name, source);
    code_announce(vm,
        &(CodeAnnouncement) { .tier = TIER_REGEXP,
            .name = name_buffer_append(&name, TEXT_LITERAL("/")),
            .machine = machine,
            .reason = is_wide ? "hot on UTF-16 input" : "hot on Latin-1 input" });
}

void code_announce_change(Vm *vm, const Code *code, Tier tier, TierChange change,
    const char *reason, const Instruction *pc)
{
    if (!tools_want_announcements(vm))
        return;
    TierEvent event = event_now(vm, tier, change, reason);
    if (pc) {
        add_to_reason(&event, " at %s", opcode_formats[pc->opcode].name);
        add_line(vm, &event, code, pc);
    }
    FunctionLabel label = label_of_code(vm, code);
    publish(vm, &event, &label, NULL);
}
