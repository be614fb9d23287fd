// Operators of one operand, and built-ins done in line, at the edges of their fast paths.
load("../fixtures/operands.js");

const warm = [() => [6, 3], () => [1.5, 0.25]], cases = pairs(OPERANDS, [0]);
const expressions = ["-a", "+a", "~a", "++a", "a--", "`${a}`", "typeof a", "a * 0", "a * -1", "a % 8",
    "a % -1", "a >>> 0", "a >>> 32", "0 - a", "String.fromCharCode(a)", "'abcdefgh'.charAt(a)",
    "'\u0100bcdefgh'.charCodeAt(a)",
    ...["abs", "floor", "ceil", "round", "sqrt", "fround", "sin", "log"].map(name => `Math.${name}(a)`),
    ...["min", "max", "imul", "pow"].map(name => `Math.${name}(a, b)`)];
for (const expression of expressions)
    compareWithCold(`return ${expression}`, warm, cases);
compareWithCold("switch (a) { case -1: return 1; case 0: return 2; case 1: return 3; case 2: return 4; }",
    warm, cases);

function floor(x) { return Math.floor(x); }
for (let i = 0; i < 100; i++)
    assertSame(floor(i + 0.5), i);
assertRunsIn("baseline", floor);
Math.floor = () => "replaced";
assertSame(floor(1.5), "replaced");
