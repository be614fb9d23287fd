// Turning patterns into text and text into patterns.
assertSame(String(new RegExp("", "yg")), "/(?:)/gy");
assertSame(new RegExp("a/[/]\\/\n\\\u2028").source, "a\\/[/]\\/\\n\\u2028");
assertThrows(SyntaxError, () => new RegExp("a**"), /nothing to repeat/i);
assertThrows(SyntaxError, () => new RegExp("a", "gg"), "flags");

assertSame(RegExp.escape("a.b c-\n\ud800😀"), "\\x61\\.b\\x20c\\x2d\\n\\ud800😀");
const everything = String.fromCharCode(...Array(300).keys());
for (const flags of ["", "u", "v"])
    assert(new RegExp(`^${RegExp.escape(everything)}$`, flags).test(everything), flags);
