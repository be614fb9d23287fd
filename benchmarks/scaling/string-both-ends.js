// Growing a string at either end, or eating its start, and reading it each time copies it seldom.
const n = 200000 * (globalThis.SCALE ?? 1);
let text = "", sum = 0;
for (let i = 0; i < n; i++) {
  text = i % 2 ? "ab " + text : text + "ab ";
  sum += text.charCodeAt(3 * i) - 96;
}
for (; text; sum--) text = text.replace(/^\w+ /, "");
if (sum) throw new Error(`${sum} words were not read once`);
print("ok");
