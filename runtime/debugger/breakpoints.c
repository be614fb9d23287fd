// Turns a file and a line into marked instructions, in scripts loaded now or later.
#include "runtime/debugger/debugger.h"
#include "runtime/operations/conversions.h"

// The whole URL, or its last parts.
static bool url_matches(Text url, Text wanted)
{
    if (url.length < wanted.length)
        return false;
    uint32_t start = url.length - wanted.length;
    return text_equals(text_slice(url, start, url.length), wanted)
        && (!start || text_at(url, start - 1) == '/');
}

static void set_marks(Placement placement, bool is_set)
{
    const DebugInfo *info = &placement.notes->info;
    for (uint32_t index = 0; index < info->location_count; index++) {
        uint8_t *marks = &info->marks[info->locations[index].word_offset];
        if (info->locations[index].position == placement.position)
            *marks = (uint8_t)(is_set ? *marks | MARK_BREAKPOINT : *marks & ~MARK_BREAKPOINT);
    }
}

typedef struct Search {
    Vm *vm;
    Script *script;
    uint32_t start;
    Placement best;
} Search;

static void search_function(FunctionInfo *function, void *data)
{
    Search *search = data;
    FunctionNotes *notes = debugger_describe(search->vm, search->script, function);
    for (uint32_t index = 0; notes && index < notes->info.location_count; index++) {
        uint32_t position = notes->info.locations[index].position;
        if (position >= search->start && position < search->best.position)
            search->best = (Placement) { notes, position };
    }
}

// At the first statement that starts at or after the place that was asked for.
static bool place_in_script(Vm *vm, Breakpoint *breakpoint, Script *script)
{
    if (!script->url || !TRY(string_flatten(vm, script->url))
        || !url_matches(string_text(script->url), string_text(breakpoint->url)))
        return true;
    LineAndColumn wanted = breakpoint->wanted;
    LineAndColumn last = TRY(script_line_and_column(vm, script, script->source->length));
    if (wanted.line <= script->lines_before || wanted.line > last.line)
        return true;
    const uint32_t *line_start = &script->line_starts[wanted.line - script->lines_before - 1];
    uint32_t line_end = wanted.line < last.line ? line_start[1] : script->source->length;
    Search search = { vm, script, *line_start + MIN(wanted.column - 1, line_end - *line_start),
        .best.position = UINT32_MAX };
    source_unit_visit_functions(
        script->unit, search.start, &search.best.position, search_function, &search);
    if (search.best.notes && heap_vector_push(vm, &breakpoint->placements, search.best))
        set_marks(search.best, true);
    return !vm_has_exception(vm);
}

bool debugger_place_breakpoints(Vm *vm, Script *script)
{
    const Debugger *debugger = vm->debugger;
    for (uint32_t index = 0; index < debugger->breakpoints.count; index++)
        TRY(place_in_script(vm, debugger->breakpoints.items[index], script));
    return true;
}

uint32_t debugger_add_breakpoint(Vm *vm, String *url, LineAndColumn place, String *condition)
{
    Debugger *debugger = vm->debugger;
    Breakpoint *breakpoint = HEAP_NEW(Breakpoint);
    *breakpoint = (Breakpoint) { .url = url, .condition = condition, .wanted = place };
    ScriptList scripts = { 0 };
    TRY(scripts_list(vm, &scripts));
    for (uint32_t index = 0; index < scripts.count; index++)
        TRY(place_in_script(vm, breakpoint, scripts.items[index]));
    TRY(heap_vector_push(vm, &debugger->breakpoints, breakpoint));
    return breakpoint->id = ++debugger->last_breakpoint_id;
}

// The index of the first whose id is at least this.
static uint32_t find_index(const Debugger *debugger, uint32_t id)
{
    uint32_t low = 0, high = debugger->breakpoints.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (debugger->breakpoints.items[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Breakpoint *debugger_find_breakpoint(const Debugger *debugger, uint32_t id)
{
    uint32_t index = find_index(debugger, id);
    return index < debugger->breakpoints.count && debugger->breakpoints.items[index]->id == id
        ? debugger->breakpoints.items[index]
        : NULL;
}

// The first breakpoint at the place whose id is above this one; or NULL.
static const Breakpoint *find_next_at(const Debugger *debugger, Placement place, uint32_t id)
{
    for (uint32_t index = find_index(debugger, id + 1); index < debugger->breakpoints.count;
         index++) {
        const Breakpoint *breakpoint = debugger->breakpoints.items[index];
        for (uint32_t each = 0; each < breakpoint->placements.count; each++) {
            Placement placement = breakpoint->placements.items[each];
            if (placement.notes == place.notes && placement.position == place.position)
                return breakpoint;
        }
    }
    return NULL;
}

bool debugger_remove_breakpoint(Vm *vm, uint32_t id)
{
    Debugger *debugger = vm->debugger;
    const Breakpoint *removed = debugger_find_breakpoint(debugger, id);
    if (!removed)
        return false;
    Breakpoint **items = debugger->breakpoints.items;
    for (uint32_t index = find_index(debugger, id) + 1; index < debugger->breakpoints.count;
         index++)
        HEAP_SET(items[index - 1], items[index]);
    items[--debugger->breakpoints.count] = NULL;
    for (uint32_t index = 0; index < removed->placements.count; index++) {
        Placement placement = removed->placements.items[index];
        set_marks(placement, find_next_at(debugger, placement, 0));
    }
    return true;
}

// A condition can reach the host, which may change the breakpoints or detach.
uint32_t debugger_test_breakpoints(Vm *vm, Frame *frame, Placement place)
{
    const Debugger *debugger = vm->debugger;
    for (const Breakpoint *breakpoint = find_next_at(debugger, place, 0);
         breakpoint && vm->debugger == debugger;
         breakpoint = find_next_at(debugger, place, breakpoint->id)) {
        Value answer = breakpoint->condition ? debugger_evaluate(vm, frame, breakpoint->condition)
                                             : VALUE_TRUE;
        if (vm_catch(vm) || vm->is_terminating || to_boolean(answer))
            return breakpoint->id;
    }
    return 0;
}
