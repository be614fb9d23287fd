// Lowers iterator records, and the steps through those that need no iterator object.
#include "jit/optimizing/builder/builder.h"

#include "runtime/builtin_hooks.h"
#include "runtime/builtins/coroutines/kinds.h"
#include "runtime/execution/iteration_profile.h"
#include "runtime/operations/for_in.h"
#include "runtime/operations/iteration.h"
#include "runtime/realm.h"
#include "runtime/strings/flat.h"

static void set_record(Builder *b, int32_t record, Node *array, Node *position)
{
    set_register(b, record, array);
    set_register(b, record + 1, position);
}

// An instruction's slow path notes any record that has no fast path.
static void expect_usual_records(Builder *b)
{
    b->step.may_deopt &= !(b->step.profile & PROFILE_UNUSUAL);
}

// The method, if the object is known to be a generator that inherits a constant one. Or empty.
static Value inherited_by_generator(Builder *b, Node *object, PropertyKey key)
{
    const Structure *known = structure_of(b, object);
    bool is_bare = known && known->prototype && !known->property_count
        && !(known->flags & STRUCTURE_DICTIONARY)
        && (known->object_class == &generator_class
            || known->object_class == &async_generator_class);
    return is_bare ? constant_lookup(b, known->prototype, key) : VALUE_EMPTY;
}

static bool is_known_own_iterator(Builder *b, Node *object, PropertyKey key)
{
    Value method = inherited_by_generator(b, object, key);
    return method && value_is_native(method, builtin_return_this);
}

void lower_get_iterator(Builder *b, Instruction *pc)
{
    PropertyKey key
        = pc->b == RUNTIME_get_iterator ? SYMBOL_KEY(iterator) : SYMBOL_KEY(asyncIterator);
    Node *iterable = operand(b, pc->c);
    if (is_known_own_iterator(b, iterable, key))
        return set_register(b, pc->a, iterable);
    guard_slowly(b, is_type(iterable, TYPE_OF_CELL(CELL_OBJECT)));
    Node *is_iterator = HELPER(probe_is_own_iterator, 0, FORM_BOOLEAN, TYPE_BOOLEAN, b->vm_node,
        iterable, VALUE(key.bits));
    guard_slowly(b, int32s_are(IF_NOT_EQUAL, is_iterator, INT32(0)));
    set_register(b, pc->a, iterable);
}

static void open_object(Builder *b, const Instruction *pc)
{
    Node *iterable = operand(b, pc->b);
    Value next = is_known_own_iterator(b, iterable, SYMBOL_KEY(iterator))
        ? inherited_by_generator(b, iterable, KEY(next))
        : VALUE_EMPTY;
    if (next && value_is_callable(next))
        return set_record(b, pc->a, iterable, VALUE(next));
    int32_t slot = b->activation->base + pc->a;
    guard_slowly(b, is_type(iterable, TYPE_OF_CELL(CELL_OBJECT)));
    Node *is_open = HELPER(probe_iterator_open, 0, FORM_BOOLEAN, TYPE_BOOLEAN, b->vm_node,
        POINTER(b->activation->code->realm), slot_address(b, slot), iterable);
    guard_slowly(b, int32s_are(IF_NOT_EQUAL, is_open, INT32(0)));
    note_effect(b);
    Node *iterator = load_slot(b, slot, TYPE_OF_CELL(CELL_OBJECT));
    set_record(b, pc->a, iterator, load_slot(b, slot + 1, TYPE_OBJECT));
}

LOWER(iterator_open)
{
    if (!assume_untouched_array_iteration(b))
        return call_slow_path(b);
    expect_usual_records(b);
    Node *iterable = operand(b, pc->b);
    Join done = { 0 }, array = { 0 };
    if (b->step.profile & PROFILE_UNUSUAL) {
        branch_to(b, is_type(iterable, TYPE_ARRAY), &array, NULL);
        if (b->block)
            open_object(b, pc);
        jump_to(b, &done, NULL);
        bind_join(b, &array, NULL);
    }
    if (b->block) {
        as_cell(b, iterable, TYPE_CELL);
        guard(b, has_structure(iterable, b->activation->code->realm->array_structure));
        set_record(b, pc->a, iterable, INT32(0));
    }
    bind_join(b, &done, NULL);
}

LOWER(iterator_close)
{
    if (!assume_untouched_array_iteration(b))
        return call_slow_path(b);
    expect_usual_records(b);
    guard(b, is_type(operand(b, pc->a + 1), TYPE_INT32 | TYPE_UNDEFINED));
    Join finished = { 0 };
    branch_to(b, is_type(operand(b, pc->a), TYPE_UNDEFINED), &finished, NULL);
    guard(b, is_type(operand(b, pc->a + 1), TYPE_INT32));
    guard(b, is_not_type(operand(b, pc->a), TYPE_STRING));
    bind_join(b, &finished, NULL);
    set_record(b, pc->a, b->undefined, b->undefined);
}

// Either way is right for any function, so the test need not be exact.
LOWER(jump_unless_closure)
{
    Node *next = operand(b, pc->b);
    if (!(b->step.profile & SAW_CLOSURE))
        return jump_to(b, target_at(b, pc->a), NULL);
    if (b->step.profile == SAW_CLOSURE && b->step.may_deopt && !b->step.deopts) {
        guard(b, is_type(next, TYPE_FUNCTION));
        return;
    }
    branch_to(b, is_not_type(next, TYPE_FUNCTION), target_at(b, pc->a), NULL);
    Node *info
        = load(b, load(b, next, FUNCTION_CODE_FIELD), POINTER_FIELD(Code, info, REGION_CONSTANT));
    branch_to(b, is_same(info, NULL_POINTER), target_at(b, pc->a), NULL);
}

void finish_iteration(Builder *b)
{
    const Instruction *pc = b->step.pc;
    set_record(b, pc->b, b->undefined, b->undefined);
    jump_to(b, target_at(b, pc->a), NULL);
}

// Rather than of a pattern, whose jump stays within any loop.
static bool is_step_of_loop(const Builder *b, const Instruction *pc)
{
    uint32_t offset = code_offset_of(b->activation->code, pc);
    const LoopShape *loop = b->activation->loops.innermost[offset];
    return loop && offset + (uint32_t)pc->a > loop->last;
}

// Guards that the record is an indexed one of this type.
static Node *position_in(Builder *b, const Instruction *pc, Types type)
{
    Node *position = operand(b, pc->b + 1);
    guard(b, is_type(position, TYPE_INT32));
    as_cell(b, operand(b, pc->b), type);
    return as_int32(b, position);
}

static void finish_unless(Builder *b, Predicate has_more)
{
    Join more = { 0 };
    branch_to(b, has_more, &more, NULL);
    finish_iteration(b);
    bind_join(b, &more, NULL);
}

static void advance(Builder *b, const Instruction *pc, Node *position, Node *item)
{
    set_register(b, pc->b + 1, integer(b, MASM_ADD, position, INT32(1)));
    set_register(b, pc->c, item);
}

static void step_array(Builder *b, const Instruction *pc)
{
    Node *array = operand(b, pc->b), *position = position_in(b, pc, TYPE_ARRAY);
    Predicate has_more = int32s_are(IF_BELOW, position, array_length(b, array));
    // A pattern seldom runs out of elements.
    if (b->step.may_deopt && !b->step.deopts && !is_step_of_loop(b, pc))
        guard(b, has_more);
    else
        finish_unless(b, has_more);
    advance(b, pc, position, present_element(b, array, position));
}

static String *string_of_unit(Vm *vm, Value unit)
{
    return string_from_code_point(vm, (uint32_t)value_as_int32(unit));
}

static Node *string_of_any_character(Builder *b, Node *unit)
{
    enum { SURROGATE_MASK = 0xF800, FIRST_SURROGATE = 0xD800 };
    Join wide = { 0 }, done = { 0 };
    branch_to(b, int32s_are(IF_ABOVE, unit, INT32(UINT8_MAX)), &wide, NULL);
    jump_to(b, &done, string_of_character(b, unit));
    bind_join(b, &wide, NULL);
    guard_slowly(b,
        int32s_are(IF_NOT_EQUAL, integer(b, MASM_AND, unit, INT32(SURROGATE_MASK)),
            INT32(FIRST_SURROGATE)));
    return bind_join(
        b, &done, HELPER(string_of_unit, 0, FORM_TAGGED, TYPE_STRING, b->vm_node, unit));
}

static void step_string(Builder *b, const Instruction *pc)
{
    Node *string = operand(b, pc->b), *position = position_in(b, pc, TYPE_STRING);
    finish_unless(b, int32s_are(IF_BELOW, position, string_length(b, string)));
    Node *unit = load_character(b, string, position);
    if (b->step.profile & STEPPED_WIDE)
        return advance(b, pc, position, string_of_any_character(b, unit));
    guard(b, int32s_are(IF_BELOW, unit, INT32(UINT8_MAX + 1)));
    advance(b, pc, position, string_of_character(b, unit));
}

// False if it is detached or out of bounds, or if another thread has lengthened it.
static bool typed_array_ends_at(TypedArray *array, Value position)
{
    return typed_array_length(array) <= (uint32_t)value_as_int32(position) && array->data;
}

static void step_typed_array(Builder *b, const Instruction *pc, CellType type)
{
    Node *array = operand(b, pc->b), *position = position_in(b, pc, TYPE_OF_CELL(type));
    Join more = { 0 };
    branch_to(b, int32s_are(IF_BELOW, position, load(b, array, TYPED_ARRAY_LENGTH)), &more, NULL);
    Node *has_ended = HELPER(typed_array_ends_at, 0, FORM_BOOLEAN, TYPE_BOOLEAN, array, position);
    guard(b, int32s_are(IF_NOT_EQUAL, has_ended, INT32(0)));
    finish_iteration(b);
    bind_join(b, &more, NULL);

    MemoryType memory_type = type - CELL_FIRST_TYPED_ARRAY;
    Field field = { 0, memory_type, REGION_TYPED_ELEMENTS,
        form_is_real(memory_type_form(memory_type)) ? TYPE_NUMBER : TYPE_INT32 };
    Node *data = load(b, array, POINTER_FIELD(TypedArray, data, REGION_OTHER));
    Node *item = load_guarded(b, data, position, field, guard_here(b));
    advance(b, pc, position,
        type == CELL_uint32_array ? from_uint32(b, item, b->step.profile & STEPPED_WIDE) : item);
}

static void step_seen_form(Builder *b, Instruction *pc, StepForm form)
{
    switch (form) {
    case STEP_FORM_NONE:
        return step_array(b, pc);
    case STEP_FORM_STRING:
        return step_string(b, pc);
    case STEP_FORM_TYPED_ARRAY:
        return step_typed_array(b, pc, profile_step_detail(b->step.profile));
    case STEP_FORM_ARRAY_ITERATOR:
        return step_array_iterator(b, pc);
    case STEP_FORM_MAP_ITERATOR:
    case STEP_FORM_SET_ITERATOR:
        return step_collection_iterator(b, pc, form == STEP_FORM_MAP_ITERATOR);
    case STEP_FORM_GENERATOR:
        return step_generator(b, pc);
    }
}

LOWER(iterator_next)
{
    Node *source = operand(b, pc->b), *position = operand(b, pc->b + 1);
    StepForm form = profile_step_form(b->step.profile);
    if (position->form == FORM_DOUBLE)
        return call_slow_path(b);
    expect_usual_records(b);
    Join other = { 0 }, done = { 0 };
    if (form
        && ((b->step.profile & STEPPED_ARRAY) || b->step.deopts
            || has_types(b, source, TYPE_ARRAY))) {
        branch_to(b, is_not_type(position, TYPE_INT32), &other, NULL);
        branch_to(b, is_not_type(source, TYPE_ARRAY), &other, NULL);
        step_array(b, pc);
        jump_to(b, &done, NULL);
        bind_join(b, &other, NULL);
    }
    if (b->block)
        step_seen_form(b, pc, form);
    bind_join(b, &done, NULL);
}

LOWER(for_in_open)
{
    Node *object = operand(b, pc->b);
    guard_slowly(b, is_type(object, TYPE_OBJECT));
    Node *enumerator
        = HELPER(for_in_kept_enumerator, 0, FORM_TAGGED, TYPE_INTERNAL | TYPE_EMPTY, object);
    guard_slowly(b, is_not_type(enumerator, TYPE_EMPTY));
    set_record(b, pc->a, object, enumerator);
    set_register(b, pc->a + 2, INT32(0));
}

static void step_array_keys(Builder *b, const Instruction *pc, Node *position)
{
    Node *in_range = guard_here(b), *array = as_plain_array(b, operand(b, pc->b));
    Field keys = value_field(offsetof(KeyEnumerator, keys), REGION_CONSTANT, TYPE_VALUE);
    Node *index = as_int32(b, load_guarded(b, operand(b, pc->b + 1), position, keys, in_range));
    present_element(b, array, index);
    set_register(b, pc->b + 2, integer(b, MASM_ADD, position, INT32(1)));
    set_register(
        b, pc->c, HELPER(string_from_number_value, 0, FORM_TAGGED, TYPE_STRING, b->vm_node, index));
}

LOWER(for_in_next)
{
    Node *object = operand(b, pc->b), *enumerator = operand(b, pc->b + 1);
    Node *position = as_int32(b, operand(b, pc->b + 2));
    Node *count = load(b, enumerator, INT32_FIELD(KeyEnumerator, count, REGION_CONSTANT));
    branch_to(b, int32s_are(IF_ABOVE_OR_EQUAL, position, count), target_at(b, pc->a), NULL);
    Join done = { 0 }, other = { 0 };
    if (b->step.profile & STEPPED_ARRAY) {
        if (b->step.may_deopt && !b->step.deopts)
            return step_array_keys(b, pc, position);
        b->step.may_deopt = false;
        branch_to(b, is_not_type(object, TYPE_ARRAY), &other, NULL);
        step_array_keys(b, pc, position);
        jump_to(b, &done, NULL);
        bind_join(b, &other, NULL);
    }
    Node *structure = load_pinned(b, object, POINTER_FIELD(Cell, structure, REGION_OTHER));
    Node *is_unchanged = guard_slowly(b,
        is_same(structure,
            load(b, enumerator, POINTER_FIELD(KeyEnumerator, unchanged_structure, REGION_OTHER))));
    Field keys = value_field(offsetof(KeyEnumerator, keys), REGION_CONSTANT, TYPE_STRING);
    set_register(b, pc->b + 2, integer(b, MASM_ADD, position, INT32(1)));
    set_register(b, pc->c, load_guarded(b, enumerator, position, keys, is_unchanged));
    bind_join(b, &done, NULL);
}
