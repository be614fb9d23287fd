// Generates unary, binary and logical operators, for their values or as branches.
#include "frontend/generator/generator.h"

typedef struct Comparison {
    uint8_t opcode, jump_opcode, flags;
} Comparison;

#define AS_COMPARISON(name, precedence, opcode, flags) { OP_##opcode, OP_jump_if_##opcode, flags },
static const Comparison comparisons[] = { FOR_EACH_COMPARISON(AS_COMPARISON) };

#define AS_OPCODE(name, precedence, opcode) OP_##opcode,
static const uint8_t arithmetic_opcodes[] = { FOR_EACH_ARITHMETIC_OPERATOR(AS_OPCODE) };

Opcode arithmetic_opcode(TokenKind op)
{
    return arithmetic_opcodes[op - TOKEN_BAR];
}

static bool is_arithmetic(const Node *node)
{
    return node->kind == NODE_BINARY && node->op >= TOKEN_BAR && node->op <= TOKEN_STAR_STAR;
}

static bool is_unary(const Node *node, TokenKind op)
{
    return node->kind == NODE_UNARY && node->op == op;
}

static Operand generate_typeof_operand(Generator *generator, const Node *node, Register hint)
{
    return node->kind == NODE_IDENTIFIER ? generate_identifier(generator, node, hint, true)
                                         : generate_value(generator, node, hint);
}

// Returns what is tested when comparing `subject` with `other` amounts to a TypeTest.
static const Node *match_type_test(
    Generator *generator, const Node *subject, const Node *other, bool is_strict, TypeTest *test)
{
    Constant constant;
    if (!generator_fold(generator, other, &constant))
        return NULL;
    if (constant.kind == CONSTANT_NULL || constant.kind == CONSTANT_UNDEFINED) {
        *test = !is_strict                   ? TEST_LOOSELY_NULL
            : constant.kind == CONSTANT_NULL ? TEST_NULL
                                             : TEST_UNDEFINED;
        return subject;
    }
    if (constant.kind != CONSTANT_STRING || !is_unary(subject, TOKEN_TYPEOF))
        return NULL;
    return type_test_for_name(constant.text, test) ? subject->operand : NULL;
}

// Evaluates the operands, and returns the instruction that compares them.
static Comparison prepare_comparison(
    Generator *generator, const Node *node, Register scratch, Operand *left, Operand *right)
{
    Comparison comparison = comparisons[node->op - TOKEN_EQUAL];
    bool is_strict = comparison.opcode == OP_strict_equal;
    const Node *subject = NULL;
    TypeTest test = 0;
    if (is_strict || comparison.opcode == OP_equal)
        subject = match_type_test(generator, node->left, node->right, is_strict, &test)
            ?: match_type_test(generator, node->right, node->left, is_strict, &test);
    if (subject) {
        *left = test >= TEST_TYPEOF_UNDEFINED ? generate_typeof_operand(generator, subject, scratch)
                                              : generate_value(generator, subject, scratch);
        *right = test;
        return (Comparison) { OP_test_type, OP_jump_if_type, comparison.flags };
    }
    *left = generate_operand(generator, node->left, scratch, node->end);
    *right = generate_value(generator, node->right, ANY_REGISTER);
    generator_locate(generator, node);
    return comparison;
}

enum { MAX_JOINED_PIECES = 16 };

// How many of the next operations, going up the spine, add to what is sure to be a string.
static uint32_t count_concatenations(const Node *const *spine, uint32_t count, bool has_string)
{
    uint32_t found = 0;
    if (has_string || spine[count - 1]->right->kind == NODE_STRING) {
        while (
            found < MIN(count, MAX_JOINED_PIECES - 1) && spine[count - 1 - found]->op == TOKEN_PLUS)
            found++;
    }
    return found;
}

// Joins the pieces at once, so that the strings between are never made. Each is converted before
// the next is evaluated, as adding it would. The last of `sums` comes first.
static void generate_concatenation(Generator *generator, Operand left, const Node *const *sums,
    uint32_t count, Register destination)
{
    Emitter *out = generator->out;
    Register first = emitter_allocate(out, 1);
    generator_locate(generator, sums[count - 1]);
    bool is_string = left < 0 && out->constants.items[~left].kind == CONSTANT_STRING;
    EMIT(out, is_string ? OP_move : OP_to_addend, first, left);
    for (uint32_t index = count; index--;) {
        Register piece = emitter_allocate(out, 1);
        Operand value = generate_value(generator, sums[index]->right, piece);
        generator_locate(generator, sums[index]);
        EMIT(out, sums[index]->right->kind == NODE_STRING ? OP_move : OP_to_addend, piece, value);
        out->top = piece + 1;
    }
    EMIT(out, OP_concat, destination, first, (int32_t)count + 1);
}

// A long sum leans to the left, so this walks down that side in a loop.
static void generate_arithmetic(Generator *generator, const Node *node, Register destination)
{
    enum { SHORT_SPINE = 8 };
    Emitter *out = generator->out;
    uint32_t count = 1;
    for (const Node *left = node->left; is_arithmetic(left); left = left->left)
        count++;
    const Node *short_spine[SHORT_SPINE], **spine = short_spine;
    if (count > SHORT_SPINE)
        spine = workspace_allocate(out->workspace, count * sizeof(*spine));
    for (uint32_t i = 0; i < count; i++, node = node->left)
        spine[i] = node;

    Register running = emitter_choose(out, emitter_as_scratch(out, destination)), top = out->top;
    Operand left = generate_operand(generator, node, running, spine[count - 1]->end);
    for (bool has_string = node->kind == NODE_STRING; count; left = running, out->top = top) {
        uint32_t joined = count_concatenations(spine, count, has_string);
        has_string = joined;
        if (joined > 1) {
            count -= joined;
            generate_concatenation(
                generator, left, spine + count, joined, count ? running : destination);
            continue;
        }
        node = spine[--count];
        Operand right
            = generate_value(generator, node->right, left == running ? ANY_REGISTER : running);
        generator_locate(generator, node);
        EMIT(out, arithmetic_opcode(node->op), count ? running : destination, left, right);
    }
}

void generate_binary(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    Register scratch = emitter_as_scratch(out, destination);
    Operand left, right;
    if (is_arithmetic(node))
        return generate_arithmetic(generator, node, destination);
    if (node->left->kind == NODE_PRIVATE_NAME)
        return generate_private_test(generator, node, destination);
    if (token_is_comparison(node->op)) {
        Comparison comparison = prepare_comparison(generator, node, scratch, &left, &right);
        return EMIT(out, WITH_FLAGS(comparison.opcode, comparison.flags), destination, left, right);
    }
    left = generate_operand(generator, node->left, scratch, node->end);
    right = generate_value(generator, node->right, ANY_REGISTER);
    generator_quote(generator, node->point, node->right);
    if (node->op == TOKEN_IN)
        EMIT(out, OP_in, destination, right, left, emitter_add_site(out, SITE_HAS_NO_NAME));
    else
        EMIT(
            out, OP_instance_of, destination, left, right, emitter_add_site(out, SITE_HAS_NO_NAME));
}

static void generate_deletion(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    if (node->kind == NODE_IDENTIFIER)
        return generate_identifier_deletion(generator, node, destination);
    if (node->kind == NODE_OPTIONAL_CHAIN)
        return generate_chain(
            generator, node, generate_deletion, destination, constant_of_boolean(out, true));
    if (node->kind != NODE_MEMBER) {
        generate_effect(generator, node);
        return emit_move(out, destination, constant_of_boolean(out, true));
    }
    Reference reference = generate_reference(generator, node, ANY_REGISTER, node->end);
    generator_quote(generator, node->point, node->object);
    if (reference.kind == REFERENCE_SUPER)
        emit_throw_error(out, RUNTIME_throw_reference_error, "A super property cannot be deleted");
    EMIT(out, generator_strict_code(generator, OP_delete), destination, reference.base,
        reference.key, emitter_add_site(out, SITE_HAS_NO_NAME));
}

void generate_unary(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    const Node *operand = node->operand;
    Register scratch = emitter_as_scratch(out, destination);
    unsigned code;
    switch (node->op) {
    case TOKEN_DELETE:
        return generate_deletion(generator, operand, destination);
    case TOKEN_VOID:
        generate_effect(generator, operand);
        return emit_move(out, destination, generator_undefined(generator));
    case TOKEN_TYPEOF:
        return EMIT(
            out, OP_typeof, destination, generate_typeof_operand(generator, operand, scratch));
    case TOKEN_BANG:
        code = WITH_FLAGS(OP_to_boolean, FLAG_NEGATED);
        if (is_unary(operand, TOKEN_BANG)) {
            code = OP_to_boolean;
            operand = operand->operand;
        }
        break;
    default:
        code = node->op == TOKEN_MINUS ? OP_negate
            : node->op == TOKEN_PLUS   ? OP_to_number
                                       : OP_bit_not;
    }
    Operand value = generate_value(generator, operand, scratch);
    generator_locate(generator, node);
    EMIT(out, code, destination, value);
}

static void emit_jump_if_truth(Emitter *out, Operand value, bool when, Label *label)
{
    emit_jump_instruction(
        out, WITH_FLAGS(OP_jump_if_true, when ? 0 : FLAG_NEGATED), label, value, 0);
}

void generate_short_circuit(Generator *generator, TokenKind op, Operand value, Label *label)
{
    if (op == TOKEN_COALESCE)
        emit_jump_if_type(generator->out, value, TEST_NULLISH, false, label);
    else
        emit_jump_if_truth(generator->out, value, op == TOKEN_OR, label);
}

static bool is_boolean(const Node *node)
{
    return is_unary(node, TOKEN_BANG) || (node->kind == NODE_BINARY && !is_arithmetic(node));
}

// Leaves by one of the exits if the operand decides the operator. Otherwise nothing needs its
// value, so most tests can be branches.
static void exit_if_deciding(Generator *generator, const Node *node, LogicalExits *exits)
{
    bool deciding = exits->op == TOKEN_OR;
    generator_check_depth(generator, node);
    if (exits->op != TOKEN_COALESCE && is_boolean(node))
        return generate_branch(generator, node, deciding, &exits->with_boolean);
    if (exits->op == TOKEN_COALESCE || node->kind != NODE_LOGICAL || node->op == TOKEN_COALESCE) {
        generate_into(generator, node, exits->value);
        return generate_short_circuit(generator, exits->op, exits->value, &exits->with_value);
    }
    Label undecided = { 0 };
    for (const Node *item = node->items; item; item = item->next) {
        if (node->op == exits->op || !item->next)
            exit_if_deciding(generator, item, exits);
        else
            generate_branch(generator, item, !deciding, &undecided);
    }
    emit_label(generator->out, &undecided);
}

const Node *generate_leading_operands(Generator *generator, const Node *node, LogicalExits *exits)
{
    const Node *item = node->items;
    for (; item->next; item = item->next)
        exit_if_deciding(generator, item, exits);
    return item;
}

void generate_logical(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    LogicalExits exits
        = { node->op, .value = emitter_choose(out, emitter_as_scratch(out, destination)) };
    generate_into(generator, generate_leading_operands(generator, node, &exits), exits.value);
    if (label_is_used(&exits.with_boolean)) {
        emit_jump(out, &exits.with_value);
        emit_label(out, &exits.with_boolean);
        emit_move(out, exits.value, constant_of_boolean(out, node->op == TOKEN_OR));
    }
    emit_label(out, &exits.with_value);
    emit_move(out, destination, exits.value);
}

static void branch_on_logical(Generator *generator, const Node *node, bool when, Label *label)
{
    bool deciding = node->op == TOKEN_OR;
    Label past = { 0 };
    const Node *item = node->items;
    for (; item->next; item = item->next)
        generate_branch(generator, item, deciding, deciding == when ? label : &past);
    generate_branch(generator, item, when, label);
    emit_label(generator->out, &past);
}

static bool fold_truth(Generator *generator, const Node *node, bool *truth)
{
    Constant constant;
    if (!generator_fold(generator, node, &constant) || constant.kind > CONSTANT_NUMBER)
        return false;
    *truth = constant.kind == CONSTANT_TRUE
        || (constant.kind == CONSTANT_NUMBER && (constant.number < 0 || constant.number > 0));
    return true;
}

void generate_branch(Generator *generator, const Node *node, bool when, Label *label)
{
    Emitter *out = generator->out;
    Register top = out->top;
    generator_check_depth(generator, node);
    for (; is_unary(node, TOKEN_BANG); node = node->operand)
        when = !when;
    bool truth;
    if (fold_truth(generator, node, &truth)) {
        if (truth == when)
            emit_jump(out, label);
    } else if (node->kind == NODE_LOGICAL && node->op != TOKEN_COALESCE) {
        branch_on_logical(generator, node, when, label);
    } else if (node->kind == NODE_SEQUENCE) {
        generate_branch(generator, generate_all_but_last(generator, node), when, label);
    } else if (node->kind == NODE_BINARY && token_is_comparison(node->op)) {
        Operand left, right;
        Comparison comparison = prepare_comparison(generator, node, ANY_REGISTER, &left, &right);
        emit_jump_instruction(out,
            WITH_FLAGS(comparison.jump_opcode, comparison.flags ^ (when ? 0 : FLAG_NEGATED)), label,
            left, right);
    } else {
        emit_jump_if_truth(out, generate_value(generator, node, ANY_REGISTER), when, label);
    }
    out->top = top;
}
