// The calls that carry C tests into GoogleTest. Tests use the macros of test.h instead.
#pragma once

#include "support/compiler.h"

void test_register(
    const char *suite, const char *name, const char *file, int line, void (*body)(void));
void test_fail(const char *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);
// Reports the running test as skipped. Its body should then return.
void test_skip(const char *reason);
void test_check_equal(
    const char *file, int line, const char *expression, int64_t actual, int64_t expected);
void test_check_string(
    const char *file, int line, const char *expression, const char *actual, const char *expected);
