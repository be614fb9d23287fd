// Turns states into stack maps, and packs them once the code is laid out.
#include "jit/optimizing/emitter/script_emitter.h"

#include <stdlib.h>
#include <string.h>

static int32_t frame_index(Emitter *e, FrameState *frame)
{
    ScriptEmitter *s = script_emitter(e);
    if (!frame)
        return NO_CALLER;
    if (!frame->number) {
        MapFrame described = {
            .caller = frame_index(e, frame->caller),
            .base = slot_place(e, frame->base),
            .argument_count = frame->argument_count,
            .site = frame->site,
            .code = frame->code,
            .function = frame->function,
        };
        graph_push(e->graph, &s->frames, described);
        frame->number = s->frames.count;
    }
    return (int32_t)frame->number - 1;
}

static MapEntry find_source(Emitter *e, const Node *value)
{
    ScriptEmitter *s = script_emitter(e);
    if (value->is_removed) {
        bool is_interior = value->kind == NODE_interior;
        return (MapEntry) { .source = SOURCE_OBJECT,
            .index = is_interior ? (int32_t)value->bits << 8 | value->inputs[0]->variable
                                 : value->variable };
    }
    if (!node_is_constant(value)) {
        Location location = location_of(e, value);
        bool is_register
            = location < REGISTER_COUNT && (e->registers.dirty & ONLY_REGISTER(location));
        return (MapEntry) { .source = is_register ? SOURCE_REGISTER : SOURCE_SLOT,
            .form = value->form,
            .index = is_register           ? (int32_t)location
                : value->kind == NODE_home ? slot_place(e, (int32_t)value->bits)
                                           : value->spill_slot };
    }
    if (value->bits == (int32_t)value->bits)
        return (MapEntry) {
            .source = SOURCE_IMMEDIATE, .form = value->form, .index = (int32_t)value->bits
        };
    graph_push(e->graph, &s->constants, constant_as_value(value));
    return (MapEntry) { .source = SOURCE_CONSTANT, .index = (int32_t)s->constants.count - 1 };
}

static void add_entries(Emitter *e, const State *state)
{
    ScriptEmitter *s = script_emitter(e);
    if (state->outer)
        add_entries(e, state->outer);
    for (const StateEntry *each = state->entries; each < state->entries + state->count; each++) {
        const Node *object = each->object;
        if (!object && each->value->kind == NODE_home && each->value->bits == each->slot)
            continue;
        MapEntry entry = find_source(e, each->value);
        entry.target = (uint16_t)(object ? each->slot : slot_place(e, each->slot));
        entry.object = object ? (uint8_t)object->variable : 0;
        graph_push(e->graph, &s->entries, entry);
        if (object && !each->slot)
            graph_push(e->graph, &s->entries,
                (MapEntry) {
                    .object = entry.object, .source = SOURCE_NEW, .index = (int32_t)object->bits });
    }
}

StackMap describe_state(Emitter *e, MapKind kind)
{
    ScriptEmitter *s = script_emitter(e);
    const State *state = e->node->state;
    if (state != s->described || e->placement != s->described_placement) {
        s->described_placement = e->placement;
        s->described = state;
        s->description
            = (StackMap) { .first_entry = s->entries.count, .frame = frame_index(e, state->frame) };
        add_entries(e, state);
        s->description.entry_count = s->entries.count - s->description.first_entry;
    }
    s->description.kind = kind;
    return s->description;
}

static void add_live_location(Emitter *e, Location location)
{
    ScriptEmitter *s = script_emitter(e);
    graph_push(e->graph, &s->live_locations, (uint16_t)location);
}

StackMap describe_safepoint(Emitter *e, MapKind kind)
{
    ScriptEmitter *s = script_emitter(e);
    StackMap map = describe_state(e, kind);
    map.first_live = s->live_locations.count;
    visit_live_locations(e, add_live_location);
    map.live_count = s->live_locations.count - map.first_live;
    return map;
}

PendingMap *add_map(Emitter *e, StackMap map)
{
    ScriptEmitter *s = script_emitter(e);
    graph_push(
        e->graph, &s->maps, (PendingMap) { .map = map, .return_address = masm_label(e->masm) });
    return &s->maps.items[s->maps.count - 1];
}

static void *append(char **end, const void *items, size_t size)
{
    void *start = size ? memcpy(*end, items, size) : *end;
    *end += size;
    return start;
}

#define SIZE_OF_ITEMS(vector) ((vector).count * sizeof(*(vector).items))

void finish_maps(Emitter *e)
{
    ScriptEmitter *s = script_emitter(e);
    Graph *graph = e->graph;
    size_t size = sizeof(StackMaps) + s->maps.count * sizeof(StackMap) + SIZE_OF_ITEMS(s->frames)
        + SIZE_OF_ITEMS(s->constants) + SIZE_OF_ITEMS(s->entries)
        + SIZE_OF_ITEMS(s->live_locations);
    StackMaps *maps = script_of(graph)->maps = calloc(1, size);
    if (!maps || !masm_lay_out(e->masm))
        graph_fail(graph, "memory ran out");
    maps->size = size;
    maps->count = s->maps.count;
    maps->maps = (StackMap *)(maps + 1);
    for (uint32_t index = 0; index < maps->count; index++) {
        const PendingMap *pending = &s->maps.items[index];
        StackMap *map = &maps->maps[index];
        *map = pending->map;
        map->offset = masm_label_offset(e->masm, pending->return_address);
        if (map->kind < MAP_AFTER_CALL)
            continue;
        map->point = masm_label_offset(e->masm, pending->point);
        map->landing = masm_label_offset(e->masm, pending->landing);
    }
    char *end = (char *)(maps->maps + maps->count);
    maps->frames = append(&end, s->frames.items, SIZE_OF_ITEMS(s->frames));
    maps->constants = append(&end, s->constants.items, SIZE_OF_ITEMS(s->constants));
    maps->entries = append(&end, s->entries.items, SIZE_OF_ITEMS(s->entries));
    maps->live_locations = append(&end, s->live_locations.items, SIZE_OF_ITEMS(s->live_locations));
    maps->spill_end = (uint32_t)(graph->own_slots + e->spill_count);
    maps->slot_count = (uint32_t)e->slot_count;
}
