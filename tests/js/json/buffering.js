// JSON is the same wherever a buffer or a vector ends, and whatever earlier documents left in the caches.
const SHORT_ESCAPES = { '"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t" };
const quote = text => `"${Array.from(text, character => SHORT_ESCAPES[character]
    ?? (character < " " || !character.isWellFormed()
        ? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}` : character)).join("")}"`;

for (const length of [0, 1, 7, 8, 9, 23, 24, 25, 40, 128, 129, 256, 257, 5000]) {
    for (const odd of ['"', "\\", "\n", "\x1f", "\0", " ", "!", "#", "\xff", "\u0122", "\ud800", "😀"]) {
        for (const place of new Set([0, 7, 8, 16, length >> 1, length].filter(place => place <= length))) {
            const text = ["x".repeat(place), odd, "y".repeat(length - place)].join("");
            const json = `{${quote(text)}:[${quote(text)}]}`;
            assertSame(JSON.stringify({ [text]: [text] }), json);
            assertDeepEqual(JSON.parse(json), { [text]: [text] });
        }
    }
}

// Each kind of member in turn falls across the end of the output buffer.
const record = { name: "n".repeat(250), ["long key ".repeat(5)]: -1.25e-7, wide: "☃", list: [[], {}, null, "\t".repeat(90)] };
const recordJson = `{"name":"${record.name}","${"long key ".repeat(5)}":-1.25e-7,"wide":"☃","list":[[],{},null,"${"\\t".repeat(90)}"]}`;
for (let count = 1750; count < 2100; count++)
    assertSame(JSON.stringify([Array(count).fill(7), record]), `[[${Array(count).fill(7)}],${recordJson}]`);

// Indentation deeper than what is kept ready.
for (const gap of [" ", "\t-", "0123456789", "☃"]) {
    let value = 1, expected = "1";
    for (let depth = 70; depth; depth--) {
        value = { a: value };
        expected = `{\n${gap.repeat(depth)}"a": ${expected}\n${gap.repeat(depth - 1)}}`;
    }
    assertSame(JSON.stringify(value, null, gap), expected);
}

// Structures that share a table, or differ only in attributes.
const growing = {};
for (const [index, key] of ["a", "b", "c"].entries()) {
    growing[key] = index;
    assertSame(JSON.stringify(growing), `{${['"a":0', '"b":1', '"c":2'].slice(0, index + 1)}}`);
}
Object.defineProperty(growing, "b", { enumerable: false });
assertSame(JSON.stringify(growing), '{"a":0,"c":2}');
const shrinking = { first: { toJSON: () => delete shrinking.second }, second: 2, get third() { return 3; } };
assertSame(JSON.stringify(shrinking), '{"first":true,"third":3}');

// Strings and keys that agree in their length and their last eight bytes.
const alike = Array.from({ length: 600 }, (_, index) => `${String(index).padStart(3, "0")} same ending`);
for (const prefix of ["", "☃"]) {
    const entries = alike.map(text => ({ [text]: text, prefix }));
    assertDeepEqual(JSON.parse(JSON.stringify(entries)), entries);
    $262.gc();
}

for (const text of ["0.1", "19.763624844985316", "9007199254740993", "1234567890123456789", "0.000000000000000001", "-0", "4294967296", "120000000000", "1.5e300"]) {
    assertSame(JSON.parse(`[${text}]`)[0], Number(text));
    assertSame(Number(JSON.stringify(Number(text))), Number(text) + 0);
}

// Integers of every length, and a result long enough to stay in pieces.
for (let power = 1; power < 1e11; power *= 10) {
    const integers = [power - 1, power, -power], texts = integers.map(integer => BigInt(integer).toString());
    assertSame(JSON.stringify(integers), `[${texts}]`);
    assertDeepEqual(integers.map(String), texts);
}
const many = Array.from({ length: 200000 }, (_, index) => index % 50000 ? index : "\u2603");
assertSame(JSON.stringify(many), `[${many.map(item => item === "\u2603" ? `"${item}"` : item)}]`);
