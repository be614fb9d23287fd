// Methods of primitive numbers, and small conversions that compiled code calls without a frame.
load("../fixtures/recompiling.js");
load("../fixtures/warm.js");

const RADIXES = [undefined, 2, 8, 10, 16, 32, 36, 1, 37, 2.5, "16", null];
compareThroughRecompilations("return a.toString(b);", () => [255, 16], pairs([...OPERANDS, new Number(9), 1e300], RADIXES));
compareThroughRecompilations("return a.toString() + a.toFixed(1);", () => [2.5], pairs(OPERANDS, [0]));
assertDeepEqual([0, 1, 2 ** 31, 2 ** 32 - 1, -255.5].map(number => number.toString(16)), ["0", "1", "80000000", "ffffffff", "-ff.8"]);
assertDeepEqual([2, 4, 8, 32].map(radix => (64).toString(radix)), ["1000000", "1000", "100", "20"]);

compareThroughRecompilations("return [a, b].filter(Boolean).length + '' + Boolean(a);", () => [1, 0], pairs(OPERANDS, [0]));
compareThroughRecompilations("return [a].map(Number) + [a].map(String) + [a].map(parseFloat);", () => [1], pairs(OPERANDS, [0]));
compareThroughRecompilations("return String.fromCodePoint(a);", () => [65], pairs([...OPERANDS, 0xD800, 0x10FFFF, 0x110000], [0]));
assertSame(String.fromCharCode(65, 255) + String.fromCharCode(65, 256) + String.fromCharCode(65, -1), "A\xffA\u0100A\uffff");

const WORDS = ["", "a", "A", "b", "B", "ab", "aB", "Ac", "a b", "a-b", "9", "10", "a\u0301", "\xe1", "z".repeat(300), 1];
compareThroughRecompilations("return a.localeCompare(b);", () => ["pear", "plum"], pairs(WORDS, WORDS));
assertDeepEqual(["b", "Ac", "aB", "9", "ab", "a b", "\xe1a"].sort((a, b) => a.localeCompare(b)), ["9", "a b", "\xe1a", "ab", "aB", "Ac", "b"]);

// Two calls are not merged, nor moved out of a loop.
const draw = () => { const drawn = []; for (let i = 0; i < 3; i++) drawn.push(Math.random(), Math.random()); return drawn; };
warm(draw);
assertSame(new Set(draw().filter(number => number >= 0 && number < 1)).size, 6);

const spell = number => number.toString();
warm(spell);
Number.prototype.toString = () => "replaced";
assertSame(spell(1), "replaced");
Object.defineProperty(Number.prototype, "toString", { get() { "use strict"; return () => typeof this; } });
assertSame(spell(1), "number");
