// What an iterator_next instruction records of the records that it steps.
#pragma once

#include "runtime/caches/cache.h"
#include "runtime/execution/profile.h"

// The records, other than an array's, that optimized code can step.
typedef enum StepForm {
    STEP_FORM_NONE,
    STEP_FORM_STRING,
    STEP_FORM_TYPED_ARRAY, // Its detail is the CellType.
    STEP_FORM_ARRAY_ITERATOR, // The detail of these three is the IterationKind.
    STEP_FORM_MAP_ITERATOR,
    STEP_FORM_SET_ITERATOR,
    STEP_FORM_GENERATOR,
} StepForm;

// A profile has the first form that was seen. PROFILE_UNUSUAL stands for any other record.
enum {
    STEPPED_ARRAY = 2, // The interpreter alone notes this. So does the slow path of for_in_next.
    STEPPED_WIDE = 4, // A character past Latin-1, or a number that is not an int32.
    STEP_FORM_SHIFT = 3,
    STEP_DETAIL_SHIFT = 6,
    STEP_FORM_AND_DETAIL = 0xFF << STEP_FORM_SHIFT,
};
_Static_assert(CELL_TYPE_COUNT << STEP_DETAIL_SHIFT <= STEP_FORM_AND_DETAIL, "the detail fits");

static inline StepForm profile_step_form(unsigned profile)
{
    return (profile & ((1 << STEP_DETAIL_SHIFT) - 1)) >> STEP_FORM_SHIFT;
}

static inline unsigned profile_step_detail(unsigned profile)
{
    return (profile & STEP_FORM_AND_DETAIL) >> STEP_DETAIL_SHIFT;
}

// For the forms that have an iterator object, the instruction's site holds one of these.
typedef struct SeenIterator {
    Value next;
    const ObjectClass *object_class;
    Code *code; // Of a generator.
} SeenIterator;

static inline SeenIterator **site_seen_iterator(PropertyCache *site)
{
    return (SeenIterator **)&site->first.entry.holder;
}

// For jump_unless_closure.
enum { SAW_CLOSURE = 1, SAW_NO_CLOSURE = 2 };
