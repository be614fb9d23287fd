// Short strings join correctly at every length, however each side is stored.
const LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ\xe9\xff";
const asAtom = text => Object.keys({ [text]: 0 })[0];
const forms = text => [text, asAtom(text), `\u2603${text}`.slice(1)];
for (let leftLength = 0; leftLength <= 36; leftLength++) {
    for (let rightLength = 0; rightLength <= 36; rightLength++) {
        const left = LETTERS.slice(0, leftLength), right = LETTERS.slice(LETTERS.length - rightLength);
        const expected = [...left, ...right].join("");
        for (const first of forms(left)) {
            for (const second of forms(right))
                assertDeepEqual([first + second, first + second, (first + second) + "!"], [expected, expected, [expected, "!"].join("")]);
        }
    }
}
assertSame("get" + asAtom("\u2603"), "get\u2603");

// A computed key finds its property, whether that came before the first join or after it.
const call = (object, name) => object["visit" + name]?.();
const names = Array.from({ length: 300 }, (_, index) => asAtom(`Node${"x".repeat(index % 40)}${index}`));
const visitor = {};
for (let round = 0; round < 40; round++) {
    names.forEach((name, index) => {
        for (let repeat = 0; repeat < 3; repeat++)
            assertSame(call(visitor, name), index % 40 < round ? index : undefined);
        if (index % 40 === round)
            visitor[["visit", name].join("")] = () => index;
    });
    if (round % 10 === 0)
        gc();
}
