// Sites that meet more than they were compiled for give the same answers.
load("../fixtures/warm.js");

// Getters, values and absent properties, on more structures than a cache holds.
{
    const shapes = Array.from({ length: 12 }, (_, id) => Object.assign(
        id % 3 ? new (freshFunction("", "return class { get size() { return this.id * 2; } }")()) : { size: id * 2 },
        { id, ["own" + id]: true }));
    const sizeOf = shape => shape.size;
    warm(index => assertSame(sizeOf(shapes[index % 12]), index % 12 * 2), sizeOf);
    Object.defineProperty(Object.getPrototypeOf(shapes[1]), "size", { get() { throw new RangeError; } });
    Object.defineProperty(Object.getPrototypeOf(shapes[2]), "size", { get: undefined });
    Object.defineProperty(Object.getPrototypeOf(shapes[4]), "size", { value: "plain" });
    for (let round = 0; round < 3; round++) {
        assertThrows(RangeError, () => sizeOf(shapes[1]));
        assertSame(sizeOf(shapes[2]), undefined);
        assertSame(sizeOf(shapes[4]), "plain");
        assertThrows(TypeError, () => sizeOf(null));
    }
}

// Structures that come one at a time, until the site stops speculating.
{
    const bump = counter => ++counter.count;
    for (let id = 0; id < 8; id++) {
        const counter = { ["first" + id]: 0, count: 0 };
        let expected = 0;
        warm(() => assertSame(bump(counter), ++expected), bump, 2000);
        Object.freeze(counter);
        bump(counter);
        assertSame(counter.count, expected);
    }
}

// Numbers among the objects.
{
    const kindOf = value => value.kind;
    warm(index => assertSame(kindOf(index & 1 ? index : { kind: 1 }), index & 1 ? undefined : 1), kindOf);
    Number.prototype.kind = "number";
    assertSame(kindOf(1.5), "number");
    Object.defineProperty(Number.prototype, "kind", { get() { "use strict"; return this; } });
    assertSame(kindOf(1.5), 1.5);
    assertSame(kindOf(true), undefined);
    delete Number.prototype.kind;
}

// Each operator is warmed on a few pairs, and then agrees with the interpreter on all.
{
    const one = Symbol(), two = Symbol();
    const values = [undefined, null, 0, -0, 1, 7, -7, 2.5, 2 ** 31 - 1, 2 ** 31, NaN, Infinity, "7", true, 3n, one, two, Object(one), $262.IsHTMLDDA];
    const outcome = (operation, left, right) => {
        try {
            return operation(left, right);
        } catch (error) {
            return error.name;
        }
    };
    for (const [operator, pairs] of [
        ["==", [[one, two], [one, one]]],
        ["<", [[1, undefined], [undefined, 1], [1, 2]]],
        [">=", [[undefined, undefined], [1.5, 2]]],
        ["|", [[undefined, 1], [2, 1]]],
        [">>>", [[1, undefined], [undefined, 1.5], [4, 1]]],
        ["!=", [[undefined, one], [{}, null], [one, one]]],
    ]) {
        for (const body of [`return a ${operator} b`, `return a ${operator} b ? "yes" : "no"`]) {
            const hot = freshFunction("a, b", body), cold = freshFunction("a, b", body);
            $262.tiers.keepInterpreted(cold);
            warm(index => hot(...pairs[index % pairs.length]), hot);
            for (const left of values) {
                for (const right of values)
                    assertSame(outcome(hot, left, right), outcome(cold, left, right), body);
            }
        }
    }
}

// Booleans, null and undefined are keys by their names.
{
    const keys = [true, false, null, undefined, "other"], counts = {};
    const count = key => counts[key] = (counts[key] ?? 0) + 1;
    let total = 0;
    warm(() => assertSame(count(keys[total % 5]), Math.floor(total++ / 5) + 1), count);
    assertDeepEqual(Object.keys(counts), keys.map(String));
}

// The keys that a structure remembers serve only while nothing else adds any.
{
    const keysOf = object => {
        let keys = "";
        for (const key in object)
            keys += key;
        return keys;
    };
    const parent = {}, make = () => Object.assign(Object.create(parent), { a: 1, b: 2 });
    warm(() => assertSame(keysOf(make()), "ab"), keysOf);
    assertSame(keysOf(Object.assign(make(), [5])), "0ab");
    parent.c = 3;
    assertDeepEqual([make(), null, "xy", 7].map(keysOf), ["abc", "", "01", ""]);
}
