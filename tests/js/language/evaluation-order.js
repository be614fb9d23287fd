// Variables are used in place as operands, so a later assignment must not change an earlier read.
const cases = [
    [a => a + (a = 5), 6],
    [a => a + a++ + a, 4],
    [a => (a = 2) + (a = 3), 5],
    [a => ++a * ++a, 6],
    [a => { a += a += 2; return a; }, 4],
    [a => { a = a++; return a; }, 1],
    [a => { a = 0 || a; return a; }, 1],
    [a => { a = { x: a, [a]: a }; return a.x + a[1]; }, 2],
    [a => { a = [a, ...[a]]; return a[0] + a[1]; }, 2],
    [a => { a = `${a}${a}`; return a; }, "11"],
    [a => { const o = []; o[a] = a = 7; return o[1]; }, 7],
    [a => { let o = { x: 1 }; const first = o; o.x = o = 3; return first.x; }, 3],
    [a => { let f = () => 1; return f(f = null); }, 1],
    [a => { var o = { o: 1, p: 2 }; var { o, p } = o; return p; }, 2],
    [a => { let b = 2; [a, b] = [b, a]; return a * 10 + b; }, 21],
    [a => { switch (a) { case a = 2: return "new"; case 1: return "old"; } }, "old"],
    [a => a < (a = 9), true],
    [a => { try { a = null.x; } catch { return a; } }, 1],
    [a => { try { a = [2, null.x]; } catch { return a; } }, 1],
    [a => { try { a = late; } catch { return a; } }, 1],
    [a => { try { return a; } finally { a = 2; } }, 1],
];
for (const [run, expected] of cases)
    assertSame(run(1), expected, run);
let late;

// A key is converted once, even when it is both read and written.
{
    let conversions = 0;
    const key = { toString() { conversions++; return "k"; } };
    const object = { k: 1 };
    object[key] += 1;
    object[key]++;
    object[key] &&= 9;
    assertDeepEqual([object.k, conversions], [9, 3]);
}

// An elision steps the iterator without reading the value.
{
    let reads = 0;
    const result = { done: false, get value() { return ++reads; } };
    const [, , third] = { [Symbol.iterator]: () => ({ next: () => result }) };
    assertSame(third, 1);
}

{
    const object = { name: "object", read() { return this.name; } };
    assertSame((object?.read)(), "object");
    assertSame(object.missing?.a.b.c(), undefined);
    assertSame(delete object.missing?.a, true);
}
