// Lets C files define GoogleTest tests.
#pragma once

#include "tests/unit/shim.h"

// Defines a test, which registers itself before main runs.
#define TEST(suite, name) \
    static void test_##suite##_##name(void); \
    __attribute__((constructor)) static void register_##suite##_##name(void) \
    { \
        test_register(#suite, #name, __FILE__, __LINE__, test_##suite##_##name); \
    } \
    static void test_##suite##_##name(void)

// A failed CHECK marks the running test as failed and lets it go on.
#define CHECK(condition) CHECK_MESSAGE(condition, "%s is false", #condition)

#define CHECK_MESSAGE(condition, ...) \
    do { \
        if (!(condition)) \
            test_fail(__FILE__, __LINE__, __VA_ARGS__); \
    } while (0)

// Compares integers of up to 64 bits.
#define CHECK_EQUAL(actual, expected) \
    test_check_equal(__FILE__, __LINE__, #actual, (int64_t)(actual), (int64_t)(expected))

// Compares NUL-terminated strings; NULL equals only NULL.
#define CHECK_STRING(actual, expected) \
    test_check_string(__FILE__, __LINE__, #actual, (actual), (expected))

// A failed REQUIRE also returns from the enclosing function.
#define REQUIRE(condition) \
    do { \
        if (!(condition)) { \
            test_fail(__FILE__, __LINE__, "%s is false", #condition); \
            return; \
        } \
    } while (0)
