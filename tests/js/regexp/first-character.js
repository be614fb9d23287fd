// Hot code rules out a sticky or anchored search by its first character, with no call.
load("../jit/fixtures/warm.js");

const SOURCES = [/[a-c]+/y, /^ab?/, /^a/g, /^|b/y, /$/y, /(?<=a)b/y, /(?!a)./y, /\b/y, /\u{1F600}/uy, /k/iuy, /^b/my];
const INPUTS = ["", "a", "ab", "xb", "\nb", "\xff", "\u212a", "\u{1F600}a", "x".repeat(300) + "a".repeat(300), 5];
const INDICES = [0, 1, 2, 3, 300, -1, 1.5, { valueOf: () => 1 }];

function describe(search, regexp, input, index) {
    regexp.lastIndex = index;
    return JSON.stringify([search(input), regexp.lastIndex]);
}

function hotSearch(regexp, call) {
    const search = freshFunction("initial", `let regexp; regexp = initial; return input => ${call};`)(regexp);
    warm(round => search(round & 1 ? "ab" : "zz"), search, 14000);
    return search;
}

for (const source of SOURCES) {
    const regexp = new RegExp(source);
    // An alternative that can start with anything, and never matches, leaves nothing to rule out.
    const reference = new RegExp(`${source.source}|[^](?!)`, source.flags);
    for (const call of ["regexp.exec(input)", "regexp.test(input)", "`${input}`.match(regexp)"]) {
        const search = hotSearch(regexp, call);
        const expected = freshFunction("regexp", `return input => ${call};`)(reference);
        for (const index of INDICES) {
            for (const input of INPUTS)
                assertSame(describe(search, regexp, input, index), describe(expected, reference, input, index), `${source} in ${call}`);
        }
    }
}

let regexp = /a/y, search = hotSearch(regexp, "regexp.test(input)");
regexp.compile("z", "y");
assertSame(search("z"), true, "after compile");

search = hotSearch(regexp = /a/y, "regexp.exec(input)");
Object.freeze(regexp);
assertThrows(TypeError, () => search("z"));

search = hotSearch(/^a/, "regexp.test(input)");
RegExp.prototype.exec = () => [];
assertSame(search("z"), true, "after exec is replaced");
