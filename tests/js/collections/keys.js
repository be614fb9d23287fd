// Keys are equal by SameValueZero, however they happen to be stored.
const half = [0.5][0], long = "x".repeat(40);
const equalKeys = [
    [1, half + half], [0, -0], [NaN, new Float64Array(new Int32Array([1, -1]).buffer)[0]],
    [2 ** 31, 2 ** 30 * 2], [2n ** 70n, BigInt("0x400000000000000000")],
    [long + long, "x".repeat(80)], ["abc".repeat(20), ("\u20ac" + "abc".repeat(20)).slice(1)],
    ["1", String(1)], [1n, 3n - 2n], [undefined, void 0], [null, null],
];
const map = new Map(equalKeys.map(([key], index) => [key, index]));
assertSame(map.size, equalKeys.length);
equalKeys.forEach(([, key], index) => assertSame(map.get(key), index, key));
assertSame(new Set([-0]).keys().next().value, 0);
assertSame(map.getOrInsert(undefined, "other"), 9);
assertSame(map.getOrInsertComputed({}, () => (map.clear(), "made")), "made");
assertSame(map.size, 1);
