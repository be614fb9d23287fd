// What the emitters of a script's own nodes share. See jit/backend/emitter/emitter.h.
#pragma once

#include "jit/backend/emitter/emitter.h"
#include "jit/optimizing/script_graph.h"
#include "runtime/vm.h"

typedef struct PendingMap {
    StackMap map;
    Label return_address, point, landing;
} PendingMap;

typedef struct ScriptEmitter {
    Emitter emitter;

    // The latest state's description holds until a value moves.
    const State *described;
    uint32_t described_placement;
    StackMap description;

    bool is_in_shadow;
    Label shadow;

    GRAPH_VECTOR(StackMap) exits;
    GRAPH_VECTOR(PendingMap) maps;
    GRAPH_VECTOR(MapEntry) entries;
    GRAPH_VECTOR(MapFrame) frames;
    GRAPH_VECTOR(Value) constants;
    GRAPH_VECTOR(uint16_t) live_locations;
} ScriptEmitter;

static inline ScriptEmitter *script_emitter(const Emitter *e)
{
    return CONTAINER_OF(e, ScriptEmitter, emitter);
}

// clang-format off
#define FOR_EACH_SCRIPT_EMITTER(X) \
    X(allocate) X(truncate) X(poll) X(return) X(inherits) X(bigint_header) X(hash) X(find_entry) \
    X(find_value) X(slow_path) X(call) X(call_slowly) X(tail_call)
// clang-format on

FOR_EACH_SCRIPT_EMITTER(AS_EMITTER_DECLARATION)

#define ROUTINE(name) (script_of(e->graph)->routines[ROUTINE_##name].address)

// These are for script_language.
uint32_t describe_deopt(Emitter *e);
void emit_leave(Emitter *e, uint32_t exit);
Jump branch_on_structure_flags(MacroAssembler *masm, Condition condition, Reg cell, int64_t flags);
void mark_bytecode(Emitter *e, const Site *site, const char *note);
void publish_frame(Emitter *e);

// exits.c

void add_invalidation_point(Emitter *e, StackMap map);
// Before anything that is returned to.
void end_shadow(Emitter *e);

// maps.c

// Where the current node's state is just now.
StackMap describe_state(Emitter *e, MapKind kind);
// Likewise, with the registers and slots that must not be cleared.
StackMap describe_safepoint(Emitter *e, MapKind kind);
// For the call that has just been emitted.
PendingMap *add_map(Emitter *e, StackMap map);
// Lays out the code, and packs its maps in ScriptGraph.maps.
void finish_maps(Emitter *e);
