// Turns states into stack maps, and packs them once the code is laid out.
#include "jit/optimizing/emitter/emitter.h"

#include <stdlib.h>
#include <string.h>

static int32_t frame_index(Emitter *e, FrameState *frame)
{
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
        graph_push(e->graph, &e->frames, described);
        frame->number = e->frames.count;
    }
    return (int32_t)frame->number - 1;
}

static MapEntry find_source(Emitter *e, const Node *value)
{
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
    graph_push(e->graph, &e->constants, constant_as_value(value));
    return (MapEntry) { .source = SOURCE_CONSTANT, .index = (int32_t)e->constants.count - 1 };
}

static void add_entries(Emitter *e, const State *state)
{
    if (state->outer)
        add_entries(e, state->outer);
    for (const StateEntry *each = state->entries; each < state->entries + state->count; each++) {
        const Node *object = each->object;
        if (!object && each->value->kind == NODE_home && each->value->bits == each->slot)
            continue;
        MapEntry entry = find_source(e, each->value);
        entry.target = (uint16_t)(object ? each->slot : slot_place(e, each->slot));
        entry.object = object ? (uint8_t)object->variable : 0;
        graph_push(e->graph, &e->entries, entry);
        if (object && !each->slot)
            graph_push(e->graph, &e->entries,
                (MapEntry) {
                    .object = entry.object, .source = SOURCE_NEW, .index = (int32_t)object->bits });
    }
}

StackMap describe_state(Emitter *e, MapKind kind)
{
    const State *state = e->node->state;
    if (state != e->described) {
        e->described = state;
        e->description
            = (StackMap) { .first_entry = e->entries.count, .frame = frame_index(e, state->frame) };
        add_entries(e, state);
        e->description.entry_count = e->entries.count - e->description.first_entry;
    }
    e->description.kind = kind;
    return e->description;
}

PendingMap *add_map(Emitter *e, StackMap map)
{
    graph_push(
        e->graph, &e->maps, (PendingMap) { .map = map, .return_address = masm_label(e->masm) });
    return &e->maps.items[e->maps.count - 1];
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
    Graph *graph = e->graph;
    size_t size = sizeof(StackMaps) + e->maps.count * sizeof(StackMap) + SIZE_OF_ITEMS(e->frames)
        + SIZE_OF_ITEMS(e->constants) + SIZE_OF_ITEMS(e->entries)
        + SIZE_OF_ITEMS(e->live_locations);
    StackMaps *maps = graph->maps = calloc(1, size);
    if (!maps || !masm_lay_out(e->masm))
        graph_fail(graph, "memory ran out");
    maps->size = size;
    maps->count = e->maps.count;
    maps->maps = (StackMap *)(maps + 1);
    for (uint32_t index = 0; index < maps->count; index++) {
        const PendingMap *pending = &e->maps.items[index];
        StackMap *map = &maps->maps[index];
        *map = pending->map;
        map->offset = masm_label_offset(e->masm, pending->return_address);
        if (map->kind < MAP_AFTER_CALL)
            continue;
        map->point = masm_label_offset(e->masm, pending->point);
        map->landing = masm_label_offset(e->masm, pending->landing);
    }
    char *end = (char *)(maps->maps + maps->count);
    maps->frames = append(&end, e->frames.items, SIZE_OF_ITEMS(e->frames));
    maps->constants = append(&end, e->constants.items, SIZE_OF_ITEMS(e->constants));
    maps->entries = append(&end, e->entries.items, SIZE_OF_ITEMS(e->entries));
    maps->live_locations = append(&end, e->live_locations.items, SIZE_OF_ITEMS(e->live_locations));
    maps->spill_end = (uint32_t)(graph->own_slots + e->spill_count);
    maps->slot_count = (uint32_t)e->slot_count;
}
