// Encodes ARM64 instructions, each as one word.
#include "assembler/arm64/encoder.h"

#include <string.h>

void arm64_emit(CodeBuffer *buffer, Arm64Word word)
{
    memcpy(code_buffer_reserve(buffer), &word, sizeof(word));
    buffer->cursor += sizeof(word);
}

// Most operands take register 31 as zero.
static Arm64Word or_zero(unsigned reg)
{
    ASSERT(reg < ARM64_SP || reg == ARM64_ZR);
    return reg & 31;
}

static Arm64Word or_stack(unsigned reg)
{
    ASSERT(reg <= ARM64_SP);
    return reg;
}

static Arm64Word three_registers(Reg to, Reg left, Reg right)
{
    return or_zero(right) << 16 | or_zero(left) << 5 | or_zero(to);
}

static Arm64Word with_operation(Arm64Word word, unsigned operation, Width width)
{
    return arm64_at_width(word | operation << 29, width);
}

static Arm64Word addition_registers(Arm64Addition operation, Reg to, Reg left)
{
    bool sets_flags = operation == ARM64_ADDS || operation == ARM64_SUBS;
    return or_stack(left) << 5 | (sets_flags ? or_zero(to) : or_stack(to));
}

Arm64Word arm64_add_immediate(Arm64Addition operation, Width width, Reg to, Reg left, uint32_t by)
{
    ASSERT(arm64_fits_addition(by));
    Arm64Word field = by < 0x1000 ? by : 0x1000 | by >> 12;
    return with_operation(0x11000000 | field << 10, operation, width)
        | addition_registers(operation, to, left);
}

Arm64Word arm64_add_extended(
    Arm64Addition operation, Reg to, Reg left, Reg right, Arm64Extension extension, unsigned shift)
{
    ASSERT(shift <= 4);
    return with_operation(0x0B200000 | extension << 13 | shift << 10, operation, WIDTH_64)
        | or_zero(right) << 16 | addition_registers(operation, to, left);
}

Arm64Word arm64_add_shifted(Arm64Addition operation, Width width, Reg to, Reg left, Reg right,
    Arm64Shift shift, unsigned count)
{
    return with_operation(0x0B000000 | shift << 22 | count << 10, operation, width)
        | three_registers(to, left, right);
}

static uint64_t rotate_right(uint64_t bits, unsigned count)
{
    return bits >> (count & 63) | bits << (-count & 63);
}

int arm64_bit_pattern(Width width, uint64_t constant)
{
    if (width == WIDTH_32)
        constant = (uint32_t)constant * 0x100000001u;
    if (!constant || !~constant)
        return ARM64_NO_PATTERN;
    // Bring the start of a run to bit zero. Its ones and the zeros above the top run make a period.
    unsigned start = __builtin_ctzll(constant & ~rotate_right(constant, 63));
    uint64_t aligned = rotate_right(constant, start);
    unsigned ones = __builtin_ctzll(~aligned);
    unsigned period = ones + __builtin_clzll(aligned);
    if (rotate_right(constant, period) != constant)
        return ARM64_NO_PATTERN;
    unsigned rotation = -start & (period - 1);
    return (int)((period & 64) << 6 | rotation << 6 | ((-2 * period | (ones - 1)) & 63));
}

Arm64Word arm64_logic_immediate(Arm64Logic operation, Width width, Reg to, Reg left, int pattern)
{
    ASSERT(pattern != ARM64_NO_PATTERN);
    return with_operation(0x12000000 | (Arm64Word)pattern << 10, operation, width)
        | or_zero(left) << 5 | (operation == ARM64_ANDS ? or_zero(to) : or_stack(to));
}

Arm64Word arm64_logic_shifted(Arm64Logic operation, Width width, Reg to, Reg left, Reg right,
    Arm64Shift shift, unsigned count)
{
    return with_operation(0x0A000000 | shift << 22 | count << 10, operation, width)
        | three_registers(to, left, right);
}

Arm64Word arm64_move_wide(Arm64Move operation, Width width, Reg to, uint16_t bits, unsigned shift)
{
    return with_operation(0x12800000 | shift / 16 << 21 | bits << 5, operation, width)
        | or_zero(to);
}

static unsigned count_halfwords_unlike(Width width, uint64_t constant, uint16_t filler)
{
    unsigned count = 0;
    for (unsigned shift = 0; shift < 8u << width; shift += 16)
        count += (uint16_t)(constant >> shift) != filler;
    return count;
}

void arm64_emit_constant(CodeBuffer *buffer, Width width, Reg to, uint64_t constant)
{
    if (constant <= UINT32_MAX)
        width = WIDTH_32;
    unsigned over_zeros = count_halfwords_unlike(width, constant, 0);
    unsigned over_ones = count_halfwords_unlike(width, constant, 0xFFFF);
    unsigned count = MIN(over_zeros, over_ones);
    int pattern = count > 1 ? arm64_bit_pattern(width, constant) : ARM64_NO_PATTERN;
    if (pattern != ARM64_NO_PATTERN) {
        arm64_emit(buffer, arm64_logic_immediate(ARM64_ORR, width, to, ARM64_ZR, pattern));
        return;
    }
    uint16_t filler = over_ones < over_zeros ? 0xFFFF : 0;
    Arm64Move move = filler ? ARM64_MOVN : ARM64_MOVZ;
    if (!count)
        arm64_emit(buffer, arm64_move_wide(move, width, to, 0, 0));
    for (unsigned shift = 0; shift < 8u << width; shift += 16) {
        uint16_t bits = (uint16_t)(constant >> shift);
        if (bits == filler)
            continue;
        arm64_emit(
            buffer, arm64_move_wide(move, width, to, move == ARM64_MOVN ? ~bits : bits, shift));
        move = ARM64_MOVK;
    }
}

static Arm64Word move_bit_field(
    bool is_signed, Width width, Reg to, Reg from, unsigned rotation, unsigned top_bit)
{
    Arm64Word word = (is_signed ? 0x13000000 : 0x53000000) | (width == WIDTH_64) << 22;
    return arm64_at_width(word, width) | rotation << 16 | top_bit << 10
        | three_registers(to, from, 0);
}

Arm64Word arm64_shift_immediate(Arm64Shift shift, Width width, Reg to, Reg from, unsigned count)
{
    unsigned last = (8u << width) - 1;
    ASSERT(count <= last);
    if (shift == ARM64_LSL)
        return move_bit_field(false, width, to, from, -count & last, last - count);
    return move_bit_field(shift == ARM64_ASR, width, to, from, count, last);
}

Arm64Word arm64_extend(bool is_signed, Width from_width, Reg to, Reg from)
{
    Width width = from_width == WIDTH_32 ? WIDTH_64 : WIDTH_32;
    return move_bit_field(is_signed, width, to, from, 0, (8u << from_width) - 1);
}

Arm64Word arm64_select(Arm64Condition condition, Reg to, Reg chosen, Reg other)
{
    return 0x1A800000 | condition << 12 | three_registers(to, chosen, other);
}

Arm64Word arm64_select_or_increment(Arm64Condition condition, Reg to, Reg chosen, Reg other)
{
    return 0x1A800400 | condition << 12 | three_registers(to, chosen, other);
}

Arm64Word arm64_unary(Arm64Unary operation, unsigned to, unsigned from)
{
    return operation | (from & 31) << 5 | (to & 31);
}

Arm64Word arm64_binary(Arm64Binary operation, unsigned to, unsigned left, unsigned right)
{
    return operation | (right & 31) << 16 | (left & 31) << 5 | (to & 31);
}

Arm64Word arm64_multiply_subtract(Reg to, Reg left, Reg right, Reg minuend)
{
    return 0x1B008000 | or_zero(minuend) << 10 | three_registers(to, left, right);
}

Arm64Word arm64_compare_doubles(FloatReg left, FloatReg right)
{
    return 0x1E602000 | right << 16 | left << 5;
}

static bool fits_scaled_offset(Width width, int64_t offset)
{
    return offset >= 0 && offset % (1 << width) == 0 && offset >> width < 0x1000;
}

bool arm64_fits_offset(Width width, int64_t offset)
{
    return fits_scaled_offset(width, offset) || (offset >= -256 && offset < 256);
}

static Arm64Word access_without_offset(Arm64Access access, Width width, unsigned reg, Reg base)
{
    return 0x38000000 | access | (Arm64Word)width << 30 | or_stack(base) << 5
        | (access & ARM64_STORE_FLOAT ? reg : or_zero(reg));
}

Arm64Word arm64_access(Arm64Access access, Width width, unsigned reg, Reg base, int32_t offset)
{
    ASSERT(arm64_fits_offset(width, offset));
    Arm64Word word = access_without_offset(access, width, reg, base);
    if (fits_scaled_offset(width, offset))
        return word | 1 << 24 | (Arm64Word)offset >> width << 10;
    return word | ((Arm64Word)offset & 0x1FF) << 12;
}

Arm64Word arm64_access_indexed(
    Arm64Access access, Width width, unsigned reg, Reg base, Reg index, bool is_scaled)
{
    return access_without_offset(access, width, reg, base) | 0x00206800 | or_zero(index) << 16
        | is_scaled << 12;
}

static Arm64Word distance_field(int32_t distance, int32_t reach)
{
    ASSERT(distance % 4 == 0 && distance >= -reach && distance < reach);
    return ((Arm64Word)distance & (2 * (Arm64Word)reach - 1)) >> 2;
}

Arm64Word arm64_jump(bool is_call, int32_t distance)
{
    return (is_call ? 0x94000000 : 0x14000000) | distance_field(distance, ARM64_JUMP_REACH);
}

Arm64Word arm64_branch(Arm64Condition condition, int32_t distance)
{
    return 0x54000000 | distance_field(distance, ARM64_BRANCH_REACH) << 5 | condition;
}

Arm64Word arm64_branch_on_zero(bool if_not_zero, Width width, Reg reg, int32_t distance)
{
    return arm64_at_width(0x34000000, width) | if_not_zero << 24
        | distance_field(distance, ARM64_BRANCH_REACH) << 5 | or_zero(reg);
}

Arm64Word arm64_branch_on_bit(bool if_set, Reg reg, unsigned bit, int32_t distance)
{
    return 0x36000000 | bit >> 5 << 31 | if_set << 24 | (bit & 31) << 19
        | distance_field(distance, ARM64_BIT_BRANCH_REACH) << 5 | or_zero(reg);
}

Arm64Word arm64_relative_address(Reg to, int32_t distance)
{
    return 0x10000000 | ((Arm64Word)distance & 3) << 29
        | distance_field(distance & ~3, ARM64_BRANCH_REACH) << 5 | or_zero(to);
}

Arm64Word arm64_relative_page(Reg to, int32_t pages)
{
    return 0x80000000 | arm64_relative_address(to, pages);
}

Arm64Word arm64_transfer(Arm64Transfer transfer, Reg target)
{
    return 0xD61F0000 | transfer << 21 | or_zero(target) << 5;
}
