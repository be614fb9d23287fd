// Compiles seeded loops over every form of number, with no VM, and compares their results with C's.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT && SKIPJACK_JIT_IS_64_BIT

#include "jit/backend/emitter/emitter.h"
#include "tests/unit/assembler/random.h"
#include "tests/unit/test.h"

#include <math.h>
#include <string.h>

// There are more variables than registers.
enum { FORM_COUNT = 4, PER_FORM = 12, VARIABLE_COUNT = FORM_COUNT * PER_FORM };
enum { STEP_COUNT = 80, ITERATIONS = 3, FRAME_WORDS = 512 };

static const Form forms[FORM_COUNT] = { FORM_INT32, FORM_INT64, FORM_FLOAT, FORM_DOUBLE };
static const MemoryType memory_types[FORM_COUNT]
    = { MEMORY_INT32, MEMORY_WORD, MEMORY_FLOAT32, MEMORY_FLOAT64 };

typedef union Number {
    int32_t int32;
    int64_t int64;
    float single;
    double real;
} Number;

// A front end with no nodes of its own. A failed check returns false.

static void emit_result(MacroAssembler *masm, bool result)
{
    masm_move32(masm, REG_RESULT, immediate(result));
    masm_return_to_c(masm, 0);
}

static void emit_success(Emitter *e, MacroAssembler *masm, Node *node)
{
    emit_result(masm, true);
}

static void emit_failure(Emitter *e, uint32_t exit)
{
    emit_result(e->masm, false);
}

static uint32_t describe_failure(Emitter *e)
{
    return 0;
}

static void ignore_source(Emitter *e, const Site *site, const char *note)
{
}
static void ignore_call(Emitter *e)
{
}

static void validate(Graph *graph, const char *stage)
{
    CHECK_STRING(graph_find_fault(graph), NULL);
}

static const NodeKindInfo kinds[] = { FOR_EACH_NODE (AS_NODE_KIND_INFO) };
static const NodeEmitter emitters[FIRST_LANGUAGE_NODE]
    = { FOR_EACH_NODE_EMITTER(AS_EMITTER_ENTRY)[NODE_return] = emit_success };
static const Language plain_language = { .kinds = kinds,
    .emitters = emitters,
    .describe_exit = describe_failure,
    .emit_exit = emit_failure,
    .mark_source = ignore_source,
    .begin_c_call = ignore_call,
    .end_stage = validate };

static Block *add_block(Graph *graph, Block *dominator, Loop *loop)
{
    Block *block = GRAPH_NEW(graph, Block);
    *block = (Block) { .number = graph->blocks.count,
        .dominator = dominator,
        .loop = loop,
        .predecessors = GRAPH_ARRAY(graph, Block *, 2),
        .successors = GRAPH_ARRAY(graph, Block *, 2),
        .end = &block->first };
    graph_push(graph, &graph->blocks, block);
    return block;
}

static void connect(Block *from, Block *to)
{
    from->position_in_successor = to->predecessor_count;
    from->successors[from->successor_count++] = to;
    to->predecessors[to->predecessor_count++] = from;
}

static Node *make(Graph *graph, Block *block, Node pattern, Node *left, Node *right)
{
    pattern.inputs = (Node *[]) { left, right };
    pattern.input_count = right ? 2 : left ? 1 : 0;
    pattern.block = block;
    return node_create(graph, &pattern);
}

static Node *add(Graph *graph, Block *block, Node pattern, Node *left, Node *right)
{
    Node *node = make(graph, block, pattern, left, right);
    block_append(block, node);
    return node;
}

static Node access(NodeKind kind, unsigned variable)
{
    MemoryType type = memory_types[variable / PER_FORM];
    return (Node) { .kind = kind,
        .form = kind == NODE_load ? forms[variable / PER_FORM] : FORM_NONE,
        .variant = type,
        .bits = variable * (int64_t)sizeof(Number) };
}

static Node *frame_of(Graph *graph)
{
    return make(graph, NULL, (Node) { .kind = NODE_frame, .form = FORM_TAGGED }, NULL, NULL);
}

static bool try_to_emit(Graph *graph)
{
    if (setjmp(graph->failure))
        return false;
    Emitter e;
    graph_find_order(graph);
    graph_optimize(graph);
    emitter_plan(&e, graph);
    CHECK(e.slot_count <= FRAME_WORDS);
    masm_enter_from_c(e.masm, 0);
    masm_move(e.masm, REG_FRAME, REG_ARGUMENT0);
    emit_blocks(&e);
    emit_out_of_line_paths(&e);
    return true;
}

static Graph new_graph(void)
{
    return (Graph) { .language = &plain_language,
        .work_left = INT32_MAX,
        .own_slots = VARIABLE_COUNT,
        .slot_count = VARIABLE_COUNT };
}

// Returns whether every check passed. It releases the graph.
static bool run(Graph *graph, Number *variables)
{
    CodeAllocator allocator = { 0 };
    MachineCode code;
    Number frame[FRAME_WORDS];
    masm_init(&graph->masm, &allocator);
    bool is_made = try_to_emit(graph) && masm_finish(&graph->masm, &code);
    CHECK(is_made);
    memcpy(frame, variables, VARIABLE_COUNT * sizeof(Number));
    bool has_passed = is_made && ((bool (*)(Number *))machine_code_entry(code))(frame);
    memcpy(variables, frame, VARIABLE_COUNT * sizeof(Number));
    masm_release(&graph->masm);
    arena_release(&graph->arena);
    code_allocator_release(&allocator);
    return has_passed;
}

// Seeded programs

typedef enum StepKind { STEP_ARITHMETIC, STEP_OTHER, STEP_CONVERT, STEP_KIND_COUNT } StepKind;

// `to` becomes the result, from two variables of its form. The right one may be a constant instead.
typedef struct Step {
    StepKind kind;
    unsigned variant, to, left, right;
    bool has_constant;
    Number constant;
} Step;

static Number random_number(uint64_t *seed, Form form)
{
    int64_t bits = random_edge(seed);
    double real = (double)(int16_t)bits / 7;
    return form == FORM_INT32 ? (Number) { .int32 = (int32_t)bits }
        : form == FORM_INT64  ? (Number) { .int64 = bits }
        : form == FORM_FLOAT  ? (Number) { .single = (float)real }
                              : (Number) { .real = real };
}

static Step random_step(uint64_t *seed)
{
    unsigned form = random_below(seed, FORM_COUNT);
    Step step = { .kind = random_below(seed, STEP_KIND_COUNT) };
    step.variant = random_below(seed, form_is_real(forms[form]) ? 4 : step.kind ? 3 : 6);
    step.to = form * PER_FORM + random_below(seed, PER_FORM);
    // A conversion is between the two integers, or the two reals.
    step.left
        = (step.kind == STEP_CONVERT ? form ^ 1 : form) * PER_FORM + random_below(seed, PER_FORM);
    step.right = form * PER_FORM + random_below(seed, PER_FORM);
    step.has_constant = !random_below(seed, 4);
    step.constant = random_number(seed, forms[form]);
    return step;
}

static Node *constant_of(Graph *graph, Form form, Number number)
{
    return form == FORM_INT32 ? constant_int32(graph, number.int32)
        : form == FORM_INT64  ? constant_int64(graph, number.int64)
        : form == FORM_FLOAT  ? constant_float(graph, number.single)
                              : constant_double(graph, number.real);
}

static Node *build_step(Graph *graph, Block *block, Node **values, Step step)
{
    static const NodeKind conversions[] = { NODE_low_word, NODE_extend, NODE_narrow, NODE_widen };
    Form form = forms[step.to / PER_FORM];
    Node pattern = { .form = form, .variant = (uint8_t)step.variant };
    Node *left = values[step.left];
    Node *right = step.has_constant ? constant_of(graph, form, step.constant) : values[step.right];
    if (step.kind == STEP_CONVERT)
        return add(graph, block, (Node) { .kind = conversions[step.to / PER_FORM], .form = form },
            left, NULL);
    if (step.kind == STEP_ARITHMETIC)
        pattern.kind = form_is_real(form) ? NODE_real : NODE_integer;
    else if (!form_is_real(form))
        pattern.kind = NODE_shift;
    else if (form == FORM_DOUBLE)
        pattern = (Node) { .kind = NODE_math, .form = form, .bits = (intptr_t)atan2 };
    else
        return add(graph, block,
            (Node) { .kind = NODE_real_unary, .form = form, .variant = REAL_SQRT }, left, NULL);
    return add(graph, block, pattern, left, right);
}

static int64_t model_integer(Step step, int64_t left, int64_t right, unsigned width)
{
    uint64_t a = (uint64_t)left, b = (uint64_t)right;
    unsigned count = b % width;
    const uint64_t results[] = { [MASM_ADD] = a + b,
        [MASM_SUB] = a - b,
        [MASM_AND] = a & b,
        [MASM_OR] = a | b,
        [MASM_XOR] = a ^ b,
        [MASM_MUL] = a * b };
    const uint64_t shifts[] = { [MASM_SHIFT_LEFT] = a << count,
        [MASM_SHIFT_RIGHT_SIGNED] = (uint64_t)(left >> count),
        [MASM_SHIFT_RIGHT_UNSIGNED] = low_bits(a, width / 8) >> count };
    return (int64_t)(step.kind == STEP_ARITHMETIC ? results : shifts)[step.variant];
}

static double model_real(Step step, double a, double b)
{
    const double results[] = { [MASM_DOUBLE_ADD] = a + b,
        [MASM_DOUBLE_SUB] = a - b,
        [MASM_DOUBLE_MUL] = a * b,
        [MASM_DOUBLE_DIV] = a / b };
    return results[step.variant];
}

static void model_step(Number *variables, Step step)
{
    Number a = variables[step.left], b = step.has_constant ? step.constant : variables[step.right];
    Number *to = &variables[step.to];
    bool converts = step.kind == STEP_CONVERT, is_other = step.kind == STEP_OTHER;
    switch (forms[step.to / PER_FORM]) {
    case FORM_INT32:
        to->int32 = (int32_t)(converts ? a.int64 : model_integer(step, a.int32, b.int32, 32));
        break;
    case FORM_INT64:
        to->int64 = converts ? a.int32 : model_integer(step, a.int64, b.int64, 64);
        break;
    case FORM_FLOAT:
        to->single = (float)(converts ? a.real
                : is_other            ? sqrtf(a.single)
                                      : model_real(step, a.single, b.single));
        break;
    default:
        to->real = converts ? a.single
            : is_other      ? atan2(a.real, b.real)
                            : model_real(step, a.real, b.real);
    }
}

static Node *loop_phi(Graph *graph, Block *header, Node *first)
{
    Node *phi = phi_create(graph, header, 0);
    phi->form = first->form;
    phi->inputs = GRAPH_ARRAY(graph, Node *, 2);
    phi->inputs[0] = first;
    phi->input_count = 2;
    return phi;
}

static void build_loop(Graph *graph, const Step *steps)
{
    Loop *loop = GRAPH_NEW(graph, Loop);
    Block *entry = add_block(graph, NULL, NULL), *body = add_block(graph, entry, loop);
    Block *back = add_block(graph, body, loop), *after = add_block(graph, body, NULL);
    connect(entry, body);
    connect(body, back);
    connect(body, after);
    connect(back, body);
    Node *frame = frame_of(graph), *phis[VARIABLE_COUNT], *values[VARIABLE_COUNT];
    for (unsigned index = 0; index < VARIABLE_COUNT; index++)
        values[index] = phis[index]
            = loop_phi(graph, body, add(graph, entry, access(NODE_load, index), frame, NULL));
    *loop = (Loop) { .header = body,
        .last = back,
        .entry = add(graph, entry, (Node) { .kind = NODE_loop_entry }, NULL, NULL) };
    for (unsigned index = 0; index < STEP_COUNT; index++)
        values[steps[index].to] = build_step(graph, body, values, steps[index]);
    for (unsigned index = 0; index < VARIABLE_COUNT; index++) {
        phis[index]->inputs[1] = values[index];
        add(graph, after, access(NODE_store, index), frame, values[index]);
    }
    // The count is past what an int32 holds.
    int64_t first = INT64_C(1) << 40;
    Node *count = loop_phi(graph, body, constant_int64(graph, first));
    count->inputs[1]
        = add(graph, body, (Node) { .kind = NODE_integer, .form = FORM_INT64, .variant = MASM_ADD },
            count, constant_int64(graph, first));
    body->terminator = make(graph, body,
        (Node) { .kind = NODE_branch, .variant = PREDICATE_INT64, .condition = IF_LESS }, count,
        constant_int64(graph, ITERATIONS * first));
    entry->terminator = make(graph, entry, (Node) { .kind = NODE_jump }, NULL, NULL);
    back->terminator = make(graph, back, (Node) { .kind = NODE_jump }, NULL, NULL);
    after->terminator = make(graph, after, (Node) { .kind = NODE_return }, NULL, NULL);
}

static bool are_alike(Form form, Number one, Number other)
{
    if (form_is_real(form)
        && (form == FORM_FLOAT ? isnan(one.single) && isnan(other.single)
                               : isnan(one.real) && isnan(other.real)))
        return true;
    return form == FORM_INT32 || form == FORM_FLOAT ? one.int32 == other.int32
                                                    : one.int64 == other.int64;
}

TEST(backend, seeded_loops_agree_with_c)
{
    for (uint64_t program = 0; program < 150; program++) {
        uint64_t seed = program;
        Step steps[STEP_COUNT];
        Number actual[VARIABLE_COUNT], expected[VARIABLE_COUNT];
        for (unsigned index = 0; index < VARIABLE_COUNT; index++)
            actual[index] = expected[index] = random_number(&seed, forms[index / PER_FORM]);
        for (unsigned index = 0; index < STEP_COUNT; index++)
            steps[index] = random_step(&seed);
        for (unsigned index = 0; index < ITERATIONS * STEP_COUNT; index++)
            model_step(expected, steps[index % STEP_COUNT]);
        Graph graph = new_graph();
        build_loop(&graph, steps);
        REQUIRE(run(&graph, actual));
        for (unsigned index = 0; index < VARIABLE_COUNT; index++)
            CHECK_MESSAGE(are_alike(forms[index / PER_FORM], actual[index], expected[index]),
                "variable %u of program %u differs", index, (unsigned)program);
    }
}

static bool multiplies_exactly(int64_t left, int64_t right, int64_t *product)
{
    Number variables[VARIABLE_COUNT] = { [PER_FORM].int64 = left, [PER_FORM + 1].int64 = right };
    Graph state = new_graph(), *graph = &state;
    Block *block = add_block(graph, NULL, NULL);
    Node *frame = frame_of(graph), *factors[2];
    for (unsigned index = 0; index < 2; index++)
        factors[index] = add(graph, block, access(NODE_load, PER_FORM + index), frame, NULL);
    Node exact = { .kind = NODE_exact,
        .form = FORM_INT64,
        .variant = MASM_MUL,
        .state = GRAPH_NEW(graph, State) };
    add(graph, block, access(NODE_store, PER_FORM), frame,
        add(graph, block, exact, factors[0], factors[1]));
    block->terminator = make(graph, block, (Node) { .kind = NODE_return }, NULL, NULL);
    bool is_exact = run(graph, variables);
    *product = variables[PER_FORM].int64;
    return is_exact;
}

TEST(backend, an_overflow_takes_the_exit)
{
    int64_t product;
    CHECK(multiplies_exactly(INT64_C(1) << 31, -(INT64_C(1) << 32), &product));
    CHECK_EQUAL(product, INT64_MIN);
    CHECK(!multiplies_exactly(INT64_C(1) << 31, INT64_C(1) << 32, &product));
    CHECK_EQUAL(product, INT64_C(1) << 31);
}

#endif
