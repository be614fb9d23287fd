// Lowers Array's methods, the runtime calls of those that are scripts, and stores to `length`.
#include "jit/optimizing/builder/library.h"
#include "jit/optimizing/builder/objects.h"

#include "runtime/builtins/array/prototype.h"
#include "runtime/builtins/array/species.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/objects/elements.h"

Node *lower_array_push(Builder *b, const Call *call, KnownBuiltin which)
{
    if (!assume_plain_array_ancestors(b))
        return NULL;
    Node *array = as_plain_array(b, call->this_value), *length = array_length(b, array);
    if (call->count > 1) // The sum below must not wrap around.
        guard(b, int32s_are(IF_GREATER_OR_EQUAL, length, INT32(0)));
    make_room(b, array, integer(b, MASM_ADD, length, INT32((int32_t)call->count - 1)));
    for (uint32_t index = 0; index < call->count; index++) {
        store_element(b, array, length, call->arguments[index]);
        length = integer(b, MASM_ADD, length, INT32(1));
    }
    store(b, array, NULL, ARRAY_LENGTH, length);
    return length;
}

Node *lower_array_pop(Builder *b, const Call *call, KnownBuiltin which)
{
    Node *array = as_plain_array(b, call->this_value);
    Node *last = integer(b, MASM_SUB, array_length(b, array), INT32(1));
    Node *element = present_element(b, array, last);
    // See elements_length_to_trim_at.
    Node *excess
        = integer(b, MASM_SUB, load(b, array, ARRAY_CAPACITY), INT32(MIN_CAPACITY_FOR_POP_TO_TRIM));
    Node *trim_at = shifted(b, MASM_SHIFT_RIGHT_SIGNED, excess, INT32(POP_TRIM_SHIFT));
    deopt_blamelessly_unless(b, integer(b, MASM_SUB, trim_at, last), INT32_MIN);
    store_element(b, array, last, VALUE(VALUE_EMPTY));
    store(b, array, NULL, ARRAY_LENGTH, last);
    return element;
}

static bool is_own_array_constructor(const Builder *b, const Node *value)
{
    return node_is_constant(value) && value->types == TYPE_FUNCTION
        && (Object *)value->bits
        == b->activation->code->realm->intrinsics[INTRINSIC_array_constructor];
}

Node *lower_array_of(Builder *b, const Call *call, KnownBuiltin which)
{
    return is_own_array_constructor(b, call->this_value)
            && call->code->realm == b->activation->code->realm
        ? allocate_array(b, call->arguments, call->count)
        : NULL;
}

// Goes on only for a plain array with storage for its whole length, and returns that length.
static Node *stored_length_or_branch(Builder *b, Node *array, Join *otherwise)
{
    branch_to(b, is_not_type(array, TYPE_CELL), otherwise, NULL);
    branch_to(b, negated(has_flag(array, STRUCTURE_PLAIN_ARRAY)), otherwise, NULL);
    Node *length = array_length(b, array);
    branch_to(b, int32s_are(IF_ABOVE, length, load(b, array, ARRAY_CAPACITY)), otherwise, NULL);
    return length;
}

void answer_array_search(Builder *b, const Call *call, bool is_includes, Join *done)
{
    // The built-in compares several elements at once, which pays for its call in a longer search.
    enum { MAX_SEARCHED = 48 };
    static const Types kinds[] = { TYPE_INT32, TYPE_STRING, TYPE_OBJECT };
    if (!assume_plain_array_ancestors(b))
        return;
    Node *array = call->this_value, *wanted = call->arguments[0];
    Types expected = expected_first_argument(b, call);
    Join otherwise = { 0 }, searched = { 0 };
    Node *length = stored_length_or_branch(b, array, &otherwise);
    Node *count = select_int32(b, IF_LESS, length, INT32(MAX_SEARCHED));
    Node *values = load(b, array, ARRAY_VALUES);
    for (size_t each = 0; each < COUNT_OF(kinds); each++) {
        if (!(expected & kinds[each]))
            continue;
        Join other_kind = { 0 };
        branch_to(b, is_not_type(wanted, kinds[each]), &other_kind, NULL);
        jump_to(b, &searched,
            add_node(b,
                &(Node) { .kind = NODE_find_value,
                    .form = FORM_INT32,
                    .types = TYPE_INT32,
                    .bits = kinds[each],
                    INPUTS(values, count, wanted) }));
        bind_join(b, &other_kind, NULL);
    }
    jump_to(b, &otherwise, NULL);
    Node *index = bind_join(b, &searched, INT32(0));
    branch_to(b, int32s_are(IF_GREATER_OR_EQUAL, index, INT32(0)), done,
        is_includes ? VALUE(VALUE_TRUE) : index);
    branch_to(b, int32s_are(IF_EQUAL, index, INT32(SEARCH_INCONCLUSIVE)), &otherwise, NULL);
    branch_to(
        b, int32s_are(IF_EQUAL, count, length), done, is_includes ? VALUE(VALUE_FALSE) : INT32(-1));
    bind_join(b, &otherwise, NULL);
}

void lower_length_store(Builder *b, Node *base, Node *length)
{
    Node *is_stored
        = HELPER(array_try_resize, ONLY_REGION(REGION_ARRAY_LENGTH) | ONLY_REGION(REGION_ELEMENTS),
            FORM_BOOLEAN, TYPE_BOOLEAN, base, length);
    guard_slowly(b, int32s_are(IF_NOT_EQUAL, is_stored, INT32(0)));
    note_effect(b);
}

// Returns NULL, having done nothing, unless it would make one of the realm's own arrays.
static Node *construct_default_array(Builder *b, Node *constructor, Node *length)
{
    if (!has_types(b, constructor, TYPE_UNDEFINED) && !is_own_array_constructor(b, constructor))
        return NULL;
    if (node_is_int32(length, 0))
        return allocate_array(b, NULL, 0);
    Node *array = HELPER(array_try_create_short, 0, FORM_TAGGED, TYPE_ARRAY | TYPE_EMPTY,
        b->vm_node, POINTER(b->activation->code->realm->array_structure), length);
    guard_slowly(b, is_not_type(array, TYPE_EMPTY));
    return array;
}

// NULL unless the length is a small one.
static Node *allocate_holes(Builder *b, Value length)
{
    enum { MAX_HOLES = 16 };
    Node *holes[MAX_HOLES];
    if (!value_is_int32(length) || (uint32_t)value_as_int32(length) > MAX_HOLES)
        return NULL;
    for (uint32_t index = 0; index < MAX_HOLES; index++)
        holes[index] = VALUE(VALUE_EMPTY);
    return allocate_array(b, holes, (uint32_t)value_as_int32(length));
}

Node *try_array_constructor(Builder *b, const Call *call)
{
    if (!instruction_is_call(b->step.pc) || !is_own_array_constructor(b, call->callee))
        return NULL;
    if (call->count == 1 && node_is_constant(call->arguments[0])) {
        Node *holes = allocate_holes(b, constant_as_value(call->arguments[0]));
        if (holes)
            return holes;
    }
    return call->count == 1 ? construct_default_array(b, call->callee, call->arguments[0])
                            : allocate_array(b, call->arguments, call->count);
}

// As runtime_array_from_iterable does for an object, such as { length: 3 }, that is known to have
// no iterator. Otherwise it returns NULL, having done nothing.
static Node *task_for_array_like(Builder *b, const Instruction *pc)
{
    Node *mapper = operand(b, pc->c + 2);
    if (!is_own_array_constructor(b, operand(b, pc->c))
        || !(has_types(b, mapper, TYPE_FUNCTION) || has_types(b, mapper, TYPE_UNDEFINED)))
        return NULL;
    const Node *is_iterable = has_by_structure(
        b, operand(b, pc->c + 1), VALUE(key_to_value(b->vm, SYMBOL_KEY(iterator))));
    return is_iterable && constant_as_value(is_iterable) == VALUE_FALSE ? INT32(FROM_COPY_TO_ARRAY)
                                                                        : NULL;
}

// Returns NULL, having done nothing, unless the realm's arrays have their default species.
static Node *create_by_default_species(Builder *b, Node *original, Node *length)
{
    ArraySpecies *species = b->activation->code->realm->array_species;
    if (!species || species->untouched.state != VALIDITY_HOLDS)
        return NULL;
    if (!watchpoints_add(b->vm, &b->script->result->watcher, &species->untouched, NO_KEY))
        graph_fail(b->graph, "memory ran out");
    guard_slowly(b, has_structure(as_cell(b, original, TYPE_CELL), species->structure));
    Node *array = HELPER(array_try_create_like, 0, FORM_TAGGED, TYPE_ARRAY | TYPE_EMPTY, b->vm_node,
        original, length);
    guard_slowly(b, is_not_type(array, TYPE_EMPTY));
    return array;
}

bool try_array_runtime_call(Builder *b, const Instruction *pc)
{
    Node *result = NULL;
    if (pc->b == RUNTIME_array_species_create) {
        result = create_by_default_species(b, operand(b, pc->c), operand(b, pc->c + 1));
    } else if (pc->b == RUNTIME_construct_array) {
        result = construct_default_array(b, operand(b, pc->c), operand(b, pc->c + 1));
    } else if (pc->b == RUNTIME_array_from_iterable) {
        result = task_for_array_like(b, pc);
    } else if (pc->b == RUNTIME_is_array) {
        guard_slowly(b, is_type(operand(b, pc->c), TYPE_ARRAY));
        result = VALUE(VALUE_TRUE);
    } else if (pc->b == RUNTIME_append_present) {
        result = HELPER(array_try_append_present,
            ONLY_REGION(REGION_ELEMENTS) | ONLY_REGION(REGION_ARRAY_LENGTH), FORM_TAGGED,
            TYPE_INT32 | TYPE_EMPTY, b->vm_node, operand(b, pc->c), operand(b, pc->c + 1),
            operand(b, pc->c + 2));
        guard_slowly(b, is_not_type(result, TYPE_EMPTY));
        note_effect(b);
    }
    if (result)
        set_register(b, pc->a, result);
    return result;
}
