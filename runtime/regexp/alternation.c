// Compiles alternations: a few alternatives as a chain of branches, and many as a trie.
//
// Neighbours that start with different characters exclude each other, so one `dispatch` can pick
// among them. Those that start alike keep their order, and what is left of them is compiled in the
// same way. Any other alternative, such as a word that has ended, stays between its neighbours.
#include "frontend/regexp/parser.h"
#include "runtime/regexp/compiler_state.h"
#include "support/unicode.h"

// With fewer, the guards of branches do as well.
enum { MIN_TRIE_ALTERNATIVES = 8 };

// What is left of one alternative.
typedef struct Choice {
    Terms terms;
    uint32_t priority;
} Choice;

typedef struct Alternation {
    Compiler *compiler;
    Context context;
    // Until the end is known, each jump to it holds the place of the jump before.
    uint32_t last_jump;
} Alternation;

static void compile_choices(Alternation *alternation, Choice *choices, uint32_t count);

static void jump_to_end(Alternation *alternation)
{
    alternation->last_jump
        = regexp_emit(&alternation->compiler->builder, jump, alternation->last_jump) + 1;
}

// One character, or all the cases of one.
static bool is_letter(const RegExpNode *node)
{
    return node->kind == REGEXP_NODE_CHARACTER
        || (node->kind == REGEXP_NODE_SET && node->ignores_case);
}

static bool is_assertion(const RegExpNode *node)
{
    return node->kind >= REGEXP_NODE_FIRST_ASSERTION;
}

// Whether the two are sure to start either alike or with different characters.
static bool can_share_trie(const Choice *left_choice, const Choice *right_choice)
{
    const RegExpNode *left = left_choice->terms.first, *right = right_choice->terms.first;
    if (left == left_choice->terms.end || right == right_choice->terms.end
        || left->ignores_case != right->ignores_case)
        return false;
    if (is_assertion(left))
        return left->kind == right->kind && left->is_negated == right->is_negated;
    return is_letter(left) && is_letter(right);
}

// Equal for choices in one trie that start alike.
static uint32_t key_of(const Choice *choice)
{
    const RegExpNode *node = choice->terms.first;
    if (is_assertion(node))
        return 0;
    return node->kind == REGEXP_NODE_SET ? node->set.ranges[0].start : node->character;
}

static uint32_t count_sharing_trie(const Choice *choices, uint32_t count)
{
    uint32_t sharing = 1;
    while (sharing < count && can_share_trie(choices, &choices[sharing]))
        sharing++;
    return sharing;
}

static uint32_t count_starting_alike(const Choice *choices, uint32_t count)
{
    uint32_t alike = 1;
    while (alike < count && key_of(choices) == key_of(&choices[alike]))
        alike++;
    return alike;
}

static void drop_first_terms(Choice *choices, uint32_t count, Context context)
{
    for (uint32_t index = 0; index < count; index++)
        choices[index].terms.first = term_after(choices[index].terms.first, context);
}

static int compare_choices(const void *left, const void *right)
{
    int by_key = (int)key_of(left) - (int)key_of(right);
    return by_key ? by_key
                  : (int)((const Choice *)left)->priority - (int)((const Choice *)right)->priority;
}

static int compare_cases(const void *left, const void *right)
{
    return (int)((const RegExpCase *)left)->character - (int)((const RegExpCase *)right)->character;
}

// Writes a case for each character that the letter matches, and returns how many there are.
static uint32_t list_cases(const RegExpNode *letter, uint32_t target, RegExpCase *cases)
{
    if (letter->kind == REGEXP_NODE_CHARACTER) {
        cases[0] = (RegExpCase) { letter->character, target };
        return 1;
    }
    uint32_t count = 0;
    for (uint32_t index = 0; index < letter->set.count; index++) {
        CharacterRange range = letter->set.ranges[index];
        for (uint32_t character = range.start; character < range.end; character++)
            cases[count++] = (RegExpCase) { character, target };
    }
    return count;
}

static void fill_dispatch(
    RegExpBuilder *builder, uint32_t dispatch, RegExpCase *cases, uint32_t count)
{
    qsort(cases, count, sizeof(RegExpCase), compare_cases);
    uint32_t offset;
    RegExpCaseTable *table = regexp_builder_add_data(
        builder, sizeof(RegExpCaseTable) + count * sizeof(RegExpCase), &offset);
    if (!table)
        return;
    table->count = count;
    memcpy(table->cases, cases, count * sizeof(RegExpCase));
    for (uint32_t index = 0; index < count; index++)
        regexp_guard_add_character(&table->guard, cases[index].character);
    regexp_builder_patch(builder, dispatch + 1, offset);
}

static void compile_dispatch(Alternation *alternation, Choice *choices, uint32_t count)
{
    Compiler *compiler = alternation->compiler;
    qsort(choices, count, sizeof(Choice), compare_choices);
    uint32_t dispatch = EMIT(dispatch, 0, alternation->context.is_backward);
    VECTOR(RegExpCase) cases = { 0 };
    for (uint32_t start = 0, alike; start < count; start += alike) {
        if (!vector_reserve(&cases, cases.count + UNICODE_MAX_CASE_EQUIVALENTS)) {
            compiler->builder.error = regexp_error_out_of_memory;
            break;
        }
        if (start)
            jump_to_end(alternation);
        alike = count_starting_alike(choices + start, count - start);
        cases.count
            += list_cases(choices[start].terms.first, here(compiler), cases.items + cases.count);
        drop_first_terms(choices + start, alike, alternation->context);
        compile_choices(alternation, choices + start, alike);
    }
    if (cases.count)
        fill_dispatch(&compiler->builder, dispatch, cases.items, cases.count);
    vector_release(&cases);
}

static void compile_trie(Alternation *alternation, Choice *choices, uint32_t count)
{
    Terms common = { choices->terms.first, choices->terms.first };
    while (count_sharing_trie(choices, count) == count
        && count_starting_alike(choices, count) == count) {
        drop_first_terms(choices, count, alternation->context);
        common.end = choices->terms.first;
    }
    if (common.first == common.end) {
        compile_dispatch(alternation, choices, count);
        return;
    }
    regexp_compile_terms(alternation->compiler, common, alternation->context);
    compile_choices(alternation, choices, count);
}

// The last choice runs on into the code that follows.
static void compile_choices(Alternation *alternation, Choice *choices, uint32_t count)
{
    Compiler *compiler = alternation->compiler;
    while (count && regexp_compiler_can_go_on(compiler)) {
        uint32_t taken = count_sharing_trie(choices, count);
        if (taken < MIN_TRIE_ALTERNATIVES)
            taken = 1;
        count -= taken;
        uint32_t branch = count ? EMIT(branch, here(compiler) + REGEXP_LENGTH_branch) : 0;
        if (taken == 1)
            regexp_compile_terms(compiler, choices->terms, alternation->context);
        else
            compile_trie(alternation, choices, taken);
        if (count) {
            jump_to_end(alternation);
            patch_to_here(compiler, branch + BRANCH_SECOND);
        }
        choices += taken;
    }
}

void regexp_compile_alternation(Compiler *compiler, const RegExpNode *node, Context context)
{
    uint32_t count = 0;
    for (const RegExpNode *child = node->first_child; child; child = child->next)
        count++;
    Choice *choices = arena_allocate(compiler->arena, count * sizeof(Choice));
    if (!choices) {
        compiler->builder.error = regexp_error_out_of_memory;
        return;
    }
    uint32_t priority = 0;
    for (const RegExpNode *child = node->first_child; child; child = child->next, priority++)
        choices[priority] = (Choice) { terms_of(child, context), priority };
    context.is_optional = true;
    Alternation alternation = { .compiler = compiler, .context = context };
    compile_choices(&alternation, choices, count);
    for (uint32_t jump = alternation.last_jump; jump && !compiler->builder.error;) {
        uint32_t earlier = compiler->builder.code.items[jump];
        patch_to_here(compiler, jump);
        jump = earlier;
    }
}
