// Emits tests, checks and the questions that branches ask.
#include "jit/backend/emitter/emitter.h"

// A type test under way. Each step settles some of the types that are still `possible`.
typedef struct TypeSearch {
    MacroAssembler *masm;
    Reg value;
    Types possible, jumping;
    JumpList taken, not_taken;
} TypeSearch;

static void settle(TypeSearch *search, Types types, Jump jump)
{
    types &= search->possible;
    jump_list_add(types & search->jumping ? &search->taken : &search->not_taken, jump);
    search->possible &= ~types;
}

static bool is_of_one_mind(const TypeSearch *search, Types types)
{
    types &= search->possible;
    return !(types & search->jumping) || !(types & ~search->jumping);
}

// The sets that one instruction tells from the rest, larger ones first.
static const struct {
    Types types;
    MasmValueTest test;
    Value only;
} groups[] = {
    { TYPE_CELL, MASM_IS_CELL, 0 },
    { TYPE_NUMBER, MASM_IS_NUMBER, 0 },
    { TYPE_INT32, MASM_IS_INT32, 0 },
    { TYPE_UNDEFINED, 0, VALUE_UNDEFINED },
    { TYPE_NULL, 0, VALUE_NULL },
    { TYPE_NULLISH, MASM_IS_NULLISH, 0 },
    { TYPE_BOOLEAN, MASM_IS_BOOLEAN, 0 },
    { TYPE_DOUBLE, MASM_IS_DOUBLE, 0 },
};

static void settle_group(TypeSearch *search, size_t group, bool is_inside)
{
    ValueRegs value = { search->value };
    settle(search, is_inside ? groups[group].types : ~groups[group].types,
        groups[group].only
            ? masm_branch_value(search->masm, is_inside ? IF_EQUAL : IF_NOT_EQUAL, value,
                immediate((int64_t)groups[group].only))
            : MASM_BRANCH_ON_TYPE(search->masm, groups[group].test, is_inside, value));
}

static bool try_last_step(TypeSearch *search)
{
    for (size_t group = 0; group < COUNT_OF(groups); group++) {
        Types inside = groups[group].types;
        if (is_of_one_mind(search, inside) && is_of_one_mind(search, ~inside)) {
            settle_group(search, group, inside & search->possible & search->jumping);
            return true;
        }
    }
    return false;
}

// Takes a group from the smaller side, unless all that are not cells go the same way.
static void settle_some_immediates(TypeSearch *search)
{
    if (is_of_one_mind(search, ~TYPE_CELL)) {
        settle_group(search, 0, false);
        return;
    }
    Types immediates = search->possible & ~TYPE_CELL, side = immediates & search->jumping;
    if (2 * __builtin_popcount(side) > __builtin_popcount(immediates))
        side ^= immediates;
    size_t group = 1;
    while (!(groups[group].types & side) || !is_of_one_mind(search, groups[group].types))
        group++;
    settle_group(search, group, true);
}

// A structure starts with its cells' type.
static Jump compare_cell_type(TypeSearch *search, Condition condition, Types lowest_of)
{
    return masm_branch8(search->masm, condition, address_at(REG_T0, 0),
        immediate(__builtin_ctz(lowest_of) - FIRST_CELL_TYPE_BIT));
}

static void settle_some_cells(TypeSearch *search)
{
    Types yes = search->possible & search->jumping, no = search->possible & ~yes;
    // The lowest types all go one way, up to the first of the other side.
    Types other = (yes & -yes) > (no & -no) ? yes : no, below = (other & -other) - 1;
    if (!(yes & (yes - 1)))
        settle(search, yes, compare_cell_type(search, IF_EQUAL, yes));
    else if (!(no & (no - 1)))
        settle(search, yes, compare_cell_type(search, IF_NOT_EQUAL, no));
    else if (other == yes && is_of_one_mind(search, ~below))
        settle(search, yes, compare_cell_type(search, IF_ABOVE_OR_EQUAL, yes));
    else
        settle(search, below, compare_cell_type(search, IF_BELOW, other));
}

static Jump branch_on_types(MacroAssembler *masm, Reg value, Types possible, Types jumping)
{
    TypeSearch search = { masm, value, possible, jumping, { { 0 } }, { { 0 } } };
    while (!is_of_one_mind(&search, TYPE_VALUE) && (search.possible & ~TYPE_CELL)) {
        if (!try_last_step(&search))
            settle_some_immediates(&search);
    }
    if (!is_of_one_mind(&search, TYPE_VALUE))
        masm_load_pointer(masm, REG_T0, AT(value, Cell, structure));
    while (!is_of_one_mind(&search, TYPE_VALUE))
        settle_some_cells(&search);
    if (search.possible & jumping)
        jump_list_add(&search.taken, masm_jump(masm));
    masm_link_list_here(masm, &search.not_taken);
    return search.taken.jumps;
}

// Whether a double counts as an int32 must not depend on how it happens to be boxed.
static Jump branch_on_type_of_double(MacroAssembler *masm, FloatReg number, Types jumping)
{
    Jump has_fraction
        = masm_branch_convert_double_to_int32(masm, REG_T0, number, NEGATIVE_ZERO_FAILS);
    if (jumping & TYPE_DOUBLE)
        return has_fraction;
    Jump is_whole = masm_jump(masm);
    masm_link_here(masm, has_fraction);
    return is_whole;
}

static Jump branch_on_type(MacroAssembler *masm, Question question, bool holds)
{
    const Node *node = question.node;
    Types wanted = (Types)node->bits, jumping = holds ? wanted : ~wanted;
    if (wanted == TYPE_EMPTY)
        return masm_branch_on_type(masm, MASM_IS_EMPTY, holds, question.left);
    if (node->inputs[0]->form == FORM_DOUBLE)
        return branch_on_type_of_double(masm, question.left.base, jumping);
    return branch_on_types(masm, question.left.base,
        node->operand_types & node->inputs[0]->types & TYPE_VALUE, jumping);
}

static MasmOperand use_place(Emitter *e, Node *value)
{
    return node_is_constant(value) ? MASM_OPERAND(use_general(e, value)) : use_any(e, value);
}

// An immediate can only be on the right.
static void prepare_comparison(Emitter *e, Question *question)
{
    Node *const *inputs = question->node->inputs;
    bool swaps = node_is_constant(inputs[0]) && question->condition < IF_ZERO;
    if (swaps)
        question->condition = condition_mirrored(question->condition);
    question->left = use_place(e, inputs[swaps]);
    question->right = use_any(e, inputs[!swaps]);
}

static bool compares_unboxed(const Node *node)
{
    Form form = node->inputs[0]->form;
    return node->variant <= PREDICATE_INT64
        || (node->variant == PREDICATE_WORD && form == node->inputs[1]->form
            && (form == FORM_INT32 || form == FORM_BOOLEAN));
}

static Width compared_width(const Node *node)
{
    return node->variant == PREDICATE_INT64 ? WIDTH_64 : WIDTH_32;
}

Question prepare_question(Emitter *e, Node *node)
{
    Question question = { .node = node, .condition = node->condition };
    Node *left = node->inputs[0];
    if (predicate_answer(node) != ANSWER_UNKNOWN)
        return question;
    if (node->variant == PREDICATE_DOUBLE) {
        question.left = masm_register_operand(use_float(e, left));
        question.right = masm_register_operand(use_float(e, node->inputs[1]));
    } else if (node->variant == PREDICATE_TYPE && left->form == FORM_DOUBLE) {
        question.left = masm_register_operand(use_float(e, left));
    } else if (compares_unboxed(node)) {
        prepare_comparison(e, &question);
    } else {
        question.left = MASM_OPERAND(use_tagged(e, left));
        if (node->variant == PREDICATE_WORD)
            question.right = use_boxed(e, node->inputs[1], REG_T0);
    }
    return question;
}

Jump branch_on_answer(Emitter *e, Question question, bool answer)
{
    MacroAssembler *masm = e->masm;
    const Node *node = question.node;
    uint8_t condition = question.condition ^ !answer;
    Reg left = question.left.base;
    Answer known = predicate_answer(node);
    if (known != ANSWER_UNKNOWN)
        return known == answer ? masm_jump(masm) : (Jump) { 0 };
    if (compares_unboxed(node))
        return (condition < IF_ZERO ? masm_branch : masm_branch_test)(
            masm, condition, compared_width(node), question.left, question.right);
    switch (node->variant) {
    case PREDICATE_WORD:
        return masm_value_branch(masm, condition, question.left, question.right);
    case PREDICATE_TYPE:
        return branch_on_type(masm, question, condition == IF_EQUAL);
    case PREDICATE_STRUCTURE:
        if (!e->graph->compares_whole_structures)
            return masm_branch32(
                masm, condition, AT(left, Cell, structure), immediate((int32_t)node->bits));
        return masm_branch_pointer(
            masm, condition, AT(left, Cell, structure), immediate(node->bits));
    case PREDICATE_FLAGS:
        return e->graph->language->branch_on_flags(masm, condition, left, node->bits);
    default:
        return masm_branch_double(masm, condition, left, question.right.base);
    }
}

EMIT(check)
{
    deopt_by(e, branch_on_answer(e, prepare_question(e, node), false));
}

EMIT(test)
{
    Question question = prepare_question(e, node);
    bool is_known = predicate_answer(node) != ANSWER_UNKNOWN;
    Reg result = define_apart(e);
    if (!is_known && compares_unboxed(node)) {
        (node->condition < IF_ZERO ? masm_compare : masm_test)(
            masm, question.condition, compared_width(node), result, question.left, question.right);
    } else if (!is_known && node->variant == PREDICATE_WORD) {
        masm_value_compare(masm, node->condition, result, question.left, question.right);
    } else if (node->variant == PREDICATE_DOUBLE) {
        masm_compare_double(masm, node->condition, result, question.left.base, question.right.base);
    } else {
        masm_move32(masm, result, immediate(0));
        Jump fails = branch_on_answer(e, question, false);
        masm_move32(masm, result, immediate(1));
        masm_link_here(masm, fails);
    }
}
