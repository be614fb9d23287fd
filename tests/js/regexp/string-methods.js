// The shortcuts for untouched RegExp objects give what the general steps give.
class General extends RegExp {
    exec(input) {
        return super.exec(input);
    }
}

const sources = ["", "a", "a*", "a*?", "(a)|(b)", "\\b", "(?<x>.)\\s", "$", "^", "(?=b)", "😀|,"];
const inputs = ["", "a", "aab a,b", "ba😀\nb"];
const operations = [
    (input, regexp) => input.match(regexp),
    (input, regexp) => input.search(regexp),
    (input, regexp) => input.split(regexp),
    (input, regexp) => input.split(regexp, 2),
    (input, regexp) => input.replace(regexp, "-"),
    (input, regexp) => input.replace(regexp, "[$&|$1|$02|$10|$<x>|$`|$'|$$|$]"),
    (input, regexp) => input.replace(regexp, (...all) => JSON.stringify(all)),
];
for (const source of sources) {
    for (const flags of ["", "g", "y", "gy", "gmu"]) {
        for (const input of inputs) {
            for (const operation of operations) {
                const [fast, general] = [RegExp, General].map(Kind => {
                    const regexp = new Kind(source, flags);
                    regexp.lastIndex = 1;
                    return JSON.stringify([operation(input, regexp), regexp.lastIndex]);
                });
                if (fast !== general)
                    assertSame(fast, general, `/${source}/${flags} on ${input} in ${operation}`);
            }
        }
    }
}

assertSame("abc".replace(/(b)/, "[$0$1$01$10$2$<n>$`$'$$]"), "a[$0bbb0$2$<n>ac$]c");
assertSame("abc".replace(/(?<n>b)/, "$<n>$<other>$<"), "ab$<c");
assertSame("😀😀".replace(/(?:)/gu, "-"), "-😀-😀-");
assertSame("a.b.c".replace(".", "$&$&"), "a..b.c");
assertSame("aaa".replaceAll("aa", (text, index) => index), "0a");
assertSame("ab".replaceAll("", "é€"), "é€aé€bé€");
assertThrows(TypeError, () => "a".replaceAll(/a/, ""));
assertDeepEqual("a1b22".split(/(\d)/), ["a", "1", "b", "2", "", "2", ""]);
assertDeepEqual("a, b, c".split(", ", 2), ["a", "b"]);
assertDeepEqual("abc".split("", 2), ["a", "b"]);
assertDeepEqual(["".split(""), "".split(","), "a".split(undefined, 0)], [[], [""], []]);
assertDeepEqual([..."a1b22".matchAll(/\d+/g)].map(match => match.index), [1, 3]);

// A global match of one character counts it, in text of either width and any length.
for (const filler of ["x", "\u010a", "\u0a00", "\n"]) {
    for (const length of [0, 1, 15, 16, 17, 4079, 4080, 4097, 9000]) {
        const text = Array.from({ length }, (_, index) => index % 7 === 3 ? "\n" : filler).join("");
        const expected = text.match(/[\n\r]/g), rest = RegExp.rightContext;
        /a/.test("a");
        assertSame(JSON.stringify(text.match(/\n/g)), JSON.stringify(expected));
        assertSame(RegExp.rightContext, expected ? rest : "");
    }
}
assertDeepEqual(["aAa".match(/a/gi), "aaba".match(/a/gy), "a ab".match(/a\b/g), "aba".match(/(a)/g), RegExp.$1],
    [["a", "A", "a"], ["a", "a"], ["a"], ["a", "a"], "a"]);
