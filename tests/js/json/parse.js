// JSON.parse builds objects of any shape, reports where text goes wrong, and gives revivers the source.
assertDeepEqual(JSON.parse("[0,-0,-12,999999999,4294967296,1e2,1.5E-1,1e999]"),
    [0, -0, -12, 999999999, 4294967296, 100, 0.15, Infinity]);
assertSame(JSON.parse('"long enough \\u4e16\\/\\n\ud800 to take words"'), "long enough \u4e16/\n\ud800 to take words");
assertDeepEqual(JSON.parse('[{"a":1,"b":2},{"a":3,"c":4},{"a":1,"a":2},{"":0,"7":1},{"aXb":1,"aYb":2}]'),
    [{ a: 1, b: 2 }, { a: 3, c: 4 }, { a: 2 }, { "": 0, 7: 1 }, { aXb: 1, aYb: 2 }]);
assert(Object.hasOwn(JSON.parse('{"__proto__":null}'), "__proto__"));
for (const count of [1, 9, 60, 61, 300]) {
    const object = Object.fromEntries(Array.from({ length: count }, (_, i) => ["k" + i, i]));
    const copy = JSON.parse(JSON.stringify(object));
    copy.added = object.added = true;
    assertDeepEqual(Object.entries(copy), Object.entries(object));
}

for (const text of ["", "01", "1.", "-", "1e", "[1,]", '{"a":1,}', "{a:1}", '"\t"', '"\\x41"', '"\\u12"',
    "tru", "[1] 2", '"open', "\u00a01"])
    assertThrows(SyntaxError, () => JSON.parse(text));
assertThrows(SyntaxError, () => JSON.parse('{\n  "a": x}'), "line 2, column 8");
assertThrows(SyntaxError, () => JSON.parse("\ufeff{}"), "byte order mark");
assertThrows(RangeError, () => JSON.parse("[".repeat(2000000)));

const sources = [];
JSON.parse('{"b": [1.0, {}, [ "x" ]], "1": 0, "a": 1, "a": 2e0, "z": 5}', function (key, value, { source }) {
    sources.push(`${key}=${source}`);
    if (key === "a")
        this.z = 6;
    return value;
});
assertSame(sources.join(" "),
    '1=0 0=1.0 1=undefined 0="x" 2=undefined b=undefined a=2e0 z=undefined =undefined');

// Numbers of every length, read digit by digit or eight at a time, agree with Number().
for (const suffix of ["", " ", "e2", "E-3"]) {
    for (const whole of ["0", "-0", "7", "-90071", "900719925474099", "9007199254740993", "18446744073709551617"]) {
        for (let length = 0; length <= 25; length++) {
            const text = whole + (length ? "." : "") + "2718281828459045235360287".slice(0, length) + suffix;
            assertSame(JSON.parse(text), Number(text), text);
            assertSame(JSON.parse(`[${text},"\u0416"]`)[0], Number(text), text);
        }
    }
}
for (const text of ["0.1234567:", "0.123/56789", "0.1234567\xff", "0.\xca1234567"])
    assertThrows(SyntaxError, () => JSON.parse(text));

// The key that came last time is only a guess at the next.
for (const [written, key] of [["nam", "nam"], ["names", "names"], ['name\\"', 'name"'], ["n\\u0061me", "name"], ["", ""], ["n\u0161me", "n\u0161me"]]) {
    const parsed = JSON.parse(`[${'{"id":1,"name":2},'.repeat(4)}{"id":1,"${written}":3}]`);
    assertDeepEqual(parsed.at(-1), { id: 1, [key]: 3 });
}
for (const end of ['"name', '"name"', '"nam', '"'])
    assertThrows(SyntaxError, () => JSON.parse(`[${'{"id":1,"name":2},'.repeat(4)}{"id":1,${end}`));
