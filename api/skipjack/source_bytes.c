// Tells whether source text has malformed UTF-8 outside its comments. Only a parser can know where
// those are, so it parses a copy in which U+FFFD stands for each malformed byte and nothing else.
#include "api/core/call.h"
#include "frontend/compile.h"
#include "support/utf8.h"

#include <skipjack/skipjack.h>
#include <stdlib.h>

// Like U+FFFD, it may stand in a literal or a comment and nowhere else.
enum { OBJECT_REPLACEMENT_CHARACTER = 0xFFFC };

typedef enum Outcome { PARSED, MALFORMED, OTHER_SYNTAX_ERROR, GAVE_UP } Outcome;

typedef struct Trial {
    Outcome outcome;
    uint32_t position; // Of the error.
} Trial;

static uint32_t next_character(const char *bytes, size_t size, size_t *offset)
{
    uint32_t code_point, taken = utf8_decode(bytes + *offset, size - *offset, &code_point);
    *offset += MAX(taken, 1);
    if (!taken)
        return REPLACEMENT_CHARACTER;
    return code_point == REPLACEMENT_CHARACTER ? OBJECT_REPLACEMENT_CHARACTER : code_point;
}

static size_t offset_of_position(const char *bytes, size_t size, uint32_t position)
{
    size_t offset = 0;
    for (uint32_t length = 0; length < position;)
        length += utf16_length_of(next_character(bytes, size, &offset));
    return offset;
}

static Trial try_parsing(Vm *vm, Text text, SJSourceKind kind)
{
    SourceOptions options = { .kind = kind == kSJSourceKindModule ? SOURCE_MODULE : SOURCE_SCRIPT,
        .may_await = kind == kSJSourceKindInput };
    Arena arena = { .supervisor = &vm->supervisor };
    CompileContext context = {
        .arena = &arena, .stack_limit = vm->stack_limit, .refuses_replacement_character = true
    };
    Bytecode bytecode;
    SourceUnit *unit = source_unit_load(&context, text, &options, &bytecode);
    arena_release(&arena);
    if (unit) {
        source_unit_release(unit);
        return (Trial) { .outcome = PARSED };
    }
    if (context.error.kind != COMPILE_SYNTAX_ERROR)
        return (Trial) { .outcome = GAVE_UP };
    uint32_t position = context.error.position;
    bool is_malformed = position < text.length && text_at(text, position) == REPLACEMENT_CHARACTER;
    return (Trial) { is_malformed ? MALFORMED : OTHER_SYNTAX_ERROR, position };
}

// The buffer has room for the text and for "(" and "\n)" around it.
static Trial try_bytes(Vm *vm, uint16_t *buffer, const char *bytes, size_t size, SJSourceKind kind)
{
    uint32_t length = 0;
    for (size_t offset = 0; offset < size;)
        length += utf16_encode(buffer + 1 + length, next_character(bytes, size, &offset));
    Trial trial = try_parsing(vm, text_from_utf16(buffer + 1, length), kind);
    if (kind != kSJSourceKindInput || trial.outcome != OTHER_SYNTAX_ERROR)
        return trial;
    // A prompt takes text in braces for an object.
    buffer[0] = '(';
    buffer[length + 1] = '\n';
    buffer[length + 2] = ')';
    trial = try_parsing(vm, text_from_utf16(buffer, length + 3), kind);
    trial.position -= trial.outcome == MALFORMED;
    return trial;
}

size_t SJSourceFindMalformedUTF8(
    JSContextRef context, const char *bytes, size_t size, SJSourceKind kind)
{
    size_t first_malformed = utf8_measure(bytes, size).valid_size;
    if (first_malformed == size || size > MAX_STRING_LENGTH)
        return first_malformed;
    uint16_t *buffer = malloc((size + 3) * sizeof(uint16_t));
    if (!buffer)
        return first_malformed;
    Trial trial = { .outcome = GAVE_UP };
    (void)API_CALL(context, NULL, (trial = try_bytes(vm, buffer, bytes, size, kind), true));
    free(buffer);
    if (trial.outcome == MALFORMED)
        return offset_of_position(bytes, size, trial.position);
    return trial.outcome == GAVE_UP ? first_malformed : size;
}
