// TextDecoder, from the Encoding standard.
#include "runtime/builtins/buffers/views.h"
#include "runtime/limits/bulk.h"
#include "runtime/web/encodings.h"
#include "runtime/web/web.h"

enum { BYTE_ORDER_MARK = 0xFEFF };

// What one call leaves for the next. Zeroed, a new stream begins.
typedef struct Stream {
    uint8_t unfinished[UTF8_MAX_SEQUENCE - 1];
    uint8_t unfinished_count;
    bool has_begun;
} Stream;

typedef struct Decoder {
    Object object;
    Encoding encoding;
    bool is_fatal, keeps_mark;
    Stream stream;
} Decoder;

static const ObjectClass decoder_class = { .name = "TextDecoder", .size = sizeof(Decoder) };

static bool option_is_set(Vm *vm, Value options, const char *name)
{
    return to_boolean(TRY(dictionary_member(vm, options, name)));
}

// Encoding #dom-textdecoder
static Value decoder_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    Encoding encoding = argument(args, 0) == VALUE_UNDEFINED
        ? UTF_8
        : encoding_from_label(string_text(TRY(to_flat_string(vm, args->values[0]))));
    bool is_fatal = TRY(option_is_set(vm, argument(args, 1), "fatal"));
    bool keeps_mark = TRY(option_is_set(vm, argument(args, 1), "ignoreBOM"));
    if (encoding == ENCODING_COUNT) {
        THROW(RANGE, "TextDecoder reads utf-8, utf-16le, utf-16be and windows-1252, not %V",
            args->values[0]);
    }
    Decoder *decoder = object_allocate(vm,
        TRY(structure_from_constructor(
            vm, args->new_target, INTRINSIC_text_decoder_prototype, &decoder_class)));
    decoder->encoding = encoding;
    decoder->is_fatal = is_fatal;
    decoder->keeps_mark = keeps_mark;
    return value_from_cell(decoder);
}

typedef struct Input {
    const uint8_t *bytes;
    size_t size;
    bool is_shared;
} Input;

// A buffer that is detached, or a view that has fallen off its end, has no bytes.
static Input input_of(Value source)
{
    if (value_is_typed_array(source)) {
        TypedArray *array = value_as_cell(source);
        size_t size = (size_t)typed_array_length(array) * element_size(typed_array_type(array));
        return (Input) { array->data, size, array->buffer && array->buffer->shared };
    }
    DataView view = value_is_buffer(source)
        ? (DataView) { .buffer = value_as_cell(source), .fixed_length = REST_OF_BUFFER }
        : *(const DataView *)value_as_cell(source);
    size_t length = array_buffer_length(view.buffer), room = length - MIN(length, view.byte_offset);
    uint64_t size = view.fixed_length == REST_OF_BUFFER ? room : view.fixed_length;
    if (!size || size > room)
        return (Input) { 0 };
    return (Input) { view.buffer->data + view.byte_offset, (size_t)size, view.buffer->shared };
}

// Also for shared bytes, which must not change between being measured and being read.
static bool join_unfinished(Vm *vm, const Stream *stream, Input *input)
{
    uint8_t *joined
        = TRY(heap_try_allocate_bytes(vm, (uint64_t)stream->unfinished_count + input->size + 1));
    memcpy(joined, stream->unfinished, stream->unfinished_count);
    if (input->size)
        TRY(bulk_move(vm, joined + stream->unfinished_count, input->bytes, input->size));
    *input = (Input) { joined, stream->unfinished_count + input->size, false };
    return true;
}

// Leaves in the stream a character that more bytes may finish, if more are to come.
static String *decode(Vm *vm, const Decoder *decoder, Input input, Stream *continued)
{
    size_t offset
        = decoder->encoding == UTF_8 ? utf8_measure(input.bytes, input.size).valid_size : 0;
    String *valid = TRY(string_from_utf8(vm, (const char *)input.bytes, offset));
    if (offset == input.size)
        return valid;
    StringBuilder builder = { .vm = vm };
    builder_append_string(&builder, valid);
    while (offset < input.size && TRY(bulk_poll(vm))) {
        uint32_t code_point;
        const uint8_t *next = input.bytes + offset;
        uint32_t used = encoding_read(decoder->encoding, next, input.size - offset, &code_point);
        if (code_point == BYTES_CUT_SHORT && continued) {
            memcpy(continued->unfinished, next, used);
            continued->unfinished_count = (uint8_t)used;
            break;
        }
        if (code_point > MAX_CODE_POINT && decoder->is_fatal) {
            THROW(TYPE, "The bytes are not valid %S at offset %V",
                string_from_text(vm, encoding_name(decoder->encoding)), value_from_int64(offset));
        }
        TRY(builder_append_code_point(
            &builder, code_point > MAX_CODE_POINT ? REPLACEMENT_CHARACTER : code_point));
        offset += used;
    }
    return builder_finish(&builder);
}

// Encoding #dom-textdecoder-decode
static Value decoder_prototype_decode(Vm *vm, const Arguments *args)
{
    Decoder *decoder = TRY(this_of_class(vm, args, &decoder_class));
    Value source = argument(args, 0);
    if (source != VALUE_UNDEFINED && !value_is_buffer(source) && !value_is_typed_array(source)
        && !value_has_class(source, &data_view_class))
        THROW(TYPE, "decode: %V is neither a buffer nor a view of one", source);
    bool is_streaming = TRY(option_is_set(vm, argument(args, 1), "stream"));
    Stream before = decoder->stream;
    decoder->stream = (Stream) { .has_begun = is_streaming && before.has_begun };
    Input input = source == VALUE_UNDEFINED ? (Input) { 0 } : input_of(source);
    if (before.unfinished_count || input.is_shared)
        TRY(join_unfinished(vm, &before, &input));

    String *text = TRY(decode(vm, decoder, input, is_streaming ? &decoder->stream : NULL));
    if (before.has_begun || !text->length)
        return value_from_cell(text);
    decoder->stream.has_begun = is_streaming;
    bool drops_mark = !decoder->keeps_mark && text_at(string_text(text), 0) == BYTE_ORDER_MARK;
    return value_from_cell(
        drops_mark ? string_from_text(vm, text_slice(string_text(text), 1, text->length)) : text);
}

enum { ASKS_ENCODING, ASKS_FATAL, ASKS_IGNORE_BOM };

static Value decoder_prototype_setting(Vm *vm, const Arguments *args)
{
    const Decoder *decoder = TRY(this_of_class(vm, args, &decoder_class));
    if (callee_variant(args) == ASKS_ENCODING)
        return value_from_cell(string_from_text(vm, encoding_name(decoder->encoding)));
    return value_from_boolean(
        callee_variant(args) == ASKS_FATAL ? decoder->is_fatal : decoder->keeps_mark);
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(text_decoder_constructor),
    BUILTIN_GETTER("encoding", decoder_prototype_setting, .variant = ASKS_ENCODING),
    BUILTIN_GETTER("fatal", decoder_prototype_setting, .variant = ASKS_FATAL),
    BUILTIN_GETTER("ignoreBOM", decoder_prototype_setting, .variant = ASKS_IGNORE_BOM),
    BUILTIN_METHOD("decode", 0, decoder_prototype_decode),
    BUILTIN_TAG("TextDecoder"),
};
const BuiltinObject builtin_text_decoder_prototype = { BUILTIN_PROPERTIES(prototype_rows) };

static const BuiltinProperty constructor_rows[] = { BUILTIN_PROTOTYPE(text_decoder_prototype) };
const BuiltinObject builtin_text_decoder_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "TextDecoder",
    .call = decoder_constructor,
    .is_constructor = true,
};
