// A hot await loop copes with a thenable, a rejection and a new type, in the right job order.
const log = [];
function source(i) {
    if (i < 1e5) return 1;
    if (i === 100000) return { then(resolve) { log.push("thenable"); resolve(0.5); } };
    if (i === 100001) return Promise.reject("rejected");
    Promise.resolve().then(() => log.push("earlier job")).then(() => log.push("later job"));
    return "!";
}
async function main() {
    let total = 0;
    for (let i = 0; i < 100003; i++) {
        try { total += await source(i); } catch (e) { log.push(e); }
    }
    assertReached("optimized", main);
    assertSame(total, "100000.5!", "total");
    assertSame(log.join(), "thenable,rejected,earlier job", "order");
}
asyncTest(main);
