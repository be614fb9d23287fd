// Lowers loads and stores: of adjacent elements, of strided ones, of records, and from tables.
#include "jit/stencils/loops/program.h"

#include "runtime/kernels/conversion.h"

// The steps for bytes, shorts and the three kinds of lane follow one another.
static Step step_for_type(Step for_bytes, ElementType type)
{
    size_t size = element_size(type);
    return for_bytes + (size < sizeof(int32_t) ? size - 1 : 2 + element_lane_kind(type));
}

static OperationId load(
    Program *program, unsigned access, Step step, LaneKind kind, OperationId indices)
{
    bool is_backward = program->variant->shapes[access].direction < 0;
    OperationId loaded = program_add(program,
        (Operation) { .step = step,
            .kind = kind,
            .target = TARGET_STREAM,
            .detail = access,
            .is_backward = is_backward,
            .a = indices });
    return is_backward ? program_step(program, STEP_OF_KIND(reverse, kind), kind, loaded, 0)
                       : loaded;
}

static void store(Program *program, unsigned access, Step step, LaneKind kind, OperationId value)
{
    bool is_backward = program->variant->shapes[access].direction < 0;
    if (is_backward)
        value = program_step(program, STEP_OF_KIND(reverse, kind), kind, value, 0);
    program_add(program,
        (Operation) { .step = step,
            .target = TARGET_STREAM,
            .detail = access,
            .is_backward = is_backward,
            .has_effect = true,
            .a = value });
}

static int32_t bit_count(ElementType type)
{
    return 8 * (int32_t)element_size(type);
}

static int32_t low_bits(int32_t count)
{
    return (int32_t)(UINT32_MAX >> (32 - count));
}

// The element that starts `position` bits into the word, where the bits from `end` up are zero.
static OperationId extract(
    Program *program, ElementType type, OperationId word, int32_t position, int32_t end)
{
    int32_t bits = bit_count(type);
    if (type == ELEMENT_int8 || type == ELEMENT_int16) {
        word
            = program_with_constant(program, STEP_shift_left_by_scalar, word, 32 - position - bits);
        return program_with_constant(program, STEP_shift_right_by_scalar, word, 32 - bits);
    }
    word = program_with_constant(program, STEP_shift_right_unsigned_by_scalar, word, position);
    return position + bits == end
        ? word
        : program_with_constant(program, STEP_and_word, word, low_bits(bits));
}

static const struct {
    uint16_t load, store;
} record_steps[MAX_RECORD_SIZE + 1] = {
    [2] = { STEP_load_uint16, STEP_store_short },
    [3] = { STEP_load_triple, STEP_store_triple },
    [4] = { STEP_load_word, STEP_store_word },
    [8] = { STEP_load_double, STEP_store_double },
};

// Vectors of words and of floats are the same registers, so a record's words may hold either.
static Record *open_record(Program *program, AccessShape shape)
{
    Record *record = &program->records[shape.leader];
    if (record->words[0])
        return record;
    bool has_two_words = shape.record_size == MAX_RECORD_SIZE;
    OperationId loaded = load(program, shape.leader, record_steps[shape.record_size].load,
        has_two_words ? LANES_DOUBLE : LANES_WORD, 0);
    record->words[0]
        = has_two_words ? program_step(program, STEP_even_words, LANES_WORD, loaded, 0) : loaded;
    record->words[1]
        = has_two_words ? program_step(program, STEP_odd_words, LANES_WORD, loaded, 0) : 0;
    return record;
}

static OperationId load_element(Program *program, const Node *node)
{
    AccessShape shape = program->variant->shapes[node->access];
    LaneKind kind = element_lane_kind(shape.type);
    if (shape.record_size) {
        const Record *record = open_record(program, shape);
        return record->stored[shape.offset]
            ? extract(program, shape.type, record->stored[shape.offset], 0, bit_count(shape.type))
            : extract(
                program, shape.type, record->words[shape.offset / 4], shape.offset % 4 * 8, 32);
    }
    if (shape.direction)
        return load(program, node->access, element_load_step(shape.type), kind, 0);
    if (shape.wide_stride) {
        Step step = kind == LANES_DOUBLE ? STEP_load_second_doubles
            : shape.wide_stride == 12    ? STEP_load_third_words
                                         : STEP_load_fourth_words;
        return load(program, node->access, step, kind, 0);
    }
    OperationId bits = access_is_lookup(program->graph, node)
        ? load(program, node->access, step_for_type(STEP_look_up_byte, shape.type), kind,
            program->forms[node->right].word)
        : load(program, node->access, step_for_type(STEP_gather_byte, shape.type), kind, 0);
    return kind == LANES_WORD ? extract(program, shape.type, bits, 0, bit_count(shape.type)) : bits;
}

Forms program_lower_load(Program *program, const Node *node)
{
    ElementType type = program->variant->shapes[node->access].type;
    if (access_is_lookup(program->graph, node)) {
        Range index = program->forms[node->right].range;
        if (range_is_within(index, 0, INT32_MAX))
            program->variant->least_lengths[node->access] = (uint32_t)index.high + 1;
        else
            program_refuse(program, OBSTACLE_BOUNDS);
    }
    OperationId element = load_element(program, node);
    Forms forms = { .range = range_of_element(type) };
    *(type == ELEMENT_float64         ? &forms.real
            : type == ELEMENT_float32 ? &forms.single
                                      : &forms.word)
        = element;
    program_complete(program, &forms);
    return forms;
}

static OperationId encode(Program *program, ElementType type, const Forms *value)
{
    LaneKind kind = element_lane_kind(type);
    Range range = value->range;
    if (kind != LANES_WORD)
        return range.may_be_nan
            ? program_step(program, STEP_OF_KIND(purify, kind), kind, form_of_kind(value, kind), 0)
            : form_of_kind(value, kind);
    if (type != ELEMENT_uint8_clamped || range_is_within(range, 0, UINT8_MAX))
        return value->word;
    if (range_fits_word(range))
        return program_step(program, STEP_saturate_word_uint8, LANES_WORD, value->word, 0);
    return range.is_float || value->single_rounds_alike
        ? program_step(program, STEP_clamp_float, LANES_WORD, value->single, 0)
        : program_step(program, STEP_clamp_double, LANES_WORD, value->real, 0);
}

void program_lower_store(Program *program, const Node *node)
{
    AccessShape shape = program->variant->shapes[node->access];
    LaneKind kind = element_lane_kind(shape.type);
    const Forms *value = &program->forms[node->stored];
    int32_t bits = bit_count(shape.type);
    Range condition = program->forms[node->condition].range;
    if (!condition.high)
        return;
    OperationId element = encode(program, shape.type, value);
    bool is_conditional = !condition.low;
    if (is_conditional)
        element = program_select(program, kind, program->forms[node->condition].mask, element,
            load_element(program, node));
    if (!shape.record_size) {
        store(program, node->access,
            shape.direction ? element_store_step(shape.type)
                            : step_for_type(STEP_scatter_byte, shape.type),
            kind, element);
        return;
    }
    bool has_stray_bits = bits < 32 && shape.type != ELEMENT_uint8_clamped
        && (is_conditional || !range_is_within(value->range, 0, low_bits(bits)));
    open_record(program, shape)->stored[shape.offset] = has_stray_bits
        ? program_with_constant(program, STEP_and_word, element, low_bits(bits))
        : element;
}

// Returns the word as loaded if the iteration has stored nothing in it.
static OperationId assemble_word(
    Program *program, const Record *record, AccessShape shape, unsigned start)
{
    unsigned end = MIN(start + 4, shape.record_size);
    uint32_t kept = 0;
    OperationId word = 0;
    for (unsigned offset = start; offset < end; offset += element_size(shape.type)) {
        int32_t position = 8 * (int32_t)(offset - start);
        if (!record->stored[offset]) {
            kept |= (uint32_t)low_bits(bit_count(shape.type)) << position;
            continue;
        }
        OperationId field = program_with_constant(
            program, STEP_shift_left_by_scalar, record->stored[offset], position);
        word = word ? program_step(program, STEP_or_word, LANES_WORD, field, word) : field;
    }
    if (!word || !kept)
        return word ? word : record->words[start / 4];
    OperationId rest
        = program_with_constant(program, STEP_and_word, record->words[start / 4], (int32_t)kept);
    return program_step(program, STEP_or_word, LANES_WORD, rest, word);
}

void program_store_records(Program *program)
{
    static const OperationId nothing[MAX_RECORD_SIZE];
    for (unsigned leader = 0; leader < program->graph->access_count; leader++) {
        const Record *record = &program->records[leader];
        AccessShape shape = program->variant->shapes[leader];
        if (!memcmp(record->stored, nothing, sizeof(nothing)))
            continue;
        OperationId whole = assemble_word(program, record, shape, 0);
        LaneKind kind = shape.record_size == MAX_RECORD_SIZE ? LANES_DOUBLE : LANES_WORD;
        if (kind == LANES_DOUBLE)
            whole = program_step(
                program, STEP_zip_words, kind, whole, assemble_word(program, record, shape, 4));
        store(program, leader, record_steps[shape.record_size].store, kind, whole);
    }
}
