// The performance object, and User Timing's marks and measures.
const span = entry => [entry.startTime, entry.duration];
const names = entries => entries.map(entry => entry.name).join(" ");

assert(Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 1000);
assertDeepEqual(performance.toJSON(), { timeOrigin: performance.timeOrigin });

// Marks
const before = performance.now(), plain = performance.mark(1);
assert(before <= plain.startTime && plain.startTime <= performance.now());
assertDeepEqual([plain.name, plain.entryType, plain.duration, plain.detail], ["1", "mark", 0, null]);
assert(plain instanceof PerformanceMark && plain instanceof PerformanceEntry);
assertSame(String(plain), "[object PerformanceMark]");
assertSame(Reflect.set(plain, "startTime", 0), false);

const detail = { sizes: new Map([[1, 2]]) }, a = performance.mark("a", { startTime: "10", detail });
assert(a.detail !== detail && a.detail === a.detail, "the detail is copied once");
assertSame(a.detail.sizes.get(1), 2);
assertSame(JSON.stringify(a), '{"name":"a","entryType":"mark","startTime":10,"duration":0}');

assertThrows(TypeError, () => performance.mark(), "missing");
for (const options of [1, "text", { startTime: -1 }, { startTime: NaN }, { startTime: Infinity }])
    assertThrows(TypeError, () => performance.mark("refused", options));
assertThrows(Error, () => performance.mark("refused", { detail() {} }), "cannot be cloned");
assertThrows(Error, () => structuredClone(a), "cannot be cloned");

class Milestone extends PerformanceMark {}
const unrecorded = new Milestone("unrecorded", { startTime: 3 });
assert(unrecorded instanceof Milestone && unrecorded.startTime === 3);
for (const refused of [() => PerformanceMark("m"), () => new PerformanceMeasure, () => new PerformanceEntry,
    () => PerformanceEntry.prototype.name])
    assertThrows(TypeError, refused);
assertSame(names(performance.getEntries().toSorted((x, y) => x.name.localeCompare(y.name))), "1 a");

// Measures. A name means the mark that was recorded last, not the one with the latest time.
performance.mark("b", { startTime: 50 });
performance.mark("b", { startTime: 30 });
for (const [given, expected] of [
    [["a", "b"], [10, 20]],
    [["b", "a"], [30, -20]],
    [[undefined, "b"], [0, 30]],
    [[null, "b"], [0, 30]],
    [[{ other: 1 }, "b"], [0, 30]],
    [[{ start: "a", end: "b" }], [10, 20]],
    [[{ start: 5, duration: 10 }], [5, 10]],
    [[{ start: "a", duration: "2" }], [10, 2]],
    [[{ end: "b", duration: 40 }], [-10, 40]],
    [[{ end: 7 }], [0, 7]],
])
    assertDeepEqual(span(performance.measure("m", ...given)), expected);
assertSame(performance.measure("m", 1).startTime, plain.startTime, "outside options, 1 is a name");
const open = performance.measure("m", { start: 0, detail: [1] });
assert(open instanceof PerformanceMeasure && open.entryType === "measure" && open.duration >= before);
assertDeepEqual(open.detail, [1]);

for (const given of [[{ start: 1 }, "b"], [{ duration: 1 }], [{ detail: 1 }], [{ start: 1, end: 2, duration: 1 }],
    [{ start: -1 }], [{ end: NaN }], [{ start: 1, duration: -1 }], [Symbol()]])
    assertThrows(TypeError, () => performance.measure("refused", ...given));
for (const given of [["absent"], ["a", "absent"], [{ start: "absent" }], [{ end: "5" }], ["m"], ["unrecorded"]])
    assertThrows(SyntaxError, () => performance.measure("refused", ...given), "no mark named");
assertDeepEqual(performance.getEntriesByName("refused"), []);

const reads = [];
performance.measure("m", new Proxy({ start: 0 }, { get: (target, key) => (reads.push(key), target[key]) }));
assertDeepEqual(reads, ["detail", "duration", "end", "start"]);

// Lists are sorted by start time, and then by when the entries were recorded.
performance.clearMarks();
performance.clearMeasures();
assertDeepEqual(performance.getEntries(), []);
assertThrows(SyntaxError, () => performance.measure("m", "a"));
const late = performance.mark("x", { startTime: 9 });
performance.measure("y", { start: 2, end: 3 });
performance.mark("z", { startTime: 2 });
performance.measure("x", { start: 1, end: 3 });
assertSame(names(performance.getEntries()), "x y z x");
assertSame(names(performance.getEntriesByType("mark")), "z x");
assertSame(names(performance.getEntriesByType("resource")), "");
assertDeepEqual(performance.getEntriesByName("x").map(entry => entry.entryType), ["measure", "mark"]);
assertSame(performance.getEntriesByName("x", "mark").pop(), late);
assertSame(performance.getEntriesByName("x", "mark").length, 1, "each list is a copy");
assertThrows(TypeError, () => performance.getEntriesByName());
assertThrows(TypeError, () => performance.getEntriesByType());
performance.clearMarks("x");
performance.clearMeasures("z");
assertSame(names(performance.getEntries()), "x y z");
assertDeepEqual($262.createRealm().global.performance.getEntries().length, 0);

// Many names, across a collection.
for (let index = 0; index < 2000; index++)
    performance.mark(`n${index}`, { startTime: index, detail: { index } });
gc();
for (let index = 0; index < 2000; index++) {
    assertSame(performance.getEntriesByName(`n${index}`)[0].detail.index, index);
    performance.clearMarks(`n${index}`);
}
assertSame(names(performance.getEntries()), "x y z");
