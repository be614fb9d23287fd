// Emits a whole function: its prologue, its blocks and its maps.
#include "jit/optimizing/emitter/script_emitter.h"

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

// Returns where the code takes over a frame that is already running.
static Label emit_prologue(Emitter *e, MacroAssembler *masm, const ScriptGraph *script)
{
    mark_bytecode(e, script->entry_site, NULL);
    if (!script->entry_site->offset)
        masm_pop_return_address(masm, AT(REG_FRAME, Frame, return_address));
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
