// Checks that optimized code leaves out because another one implies them.
load("../fixtures/recompiling.js");

const MAX = 2 ** 31 - 1;

// A hole is no number.
for (const body of ["return a[b] & 7;", "return a[b] * 1.5;", "return a[b] + 1;", "return -a[b];",
    "return a[b] * a[b - 1];", "const kept = a[b++]; return a[0] + b + kept;"]) {
    for (const values of [[1, 2, 3], [0.5, 1.5, 2.5]])
        compareThroughRecompilations(body, () => [values, 1], casesOf([[1, , 3], 1], [[1], 1], [["2"], 0], [new Array(4), 2]));
}

// One can be added to what is less than something, but to nothing else.
for (const body of ["return a < b ? a + 1 : a + 1;", "return a <= b ? a + 1 : 0;", "return a >= b ? 0 : a + 2;",
    "if (b < a) return a + 1; return b + 1;", "[1, 2, 3][a & 1]; return a + 1;", "if (a < b) b = 0; return a + 1;"])
    compareThroughRecompilations(body, () => [1, 2], casesOf([2, 1], [MAX, MAX], [MAX - 1, MAX], [MAX, 0], [0, MAX]));
for (const indexed of ["[1, 2, 3]", "new Uint8Array(3)", "'abc'"])
    compareThroughRecompilations(`return [${indexed}[a], a + 1].join();`, () => [1, 0], casesOf([MAX, 0], [-1, 0]));

// A running sum that overflows is undone in place.
compareThroughRecompilations("let sum = b; for (let i = 0; i < 9; i++) sum = (a & 15) + sum; return sum;",
    () => [1, 2], casesOf([15, MAX - 20], [15, MAX]));
