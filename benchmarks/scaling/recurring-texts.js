// Patterns and code that recur are compiled once each, however many of them take turns.
const n = 300 * (globalThis.SCALE ?? 1);
const patterns = Array.from({ length: n }, (_, i) => `(?<!\\p{L})term${i}\\b`);
const programs = Array.from({ length: n }, (_, i) => `[${i}].length`);
let sum = 0;
for (let round = 0; round < 100; round++) {
  for (const pattern of patterns) sum += new RegExp(pattern, "u").test("a term42 here");
  for (const program of programs) sum += eval(program) + (0, eval)(program) + Function(`return ${program}`)();
}
if (sum !== 100 * (1 + 3 * n)) throw new Error(`the sum is ${sum}`);
print("ok");
