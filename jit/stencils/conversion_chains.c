// Makes a chain for each conversion that gets hot, and keeps it for the life of the VM.
#include "jit/stencils/conversion_chains.h"

#include "jit/stencils/stencil.h"
#include "runtime/objects/typed_array.h"
#include "runtime/vm.h"

#include <stdio.h>

// Making a chain takes about as long as converting this many elements without one.
enum { HOT_ELEMENT_COUNT = 16 << 10 };

// An iteration is so short that the loop around it would show.
enum { UNROLLED_ITERATIONS = 4 };

typedef struct ConversionChain {
    Chain chain;
    size_t heat;
    int lane_count;
} ConversionChain;

struct ConversionChains {
    ConversionChain *chains[CONVERSION_RULE_COUNT][ELEMENT_float16][ELEMENT_float16];
    uint32_t compiled_count;
};

typedef struct ConversionState {
    intptr_t end;
    ElementStream from, to;
} ConversionState;

static void compile(Vm *vm, const ElementConversion *conversion, ConversionChain *entry)
{
    const StencilFamily *family = stencil_family_choose(vm);
    Recipe recipe = conversion_recipe(conversion);
    Link links[(MAX_RECIPE_LENGTH + 1) * UNROLLED_ITERATIONS + 1];
    uint32_t count = 0;
    for (int iteration = 1; iteration <= UNROLLED_ITERATIONS; iteration++) {
        for (unsigned index = 0; index < recipe.count; index++) {
            links[count++] = (Link) { recipe.steps[index],
                index ? offsetof(ConversionState, to) : offsetof(ConversionState, from) };
        }
        links[count++] = (Link) { iteration < UNROLLED_ITERATIONS ? STEP_advance : STEP_repeat, 0 };
    }
    links[count++] = (Link) { STEP_finish, 0 };
    entry->heat = 0;
    char name[64];
    snprintf(name, sizeof(name), "%s from %s", typed_array_classes[conversion->to].name,
        typed_array_classes[conversion->from].name);
    if (chain_compile(vm, &entry->chain, name, family->set, links, count, 0)) {
        entry->lane_count = family->lane_count * UNROLLED_ITERATIONS;
        vm->conversion_chains->compiled_count++;
    }
}

uint32_t conversion_chain_count(const Vm *vm)
{
    return vm->conversion_chains ? vm->conversion_chains->compiled_count : 0;
}

static const ConversionChain *find_chain(Vm *vm, const ElementConversion *conversion, size_t count)
{
    ConversionChains *all = SUBSYSTEM_STATE(conversion_chains, NULL);
    ConversionChain **place = &all->chains[conversion->rule][conversion->to][conversion->from];
    ConversionChain *entry = *place ? *place : HEAP_SET(*place, HEAP_NEW(ConversionChain));
    if (!entry->lane_count && !vm->deferral_depth
        && ((entry->heat += count) >= HOT_ELEMENT_COUNT || vm->options.force_eager_compilation))
        compile(vm, conversion, entry);
    return entry->lane_count ? entry : NULL;
}

bool conversion_chain_run(
    Vm *vm, const ElementConversion *conversion, void *to, const void *from, size_t count)
{
    const ConversionChain *entry = find_chain(vm, conversion, count);
    if (!entry || count < (size_t)entry->lane_count)
        return false;
    ConversionState state = { .from.start = (char *)from, .to.start = to };
    intptr_t lanes = entry->lane_count, last = (intptr_t)count - lanes;

    // Converting an element twice does no harm. So whole iterations cover both ends, and those
    // between them can start where the wider elements are aligned.
    size_t to_size = element_size(conversion->to), from_size = element_size(conversion->from);
    uintptr_t wider = (uintptr_t)(to_size >= from_size ? to : from);
    intptr_t first = (intptr_t)(-wider >> __builtin_ctz(MAX(to_size, from_size))) & (lanes - 1);
    if (first)
        chain_run(&entry->chain, &state, 0, 0);
    if (first < last)
        chain_run(&entry->chain, &state, first, last);
    chain_run(&entry->chain, &state, last, 0);
    return true;
}
