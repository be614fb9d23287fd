// Uint8Array's conversions to and from base64 and hexadecimal.
#include "runtime/builtins/buffers/views.h"

#define ALPHANUMERIC_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

static const char base64_digits[][65] = { ALPHANUMERIC_DIGITS "+/", ALPHANUMERIC_DIGITS "-_" };
static const char *const alphabet_names[] = { "base64", "base64url", NULL };

typedef enum LastChunk { LAST_CHUNK_LOOSE, LAST_CHUNK_STRICT, LAST_CHUNK_STOP } LastChunk;
static const char *const last_chunk_names[] = { "loose", "strict", "stop-before-partial", NULL };

typedef struct Decoder {
    Text text;
    bool is_hex;
    const char *digits;
    LastChunk last_chunk;
    uint8_t *bytes;
    uint32_t capacity, written, read;
} Decoder;

// ECMA-262 #sec-getoptionsobject, then a Get.
static Value option_get(Vm *vm, Value options, const char *name)
{
    if (options == VALUE_UNDEFINED)
        return VALUE_UNDEFINED;
    return object_get(vm, TRY(require_object(vm, options)), key_from_ascii(vm, name));
}

// The index of the option's value among the choices. The first is the default.
static uint32_t option_choose(Vm *vm, Value options, const char *name, const char *const *choices)
{
    Value value = TRY(option_get(vm, options, name));
    if (value == VALUE_UNDEFINED)
        return 0;
    for (uint32_t index = 0; value_is_string(value) && choices[index]; index++) {
        if (TRY(string_equals(vm, value_as_string(value), string_from_ascii(vm, choices[index]))))
            return index;
    }
    THROW(TYPE, "%V is not a valid %s", value, name);
}

static uint32_t skip_whitespace(Text text, uint32_t index)
{
    for (; index < text.length; index++) {
        uint16_t unit = text_at(text, index);
        if (unit != ' ' && unit != '\t' && unit != '\n' && unit != '\f' && unit != '\r')
            break;
    }
    return index;
}

enum { NOT_A_DIGIT = 64 };

static uint32_t base64_digit_value(const char *digits, uint32_t unit)
{
    if (unit - 'A' < 26)
        return unit - 'A';
    if (unit - 'a' < 26)
        return unit - 'a' + 26;
    if (unit - '0' < 10)
        return unit - '0' + 52;
    return unit == (uint8_t)digits[62] ? 62 : unit == (uint8_t)digits[63] ? 63 : NOT_A_DIGIT;
}

static void decoder_write_chunk(Decoder *decoder, uint32_t bits, uint32_t digit_count)
{
    bits <<= 6 * (4 - digit_count);
    for (uint32_t index = 1; index < digit_count; index++)
        decoder->bytes[decoder->written++] = (uint8_t)(bits >> (24 - 8 * index));
}

// The rest of the text, from `index`, is empty or starts with padding.
static bool decode_last_chunk(
    Vm *vm, Decoder *decoder, uint32_t index, uint32_t bits, uint32_t digit_count)
{
    Text text = decoder->text;
    uint32_t padding = 0;
    for (; digit_count >= 2 && digit_count + padding < 4 && index < text.length
         && text_at(text, index) == '=';
         padding++)
        index = skip_whitespace(text, index + 1);
    if (index < text.length)
        THROW(SYNTAX, "Base64 text has misplaced padding near index %u", index);
    if (digit_count && digit_count + padding < 4) {
        if (decoder->last_chunk == LAST_CHUNK_STOP)
            return true;
        if (decoder->last_chunk == LAST_CHUNK_STRICT || digit_count == 1 || padding)
            THROW(SYNTAX, "Base64 text ends in an incomplete chunk");
    }
    if (decoder->last_chunk == LAST_CHUNK_STRICT && (bits & (digit_count == 2 ? 0xF : 0x3)))
        THROW(SYNTAX, "Base64 text ends with bits that are left over");
    decoder_write_chunk(decoder, bits, digit_count);
    decoder->read = text.length;
    return true;
}

// ECMA-262 #sec-frombase64
static bool decode_base64(Vm *vm, Decoder *decoder)
{
    Text text = decoder->text;
    uint32_t bits = 0, digit_count = 0;
    for (uint32_t index = 0; decoder->written < decoder->capacity;) {
        TRY(vm_poll(vm));
        index = skip_whitespace(text, index);
        if (index == text.length || text_at(text, index) == '=')
            return decode_last_chunk(vm, decoder, index, bits, digit_count);
        uint32_t digit = base64_digit_value(decoder->digits, text_at(text, index));
        if (digit == NOT_A_DIGIT)
            THROW(SYNTAX, "Base64 text has an invalid character at index %u", index);
        if (digit_count > decoder->capacity - decoder->written)
            break;
        index++;
        bits = bits << 6 | digit;
        if (++digit_count == 4) {
            decoder_write_chunk(decoder, bits, digit_count);
            decoder->read = index;
            bits = digit_count = 0;
        }
    }
    return true;
}

// ECMA-262 #sec-fromhex
static bool decode_hex(Vm *vm, Decoder *decoder)
{
    Text text = decoder->text;
    if (text.length % 2)
        THROW(SYNTAX, "Hexadecimal text must have an even length");
    for (; decoder->read < text.length && decoder->written < decoder->capacity;
         decoder->read += 2) {
        TRY(vm_poll(vm));
        uint32_t high = digit_value(text_at(text, decoder->read));
        uint32_t low = digit_value(text_at(text, decoder->read + 1));
        if (high > 15 || low > 15)
            THROW(SYNTAX, "Hexadecimal text has an invalid digit at index %u",
                decoder->read + (high < 16));
        decoder->bytes[decoder->written++] = (uint8_t)(high << 4 | low);
    }
    return true;
}

static bool decoder_from_arguments(Vm *vm, const Arguments *args, Decoder *decoder)
{
    Value source = argument(args, 0), options = argument(args, 1);
    if (!value_is_string(source))
        THROW(TYPE, "Cannot decode %V, which is not a string", source);
    *decoder = (Decoder) { .text = string_text(TRY(to_flat_string(vm, source))),
        .is_hex = callee_variant(args) == ENCODING_HEX };
    if (!decoder->is_hex) {
        decoder->digits
            = base64_digits[TRY(option_choose(vm, options, "alphabet", alphabet_names))];
        decoder->last_chunk
            = TRY(option_choose(vm, options, "lastChunkHandling", last_chunk_names));
    }
    return true;
}

static bool decoder_run(Vm *vm, Decoder *decoder, uint8_t *bytes, uint32_t capacity)
{
    decoder->bytes = bytes;
    decoder->capacity = capacity;
    return decoder->is_hex ? decode_hex(vm, decoder) : decode_base64(vm, decoder);
}

static TypedArray *decode_to_new_array(Vm *vm, Decoder decoder)
{
    uint32_t bound = decoder.is_hex ? decoder.text.length / 2 : decoder.text.length / 4 * 3 + 3;
    TypedArray *array
        = TRY(typed_array_create(vm, typed_array_structure(vm, ELEMENT_uint8), bound));
    TRY(decoder_run(vm, &decoder, array->data, bound));
    if (array->buffer)
        array->buffer->byte_length = decoder.written;
    array->length = array->fixed_length = decoder.written;
    return array;
}

// ECMA-262 #sec-uint8array.frombase64 and #sec-uint8array.fromhex
Value uint8_array_from_text(Vm *vm, const Arguments *args)
{
    Decoder decoder;
    TRY(decoder_from_arguments(vm, args, &decoder));
    return value_from_cell(decode_to_new_array(vm, decoder));
}

TypedArray *bytes_from_base64(Vm *vm, Text text)
{
    return decode_to_new_array(vm, (Decoder) { .text = text, .digits = base64_digits[0] });
}

static TypedArray *this_bytes(Vm *vm, const Arguments *args)
{
    return this_of_class(vm, args, &typed_array_classes[ELEMENT_uint8]);
}

// ECMA-262 #sec-uint8array.prototype.setfrombase64 and #sec-uint8array.prototype.setfromhex
Value uint8_array_prototype_set_from_text(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(this_bytes(vm, args));
    Decoder decoder;
    TRY(decoder_from_arguments(vm, args, &decoder));
    TRY(typed_array_validate(vm, array));
    TRY(decoder_run(vm, &decoder, array->data, array->length));
    Object *result = object_create_plain(vm);
    TRY(create_data_property(
        vm, result, key_from_ascii(vm, "read"), value_from_int32(decoder.read)));
    TRY(create_data_property(
        vm, result, key_from_ascii(vm, "written"), value_from_int32(decoder.written)));
    return value_from_cell(result);
}

static String *encode_hex(Vm *vm, const uint8_t *bytes, uint32_t count)
{
    void *characters;
    String *string = TRY(string_allocate(vm, (uint64_t)count * 2, false, &characters));
    for (uint32_t index = 0; index < count * 2 && TRY(vm_poll(vm)); index++)
        ((char *)characters)[index]
            = "0123456789abcdef"[bytes[index / 2] >> (index % 2 ? 0 : 4) & 0xF];
    return string;
}

static String *encode_base64(
    Vm *vm, const uint8_t *bytes, uint32_t count, const char *digits, bool is_padded)
{
    uint64_t digit_count = ((uint64_t)count * 4 + 2) / 3;
    uint64_t length = is_padded ? (digit_count + 3) / 4 * 4 : digit_count;
    void *characters;
    String *string = TRY(string_allocate(vm, length, false, &characters));
    char *next = characters;
    uint32_t bits = 0, bit_count = 0;
    for (uint32_t index = 0; index < count; index++) {
        TRY(vm_poll(vm));
        bits = bits << 8 | bytes[index];
        for (bit_count += 8; bit_count >= 6; bit_count -= 6)
            *next++ = digits[bits >> (bit_count - 6) & 63];
    }
    if (bit_count)
        *next++ = digits[bits << (6 - bit_count) & 63];
    memset(next, '=', length - digit_count);
    return string;
}

String *bytes_to_base64(Vm *vm, const uint8_t *bytes, uint32_t count)
{
    return count ? encode_base64(vm, bytes, count, base64_digits[0], true) : EMPTY_STRING;
}

// ECMA-262 #sec-uint8array.prototype.tobase64 and #sec-uint8array.prototype.tohex
Value uint8_array_prototype_to_text(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(this_bytes(vm, args));
    bool is_hex = callee_variant(args) == ENCODING_HEX;
    Value options = is_hex ? VALUE_UNDEFINED : argument(args, 0);
    const char *digits = base64_digits[TRY(option_choose(vm, options, "alphabet", alphabet_names))];
    bool is_padded = !to_boolean(TRY(option_get(vm, options, "omitPadding")));
    TRY(typed_array_validate(vm, array));
    if (!array->length)
        return value_from_cell(EMPTY_STRING);
    return value_from_cell(is_hex
            ? encode_hex(vm, array->data, array->length)
            : encode_base64(vm, array->data, array->length, digits, is_padded));
}
