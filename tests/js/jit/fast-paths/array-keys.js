// Hot for...in over arrays gives string keys, skips deleted ones, and still takes any object.
load("../fixtures/warm.js");

const cases = [
    [() => [[1, , 3], -1], "string0=1 string2=3 "],
    [() => [[1, 2, 3], 1], "string0=1 string2=3 "],
    [() => [Object.assign([1], { name: 2 }), -1], "string0=1 stringname=2 "],
    [() => [Object.setPrototypeOf([1], { 4: 5 }), -1], "string0=1 string4=5 "],
    [() => [Object.assign([], { 4294967294: 1 }), -1], "string4294967294=1 "],
    [() => [{ name: 1 }, -1], "stringname=1 "],
    [() => ["a", -1], "string0=a "],
];
for (const [make, expected] of cases) {
    const list = freshFunction("object, doomed", `
        let text = "";
        for (const key in object) {
            text += typeof key + key + "=" + object[key] + " ";
            if (doomed >= 0)
                delete object[doomed];
        }
        return text;`);
    warm(() => list([1, 2], 5), list, 15000);
    assertSame(list(...make()), expected);
}
