// Lowers DataView's reads and writes to loads and stores.
#include "jit/optimizing/builder/library.h"

#include "runtime/builtins/buffers/data_view.h"
#include "runtime/operations/conversions.h"

#define FOR_EACH_INLINE_VIEW_TYPE(X) \
    X(int8, INT8) \
    X(uint8, UINT8) \
    X(int16, INT16) \
    X(uint16, UINT16) \
    X(int32, INT32) \
    X(uint32, UINT32) \
    X(float32, FLOAT32) \
    X(float64, FLOAT64)

MemoryType view_memory_type(KnownBuiltin which)
{
#define AS_CASE(name, TYPE) \
    case BUILTIN_data_view_get_##name: \
    case BUILTIN_data_view_set_##name: \
        return MEMORY_##TYPE;
    switch (which) {
        FOR_EACH_INLINE_VIEW_TYPE(AS_CASE)
    default:
        return MEMORY_WORD;
    }
#undef AS_CASE
}

static void guard_data_view(Builder *b, Node *view)
{
    const Structure *known = structure_of(b, as_cell(b, view, TYPE_OBJECT));
    if (known && known->object_class == &data_view_class)
        return;
    Node *structure = load(b, view, POINTER_FIELD(Cell, structure, REGION_OTHER));
    Node *object_class = load(b, structure, POINTER_FIELD(Structure, object_class, REGION_OTHER));
    Node *expected = constant_word(b->graph, (uintptr_t)&data_view_class, TYPE_INTERNAL);
    learn(b, view, TYPE_OBJECT, NULL, guard(b, is_same(object_class, expected)));
}

static Node *stable_length_of(Builder *b, Node *view)
{
    return load(b, view, INT32_FIELD(DataView, stable_length, REGION_CONSTANT));
}

static Node *buffer_data_of(Builder *b, Node *view)
{
    Node *buffer = load(b, view, POINTER_FIELD(DataView, buffer, REGION_CONSTANT));
    return load(b, buffer, POINTER_FIELD(ArrayBuffer, data, REGION_OTHER));
}

static Node *byte_address(Builder *b, Node *base, Node *offset, Node *guard)
{
    return add_node(b,
        &(Node) { .kind = NODE_element,
            .form = FORM_TAGGED,
            .types = TYPE_INTERNAL,
            .bits = 1,
            .guard = guard,
            INPUTS(base, offset) });
}

typedef struct ViewPlace {
    Node *address, *in_range;
} ViewPlace;

// Guards that the access lies within the view.
static ViewPlace view_place(Builder *b, const Call *call, MemoryType type)
{
    Node *view = call->this_value;
    guard_data_view(b, view);
    Node *offset = as_index(b, call->arguments[0], b->step.deopts);
    Node *data = buffer_data_of(b, view);
    Node *is_attached = guard(b, negated(is_same(data, NULL_POINTER)));
    // Its low half: the offset of a view with a stable length is an int32.
    Node *start = load(b, view, INT32_FIELD(DataView, byte_offset, REGION_CONSTANT));
    Node *limit = integer(
        b, MASM_SUB, stable_length_of(b, view), INT32((1 << memory_type_scale(type)) - 1));
    limit = select_int32(b, IF_GREATER, limit, INT32(0));
    Node *in_range = guard(b, int32s_are(IF_BELOW, offset, limit));
    Node *first_byte = byte_address(b, data, start, is_attached);
    return (ViewPlace) { byte_address(b, first_byte, offset, in_range), in_range };
}

// Reads, or writes if there is a value.
static Node *access_view(Builder *b, ViewPlace place, MemoryType type, Node *value, bool is_little)
{
    Node *address = place.address;
    uint8_t order = is_little || !memory_type_scale(type) ? BYTES_IN_ORDER : BYTES_REVERSED;
    if (value) {
        add_node(b,
            &(Node) { .kind = NODE_store,
                .variant = type,
                .condition = order,
                INPUTS(address, type == MEMORY_FLOAT32 ? narrowed(b, value) : value) });
        write_regions(b, ONLY_REGION(REGION_TYPED_ELEMENTS));
        note_effect(b);
        return b->undefined;
    }
    Form form = memory_type_form(type);
    b->graph->loads_floats |= form_is_real(form);
    Node *loaded = add_node(b,
        &(Node) { .kind = NODE_load,
            .form = form,
            .variant = type,
            .condition = order,
            .region = REGION_TYPED_ELEMENTS,
            .types = form_is_real(form) ? TYPE_NUMBER : TYPE_INT32,
            .guard = place.in_range,
            INPUTS(address) });
    return form == FORM_FLOAT ? widened(b, loaded) : loaded;
}

Node *lower_data_view_access(Builder *b, const Call *call, KnownBuiltin which)
{
    bool is_store = known_builtin_has_side_effects(which);
    Node *is_little = argument_or_undefined(b, call, is_store ? 2 : 1), *value = NULL, *result;
    if (!b->step.may_deopt)
        return is_store ? lower_frame_probe(b, call, which) : NULL;
    MemoryType type = view_memory_type(which);
    ViewPlace place = view_place(b, call, type);
    if (is_store)
        value = form_is_real(memory_type_form(type))
            ? as_double(b, call->arguments[1])
            : as_truncated(b, call->arguments[1], argument_is_double(b, call, 1));
    if (node_is_constant(is_little)) {
        result = access_view(b, place, type, value, to_boolean(constant_as_value(is_little)));
    } else {
        Join big = { 0 }, done = { 0 };
        guard(b, is_type(is_little, TYPE_BOOLEAN | TYPE_UNDEFINED));
        branch_to(b, negated(is_same(is_little, VALUE(VALUE_TRUE))), &big, NULL);
        jump_to(b, &done, access_view(b, place, type, value, true));
        bind_join(b, &big, NULL);
        result = bind_join(b, &done, access_view(b, place, type, value, false));
    }
    if (is_store || !b->block)
        return b->undefined;
    if (form_is_real(memory_type_form(type)))
        return result;
    result = as_int32(b, result);
    return type == MEMORY_UINT32 ? from_uint32(b, result, b->step.deopts) : result;
}

Node *lower_data_view_byte_length(Builder *b, const Call *call, KnownBuiltin which)
{
    if (!b->step.may_deopt)
        return NULL;
    guard_data_view(b, call->this_value);
    guard(b, negated(is_same(buffer_data_of(b, call->this_value), NULL_POINTER)));
    Node *length = stable_length_of(b, call->this_value);
    guard(b, int32s_are(IF_NOT_EQUAL, length, INT32(0)));
    return length;
}
