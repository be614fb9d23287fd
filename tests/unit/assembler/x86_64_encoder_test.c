// Checks the x86-64 encoder by decoding its output with Capstone, over seeded random operands.
#include "assembler/capstone.h"
#include "assembler/x86_64/encoder.h"
#include "tests/unit/assembler/random.h"
#include "tests/unit/test.h"

#include <stdio.h>
#include <string.h>

enum { ROUNDS = 300, XMM = 16, ORIGIN = 0x40000000 };

// An operand, and its size in bytes: XMM for a floating register.
typedef struct Expected {
    MasmOperand operand;
    unsigned size;
} Expected;

typedef struct Decoder {
    csh handle;
    CodeBuffer buffer;
    uint64_t seed;
    unsigned round;
} Decoder;

static bool decoder_next_round(Decoder *decoder)
{
    if (!decoder->round) {
        CHECK(cs_open(CAPSTONE_X86_64, &decoder->handle) == CS_ERR_OK);
        cs_option(decoder->handle, CS_OPT_DETAIL, CS_OPT_ON);
    }
    if (decoder->round++ < ROUNDS)
        return true;
    cs_close(&decoder->handle);
    code_buffer_release(&decoder->buffer);
    return false;
}

#define FOR_EACH_ROUND(decoder) \
    for (Decoder decoder##_state = { .seed = __LINE__ }, *decoder = &decoder##_state; \
         decoder_next_round(decoder);)

static bool is_register(Decoder *decoder, unsigned decoded, unsigned number, unsigned size)
{
    static const char *const classic[][8] = {
        { "al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil" },
        { "ax", "cx", "dx", "bx", "sp", "bp", "si", "di" },
        { "eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi" },
        { "rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi" },
    };
    static const char *const suffixes[] = { "b", "w", "d", "" };
    const char *actual = cs_reg_name(decoder->handle, decoded);
    // Capstone calls a SIB byte's absent index "riz".
    if (!actual || !strcmp(actual, "riz"))
        return number == REG_NONE;
    char name[24];
    if (size == XMM)
        snprintf(name, sizeof(name), "xmm%u", number);
    else if (number >= 8)
        snprintf(name, sizeof(name), "r%u%s", number, suffixes[__builtin_ctz(size)]);
    else
        strcpy(name, classic[__builtin_ctz(size)][number]);
    return !strcmp(actual, name);
}

static bool operand_matches(Decoder *decoder, const cs_x86_op *decoded, Expected expected)
{
    MasmOperand operand = expected.operand;
    if (operand.kind == MASM_REGISTER)
        return decoded->type == X86_OP_REG
            && is_register(decoder, decoded->reg, operand.base, expected.size);
    if (operand.kind == MASM_IMMEDIATE)
        return decoded->type == X86_OP_IMM && !low_bits(decoded->imm ^ operand.bits, expected.size);
    return decoded->type == X86_OP_MEM && decoded->mem.disp == operand.bits
        && (expected.size == XMM || decoded->size == expected.size)
        && is_register(decoder, decoded->mem.base, operand.base, 8)
        && is_register(decoder, decoded->mem.index, operand.index, 8)
        && decoded->mem.scale == 1 << operand.scale;
}

// The buffer must hold exactly this one instruction. Empties it.
static void expect(
    Decoder *decoder, int line, const char *mnemonic, const Expected *operands, size_t count)
{
    size_t size = code_buffer_size(&decoder->buffer);
    decoder->buffer.cursor = decoder->buffer.start;
    cs_insn *decoded;
    REQUIRE(cs_disasm(decoder->handle, decoder->buffer.start, size, ORIGIN, 1, &decoded) == 1);
    const char *name = strcmp(decoded->mnemonic, "movabs") ? decoded->mnemonic : "mov";
    bool matches = decoded->size == size && !strcmp(name, mnemonic)
        && decoded->detail->x86.op_count == count;
    for (size_t i = 0; matches && i < count; i++)
        matches = operand_matches(decoder, &decoded->detail->x86.operands[i], operands[i]);
    if (!matches)
        test_fail(__FILE__, line, "round %u: %s decoded as %s %s", decoder->round, mnemonic, name,
            decoded->op_str);
    cs_free(decoded, 1);
}

#define EXPECT(mnemonic, ...) \
    expect(decoder, __LINE__, mnemonic, (Expected[]) { __VA_ARGS__ }, \
        sizeof((Expected[]) { __VA_ARGS__ }) / sizeof(Expected))

static MasmOperand any_register(Decoder *decoder)
{
    return masm_register_operand(random_below(&decoder->seed, 16));
}

static MasmOperand any_memory(Decoder *decoder)
{
    Reg base = any_register(decoder).base, index = any_register(decoder).base;
    int32_t offset = (int32_t)random_edge(&decoder->seed);
    if (index == X86_RSP || random_below(&decoder->seed, 2))
        return MASM_OPERAND(address_at(base, offset));
    return MASM_OPERAND(address_indexed(base, index, random_below(&decoder->seed, 4), offset));
}

static MasmOperand any_place(Decoder *decoder)
{
    return random_below(&decoder->seed, 2) ? any_register(decoder) : any_memory(decoder);
}

static MasmOperand constant(int64_t bits)
{
    return MASM_OPERAND(immediate(bits));
}

static MasmOperand any_int32(Decoder *decoder)
{
    return constant((int32_t)random_edge(&decoder->seed));
}

TEST(x86_64_encoder, register_and_place)
{
    static const struct {
        X86Opcode opcode;
        const char *mnemonic;
        uint8_t reg_size, rm_size;
        bool is_reversed;
    } forms[] = {
#define FORM(opcode, mnemonic, reg_size, rm_size) { opcode, mnemonic, reg_size, rm_size, false }
        FORM(X86_MOVZX8, "movzx", 4, 1),
        FORM(X86_MOVZX16, "movzx", 4, 2),
        FORM(X86_MOVSX8, "movsx", 4, 1),
        FORM(X86_MOVSX16, "movsx", 4, 2),
        FORM(X86_MOVSXD, "movsxd", 8, 4),
        FORM(X86_IMUL, "imul", 4, 4),
        FORM(X86_IMUL | X86_WIDE, "imul", 8, 8),
        FORM(X86_BSR, "bsr", 4, 4),
        FORM(X86_LZCNT, "lzcnt", 4, 4),
        FORM(X86_MOVAPS, "movaps", XMM, XMM),
        FORM(X86_MOVSD, "movsd", XMM, XMM),
        FORM(X86_MOVSS, "movss", XMM, XMM),
        FORM(X86_ADDSD, "addsd", XMM, XMM),
        FORM(X86_SUBSD, "subsd", XMM, XMM),
        FORM(X86_MULSD, "mulsd", XMM, XMM),
        FORM(X86_DIVSD, "divsd", XMM, XMM),
        FORM(X86_SQRTSD, "sqrtsd", XMM, XMM),
        FORM(X86_ANDPS, "andps", XMM, XMM),
        FORM(X86_XORPS, "xorps", XMM, XMM),
        FORM(X86_UCOMISD, "ucomisd", XMM, XMM),
        FORM(X86_CVTSI2SD, "cvtsi2sd", XMM, 4),
        FORM(X86_CVTSI2SD | X86_WIDE, "cvtsi2sd", XMM, 8),
        FORM(X86_CVTTSD2SI, "cvttsd2si", 4, XMM),
        FORM(X86_CVTTSD2SI | X86_WIDE, "cvttsd2si", 8, XMM),
        FORM(X86_CVTSD2SS, "cvtsd2ss", XMM, XMM),
        FORM(X86_CVTSS2SD, "cvtss2sd", XMM, XMM),
        { X86_XCHG | X86_WIDE, "xchg", 8, 8, true },
        { X86_MOVSD_STORE, "movsd", XMM, XMM, true },
        { X86_MOVSS_STORE, "movss", XMM, XMM, true },
    };
    FOR_EACH_ROUND (decoder) {
        for (size_t i = 0; i < COUNT_OF(forms); i++) {
            Expected reg = { any_register(decoder), forms[i].reg_size };
            Expected rm = { any_place(decoder), forms[i].rm_size };
            x86_emit(&decoder->buffer, forms[i].opcode, reg.operand.base, rm.operand);
            bool is_reversed = forms[i].is_reversed;
            EXPECT(forms[i].mnemonic, is_reversed ? rm : reg, is_reversed ? reg : rm);
        }
    }
}

TEST(x86_64_encoder, every_width)
{
    static const char *const operations[] = { [X86_ADD] = "add",
        [X86_OR] = "or",
        [X86_AND] = "and",
        [X86_SUB] = "sub",
        [X86_XOR] = "xor",
        [X86_CMP] = "cmp" };
    static const char *const shifts[8]
        = { [X86_SHL] = "shl", [X86_SHR] = "shr", [X86_SAR] = "sar" };
    static const char *const unaries[]
        = { [X86_NOT] = "not", [X86_NEG] = "neg", [X86_DIV] = "div", [X86_IDIV] = "idiv" };
    FOR_EACH_ROUND (decoder) {
        CodeBuffer *buffer = &decoder->buffer;
        for (Width width = WIDTH_8; width <= WIDTH_64; width++) {
            unsigned size = 1u << width;
            MasmOperand to = any_place(decoder), reg = any_register(decoder);
            MasmOperand mask = decoder->round % 2 ? any_int32(decoder) : reg;
            MasmOperand from
                = to.kind == MASM_REGISTER && decoder->round % 3 == 0 ? any_memory(decoder) : mask;
            x86_move(buffer, width, to, from);
            bool is_zero_extended = width == WIDTH_64 && to.kind == MASM_REGISTER
                && from.kind == MASM_IMMEDIATE && from.bits >= 0;
            EXPECT("mov", { to, is_zero_extended ? 4 : size }, { from, size });
            x86_test(buffer, width, to, mask);
            EXPECT("test", { to, size }, { mask, size });
            MasmOperand count = decoder->round % 2 ? constant(decoder->round % 32)
                                                   : masm_register_operand(X86_RCX);
            for (unsigned i = 0; i < 8; i++) {
                if (operations[i]) {
                    x86_arithmetic(buffer, i, width, to, from);
                    EXPECT(operations[i], { to, size }, { from, size });
                }
                if (shifts[i]) {
                    x86_shift(buffer, i, width, reg.base, count);
                    EXPECT(shifts[i], { reg, size }, { count, 1 });
                }
                if (unaries[i]) {
                    x86_unary(buffer, i, width, to);
                    EXPECT(unaries[i], { to, size });
                }
            }
        }
    }
}

TEST(x86_64_encoder, other_forms)
{
    FOR_EACH_ROUND (decoder) {
        CodeBuffer *buffer = &decoder->buffer;
        MasmOperand a = any_register(decoder), b = any_register(decoder);
        MasmOperand place = any_place(decoder), memory = any_memory(decoder);
        MasmOperand factor = any_int32(decoder), wide = constant(random_edge(&decoder->seed));
        x86_move(buffer, WIDTH_64, a, wide);
        EXPECT("mov", { a, wide.bits >> 32 ? 8 : 4 }, { wide, 8 });
        x86_emit(buffer, X86_LEA | X86_WIDE, a.base, memory);
        EXPECT("lea", { a, 8 }, { memory, 8 });
        x86_multiply_immediate(buffer, WIDTH_64, a.base, place, (int32_t)factor.bits);
        EXPECT("imul", { a, 8 }, { place, 8 }, { factor, 8 });
        x86_emit(buffer, X86_MOVQ_TO_XMM, a.base, b);
        EXPECT("movq", { a, XMM }, { b, 8 });
        x86_emit(buffer, X86_MOVQ_FROM_XMM, a.base, b);
        EXPECT("movq", { b, 8 }, { a, XMM });
        x86_round(buffer, X86_ROUND_UP, a.base, b.base);
        EXPECT("roundsd", { a, XMM }, { b, XMM }, { constant(10), 1 });
        x86_emit_vex(buffer, X86_SUBSD, a.base, b.base, place);
        EXPECT("vsubsd", { a, XMM }, { b, XMM }, { place, XMM });
        x86_emit_vex(buffer, X86_XORPS, a.base, b.base, place);
        EXPECT("vxorps", { a, XMM }, { b, XMM }, { place, XMM });
        x86_emit_vex(buffer, X86_SHLX, a.base, b.base, place);
        EXPECT("shlx", { a, 4 }, { place, 4 }, { b, 4 });
        x86_emit_vex(buffer, X86_SARX | X86_WIDE, a.base, b.base, place);
        EXPECT("sarx", { a, 8 }, { place, 8 }, { b, 8 });
        x86_emit_vex(buffer, X86_SHRX, a.base, b.base, place);
        EXPECT("shrx", { a, 4 }, { place, 4 }, { b, 4 });
        x86_push(buffer, place);
        EXPECT("push", { place, 8 });
        x86_pop(buffer, place);
        EXPECT("pop", { place, 8 });
        x86_transfer(buffer, X86_CALL, place);
        EXPECT("call", { place, 8 });
        x86_transfer(buffer, X86_JMP, place);
        EXPECT("jmp", { place, 8 });
    }
}

TEST(x86_64_encoder, conditions_and_distances)
{
    static const char *const suffixes[] = { "o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns",
        "p", "np", "l", "ge", "le", "g", "mp" };
    FOR_EACH_ROUND (decoder) {
        CodeBuffer *buffer = &decoder->buffer;
        X86Condition condition = decoder->round % COUNT_OF(suffixes);
        int32_t distance = (int32_t)any_int32(decoder).bits;
        char name[8];
        snprintf(name, sizeof(name), "j%s", suffixes[condition]);
        buffer->cursor
            = x86_write_short_jump(code_buffer_reserve(buffer), condition, (int8_t)distance);
        EXPECT(name, { constant(ORIGIN + X86_SHORT_JUMP_SIZE + (int8_t)distance), 8 });
        buffer->cursor = x86_write_near_jump(buffer->cursor, condition, distance);
        int64_t target = (int64_t)ORIGIN + distance;
        EXPECT(name,
            { constant(
                  target + (condition == X86_ALWAYS ? X86_NEAR_JUMP_SIZE : X86_NEAR_BRANCH_SIZE)),
                8 });
        buffer->cursor = x86_write_near_call(buffer->cursor, distance);
        EXPECT("call", { constant(target + X86_NEAR_CALL_SIZE), 8 });
        if (condition != X86_ALWAYS) {
            MasmOperand reg = any_register(decoder);
            snprintf(name, sizeof(name), "set%s", suffixes[condition]);
            x86_set(buffer, condition, reg.base);
            EXPECT(name, { reg, 1 });
            MasmOperand from = any_register(decoder);
            snprintf(name, sizeof(name), "cmov%s", suffixes[condition]);
            x86_move32_if(buffer, condition, reg.base, from.base);
            EXPECT(name, { reg, 4 }, { from, 4 });
        }
    }
}
