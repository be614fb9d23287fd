// Jumps through finally blocks and iterators, switches, completion values and tail calls.
function logged(log, name, fails) {
    return {
        [Symbol.iterator]() { return this; },
        next: () => ({ done: false }),
        return() { log.push(name); if (fails) throw new RangeError(); return {}; },
    };
}

{
    const log = [];
    outer: for (let i = 0; i < 2; i++)
        for (const a of logged(log, "a"))
            try {
                for (const b of logged(log, "b"))
                    try { if (i) break outer; continue outer; } finally { log.push("inner"); }
            } finally { log.push("outer"); }
    assertSame(log.join(" "), "inner b outer a inner b outer a");
}

// Closing happens outside the loop's body, so a catch in the body does not see its error.
assertThrows(RangeError, () => {
    for (const a of logged([], "a", true))
        try { return; } catch { assert(false); }
});
assertThrows(TypeError, () => new class extends Object {
    constructor() { try { return 1; } catch { super(); } }
});

function classify(value) {
    let path = "";
    switch (value) {
    case -1: path += "a";
    case 0: path += "b"; break;
    default: path += "d";
    case 2: path += "c"; break;
    case 0: path += "never";
    case 4:
    }
    return path;
}
assertDeepEqual([-1, 0, -0, 1, 2, 4, 5, "2", 2.5, NaN, 2n].map(classify),
    ["ab", "b", "b", "dc", "c", "", "dc", "dc", "dc", "dc", "dc"]);

for (const [source, expected] of [
    ["1; var a = 2; function f() {}", 1],
    ["1; if (true);", undefined],
    ["do { 2; break; } while (true)", 2],
    ["do { 2; if (true) break; } while (true)", undefined],
    ["try { 1; } finally { 2; }", 1],
    ["do try { 1; } finally { 2; break; } while (true)", 2],
    ["try { 1; null.x; } catch {}", undefined],
])
    assertSame(eval(source), expected, source);

function countDown(n) {
    "use strict";
    return n === 0 ? "done" : (0, false || countDown(n - 1));
}
assertSame(countDown(300000), "done");

// A loop's test is compiled twice, but a template in it is still one site.
{
    const seen = new Set();
    for (let i = 0; (strings => seen.add(strings))`x` && i < 3; i++);
    assertSame(seen.size, 1);
}
