// Interleaves source lines, bytecodes and machine instructions.
#include "runtime/profiling/listing.h"

#include "assembler/disassembler.h"
#include "frontend/dumper.h"
#include "runtime/errors/stack_trace.h"
#include "runtime/execution/log_entry.h"
#include "runtime/profiling/unlinking.h"
#include "support/unicode.h"

#include <inttypes.h>

enum { LONGEST_SOURCE_LINE = 100, SOURCE_BEFORE_POINT = 30, BYTES_PER_ROW = 16 };

typedef struct Listing {
    Vm *vm;
    FILE *file;
    const Code *code; // Of the last instruction shown.
    uint32_t line;

    const CodeAnnouncement *announcement;
    uint32_t next_span, next_call;
    Bytecode bytecode; // Of `code`, if `has_bytecode`.
    Arena arena;
    bool has_bytecode;
} Listing;

// A minified script is one long line, of which only the part near the instruction is shown.
static Text source_line_around(const Script *script, LineAndColumn place, uint32_t point)
{
    Text source = string_text(script->source);
    uint32_t next_line = place.line - script->lines_before;
    uint32_t start = point - (place.column - 1);
    uint32_t end = next_line < script->line_count ? script->line_starts[next_line] : source.length;
    if (end - start > LONGEST_SOURCE_LINE && point - start > SOURCE_BEFORE_POINT)
        start = point - SOURCE_BEFORE_POINT;
    Text line = text_slice(source, start, MIN(end, start + LONGEST_SOURCE_LINE));
    return text_trim_start(text_trim_end(line));
}

static void write_source_line(void *context, uint32_t site)
{
    Listing *listing = context;
    const Code *code = listing->code;
    if (!code_has_positions(code))
        return;
    uint32_t point = code_position(code, site).point;
    LineAndColumn place = script_find_place(listing->vm, code->script, point);
    if (!place.line || place.line == listing->line)
        return;
    listing->line = place.line;
    fprintf(listing->file, "; line %u: ", (unsigned)place.line);
    text_write_escaped(
        listing->file, source_line_around(code->script, place, point), ESCAPE_FOR_LINE);
    fputc('\n', listing->file);
}

void listing_log_bytecode(Vm *vm, const Code *code, const Bytecode *bytecode)
{
    LogEntry entry;
    if (!log_entry_begin(vm, &entry))
        return;
    Listing listing = { .vm = vm, .file = entry.file, .code = code };
    bytecode_dump(entry.file, code->info, bytecode, write_source_line, &listing);
    log_entry_end(vm, &entry);
}

static void switch_function(Listing *listing, const Code *code)
{
    if (listing->code) {
        FunctionLabel label = label_of_code(listing->vm, code);
        fputs(code == listing->announcement->code ? "; back in " : "; inlined ", listing->file);
        label_write(listing->file, &label, ESCAPE_FOR_LINE);
        fputc('\n', listing->file);
    }
    listing->code = code;
    listing->line = 0;
    arena_release(&listing->arena);
    listing->has_bytecode = code_unlink(code, &listing->arena, &listing->bytecode);
}

static void write_span(Listing *listing, const CodeSpan *span)
{
    if (span->code) {
        if (span->code != listing->code)
            switch_function(listing, span->code);
        write_source_line(listing, span->site);
        bytecode_dump_instruction(listing->file, listing->has_bytecode ? &listing->bytecode : NULL,
            instruction_at(span->code->instructions, (int32_t)span->site), span->site);
    }
    if (span->note)
        fprintf(listing->file, "%s(%s)", span->code ? "  " : "       ", span->note);
    if (span->code || span->note)
        fputc('\n', listing->file);
}

static void write_spans_up_to(Listing *listing, size_t offset)
{
    const CodeAnnouncement *announcement = listing->announcement;
    while (listing->next_span < announcement->span_count
        && announcement->spans[listing->next_span].offset <= offset)
        write_span(listing, &announcement->spans[listing->next_span++]);
}

static void write_row(void *context, const void *address, size_t size, const char *text)
{
    Listing *listing = context;
    const CodeAnnouncement *announcement = listing->announcement;
    size_t offset = (size_t)((const uint8_t *)address - announcement->machine.start);
    write_spans_up_to(listing, offset);
    fprintf(listing->file, "           0x%" PRIxPTR "  %s", (uintptr_t)address, text);
    while (listing->next_call < announcement->call_count
        && announcement->calls[listing->next_call].end <= offset + size)
        fprintf(listing->file, "  ; %s", announcement->calls[listing->next_call++].name);
    fputc('\n', listing->file);
}

static void write_bytes(Listing *listing, const uint8_t *start, const uint8_t *end)
{
    for (size_t count; start < end; start += count) {
        count = MIN((size_t)(end - start), BYTES_PER_ROW);
        char text[sizeof(".byte") + (size_t)3 * BYTES_PER_ROW] = ".byte";
        for (size_t index = 0; index < count; index++)
            sprintf(text + strlen(text), " %02x", start[index]);
        write_row(listing, start, count, text);
    }
}

// Span by span, so that a jump table cannot put the disassembler out of step.
static bool write_machine_code(Listing *listing)
{
    const CodeAnnouncement *announcement = listing->announcement;
    const uint8_t *code = announcement->machine.start;
    Disassembler *disassembler = disassembler_open();
    for (size_t start = 0, end; start < announcement->machine.size; start = end) {
        write_spans_up_to(listing, start);
        end = listing->next_span < announcement->span_count
            ? announcement->spans[listing->next_span].offset
            : announcement->machine.size;
        if (disassembler)
            disassemble(disassembler, code + start, end - start, write_row, listing);
        else
            write_bytes(listing, code + start, code + end);
    }
    bool is_decoded = disassembler;
    disassembler_close(disassembler);
    return is_decoded;
}

void listing_log_machine_code(
    Vm *vm, const CodeAnnouncement *announcement, const FunctionLabel *label)
{
    LogEntry entry;
    if (!log_entry_begin(vm, &entry))
        return;
    fprintf(entry.file, "%s code for ", tier_name(announcement->tier));
    label_write(entry.file, label, ESCAPE_FOR_LINE);
    fprintf(entry.file, ": %zu bytes\n", announcement->machine.size);
    Listing listing = { .vm = vm, .file = entry.file, .announcement = announcement };
    if (!write_machine_code(&listing))
        fputs("; shown as bytes: there is no Capstone library for this CPU\n", entry.file);
    fputc('\n', entry.file);
    arena_release(&listing.arena);
    log_entry_end(vm, &entry);
}
