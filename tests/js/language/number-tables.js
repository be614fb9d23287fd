// Long array literals of numbers, which the parser reads without a node for each item.
const head = "1,2,3,4,5,6,7,8", numbers = [1, 2, 3, 4, 5, 6, 7, 8];
const tails = [["", []], [",", []], [", 0,-0,- 1.5,null", [0, -0, -1.5, null]],
    [",0x10,3e4,1_0,.5,010,09,", [16, 30000, 10, 0.5, 8, 9]], [",\n// note\n9,/**/10", [9, 10]],
    [",999999999,4294967296,1e400,1", [999999999, 2 ** 32, Infinity, 1]], [",,9", [, 9]],
    [",9+1,2", [10, 2]], [",-null,1n,'a'", [-0, 1n, "a"]], [",9/3,[1]", [3, [1]]], [",-1 .toFixed()", [-1]],
    [",/[']/.source", ["[']"]], [",`'`", ["'"]]];
for (const [text, rest] of tails) {
    const expected = numbers.concat(rest), literal = `[${head}${text}]`;
    assertDeepEqual(eval(literal), expected, literal);
    const make = Function(`/* \u0100 */ return () => ${literal}`)();
    make().fill(0);
    assertDeepEqual(make(), expected, literal);
}
assertSame(eval(`((first = [${head}]) => first[7])()`), 8);
assertSame(eval(`[${head}][2] = 5`), 5);

for (const text of [`[${head}] = []`, `([${head}]) => 0`, `[${head}`, `[${head},9`, `[${head} 9]`,
    `[${head},-2 ** 2]`, `[${head},1a,2]`, `[${head},-]`, `"use strict"; [${head},01,2]`]) {
    assertThrows(SyntaxError, () => eval(text));
    assertThrows(SyntaxError, () => eval(`(function () { ${text} })`));
}
assertSame(eval(`new class { [[${head}]] = [${head}].length }`)[head], 8);
