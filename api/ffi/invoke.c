// Calls a C function, through libffi or directly.
#include "api/ffi/invoke.h"

#include "api/ffi/marshal.h"
#include "thunks/c_registers.h"

enum { MAX_DIRECT_WORDS = 6, MAX_DIRECT_NUMBERS = 8 };

static bool type_is_word(ForeignType type)
{
    return !type.structure && foreign_type_layout(type)->size <= sizeof(uintptr_t);
}

InvokePath invoke_choose_path(const Signature *signature)
{
    if (!C_REGISTERS_ARE_SPLIT || signature->is_variadic)
        return INVOKE_LIBFFI;
    if (signature->result.kind != FOREIGN_F64 && !type_is_word(signature->result))
        return INVOKE_LIBFFI;
    uint32_t words = 0, floats = 0, doubles = 0;
    for (uint32_t index = 0; index < signature->parameters.count; index++) {
        ForeignType type = signature->parameters.items[index];
        if (type.kind == FOREIGN_F32)
            floats++;
        else if (type.kind == FOREIGN_F64)
            doubles++;
        else if (type_is_word(type))
            words++;
        else
            return INVOKE_LIBFFI;
    }
    if (words > MAX_DIRECT_WORDS || floats + doubles > MAX_DIRECT_NUMBERS || (floats && doubles))
        return INVOKE_LIBFFI;
    return floats ? INVOKE_WITH_FLOATS : INVOKE_WITH_DOUBLES;
}

#define CALL_WITH(Result, Number, numbers) \
    ((Result(*)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, Number, Number, \
        Number, Number, Number, Number, Number, Number))address)(words[0], words[1], words[2], \
        words[3], words[4], words[5], numbers(0), numbers(1), numbers(2), numbers(3), numbers(4), \
        numbers(5), numbers(6), numbers(7))
#define AS_DOUBLE(index) double_from_bits(numbers[index])
#define AS_FLOAT(index) float_from_bits((uint32_t)numbers[index])
#define CALL_GIVING(Result) \
    (path == INVOKE_WITH_FLOATS ? CALL_WITH(Result, float, AS_FLOAT) \
                                : CALL_WITH(Result, double, AS_DOUBLE))

static uint64_t invoke_directly(
    const Signature *signature, InvokePath path, ForeignAddress address, const uint64_t *arguments)
{
    uintptr_t words[MAX_DIRECT_WORDS] = { 0 }, *word = words;
    uint64_t numbers[MAX_DIRECT_NUMBERS] = { 0 }, *number = numbers;
    for (uint32_t index = 0; index < signature->parameters.count; index++) {
        ForeignKind kind = signature->parameters.items[index].kind;
        if (kind == FOREIGN_F32 || kind == FOREIGN_F64)
            *number++ = arguments[index];
        else if (kind == FOREIGN_U32) // RISC-V wants it sign-extended; the rest do not mind.
            *word++ = (uintptr_t)(int32_t)arguments[index];
        else
            *word++ = (uintptr_t)arguments[index];
    }
    if (signature->result.kind == FOREIGN_F64)
        return double_to_bits(CALL_GIVING(double));
    if (signature->result.kind == FOREIGN_F32)
        return float_to_bits(CALL_GIVING(float));
    return CALL_GIVING(uintptr_t);
}

static uint64_t invoke_through_libffi(
    Signature *signature, ForeignAddress address, uint64_t *arguments, void *struct_result)
{
    void *addresses[signature->parameters.count + 1];
    uint32_t slot = 0;
    for (uint32_t index = 0; index < signature->parameters.count; index++) {
        ForeignKind kind = signature->parameters.items[index].kind;
        uint64_t bits = arguments[index];
        if (kind == FOREIGN_STRUCT) {
            addresses[slot++] = (void *)(uintptr_t)bits;
            if (index + 1 == signature->split_position)
                addresses[slot++] = (uint64_t *)(uintptr_t)bits + 1;
            continue;
        }
        if (kind == FOREIGN_F32 && index >= signature->fixed_count)
            bits = double_to_bits(float_from_bits((uint32_t)bits));
        bits_store(&arguments[index], signature->interface.arg_types[slot]->size, bits);
        addresses[slot++] = &arguments[index];
    }
    uint64_t result = 0;
    LIBFFI->ffi_call(
        &signature->interface, address, struct_result ? struct_result : &result, addresses);
    return struct_result ? 0 : bits_load(&result, foreign_result_size(signature->result.kind));
}

uint64_t invoke_foreign(Signature *signature, InvokePath path, ForeignAddress address,
    uint64_t *arguments, void *struct_result)
{
    return path == INVOKE_LIBFFI
        ? invoke_through_libffi(signature, address, arguments, struct_result)
        : invoke_directly(signature, path, address, arguments);
}
