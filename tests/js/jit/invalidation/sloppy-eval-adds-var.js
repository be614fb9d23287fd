// A var added by sloppy eval hides the outer name in code that is already hot, until it is deleted.
const amount = 1;
function run() {
    const peek = () => amount;
    let direct = 0, captured = 0;
    for (let i = 0; i < 100020; i++) {
        if (i === 100000) eval("var amount = 100");
        if (i === 100010) eval("delete amount");
        direct += amount;
        captured += peek();
    }
    return `${direct} ${captured}`;
}
assertSame(run(), "101010 101010", "first call");
assertSame(run(), "101010 101010", "second call starts clean");
assertReached("optimized", run);
