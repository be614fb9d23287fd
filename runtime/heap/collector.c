// Sets up Boehm GC, and does each VM's share of a collection.
#include "runtime/heap/collector.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/ephemeron_table.h"
#include "runtime/vm.h"
#include "support/os/pages.h"
#include "support/os/process.h"
#include "support/os/signals.h"
#include "support/os/stack.h"
#include "support/os/threads.h"

enum {
    INITIAL_HEAP_SIZE = 4 << 20, // Untouched until used. A short script then never collects.
    MIN_BYTES_BETWEEN_COLLECTIONS = 8 << 20,
    // Left for the C library, the collector, signal handlers, and making the RangeError.
    STACK_MARGIN = 64 << 10,
    MAX_STACK_USE = 64 << 20,
};

static struct {
    Once once;
    ThreadExitHook on_thread_exit;
    int cell_kind;
    bool is_running; // Atomic.
    Vm *vms; // Changed under the allocation lock.
    GC_push_other_roots_proc outer_push_roots;
    GC_on_collection_event_proc outer_on_event;
} collector;

static _Thread_local uintptr_t thread_stack_limit;
static _Thread_local void *thread_stack_base;

static void push_register_files(void)
{
    if (collector.outer_push_roots)
        collector.outer_push_roots();
    for (Vm *vm = collector.vms; vm; vm = vm->heap.next_vm)
        GC_push_all_eager(vm->registers, vm->high_water);
}

// Nothing traces a list of pointer-free blocks.
static void mark_free_bytes(const Heap *heap)
{
    for (size_t size_class = 0; size_class < HEAP_SIZE_CLASS_COUNT; size_class++) {
        for (FreeBlock *block = heap->free_bytes[size_class]; block; block = block->next)
            GC_set_mark_bit(block);
    }
}

static void on_collection_event(GC_EventType event)
{
    if (collector.outer_on_event)
        collector.outer_on_event(event);
    if (event == GC_EVENT_START || event == GC_EVENT_END)
        __atomic_store_n(&collector.is_running, event == GC_EVENT_START, __ATOMIC_RELAXED);
    if (event != GC_EVENT_MARK_END)
        return;
    for (Vm *vm = collector.vms; vm; vm = vm->heap.next_vm)
        ephemerons_mark(&vm->heap);
    for (Vm *vm = collector.vms; vm; vm = vm->heap.next_vm) {
        mark_free_bytes(&vm->heap);
        weak_lists_sweep(vm);
        subsystems_sweep(vm);
        weak_lists_keep_unfinalized(vm);
        vm->heap.external_bytes = 0;
        vm_request_interrupt(vm, INTERRUPT_COLLECTED);
    }
}

static void unregister_thread(void *unused)
{
    GC_unregister_my_thread();
    thread_stack_limit = 0;
}

static void start_collector(void)
{
    thread_exit_hook_init(&collector.on_thread_exit, unregister_thread);
    // Plugins may each hold a copy of the engine, and start it at once.
    process_lock();
    if (!GC_is_init_called()) {
        GC_set_all_interior_pointers(0);
        GC_set_handle_fork(1);
        GC_set_markers_count(2);
        GC_set_dont_precollect(1);
        GC_set_warn_proc(GC_ignore_warn_proc);
        // Left to find the stack itself, the collector would abort where there is no /proc.
        GC_set_stackbottom(NULL, &(struct GC_stack_base) { .mem_base = thread_stack_base });
        // On i386 the collector asks for the lowest addresses, where every small integer would
        // look like a pointer. Refused once, it goes on from wherever the system put it.
        void *lowest_page = sizeof(void *) < sizeof(Value) ? pages_hold_lowest() : NULL;
        GC_INIT();
        GC_expand_hp(INITIAL_HEAP_SIZE);
        pages_free(lowest_page, page_size());
        GC_set_min_bytes_allocd(MIN_BYTES_BETWEEN_COLLECTIONS);
        GC_set_free_space_divisor(2);
        GC_set_max_retries(1);
        thread_exit_hook_arm(&collector.on_thread_exit);
    }
    GC_allow_register_threads();
    collector.cell_kind = (int)GC_new_kind(GC_new_free_list(), GC_DS_LENGTH, 1, 1);
    collector.outer_on_event = GC_get_on_collection_event();
    GC_set_on_collection_event(on_collection_event);
    heap_lock();
    collector.outer_push_roots = GC_get_push_other_roots();
    GC_set_push_other_roots(push_register_files);
    heap_unlock();
    process_unlock();
}

static void register_thread(void *stack_base)
{
    signal_unblock(GC_get_suspend_signal());
    signal_unblock(GC_get_thr_restart_signal());
    if (GC_register_my_thread(&(struct GC_stack_base) { .mem_base = stack_base }) == GC_SUCCESS)
        thread_exit_hook_arm(&collector.on_thread_exit);
}

uintptr_t collector_enter_thread(void)
{
    if (LIKELY(thread_stack_limit))
        return thread_stack_limit;
    StackBounds stack;
    if (!stack_bounds_find(&stack))
        return 0;
    thread_stack_base = stack.base;
    once_run(&collector.once, start_collector);
    if (!GC_thread_is_registered())
        register_thread(stack.base);
    thread_stack_limit = (uintptr_t)stack.base - MIN(stack.size, MAX_STACK_USE) + STACK_MARGIN;
    return thread_stack_limit;
}

void *collector_stack_base(void)
{
    return thread_stack_base;
}

void collector_suspend(void)
{
    GC_disable();
}

void collector_resume(void)
{
    GC_enable();
}

CollectorStatistics collector_statistics(void)
{
    return (CollectorStatistics) { GC_get_heap_size(), GC_get_gc_no() };
}

int collector_cell_kind(void)
{
    return collector.cell_kind;
}

void *collector_collect_and_allocate(size_t size, int kind)
{
    GC_gcollect();
    return GC_generic_malloc(size, kind);
}

Vm *collector_add_vm(void)
{
    Vm *vm = GC_malloc_uncollectable(sizeof(Vm));
    if (!vm) {
        GC_gcollect();
        vm = GC_malloc_uncollectable(sizeof(Vm));
    }
    if (!vm)
        return NULL;
    heap_lock();
    vm->heap.next_vm = collector.vms;
    collector.vms = vm;
    heap_unlock();
    return vm;
}

void collector_remove_vm(Vm *vm)
{
    heap_lock();
    Vm **link = &collector.vms;
    while (*link != vm)
        link = &(*link)->heap.next_vm;
    *link = vm->heap.next_vm;
    heap_unlock();
}

bool collector_is_running(void)
{
    return __atomic_load_n(&collector.is_running, __ATOMIC_RELAXED);
}

bool collector_has_block(const void *address, size_t size)
{
    size_t block_size;
    return address && GC_base((void *)address) == address
        && GC_get_kind_and_size(address, &block_size) == collector.cell_kind && block_size >= size;
}

bool collector_is_marked_inside(const void *address)
{
    return GC_is_marked(GC_base((void *)address));
}

bool heap_is_marked(const void *cell)
{
    return !GC_is_heap_ptr(cell) || GC_is_marked(cell);
}

void heap_lock(void)
{
    GC_alloc_lock();
}

void heap_unlock(void)
{
    GC_alloc_unlock();
}
