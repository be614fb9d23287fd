// Takes a compilation through its stages, on this thread or partly on the compiler's.
//
// The builder sets its watchpoints as it goes. So what the script changes while the other stages
// run invalidates the code, which is then never installed.
#include "jit/optimizing/compiler.h"

#include "jit/optimizing/running/routines.h"
#include "jit/optimizing/script_graph.h"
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
    ScriptGraph script; // Only its function keeps the result alive.
    const Instruction *hot_instruction;
    double submitted_at, milliseconds;
    bool is_emitted;
    bool is_orphaned; // The function has died.
} Compilation;

static void release(Compilation *compilation)
{
    ScriptGraph *script = &compilation->script;
    code_map_end(&script->map);
    masm_release(&script->graph.masm);
    arena_release(&script->graph.arena);
    free(script->maps);
    free(compilation);
}

// This reads the heap, so it runs on the VM's thread.
static bool try_to_build(ScriptGraph *script, const Frame *frame)
{
    if (setjmp(script->graph.failure))
        return false;
    script_graph_build(script, frame);
    graph_find_order(&script->graph);
    script_language.end_stage(&script->graph, "building");
    return true;
}

static bool try_to_emit(ScriptGraph *script)
{
    if (setjmp(script->graph.failure))
        return false;
    graph_optimize(&script->graph);
    script_graph_emit(script);
    return true;
}

static void finish_stages(BackgroundTask *task)
{
    Compilation *compilation = CONTAINER_OF(task, Compilation, task);
    ScriptGraph *script = &compilation->script;
    double start = monotonic_milliseconds();
    compilation->is_emitted = try_to_emit(script);
    compilation->milliseconds += monotonic_milliseconds() - start;
    // A listing names the inlined calls, which are in the arena.
    if (!script->map.is_wanted)
        arena_release(&script->graph.arena);
}

static bool link_code(Vm *vm, Compilation *compilation)
{
    ScriptGraph *script = &compilation->script;
    StackMaps *maps = script->maps;
    script->map.start_time = monotonic_milliseconds() - compilation->milliseconds;
    script->graph.failure_reason = "there is no room for its code";
    if (!masm_write(&script->graph.masm, &maps->machine))
        return false;
    script->maps = NULL;
    if (!optimized_code_adopt(vm, script->result, maps))
        return false;
    script->result->start = masm_label_address(&script->graph.masm, script->start);
    script->map.names = script->routines;
    script->map.name_count = ROUTINE_COUNT;
    vm->hot_instruction = compilation->hot_instruction;
    code_map_announce(&script->map,
        (CodeAnnouncement) {
            .tier = TIER_OPTIMIZED, .code = script->code, .machine = maps->machine });
    return true;
}

static void conclude(Vm *vm, Compilation *compilation)
{
    const ScriptGraph *script = &compilation->script;
    // The collector does not look in the Compilation, and linking allocates.
    OptimizedCode *volatile result = script->result;
    Optimizations *optimizations = script->code->optimizations;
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
        code_announce_change(vm, result->code, TIER_OPTIMIZED, TIER_CHANGE_REFUSED,
            script->graph.failure_reason, NULL);
    }
    release(compilation);
}

// A memory limit has to see the working memory, and these tools the work.
static bool suits_background(const Vm *vm, const ScriptGraph *script)
{
    const Options *options = &vm->options;
    if (!options->use_concurrent_jit || options->dump_graph || vm->sampler || quota_limit(vm))
        return false;
    return options->force_concurrent_jit
        || (!options->force_eager_compilation
            && script->graph.node_count >= SMALLEST_BACKGROUND_GRAPH
            && vm->optimizer->node_total >= NODES_BEFORE_BACKGROUND && cpu_count() > 1);
}

static bool submit(Vm *vm, Compilation *compilation)
{
    ScriptGraph *script = &compilation->script;
    script->vm = NULL;
    script->graph.arena.supervisor = NULL;
    compilation->task.run = finish_stages;
    if (!background_submit(&compilation->task))
        return false;
    heap_tenure(vm, script->result);
    HEAP_SET(script->code->optimizations->pending, script->result);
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
            each->script.code->optimizations->pending = NULL;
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
        each->is_orphaned = each->is_orphaned || !heap_is_marked(each->script.result);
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
        .script = {
            .graph = { .language = &script_language,
                .arena = { .supervisor = &vm->supervisor },
                .work_left = BASE_WORK + (int64_t)WORK_PER_WORD * code->tables->word_count },
            .vm = vm,
            .code = code,
            .entry = entry_point,
            .result = result,
        } };
    ScriptGraph *script = &compilation->script;
    memcpy(script->routines, vm->optimizer->routines, sizeof(script->routines));
    masm_init(&script->graph.masm, &vm->code_allocator);
    code_map_begin(&script->map, vm, &script->graph.masm);
    vm->is_compiling = true;
    double start = monotonic_milliseconds();
    bool is_built = try_to_build(script, frame);
    compilation->milliseconds = monotonic_milliseconds() - start;
    vm->optimizer->node_total += script->graph.node_count;
    if (!is_built || !frame || !suits_background(vm, script) || !submit(vm, compilation)) {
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
