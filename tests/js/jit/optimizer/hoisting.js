// What leaves a loop stays below the test that makes it safe.
// megabytes: 64
load("../fixtures/warm.js");

function countEqual(text, index, codes) {
    let count = 0;
    for (let k = 0; k < codes.length; k++) {
        if (text.charCodeAt(index) === codes[k])
            count++;
    }
    return count;
}
const codes = [97, 98, 102];
warm(iteration => countEqual("abcdef", iteration % 6, codes), countEqual);
let rope = "0123456789abcdef0123456789abcdef";
while (rope.length < 1 << 24)
    rope += rope;
assertSame(countEqual(rope, rope.length - 1, codes), 1, "a rope");
warm(iteration => countEqual("abcdef", iteration % 6, codes), countEqual);
assertSame(countEqual("\u{161}\u{162}", 1, codes), 0, "a wide string");

// Each throws for every fiftieth call, often enough for the error to get a slow case.
function assertThrowsNowAndThen(action, expected) {
    noInline(action);
    let errors = 0;
    for (let iteration = 0; iteration < 100000; iteration++) {
        try {
            assertSame(action(iteration % 50 === 49, "abc"), expected, action);
        } catch (error) {
            if (!(error instanceof ReferenceError))
                throw error;
            errors++;
        }
    }
    assertSame(errors, 2000, action);
    assertReached("optimized", action);
}

assertThrowsNowAndThen((skips, value) => {
    let total = 0;
    switch (skips) {
    case false:
        let text = value;
    case true:
        for (let i = 0; i < 3; i++)
            total += text.length;
    }
    return total;
}, 9);

assertThrowsNowAndThen(skips => {
    switch (skips) {
    case false:
        let flag = true;
        return flag;
    case true:
        if (flag)
            return 1;
    }
}, true);

class Base { size = 2; }
class Derived extends Base {
    constructor(skips) {
        if (!skips)
            super();
        let total = 0;
        for (let i = 0; i < 3; i++)
            total += this.size + (typeof this).length;
        this.total = total;
    }
}
assertThrowsNowAndThen(skips => new Derived(skips).total, 24);

// The hole test is of the element, but the type test is of a field of an object that is removed.
function sumOfFirst(items, rounds) {
    let total = 0;
    for (let round = 0; round < rounds; round++) {
        const box = { item: null, round };
        for (let pass = 0; pass < 2; pass++) {
            if (pass)
                total += box.item.size;
            box.item = items[0] ?? { size: 0 };
        }
    }
    return total;
}
warm(() => sumOfFirst([{ size: 1 }], 2), sumOfFirst);
assertSame(sumOfFirst([, 1], 2), 0, "a hole");
