// Regular expression literals, `test` and small typed arrays in compiled code.
load("../fixtures/recompiling.js");

const inputs = ["xab", "b", "", "\u0100ab", 5, "ab".repeat(400) + "!"].map(input => () => [/(?:a|ab)+b$/, input]);
const withLastIndex = (regexp, lastIndex) => Object.assign(regexp, { lastIndex });
compareThroughRecompilations("return a.test(b) + ' ' + RegExp.lastMatch.length * (b === 'xab') + ' ' + a.lastIndex",
    () => [/(?:a|ab)+b$/, "aab"], [...inputs, () => [/a/g, "ba"], () => [withLastIndex(/a/y, 1), "ba"],
        () => [withLastIndex(/(?:a|ab)+b$/, Symbol.iterator.description), "ab"],
        () => [Object.assign(/(?:a|ab)+b$/, { exec: () => null }), "ab"], () => [{ test: /a/.test }, "a"]]);

// Each evaluation of a literal makes an object of its own, even where it has been optimized away.
function literal(escapes) {
    const regexp = /a/g;
    regexp.lastIndex += 1;
    return escapes ? regexp : regexp.lastIndex;
}
noInline(literal);
for (let i = 0; i < 15000; i++)
    assertSame(literal(false), 1);
assertReached("optimized", literal);
const escaped = literal(true);
assertSame(escaped.exec("aba").index, 2);
assertSame(literal(true).lastIndex, 1);

const hasDigit = text => /(\d)/.test(text);
for (let i = 0; i < 15000; i++)
    assertSame(hasDigit(`n${i % 10}`) && RegExp.$1, `${i % 10}`);

// Results of one pattern share their layout, and nothing else.
const named = /(?<first>a)?(?<second>b)/, repeated = /(?<side>a)|(?<side>b)/;
for (let i = 0; i < 3; i++) {
    const { groups } = named.exec("b");
    assertSame(JSON.stringify(Object.entries(groups)), '[["first",null],["second","b"]]');
    assertSame(Object.getPrototypeOf(groups), null);
    delete groups.first;
    assertSame(repeated.exec("ab"[i & 1]).groups.side, "ab"[i & 1]);
    const result = named.exec("xab");
    result.push(result.shift(), "more", "and more");
    assertSame(`${result} ${result.index} ${result.input}`, "a,b,ab,more,and more 1 xab");
}

RegExp.prototype.exec = () => null;
assertSame(hasDigit("1"), false);

compareThroughRecompilations("const array = new Float64Array(a | 0); array[b] = 0.5; return array.length + array[0] + array[1]",
    () => [3, 1], pairs([0, 1, 2, 64, 65, 100000, -1], [0, 1]));

// A hash that does not fit an int32 is carried both as a double and as its bits.
compareThroughRecompilations(`let hash = a;
    for (let i = 0; i < b; i++)
        hash = Math.imul(hash ^ i, 16777619) >>> 0;
    return hash;`, () => [0x811c9dc5, 3], pairs([0x811c9dc5, -1, 0.5, NaN, 2 ** 70 + 2 ** 20, "7"], [0, 1, 5]));
