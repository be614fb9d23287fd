// Checks the ARM64 encoder by decoding its output with Capstone, over seeded random operands.
#include "assembler/arm64/encoder.h"
#include "assembler/capstone.h"
#include "tests/unit/assembler/random.h"
#include "tests/unit/test.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 1000, ORIGIN = 0x40000000 };

typedef struct Text {
    char characters[200];
} Text;

typedef struct Decoder {
    csh handle;
    uint64_t seed;
    unsigned round;
} Decoder;

static bool decoder_next_round(Decoder *decoder, unsigned count)
{
    if (!decoder->round)
        CHECK(cs_open(CAPSTONE_ARM64, &decoder->handle) == CS_ERR_OK);
    if (decoder->round++ < count)
        return true;
    cs_close(&decoder->handle);
    return false;
}

#define FOR_EACH_ROUND(decoder, count) \
    for (Decoder decoder##_state = { .seed = __LINE__ }, *decoder = &decoder##_state; \
         decoder_next_round(decoder, count);)

PRINTF_LIKE(1, 2) static Text text_of(const char *format, ...)
{
    Text text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.characters, sizeof(text.characters), format, arguments);
    va_end(arguments);
    return text;
}

#define TEXT(...) text_of(__VA_ARGS__).characters

// Capstone picks a base for each number, so this rewrites them all in signed decimal.
// Version 6 puts no # before an address.
static Text decode(Decoder *decoder, Arm64Word word)
{
    cs_insn *decoded;
    if (cs_disasm(decoder->handle, (const uint8_t *)&word, sizeof(word), ORIGIN, 1, &decoded) != 1)
        return text_of("no instruction");
    Text text = text_of("%s%s", decoded->mnemonic, decoded->op_str[0] ? " " : "");
    for (char *rest = decoded->op_str; *rest;) {
        if (*rest == '#' || (isdigit(*rest) && (rest == decoded->op_str || rest[-1] == ' '))) {
            int64_t number = (int64_t)strtoull(rest + (*rest == '#'), &rest, 0);
            text = text_of("%s#%" PRId64, text.characters, number);
        } else {
            text = text_of("%s%c", text.characters, *rest++);
        }
    }
    cs_free(decoded, 1);
    return text;
}

#define EXPECT(word, ...) CHECK_STRING(decode(decoder, word).characters, TEXT(__VA_ARGS__))

static unsigned choose(Decoder *decoder, unsigned limit)
{
    return random_below(&decoder->seed, limit);
}

static Width any_width(Decoder *decoder)
{
    return WIDTH_32 + choose(decoder, 2);
}

static Reg any_register(Decoder *decoder)
{
    return (Reg)choose(decoder, 31);
}

static Reg register_or(Decoder *decoder, Reg special)
{
    return choose(decoder, 8) ? any_register(decoder) : special;
}

// A multiple of `step` from -reach up to but not including reach, often at either end.
static int32_t any_distance(Decoder *decoder, int32_t reach, int32_t step)
{
    const int32_t choices[]
        = { -reach, reach - step, (int32_t)choose(decoder, 2 * reach / step) * step - reach };
    unsigned choice = choose(decoder, 8);
    return choices[MIN(choice, 2)];
}

static Text register_name(char kind, unsigned reg)
{
    if (reg == ARM64_ZR)
        return text_of("%czr", kind);
    if (reg == ARM64_SP && (kind == 'w' || kind == 'x'))
        return text_of("%ssp", kind == 'w' ? "w" : "");
    return text_of("%c%u", kind, reg);
}

#define NAME(kind, reg) register_name(kind, reg).characters
#define REG(width, reg) NAME((width) == WIDTH_64 ? 'x' : 'w', reg)

static const char *const additions[] = { "add", "adds", "sub", "subs" };
static const char *const logic[] = { "and", "orr", "eor", "ands" };
static const char *const shifts[] = { "lsl", "lsr", "asr" };
static const char *const conditions[]
    = { "eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le" };

TEST(arm64_encoder, additions)
{
    FOR_EACH_ROUND (decoder, ROUNDS) {
        Arm64Addition operation = choose(decoder, 4);
        const char *name = additions[operation];
        Width width = any_width(decoder);
        Reg to = any_register(decoder), left = any_register(decoder);
        Reg right = register_or(decoder, ARM64_ZR), base = register_or(decoder, ARM64_SP);
        unsigned by = 1 + choose(decoder, 0xFFF), count = 1 + choose(decoder, (8u << width) - 1);
        Arm64Shift shift = choose(decoder, 3);
        EXPECT(arm64_add_immediate(operation, width, to, base, by), "%s %s, %s, #%u", name,
            REG(width, to), REG(width, base), by);
        EXPECT(arm64_add_immediate(operation, width, to, base, by << 12), "%s %s, %s, #%u, lsl #12",
            name, REG(width, to), REG(width, base), by);
        EXPECT(arm64_add_immediate(ARM64_SUB, WIDTH_64, ARM64_SP, left, by), "sub sp, x%u, #%u",
            left, by);
        EXPECT(arm64_add_immediate(ARM64_SUBS, width, ARM64_ZR, left, by), "cmp %s, #%u",
            REG(width, left), by);
        EXPECT(arm64_add_shifted(operation, width, to, left, right, shift, count),
            "%s %s, %s, %s, %s #%u", name, REG(width, to), REG(width, left), REG(width, right),
            shifts[shift], count);
        count = 1 + choose(decoder, 4);
        EXPECT(arm64_add_extended(operation, to, ARM64_SP, right, ARM64_UXTX, count),
            "%s x%u, sp, %s, lsl #%u", name, to, NAME('x', right), count);
        EXPECT(arm64_add_extended(operation, to, left, right, ARM64_SXTW, 0),
            "%s x%u, x%u, %s, sxtw", name, to, left, NAME('w', right));
    }
    CHECK(!arm64_fits_addition(0x1001) && !arm64_fits_addition(0x1000000));
}

// The definition of a bit pattern, bit by bit.
static uint64_t repeated_run(unsigned period, unsigned ones, unsigned rotation)
{
    uint64_t bits = 0;
    for (unsigned bit = 0; bit < 64; bit++)
        bits |= (uint64_t)((bit + rotation) % period < ones) << bit;
    return bits;
}

static uint64_t any_pattern(Decoder *decoder, Width width)
{
    unsigned period = 2u << choose(decoder, width + 3);
    return repeated_run(period, 1 + choose(decoder, period - 1), choose(decoder, period));
}

static uint64_t first_number(const char *text)
{
    const char *mark = strchr(text, '#');
    return mark ? strtoull(mark + 1, NULL, 10) : 0;
}

TEST(arm64_encoder, logic)
{
    FOR_EACH_ROUND (decoder, 10 * ROUNDS) {
        Arm64Logic operation = choose(decoder, 4);
        Width width = any_width(decoder);
        Reg to = any_register(decoder), left = any_register(decoder), right = any_register(decoder);
        // Most of the spoiled ones are no pattern, and none may be encoded as a different one.
        bool is_spoiled = choose(decoder, 2);
        uint64_t mask = any_pattern(decoder, width) ^ (uint64_t)is_spoiled << choose(decoder, 64);
        int pattern = arm64_bit_pattern(width, mask);
        CHECK(is_spoiled || pattern != ARM64_NO_PATTERN);
        if (pattern != ARM64_NO_PATTERN) {
            Text text = decode(decoder, arm64_logic_immediate(operation, width, to, left, pattern));
            CHECK_EQUAL(low_bits(first_number(text.characters) ^ mask, 1u << width), 0);
            text.characters[strcspn(text.characters, "#")] = '\0';
            CHECK_STRING(text.characters,
                TEXT("%s %s, %s, ", logic[operation], REG(width, to), REG(width, left)));
        }
        Arm64Shift shift = choose(decoder, 3);
        unsigned count = 1 + choose(decoder, (8u << width) - 1);
        EXPECT(arm64_logic_shifted(operation, width, to, left, right, shift, count),
            "%s %s, %s, %s, %s #%u", logic[operation], REG(width, to), REG(width, left),
            REG(width, right), shifts[shift], count);
    }
}

// Versions of Capstone differ in which of these they call "mov".
static uint64_t run_move(const char *text, Reg to, uint64_t before)
{
    const char *operands = strchr(text, ' ') + 1, *shifted = strstr(text, "lsl");
    CHECK_EQUAL(strtoul(operands + 1, NULL, 10), to);
    CHECK(!strncmp(text, "mov", 3) || (!strncmp(text, "orr", 3) && strstr(text, "zr, #")));
    unsigned shift = shifted ? (unsigned)first_number(shifted) : 0;
    uint64_t bits = first_number(text) << shift;
    if (!strncmp(text, "movn", 4))
        bits = ~bits;
    if (!strncmp(text, "movk", 4))
        bits |= before & ~(0xFFFFull << shift);
    return low_bits(bits, *operands == 'w' ? 4 : 8);
}

TEST(arm64_encoder, constants)
{
    FOR_EACH_ROUND (decoder, 3 * ROUNDS) {
        Width width = any_width(decoder);
        Reg to = any_register(decoder);
        bool is_pattern = !choose(decoder, 4);
        uint64_t constant = is_pattern
            ? any_pattern(decoder, width)
            : (uint64_t)random_edge(&decoder->seed) << 16 * choose(decoder, 4);
        CodeBuffer buffer = { 0 };
        arm64_emit_constant(&buffer, width, to, constant);
        uint64_t loaded = random_bits(&decoder->seed);
        for (const uint8_t *word = buffer.start; word < buffer.cursor; word += sizeof(Arm64Word))
            loaded = run_move(decode(decoder, *(const Arm64Word *)word).characters, to, loaded);
        CHECK_EQUAL(loaded, low_bits(constant, 1u << width));
        CHECK(code_buffer_size(&buffer) <= (is_pattern ? 4 : 2u << width));
        code_buffer_release(&buffer);
    }
}

TEST(arm64_encoder, shifts_and_selections)
{
    FOR_EACH_ROUND (decoder, ROUNDS) {
        Width width = any_width(decoder), narrow = choose(decoder, 2);
        Reg to = any_register(decoder), from = any_register(decoder), other = any_register(decoder);
        Arm64Shift shift = choose(decoder, 3);
        unsigned count = 1 + choose(decoder, (8u << width) - 1);
        EXPECT(arm64_shift_immediate(shift, width, to, from, count), "%s %s, %s, #%u",
            shifts[shift], REG(width, to), REG(width, from), count);
        EXPECT(arm64_extend(false, narrow, to, from), "uxt%c w%u, w%u", "bh"[narrow], to, from);
        EXPECT(arm64_extend(true, narrow, to, from), "sxt%c w%u, w%u", "bh"[narrow], to, from);
        EXPECT(arm64_extend(true, WIDTH_32, to, from), "sxtw x%u, w%u", to, from);
        Arm64Condition condition = choose(decoder, COUNT_OF(conditions));
        EXPECT(arm64_select(condition, to, from, other), "csel w%u, w%u, w%u, %s", to, from, other,
            conditions[condition]);
        EXPECT(arm64_select_or_increment(condition, to, from, ARM64_ZR), "csinc w%u, w%u, wzr, %s",
            to, from, conditions[condition]);
        EXPECT(arm64_select_or_increment(condition, to, ARM64_ZR, ARM64_ZR), "cset w%u, %s", to,
            conditions[condition ^ 1]);
        Reg minuend = any_register(decoder);
        EXPECT(arm64_multiply_subtract(to, from, other, minuend), "msub w%u, w%u, w%u, w%u", to,
            from, other, minuend);
    }
}

typedef struct RegisterForm {
    Arm64Word bits;
    const char *mnemonic;
    const char *kinds;
} RegisterForm;

TEST(arm64_encoder, register_forms)
{
#define AS_FORM(name, bits, mnemonic, kinds) { ARM64_##name, mnemonic, kinds },
    static const RegisterForm forms[]
        = { ARM64_FOR_EACH_UNARY(AS_FORM) ARM64_FOR_EACH_BINARY(AS_FORM) };
    FOR_EACH_ROUND (decoder, ROUNDS) {
        RegisterForm form = forms[decoder->round % COUNT_OF(forms)];
        if (form.bits == ARM64_FJCVTZS && CS_API_MAJOR < 5)
            continue; // It came with ARMv8.3, which is newer.
        unsigned regs[3];
        Text expected = text_of("%s", form.mnemonic);
        bool is_wide = strspn(form.kinds, "w") == strlen(form.kinds) || form.bits == ARM64_FCVTZS;
        is_wide = is_wide && choose(decoder, 2);
        for (unsigned i = 0; form.kinds[i]; i++) {
            char kind = (char)(is_wide && form.kinds[i] == 'w' ? 'x' : form.kinds[i]);
            regs[i] = choose(decoder, kind == 'd' || kind == 's' ? 32 : 31);
            expected = text_of("%s%s %c%u", expected.characters, i ? "," : "", kind, regs[i]);
        }
        Arm64Word word = form.kinds[2] ? arm64_binary(form.bits, regs[0], regs[1], regs[2])
                                       : arm64_unary(form.bits, regs[0], regs[1]);
        EXPECT(arm64_at_width(word, is_wide ? WIDTH_64 : WIDTH_32), "%s", expected.characters);
        FloatReg left = (FloatReg)choose(decoder, 32), right = (FloatReg)choose(decoder, 32);
        EXPECT(arm64_compare_doubles(left, right), "fcmp d%u, d%u", left, right);
    }
}

TEST(arm64_encoder, loads_and_stores)
{
    static const struct {
        Arm64Access access;
        Width width;
        const char *verb, *suffix;
        char kind;
    } forms[] = {
        { ARM64_STORE, WIDTH_8, "st", "b", 'w' },
        { ARM64_STORE, WIDTH_16, "st", "h", 'w' },
        { ARM64_STORE, WIDTH_32, "st", "", 'w' },
        { ARM64_STORE, WIDTH_64, "st", "", 'x' },
        { ARM64_LOAD, WIDTH_8, "ld", "b", 'w' },
        { ARM64_LOAD, WIDTH_16, "ld", "h", 'w' },
        { ARM64_LOAD, WIDTH_32, "ld", "", 'w' },
        { ARM64_LOAD, WIDTH_64, "ld", "", 'x' },
        { ARM64_LOAD_SIGNED_TO_32, WIDTH_8, "ld", "sb", 'w' },
        { ARM64_LOAD_SIGNED_TO_32, WIDTH_16, "ld", "sh", 'w' },
        { ARM64_LOAD_SIGNED_TO_64, WIDTH_32, "ld", "sw", 'x' },
        { ARM64_STORE_FLOAT, WIDTH_32, "st", "", 's' },
        { ARM64_STORE_FLOAT, WIDTH_64, "st", "", 'd' },
        { ARM64_LOAD_FLOAT, WIDTH_32, "ld", "", 's' },
        { ARM64_LOAD_FLOAT, WIDTH_64, "ld", "", 'd' },
    };
    FOR_EACH_ROUND (decoder, ROUNDS) {
        __auto_type form = forms[choose(decoder, COUNT_OF(forms))];
        Reg reg = register_or(decoder, form.access & ARM64_STORE_FLOAT ? 31 : ARM64_ZR);
        Reg base = register_or(decoder, ARM64_SP), index = any_register(decoder);
        Text rest = text_of("r%s %s, [%s", form.suffix, NAME(form.kind, reg), NAME('x', base));
        int32_t scaled = (int32_t)(1 + choose(decoder, 0xFFF)) << form.width;
        int32_t unscaled = any_distance(decoder, 256, 1);
        EXPECT(arm64_access(form.access, form.width, reg, base, scaled), "%s%s, #%d]", form.verb,
            rest.characters, scaled);
        if (unscaled < 0 || unscaled % (1 << form.width))
            EXPECT(arm64_access(form.access, form.width, reg, base, unscaled), "%su%s, #%d]",
                form.verb, rest.characters, unscaled);
        EXPECT(arm64_access_indexed(form.access, form.width, reg, base, index, false), "%s%s, x%u]",
            form.verb, rest.characters, index);
        EXPECT(arm64_access_indexed(form.access, form.width, reg, base, index, true),
            "%s%s, x%u, lsl #%u]", form.verb, rest.characters, index, form.width);
        CHECK(!arm64_fits_offset(form.width, -257));
        CHECK(!arm64_fits_offset(form.width, 0x1000 << form.width));
        CHECK_EQUAL(arm64_fits_offset(form.width, 257), form.width == WIDTH_8);
    }
}

TEST(arm64_encoder, branches)
{
    FOR_EACH_ROUND (decoder, ROUNDS) {
        bool sense = choose(decoder, 2);
        Reg reg = any_register(decoder);
        Width width = any_width(decoder);
        Arm64Condition condition = choose(decoder, COUNT_OF(conditions));
        int32_t distance = any_distance(decoder, ARM64_JUMP_REACH, 4);
        EXPECT(arm64_jump(sense, distance), "%s #%d", sense ? "bl" : "b", ORIGIN + distance);
        distance = any_distance(decoder, ARM64_BRANCH_REACH, 4);
        EXPECT(arm64_branch(condition, distance), "b.%s #%d", conditions[condition],
            ORIGIN + distance);
        EXPECT(arm64_branch_on_zero(sense, width, reg, distance), "%s %s, #%d",
            sense ? "cbnz" : "cbz", REG(width, reg), ORIGIN + distance);
        unsigned bit = choose(decoder, 64);
        distance = any_distance(decoder, ARM64_BIT_BRANCH_REACH, 4);
        EXPECT(arm64_branch_on_bit(sense, reg, bit, distance), "%s %s, #%u, #%d",
            sense ? "tbnz" : "tbz", NAME(bit < 32 ? 'w' : 'x', reg), bit, ORIGIN + distance);
        distance = any_distance(decoder, ARM64_BRANCH_REACH, 1);
        EXPECT(arm64_relative_address(reg, distance), "adr x%u, #%d", reg, ORIGIN + distance);
        EXPECT(arm64_relative_page(reg, distance), "adrp x%u, #%" PRId64, reg,
            ORIGIN + (int64_t)distance * ARM64_PAGE_SIZE);
        EXPECT(arm64_transfer(ARM64_BR, reg), "br x%u", reg);
        EXPECT(arm64_transfer(ARM64_BLR, reg), "blr x%u", reg);
        EXPECT(arm64_transfer(ARM64_RET, ARM64_LR), "ret");
        EXPECT(ARM64_NOP, "nop");
        EXPECT(ARM64_BRK, "brk #0");
    }
}
