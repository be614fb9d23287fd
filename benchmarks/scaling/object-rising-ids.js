// Listing a table of a few entries costs their number, however high the ids have risen.
const n = 50000 * (globalThis.SCALE ?? 1);
const pending = {};
let listed = 0;
for (let id = 0; id < n; id++) {
  pending[id] = id;
  delete pending[id - 3];
  listed += Object.keys(pending).length;
}
if (listed !== 3 * n - 3) throw new Error("wrong keys");
print("ok");
