// Takes a compilation through its stages, on this thread or partly on the compiler's.
//
// The builder sets its watchpoints as it goes. So what the script changes while the other stages
// run invalidates the code, which is then never installed.
#include "jit/optimizing/compiler.h"

#include "jit/optimizing/running/routines.h"
#include "jit/optimizing/stages.h"
#include "runtime/heap/quota.h"
#include "support/background.h"
#include "support/os/clock.h"
#include "support/os/cpu.h"

// The work allowed grows with the function, and so does the time.
enum { BASE_WORK = 1 << 21, WORK_PER_WORD = 600 };

// In nodes. A small graph is finished as soon as another thread could wake, and a script that has
// compiled little is not worth a thread.
enum { SMALLEST_BACKGROUND_GRAPH = 150, NODES_BEFORE_BACKGROUND = 3000 };

// How long a hot function waits for the compiler's thread to begin on it.
#define PATIENCE_MILLISECONDS 2.0

typedef struct Compilation {
    struct Compilation *next;
    BackgroundTask task;
    Graph graph; // Only its function keeps the result alive.
    const Instruction *hot_instruction;
    double submitted_at, milliseconds;
    bool is_emitted;
    bool is_orphaned; // The function has died.
} Compilation;

static void release(Compilation *compilation)
{
    Graph *graph = &compilation->graph;
    code_map_end(&graph->map);
    masm_release(&graph->masm);
    arena_release(&graph->arena);
    free(graph->maps);
    free(compilation);
}

static void finish_stages(BackgroundTask *task)
{
    Compilation *compilation = CONTAINER_OF(task, Compilation, task);
    Graph *graph = &compilation->graph;
    double start = monotonic_milliseconds();
    compilation->is_emitted = stages_finish(graph);
    compilation->milliseconds += monotonic_milliseconds() - start;
    // A listing names the inlined calls, which are in the arena.
    if (!graph->map.is_wanted)
        arena_release(&graph->arena);
}

static bool link_code(Vm *vm, Compilation *compilation)
{
    Graph *graph = &compilation->graph;
    StackMaps *maps = graph->maps;
    graph->map.start_time = monotonic_milliseconds() - compilation->milliseconds;
    graph->failure_reason = "there is no room for its code";
    if (!masm_write(&graph->masm, &maps->machine))
        return false;
    graph->maps = NULL;
    if (!optimized_code_adopt(vm, graph->result, maps))
        return false;
    graph->result->start = masm_label_address(&graph->masm, graph->start);
    graph->map.names = graph->routines;
    graph->map.name_count = ROUTINE_COUNT;
    vm->hot_instruction = compilation->hot_instruction;
    code_map_announce(&graph->map,
        (CodeAnnouncement) {
            .tier = TIER_OPTIMIZED, .code = graph->code, .machine = maps->machine });
    return true;
}

static void conclude(Vm *vm, Compilation *compilation)
{
    const Graph *graph = &compilation->graph;
    // The collector does not look in the Compilation, and linking allocates.
    OptimizedCode *volatile result = graph->result;
    Optimizations *optimizations = graph->code->optimizations;
    optimizations->pending = NULL;
    bool is_outdated = result->is_invalid && compilation->submitted_at;
    bool is_linked = compilation->is_emitted && !is_outdated && link_code(vm, compilation);
    // Running out of memory here is not the script's concern.
    vm_catch(vm);
    if (is_linked) {
        optimized_code_install(vm, result);
    } else if (is_outdated) {
        optimized_code_note_outdated(vm, result);
    } else if (!vm->is_terminating) {
        optimizations->is_refused = true;
        code_announce_change(
            vm, result->code, TIER_OPTIMIZED, TIER_CHANGE_REFUSED, graph->failure_reason, NULL);
    }
    release(compilation);
}

// A memory limit has to see the working memory, and these tools the work.
static bool suits_background(const Vm *vm, const Graph *graph)
{
    const Options *options = &vm->options;
    if (!options->use_concurrent_jit || options->dump_graph || vm->sampler || quota_limit(vm))
        return false;
    return options->force_concurrent_jit
        || (!options->force_eager_compilation && graph->node_count >= SMALLEST_BACKGROUND_GRAPH
            && vm->optimizer->node_total >= NODES_BEFORE_BACKGROUND && cpu_count() > 1);
}

static bool submit(Vm *vm, Compilation *compilation)
{
    Graph *graph = &compilation->graph;
    graph->vm = NULL;
    graph->arena.supervisor = NULL;
    compilation->task.run = finish_stages;
    if (!background_submit(&compilation->task))
        return false;
    heap_tenure(vm, graph->result);
    HEAP_SET(graph->code->optimizations->pending, graph->result);
    compilation->submitted_at = monotonic_milliseconds();
    compilation->next = vm->optimizer->pending;
    vm->optimizer->pending = compilation;
    return true;
}

static void cancel_where(Vm *vm, bool only_orphans)
{
    for (Compilation **link = &vm->optimizer->pending, *each; (each = *link);) {
        if (only_orphans && !each->is_orphaned) {
            link = &each->next;
            continue;
        }
        *link = each->next;
        background_withdraw(&each->task);
        if (!each->is_orphaned)
            each->graph.code->optimizations->pending = NULL;
        release(each);
    }
}

void compilations_cancel(Vm *vm)
{
    if (vm->optimizer)
        cancel_where(vm, false);
}

static void cancel_orphans(Vm *vm)
{
    cancel_where(vm, true);
}

static void find_orphans(void *state)
{
    for (Compilation *each = ((Optimizer *)state)->pending; each; each = each->next)
        each->is_orphaned = each->is_orphaned || !heap_is_marked(each->graph.result);
}

static bool start_optimizer(Vm *vm)
{
    static const SubsystemMethods methods = {
        .sweep = find_orphans, .after_collection = cancel_orphans, .stop = compilations_cancel
    };
    Optimizer *optimizer = HEAP_NEW(Optimizer);
    if (routines_make(vm, optimizer->routines))
        subsystem_attach(vm, SUBSYSTEM_optimizer, &methods, optimizer);
    return vm->optimizer;
}

void optimizer_compile(Vm *vm, Code *code, Instruction *entry_point, const Frame *frame)
{
    if (vm->is_compiling || code->optimizations->pending || stack_is_exhausted(vm->stack_limit)
        || !(vm->optimizer || start_optimizer(vm)))
        return;
    OptimizedCode *volatile result = HEAP_NEW(OptimizedCode);
    *result = (OptimizedCode) {
        .code = code, .entry_point = entry_point, .watcher.kind = WATCHER_CODE
    };
    Compilation *compilation = malloc(sizeof(Compilation));
    if (!compilation)
        return;
    *compilation = (Compilation) { .hot_instruction = vm->hot_instruction,
        .graph = {
            .vm = vm,
            .code = code,
            .entry = entry_point,
            .result = result,
            .arena = { .supervisor = &vm->supervisor },
            .work_left = BASE_WORK + (int64_t)WORK_PER_WORD * code->tables->word_count,
        } };
    Graph *graph = &compilation->graph;
    memcpy(graph->routines, vm->optimizer->routines, sizeof(graph->routines));
    masm_init(&graph->masm, &vm->code_allocator);
    code_map_begin(&graph->map, vm, &graph->masm);
    vm->is_compiling = true;
    double start = monotonic_milliseconds();
    bool is_built = stages_build(graph, frame);
    compilation->milliseconds = monotonic_milliseconds() - start;
    vm->optimizer->node_total += graph->node_count;
    if (!is_built || !frame || !suits_background(vm, graph) || !submit(vm, compilation)) {
        if (is_built)
            finish_stages(&compilation->task);
        conclude(vm, compilation);
    }
    vm->is_compiling = false;
}

// Returns false if it is still the other thread's.
static bool take_back(Compilation *compilation, bool waits)
{
    BackgroundTask *task = &compilation->task;
    if (background_is_done(task))
        return true;
    if (!waits && monotonic_milliseconds() < compilation->submitted_at + PATIENCE_MILLISECONDS)
        return false;
    if (!(waits ? background_withdraw : background_try_withdraw)(task))
        return waits;
    finish_stages(task);
    return true;
}

static void conclude_pending(Vm *vm, bool waits)
{
    if (!vm->optimizer || vm->is_compiling || stack_is_exhausted(vm->stack_limit))
        return;
    vm->is_compiling = true;
    // Linking may reach a host that changes the list, so each search starts from its head.
    for (Compilation **link = &vm->optimizer->pending, *each; (each = *link);) {
        if (each->is_orphaned || !take_back(each, waits)) {
            link = &each->next;
            continue;
        }
        *link = each->next;
        conclude(vm, each);
        link = &vm->optimizer->pending;
    }
    vm->is_compiling = false;
}

void compilations_collect(Vm *vm)
{
    conclude_pending(vm, false);
}

void compilations_finish(Vm *vm)
{
    conclude_pending(vm, true);
}
