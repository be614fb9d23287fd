// Waking one waitAsync does not cost the number of others, at its address or at another.
const n = 30000 * (globalThis.SCALE ?? 1);
const cells = new Int32Array(new SharedArrayBuffer(4 * n));
for (let i = 0; i < n; i++) {
  Atomics.waitAsync(cells, 0, 0);
  Atomics.waitAsync(cells, i, 0);
}
let woken = 0;
for (let i = n; i--; ) woken += Atomics.notify(cells, i, 1) + Atomics.notify(cells, 0, 1);
if (woken !== 2 * n) throw new Error("wrong count");
print("ok");
