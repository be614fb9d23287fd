// Tells the back end what is particular to scripts.
#include "jit/optimizing/emitter/script_emitter.h"

#include "runtime/execution/compiled_code.h"
#include "runtime/execution/log_entry.h"

static COLD void dump(const ScriptGraph *script, Graph *graph, const char *stage)
{
    LogEntry entry;
    code_log(script->vm, script->code, "graph after %s\n", stage);
    if (!log_entry_begin(script->vm, &entry))
        return;
    graph_write(graph, entry.file);
    log_entry_end(script->vm, &entry);
}

static void end_stage(Graph *graph, const char *stage)
{
    const ScriptGraph *script = script_of(graph);
    const char *fault = HAS_ASSERTIONS ? graph_find_fault(graph) : NULL;
    if (script->vm && (script->vm->options.dump_graph || fault))
        dump(script, graph, stage);
    if (script->vm && fault)
        code_log(script->vm, script->code, "the graph is not valid: %s\n", fault);
    ASSERT(!fault);
}

static void write_site(FILE *file, const Site *site)
{
    fprintf(file, "%s @%u", opcode_formats[site_instruction(site)->opcode].name, site->offset);
}

static void write_frame(FILE *file, const FrameState *frame)
{
    fprintf(file, "@%u", frame->site);
}

static const NodeKindInfo kinds[NODE_KIND_COUNT]
    = { FOR_EACH_NODE (AS_NODE_KIND_INFO) FOR_EACH_SCRIPT_NODE(AS_NODE_KIND_INFO) };

static const NodeEmitter emitters[NODE_KIND_COUNT]
    = { FOR_EACH_NODE_EMITTER(AS_EMITTER_ENTRY) FOR_EACH_SCRIPT_EMITTER(AS_EMITTER_ENTRY) };

const Language script_language = {
    .kinds = kinds,
    .emitters = emitters,
    // As element_encode does, so that every tier stores the same NaN.
    .stores_canonical_nans = true,
    .describe_exit = describe_deopt,
    .emit_exit = emit_leave,
    .branch_on_flags = branch_on_structure_flags,
    .mark_source = mark_bytecode,
    .begin_c_call = publish_frame,
    .end_stage = end_stage,
    .write_site = write_site,
    .write_frame = write_frame,
};
