// Matching one of many words costs the word's length, not the number of words.
const n = 3000 * (globalThis.SCALE ?? 1);
const words = Array.from({ length: n }, (_, i) => "w" + (i * 7919).toString(36));
const text = `${words.join(" ")} `.repeat(20), list = words.join("|");
for (const [source, flags] of [[`\\b(?:${list})\\b`, "gi"], [`[\\q{${list}}] `, "gv"], [` (?<=\\b(?:${list}) )`, "g"]]) {
  const found = text.match(new RegExp(source, flags)).length;
  if (found !== 20 * n) throw new Error(`${found} words were found with ${flags}`);
}
print("ok");
