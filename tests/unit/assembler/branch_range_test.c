// Runs each kind of branch across the distances at which CPUs need a longer form of it.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "assembler/macro_assembler.h"
#include "tests/unit/test.h"

#include <string.h>

typedef enum {
    BY_COMPARISON,
    BY_ZERO_TEST,
    BY_BIT_TEST,
    BY_JUMP,
    BY_LABEL_ADDRESS,
    BY_TABLE,
    WAY_COUNT
} Way;

// Goes to the target when T1 is 1, and falls through when it is 0.
static Jump emit_transfer(MacroAssembler *masm, Way way)
{
    if (way == BY_COMPARISON)
        return masm_branch32(masm, IF_EQUAL, REG_T1, immediate(1));
    if (way == BY_ZERO_TEST || way == BY_BIT_TEST)
        return masm_branch_test32(
            masm, IF_NOT_ZERO, REG_T1, immediate(way == BY_BIT_TEST ? 1 : -1));
    Jump stays = masm_branch32(masm, IF_EQUAL, REG_T1, immediate(0));
    Jump goes;
    if (way == BY_JUMP) {
        goes = masm_jump(masm);
    } else if (way == BY_LABEL_ADDRESS) {
        goes = masm_move_label_address(masm, REG_T2);
        masm_jump_through(masm, REG_T2);
    } else {
        masm_move32(masm, REG_T2, immediate(0));
        goes = jump_table_entry(masm_jump_table(masm, REG_T2, 1), 0);
    }
    masm_link_here(masm, stays);
    return goes;
}

static void emit_result(MacroAssembler *masm, int result)
{
    masm_move(masm, REG_RESULT, immediate(result));
    masm_return(masm);
}

// Sources are longer than targets, so each pair of a group is a different distance apart.
enum { GROUP = 24 };

typedef struct Crossing {
    Label entry;
    Jump jump;
    Label target;
} Crossing;

static void emit_sources(MacroAssembler *masm, Way way, Crossing *crossings)
{
    for (int i = 0; i < GROUP; i++) {
        crossings[i].entry = masm_label(masm);
        masm_move32(masm, REG_T1, REG_ARGUMENT0);
        crossings[i].jump = emit_transfer(masm, way);
        emit_result(masm, -1);
    }
}

static void emit_targets(MacroAssembler *masm, Crossing *crossings)
{
    for (int i = 0; i < GROUP; i++) {
        crossings[i].target = masm_label(masm);
        emit_result(masm, i);
    }
}

// Breakpoints are costly to emit one by one, so this copies the first.
static void emit_filler(MacroAssembler *masm, uint32_t size)
{
    CodeBuffer *buffer = &masm->buffer;
    uint32_t start = code_buffer_size(buffer);
    while (code_buffer_size(buffer) - start < CODE_BUFFER_STEP)
        masm_breakpoint(masm);
    for (uint32_t done = CODE_BUFFER_STEP; done < size; done += CODE_BUFFER_STEP) {
        uint8_t *out = code_buffer_reserve(buffer);
        memcpy(out, buffer->start + start, CODE_BUFFER_STEP);
        buffer->cursor += CODE_BUFFER_STEP;
    }
}

static void check_crossings(CodeAllocator *allocator, Way way, uint32_t filler, bool is_forward)
{
    MacroAssembler masm;
    masm_init(&masm, allocator);
    Crossing crossings[GROUP];
    if (is_forward) {
        emit_sources(&masm, way, crossings);
        emit_filler(&masm, filler);
        emit_targets(&masm, crossings);
    } else {
        emit_targets(&masm, crossings);
        emit_filler(&masm, filler);
        emit_sources(&masm, way, crossings);
    }
    for (int i = 0; i < GROUP; i++)
        masm_link_to(&masm, crossings[i].jump, crossings[i].target);
    MachineCode code;
    REQUIRE(masm_finish(&masm, &code));
    for (int i = 0; i < GROUP; i++) {
        intptr_t (*function)(intptr_t) = masm_label_address(&masm, crossings[i].entry);
        CHECK_MESSAGE(function(1) == i && function(0) == -1, "way %d over %u bytes %s", way, filler,
            is_forward ? "forward" : "back");
    }
    masm_release(&masm);
    code_allocator_free(allocator, &code);
}

TEST(masm_branch_range, on_both_sides_of_each_limit)
{
    static const uint32_t limits[] = { 1 << 11, 1 << 12, 1 << 15, 1 << 20 };
    static const int32_t margins[] = { -640, -448, -320, -192, 64 };
    CodeAllocator allocator = { 0 };
    for (size_t limit = 0; limit < COUNT_OF(limits); limit++) {
        for (size_t margin = 0; margin < COUNT_OF(margins); margin++) {
            for (Way way = 0; way < WAY_COUNT; way++) {
                check_crossings(&allocator, way, limits[limit] + margins[margin], true);
                check_crossings(&allocator, way, limits[limit] + margins[margin], false);
            }
        }
    }
    code_allocator_release(&allocator);
}

#if SKIPJACK_TARGET_ARM64

// The reach is exact: nothing is lengthened that fits, and the encoder asserts the converse.
TEST(masm_branch_range, arm64_keeps_one_instruction_to_the_limit)
{
    CodeAllocator allocator = { 0 };
    for (uint32_t gap = 32760; gap <= 32772; gap += 4) {
        MacroAssembler masm;
        masm_init(&masm, &allocator);
        Jump forward = emit_transfer(&masm, BY_BIT_TEST);
        Label top = masm_label(&masm);
        for (uint32_t i = 0; i < gap / 4; i++)
            masm_breakpoint(&masm);
        Label bottom = masm_label(&masm);
        masm_link_to(&masm, forward, bottom);
        masm_link_to(&masm, emit_transfer(&masm, BY_BIT_TEST), top);
        MachineCode code;
        REQUIRE(masm_finish(&masm, &code));
        CHECK_EQUAL(masm_label_offset(&masm, top), gap + 4 < 32768 ? 4 : 8);
        CHECK_EQUAL(code.size - masm_label_offset(&masm, bottom), gap <= 32768 ? 4 : 8);
        masm_release(&masm);
    }
    code_allocator_release(&allocator);
}

#endif

#endif
