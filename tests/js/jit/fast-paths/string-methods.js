// String methods that compiled code runs without a frame give what the interpreter gives.
load("../fixtures/recompiling.js");

// A rope is flattened when it is read, so each use makes its own.
const rope = (left, right) => () => left + right;
const TEXTS = [...["", "a", "É", "ab", " /Api/v1 ", "abcabcabc.js", "\u0100b.js", "ΑΣ Σ", "straße",
    "\ud83d\ude00a", "a\0", "x".repeat(300) + "ab", 5, null, new String("ab")].map(text => () => text),
    rope("  abcdefghijklmnopqrstu", "vwxyz.js"), rope("ab".repeat(200), "\u0100.js")];
const cases = seconds => TEXTS.flatMap(text => seconds.map(second => () => [text(), second]));
const POSITIONS = [0, 1, -1, 2, 400, -400, 1.5, NaN, undefined, "1"];
const PATTERNS = ["", "a", "ab", "abc.js", "\u0100", /a/, 5, undefined];

for (const call of ["at(b)", "codePointAt(b)", "charCodeAt(b)", "slice(b)", "slice(1, b)", "substring(3, b)",
    "substr(b, 2)", "padStart(b)", "padEnd(b, '.')", "padStart(b, '\u0100-')", "indexOf('a', b)",
    "lastIndexOf('a', b)", "startsWith('b', b)", "endsWith('a', b)"])
    compareThroughRecompilations(`return a.${call}`, () => ["abcabc", 1], cases(POSITIONS));
for (const call of ["indexOf(b)", "lastIndexOf(b)", "includes(b)", "startsWith(b)", "endsWith(b)", "padEnd(14, b)"])
    compareThroughRecompilations(`return a.${call}`, () => ["abcabc", "bc"], cases(PATTERNS));
for (const call of ["trim()", "trimStart()", "trimEnd()", "toLowerCase()", "toUpperCase()", "startsWith('ab')",
    "endsWith('.js')", "endsWith('a')", "startsWith('\xc9')"])
    compareThroughRecompilations(`return a.${call}`, () => [" Abc ", 0], cases([0]));
for (const operator of ["<", ">=", ">", "<="]) {
    const both = TEXTS.flatMap(left => TEXTS.map(right => () => [left(), right()]));
    compareThroughRecompilations(`return a ${operator} b`, () => ["abc", "abd"], both);
}
compareThroughRecompilations("return a[0] <= '9' ? 1 : 2", () => ["5", 0], cases([0]));
compareThroughRecompilations("switch (a) { case 'ab': return 1; case 'abcabcabc.js': return 2; }",
    () => ["other", 0], [...cases([0]), () => [["a", "b"].join(""), 0]]);

// Every tier shares the C code below, so these compare it with what is plainly right.
const unitsOf = text => Array.from({ length: text.length }, (_, index) => text.charCodeAt(index));
function plainOrder(left, right) {
    const [first, second] = [unitsOf(left), unitsOf(right)];
    const at = first.findIndex((unit, index) => unit !== second[index]);
    return at < 0 ? first.length - second.length : at < second.length ? first[at] - second[at] : 1;
}
const isBefore = (left, right) => left < right;
const ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG";
for (let length = 0; length <= ALPHABET.length; length++) {
    const text = ALPHABET.slice(0, length);
    assertSame(unitsOf(text).join(), unitsOf(ALPHABET).slice(0, length).join());
    assertSame(text.padStart(length + 3, "-"), "---" + text);
    for (let at = 0; at < length; at++) {
        const changed = [text.slice(0, at), "\xff", text.slice(at + 1)].join("");
        assertSame(changed === text, false);
        assertSame(changed.indexOf("\xff"), at);
        assertSame(text.indexOf(text.substr(at, 3)), at);
        assertSame(text.indexOf(text.substr(at, 3), at + 1), -1);
        for (const other of [changed, text.slice(0, at), text.slice(0, at) + "\0"]) {
            assertSame(isBefore(text, other), plainOrder(text, other) < 0);
            assertSame(isBefore(other, text), plainOrder(other, text) < 0);
        }
    }
}
assertSame("aZ@[`{zA".toUpperCase() + "aZ@[`{zA".toLowerCase(), "AZ@[`{ZAaz@[`{za");
assertSame("ΟΔΟΣ ΣΑΣ Σ".toLowerCase(), "οδος σας σ");
assertSame("ÿµя".toUpperCase(), "ŸΜЯ");
assertSame("яß".repeat(900).toUpperCase(), "ЯSS".repeat(900));
assertSame(("я".repeat(70000) + "ŉя").toUpperCase(), "Я".repeat(70000) + "ʼNЯ");

function tail(text) { return text.slice(1); }
for (let i = 0; i < 15000; i++)
    assertSame(tail("abc"), "bc");
String.prototype.slice = () => "replaced";
assertSame(tail("abc"), "replaced");

// Letters that are normal by themselves still take the marks that follow them.
assertSame("é\u0323 и\u0306 か\u3099 가\u11a8 漢".normalize(), "ẹ\u0301 й が 각 漢");
assertSame("йがé漢".normalize("NFD"), "и\u0306か\u3099e\u0301漢");
