// JSON.stringify sees changes made while it runs, escapes what it must, and refuses what it cannot write.
for (let position = 0; position < 18; position++) {
    const before = "\u00e9".repeat(position);
    for (const [character, escaped] of [['"', '\\"'], ["\\", "\\\\"], ["\x1f", "\\u001f"], ["\n", "\\n"],
        ["\udc00", "\\udc00"], ["\u{1f41f}", "\u{1f41f}"], ["\u00a2", "\u00a2"]])
        assertSame(JSON.stringify(before + character + "!#]  tail"), `"${before}${escaped}!#]  tail"`);
}

const changing = { a: { toJSON: () => (delete changing.b, changing.c = 4, changing.d = 5, 1) }, b: 2, c: 3 };
assertSame(JSON.stringify(changing), '{"a":1,"c":4}');
const shrinking = [{ toJSON: () => shrinking.length = 0 }, 1, 2];
assertSame(JSON.stringify(shrinking), "[0,null,null]");
assertSame(JSON.stringify({ b: -0, 2: NaN, get g() { return [, Symbol()]; }, f() {}, [Symbol()]: 1 }),
    '{"2":null,"b":0,"g":[null,null]}');
assertSame(JSON.stringify({ a: [], b: { c: undefined }, d: [1] }, null, "\t"),
    '{\n\t"a": [],\n\t"b": {},\n\t"d": [\n\t\t1\n\t]\n}');
assertSame(JSON.stringify({ 1: 1, a: 2, b: 3 }, ["b", 1, new String("b")]), '{"b":3,"1":1}');
assertSame(JSON.stringify([JSON.rawJSON("1e999"), new Date(0)]), '[1e999,"1970-01-01T00:00:00.000Z"]');

const shared = {};
assertSame(JSON.stringify([shared, [shared]]), "[{},[{}]]");
let deep = shared;
for (let i = 0; i < 500; i++)
    deep = [deep];
assertSame(JSON.stringify([deep, deep]).length, 2007);
shared.self = deep;
assertThrows(TypeError, () => JSON.stringify(shared), "circular");
assertThrows(TypeError, () => JSON.stringify([Object(1n)]), "BigInt");
assertThrows(RangeError, () => JSON.stringify(new Array(2 ** 32 - 1)));
assertThrows(RangeError, () => JSON.stringify(0, () => [0]));

// A character that needs an escape is found at every place in a name or a string of every length.
for (let length = 1; length <= 20; length++) {
    for (let at = 0; at < length; at++) {
        for (const [character, written] of [['"', '\\"'], ["\\", "\\\\"], ["\x1f", "\\u001f"], ["\xff", "\xff"]]) {
            const around = middle => ["abcdefghijklmnopqrst".slice(0, at), middle, "z".repeat(length - at - 1)].join("");
            const text = around(character), quoted = `"${around(written)}"`;
            assertSame(JSON.stringify([{ [text]: 1, v: text }, text]), `[{${quoted}:1,"v":${quoted}},${quoted}]`);
        }
    }
}

// A toJSON that appears in the middle of the work applies from then on.
{
    class Item { n = null; }
    const late = { get flag() { Item.prototype.toJSON = () => "late"; return false; } };
    assertSame(JSON.stringify([new Item(), new Item(), late, new Item(), NaN, undefined, true, ""]),
        '[{"n":null},{"n":null},{"flag":false},"late",null,null,true,""]');
}
