// Finding or clearing a mark by name costs the same however many others there are.
const n = 20000 * (globalThis.SCALE ?? 1);
for (let i = 0; i < n; i++) performance.mark(`step ${i}`, { startTime: i });
for (let i = 0; i < n; i++) {
  const name = `step ${i}`;
  performance.measure(name, { start: name, duration: 1 });
  if (performance.getEntriesByName(name).length !== 2) throw new Error(`${name} is missing`);
  performance.clearMarks(name);
}
if (performance.getEntries().length !== n) throw new Error("only the measures should be left");
print("ok");
