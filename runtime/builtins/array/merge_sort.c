// A natural merge sort: it finds ordered runs, lengthens short ones by insertion, and merges them.
#include "runtime/builtins/array/merge_sort.h"

#include "runtime/builtins/array/array_like.h"
#include "runtime/vm.h"

#include <string.h>

// Each pending run is more than twice as long as the next, which bounds their number.
enum { MIN_RUN_LENGTH = 16, MAX_PENDING_RUNS = 34 };

typedef struct Sorter {
    Precedes precedes;
    const void *context;
    Value *scratch;
    uint32_t scratch_capacity;
} Sorter;

static ALWAYS_INLINE bool sorter_precedes(Vm *vm, const Sorter *sorter, Value later, Value earlier)
{
    return vm_poll(vm) && sorter->precedes(vm, later, earlier, sorter->context);
}

void values_reverse(Vm *vm, Value *values, uint32_t count)
{
    for (uint32_t index = 0; index < count / 2; index++) {
        Value value = values[index];
        values[index] = values[count - 1 - index];
        values[count - 1 - index] = value;
    }
    heap_write_barrier_range(vm, values, count * sizeof(Value));
}

// Where a later value belongs among sorted ones: after all that equal it.
static uint32_t find_place(
    Vm *vm, const Sorter *sorter, const Value *sorted, uint32_t count, Value value)
{
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        // By masks, here and in merging, since a branch on the answer could not be predicted.
        uint32_t is_before = -(uint32_t)TRY(sorter_precedes(vm, sorter, value, sorted[middle]));
        high ^= (high ^ middle) & is_before;
        low ^= (low ^ (middle + 1)) & ~is_before;
    }
    return low;
}

// Sorts some of the first values, and returns their number.
static uint32_t make_run(Vm *vm, const Sorter *sorter, Value *values, uint32_t count)
{
    if (count < 2)
        return count;
    // Only a strict descent can be reversed without disturbing equal values.
    bool descends = TRY(sorter_precedes(vm, sorter, values[1], values[0]));
    uint32_t length = 2;
    while (length < count
        && TRY(sorter_precedes(vm, sorter, values[length], values[length - 1])) == descends)
        length++;
    if (descends)
        values_reverse(vm, values, length);
    for (; length < MIN(count, MIN_RUN_LENGTH); length++) {
        Value value = values[length];
        uint32_t place = TRY(find_place(vm, sorter, values, length, value));
        values_move(vm, values + place + 1, values + place, length - place);
        element_write(vm, &values[place], value);
    }
    return length;
}

// Merges the run that ends at `right` with the one that starts there.
static bool merge_runs(Vm *vm, Sorter *sorter, Value *left, Value *right, const Value *end)
{
    if (!TRY(sorter_precedes(vm, sorter, right[0], right[-1])))
        return true;
    Value *output = left + TRY(find_place(vm, sorter, left, (uint32_t)(right - left) - 1, *right));
    uint32_t count = (uint32_t)(right - output);
    if (count > sorter->scratch_capacity) {
        sorter->scratch = TRY(heap_try_allocate(vm, (uint64_t)(end - left) * sizeof(Value)));
        sorter->scratch_capacity = (uint32_t)(end - left);
    }
    values_move(vm, sorter->scratch, output, count);
    const Value *saved = sorter->scratch, *saved_end = saved + count;
    element_write(vm, output++, *right++);
    while (saved < saved_end && right < end) {
        Value later = *right, earlier = *saved;
        size_t takes_later = TRY(sorter_precedes(vm, sorter, later, earlier));
        HEAP_SET(*output, earlier ^ ((earlier ^ later) & -(Value)takes_later));
        output++;
        right += takes_later;
        saved += !takes_later;
    }
    values_move(vm, output, saved, (size_t)(saved_end - saved));
    return true;
}

bool values_sort(Vm *vm, Value *values, uint32_t count, Precedes precedes, const void *context)
{
    Sorter sorter = { .precedes = precedes, .context = context };
    uint32_t starts[MAX_PENDING_RUNS], pending = 0;
    for (uint32_t end = 0; end < count;) {
        starts[pending++] = end;
        end += TRY(make_run(vm, &sorter, values + end, count - end));
        for (; pending > 1; pending--) {
            uint32_t left = starts[pending - 2], right = starts[pending - 1];
            if (end < count && (right - left) / 2 > end - right)
                break;
            TRY(merge_runs(vm, &sorter, values + left, values + right, values + end));
        }
    }
    return true;
}
