// Reading and writing BigInts as text.
#include "runtime/bigint/cell.h"
#include "runtime/strings/string.h"
#include "runtime/vm.h"
#include "support/unicode.h"

#include <math.h>

// Takes the radix's prefix off the text, if it has one.
static int text_take_radix(Text *text)
{
    if (text->length < 2 || text_at(*text, 0) != '0')
        return 10;
    uint16_t letter = text_at(*text, 1) | 0x20;
    int radix = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    if (radix != 10)
        *text = text_slice(*text, 2, text->length);
    return radix;
}

// The text is valid digits, of which the first is not zero.
static BigInt *bigint_from_digits(Vm *vm, Text text, int radix, bool is_negative)
{
    TRY(bigint_require_gmp(vm));
    uint64_t bit_count = (uint64_t)(text.length * log2(radix));
    BigInt *bigint = TRY(bigint_allocate(vm, bit_count / LIMB_BITS + 3, is_negative));
    uint8_t *digits = TRY(heap_try_allocate_bytes(vm, text.length));
    for (uint32_t index = 0; index < text.length; index++)
        digits[index] = (uint8_t)digit_value(text_at(text, index));
    TRY(bigint_check_scratch(vm, bigint->count));
    bigint->count = limbs_from_digits(bigint->limbs, digits, text.length, radix);
    return bigint_finish(vm, bigint);
}

BigInt *bigint_from_text(Vm *vm, Text text)
{
    text = text_trim_end(text_trim_start(text));
    if (!text.length)
        return bigint_from_int64(vm, 0);
    bool is_negative = text_at(text, 0) == '-';
    int radix = 10;
    if (is_negative || text_at(text, 0) == '+')
        text = text_slice(text, 1, text.length);
    else
        radix = text_take_radix(&text);
    if (!text.length)
        return NULL;

    uint32_t zero_count = 0;
    for (uint32_t index = 0; index < text.length; index++) {
        uint32_t digit = digit_value(text_at(text, index));
        if (digit >= (uint32_t)radix)
            return NULL;
        zero_count += !digit && zero_count == index;
    }
    if (zero_count == text.length)
        return bigint_from_int64(vm, 0);
    return bigint_from_digits(vm, text_slice(text, zero_count, text.length), radix, is_negative);
}

String *bigint_to_string(Vm *vm, const BigInt *bigint, int radix)
{
    if (!bigint->count)
        return string_from_code_unit(vm, '0');
    TRY(bigint_require_gmp(vm));
    // A sign, the most digits that the limbs could hold, and the one spare that converting needs.
    size_t capacity = 1 + (size_t)(bigint->count * LIMB_BITS / log2(radix) + 2) + 1;
    size_t limbs_size = (bigint->count + 1) * sizeof(Limb);
    Limb *copy = TRY(heap_try_allocate_bytes(vm, limbs_size + capacity));
    memcpy(copy, bigint->limbs, bigint->count * sizeof(Limb));
    TRY(bigint_check_scratch(vm, bigint->count));

    uint8_t *start = (uint8_t *)copy + limbs_size + 1;
    uint8_t *end = start + limbs_to_digits(start, radix, copy, bigint->count);
    while (!*start)
        start++;
    for (uint8_t *digit = start; digit < end; digit++)
        *digit += *digit < 10 ? '0' : 'a' - 10;
    if (bigint->is_negative)
        *--start = '-';
    return string_from_text(vm, text_from_latin1(start, (uint32_t)(end - start)));
}
