// Collects a function's instructions and the tables that they refer to.
#include "frontend/generator/emitter.h"

#include "frontend/generator/notes.h"

void emitter_start(Emitter *out, Workspace *workspace, NameTable *names, uint32_t source_position)
{
    out->workspace = out->numbers.workspace = workspace;
    out->names = names;
    out->is_reachable = true;
    out->position = (SourcePosition) { source_position, source_position, source_position };
    notes_start(out);
    EMIT(out, OP_enter);
}

void emitter_finish(Emitter *out, Bytecode *bytecode)
{
    ASSERT(!out->is_reachable && !out->handler);
    NOTE(out, finish);
    *bytecode = (Bytecode) {
        .words = out->words.items,
        .constants = out->constants.items,
        .sites = out->sites.items,
        .jump_tables = out->jump_tables.items,
        .handlers = out->handlers.items,
        .functions = out->functions.items,
        .eval_sites = out->eval_sites.items,
        .word_count = out->words.count,
        .constant_count = out->constants.count,
        .site_count = out->sites.count,
        .jump_table_size = out->jump_tables.count,
        .handler_count = out->handlers.count,
        .function_count = out->functions.count,
        .eval_site_count = out->eval_sites.count,
        .register_count = out->is_live.count,
    };
    bytecode->positions = positions_pack(
        out->workspace, out->positions.items, out->positions.count, &bytecode->positions_size);
}

static void record_position(Emitter *out)
{
    uint32_t count = out->positions.count;
    if (!count
        || memcmp(&out->positions.items[count - 1].position, &out->position, sizeof(out->position)))
        list_append(
            out->workspace, &out->positions, (PositionEntry) { out->words.count, out->position });
}

static void note_saved_registers(Emitter *out, int32_t count)
{
    Instruction *creation = instruction_at(out->words.items, (int32_t)out->new_coroutine);
    ASSERT(creation->opcode == OP_new_coroutine);
    creation->b = MAX(creation->b, count);
}

void emit_instruction(Emitter *out, unsigned code, int32_t a, int32_t b, int32_t c, int32_t d)
{
    if (!out->is_reachable)
        return;
    Opcode opcode = code & 0xFF;
    if (!opcode_has(opcode, NO_THROW))
        record_position(out);
    if (opcode == OP_suspend)
        note_saved_registers(out, a + 1);
    list_make_room(out->workspace, &out->words, 1 + MAX_OPERANDS);
    *instruction_at(out->words.items, (int32_t)out->words.count)
        = (Instruction) { opcode, (uint8_t)(code >> 8), 0, a, b, c, d };
    out->words.count += opcode_formats[opcode].length;
    out->is_reachable = opcode != OP_jump && opcode != OP_return && opcode != OP_throw;
}

void emit_long_jump_instruction(
    Emitter *out, unsigned code, Label *label, int32_t b, int32_t c, int32_t d)
{
    uint32_t offset = out->words.count;
    if (label->target) {
        EMIT(out, code, (int32_t)(label->target - offset), b, c, d);
    } else if (out->is_reachable) {
        EMIT(out, code, (int32_t)label->last_jump, b, c, d);
        label->last_jump = offset;
    }
}

void emit_move(Emitter *out, Register destination, Operand source)
{
    if (destination != source)
        EMIT(out, OP_move, destination, source);
}

void emit_jump(Emitter *out, Label *label)
{
    emit_jump_instruction(out, OP_jump, label, 0, 0);
}

void emit_jump_if_type(Emitter *out, Operand value, TypeTest test, bool when, Label *label)
{
    emit_jump_instruction(
        out, WITH_FLAGS(OP_jump_if_type, when ? 0 : FLAG_NEGATED), label, value, test);
}

void emit_jump_if_integer(Emitter *out, Operand value, int32_t integer, bool when, Label *label)
{
    emit_jump_instruction(out, WITH_FLAGS(OP_jump_if_strict_equal, when ? 0 : FLAG_NEGATED), label,
        value, constant_of_number(out, integer));
}

void emit_new_coroutine(Emitter *out, Register coroutine)
{
    out->new_coroutine = out->words.count;
    EMIT(out, OP_new_coroutine, coroutine, 0, emitter_add_site(out, SITE_HAS_NO_NAME));
}

void emit_runtime_call(
    Emitter *out, RuntimeCall call, Register destination, const Operand *arguments, unsigned count)
{
    Register top = out->top;
    bool is_in_place = count && arguments[0] > 0;
    for (unsigned i = 1; i < count; i++)
        is_in_place &= arguments[i] == arguments[i - 1] + 1;
    Register first = is_in_place ? arguments[0] : emitter_allocate(out, MAX(count, 1));
    for (unsigned i = 0; i < count; i++)
        emit_move(out, first + (Register)i, arguments[i]);
    EMIT(out, OP_call_runtime, emitter_choose(out, destination), call, first, (int32_t)count);
    out->top = top;
}

void emit_throw_error(Emitter *out, RuntimeCall thrower, const char *message)
{
    Operand operand = constant_of_ascii(out, message);
    emit_runtime_call(out, thrower, ANY_REGISTER, &operand, 1);
}

void emit_throw_error_about(Emitter *out, RuntimeCall thrower, const char *format, Text text)
{
    const char *gap = strstr(format, "%s");
    Text parts[]
        = { text_from_latin1(format, (uint32_t)(gap - format)), text, text_from_ascii(gap + 2) };
    uint16_t *units
        = workspace_allocate(out->workspace, (strlen(format) + text.length) * sizeof(uint16_t));
    uint32_t length = 0;
    for (unsigned i = 0; i < COUNT_OF(parts); length += parts[i++].length)
        text_copy(units + length, true, parts[i]);
    Operand operand = constant_of_text(out, text_from_utf16(units, length));
    emit_runtime_call(out, thrower, ANY_REGISTER, &operand, 1);
}

static void drop_jump_to_next(Emitter *out, Label *label)
{
    uint32_t offset = label->last_jump;
    if (!offset || offset + OP_LENGTH_jump != out->words.count || out->last_label > offset
        || out->handler_start > offset)
        return;
    const Instruction *jump = instruction_at(out->words.items, (int32_t)offset);
    ASSERT(jump->opcode == OP_jump);
    label->last_jump = (uint32_t)jump->a;
    NOTE(out, entry);
    out->words.count = offset;
    out->is_reachable = true;
}

void emit_entry(Emitter *out)
{
    NOTE(out, entry);
    out->is_reachable = true;
    out->last_label = out->words.count;
}

void emit_label(Emitter *out, Label *label)
{
    drop_jump_to_next(out, label);
    label->target = out->words.count;
    if (label->last_jump || label->last_handler)
        emit_entry(out);
    for (uint32_t offset = label->last_jump; offset;) {
        Instruction *jump = instruction_at(out->words.items, (int32_t)offset);
        uint32_t previous = (uint32_t)jump->a;
        jump->a = (int32_t)(label->target - offset);
        offset = previous;
    }
    for (uint32_t index = label->last_handler; index;) {
        Handler *handler = &out->handlers.items[index - 1];
        index = handler->target;
        handler->target = label->target;
    }
}

void emit_loop_label(Emitter *out, Label *label)
{
    emit_label(out, label);
    NOTE(out, entry);
    EMIT(out, OP_loop);
}

void emit_catch(Emitter *out, Label *label, Register exception)
{
    ASSERT(!out->is_reachable);
    emit_label(out, label);
    EMIT(out, OP_catch, exception);
}

// Ranges never nest: each covers a run of instructions that has one innermost handler.
Label *emitter_set_handler(Emitter *out, Label *label)
{
    Label *previous = out->handler;
    if (previous == label)
        return previous;
    if (previous && out->handler_start < out->words.count) {
        list_append(out->workspace, &out->handlers,
            (Handler) { out->handler_start, out->words.count, previous->last_handler });
        previous->last_handler = out->handlers.count;
    }
    out->handler = label;
    out->handler_start = out->words.count;
    return previous;
}

Register emitter_allocate(Emitter *out, uint32_t count)
{
    Register first = out->top;
    out->top += (Register)count;
    if ((uint32_t)out->top > out->is_live.count) {
        list_make_room(out->workspace, &out->is_live, out->top - out->is_live.count);
        out->is_live.count = (uint32_t)out->top;
    }
    memset(out->is_live.items + first, false, count);
    return first;
}

Operand constant_add(Emitter *out, Constant constant)
{
    list_append(out->workspace, &out->constants, constant);
    return ~(Operand)(out->constants.count - 1);
}

Operand constant_of_kind(Emitter *out, ConstantKind kind)
{
    if (!out->keyword_constants[kind])
        out->keyword_constants[kind] = constant_add(out, (Constant) { .kind = kind });
    return out->keyword_constants[kind];
}

Operand constant_of_boolean(Emitter *out, bool value)
{
    return constant_of_kind(out, value ? CONSTANT_TRUE : CONSTANT_FALSE);
}

Operand constant_of_number(Emitter *out, double number)
{
    Name *entry = name_intern(&out->numbers, text_from_latin1(&number, sizeof(number)));
    if (!entry->constant) {
        entry->text.data
            = memcpy(workspace_allocate(out->workspace, sizeof(number)), &number, sizeof(number));
        entry->constant = constant_add(out, (Constant) { CONSTANT_NUMBER, .number = number });
    }
    return entry->constant;
}

Operand constant_of_name(Emitter *out, Name *name)
{
    if (!name->constant)
        name->constant = constant_add(out, (Constant) { CONSTANT_STRING, .text = name->text });
    return name->constant;
}

Operand constant_of_text(Emitter *out, Text text)
{
    return constant_of_name(out, name_intern(out->names, text));
}

Operand constant_of_ascii(Emitter *out, const char *ascii)
{
    return constant_of_text(out, text_from_ascii(ascii));
}

Operand constant_of_list(Emitter *out, const Constant *items, uint32_t count)
{
    return constant_add(out, (Constant) { CONSTANT_LIST, .list = { items, count } });
}

int32_t emitter_add_site(Emitter *out, Operand name)
{
    list_append(out->workspace, &out->sites, name);
    return (int32_t)out->sites.count - 1;
}

int32_t emitter_add_function(Emitter *out, FunctionInfo *function)
{
    list_append(out->workspace, &out->functions, function);
    return (int32_t)out->functions.count - 1;
}
