// A short replacement with no `$` is spliced in at once. A function must give the same result.
const REGEXPS = [/a/, /a/g, /^\s+|\s+$/g, /^\s*|\s*$/g, /(?:)/g, /(?:)/gu, /.*/g, /\u0100/g, /b$/, /^a/, /z/g];
const INPUTS = ["", "a", " a b ", "   ", "aba", "\u0100a\u{1F600} ", "ab".repeat(63), "ab".repeat(64), "ab".repeat(65),
    ` ${"b".repeat(20000)} `];

for (const regexp of REGEXPS) {
    for (const input of INPUTS) {
        for (const text of ["", "-", "\u0101", "x".repeat(32)]) {
            const outcomes = [text, () => text].map(replacement => {
                /(start)/.test("start");
                regexp.lastIndex = 1;
                return [input.replace(regexp, replacement), regexp.lastIndex, RegExp.lastMatch, RegExp.leftContext];
            });
            assertDeepEqual(...outcomes, `${regexp} with "${text}"`);
        }
    }
}
