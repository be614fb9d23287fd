# The only list of sources. One path a line, sorted within each folder.

set(SKIPJACK_SUPPORT_SOURCES
    support/arena.c
    support/float16.c
    support/number_digits.c
    support/number_parse.c
    support/number_print.c
    support/number_radix.c
    support/power_of_ten.c
    support/text.c
    support/text_search.c
    support/text_trim.c
    support/unicode/case.c
    support/unicode/collate.c
    support/unicode/normalize.c
    support/unicode/property.c
    support/unicode/traits.c
    support/utf8.c
    support/vector.c
)

set(SKIPJACK_ASSEMBLER_SOURCES
    assembler/code_allocator.c
    assembler/code_buffer.c
    assembler/disassembler.c
    assembler/jumps.c
    assembler/x86_64/control_flow.c
    assembler/x86_64/cpu_features.c
    assembler/x86_64/doubles.c
    assembler/x86_64/encoder.c
    assembler/x86_64/integers.c
    assembler/x86_64/linker.c
    assembler/x86_64/values.c
)

set(SKIPJACK_FRONTEND_SOURCES
    frontend/bytecode.c
    frontend/regexp/character_set.c
    frontend/regexp/class_value.c
    frontend/regexp/classes.c
    frontend/regexp/escapes.c
    frontend/regexp/flags.c
    frontend/regexp/groups.c
    frontend/regexp/nodes.c
    frontend/regexp/parser.c
)

set(SKIPJACK_RUNTIME_SOURCES
    runtime/builtins/coroutines/async_function.c
    runtime/builtins/coroutines/async_generator.c
    runtime/builtins/coroutines/async_iterator.c
    runtime/builtins/coroutines/function_classes.c
    runtime/builtins/coroutines/generator.c
    runtime/builtins/coroutines/instructions.c
    runtime/builtins/coroutines/saved_frame.c
    runtime/builtins/disposal/disposable_stack.c
    runtime/builtins/disposal/dispose_method.c
    runtime/builtins/promise/capability.c
    runtime/builtins/promise/combinators.c
    runtime/builtins/promise/constructor.c
    runtime/builtins/promise/promise.c
    runtime/builtins/promise/prototype.c
    runtime/execution/jobs.c
    runtime/modules/evaluation.c
    runtime/modules/linking.c
    runtime/modules/loader.c
    runtime/modules/namespace.c
    runtime/modules/parsing.c
    runtime/builtins/regexp/constructor.c
    runtime/builtins/regexp/escape.c
    runtime/builtins/regexp/exec.c
    runtime/builtins/regexp/match.c
    runtime/builtins/regexp/pattern.c
    runtime/builtins/regexp/prototype.c
    runtime/builtins/regexp/regexp.c
    runtime/builtins/regexp/replace.c
    runtime/builtins/regexp/replacer.c
    runtime/builtins/regexp/split.c
    runtime/builtins/regexp/string_methods.c
    runtime/regexp/builder.c
    runtime/regexp/compiler.c
    runtime/regexp/machine_code.c
    runtime/regexp/matcher.c
    runtime/regexp/optimizer.c
)

# Built-ins written in JavaScript; the build embeds their text.
set(SKIPJACK_BUILTIN_SCRIPTS
)

set(SKIPJACK_INTERPRETER_SOURCES
)

set(SKIPJACK_THUNKS_SOURCES
)

set(SKIPJACK_JIT_SOURCES
    jit/regexp/characters.c
    jit/regexp/instructions.c
    jit/regexp/regexp_jit.c
)

set(SKIPJACK_API_SOURCES
)

set(SKIPJACK_SHELL_SOURCES
    shell/command_line.c
    shell/files.c
    shell/globals.c
    shell/main.c
    shell/module_host.c
    shell/shell.c
    shell/test262_host.c
    shell/timers.c
)

set(SKIPJACK_UNIT_TEST_SOURCES
    tests/unit/assembler/code_allocator_test.c
    tests/unit/assembler/control_flow_test.c
    tests/unit/assembler/doubles_test.c
    tests/unit/assembler/integers_test.c
    tests/unit/assembler/trial.c
    tests/unit/assembler/values_test.c
    tests/unit/assembler/x86_64_encoder_test.c
    tests/unit/number_text_test.c
    tests/unit/regexp_jit_test.c
    tests/unit/regexp_test.c
    tests/unit/text_test.c
    tests/unit/unicode_test.c
)
