// Long strings that are cut and joined read as flat ones do, and older ones stay as they were.
// flags: --memoryLimit=200
let seed = 7;
const random = limit => (seed = seed * 48271 % 2147483647) % limit;
const pick = items => items[random(items.length)];

function randomText(length, alphabet) {
    return Array.from({ length }, () => pick(alphabet)).join("");
}

// Matching flattens a string, so the model is never read as a rope.
function flattened(text) {
    /^/.test(text);
    return text;
}

const reads = [
    (s, at) => s[at],
    (s, at) => s.at(-at),
    (s, at) => s.charAt(at),
    (s, at) => s.charCodeAt(at),
    (s, at) => s.codePointAt(at),
    (s, at) => s.slice(at, at + 30),
    (s, at) => s.substr(at, 300),
    (s, at, word) => s.startsWith(word, at),
    (s, at, word) => s.endsWith(word, at),
    (s, at, word) => s.includes(word, at),
    (s, at, word) => s.indexOf(word, at),
    (s, at, word) => s.lastIndexOf(word, at),
    s => s.trimEnd().length,
    s => s.trimStart().length,
];

const edits = [
    (s, count, text) => s.slice(0, -count) + text,
    (s, count, text) => s.substring(0, s.length - count) + text + text,
    (s, count, text) => text + s.substr(count),
    (s, count, text) => s.slice(count) + text,
    (s, count, text) => `${text}${s.slice(0, -count)}`,
    (s, count, text) => s.trimEnd().concat(text, " ".repeat(count * 9)),
    (s, count, text) => " ".repeat(count * 9) + text + s.trimStart(),
    (s, count, text, at) => s.slice(0, at) + text + s.slice(at + count),
];

function exercise(length, iterations, alphabet, allowedEdits) {
    let subject = flattened(randomText(997, ["a", "b", "c", "\n"]).repeat(length / 997)), model = subject;
    const held = [];
    for (let iteration = 0; iteration < iterations; iteration++) {
        const edit = pick(allowedEdits);
        const operands = [1 + random(12), randomText(random(14), alphabet), random(model.length)];
        subject = edit(subject, ...operands);
        model = flattened(edit(model, ...operands));
        const at = pick([random(40), model.length + 1 - random(40), random(model.length)]);
        const near = random(model.length);
        const word = pick([model.slice(near, near + random(5)), model.slice(at, at + 3), "\n"]);
        const read = pick(reads);
        assertSame(read(subject, at, word), read(model, at, word), `iteration ${iteration}: ${read}`);
        if (random(40) === 0)
            held.push([subject, model]);
    }
    held.push([subject, model]);
    for (const [old, expected] of held.reverse())
        assert(old === expected, "an older string");
}

const narrow = ["x", "y", " ", "\xe9"], wide = ["x", " ", "\u20ac", "\u{1f389}", "\ud83c"];
exercise(9000, 300, wide, edits);
exercise(70000, 1000, narrow, edits);
exercise(70000, 1000, wide, edits);
for (const edit of edits)
    exercise(40000, 200, narrow, [edit]);

// A search that finds nothing, and white space that fills the string, look through all of it.
const edited = () => " ".repeat(9000).slice(1) + "\t";
assertSame(edited().indexOf("x"), -1);
assertSame(edited().lastIndexOf("x"), -1);
assertSame(edited().indexOf("\t"), 8999);
assertSame(edited().indexOf("", 9000), 9000);
assertSame(edited().lastIndexOf(""), 9000);
assertSame(edited().lastIndexOf(edited() + " "), -1);
assertSame(edited().trim(), "");

// One that is read throughout is flattened part way.
const scanned = edited();
for (let i = 0; i < scanned.length; i++)
    assertSame(scanned[i], i < 8999 ? " " : "\t");

// A rope that holds itself many times over is read without being written out.
let doubled = "ab".repeat(5000).slice(2);
for (let i = 0; i < 16; i++)
    doubled += doubled;
for (let i = 0; i < 200; i++)
    doubled = "<" + doubled + ">";
assertSame(doubled.slice(198, 204) + doubled.slice(-202, -198), "<<ababab>>");

// Slices that continue the same buffer do not see each other's characters.
let base = "y".repeat(400);
for (const piece of "abc")
    flattened(base += piece);
const continued = [base.slice(9) + "1", base.slice(5) + "2", base.slice(0, -1) + "3", "4" + base.slice(1)];
continued.forEach(flattened);
assertDeepEqual(continued.map(text => text.slice(0, 2) + text.slice(-3)), ["yybc1", "yybc2", "yyab3", "4yabc"]);
assertSame(base, "y".repeat(400) + "abc");
