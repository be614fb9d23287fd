// Alternatives and classes of characters past Latin-1, some of which share their low bytes.
const alphabet = ["a", "\u0461", "\u0463", "\u0465", "\u0561", "\u0560", "\u{1F061}", "\u{1F063}",
    "\u{1F161}", "\u2028"];
const texts = ["\uD83C", "\uD83Ca", "\uDC61", ...alphabet.flatMap(first => alphabet.map(second => first + second))];

// Each alternative is a list of classes, and the text must be all of one of them.
function check(alternatives, flags) {
    const source = alternatives.map(classes => `(${classes.map(members => `[${members.join("")}]`).join("")})`);
    const pattern = new RegExp(`^(?:${source.join("|")})(?![^])`, flags);
    for (let round = 0; round < 12; round++) {
        for (const text of texts) {
            const characters = flags ? [...text] : text.split("");
            const expected = alternatives.findIndex(classes => classes.length === characters.length
                && classes.every((members, index) => members.includes(characters[index])));
            assertSame(pattern.exec(text)?.indexOf(text, 1) ?? 0, expected + 1, `${pattern} on ${escape(text)}`);
        }
    }
    assertReached("regexp", pattern);
}

let seed = 7;
function some(list) {
    const chosen = list.filter(() => (seed = seed * 48271 % 2147483647) % 3 === 0);
    return chosen.length ? chosen : [list[seed % list.length]];
}
for (let trial = 0; trial < 40; trial++) {
    const flags = trial % 2 ? "u" : "", letters = alphabet.filter(letter => flags || letter.length === 1);
    const pool = trial % 4 < 2 ? letters : some(letters);
    check([...Array.from({ length: 5 }, () => [some(pool), some(letters)]), [["\uD83C"]], [["\uDC61"]]], flags);
}

const lineEnd = /\u0461(?:$|x)/m;
for (let round = 0; round < 2000; round++)
    assert(lineEnd.test("\u0461\u2028") && lineEnd.test("\u0461\u2029") && !lineEnd.test("\u0461\u2128"));
