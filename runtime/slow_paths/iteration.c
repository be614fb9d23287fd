// Slow paths that step through iterators and keys, and note what kind they were.
#include "runtime/operations/iteration.h"

#include "runtime/execution/iteration_profile.h"
#include "runtime/execution/saved_frame.h"
#include "runtime/operations/for_in.h"
#include "runtime/slow_paths/slow_paths.h"

SLOW_PATH(iterator_open)
{
    IteratorRecord *record = (IteratorRecord *)REGISTERS(a);
    TRY(iterator_open(vm, record, OPERAND(b)));
    if (!iterator_is_of_array(record))
        pc->profile |= PROFILE_UNUSUAL;
    return true;
}

SLOW_PATH(jump_unless_closure)
{
    bool is_closure = value_has_class(OPERAND(b), &closure_class);
    pc->profile |= is_closure ? SAW_CLOSURE : SAW_NO_CLOSURE;
    return !is_closure;
}

static void note_form(Instruction *pc, StepForm form, unsigned detail)
{
    unsigned bits = form << STEP_FORM_SHIFT | detail << STEP_DETAIL_SHIFT;
    unsigned earlier = pc->profile & STEP_FORM_AND_DETAIL;
    pc->profile |= form && (!earlier || earlier == bits) ? bits : PROFILE_UNUSUAL;
}

static void profile_indexed_step(Instruction *pc, CellType type, Value item)
{
    if (type == CELL_ARRAY) {
        pc->profile |= STEPPED_ARRAY;
    } else if (type == CELL_STRING) {
        note_form(pc, STEP_FORM_STRING, 0);
        bool is_wide = item && value_is_string(item) && string_text(value_as_string(item)).is_wide;
        pc->profile |= is_wide ? STEPPED_WIDE : 0;
    } else {
        note_form(pc, type <= CELL_float64_array ? STEP_FORM_TYPED_ARRAY : STEP_FORM_NONE, type);
        pc->profile |= value_is_double(item) ? STEPPED_WIDE : 0;
    }
}

static StepForm form_of_iterator(Vm *vm, IteratorRecord record)
{
    IteratorStep step;
    if (!iterator_find_step(vm, record.next, &step))
        return STEP_FORM_NONE;
    switch (step) {
    case ITERATOR_STEP_array: {
        const Object *source = ((SourceIterator *)value_as_cell(record.iterator))->source;
        return !source || cell_type(source) == CELL_ARRAY ? STEP_FORM_ARRAY_ITERATOR
                                                          : STEP_FORM_NONE;
    }
    case ITERATOR_STEP_map:
        return STEP_FORM_MAP_ITERATOR;
    case ITERATOR_STEP_set:
        return STEP_FORM_SET_ITERATOR;
    case ITERATOR_STEP_generator:
        return STEP_FORM_GENERATOR;
    default:
        return STEP_FORM_NONE;
    }
}

// The step has succeeded, so the iterator is of the class that its `next` takes.
static void profile_iterator_step(Vm *vm, Frame *frame, Instruction *pc, IteratorRecord record)
{
    StepForm form = form_of_iterator(vm, record);
    const Object *iterator = value_as_object(record.iterator);
    SeenIterator now = { record.next, iterator->structure->object_class,
        form == STEP_FORM_GENERATOR ? ((const Coroutine *)iterator)->function->code : NULL };
    SeenIterator **seen = site_seen_iterator(SITE(d));
    if (form && !*seen) {
        SeenIterator *first = HEAP_NEW(SeenIterator);
        *first = now;
        HEAP_SET(*seen, first);
    }
    if (!form || (*seen)->next != now.next || (*seen)->code != now.code)
        pc->profile |= PROFILE_UNUSUAL;
    else
        note_form(pc, form, now.code ? 0 : ((const SourceIterator *)iterator)->kind);
}

// Then the step needs no search, and the profile has nothing to learn.
static bool is_seen_generator(const SeenIterator *seen, const IteratorRecord *record)
{
    return seen && seen->code && seen->next == record->next
        && value_has_class(record->iterator, seen->object_class)
        && ((const Coroutine *)value_as_cell(record->iterator))->function->code == seen->code;
}

SLOW_PATH(iterator_next)
{
    IteratorRecord *record = (IteratorRecord *)REGISTERS(b);
    if (!(pc->flags & FLAG_QUIET) && is_seen_generator(*site_seen_iterator(SITE(d)), record)) {
        Value yielded = step_builtin_iterator(vm, ITERATOR_STEP_generator, record->iterator);
        if (!yielded)
            *record = FINISHED_ITERATOR;
        return vm_has_exception(vm) ? VALUE_THROWN : step_or_jump(frame, pc, yielded);
    }
    IteratorRecord before = *record;
    Value item = !(pc->flags & FLAG_QUIET) ? iterator_step(vm, record)
        : iterator_skip(vm, record)        ? VALUE_UNDEFINED
                                           : VALUE_EMPTY;
    if (vm_has_exception(vm))
        return VALUE_THROWN;
    bool is_done = step_or_jump(frame, pc, item);
    if (value_is_int32(before.next))
        profile_indexed_step(pc, cell_type(value_as_cell(before.iterator)), item);
    else if (!iterator_is_finished(&before) && !(pc->profile & PROFILE_UNUSUAL))
        profile_iterator_step(vm, frame, pc, before);
    return is_done;
}

SLOW_PATH(iterator_close)
{
    IteratorRecord *record = (IteratorRecord *)REGISTERS(a);
    if (value_is_int32(record->next) ? value_is_string(record->iterator)
                                     : !iterator_is_finished(record))
        pc->profile |= PROFILE_UNUSUAL;
    if (!iterator_close(vm, record) && (pc->flags & FLAG_QUIET))
        vm_catch(vm);
    return 0;
}

SLOW_PATH(for_in_open)
{
    return for_in_open(vm, (ForInRecord *)REGISTERS(a), OPERAND(b));
}

SLOW_PATH(for_in_next)
{
    if (cell_type(value_as_cell(*REGISTERS(b))) == CELL_ARRAY)
        pc->profile |= STEPPED_ARRAY;
    return step_or_jump(frame, pc, for_in_next(vm, (ForInRecord *)REGISTERS(b)));
}
