// Operators and keyed reads at sites that have met several kinds of primitive.
load("../fixtures/recompiling.js");

const everyPair = pairs(OPERANDS, OPERANDS);
for (const operator of ["<", ">=", "-", "%"])
    compareThroughRecompilations(`return a ${operator} b`, () => ["12", 5], everyPair);
compareThroughRecompilations("return a / b", () => [null, "5"], everyPair);
compareThroughRecompilations("return a++", () => ["5"], pairs(OPERANDS, [0]));
compareThroughRecompilations("return a ? 1 : 2", () => [Symbol.iterator], pairs(OPERANDS, [0]));
compareThroughRecompilations("return String.fromCharCode(a)", () => [97.5],
    pairs([...OPERANDS, 0x10061, 0xFFFF, -65439], [0]));

const texts = ["", "ab", "\u0100b", "x".repeat(30) + String(Math.PI), ["p", "q"], { 1: "own" }];
const keys = [0, 1, 2, 31, -1, 0.5, "1", "length", "at", "missing", "toString", Symbol.iterator];
for (const warm of [() => ["ab", 2], () => ["\u0100b", 0], () => ["ab", "at"]])
    compareThroughRecompilations("return a[b]", warm, pairs(texts, keys));
compareThroughRecompilations("return a.codePointAt(b)", () => ["a\u{1F0A1}", 1],
    pairs(["\u{10000}\u{10FFFF}", "\uD800a\uD800", "\uDC00\uD800\uD800", "abc"], [0, 1, 2, 3, 4, -1]));

load("../fixtures/warm.js");

function order(left, right) {
    return left < right;
}
warm(iteration => assertSame(iteration & 1 ? order("10", "9") : order(9, 10), true), order);
assertSame(order("10", 9), false);
assertSame(order(undefined, "a"), false);

// What a string lacks comes from its prototypes, whenever they gain it.
function read(text, key) {
    return text[key];
}
warm(iteration => assertSame(read("ab", iteration & 1 ? 5 : "late"), undefined), read);
String.prototype[5] = "index";
Object.prototype.late = "name";
assertSame(read("ab", 5), "index");
assertSame(read("abcdef", 5), "f");
assertSame(read("ab", "late"), "name");
Object.defineProperty(String.prototype, "late", { get() { return this.length; } });
assertSame(read("abc", "late"), 3);
Object.prototype[6] = "further";
assertSame(read("ab", 6), "further");
