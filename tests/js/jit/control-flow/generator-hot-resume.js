// A hot generator keeps its locals when resumed with a new type, a throw or a return.
let closedWith;
function* accumulate() {
    let total = 0;
    try {
        for (;;) { try { total += yield total; } catch (e) { total = -total; } }
    } finally { closedWith = total; }
}
const g = accumulate();
g.next();
for (let i = 0; i < 1e5; i++) g.next(1);
assertRunsIn("optimized", accumulate);
assertSame(g.next(2147483647).value, 2147583647, "overflow");
assertSame(g.throw(new Error()).value, -2147583647, "throw");
assertSame(g.next("!").value, "-2147583647!", "string");
assertSame(g.return(5).value, 5, "return value");
assertSame(closedWith, "-2147583647!", "finally saw the local");
assertSame(g.next().done, true, "finished");
