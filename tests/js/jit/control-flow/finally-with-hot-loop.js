// A loop that gets hot inside try or finally keeps its locals and the pending return, throw or break.
function leave(how) {
    let count = 0, cleanup = 0, result = "break";
    try {
        out: try {
            for (;;) {
                if (++count < 1e5) continue;
                if (how === "throw") throw "thrown";
                break out;
            }
        } finally { for (let i = 0; i < 1e5; i++) cleanup += i < 99999 ? 1 : 0.5; }
    } catch (e) { result = e; }
    return `${result} ${count} ${cleanup}`;
}
function pendingReturn() {
    let v = 7;
    try { return v; } finally { for (let i = 0; i < 2e5; i++) v += i; }
}
assertSame(leave("throw"), "thrown 100000 99999.5", "pending throw");
assertSame(leave("break"), "break 100000 99999.5", "pending break");
assertSame(pendingReturn(), 7, "pending return");
assertReached("optimized", leave, pendingReturn);
