// Comparisons and tests specialised for one kind of operand give the same results on all others.
load("../fixtures/operands.js");

const cases = pairs(OPERANDS, OPERANDS);
const warm = [() => [6, 3], () => [1.5, 0.25], () => ["a", "b"], () => [Object, null]];
for (const operator of ["<", ">=", "==", "==="])
    compareWithCold(`return (a ${operator} b) + (!(b ${operator} a) ? "no" : "yes")`, warm, cases);

const types = ["undefined", "object", "boolean", "number", "string", "symbol", "bigint", "function"];
for (const test of ["a", "!a", "a == null", "a ?? 0", ...types.map(type => `typeof a === "${type}"`)])
    compareWithCold(`return ${test} ? 1 : 2`, [...warm, () => [true, 0]], pairs(OPERANDS, [0]));
