// A sum with a string literal is joined at once, and still converts its operands as `+` does.
load("../fixtures/recompiling.js");

const plus = (left, right) => left + right;
const long = "long ".repeat(30), rope = long.slice(0, 20) + long.slice(1, 21);
const operands = [...OPERANDS, long, rope, "\u0100", "x".repeat(24), new Date(0)];
const forms = [
    ['"<" + a + b', (a, b) => plus(plus("<", a), b)],
    ['a + "" + b + ""', (a, b) => plus(plus(a, ""), b)],
    ['a + b + "-" + a + b', (a, b) => [b, "-", a, b].reduce(plus, a)],
    ['"1" + a + b - 1 + a + b', (a, b) => plus(plus(plus(plus("1", a), b) - 1, a), b)],
    [`a${' + "," + b'.repeat(20)}`, (a, b) => Array(20).fill([",", b]).flat().reduce(plus, a)],
];
for (const [text, expected] of forms) {
    const subject = freshFunction("a, b", `return ${text}`);
    for (const a of operands) {
        for (const b of operands)
            assertSame(outcome(subject, a, b), outcome(expected, a, b), text);
    }
}
compareThroughRecompilations('return "<" + a + "|" + b', () => ["a", 1], pairs(operands, operands));
compareThroughRecompilations("return `${a}${b}`", () => ["a", "b"], pairs(operands, operands));

const events = [];
function noisy(name) {
    events.push(`make ${name}`);
    return { [Symbol.toPrimitive]: hint => (events.push(`${hint} ${name}`), name) };
}
assertSame(noisy("a") + "-" + noisy("b") + noisy("c"), "a-bc");
assertDeepEqual(events, ["make a", "default a", "make b", "default b", "make c", "default c"]);

(function () {
    let text = "old";
    text = text + "," + (text = "new") + text;
    assertSame(text, "old,newnew");
})();

function triple(text) {
    return text + "," + text + text;
}
for (let iteration = 0; iteration < 30000; iteration++)
    triple("short");
let huge = long;
assertThrows(RangeError, () => {
    for (;;)
        huge = triple(huge);
});

// A new key that takes a dead one's address does not take its property.
const table = { "a:0:z": 0, "a:1:z": 1, "a:2:z": 2 };
for (let iteration = 0; iteration < 300000; iteration++) {
    const digit = iteration * iteration % 7 % 4, key = "a:" + digit + ":z";
    if (table[key] !== table[key] || table[key] !== (digit < 3 ? digit : undefined))
        assertSame(table[key], digit, key);
}
