// Adds operations to a program, and converts values between their forms.
#include "jit/stencils/loops/program.h"

OperationId program_add(Program *program, Operation operation)
{
    if (program->operations.count == UINT16_MAX || !vector_push(&program->operations, operation)) {
        program_refuse(program, OBSTACLE_MEMORY);
        return 0;
    }
    return (OperationId)(program->operations.count - 1);
}

OperationId program_step(Program *program, Step step, LaneKind kind, OperationId a, OperationId b)
{
    return program_add(program, (Operation) { .step = step, .kind = kind, .a = a, .b = b });
}

OperationId program_constant(Program *program, LaneKind kind, double number)
{
    return program_add(
        program, (Operation) { FROM_CONSTANT, .kind = kind, .form = kind, .constant = number });
}

OperationId program_shift(Program *program, Step by_scalar, OperationId word, OperationId count)
{
    return program_add(program,
        (Operation) { .step = by_scalar, .target = TARGET_OPERATION, .a = word, .c = count });
}

OperationId program_with_constant(Program *program, Step step, OperationId word, int32_t constant)
{
    OperationId right = program_constant(program, LANES_WORD, constant);
    if (step < STEP_shift_left_by_scalar || step > STEP_shift_right_unsigned_by_scalar)
        return program_step(program, step, LANES_WORD, word, right);
    return constant ? program_shift(program, step, word, right) : word;
}

OperationId program_select(
    Program *program, LaneKind kind, OperationId mask, OperationId a, OperationId b)
{
    // The step wants a whole vector in memory, which a scalar is not.
    if (program->operations.items[mask].source > FROM_COPY)
        mask = program_add(program, (Operation) { FROM_COPY, .a = mask });
    return program_add(program,
        (Operation) { .step = STEP_OF_KIND(select, kind),
            .kind = kind,
            .target = TARGET_OPERATION,
            .a = a,
            .b = b,
            .c = mask });
}

static OperationId truncated(Program *program, const Forms *forms)
{
    Range range = forms->range;
    if (range.may_be_nan || range.low < INT32_MIN || range.high > INT32_MAX)
        return program_step(program, STEP_wrap_double, LANES_WORD, forms->real, 0);
    return (range.is_float && forms->single) || forms->single_rounds_alike
        ? program_step(program, STEP_float_to_word, LANES_WORD, forms->single, 0)
        : program_step(program, STEP_double_to_word, LANES_WORD, forms->real, 0);
}

void program_complete(Program *program, Forms *forms)
{
    Range range = forms->range;
    if (forms->mask)
        forms->word = program_with_constant(program, STEP_and_word, forms->mask, 1);
    bool has_exact_bits = forms->word && !range.may_be_negative_zero;
    if (has_exact_bits && range_fits_word(range)) {
        forms->single = program_step(program, STEP_word_to_float, LANES_FLOAT, forms->word, 0);
        forms->real = program_step(program, STEP_word_to_double, LANES_DOUBLE, forms->word, 0);
    } else if (has_exact_bits && range_is_within(range, 0, UINT32_MAX)) {
        forms->real = program_step(program, STEP_unsigned_to_double, LANES_DOUBLE, forms->word, 0);
    } else if (forms->single && range.is_float) {
        forms->real = program_step(program, STEP_float_to_double, LANES_DOUBLE, forms->single, 0);
    }
    ASSERT(forms->real || program->obstacle);
    if (!forms->word)
        forms->word = truncated(program, forms);
    if (!forms->single)
        forms->single = program_step(program, STEP_double_to_float, LANES_FLOAT, forms->real, 0);
}
