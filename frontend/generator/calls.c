// Generates calls, evaluating the arguments straight into the callee's frame.
#include "frontend/generator/generator.h"

typedef struct Call {
    const Node *node;
    Register frame;
    Operand callee;
    unsigned flags;
} Call;

static Call begin_call(Generator *generator, const Node *node)
{
    Register frame = emitter_allocate(generator->out, FRAME_FIRST_ARGUMENT);
    return (Call) { node, frame, frame + FRAME_CALLEE, 0 };
}

static uint32_t generate_consecutive(Generator *generator, const Node *list)
{
    uint32_t count = 0;
    for (; list; list = list->next, count++)
        generate_into(generator, list, emitter_allocate(generator->out, 1));
    return count;
}

// Returns the last operand of the call: a count, or for a spread an array.
static int32_t generate_arguments(Generator *generator, const Node *node)
{
    if (!(node->flags & NODE_HAS_SPREAD))
        return (int32_t)generate_consecutive(generator, node->arguments);
    Register array = emitter_allocate(generator->out, 1);
    if (node->arguments->next) {
        generate_array(generator, node->arguments, array, FLAG_ARGUMENTS);
        return array;
    }
    const Node *source = node->arguments->operand;
    Operand value = generate_value(generator, source, array);
    generator_quote(generator, source->start, source);
    EMIT(generator->out, OP_spread_list, array, value);
    return array;
}

// `callee` is the frame's own slot.
static void generate_method_callee(Generator *generator, const Node *member, Register callee)
{
    Register receiver = callee - FRAME_CALLEE + FRAME_THIS;
    if (member->kind != NODE_MEMBER) {
        generate_into(generator, member, callee);
        return emit_move(generator->out, receiver, generator_undefined(generator));
    }
    Reference reference = generate_reference(generator, member, receiver, member->end);
    generate_reference_read(generator, &reference, callee);
    emit_move(generator->out, receiver, reference.receiver);
}

static void generate_callee(Generator *generator, Call *call)
{
    Emitter *out = generator->out;
    const Node *node = call->node->callee;
    Register receiver = call->frame + FRAME_THIS;
    if (node->kind == NODE_MEMBER) {
        generate_method_callee(generator, node, call->callee);
    } else if (node->kind == NODE_OPTIONAL_CHAIN) {
        emit_move(out, receiver, generator_undefined(generator));
        generate_chain(
            generator, node, generate_method_callee, call->callee, generator_undefined(generator));
    } else if (node->kind == NODE_IDENTIFIER && generator_is_dynamic(generator, &node->use)) {
        Register object = emitter_allocate(out, 1);
        generate_dynamic_lookup(generator, node, object, receiver);
        generate_binding_read(generator, node, object, call->callee, false);
    } else {
        call->flags |= FLAG_NO_THIS;
        call->callee = generate_operand(generator, node, call->callee, call->node->end);
        if (call->callee >= call->frame) {
            emit_move(out, call->frame + FRAME_CALLEE, call->callee);
            call->callee = call->frame + FRAME_CALLEE;
        }
    }
    out->top = call->frame + FRAME_FIRST_ARGUMENT;
}

static void emit_call(
    Generator *generator, const Call *call, Opcode opcode, Register destination, int32_t arguments)
{
    generator_quote(generator, call->node->point, call->node->callee);
    EMIT(generator->out, WITH_FLAGS(opcode, call->flags), destination, call->callee, call->frame,
        arguments);
    if (call->flags & FLAG_TAIL)
        EMIT(generator->out, OP_return, destination);
}

static const SavedScope *innermost_saved_scope(const Scope *scope)
{
    while (!scope->saved)
        scope = scope->parent;
    return scope->saved;
}

// Evaluates the source and jumps to `done` if the callee is the real eval.
static void generate_direct_eval(
    Generator *generator, const Call *call, int32_t arguments, Register destination, Label *done)
{
    Emitter *out = generator->out;
    Label is_ordinary = { 0 };
    Operand source
        = arguments ? call->frame + FRAME_FIRST_ARGUMENT : generator_undefined(generator);
    emit_jump_if_type(out, call->callee, TEST_EVAL_FUNCTION, false, &is_ordinary);
    generator_locate(generator, call->node);
    if (call->node->flags & NODE_HAS_SPREAD)
        EMIT(out, OP_get_by_value, source, arguments, constant_of_number(out, 0),
            emitter_add_site(out, SITE_HAS_NO_NAME));
    list_append(out->workspace, &out->eval_sites, innermost_saved_scope(generator->scope));
    EMIT_RUNTIME(out, direct_eval, destination, source,
        generator_scope_register(generator, generator->scope),
        constant_of_number(out, out->eval_sites.count - 1));
    emit_jump(out, done);
    emit_label(out, &is_ordinary);
}

// f.apply(x, arguments), with lazy arguments.
static void generate_forwarding_call(
    Generator *generator, const Call *call, Register arguments, Register destination)
{
    Emitter *out = generator->out;
    Register first = emitter_allocate(out, 1);
    Label is_other = { 0 }, has_object = { 0 }, done = { 0 };
    generate_into(generator, call->node->arguments, first);
    emit_jump_if_type(out, call->callee, TEST_APPLY_FUNCTION, false, &is_other);
    emit_move(out, call->callee, call->frame + FRAME_THIS);
    emit_move(out, call->frame + FRAME_THIS, first);
    emit_call(generator, call, OP_call_spread, destination, arguments);
    emit_jump(out, &done);

    emit_label(out, &is_other);
    emit_jump_if_type(out, arguments, TEST_EMPTY, false, &has_object);
    EMIT(out, OP_new_arguments, arguments, generator_undefined(generator),
        generator_undefined(generator));
    emit_label(out, &has_object);
    emit_move(out, emitter_allocate(out, 1), arguments);
    emit_call(generator, call, OP_call, destination, 2);
    emit_label(out, &done);
}

void generate_call(Generator *generator, const Node *node, Register destination)
{
    Call call = begin_call(generator, node);
    if (node == generator->tail_call)
        call.flags = FLAG_TAIL;
    generate_callee(generator, &call);
    generate_optional_check(generator, node, call.callee);
    const Node *second = node->arguments ? node->arguments->next : NULL;
    Register lazy_arguments = second ? generator_lazy_arguments(generator, second) : ANY_REGISTER;
    if (lazy_arguments)
        return generate_forwarding_call(generator, &call, lazy_arguments, destination);

    int32_t arguments = generate_arguments(generator, node);
    Label done = { 0 };
    if (node->flags & NODE_IS_DIRECT_EVAL)
        generate_direct_eval(generator, &call, arguments, destination, &done);
    emit_call(generator, &call, node->flags & NODE_HAS_SPREAD ? OP_call_spread : OP_call,
        destination, arguments);
    emit_label(generator->out, &done);
}

static Opcode construct_opcode(const Node *node)
{
    return node->flags & NODE_HAS_SPREAD ? OP_construct_spread : OP_construct;
}

void generate_new(Generator *generator, const Node *node, Register destination)
{
    Call call = begin_call(generator, node);
    generate_into(generator, node->callee, call.callee);
    emit_call(
        generator, &call, construct_opcode(node), destination, generate_arguments(generator, node));
}

static void bind_this(Generator *generator, const Variable *variable, Register object)
{
    Emitter *out = generator->out;
    Register current = variable->index;
    Label is_first = { 0 };
    if (variable->is_captured) {
        current = emitter_allocate(out, 1);
        generate_slot_read(generator, variable, 0, current);
    }
    emit_jump_if_type(out, current, TEST_EMPTY, true, &is_first);
    emit_throw_error(out, RUNTIME_throw_reference_error, "super() can be called only once");
    emit_label(out, &is_first);
    generate_variable_write(generator, variable, object);
}

void generate_super_call(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    const Node *this = node->items, *new_target = this->next, *function = new_target->next;
    Register object = emitter_choose(out, emitter_as_scratch(out, destination));
    Call call = begin_call(generator, node);
    EMIT(out, OP_get_prototype, call.callee, generate_value(generator, function, call.callee));
    int32_t arguments = generate_arguments(generator, node);
    generate_into(generator, new_target, call.frame + FRAME_NEW_TARGET);
    out->position = (SourcePosition) { node->point, node->start,
        node->start + word_text(TOKEN_SUPER).length };
    EMIT(out, WITH_FLAGS(construct_opcode(node), FLAG_HAS_NEW_TARGET), object, call.callee,
        call.frame, arguments);
    out->top = call.frame;

    bind_this(generator, this->use.variable, object);
    const Scope *scope = this->use.variable->scope;
    const FunctionRecord *constructor
        = scope->is_outer ? scope->saved->function : generator->tree->record;
    if (constructor->has_initializer)
        generate_field_initialization(generator, scope->parent, object);
    emit_move(out, destination, object);
}

void generate_runtime_call(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    Register first = node->arguments ? out->top : destination;
    uint32_t count = generate_consecutive(generator, node->arguments);
    generator_locate(generator, node);
    EMIT(out, OP_call_runtime, destination, node->op, first, (int32_t)count);
}

void generate_special_form(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    const Node *first = node->arguments, *second = first->next;
    Operand subject = generate_operand(generator, first, ANY_REGISTER, node->end);
    if (node->op == SPECIAL_FORM_IS_OBJECT)
        return EMIT(out, OP_test_type, destination, subject, TEST_OBJECT);
    if (node->op == SPECIAL_FORM_DEFINE) {
        Operand key = generate_operand(generator, second, ANY_REGISTER, node->end);
        Operand value = generate_value(generator, second->next, ANY_REGISTER);
        generator_locate(generator, node);
        EMIT(out, OP_define_by_value, value, subject, key);
        return emit_move(out, destination, generator_undefined(generator));
    }
    if (node->op == SPECIAL_FORM_CONSTRUCT) {
        Register frame = emitter_allocate(out, FRAME_FIRST_ARGUMENT),
                 list = emitter_allocate(out, 1);
        generate_into(generator, second, frame + FRAME_NEW_TARGET);
        generate_into(generator, second->next, list);
        generator_quote(generator, node->point, first);
        return EMIT(out, WITH_FLAGS(OP_construct_spread, FLAG_HAS_NEW_TARGET), destination, subject,
            frame, list);
    }
    Register frame = emitter_allocate(out, FRAME_THIS);
    uint32_t count = generate_consecutive(generator, second) - 1;
    generator_quote(generator, node->point, first);
    EMIT(out, OP_call, destination, subject, frame, (int32_t)count);
}

void generate_invocation(
    Generator *generator, Register destination, Operand callee, Operand receiver, Operand argument)
{
    Emitter *out = generator->out;
    Register top = out->top, result = emitter_choose(out, destination);
    Register frame = emitter_allocate(out, FRAME_FIRST_ARGUMENT + (argument != ANY_REGISTER));
    emit_move(out, frame + FRAME_THIS, receiver);
    if (argument)
        emit_move(out, frame + FRAME_FIRST_ARGUMENT, argument);
    EMIT(out, OP_call, result, callee, frame, argument != ANY_REGISTER);
    out->top = top;
}
