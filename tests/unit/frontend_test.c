// Checks the frontend's errors, positions, module records and the shape of its bytecode.
#include "frontend/dumper.h"
#include "tests/unit/test.h"

#include <stdlib.h>

enum { STACK_BUDGET = 256 * 1024 };

typedef struct Loaded {
    Arena arena;
    CompileContext context;
    SourceUnit *unit;
    Bytecode bytecode;
} Loaded;

static bool load(Loaded *loaded, const char *source, SourceKind kind)
{
    *loaded = (Loaded) { .context = { .arena = &loaded->arena } };
    loaded->context.stack_limit = (uintptr_t)__builtin_frame_address(0) - STACK_BUDGET;
    loaded->unit = source_unit_load(&loaded->context, text_from_ascii(source),
        &(SourceOptions) { .kind = kind }, &loaded->bytecode);
    return loaded->unit;
}

// Replaces the bytecode with that of the first function that it lists.
static FunctionInfo *descend(Loaded *loaded)
{
    FunctionInfo *function = loaded->bytecode.functions[0];
    CHECK(source_unit_compile(&loaded->context, loaded->unit, function, &loaded->bytecode));
    return function;
}

static void unload(Loaded *loaded)
{
    if (loaded->unit)
        source_unit_release(loaded->unit);
    arena_release(&loaded->arena);
}

// The source has `depth` functions, each the first in the one before.
static void check_opcodes(const char *source, unsigned depth, const char *expected)
{
    Loaded loaded;
    REQUIRE(load(&loaded, source, SOURCE_SCRIPT));
    while (depth--)
        descend(&loaded);
    char names[512] = "";
    const Instruction *end = instruction_at(loaded.bytecode.words, loaded.bytecode.word_count);
    for (const Instruction *pc = instruction_at(loaded.bytecode.words, OP_LENGTH_enter); pc < end;
         pc = instruction_after(pc))
        strcat(strcat(names, *names ? " " : ""), opcode_formats[pc->opcode].name);
    CHECK_MESSAGE(!strcmp(names, expected), "%s gave: %s", source, names);
    unload(&loaded);
}

TEST(Frontend, BytecodeIsTight)
{
    static const struct {
        const char *source, *opcodes;
    } cases[] = {
        { "(a, b) => a + b * -1", "mul add return" },
        { "(a, b) => { a = a + b; a++; return a }", "add increment return" },
        { "a => a + (a = 1)", "move move add return" },
        { "(a, b) => { a = 0; return a + (b = 1) }", "move move add return" },
        { "n => { for (var i = 0; i < n; i++); }",
            "move jump_if_less loop increment jump_if_less return" },
        { "a => { if (typeof a == 'string' || a === null) return 1 }",
            "jump_if_type jump_if_type return return" },
        { "a => { let b = a; const c = b; return c }", "move move return" },
        { "() => [1, -2, 'x']", "new_array_from return" },
        { "(f, a) => f(a, 1)", "move move call return" },
        { "a => { switch (a) { case 1: case 2: return 1; case 3: case 5: return 2 } }",
            "switch jump return return return" },
        { "(function () { return arguments[arguments.length] })",
            "move count_arguments get_argument return" },
        { "(function () { return arguments })", "new_arguments return" },
        { "(function () { return this })", "to_this return" },
    };
    for (unsigned i = 0; i < COUNT_OF(cases); i++)
        check_opcodes(cases[i].source, 1, cases[i].opcodes);
}

TEST(Frontend, ClosuresCheckTheDeadZoneOnlyIfTheyCanRunInIt)
{
    check_opcodes("() => { let a = 1; return () => a }", 2, "get_scope get_scoped return");
    check_opcodes("() => { const f = () => f }", 2, "get_scope get_scoped return");
    check_opcodes("() => { f(() => a); let a }", 2, "get_scope get_scoped check_defined return");
    check_opcodes("() => { let a; function f() { return a } }", 2,
        "get_scope get_scoped check_defined return");
}

TEST(Frontend, ErrorsSayWhatAndWhere)
{
    static const struct {
        const char *source, *at, *message;
    } cases[] = {
        { "let a; { var a }", "a }", "'a' has already been declared" },
        { "f(1 2)", "2)", "Expected ',' or ')' but found '2'" },
        { "function f() { return 'x\n' }", "'x", "Unterminated string" },
        { "x = { a = 1 }", "= 1", "Expected ':', since this is not a pattern" },
        { "class A { m() { this.#x } }", "#x",
            "The private name '#x' is not declared in an enclosing class" },
        { "function f() { await g() }", "await",
            "'await' is only valid in async functions and at the top level of modules" },
        { "a: while (1) { () => { break a } }", "a }", "Undefined label 'a'" },
        { "x = 1 +", "", "Unexpected end of input" },
    };
    for (unsigned i = 0; i < COUNT_OF(cases); i++) {
        Loaded loaded;
        const char *source = cases[i].source;
        CHECK(!load(&loaded, source, SOURCE_SCRIPT));
        CHECK_STRING(loaded.context.error.message, cases[i].message);
        CHECK_EQUAL(loaded.context.error.position,
            *cases[i].at ? (size_t)(strstr(source, cases[i].at) - source) : strlen(source));
        unload(&loaded);
    }
}

static char *repeat(const char *piece, size_t count, const char *ending)
{
    char *text = malloc(strlen(piece) * count + strlen(ending) + 1), *end = text;
    while (count--)
        end = stpcpy(end, piece);
    strcpy(end, ending);
    return text;
}

TEST(Frontend, NestingIsRefusedButLengthIsNot)
{
    static const char *const nested[]
        = { "(", "[", "{", "!", "a=>", "a=", "new ", "function f(){", "a**", "`${", "if(a)" };
    static const char *const chained[] = { "a+", "a||", "a,", "if(a);else " };
    for (unsigned i = 0; i < COUNT_OF(nested) + COUNT_OF(chained); i++) {
        bool is_nested = i < COUNT_OF(nested);
        char *source = repeat(is_nested ? nested[i] : chained[i - COUNT_OF(nested)], 20000, "a");
        Loaded loaded;
        CHECK_EQUAL(load(&loaded, source, SOURCE_SCRIPT), !is_nested);
        CHECK(!is_nested || loaded.context.error.kind == COMPILE_TOO_DEEP);
        unload(&loaded);
        free(source);
    }
}

TEST(Frontend, EveryCallFindsItsPosition)
{
    static const char line[] = "obj.foo(1);\n";
    char *source = repeat(line, 100, "");
    Loaded loaded;
    REQUIRE(load(&loaded, source, SOURCE_SCRIPT));
    const Bytecode *bytecode = &loaded.bytecode;
    uint32_t start = 0;
    for (uint32_t offset = 0; offset < bytecode->word_count;) {
        const Instruction *pc = instruction_at(bytecode->words, (int32_t)offset);
        if (pc->opcode == OP_call) {
            SourcePosition found
                = source_position_find(bytecode->positions, bytecode->positions_size, offset);
            CHECK_EQUAL(found.start, start);
            CHECK_EQUAL(found.end, start + strlen("obj.foo"));
            CHECK_EQUAL(found.point, found.end);
            start += strlen(line);
        }
        offset += opcode_formats[pc->opcode].length;
    }
    CHECK_EQUAL(start, strlen(source));
    unload(&loaded);
    free(source);
}

TEST(Frontend, ModulesDescribeTheirImportsAndExports)
{
    Loaded loaded;
    REQUIRE(load(&loaded,
        "import { a as b } from 'm' with { type: 'json' }; export { b as c }; export * from 'n';"
        "export default function () {} await 0",
        SOURCE_MODULE));
    const ModuleInfo *module = source_unit_module(loaded.unit);
    REQUIRE(module->request_count == 2 && module->export_count == 3 && module->hoisted_count == 1);
    CHECK(text_equals(module->requests[0].attributes[0].value, TEXT_LITERAL("json")));
    CHECK_EQUAL(module->exports[0].kind, EXPORT_INDIRECT);
    CHECK(text_equals(module->exports[0].imported_name, TEXT_LITERAL("a")));
    CHECK_EQUAL(module->exports[1].request, 1);
    CHECK_EQUAL(module->exports[2].slot, module->hoisted[0].slot);
    CHECK(source_unit_top_level(loaded.unit)->is_async);
    unload(&loaded);
}

TEST(Frontend, DumperNamesOperands)
{
    Loaded loaded;
    REQUIRE(load(&loaded, "function f(a) { 'use strict'; a.x = -0 }", SOURCE_SCRIPT));
    const FunctionInfo *function = descend(&loaded);
    char text[256] = "";
    FILE *file = fmemopen(text, sizeof(text), "w");
    bytecode_dump(file, function, &loaded.bytecode, NULL, NULL);
    fclose(file);
    CHECK_STRING(text,
        "function f: 1 parameters, 7 registers\n"
        "    0  enter\n"
        "    1  put_by_id.strict -0, r6, \"x\"\n"
        "    5  return undefined\n");
    unload(&loaded);
}
