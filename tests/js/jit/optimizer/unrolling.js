// A loop of a few known iterations is unrolled, however its body leaves or changes it.
load("../fixtures/warm.js");

const cases = [[6, 3], [0, 0], [1, 1], [2, 1], [1.5, "x"], [2 ** 31 - 1, 5]];
for (const loop of [
    "for (let i = 0; i < 3; i++) s += a + i;",
    "for (let i = 0; i < 4; i++) { if (i === a) break; if (i === b) continue; s += i; }",
    "for (let i = 0; i < 3; i++) { if (i === b) i++; s += i; }",
    "for (let i = 0, n = 2; i < n; i++) { if (i === b) n = 6; s += i; }",
    "for (let i = 0; i < 2;) { if (++s > 9) i++; }",
    "outer: for (let i = 0; i < 2; i++) for (let j = 0; j < 2; j++) { if (j === a) continue outer; s += i + j; }",
    "for (let i = 0; i < 2; i++) for (let j = 0; j < b; j++) s += a;",
    "for (let j = 0; j < b; j++) for (let i = 0; i < 2; i++) s += a;",
    "for (let i = 0; i < 3; i++) try { if (i === a) throw i; } catch (thrown) { s += thrown + 1; }",
    "const kept = []; for (let i = 0; i < 3; i++) kept.push(() => i + a); s = kept[0]() + kept[2]();",
    "s = (function () { let n = 0; for (let i = 0; i < arguments.length; i++) n += arguments[i]; return n; })(a, b, 1);",
]) {
    const [subject, reference] = [0, 1].map(() => freshFunction("a, b", `let s = 0; ${loop} return s;`));
    $262.tiers.keepInterpreted(reference);
    const expected = cases.map(each => reference(...each));
    const check = index => assertSame(subject(...cases[index]), expected[index], `${loop} on ${cases[index]}`);
    warm(iteration => check(iteration % 4), subject, 15000);
    cases.forEach((_, index) => check(index));
}

// A first iteration that is peeled off may be the only one, be skipped, or leave early.
function leastBelow(numbers, limit) {
    let least;
    for (let index = 0; index < numbers.length; index++) {
        if (numbers[index] === limit)
            break;
        if (numbers[index] > limit)
            continue;
        if (least === undefined || numbers[index] < least)
            least = numbers[index];
    }
    return least;
}
const lists = [[[], undefined], [[9], undefined], [[2.5], 2.5], [[10, 4, 1.5, 9, 0], 1.5], [[3, 5, 2], 2]];
warm(index => assertSame(leastBelow(lists[index % 5][0], 9), lists[index % 5][1]), leastBelow);
assertSame(leastBelow(["5", 7], 9), "5");
