// String methods clamp their positions, and treat narrow, wide and joined strings alike.
const wide = text => ("\u4e16" + text).slice(1);
const joined = text => text.slice(0, 20) + text.slice(20);
for (const make of [String, wide, joined]) {
    const text = make("The quick brown fox jumps over the lazy dog");
    assertSame(text.at(-1) + text.charAt(4.9) + text.charAt(2 ** 32), "gq");
    assertSame(text.at(-Infinity), undefined);
    assertSame(text.charCodeAt(-1), NaN);
    assertSame(text.slice(-8, -4) + text.substring(3, -5) + text.substr(-3, 2 ** 40), "lazyThedog");
    assertSame(text.indexOf("he", 2), 32);
    assertSame(text.indexOf("", Infinity), text.length);
    assertSame(text.lastIndexOf("he", NaN), 32);
    assertSame(text.lastIndexOf("The", -1), 0);
    assert(text.startsWith("quick", 4) && text.endsWith("fox", 19) && !text.includes("\u0154"));
    assertSame(text.toUpperCase(), "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG");
}

for (let code = 0; code < 128; code++) {
    const isLetter = code >= 65 && code <= 90;
    assertSame(String.fromCharCode(code).repeat(11).toLowerCase(),
        String.fromCharCode(isLetter ? code + 32 : code).repeat(11));
}
assertSame("stra\u00dfe \u00ff".toUpperCase(), "STRASSE \u0178");
assertSame("ab".padStart(7, "\u4e16x"), "\u4e16x\u4e16x\u4e16ab");
assertSame("\u4e16".padEnd(3, "long"), "\u4e16lo");
assertSame("\ufeff x\u2028".trim(), "x");
assertSame("a\ud800\ud83d\ude00\udc00".toWellFormed(), "a\ufffd\u{1f600}\ufffd");
assertDeepEqual([..."a\u{1f600}\ud800"], ["a", "\u{1f600}", "\ud800"]);
assertSame("x".link('a"b'), '<a href="a&quot;b">x</a>');
assertSame("e\u0301".normalize(), "\u00e9");
assertDeepEqual(["b", "\u00e9", "A", "f", "a", "e"].sort((x, y) => x.localeCompare(y)),
    ["a", "A", "b", "e", "\u00e9", "f"]);

assertThrows(RangeError, () => "ab".repeat(2 ** 40));
assertThrows(RangeError, () => "ab".padEnd(2 ** 40));
assertSame("".repeat(2 ** 40), "");
assertThrows(TypeError, () => String.prototype.trim.call(null), "trim");
assertThrows(TypeError, () => "a".includes(/a/), "regular expression");
