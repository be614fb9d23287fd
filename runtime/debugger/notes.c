// Keeps the DebugInfo of the functions that the debugger has had to look at.
#include "runtime/debugger/debugger.h"

// Where the function's notes are, or belong.
static uint32_t find_place(const Debugger *debugger, const FunctionInfo *function)
{
    uint32_t low = 0, high = debugger->notes.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if ((uintptr_t)debugger->notes.items[middle]->function < (uintptr_t)function)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

FunctionNotes *debugger_find_notes(const Debugger *debugger, const FunctionInfo *function)
{
    uint32_t place = find_place(debugger, function);
    return place < debugger->notes.count && debugger->notes.items[place]->function == function
        ? debugger->notes.items[place]
        : NULL;
}

static void *copy_to_heap(Vm *vm, const void *items, uint64_t size)
{
    return size ? memcpy(TRY(heap_try_allocate_bytes(vm, size)), items, size) : NULL;
}

#define KEEP(array, count) \
    (info->array = TRY(copy_to_heap(vm, info->array, (uint64_t)info->count * sizeof(*info->array))))

static bool keep_info(Vm *vm, FunctionNotes *notes)
{
    DebugInfo *info = &notes->info;
    KEEP(marks, word_count);
    KEEP(locations, location_count);
    KEEP(scopes, scope_count);
    KEEP(variables, variable_count);
    notes->names = TRY(heap_try_allocate(vm, (info->variable_count + 1ull) * sizeof(String *)));
    for (uint32_t index = 0; index < info->variable_count; index++)
        HEAP_SET(
            notes->names[index], key_as_atom(TRY(key_from_text(vm, info->variables[index].name))));
    return true;
}

static bool add_notes(Vm *vm, Debugger *debugger, FunctionNotes *notes)
{
    uint32_t place = find_place(debugger, notes->function);
    TRY(heap_vector_push(vm, &debugger->notes, notes));
    FunctionNotes **items = debugger->notes.items;
    for (uint32_t index = debugger->notes.count - 1; index > place; index--)
        HEAP_SET(items[index], items[index - 1]);
    HEAP_SET(items[place], notes);
    return true;
}

FunctionNotes *debugger_describe(Vm *vm, Script *script, FunctionInfo *function)
{
    Debugger *debugger = vm->debugger;
    FunctionNotes *notes = debugger_find_notes(debugger, function);
    if (notes)
        return notes;
    notes = HEAP_NEW(FunctionNotes);
    notes->function = function;
    notes->script = script;
    // With no supervisor, since polling could let the host in.
    Arena arena = { 0 };
    CompileContext context = script_compile_context(vm, script, &arena);
    bool is_kept = source_unit_describe(&context, script->unit, function, &notes->info)
        && keep_info(vm, notes) && add_notes(vm, debugger, notes);
    arena_release(&arena);
    vm_catch(vm);
    return is_kept ? notes : NULL;
}

uint32_t notes_position(const FunctionNotes *notes, uint32_t word_offset)
{
    const DebugLocation *locations = notes->info.locations;
    uint32_t low = 0, high = notes->info.location_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (locations[middle].word_offset <= word_offset)
            low = middle;
        else
            high = middle;
    }
    return locations[low].position;
}
