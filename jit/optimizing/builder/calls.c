// Lowers calls and construction, having found out what it can of the callee.
#include "jit/optimizing/builder/library.h"
#include "jit/optimizing/builder/objects.h"

#include "runtime/realm.h"

enum { MAX_DISPATCHED_CALLEES = 4 };

int32_t callee_slot(Builder *b, int32_t base)
{
    return b->activation->arguments ? b->activation->base + base : b->graph->own_slots;
}

// After deoptimizing, the interpreter finds a constructor's `this` in the caller's own registers.
static State *state_after_call(Builder *b, int32_t slot)
{
    const Instruction *pc = b->step.pc;
    bool constructs = instruction_constructs(pc);
    return state_after(b,
        &(StateEntry) { .value = constructs ? home(b, slot + FRAME_THIS, TYPE_ANY) : NULL,
            .slot = constructs ? pc->c + FRAME_THIS : 0 });
}

static Node *add_call(Builder *b, const Node *pattern)
{
    Node call = *pattern;
    call.form = FORM_TAGGED;
    call.types = TYPE_VALUE;
    return add_throwing_node(b, &call, ALL_REGIONS);
}

static Node *object_or(Builder *b, Node *result, Node *this_value, int32_t slot)
{
    Join done = { 0 };
    branch_to(b, is_type(result, TYPE_OBJECT), &done, result);
    Node *object = bind_join(
        b, &done, this_value ? this_value : load_slot(b, slot + FRAME_THIS, TYPE_OBJECT));
    learn(b, object, TYPE_OBJECT, NULL, guard_of(b, object));
    return object;
}

void call_slowly(Builder *b)
{
    const Instruction *pc = b->step.pc;
    const Activation *activation = b->activation;
    // Only the function's own frame can be given up this way.
    if ((pc->flags & FLAG_TAIL) && activation->arguments && !activation->caller) {
        b->step.may_deopt = true;
        guard_never(b);
    }
    if (!b->block)
        return;
    int32_t slot = callee_slot(b, pc->c);
    RegisterRun runs[MAX_RUNS];
    FOR_EACH_IN_RUNS(index, runs, instruction_reads(activation->code, pc, runs))
    {
        if (index >= pc->c)
            store_slot(b, slot + index - pc->c, operand(b, index));
    }
    const bool is_spread = instruction_spreads(pc);
    if (pc->b >= 0)
        store_slot(b, activation->base + pc->b, operand(b, pc->b));
    if (is_spread && pc->d >= 0)
        store_slot(b, activation->base + pc->d, operand(b, pc->d));
    store_kept_arguments(b);
    b->graph->slot_count = MAX(b->graph->slot_count, slot + FRAME_FIRST_ARGUMENT);
    Node *result = add_call(b,
        &(Node) { .kind = NODE_call_slowly,
            .variant = (pc->flags & FLAG_TAIL) && !activation->arguments,
            .bits = slot,
            .state = state_after_call(b, slot) });
    bool constructs = instruction_constructs(pc);
    set_register(b, pc->a, constructs ? object_or(b, result, NULL, slot) : result);
}

static Node *code_of(Builder *b, const Call *call)
{
    return call->code ? POINTER(call->code) : load(b, call->callee, FUNCTION_CODE_FIELD);
}

void store_this_and_arguments(Builder *b, const Call *call, int32_t slot)
{
    for (uint32_t index = 0; index < call->count; index++)
        store_slot(b, slot + FRAME_FIRST_ARGUMENT + (int32_t)index, call->arguments[index]);
    store_slot(b, slot + FRAME_THIS, call->this_value);
}

Node *call_with_frame(Builder *b, const Call *call, State *state)
{
    int32_t slot = callee_slot(b, call->base);
    if (!b->block)
        return b->undefined;
    store_this_and_arguments(b, call, slot);
    store_slot(b, slot + FRAME_NEW_TARGET, call->new_target);
    store_slot(b, slot + FRAME_CALLEE, call->callee);
    return add_call(b,
        &(Node) { .kind = NODE_call,
            .bits = slot,
            .state = state ? state : state_after_call(b, slot),
            INPUTS(code_of(b, call), INT32((int32_t)call->count)) });
}

static void give_up_frame(Builder *b, const Call *call)
{
    if (b->activation->caller)
        return leave_activation(b, call_with_frame(b, call, b->activation->caller));
    Node **inputs = GRAPH_ARRAY(b->graph, Node *, call->count + 2);
    inputs[0] = call->callee;
    inputs[1] = call->this_value;
    for (uint32_t index = 0; index < call->count; index++)
        inputs[index + 2] = call->arguments[index];
    b->graph->slot_count = MAX(b->graph->slot_count, FRAME_FIRST_ARGUMENT + (int32_t)call->count);
    end_block(
        b, &(Node) { .kind = NODE_tail_call, .inputs = inputs, .input_count = call->count + 2 });
}

// As in slow_path_call, most natives keep their caller's frame.
static Node *tail_call(Builder *b, const Call *call)
{
    Join ordinary = { 0 };
    if (node_is_constant(call->callee) && !call->code->info) {
        if (!((const NativeFunction *)call->callee->bits)->forwards)
            jump_to(b, &ordinary, NULL);
    } else if (!call->code || !call->code->info) {
        Node *info = load(b, code_of(b, call), POINTER_FIELD(Code, info, REGION_CONSTANT));
        Predicate is_script = negated(is_same(info, NULL_POINTER));
        if (b->step.may_deopt && !(b->step.profile & (CALL_BUILTIN_MASK | CALL_SAW_OTHER))) {
            guard(b, is_script);
        } else {
            Join tail = { 0 };
            branch_to(b, is_script, &tail, NULL);
            learn_here(b, call->callee);
            Node *forwards = load(b, call->callee,
                FIELD_OF(NativeFunction, forwards, MEMORY_UINT8, REGION_CONSTANT, TYPE_INT32));
            branch_to(b, int32s_are(IF_EQUAL, forwards, INT32(0)), &ordinary, NULL);
            bind_join(b, &tail, NULL);
        }
    }
    give_up_frame(b, call);
    bind_join(b, &ordinary, NULL);
    return call_with_frame(b, call, NULL);
}

static const SiteProfile *current_site(const Builder *b)
{
    return instruction_is_call(b->step.pc) ? code_site_profile(b->activation->code, b->step.pc)
                                           : NULL;
}

// What the site has always called, if it is worth a guard.
static const void *only_target(const Builder *b)
{
    const SiteProfile *site = current_site(b);
    return site && site_has_one_target(site) && b->step.may_deopt ? site->target : NULL;
}

static void find_code(Builder *b, Call *call)
{
    as_cell(b, call->callee, TYPE_CELL);
    if (!has_types(b, call->callee, TYPE_FUNCTION))
        guard(b, has_flag(call->callee, STRUCTURE_CALLABLE));
    if (!b->block)
        return;
    if (call->callee->types == TYPE_EMPTY)
        return guard_never(b);
    if (node_is_constant(call->callee)) {
        call->code = ((const Function *)call->callee->bits)->code;
        return;
    }
    Node *code = load(b, call->callee, FUNCTION_CODE_FIELD);
    if (node_is_constant(code)) {
        call->code = (Code *)code->bits;
    } else if (!instruction_constructs(b->step.pc) && (call->code = (Code *)only_target(b))) {
        if (should_inline(b, call))
            learn(
                b, call->callee, TYPE_FUNCTION, NULL, guard(b, is_same(code, POINTER(call->code))));
        else
            call->code = NULL;
    }
}

// A method from a polymorphic site is one of a few constants, and some may be worth inlining.
static unsigned find_inlinable_callees(Builder *b, Call call, Node **callees)
{
    const Node *phi = call.callee;
    unsigned count = 0;
    if (phi->kind != NODE_phi || block_is_header(phi->block)
        || phi->input_count > MAX_DISPATCHED_CALLEES)
        return 0;
    for (uint32_t index = phi->input_count; index--;) {
        call.callee = phi->inputs[index];
        if (!node_is_constant(call.callee) || !call.callee->bits
            || !value_is_callable(constant_as_value(call.callee)))
            continue;
        call.code = ((const Function *)call.callee->bits)->code;
        if (should_inline(b, &call))
            callees[count++] = call.callee;
    }
    return count;
}

// Bound functions share their Code with proxies and hosts' callable objects.
static bool has_met_bound_function(const Builder *b)
{
    const SiteProfile *site = current_site(b);
    return site && site->target
        && (site->target == b->vm->realmless_code[0] || site->target == b->vm->realmless_code[1]);
}

// At a site with several targets: both if there are only two, or else one that has come twice
// running.
static void inline_likely_targets(Builder *b, Call call, Join *done)
{
    const SiteProfile *site = current_site(b);
    if (!site || site_has_one_target(site)
        || (site->target != site->previous_target && !site_has_two_targets(site)))
        return;
    const void *targets[] = { site->target, site->previous_target };
    for (unsigned index = 0; index <= (targets[0] != targets[1]); index++) {
        call.code = (Code *)targets[index];
        if (!should_inline(b, &call))
            continue;
        Join other = { 0 };
        branch_to(b,
            negated(is_same(load(b, call.callee, FUNCTION_CODE_FIELD), POINTER(call.code))), &other,
            NULL);
        if (b->block) {
            learn(b, call.callee, TYPE_FUNCTION, NULL, guard_here(b));
            jump_to(b, done, inline_call(b, &call));
        }
        bind_join(b, &other, NULL);
    }
}

static Node *call_without_inlining(Builder *b, Call call)
{
    if (!b->block)
        return b->undefined;
    if (!call.is_tail && !call.code && has_met_bound_function(b))
        return call_maybe_bound(b, &call);
    if (!call.is_tail)
        return call_with_frame(b, &call, NULL);
    if (!b->activation->caller && b->script->code->keeps_arguments) {
        jump_to(b, &b->step.slow, NULL);
        return b->undefined;
    }
    return tail_call(b, &call);
}

static Node *call_known_or_not(Builder *b, Call call)
{
    unwrap_constant_callee(b, &call);
    find_code(b, &call);
    if (!b->block)
        return b->undefined;
    Node *result = node_is_constant(call.callee) ? try_known_builtin(b, &call) : NULL;
    if (!result && node_is_constant(call.callee))
        result = try_object_function(b, &call) ?: try_array_constructor(b, &call);
    if (result)
        return result;
    if (call.code && should_inline(b, &call))
        return inline_call(b, &call);
    Join done = { 0 };
    if (!call.code)
        inline_likely_targets(b, call, &done);
    return bind_join(b, &done, call_without_inlining(b, call));
}

Node *make_call(Builder *b, Call call)
{
    Node *callees[MAX_DISPATCHED_CALLEES], *phi = call.callee;
    unsigned count = find_inlinable_callees(b, call, callees);
    Join done = { 0 };
    for (unsigned index = 0; index < count; index++) {
        Join other = { 0 };
        if (index + 1 < phi->input_count)
            branch_to(b, negated(is_same(phi, callees[index])), &other, NULL);
        call.callee = callees[index];
        learn_from_result(b, call.this_value, phi, call.callee);
        jump_to(b, &done, call_known_or_not(b, call));
        bind_join(b, &other, NULL);
    }
    call.callee = phi;
    return bind_join(b, &done, call_known_or_not(b, call));
}

Node *call_accessor(Builder *b, Node *function, Node *receiver, Node *value)
{
    return make_call(b,
        (Call) { .callee = function,
            .this_value = receiver,
            .new_target = b->undefined,
            .arguments = &value,
            .count = value ? 1 : 0,
            .base = b->activation->liveness->register_count });
}

// Returns false if they are to be spread from something that is not known.
static bool gather_arguments(Builder *b, const Instruction *pc, Call *call)
{
    *call = (Call) { .callee = operand(b, pc->b), .base = pc->c };
    if (instruction_spreads(pc)) {
        NodeRun list = { 0 };
        bool is_known = list_spread_arguments(b, &list);
        call->arguments = list.items;
        call->count = list.count;
        return is_known;
    }
    Node **arguments = GRAPH_ARRAY(b->graph, Node *, (uint32_t)pc->d);
    for (int32_t index = 0; index < pc->d; index++)
        arguments[index] = operand(b, pc->c + FRAME_FIRST_ARGUMENT + index);
    call->arguments = arguments;
    call->count = (uint32_t)pc->d;
    return true;
}

LOWER(call)
{
    const Activation *activation = b->activation;
    Call call;
    if (!gather_arguments(b, pc, &call))
        return call_slowly(b);
    call.this_value = pc->flags & FLAG_NO_THIS ? b->undefined : operand(b, pc->c + FRAME_THIS);
    call.new_target = b->undefined;
    call.gives_result = true;
    call.is_tail = (pc->flags & FLAG_TAIL) && !has_types(b, activation->new_target, TYPE_OBJECT);
    if (call.is_tail && activation->code->construct_kind)
        guard(b, is_type(activation->new_target, TYPE_UNDEFINED));
    KnownBuiltin builtin = profile_only_builtin(b->step.profile);
    if (builtin && !node_is_constant(call.callee)) {
        Node *expected = VALUE(activation->code->realm->known_callees[builtin]);
        guard(b, is_same(call.callee, expected));
        call.callee = expected;
    }
    set_register(b, pc->a, make_call(b, call));
}

// As construct_this does, for a prototype that has ended its slack tracking. Otherwise NULL.
static Node *allocate_this(Builder *b, Node *new_target)
{
    Object *target = (Object *)new_target->bits;
    if (!node_is_constant(new_target) || new_target->types != TYPE_FUNCTION
        || !((Function *)target)->code->info || !target->overflow)
        return NULL;
    Value prototype = target->overflow->slots[FUNCTION_PROTOTYPE_SLOT];
    const Structure *root = prototype && value_is_object(prototype)
        ? value_as_object(prototype)->structure->instance_structure
        : NULL;
    if (!root || !root->size_class)
        return NULL;
    if (!constant_lookup(b, target, KEY(prototype))) {
        if (!b->step.may_deopt)
            return NULL;
        PropertyOffset offset = -(PropertyOffset)offsetof(Overflow, slots[FUNCTION_PROTOTYPE_SLOT]);
        guard(b, is_same(load_property(b, new_target, KEY(prototype), offset), VALUE(prototype)));
    }
    return allocate_instance(b, root);
}

// Returns empty, having done nothing, where construct_this could throw or run a script.
static Value try_construct_this(Vm *vm, const Function *callee, const Function *new_target)
{
    const Overflow *overflow = new_target->object.overflow;
    Value prototype = new_target->code->info && overflow ? overflow->slots[FUNCTION_PROTOTYPE_SLOT]
                                                         : VALUE_EMPTY;
    if (callee->code->construct_kind != CONSTRUCT_BASE || !prototype || !value_is_object(prototype)
        || !value_as_object(prototype)->structure->instance_structure)
        return VALUE_EMPTY;
    return construct_this(vm, callee->code, value_from_cell(new_target));
}

static Node *initial_this(Builder *b, const Call *call)
{
    if (call->code && call->code->construct_kind != CONSTRUCT_BASE)
        return call->code->construct_kind == CONSTRUCT_NATIVE ? b->undefined : VALUE(VALUE_EMPTY);
    Node *object = call->code ? allocate_this(b, call->new_target) : NULL;
    if (object)
        return object;
    object = HELPER(try_construct_this, 0, FORM_TAGGED, TYPE_OF_CELL(CELL_OBJECT) | TYPE_EMPTY,
        b->vm_node, call->callee, call->new_target);
    guard_slowly(b, is_not_type(object, TYPE_EMPTY));
    return object;
}

LOWER(construct)
{
    Call call;
    if (!gather_arguments(b, pc, &call))
        return call_slowly(b);
    const void *expected = node_is_constant(call.callee) ? NULL : only_target(b);
    if (expected) {
        guard(b, is_same(call.callee, VALUE(value_from_cell(expected))));
        call.callee = VALUE(value_from_cell(expected));
    }
    find_code(b, &call);
    if (!b->block || (call.code && !call.code->construct_kind))
        return call_slowly(b);
    call.new_target
        = pc->flags & FLAG_HAS_NEW_TARGET ? operand(b, pc->c + FRAME_NEW_TARGET) : call.callee;
    Node *made = try_known_constructor(b, &call);
    if (!made && nodes_are_same(call.new_target, call.callee))
        made = try_array_constructor(b, &call);
    if (made)
        return set_register(b, pc->a, made);
    call.this_value = initial_this(b, &call);
    Node *result = b->block && call.code && should_inline(b, &call)
        ? object_or(b, inline_call(b, &call), call.this_value, 0)
        : object_or(b, call_with_frame(b, &call, NULL), NULL, callee_slot(b, call.base));
    set_register(b, pc->a, result);
}
