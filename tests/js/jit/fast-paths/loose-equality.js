// `==` between a string and a number, in code that has seen that.
load("../fixtures/recompiling.js");

const VALUES = ["", " 1 ", "0x10", "-0", "1.5", "NaN", "x", "1".repeat(40) + "0".repeat(2000), 0, -0, 1, 16, 1.5, NaN,
    Infinity, null, undefined, true, 1n, { valueOf: () => 1 }];
for (const usual of [["1", 1], [1, "2"]]) {
    for (const operator of ["==", "!="])
        compareThroughRecompilations(`return a ${operator} b;`, () => usual, pairs(VALUES, VALUES));
}
