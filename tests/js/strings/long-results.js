// Strings that share a growing buffer, or are built from long pieces, keep their own characters.
// megabytes: 128
let seed = 1;
const random = bound => (seed = seed * 48271 % 2147483647) % bound;

const versions = [{ text: "m".repeat(300), pieces: ["m".repeat(300)] }];
for (let step = 0; step < 1500; step++) {
    const { text, pieces } = versions[random(8) ? versions.length - 1 : random(versions.length)];
    const [before, after] = [0, 1].map(() => ["", "", `<${step}`, step % 400 ? "é" : "€"][random(4)]);
    const grown = before + text + after;
    assertSame(grown.at(-1), after.at(-1) ?? text.at(-1));
    versions.push({ text: grown, pieces: [before, ...pieces, after].filter(Boolean) });
}
for (const { text, pieces } of versions)
    assertSame(text, pieces.join(""));

const long = "ab".repeat(20000), wide = "€".repeat(20000);
assertSame([1, long, , wide, long + wide, 2].join("-"), `1-${long}--${wide}-${long}${wide}-2`);
assertSame(`x${long}y${wide}`.replace(/[xy]/g, "[$&]"), `[x]${long}[y]${wide}`);
assertSame(Function("a", `b = "${long}"`, "return b")(), long);

const row = "é".repeat(9999), table = JSON.stringify([...Array(900).fill(row), "€"]);
assertSame(table, `[${`"${row}",`.repeat(900)}"€"]`);
