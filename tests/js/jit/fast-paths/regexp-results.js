// `exec` and `match` in compiled code, which calls a hot pattern directly.
load("../fixtures/warm.js");

const show = result => JSON.stringify(result && [result, result.index, result.input, result.groups]);

// A tokenizer sees each change of `lastIndex`, and `exec` sees the tokenizer's.
const word = /(\d+)|[a-z]+/y;
function tokenize(text) {
    let ends = "";
    word.lastIndex = 0;
    for (let match; (match = word.exec(text)); word.lastIndex++)
        ends += `${word.lastIndex}${match[1] ? "d" : "w"}`;
    return ends + word.lastIndex;
}
warm(() => assertSame(tokenize("ab 12 c"), "2w5d7w0"), tokenize, 15000);
assertSame(tokenize("ab 12\u2003c"), "2w5d7w0");
assertSame(tokenize({ toString: () => "7 x" }), "1d3w0");

const exec = (regexp, text) => regexp.exec(text), match = (regexp, text) => text.match(regexp);
const pair = /(?<name>[a-z]+)=(\d)?/, each = /[a-z]/g, nested = /^(?:a|ab)*c/;
for (const search of [exec, match]) {
    warm(i => search(i % 3 ? pair : i & 1 ? each : nested, "abc=1"), search, 15000);
    assertSame(show(search(pair, " key=")), '[["key=","key",null],1," key=",{"name":"key"}]');
    assertSame(RegExp.$1, "key");
    assertSame(search(pair, "="), null);
    assertSame(search(nested, "ab".repeat(500) + "c")[0].length, 1001);
    assertDeepEqual(search(/b(c)/d, "abc").indices, [[1, 3], [2, 3]]);
    let conversions = 0;
    pair.lastIndex = { valueOf: () => conversions++ };
    assertSame(search(pair, "a=")[0], "a=");
    assertSame(conversions, 1);
    pair.lastIndex = 0;
}
assertDeepEqual(match(each, "a1b"), ["a", "b"]);
for (const [lastIndex, found, after] of [[-5, "a", 1], [1.5, "b", 3], [3, undefined, 0], [4, undefined, 0]]) {
    each.lastIndex = lastIndex;
    assertSame(exec(each, "a1b")?.[0], found);
    assertSame(each.lastIndex, after);
}
assertThrows(TypeError, () => exec(Object.freeze(/[a-z]/g), "a"));
assertThrows(TypeError, () => exec({ exec: pair.exec }, "a"));

const manyGroups = new RegExp("(.)".repeat(20));
warm(() => assertSame(exec(manyGroups, "x".repeat(19) + "y")[20], "y"), exec, 2000);

// The result belongs to the realm of the `exec` that made it.
const other = $262.createRealm().global, otherExec = other.RegExp.prototype.exec;
const borrowed = text => otherExec.call(pair, text), borrowedForLiteral = text => otherExec.call(/a/, text);
for (const search of [borrowed, borrowedForLiteral])
    warm(() => assert(search("a=") instanceof other.Array), search, 15000);

// A literal's object is not made unless something can see it.
const literals = [
    text => text.match(/(\d)(x)?/),
    text => /(\d)(x)?/.exec(text),
    text => { const regexp = /(\d)(x)?/; return regexp.test(text) ? regexp.exec(text) : null; },
];
for (const search of literals) {
    warm(i => assertSame(search(`n${i % 10}`)[1] + RegExp.$1, `${i % 10}${i % 10}`), search, 15000);
    assertSame(search("none"), null);
    assertSame(show(search("\u0100 5x")), '[["5x","5","x"],2,"\u0100 5x",null]');
}
const recompiled = change => { const regexp = /a/; change(regexp); return "ab".match(regexp)[0]; };
warm(() => assertSame(recompiled(() => {}), "a"), recompiled, 15000);
assertSame(recompiled(regexp => regexp.compile("b")), "b");

const fresh = text => text.match(/\d/);
warm(() => fresh("1"), fresh, 15000);
RegExp.prototype.exec = function () { return [this.source]; };
assertSame(fresh("1")[0], "\\d");
assertSame(match(pair, "a=")[0], pair.source);
