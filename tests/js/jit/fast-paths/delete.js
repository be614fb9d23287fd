// Optimized code deletes a name by moving the later values down.
"use strict";
load("../fixtures/warm.js");

const KEYS = [..."abcdefghij"];
const literal = () => ({ a: 0, b: 1, c: 2, d: 3, e: 4, f: 5, g: 6, h: 7, i: 8, j: 9 });
// Its later properties are out of line.
function grown() {
    const object = { a: 0 };
    for (let index = 1; index < KEYS.length; index++)
        object[KEYS[index]] = index;
    return object;
}

for (const key of ["a", "c", "i", "j"]) {
    const remove = freshFunction("o, alias", `'use strict';
        const before = alias.j, result = delete o.${key};
        return [before, result, alias.j, alias.${key}, alias.d];`);
    const expected = [9, true, key === "j" ? undefined : 9, undefined, 3].join();
    warm(i => {
        const object = i & 1 ? literal() : grown();
        assertSame(remove(object, object).join(), expected);
    }, remove, 14000);
    for (const object of [literal(), grown(), { other: 1, ...literal() }]) {
        remove(object, object);
        object[key] = "again";
        assertDeepEqual(Object.entries(object).slice(-KEYS.length),
            [...Object.entries(literal()).filter(([name]) => name !== key), [key, "again"]]);
    }
    assertThrows(TypeError, () => remove(Object.seal(literal()), literal()), "Cannot delete");
    assertThrows(TypeError, () => remove(null, literal()));
    assertSame(remove(7, literal())[1], true);
    const parent = literal(), child = Object.create(parent);
    assertSame(remove(parent, child).join(), expected);
}

function withoutSecret(id) {
    const row = { secret: "x", id, twice: id * 2 };
    delete row.secret;
    return "secret" in row ? -1 : row.id + row.twice;
}
warm(i => assertSame(withoutSecret(i), i * 3), withoutSecret);
assertSame(withoutSecret(0.5), 1.5);

const dropFirst = object => delete object.first && object;
const withGetter = () => ({ first: 1, get second() { return this.third; }, third: 3 });
warm(() => assertSame(dropFirst(withGetter()).second, 3), dropFirst);
