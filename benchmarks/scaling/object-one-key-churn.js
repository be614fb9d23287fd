// Deleting and adding the same key of a large object takes constant time.
const n = 100000 * (globalThis.SCALE ?? 1);
const object = {};
for (let i = 0; i < n; i++) object[`key${i}`] = i;
for (let i = 0; i < n; i++) {
  delete object.key7;
  object.key7 = i;
}
if (object.key7 !== n - 1 || Object.keys(object).length !== n) throw new Error("wrong keys");
print("ok");
