// What a front end tells the back end of its own nodes, frames and ways out of the code.
#pragma once

#include "jit/backend/graph.h"

typedef struct Emitter Emitter;
typedef void (*NodeEmitter)(Emitter *e, MacroAssembler *masm, Node *node);

typedef struct NodeKindInfo {
    char name[15];
    uint8_t flags;
} NodeKindInfo;

#define AS_NODE_KIND_INFO(name, flags) { #name, flags },

struct Language {
    // By kind: those of FOR_EACH_NODE, and then its own.
    const NodeKindInfo *kinds;
    // By kind: those of FOR_EACH_NODE_EMITTER, and its own for the others that it uses.
    const NodeEmitter *emitters;

    // Otherwise a NaN is stored with whatever bits it has.
    bool stores_canonical_nans;

    // An *exit* is what follows a failed check, such as a deoptimization or a trap. This notes
    // where the current node's state is, and gives a number. Checks with equal ones share an exit.
    uint32_t (*describe_exit)(Emitter *e);
    void (*emit_exit)(Emitter *e, uint32_t exit);
    // For PREDICATE_FLAGS. It may clobber REG_T0.
    Jump (*branch_on_flags)(MacroAssembler *masm, Condition condition, Reg cell, int64_t flags);
    // What is emitted next serves this site. Both it and the note may be NULL.
    void (*mark_source)(Emitter *e, const Site *site, const char *note);
    void (*begin_c_call)(Emitter *e);

    // Each pass is followed by this, for validating and logging.
    void (*end_stage)(Graph *graph, const char *stage);
    void (*write_site)(FILE *file, const Site *site);
    void (*write_frame)(FILE *file, const FrameState *frame);
};

static inline uint8_t node_kind_flags(const Graph *graph, NodeKind kind)
{
    return graph->language->kinds[kind].flags;
}
