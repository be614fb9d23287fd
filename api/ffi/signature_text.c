// Reads the signature of a typed host function, such as "void(data, {f32, f32}, cstring)".
#include "api/ffi/signature.h"
#include "runtime/errors.h"

#define SPACES " \t\r\n"

typedef struct Reader {
    Signature *signature;
    const char *text, *next;
} Reader;

static bool reader_accept(Reader *reader, const char *token)
{
    reader->next += strspn(reader->next, SPACES);
    size_t length = strlen(token);
    bool is_there = strncmp(reader->next, token, length) == 0;
    reader->next += is_there ? length : 0;
    return is_there;
}

static bool throw_expected(Vm *vm, const Reader *reader, const char *expected)
{
    THROW(SYNTAX, "%S: expected %s at offset %d of the signature \"%s\"", reader->signature->name,
        expected, (int)(reader->next - reader->text), reader->text);
}

static bool read_type(Vm *vm, Reader *reader, int depth, ForeignType *type);

static bool read_struct(Vm *vm, Reader *reader, int depth, ForeignType *type)
{
    TRY(signature_begin_struct(vm, reader->signature, depth, type));
    do {
        ForeignType field;
        TRY(read_type(vm, reader, depth + 1, &field));
        TRY(signature_add_field(vm, reader->signature, type->structure, field));
    } while (reader_accept(reader, ","));
    if (!reader_accept(reader, "}"))
        return throw_expected(vm, reader, "',' or '}'");
    return signature_end_struct(vm, reader->signature, type->structure);
}

static bool read_type(Vm *vm, Reader *reader, int depth, ForeignType *type)
{
    if (reader_accept(reader, "{"))
        return read_struct(vm, reader, depth, type);
    size_t length = strcspn(reader->next, SPACES ",(){}");
    if (!length)
        return throw_expected(vm, reader, "a type");
    String *name = TRY(string_from_utf8(vm, reader->next, length));
    reader->next += length;
    return signature_find_type(vm, reader->signature, name, FOREIGN_LAST_IMPLICIT, type);
}

static bool read_parameters(Vm *vm, Reader *reader)
{
    if (reader_accept(reader, ")"))
        return true;
    do {
        if (reader_accept(reader, "...")) {
            TRY(signature_add_ellipsis(vm, reader->signature));
            continue;
        }
        ForeignType type;
        TRY(read_type(vm, reader, 0, &type));
        bool is_first = !reader->signature->parameters.count;
        if (is_first && type.kind == FOREIGN_VOID && reader_accept(reader, ")"))
            return true; // As C spells an empty list.
        TRY(signature_add_parameter(vm, reader->signature, type));
    } while (reader_accept(reader, ","));
    return reader_accept(reader, ")") || throw_expected(vm, reader, "',' or ')'");
}

Signature *signature_from_text(Vm *vm, String *name, const char *text)
{
    Reader reader = { TRY(signature_create(vm, name)), text, text };
    TRY(read_type(vm, &reader, 0, &reader.signature->result));
    TRY(reader_accept(&reader, "(") || throw_expected(vm, &reader, "'('"));
    TRY(read_parameters(vm, &reader));
    reader.next += strspn(reader.next, SPACES);
    TRY(!*reader.next || throw_expected(vm, &reader, "the end"));
    return signature_finish(vm, reader.signature);
}
