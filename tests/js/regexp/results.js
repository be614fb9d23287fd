// What exec gives: groups, names, indices and lastIndex.
const date = /(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d))?/d.exec("on 2024-05");
assertDeepEqual(date, ["2024-05", "2024", "05", undefined]);
assertDeepEqual(Object.keys(date), ["0", "1", "2", "3", "index", "input", "groups", "indices"]);
assertSame(date.index, 3);
assertSame(Object.getPrototypeOf(date.groups), null);
assertDeepEqual(date.groups, { year: "2024", month: "05", day: undefined });
assertDeepEqual(date.indices, [[3, 10], [3, 7], [8, 10], undefined]);
assertSame(date.indices.groups.month, date.indices[2]);
date.push("more");
assertDeepEqual(date.slice(3), [undefined, "more"]);

const either = /(?<b>x)(?<a>y)|(?<a>z)(?<b>w)/.exec("zw").groups;
assertDeepEqual(Object.entries(either), [["b", "w"], ["a", "z"]]);

const many = new RegExp("(.)".repeat(300));
const digits = "0123456789".repeat(30);
assertSame(many.exec(digits)[300], "9");
assertSame(digits.replace(many, (...all) => all.length), "303");

const sticky = /a/y;
assertDeepEqual([1, 2, 3].map(() => [sticky.test("aab"), sticky.lastIndex]),
    [[true, 1], [true, 2], [false, 0]]);
for (const [lastIndex, expected] of [[-5, true], [1.9, true], ["2", false], [2 ** 40, false]]) {
    sticky.lastIndex = lastIndex;
    assertSame(sticky.test("aab"), expected, `from ${lastIndex}`);
}
assertThrows(TypeError, () => Object.freeze(/a/g).exec("a"));
assert(Object.freeze(/a/).test("a"));

const literal = () => /a/g;
literal().compile("b");
assertSame(literal().source, "a", "objects from one literal are independent");
