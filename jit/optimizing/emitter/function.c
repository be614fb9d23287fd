// Emits a whole function: its prologue, its blocks and its maps.
#include "jit/optimizing/emitter/script_emitter.h"

#include "runtime/execution/saved_frame.h"

void mark_bytecode(Emitter *e, const Site *site, const char *note)
{
    CodeMap *map = &script_of(e->graph)->map;
    CodeSpan span = { .note = note };
    if (site)
        span = (CodeSpan) {
            .site = site->offset, .code = site->origin->code, .origin = site->origin, .note = note
        };
    if (map->is_wanted)
        code_map_add_span(map, span);
}

static void prepare_frame(Emitter *e, MacroAssembler *masm, const OutOfLinePath *path)
{
    masm_move(masm, REG_ARGUMENT1, immediate_pointer(script_of(e->graph)->result));
    masm_call_address(masm, ROUTINE(prepare));
    masm_jump_to(masm, path->rejoin);
}

static void fill_parameters(Emitter *e, MacroAssembler *masm, const OutOfLinePath *path)
{
    prologue_fill_parameters(masm, script_of(e->graph)->parameters.count);
    masm_jump_to(masm, path->rejoin);
}

static Address frame_slot(int32_t index)
{
    return address_at(REG_FRAME, index * (int32_t)sizeof(Value));
}

// As coroutine_run does, in a frame that has the coroutine as `this` and the value sent after it.
static void restore_coroutine(MacroAssembler *masm, const ScriptGraph *script)
{
    int32_t end = script->receiving_register;
    masm_load_pointer(masm, REG_T1, frame_slot(FRAME_THIS));
    masm_load_pointer(masm, REG_T0, frame_slot(FRAME_FIRST_ARGUMENT));
    masm_load_pointer(masm, REG_T2, AT(REG_T1, Coroutine, saved));
    masm_store8(masm, AT(REG_T1, Coroutine, state), immediate(COROUTINE_RUNNING));
    masm_store_pointer(masm, frame_slot(end), REG_T0);
    masm_store_value(masm, frame_slot(end + 1), immediate((int64_t)value_from_int32(RESUME_NEXT)));
    masm_move(masm, REG_T1, immediate(VALUE_EMPTY));
    for (int32_t index = FRAME_THIS; index < end; index++) {
        if (!set_has(script->restored_registers, index))
            continue;
        Address saved = address_at(REG_T2, (index - FRAME_THIS) * (int32_t)sizeof(Value));
        masm_load_pointer(masm, REG_T0, saved);
        masm_store_pointer(masm, frame_slot(index), REG_T0);
        if (index != FRAME_THIS)
            masm_store_pointer(masm, saved, REG_T1);
    }
}

// Returns where the code takes over a frame that is already running.
static Label emit_prologue(Emitter *e, MacroAssembler *masm, const ScriptGraph *script)
{
    mark_bytecode(e, script->entry_site, NULL);
    if (!script->entry_site->offset || script->restored_registers)
        masm_pop_return_address(masm, AT(REG_FRAME, Frame, return_address));
    if (script->restored_registers)
        restore_coroutine(masm, script);
    Label start = masm_label(masm);
    add_out_of_line(e, prepare_frame,
        prologue_check_stack(masm, e->slot_count, script->parameters.keeps_arguments));
    if (script->parameters.count && !script->parameters.keeps_arguments)
        add_out_of_line(
            e, fill_parameters, prologue_compare_count(masm, IF_BELOW, script->parameters.count));
    else
        prologue_place_parameters(masm, script->parameters);
    return start;
}

void script_graph_emit(ScriptGraph *script)
{
    ScriptEmitter state = { 0 };
    Emitter *e = &state.emitter;
    emitter_plan(e, &script->graph);
    script->start = emit_prologue(e, e->masm, script);
    emit_blocks(e);
    end_shadow(e);
    emit_out_of_line_paths(e);
    finish_maps(e);
}
