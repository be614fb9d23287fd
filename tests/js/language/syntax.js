// Texts whose reading depends on context, both when first checked and when compiled at a call.
for (const [source, expected] of [
    ["var a = 4, g = 2; return a /2/ g", 1],
    ["if (true) /2/.test(2); return /[/]/.source", "[/]"],
    ["var f = () => {}\n/x/.test('x'); return typeof f", "function"],
    ["var f = function () {} / 1; return f", NaN],
    ["for (var f = x => x in {}; ;);", SyntaxError],
    ["var async = x => x, of = 1; return async\n(of)", 1],
    ["var let = 1, yield = 2, await = 3, using = 4; return let + yield + await + using", 10],
    ["return `${{ a: `${1}` }.a}}`", "1}"],
    ["return true?.5:1", 0.5],
    ["return 1 <!-- comment\n--> comment\n+ 1", 2],
    ["var \\u{61}b = 1; return ab", 1],
    ["var \u03c0 = '\u{1F600}'; return (() => \u03c0.length)()", 2],
    ["return 010 + 0_1", SyntaxError],
    ["return 1_0 + 0b1_1 + 010 + 08", 29],
    ["return '\\101\\\r\n\\u{42}'", "AB"],
    ["return (s => s.raw[0] + s[0])`\\u\r\n`", "\\u\nundefined"],
    ["'\\01'; 'use strict'", SyntaxError],
    ["({ a = 1 })", SyntaxError],
    ["var a; [{ a = 1 }] = [{}]; return a", 1],
    ["(a, a) => {}", SyntaxError],
    ["a ?? b || c", SyntaxError],
    ["-1 ** 2", SyntaxError],
    ["return class { static async\nget\nx() {} }.hasOwnProperty('async')", true],
]) {
    if (expected === SyntaxError)
        assertThrows(SyntaxError, () => Function(source));
    else
        assertSame(Function(source)(), expected, source);
}

assertThrows(SyntaxError, () => Function("/*", "*/) {"));
assertThrows(SyntaxError, () => Function("}); (function () {"));
assertThrows(TypeError, () => { const obj = { a: {} }; obj.a.foo(1); }, "obj.a.foo is not a function");
assertThrows(RangeError, () => eval("(".repeat(200000)));

const names = Array.from({ length: 3000 }, (unused, i) => `v${i}`);
assertSame(Function(`let ${names.map(name => name + "=1")}; return ${names.join("+")}`)(), 3000);
