// A long string that is cut, added to and read by turns is not copied at each edit.
const n = 20000 * (globalThis.SCALE ?? 1);
const edits = [
  [s => s.slice(0, -1) + "x", s => s.charCodeAt(s.length - 1) === 120],
  [s => "x" + s.substring(1), s => s[0] === "x"],
  [s => s.substr(0, s.length - 2) + "(x)", s => s.endsWith("(x)")],
  [s => s.trimEnd() + "\nx  ", s => s.lastIndexOf("\n") === s.length - 4],
  [s => s.slice(0, n) + "xy" + s.slice(n + 1), s => s.indexOf("y", n) === n + 1],
  [s => s.slice(1) + "x", s => /^[ax]/.test(s)],
];
for (const [edit, holds] of edits) {
  let text = "a".repeat(5 * n);
  for (let i = 0; i < n; i++) {
    text = edit(text);
    if (!holds(text)) throw new Error(`${edit} was lost at turn ${i}`);
  }
}
print("ok");
