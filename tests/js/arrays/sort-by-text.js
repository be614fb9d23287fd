// The default order, on enough values to be sorted by digits, is that of comparing their strings.
let seed = 1;
const below = limit => ((seed = Math.imul(seed, 1664525) + 1013904223 | 0) >>> 8) % limit;
const word = (alphabet, most) => Array.from({ length: below(most) }, () => alphabet[below(alphabet.length)]).join("");
const byText = (left, right) => (`${left}` > `${right}`) - (`${left}` < `${right}`);

for (const make of [
    () => word("abcdefghij\xff", 10),
    () => word("\0a", 12),
    () => word("a\u0100\u0161\uffff\0", 9),
    () => "shared/".repeat(50) + word("ab", 14),
    () => "x".repeat(below(45)) + word("xy", 3),
    () => "same",
    () => below(3000) - 500,
    // Equal strings from different values show whether the sort is stable.
    () => [[below(12)], below(12), `${below(12)}`][below(3)],
]) {
    for (const count of [47, 48, 700]) {
        const values = Array.from({ length: count }, make), expected = values.toSorted(byText);
        assertSame(values.sort().findIndex((value, index) => value !== expected[index]), -1, `${make}`);
    }
}
