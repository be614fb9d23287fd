// Binary operators specialised for one kind of operand give the same results on all others.
load("../fixtures/operands.js");

const cases = pairs(OPERANDS, OPERANDS);
const warm = [() => [6, 3], () => [1.5, 0.25], call => [call & 1 ? 4 : 0.5, 2]];
for (const operator of "+ - * / % ** & | ^ << >> >>>".split(" "))
    compareWithCold(`return a ${operator} b`, warm, cases);
compareWithCold("return a + b", [() => ["a", "b"]], cases);
compareWithCold("return a | b", [() => [true, 1]], cases);
