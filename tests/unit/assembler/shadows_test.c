// Checks the padding of shadows, and the jumps that overwrite them.
#include "assembler/target.h"

#if SKIPJACK_JIT_IS_64_BIT

#include "assembler/shadows.h"
#include "tests/unit/test.h"

enum { LARGEST_SHADOW = 30, MOST_ADDITIONS = 9, LANDED = 77 };

typedef struct Shadowed {
    MachineCode code;
    uint32_t point, padding, end, landing;
} Shadowed;

// The function returns its number of additions, unless it is sent to the landing.
static Shadowed assemble(CodeAllocator *allocator, uint8_t size, unsigned additions)
{
    MacroAssembler masm;
    masm_init(&masm, allocator);
    masm_move32(&masm, REG_RESULT, immediate(0));
    Label point = masm_label(&masm);
    for (unsigned index = 0; index < additions; index++) {
        masm_add32(&masm, REG_RESULT, REG_RESULT, immediate(1));
        // Linking shortens this one, so the shadow must be measured afterwards.
        if (index == 1)
            masm_link_here(&masm, masm_jump(&masm));
    }
    Label padding = masm_label(&masm);
    masm_end_shadow(&masm, point, size);
    Label end = masm_label(&masm);
    masm_return(&masm);
    Label landing = masm_label(&masm);
    masm_move32(&masm, REG_RESULT, immediate(LANDED));
    masm_return(&masm);
    Shadowed result = { 0 };
    CHECK(masm_finish(&masm, &result.code));
    result.point = masm_label_offset(&masm, point);
    result.padding = masm_label_offset(&masm, padding);
    result.end = masm_label_offset(&masm, end);
    result.landing = masm_label_offset(&masm, landing);
    masm_release(&masm);
    return result;
}

static int run(const Shadowed *shadowed)
{
    return ((int (*)(void))machine_code_entry(shadowed->code))();
}

// Each of x86's no-ops has one of two opcode bytes. Other CPUs have no long ones.
static void check_fewest_no_ops(const uint8_t *bytes, uint32_t size)
{
#if SKIPJACK_TARGET_X86_64
    enum { LONGEST_NO_OP = 9 };
    unsigned count = 0;
    for (uint32_t index = 0; index < size; index++)
        count += bytes[index] == 0x90 || bytes[index] == 0x1F;
    CHECK_EQUAL(count, (size + LONGEST_NO_OP - 1) / LONGEST_NO_OP);
#endif
}

TEST(shadows, padding_only_makes_up_for_missing_instructions)
{
    CodeAllocator allocator = { 0 };
    for (unsigned size = 0; size <= LARGEST_SHADOW; size += INSTRUCTION_ALIGNMENT) {
        for (unsigned additions = 0; additions <= MOST_ADDITIONS; additions++) {
            Shadowed made = assemble(&allocator, (uint8_t)size, additions);
            CHECK_EQUAL(made.end - made.point, MAX(size, made.padding - made.point));
            check_fewest_no_ops(made.code.start + made.padding, made.end - made.padding);
            CHECK_EQUAL(run(&made), additions);
        }
    }
    code_allocator_release(&allocator);
}

TEST(shadows, a_jump_fits_inside)
{
    CodeAllocator allocator = { 0 };
    for (unsigned additions = 0; additions <= MOST_ADDITIONS; additions++) {
        Shadowed made = assemble(&allocator, shadow_size_for_jump(), additions);
        uint8_t *start = made.code.start, following = start[made.end];
        REQUIRE(code_allocator_begin_write(&allocator, made.code));
        shadow_write_jump(start + made.point, start + made.landing);
        REQUIRE(code_allocator_end_write(&allocator, made.code));
        CHECK_EQUAL(start[made.end], following);
        CHECK_EQUAL(run(&made), LANDED);
    }
    code_allocator_release(&allocator);
}

#endif
