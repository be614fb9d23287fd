// Runs the C unit tests under GoogleTest.
#include <cinttypes>
#include <cstdarg>
#include <cstdio>
#include <gtest/gtest.h>

extern "C" {
#include "tests/unit/shim.h"
}

namespace {

class CTest : public testing::Test {
public:
    explicit CTest(void (*body)())
        : m_body(body)
    {
    }

private:
    void TestBody() override
    {
        m_body();
    }

    void (*m_body)();
};

}

void test_register(const char *suite, const char *name, const char *file, int line, void (*body)())
{
    testing::RegisterTest(
        suite, name, nullptr, nullptr, file, line, [body] { return new CTest(body); });
}

void test_fail(const char *file, int line, const char *format, ...)
{
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    ADD_FAILURE_AT(file, line) << message;
}

void test_skip(const char *reason)
{
    GTEST_SKIP() << reason;
}

void test_check_equal(
    const char *file, int line, const char *expression, int64_t actual, int64_t expected)
{
    if (actual == expected)
        return;
    test_fail(file, line, "%s is %" PRId64 " (0x%" PRIx64 "), expected %" PRId64 " (0x%" PRIx64 ")",
        expression, actual, actual, expected, expected);
}

void test_check_string(
    const char *file, int line, const char *expression, const char *actual, const char *expected)
{
    if (actual && expected ? strcmp(actual, expected) == 0 : actual == expected)
        return;
    ADD_FAILURE_AT(file, line) << expression << " is " << testing::PrintToString(actual)
                               << ", expected " << testing::PrintToString(expected);
}

int main(int argc, char **argv)
{
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
