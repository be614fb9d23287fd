// Checks the RISC-V encoder by decoding its output with Capstone, over seeded random operands.
#include "assembler/capstone.h"
#include "assembler/riscv64/encoder.h"
#include "tests/unit/assembler/random.h"
#include "tests/unit/test.h"

#if CS_API_MAJOR < 5

TEST(riscv64_encoder, matches_capstone)
{
    test_skip("Capstone decodes RISC-V only from version 5");
}

#else

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 1500, TEXT_SIZE = 200, MAX_OPERANDS = 4 };

// Capstone prints compressed instructions and aliases by their own names. These say what each
// stands for, by its number of operands; a capital letter is one of those.
// clang-format off
static const struct {
    const char *mnemonic;
    unsigned count;
    const char *meaning;
} aliases[] = {
    { "nop", 0, "addi zero zero 0" }, { "mv", 2, "addi A B 0" }, { "not", 2, "xori A B -1" },
    { "neg", 2, "sub A zero B" }, { "negw", 2, "subw A zero B" }, { "sext.w", 2, "addiw A B 0" },
    { "seqz", 2, "sltiu A B 1" }, { "snez", 2, "sltu A zero B" }, { "sltz", 2, "slt A B zero" },
    { "sgtz", 2, "slt A zero B" }, { "beqz", 2, "beq A zero B" }, { "bnez", 2, "bne A zero B" },
    { "blez", 2, "bge zero A B" }, { "bgez", 2, "bge A zero B" }, { "bltz", 2, "blt A zero B" },
    { "bgtz", 2, "blt zero A B" }, { "j", 1, "jal zero A" }, { "jal", 1, "jal ra A" },
    { "jr", 1, "jalr zero A 0" }, { "jalr", 1, "jalr ra A 0" }, { "ret", 0, "jalr zero ra 0" },
    { "fmv.d", 2, "fsgnj.d A B B" }, { "fneg.d", 2, "fsgnjn.d A B B" },
    { "fabs.d", 2, "fsgnjx.d A B B" },
    { "c.nop", 0, "addi zero zero 0" }, { "c.li", 2, "addi A zero B" }, { "c.mv", 2, "addi A B 0" },
    { "c.addi", 2, "addi A A B" }, { "c.addiw", 2, "addiw A A B" }, { "c.andi", 2, "andi A A B" },
    { "c.slli", 2, "slli A A B" }, { "c.srli", 2, "srli A A B" }, { "c.srai", 2, "srai A A B" },
    { "c.add", 2, "add A A B" }, { "c.sub", 2, "sub A A B" }, { "c.xor", 2, "xor A A B" },
    { "c.or", 2, "or A A B" }, { "c.and", 2, "and A A B" }, { "c.addw", 2, "addw A A B" },
    { "c.subw", 2, "subw A A B" }, { "c.lui", 2, "lui A B" }, { "c.lw", 3, "lw A B C" },
    { "c.ld", 3, "ld A B C" }, { "c.fld", 3, "fld A B C" }, { "c.sw", 3, "sw A B C" },
    { "c.sd", 3, "sd A B C" }, { "c.fsd", 3, "fsd A B C" }, { "c.beqz", 2, "beq A zero B" },
    { "c.bnez", 2, "bne A zero B" }, { "c.j", 1, "jal zero A" }, { "c.jr", 1, "jalr zero A 0" },
    { "c.jalr", 1, "jalr ra A 0" }, { "c.ebreak", 0, "ebreak" },
#if SKIPJACK_CAPSTONE_NAMES_RISCV_EXTENSIONS // These releases write the target as offset(base).
    { "jalr", 3, "jalr A C B" },
#endif
};

static const char *const general_names[] = {
    "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5",
    "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6",
};
static const char *const float_names[] = {
    "ft0", "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7", "fs0", "fs1", "fa0", "fa1", "fa2", "fa3",
    "fa4", "fa5", "fa6", "fa7", "fs2", "fs3", "fs4", "fs5", "fs6", "fs7", "fs8", "fs9", "fs10",
    "fs11", "ft8", "ft9", "ft10", "ft11",
};
// clang-format on

typedef struct Decoder {
    csh handle;
    uint64_t seed;
    bool has_seen[COUNT_OF(aliases)];
} Decoder;

#define APPEND(text, ...) snprintf((text) + strlen(text), TEXT_SIZE - strlen(text), __VA_ARGS__)

static void append_operand(char *text, const char *operand)
{
    if (isalpha(operand[0]))
        APPEND(text, "%s", operand);
    else
        APPEND(text, "%d", (int32_t)strtoull(operand, NULL, 0));
}

static const char *find_meaning(Decoder *decoder, const char *mnemonic, unsigned count)
{
    for (unsigned i = 0; i < COUNT_OF(aliases); i++) {
        if (aliases[i].count == count && !strcmp(aliases[i].mnemonic, mnemonic)) {
            decoder->has_seen[i] = true;
            return aliases[i].meaning;
        }
    }
    return NULL;
}

// Returns the size, and the text with no alias, no punctuation and numbers in decimal.
static size_t decode(Decoder *decoder, const uint8_t *code, size_t size, char *text)
{
    cs_insn *decoded;
    text[0] = '\0';
    if (cs_disasm(decoder->handle, code, size, 0, 1, &decoded) != 1)
        return 0;
    char *operands[MAX_OPERANDS + 1], *rest = decoded->op_str;
    unsigned count = 0;
    while (count < MAX_OPERANDS && (operands[count] = strtok_r(rest, " ,()", &rest)))
        count++;
    char plain[TEXT_SIZE] = "";
    APPEND(plain, "%s%.*s", decoded->mnemonic, 2 * (int)count, " A B C D");
    for (const char *next = find_meaning(decoder, decoded->mnemonic, count) ?: plain; *next;
         next++) {
        if (isupper(*next))
            append_operand(text, operands[*next - 'A']);
        else
            APPEND(text, "%c", *next);
    }
    size = decoded->size;
    cs_free(decoded, 1);
    return size;
}

static bool decodes_as(Decoder *decoder, uint32_t instruction, const char *expected)
{
    uint8_t code[4];
    char actual[TEXT_SIZE];
    size_t size = (size_t)(riscv_write(code, instruction) - code);
    bool matches = decode(decoder, code, size, actual) == size && !strcmp(actual, expected);
    CHECK_MESSAGE(matches, "%s, as %08x, decoded as %s", expected, instruction, actual);
    return matches;
}

// Favours the registers that compressed forms need.
static unsigned any_register(Decoder *decoder)
{
    switch (random_below(&decoder->seed, 4)) {
    case 0:
        return random_below(&decoder->seed, 32);
    case 1:
        return random_below(&decoder->seed, 3);
    default:
        return RISCV_S0 + random_below(&decoder->seed, 8);
    }
}

// Every magnitude is as likely as any other.
static int32_t any_number(Decoder *decoder, unsigned bits)
{
    if (!random_below(&decoder->seed, 8))
        return 0;
    return (int32_t)random_bits(&decoder->seed) >> (31 - random_below(&decoder->seed, bits));
}

// Appends the operands to the text.
static uint32_t any_instruction(Decoder *decoder, RiscvOpcode opcode, const char *kinds, char *text)
{
    unsigned regs[3] = { any_register(decoder), any_register(decoder), any_register(decoder) };
    if (!random_below(&decoder->seed, 3))
        regs[1] = regs[0];
    if (opcode == RISCV_ORI && !regs[0]) // Later extensions have made these prefetches.
        regs[0] = RISCV_A0;
    const char *first = (strchr(kinds, 'f') ? float_names : general_names)[regs[0]];
    const char *second = general_names[regs[1]];
    int32_t number = any_number(decoder, RISCV_IMMEDIATE_BITS);
    if (!strcmp(kinds, "none"))
        return opcode;
    if (!strcmp(kinds, "branch")) {
        APPEND(text, " %s %s %d", first, second, 2 * number);
        return riscv_b_type(opcode, regs[0], regs[1], 2 * number);
    }
    if (!strcmp(kinds, "jump")) {
        number = 2 * any_number(decoder, RISCV_JUMP_BITS - 1);
        APPEND(text, " %s %d", first, number);
        return riscv_j_type(regs[0], number);
    }
    if (!strcmp(kinds, "upper")) {
        int32_t upper = any_number(decoder, 20);
        APPEND(text, " %s %d", first, upper & 0xFFFFF);
        return riscv_u_type(opcode, regs[0], (int64_t)upper * 4096 + number);
    }
    if (strchr(kinds, 'm')) {
        APPEND(text, " %s %d %s", first, number, second);
        return (kinds[0] == 'm' ? riscv_s_type : riscv_i_type)(opcode, regs[0], regs[1], number);
    }
    if (strpbrk(kinds, "i56")) {
        number = kinds[2] == 'i' ? number : number & ((1 << (kinds[2] - '0')) - 1);
        APPEND(text, " %s %s %d", first, second, number);
        return riscv_i_type(opcode, regs[0], regs[1], number);
    }
    unsigned count = (unsigned)strspn(kinds, "xf");
    for (unsigned i = 0; i < count; i++)
        APPEND(text, " %s", (kinds[i] == 'f' ? float_names : general_names)[regs[i]]);
    if (kinds[count] == 'r') {
        static const struct {
            unsigned bits;
            const char *name;
        } modes[] = { { RISCV_TO_NEAREST, "rne" }, { RISCV_TOWARD_ZERO, "rtz" },
            { RISCV_DOWNWARD, "rdn" }, { RISCV_UPWARD, "rup" } };
        unsigned mode = random_below(&decoder->seed, COUNT_OF(modes));
        opcode |= modes[mode].bits;
        APPEND(text, " %s", modes[mode].name);
    }
    return riscv_r_type(opcode, regs[0], regs[1], count == 3 ? regs[2] : 0);
}

static void check_instruction(
    Decoder *decoder, const char *name, RiscvOpcode opcode, const char *kinds)
{
    for (unsigned round = 0; round < ROUNDS; round++) {
        char text[TEXT_SIZE] = "";
        for (unsigned i = 0; name[i]; i++)
            text[i] = (char)(name[i] == '_' ? '.' : tolower(name[i]));
        uint32_t instruction = any_instruction(decoder, opcode, kinds, text);
        uint32_t shortest = riscv_compress(instruction);
        if (!decodes_as(decoder, instruction, text)
            || (shortest != instruction && !decodes_as(decoder, shortest, text)))
            return;
    }
}

static Decoder decoder_open(void)
{
    Decoder decoder = { .seed = 1 };
    CHECK(cs_open(CAPSTONE_RISCV64, &decoder.handle) == CS_ERR_OK);
#if SKIPJACK_CAPSTONE_NAMES_RISCV_EXTENSIONS // These releases have an alias for every hint.
    cs_option(decoder.handle, CS_OPT_SYNTAX, CS_OPT_SYNTAX_NO_ALIAS_TEXT);
#endif
    return decoder;
}

TEST(riscv64_encoder, matches_capstone)
{
    Decoder decoder = decoder_open();
#define AS_CHECK(name, operands, ...) check_instruction(&decoder, #name, RISCV_##name, #operands);
    FOR_EACH_RISCV_INSTRUCTION(AS_CHECK)
    for (unsigned i = 0; i < COUNT_OF(aliases); i++) {
        bool is_compressed = !strncmp(aliases[i].mnemonic, "c.", 2);
        CHECK_MESSAGE(!is_compressed || decoder.has_seen[i], "no %s", aliases[i].mnemonic);
    }
    cs_close(&decoder.handle);
}

// Runs one decoded instruction of a sequence that builds a constant in a0.
static uint64_t evaluate(const char *text, uint64_t a0)
{
    int64_t number = strtol(strrchr(text, ' '), NULL, 10);
    if (strstr(text, "addi a0 zero ") == text)
        return number;
    if (strstr(text, "lui a0 ") == text)
        return (int32_t)(number << 12);
    if (strstr(text, "addi a0 a0 ") == text)
        return a0 + number;
    if (strstr(text, "addiw a0 a0 ") == text)
        return (int32_t)(a0 + number);
    CHECK_MESSAGE(strstr(text, "slli a0 a0 ") == text, "unexpected %s", text);
    return a0 << (number & 63);
}

TEST(riscv64_encoder, builds_any_constant)
{
    Decoder decoder = decoder_open();
    CodeBuffer buffer = { 0 };
    for (unsigned round = 0; round < 4 * ROUNDS; round++) {
        uint64_t constant = (uint64_t)random_edge(&decoder.seed) << random_below(&decoder.seed, 40);
        constant = round % 2 ? constant : (uint64_t)random_edge(&decoder.seed);
        constant += any_number(&decoder, 14);
        buffer.cursor = buffer.start;
        riscv_emit_constant(&buffer, RISCV_A0, (int64_t)constant);
        uint64_t a0 = random_bits(&decoder.seed);
        unsigned count = 0;
        for (const uint8_t *code = buffer.start; code < buffer.cursor; count++) {
            char text[TEXT_SIZE];
            size_t size = decode(&decoder, code, (size_t)(buffer.cursor - code), text);
            REQUIRE(size);
            a0 = evaluate(text, a0);
            code += size;
        }
        CHECK_EQUAL(a0, constant);
        CHECK(count <= (riscv_fits((int64_t)constant, 32) ? 2 : 8));
    }
    code_buffer_release(&buffer);
    cs_close(&decoder.handle);
}

#endif
