// Lowers reductions. Where the order of the terms cannot show, each lane keeps a result of its own;
// otherwise the lanes go into the total one after another.
#include "jit/stencils/loops/program.h"

double fold_identity(Fold fold, LaneKind kind)
{
    switch (fold) {
    case FOLD_AND:
        return -1;
    case FOLD_MIN:
    case FOLD_LESS:
    case FOLD_LESS_OR_EQUAL:
        return kind == LANES_WORD ? INT32_MAX : HUGE_VAL;
    case FOLD_MAX:
    case FOLD_GREATER:
    case FOLD_GREATER_OR_EQUAL:
        return kind == LANES_WORD ? INT32_MIN : -HUGE_VAL;
    default:
        return -0.0;
    }
}

typedef struct Terms {
    Range range;
    double total_size; // Of those of one iteration.
    bool are_conditional;
} Terms;

static Terms describe_terms(const Program *program, const Variable *variable)
{
    const Update *updates = &program->graph->updates[variable->first_update];
    Terms terms = { .range = program->forms[updates->term].range };
    for (unsigned index = 0; index < variable->update_count; index++) {
        Range range = program->forms[updates[index].term].range;
        terms.range = range_union(terms.range, range);
        terms.total_size += range_magnitude(range);
        terms.are_conditional |= updates[index].condition != NODE_TRUE;
    }
    return terms;
}

// Returns false if no way gives the right result.
static bool choose_method(const Program *program, const Variable *variable, Reduction *reduction)
{
    Terms terms = describe_terms(program, variable);
    Range start = program->forms[variable->input].range;
    double most = terms.total_size * MAX_ITERATIONS_BETWEEN_POLLS;
    bool are_whole = range_is_within(terms.range, -MAX_EXACT_SUM, MAX_EXACT_SUM);
    switch (variable->fold) {
    case FOLD_SUM:
        reduction->is_in_order = !are_whole || most > MAX_EXACT_SUM
            || !range_is_within(start, -MAX_EXACT_SUM, MAX_EXACT_SUM) || start.may_be_negative_zero;
        reduction->kind = !reduction->is_in_order && most / program->visit->lane_count <= INT32_MAX
            ? LANES_WORD
            : LANES_DOUBLE;
        break;
    case FOLD_WRAPPED_SUM:
        return are_whole && terms.total_size < MAX_EXACT_SUM / 2;
    case FOLD_AND ... FOLD_XOR:
        return true;
    default:
        if (variable->keeps_nan && (terms.range.may_be_nan || start.may_be_nan))
            return false;
        // Of equal terms, only zeros can be told apart.
        reduction->is_in_order = variable->fold >= FOLD_LESS && terms.range.may_be_negative_zero;
        if (reduction->is_in_order)
            reduction->kind = LANES_DOUBLE;
        else if (!range_fits_word(terms.range) || terms.range.may_be_negative_zero
            || terms.are_conditional)
            reduction->kind = terms.range.is_float ? LANES_FLOAT : LANES_DOUBLE;
    }
    return !reduction->is_in_order || variable->update_count == 1;
}

static Step step_in_lanes(Fold fold, LaneKind kind)
{
    switch (fold) {
    case FOLD_AND ... FOLD_XOR:
        return STEP_and_word + fold - FOLD_AND;
    case FOLD_MIN:
        return kind == LANES_WORD ? STEP_lesser_word : STEP_OF_KIND(min, kind);
    case FOLD_MAX:
        return kind == LANES_WORD ? STEP_greater_word : STEP_OF_KIND(max, kind);
    case FOLD_LESS:
    case FOLD_LESS_OR_EQUAL:
        return STEP_OF_KIND(lesser, kind);
    case FOLD_GREATER:
    case FOLD_GREATER_OR_EQUAL:
        return STEP_OF_KIND(greater, kind);
    default:
        return STEP_OF_KIND(add, kind);
    }
}

static OperationId lower_term(Program *program, Fold fold, LaneKind kind, const Update *update)
{
    OperationId term = form_of_kind(&program->forms[update->term], kind);
    OperationId identity = program_constant(program, kind, fold_identity(fold, kind));
    if (update->subtracts) // -0 less a number is its negation.
        term = program_step(program, STEP_OF_KIND(subtract, kind), kind, identity, term);
    return update->condition == NODE_TRUE
        ? term
        : program_select(program, kind, program->forms[update->condition].mask, term, identity);
}

void program_lower_reduction(Program *program, const Variable *variable)
{
    Variant *variant = program->variant;
    Reduction reduction = { .variable = (uint8_t)(variable - program->graph->variables) };
    if (variant->reduction_count == MAX_REDUCTIONS)
        return program_refuse(program, OBSTACLE_TOO_LARGE);
    if (!choose_method(program, variable, &reduction))
        return program_refuse(program, OBSTACLE_ACCUMULATOR);
    uint16_t number = (uint16_t)variant->reduction_count++;
    variant->reductions[number] = reduction;

    const Update *updates = &program->graph->updates[variable->first_update];
    Fold fold = variable->fold;
    LaneKind kind = reduction.kind;
    if (reduction.is_in_order) {
        Step step = fold == FOLD_SUM ? STEP_fold_sum : STEP_fold_less + fold - FOLD_LESS;
        OperationId term = lower_term(program, fold, kind, updates);
        program_add(program,
            (Operation) { .step = step,
                .target = TARGET_REDUCTION,
                .detail = number,
                .has_effect = true,
                .a = term });
        return;
    }
    OperationId result
        = program_add(program, (Operation) { FROM_ACCUMULATOR, .kind = kind, .detail = number });
    for (unsigned index = 0; index < variable->update_count; index++)
        result = program_step(program, step_in_lanes(fold, kind), kind,
            lower_term(program, fold, kind, &updates[index]), result);
    program_add(program,
        (Operation) { .target = TARGET_ACCUMULATOR,
            .kind = kind,
            .detail = number,
            .has_effect = true,
            .a = result });
}
