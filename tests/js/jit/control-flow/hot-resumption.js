// A generator that starts once and has no loop of its own is compiled for being resumed.
const counter = freshFunction("", `return function* () { ${"yield 1;".repeat(400)} }`)();
let sum = 0;
for (const each of counter())
    sum += each;
assertSame(sum, 400);
assertReached("baseline", counter);
