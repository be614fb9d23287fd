// An array that contains itself joins as empty text at that place.
const outer = [1], inner = [2, outer];
outer.push(inner, inner);
assertSame(outer.join("-"), "1-2,-2,");
assertSame(`${outer}`, "1,2,,2,");
assertSame(outer.toLocaleString(), "1,2,,2,");

// A throw leaves no array counted as being joined.
const failing = [1, Symbol()];
assertThrows(TypeError, () => failing.join());
failing.pop();
assertSame(failing.join(), "1");

let nested = [];
for (let depth = 0; depth < 50000; depth++)
    nested = [nested];
assertThrows(RangeError, () => nested.flat(Infinity).concat(nested).join());

assertSame(["a", "\u20ac", ""].join("\xe9"), "a\xe9\u20ac\xe9");
assertSame(["a", "b"].join("\u2013"), "a\u2013b");
assertSame([, null, -0, 1.5, undefined].join(), ",,0,1.5,");

// Ropes of either width are copied straight into the result, and stay usable.
for (const repeats of [30, 200000]) {
    const narrow = "a".repeat(repeats) + "b".repeat(repeats), wide = narrow + "\u0100" + narrow;
    assertSame([narrow, "-", narrow].join(""), `${"a".repeat(repeats)}${"b".repeat(repeats)}-${narrow}`);
    const joined = [narrow + "c", wide].join();
    assertDeepEqual([joined.length, joined.indexOf("c,a"), joined.indexOf("\u0100")],
        [6 * repeats + 3, 2 * repeats, 4 * repeats + 2]);
    assertSame(joined.slice(2 * repeats + 2), wide);
}
