// Checks the A32 and Thumb-2 encoders by decoding their output with Capstone, over seeded operands.
#include "assembler/arm32/encoder.h"
#include "assembler/arm32/vfp.h"
#include "assembler/capstone.h"
#include "tests/unit/assembler/random.h"
#include "tests/unit/test.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 2000, ORIGIN = 0x40000000, TEXT_SIZE = 256 };

// The first half of the rounds is in A32, and the second in Thumb-2.
typedef struct Decoder {
    csh handle;
    CodeBuffer buffer;
    uint64_t seed;
    unsigned round;
    bool is_thumb;
    uint32_t address;
    char text[TEXT_SIZE];
} Decoder;

static bool decoder_next_round(Decoder *decoder)
{
    if (decoder->round % ROUNDS == 0) {
        if (decoder->round)
            cs_close(&decoder->handle);
        if (decoder->is_thumb) {
            code_buffer_release(&decoder->buffer);
            return false;
        }
        decoder->is_thumb = decoder->round;
        CHECK(cs_open(CAPSTONE_ARM32(decoder->is_thumb), &decoder->handle) == CS_ERR_OK);
#if CS_API_MAJOR >= 6
        cs_option(decoder->handle, CS_OPT_SYNTAX, CS_OPT_SYNTAX_CS_REG_ALIAS);
#endif
    }
    decoder->address = ORIGIN + decoder->round++ % 2 * (decoder->is_thumb ? 2 : 4);
    return true;
}

#define FOR_EACH_ROUND(decoder) \
    for (Decoder decoder##_state = { .seed = __LINE__ }, *decoder = &decoder##_state; \
         decoder_next_round(decoder);)
#define ENCODER(name) (decoder->is_thumb ? thumb2_##name : a32_##name)
#define EMIT(name, ...) (ENCODER(name)(&decoder->buffer, ##__VA_ARGS__), decode(decoder))

// Leaves out what Capstone's versions spell differently: widths, zero offsets, number bases, and
// the # before an address.
static char *append_normalized(char *out, const char *text)
{
    while (*text) {
        if (!strncmp(text, ".w", 2)) {
            text += 2;
        } else if (!strncmp(text, ", #0]", 5)) {
            text += 4;
        } else if (*text == '#' || !strncmp(text, "0x", 2)) {
            char *end;
            out += sprintf(out, "#%d", (int32_t)strtoll(text + (*text == '#'), &end, 0));
            text = end;
        } else {
            *out++ = *text++;
        }
    }
    *out = 0;
    return out;
}

// Empties the buffer into the text, with "; " between instructions.
static void decode(Decoder *decoder)
{
    size_t size = code_buffer_size(&decoder->buffer);
    decoder->buffer.cursor = decoder->buffer.start;
    cs_insn *decoded;
    size_t count
        = cs_disasm(decoder->handle, decoder->buffer.start, size, decoder->address, 0, &decoded);
    char *out = decoder->text;
    for (size_t i = 0; i < count; i++) {
        out = append_normalized(stpcpy(out, i ? "; " : ""), decoded[i].mnemonic);
        out = append_normalized(stpcpy(out, decoded[i].op_str[0] ? " " : ""), decoded[i].op_str);
        size -= decoded[i].size;
    }
    strcpy(out, size ? " (and undecodable bytes)" : "");
    if (count)
        cs_free(decoded, count);
}

__attribute__((format(printf, 2, 3))) static bool reads(Decoder *decoder, const char *format, ...)
{
    char text[TEXT_SIZE], normalized[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof(text), format, arguments);
    va_end(arguments);
    append_normalized(normalized, text);
    return !strcmp(normalized, decoder->text);
}

#define EXPECT_THAT(condition) \
    CHECK_MESSAGE(condition, "round %u decoded as: %s", decoder->round, decoder->text)
#define EXPECT(...) EXPECT_THAT(reads(decoder, __VA_ARGS__))

static const char *const names[] = { "r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "sb",
    "sl", "fp", "ip", "sp", "lr", "pc" };
static const char *const conditions[]
    = { "eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le", "" };
static const char *const shifts[] = { "lsl", "lsr", "asr" };

static unsigned choose(Decoder *decoder, unsigned limit)
{
    return random_below(&decoder->seed, limit);
}

// Favours the registers that have narrow forms, and the same one twice.
static Reg any_reg(Decoder *decoder)
{
    static const uint8_t limits[] = { 2, ARM_R8, ARM_SP, ARM_SP };
    return (Reg)choose(decoder, limits[choose(decoder, COUNT_OF(limits))]);
}

// Spread evenly over magnitudes below 2^bits, and often at the edge of one.
static int32_t any_number(Decoder *decoder, unsigned bits)
{
    int32_t limit = 1 << choose(decoder, bits + 1);
    int32_t size = choose(decoder, 3) ? (int32_t)choose(decoder, limit) : limit - 1;
    return choose(decoder, 2) ? size : ~size;
}

static const struct Operation {
    ArmOperation operation;
    const char *name;
} operations[] = { { ARM_AND, "and" }, { ARM_EOR, "eor" }, { ARM_SUB, "sub" }, { ARM_RSB, "rsb" },
    { ARM_ADD, "add" }, { ARM_TST, "tst" }, { ARM_TEQ, "teq" }, { ARM_CMP, "cmp" },
    { ARM_CMN, "cmn" }, { ARM_ORR, "orr" }, { ARM_MOV, "mov" }, { ARM_BIC, "bic" },
    { ARM_MVN, "mvn" } };

static bool reads_as_data(
    Decoder *decoder, struct Operation which, ArmFlags flags, Reg to, Reg left, const char *right)
{
    if (arm_is_comparison(which.operation))
        return reads(decoder, "%s %s, %s", which.name, names[left], right);
    if (flags == ARM_ANY_FLAGS)
        return reads_as_data(decoder, which, ARM_SET_FLAGS, to, left, right)
            || reads_as_data(decoder, which, ARM_KEEP_FLAGS, to, left, right);
    const char *suffix = flags == ARM_SET_FLAGS ? "s" : "";
    bool is_move = arm_is_move(which.operation);
    if ((is_move || to == left)
        && reads(decoder, "%s%s %s, %s", which.name, suffix, names[to], right))
        return true;
    return !is_move
        && reads(decoder, "%s%s %s, %s, %s", which.name, suffix, names[to], names[left], right);
}

static uint32_t any_immediate(Decoder *decoder)
{
    static const uint32_t repeats[] = { 0x00010001, 0x01000100, 0x01010101 };
    uint32_t byte = choose(decoder, 2 << choose(decoder, 8)), shift = choose(decoder, 16) * 2;
    if (choose(decoder, 2))
        return byte;
    if (!decoder->is_thumb)
        return byte << shift | byte >> (32 - shift) % 32;
    return choose(decoder, 2) ? byte * repeats[choose(decoder, 3)] : byte << choose(decoder, 25);
}

TEST(arm32_encoder, data_with_an_immediate)
{
    FOR_EACH_ROUND (decoder) {
        struct Operation which = operations[choose(decoder, COUNT_OF(operations))];
        ArmFlags flags = choose(decoder, 3);
        Reg to = any_reg(decoder), left = any_reg(decoder);
        uint32_t constant = any_immediate(decoder), nearby = constant ^ 1u << choose(decoder, 32);
        REQUIRE(ENCODER(accepts_immediate)(constant));
        if (choose(decoder, 2) && ENCODER(accepts_immediate)(nearby))
            constant = nearby;
        char right[TEXT_SIZE];
        sprintf(right, "#%u", constant);
        EMIT(data_immediate, which.operation, flags, to, left, constant);
        EXPECT_THAT(reads_as_data(decoder, which, flags, to, left, right));
    }
}

TEST(arm32_encoder, data_with_a_register)
{
    FOR_EACH_ROUND (decoder) {
        struct Operation which = operations[choose(decoder, COUNT_OF(operations))];
        ArmFlags flags = choose(decoder, 3);
        Reg to = any_reg(decoder), left = any_reg(decoder), right = any_reg(decoder);
        ArmShift shift = choose(decoder, 3);
        unsigned amount = choose(decoder, 2) ? choose(decoder, 32) : 0;
        EMIT(data_register, which.operation, flags, to, left, right, shift, amount);
        char text[TEXT_SIZE];
        if (!amount) {
            strcpy(text, names[right]);
        } else if (which.operation == ARM_MOV) {
            which.name = shifts[shift];
            sprintf(text, "%s, #%u", names[right], amount);
        } else {
            sprintf(text, "%s, %s #%u", names[right], shifts[shift], amount);
        }
        EXPECT_THAT(reads_as_data(decoder, which, flags, to, left, text));
    }
}

TEST(arm32_encoder, other_integer_instructions)
{
    FOR_EACH_ROUND (decoder) {
        Reg a = any_reg(decoder), b = any_reg(decoder), c = any_reg(decoder), d = any_reg(decoder);
        bool flag = choose(decoder, 2);
        uint16_t half = (uint16_t)any_number(decoder, 16);
        ArmShift shift = choose(decoder, 3);
        Width width = choose(decoder, WIDTH_32);
        EMIT(shift_by_register, shift, a, b, c);
        EXPECT("%s %s, %s, %s", shifts[shift], names[a], names[b], names[c]);
        EMIT(move_half, flag, a, half);
        EXPECT("mov%c %s, #%u", flag ? 't' : 'w', names[a], half);
        EMIT(extend, (flag ? ARM_LOAD_SIGNED : ARM_LOAD) | width, a, b);
        EXPECT("%cxt%c %s, %s", flag ? 's' : 'u', "bh"[width], names[a], names[b]);
        EMIT(count_leading_zeros, a, b);
        EXPECT("clz %s, %s", names[a], names[b]);
        EMIT(multiply, a, b, c);
        EXPECT("mul %s, %s, %s", names[a], names[b], names[c]);
        EMIT(multiply_subtract, a, b, c, d);
        EXPECT("mls %s, %s, %s, %s", names[a], names[b], names[c], names[d]);
        EMIT(multiply_long, a, ARM_LR, c, d);
        EXPECT("smull %s, lr, %s, %s", names[a], names[c], names[d]);
        EMIT(divide, flag, a, b, c);
        EXPECT("%cdiv %s, %s, %s", flag ? 's' : 'u', names[a], names[b], names[c]);

        ArmCondition when = choose(decoder, ARM_ALWAYS);
        char prefix[TEXT_SIZE];
        sprintf(prefix, "it %s; ", conditions[when]);
        EMIT(move_if, when, a, (uint8_t)half);
        EXPECT("%smov%s %s, #%u", decoder->is_thumb ? prefix : "", conditions[when], names[a],
            (uint8_t)half);
    }
}

TEST(arm32_encoder, loads_and_stores)
{
    static const struct {
        ArmAccess access;
        const char *name;
    } accesses[] = { { ARM_STORE | WIDTH_8, "strb" }, { ARM_STORE | WIDTH_16, "strh" },
        { ARM_STORE | WIDTH_32, "str" }, { ARM_LOAD | WIDTH_8, "ldrb" },
        { ARM_LOAD | WIDTH_16, "ldrh" }, { ARM_LOAD | WIDTH_32, "ldr" },
        { ARM_LOAD_SIGNED | WIDTH_8, "ldrsb" }, { ARM_LOAD_SIGNED | WIDTH_16, "ldrsh" } };
    FOR_EACH_ROUND (decoder) {
        unsigned i = choose(decoder, COUNT_OF(accesses));
        ArmAccess access = accesses[i].access;
        Reg reg = any_reg(decoder), index = any_reg(decoder);
        Reg base = choose(decoder, 4) ? any_reg(decoder) : ARM_SP;
        int32_t offset = any_number(decoder, 13) & (choose(decoder, 2) ? ~3 : ~0);
        Scale scale = choose(decoder, 4);
        CHECK(ENCODER(accepts_offset)(access, offset) || abs(offset) > UINT8_MAX);
        if (ENCODER(accepts_offset)(access, offset)) {
            EMIT(access, access, reg, base, offset);
            EXPECT("%s %s, [%s, #%d]", accesses[i].name, names[reg], names[base], offset);
        }
        CHECK(ENCODER(accepts_scale)(access, TIMES_1));
        if (ENCODER(accepts_scale)(access, scale)) {
            static const char *const scales[] = { "", ", lsl #1", ", lsl #2", ", lsl #3" };
            EMIT(access_indexed, access, reg, base, index, scale);
            EXPECT("%s %s, [%s, %s%s]", accesses[i].name, names[reg], names[base], names[index],
                scales[scale]);
        }
        ArmAccess paired = (access & ARM_LOAD) | WIDTH_64;
        Reg even = (Reg)(2 * choose(decoder, 6));
        if (ENCODER(accepts_offset)(paired, offset)) {
            EMIT(access, paired, even, base, offset);
            EXPECT("%.3sd %s, %s, [%s, #%d]", accesses[i].name, names[even], names[even + 1],
                names[base], offset);
        }
    }
}

TEST(arm32_encoder, register_sets)
{
    FOR_EACH_ROUND (decoder) {
        bool pushes = choose(decoder, 2);
        uint16_t set = (1 + choose(decoder, (1 << ARM_SP) - 1)) | 1 << (pushes ? ARM_LR : ARM_PC);
        char list[TEXT_SIZE], *out = list;
        for (unsigned left = set; left; left &= left - 1)
            out += sprintf(out, "%s%s", left == set ? "" : ", ", names[__builtin_ctz(left)]);
        (pushes ? ENCODER(push) : ENCODER(pop))(&decoder->buffer, set);
        decode(decoder);
        EXPECT("%s {%s}", pushes ? "push" : "pop", list);
    }
}

TEST(arm32_encoder, branches)
{
    FOR_EACH_ROUND (decoder) {
        unsigned step = decoder->is_thumb ? 2 : 4;
        int32_t reach = decoder->is_thumb ? THUMB2_REACH : A32_REACH;
        int32_t distance = (any_number(decoder, __builtin_ctz(reach)) + 2 * step) & -step;
        uint32_t target = decoder->address + distance;
        ArmCondition when = choose(decoder, 4) ? choose(decoder, ARM_ALWAYS) : ARM_ALWAYS;
        unsigned size = ENCODER(branch_size)(when, distance);
        if (choose(decoder, 2) && distance > 4 * (int32_t)step - reach)
            size = MIN(size + step, ENCODER(branch_size)(when, reach));
        if (size > 4 && distance <= 2 * (int32_t)step - reach)
            continue;
        ENCODER(branch)(&decoder->buffer, when, distance, size);
        CHECK_EQUAL(code_buffer_size(&decoder->buffer), size);
        decode(decoder);
        if (size > 4)
            EXPECT("b%s #%u; b #%u", conditions[when ^ 1], decoder->address + size, target);
        else
            EXPECT("b%s #%u", conditions[when], target);
    }
}

TEST(arm32_encoder, calls_within_and_between_instruction_sets)
{
    FOR_EACH_ROUND (decoder) {
        bool is_to_thumb = choose(decoder, 2), is_call = choose(decoder, 2);
        int32_t reach = decoder->is_thumb ? THUMB2_REACH : A32_REACH;
        uint32_t target = ORIGIN + 8 + any_number(decoder, __builtin_ctz(reach));
        target = MIN(target, ORIGIN + (uint32_t)reach) & (is_to_thumb ? ~1u : ~3u);
        target = MAX(target, ORIGIN + 12 - (uint32_t)reach);
        EMIT(call, decoder->address, target | is_to_thumb);
        EXPECT("%s #%u", is_to_thumb == decoder->is_thumb ? "bl" : "blx", target);
        Reg reg = choose(decoder, 4) ? any_reg(decoder) : ARM_LR;
        EMIT(branch_to_register, is_call, reg);
        EXPECT("%s %s", is_call ? "blx" : "bx", names[reg]);
        ENCODER(nop)(&decoder->buffer);
        EMIT(breakpoint);
        EXPECT("nop; bkpt #0");
    }
}

// A double goes by the number of its low half.
static VfpReg any_vfp_reg(Decoder *decoder, char kind)
{
    return kind == 'd' ? 2 * choose(decoder, 16) : choose(decoder, 32);
}

#define VFP_NAME(kind, reg) (kind), (reg) >> ((kind) == 'd')

TEST(arm32_encoder, floating_point_arithmetic)
{
    static const struct {
        VfpUnary operation;
        const char *name;
        char to, from;
    } unary[] = { { VFP_MOVE, "vmov.f64", 'd', 'd' }, { VFP_MOVE_SINGLE, "vmov.f32", 's', 's' },
        { VFP_ABS, "vabs.f64", 'd', 'd' }, { VFP_NEGATE, "vneg.f64", 'd', 'd' },
        { VFP_SQRT, "vsqrt.f64", 'd', 'd' }, { VFP_COMPARE, "vcmp.f64", 'd', 'd' },
        { VFP_FROM_FLOAT, "vcvt.f64.f32", 'd', 's' }, { VFP_TO_FLOAT, "vcvt.f32.f64", 's', 'd' },
        { VFP_FROM_INT32, "vcvt.f64.s32", 'd', 's' }, { VFP_FROM_UINT32, "vcvt.f64.u32", 'd', 's' },
        { VFP_TO_INT32, "vcvt.s32.f64", 's', 'd' } };
    static const VfpBinary binary[] = { VFP_ADD, VFP_SUB, VFP_MUL, VFP_DIV };
    static const char *const binary_names[] = { "add", "sub", "mul", "div" };
    FOR_EACH_ROUND (decoder) {
        unsigned i = choose(decoder, COUNT_OF(unary));
        VfpReg to = any_vfp_reg(decoder, unary[i].to), from = any_vfp_reg(decoder, unary[i].from);
        EMIT(vfp, vfp_unary(unary[i].operation, to, from));
        EXPECT("%s %c%u, %c%u", unary[i].name, VFP_NAME(unary[i].to, to),
            VFP_NAME(unary[i].from, from));
        unsigned a = choose(decoder, 16), b = choose(decoder, 16), c = choose(decoder, 16);
        i = choose(decoder, COUNT_OF(binary));
        EMIT(vfp, vfp_binary(binary[i], 2 * a, 2 * b, 2 * c));
        EXPECT("v%s.f64 d%u, d%u, d%u", binary_names[i], a, b, c);
        EMIT(vfp, VFP_READ_FLAGS);
        EXPECT_THAT(!strcasecmp(decoder->text, "vmrs apsr_nzcv, fpscr"));
    }
}

TEST(arm32_encoder, floating_point_transfers)
{
    static const VfpAccess accesses[]
        = { VFP_STORE_SINGLE, VFP_STORE_DOUBLE, VFP_LOAD_SINGLE, VFP_LOAD_DOUBLE };
    FOR_EACH_ROUND (decoder) {
        unsigned single = choose(decoder, 32), pair = choose(decoder, 15), i = choose(decoder, 4);
        Reg low = any_reg(decoder), high = (Reg)((low + 1 + choose(decoder, 12)) % ARM_SP);
        EMIT(vfp, vfp_transfer_single(VFP_FROM_CORE, single, low));
        EXPECT("vmov s%u, %s", single, names[low]);
        EMIT(vfp, vfp_transfer_single(VFP_TO_CORE, single, low));
        EXPECT("vmov %s, s%u", names[low], single);
        EMIT(vfp, vfp_transfer_double(VFP_FROM_CORE, 2 * pair, low, high));
        EXPECT("vmov d%u, %s, %s", pair, names[low], names[high]);
        EMIT(vfp, vfp_transfer_double(VFP_TO_CORE, 2 * pair, low, high));
        EXPECT("vmov %s, %s, d%u", names[low], names[high], pair);
        EMIT(vfp, vfp_stack(i % 2 ? VFP_PUSH : VFP_POP, 2 * pair, 2));
        EXPECT("%s {d%u, d%u}", i % 2 ? "vpush" : "vpop", pair, pair + 1);

        char kind = i % 2 ? 'd' : 's';
        VfpReg reg = any_vfp_reg(decoder, kind);
        int32_t offset = any_number(decoder, 11) & (choose(decoder, 4) ? ~3 : ~0);
        if (!vfp_accepts_offset(offset))
            continue;
        EMIT(vfp, vfp_access(accesses[i], reg, address_at(low, offset)));
        EXPECT(
            "%s %c%u, [%s, #%d]", i < 2 ? "vstr" : "vldr", VFP_NAME(kind, reg), names[low], offset);
    }
}
