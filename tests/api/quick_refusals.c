// What would pass a size limit is refused before it is made: it never reaches a memory limit that
// has room only for the input.
#include "control.h"

TEST(what_is_too_long_is_refused_before_it_is_made)
{
    static const char *const requests[] = {
        "[...new Uint8Array(13e7)]",
        "[...Array(2e8).keys()]",
        "Array.from('x'.repeat(13e7))",
        "Array(2e8).values().toArray()",
        "Array(2e8).fill(0, 1e7)",
        "Array.prototype.slice.call(new Uint8Array(13e7))",
        "Array(2000).fill(Array(1e5).fill(0)).flat()",
        "','.repeat(12e7).split(',')",
        "'x'.repeat(2e6).split(RegExp('()'.repeat(99)))",
        "Array.prototype.map.call(new Uint8Array(13e7), Number)",
        "Array.prototype.sort.call(new Uint8Array(13e7))",
        "'a'.repeat(2e4).replaceAll('a', 'b'.repeat(1e5))",
        "Math.max(...new Uint8Array(1e8))",
        "Math.max(...(function* () { for (;;) yield 0 })())",
    };
    SJContextGroupSetMemoryLimit(GROUP, 200 * MEGABYTE);
    for (size_t index = 0; index < COUNT(requests); index++) {
        char code[200];
        snprintf(code, sizeof(code), "try { %s } catch (e) { /(more|longer) than/.test(e) }",
            requests[index]);
        CHECK_CASE(gives(ctx, code, "true"), requests[index]);
    }
    SJContextGroupSetMemoryLimit(GROUP, 600 * MEGABYTE);
    CHECK_SCRIPT("JSON.parse('[[\"],\"],' + '0,'.repeat(12e7) + '0]')",
        "threw RangeError: An array cannot have more than 120000000 elements");
}

TEST(only_distinct_names_count_in_json)
{
    SJContextGroupSetMemoryLimit(GROUP, 600 * MEGABYTE);
    CHECK_SCRIPT(
        "var letters = Array.from({ length: 2900 }, (_, i) => String.fromCharCode(256 + i));"
        "var row = letters.map(letter => `\"@${letter}\":0`).join();"
        "JSON.parse(`{${letters.map(letter => row.replaceAll('@', letter))}}`)",
        "threw RangeError: An object cannot have more than 8388608 properties");
    SJContextGroupSetMemoryLimit(GROUP, 0);
    CHECK_SCRIPT("Object.keys(JSON.parse('{' + '\"ab\":0,'.repeat(84e5) + '\"c\":1}'))", "ab,c");
}
