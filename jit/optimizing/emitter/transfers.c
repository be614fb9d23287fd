// Emits calls of scripts and slow paths, and returns.
#include "jit/optimizing/emitter/script_emitter.h"

#include "jit/optimizing/running/frames.h"
#include "runtime/execution/frame.h"
#include "runtime/objects/function.h"

#define HEADER(base, member) \
    address_at(REG_FRAME, place_address(base).offset + (int32_t)offsetof(Frame, member))

void publish_frame(Emitter *e)
{
    const Node *node = e->node;
    uint32_t site = node->site->offset;
    for (const Origin *origin = node->site->origin; origin->caller; origin = origin->caller)
        site = origin->call_site;
    code_map_publish_frame(&script_of(e->graph)->map, site);
}

static void store_caller(Emitter *e, int32_t place, const FrameState *caller)
{
    MasmOperand address = MASM_OPERAND(REG_FRAME);
    if (!caller) {
        address = MASM_OPERAND(HEADER(0, caller));
    } else if (caller->base) {
        masm_lea(e->masm, REG_T0, place_address(slot_place(e, caller->base)));
        address = MASM_OPERAND(REG_T0);
    }
    masm_store_pointer(e->masm, HEADER(place, caller), address);
}

static void store_callee(Emitter *e, const FrameState *frame)
{
    masm_store_value(
        e->masm, HEADER(slot_place(e, frame->base), callee), immediate((int64_t)frame->function));
}

// A sampler interrupts the code anywhere, and cannot wait for frames_describe_callers.
static void describe_frames_now(Emitter *e, const FrameState *innermost)
{
    for (const FrameState *frame = innermost; frame; frame = frame->caller) {
        int32_t place = slot_place(e, frame->base);
        masm_store32(e->masm, HEADER(place, site), immediate(frame->site));
        if (frame->base)
            store_caller(e, place, frame->caller);
        if (frame->base && frame != innermost)
            store_callee(e, frame);
    }
}

static void move_frame_register(Emitter *e, int32_t places)
{
    if (places)
        masm_lea(e->masm, REG_FRAME, place_address(places));
}

// Returns the innermost frame's place.
static int32_t begin_call(Emitter *e, bool has_callee)
{
    const FrameState *frame = e->node->state->frame;
    spill_registers(e, ALL_REGISTERS);
    int32_t place = slot_place(e, frame->base);
    if (script_of(e->graph)->map.is_sampled)
        describe_frames_now(e, frame);
    // The callee gives the realm. The rest of the headers wait until something walks the stack.
    if (frame->base && !has_callee)
        store_callee(e, frame);
    if (frame->base && e->node->kind != NODE_call) {
        masm_store32(e->masm, HEADER(place, count), immediate(frame->argument_count));
        masm_store_pointer(
            e->masm, HEADER(place, return_address), immediate_pointer(UNDESCRIBED_FRAME));
    }
    return place;
}

static StackMap call_routine(Emitter *e, const void *routine)
{
    masm_move32(e->masm, REG_ARGUMENT1, immediate(e->node->state->frame->site));
    end_shadow(e);
    masm_call_address(e->masm, routine);
    forget_registers(e, ALL_REGISTERS);
    StackMap map = describe_safepoint(e, MAP_SLOW_PATH);
    // A call that could not be prepared has nothing to go on with.
    map.catching = e->node->kind == NODE_slow_path ? e->node->catching : CATCHES_NOT;
    return add_map(e, map)->map;
}

static void call_code(Emitter *e, Address code, int32_t innermost)
{
    end_shadow(e);
    masm_call_through(e->masm, address_at(code.base, code.offset + (int32_t)offsetof(Code, entry)));
    forget_registers(e, ALL_REGISTERS);
    StackMap map = describe_safepoint(e, MAP_CALL);
    map.catching = e->node->catching;
    add_map(e, map);
    map.kind = MAP_AFTER_CALL;
    add_invalidation_point(e, map);
    move_frame_register(e, -innermost);
    define_result(e);
}

EMIT(slow_path)
{
    int32_t innermost = begin_call(e, node->variant);
    move_frame_register(e, innermost);
    StackMap map = call_routine(e, ROUTINE(slow_path));
    map.kind = MAP_AFTER_SLOW_PATH;
    if (node->condition != SLOW_PATH_LEAVES_FRAME || node->catching == CATCHES)
        add_invalidation_point(e, map);
    move_frame_register(e, -innermost);
    define_result(e);
}

EMIT(call)
{
    MasmOperand code = use_boxed(e, node->inputs[0], REG_T0);
    int32_t innermost = begin_call(e, false), callee = slot_place(e, (int32_t)node->bits);
    store_caller(e, callee, node->state->frame);
    masm_store32(masm, HEADER(callee, count), immediate(node->inputs[1]->bits));
    Address place = address_at(code.kind == MASM_REGISTER ? code.base : REG_T0, 0);
    if (code.kind == MASM_IMMEDIATE)
        place = masm_fixed_address(masm, (const void *)code.bits, REG_T0);
    else
        masm_move(masm, place.base, code);
    move_frame_register(e, callee);
    call_code(e, place, innermost);
}

static void load_callee_code(MacroAssembler *masm)
{
    masm_load_pointer(masm, REG_T0, HEADER(0, callee));
    masm_load_pointer(masm, REG_T0, AT(REG_T0, Function, code));
}

static void jump_to_code(MacroAssembler *masm)
{
    masm_push_return_address(masm, HEADER(0, return_address));
    masm_jump_through(masm, AT(REG_T0, Code, entry));
}

EMIT(call_slowly)
{
    int32_t innermost = begin_call(e, false);
    masm_lea(masm, REG_ARGUMENT2, place_address(slot_place(e, (int32_t)node->bits)));
    masm_move32(masm, REG_ARGUMENT3, immediate(node->variant));
    move_frame_register(e, innermost);
    call_routine(e, ROUTINE(call_slowly));
    masm_move(masm, REG_T1, REG_FRAME);
    masm_move(masm, REG_FRAME, REG_RESULT);
    load_callee_code(masm);
    if (node->variant) {
        Jump is_new_frame = masm_branch_pointer(masm, IF_EQUAL, REG_T1, HEADER(0, caller));
        jump_to_code(masm);
        masm_link_here(masm, is_new_frame);
    }
    call_code(e, address_at(REG_T0, 0), innermost);
}

EMIT(tail_call)
{
    _Static_assert(FRAME_CALLEE + 2 == FRAME_FIRST_ARGUMENT, "the inputs are in the frame's order");
    e->moves.count = 0;
    for (uint32_t index = 0; index < node->input_count; index++)
        plan_move(e, REGISTER_COUNT + FRAME_CALLEE + index, FORM_TAGGED, node->inputs[index]);
    emit_planned_moves(e);
    masm_store32(masm, HEADER(0, count), immediate(node->input_count - 2));
    load_callee_code(masm);
    jump_to_code(masm);
}

EMIT(return )
{
    masm_value_load(masm, VALUE_RESULT, use_boxed(e, node->inputs[0], REG_RESULT));
    masm_push_return_address(masm, HEADER(0, return_address));
    masm_load_pointer(masm, REG_FRAME, HEADER(0, caller));
    masm_return(masm);
}
