// Keys that collide under the usual unseeded hashes cost no more than others.
const n = 20000 * (globalThis.SCALE ?? 1);
const families = [
  i => i.toString(2).padStart(18, "0").replaceAll("0", "Aa").replaceAll("1", "BB"),
  i => `${"x".repeat(40)}${i}${"x".repeat(40)}`,
  i => i * 2 ** 14,
  i => i * 2 ** 32,
  i => BigInt(i) << 64n,
];
for (const keyOf of families) {
  const object = {}, map = new Map();
  for (let i = 0; i < n; i++) map.set(keyOf(i), object[keyOf(i)] = i);
  for (const [key, i] of map) if (object[key] !== i) throw new Error(`lost ${key}`);
  if (map.size !== n) throw new Error(`${map.size} keys`);
}
print("ok");
