// What the parts of the graph builder share.
//
// It walks the bytecode once, in order, and *lowers* each instruction to nodes, chosen from the
// profiles and caches. Nodes are folded and matched against earlier ones as they are made.
//
// A *guard* that fails deoptimizes. Where an instruction has done that too often, its
// guards lead instead to a cold block that runs its slow path. Either way they must all come before
// the instruction changes a register or the heap.
//
// Once a branch folds away, the builder is *dead* until the next join. It goes on making nodes, but
// they enter no block.
#pragma once

#include "jit/optimizing/builder/loop_shapes.h"
#include "runtime/execution/site_profile.h"
#include "runtime/objects/array.h"
#include "runtime/slow_paths/slow_paths.h"

typedef struct Predicate {
    uint8_t kind, condition;
    Node *left, *right;
    int64_t bits;
} Predicate;

// The structures that a cell may have, after a polymorphic access.
typedef struct Alternatives {
    uint32_t count;
    uint32_t version; // The sum of those of their regions.
    const Structure *structures[MAX_CACHE_CASES];
    Node *results[MAX_CACHE_CASES]; // What the access gave for each.
    Node *merged; // What it gave in all.
} Alternatives;

// What holds of a node in the blocks that one block dominates.
struct Fact {
    Fact *older;
    Block *block;
    Node *guard;
    Types types;
    uint32_t version; // Of the structure's region.
    bool is_below_maximum; // It is an int32 to which one can be added.
    const Structure *structure;
    const Alternatives *alternatives;
};

// A region's version changes with each store that a known load may not have seen.
typedef struct Versions {
    uint32_t of[REGION_COUNT];
} Versions;

typedef struct Edge {
    struct Edge *next;
    Block *from;
    Node **registers;
    Versions *versions;
    Node *value;
    Node *branch; // If its predicate holds on this edge.
} Edge;

// A place that jumps lead to, which is yet to be built. Zeroed, it has none.
typedef struct Join {
    Edge *edges; // The latest first.
    uint32_t count;
} Join;

// A jump's target in the bytecode.
typedef struct Target {
    Join join;
    Loop *loop; // While that loop is being built. The join then holds its back edges.
    uint32_t peeled_count; // How many of that loop's iterations have been built as straight code.
} Target;

// The function being compiled, or one that is inlined.
typedef struct Activation {
    struct Activation *outer;
    Code *code;
    const Origin *origin;
    const Liveness *liveness;
    LoopShapes loops;
    Value function;
    Node *callee, *new_target; // As it was entered.
    Node **arguments; // NULL if it is not inlined.
    uint32_t argument_count;
    int32_t base;
    State *caller; // Where it returns to. NULL, as `returns` is, if that is the function's caller.
    Join *returns;
    const Instruction *outer_pc; // The call, and the registers there, which a handler goes on with.
    Node **outer_registers;
    struct Resumption *resumption; // For a generator that is inlined.
    Target **targets; // By word offset.
    RegisterSet *scratch;
    double frequency; // How often it runs, for each time that the graph is entered.
    uint32_t depth;
} Activation;

// About the instruction being lowered.
typedef struct Step {
    Instruction *pc;
    const Site *site;
    unsigned profile; // Without the deoptimization bits.
    unsigned deopts; // How many compilations have deoptimized here.
    bool may_deopt; // A lowering may clear it.
    Join slow;
    bool slow_case_throws; // So it does not rejoin, and what the guards proved holds afterwards.
} Step;

typedef struct Builder {
    ScriptGraph *script;
    Graph *graph; // The script's.
    Vm *vm;
    Activation *activation;
    Step step;
    Block *block; // NULL while dead.
    Loop *loop;

    // Edges share these two, which are copied before they change.
    Node **registers; // NULL for one that is not live.
    Versions *versions;
    bool owns_registers, owns_versions;
    uint32_t last_version;

    // A deoptimization may go back to this state, since nothing since then has had an effect.
    State *checkpoint;
    const RegisterSet *checkpoint_registers;

    Block **dominators; // Of the current block, by depth.
    uint32_t dominator_count, dominator_capacity;
    Node **buckets;
    uint32_t bucket_mask, pure_count;
    Node *frame, *vm_node, *undefined;
    struct AnalysedCode *analysed;
    const Function *only_closure; // Of the function being compiled, if it seems to have no other.
    int64_t inlining_budget; // In words of bytecode.
    uint32_t random;
    void (*lower_instead)(struct Builder *, Instruction *); // If set, it lowers every instruction.
} Builder;

#define LOWER(name) void lower_##name(Builder *b, Instruction *pc)

// Each lowering, and the other opcodes that it serves. The rest run their slow path.
// clang-format off
#define FOR_EACH_LOWERING(X, ALSO) \
    X(enter) ALSO(enter, debugger) X(loop) X(move) X(jump) X(switch) X(return) X(throw) X(suspend) \
    X(jump_if_true) ALSO(jump_if_true, to_boolean) X(jump_if_type) ALSO(jump_if_type, test_type) \
    X(less) ALSO(less, less_eq) ALSO(less, greater) ALSO(less, greater_eq) ALSO(less, equal) \
    ALSO(less, strict_equal) ALSO(less, jump_if_less) ALSO(less, jump_if_less_eq) \
    ALSO(less, jump_if_greater) ALSO(less, jump_if_greater_eq) ALSO(less, jump_if_equal) \
    ALSO(less, jump_if_strict_equal) X(instance_of) \
    X(add) ALSO(add, sub) ALSO(add, mul) ALSO(add, increment) ALSO(add, decrement) \
    X(div) X(mod) X(pow) X(negate) X(to_number) ALSO(to_number, to_numeric) \
    X(bit_and) ALSO(bit_and, bit_or) ALSO(bit_and, bit_xor) ALSO(bit_and, bit_not) \
    ALSO(bit_and, shift_left) ALSO(bit_and, shift_right) ALSO(bit_and, shift_right_unsigned) \
    X(to_string) ALSO(to_string, to_addend) X(concat) X(to_key) X(typeof) X(call_runtime) \
    X(to_this) X(check_defined) X(get_scope) X(get_scoped) X(put_scoped) \
    X(get_import) X(get_global) X(put_global) \
    X(get_argument) X(count_arguments) X(new_arguments) X(new_rest) X(spread_list) \
    X(get_by_id) ALSO(get_by_id, get_super) X(get_length) X(get_prototype) \
    X(put_by_id) ALSO(put_by_id, define_by_id) \
    X(get_private) ALSO(get_private, put_private) ALSO(get_private, define_private) \
    X(get_by_value) X(put_by_value) ALSO(put_by_value, define_by_value) X(in) X(delete) \
    X(iterator_open) X(iterator_next) X(iterator_close) X(for_in_open) X(for_in_next) \
    X(jump_unless_closure) X(new_coroutine) X(skip_await) X(skip_yield) \
    X(array_append) X(array_spread) \
    X(new_object) ALSO(new_object, new_scope) ALSO(new_object, clone_scope) \
    ALSO(new_object, new_array) ALSO(new_object, new_array_from) ALSO(new_object, new_function) \
    X(call) ALSO(call, call_spread) X(construct) ALSO(construct, construct_spread)
// clang-format on

#define AS_DECLARATION(name) LOWER(name);
#define AS_NOTHING(name, opcode)
FOR_EACH_LOWERING(AS_DECLARATION, AS_NOTHING)
#undef AS_DECLARATION
#undef AS_NOTHING

#define INPUTS(...) \
    .inputs = (Node *[]) { __VA_ARGS__ }, .input_count = COUNT_OF(((Node *[]) { __VA_ARGS__ }))
#define INT32(number) constant_int32(b->graph, number)
#define VALUE(value) constant_value(b->graph, value)
#define POINTER(pointer) constant_pointer(b->graph, pointer)
#define NULL_POINTER constant_word(b->graph, 0, TYPE_INTERNAL)

// walk.c

// Builds an activation's code from an instruction on, and leaves the builder dead.
void walk_bytecode(Builder *b, uint32_t offset);
Activation *activation_create(Builder *b, Code *code, Value function);
// The instruction this many words from the current one.
Join *target_at(Builder *b, int32_t words);
// For any activation, by word offsets. NULL if that would jump into a loop.
Join *target_in(Builder *b, const Activation *activation, uint32_t from, uint32_t to);
Node *operand(Builder *b, int32_t register_or_constant);
void set_register(Builder *b, int32_t index, Node *value);
// The callee's scope as a constant, with a guard; or else the node that it was given.
Node *specialize_scope(Builder *b, Node *scope);
Node *home(Builder *b, int32_t slot, Types types);

// blocks.c

void begin_first_block(Builder *b);
void end_block(Builder *b, const Node *terminator);
// The value is what `bind_join` will give, and may be NULL.
void jump_to(Builder *b, Join *join, Node *value);
void branch_to(Builder *b, Predicate predicate, Join *join, Node *value);
void switch_to(Builder *b, Node *index, Join **joins, uint32_t count);
// Goes on from all the join's edges, and from where the builder is, with this value.
Node *bind_join(Builder *b, Join *join, Node *value);
// Likewise where the builder is dead, for code that is best kept out of line.
void bind_cold(Builder *b, Join *join);
void make_cold(Builder *b);
// Likewise for a target in the bytecode.
void bind_live(Builder *b, Join *join, const RegisterSet *live);
// For a callee's returns. The registers are the caller's.
Node *bind_returns(Builder *b, Join *join, Node **registers);
Loop *begin_loop(Builder *b, const RegisterSet *live, const RegisterSet *assigned);
void end_loop(Builder *b, Loop *loop, Join *back_edges);

static inline bool dominates_here(const Builder *b, const Block *block)
{
    return block->depth < b->dominator_count && b->dominators[block->depth] == block;
}

// nodes.c

// Folds the pattern, or finds an equal node, or else adds a copy to the block.
Node *add_node(Builder *b, const Node *pattern);
Node *add_node_with_deopt(Builder *b, const Node *pattern);
// Makes an equal pattern give `value`.
void remember_result(Builder *b, const Node *pattern, Node *value);
void write_regions(Builder *b, Regions regions);
// Only makes earlier loads stale.
void forget_regions(Builder *b, Regions regions);

// facts.c

const Fact *latest_fact(Builder *b, Node *node);
Types types_of(Builder *b, Node *node);
const Structure *structure_of(Builder *b, Node *node);
// One that it had earlier, and may have lost since.
const Structure *latest_structure_of(Builder *b, Node *node);
Node *guard_of(Builder *b, Node *node);
void learn(Builder *b, Node *node, Types types, const Structure *structure, Node *guard);
// A guard that stands for everything that has been tested on the way to the current block.
Node *guard_here(Builder *b);
// Makes loads from the node stay below this point.
void learn_here(Builder *b, Node *node);
// Guards that the index is below a length, which is no more than INT32_MAX.
Node *guard_index(Builder *b, Node *index, Node *length);
bool is_below_maximum(Builder *b, Node *node);
// From a check or a branch, whose predicate gave this answer.
void learn_answer(Builder *b, Node *test, bool answer);
// Fills a test, a check or a branch, whose two inputs are yet to be set.
Answer apply_predicate(Builder *b, Predicate predicate, Node *node);
Region structure_region(const Structure *structure);

static inline bool has_types(Builder *b, Node *node, Types types)
{
    return types_within(types_of(b, node), types);
}

static inline Predicate negated(Predicate predicate)
{
    predicate.condition ^= 1;
    return predicate;
}

static inline Predicate is_type(Node *value, Types types)
{
    return (Predicate) { PREDICATE_TYPE, IF_EQUAL, value, NULL, types };
}

static inline Predicate is_not_type(Node *value, Types types)
{
    return negated(is_type(value, types));
}

static inline Predicate is_same(Node *left, Node *right)
{
    return (Predicate) { PREDICATE_WORD, IF_EQUAL, left, right, 0 };
}

static inline Predicate has_structure(Node *cell, const Structure *structure)
{
    return (Predicate) { PREDICATE_STRUCTURE, IF_EQUAL, cell, NULL, (intptr_t)structure };
}

static inline Predicate has_flag(Node *cell, uint16_t flag)
{
    return (Predicate) { PREDICATE_FLAGS, IF_NOT_ZERO, cell, NULL, flag };
}

static inline Predicate int32s_are(Condition condition, Node *left, Node *right)
{
    return (Predicate) { PREDICATE_INT32, condition, left, right, 0 };
}

static inline Predicate doubles_are(DoubleCondition condition, Node *left, Node *right)
{
    return (Predicate) { PREDICATE_DOUBLE, condition, left, right, 0 };
}

// alternatives.c

// NULL unless some are known, and still hold.
const Alternatives *alternatives_of(Builder *b, Node *cell);
bool alternatives_have(const Alternatives *alternatives, const Structure *structure);
// They hold from the time that this is called, if none of their regions is written meanwhile.
void alternatives_add(Builder *b, Alternatives *alternatives, const Structure *structure);
void learn_alternatives(Builder *b, Node *cell, const Alternatives *alternatives, Node *guard);
void learn_other_structure(Builder *b, Node *cell, const Structure *not_had, Node *guard);
// For where the result of an access to the cell, such as a method, is known to be this constant.
void learn_from_result(Builder *b, Node *cell, const Node *merged, const Node *constant);

// guards.c

// Both return what a load that relies on the predicate should name as its guard.
Node *guard(Builder *b, Predicate predicate);
Node *guard_slowly(Builder *b, Predicate predicate); // For expected cases: it never deoptimizes.
void guard_never(Builder *b);
// Deoptimizes unless the int32 has one of these bits. That does not count as a failed speculation.
void deopt_blamelessly_unless(Builder *b, Node *bits, int32_t mask);
Node *test(Builder *b, Predicate predicate);
// For an instruction with no profile: deoptimizes, or else runs its slow path.
void lower_unseen(Builder *b);
// These guard that the value is a number of the right kind.
Node *as_int32(Builder *b, Node *value);
Node *as_index(Builder *b, Node *value, bool may_be_double);
Node *as_double(Builder *b, Node *value);
Node *as_truncated(Builder *b, Node *value, bool may_be_other);
Node *as_cell(Builder *b, Node *value, Types types);
void guard_class(Builder *b, Node *value, const ObjectClass *object_class);

// states.c

// An int32 that has been unboxed stands in for its box, which can then die.
Node *cheapest_form(const Builder *b, Node *value);
State *checkpoint(Builder *b);
// For when the instruction's callee returns or throws. It may hold one more entry.
State *state_after(Builder *b, const StateEntry *extra);
static inline void note_effect(Builder *b)
{
    b->checkpoint = NULL;
}

// memory.c

typedef struct Field {
    int32_t offset;
    uint8_t type, region;
    Types types;
} Field;

#define FIELD_OF(Type, member, memory_type, region, types) \
    ((Field) { offsetof(Type, member), memory_type, region, types })
#define POINTER_FIELD(Type, member, region) \
    FIELD_OF(Type, member, MEMORY_WORD, region, TYPE_INTERNAL)
#define INT32_FIELD(Type, member, region) FIELD_OF(Type, member, MEMORY_INT32, region, TYPE_INT32)

static inline Field value_field(int32_t offset, Region region, Types types)
{
    return (Field) { offset, MEMORY_WORD, region, types };
}

static inline Field scope_slot_field(int32_t slot)
{
    return value_field((int32_t)offsetof(Scope, slots) + slot * (int32_t)sizeof(Value),
        REGION_FIRST_SCOPE_SLOT + slot % SCOPE_REGIONS, TYPE_ANY);
}

#define SCOPE_PARENT POINTER_FIELD(Scope, parent, REGION_CONSTANT)
#define FUNCTION_CODE_FIELD POINTER_FIELD(Function, code, REGION_CONSTANT)
#define ARRAY_VALUES POINTER_FIELD(Array, elements.values, REGION_ARRAY_STORAGE)
#define ARRAY_CAPACITY INT32_FIELD(Array, elements.capacity, REGION_ARRAY_STORAGE)
#define ARRAY_LENGTH INT32_FIELD(Array, elements.length, REGION_ARRAY_LENGTH)
#define ARRAY_ELEMENT(offset) value_field(offset, REGION_ELEMENTS, TYPE_ANY)
#define TYPED_ARRAY_LENGTH INT32_FIELD(TypedArray, length, REGION_OTHER)

Node *load(Builder *b, Node *base, Field field);
Node *load_guarded(Builder *b, Node *base, Node *index_or_null, Field field, Node *guard);
void store(Builder *b, Node *base, Node *index_or_null, Field field, Node *value);
// For a place that nothing can have read yet.
void initialize(Builder *b, Node *base, Field field, Node *value);
// Tells later loads what the place holds.
void assume_contents(Builder *b, Node *base, Field field, Node *value);
// It is neither moved nor shared.
Node *load_pinned(Builder *b, Node *base, Field field);
Node *load_slot(Builder *b, int32_t slot, Types types);
void store_slot(Builder *b, int32_t slot, Node *value);
// Where a slot is, for a helper.
Node *slot_address(Builder *b, int32_t slot);
// Numbers and booleans reach the function boxed, so it must take them as Values.
Node *call_helper(Builder *b, const void *function, Regions writes, const Node *pattern);
#define HELPER(function, writes, result_form, result_types, ...) \
    call_helper(b, function, writes, \
        &(Node) { .form = result_form, .types = result_types, INPUTS(__VA_ARGS__) })
Region name_region(PropertyKey key);

// slow_paths.c

// Runs the instruction's slow path, which may do anything.
void call_slow_path(Builder *b);
// Puts an inlined frame's arguments where a slow path looks for them.
void store_kept_arguments(Builder *b);

// exceptions.c

// Adds a call or a slow path, with the way from it to its handler if that is worth compiling.
Node *add_throwing_node(Builder *b, const Node *pattern, Regions writes);

// assumptions.c

// The code is invalidated if what receivers of this structure inherit under the key changes.
void assume_lookup(Builder *b, const Structure *structure, PropertyKey key);
// Likewise for a watchable object and what it inherits from.
void assume_chain(Builder *b, const Object *object, PropertyKey key);
// Returns false unless no prototype from this one up has the key. It may make them watchable.
bool assume_absent(Builder *b, Object *prototype, PropertyKey key);
// The code is invalidated if the global variable is deleted, hidden or reconfigured.
void assume_global(Builder *b, PropertyKey key);
// The value of an own property that cannot change unseen, or empty.
Value constant_property(Builder *b, Object *object, PropertyKey key);
// None, unless an object that passes for `undefined` has been made.
Types undetectable_types(Builder *b);
// These return false if it is already untrue.
bool assume_plain_array_ancestors(Builder *b);
bool assume_untouched_array_iteration(Builder *b);
bool assume_untouched_promise_protocol(Builder *b);

// constant_objects.c

// NULL unless the node is one.
Object *constant_object(Builder *b, Node *node);
// This may give the object another structure, so it comes before any check of that.
void watch_if_namespace(Builder *b, Object *object);
// As constant_property, for an own or an inherited property.
Value constant_lookup(Builder *b, Object *object, PropertyKey key);

// arithmetic.c

Node *integer(Builder *b, MasmArithmetic operation, Node *left, Node *right);
Node *shifted(Builder *b, MasmShift operation, Node *left, Node *right);
// From a float to a double, and back. A float is never the value of a register.
Node *widened(Builder *b, Node *number);
Node *narrowed(Builder *b, Node *number);
Node *real(Builder *b, MasmDoubleArithmetic operation, Node *left, Node *right);
Node *real_unary(Builder *b, RealUnary operation, Node *input);
Node *select_int32(Builder *b, Condition condition, Node *left, Node *right);
Node *call_math(Builder *b, const void *function, Node *left, Node *right_or_null);
// The number that an int32's bits are when unsigned, with a guard unless `may_be_large`.
Node *from_uint32(Builder *b, Node *bits, bool may_be_large);
// Lowers the instruction some other way, and returns false, if it has seen none of these.
bool accept_profile(Builder *b, unsigned handled);

// decisions.c

// The outcome of an instruction that tests something, whether it jumps or produces a boolean.
typedef struct Decision {
    Builder *b;
    Join done;
} Decision;

// Leaves with that outcome if the predicate holds.
void decide(Decision *decision, bool truth, Predicate predicate);
void decide_always(Decision *decision, bool truth);
// The last test. The builder may be dead.
void conclude(Decision *decision, Predicate predicate);
void conclude_always(Decision *decision, bool truth);
// Jump threading. The join's values are the instruction's result. If the next instruction is a
// conditional jump on that, each edge with a constant is sent straight to where the jump would
// lead. The registers, if given, stand in for the edges' own.
void thread_jumps(Builder *b, Join *results, Node **registers_or_null);

// properties.c

Node *load_property(Builder *b, Node *object, PropertyKey key, PropertyOffset offset);
// As its structure says. Empty stands for null.
Node *load_prototype(Builder *b, Node *cell);
// For a computed key that is a constant, or has always been the same name. Returns false otherwise.
bool try_constant_key(Builder *b);

// elements.c

Node *array_length(Builder *b, Node *array);
// Guards that it is there.
Node *present_element(Builder *b, Node *array, Node *index);
void store_element(Builder *b, Node *array, Node *index, Node *value);
Node *as_plain_array(Builder *b, Node *value);
// Guards that the index is within the capacity, or can be once a small array has grown.
void make_room(Builder *b, Node *array, Node *index);

// strings.c

Node *string_length(Builder *b, Node *string);
Node *load_character(Builder *b, Node *string, Node *index);
Node *string_of_character(Builder *b, Node *character);
Node *concatenate(Builder *b, Node *left, Node *right);
// Ends the decision with whether two strings are equal.
void conclude_strings_equal(Decision *decision, Node *left, Node *right);

// allocation.c

Node *allocate_instance(Builder *b, const Structure *root);
// Returns NULL, having done nothing, if there are too many values.
Node *allocate_array(Builder *b, Node *const *values, uint32_t count);

// arguments.c

typedef struct NodeRun {
    Node *const *items;
    uint32_t count;
} NodeRun;

// These guard that there are so many values and no holes, or return false having changed nothing.
bool list_spread_arguments(Builder *b, NodeRun *run);
// Only for an array whose length is known: it asks nothing of the profile.
bool list_counted_elements(Builder *b, Node *array, NodeRun *run);

// calls.c

typedef struct Call {
    Node *callee, *this_value, *new_target;
    Node *const *arguments;
    uint32_t count;
    int32_t base; // The register where the callee's frame would start.
    bool is_tail;
    bool gives_result; // What it returns is the instruction's result, with nothing more to do.
    Code *code; // If it is known.
} Call;

// Returns the result. After a tail call the builder may be dead.
Node *make_call(Builder *b, Call call);
// Neither inlined nor a tail call. The state, for when it returns, is by default the instruction's.
Node *call_with_frame(Builder *b, const Call *call, State *state_or_null);
Node *call_accessor(Builder *b, Node *function, Node *receiver, Node *value_or_null);
// The whole of a call instruction, by way of its slow path.
void call_slowly(Builder *b);
// The slot for a callee's frame.
int32_t callee_slot(Builder *b, int32_t base);
void store_this_and_arguments(Builder *b, const Call *call, int32_t slot);
void leave_activation(Builder *b, Node *result);

// forwarding.c

// Makes it a call of what a bound function or `apply` would call.
void unwrap_constant_callee(Builder *b, Call *call);
// For an unknown callee, where the site has met bound functions. It is not a tail call.
Node *call_maybe_bound(Builder *b, const Call *call);

// inlining.c

bool should_inline(Builder *b, const Call *call);
Node *inline_call(Builder *b, const Call *call);
// Makes the callee's activation the current one.
void begin_callee(Builder *b, const Call *call, State *caller, Join *returns);

// array_methods.c: with or without `new`. Returns NULL, having done nothing, unless it calls Array.
Node *try_array_constructor(Builder *b, const Call *call);

// known_builtins.c: returns NULL, having done nothing, if the call must be an ordinary one.
Node *try_known_builtin(Builder *b, const Call *call);

// iteration.c

// Finishes the record of the current iterator_next, and takes its jump.
void finish_iteration(Builder *b);
// For the runtime calls of either kind.
void lower_get_iterator(Builder *b, Instruction *pc);

// iterators.c: each lowers iterator_next for the iterator object that its site has seen.

void step_array_iterator(Builder *b, Instruction *pc);
void step_collection_iterator(Builder *b, Instruction *pc, bool is_map);
// Guards that the record is of that kind, and returns the object.
Node *as_seen_iterator(Builder *b, const Instruction *pc);

// spreading.c

void lower_lacks_elements(Builder *b, Instruction *pc);

// coroutines.c

bool code_suspends(const Code *code);
// Tells the prologue what to restore, if the entry point follows a `suspend`.
void plan_resumption(Builder *b);
void lower_begin_delegation(Builder *b, Instruction *pc);

// promises.c

void lower_async_resolve(Builder *b, Instruction *pc);

// generators.c

void step_generator(Builder *b, Instruction *pc);

// loops.c

// Begins the loop at the current instruction, or leaves the walk to peel an iteration off it.
void enter_loop(Builder *b, Target *target);
