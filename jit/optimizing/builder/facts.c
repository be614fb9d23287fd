// What checks and branches have shown about each node.
#include "jit/optimizing/builder/builder.h"

#include "runtime/objects/structure_ids.h"

Region structure_region(const Structure *structure)
{
    uint32_t hash = (uint32_t)((uintptr_t)structure / sizeof(Structure));
    return REGION_FIRST_STRUCTURE + hash % STRUCTURE_REGIONS;
}

// Forgetting a fact whose block may yet come to dominate costs only a second check.
const Fact *latest_fact(Builder *b, Node *node)
{
    while (node->facts && !dominates_here(b, node->facts->block))
        node->facts = node->facts->older;
    return node->facts;
}

Types types_of(Builder *b, Node *node)
{
    const Fact *fact = latest_fact(b, node);
    return fact ? fact->types : node->types;
}

Node *guard_of(Builder *b, Node *node)
{
    const Fact *fact = latest_fact(b, node);
    return fact ? fact->guard : NULL;
}

const Structure *structure_of(Builder *b, Node *node)
{
    Types types = types_of(b, node);
    if (types && types_within(types, TYPE_STRING))
        return PRIMITIVE_STRUCTURE(CELL_STRING);
    const Fact *fact = latest_fact(b, node);
    return fact && fact->structure
            && fact->version == b->versions->of[structure_region(fact->structure)]
        ? fact->structure
        : NULL;
}

const Structure *latest_structure_of(Builder *b, Node *node)
{
    const Fact *fact = latest_fact(b, node);
    return fact ? fact->structure : NULL;
}

bool is_below_maximum(Builder *b, Node *node)
{
    const Fact *fact = latest_fact(b, node);
    return fact && fact->is_below_maximum;
}

void learn(Builder *b, Node *node, Types types, const Structure *structure, Node *guard)
{
    if (!b->block)
        return;
    Fact fact = { .block = b->block, .guard = guard, .types = types & types_of(b, node) };
    fact.structure = structure ? structure : structure_of(b, node);
    if (fact.structure)
        fact.version = b->versions->of[structure_region(fact.structure)];
    fact.is_below_maximum = is_below_maximum(b, node);
    fact.alternatives = alternatives_of(b, node);
    fact.older = node->facts;
    *(node->facts = GRAPH_NEW(b->graph, Fact)) = fact;
}

Node *guard_here(Builder *b)
{
    return node_create(b->graph, &(Node) { .block = b->block });
}

void learn_here(Builder *b, Node *node)
{
    learn(b, node, TYPE_ANY, NULL, guard_here(b));
}

static void learn_below_maximum(Builder *b, Node *node)
{
    if (!b->block || node_is_constant(node) || is_below_maximum(b, node))
        return;
    learn(b, node, TYPE_ANY, NULL, guard_of(b, node));
    node->facts->is_below_maximum = true;
}

Node *guard_index(Builder *b, Node *index, Node *length)
{
    Node *in_range = guard(b, int32s_are(IF_BELOW, index, length));
    learn_below_maximum(b, index);
    return in_range;
}

static void learn_type_answer(Builder *b, Node *test, bool holds)
{
    Types wanted = (Types)test->bits;
    if (wanted != TYPE_EMPTY && !holds)
        wanted |= TYPE_EMPTY;
    learn(b, test->inputs[0], holds ? wanted : ~wanted, NULL, test);
}

void learn_answer(Builder *b, Node *test, bool answer)
{
    Node *subject = test->inputs[0];
    bool holds = answer != (test->condition & 1);
    if (test->variant == PREDICATE_TYPE) {
        learn_type_answer(b, test, holds);
    } else if (test->variant == PREDICATE_STRUCTURE && !holds) {
        learn_other_structure(b, subject, (const Structure *)test->bits, test);
    } else if (test->variant == PREDICATE_STRUCTURE) {
        const Structure *structure = (const Structure *)test->bits;
        learn(b, subject, TYPE_OF_CELL(structure->type), structure, test);
    } else if (test->variant == PREDICATE_FLAGS && !holds) {
        learn(
            b, subject, test->bits == STRUCTURE_PLAIN_ARRAY ? TYPE_ARRAY : TYPE_OBJECT, NULL, test);
    } else if (test->variant == PREDICATE_INT32 && holds && (test->condition & ~1) == IF_LESS) {
        learn_below_maximum(b, subject);
    } else if (test->variant == PREDICATE_WORD && holds && subject->types != TYPE_INTERNAL
        && test->inputs[1]->types != TYPE_INTERNAL) {
        learn(b, subject, types_of(b, test->inputs[1]), NULL, test);
    }
}

// A dictionary's flags change in place, but for the one that says that it can be called.
static Answer answer_from_structure(Builder *b, Predicate predicate)
{
    const Structure *known = structure_of(b, predicate.left);
    if (predicate.kind == PREDICATE_STRUCTURE) {
        const Structure *wanted = (const Structure *)predicate.bits;
        const Alternatives *possible = alternatives_of(b, predicate.left);
        bool is_ruled_out = !(types_of(b, predicate.left) & TYPE_OF_CELL(wanted->type))
            || (possible && !alternatives_have(possible, wanted));
        if (!known && !is_ruled_out)
            return ANSWER_UNKNOWN;
        return (known == wanted) == (predicate.condition == IF_EQUAL);
    }
    if (node_is_constant(predicate.left) && predicate.left->bits
        && predicate.bits == STRUCTURE_CALLABLE)
        return value_is_callable(constant_as_value(predicate.left))
            == (predicate.condition == IF_NOT_ZERO);
    if (!known || (predicate.bits != STRUCTURE_CALLABLE && (known->flags & STRUCTURE_DICTIONARY)))
        return ANSWER_UNKNOWN;
    return !(known->flags & predicate.bits) == (predicate.condition == IF_ZERO);
}

// Whether a test's result is not zero is what that test asks. A mask needs no result either.
static Predicate look_through_test(Predicate predicate)
{
    const Node *test = predicate.left;
    if (predicate.kind != PREDICATE_INT32 || predicate.condition > IF_NOT_EQUAL
        || !node_is_int32(predicate.right, 0))
        return predicate;
    if (test->kind == NODE_integer && test->variant == MASM_AND
        && node_is_constant(test->inputs[1]))
        return int32s_are(predicate.condition == IF_EQUAL ? IF_ZERO : IF_NOT_ZERO, test->inputs[0],
            test->inputs[1]);
    if (test->kind != NODE_test || test->region)
        return predicate;
    return (Predicate) { test->variant, test->condition ^ (predicate.condition == IF_EQUAL),
        test->inputs[0], test->input_count > 1 ? test->inputs[1] : NULL, test->bits };
}

Answer apply_predicate(Builder *b, Predicate predicate, Node *node)
{
    predicate = look_through_test(predicate);
    node->variant = predicate.kind;
    node->condition = predicate.condition;
    node->bits = predicate.bits;
    node->inputs[0] = predicate.left;
    node->inputs[1] = predicate.right;
    node->input_count = predicate.right ? 2 : 1;
    node->operand_types = types_of(b, predicate.left);
    node->guard = guard_of(b, predicate.left);
    if (predicate.kind == PREDICATE_STRUCTURE || predicate.kind == PREDICATE_FLAGS) {
        Answer answer = answer_from_structure(b, predicate);
        if (answer != ANSWER_UNKNOWN)
            return answer;
    }
    if (predicate.kind == PREDICATE_STRUCTURE) {
        graph_embed(b->graph, (const void *)predicate.bits);
        if (!structure_claim_id(b->vm, (const Structure *)predicate.bits))
            b->graph->compares_whole_structures = true;
        node->region = structure_region((const Structure *)predicate.bits);
    } else if (predicate.kind == PREDICATE_FLAGS && predicate.bits != STRUCTURE_CALLABLE) {
        node->region = REGION_OTHER;
    }
    return predicate_answer(node);
}
