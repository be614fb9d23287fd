// Large alternations and classes of strings match as their alternatives do when tried in turn.
let seed = 11;
const random = limit => (seed = seed * 48271 % 2147483647) % limit;
const pick = items => items[random(items.length)];
const wordOf = (letters, length) => Array.from({ length }, () => pick(letters)).join("");

const matchesOf = (regexp, text) => Array.from(text.matchAll(regexp), match => [match.index, ...match]);

// A lookahead at each end keeps an alternative out of any trie, in either direction.
const inTurn = alternatives => alternatives.map(source => `(?=)${source}(?=)`).join("|");

const surroundings = [
    body => body,
    body => `(${body})b`,
    body => `^(?:${body}){1,3}$`,
    body => `(?<=(${body}))`,
    body => `(?<=a(${body}))b`,
    body => `(?<!${body})(?!${body}a).`,
];

function compare(subject, reference, flags, letters) {
    for (const surround of surroundings) {
        const [actual, expected] = [subject, reference].map(body => new RegExp(surround(`(?:${body})`), "g" + flags));
        for (let iteration = 0; iteration < 4; iteration++) {
            const text = wordOf(iteration % 2 ? letters : ["a", "b", "A"], random(12));
            assertDeepEqual(matchesOf(actual, text), matchesOf(expected, text), `${actual} on ${text}`);
        }
    }
}

const alphabets = [
    ["a", "b"],
    ["a", "b", "A", "1", "\xe9", "\xc9"],
    ["a", "b", "k", "K", "\u212a", "\u{10400}", "\u{10428}", "\u{1f389}"],
];
for (let round = 0; round < 36; round++) {
    const letters = alphabets[round % 3];
    const words = Array.from({ length: 8 + random(60) }, () => wordOf(letters, random(30) ? 1 + random(4) : 0));

    const prefix = pick(["", "", "\\b", "ab", "^"]), suffix = pick(["", "", "\\b", "ba"]);
    const oddities = ["(b)", "a*", "[ab]", "(?i:a)", "(?-i:A)", "\\B", "$"];
    const alternatives = words.map(word => prefix + word + (random(12) ? "" : pick(oddities) + word) + suffix);
    compare(alternatives.join("|"), inTurn(alternatives), pick(["", "i", "u", "iu"]), letters);

    const longestFirst = words.toSorted((left, right) => [...right].length - [...left].length);
    compare(`[\\q{${words.join("|")}}]`, inTurn(longestFirst), pick(["v", "iv"]), letters);
}

// A lone surrogate is not half of a pair.
const halves = "(?:a1|b1|c1|d1|e1|f1|g1|\\u{d83c}|\\u{df89})";
assertSame(new RegExp(halves, "u").test("\u{1f389}"), false);
assertSame(new RegExp(`(?<=${halves})`, "u").test("\u{1f389}"), false);
assertSame(new RegExp(halves, "u").test("\ud83c!"), true);

const man = "\u{1f468}", tone = "\u{1f3fd}", family = `${man}\u200d\u{1f469}\u200d\u{1f467}`;
assertDeepEqual(`7${family}${man}${tone}#\ufe0f\u20e3${man}#`.match(/\p{RGI_Emoji}/gv),
    [family, man + tone, "#\ufe0f\u20e3", man]);
assertSame(/(\p{RGI_Emoji})\u200d\u{1f469}/v.exec(family)[1], man);
assertSame(/(?<=(\p{RGI_Emoji}))$/v.exec(family)[1], family);
assertSame(/[\p{RGI_Emoji}--\p{RGI_Emoji_ZWJ_Sequence}]/v.exec(family)[0], man);
assertSame(/^\p{RGI_Emoji}$/iv.test("\u24dc\ufe0f"), true);
assertSame(/^\p{RGI_Emoji}$/v.test("\u24dc\ufe0f"), false);
