// Collects a function's instructions and the tables that they refer to.
#pragma once

#include "frontend/lexer/names.h"
#include "frontend/positions.h"
#include "frontend/runtime_calls.h"

typedef struct Notes Notes;

typedef int32_t Register;
typedef int32_t Operand; // A register or a constant.

// As a destination, leaves the choice to the code that makes the value.
enum { ANY_REGISTER = 0 };

// A zeroed label is unbound and unused. Until it is bound, its uses are chained through themselves.
typedef struct Label {
    uint32_t target;
    uint32_t last_jump;
    uint32_t last_handler; // An index, plus one.
} Label;

// Until it is bound.
static inline bool label_is_used(const Label *label)
{
    return label->last_jump;
}

// Unreachable instructions are dropped as they come, so no caller needs to care.
typedef struct Emitter {
    Workspace *workspace;
    NameTable *names;
    NameTable numbers; // Keyed by their bytes.
    LIST(int32_t) words;
    LIST(Constant) constants;
    LIST(int32_t) sites;
    LIST(int32_t) jump_tables;
    LIST(Handler) handlers;
    LIST(PositionEntry) positions;
    LIST(FunctionInfo *) functions;
    LIST(const EvalSite *) eval_sites;
    LIST(bool) is_live; // By register: it holds a value that code can still read.
    Operand keyword_constants[CONSTANT_EMPTY + 1];
    Register top; // The first free register. Lowering it frees those above.
    bool is_reachable;
    Label *handler; // Where an exception goes now; NULL to leave the function.
    uint32_t handler_start;
    uint32_t last_label; // The offset that was last made a jump target.
    uint32_t new_coroutine; // The offset of that instruction, which each suspend updates.
    SourcePosition position;
    Notes *notes; // NULL unless a debugger has asked.
} Emitter;

void emitter_start(Emitter *, Workspace *, NameTable *, uint32_t source_position);
void emitter_finish(Emitter *, Bytecode *);

// Instructions. A code is an opcode with its flags.

#define WITH_FLAGS(opcode, flags) ((opcode) | (flags) << 8)

void emit_instruction(Emitter *, unsigned code, int32_t a, int32_t b, int32_t c, int32_t d);
void emit_long_jump_instruction(Emitter *, unsigned code, Label *, int32_t b, int32_t c, int32_t d);

static inline void emit_jump_instruction(
    Emitter *out, unsigned code, Label *label, int32_t b, int32_t c)
{
    emit_long_jump_instruction(out, code, label, b, c, 0);
}

#define EMIT_PADDED(out, code, a, b, c, d, ...) emit_instruction(out, code, a, b, c, d)
#define EMIT(out, ...) EMIT_PADDED(out, __VA_ARGS__, 0, 0, 0, 0, 0)

void emit_move(Emitter *, Register destination, Operand source);
void emit_jump(Emitter *, Label *);
void emit_jump_if_type(Emitter *, Operand, TypeTest, bool when, Label *);
void emit_jump_if_integer(Emitter *, Operand, int32_t integer, bool when, Label *);
void emit_new_coroutine(Emitter *, Register coroutine);
// Gathers the arguments into registers. With ANY_REGISTER the result is dropped.
void emit_runtime_call(
    Emitter *, RuntimeCall, Register destination, const Operand *, unsigned count);
void emit_throw_error(Emitter *, RuntimeCall thrower, const char *message);
// The format has one %s, for the text.
void emit_throw_error_about(Emitter *, RuntimeCall thrower, const char *format, Text);

#define EMIT_RUNTIME(out, name, destination, ...) \
    emit_runtime_call(out, RUNTIME_##name, destination, (const Operand[]) { __VA_ARGS__ }, \
        sizeof((const Operand[]) { __VA_ARGS__ }) / sizeof(Operand))

// Labels and handlers

void emit_label(Emitter *, Label *);
// The label of a backward jump.
void emit_loop_label(Emitter *, Label *);
// Marks the next instruction as reached in some other way.
void emit_entry(Emitter *);
void emit_catch(Emitter *, Label *, Register exception);
// Returns the handler that it replaces.
Label *emitter_set_handler(Emitter *, Label *);

// Registers

Register emitter_allocate(Emitter *, uint32_t count);

static inline Register emitter_choose(Emitter *out, Register destination)
{
    return destination ? destination : emitter_allocate(out, 1);
}

// A live register may be written only by the last instruction of an expression.
static inline bool emitter_is_live(const Emitter *out, Register candidate)
{
    return candidate > 0 && out->is_live.items[candidate];
}

static inline void emitter_make_live(Emitter *out, Register variable)
{
    out->is_live.items[variable] = true;
}

// The destination if it may hold a value on the way to the result.
static inline Register emitter_as_scratch(const Emitter *out, Register destination)
{
    return emitter_is_live(out, destination) ? ANY_REGISTER : destination;
}

// Tables

Operand constant_of_kind(Emitter *, ConstantKind); // One of those that have no content.
Operand constant_of_boolean(Emitter *, bool);
Operand constant_of_number(Emitter *, double);
Operand constant_of_name(Emitter *, Name *);
Operand constant_of_text(Emitter *, Text);
Operand constant_of_ascii(Emitter *, const char *);
Operand constant_of_list(Emitter *, const Constant *items, uint32_t count);
// Never shared with an equal one.
Operand constant_add(Emitter *, Constant);
int32_t emitter_add_site(Emitter *, Operand name);
int32_t emitter_add_function(Emitter *, FunctionInfo *);
