// Prints bytecode for people to read, driven by the opcode table.
#include "frontend/dumper.h"

#include "frontend/runtime_calls.h"
#include "support/number_text.h"

enum { LONGEST_TEXT = 60, LONGEST_LIST = 8 };

#define AS_NAME(name) #name "\0"
static const char runtime_call_names[] = FOR_EACH_RUNTIME_CALL(AS_NAME);
static const char flag_names[]
    = "not\0strict\0quiet\0no_this\0tail\0new_target\0set_once\0arguments";
static const char keyword_names[] = "undefined\0null\0false\0true\0empty";
static const char header_names[] = "caller\0return_address\0count\0new.target\0callee\0this";

// The names follow one another, each with its terminator.
static const char *nth_name(const char *names, unsigned index)
{
    while (index--)
        names += strlen(names) + 1;
    return names;
}

static void dump_text(FILE *file, Text text)
{
    for (uint32_t i = 0; i < MIN(text.length, LONGEST_TEXT); i++) {
        unsigned unit = text_at(text, i);
        if (unit >= ' ' && unit <= '~' && unit != '"' && unit != '\\')
            fputc((int)unit, file);
        else
            fprintf(file, "\\u%04x", unit);
    }
    if (text.length > LONGEST_TEXT)
        fputs("...", file);
}

static void dump_constant(FILE *file, const Constant *constant)
{
    char number[NUMBER_TEXT_CAPACITY];
    switch (constant->kind) {
    case CONSTANT_NUMBER:
        number_to_text(constant->number, number);
        fputs(!constant->number && __builtin_signbit(constant->number) ? "-0" : number, file);
        break;
    case CONSTANT_STRING:
        fputc('"', file);
        dump_text(file, constant->text);
        fputc('"', file);
        break;
    case CONSTANT_BIGINT:
        dump_text(file, constant->text);
        fputc('n', file);
        break;
    case CONSTANT_LIST:
        fputc('[', file);
        for (uint32_t i = 0; i < MIN(constant->list.count, LONGEST_LIST); i++) {
            fputs(i ? ", " : "", file);
            dump_constant(file, &constant->list.items[i]);
        }
        fputs(constant->list.count > LONGEST_LIST ? ", ...]" : "]", file);
        break;
    case CONSTANT_TABLE:
        fprintf(file, "[%u numbers]", (unsigned)constant->table.count);
        break;
    default:
        fputs(nth_name(keyword_names, constant->kind), file);
    }
}

static void dump_value(FILE *file, const Bytecode *bytecode, int32_t operand)
{
    if (operand >= FRAME_FIRST_ARGUMENT)
        fprintf(file, "r%d", (int)operand);
    else if (operand >= 0)
        fputs(nth_name(header_names, (unsigned)operand), file);
    else if (bytecode)
        dump_constant(file, &bytecode->constants[~operand]);
    else
        fprintf(file, "k%d", (int)~operand);
}

static void dump_operand(
    FILE *file, const Bytecode *bytecode, OperandKind kind, int32_t operand, uint32_t word_offset)
{
    if (kind == OPERAND_INT)
        fprintf(file, "%d", (int)operand);
    else if (kind == OPERAND_JUMP)
        fprintf(file, "@%u", (unsigned)(word_offset + operand));
    else if (kind != OPERAND_SITE)
        dump_value(file, bytecode, operand);
    else if (bytecode && bytecode->sites[operand] != SITE_HAS_NO_NAME)
        dump_value(file, bytecode, bytecode->sites[operand]);
    else
        fprintf(file, "site%d", (int)operand);
}

void bytecode_dump_instruction(
    FILE *file, const Bytecode *bytecode, const Instruction *pc, uint32_t word_offset)
{
    const OpcodeFormat *format = &opcode_formats[pc->opcode];
    fprintf(file, "%5u  %s", (unsigned)word_offset, format->name);
    for (unsigned bit = 0; 1u << bit <= FLAG_ARGUMENTS; bit++) {
        if (pc->flags >> bit & 1)
            fprintf(file, ".%s", nth_name(flag_names, bit));
    }
    for (unsigned i = 0; i + 1 < format->length; i++) {
        fputs(i ? ", " : " ", file);
        if (pc->opcode == OP_call_runtime && i == 1)
            fputs(nth_name(runtime_call_names, (unsigned)pc->b), file);
        else
            dump_operand(
                file, bytecode, format->operands[i], instruction_operand(pc, i), word_offset);
    }
    for (int32_t i = 0; bytecode && pc->opcode == OP_switch && i < pc->c; i++)
        fprintf(file, " @%u", (unsigned)(word_offset + bytecode->jump_tables[pc->d + i]));
}

void bytecode_dump(FILE *file, const FunctionInfo *function, const Bytecode *bytecode,
    BytecodeAnnotator annotate, void *context)
{
    fputs("function ", file);
    dump_text(file, function->name.length ? function->name : TEXT_LITERAL("<anonymous>"));
    fprintf(file, ": %u parameters, %u registers\n", (unsigned)function->parameter_count,
        (unsigned)bytecode->register_count);
    for (uint32_t offset = 0; offset < bytecode->word_count;) {
        const Instruction *pc = instruction_at(bytecode->words, (int32_t)offset);
        if (annotate)
            annotate(context, offset);
        bytecode_dump_instruction(file, bytecode, pc, offset);
        fputc('\n', file);
        offset += opcode_formats[pc->opcode].length;
    }
    for (uint32_t i = 0; i < bytecode->handler_count; i++) {
        Handler handler = bytecode->handlers[i];
        fprintf(file, "  handler @%u for @%u to @%u\n", (unsigned)handler.target,
            (unsigned)handler.start, (unsigned)handler.end);
    }
}
