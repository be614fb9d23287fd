// The shape of each instruction, derived from the opcode table.
#include "frontend/bytecode.h"

#define AS_FORMAT(name, a, b, c, d, result, implementation, traits) \
    { #name, OP_LENGTH_##name, { OPERAND_##a, OPERAND_##b, OPERAND_##c, OPERAND_##d }, \
        RESULT_##result, traits },
const OpcodeFormat opcode_formats[OPCODE_COUNT] = { FOR_EACH_OPCODE(AS_FORMAT) };

bool type_test_for_name(Text name, TypeTest *test)
{
    // In the order of TypeTest.
    static const char type_names[][sizeof("undefined")]
        = { "undefined", "object", "boolean", "number", "string", "symbol", "bigint", "function" };
    for (unsigned index = 0; index < COUNT_OF(type_names); index++) {
        *test = TEST_TYPEOF_UNDEFINED + index;
        if (text_equals(name, text_from_ascii(type_names[index])))
            return true;
    }
    return false;
}
