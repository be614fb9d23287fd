// The verifier must catch each kind of wrong machine code, and leave the script's result right.
#include "api/engine.h"
#include "assembler/target.h"
#include "runtime/builtins/builtin.h"
#include "tests/unit/test.h"

#if SKIPJACK_HAS_JIT

#include "jit/baseline/baseline.h"
#include "jit/verifier/counts.h"

#include <stdio.h>

typedef void (*Corruption)(Instruction *pc);

static char logged[1000];

static void append_to_log(Vm *vm, const char *text)
{
    snprintf(logged + strlen(logged), sizeof(logged) - strlen(logged), "%s", text);
}

static Value run(Vm *vm, const char *code)
{
    return script_evaluate(vm, string_from_ascii(vm, code), NULL, NULL, SOURCE_SCRIPT);
}

static const char *evaluate(Vm *vm, const char *code)
{
    return string_to_utf8(vm, TRY(to_string(vm, TRY(run(vm, code)))), NULL);
}

// Overwrites the caller's first parameter behind the back of its compiled code.
static Value meddle(Vm *vm, const Arguments *args)
{
    if (frame_code(args->caller)->compiled)
        args->caller->values[0] = value_from_double(0.5);
    return VALUE_UNDEFINED;
}

// The JIT is shown a changed instruction, so the machine code says one thing and the bytecode
// another.
static void compile_wrongly(Vm *vm, Code *code, Opcode opcode, Corruption corrupt)
{
    Instruction *pc = code->instructions, original;
    while (pc->opcode != opcode)
        pc = instruction_after(pc);
    size_t size = opcode_formats[opcode].length * sizeof(int32_t);
    memcpy(&original, pc, size);
    corrupt(pc);
    baseline_compile(vm, code);
    memcpy(pc, &original, size);
}

// `setup` defines and warms up `f`. With no message, nothing may be reported.
static void check(const char *setup, Opcode opcode, Corruption corrupt, const char *call,
    const char *result, const char *message)
{
    Options options = options_default();
    options.verify_jit = true;
    Vm *vm = engine_create(&options);
    Realm *realm = vm ? realm_create(vm) : NULL;
    VmEntry entry;
    REQUIRE(realm && vm_enter(vm, realm, &entry));
    vm->log = append_to_log;
    *logged = '\0';
    PropertyKey name = key_from_ascii(vm, "meddle");
    create_data_property(
        vm, realm->global, name, value_from_cell(native_function_create(vm, meddle, name, 0)));
    REQUIRE(run(vm, setup));
    Code *code = value_as_function(run(vm, "f"))->code;
    compile_wrongly(vm, code, opcode, corrupt);
    REQUIRE(code->compiled);

    CHECK_STRING(evaluate(vm, call), result);
    CHECK_EQUAL(verifier_counts(vm).mismatches, message != NULL);
    CHECK_EQUAL(code->compiled == NULL, message != NULL);
    if (message)
        CHECK_MESSAGE(*logged == 'f' && strstr(logged, message), "%s", logged);
    else
        CHECK(verifier_counts(vm).compared * 2 > verifier_counts(vm).executed);
    vm_leave(vm, &entry);
    engine_destroy(vm);
}

static void change_nothing(Instruction *pc)
{
}

static void subtract_instead(Instruction *pc)
{
    pc->opcode = OP_sub;
}

static void negate(Instruction *pc)
{
    pc->flags ^= FLAG_NEGATED;
}

static void take_next_a(Instruction *pc)
{
    pc->a++;
}

static void take_next_d(Instruction *pc)
{
    pc->d++;
}

static void leave_out(Instruction *pc)
{
    pc->a = opcode_formats[pc->opcode].length;
    pc->opcode = OP_jump;
    memset(&pc->b, OP_debugger, (size_t)(pc->a - OP_LENGTH_jump) * sizeof(int32_t));
}

static void only_read(Instruction *pc)
{
    pc->opcode = OP_get_by_value;
    pc->a++;
}

TEST(verifier, right_code_is_compared_and_its_stores_happen_once)
{
    check("var total = 0, list = [0], bytes = new Int8Array(2);"
          "function f(o) { total += 2; o.added = o.count++; list.push(total); bytes[1] -= 3;"
          "  list[0] += list.pop(); list[list.length] = 7; return o.added + o.count; }"
          "f({ count: 0 })",
        OP_add, change_nothing, "[f({ count: 5 }), total, list, bytes].join(' ')",
        "11 4 6,7,7 0,-6", NULL);
}

TEST(verifier, names_a_wrong_result)
{
    check("function f(a, b) {\n let sum = a + b;\n return sum * 2; } f(1, 2)", OP_add,
        subtract_instead, "f(7, 2)", "18",
        "mismatch at bytecode 1, add, near line 2: "
        "r8 is 5 in compiled code and 9 in the interpreter\n");
}

TEST(verifier, names_a_wrong_branch)
{
    check("function f(a, b) { if (a < b) return 'less'; return 'more'; } f(1, 2); f(2, 1)",
        OP_jump_if_less, negate, "f(3, 4)", "less",
        "jump_if_less, near line 1: the next bytecode is 7 in compiled code and 5 in the");
}

TEST(verifier, names_a_wrong_stored_value)
{
    check("var o = { x: 0 }; function f(a, b) { o.x = a; } f(1, 2)", OP_put_by_id, take_next_a,
        "f(3, 4), o.x", "3", "the stored value is 4 in compiled code and 3 in the interpreter");
    check("var o = new Float32Array(1); function f(a, b) { o[0] = a; } f(1.5, 2.5)",
        OP_put_by_value, take_next_a, "f(3.5, 4.5), o[0]", "3.5",
        "the stored element is 4.5 in compiled code and 3.5 in the interpreter");
}

TEST(verifier, undoes_a_store_to_the_wrong_place)
{
    check("{ let x = 1, y = 2; var f = function f(a) { x = a; }, both = () => [x, y]; } f(1)",
        OP_put_scoped, take_next_d, "f(9), both()", "9,2",
        "the stored value is 9 in compiled code and 2 in the interpreter");
}

TEST(verifier, names_a_missing_store)
{
    check("var o = { x: 0 }; function f(a) { o.x = a; } f(1)", OP_put_by_id, leave_out, "f(3), o.x",
        "3", "the stored value is 1 in compiled code and 3 in the interpreter");
    check("var o = {}; function f(a) { o.x = a; } f(1)", OP_put_by_id, leave_out,
        "o = {}, f(3), o.x", "3", "the object's structure is 0x");
    check("var o = [0]; function f(a, b) { o[0] = a; } f(1, 1)", OP_put_by_value, only_read,
        "f(3, 1), o[0]", "3", "the stored value is 1 in compiled code and 3 in the interpreter");
}

TEST(verifier, names_a_skipped_exception)
{
    check("function f(o) { try { o.x = 1; } catch { return 'caught'; } } f({})", OP_put_by_id,
        leave_out, "f(null)", "caught", "throws or calls in the interpreter");
}

TEST(verifier, names_a_wrong_assumption)
{
    check("function f(a) { let b = a + 1; meddle(); return a; } f(1)", OP_add, change_nothing,
        "f(2)", "0.5", "r6 is taken for an int32 in compiled code and is 0.5 in the frame");
}

#endif
