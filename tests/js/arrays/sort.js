// Sorting is stable, uses existing order, and survives comparators that misbehave.
let seed = 7;
function random(limit) {
    seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
    return (seed >>> 8) % limit;
}

for (const length of [0, 1, 2, 15, 16, 17, 33, 100, 1000]) {
    const items = Array.from({ length }, (_, index) => ({ key: random(12), index }));
    const expected = Array.from({ length: 12 }, (_, key) => items.filter(item => item.key === key)).flat();
    items.sort((a, b) => a.key - b.key);
    assert(items.length === length && items.every((item, index) => item === expected[index]), length);
}

function countComparisons(element) {
    let count = 0;
    Array.from({ length: 4000 }, (_, index) => element(index)).sort((a, b) => (count++, a - b));
    return count;
}
assertSame(countComparisons(index => index), 3999);
assertSame(countComparisons(index => -index), 3999);
assertSame(countComparisons(() => 5), 3999);
assert(countComparisons(index => Math.min(index, 4000 - index)) < 4000 * 3);
assert(countComparisons(() => random(1e6)) < 4000 * 12.5);

const numbers = Array.from({ length: 300 }, (_, index) => index);
const shuffled = numbers.slice().sort(() => random(3) - 1);
const before = shuffled.slice();
let calls = 0;
assertThrows(URIError, () => shuffled.sort((a, b) => ++calls < 900 ? a - b : decodeURI("%")));
assertDeepEqual(shuffled, before);
assertDeepEqual(shuffled.sort((a, b) => (shuffled.length = 0, a - b)), numbers);

assertDeepEqual([10, undefined, , "9", 1, null].sort(), [1, 10, "9", null, undefined, ,]);
assertSame([Symbol.iterator].sort()[0], Symbol.iterator);
